"""Spans of days, and the calendar's arithmetic."""

from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta


@dataclass(frozen=True, order=True)
class Period:
    """The days from ``first`` to ``last``, both included."""

    first: date
    last: date

    @property
    def is_day(self) -> bool:
        return self.first == self.last

    @property
    def iso(self) -> str | None:
        """The day, month or year that holds the whole period, if one does."""
        first, last = self.first.isoformat(), self.last.isoformat()
        return next((first[:end] for end in (10, 7, 4) if first[:end] == last[:end]), None)

    def gap(self, other: "Period") -> int:
        """The days from the earlier period's end to the later one's start: 0 if they overlap."""
        return max((self.first - other.last).days, (other.first - self.last).days, 0)


def moved(day: date, count: int, unit: str) -> date:
    """The day that lies ``count`` days, weeks, months or years later."""
    return day + relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]


def around(day: date, unit: str) -> Period:
    """The calendar's day, week, month or year that holds a day."""
    if unit == "day":
        return Period(day, day)
    first = {
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
    return Period(first, moved(first, 1, unit) - timedelta(1))


def weekday_up_to(weekday: int, limit: date) -> date:
    """The last day that falls on ``weekday`` (0 is Monday) and is not after ``limit``."""
    return limit - timedelta((limit.weekday() - weekday) % 7)


def nth_weekday(month: Period, weekday: int, nth: int) -> date:
    """A month's first, second, ... such weekday, or with -1 its last."""
    if nth == -1:
        return weekday_up_to(weekday, month.last)
    return weekday_up_to(weekday, month.first.replace(day=7 * nth))
