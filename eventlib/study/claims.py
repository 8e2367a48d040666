"""A paper's claim, and the rule that turns intervals into a verdict."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from eventlib.evaluation.significance import Estimate

SUPPORTED, NOT_SUPPORTED, CONTRADICTED, NOT_TESTABLE = VERDICTS = (
    "supported",
    "not supported",
    "contradicted",
    "not testable",
)
RULE = (
    "A claim is put as one or more effects that it says are above zero, each with a 95% interval. "
    "It is supported if every interval lies above zero, contradicted if some lie below zero and "
    "none above, and otherwise not supported. It is not testable if no data bears on it."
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
    signs = [int(effect.low > 0) - int(effect.high < 0) for effect in known]
    if not signs:
        return NOT_TESTABLE
    if min(signs) > 0:
        return SUPPORTED
    return CONTRADICTED if min(signs) < 0 and max(signs) <= 0 else NOT_SUPPORTED
