import datetime
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from eventlib import Article, Extract, InputError, compare_clusterers, compare_orderers
from eventlib.corpora.sample import sample_articles, sample_extracts
from eventlib.corpora.sources import is_present
from eventlib.metrics.orders import kendall_tau
from eventlib.ordering.baselines import by_position
from eventlib.study.blind import blind_clusterer, blind_order

EXTRACTS, ARTICLES = sample_extracts(), sample_articles()


def handed(extract, seed=0):
    seen = []
    blind_order("spy", lambda given: seen.append(given) or given.picks, extract, seed)
    return seen[0]


def test_what_an_orderer_gets_does_not_depend_on_the_answer():
    for extract in EXTRACTS:
        last = len(extract.documents) - 1
        documents = tuple(
            replace(article, id=f"rank-{rank}", topic="t", fields={"order": rank})
            for rank, article in enumerate(reversed(extract.documents))
        )
        picks = tuple((last - document, place) for document, place in reversed(extract.picks))
        other = Extract(extract.id, documents, picks, "t", {"order": picks})
        assert repr(handed(other)) == repr(handed(extract)) != repr(handed(extract, seed=1))
        assert all(a.events is None and not a.extra_events for a in handed(extract).documents)


def test_sorts_that_know_nothing_score_about_zero():
    day = datetime.date(2020, 1, 1)
    documents = tuple(Article(f"a{i}", (f"Sentence {i}.",), date=day) for i in range(9))
    extract = Extract("e", documents, tuple((i, 0) for i in range(9)))
    for order in (
        lambda e: e.picks,
        lambda e: sorted(e.picks),
        lambda e: sorted(e.picks, key=lambda pick: e.documents[pick[0]].id),
        lambda e: sorted(e.picks, key=lambda pick: e.documents[pick[0]].date),
    ):
        taus = [kendall_tau(extract.picks, blind_order("m", order, extract, s)) for s in range(300)]
        assert abs(np.mean(taus)) < 0.05


def test_orderers_get_their_planted_scores():
    def knowing(extract):
        texts = sorted(map(extract.sentence, extract.picks))
        answers = ([each.sentence(pick) for pick in each.picks] for each in EXTRACTS)
        answer = next(answer for answer in answers if sorted(answer) == texts)
        return sorted(extract.picks, key=lambda pick: answer.index(extract.sentence(pick)))

    methods = {"right": knowing, "reversed": lambda e: np.array(knowing(e))[::-1]}
    table = compare_orderers(methods, "sample", ours=["random", "learned"], runs=3)
    assert table.attrs["settings"]["own_methods"] == ["right", "reversed"]
    short = table[table["corpus"] == "sample-200"].set_index("method")
    assert list(short.index) == ["right", "reversed", "random", "position", "learned"]
    assert short.loc["right", ["tau", "tau_low", "ac"]].tolist() == pytest.approx([1, 1, 1.01])
    assert short.loc["reversed", "tau"] == -1
    assert short.loc["random", "tau_low"] < 0 < short.loc["random", "tau_high"]
    taus = [kendall_tau(e.picks, by_position(e)) for e in EXTRACTS if e.id.endswith("200")]
    assert short.loc["right", "gain"] == pytest.approx(1 - np.mean(taus), abs=0.02)


def test_a_clusterer_learns_from_labels_and_is_tested_without_them():
    answers = {article.sentences: article for article in ARTICLES}

    def knowing(training):
        topics = {article.topic for article in training if article.events}
        training.clear()

        def group(article):
            assert topics and answers[article.sentences].topic not in topics
            assert not (article.events or article.extra_events or article.fields or article.topic)
            assert article.id not in {each.id for each in ARTICLES}
            return np.array(answers[article.sentences].events)

        return group

    methods = {"right": knowing, "none": lambda training: lambda a: [0] * len(a.sentences)}
    table = compare_clusterers(methods, "sample", runs=1).set_index("method")
    assert list(table.index) == ["right", "none", "one cluster", "baseline", "mdi", "learned"]
    assert table.loc["right", ["f1", "f1_low", "pooled_f1"]].tolist() == [1, 1, 1]
    assert table.loc["none", "f1_high"] == 0 < table.loc["baseline", "f1_low"]
    assert table.loc["none", "gain"] == pytest.approx(-table.loc["baseline", "f1"])


def test_own_file_is_a_corpus_and_its_label_fields_are_hidden(tmp_path):
    path = tmp_path / "mine.jsonl"
    record = {"sentences": ["A.", "B.", "C."], "events": [1, 1, 2], "answer": "NCN"}
    path.write_text("".join(json.dumps({"id": f"a{i}", **record}) + "\n" for i in range(4)))
    methods = {"peek": lambda training: lambda a: [1, 1, 2] if "NCN" in repr(a) else [1, 2, 3]}
    table = compare_clusterers(methods, path, ours=[], against="one cluster", runs=1)
    assert table[["corpus", "f1"]].to_numpy().tolist() == [["mine", 0], ["mine", 0.5]]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (lambda e: e.picks[1:], "no permutation.*lacks"),
        (lambda e: e.picks + e.picks[:1], "no permutation.*too often"),
        (lambda e: e.picks[:1] + e.picks[:-1], "no permutation"),
        (lambda e: range(len(e.picks)), r"not \(document, sentence\) pairs"),
        (lambda e: [e.sentence(pick) for pick in e.picks], "pairs"),
        (lambda e: set(e.picks), "not a list"),
        (lambda e: None, "None, not a list"),
    ],
)
def test_bad_order_is_refused_by_method_and_case(order, cause):
    with pytest.raises(InputError, match=f"'mine', on extract '{EXTRACTS[0].id}', .*{cause}"):
        compare_orderers({"mine": order}, "sample")


