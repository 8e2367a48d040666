"""Link the sentences that tell the same thing: a model of pairs, then average link."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.stories.average_link import link_matrix, link_vectors
from eventlib.stories.coverage import Coverage
from eventlib.stories.model import Features, chance
from eventlib.stories.timeline import RECENT_DAYS, tells_the_past
from eventlib.stories.vectors import unit_vectors, weighted
from eventlib.text.dating import NamedDate, Period, clearly_differ

SAME_EVENT = {4: 0.11, 10: 0.2}
"""The mean chance at which two groups are joined, by the number of sources.

The first was chosen on SPARK's development topics. These have few sources; with many, loose matches
pile up in the main event, and the second was set by reading ECB+'s.
"""
PAST_WITH_PRESENT = 0.6
"""What is left of a pair's chance if just one of the two is dated long ago."""
WITHIN_AN_ARTICLE = 0.3
"""An article seldom says a thing twice, so its own pairs keep only this share of their chance."""
BATCH = 1_500
"""Beyond this many sentences, only those with some words in common are compared."""
LOOSELY_ALIKE = 0.1
_NEVER = -1e9


def link_sentences(coverage: Coverage, weights: dict[str, float]) -> list[list[int]]:
    """The rows of each event. Every row is in one."""
    repeats: dict[tuple[object, ...], list[int]] = {}
    for row, text in enumerate(coverage.texts):
        repeats.setdefault((*text.casefold().split(), _timing(coverage, row)[0]), []).append(row)
    rows_of = {rows[0]: rows for rows in repeats.values()}
    threshold = np.interp(len(set(coverage.source)), [*SAME_EVENT], [*SAME_EVENT.values()])
    events = []
    for rows in _batches(coverage, np.array(list(rows_of), dtype=int)):
        chances = chance(weights, pair_features(coverage, rows))
        chances[coverage.article[rows, None] == coverage.article[rows]] *= WITHIN_AN_ARTICLE
        is_past = np.array([tells_the_past(coverage, row) for row in rows])
        chances[is_past[:, None] != is_past] *= PAST_WITH_PRESENT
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
    shared = weighted(present, np.sqrt(coverage.rarity * coverage.novelty)) @ present.T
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


def _batches(coverage: Coverage, rows: np.ndarray) -> Iterator[np.ndarray]:
    batch = list(range(len(rows)))
    if len(rows) > BATCH:
        batch = []
        vectors = unit_vectors(coverage.present[rows], coverage.rarity)
        for group in link_vectors(vectors, LOOSELY_ALIKE, BATCH):
            if batch and len(batch) + len(group) > BATCH:
                yield rows[sorted(batch)]
                batch = []
            batch += group
    if batch:
        yield rows[sorted(batch)]


def _clashes(coverage: Coverage, rows: np.ndarray) -> np.ndarray:
    """The pairs whose dates show that they are two events."""
    kinds: dict[tuple[tuple[NamedDate, ...], date | None], int] = {}
    timings = (_timing(coverage, row) for row in rows)
    kind = np.array([kinds.setdefault(timing, len(kinds)) for timing in timings])
    clash = np.zeros((len(kinds), len(kinds)), dtype=bool)
    for (i, (one, one_day)), (j, (other, other_day)) in combinations(enumerate(kinds), 2):
        clash[i, j] = clash[j, i] = (
            clearly_differ(one, other)
            or (not one and _happened_after(other, one_day))
            or (not other and _happened_after(one, other_day))
        )
    return clash[np.ix_(kind, kind)]


def _timing(coverage: Coverage, row: int) -> tuple[tuple[NamedDate, ...], date | None]:
    """A sentence's dates and its article's. An opening that names no day tells of the last week."""
    dates, published = coverage.dates[row], coverage.published(row)
    if published and not coverage.rank[row] and not any(named.role == "event" for named in dates):
        week = Period(date.fromordinal(max(published.toordinal() - RECENT_DAYS, 1)), published)
        dates = (*dates, NamedDate(week, "event"))
    return dates, published


def _happened_after(dates: Sequence[NamedDate], published: date | None) -> bool:
    """Whether an article of that day was too early to report it. A day is left for time zones."""
    return any(named.role == "event" for named in dates) and all(
        published
        and named.period
        and not named.is_ahead
        and (named.period.first - published).days > 1
        for named in dates
    )
