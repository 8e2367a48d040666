"""Choose the few pairs that are worth comparing, when all pairs would be too many.

Each row is listed under some keys, such as its rarest terms. Under each key, it is paired with the
rows that come next in time. So the number of pairs grows in step with the number of rows.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix


class Listing(NamedTuple):
    """Rows, and beside each a key that it is listed under. A row may come several times."""

    rows: np.ndarray
    keys: np.ndarray


def heaviest_terms(vectors: csr_matrix, most: int) -> Listing:
    """Each row, listed under the ``most`` columns in which it has the largest values."""
    rows = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
    heaviest_first = np.lexsort((vectors.indices, -vectors.data.round(9), rows))
    rank = np.arange(len(rows)) - vectors.indptr[rows]
    kept = heaviest_first[rank < most]
    return Listing(rows[kept], vectors.indices[kept])


def neighbours_in_time(
    listings: Iterable[Listing], times: np.ndarray, reach: int, *, earlier_first: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Pair each row with the next ``reach`` rows in time, under each of its keys.

    Each pair comes once, with its lower row first or, if asked, its earlier one.

    >>> listing = Listing(rows=np.arange(4), keys=np.array([7, 7, 8, 7]))
    >>> one, other = neighbours_in_time([listing], times=np.array([3, 1, 2, 2]), reach=1)
    >>> one.tolist(), other.tolist()
    ([0, 1], [3, 3])
    """
    count, codes = len(times), []
    for rows, keys in listings:
        order = np.lexsort((rows, times[rows], keys))
        rows, keys = rows[order], keys[order]
        for step in range(1, reach + 1):
            shares_key = keys[step:] == keys[:-step]
            one, other = rows[:-step][shares_key], rows[step:][shares_key]
            if not earlier_first:
                one, other = np.minimum(one, other), np.maximum(one, other)
            codes.append(one * count + other)
    return np.divmod(np.unique(np.concatenate(codes)), count)
