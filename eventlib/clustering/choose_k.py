"""Estimate an article's number of events from its length."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class EventRate(NamedTuple):
    """k = intercept + slope x sentences, rounded, and at least 1."""

    intercept: float
    slope: float

    def k(self, n_sentences: int) -> int:
        return max(round(self.intercept + self.slope * n_sentences), 1)


def fit_event_rate(label_strings: Sequence[str]) -> EventRate:
    """Least squares. A label string has one N for each event.

    >>> fit_event_rate(["NX", "NCNX", "NNXBNC"]).k(20)
    10
    """
    design = [[1, len(string)] for string in label_strings]
    event_counts = [string.count("N") for string in label_strings]
    return EventRate(*np.linalg.lstsq(design, event_counts)[0].round(6).tolist())
