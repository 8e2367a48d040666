"""The study's experiments, on corpora with planted answers."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from eventlib.study.naughton.scoring import wide_table

from eventlib import Article, InputError
from eventlib.clustering.agglomerate import agglomerate
from eventlib.corpora.sample import sample_articles
from eventlib.metrics.oracles import oracle_cuts
from eventlib.metrics.pairs import count_events, count_pairs
from eventlib.study.claims import conditions, verdict
from eventlib.study.effects import select
from eventlib.study.naughton import agreement, future_work, structure, table1
from eventlib.study.runners import Trial, score_at_oracle_k, trials


def oracle_f1(article, **options):
    splits = [Trial("c", 0, [], [article])]
    return score_at_oracle_k(splits, lambda _: {"plain": agglomerate}, pooled=True, **options)["f1"]


def test_oracle_scores_worked_by_hand():
    article = Article("a", ("dam burst", "dam burst", "fire hall", "fire sale"), (1, 1, 2, 0))
    # At k = 2 the fires are joined: one right pair and one wrong. At k = 3 they are not.
    assert oracle_f1(article).tolist() == pytest.approx([2 / 3, 1])
    assert oracle_f1(article, settings=["event"]).tolist() == [1, 1]
    no_pair = replace(article, events=(1, 2, 0, 0))
    assert oracle_f1(no_pair).isna().all()


def test_an_article_counts_once_however_many_splits_test_it():
    rows = [("a", "baseline", 0.0), ("a", "mdi", 1.0)] * 3 + [
        ("b", "baseline", 0.5),
        ("b", "mdi", 0.5),
    ]
    scores = pd.DataFrame(rows, columns=["article", "algorithm", "f1"])
    scores = scores.assign(group=scores["article"], corpus="c", right=1, missed=0, wrong=0)
    row = wide_table(scores, ["corpus"]).iloc[1]
    assert (row.f1, row.gain, row.wins, row.ties, row.losses) == (0.75, 0.5, 1, 1, 0)


def test_table1_finds_a_gain_where_one_is_planted():
    # No two sentences share a word, so only the order of the labels can tell the events.
    sentences, events = ("ant", "bee", "cat", "dog", "eel", "fox"), (1, 1, 2, 2, 3, 3)
    corpora = {"planted": [Article(str(n), sentences, events) for n in range(40)]}
    fitted = table1.fit_automata(trials(corpora, seed=0, runs=1), alpha=0.1, max_states=9, seed=0)
    table = table1.table1(table1.table1_scores(fitted))
    cell = select(table, setting="all", k="correct", linkage="average").set_index("algorithm")
    assert cell.loc["baseline", "f1"] == pytest.approx(4 / 9)
    assert (cell.loc["mdi", "f1"], cell.loc["mdi", "mark"]) == (1, "**")
    assert cell.loc["mdi", "published"] == 0.476


def test_one_state_passes_the_random_control_but_not_the_shuffle():
    splits = trials({"sample": sample_articles()}, seed=0, runs=1)
    gaps = structure.loss_gaps(structure.string_losses(splits, alpha=9, max_states=1, seed=0))
    gap = select(gaps, algorithm="mdi").set_index("control")
    assert gap.loc["shuffled", "gap"] == 0 < gap.loc["random", "low"]


@pytest.mark.parametrize("planted", [True, False])
def test_outlet_test_finds_only_a_planted_difference(planted):
    generator, articles = random.Random(1), []
    for number in range(40):
        outlet = "ab"[number % 2]
        events = generator.choices([0, 1, 2], k=10)
        events = sorted(events) if planted and outlet == "a" else events
        articles.append(Article(str(number), ("",) * 10, tuple(events), source=outlet))
    table = future_work.outlet_differences({"c": articles}, least_articles=5, seed=0)
    assert (table["p"] < 0.05).tolist() == [planted, planted]


def test_share_of_pairs_that_segments_can_hold():
    assert future_work.unbroken_pair_share([Article("a", ("",) * 5, (1, 0, 1, 2, 1))]) == 1 / 3


def test_kappa_of_a_users_two_files(tmp_path):
    def write(name, events, article="a"):
        record = pd.DataFrame(
            {"id": article, "sentence": ["One.", "Two.", "Six.", "Ten."], "event": events}
        )
        record.to_csv(tmp_path / name, index=False)
        return str(tmp_path / name)

    first = write("first.csv", [1, 1, 0, 0])
    labellings = agreement.two_labellings(first, write("second.csv", [7, 0, 0, 0]))
    # NCXX against NXXX: observed agreement 3/4, by chance (4 + 1 + 25) / 64.
    assert agreement.kappas(labellings)["kappa"][0] == pytest.approx((48 - 30) / (64 - 30))
    assert agreement.disagreements(labellings)["text"].tolist() == ["Two."]
    with pytest.raises(InputError, match="only one"):
        agreement.two_labellings(first, write("other.csv", [1, 1, 0, 0], "b"))


@pytest.mark.parametrize("count", [1, 8, 32])
def test_noise_decides_a_claim_no_more_often_for_having_more_conditions(count):
    def judged(values):
        table = pd.DataFrame({"value": values, "low": values - 1.96, "high": values + 1.96})
        return verdict(conditions(table)["side"])

    found = list(map(judged, np.random.default_rng(0).normal(size=(400, count))))
    assert 0.02 < 1 - found.count("inconclusive") / len(found) < 0.08


def test_oracle_cuts_agree_with_counting_each_cut():
    generator = np.random.default_rng(0)
    for _ in range(50):
        gold = tuple(generator.integers(0, 4, size=7).tolist())
        links = generator.random((7, 7))
        history = agglomerate(links + links.T)
        cuts = oracle_cuts(Article("a", ("",) * 7, gold), history)
        assert cuts["correct"][1] == count_pairs(gold, history.cut(count_events(gold)))
        assert cuts["best"][1].f1 == max(count_pairs(gold, history.cut(k)).f1 for k in range(1, 8))
