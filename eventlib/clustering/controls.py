"""Simple ways to use position, against which an automaton must prove itself.

Each takes the cosines and the sentences to cluster, and returns something that can be cut at k.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from eventlib.clustering.agglomerate import COSINE_FLOOR, History, agglomerate


class Blocks(NamedTuple):
    """k runs of consecutive sentences, of nearly equal size, and never more than ``most``."""

    n_sentences: int
    members: Sequence[int]
    most: int

    def cut(self, k: int) -> tuple[int, ...]:
        events, blocks = [0] * self.n_sentences, min(k, self.most)
        for rank, member in enumerate(self.members):
            events[member] = rank * blocks // len(self.members) + 1
        return tuple(events)


def equal_blocks(cosines: np.ndarray, *, members: Sequence[int]) -> Blocks:
    """Cut the sentences into k runs of equal length, whatever they say.

    >>> equal_blocks(np.eye(5), members=[0, 1, 3, 4]).cut(2)
    (1, 1, 0, 2, 2)
    """
    return Blocks(len(cosines), members, len(members))


def one_cluster(cosines: np.ndarray, *, members: Sequence[int]) -> Blocks:
    """Put all the sentences in one event, whatever k is."""
    return Blocks(len(cosines), members, 1)


def distance_penalised(cosines: np.ndarray, *, members: Sequence[int]) -> History:
    """Average link on the floored cosine divided by the distance in sentences."""
    positions = np.arange(len(cosines))
    distance = np.maximum(np.abs(positions[:, None] - positions), 1)
    return agglomerate(np.maximum(cosines, COSINE_FLOOR) / distance, members=members)


def segments(cosines: np.ndarray, *, members: Sequence[int], window: int = 2) -> History:
    """Text segmentation: cut the k - 1 gaps with the least cosine between the windows beside them.

    >>> segments(np.kron(np.eye(2), np.ones((3, 3))), members=range(6)).cut(2)
    (1, 1, 1, 2, 2, 2)
    """
    cohesion = np.full(cosines.shape, -1.0)
    for gap in range(1, len(members)):
        sides = members[max(gap - window, 0) : gap], members[gap : gap + window]
        before, after = members[gap - 1], members[gap]
        cohesion[before, after] = cohesion[after, before] = cosines[np.ix_(*sides)].mean()
    return agglomerate(cohesion, linkage="single", members=members)
