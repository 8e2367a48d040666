"""Average-link clustering, from a matrix of all pairs or, for many items, without one."""

from collections.abc import Iterator

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_matrix
from scipy.spatial.distance import squareform

_FEW = 200
"""Up to this many rows, the matrix is small and much quicker."""
_KEPT = 300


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
    recent: dict[int, np.ndarray] = {}

    def take_products(group: int) -> np.ndarray:
        """Each row's summed dot products with a group's. Those of the latest groups are kept."""
        if group in recent:
            return recent.pop(group)
        rows = vectors[members[group]]
        terms, column = np.unique(rows.indices, return_inverse=True)
        return by_term[terms].T @ np.bincount(column, rows.data)

    chain: list[int] = []
    while members:
        chain = chain or [next(reversed(recent or members))]
        group = chain[-1]
        products = take_products(group)
        means = is_open * np.bincount(label, products, minlength=count) / (size * size[group])
        means[group] = 0
        nearest = int(means.round(9).argmax())
        if means[nearest] < threshold or size[group] > most:
            is_open[chain.pop()] = False
            yield sorted(members.pop(group))
        elif len(chain) > 1 and means[chain[-2]] >= means[nearest] - 1e-8:
            other, chain = chain[-2], chain[:-2]
            recent[other] = products + take_products(other)
            label[members[group]] = other
            members[other] += members.pop(group)
            size[other], is_open[group] = len(members[other]), False
            if size[other] > most:
                chain.append(other)
        else:
            recent[group] = products
            chain.append(nearest)
        if len(recent) > _KEPT:
            del recent[next(iter(recent))]
