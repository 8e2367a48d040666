"""A small bar chart over time, with its sizes in per cent so that it fits any width."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from eventlib.news.write.citing import spelled

_LONGEST_SPAN = {"day": 31, "week": 183, "month": 3653}
"""In days. A longer chart has a bar a year. The page's script draws a filtered one in this way."""
_THINNEST_BAR = 0.2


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
    period = next((name for name, most in _LONGEST_SPAN.items() if last - first < most), "year")
    start = _period_of(first, period)
    totals, names = Counter[int](), {}
    for day, amount in on_days:
        totals[at := _period_of(day, period) - start] += amount
        names[at] = _period_name(day, period)
    highest, width = max(totals.values()), 100 / (_period_of(last, period) - start + 1)
    bars = [
        Bar(
            round((at + 0.1) * width, 2),
            round(max(0.8 * width, _THINNEST_BAR), 2),
            round(100 * total / highest, 2),
            f"{names[at]}: {total:,}",
        )
        for at, total in sorted(totals.items())
        if total
    ]
    marks = [
        Mark(
            round((_period_of(day, period) - start + _within(day, period)) * width, 2),
            _spelled(day),
            target,
        )
        for day, target in marked_days
    ]
    ends = (_period_name(day, period) for day in (first, last))
    return Chart(bars, marks, next(ends), next(ends), period, highest)


def _period_of(day: int, period: str) -> int:
    """Periods are numbered in a row. They are the calendar's, and a week begins on Monday."""
    date = datetime.date.fromordinal(day)
    month = 12 * date.year + date.month
    return {"day": day, "week": (day - 1) // 7, "month": month, "year": date.year}[period]


def _within(day: int, period: str) -> float:
    """How far through its period a day's middle is, near enough for a dot."""
    date = datetime.date.fromordinal(day)
    week, month = (date.weekday() + 0.5) / 7, (date.day - 0.5) / 31
    return {"day": 0.5, "week": week, "month": month, "year": (date.month - 1 + month) / 12}[period]


def _period_name(day: int, period: str) -> str:
    if period == "week":
        return f"Week of {_spelled(day - (day - 1) % 7)}"
    length = {"day": len("2024-03-12"), "month": len("2024-03"), "year": len("2024")}[period]
    return spelled(datetime.date.fromordinal(day).isoformat()[:length])


def _day(date: str) -> int | None:
    try:
        return datetime.date.fromisoformat(date).toordinal()
    except ValueError:
        return None


def _spelled(day: int) -> str:
    return spelled(datetime.date.fromordinal(day).isoformat())
