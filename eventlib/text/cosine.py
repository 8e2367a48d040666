"""The cosine between vectors of terms, entities or events."""

import numpy as np


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1, so that dot products are cosines. Rounding noise stays at zero."""
    lengths = np.sqrt((vectors * vectors).sum(axis=1, keepdims=True))
    return vectors / np.where(lengths > 1e-9, lengths, np.inf)


def row_cosines(vectors: np.ndarray) -> np.ndarray:
    """The cosine of every two rows; 0 where either is all zero."""
    unit = unit_rows(vectors)
    return unit @ unit.T


def wide_row_cosines(vectors: np.ndarray) -> np.ndarray:
    """The same but for rounding, and quicker where there are more columns than rows."""
    products = vectors @ vectors.T
    lengths = np.sqrt(products.diagonal())
    scale = 1 / np.where(lengths > 1e-9, lengths, np.inf)
    return products * scale * scale[:, None]
