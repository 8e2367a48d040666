"""Choose the days that matter most in a story, and for each the sentence that tells it best.

Counts propose about twice the days that are wanted, and the judge reads only their shortlists.
"""

import math
from collections.abc import Sequence
from datetime import date
from statistics import median
from typing import NamedTuple

import numpy as np

from eventlib.news.selection import Selection
from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.days import Candidate, Day, shortlist
from eventlib.news.stories.row_judge import RowJudge, row_example

JUDGED_PER_CHOSEN = 2
MERIT_POWER = 0.75
"""How much a sentence's merit counts, beside its fitness, in the choice of a day's row."""
FIT_ENOUGH = 0.7
"""No merit makes up for being less than this share as fit as another of the day's candidates."""
UNFIT = 0.15
"""A day whose best row is less fit than this is no key day, unless a number must be made up."""
REPEAT_COSINE = 0.35
"""A row this much like that of a weightier day is marked down as a repeat."""
RECALLED_ON, RECALLED_DAYS = 3, 120
"""A day before the first news is part of the story if articles of so many days name it, and it is
at most so many days before the first article."""
FEWEST_DAYS, MOST_DAYS = 10, 30
DAYS_A_PERIOD = 3
END_SHARE = 0.1
"""The share of a story's span that counts as its beginning, and as its end."""
PEAK_SOURCES, PEAK_RATIO, PEAK_REACH = 5, 3, 7
"""A day is a turning point if it has so many sources, which are so many times the mean of the days
within that reach, and more than any of those has."""
HEAVY_SOURCES, MOST_LEFT_OUT = 3, 10
ALTERNATIVES = 4


class KeyDay(NamedTuple):
    """A day that may be chosen. Once it is judged, it has ``candidates``, with the best first.

    ``fitness`` is the chance that the best is fit to publish.
    """

    day: date
    weight: float
    is_background: bool = False
    is_turning_point: bool = False
    sources: int = 0
    candidates: tuple[Candidate, ...] = ()
    fitness: float = 1.0


class ChosenDays(NamedTuple):
    """``ranked`` has the judged days, weightiest first. The other two are in time order."""

    ranked: list[KeyDay]
    key: list[KeyDay]
    left_out: list[KeyDay]


def choose_days(
    coverage: Coverage, days: Sequence[Day], selection: Selection, judge: RowJudge
) -> ChosenDays:
    by_date = {day.on: day for day in days if selection.covers(day.on.isoformat())}
    counted = _counted(coverage, list(by_date.values()))
    usual = usual_number(len(_news(counted, selection)))
    wanted = {
        *key_days(counted, selection, JUDGED_PER_CHOSEN * (selection.days or usual)),
        *spread_over_the_span(_news(counted, selection), FEWEST_DAYS),  # for the summary
        *sorted(counted, key=lambda key: -key.sources)[:MOST_LEFT_OUT],
    }
    judged: list[KeyDay] = []
    for key in filter(wanted.__contains__, counted):
        judged.append(_judged(coverage, key, by_date[key.day], judge, judged))
    ranked = _by_weight(judged)
    chosen = key_days(ranked, selection, selection.days or usual)
    return ChosenDays(ranked, sorted(chosen), _left_out(ranked, chosen))


