"""Link the sentences that tell the same thing: a model of pairs, then average link."""

from collections.abc import Sequence
from datetime import date
from itertools import combinations

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.news.dates import NamedDate, Period, clearly_differ
from eventlib.news.stories.average_link import link_matrix
from eventlib.news.stories.batches import alike_batches
from eventlib.news.stories.coverage import Coverage, Progress, silently
from eventlib.news.stories.story_model import Features, chance
from eventlib.news.stories.timeline import RECENT_DAYS, sentence_date, tells_the_past
from eventlib.news.stories.vectors import unit_vectors, weighted

SAME_EVENT = {4: 0.07, 10: 0.16, 50: 0.26}
"""The mean chance at which two groups are joined, by the number of sources.

The first was chosen on SPARK's development topics. These have few sources; with many, loose matches
pile up in the main event, and the others were set by reading ECB+'s and long archives.
"""
PAST_WITH_PRESENT = 0.6
"""What is left of a pair's chance if just one of the two is dated long ago."""
WITHIN_AN_ARTICLE = 0.3
"""An article seldom says a thing twice, so its own pairs keep only this share of their chance."""
WEEKS_APART, RETOLD_COSINE = 0.3, 0.5
"""What is left of the chance of a pair that is over a week apart, unless it is this much alike."""
ALL_PAIRS, BATCH = 1_000, 300
"""A story with more sentences than the first is linked in batches of the second."""
_NEVER = -1e9


def link_sentences(
    coverage: Coverage, weights: dict[str, float], progress: Progress = silently
) -> list[list[int]]:
    """The rows of each event. Every row is in one."""
    repeats: dict[tuple[object, ...], list[int]] = {}
    for row, text in enumerate(coverage.texts):
        key = " ".join(text.casefold().split()), _dates_told(coverage, row)
        repeats.setdefault(key, []).append(row)
    rows_of = {rows[0]: rows for rows in repeats.values()}
    threshold = np.interp(len(set(coverage.source)), [*SAME_EVENT], [*SAME_EVENT.values()])
    days = np.array([_day_told(coverage, row) for row in range(len(coverage.texts))])
    events = []
    for rows in progress(_batches(coverage, np.array(list(rows_of), dtype=int), days), "linking"):
        features = pair_features(coverage, rows)
        chances = chance(weights, features)
        chances[coverage.article[rows, None] == coverage.article[rows]] *= WITHIN_AN_ARTICLE
        is_past = np.array([tells_the_past(coverage, row) for row in rows])
        chances[is_past[:, None] != is_past] *= PAST_WITH_PRESENT
        is_far = abs(days[rows, None] - days[rows]) > RECENT_DAYS
        is_far &= ~(is_past[:, None] | is_past)
        chances[is_far & (features["cosine"] < RETOLD_COSINE)] *= WEEKS_APART
        chances[_clashes(coverage, rows)] = _NEVER
        for group in link_matrix(chances, threshold):
            events.append(sorted(row for first in rows[group] for row in rows_of[first]))
    return sorted(events)


def pair_features(coverage: Coverage, rows: np.ndarray) -> Features:
    """A symmetric matrix for each feature of the pairs among ``rows``, which must be in order."""
    letters, present = coverage.letters[rows], coverage.present[rows]
    cosine = (letters @ letters.T).toarray()
    _, starts, article = np.unique(coverage.article[rows], return_index=True, return_inverse=True)
    # How near a pair comes to the best match that the row's sentence has in the column's article.
    of_best = cosine / (np.maximum.reduceat(cosine, starts, axis=1)[:, article] + 0.05)
    around = (_neighbours(coverage, rows) @ coverage.letters @ letters.T).toarray()
    shared = weighted(present, coverage.term_weights) @ present.T
    depth = np.log1p(coverage.rank[rows])
    central, length = coverage.centrality[rows], np.log1p(np.diff(present.indptr))
    return {
        "cosine": cosine,
        "shared terms": np.log1p(shared.toarray() / 5),
        "best match for both": np.minimum(of_best, of_best.T),
        "best match for one": np.maximum(of_best, of_best.T),
        "like the other's neighbours": around + around.T,
        "centrality of the less central": np.minimum(central[:, None], central),
        "length of the shorter": np.minimum(length[:, None], length),
        "depth of the deeper": np.maximum(depth[:, None], depth),
    }


def _neighbours(coverage: Coverage, rows: np.ndarray) -> csr_matrix:
    """For each of ``rows``, a half at the sentences before and after it in its article."""
    beside = np.concatenate([rows - 1, rows + 1])
    owner = np.tile(np.arange(len(rows)), 2)
    inside = np.append(coverage.article, -1)[beside] == coverage.article[rows][owner]
    entries = np.full(inside.sum(), 0.5), (owner[inside], beside[inside])
    return csr_matrix(entries, shape=(len(rows), len(coverage.picks)))


def _batches(coverage: Coverage, rows: np.ndarray, days: np.ndarray) -> list[np.ndarray]:
    if len(rows) <= ALL_PAIRS:
        return [rows] if len(rows) else []
    vectors = unit_vectors(coverage.present[rows], coverage.rarity)
    return [rows[batch] for batch in alike_batches(vectors, np.nan_to_num(days[rows]), BATCH)]


def _day_told(coverage: Coverage, row: int) -> float:
    """The number of the day that a sentence names, or else of its article's. NaN if unknown."""
    named = sentence_date(coverage, row)
    day = named.period.first if named and named.period and named.period.is_day else None
    day = day or coverage.published(row)
    return day.toordinal() if day else np.nan


def _clashes(coverage: Coverage, rows: np.ndarray) -> np.ndarray:
    """The pairs whose dates show that they are two events."""
    told = [_dates_told(coverage, row) for row in rows]
    kinds: dict[tuple[NamedDate, ...], int] = {(): 0}
    kind = np.array(
        [kinds.setdefault(dates, len(kinds)) if _dates_its_event(dates) else 0 for dates in told]
    )
    differ = np.zeros((len(kinds), len(kinds)), dtype=bool)
    for (i, one), (j, other) in combinations(enumerate(kinds), 2):
        differ[i, j] = differ[j, i] = clearly_differ(one, other)
    # An article cannot report what has not yet happened. A day is left for time zones.
    happened = np.array([_happened_on(dates) for dates in kinds])[kind]
    undated_on = np.array(
        [
            day.toordinal() if day and not dates else np.nan
            for dates, day in zip(told, map(coverage.published, rows), strict=True)
        ]
    )
    too_early = happened[:, None] - undated_on > 1
    return differ[np.ix_(kind, kind)] | too_early | too_early.T


def _dates_told(coverage: Coverage, row: int) -> tuple[NamedDate, ...]:
    """A sentence's dates. An opening that names no day tells of the last week."""
    dates, published = coverage.dates[row], coverage.published(row)
    if published and not coverage.rank[row] and not _dates_its_event(dates):
        week = Period(date.fromordinal(max(published.toordinal() - RECENT_DAYS, 1)), published)
        dates = (*dates, NamedDate(week, "event"))
    return dates


def _dates_its_event(dates: Sequence[NamedDate]) -> bool:
    return any(named.role == "event" for named in dates)


def _happened_on(dates: Sequence[NamedDate]) -> float:
    """The number of the first day that it may have happened on. NaN if unknown or still to come."""
    firsts = [named.period.first for named in dates if named.period and not named.is_ahead]
    return min(firsts).toordinal() if dates and len(firsts) == len(dates) else np.nan
