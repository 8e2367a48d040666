"""What a story has on each of its days, and the few sentences that might tell each best."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import numpy as np

from eventlib.news.dates import Period
from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.sentence_form import gives_a_tally, points_back, stands_alone
from eventlib.news.stories.timeline import Timing, rows_of_that_date, sentence_date

OPENING_SENTENCES = 2
LOOKED_AT, SHORTLIST, MOST_OF_AN_EVENT = 60, 10, 3
"""So many of a day's sentences have their wording looked at, and so many go to the judge."""
LEANING = 0.3
"""What is left of the trust in a sentence if it plainly cannot stand alone."""
NOT_THE_PICK = 0.9
HEARSAY, HEARSAY_DAYS, HEARSAY_REPORTS = 0.3, 21, 3
"""The same if fewer reports than this, all over so many days later, name a day
with no year: the year may be another."""


class DatedEvent(NamedTuple):
    """An event of one day. ``rows`` are its sentences, with its pick first.

    If it ``is_settled``, a user has chosen its pick or its date, and the pick stays.
    """

    place: int
    rows: tuple[int, ...]
    date_from: str | None
    is_background: bool = False
    is_settled: bool = False


class Candidate(NamedTuple):
    """A sentence that might be a day's row. ``merit`` is how much of the day's news it holds.

    ``trust`` is under 1 if it plainly leans on another sentence, or its day is doubtful.
    """

    event: DatedEvent
    row: int
    merit: float
    trust: float = 1.0


@dataclass
class Day:
    """A day's events, and the sentences that name it or open its articles."""

    on: date
    events: list[DatedEvent] = field(default_factory=list)
    opening: list[int] = field(default_factory=list)
    naming: list[int] = field(default_factory=list)
    named_on: set[date | None] = field(default_factory=set)
    named_in_full_on: set[date | None] = field(default_factory=set)

    def sources(self, coverage: Coverage) -> int:
        return coverage.count_sources(self.opening)

    def weight(self, coverage: Coverage) -> float:
        """A day matters if the press keeps coming back to it, and if much was published on it."""
        retold_on = max(len({coverage.days[row] for row in event.rows}) for event in self.events)
        named = (1 + len(self.named_on)) * (1 + len(self.named_in_full_on))
        return named * (1 + retold_on) * (1 + self.sources(coverage)) ** 0.7


def days_of(
    coverage: Coverage, events: Sequence[tuple[date, DatedEvent]], is_on_subject: np.ndarray
) -> list[Day]:
    """The days that have an event, in order, up to that of the last article.

    ``is_on_subject`` has an item for each row. The other rows count for nothing.
    """
    last = max(filter(None, coverage.days), default=date.max)
    of_day = defaultdict(list)
    for day, event in events:
        rows = [row for row in event.rows if is_on_subject[row]]
        if day <= last and rows and (rows[0] == event.rows[0] or not event.is_settled):
            of_day[day].append(event._replace(rows=tuple(rows)))
    days = {day: Day(day, of_day[day]) for day in sorted(of_day)}
    for row in np.flatnonzero(is_on_subject).tolist():
        published = coverage.days[row]
        if published in days and coverage.rank[row] < OPENING_SENTENCES:
            days[published].opening.append(row)
        for named in coverage.dates[row]:
            if named.period and named.period.is_day and (its := days.get(named.period.first)):
                its.naming.append(row)
                its.named_on.add(published)
                if named.month:
                    its.named_in_full_on.add(published)
    return list(days.values())


def shortlist(coverage: Coverage, day: Day) -> list[Candidate]:
    """The sentences most like what else is said of the day, the most promising first."""
    offered = [(event, row) for event in day.events for row in _fitting(coverage, event, day.on)]
    rows = np.array([row for _, row in offered])
    said = np.array([*day.naming, *day.opening], dtype=int)
    likeness = coverage.vectors[rows] @ np.asarray(coverage.vectors[said].sum(axis=0))[0]
    likeness -= 0.8 * np.isin(rows, said)  # A sentence is little evidence for itself.
    sources = np.array([coverage.count_sources(event.rows) for event in day.events])
    support = dict(zip((event.place for event in day.events), sources**0.2, strict=True))
    merit = (likeness.clip(min=0) + 0.01) * np.sqrt(coverage.centrality[rows])
    merit *= [support[e.place] * (1 if row == e.rows[0] else NOT_THE_PICK) for e, row in offered]
    # The further down an article, the less sure is a date that the sentence does not name.
    depth = 1.0 + coverage.rank[rows]
    promise = merit / np.where(np.isin(rows, day.naming), depth**0.1, depth**0.5)

    def order(index: int) -> tuple[float, str]:
        return -round(promise[index], 9), coverage.texts[rows[index]]

    looked_at = sorted(range(len(rows)), key=order)[:LOOKED_AT]
    trust = dict.fromkeys(looked_at, 1.0)
    for index in looked_at:
        text = coverage.texts[rows[index]]
        if points_back(text) or not stands_alone(text):
            trust[index] *= LEANING
        if _is_hearsay(coverage, *offered[index], day.on):
            trust[index] *= HEARSAY
        promise[index] *= trust[index]
    chosen: dict[str, Candidate] = {}
    taken: Counter[int] = Counter()
    for index in sorted(looked_at, key=order):
        event, row = offered[index]
        if coverage.texts[row] not in chosen and taken[event.place] < MOST_OF_AN_EVENT:
            chosen[coverage.texts[row]] = Candidate(
                event, row, round(float(merit[index]), 9), trust[index]
            )
            taken[event.place] += 1
    return list(chosen.values())[:SHORTLIST]


def _fitting(coverage: Coverage, event: DatedEvent, day: date) -> Sequence[int]:
    """An event's sentences that may be shown beside its date."""
    if len(event.rows) == 1 or event.is_settled:
        return event.rows[:1]
    naming = rows_of_that_date(coverage, event.rows, Timing(Period(day, day), event.date_from))
    leads = [
        row
        for row in event.rows
        if coverage.rank[row] < OPENING_SENTENCES
        and coverage.published(row) == day
        and not sentence_date(coverage, row)
    ]
    rows = dict.fromkeys([*naming, *leads])
    current = [row for row in rows if not _is_superseded(coverage, row, event.rows[0])]
    return current or event.rows[:1]


def _is_superseded(coverage: Coverage, row: int, pick: int) -> bool:
    """Whether it gives an earlier report's toll, where the event's pick gives a later one's."""
    early, late = coverage.published(row), coverage.published(pick)
    is_earlier = bool(early and late and early < late)
    return is_earlier and all(gives_a_tally(coverage.texts[each]) for each in (pick, row))


def _is_hearsay(coverage: Coverage, event: DatedEvent, row: int, day: date) -> bool:
    reported = {published for each in event.rows if (published := coverage.published(each))}
    if not reported or len(reported) >= HEARSAY_REPORTS:
        return False
    return (min(reported) - day).days > HEARSAY_DAYS and str(day.year) not in coverage.texts[row]
