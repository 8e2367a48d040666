"""Average-link clustering, from a matrix of all pairs or, for many items, without one."""

from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_matrix
from scipy.spatial.distance import squareform

_FEW = 200
"""Up to this many rows, the matrix is small and much quicker."""


def link_matrix(similarity: np.ndarray, threshold: float) -> list[list[int]]:
    """Join groups while their mean similarity, at most 1 for a pair, reaches ``threshold``."""
    if len(similarity) < 2:
        return [[item] for item in range(len(similarity))]
    # Rounding lets equal similarities tie alike on every machine.
    distances = (1 - squareform(similarity, checks=False)).round(9).clip(min=0)
    groups: dict[int, list[int]] = {}
    for item, label in enumerate(
        fcluster(linkage(distances, "average"), 1 - threshold, "distance")
    ):
        groups.setdefault(label, []).append(item)
    return list(groups.values())


def link_vectors(vectors: csr_matrix, threshold: float, most: int) -> Iterator[list[int]]:
    """The groups of :func:`link_matrix` on dot products, in memory linear in the rows.

    It follows a chain of nearest neighbours until two groups choose each other, and joins those.
    A group that outgrows ``most`` is given up at once, and takes no further part.
    """
    count = vectors.shape[0]
    if count <= min(_FEW, most):
        yield from link_matrix((vectors @ vectors.T).toarray(), threshold)
        return
    by_term = vectors.T.tocsr()
    members = {item: [item] for item in range(count)}
    label, size, is_open = np.arange(count), np.ones(count), np.ones(count, dtype=bool)
    chain: list[int] = []
    while members:
        chain = chain or [next(iter(members))]
        group = chain[-1]
        total = csr_matrix(np.ones((1, len(members[group])))) @ vectors[members[group]]
        sums = np.bincount(label, (total @ by_term).toarray()[0], minlength=count)
        means = (is_open * sums / (size * size[group])).round(9)
        means[group] = 0
        nearest = int(means.argmax())
        if means[nearest] < threshold:
            is_open[chain.pop()] = False
            yield sorted(members.pop(group))
        elif len(chain) > 1 and means[chain[-2]] >= means[nearest] - 1e-8:
            other, chain = chain[-2], chain[:-2]
            label[members[group]] = other
            members[other] += members.pop(group)
            size[other], is_open[group] = len(members[other]), False
            if size[other] > most:
                is_open[other] = False
                yield sorted(members.pop(other))
        else:
            chain.append(nearest)
