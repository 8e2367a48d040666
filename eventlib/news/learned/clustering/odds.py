"""Chances and log odds. SciPy has these too, but takes longer to import than an article to read."""

import numpy as np


def expit(odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -odds))


def logit(chance: np.ndarray) -> np.ndarray:
    return np.log(chance / (1 - chance))
