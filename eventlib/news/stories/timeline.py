"""Date each event: from its own words, else from the story, else from publication."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from eventlib.news.dates import NamedDate, Period, event_date
from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.odd_dates import FEWEST_OTHERS, odd_dates
from eventlib.news.stories.sentence_form import gives_a_tally

RECENT_DAYS = 7
"""What happened this shortly before the first report is news, and what is older is background."""
OPENING_SENTENCES = 3
_VOTE = {"event": 1.0, "report": 0.5, "aside": 0.4}
_CARRIES_ON = re.compile(r"(?:He|She|It|They|His|Her|Its|Their|That|Those)\b|.*\bat the time\b")
_RUNNING = re.compile(r"\b(?:toll|r(?:ose|isen|ises) to|so far|now|climbed to|reached)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|will|now|says?|since|still)\b")


class Timing(NamedTuple):
    period: Period | None
    origin: str | None
    is_background: bool = False


def date_events(coverage: Coverage, events: Sequence[Sequence[int]]) -> list[Timing]:
    """Each event is a list of rows, of which the first is its pick and breaks ties."""
    events = [_voting_rows(coverage, rows) for rows in events]
    own = [_own_date(coverage, rows) for rows in events]
    news_day = _news_days(coverage, events, own)
    odd = coverage.likely_dates
    published = [
        each.date for at, each in enumerate(coverage.articles) if each.date and at not in odd
    ]
    news_days = [day for at, day in news_day.items() if at not in odd]
    days = [*news_days, *published]
    start = min(days, default=None)
    if published and (max(days) - min(days)).days <= RECENT_DAYS:
        # A story that lasts a week has one main day, which serves its undated articles too.
        main_day = Counter(news_days or published).most_common(1)[0][0]
        undated = (index for index, article in enumerate(coverage.articles) if not article.date)
        news_day = dict.fromkeys(undated, main_day) | news_day
    stated = {
        row: timing
        for rows, named in zip(events, own, strict=True)
        if named and (timing := _stated(named, start))
        for row in rows
    }
    return [
        stated.get(rows[0])
        or _carried_on(coverage, rows, stated)
        or _borrowed(coverage, rows, news_day, named)
        for rows, named in zip(events, own, strict=True)
    ]


def rows_of_that_date(coverage: Coverage, rows: Sequence[int], timing: Timing) -> list[int]:
    """Those of an event's sentences that may be shown beside its date, in the order given.

    They name the date, if it is from the text. Otherwise they name no other, and are from the
    reports that it was taken from.
    """
    rows = _voting_rows(coverage, rows)
    named = {row: own for row in rows if (own := sentence_date(coverage, row))}
    naming = [row for row in named if named[row].period == timing.period]
    if timing.origin == "text":
        return [row for row in naming if named[row].role != "aside"]
    if naming:
        return naming
    fitting = [row for row in rows if row not in named] or list(rows)
    reported = _day_reported(coverage, rows)
    return [row for row in fitting if coverage.published(row) in (reported, None)] or fitting


def _voting_rows(coverage: Coverage, rows: Sequence[int]) -> Sequence[int]:
    """An article whose year looks mistyped has no say in the date of an event that others tell."""
    if len(rows) <= FEWEST_OTHERS:
        return rows
    days = {coverage.article[row]: day for row in rows if (day := coverage.published(row))}
    odd = odd_dates(days)
    return [row for row in rows if coverage.article[row] not in odd]


def sentence_date(coverage: Coverage, row: int) -> NamedDate | None:
    """The date of what a sentence mainly tells or, failing that, a recent one that it mentions.

    An article's opening tells news, so a month or year there is not its event's.
    """
    dates, published = coverage.dates[row], coverage.published(row)
    if not dates:
        return None
    named = event_date([each for each in dates if not _says_nothing(each, published)])
    if named and (coverage.rank[row] or _is_recent(named, published) or _is_day(named)):
        return named
    asides = (each for each in dates if each.role == "aside" and not each.is_doubtful)
    return next((each for each in asides if _is_recent(each, published)), None)


def _says_nothing(named: NamedDate, published: date | None) -> bool:
    """Whether it says less than the story does, as "in 2024" does if written in 2024."""
    period = named.period
    if not period or period.is_day:
        return False
    if not period.iso:
        return not named.is_long_ago
    return bool(published and period.first <= published <= period.last)


def _is_day(named: NamedDate) -> bool:
    return bool(named.period and named.period.is_day)


def tells_the_past(coverage: Coverage, row: int) -> bool:
    named = sentence_date(coverage, row)
    return bool(named and not named.is_ahead and not _is_recent(named, coverage.published(row)))


def _is_recent(named: NamedDate, published: date | None) -> bool:
    """Whether it is a day of the week up to publication, as far as can be told."""
    if named.period and published:
        return named.period.is_day and -1 <= (published - named.period.first).days <= RECENT_DAYS
    return not (named.is_long_ago or named.is_ahead or named.month)


def _own_date(coverage: Coverage, rows: Sequence[int]) -> NamedDate | None:
    """The date that most sources give. One that is not recent needs a third of the sentences."""
    found = [(row, named) for row in rows if (named := sentence_date(coverage, row))]
    recent = [(row, named) for row, named in found if _is_recent(named, coverage.published(row))]
    needed = 1 / 2 if any(coverage.rank[row] == 0 for row in rows) else 1 / 3
    if len(found) - len(recent) < needed * len(rows):
        found = recent
    votes: dict[Period | None, dict[int, float]] = {}
    for row, named in found:
        votes.setdefault(named.period, {})[coverage.source[row]] = _VOTE[named.role]
    if not votes:
        return None
    period = max(votes, key=lambda period: (period is not None, sum(votes[period].values())))
    if period and not period.is_day:
        # "In June" and "on 11 June" agree, and the second says more.
        days = [day for day in votes if day and day.is_day and not day.gap(period)]
        period = max(days, key=lambda day: sum(votes[day].values()), default=period)
        if not days and _broke_within(coverage, rows, period):
            return None
    agreeing = (named for _, named in found if named.period == period)
    return max(agreeing, key=lambda named: _VOTE[named.role])


def _broke_within(coverage: Coverage, rows: Sequence[int], period: Period) -> bool:
    """Whether an article opened with the event in the week or month that later ones give it."""
    first = min(filter(None, map(coverage.published, rows)), default=None)
    if not (first and period.first <= first <= period.last):
        return False
    leads = (row for row in rows if coverage.published(row) == first and not coverage.rank[row])
    return any(not coverage.dates[row] for row in leads)


def _news_days(
    coverage: Coverage, events: Sequence[Sequence[int]], own: Sequence[NamedDate | None]
) -> dict[int, date]:
    """For each article, the day of the first recent event in its opening sentences.

    A day that is only mentioned gives way to a later one: that is what the rest follows from.
    """
    openings = sorted(
        (row, named.period.first, named.role == "aside")
        for rows, named in zip(events, own, strict=True)
        if named and named.period and named.period.is_day and not named.is_ahead
        for row in rows
        if coverage.rank[row] < OPENING_SENTENCES
    )
    days: dict[int, date] = {}
    settled: set[int] = set()
    for row, day, is_mentioned in openings:
        published = coverage.published(row)
        if published:
            is_news = 0 <= (published - day).days <= RECENT_DAYS
        else:
            is_news = coverage.rank[row] == 0
        if is_news and (article := int(coverage.article[row])) not in settled:
            days[article] = max(day, days.get(article, day))
            if not is_mentioned:
                settled.add(article)
    return days


def _stated(named: NamedDate, start: date | None) -> Timing | None:
    if named.period is None or not named.period.iso:
        return None if _is_recent(named, None) else Timing(None, None, named.is_long_ago)
    is_old = (start - named.period.last).days > RECENT_DAYS if start else named.is_long_ago
    return Timing(named.period, "story" if named.role == "aside" else "text", is_old)


def _carried_on(
    coverage: Coverage, rows: Sequence[int], stated: dict[int, Timing]
) -> Timing | None:
    """A sentence such as "It killed 412." belongs with the background just before it."""
    before, text = stated.get(rows[0] - 1), coverage.texts[rows[0]]
    if not (before and before.is_background and coverage.rank[rows[0]]):
        return None
    if coverage.dates[rows[0]] or not _CARRIES_ON.match(text) or _PRESENT.search(text):
        return None
    return before._replace(origin="story" if before.period else None)


def _day_reported(coverage: Coverage, rows: Sequence[int]) -> date | None:
    """The day of an event's first report or, if its pick revises a tally, of that one."""
    if _is_revised_tally(coverage, rows):
        return coverage.published(rows[0])
    return min(filter(None, map(coverage.published, rows)), default=None)


