"""Find near copies: the versions of one wire story, which count as one source."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

COPIED_SHARE = 0.6
"""An article is a copy if a longer one holds this share of its runs of three terms."""
_AT_ONCE = 200


def first_copies(count: int, article: np.ndarray, stems: Sequence[Sequence[str]]) -> list[int]:
    """For each of ``count`` documents, the first of those that are copies of it.

    ``stems`` has each sentence's terms in order, and ``article`` its document.
    """
    runs = _runs_of_three(count, article, stems)
    sizes, by_run = np.diff(runs.indptr), runs.T.tocsr()
    longest_first = np.argsort(-sizes, kind="stable")
    # Comparing with the fullest version alone keeps a chain of updates from becoming one source.
    versions: dict[int, list[int]] = {}
    is_fullest = np.zeros(count, dtype=bool)
    for start in range(0, count, _AT_ONCE):
        documents = longest_first[start : start + _AT_ONCE]
        shared_runs = (runs[documents] @ by_run).toarray()
        for document, shared in zip(documents.tolist(), shared_runs, strict=True):
            holders = np.flatnonzero(
                is_fullest & (shared >= max(COPIED_SHARE * sizes[document], 1))
            )
            fullest = int(holders[sizes[holders].argmax()]) if len(holders) else document
            is_fullest[fullest] = True
            versions.setdefault(fullest, []).append(document)
    first = {}
    for family in versions.values():
        first.update(dict.fromkeys(family, min(family)))
    return [first[document] for document in range(count)]


def _runs_of_three(count: int, article: np.ndarray, stems: Sequence[Sequence[str]]) -> csr_matrix:
    number_of: dict[str, int] = {}
    numbers = (number_of.setdefault(term, len(number_of)) for row in stems for term in row)
    flat = np.fromiter(numbers, dtype=np.int64)
    sentence = np.repeat(np.arange(len(stems)), np.array([len(row) for row in stems], dtype=int))
    starts = np.flatnonzero(sentence[:-2] == sentence[2:])
    base = len(number_of)
    codes = (flat[starts] * base + flat[starts + 1]) * base + flat[starts + 2]
    kinds, column = np.unique(codes, return_inverse=True)
    entries = np.ones(len(starts), dtype=np.int32), (article[sentence[starts]], column)
    return csr_matrix(entries, shape=(count, len(kinds))).sign()
