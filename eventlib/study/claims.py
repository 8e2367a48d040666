"""A paper's claim, and the rule that turns intervals into a verdict."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

from eventlib.evaluation.significance import Estimate

SUPPORTED, NOT_SUPPORTED, CONTRADICTED, NOT_TESTABLE = VERDICTS = (
    "supported",
    "not supported",
    "contradicted",
    "not testable",
)
RULE = (
    "A claim is put as one or more effects that it says are above zero, each with a 95% interval. "
    "It is supported if every interval lies above zero. It is contradicted if none does, and one "
    "lies below zero even when widened for the number of the claim's effects (Bonferroni). "
    "Otherwise it is not supported, or not testable if no data bears on it."
)


@dataclass(frozen=True)
class Claim:
    """One row of claims.csv. ``effect`` says what was measured, ``evidence`` names an exhibit."""

    id: str
    paper: str
    claim: str
    published: str
    ours: str
    verdict: str
    effect: str
    evidence: str


def judge(effects: Iterable[Estimate]) -> str:
    """Apply :data:`RULE`.

    >>> judge([Estimate(0.1, 0.05, 0.2), Estimate(0.0, -0.1, 0.1)])
    'not supported'
    """
    known = [effect for effect in effects if not math.isnan(effect.low)]
    if not known:
        return NOT_TESTABLE
    above = [effect.low > 0 for effect in known]
    if all(above):
        return SUPPORTED
    # Support needs every effect, but contradiction only one, which chance alone would often give.
    widening = NormalDist().inv_cdf(0.025 / len(known)) / NormalDist().inv_cdf(0.025)
    below = any(effect.value + widening * (effect.high - effect.value) < 0 for effect in known)
    return CONTRADICTED if below and not any(above) else NOT_SUPPORTED
