"""Average-link clustering, from a matrix of all pairs or, for many items, a part at a time."""

from collections.abc import Callable

import numpy as np
from scipy.cluster.hierarchy import DisjointSet, fcluster, linkage
from scipy.sparse import csr_matrix
from scipy.spatial.distance import squareform

from eventlib.news.stories.neighbours import heaviest_terms, neighbours_in_time
from eventlib.news.stories.vectors import row_products

LARGEST_PART = 1_000
"""All pairs are compared among this many items at most, so time and memory grow linearly."""
KEY_TERMS, NEIGHBOURS = 10, 6
"""A row is tried with this many later rows for each of its heaviest terms."""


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
    pairs = neighbours_in_time([heaviest_terms(vectors, KEY_TERMS)], times, NEIGHBOURS)
    products = row_products(vectors, *pairs)
    best_first = np.argsort(-products.round(9), kind="stable")[: (products >= threshold).sum()]
    joined = DisjointSet(range(vectors.shape[0]))
    for one, other in np.column_stack(pairs)[best_first].tolist():
        if joined.subset_size(one) + joined.subset_size(other) <= LARGEST_PART:
            joined.merge(one, other)
    # Small sets share a part, as each part has a fixed cost.
    parts: list[list[int]] = [[]]
    for rows in sorted(map(sorted, joined.subsets())):
        if parts[-1] and len(parts[-1]) + len(rows) > LARGEST_PART // 4:
            parts.append([])
        parts[-1] += rows
    return [sorted(part) for part in parts]
