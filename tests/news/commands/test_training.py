import json
import random
import re
from dataclasses import replace

import pytest
from planted import planted_articles

import eventlib
from eventlib.cli import main
from eventlib.metrics.significance import Estimate
from eventlib.news.commands import training_report

SHOOTING = (
    "A 24-year-old man was shot and killed on Elm Street on Sunday night, police said. "
    "Officers found him with a gunshot wound, and he died at the hospital."
)
MARKETS = (
    "Norvale Steel raised its dividend after quarterly profit doubled. "
    "Its manager is fired up about exports, and shares climbed."
)


def f1_of(report, name):
    return float(re.search(rf"^  {name}\s+([\d.]+) \[", report, re.MULTILINE)[1])


def test_the_report_scores_planted_events_beside_every_rival():
    articles = planted_articles(24, seed=0)
    report = eventlib.train(articles).report
    assert f1_of(report, "your model, cross-validated") > 0.9
    for name in ("violence", "news", "attack", "cyberattack"):
        assert f1_of(report, f"--model {name}") < 0.8
    sizes = [a.events.count(event) for a in articles for event in (1, 2)]
    right = sum(size * (size - 1) / 2 for size in sizes)
    expected = 2 * right / (right + 45 * len(articles))
    assert f1_of(report, "one group for everything") == pytest.approx(expected, abs=0.001)


def test_cross_validation_learns_nothing_from_the_articles_that_it_scores():
    """Each topic has trigger words of its own, which only a leak could teach."""
    generator, articles = random.Random(0), []
    for topic in range(8):
        words = ["".join(generator.choices("bcdfgkmp", k=7)) for _ in range(5)]
        planted = planted_articles(3, topic, dict(zip(words, (1, 1, 2, 2, 0), strict=True)))
        articles += [replace(a, id=f"{topic}-{a.id}", topic=str(topic)) for a in planted]
    model = eventlib.train(articles)
    assert f1_of(model.report, "your model, cross-validated") < 0.6


@pytest.mark.parametrize(
    ("gain", "advice"),
    [
        ((0.1, 0.05, 0.15), "still help:"),
        ((0, -0.01, 0.01), "no longer"),
        ((0, -1, 1), "not clear"),
    ],
)
def test_advice_follows_the_interval(gain, advice):
    assert advice in training_report._more_labels(Estimate(*gain))


def test_too_few_articles_still_train_and_say_so():
    report = eventlib.train(planted_articles(4, seed=0)).report
    assert "too few" in report and "cross-validated" not in report


def test_the_command_begins_from_a_version_1_file_and_prints_its_report(root, tmp_path, capsys):
    start, labelled = root / "tests" / "stored" / "cluster_model_v1.json", tmp_path / "gold.jsonl"
    records = ({"sentences": a.sentences, "events": a.events} for a in planted_articles(6, 0))
    labelled.write_text("\n".join(map(json.dumps, records)))
    assert main(["train", str(labelled), "--model", str(start), "-o", "-"]) == 0
    printed = capsys.readouterr()
    assert start.name in json.loads(printed.out)["description"]["trained_on"]
    assert f1_of(printed.err, f"--model {start.name}") > 0.9


def test_a_start_is_never_overwritten(root, tmp_path):
    start = tmp_path / "mine.json"
    start.write_bytes((root / "tests" / "stored" / "cluster_model_v1.json").read_bytes())
    with pytest.raises(eventlib.InputError, match="also an input"):
        eventlib.train(planted_articles(6, 0), model=start, output=start)


@pytest.mark.parametrize(
    ("texts", "options", "notices"),
    [
        ([MARKETS, MARKETS + " So.", SHOOTING], {}, 1),
        ([MARKETS, SHOOTING, SHOOTING + " So."], {}, 0),
        ([MARKETS], {"about": "dividend"}, 0),
    ],
)
def test_one_notice_when_most_articles_are_strange(texts, options, notices, caplog):
    eventlib.cluster(texts, model="violence", **options)
    assert sum("--model news" in message for message in caplog.messages) == notices


def test_each_result_says_what_grouped_it():
    (record,) = eventlib.cluster([SHOOTING], model="attack")
    facts = record["grouped_by"]
    assert facts["model"] == "attack" and "MUC" in facts["trained_on"]
    assert "whole violent incident" in facts["one_event"]
