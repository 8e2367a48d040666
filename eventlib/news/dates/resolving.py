"""From a phrase and its direction to days of the calendar.

Written on Wednesday 14 May 2025, "It shut on Monday" means 12 May, and "It reopens on Monday"
19 May. "It struck early on Thursday" means 15 May, since it was already tomorrow there. A span
such as "from June 3 to June 7" gives its first day. A day that may be past or to come, as in "It
agreed to buy its rival on Friday", dates no event. 3/4/24 is not read, as its order is unknown.
"""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from eventlib.news.dates import date_words as words
from eventlib.news.dates.direction import Direction
from eventlib.news.dates.periods import Period, around, moved, nth_weekday, weekday_up_to
from eventlib.news.dates.phrases import Phrase, read_count

DAYS_AHEAD: dict[Direction, int] = {
    "last": -1,
    "past": 1,  # A day is left for time zones.
    "likely past": 60,
    "unknown": 150,
    "either": 182,
    "planned": 275,
    "ahead": 351,
    "next": 366,
}
"""A date with no year is the latest that lies at most this many days after the day of writing."""
SURE_WITHIN = 120
"""With no sign of its direction, a date that is more days away than this is doubtful."""

_STEPS = {"last": -1, "next": 1}
_LONG_UNITS = {
    "fortnight": (2, "week"),
    "decade": (10, "year"),
    "century": (100, "year"),
    "centurie": (100, "year"),
}
_ROUGHLY = re.compile(
    r"\b(?:about|around|some|nearly|almost|roughly|over|under|than|least|or|to|half|of|thousand)$"
)
_ALREADY_TOMORROW = re.compile(
    r"\b(?:(?:local|[a-z]+ standard) time|time\)|early|dawn|daybreak|sunrise|morning|overnight"
    r"|midnight|a\.m|\d ?am|hours|minutes|already|just|now|still|asian?|australian?|zealand|pacific"
    r"|japan|korea|china|tokyo|seoul|beijing|hong kong|singapore|manila|sydney|melbourne|auckland"
    r"|wellington)(?!\w)"
)


class Reading(NamedTuple):
    period: Period | None
    is_doubtful: bool = False


def resolve(phrase: Phrase, direction: Direction, today: date | None) -> Reading:
    """The days that a phrase means. It raises ValueError or OverflowError if there are none."""
    if phrase["iso"]:
        return Reading(around(date.fromisoformat(phrase["iso"]), "day"))
    if phrase["year_alone"]:
        return Reading(around(date(int(phrase["year_alone"]), 1, 1), "year"))
    if phrase["year"] and phrase.month:
        return Reading(in_year(phrase, int(phrase["year"])))
    if today is None:
        return Reading(None)
    if phrase.month:
        return _in_some_year(phrase, direction, today)
    if phrase["nth"]:
        month = around(moved(today, _STEPS.get(phrase["nth_which"], 0), "month"), "month")
        return Reading(_nth_in(month, phrase), is_doubtful=phrase["nth_which"] == "the")
    if phrase["weekday"]:
        return _on_weekday(phrase, direction, today)
    if phrase["near"]:
        return Reading(around(today + timedelta(words.NEAR_DAYS[phrase["near"]]), "day"))
    if phrase["count"]:
        return Reading(_counted(phrase, today))
    return Reading(_beside(phrase["which"], phrase["unit"], today))


def in_year(phrase: Phrase, year: int) -> Period:
    """The day or month that a phrase names, in the year given."""
    day = date(year, phrase.month or 1, phrase.day or 1)
    if phrase["nth"]:
        return _nth_in(around(day, "month"), phrase)
    return around(day, "day" if phrase.day else "month")


def counted_units(phrase: Phrase) -> tuple[int, str]:
    """How far "two decades ago" or "a week from now" lies ahead, and in what unit."""
    size, unit = _LONG_UNITS.get(phrase["units"], (1, phrase["units"]))
    count = read_count(phrase["count"]) * size
    is_halved, has_extra_half = phrase.previous == "half", phrase["half"] or phrase["half_last"]
    if phrase["units"] == "year" and (is_halved or has_extra_half):
        count, size, unit = 12 * count, 12, "month"
    if is_halved:
        count //= 2
    elif has_extra_half:
        count += size // 2
    return -count if phrase["way"] == "ago" else count, unit


