"""Choose the days that matter most in a story, and for each the event that tells it best.

Nothing here is fitted. The forms and settings were chosen by reading and scoring Timeline17's
archives.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.news.selection import Selection
from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.sentence_form import sets_another_time
from eventlib.news.stories.timeline import sentence_date
from eventlib.news.stories.vectors import unit_vectors

OPENING_SENTENCES = 2
SHORTLIST = 40
"""So many of a day's most central events have their wording judged."""
GUESSED, GUESSED_AT_THE_TOP, IN_PASSING, FORESEEN = 0.5, 0.7, 0.5, 0.3
"""What is left of a row's fitness if its date is a guess, is only mentioned, or lay ahead."""
COMMENT = 0.4
"""The same for a row from a column or a blog."""
HEARSAY, HEARSAY_DAYS = 0.3, 21
"""The same for a day that is first told of over so many days later: its year may be another."""
REPEAT_COSINE = 0.35
"""A row this much like that of a weightier day is marked down as a repeat."""
RECALLED_ON, RECALLED_DAYS = 3, 120
"""A day before the first news is part of the story if articles of so many days name it, and it is
at most so many days before the first article."""
FEWEST_DAYS, MOST_DAYS = 10, 30
DAYS_A_PERIOD = 3
END_SHARE = 0.1
"""The share of a story's span that counts as its beginning, and as its end."""


class Candidate(NamedTuple):
    """An event as a row of the timeline. ``rows`` are its sentences, with its pick first."""

    rows: Sequence[int]
    date: str | None
    is_guess: bool
    is_background: bool


class KeyDay(NamedTuple):
    day: date
    event: int
    weight: float
    is_background: bool


class _Day:
    """What a story has on one day: its events, and the sentences that name it or open its news."""

    def __init__(self) -> None:
        self.events: list[int] = []
        self.opening: list[int] = []
        self.naming: list[int] = []
        self.named_on: set[date | None] = set()
        self.named_in_full_on: set[date | None] = set()


def ranked_days(coverage: Coverage, events: Sequence[Candidate]) -> list[KeyDay]:
    """Every day on which something has happened, weightiest first, with its best event."""
    days = _days(coverage, events)
    weights = {day: _weight(coverage, events, days[day]) for day in days}
    vectors = unit_vectors(coverage.present, coverage.rarity)
    first = min(filter(None, coverage.days), default=date.max)
    ranked = []
    shown: list[int] = []
    for day in sorted(days, key=lambda day: (-weights[day], day)):
        best, fitness = _best_event(coverage, vectors, events, days[day], shown)
        shown.append(events[best].rows[0])
        is_recalled = len(days[day].named_on) >= RECALLED_ON and (first - day).days <= RECALLED_DAYS
        is_background = events[best].is_background and not is_recalled
        ranked.append(KeyDay(day, best, round(weights[day] * fitness, 9), is_background))
    return sorted(ranked, key=lambda key: (-key.weight, key.day))


def key_events(ranked: Sequence[KeyDay], selection: Selection) -> list[int]:
    """The events of the days asked for, in time order. Background only makes up the number."""
    within = [key for key in ranked if selection.covers(key.day.isoformat())]
    news = [key for key in within if selection.since or not key.is_background]
    if selection.days:
        chosen = list(dict.fromkeys([*news, *within]))[: selection.days]
    else:
        chosen = spread_over_the_span(news or within, usual_number(len(news)))
    return [key.event for key in sorted(chosen)]


def usual_number(days_with_news: int) -> int:
    """How many key days a story gets if no number is asked for.

    >>> [usual_number(days) for days in (5, 36, 100, 400)]
    [10, 12, 20, 30]
    """
    return min(max(round(2 * math.sqrt(days_with_news)), FEWEST_DAYS), MOST_DAYS)


def spread_over_the_span(ranked: Sequence[KeyDay], count: int) -> list[KeyDay]:
    """``count`` days, the most needed first.

    They are the weightiest of all, of the span's end, of its beginning and of each of a few equal
    periods, and then the weightiest of the rest.
    """
    if not ranked:
        return []
    first, last = min(ranked).day, max(ranked).day
    share = {key: (key.day - first).days / ((last - first).days + 1) for key in ranked}
    end = next((key for key in ranked if share[key] >= 1 - END_SHARE), max(ranked))
    beginning = next(key for key in ranked if share[key] <= END_SHARE)
    periods = math.ceil(count / DAYS_A_PERIOD)
    best_of_period: dict[int, KeyDay] = {}
    for key in ranked:
        best_of_period.setdefault(int(share[key] * periods), key)
    needed = [ranked[0], end, beginning, *best_of_period.values(), *ranked]
    return list(dict.fromkeys(needed))[:count]


