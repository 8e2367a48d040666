"""A small bar chart over time, with its sizes in per cent so that it fits any width."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from eventlib.news.write.citing import spelled

_MOST_BARS = 130
_DAYS_A_BAR = {"day": 1, "week": 7, "four weeks": 28, "year": 365, "decade": 3653, "century": 36525}


class Bar(NamedTuple):
    left: float
    width: float
    height: float
    label: str


class Mark(NamedTuple):
    left: float
    label: str
    target: str


class Chart(NamedTuple):
    """``period`` is what a bar spans, and ``highest`` the tallest bar's amount."""

    bars: list[Bar]
    marks: list[Mark]
    first: str
    last: str
    period: str
    highest: int


def chart_of(
    amounts: Sequence[tuple[str, int]], marked: Sequence[tuple[str, str]] = ()
) -> Chart | None:
    """``amounts`` are days with a number each, and ``marked`` days with an address each.

    Dates that are not days are left out. One day alone makes no chart.
    """
    on_days = [(day, amount) for date, amount in amounts if (day := _day(date))]
    marked_days = [(day, target) for date, target in marked if (day := _day(date))]
    days = [day for day, _ in on_days] + [day for day, _ in marked_days]
    if len(set(days)) < 2 or not any(amount for _, amount in on_days):
        return None
    first, last = min(days), max(days)
    span = last - first + 1
    period = next(name for name, size in _DAYS_A_BAR.items() if span <= size * _MOST_BARS)
    size = _DAYS_A_BAR[period]
    totals = Counter[int]()
    for day, amount in on_days:
        totals[(day - first) // size] += amount
    highest, width = max(totals.values()), 100 / ((span - 1) // size + 1)
    bars = [
        Bar(
            round((at + 0.1) * width, 2),
            round(0.8 * width, 2),
            round(100 * total / highest, 2),
            f"{_spelled(first + at * size)}: {total:,}",
        )
        for at, total in sorted(totals.items())
        if total
    ]
    marks = [
        Mark(round((day - first + 0.5) / size * width, 2), _spelled(day), target)
        for day, target in marked_days
    ]
    return Chart(bars, marks, _spelled(first), _spelled(last), period, highest)


def _day(date: str) -> int | None:
    try:
        return datetime.date.fromisoformat(date).toordinal()
    except ValueError:
        return None


def _spelled(day: int) -> str:
    return spelled(datetime.date.fromordinal(day).isoformat())
