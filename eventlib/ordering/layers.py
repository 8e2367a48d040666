"""Section 5.1: soft clusters of events, hard clusters of sentences, and LSA with Eq. 8.

Items are rows here, where the paper has columns. They are clustered at unit length, so that
Euclidean distance follows the cosine that Eq. 8 measures.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from eventlib.ordering.greedy import first_best
from eventlib.text.cosine import row_cosines, unit_rows

LOWEST_SEPARATION = 0.01
DIMENSION_LADDER = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)

Clusterer = Callable[[Sequence[np.ndarray]], list[np.ndarray]]
"""From views of the items to the memberships in each, as in :mod:`eventlib.ordering.mixtures`."""


class Layer(NamedTuple):
    """``dimensions`` is h*, or None without LSA; ``utilities`` has Eq. 8 for each h tried."""

    memberships: np.ndarray
    dimensions: int | None
    utilities: dict[int, float]


def utility(points: np.ndarray, memberships: np.ndarray) -> float:
    """Phi / Psi of Eq. 8, for unit-length points; 0 for a single cluster.

    Phi averages, over clusters that hold a pair, the cosine between two members, each pair weighted
    by the product of their memberships. Psi averages the cosine between centroids. It can be zero
    or negative, so it has a floor.
    """
    if memberships.shape[1] < 2:
        return 0.0
    others = 1 - np.eye(len(points))
    weights = (memberships * (others @ memberships)).sum(axis=0)
    cosines = (memberships * ((points @ points.T * others) @ memberships)).sum(axis=0)
    paired = weights > 1e-6
    centroids = row_cosines(memberships.T @ points)
    between = (centroids.sum() - centroids.trace()) / (len(weights) * (len(weights) - 1))
    return float((cosines[paired] / weights[paired]).mean() / max(between, LOWEST_SEPARATION))


def cluster_layer(
    vectors: np.ndarray, clusterer: Clusterer, *, lsa: bool, every_h: bool = False
) -> Layer:
    """Cluster the rows, with ``lsa`` in the h strongest singular directions that Eq. 8 prefers.

    h starts at 2, since in one dimension every cosine is 1 or -1, and ends at the rank. Between
    them it climbs a ladder, unless ``every_h``. It never parts two equal singular values, as
    neither is the stronger.
    """
    vectors = vectors[:, vectors.any(axis=0)]
    if not lsa or min(vectors.shape) < 2:
        return Layer(clusterer([unit_rows(vectors)])[0], None, {})
    directions, strengths, _ = np.linalg.svd(vectors, full_matrices=False)
    rank = int((strengths > 1e-9 * strengths[0]).sum())
    is_tied = np.isclose(strengths[:-1], strengths[1:])
    cuts = (h for h in range(2, rank) if not is_tied[h - 1])
    tried = [*(h for h in cuts if every_h or h in DIMENSION_LADDER), rank]
    reduced = [unit_rows(directions[:, :h] * strengths[:h]) for h in tried]
    memberships = clusterer(reduced)
    utilities = list(map(utility, reduced, memberships))
    best = first_best(utilities)
    return Layer(memberships[best], tried[best], dict(zip(tried, utilities, strict=True)))


def sentence_vectors(memberships: np.ndarray, event_counts: Sequence[int]) -> np.ndarray:
    """s_ij of Figure 3: a sentence is the sum of its events' memberships.

    The first ``event_counts[0]`` rows are the first sentence's events, and so on.
    """
    owns = np.repeat(np.eye(len(event_counts)), event_counts, axis=1)
    return owns @ memberships[: sum(event_counts)]