def _is_revised_tally(coverage: Coverage, rows: Sequence[int]) -> bool:
    """Whether the pick gives a running count, other than in the words of the first report."""
    day, text = coverage.published(rows[0]), coverage.texts[rows[0]]
    if not (day and _RUNNING.search(text) and gives_a_tally(text)):
        return False
    earlier = [row for row in rows if (coverage.published(row) or day) < day]
    return bool(earlier) and all(coverage.texts[row] != text for row in earlier)


def _borrowed(
    coverage: Coverage, rows: Sequence[int], news_day: dict[int, date], named: NamedDate | None
) -> Timing:
    """An event that names no date takes the day of the news in the articles that report it."""
    first = _day_reported(coverage, rows)
    if first and _is_revised_tally(coverage, rows):
        return Timing(Period(first, first), "published")
    earliest = [int(coverage.article[row]) for row in rows if coverage.published(row) == first]
    votes = Counter(news_day[article] for article in earliest if article in news_day)
    day = max(votes, key=votes.__getitem__, default=first)
    if day is None or named and named.weekday not in (None, day.weekday()):
        return Timing(None, None)
    if first and day < _last_day_recalled(coverage, rows, first):
        return Timing(Period(first, first), "published")
    return Timing(Period(day, day), "story" if votes else "published")


def _last_day_recalled(coverage: Coverage, rows: Sequence[int], reported: date) -> date:
    """The latest day that an event's first reports look back on, as in "since Tuesday's quake".

    What follows from that day cannot be dated before it.
    """
    days = (
        named.period.first
        for row in rows
        if coverage.published(row) == reported
        for named in coverage.dates[row]
        if named.period and named.period.is_day and not named.is_ahead and not named.is_doubtful
    )
    return max((day for day in days if day <= reported), default=date.min)
