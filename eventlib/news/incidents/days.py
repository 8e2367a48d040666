"""Propose the dates that could be an incident's, each with what the judge needs to know."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventlib.news.dates import Period
from eventlib.news.incidents import cues
from eventlib.news.incidents.passages import Passage
from eventlib.news.learned.heads import Example

MOST_IN_A_SENTENCE = 10
_SUPPORT = {
    **dict.fromkeys(["role report", "role bound", "doubtful", "with aftermath"], 0.25),
    **dict.fromkeys(["telling", "with an hour"], 2.0),
}
"""A first guess at what a mention is worth: the product of these, for the signs that it has."""
_CLOCK = re.compile(r"\d ?[ap]\.?m\b|\d:\d\d|\d ?hrs|\b(?:midnight|noon)\b")


class Day(NamedTuple):
    """``sentence`` is the one that names it closest to the harm."""

    period: Period
    sentence: int
    example: Example


def days_in(passages: Sequence[Passage], telling: Sequence[Passage], is_earlier: bool) -> list[Day]:
    """Each past date that the passages of one incident name, once.

    ``telling`` are those of the passages that tell of the incident itself.
    """
    found: dict[Period, dict[str, float]] = {}
    evidence: dict[Period, tuple[float, int]] = {}
    support: dict[Period, float] = defaultdict(float)
    scope = "earlier" if is_earlier else "news"
    for rank, passage in enumerate(passages):
        early = 1 / (1 + rank / 8)
        of_passage = (
            [*_signs(passage), *["telling"] * (passage in telling)] if passage.dates else []
        )
        words = dict.fromkeys(passage.words, 0.2 * early) if passage.dates else {}
        for order, named in enumerate(passage.dates[:MOST_IN_A_SENTENCE]):
            if not named.period:
                continue
            signs = [f"role {named.role}", *of_passage]
            signs += [f"{named.role}, {sign}" for sign in signs[1:]]
            signs += ["doubtful"] * named.is_doubtful + ["not the sentence's first"] * (order > 0)
            features = found.setdefault(named.period, {"first named": float(not found)})
            _raise_to(features, dict.fromkeys(signs, early))
            _raise_to(features, words)
            features |= {"bias": 1.0, scope: 1.0, f"{scope}, {passage.age_of(named)}": 1.0}
            features["mentions"] = min(features.get("mentions", 0) + early / 2, 2)
            strength = early * math.prod(_SUPPORT.get(sign, 1) for sign in signs)
            support[named.period] += strength
            if strength > evidence.get(named.period, (0, 0))[0]:
                evidence[named.period] = strength, passage.index
    days = [period for period in found if period.is_day]
    for period, features in found.items():
        features["support"] = math.log(support[period])
        features["share of the most support"] = 2 * support[period] / max(support.values())
        features["only"] = len(found) == 1
        features["earliest day"] = len(days) > 1 and period == min(days)
        features["latest day"] = len(days) > 1 and period == max(days)
        features["vague beside a day"] = bool(days) and not period.is_day
    return [Day(period, evidence[period][1], found[period]) for period in found]


def _signs(passage: Passage) -> list[str]:
    lower = passage.text.lower()
    holds = {
        "with a toll": passage.may_state_toll,
        "with a kind": passage.kinds,
        "with an hour": _CLOCK.search(lower),
        "with aftermath": cues.tells_aftermath(lower),
    }
    return [sign for sign in holds if holds[sign]]


def _raise_to(features: dict[str, float], least: Mapping[str, float]) -> None:
    for name, value in least.items():
        features[name] = max(value, features.get(name, 0))
