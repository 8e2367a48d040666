"""The experiments on Zhang, Li and Lu, against planted answers."""

from dataclasses import asdict, replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from eventlib import InputError
from eventlib.corpora.sample import sample_extracts
from eventlib.metrics.power import cases_needed
from eventlib.ordering.peers import PEERS, Settings, as_peer
from eventlib.ordering.tuned import default_settings, read_tuned
from eventlib.study.effects import select
from eventlib.study.zhang import density, published, swap, table3, tune
from eventlib.study.zhang.cases import peer, prepare_cases, subsample
from eventlib.study.zhang.conditions import by_corpus, tidy

TOPICS = [f"t{number}" for number in range(30)]


@pytest.fixture(scope="module")
def cases():
    return prepare_cases({"mine": sample_extracts()[:2]}, verbs="identical")


def planted_scores(means):
    """Two sets on the same topics. ``means`` gives a peer's mean at 200 and at 400 words."""
    random = np.random.default_rng(0)
    table = pd.DataFrame({"corpus": ["x-200"] * 30 + ["x-400"] * 30, "group": TOPICS * 2})
    scores = {}
    for name in [*PEERS, "position"]:
        values = np.repeat(means.get(name, (0, 0)), 30) + random.normal(0, 0.02, 60)
        scores[name] = table.assign(tau=values, ac=values)
    return scores


def test_table3_has_the_papers_test_and_figures():
    scores = planted_scores({"A": (-0.5, -0.5)})
    scores["H"] = scores["I"]
    table = select(table3.with_tests(tidy(scores), seed=0), corpus="x-400")
    tau, ac = (select(table, measure=name).set_index("method") for name in ("tau", "ac"))
    expected = stats.ttest_rel(scores["I"].tau[30:], scores["C"].tau[30:]).pvalue
    assert tau.p["C"] == pytest.approx(expected)
    assert tau.p["H"] == tau.p_holm["H"] == 1
    assert (tau.published["I"], ac.published["B"]) == (0.350, 0.151)
    assert np.isnan(tau.published["position"])


def test_holm_covers_all_of_a_corpus_tests_and_no_other_corpus():
    scores = tidy(planted_scores({"A": (-0.5, -0.5)}))
    both = pd.concat([scores, select(scores, corpus="x-200").assign(corpus="y")])
    least = table3.with_tests(both, seed=0, equal_topics=True).groupby("corpus").p_holm.min()
    assert (least * 10_001).to_dict() == pytest.approx({"x-200": 36, "x-400": 36, "y": 18})


def test_the_cases_needed_give_the_promised_power():
    size = int(cases_needed(0.1, 0.3))
    draws = np.random.default_rng(0).normal(0.1, 0.3, (4000, size))
    power = (stats.ttest_1samp(draws, 0, axis=1).pvalue < 0.05).mean()
    assert power == pytest.approx(0.8, abs=0.025)


