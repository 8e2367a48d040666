"""Divide a long story's sentences into small batches, keeping those that are alike together.

Comparing every pair would cost the square of the story's length. Here each sentence meets only the
few that share one of its rarest terms and are nearest to it in time.
"""

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.news.stories.neighbours import heaviest_terms, neighbours_in_time
from eventlib.news.stories.vectors import row_products

RAREST_TERMS = 8
NEAREST_IN_TIME = 3
LOOSELY_ALIKE = 0.22
"""The cosine from which two sentences are kept in one batch, if there is room."""


def alike_batches(vectors: csr_matrix, days: np.ndarray, most: int) -> list[list[int]]:
    """Each row of ``vectors`` in one batch of at most ``most``. ``days`` places each in time."""
    rarest = heaviest_terms(vectors, RAREST_TERMS)
    one, other = neighbours_in_time([rarest], days, NEAREST_IN_TIME, earlier_first=True)
    cosines = row_products(vectors, one, other).round(9)
    close = np.flatnonzero(cosines >= LOOSELY_ALIKE)
    close = close[np.argsort(-cosines[close], kind="stable")]
    batches: list[list[int]] = [[]]
    for group in _joined(vectors.shape[0], one[close].tolist(), other[close].tolist(), most):
        if len(batches[-1]) + len(group) > most:
            batches.append([])
        batches[-1] += group
    return [sorted(batch) for batch in batches]


def _joined(count: int, ones: list[int], others: list[int], most: int) -> list[list[int]]:
    """Join the pairs in their order, unless the group would outgrow ``most``."""
    group_of = [[item] for item in range(count)]
    for one, other in zip(ones, others, strict=True):
        large, small = group_of[one], group_of[other]
        if large is small or len(large) + len(small) > most:
            continue
        if len(large) < len(small):
            large, small = small, large
        large += small
        for item in small:
            group_of[item] = large
    return [group for item, group in enumerate(group_of) if group[0] == item]
