"""Choose the days that matter most in a story, and for each the event that tells it best."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.stories.asked import Asked
from eventlib.stories.coverage import Coverage
from eventlib.stories.timeline import sentence_date
from eventlib.stories.vectors import unit_vectors
from eventlib.stories.wording import row_fitness

P = dict(  # noqa: C408
    art=1.0,
    ahead=0.3,
    days=1.0,
    fit=0.3,
    guess=0.5,
    src=0.2,
    rep=0.35,
    length=0.3,
    aside=0.4,
    deep=0.2,
    idf=1.0,
    lead=3,
    leadw=1.0,
    pw=0.5,
)
FEWEST_DAYS, MOST_DAYS = 8, 30
DAYS_A_PERIOD = 3
RECALLED_ON = 3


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


def ranked_days(coverage: Coverage, events: Sequence[Candidate]) -> list[KeyDay]:
    """Every day on which something has happened, weightiest first, with its best event."""
    published = [article.date for article in coverage.articles if article.date]
    on_day: dict[date, list[int]] = defaultdict(list)
    for index, event in enumerate(events):
        if event.date and len(event.date) == len("2024-03-12"):
            on_day[date.fromisoformat(event.date)].append(index)
    last = max(published, default=date.max)
    naming, opening = _rows_by_day(coverage)
    weights = {day: _weight(coverage, naming[day], opening[day]) for day in on_day if day <= last}
    vectors = unit_vectors(coverage.present, coverage.rarity ** P["idf"])
    ranked = []
    shown: list[int] = []
    for day in sorted(weights, key=lambda day: (-weights[day], day)):
        its_events = [events[index] for index in on_day[day]]
        picks = [event.rows[0] for event in its_events]
        fitness = np.array([_fitness(coverage, event) for event in its_events])
        told = np.asarray(
            vectors[naming[day]].sum(axis=0)
            + P["leadw"] * vectors[opening[day]].sum(axis=0)
            + 0.01 * vectors[picks].sum(axis=0)
        )[0]
        merit = vectors[picks] @ told ** P["pw"] * fitness
        merit *= np.diff(vectors[picks].indptr) ** P["length"]
        merit *= np.array([len(set(coverage.source[e.rows])) for e in its_events]) ** P["src"]
        merit *= _freshness(vectors, picks, shown)
        best = int(merit.round(9).argmax())
        shown.append(picks[best])
        recalled = {coverage.published(row) for row in naming[day]}
        is_background = its_events[best].is_background and len(recalled) < RECALLED_ON
        weight = weights[day] * fitness[best] ** P["fit"]
        ranked.append(KeyDay(day, on_day[day][best], round(weight, 9), is_background))
    return sorted(ranked, key=lambda key: (-key.weight, key.day))


def key_events(ranked: Sequence[KeyDay], asked: Asked) -> list[int]:
    """The events of the days asked for, in time order."""
    within = [key for key in ranked if asked.covers(key.day.isoformat())]
    news = [key for key in within if asked.since or not key.is_background]
    if asked.days:
        chosen = [*news, *(key for key in within if key not in news)][: asked.days]
    else:
        chosen = spread_over_the_span(news or within, usual_number(len(news)))
    return [key.event for key in sorted(chosen)]


def usual_number(days_with_news: int) -> int:
    """
    >>> [usual_number(days) for days in (5, 25, 100, 400)]
    [8, 10, 20, 30]
    """
    return min(max(round(2 * math.sqrt(days_with_news)), FEWEST_DAYS), MOST_DAYS)


def spread_over_the_span(ranked: Sequence[KeyDay], count: int) -> list[KeyDay]:
    """The weightiest day of each of a few equal periods, and then the weightiest of the rest."""
    if len(ranked) <= count:
        return list(ranked)
    first, last = min(ranked).day, max(ranked).day
    periods = math.ceil(count / DAYS_A_PERIOD)
    best: dict[int, KeyDay] = {}
    for key in ranked:
        best.setdefault((key.day - first).days * periods // ((last - first).days + 1), key)
    return list(dict.fromkeys([*best.values(), *ranked]))[:count]


def _rows_by_day(coverage: Coverage) -> tuple[dict[date, list[int]], dict[date, list[int]]]:
    """The sentences that name each day, and those that open its articles."""
    naming, opening = defaultdict(list), defaultdict(list)
    for row, dates in enumerate(coverage.dates):
        for day in {named.period.first for named in dates if named.period and named.period.is_day}:
            naming[day].append(row)
    for row in np.flatnonzero(coverage.rank < P["lead"]).tolist():
        if published := coverage.published(row):
            opening[published].append(row)
    return naming, opening


def _weight(coverage: Coverage, naming: list[int], opening: list[int]) -> float:
    days = {coverage.published(row) for row in naming}
    return (
        P["days"] * len(days)
        + len(set(coverage.source[naming])) ** 0.5
        + P["art"] * len(set(coverage.source[opening])) ** 0.5
        + 0.01
    )


def _fitness(coverage: Coverage, event: Candidate) -> float:
    pick = event.rows[0]
    fitness = row_fitness(coverage.texts[pick])
    named = sentence_date(coverage, pick)
    if event.is_guess:
        return fitness * P["guess"] / (1 + coverage.rank[pick]) ** P["deep"]
    if named and named.is_ahead:
        fitness *= P["ahead"]
    if named and named.role in ("aside", "bound"):
        fitness *= P["aside"]
    return fitness


def _freshness(vectors: csr_matrix, picks: list[int], shown: list[int]) -> np.ndarray:
    if not shown:
        return np.ones(len(picks))
    nearest = (vectors[picks] @ vectors[shown].T).toarray().max(axis=1)
    return np.where(nearest > P["rep"], (1.001 - nearest) ** 2, 1)
