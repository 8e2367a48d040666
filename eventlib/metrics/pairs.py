"""Scores for a grouping of sentences. Event 0 pairs with nothing, in gold and predicted alike."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class PairCounts(NamedTuple):
    """Naughton's a, b and c: sentence pairs rightly joined, missed and wrongly joined."""

    right: int
    missed: int
    wrong: int

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong) if self.right else 0.0

    @property
    def recall(self) -> float:
        return self.right / (self.right + self.missed) if self.right else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.right + sum(self)) if self.right else 0.0


def _pairs_within(labels: Iterable[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())


def count_pairs(gold: Sequence[int], predicted: Sequence[int]) -> PairCounts:
    """Compare two groupings of the same sentences, pair by pair.

    >>> count_pairs([1, 1, 0, 1], [1, 1, 1, 0])
    PairCounts(right=1, missed=2, wrong=2)
    """
    right = _pairs_within(both for both in zip(gold, predicted, strict=True) if all(both))
    return PairCounts(
        right,
        _pairs_within(filter(None, gold)) - right,
        _pairs_within(filter(None, predicted)) - right,
    )


def pairwise_f1(counts: ArrayLike) -> np.ndarray:
    """F1 of each row of (right, missed, wrong); 0 where there is no pair."""
    right, missed, wrong = np.moveaxis(np.asarray(counts, dtype=float), -1, 0)
    return 2 * right / np.maximum(2 * right + missed + wrong, 1e-12)


def count_events(events: Iterable[int]) -> int:
    """How many different events the sentences have."""
    return len(set(events) - {0})


def b_cubed(gold: Sequence[int], predicted: Sequence[int]) -> tuple[float, int, float, int]:
    """B-cubed sums: precision and the sentences predicted, then recall and the gold sentences.

    Only event sentences count, so a sentence rightly left out earns nothing.
    """
    shared = Counter(both for both in zip(gold, predicted, strict=True) if all(both))
    gold_size, predicted_size = Counter(filter(None, gold)), Counter(filter(None, predicted))
    return (
        sum(size**2 / predicted_size[event] for (_, event), size in shared.items()),
        predicted_size.total(),
        sum(size**2 / gold_size[event] for (event, _), size in shared.items()),
        gold_size.total(),
    )


def b_cubed_f1(sums: ArrayLike) -> np.ndarray:
    """F1 of each row of summed :func:`b_cubed` values."""
    precise, predicted, recalled, gold = np.moveaxis(np.asarray(sums, dtype=float), -1, 0)
    precision, recall = precise / np.maximum(predicted, 1), recalled / np.maximum(gold, 1)
    return 2 * precision * recall / np.maximum(precision + recall, 1e-12)
