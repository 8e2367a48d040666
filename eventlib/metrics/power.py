"""The paired t-test of Zhang, Li and Lu's Table 3, and how many cases it needs."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

LEVEL, POWER = 0.05, 0.8


def t_test(differences: ArrayLike) -> float:
    """The two-tailed p of a paired t-test; 1 if no case differs, or there is only one."""
    values = np.asarray(differences, dtype=float)
    if len(values) < 2 or np.allclose(values, values[0]):
        return float(len(values) < 2 or np.allclose(values, 0))
    return float(stats.ttest_1samp(values, 0).pvalue)


def cases_needed(gap: float, deviation: ArrayLike) -> np.ndarray:
    """Cases for a two-tailed paired t-test to find ``gap``, by the corrected normal formula.

    >>> int(cases_needed(0.5, 1.0))
    34
    """
    critical, margin = stats.norm.ppf([1 - LEVEL / 2, POWER])
    return np.ceil(((critical + margin) * np.asarray(deviation) / gap) ** 2 + critical**2 / 2)


def deviation(totals: np.ndarray) -> np.ndarray:
    """The standard deviation from each row's count, sum and sum of squares."""
    count, total, squares = totals.T
    return np.sqrt(np.maximum(squares - total**2 / count, 0) / np.maximum(count - 1, 1))
