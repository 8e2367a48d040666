"""Linear heads over named features, kept as plain numbers.

A head gives each example one score for each of its outputs. The functions ``each_of``, ``one_of``
and ``one_or_none`` turn scores into chances, and ``fit_head`` fits a head for any of them.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

DIGITS = 2
FEWEST_USES = 3
"""A feature that fewer examples have is dropped, which also keeps rare names out of a model."""
SMALLEST_WEIGHT = 0.03
Example = Mapping[str, float]
"""Features by name. One that is not there is 0."""


@dataclass(frozen=True)
class Head:
    """Each feature has one weight for each output."""

    weights: Mapping[str, Sequence[float]]

    def scores(self, examples: Sequence[Example]) -> np.ndarray:
        outputs = len(next(iter(self.weights.values())))
        scores = np.zeros((len(examples), outputs))
        for row, features in zip(scores, examples, strict=True):
            if known := [name for name in features if name in self.weights]:
                values = np.array([features[name] for name in known], dtype=float)
                row += values @ np.array([self.weights[name] for name in known])
        return scores


def each_of(scores: np.ndarray) -> np.ndarray:
    """Each output is true or false by itself."""
    return 1 / (1 + np.exp(-scores.clip(-30, 30)))


def one_of(scores: np.ndarray) -> np.ndarray:
    """Exactly one of an example's outputs is true."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def one_or_none(scores: np.ndarray, groups: np.ndarray | None = None) -> np.ndarray:
    """At most one example is true, or one in each group. What is left is the chance of none.

    >>> one_or_none(np.log([[2.0], [1.0]])).ravel().tolist()
    [0.5, 0.25]
    """
    groups = np.zeros(len(scores), dtype=int) if groups is None else groups
    odds = np.exp(scores.clip(-30, 30))
    return odds / (1 + np.bincount(groups, odds[:, 0]))[groups, None]


def log_odds(chance: float) -> float:
    bounded = min(max(chance, 0.01), 0.99)
    return float(np.log(bounded / (1 - bounded)))


def fit_head(
    examples: Sequence[Example],
    truth: np.ndarray,
    *,
    groups: np.ndarray | None = None,
    is_exclusive: bool = False,
    penalty: float = 1.0,
) -> Head:
    """Maximum likelihood with a ridge penalty. ``truth`` has a 0 or 1 for each example and output.

    It is for ``one_or_none`` if there are ``groups``, ``one_of`` if ``is_exclusive``, and otherwise
    ``each_of``.
    """
    from scipy import optimize
    from sklearn.feature_extraction import DictVectorizer

    uses = Counter(name for example in examples for name in example)
    columns = DictVectorizer().fit([{name: 1 for name in uses if uses[name] >= FEWEST_USES}])
    rows, outputs = columns.transform(examples), truth.shape[1]
    # Scaling each unknown by its curvature lets the search end in fewer steps.
    step = (np.asarray(rows.power(2).sum(axis=0)).T / 20 + penalty) ** -0.5
    loss_of = _loss(truth, groups, is_exclusive)

    def loss_and_gradient(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point.reshape(-1, outputs) * step
        loss, chances = loss_of(rows @ weights)
        gradient = rows.T @ (chances - truth) + penalty * weights
        return loss + penalty * (weights**2).sum() / 2, (gradient * step).ravel()

    start = np.zeros(len(step) * outputs)
    best = optimize.minimize(
        loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-5}
    )
    fitted = zip(columns.feature_names_, best.x.reshape(-1, outputs) * step, strict=True)
    kept = ((name, weight) for name, weight in fitted if abs(weight).max() >= SMALLEST_WEIGHT)
    return Head({name: weight.round(DIGITS).tolist() for name, weight in kept})


def _loss(
    truth: np.ndarray, groups: np.ndarray | None, is_exclusive: bool
) -> Callable[[np.ndarray], tuple[float, np.ndarray]]:
    """From scores to their negative log likelihood, and their chances."""

    def loss_of(scores: np.ndarray) -> tuple[float, np.ndarray]:
        if groups is not None:
            normaliser = np.log1p(np.bincount(groups, np.exp(scores[:, 0].clip(max=30))))
            chances = one_or_none(scores, groups)
        elif is_exclusive:
            normaliser, chances = np.logaddexp.reduce(scores, axis=1), one_of(scores)
        else:
            normaliser, chances = np.logaddexp(0, scores), each_of(scores)
        return float(normaliser.sum() - (scores * truth).sum()), chances

    return loss_of
