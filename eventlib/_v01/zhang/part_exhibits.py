"""The exhibits of release 0.1.0's notebook 8."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from eventlib._v01.exhibits import shown_as
from eventlib._v01.zhang.table_exhibits import show_effects
from eventlib.study.results import Results


def show_softness(results: Results, tops: Mapping[str, np.ndarray]) -> None:
    rows = [(name, len(top), top.mean(), (top < 0.9).mean()) for name, top in tops.items()]
    table = pd.DataFrame(rows, columns=["mixture", "events", "mean_top_membership", "share_soft"])
    results.show_numbers("zhang_softness", table, "Is the soft layer soft?")


def show_gains(results: Results, name: str, effects: pd.DataFrame, *, title: str) -> None:
    show_effects(results, name, effects, title=title, caption="", row="comparison", series="metric")


show_pooled = show_gains
show_sensitivity = shown_as(
    "zhang_sensitivity", "How far do the unstated settings move the scores?"
)


def show_swap(results: Results, measures: pd.DataFrame, means: pd.DataFrame) -> None:
    results.show_numbers("zhang_alignment", measures, "The rule against people's alignments")
    results.show_numbers("zhang_swap", means, "The peers under each alignment")
