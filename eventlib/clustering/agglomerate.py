"""Agglomerative clustering of an article's sentences, plain or weighted by Naughton's Eq. 1.

The merge history is built once, and every k is a cut of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from eventlib.automata import Automaton
from eventlib.clustering.label_odds import LabelOdds
from eventlib.clustering.labels import renumber
from eventlib.errors import InputError

LINKAGES = ("average", "complete", "single")
COSINE_FLOOR = 1e-6
TIE = 1e-9


@dataclass(frozen=True)
class History:
    """Each merge joins two clusters, named by their first sentences, the earlier one first.

    ``members`` are the sentences that were clustered, and ``similarities`` each merge's linkage.
    """

    n_sentences: int
    members: tuple[int, ...]
    merges: tuple[tuple[int, int], ...]
    similarities: tuple[float, ...]

    def cut(self, k: int) -> tuple[int, ...]:
        """Each sentence's event when ``k`` clusters remain, or as near to k as can be."""
        events = [0] * self.n_sentences
        for member in self.members:
            events[member] = member + 1
        for kept, absorbed in reversed(self.merges[: max(len(self.members) - k, 0)]):
            events[absorbed] = events[kept]
        return renumber(events)

    def k_at(self, threshold: float) -> int:
        """The clusters that remain at the first merge less similar than ``threshold``."""
        weak = (step for step, value in enumerate(self.similarities) if value < threshold)
        return len(self.members) - next(weak, len(self.merges))


def agglomerate(
    similarity: np.ndarray,
    *,
    linkage: str = "average",
    automaton: Automaton | None = None,
    members: Sequence[int] | None = None,
    floor: float = COSINE_FLOOR,
    singleton_is_x: bool = False,
) -> History:
    """Merge the most similar two clusters until one is left. Ties go to the earliest pair.

    With an ``automaton``, Eq. 1 ranks pairs by SIM = cos x P(L), in logs: cos is the linkage, no
    less than ``floor``, and L the article's label string were the pair merged. Sentences outside
    ``members`` read as X there, and so do lone sentences if ``singleton_is_x``.

    >>> agglomerate(np.array([[1, 0.1, 0.8], [0.1, 1, 0.3], [0.8, 0.3, 1]])).cut(2)
    (1, 2, 1)
    """
    if linkage not in LINKAGES:
        raise InputError(f"unknown linkage {linkage!r}; choose from {', '.join(LINKAGES)}")
    n = len(similarity)
    clustered = tuple(range(n) if members is None else sorted(members))
    links, sizes = np.array(similarity, dtype=float), np.ones(n)
    # Added to the scores: 0 for an open pair, above the diagonal, and minus infinity elsewhere.
    closed = np.full((n, n), -np.inf)
    closed[np.ix_(clustered, clustered)] = 0
    closed[np.tril_indices(n)] = -np.inf
    odds = LabelOdds(automaton, n, clustered, singleton_is_x) if automaton else None

    merges, similarities = [], []
    for _ in clustered[1:]:
        scores = closed + (np.log(np.maximum(links, floor)) + odds.matrix() if odds else links)
        kept, absorbed = divmod(int((scores >= scores.max() - TIE).argmax()), n)
        merges.append((kept, absorbed))
        similarities.append(float(links[kept, absorbed]))
        if linkage == "average":
            joint = sizes[kept] * links[kept] + sizes[absorbed] * links[absorbed]
            sizes[kept] += sizes[absorbed]
            joint /= sizes[kept]
        else:
            joint = (np.minimum if linkage == "complete" else np.maximum)(
                links[kept], links[absorbed]
            )
        links[kept] = links[:, kept] = joint
        closed[absorbed] = closed[:, absorbed] = -np.inf
        if odds:
            odds.merge(kept, absorbed)
    return History(n, clustered, tuple(merges), tuple(similarities))
