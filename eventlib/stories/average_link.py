"""Average-link clustering, from a matrix of all pairs or, for many items, a part at a time."""

from collections.abc import Callable

import numpy as np
from scipy.cluster.hierarchy import DisjointSet, fcluster, linkage
from scipy.sparse import csr_matrix
from scipy.spatial.distance import squareform

LARGEST_PART = 1_000
"""All pairs are compared among this many items at most, so time and memory grow linearly."""
KEY_TERMS, NEIGHBOURS = 10, 6
"""A row is tried with this many later rows for each of its heaviest terms."""
_PAIRS_AT_ONCE = 20_000


def link_matrix(similarity: np.ndarray, threshold: float) -> list[list[int]]:
    """Join groups while their mean similarity, at most 1 for a pair, reaches ``threshold``."""
    if len(similarity) < 2:
        return [[item] for item in range(len(similarity))]
    # Rounding lets equal similarities tie alike on every machine.
    distances = (1 - squareform(similarity, checks=False)).round(9).clip(min=0)
    groups: dict[int, list[int]] = {}
    for item, label in enumerate(
        fcluster(linkage(distances, "average"), 1 - threshold, "distance")
    ):
        groups.setdefault(label, []).append(item)
    return list(groups.values())


def link_in_parts(
    vectors: csr_matrix,
    times: np.ndarray,
    threshold: float,
    link: Callable[[np.ndarray], list[list[int]]],
) -> list[list[int]]:
    """Cut the rows into parts that keep like rows together, and group each part with ``link``.

    ``link`` takes a part's rows, and returns groups of places among them. Rows are alike if their
    dot product reaches ``threshold``. A group of more than ``LARGEST_PART`` comes in pieces.
    """
    count = vectors.shape[0]
    parts = [list(range(count))] if count <= LARGEST_PART else _parts(vectors, times, threshold)
    groups = [[part[place] for place in group] for part in parts for group in link(np.array(part))]
    return sorted(groups)


def _parts(vectors: csr_matrix, times: np.ndarray, threshold: float) -> list[list[int]]:
    """Join the most alike pairs first, unless a part would grow too large."""
    pairs = _likely_pairs(vectors, times)
    products = np.zeros(len(pairs))
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        one, other = pairs[start : start + _PAIRS_AT_ONCE].T
        products[start : start + len(one)] = vectors[one].multiply(vectors[other]).sum(axis=1).A1
    best_first = np.argsort(-products.round(9), kind="stable")[: (products >= threshold).sum()]
    joined = DisjointSet(range(vectors.shape[0]))
    for one, other in pairs[best_first].tolist():
        if joined.subset_size(one) + joined.subset_size(other) <= LARGEST_PART:
            joined.merge(one, other)
    # Small sets share a part, as each part has a fixed cost.
    parts: list[list[int]] = [[]]
    for rows in sorted(map(sorted, joined.subsets())):
        if parts[-1] and len(parts[-1]) + len(rows) > LARGEST_PART // 4:
            parts.append([])
        parts[-1] += rows
    return [sorted(part) for part in parts]


def _likely_pairs(vectors: csr_matrix, times: np.ndarray) -> np.ndarray:
    """The pairs of rows that have a key term in common, and are near in time among its rows."""
    count = vectors.shape[0]
    rows = np.repeat(np.arange(count), np.diff(vectors.indptr))
    heaviest_first = np.lexsort((vectors.indices, -vectors.data.round(9), rows))
    keys = heaviest_first[np.arange(len(rows)) - vectors.indptr[rows] < KEY_TERMS]
    rows, terms = rows[keys], vectors.indices[keys]
    in_order = np.lexsort((rows, times[rows], terms))
    rows, terms = rows[in_order], terms[in_order]
    codes = []
    for step in range(1, NEIGHBOURS + 1):
        is_same_term = terms[step:] == terms[:-step]
        one, other = rows[:-step][is_same_term], rows[step:][is_same_term]
        codes.append(np.minimum(one, other) * count + np.maximum(one, other))
    return np.column_stack(np.divmod(np.unique(np.concatenate(codes)), count))
