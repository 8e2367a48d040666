"""Link the reports of one incident, in time that grows with their number and not with its square.

A report is first compared only with its neighbours in time among those that share a telling term
or its place. The likely pairs join reports into blocks, and average link then divides each block.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import coo_matrix, csr_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from eventlib.news.incidents.pairs import Pairs
from eventlib.news.learned.clustering.logistic import Logistic
from eventlib.news.stories.average_link import link_matrix
from eventlib.news.stories.neighbours import Listing, heaviest_terms, neighbours_in_time
from eventlib.news.stories.vectors import rows_holding, weighted

SAME = 0.33
"""The mean chance at which two groups of reports are one incident."""
PERHAPS = 0.25
"""Two incidents are flagged if a report of each has this chance of telling the same."""
TELLING_TERMS, NEIGHBOURS = 10, 5
LARGEST_BLOCK = 1_000
_PAIRS_AT_ONCE = 20_000
_NEVER = -1e7


class Links:
    """The chances that reports tell of one incident. Two reports of one article never do."""

    def __init__(self, pairs: Pairs, model: Logistic) -> None:
        self._pairs, self._model = pairs, model
        self._one, self._other = candidates(pairs)
        self._chance = self._chances(self._one, self._other)

    def groups(self, fixed: Sequence[Sequence[int]] = ()) -> list[list[int]]:
        """The reports of each incident. The ``fixed`` groups come first, and can only grow."""
        home = {report: number for number, group in enumerate(fixed) for report in group}
        grown = [list(group) for group in fixed]
        found = []
        for block, chances in self._blocks():
            loose = [at for at, report in enumerate(block) if report not in home]
            members: dict[int, list[int]] = {}
            for at, report in enumerate(block):
                if report in home:
                    members.setdefault(home[report], []).append(at)
            for linked in link_matrix(chances[np.ix_(loose, loose)], SAME):
                group = [loose[at] for at in linked]
                means = {n: chances[np.ix_(group, old)].mean() for n, old in members.items()}
                nearest = max(means, key=means.__getitem__, default=None)
                reports = [block[at] for at in group]
                if nearest is not None and means[nearest] >= SAME:
                    grown[nearest] += reports
                    members[nearest] += group
                else:
                    found.append(reports)
        return grown + sorted(found)

    def lookalikes(self, groups: Sequence[Sequence[int]]) -> dict[int, int]:
        """For each group that may be the same incident as another, the likeliest such other."""
        group_of = {report: number for number, group in enumerate(groups) for report in group}
        is_elsewhere = self._pairs.differ_in_town(self._one, self._other)
        close = np.flatnonzero((self._chance >= PERHAPS) & ~is_elsewhere)
        found: dict[int, int] = {}
        for pair in close[np.argsort(-self._chance[close], kind="stable")]:
            one, other = group_of.get(self._one[pair]), group_of.get(self._other[pair])
            if one != other and one is not None and other is not None:
                found.setdefault(one, other)
                found.setdefault(other, one)
        return found

    def _blocks(self) -> Iterator[tuple[list[int], np.ndarray]]:
        """Each block's reports, and the chances of all their pairs."""
        count, likely = len(self._pairs.article), self._chance >= SAME
        edges = (self._one[likely], self._other[likely])
        graph = coo_matrix((self._chance[likely], edges), shape=(count, count))
        blocks: dict[int, list[int]] = {}
        for report, label in enumerate(connected_components(graph, directed=False)[1]):
            blocks.setdefault(label, []).append(report)
        parts = [part for block in blocks.values() for part in self._cut_to_size(block)]
        # A call costs as much as a thousand pairs, so the small blocks share one.
        batch: list[list[int]] = []
        size = 0
        for number, part in enumerate(parts, 1):
            batch.append(part)
            size += len(part) ** 2
            if size >= _PAIRS_AT_ONCE or number == len(parts):
                yield from zip(batch, self._matrices(batch), strict=True)
                batch, size = [], 0

    def _cut_to_size(self, block: list[int]) -> list[list[int]]:
        """A block that is too large is cut at the widest gap in time, in its middle half."""
        if len(block) <= LARGEST_BLOCK:
            return [block]
        days = np.nan_to_num(self._pairs.first[block])
        order = np.argsort(days, kind="stable")
        quarter = len(block) // 4
        cut = quarter + 1 + int(np.diff(days[order])[quarter:-quarter].argmax())
        halves = (sorted(block[at] for at in half) for half in (order[:cut], order[cut:]))
        return [part for half in halves for part in self._cut_to_size(half)]

    def _matrices(self, blocks: list[list[int]]) -> Iterator[np.ndarray]:
        pairs = [np.array(block)[np.array(np.triu_indices(len(block), 1))] for block in blocks]
        chances = self._chances(*np.concatenate(pairs, axis=1))
        ends = np.cumsum([0, *(each.shape[1] for each in pairs)])
        return (squareform(chances[start:end]) for start, end in pairwise(ends))

    def _chances(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        chances = np.zeros(len(one))
        for start in range(0, len(one), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            chances[part] = self._model.probability(self._pairs.features(one[part], other[part]))
        chances[self._pairs.contradict(one, other)] = 0
        chances[self._pairs.exclude(one, other)] = _NEVER
        return chances.round(9)


def candidates(pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """The pairs worth scoring: neighbours in time among all, in one place, or with one term."""
    everyone = np.arange(len(pairs.article))
    listings = [
        Listing(everyone, np.zeros_like(everyone)),
        Listing(everyone, pairs.place),
        heaviest_terms(_shared(pairs.terms), TELLING_TERMS),
        heaviest_terms(_shared(pairs.names), TELLING_TERMS),
    ]
    return neighbours_in_time(listings, np.nan_to_num(pairs.first), NEIGHBOURS)


def _shared(vectors: csr_matrix) -> csr_matrix:
    """Without the terms that only one report holds."""
    shared = weighted(vectors, rows_holding(vectors) > 1)
    shared.eliminate_zeros()
    return shared
