"""The cells of notebooks 8 and 9, on scores with planted effects."""

import json
import zlib
from datetime import date
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Article, Extract
from eventlib.study.effects import select
from eventlib.study.zhang import density
from eventlib.study.zhang.cases import Case, prepare_cases

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
TOPICS = 20


def made_case(name, topic):
    """As in the public corpora, SPARK has no dates. Every other background is long."""
    corpus = name.partition("-")[0]
    days = [None, None] if corpus == "spark" else [date(2020, 1, 1), date(2020, 1, 9)]
    text = ("One " * (299 if topic % 2 else 298), "Two.")
    documents = tuple(Article(str(n), text, date=day) for n, day in enumerate(days))
    extract = Extract(f"{name}-{topic}", documents, ((0, 0), (1, 1)), f"{corpus} {topic}")
    return Case(name, SimpleNamespace(extract=extract))


SETS = ["spark-200", "spark-400", "ecbplus-200", "ecbplus-400"]
CASES = [made_case(name, topic) for name in SETS for topic in range(TOPICS)]
BACKGROUNDS = [made_case("backgrounds", topic) for topic in range(TOPICS)]


def run(number, cells, tau=None, *, noise=0.0, seed=0, borrowed=None, **given):
    """Run the imports, and the cells that hold these words. ``tau(method, set)`` is planted.

    A run at borrowed settings has a tuple for its name. It is planted as its method, unless
    ``borrowed(method, settings)`` is given.
    """

    def planted(cases, methods, *, seeds, names=("method",)):
        def row(key, case, seed):
            named = dict(zip(names, key if len(names) > 1 else [key], strict=True))
            value = tau(named["method"], case.corpus)
            if borrowed and "settings" in named:
                value = borrowed(named["method"], named["settings"])
            about = {"corpus": case.corpus, "case": case.extract.id, "group": case.extract.group}
            return about | named | {"seed": seed, "tau": value}

        scores = pd.DataFrame(row(key, c, s) for key in methods for s in seeds for c in cases)
        random = np.random.default_rng([seed, zlib.crc32(repr(list(methods)).encode())])
        return scores.assign(tau=scores.tau + random.normal(0, noise, len(scores)), ac=0.1)

    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    code = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    parameters, imports, *rest = ("".join(cell["source"]) for cell in code)
    names, claims = {}, []
    exec(parameters + "\n" + imports, names)
    for source in rest:
        if source.startswith("from eventlib"):  # A long list of imports takes two cells.
            exec(source, names)
    results = Mock(corpus="sample", judge=claims.extend)
    names |= {"results": results, "show_effects": Mock(), "cases": CASES, "seed": seed, "runs": 1}
    names |= {"seeds": [seed]} | ({"score_orderers": planted} if tau else {})
    names |= given
    for wanted in cells:
        exec(next(source for source in rest if wanted in source), names)
    verdicts = {claim.id: claim.verdict for claim in claims}
    return SimpleNamespace(**names | {"verdicts": verdicts, "claims": {c.id: c for c in claims}})


PEER_CELLS = ["def lead_then_random", "ids_of =", "PARTS =", "contrasts =", "def as_published"]
PEER_CELLS += ["def contrast", "def judged", "tuned apart"]


@pytest.mark.parametrize(("sign", "verdict"), [(1, "supported"), (-1, "contradicted")])
def test_each_claim_about_peers_follows_its_planted_effect(sign, verdict):
    def tau(method, corpus):
        rank = "ABCDEFGHI".find(method)
        return sign * rank * (0.1 if corpus.endswith("400") else 0.05)

    found = run("08", PEER_CELLS, tau, noise=0.01)
    assert found.verdicts == {f"Z{number}": verdict for number in range(1, 9)}
    assert [set(found.measured[id].corpus) for id in ("Z6", "Z7", "Z8")] == [{"ecbplus"}] * 3


def test_a_null_is_told_from_a_lack_of_power():
    def tau(method, corpus):
        return 0.2 * (method == "D") * (1 if corpus.startswith("spark") else -1)

    found = run("08", PEER_CELLS, tau, noise=0.02)
    # The paper's I less H is 0.011 and 0.058, far outside our noise.
    assert found.measured["Z4"].published.iloc[0] == pytest.approx((0.011 + 0.058) / 2)
    assert found.measured["Z8"].published.iloc[0] == pytest.approx((-0.0016 + 0.0294) / 2)
    assert found.measured["Z7"].published.iloc[0] == pytest.approx(0.091 - 0.008)
    expected = {"Z2": "mixed", "Z4": "not supported", "Z6": "inconclusive"}
    assert {id: found.verdicts[id] for id in expected} == expected


