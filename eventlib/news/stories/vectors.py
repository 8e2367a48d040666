"""Sparse rows from bags of terms."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_matrix

Term = TypeVar("Term", bound=Hashable)
_PAIRS_AT_ONCE = 20_000


def term_matrix(bags: Iterable[Mapping[Term, float]]) -> tuple[csr_matrix, list[Term]]:
    """A row for each bag and a column for each term, in the order in which they first appear.

    Unlike scikit-learn's vectorisers it takes empty input, and costs little on a short story.
    """
    column: dict[Term, int] = {}
    columns: list[int] = []
    values: list[float] = []
    ends = [0]
    for bag in bags:
        columns.extend([column.setdefault(term, len(column)) for term in bag])
        values.extend(bag.values())
        ends.append(len(columns))
    shape = len(ends) - 1, len(column)
    return csr_matrix((values, columns, ends), shape=shape, dtype=float), list(column)


def novelty_of(terms: Iterable[str], usual: Mapping[str, float]) -> np.ndarray:
    """Each term's inverse frequency in news at large."""
    return -np.log([min(usual.get(term, 0) + 0.005, 0.99) for term in terms])


def rows_holding(matrix: csr_matrix) -> np.ndarray:
    """For each column, the number of rows in which it is not zero."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def weighted(matrix: csr_matrix, weights: np.ndarray) -> csr_matrix:
    """Each column multiplied by its weight."""
    values = matrix.data * weights[matrix.indices]
    return csr_matrix((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def unit_vectors(matrix: csr_matrix, weights: np.ndarray) -> csr_matrix:
    """:func:`weighted`, with each row that is not empty scaled to length 1."""
    vectors = weighted(matrix, weights)
    row = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    vectors.data /= np.sqrt(np.bincount(row, vectors.data**2))[row]
    return vectors


def row_products(vectors: csr_matrix, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The dot product of each row in ``one`` with the row beside it in ``other``."""
    products = np.zeros(len(one))
    for start in range(0, len(one), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        products[part] = vectors[one[part]].multiply(vectors[other[part]]).sum(axis=1).A1
    return products
