"""Which sentences of an article are dated too differently to tell of one event.

The day of a statement ("police said on Monday") does not count. An opening sentence with no date
is taken to be within a year of publication, and a sentence with several dates may refer to any
time within a year of them.
"""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import combinations

import numpy as np

from eventlib.news.dates import NamedDate, Period, clearly_differ, named_dates
from eventlib.news.dates.phrases import key_words

SLACK = 1  # days: what happens on Monday night goes on into Tuesday
YEAR = timedelta(365)
# Dating tells these months from other words by their capital, which must not count here.
_SHORT = "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|march|may"
_MONTH = re.compile(rf"\b(?:(?:\d+|in|last|next|since|until) (?:{_SHORT})\b|(?:{_SHORT})\.? \d)")


class DatesApart:
    """Which of an article's sentences have clearly different dates. A lead with no date is recent.

    Dating is slow, so a sentence is dated only when it is asked about.

    >>> dates = DatesApart(["A dam burst.", "Ten died.", "One burst in 1998."], None)
    >>> dates.among([0, 1, 2])[0].tolist()
    [False, False, True]
    """

    def __init__(self, sentences: Sequence[str], published: date | None) -> None:
        self._sentences, self._published = sentences, published
        self._dates: dict[int, list[NamedDate]] = {}

    def among(self, members: Sequence[int] | np.ndarray) -> np.ndarray:
        """True for each two of these sentences that must not share an event."""
        datable = {index for index in map(int, members) if self._may_have_a_date(index)}
        if len(datable) < 2:
            return np.zeros((len(members), len(members)), dtype=bool)
        return _apart([self._dates_of(int(index)) if index in datable else [] for index in members])

    def any(self) -> bool:
        return bool(self.among(range(len(self._sentences))).any())

    def _may_have_a_date(self, index: int) -> bool:
        return index == 0 or index in self._dates or bool(key_words(self._sentences[index]))

    def _dates_of(self, index: int) -> list[NamedDate]:
        if index not in self._dates:
            published, lower = self._published, self._sentences[index].lower()
            uncased = _MONTH.sub(lambda found: found[0].title(), lower)
            dates = _with_span(named_dates(uncased, published))
            if index == 0 and not any(named.role == "event" for named in dates):
                recent = _around(published, published) if published else None
                dates.append(NamedDate(recent, "event"))
            self._dates[index] = dates
        return self._dates[index]


def _apart(dates: list[list[NamedDate]]) -> np.ndarray:
    with_dates: dict[tuple[NamedDate, ...], list[int]] = {}
    for index, found in enumerate(dates):
        if any(named.role == "event" for named in found):
            with_dates.setdefault(tuple(found), []).append(index)
    apart = np.zeros((len(dates), len(dates)), dtype=bool)
    for (one, rows), (other, columns) in combinations(with_dates.items(), 2):
        if (
            clearly_differ(one, other, SLACK)
            or _now_and_then(one, other)
            or _now_and_then(other, one)
        ):
            apart[np.ix_(rows, columns)] = True
    return apart | apart.T


def _with_span(dates: list[NamedDate]) -> list[NamedDate]:
    """A sentence with several dates may tell of any time between or near them."""
    periods = {named.period for named in dates if named.period and named.role == "event"}
    if len(periods) < 2:
        return dates
    span = _around(min(p.first for p in periods), max(p.last for p in periods))
    return [*dates, NamedDate(span, "aside")]


def _around(first: date, last: date) -> Period:
    return Period(max(first, date.min + YEAR) - YEAR, min(last, date.max - YEAR) + YEAR)


def _is_years(period: Period) -> bool:
    return (period.last - period.first).days >= 364


def _now_and_then(one: Sequence[NamedDate], other: Sequence[NamedDate]) -> bool:
    """In an undated article "on Tuesday" is now, and a year named alone is not."""
    is_now = all(named.period is None and named.month is None for named in one)
    return is_now and all(named.period and _is_years(named.period) for named in other)
