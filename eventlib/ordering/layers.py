"""Section 5.1: soft clusters of events, hard clusters of sentences, and LSA with Eq. 8.

Items are rows here, where the paper has columns. They are clustered at unit length, so that
Euclidean distance follows the cosine that Eq. 8 measures.
"""

import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.vq import kmeans2
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from eventlib.ordering.greedy import first_best
from eventlib.text.cosine import row_cosines, unit_rows

TOLERANCE = 1e-6
MOST_ITERATIONS = 300
NUDGE = 1e-7
LOWEST_SEPARATION = 0.01
DIMENSION_LADDER = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)

Clusterer = Callable[[np.ndarray], np.ndarray]
"""From points to memberships: a row for each point, a column for each cluster."""


class Layer(NamedTuple):
    """``dimensions`` is h*, or None without LSA; ``utilities`` has Eq. 8 for each h tried."""

    memberships: np.ndarray
    dimensions: int | None
    utilities: dict[int, float]


def hard_clusters(points: np.ndarray, *, clusters: int, seed: int) -> np.ndarray:
    """K-means, with at most one cluster for every two points, and for each distinct point."""
    count = min(clusters, len(points) // 2, len({row.tobytes() for row in points.round(3) + 0.0}))
    if count < 2:
        return np.ones((len(points), 1))
    # Sparse vectors often tie in distance. Let the seed settle that, not a processor's rounding.
    random = np.random.default_rng(seed)
    points = points * (1 + NUDGE * random.random((len(points), 1)))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "One of the clusters is empty")  # it is dropped below
        _, labels = kmeans2(points, count, minit="++", check_finite=False, rng=random)
    return (labels[:, None] == np.unique(labels)).astype(float)


def soft_clusters(
    points: np.ndarray, *, clusters: int, seed: int, covariance: str, variance_floor: float
) -> np.ndarray:
    """Posterior memberships of a Gaussian mixture, fitted by EM from the means of K-means."""
    start = hard_clusters(points, clusters=clusters, seed=seed)
    if start.shape[1] < 2:
        return start
    sizes = start.sum(axis=0)
    means = start.T @ points / sizes[:, None]
    variances = start.T @ ((points - start @ means) ** 2).mean(axis=1) / sizes + variance_floor
    if covariance == "spherical":
        return _spherical_em(points, sizes, means, variances, variance_floor)
    mixture = GaussianMixture(
        len(sizes),
        covariance_type=covariance,
        tol=TOLERANCE,
        reg_covar=variance_floor,
        max_iter=MOST_ITERATIONS,
        weights_init=sizes / len(points),
        means_init=means,
        precisions_init=(1 / variances)[:, None, None] * np.eye(points.shape[1]),
    )
    with config_context(skip_parameter_validation=True), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return mixture.fit(points).predict_proba(points)


def _spherical_em(
    points: np.ndarray, sizes: np.ndarray, means: np.ndarray, variances: np.ndarray, floor: float
) -> np.ndarray:
    """The steps of scikit-learn's spherical ``GaussianMixture``, which the tests compare it with.

    Eq. 8 fits a mixture for each h, to a few dozen points. At that size scikit-learn's checks on
    each step take several times as long as the step.
    """
    count, dimensions = points.shape
    squares = (points**2).sum(axis=1)
    likelihood, converged = -np.inf, False
    for step in range(MOST_ITERATIONS + 1):
        distances = squares[:, None] - 2 * points @ means.T + (means**2).sum(axis=1)
        joint = np.log(sizes) - (dimensions * np.log(variances) + distances / variances) / 2
        totals = np.logaddexp.reduce(joint, axis=1, keepdims=True)
        memberships = np.exp(joint - totals)
        if converged or step == MOST_ITERATIONS:
            break
        sizes = memberships.sum(axis=0) + 10 * np.finfo(float).eps
        means = memberships.T @ points / sizes[:, None]
        variances = (squares @ memberships / sizes - (means**2).sum(axis=1)) / dimensions + floor
        previous, likelihood = likelihood, totals.sum() / count
        converged = abs(likelihood - previous) < TOLERANCE
    return memberships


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
    between = row_cosines(memberships.T @ points)[np.triu_indices(len(weights), 1)].mean()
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
        return Layer(clusterer(unit_rows(vectors)), None, {})
    directions, strengths, _ = np.linalg.svd(vectors, full_matrices=False)
    rank = int((strengths > 1e-9 * strengths[0]).sum())
    cuts = (h for h in range(2, rank) if not np.isclose(strengths[h - 1], strengths[h]))
    tried = [*(h for h in cuts if every_h or h in DIMENSION_LADDER), rank]
    reduced = [unit_rows(directions[:, :h] * strengths[:h]) for h in tried]
    memberships = [clusterer(points) for points in reduced]
    utilities = list(map(utility, reduced, memberships))
    best = first_best(utilities)
    return Layer(memberships[best], tried[best], dict(zip(tried, utilities, strict=True)))


def sentence_vectors(memberships: np.ndarray, event_counts: Sequence[int]) -> np.ndarray:
    """s_ij of Figure 3: a sentence is the sum of its events' memberships.

    The first ``event_counts[0]`` rows are the first sentence's events, and so on.
    """
    owns = np.repeat(np.eye(len(event_counts)), event_counts, axis=1)
    return owns @ memberships[: sum(event_counts)]
