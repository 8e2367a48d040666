"""The cells of notebooks 7, 8 and 10, on scores with planted effects."""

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
from eventlib.study.zhang.cases import Case, prepare

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
TOPICS = 20


def made_case(corpus, length, topic):
    """As in the public corpora, only one corpus has dates."""
    days = [date(2020, 1, 1), date(2020, 1, 9)] if corpus == "ecbplus" else [None, None]
    documents = tuple(Article(str(n), ("One.", "Two."), date=day) for n, day in enumerate(days))
    name = f"{corpus}-{length}"
    extract = Extract(f"{name}-{topic}", documents, ((0, 0), (1, 1)), f"{corpus} {topic}")
    return Case(name, SimpleNamespace(extract=extract))


CASES = [
    made_case(corpus, length, topic)
    for corpus in ("spark", "ecbplus")
    for length in (200, 400)
    for topic in range(TOPICS)
]


def run(number, cells, tau=None, *, noise=0.0, seed=0, **given):
    """Run the imports, and the cells that hold these words. ``tau(method, set)`` is planted."""

    def planted(cases, methods, *, seeds):
        rows = [
            (case.corpus, name, each, case.extract.id, case.extract.group, tau(name, case.corpus))
            for name in methods
            for each in seeds
            for case in cases
        ]
        scores = pd.DataFrame(rows, columns=["corpus", "method", "seed", "case", "group", "tau"])
        random = np.random.default_rng([seed, zlib.crc32(repr(list(methods)).encode())])
        return scores.assign(tau=scores.tau + random.normal(0, noise, len(scores)), ac=0.1)

    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    code = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    parameters, setup, *rest = ("".join(cell["source"]) for cell in code)
    names, claims = {}, []
    exec(parameters + "\n" + setup[: setup.rindex("\n\n")], names)
    results = Mock(corpus="sample", judge=claims.extend)
    names |= {"results": results, "show_effects": Mock(), "cases": CASES, "seed": seed, "runs": 1}
    names |= {"seeds": [seed]} | ({"score_orderers": planted} if tau else {})
    names |= given
    for wanted in cells:
        exec(next(source for source in rest if wanted in source), names)
    verdicts = {claim.id: claim.verdict for claim in claims}
    return SimpleNamespace(**names, verdicts=verdicts)


PEER_CELLS = ["def position", "def dates", "def contrast"]


@pytest.mark.parametrize(("sign", "verdict"), [(1, "supported"), (-1, "contradicted")])
def test_each_claim_about_peers_follows_its_planted_effect(sign, verdict):
    def tau(method, corpus):
        rank = "ABCDEFGHI".find(method)
        return sign * rank * (0.1 if corpus.endswith("400") else 0.05)

    found = run("07", PEER_CELLS, tau, noise=0.01)
    assert found.verdicts == {f"Z{number}": verdict for number in range(1, 9)}
    assert [set(found.measured[id].corpus) for id in ("Z6", "Z7", "Z8")] == [{"ecbplus"}] * 3


def test_a_null_is_told_from_a_lack_of_power():
    def tau(method, corpus):
        return 0.2 * (method == "D") * (1 if corpus.startswith("spark") else -1)

    found = run("07", PEER_CELLS, tau, noise=0.02)
    # The paper's I less H is 0.011 and 0.058, far outside our noise.
    assert found.measured["Z4"].published[0] == pytest.approx((0.011 + 0.058) / 2)
    assert found.measured["Z8"].published[0] == pytest.approx((-0.0016 + 0.0294) / 2)
    assert found.measured["Z7"].published[0] == pytest.approx(0.091 - 0.008)
    expected = {"Z2": "mixed", "Z4": "not supported", "Z6": "inconclusive"}
    assert {id: found.verdicts[id] for id in expected} == expected


def test_claims_about_time_need_dates():
    found = run("07", PEER_CELLS, lambda *_: 0.0, noise=0.01, cases=CASES[: 2 * TOPICS])
    untested = [id for id, verdict in found.verdicts.items() if verdict == "not testable"]
    assert untested == ["Z6", "Z7", "Z8"]


