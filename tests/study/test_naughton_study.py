"""The study's experiments, on corpora with planted answers."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from eventlib import Article, InputError
from eventlib.automata import ngram_automaton
from eventlib.clustering import label_string
from eventlib.clustering.agglomerate import agglomerate
from eventlib.corpora.sample import sample_articles
from eventlib.metrics import kappa_of_totals
from eventlib.metrics.oracles import oracle_cuts
from eventlib.metrics.pairs import count_events, count_pairs
from eventlib.study.claims import conditions, verdict
from eventlib.study.effects import effects_of
from eventlib.study.naughton import agreement, labelling, ngram, score_strings, shuffled
from eventlib.study.runners import Trial, score_at_oracle_k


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
    scores = pd.DataFrame(rows, columns=["case", "method", "f1"])
    scores = scores.assign(group=scores["case"], corpus="c")
    row = effects_of(scores, "f1", against="baseline", test=True, seed=0).iloc[0]
    assert (row.value, row.wins, row.ties, row.losses) == (0.5, 1, 1, 0)


def test_a_shuffle_keeps_each_sentence_with_its_event_and_gives_a_possible_string():
    generator = np.random.default_rng(0)
    for article in sample_articles():
        moved = shuffled(article, generator)
        before, after = (sorted(zip(a.sentences, a.gold, strict=True)) for a in (article, moved))
        assert before == after and moved.sentences != article.sentences
        assert "XC" not in label_string(moved.gold)


@pytest.mark.parametrize("learned", [True, False])
def test_random_strings_are_beaten_only_by_an_automaton_that_learned_something(learned):
    articles = sample_articles()
    knowing, even = ngram(articles[:15], 1), ngram_automaton(["NCBX"], order=1, alphabet="NCBX")
    splits = [Trial("c", 0, [], articles[15:])]
    losses = score_strings(splits, lambda _: {"a": knowing if learned else even}, seed=0)
    gaps = effects_of(losses, "loss", of="strings", against=[("random", "real")], seed=0)
    assert (verdict(conditions(gaps)["side"]) == "supported") == learned


@pytest.mark.parametrize("planted", [True, False])
def test_outlet_test_finds_only_a_planted_difference(planted):
    generator, articles = random.Random(1), []
    for number in range(40):
        outlet = "ab"[number % 2]
        events = generator.choices([0, 1, 2], k=10)
        events = sorted(events) if planted and outlet == "a" else events
        articles.append(Article(str(number), ("",) * 10, tuple(events), source=outlet))
    table = labelling.outlet_differences({"c": articles}, least_articles=5, seed=0)
    assert (table["p"] < 0.05).tolist() == [planted, planted]


def test_share_of_pairs_that_segments_can_hold():
    assert labelling.unbroken_pair_share([Article("a", ("",) * 5, (1, 0, 1, 2, 1))]) == 1 / 3


def test_kappa_of_a_users_two_files(tmp_path):
    def write(name, events, article="a"):
        record = pd.DataFrame(
            {"id": article, "sentence": ["One.", "Two.", "Six.", "Ten."], "event": events}
        )
        record.to_csv(tmp_path / name, index=False)
        return str(tmp_path / name)

    first = write("first.csv", [1, 1, 0, 0])
    labellings = agreement.two_labellings(first, write("second.csv", [7, 0, 0, 0]))
    votes = agreement.votes({"mine": labellings})
    # NCXX against NXXX: observed agreement 3/4, by chance (4 + 1 + 25) / 64.
    assert kappa_of_totals(votes[agreement.VOTES].to_numpy())[0] == pytest.approx(
        (48 - 30) / (64 - 30)
    )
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
