"""The greedy order of section 5.2: Eq. 9, 14 and 15. Sentences are named by their index."""

from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

Scorer = Callable[[int | None, int], np.ndarray]
"""Eq. 14's score for each successor, given the sentence before the anchor and the anchor."""


def first_best(scores: Sequence[float] | np.ndarray) -> int:
    """argmax, with scores that differ only by rounding noise counted as a tie for the first."""
    return int(np.asarray(scores).round(9).argmax())


def lead_candidates(places: Sequence[tuple[int, int]], dates: Sequence[date | None]) -> list[int]:
    """L: each article's first sentence in the extract, unless another article is dated earlier.

    ``places`` gives each sentence's article and its index there, ``dates`` its article's date.
    """
    earliest = min(filter(None, dates), default=None)
    first_of_article: dict[int, int] = {}
    for index in sorted(range(len(places)), key=places.__getitem__):
        first_of_article.setdefault(places[index][0], index)
    return sorted(index for index in first_of_article.values() if dates[index] in (None, earliest))


def choose_lead(candidates: Sequence[int], similarity: np.ndarray) -> int:
    """Eq. 9: the candidate most similar to all the other sentences."""
    totals = similarity.sum(axis=1) - similarity.diagonal()
    return candidates[first_best(totals[list(candidates)])]


def greedy_order(lead: int, blocks: np.ndarray, score: Scorer) -> list[int]:
    """Finish the current block by Eq. 14, then enter the block that Eq. 15 chooses.

    ``blocks`` numbers each sentence's cluster. Eq. 15 compares sentences that are not yet in any
    order, so it scores each pair as if nothing came before it.
    """
    pairwise = np.array([score(None, anchor) for anchor in range(len(blocks))])
    belongs = blocks == np.arange(blocks.max() + 1)[:, None]
    shares = belongs / np.maximum(belongs.sum(axis=1, keepdims=True), 1)
    between_blocks = (shares @ pairwise @ shares.T).round(9).tolist()
    block_of = blocks.tolist()
    order, waiting = [lead], [index for index in range(len(blocks)) if index != lead]
    while waiting:
        block = block_of[order[-1]]
        unfinished = [block_of[index] for index in waiting]
        if block not in unfinished:
            block = max(unfinished, key=between_blocks[block].__getitem__)
        candidates = [index for index in waiting if block_of[index] == block]
        successor = candidates[0]
        if len(candidates) > 1:
            scores = score(order[-2] if len(order) > 1 else None, order[-1])
            successor = candidates[first_best(scores[candidates])]
        order.append(successor)
        waiting.remove(successor)
    return order
