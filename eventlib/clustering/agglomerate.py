"""Agglomerative clustering of an article's sentences, plain or weighted by Naughton's Eq. 1.

The merge history is built once, and every k is a cut of it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from numbers import Real

import numpy as np

from eventlib.automata import Automaton
from eventlib.clustering.label_odds import label_odds
from eventlib.clustering.labels import renumber
from eventlib.errors import InputError

LINKAGES = ("average", "complete", "single")
COSINE_FLOOR = 1e-6
TIE = 1e-9

Linkage = Callable[[np.ndarray], float]
"""Two clusters' similarity, from that of each sentence of one (rows) to each of the other."""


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
    linkage: str | Linkage = "average",
    automaton: Automaton | None = None,
    members: Sequence[int] | None = None,
    floor: float = COSINE_FLOOR,
    singleton_is_x: bool = False,
) -> History:
    """Merge the most similar two clusters until one is left. Ties go to the earliest pair.

    ``linkage`` is a name, or a function of the block of ``similarity`` between two clusters, with
    the earlier cluster down the rows: ``np.mean`` is average link, only slower.

    With an ``automaton``, Eq. 1 ranks pairs by SIM = cos x P(L), in logs: cos is the linkage, no
    less than ``floor``, and L the article's label string were the pair merged. Sentences outside
    ``members`` read as X there, and so do lone sentences if ``singleton_is_x``.

    >>> agglomerate(np.array([[1, 0.1, 0.8], [0.1, 1, 0.3], [0.8, 0.3, 1]])).cut(2)
    (1, 2, 1)
    """
    if not callable(linkage) and linkage not in LINKAGES:
        names = ", ".join(LINKAGES)
        raise InputError(f"unknown linkage {linkage!r}; give a function or one of {names}")
    n = len(similarity)
    clustered = tuple(range(n) if members is None else sorted(members))
    links, sizes = np.array(similarity, dtype=float), np.ones(n)
    if n and (links.shape != (n, n) or not np.isfinite(links).all()):
        raise InputError("similarity must be a square matrix of finite numbers")
    own = _OwnLinkage(linkage, links, clustered) if callable(linkage) else None
    # Added to the scores: 0 for an open pair, above the diagonal, and minus infinity elsewhere.
    closed = np.full((n, n), -np.inf)
    closed[np.ix_(clustered, clustered)] = 0
    closed[np.tri(n, dtype=bool)] = -np.inf
    odds = label_odds(automaton, n, clustered, singleton_is_x) if automaton else None

    merges, similarities = [], []
    for _ in clustered[1:]:
        scores = closed + (np.log(np.maximum(links, floor)) + odds.matrix() if odds else links)
        kept, absorbed = divmod(int((scores >= scores.max() - TIE).argmax()), n)
        merges.append((kept, absorbed))
        similarities.append(float(links[kept, absorbed]))
        if own:
            joint = own.merge(kept, absorbed)
        elif linkage == "average":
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


class _OwnLinkage:
    """Keeps each cluster's sentences, which a function needs and the named linkages do not."""

    def __init__(self, linkage: Linkage, links: np.ndarray, members: Sequence[int]) -> None:
        """Puts the linkage of each two lone sentences into ``links``."""
        self._linkage, self._similarity = linkage, links.copy()
        self._sentences = {member: [member] for member in members}
        for first, second in combinations(members, 2):
            links[first, second] = self._link(first, second)

    def _link(self, *clusters: int) -> float:
        block = self._similarity[np.ix_(*(self._sentences[name] for name in sorted(clusters)))]
        value = self._linkage(block)
        if not (isinstance(value, Real) and math.isfinite(value)):
            name = getattr(self._linkage, "__name__", self._linkage)
            raise InputError(
                f"linkage {name} must return one finite number, "
                f"but gave {value!r} for a block of shape {block.shape}"
            )
        return float(value)

    def merge(self, kept: int, absorbed: int) -> np.ndarray:
        """The joint cluster's linkage to each other."""
        self._sentences[kept] = sorted(self._sentences[kept] + self._sentences.pop(absorbed))
        joint = np.zeros(len(self._similarity))
        for other in self._sentences.keys() - {kept}:
            joint[other] = self._link(kept, other)
        return joint
