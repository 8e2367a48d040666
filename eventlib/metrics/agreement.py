"""Fleiss's kappa (1971, 1981), overall and for each label."""

from collections.abc import Sequence

import numpy as np


def agreement_counts(ratings: Sequence[Sequence[str]], labels: Sequence[str]) -> np.ndarray:
    """A row for each item: how often it got each label, then its disagreement over each.

    ``ratings`` has one sequence for each of the m raters. With x the raters who chose a label, the
    disagreement is x (m - x) / (m - 1). Kappa needs only the column totals.
    """
    raters = len(ratings)
    votes = np.array(
        [[given.count(label) for label in labels] for given in zip(*ratings, strict=True)]
    ).reshape(-1, len(labels))
    return np.hstack([votes, votes * (raters - votes) / (raters - 1)])


def kappa_of_totals(totals: np.ndarray, label: int | None = None) -> np.ndarray:
    """One less the ratio of observed to chance disagreement; NaN where chance gives none."""
    votes, observed = np.split(totals, 2, axis=-1)
    chance = votes * (1 - votes / votes.sum(axis=-1, keepdims=True))
    chosen = slice(None) if label is None else slice(label, label + 1)
    with np.errstate(invalid="ignore"):
        return 1 - observed[..., chosen].sum(axis=-1) / chance[..., chosen].sum(axis=-1)
