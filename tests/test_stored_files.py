"""The files that earlier releases wrote from model-written text open whole. Never edit them."""

import json
from pathlib import Path

import pytest

import eventlib
from eventlib.news.read import read_articles, read_extracts

FILES = Path(__file__).parent / "stored" / "0.1.0"
RESULTS = FILES.with_name("0.3.0")
"""Stories and incidents that were corrected in a workbook, and then updated."""


def records(name):
    return list(map(json.loads, (FILES / name).read_text(encoding="utf-8").splitlines()))


def test_released_automaton_gives_the_same_probabilities():
    automaton = eventlib.Automaton.load(FILES / "automaton.json")
    (expected,) = records("automaton_log_probs.json")
    assert {string: automaton.log_prob(string) for string in expected} == pytest.approx(expected)


@pytest.mark.parametrize("name", ["articles.jsonl", "articles.csv"])
def test_released_model_groups_released_articles_as_it_did(name):
    again = eventlib.cluster(FILES / name, model=FILES / "model.json")
    for new, old in zip(again, records("articles.jsonl"), strict=True):
        if name.endswith("csv"):  # a table of sentences never held the article's text
            old = {key: old[key] for key in old.keys() - {"text", "offsets"}}
        assert {key: new[key] for key in old} == old


@pytest.mark.parametrize("name", ["articles.jsonl", "articles.csv"])
def test_released_articles_keep_their_labels(name):
    for article, old in zip(read_articles(FILES / name), records("articles.jsonl"), strict=True):
        assert (article.id, list(article.events)) == (old["id"], old["events"])


@pytest.mark.parametrize("name", ["extracts.jsonl", "extracts.csv"])
def test_released_extracts_keep_their_order_and_sources(name):
    (extract,), (old,) = read_extracts(FILES / name), records("extracts.jsonl")
    assert (extract.id, extract.topic) == (old["id"], old["topic"])
    for pick, (document, place) in zip(extract.picks, old["extract"], strict=True):
        article, source = extract.documents[pick[0]], old["documents"][document]
        assert extract.sentence(pick) == source["sentences"][place]
        assert (article.id, str(article.date)) == (source["id"], source["date"])
    assert eventlib.score(FILES / "extracts.jsonl", FILES / name)["tau"] == 1


def holds(new, old):
    """Whether all that was stored is there. A later release may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("form", ["jsonl", "xlsx"])
@pytest.mark.parametrize("name", ["stories", "incidents"])
def test_released_results_open_whole(name, form, caplog):
    old = records(RESULTS / f"{name}.jsonl")
    assert all(f'"{mark}"' in json.dumps(old) for mark in ("edited", "notes", "new"))
    if form == "xlsx":  # a workbook never held the articles' text
        for document in (each for result in old for each in result["documents"]):
            document.pop("text", None)
            document.pop("offsets", None)
    assert holds(list(eventlib.show(RESULTS / f"{name}.{form}")), old) and not caplog.text


@pytest.mark.parametrize("form", ["jsonl", "xlsx"])
def test_released_results_keep_their_corrections_in_an_update(form, root):
    new = root / "data" / "examples" / "roundups" / "weekend-ledger.json"
    stories = eventlib.story([RESULTS / f"stories.{form}", new]).to_frame()
    assert {"The closure"} == set(stories["name"].dropna()) and stories["new"].any()
    incidents = eventlib.incidents([RESULTS / f"incidents.{form}", new]).to_frame()
    assert list(incidents[incidents["edited"].fillna("").str.contains("killed")]["killed"]) == [9]
