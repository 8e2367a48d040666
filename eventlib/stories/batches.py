"""Divide a long story's sentences into small batches, keeping those that are alike together.

Comparing every pair would cost the square of the story's length. Here each sentence meets only the
few that share one of its rarest terms and are nearest to it in time.
"""

import numpy as np
from scipy.sparse import csr_matrix

RAREST_TERMS = 8
NEAREST_IN_TIME = 3
LOOSELY_ALIKE = 0.22
"""The cosine from which two sentences are kept in one batch, if there is room."""
_PAIRS_AT_ONCE = 200_000


def alike_batches(vectors: csr_matrix, days: np.ndarray, most: int) -> list[list[int]]:
    """Each row of ``vectors`` in one batch of at most ``most``. ``days`` places each in time."""
    one, other = _candidate_pairs(vectors, days)
    cosines = np.zeros(len(one))
    for start in range(0, len(one), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        products = vectors[one[part]].multiply(vectors[other[part]])
        cosines[part] = np.asarray(products.sum(axis=1)).ravel().round(9)
    close = np.flatnonzero(cosines >= LOOSELY_ALIKE)
    close = close[np.argsort(-cosines[close], kind="stable")]
    batches: list[list[int]] = [[]]
    for group in _joined(vectors.shape[0], one[close].tolist(), other[close].tolist(), most):
        if len(batches[-1]) + len(group) > most:
            batches.append([])
        batches[-1] += group
    return [sorted(batch) for batch in batches]


def _candidate_pairs(vectors: csr_matrix, days: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    count = vectors.shape[0]
    row = np.repeat(np.arange(count), np.diff(vectors.indptr))
    heaviest_first = np.lexsort((vectors.indices, -vectors.data.round(9), row))
    kept = heaviest_first[np.arange(len(row)) - vectors.indptr[row] < RAREST_TERMS]
    row, term = row[kept], vectors.indices[kept]
    in_time = np.lexsort((row, days[row], term))
    row, term = row[in_time], term[in_time]
    codes = []
    for step in range(1, NEAREST_IN_TIME + 1):
        share_a_term = term[:-step] == term[step:]
        codes.append(row[:-step][share_a_term] * count + row[step:][share_a_term])
    pairs = np.unique(np.concatenate(codes))
    return pairs // count, pairs % count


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