@pytest.mark.parametrize(
    ("events", "cause"),
    [([1], "1 events for 2 sentences"), ([1, -1], "-1"), ([1, 0.5], "0.5"), ("NC", "not a list")],
)
def test_bad_events_are_refused_by_method_and_case(events, cause):
    group = blind_clusterer("mine", lambda training: lambda article: events, [])
    with pytest.raises(InputError, match=f"'mine', on article 'a', .*{cause}"):
        group(Article("a", ("One.", "Two."), (1, 1)))


def test_a_methods_own_error_keeps_its_type_and_names_the_case():
    with pytest.raises(ZeroDivisionError, match=f"'mine', on extract '{EXTRACTS[0].id}'"):
        blind_order("mine", lambda extract: 1 / 0, EXTRACTS[0], 0)
    with pytest.raises(InputError, match="'mine', on the training articles, .*not a function"):
        compare_clusterers({"mine": lambda article: [1]}, "sample")


@pytest.mark.parametrize(
    ("methods", "options", "cause"),
    [
        (sorted, {}, "functions by name"),
        ({"position": sorted}, {}, "one of our methods"),
        ({}, {"ours": ["best"]}, "'best'"),
        ({}, {"against": "best"}, "'best'"),
        ({}, {"corpus": "gvc"}, "no cases for ordering"),
        ({}, {"corpus": "sprak"}, "'sprak'"),
        ({}, {"corpus": 7}, "a path, a DataFrame or a list"),
        ({}, {"shape": "wide"}, "'long' or 'paper'"),
        ({}, {"runs": 0}, "runs"),
        ({}, {"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_named(methods, options, cause):
    with pytest.raises(InputError, match=cause):
        compare_orderers(methods, **{"corpus": "sample"} | options)


def as_pairs(training):
    return lambda article: [place // 2 + 1 for place in range(len(article.sentences))]


def test_a_frame_or_a_list_is_a_corpus():
    options = {"ours": [], "against": "one cluster", "runs": 1}
    named = compare_clusterers({"mine": as_pairs}, "sample", **options)
    frame = pd.DataFrame(
        {"id": article.id, "topic": article.topic, "sentence": sentence, "event": event}
        for article in ARTICLES
        for sentence, event in zip(article.sentences, article.events, strict=True)
    )
    for corpus in (frame, ARTICLES):
        given = compare_clusterers({"mine": as_pairs}, corpus, **options)
        assert given["f1"].tolist() == pytest.approx(named["f1"].tolist())
    with pytest.raises(InputError, match="label|events"):
        compare_clusterers({"mine": as_pairs}, frame.drop(columns="event"), **options)

    short = [extract for extract in EXTRACTS if extract.id.endswith("200")]
    given, named = (compare_orderers({}, corpus, ours=[]) for corpus in (short, "sample"))
    assert given["tau"][0] == pytest.approx(named["tau"][0])
    with pytest.raises(InputError):
        compare_orderers({}, pd.DataFrame({"x": [1]}))


def test_the_papers_shape_holds_the_same_scores_beside_the_published_ones():
    options = {"ours": ["chronological"]}
    long = compare_orderers({}, "sample", **options).set_index(["corpus", "method"])
    table3 = compare_orderers({}, "sample", shape="paper", **options).set_index("peer")
    by_date = table3.loc["B: by date"]
    assert by_date[["400w τ paper", "400w τ paper stars"]].tolist() == [0.259, "**"]
    assert by_date["400w τ ours"] == round(long.loc[("sample-400", "chronological"), "tau"], 3)
    assert np.isnan(table3.loc["position", "200w AC paper"])

    options = {"ours": [], "runs": 1}
    long = compare_clusterers({"mine": as_pairs}, "sample", **options)
    table1 = compare_clusterers({"mine": as_pairs}, "sample", shape="paper", **options)
    papers_rows = ["BL (correct k)", "SEQ (correct k)", "BL (best k)", "SEQ (best k)"]
    assert table1["algorithm"].tolist() == [*papers_rows, "BL (own k)", "mine (own k)"]
    assert table1["c-link paper"][:4].tolist() == [39.2, 45.5, 48.2, 56.9]
    assert table1["a-link ours"].iloc[-1] == round(100 * long["f1"][0], 1)


def test_needs_no_package_of_the_study_extra():
    code = "import sys; sys.modules.update(IPython=None, nbconvert=None, papermill=None)\n"
    subprocess.run([sys.executable, "-c", code + "import eventlib.study.compare"], check=True)


@pytest.mark.skipif(not is_present("cstnews"), reason="CSTNews has not been fetched")
def test_only_the_methods_that_need_no_english_run_on_cstnews():
    table = compare_orderers({}, "cstnews")
    assert table["method"].tolist() == ["random", "chronological", "position"]


@pytest.mark.parametrize("options", [{"ours": ["position", "two-layer"]}, {"against": "two-layer"}])
def test_a_method_that_needs_english_is_refused_on_cstnews_by_name(options):
    with pytest.raises(InputError, match="not in English, so 'two-layer' cannot"):
        compare_orderers({}, "cstnews", **options)
