"""Logistic regression over named features, kept as plain numbers so that it stores as JSON."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

Features = Mapping[str, np.ndarray]
DIGITS = 4


class Logistic(NamedTuple):
    weights: dict[str, float]
    bias: float

    def probability(self, features: Features) -> np.ndarray:
        score = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        return np.clip(expit(score), 1e-4, 1 - 1e-4)


def fit_coefficients(
    rows: np.ndarray | sparse.csr_matrix, labels: np.ndarray, weights: np.ndarray, *, c: float
) -> tuple[np.ndarray, float]:
    """Coefficients and bias. One blank row of each class lets a single class be fitted too."""
    blank = np.zeros((2, rows.shape[1]))
    padded = sparse.vstack([rows, blank], "csr") if sparse.issparse(rows) else np.r_[rows, blank]
    scaled = weights / weights.mean() if len(weights) else weights
    fitted = LogisticRegression(C=c, solver="newton-cg", tol=1e-6).fit(
        padded, np.r_[labels, 0, 1], sample_weight=np.r_[scaled, 0.5, 0.5]
    )
    return fitted.coef_[0], float(fitted.intercept_[0])


def fit_logistic(
    features: Sequence[Features], labels: np.ndarray, weights: np.ndarray, *, c: float
) -> Logistic:
    """Fit on standardised columns, and fold the scaling into the weights."""
    names = list(features[0])
    rows = np.column_stack([np.concatenate([part[name] for part in features]) for name in names])
    mean, spread = (rows.mean(axis=0), rows.std(axis=0)) if len(rows) else (np.zeros(len(names)), 1)
    spread = np.where(spread > 1e-6, spread, np.inf)
    coefficients, bias = fit_coefficients((rows - mean) / spread, labels, weights, c=c)
    coefficients = (coefficients / spread).round(DIGITS)
    return Logistic(
        dict(zip(names, coefficients.tolist(), strict=True)),
        round(bias - float(coefficients @ mean), DIGITS),
    )
