"""The experiments on Zhang, Li and Lu, against planted answers."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from eventlib.corpora.sample import sample_extracts
from eventlib.metrics.power import cases_needed
from eventlib.ordering.peers import PEERS, Settings, as_peer
from eventlib.ordering.tuned import default_settings, read_tuned
from eventlib.study.effects import select
from eventlib.study.zhang import claims, density, parts, published, swap, table3, tune
from eventlib.study.zhang.cases import peer, prepare, reread, subsample
from eventlib.study.zhang.effects import tidy

TOPICS = [f"t{number}" for number in range(30)]


@pytest.fixture(scope="module")
def cases():
    return prepare({"mine": sample_extracts()[:2]}, verbs="identical")


def planted_scores(means):
    """Two sets on the same topics. ``means`` gives a peer's mean at 200 and at 400 words."""
    random = np.random.default_rng(0)
    table = pd.DataFrame({"corpus": ["x-200"] * 30 + ["x-400"] * 30, "group": TOPICS * 2})
    scores = {}
    for name in [*PEERS, "position"]:
        values = np.repeat(means.get(name, (0, 0)), 30) + random.normal(0, 0.02, 60)
        scores[name] = table.assign(tau=values, ac=values)
    return scores


def verdicts(cases, scores):
    gaps = table3.gaps_from_full_model(scores, seed=0)
    contrasts = claims.peer_contrasts(cases, scores, seed=0)
    return {claim.id: claim.verdict for claim in claims.peer_claims(gaps, contrasts)}


def test_claims_recover_planted_effects(cases):
    means = {"C": (0.2, 0.2), "D": (0.1, 0.1), "G": (0.1, 0.3), "H": (0.2, 0.2), "I": (0.5, 0.7)}
    assert verdicts(cases[:1] * 60, planted_scores(means)) == {
        "Z1": "supported",
        "Z2": "contradicted",
        "Z3": "mixed",
        **dict.fromkeys(["Z4", "Z5", "Z6", "Z7", "Z8"], "supported"),
    }


def test_claims_without_their_data_are_not_testable(cases):
    extract = cases[0].extract
    undated = replace(extract, documents=tuple(replace(x, date=None) for x in extract.documents))
    found = verdicts(prepare({"x": [undated]}, verbs="identical") * 60, planted_scores({}))
    assert [id for id, verdict in found.items() if verdict == "not testable"] == ["Z6"]
    one_set = {peer: table.assign(corpus="mine") for peer, table in planted_scores({}).items()}
    assert verdicts(cases[:1] * 60, one_set)["Z7"] == "not testable"


def test_table3_has_the_papers_test_and_figures():
    scores = planted_scores({"A": (-0.5, -0.5)})
    scores["H"] = scores["I"]
    table = table3.table3(scores, seed=0).set_index(["corpus", "peer"]).loc["x-400"]
    expected = stats.ttest_rel(scores["I"].tau[30:], scores["C"].tau[30:]).pvalue
    assert table.tau_p["C"] == pytest.approx(expected)
    assert table.tau_p["H"] == table.tau_p_holm["H"] == 1
    assert table.tau_p_holm["A"] == pytest.approx(36 / 10_001)  # 36 tests, at the least p possible
    assert (table.published_tau["I"], table.published_ac["B"]) == (0.350, 0.151)
    assert np.isnan(table.published_tau["position"])


def test_holm_covers_all_of_a_corpus_tests_and_no_other_corpus():
    scores = tidy(planted_scores({"A": (-0.5, -0.5)}))
    both = pd.concat([scores, select(scores, corpus="x-200").assign(corpus="y")])
    least = table3.tested(both, seed=0, equal_topics=True).groupby("corpus").p_holm.min()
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
    effects = density.density_effects(counts, seed=0).set_index(["metric", "comparison"]).value
    assert effects["events"].to_dict() == {density.RAW: 1, density.MATCHED: 0}
    assert effects["entities"].to_dict() == {density.RAW: 1.5, density.MATCHED: 2}


def test_table1_counts_a_shared_source_once(cases):
    table = density.table1(density.count_sentences(cases)).set_index("text")
    sources = [sentence for article in cases[0].orderer.articles for sentence in article]
    assert table.sentences["sources"] == len(sources)
    assert table.sentences["all extracts"] == sum(len(case.extract.picks) for case in cases)
    events = np.mean([len(sentence.events()) for sentence in sources])
    assert table.events_per_sentence["sources"] == pytest.approx(events)


def test_a_fold_never_chooses_its_own_settings():
    # Candidate 1 is a little worse everywhere but on one topic, where it is far better.
    taus = np.zeros((len(TOPICS), len(tune.TUNED_PEERS), 2))
    taus[..., 1], taus[0, :, 1] = -0.01, 1
    tuned = tune.choose(taus, TOPICS, [{"id": 0}, {"id": 1}])
    assert tuned["defaults"]["I"] == {"id": 1}
    chosen = [fold["I"]["id"] for fold in tuned["folds"]]
    assert chosen == [int(fold != tuned["fold_of_topic"]["t0"]) for fold in range(tune.FOLDS)]


@pytest.mark.parametrize("event_terms", ["action verbs", "every verb"])
def test_the_shipped_settings_come_from_the_search(event_terms):
    tuned, candidates = read_tuned(event_terms), tune.draw_candidates(seed=tune.SEED)
    for chosen in tuned["defaults"], *tuned["folds"]:
        assert list(chosen) == tune.TUNED_PEERS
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


def test_a_part_that_is_left_in_adds_nothing(cases):
    gains = parts.gains(cases, {"nothing": {}, "all": {"strategy": "random"}}, seed=0)
    assert (gains.value != 0).tolist() == [False, False, True, True]


def test_the_narrow_reading_keeps_only_actions(cases):
    (wide,) = prepare({"mine": [cases[0].extract]}, verbs="identical", event_terms="every verb")
    narrow = reread("identical", actions_only=True)(wide)
    assert narrow.articles == cases[0].orderer.articles
    kept, every = (set(orderer.units.terms) for orderer in (narrow, wide.orderer))
    assert "say" in every - kept
    assert "kill" in kept


def test_subsample_caps_each_set(cases):
    many = cases * 5 + [cases[0]._replace(corpus="small")]
    assert [case.corpus for case in subsample(many, most=3, seed=0)] == ["mine"] * 3 + ["small"]


def test_alignment_quality_and_rank_agreement(cases):
    extract = cases[0].extract
    spare = next((0, place) for place in range(30) if (0, place) not in extract.picks)
    by_rule = replace(extract, picks=(*extract.picks[2::-1], spare))
    twins = swap.Twins(cases[:1], prepare({"mine": [by_rule]}, verbs="identical"))
    quality = swap.alignment_quality(twins, seed=0).value
    assert quality.tolist() == pytest.approx([3 / 4, 3 / len(extract.picks), -1])

    rising = planted_scores({peer: (rank, rank) for rank, peer in enumerate(PEERS, 1)})
    swapped = {**rising, "H": rising["I"], "I": rising["H"]}
    agreement = swap.rank_agreement(rising, swapped, seed=0).value[:2]
    assert agreement.tolist() == pytest.approx([1 - 2 / 45, 1 - 2 / 21])


def test_set_names_line_up_with_the_papers():
    names = "spark-200", "my-own-400", "my-file", "backgrounds"
    assert list(map(published.length_of, names)) == ["200", "400", None, "200"]
    assert list(map(published.family_of, names)) == ["spark", "my-own", "my-file", "backgrounds"]
