"""The day of an incident, among all the dates that a report of it names."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from eventlib.news.dates import NamedDate, Period, named_dates
from eventlib.news.incidents.cues import harm_signs, introduces, tells_aftermath

_OPENING, SENTENCES_READ = 2, 30
HALF_WEIGHT_PLACE = 8
"""A date this many sentences into the report counts half."""
_ROLE_WEIGHT = {"event": 1.0, "aside": 0.8, "report": 0.15, "bound": 0.2}
HARM, CLOCK, AFTERMATH, VAGUE, EARLIEST = 2.0, 2.0, 0.3, 0.3, 1.5
_CLOCK = re.compile(r"\d ?[ap]\.?m\b|\d:\d\d|\b(?:midnight|noon|happened|occurred|responded)\b")
_LATER_NEWS = re.compile(r"\b(?:released|remain\w*|conference|updated?|posted)\b")


class Day(NamedTuple):
    period: Period
    sentence: int


def read_day(sentences: Sequence[str], published: date | None) -> Day | None:
    """The past date with most weight: one told early, with the harm, or with a time of day.

    >>> told = ["A man was charged on Tuesday.", "The shooting was at 9 p.m. on Sunday."]
    >>> day = read_day(told, date(2024, 3, 5))
    >>> day.period.iso, day.sentence
    ('2024-03-03', 1)
    """
    votes: dict[Period, list[tuple[float, int]]] = {}
    is_news = False
    for index, sentence in enumerate(sentences[:SENTENCES_READ]):
        lower = sentence.lower()
        for named in past_dates(sentence, published):
            # Once an incident has been told as news, "last year" is some other one's time.
            if not named.period or is_news and not named.period.is_day:
                continue
            if weight := _weight(named, lower):
                early = 1 / (1 + index / HALF_WEIGHT_PLACE)
                votes.setdefault(named.period, []).append((weight * early, index))
        if index < _OPENING and not is_news:
            is_news = introduces(lower) and not tells_aftermath(lower)
    if not votes:
        return None
    totals = {period: sum(weight for weight, _ in cast) for period, cast in votes.items()}
    if days := [period for period in totals if period.is_day]:
        totals[min(days)] *= EARLIEST  # Deaths, arrests and statements all follow the incident.
    period = max(totals, key=totals.__getitem__)
    _, weightiest = max(votes[period], key=lambda vote: vote[0])
    return Day(period, weightiest)


@lru_cache(maxsize=256)  # A sentence is read to find its incident, and again to date that.
def past_dates(sentence: str, published: date | None) -> tuple[NamedDate, ...]:
    """The dates that could be an incident's. "In 2024", written in 2024, says nothing."""
    return tuple(each for each in named_dates(sentence, published) if _is_past(each, published))


def _is_past(named: NamedDate, published: date | None) -> bool:
    period = named.period
    if period is None or published is None:
        return not named.is_ahead
    return period.first <= published if period.is_day else period.last < published


@lru_cache(maxsize=1)  # One search serves all of a sentence's dates, however many it has.
def _signs(sentence: str) -> tuple[bool, bool, bool]:
    """Whether a sentence tells of harm, gives a time of day, and tells what came afterwards."""
    is_later_news = tells_aftermath(sentence) or _LATER_NEWS.search(sentence)
    return harm_signs(sentence) > 0, bool(_CLOCK.search(sentence)), bool(is_later_news)


def _weight(named: NamedDate, sentence: str) -> float:
    tells_harm, has_clock, is_later_news = _signs(sentence)
    weight = _ROLE_WEIGHT[named.role]
    if named.period and not named.period.is_day:
        if not tells_harm or named.role == "bound":
            return 0
        weight *= VAGUE
    if named.is_doubtful:
        weight *= VAGUE
    if tells_harm:
        weight *= HARM
    if has_clock:
        weight *= CLOCK
    if is_later_news:
        weight *= AFTERMATH
    return weight
