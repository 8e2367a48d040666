"""Naughton's sentence similarity: the cosine of bags of stemmed content words."""

from collections.abc import Sequence

import numpy as np

from eventlib.text.cosine import row_cosines as row_cosines
from eventlib.text.terms import terms


def term_counts(bags: Sequence[Sequence[str]]) -> np.ndarray:
    """A row for each bag and a column for each distinct term."""
    column: dict[str, int] = {}
    cells = [
        (row, column.setdefault(term, len(column))) for row, bag in enumerate(bags) for term in bag
    ]
    counts = np.zeros((len(bags), len(column)))
    if cells:
        np.add.at(counts, tuple(zip(*cells, strict=True)), 1)
    return counts


def cosine_matrix(sentences: Sequence[str]) -> np.ndarray:
    """The cosine of every two sentences' counts of stems.

    >>> cosine_matrix(["Two men died.", "Two women were dying.", "It was so."]).round(2)[0].tolist()
    [1.0, 0.67, 0.0]
    """
    return row_cosines(term_counts([terms(sentence) for sentence in sentences]))
