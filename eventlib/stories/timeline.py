"""Date each event: from its own words, else from the story, else from publication."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from eventlib.stories.coverage import Coverage
from eventlib.text.dating import NamedDate, Period

RECENT_DAYS = 7
"""What happened this shortly before the first report is news, and what is older is background."""
DATED_SHARE = 1 / 4
"""A date that is not recent counts only if this share of an event's sentences name one."""


class Timing(NamedTuple):
    period: Period | None
    origin: str | None
    is_background: bool


def date_events(coverage: Coverage, events: Sequence[Sequence[int]]) -> list[Timing]:
    """Each event is a list of rows, of which the first is its pick and breaks ties."""
    own = [_own_date(coverage, rows) for rows in events]
    news_day = _news_days(coverage, events, own)
    days = [*news_day.values(), *(article.date for article in coverage.articles if article.date)]
    start = min(days, default=None)
    timings = []
    for rows, named in zip(events, own, strict=True):
        if named and named.period:
            age = (start - named.period.last).days if start else None
            is_old = named.is_long_ago if age is None else age > RECENT_DAYS
            timings.append(Timing(named.period, "text", is_old))
        elif named:
            timings.append(Timing(None, None, named.is_long_ago))
        else:
            timings.append(_borrowed(coverage, rows, news_day))
    return timings


def _published(coverage: Coverage, row: int) -> date | None:
    return coverage.articles[coverage.article[row]].date


def _is_recent(named: NamedDate, published: date | None) -> bool:
    """Whether it is a day of the week up to publication, as far as can be told."""
    if named.period and published:
        return named.period.is_day and -1 <= (published - named.period.first).days <= RECENT_DAYS
    return not (named.is_long_ago or named.is_ahead or named.month)


def _sentence_date(coverage: Coverage, row: int) -> NamedDate | None:
    """The date of what a sentence mainly tells. An article's opening tells news, not history."""
    published = _published(coverage, row)
    today = Period(published, published) if published else None
    ranked = []
    for named in coverage.dates[row]:
        period = named.period
        if _is_recent(named, published):
            ranked.append((("event", "report", "aside").index(named.role), named))
        elif period and today and not period.gap(today) or period and not period.iso:
            continue  # "In 2024", written in 2024, says less than the story does.
        elif named.role != "aside" and (coverage.rank[row] or period and period.is_day):
            ranked.append((0.5, named))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _own_date(coverage: Coverage, rows: Sequence[int]) -> NamedDate | None:
    """The date that most sources give. That of a statement or an aside counts for less."""
    is_opening = any(coverage.rank[row] == 0 for row in rows)
    found = [(row, named) for row in rows if (named := _sentence_date(coverage, row))]
    news = [
        (row, named)
        for row, named in found
        if _is_recent(named, _published(coverage, row)) or coverage.rank[row] == 0
    ]
    if is_opening and len(rows) > 1 or len(found) - len(news) < DATED_SHARE * len(rows):
        found = news
    votes: dict[Period | None, dict[int, float]] = {}
    for row, named in found:
        votes.setdefault(named.period, {})[coverage.source[row]] = (
            1 if named.role == "event" else 0.4
        )
    if not found:
        return None
    period = max(votes, key=lambda period: (period is not None, sum(votes[period].values())))
    return next(named for _, named in found if named.period == period)


def _news_days(
    coverage: Coverage, events: Sequence[Sequence[int]], own: Sequence[NamedDate | None]
) -> dict[int, date]:
    """For each article, the day of the first recent event in its opening sentences."""
    openings = sorted(
        (coverage.rank[row], row, named.period.first)
        for rows, named in zip(events, own, strict=True)
        if named and named.period and named.period.is_day and not named.is_ahead
        for row in rows
        if coverage.rank[row] < 3
    )
    days: dict[int, date] = {}
    for rank, row, day in openings:
        published = _published(coverage, row)
        if 0 <= (published - day).days <= RECENT_DAYS if published else rank == 0:
            days.setdefault(int(coverage.article[row]), day)
    return days


def _borrowed(coverage: Coverage, rows: Sequence[int], news_day: dict[int, date]) -> Timing:
    """An event that names no date happened by the time of its first report."""
    first = min(filter(None, (_published(coverage, row) for row in rows)), default=None)
    earliest = [int(coverage.article[row]) for row in rows if _published(coverage, row) == first]
    votes = Counter(news_day[article] for article in earliest if article in news_day)
    day = max(votes, key=votes.__getitem__, default=first)
    origin = "story" if votes else "published" if day else None
    return Timing(Period(day, day) if day else None, origin, False)
