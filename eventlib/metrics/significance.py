"""Intervals and tests that respect dependence: whole groups are resampled, never their items.

A group is an article, an incident or a topic. Each function first sums its items by group, so
resampling only re-sums.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 2000
PERMUTATIONS = 10_000
ROUNDING_ERROR = 1e-9


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        value, low, high = self.texts(spec or ".3f")
        return f"{value} [no interval]" if np.isnan(self.low) else f"{value} [{low}, {high}]"

    def texts(self, spec: str) -> tuple[str, str, str]:
        """The three numbers as text. A limit gains the decimals that show its side of zero.

        >>> Estimate(0.0123, -0.0002, 0.0251).texts("+z.3f")
        ('+0.012', '-0.0002', '+0.025')
        """
        return _number(self.value, spec), _limit(self.low, spec), _limit(self.high, spec)


def _rounds_to_zero(number: float, spec: str) -> bool:
    return bool(np.isfinite(number)) and not re.search("[1-9]", format(number, spec))


def _number(number: float, spec: str) -> str:
    """What prints as zero has no sign, which would put it on one side."""
    if abs(number) < ROUNDING_ERROR or _rounds_to_zero(number, spec):
        return format(0.0, spec.replace("+", ""))
    return format(number, spec)


def _limit(limit: float, spec: str) -> str:
    while abs(limit) >= ROUNDING_ERROR and _rounds_to_zero(limit, spec):
        start, decimals, kind = re.split(r"(?:\.(\d+))?(?=[fF%]$)", spec, maxsplit=1)
        spec = f"{start}.{int(decimals or 6) + 1}{kind}"
    return _number(limit, spec)


def _sum_by_group(rows: np.ndarray, groups: Iterable[str]) -> np.ndarray:
    listed = groups if isinstance(groups, np.ndarray) else list(groups)
    names, group_of_row = np.unique(listed, return_inverse=True)
    sums = np.zeros((len(names), *rows.shape[1:]))
    np.add.at(sums, group_of_row, rows)
    return sums


# Drawing costs far more than summing, and a table's many effects all draw the same.
@lru_cache(maxsize=16)
def _resamples(n_groups: int, n_seeds: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """How often each resample takes each group, and each seed."""
    generator = np.random.default_rng(seed)
    of_groups, of_seeds = (
        generator.multinomial(n, np.full(n, 1 / n), size=RESAMPLES) for n in (n_groups, n_seeds)
    )
    return of_groups.astype(float), of_seeds


@lru_cache(maxsize=2)
def _signs(n_groups: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).choice([-1.0, 1.0], size=(PERMUTATIONS, n_groups))


def bootstrap(
    counts: ArrayLike,
    groups: Iterable[str],
    statistic: Callable[[np.ndarray], np.ndarray],
    *,
    seed: int = 0,
) -> Estimate:
    """A statistic of summed counts, with a percentile interval over resampled groups.

    ``counts`` has a row for each item. ``statistic`` maps rows of column totals to one value each.
    Where a method has seeds, ``counts`` is items by seeds by columns, and seeds are resampled too.
    """
    sums = _sum_by_group(np.asarray(counts, dtype=float), groups)
    if not len(sums):
        return Estimate(np.nan, np.nan, np.nan)
    sums = sums.reshape(len(sums), -1, sums.shape[-1])
    n_groups, n_seeds, _ = sums.shape
    value = float(statistic(sums.mean(axis=1).sum(axis=0, keepdims=True))[0])
    if n_groups == 1:
        return Estimate(value, np.nan, np.nan)
    of_groups, of_seeds = _resamples(n_groups, n_seeds, seed)
    totals = (np.tensordot(of_groups, sums, 1) * of_seeds[..., None]).mean(axis=1)
    low, high = np.percentile(statistic(totals), [2.5, 97.5])
    return Estimate(value, float(low), float(high))


def permutation_p(differences: ArrayLike, groups: Iterable[str], *, seed: int = 0) -> float:
    """Two-sided p of a paired test that flips the sign of whole groups. Ties count against it."""
    sums = _sum_by_group(np.asarray(differences, dtype=float), groups)
    as_extreme = np.abs(_signs(len(sums), seed) @ sums) >= abs(sums.sum()) - 1e-12
    return float((as_extreme.sum() + 1) / (PERMUTATIONS + 1))


def holm(p_values: ArrayLike) -> np.ndarray:
    """Holm's step-down correction.

    >>> holm([0.01, 0.04, 0.03]).round(2).tolist()
    [0.03, 0.06, 0.06]
    """
    raw = np.asarray(p_values, dtype=float)
    rising = np.argsort(raw, kind="stable")
    corrected = np.empty_like(raw)
    corrected[rising] = np.maximum.accumulate(raw[rising] * np.arange(len(raw), 0, -1))
    return np.minimum(corrected, 1.0)


def stars(p_value: float) -> str:
    """Two stars under 0.01, one under 0.05."""
    return "**" if p_value < 0.01 else "*" if p_value < 0.05 else ""
