"""The comparisons of notebooks 10 to 15 say yes to a planted effect, and no where it is absent."""

import json
import random
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pandas as pd
import pytest
from planted import planted_articles

import eventlib
from eventlib import Article, Extract, InputError, sample_articles
from eventlib.clustering.labels import renumber
from eventlib.study import select, wording
from eventlib.study.ours import bundled_clusterers

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
RIVALS = ["def sentence_classifier", "def history", "KEYWORDS =", "def at_best_k"]


def run(number, cells, **given):
    """Run a notebook's parameters and imports, and then the cells that hold these words."""
    (path,) = NOTEBOOKS.glob(f"*/{number}_*.ipynb")
    code = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    parameters, *rest = ("".join(cell["source"]) for cell in code)
    names = {}
    exec(parameters, names)
    for source in rest:
        if source.startswith(("from ", "import ")):
            exec(source, names)
    names |= {"results": MagicMock(corpus="sample"), "interval_plot": MagicMock()} | given
    for wanted in cells:
        exec(next(source for source in rest if wanted in source), names)
    return SimpleNamespace(**names)


def with_shuffled_labels(article):
    events = random.Random(article.id).sample(article.events, len(article.events))
    return replace(article, events=renumber(events))


@pytest.mark.parametrize("words_tell_events", [True, False])
def test_the_learned_clusterer_gains_only_if_the_words_tell_the_events(words_tell_events):
    articles = planted_articles(60, seed=0)
    if not words_tell_events:
        articles = list(map(with_shuffled_labels, articles))
    cells = [*RIVALS, "def gains_of", "def score_each", 'B_CUBED_F1, "k_error"']
    found = run("10", cells, corpora={"planted": articles}, runs=1, people=pd.DataFrame())
    assert len(wording.clear(found.gain)[0]) == words_tell_events


def test_the_ablation_blames_only_the_features_that_tell_the_events():
    cells = [*RIVALS, "def score_each", "def ablations"]
    found = run("10", cells, corpora={"planted": planted_articles(40, seed=0)}, runs=1)
    assert wording.clear(found.changes)[1]["method"].tolist() == ["without triggers"]


def test_the_notice_is_counted_abroad_and_not_at_home():
    corpora = {"gvc": planted_articles(20, seed=0), "other": planted_articles(10, seed=1)}
    bundled = bundled_clusterers(corpora, seed=0)
    found = run("10", ["def notices"], every_corpus=corpora, bundled=bundled, default="violence")
    assert found.on_ten.set_index("corpus")["value"].to_dict() == {"gvc": 0, "other": 1}


@pytest.mark.parametrize(("when", "parted"), [("on Monday", 0), ("in 2009", 1)])
def test_the_rule_on_dates_parts_no_pair_unless_its_dates_differ(when, parted):
    sentences = [f"A bomb killed five people at the market {day}." for day in ("on Monday", when)]
    article = Article("a", tuple(sentences), (1, 2), date=pd.Timestamp("2024-03-05").date())
    given = {"every_corpus": {"mine": [article]}, "bundled": bundled_clusterers({}, seed=0)}
    found = run("10", ["def scores_on", "by_rule ="], **given)
    assert found.change["wrong_pairs_parted"].item() == parted


@pytest.mark.parametrize(("by_date", "clear_on"), [(0.0, ["a", "b"]), (0.3, ["b"])])
def test_the_learned_orderer_is_judged_against_the_better_sort(by_date, clear_on):
    def tau(method, corpus):
        return {"learned": 0.3, "position": 0.1, "by date": by_date * (corpus == "a")}[method]

    rows = [
        (corpus, method, 0, f"{corpus}{topic}", f"{corpus}{topic}", tau(method, corpus))
        for corpus in "ab"
        for method in ("learned", "position", "by date")
        for topic in range(40)
    ]
    scores = pd.DataFrame(rows, columns=["corpus", "method", "seed", "case", "group", "tau"])
    scores["tau"] += np.random.default_rng(0).normal(0, 0.1, len(scores))
    found = run("11", ["def over_better_sort"], scores=scores, seeds=[0])
    assert wording.clear(found.overall)[0]["corpus"].tolist() == clear_on


@pytest.mark.parametrize(("gain", "side"), [(0.2, "for"), (0.0, "open")])
def test_a_step_of_story_counts_only_if_it_beats_every_baseline(gain, side):
    noise = np.random.default_rng(0)
    rows = [
        {"question": "summary", "topics": "held out", "group": topic, "case": topic}
        | {"method": method, "share": share + noise.normal(0, 0.05)}
        for method, share in {"eventlib story": 0.4 + gain, "leads": 0.4, "LexRank": 0.1}.items()
        for topic in range(40)
    ]
    given = {"rows": rows, "OURS": "eventlib story", "HELD_OUT": "held out"}
    found = run("12", ["QUESTIONS =", "def judged"], **given)
    assert found.judged(found.gains)["side"].tolist() == [side]


@pytest.mark.parametrize("incidents", [1, 2])
def test_gold_groups_improve_tolls_only_where_there_are_incidents_to_part(incidents):
    sentences = ("A bomb killed five people.", "Gunmen killed two guards.")[:incidents]
    articles = [Article(str(n), sentences, (1, 2)[:incidents]) for n in range(12)]

    def methods_from(training, seed):
        one_group = dict.fromkeys(["no grouping", "plain HAC"], lambda _: [1] * incidents)
        return one_group | {"gold (oracle)": lambda article: article.gold}

    given = {"articles": articles, "several": articles, "name": "planted", "seeds": 1}
    given |= {"key": {a.id: [5, 2][:incidents] for a in articles}, "methods_from": methods_from}
    found = run("13", ["def tolls_of", "def scored", "def cross_validated", "def checked"], **given)
    assert (found.by_seed["low"].item() > 0) == (incidents == 2)
    assert found.by_seed["clear_pairs"].item() == 0


def test_incidents_are_counted_on_the_sample_if_the_run_fell_back_to_it():
    fell_back = MagicMock(return_value=MagicMock(corpus="sample"))
    found = run("13", ["several = "], corpus="public", Results=fell_back)
    assert found.articles == sample_articles()


def test_an_orderer_that_does_nothing_does_no_better_than_chance():
    def extract(number):
        documents = tuple(Article(f"{number}{d}", (f"Text {number} {d}.",)) for d in "abcdef")
        return Extract(str(number), documents, tuple((d, 0) for d in range(6)))

    idle = {"do nothing": lambda each: each.picks}
    table = eventlib.compare_orderers(idle, list(map(extract, range(60))), ours=[])
    (row,) = select(table, method="do nothing").itertuples()
    assert row.tau_low < 0 < row.tau_high


@pytest.mark.parametrize("wrong", [{"articles": "spark"}, {"extracts": "gvc"}])
def test_the_template_refuses_a_corpus_that_has_no_cases_for_its_part(wrong):
    public = MagicMock(return_value=MagicMock(corpus="public"))
    with pytest.raises(InputError, match=f"{next(iter(wrong))} cannot use"):
        run("15", ["results = Results"], Results=public, **wrong)
