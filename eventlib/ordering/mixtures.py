"""K-means and the Gaussian mixture, fitted to several views of the same items at once.

Eq. 8 clusters a few dozen items again for each number of dimensions. At that size a library's
overhead on each step is many times the step itself, so the views are stacked and take their steps
together. The tests hold the results equal to SciPy's ``kmeans2`` and scikit-learn's
``GaussianMixture``. A view has a row for each item, and so have its memberships, which have a
column for each cluster.
"""

import warnings
from collections.abc import Sequence

import numpy as np

K_MEANS_STEPS = 10
MOST_EM_STEPS = 300
TOLERANCE = 1e-6
NUDGE = 1e-7
NEVER = 1e30  # the cost of joining a cluster that a view lacks

Views = Sequence[np.ndarray]


def k_means(views: Views, *, clusters: int, seed: int) -> list[np.ndarray]:
    """Memberships of 0 or 1, in at most one cluster for every two items and each distinct point."""
    size = len(views[0])
    counts = np.array([min(clusters, size // 2, _distinct_points(view)) for view in views])
    if counts.max() < 2:
        return [np.ones((size, 1)) for _ in views]
    # Sparse vectors often tie in distance. Let the seed settle that, not a processor's rounding.
    random = np.random.default_rng(seed)
    points = _stacked(views) * (1 + NUDGE * random.random((size, 1)))
    centres = _spread_centres(points, counts.max(), random)
    numbers = np.arange(counts.max())[:, None]
    unused = np.where(numbers < counts[:, None, None], 0, NEVER)
    members: np.ndarray = np.zeros(0)
    for _ in range(K_MEANS_STEPS):
        distances = (centres**2).sum(axis=2, keepdims=True) - 2 * centres @ points.swapaxes(1, 2)
        previous, members = members, (distances + unused).argmin(axis=1)[:, None] == numbers
        if np.array_equal(previous, members):
            break
        sizes = members.sum(axis=2, keepdims=True)
        centres = np.where(sizes > 0, members @ points / np.maximum(sizes, 1), centres)
    return [own[own.any(axis=1)].T.astype(float) for own in members]


def gaussian_mixtures(
    views: Views, *, clusters: int, seed: int, covariance: str, variance_floor: float
) -> list[np.ndarray]:
    """Posterior memberships of a Gaussian mixture, fitted by EM from the clusters of K-means."""
    starts = k_means(views, clusters=clusters, seed=seed)
    if all(start.shape[1] < 2 for start in starts):
        return starts
    if covariance == "spherical":
        return _spherical_em(views, starts, variance_floor)
    return [_full_em(*pair, variance_floor) for pair in zip(views, starts, strict=True)]


def _distinct_points(view: np.ndarray) -> int:
    return len({row.tobytes() for row in view.round(3) + 0.0})


def _stacked(matrices: Views) -> np.ndarray:
    """The matrices in one array. Columns of zeros, which move no distance, even out the widths."""
    stack = np.zeros((len(matrices), len(matrices[0]), max(each.shape[1] for each in matrices)))
    for layer, matrix in zip(stack, matrices, strict=True):
        layer[:, : matrix.shape[1]] = matrix
    return stack


def _spread_centres(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """k-means++: a point becomes the next centre with a chance that follows its squared distance
    from the centres so far."""
    views = np.arange(len(points))
    centres = [points[:, random.integers(points.shape[1])]]
    nearest = np.full(points.shape[:2], np.inf)
    for _ in range(1, count):
        nearest = np.minimum(nearest, ((points - centres[-1][:, None]) ** 2).sum(axis=2))
        running = nearest.cumsum(axis=1)
        drawn = (running < random.uniform() * running[:, -1:]).sum(axis=1)
        centres.append(points[views, drawn])
    return np.stack(centres, axis=1)


def _spherical_em(views: Views, starts: Views, floor: float) -> list[np.ndarray]:
    """EM with one variance for each cluster. Arrays run over views, then clusters, then items."""
    points = _stacked(views)
    squares = (points**2).sum(axis=2, keepdims=True)
    # A log density is linear in x, |x|² and 1, so each half of a step is one matrix product.
    terms = np.concatenate([points, squares, np.ones_like(squares)], axis=2)
    dimensions = np.array([view.shape[1] for view in views], dtype=float)[:, None]
    memberships = _stacked(starts).swapaxes(1, 2)
    unused = np.where(memberships.any(axis=2), 0, -NEVER)
    fitted, running = list(starts), np.arange(len(views))
    likelihood = previous = np.full(len(views), np.nan)
    for step in range(MOST_EM_STEPS + 1):
        is_last = (abs(likelihood - previous) < TOLERANCE) | (step == MOST_EM_STEPS)
        coefficients = _log_density(memberships @ terms, dimensions, floor, unused)
        joint = coefficients @ terms.swapaxes(1, 2)
        highest = joint.max(axis=1, keepdims=True)
        memberships = np.exp(joint - highest)
        totals = memberships.sum(axis=1, keepdims=True)
        memberships /= totals
        previous, likelihood = likelihood, (highest + np.log(totals)).sum(axis=(1, 2))
        likelihood /= points.shape[1]
        if is_last.any():
            for view, own in zip(running[is_last], memberships[is_last], strict=True):
                fitted[view] = own[: starts[view].shape[1]].T
            if is_last.all():
                break
            state = running, terms, dimensions, memberships, unused, likelihood, previous
            running, terms, dimensions, memberships, unused, likelihood, previous = (
                each[~is_last] for each in state
            )
    return fitted


def _log_density(
    sums: np.ndarray, dimensions: np.ndarray, floor: float, unused: np.ndarray
) -> np.ndarray:
    """The M-step: from each cluster's sums of x, |x|² and 1 to their weights in its log density."""
    sizes = sums[..., -1] + 10 * np.finfo(float).eps
    averages = sums / sizes[..., None]
    mean_squares = np.einsum("vkd,vkd->vk", averages[..., :-2], averages[..., :-2])
    variances = (averages[..., -2] - mean_squares) / dimensions + floor
    weights = averages / variances[..., None]
    weights[..., -2] = -0.5 / variances
    spread = dimensions * np.log(variances) + mean_squares / variances
    weights[..., -1] = np.log(sizes) - spread / 2 + unused
    return weights


def _full_em(points: np.ndarray, start: np.ndarray, floor: float) -> np.ndarray:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    if start.shape[1] < 2:
        return start
    sizes = start.sum(axis=0)
    means = start.T @ points / sizes[:, None]
    variances = start.T @ ((points - start @ means) ** 2).mean(axis=1) / sizes + floor
    mixture = GaussianMixture(
        len(sizes),
        covariance_type="full",
        tol=TOLERANCE,
        reg_covar=floor,
        max_iter=MOST_EM_STEPS,
        weights_init=sizes / len(points),
        means_init=means,
        precisions_init=(1 / variances)[:, None, None] * np.eye(points.shape[1]),
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return mixture.fit(points).predict_proba(points)
