"""A paper's claim, and the rule that turns intervals into a verdict."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from eventlib.study.effects import estimates
from eventlib.study.wording import labels, listing

STATED = Path(__file__).parents[1] / "data" / "claims"
MEANINGS = {
    "supported": "some conditions are for it, and none is against it or smaller",
    "mixed": "some conditions are for it, and some against it or smaller",
    "contradicted": "no condition is for it, and some are against it",
    "not supported": "no condition is for or against it, and some are smaller",
    "inconclusive": "every condition is open",
    "not testable": "no data bears on it",
}
SUPPORTED, MIXED, CONTRADICTED, NOT_SUPPORTED, INCONCLUSIVE, NOT_TESTABLE = VERDICTS = (*MEANINGS,)
RULE = (
    "A claim has one measure, and one effect in each condition that can test it: a corpus and, for "
    "Naughton's gains, a setting. Intervals resample topics, and seeds where the method has one. "
    "They are 95%, widened for the number of the claim's conditions (Bonferroni). A condition is "
    "for the claim if its interval lies above zero, and against it if below. One that includes "
    "zero is smaller if it lies below a published effect, and otherwise open."
)


@dataclass(frozen=True)
class Claim:
    """One row of claims.csv. ``effect`` says what was measured, ``evidence`` names an exhibit.

    Each of ``conditions`` has its name, its estimate with the widened interval, and its side.
    """

    id: str
    paper: str
    claim: str
    published: str
    ours: str
    verdict: str
    effect: str
    evidence: str
    conditions: list[dict[str, Any]] = field(default_factory=list, compare=False)


def conditions(effects: pd.DataFrame) -> pd.DataFrame:
    """The rows that have an interval, widened for their number, each with its ``side``.

    A column ``published`` gives the paper's effect, where it has one.
    """
    known = effects.dropna(subset="low")
    widening = NormalDist().inv_cdf(0.025 / max(len(known), 1)) / NormalDist().inv_cdf(0.025)
    low, high = (known["value"] + widening * (known[e] - known["value"]) for e in ("low", "high"))
    sides = {"for": low > 0, "against": high < 0, "smaller": high < known.get("published", np.nan)}
    return known.assign(low=low, high=high, side=np.select([*sides.values()], [*sides], "open"))


def verdict(sides: Iterable[str]) -> str:
    """
    >>> verdict(["for", "open"]), verdict(["for", "smaller"]), verdict(["open"])
    ('supported', 'mixed', 'inconclusive')
    """
    seen = set(sides)
    if "for" in seen:
        return MIXED if seen & {"against", "smaller"} else SUPPORTED
    order = {"against": CONTRADICTED, "smaller": NOT_SUPPORTED, "open": INCONCLUSIVE}
    return next((order[side] for side in order if side in seen), NOT_TESTABLE)


def claim(
    id: str,
    effects: pd.DataFrame,
    effect: str,
    *,
    evidence: str,
    by: Sequence[str] = ("corpus",),
    spec: str = "+z.3f",
    ours: str = "",
    text: str = "",
) -> Claim:
    """Judge a claim by its effects, one row a condition, which it says are above zero.

    ``effect`` says in words what they are. The papers' claims are worded in data/claims; one of
    your own needs a ``text``. ``ours`` replaces the list of estimates.
    """
    stated = {"paper": "ours", "claim": text, "published": ""}
    for path in STATED.glob("*.toml"):
        if found := tomllib.loads(path.read_text(encoding="utf-8")).get(id):
            stated = {"paper": path.stem, **found}
    judged = conditions(effects)
    rows = zip(labels(judged, by), estimates(judged), judged["side"], strict=True)
    if not ours:
        measured = f"{effect[0].upper()}{effect[1:]}: {listing(effects, spec, by)}."
        ours = measured if len(judged) else "The corpus has no cases that bear on it."
    return Claim(
        id=id,
        **stated,
        ours=ours,
        verdict=verdict(judged["side"]),
        effect=effect,
        evidence=evidence,
        conditions=[{"name": n, "estimate": f"{e:{spec}}", "side": side} for n, e, side in rows],
    )