def key_days(ranked: Sequence[KeyDay], selection: Selection, count: int) -> list[KeyDay]:
    """Background, and a day with no fit row, only make up a number that was asked for."""
    news = _news(ranked, selection)
    fit = [key for key in news if key.fitness >= UNFIT]
    if selection.days:
        turning_points = [key for key in fit if key.is_turning_point][: count // DAYS_A_PERIOD]
        return list(dict.fromkeys([*turning_points, *fit, *news, *ranked]))[:count]
    return spread_over_the_span(fit or news[:1] or ranked, count)


def usual_number(days_with_news: int) -> int:
    """How many key days a story gets if no number is asked for.

    >>> [usual_number(days) for days in (5, 36, 100, 400)]
    [10, 12, 20, 30]
    """
    return min(max(round(2 * math.sqrt(days_with_news)), FEWEST_DAYS), MOST_DAYS)


def spread_over_the_span(ranked: Sequence[KeyDay], count: int) -> list[KeyDay]:
    """``count`` days, the most needed first.

    They are the weightiest of all, of the span's end, of its beginning, of its turning points
    and of each of a few equal periods, and then the weightiest of the rest.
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
    turning_points = [key for key in ranked if key.is_turning_point]
    turning_points = sorted(turning_points, key=lambda key: -key.sources)[:periods]
    needed = [ranked[0], end, beginning, *turning_points, *best_of_period.values(), *ranked]
    return list(dict.fromkeys(needed))[:count]


def _news(ranked: Sequence[KeyDay], selection: Selection) -> list[KeyDay]:
    return [key for key in ranked if selection.since or not key.is_background]


def _by_weight(days: Sequence[KeyDay]) -> list[KeyDay]:
    return sorted(days, key=lambda key: (-key.weight, key.day))


def _counted(coverage: Coverage, days: Sequence[Day]) -> list[KeyDay]:
    """The days as counts alone rank them."""
    first = min(filter(None, coverage.days), default=date.max)
    sources = {day.on.toordinal(): day.sources(coverage) for day in days}
    counted = []
    for day in days:
        is_recalled = len(day.named_on) >= RECALLED_ON and (first - day.on).days <= RECALLED_DAYS
        key = KeyDay(
            day=day.on,
            weight=round(day.weight(coverage), 9),
            is_background=not is_recalled and all(event.is_background for event in day.events),
            is_turning_point=_is_a_peak(day.on.toordinal(), sources),
            sources=sources[day.on.toordinal()],
        )
        counted.append(key)
    return _by_weight(counted)


def _is_a_peak(day: int, sources: dict[int, int]) -> bool:
    """Late in a story, this is all that marks a great day: no later article can recall it."""
    before = [sources.get(day - gap, 0) for gap in range(1, PEAK_REACH + 1)]
    after = [sources.get(day + gap, 0) for gap in range(1, PEAK_REACH + 1)]
    needed = max(PEAK_SOURCES, PEAK_RATIO * np.mean(before + after), max(before) + 1, *after)
    return bool(sources[day] >= needed)


def _judged(
    coverage: Coverage, key: KeyDay, day: Day, judge: RowJudge, weightier: Sequence[KeyDay]
) -> KeyDay:
    candidates = shortlist(coverage, day)
    rows = [candidate.row for candidate in candidates]
    examples = [row_example(coverage, row, day.on) for row in rows]
    fitness = judge.chances(examples).prod(axis=1)
    # The day's main news is what its candidates have in common.
    agreement = (coverage.letters[rows] @ coverage.letters[rows].mean(axis=0).A1).round(9)
    merit = np.array([candidate.merit for candidate in candidates]) * agreement
    freshness = _freshness(coverage, rows, [each.candidates[0].row for each in weightier])
    worth = fitness * freshness * [candidate.trust for candidate in candidates]
    is_outclassed = worth < FIT_ENOUGH * worth.max()
    order = np.lexsort((-(merit**MERIT_POWER * worth).round(9), is_outclassed))
    best = order[0]
    return key._replace(
        weight=round(key.weight * float(worth[best]), 9),
        candidates=tuple(candidates[index] for index in order[: 1 + ALTERNATIVES]),
        fitness=float(fitness[best]),
    )


def _freshness(coverage: Coverage, rows: list[int], shown: list[int]) -> np.ndarray:
    """1 for a row that repeats none of those shown, and near 0 for a copy of one."""
    cosines = (coverage.vectors[rows] @ coverage.vectors[shown].T).toarray()
    nearest = cosines.max(axis=1, initial=0).round(9)
    return np.minimum((1.01 - nearest) / (1 - REPEAT_COSINE), 1) ** 2


def _left_out(ranked: Sequence[KeyDay], chosen: Sequence[KeyDay]) -> list[KeyDay]:
    """The other days that have as many sources as the usual key day."""
    needed = max(HEAVY_SOURCES, median([key.sources for key in chosen] or [0]))
    heavy = [key for key in ranked if key.sources >= needed and key not in chosen]
    return sorted(sorted(heavy, key=lambda key: -key.sources)[:MOST_LEFT_OUT])