def test_density_that_comes_of_length_alone_vanishes_when_matched():
    words = np.tile([10, 10, 30, 30], 30)
    counts = pd.DataFrame({"words": words, "events": words // 10, "entities": 1, "place": 0})
    counts = counts.assign(corpus="x", group=np.repeat(TOPICS, 4), case=np.repeat(range(30), 4))
    counts["picked"] = np.tile([False, False, False, True], 30)
    counts.loc[counts.picked, "entities"] = 3
    effects = by_corpus(density.excess(counts), "events", "entities", seed=0)
    effects = effects.set_index(["measure", "method"]).value
    assert effects["events"].to_dict() == {density.RAW: 1, density.MATCHED: 0}
    assert effects["entities"].to_dict() == {density.RAW: 1.5, density.MATCHED: 2}


def test_table1_counts_a_shared_source_once(cases):
    table = density.density_table(density.count_sentences(cases)).set_index("text")
    sources = [sentence for article in cases[0].orderer.articles for sentence in article]
    assert table.sentences["sources"] == len(sources)
    assert table.sentences["all extracts"] == sum(len(case.extract.picks) for case in cases)
    events = np.mean([len(sentence.events()) for sentence in sources])
    assert table.events_per_sentence["sources"] == pytest.approx(events)


def test_a_fold_never_chooses_its_own_settings():
    # Candidate 1 is a little worse everywhere but on one topic, where it is far better.
    taus = np.zeros((len(TOPICS), len(tune.MODELS), 2))
    taus[..., 1], taus[0, :, 1] = -0.01, 1
    tuned = tune.choose(taus, TOPICS, [{"id": 0, "alpha5": 0.5}, {"id": 1, "alpha5": 1}])
    chosen = {name: candidate["id"] for name, candidate in tuned["defaults"].items()}
    assert (chosen["I"], chosen["one measure"], chosen["both measures"]) == (1, 1, 0)
    chosen = [fold["I"]["id"] for fold in tuned["folds"]]
    assert chosen == [int(fold != tuned["fold_of_topic"]["t0"]) for fold in range(tune.FOLDS)]


@pytest.mark.parametrize("event_terms", ["action verbs", "every verb"])
def test_the_shipped_settings_come_from_the_search(event_terms):
    tuned, candidates = read_tuned(event_terms), tune.draw_candidates(seed=tune.SEED)
    for chosen in tuned["defaults"], *tuned["folds"]:
        assert list(chosen) == [*tune.MODELS, *tune.ALPHA5_BOUNDS]
        assert all(candidate in candidates for candidate in chosen.values())


def test_alpha5_is_searched_up_to_the_end_of_its_range():
    assert max(candidate["alpha5"] for candidate in tune.draw_candidates(seed=tune.SEED)) == 1


def test_only_ecbplus_cases_take_their_folds_settings(cases, monkeypatch):
    tuned, extract = read_tuned(cases[0].event_terms), cases[0].extract
    monkeypatch.setitem(tuned["fold_of_topic"], extract.group, 2)
    monkeypatch.setitem(tuned["folds"][2], "I", {"sentence_clusters": 1, "alpha5": 1})
    fold = as_peer("I", Settings(sentence_clusters=1, alpha5=1))
    held_out, other = (peer()(cases[0]._replace(corpus=name), 0) for name in ("ecbplus-200", "x"))
    assert held_out == cases[0].orderer.order(fold) != other
    assert other == cases[0].orderer.order(default_settings())


@pytest.mark.parametrize(
    ("pair", "part"),
    [("HG", {"event_lsa"}), ("IH", {"sentence_lsa"}), ("GE", {"topic_continuity"})]
    + [("GF", {"time_penalty"}), ("DC", {"events", "entities", "topic_continuity"})],
)
def test_peers_at_one_sides_settings_differ_in_their_part_alone(cases, pair, part):
    for side in pair:
        one, other = (asdict(cases[0].settings(name, tuned_for=side)) for name in pair)
        assert {name for name in one if one[name] != other[name]} == part
    with pytest.raises(InputError, match="tuned_for"):
        cases[0].settings("I", tuned_for="J")


def test_a_remembered_walk_is_the_one_that_would_be_computed(cases):
    (case,) = prepare_cases({"mine": [cases[0].extract]}, verbs="identical")
    for seed, name in product(range(3), "GIE"):
        (fresh,) = prepare_cases({"mine": [case.extract]}, verbs="identical")
        peer(name)(case, seed).reverse()
        assert peer(name)(case, seed) == peer(name)(fresh, seed)


def test_the_narrow_reading_keeps_only_actions(cases):
    (wide,) = prepare_cases(
        {"mine": [cases[0].extract]}, verbs="identical", event_terms="every verb"
    )
    kept, every = (set(orderer.units.terms) for orderer in (cases[0].orderer, wide.orderer))
    assert "say" in every - kept
    assert "kill" in kept


def test_subsample_caps_each_set(cases):
    many = cases * 5 + [cases[0]._replace(corpus="small")]
    assert [case.corpus for case in subsample(many, most=3, seed=0)] == ["mine"] * 3 + ["small"]


def test_alignment_quality_and_rank_agreement(cases):
    extract = cases[0].extract
    spare = next((0, place) for place in range(30) if (0, place) not in extract.picks)
    by_rule = replace(extract, picks=(*extract.picks[2::-1], spare))
    twins = swap.Twins(cases[:1], prepare_cases({"mine": [by_rule]}, verbs="identical"))
    quality = swap.alignment_quality(twins, seed=0).value
    assert quality.tolist() == pytest.approx([3 / 4, 3 / len(extract.picks), -1])

    rising = planted_scores({peer: (rank, rank) for rank, peer in enumerate(PEERS, 1)})
    swapped = {**rising, "H": rising["I"], "I": rising["H"]}
    agreement = swap.rank_agreement(tidy(rising), tidy(swapped), seed=0).value[:2]
    assert agreement.tolist() == pytest.approx([1 - 2 / 45, 1 - 2 / 21])


def test_set_names_line_up_with_the_papers():
    names = "spark-200", "my-own-400", "my-file", "backgrounds"
    assert list(map(published.length_of, names)) == ["200", "400", None, "200"]
    assert list(map(published.family_of, names)) == ["spark", "my-own", "my-file", "backgrounds"]
