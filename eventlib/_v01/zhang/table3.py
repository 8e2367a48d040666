"""What release 0.1.0's notebooks call in ``study.zhang.table3``."""

from collections.abc import Sequence

import pandas as pd

from eventlib._v01.zhang.effects import first_layout
from eventlib.ordering.baselines import by_position
from eventlib.ordering.peers import PEERS
from eventlib.study.effects import effects
from eventlib.study.runners import score_orderers
from eventlib.study.zhang.cases import METRICS, Case, peer
from eventlib.study.zhang.effects import PeerScores, by_method, tidy
from eventlib.study.zhang.table3 import tested


def score_peers(cases: Sequence[Case], *, seed: int, runs: int) -> PeerScores:
    methods = {name: peer(name) for name in PEERS}
    methods["position"] = lambda case, _: by_position(case.extract)
    return by_method(score_orderers(cases, methods, seeds=range(seed * runs, (seed + 1) * runs)))


def table3(scores: PeerScores, *, seed: int) -> pd.DataFrame:
    """:func:`tested`, with one row for each set and peer."""
    long = tested(tidy(scores), seed=seed).set_index(["measure", "corpus", "method", "cases"])
    long = long.drop(columns="against")
    names = "{0} {0}_low {0}_high published_{0} {0}_p {0}_p_holm"
    sides = [pd.DataFrame(long.xs(m)).set_axis(names.format(m).split(), axis=1) for m in METRICS]
    wide = pd.concat(sides, axis=1).reset_index().rename(columns={"method": "peer"})
    wide.insert(3, "topics", wide.corpus.map(scores["I"].groupby("corpus").group.nunique()))
    return wide


def gaps_from_full_model(scores: PeerScores, *, seed: int) -> pd.DataFrame:
    pairs = [("I", name) for name in scores if name != "I"]
    gaps = effects(tidy(scores), *METRICS, seed=seed, against=pairs)
    return first_layout(gaps.assign(method=gaps.against))
