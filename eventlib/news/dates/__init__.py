"""Find the dates that a sentence of English news names, and fix them by the article's own date.

Date libraries parse a phrase that is known to be a date. News needs the sentence around it: on a
Tuesday "Tuesday" is today, "will meet on Friday" lies ahead, and "may" is seldom a month. So the
phrases are found here, and dateutil does the calendar's arithmetic.

``phrases`` finds the words, ``direction`` says whether they look back or ahead, ``resolving`` turns
them into days, and ``roles`` says what they are the date of.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product

from eventlib.news.dates.date_words import WEEKDAYS
from eventlib.news.dates.direction import (
    clause_direction,
    direction_of,
    follows_a_mishap,
    is_new_date,
)
from eventlib.news.dates.periods import Period, around, moved, weekday_up_to
from eventlib.news.dates.phrases import COUNT, Phrase, find_phrases, read_count
from eventlib.news.dates.resolving import counted_units, in_year, resolve
from eventlib.news.dates.roles import Role, role_of
from eventlib.news.dates.verbs import verbs

__all__ = ["NamedDate", "Period", "Role", "clearly_differ", "event_date", "named_dates"]

_AHEAD = re.compile("next|later|tomorrow|from now")
_LONG_AGO = re.compile(r"\d{4}|(?<!day)(?<!days) ago|last (?:month|year)")
_SPAN = re.compile(r" ?- ?|,? (?:to|and|until|till|through)(?: the)? ")
_ROUGHLY = re.compile(r"\b(?:about|around|nearly|almost|than|over|in|within|for)$")
_OFFSET = re.compile(
    rf"\b(?:(?:(?P<count>{COUNT})|the) (?P<unit>day|night|morning|evening|week|fortnight)s?"
    r" (?:(?P<back>before|ahead of)|after|from)|(?P<eve>the eve of)|a (?P<week_on>week) on)"
    r"(?: the| last| next)?$"
)


@dataclass(frozen=True)
class NamedDate:
    """A date in a sentence. ``period`` is None if it needs an article's date and there is none.

    ``role`` is "report" for the day of a statement ("police said on Monday"), "aside" for a date
    outside the main clause ("who joined in 2004"), and "bound" for a limit or a comparison ("the
    worst since 2004"). ``weekday`` (0 is Monday) and ``month`` are set where the words name them.
    ``is_ahead`` and ``is_long_ago`` say what the words tell: "will open in 2030"; "opened last
    year". ``is_doubtful`` marks a period that may be a week or a year out, as the sentence does not
    say whether it is past or to come.
    """

    period: Period | None
    role: Role
    weekday: int | None = None
    month: int | None = None
    is_ahead: bool = False
    is_long_ago: bool = False
    is_doubtful: bool = False


def named_dates(sentence: str, published: date | None = None) -> list[NamedDate]:
    """Each date that a sentence names, in its order.

    >>> found = named_dates("Talks failed last night and will resume on Friday.", date(2024, 3, 5))
    >>> [named.period.iso for named in found]
    ['2024-03-04', '2024-03-08']
    """
    phrases: list[Phrase] = []
    found: list[NamedDate] = []
    for phrase in find_phrases(sentence):
        try:
            named = _read(phrase, published)
            if phrases:
                found[-1], named = _together(phrases[-1], found[-1], phrase, named, published)
            counted = _counted_from(phrase, named, published)
        except (ValueError, OverflowError):  # 30 February, or beyond the calendar's ends
            continue
        phrases.append(phrase)
        found += [counted, replace(named, role="bound")] if counted else [named]
    return found


def event_date(dates: Sequence[NamedDate]) -> NamedDate | None:
    """Of a sentence's dates, that of what it mainly tells, or else that of its being said.

    >>> found = named_dates("Founded in 1921, the mill shut on Monday.", date(2024, 3, 5))
    >>> event_date(found).period.iso
    '2024-03-04'
    >>> event_date(named_dates("Founded in 1921, the mill has shut.")) is None
    True
    """
    for role in ("event", "report"):
        for named in dates:
            if named.role == role and not named.is_doubtful:
                return named
    return None


def clearly_differ(one: Sequence[NamedDate], other: Sequence[NamedDate], slack: int = 0) -> bool:
    """Whether two sentences both date their events, and no date of one fits any of the other.

    Dates fit if they are at most ``slack`` days apart. Undated articles still differ by their
    weekdays, months and years.

    >>> clearly_differ(named_dates("It sank on Monday."), named_dates("It sank on Friday."))
    True
    >>> clearly_differ(named_dates("It sank on Monday."), named_dates("It sank, he said Friday."))
    False
    """
    if not all(any(named.role == "event" for named in dates) for dates in (one, other)):
        return False
    return all(_apart(first, second, slack) for first, second in product(set(one), set(other)))


def _apart(one: NamedDate, other: NamedDate, slack: int) -> bool:
    if one.period and other.period:
        return one.period.gap(other.period) > slack
    if one.weekday is not None and other.weekday is not None:
        return min((one.weekday - other.weekday) % 7, (other.weekday - one.weekday) % 7) > slack
    return bool(one.month and other.month and one.month != other.month)


def _read(phrase: Phrase, published: date | None) -> NamedDate:
    direction = direction_of(phrase)
    period, is_doubtful = resolve(phrase, direction, published)
    text = phrase.match[0]
    if period and published and not period.first <= published <= period.last:
        is_next_morning = direction != "ahead" and (period.first - published).days == 1
        is_ahead = period.first > published and (
            not is_next_morning or direction in ("planned", "next") or "tomorrow" in text
        )
    else:
        is_ahead = direction in ("planned", "ahead", "next") or bool(_AHEAD.search(text))
    return NamedDate(
        period,
        role_of(phrase),
        weekday=WEEKDAYS.index(phrase["weekday"]) if phrase["weekday"] else None,
        month=phrase.month,
        is_ahead=is_ahead,
        is_long_ago=not is_ahead and bool(_LONG_AGO.search(text)),
        is_doubtful=is_doubtful,
    )


def _together(
    first: Phrase, one: NamedDate, second: Phrase, other: NamedDate, published: date | None
) -> tuple[NamedDate, NamedDate]:
    """Two dates in a row, each as the other shows it to be meant."""
    between = first.match.string[first.match.end() : second.match.start()]
    is_day = other.period is not None and other.period.is_day
    if first["way"] == "ago" and between in (" ", " on ") and is_day and other.period and published:
        # "A year ago today", "ten years ago on Friday"
        count, unit = counted_units(first)
        day = other.period.first
        if other.weekday is not None:
            day = weekday_up_to(other.weekday, published + timedelta(3))
        exact = around(moved(day, count, unit), "day")
        return replace(one, period=exact), replace(other, role="aside")
    if first["unit"] == "year" and second.month and between in (" in ", " on ") and one.period:
        # "Last year in September"
        return replace(one, period=in_year(second, one.period.first.year)), replace(
            other, role="aside"
        )
    if _SPAN.fullmatch(between):
        if other.role == "event" and first.previous == "from" and is_new_date(second):
            return replace(one, role="bound"), other
        return _as_start(first, one, other), replace(other, role="bound")
    is_of_a_noun = first.describes or (follows_a_mishap(first) and not verbs(first.words_before))
    if is_of_a_noun and one.role == other.role == "event" and not second.describes:
        return replace(one, role="aside"), other  # "Monday's match was put off until Friday."
    return one, other


def _as_start(phrase: Phrase, start: NamedDate, end: NamedDate) -> NamedDate:
    """The start of a span takes its year or week from the end: "June 3 to June 7, 2017"."""
    if end.period is None or end.is_doubtful:
        return start
    last = end.period.last
    if start.weekday is not None and end.weekday is not None:
        period = around(weekday_up_to(start.weekday, last), "day")
        if start.is_ahead or start.period is None:
            return start
    elif start.month and end.month and not (phrase["year"] or phrase["which_year"]):
        period = in_year(phrase, last.year - 1 if start.month > end.month else last.year)
    else:
        return start
    return replace(end, period=period, role=start.role, weekday=start.weekday, month=start.month)


def _counted_from(phrase: Phrase, named: NamedDate, published: date | None) -> NamedDate | None:
    """The day that is meant by "two days before Thursday's vote" or "a week from today"."""
    offset = _OFFSET.search(phrase.before[-50:])
    if not (offset and named.period and named.period.is_day):
        return None
    unit = offset["unit"] or offset["week_on"] or "day"
    days = read_count(offset["count"] or "a") * {"week": 7, "fortnight": 14}.get(unit, 1)
    if offset["back"] or offset["eve"]:
        days = -days
    day = named.period.first + timedelta(days)
    is_doubtful = named.is_doubtful
    if named.weekday is not None and published and abs(days) < 7 and phrase.describes:
        # The verb tells of the day that is meant, not of the one that it is counted from.
        direction = clause_direction(phrase)
        limit = published + timedelta(6 if direction in ("planned", "ahead") else 0)
        day, is_doubtful = weekday_up_to(day.weekday(), limit), direction == "unknown"
    is_rough = _ROUGHLY.search(phrase.before[: -len(offset[0])].rstrip())
    is_vague = offset["unit"] in ("week", "fortnight") and not offset["count"]
    return NamedDate(
        around(day, "day"),
        "aside" if is_rough or is_vague else "event",
        is_ahead=published is not None and day > published,
        is_doubtful=is_doubtful,
    )
