"""Linear heads over named features and an encoder's vectors, kept as plain numbers.

A head gives each example one score for each of its outputs. The functions ``each_of``, ``one_of``
and ``one_or_none`` turn scores into chances, and ``fit_head`` fits a head for any of them.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

DIGITS = 3
FEWEST_USES = 3
"""A feature that fewer examples have is dropped, which also keeps rare names out of a model."""
SMALLEST_WEIGHT = 0.02
NO_VECTOR = np.zeros(0, dtype=np.float32)


class Example(NamedTuple):
    features: Mapping[str, float]
    vector: np.ndarray = NO_VECTOR


@dataclass(frozen=True)
class Head:
    """``dense`` has a row for each dimension of the vector, or none if vectors are not used."""

    weights: Mapping[str, np.ndarray]
    dense: np.ndarray

    def scores(self, examples: Sequence[Example]) -> np.ndarray:
        scores = np.zeros((len(examples), self.dense.shape[1]))
        for row, (features, vector) in zip(scores, examples, strict=True):
            if known := [name for name in features if name in self.weights]:
                values = np.array([features[name] for name in known], dtype=float)
                row += values @ np.array([self.weights[name] for name in known])
            if len(self.dense):
                row += vector @ self.dense
        return scores

    def stored(self) -> dict[str, Any]:
        weights = {name: weight.tolist() for name, weight in self.weights.items()}
        return {"weights": weights, "dense": self.dense.T.tolist()}

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Head":
        weights = {name: np.array(weight) for name, weight in stored["weights"].items()}
        return cls(weights, np.array(stored["dense"]).T)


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
    vector_scale: float = 0.0,
) -> Head:
    """Maximum likelihood with a ridge penalty. ``truth`` has a 0 or 1 for each example and output.

    It is for ``one_or_none`` if there are ``groups``, ``one_of`` if ``is_exclusive``, and otherwise
    ``each_of``. A higher ``vector_scale`` penalises the vectors less, and 0 leaves them out.
    """
    from scipy import optimize
    from sklearn.feature_extraction import DictVectorizer

    uses = Counter(name for example in examples for name in example.features)
    columns = DictVectorizer(dtype=np.float32).fit([{n: 1 for n in uses if uses[n] >= FEWEST_USES}])
    sparse = columns.transform(example.features for example in examples)
    vectors = [example.vector if vector_scale else NO_VECTOR for example in examples]
    dense = vector_scale * np.array(vectors, dtype=np.float32)
    named, outputs = sparse.shape[1], truth.shape[1]
    # Scaling each unknown by its curvature lets the search end in fewer steps.
    squares = np.r_[np.asarray(sparse.power(2).sum(axis=0)).ravel(), (dense**2).sum(axis=0)]
    step = (squares[:, None] / 20 + penalty) ** -0.5
    loss_of = _loss(truth, groups, is_exclusive)

    def loss_and_gradient(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point.reshape(-1, outputs) * step
        scores = sparse @ weights[:named] + dense @ weights[named:].astype(np.float32)
        loss, chances = loss_of(scores)
        errors = (chances - truth).astype(np.float32)
        gradient = np.r_[sparse.T @ errors, (errors.T @ dense).T] + penalty * weights
        return loss + penalty * (weights**2).sum() / 2, (gradient * step).ravel()

    start = np.zeros(len(step) * outputs)
    best = optimize.minimize(
        loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-5}
    )
    fitted = best.x.reshape(-1, outputs) * step
    weights = {
        name: weight.round(DIGITS)
        for name, weight in zip(columns.feature_names_, fitted[:named], strict=True)
        if abs(weight).max() >= SMALLEST_WEIGHT
    }
    return Head(weights, (vector_scale * fitted[named:]).round(DIGITS))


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
