"""Seeded splits that keep each incident or topic on one side."""

from collections.abc import Iterable, Sequence

import numpy as np

from eventlib.documents import Article
from eventlib.errors import InputError


def shuffled_groups(groups: Iterable[str], *, seed: int | Sequence[int]) -> list[str]:
    """The distinct groups, in an order that only the seed decides."""
    names = sorted(set(groups))
    return [names[index] for index in np.random.default_rng(seed).permutation(len(names))]


def split_articles(
    articles: Sequence[Article], *, seed: int, run: int = 0, share: float = 0.5
) -> tuple[list[Article], list[Article]]:
    """Training and test articles, with ``share`` of the groups in training.

    For one seed and run, a smaller share's training articles are among a larger share's.
    """
    names = shuffled_groups((article.group for article in articles), seed=[seed, run])
    if len(names) < 2:
        raise InputError(f"a split needs articles of 2 topics or more, not {len(names)}")
    training = set(names[: min(max(round(share * len(names)), 1), len(names) - 1)])
    return (
        [article for article in articles if article.group in training],
        [article for article in articles if article.group not in training],
    )


def assign_folds(groups: Iterable[str], *, folds: int, seed: int) -> dict[str, int]:
    """Each group's cross-validation fold."""
    return {name: index % folds for index, name in enumerate(shuffled_groups(groups, seed=seed))}