@pytest.mark.parametrize(
    ("gap", "seed", "verb"),
    [(-0.25, 0, "loses to"), (-0.25, 1, "loses to"), (-0.25, 7, "loses to"), (0.25, 0, "beats")],
)
def test_the_headline_follows_the_sign_and_not_the_seed(gap, seed, verb):
    cells = ["def position", "def agreements", "def dates", "def finding"]
    # This gap and noise give about the interval that SPARK gives.
    found = run("07", cells, lambda method, _: gap * (method == "I"), noise=0.2, seed=seed)
    _, finding, figures = found.results.headline.call_args.args
    assert f"full model {verb} sorting by position" in finding
    assert f"a difference of {gap:+.1f}"[:-1] in figures


def test_one_huge_topic_does_not_decide_the_density_claims(monkeypatch):
    # Long sentences have more events and are picked. Picked ones have fewer entities.
    topic = pd.DataFrame({"words": [10, 10, 30, 30], "events": [1, 1, 3, 3], "entities": 2})
    topic = topic.assign(picked=[False, False, False, True], entities=[2, 2, 2, 1])
    names = pd.DataFrame({"words": [2] * 900, "events": 0, "entities": 1, "picked": False})
    parts = [part.assign(group=str(n), case=n) for n, part in enumerate([topic] * 30 + [names])]
    counts = pd.concat(parts, ignore_index=True)
    counts = counts.assign(corpus="x-200", place=0, first_use=True, candidates=3)
    monkeypatch.setattr(density, "count_sentences", lambda _: counts)
    found = run("07", ["density.table1", "density.excess", '"Z9"'])
    assert found.table1.sentences_with_events.iloc[-1] == pytest.approx(30 / 31)
    assert found.verdicts == {
        "Z9": "supported",
        "Z10": "supported",
        "Z11": "contradicted",
        "Z12": "inconclusive",
    }


def test_the_method_wins_its_positive_controls_on_the_sample():
    cases = prepare({"mine": sample_extracts()}, verbs="identical")
    cells = ["def two_stories"]
    imported = run("07", ["def position"], lambda *_: 0.0)
    found = run("07", cells, cases=cases, methods=imported.methods, verbs="identical")
    taus = found.control.set_index(["corpus", "method"]).value
    assert taus["a chain", "I, α5 = 0.5, one block"] > 0.9 > 0.4 > taus["a chain", "position"]
    assert taus["two stories", "I"] > taus["two stories", "lead, then random"]


@pytest.mark.parametrize(("sign", "verdict"), [(1, "supported"), (-1, "contradicted")])
def test_each_claim_about_parts_follows_its_planted_effect(sign, verdict):
    def tau(method, _):
        return sign * 0.1 * (method in ("I", "α5 = 0.9"))

    found = run("08", ["def gains_over", '"Z15"'], tau, noise=0.01)
    assert found.verdicts == dict.fromkeys(["Z13", "Z14", "Z15"], verdict)


@pytest.mark.parametrize(
    ("unseen", "seed", "said"),
    [
        (0, 0, "no clear gain"),
        (0, 1, "no clear gain"),
        (0.2, 0, "a clear gain"),
        (-0.2, 0, "a clear loss"),
    ],
)
def test_the_learned_orderers_headline_leads_with_the_unseen_corpus(unseen, seed, said):
    def tau(method, corpus):
        return (method == "learned") * (unseen if corpus.startswith("spark") else 0.3)

    stubs = {"gather_cases": lambda _: {}, "prepare": lambda _: CASES}
    cells = ["score_orderers(cases, methods", "rivals =", "def finding"]
    found = run("10", cells, tau, noise=0.1, seed=seed, **stubs)
    finding = found.results.headline.call_args.args[1]
    assert (
        f"shows {said} on unseen SPARK and a clear gain on ECB+, where it was designed" in finding
    )
    assert len(select(found.gains, measure="tau")) == 2 * 3