def _days(coverage: Coverage, events: Sequence[Candidate]) -> dict[date, _Day]:
    """The days that have an event, up to that of the last article."""
    days: dict[date, _Day] = defaultdict(_Day)
    for index, event in enumerate(events):
        if event.date and len(event.date) == len("2024-03-12"):
            days[date.fromisoformat(event.date)].events.append(index)
    for row, (dates, published) in enumerate(zip(coverage.dates, coverage.days, strict=True)):
        if published and coverage.rank[row] < OPENING_SENTENCES:
            days[published].opening.append(row)
        for named in dates:
            if named.period and named.period.is_day:
                day = days[named.period.first]
                day.naming.append(row)
                day.named_on.add(published)
                if named.month:
                    day.named_in_full_on.add(published)
    last = max(filter(None, coverage.days), default=date.max)
    return {day: found for day, found in days.items() if found.events and day <= last}


def _weight(coverage: Coverage, events: Sequence[Candidate], day: _Day) -> float:
    """A day matters if the press keeps coming back to it, and if much was published on it."""
    retold_on = max(len({coverage.days[row] for row in events[each].rows}) for each in day.events)
    sources = coverage.count_sources(day.opening)
    named = (1 + len(day.named_on)) * (1 + len(day.named_in_full_on))
    return named * (1 + retold_on) * (1 + sources) ** 0.7


def _best_event(
    coverage: Coverage,
    vectors: csr_matrix,
    events: Sequence[Candidate],
    day: _Day,
    shown: list[int],
) -> tuple[int, float]:
    """The event most like what else is said of the day, if it reads well; and how well it does."""
    picks = np.array([events[each].rows[0] for each in day.events])
    said = np.array([*day.naming, *day.opening], dtype=int)
    likeness = vectors[picks] @ np.asarray(vectors[said].sum(axis=0))[0]
    likeness -= 0.8 * np.isin(picks, said)  # A sentence is little evidence for itself.
    sources = np.array([coverage.count_sources(events[each].rows) for each in day.events])
    merit = (likeness.clip(min=0) + 0.01) * np.sqrt(coverage.centrality[picks]) * sources**0.2
    short = np.argsort(-merit.round(9), kind="stable")[:SHORTLIST]
    fitness = np.array([_fitness(coverage, events[day.events[each]]) for each in short])
    # A sentence that is less like the story than the usual one may be about something else.
    fitness *= np.minimum(coverage.centrality[picks[short]], 1)
    if shown:
        nearest = (vectors[picks[short]] @ vectors[shown].T).toarray().max(axis=1).round(9)
        fitness *= np.where(nearest > REPEAT_COSINE, (1.01 - nearest) ** 2, 1)
    best = (merit[short] * fitness).round(9).argmax()
    return day.events[short[best]], float(fitness[best])


def _fitness(coverage: Coverage, event: Candidate) -> float:
    """How well the pick reads as a row, and how surely it tells of that day."""
    pick = event.rows[0]
    # The further down an article, the more a sentence leans on those before it.
    depth = 1 + coverage.rank[pick]
    fitness = coverage.fitness(pick) / depth**0.1
    named = sentence_date(coverage, pick)
    if event.is_guess and depth > OPENING_SENTENCES:
        fitness *= GUESSED / depth**0.2
    elif event.is_guess:
        fitness *= GUESSED_AT_THE_TOP
    if not coverage.is_report[coverage.article[pick]]:
        fitness *= COMMENT
    if _is_hearsay(coverage, event):
        fitness *= HEARSAY
    if named and named.is_ahead:
        fitness *= FORESEEN
    is_of_another_time = coverage.dates[pick] or sets_another_time(coverage.texts[pick])
    if (named and named.role == "aside") or (not named and is_of_another_time):
        fitness *= IN_PASSING
    return fitness


def _is_hearsay(coverage: Coverage, event: Candidate) -> bool:
    """Whether its day rests on one or two reports from long after, which give no year."""
    reported = {day for row in event.rows if (day := coverage.published(row))}
    if not (event.date and reported) or len(reported) >= RECALLED_ON:
        return False
    is_late = (min(reported) - date.fromisoformat(event.date)).days > HEARSAY_DAYS
    return is_late and event.date[:4] not in coverage.texts[event.rows[0]]
