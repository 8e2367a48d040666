"""Peer I with one part changed, as release 0.1.0's notebook 8 ran it."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from eventlib._v01.zhang.effects import first_layout
from eventlib.study.effects import effects
from eventlib.study.runners import score_orderers
from eventlib.study.zhang.cases import METRICS, Case, peer, reread
from eventlib.study.zhang.cases import peer as _peer
from eventlib.study.zhang.effects import stack
from eventlib.tasks.two_layer import verb_sources_here

Cases = Sequence[Case]
Variants = Mapping[str, Mapping[str, Any]]

SOFT, BLOCKS = "soft layer over K-means", "blocks over no clustering"
CLUSTERINGS: Variants = {SOFT: {"event_layer": "k-means"}, BLOCKS: {"sentence_clusters": 1}}
SUBSTITUTION = "substitutive similarity"
SCORE_PARTS: Variants = {
    "centering": {"topic_continuity": False},
    SUBSTITUTION: {"alpha5": 1.0},
    "associative similarity": {"alpha5": 0.0},
}
TIME_PENALTY: Variants = {"time penalty": {"time_penalty": False}}
_FULL: dict[str, Any] = {"event_layer": "full", "variance_floor": 1e-6}
_MIXTURES: Variants = {
    "ours": {},
    "ours, without LSA": {"event_lsa": False},
    "spherical, floor 1e-6": {"variance_floor": 1e-6},
    "full, floor 1e-6": _FULL,
}


def top_memberships(cases: Cases, *, seed: int) -> dict[str, np.ndarray]:
    def top(case: Case, changes: Mapping[str, Any]) -> np.ndarray:
        return case.orderer.event_layer(case.settings(**changes), seed).memberships.max(axis=1)

    return {name: np.hstack([top(case, _MIXTURES[name]) for case in cases]) for name in _MIXTURES}


def _gaps(cases: Cases, pairs: Mapping[str, tuple], seed: int, **columns: str) -> pd.DataFrame:
    """For each name, the difference between the two methods of its pair."""
    rival_of = {name: f"the rival of {name}" for name in pairs}
    methods = {}
    for name, (method, rival) in pairs.items():
        methods[name], methods[rival_of[name]] = method, rival
    scores = score_orderers(cases, methods, seeds=[seed]).assign(**columns)
    return first_layout(effects(scores, *METRICS, seed=seed, against=rival_of.items()))


def dated(cases: Cases) -> list[Case]:
    return [case for case in cases if case.is_dated]


def gains(cases: Cases, variants: Variants, *, seed: int) -> pd.DataFrame:
    pairs = {name: (peer(), peer(**changes)) for name, changes in variants.items()}
    return _gaps(cases, pairs, seed) if cases else stack([])


def sensitivity(cases: Cases, *, seed: int, runs: int) -> pd.DataFrame:
    sweeps: dict[str, Any] = {"event_clusters": (3, 6, 10), "sentence_clusters": (2, 3, 5)}
    sweeps |= {f"alpha{number}": (0.1, 0.5, 0.9) for number in range(2, 6)}
    moved = {f"seed = {seed + n}": peer(reseed=n) for n in range(1, runs + 1)}
    moved |= {f"{name} = {x}": peer(**{name: x}) for name in sweeps for x in sweeps[name]}
    moves = _gaps(cases, {name: (moved[name], peer()) for name in moved}, seed, corpus="pooled")
    return moves.assign(factor=moves.comparison.str.split().str[0])


def other_readings(cases: Cases, *, seed: int) -> pd.DataFrame:
    pairs = {
        "I: every h tried in Eq. 8": (peer(every_h=True), peer()),
        "I: full covariance, floor 1e-6": (peer(**_FULL), peer()),
        "G: all the sources' events": (peer("G", event_scope="documents"), peer("G")),
    }
    return _gaps(cases, pairs, seed, corpus="pooled")


def action_reading(cases: Cases, *, verbs: str, seed: int) -> pd.DataFrame:
    pair = peer("D", through=reread(verbs, actions_only=True)), peer("D")
    return _gaps(cases, {"D: action verbs only": pair}, seed, corpus="pooled")


def verb_sources(cases: Cases, peer: str, *, verbs: str, seed: int) -> pd.DataFrame:
    using = {x: _peer(peer, through=None if x == verbs else reread(x)) for x in verb_sources_here()}
    pairs = {f"{peer}: {a} over {b}": (using[a], using[b]) for a, b in combinations(using, 2)}
    return _gaps(cases, pairs, seed, corpus="pooled")