@pytest.mark.parametrize("rival", ["B", "D", "H", "position"])
def test_the_full_model_must_beat_every_method_in_the_papers_table(rival):
    found = run("08", PEER_CELLS, lambda x, _: {"I": 0.1, rival: 0.2}.get(x, 0), noise=0.01)
    assert found.verdicts["Z1"] == ("supported" if rival == "position" else "contradicted")
    assert [found.claims[id].kind for id in ("Z1", "Z3")] == ["claim", "question"]


def test_a_gain_that_comes_of_the_settings_is_not_credited_to_the_part():
    """D is tuned better than C, and E than G, but neither part does anything."""
    luck = {"D": 0.1, "E": 0.1}
    found = run(
        "08", PEER_CELLS, lambda x, _: luck.get(x, 0), borrowed=lambda _, of: luck.get(of, 0)
    )
    assert [found.verdicts[id] for id in ("Z2", "Z5")] == ["not supported"] * 2


def test_a_part_must_gain_at_both_sides_settings():
    def borrowed(method, settings):
        return {("D", "C"): -0.1}.get((method, settings), 0)

    found = run("08", PEER_CELLS, lambda x, _: 0.1 * (x == "D"), noise=0.01, borrowed=borrowed)
    assert found.verdicts["Z2"] == "contradicted"


def test_backgrounds_joins_every_claim_about_peers_and_is_long_from_300_words():
    found = run("08", PEER_CELLS, lambda *_: 0.0, noise=0.01, cases=CASES + BACKGROUNDS)
    assert all("backgrounds" in set(rows.corpus) for rows in found.measured.values())
    halves = found.dated_by_length(found.scores).set_index("case").corpus.to_dict()
    assert (halves["backgrounds-0"], halves["backgrounds-1"]) == (
        "backgrounds-200",
        "backgrounds-400",
    )


def test_claims_about_time_need_dates():
    found = run("08", PEER_CELLS, lambda *_: 0.0, noise=0.01, cases=CASES[: 2 * TOPICS])
    untested = [id for id, verdict in found.verdicts.items() if verdict == "not testable"]
    assert untested == ["Z6", "Z7", "Z8"]


def test_each_sort_is_a_rival_only_where_it_can_be():
    def tau(method, corpus):
        return {"I": 0.2, "B" if corpus == "backgrounds" else "position": 0.5}.get(method, 0)

    cells = ["def lead_then_random", "ids_of =", "contrasts =", "def against_sorts", "KEY ="]
    found = run("08", cells, tau, noise=0.1, cases=CASES + BACKGROUNDS)
    assert select(found.overall, method="I").set_index(["corpus", "against"]).outcome.to_dict() == {
        ("spark", "position"): "loss",
        ("ecbplus", "position"): "loss",
        ("backgrounds", "position"): "gain",
        ("ecbplus", "B"): "gain",
        ("backgrounds", "B"): "loss",
    }


def test_two_peoples_agreement_is_measured_on_the_sentences_that_they_share():
    documents = (Article("a", tuple("vwxyz")),)
    orders = {"one": [0, 1, 2, 3], "two": [4, 1, 0, 2], "few": [3, 4]}
    extracts = [
        Extract(id, documents, tuple((0, n) for n in own), "t") for id, own in orders.items()
    ]
    extracts.append(Extract("elsewhere", documents, extracts[0].picks, "another story"))
    found = run("08", ["def people_agreement"], portuguese=[]).people_agreement(extracts)
    assert set(found.case) == {"one two", "two one"}
    assert select(found, method="another person").tau.tolist() == pytest.approx([1 / 3] * 2)
    assert select(found, method="position").tau.tolist() == pytest.approx([1, 1 / 3])


