"""What release 0.1.0's notebooks call in ``study.learned_ordering.comparison``."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import pandas as pd

from eventlib._v01.zhang.effects import first_layout
from eventlib.errors import InputError
from eventlib.ordering.baselines import by_position, chronologically
from eventlib.ordering.learned.features import FAMILIES
from eventlib.study.effects import effects, select
from eventlib.study.learned_ordering.comparison import inversions
from eventlib.study.learned_ordering.held_out import learned
from eventlib.study.runners import score_orderers
from eventlib.study.zhang.cases import METRICS, peer, prepare
from eventlib.study.zhang.conditions import across_sets
from eventlib.study.zhang.effects import PeerScores, by_method, stack, tidy

MEAN = "mean of sets"


def _flat(cases: Mapping) -> list[Any]:
    return [SimpleNamespace(corpus=name, extract=x.extract) for name in cases for x in cases[name]]


def method_orders(cases: Mapping, *, folds: int, seed: int, runs: int) -> dict[str, list]:
    if runs < 1:
        raise InputError(f"runs must be at least 1, not {runs}")
    flat = prepare({name: [x.extract for x in own] for name, own in cases.items()})
    ours = learned(flat, folds=folds)
    return {
        "learned": [[ours(case, seed + run) for case in flat] for run in range(runs)],
        "position": [[by_position(case.extract) for case in flat]],
        "peer B": [[chronologically(case.extract) for case in flat]],
        "peer I": [[peer("I")(case, seed) for case in flat]],
    }


def case_scores(cases: Mapping, runs: Sequence[Sequence]) -> pd.DataFrame:
    orders = [iter(run) for run in runs]
    replay = {"": lambda _, run: next(orders[run])}
    return by_method(score_orderers(_flat(cases), replay, seeds=range(len(runs))))[""]


def summarise(scores: PeerScores, label: str, *, seed: int, **options: Any) -> pd.DataFrame:
    means = across_sets(tidy(scores), MEAN, lambda sets: sets.mean(axis=1), seed=seed, **options)
    both = stack([effects(tidy(scores), *METRICS, seed=seed, **options), means])
    both = both.sort_values("measure", ascending=False, kind="stable")
    named = both.assign(method=both.against) if label == "rival" else both
    return first_layout(named).rename(columns={"comparison": label})


def gains(scores: PeerScores, *, seed: int) -> pd.DataFrame:
    pairs = [("learned", rival) for rival in scores if rival != "learned"]
    return summarise(scores, "rival", seed=seed, against=pairs)


def target_table(gain: pd.DataFrame) -> pd.DataFrame:
    taus = select(gain, rival="position", metric="tau")
    worst = taus[taus.corpus != MEAN].nsmallest(1, "value")
    acs = select(gain, rival=["position", "peer I"], metric="ac", corpus=MEAN)
    rows = stack([select(taus, corpus=MEAN), worst, acs])[["value", "low", "high"]]
    least = f"τ below position on no set (closest: {worst.corpus.iloc[0]})"
    names = "mean τ at least 0.04 above position", least, *("mean AC above " + acs.rival)
    rows.insert(0, "condition", names)
    return rows.assign(met=rows.value >= [0.04, 0, 1e-12, 1e-12])


def ablation(cases: Mapping, *, folds: int, seed: int) -> pd.DataFrame:
    parts: dict[str, Any] = {"": {}} | {name: {"without": [name]} for name in FAMILIES}
    parts["echoes, terms and context"] = {"without": ["echoes", "terms", "context"]}
    parts |= {"adjacency bonus": {"continuity": 0}, "date prior": {"chronology": 0}}
    parts["source articles"] = {"without": ["sources"]}
    methods = {name: learned(_flat(cases), folds=folds, **parts[name]) for name in parts}
    scores = by_method(score_orderers(_flat(cases), methods, seeds=[seed]))
    return summarise(scores, "without", seed=seed, against="")


def error_counts(cases: Mapping, orders: Mapping[str, Sequence]) -> pd.DataFrame:
    return inversions(_flat(cases), {method: runs[0] for method, runs in orders.items()})
