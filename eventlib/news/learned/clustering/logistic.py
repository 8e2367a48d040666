"""Logistic regression over named features, kept as plain numbers so that it stores as JSON.

scikit-learn's can pull weights only towards zero. These are pulled towards a starting model's.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

Features = Mapping[str, np.ndarray]
DIGITS = 4


class Logistic(NamedTuple):
    weights: dict[str, float]
    bias: float

    def probability(self, features: Features) -> np.ndarray:
        weights = np.fromiter(self.weights.values(), float)
        score = self.bias + weights @ np.array([features[name] for name in self.weights], float)
        return np.minimum(np.maximum(expit(score), 1e-4), 1 - 1e-4)


def fit_coefficients(
    rows: np.ndarray | sparse.csr_matrix,
    labels: np.ndarray,
    weights: np.ndarray,
    *,
    c: float,
    offset: np.ndarray | float = 0.0,
) -> tuple[np.ndarray, float]:
    """Coefficients and a bias to add to each row's ``offset``; ``c`` is as in scikit-learn.

    The bias is fitted as if there were half a blank row of each class, so one class is enough.
    """
    scaled = weights / weights.mean() if len(weights) else weights
    signs, columns = 1 - 2.0 * labels, rows.T
    # Scaling each unknown by its curvature lets the search end in a few steps.
    squares = rows.multiply(rows) if sparse.issparse(rows) else rows**2  # type: ignore[union-attr]
    scale = np.r_[squares.T @ scaled / 6 + 1 / c, scaled.sum() / 6 + 0.25] ** -0.5

    def loss_and_gradient(point: np.ndarray) -> tuple[float, np.ndarray]:
        coefficients, bias = point[:-1] * scale[:-1], point[-1] * scale[-1]
        against = signs * (rows @ coefficients + bias + offset)
        slope = scaled * signs * expit(against)
        loss = scaled @ np.logaddexp(0, against) + coefficients @ coefficients / (2 * c)
        loss += np.logaddexp(0, bias) - bias / 2
        gradient = np.append(columns @ slope + coefficients / c, slope.sum() + expit(bias) - 0.5)
        return loss, gradient * scale

    best = optimize.minimize(
        loss_and_gradient, 0 * scale, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}
    )
    found = best.x * scale
    return found[:-1], float(found[-1])


def stacked(parts: Sequence[Features]) -> dict[str, np.ndarray]:
    """Several articles' features, end to end."""
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def fit_logistic(
    features: Features,
    labels: np.ndarray,
    weights: np.ndarray,
    *,
    c: float,
    start: Logistic | None = None,
    held: float = 0.0,
) -> Logistic:
    """Fit on standardised columns, and fold the scaling into the weights.

    On its way from the start's to its best value, the bias is ``held`` back by that share.
    """
    rows = np.column_stack(list(features.values()))
    if not len(rows):
        known = start.weights if start else {}
        return Logistic({n: known.get(n, 0.0) for n in features}, start.bias if start else 0.0)
    prior = np.array([start.weights.get(name, 0.0) if start else 0.0 for name in features])
    prior_bias = start.bias if start else 0.0
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    spread = np.where(spread > 1e-6, spread, np.inf)
    moved, bias = fit_coefficients(
        (rows - mean) / spread, labels, weights, c=c, offset=rows @ prior + prior_bias
    )
    moved = (moved / spread).round(DIGITS)
    return Logistic(
        dict(zip(features, (prior + moved).round(DIGITS).tolist(), strict=True)),
        round(prior_bias + (1 - held) * bias - float(moved @ mean), DIGITS),
    )
