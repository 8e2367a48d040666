"""Fit the learned orderer to extracts whose picks stand in the reference order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from eventlib.documents import Article, Extract
from eventlib.news.learned.ordering.features import Evidence, Features, gather_evidence
from eventlib.news.learned.ordering.model import (
    OrderingModel,
    PairModel,
    Weights,
    adjacency_features,
    weigh,
)

# Inverse strengths of the L2 penalty. The precedence features overlap, and need a strong one.
PRECEDENCE_C = 0.001
ADJACENCY_C = 0.1


class Example(NamedTuple):
    """An extract, listed in its reference order, with its evidence."""

    extract: Extract
    evidence: Evidence


def examples_of(extracts: Sequence[Extract]) -> list[Example]:
    return [Example(extract, gather_evidence(extract)) for extract in extracts]


def without_sources(extract: Extract) -> Extract:
    """The same sentences in the same order, each as an undated article of its own."""
    documents = tuple(Article(extract.id, (extract.sentence(pick),)) for pick in extract.picks)
    picks = tuple((document, 0) for document in range(len(documents)))
    return replace(extract, documents=documents, picks=picks)


def fit_orderer(extracts: Sequence[Extract]) -> OrderingModel:
    bare = [without_sources(extract) for extract in extracts]
    return OrderingModel(fit_pairs(examples_of(extracts)), fit_pairs(examples_of(bare)))


def fit_pairs(examples: Sequence[Example]) -> PairModel:
    """Fit precedence, then adjacency, which also reads how sure the precedence is."""
    gaps = [_reference_gaps(example) for example in examples]
    gap = _off_diagonals(gaps)
    # An extract of n sentences has about n squared pairs, but should count only n times.
    share = _off_diagonals([np.full(each.shape, 1 / len(each)) for each in gaps])
    evidence = [example.evidence for example in examples]
    precedence = _regress([each.precedence for each in evidence], gap > 0, share, PRECEDENCE_C)
    features = [adjacency_features(each, weigh(precedence, each.precedence)) for each in evidence]
    return PairModel(precedence, _regress(features, gap == 1, None, ADJACENCY_C))


def _reference_gaps(example: Example) -> np.ndarray:
    """How many places after the row's sentence the reference puts the column's."""
    ranks = np.array([example.extract.picks.index(pick) for pick in example.evidence.picks])
    return ranks[None, :] - ranks[:, None]


def _off_diagonals(matrices: Sequence[np.ndarray]) -> np.ndarray:
    return np.concatenate([matrix[_off_diagonal(len(matrix))] for matrix in matrices])


@cache
def _off_diagonal(size: int) -> np.ndarray:
    return ~np.eye(size, dtype=bool)


def _regress(
    features: Sequence[Features], labels: np.ndarray, shares: np.ndarray | None, c: float
) -> Weights:
    """Weights for the features in their own units, rounded so that they compare across machines."""
    names = list(features[0])
    rows = np.column_stack([_off_diagonals([each[name] for each in features]) for name in names])
    scale = np.sqrt((rows**2).mean(axis=0))
    scale[scale == 0] = 1
    regression = LogisticRegression(C=c, fit_intercept=False, solver="newton-cholesky", tol=1e-8)
    slopes = regression.fit(rows / scale, labels, sample_weight=shares).coef_[0] / scale
    return dict(zip(names, slopes.round(5).tolist(), strict=True))