@pytest.mark.parametrize(
    ("corpus", "verdicts"),
    [
        ("x-200", ["supported", "supported", "contradicted", "not supported"]),
        ("ecbplus-200", ["supported", *["not testable"] * 3]),
        ("mediqa", ["not testable", "supported", "contradicted", "not supported"]),
    ],
)
def test_density_claims_need_a_summariser_and_give_a_topic_one_vote(corpus, verdicts, monkeypatch):
    # Long sentences have more events and are picked. Picked ones have fewer entities.
    topic = pd.DataFrame({"words": [10, 10, 30, 30], "events": [1, 1, 3, 3], "entities": 2})
    topic = topic.assign(picked=[False, False, False, True], entities=[2, 2, 2, 1])
    names = pd.DataFrame({"words": [2] * 900, "events": 0, "entities": 1, "picked": False})
    parts = [part.assign(group=str(n), case=n) for n, part in enumerate([topic] * 30 + [names])]
    counts = pd.concat(parts, ignore_index=True)
    counts = counts.assign(corpus=corpus, place=0, first_use=True, candidates=3)
    monkeypatch.setattr(density, "count_sentences", lambda _: counts)
    cells = ["def event_share", "density_table(", "excess(", "def density_effects", "counted ="]
    found = run("08", cells)
    assert found.table1.sentences_with_events.iloc[-1] == pytest.approx(30 / 31)
    assert found.verdicts == dict(zip(["Z9", "Z10", "Z11", "Z12"], verdicts, strict=True))


def test_the_method_wins_its_positive_controls_and_not_its_negative_ones_on_the_sample():
    cases = prepare_cases({"mine": sample_extracts()}, verbs="identical")
    cells = ["def two_stories", "def forty_of", "controls ="]
    imported = run("08", ["def lead_then_random"], lambda *_: 0.0)
    found = run("08", cells, cases=cases, methods=imported.methods, verbs="identical")
    taus = found.control.set_index(["corpus", "method"]).value
    assert taus["a chain", "I, α5 = 0.5, one block"] > 0.9 > 0.4 > taus["a chain", "position"]
    assert taus["two stories", "I"] > taus["two stories", "lead, then random"]
    for name in ("a chain", "two stories"):
        (gain,) = select(found.over_lead, corpus=f"{name} (shuffled)").itertuples()
        assert gain.low < 0.05
    assert taus["a chain (shuffled)", "I, α5 = 0.5, one block"] < 0.5


@pytest.mark.parametrize(
    ("sign", "verdict"), [(1, "supported"), (-1, "contradicted"), (0, "inconclusive")]
)
def test_each_claim_about_parts_follows_its_planted_effect(sign, verdict):
    cells = ["def judge", '"Z13"', '"Z15"']
    found = run("09", cells, lambda method, _: sign * 0.1 * (method == "with"), noise=0.01)
    assert found.verdicts == dict.fromkeys(["Z13", "Z14", "Z15"], verdict)


def test_the_leads_share_and_the_walks_gain_follow_what_is_planted():
    planted = {"model's lead, random rest": 0.12, "model's lead, then the walk": 0.3}
    cells = ["def then_walk", "def share_of_lead", "parts ="]
    found = run("09", cells, lambda method, _: planted.get(method, 0), noise=0.01)
    assert found.lead_share.tolist() == pytest.approx([0.4] * 2, abs=0.02)
    assert found.after["model's"].value.tolist() == pytest.approx([0.18] * 2, abs=0.01)
    assert found.after["random"].value.tolist() == pytest.approx([0] * 2, abs=0.01)


def test_the_count_of_steps_finds_no_direction_in_an_order_that_has_none():
    (case,) = prepare_cases({"mine": sample_extracts()[:1]}, verbs="identical")
    found = run("09", ["def then_walk", "def steps_of"], cases=[case])
    steps = [found.steps_of(case, found.shuffled(case, seed))["direction"] for seed in range(400)]
    assert abs(np.mean(steps)) < 0.03
    assert found.steps_of(case, case.extract.picks)["direction"] == 1


def test_leads_are_crossed_with_walks_and_steps_are_counted_each_way():
    (case,) = prepare_cases({"mine": sample_extracts()[:1]}, verbs="identical")
    found = run("09", ["def then_walk", "def steps_of"], cases=[case])
    orders = {name: order(case, 0) for name, order in found.methods.items()}
    assert orders["model's lead, then the walk"] == case.orderer.order(case.settings())
    assert orders["true lead, then the walk"][0] == case.extract.picks[0]
    for name in found.leads:
        assert orders[f"{name} lead, then the walk"][0] == orders[f"{name} lead, random rest"][0]
    steps = found.steps_of(case, [case.extract.picks[place] for place in (0, 1, 4, 3, 2)])
    assert (steps["forwards"], steps["backwards"], steps["either"]) == (0.25, 0.5, 0.75)