def _nth_in(month: Period, phrase: Phrase) -> Period:
    nth = words.ORDINALS.index(phrase["nth"]) + 1 if phrase["nth"] in words.ORDINALS else -1
    return around(nth_weekday(month, words.WEEKDAYS.index(phrase["nth_weekday"]), nth), "day")


def _in_some_year(phrase: Phrase, direction: Direction, today: date) -> Reading:
    if phrase["which_year"]:
        return Reading(in_year(phrase, today.year + _STEPS.get(phrase["which_year"], 0)))
    if phrase["short_year"]:
        years_back = (today.year + 1 - int(phrase["short_year"])) % 100
        return Reading(in_year(phrase, today.year + 1 - years_back))
    choices = _nearby_years(phrase, today)
    if phrase["on_weekday"]:
        weekday = words.WEEKDAYS.index(phrase["on_weekday"])
        for period in choices:
            if period.first.weekday() == weekday and abs((period.first - today).days) <= 366:
                return Reading(period)
    if phrase.previous == "this":
        return Reading(in_year(phrase, today.year))
    period = _chosen(choices, direction, today)
    distance = period.gap(Period(today, today))
    is_open = direction in ("unknown", "either") or phrase.describes
    is_against_the_verb = (direction == "likely past" and (period.first - today).days > 1) or (
        direction == "ahead" and (period.last < today or distance > DAYS_AHEAD["planned"] + 30)
    )
    return Reading(period, is_against_the_verb or (is_open and distance > SURE_WITHIN))


def _nearby_years(phrase: Phrase, today: date) -> list[Period]:
    choices = []
    for year in range(today.year - 1, today.year + 2):
        try:
            choices.append(in_year(phrase, year))
        except ValueError:  # 29 February
            continue
    return choices


def _chosen(choices: list[Period], direction: Direction, today: date) -> Period:
    if direction == "last":
        return max(period for period in choices if period.last < today)
    if direction == "next":
        return min(period for period in choices if period.first > today)
    running = [period for period in choices if period.first <= today <= period.last]
    limit = today + timedelta(DAYS_AHEAD[direction])
    return max(running or [period for period in choices if period.first <= limit])


def _on_weekday(phrase: Phrase, direction: Direction, today: date) -> Reading:
    weekday = words.WEEKDAYS.index(phrase["weekday"])
    if which := phrase["which_week"] or phrase["week_first"]:
        week = around(moved(today, _STEPS.get(which, 0), "week"), "week")
        return Reading(around(weekday_up_to(weekday, week.last), "day"))
    ahead = {"last": -1, "planned": 6, "ahead": 6, "next": 7}.get(direction, 0)
    if direction == "unknown" and phrase.describes:
        ahead = 3
    elif ahead == 0 and phrase.previous != "since":
        # Articles are updated overnight, and written in other time zones, so that tomorrow's
        # weekday is more often meant than that of six days ago.
        ahead = 1
    day = weekday_up_to(weekday, today + timedelta(ahead))
    if ahead == 1 and day > today:
        is_doubtful = not _may_be_tomorrow_already(phrase.match.string)
    else:
        is_doubtful = direction in ("unknown", "either") and abs((today - day).days) > 1
    return Reading(around(day, "day"), is_doubtful)


@lru_cache(maxsize=1)  # One search serves all of a sentence's dates, however many it has.
def _may_be_tomorrow_already(sentence: str) -> bool:
    return bool(_ALREADY_TOMORROW.search(sentence))


def _counted(phrase: Phrase, today: date) -> Period:
    count, unit = counted_units(phrase)
    day = moved(today, count, unit)
    if phrase["same"]:
        return around(day, "month")
    if _ROUGHLY.search(phrase.before[-12:]) and phrase.previous != "half":
        slack = max(abs(count) // 10, 1)
        return Period(moved(day, -slack, unit), moved(day, slack, unit))
    return around(day, "year" if phrase["units"] == "year" else unit)


def _beside(which: str, unit: str, today: date) -> Period:
    whole = around(moved(today, _STEPS.get(which, 0), unit), unit)
    if which == "earlier this":
        return Period(whole.first, max(whole.first, today - timedelta(1)))
    if which == "later this":
        return Period(today, whole.last)
    return whole
