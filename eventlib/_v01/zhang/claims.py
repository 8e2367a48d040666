"""The claims as release 0.1.0's notebooks put them, set by set. Notebooks 7 and 8 now say more."""

from collections.abc import Sequence

import pandas as pd

from eventlib._v01.verdicts import claim
from eventlib._v01.zhang import parts
from eventlib._v01.zhang.effects import first_layout
from eventlib.study.claims import Claim
from eventlib.study.effects import effects, select
from eventlib.study.zhang import density
from eventlib.study.zhang.cases import METRICS, Case
from eventlib.study.zhang.conditions import long_less_short
from eventlib.study.zhang.effects import PeerScores, stack, tidy

EVENT_SHARE = 0.7
_PAIRS = {"Z2": "DC", "Z3": "HG", "Z4": "IH", "Z5": "GE", "Z6": "GF", "Z7": "IB"}


def peer_contrasts(cases: Sequence[Case], scores: PeerScores, *, seed: int) -> pd.DataFrame:
    both = {m: sum(scores[peer][m] for peer in "EFGHI") / 5 for m in METRICS}
    table, found = tidy({**scores, "mean of E to I": scores["I"].assign(**both)}), []
    for id, (a, b) in {**_PAIRS, "Z8": ("mean of E to I", "B")}.items():
        own = table[[id != "Z6" or cases[index].is_dated for index in table.case]]
        gaps = effects(own, *METRICS, seed=seed, against=[(a, b)]).assign(method=f"{a} less {b}")
        if id in ("Z6", "Z7"):
            gaps = long_less_short(own, seed=seed, against=[(a, b)])
            gaps["method"] = f"{a} less {b}, 400 less 200"
        found.append(first_layout(gaps).assign(claim=id))
    return stack(found)


def peer_claims(gaps: pd.DataFrame, contrasts: pd.DataFrame) -> list[Claim]:
    rows = {"Z1": select(gaps, comparison="H")} | {
        id: select(contrasts, claim=id) for id in [*_PAIRS, "Z8"]
    }
    return [_claim(id, own, "zhang_contrasts") for id, own in rows.items()]


def density_claims(effects: pd.DataFrame, spread: pd.DataFrame) -> list[Claim]:
    raw, matched = (select(effects, comparison=each) for each in (density.RAW, density.MATCHED))
    return [
        _claim("Z9", spread, "zhang_table1", "share"),
        _claim("Z10", raw, "zhang_density", "events"),
        _claim("Z11", raw, "zhang_density", "entities"),
        _claim("Z12", matched, "zhang_density", "events"),
    ]


def part_claims(clusterings: pd.DataFrame, score_parts: pd.DataFrame) -> list[Claim]:
    return [
        _claim("Z13", select(clusterings, comparison=parts.SOFT), "zhang_clustering"),
        _claim("Z14", select(clusterings, comparison=parts.BLOCKS), "zhang_clustering"),
        _claim("Z15", select(score_parts, comparison=parts.SUBSTITUTION), "zhang_parts"),
    ]


def _claim(id: str, rows: pd.DataFrame, evidence: str, metric: str = "tau") -> Claim:
    return claim(id, select(rows, metric=metric), "the effect on each set", evidence=evidence)
