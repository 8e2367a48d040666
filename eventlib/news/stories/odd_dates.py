"""Find a date of publication whose year looks mistyped. No date is ever changed for it."""

from collections.abc import Hashable, Mapping
from datetime import date
from typing import TypeVar

from dateutil.relativedelta import relativedelta

Key = TypeVar("Key", bound=Hashable)

ALONE_DAYS = 60
"""A date is in doubt only if no other is within this many days of it."""
NEAR_DAYS = 7
FEWEST_OTHERS = 2


def odd_dates(dates: Mapping[Key, date]) -> dict[Key, date]:
    """The dates that stand alone and in another year would lie among the others, with that day.

    >>> odd_dates({"a": date(2023, 3, 4), "b": date(2024, 3, 4), "c": date(2024, 3, 6)})
    {'a': datetime.date(2024, 3, 4)}
    """
    ordered = sorted(dates, key=dates.__getitem__)
    years, odd = {day.year for day in dates.values()}, {}
    for place, key in enumerate(ordered):
        day = dates[key]
        beside = ordered[max(place - 1, 0) : place] + ordered[place + 1 : place + 2]
        if any(abs((dates[other] - day).days) <= ALONE_DAYS for other in beside):
            continue
        support = {
            moved: sum(abs((other - moved).days) <= NEAR_DAYS for other in dates.values())
            for moved in (day + relativedelta(year=year) for year in sorted(years - {day.year}))
        }
        if support and max(support.values()) >= FEWEST_OTHERS:
            odd[key] = max(support, key=support.__getitem__)
    return odd
