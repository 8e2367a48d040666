"""Released: the first layout of an F1 table, with a method's score and gain on one row."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from eventlib.evaluation.pairs import PairCounts
from eventlib.evaluation.significance import stars
from eventlib.study.effects import effects
from eventlib.study.runners import score_at_oracle_k
from eventlib.study.runners import trials as trials

pooled_scores = partial(score_at_oracle_k, pooled=True)
_RELEASED = {"case": "article", "method": "algorithm"}


def released(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns=_RELEASED)


def tidy(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns={old: new for new, old in _RELEASED.items()})


def wide_table(
    scores: pd.DataFrame, cell: Sequence[str], against: str = "baseline"
) -> pd.DataFrame:
    scores, keys = tidy(scores), [*cell, "method"]
    table = effects(scores, "f1", by=cell, seed=0)[[*keys, "value", "low", "high", "cases"]]
    means = scores.groupby([*keys, "case"])[list(PairCounts._fields)].mean()
    totals = means.groupby(keys).sum().apply(lambda row: PairCounts(*row), axis=1)
    for name in ("precision", "recall", "f1"):
        table = table.join(
            totals.map(getattr(PairCounts, name).fget).rename(f"pooled_{name}"), keys
        )
    gains = effects(scores, "f1", by=cell, against=against, seed=0, test=True)
    gains = gains.drop(columns=["against", "measure", "cases"])
    gains = gains.rename(columns={"value": "gain", "low": "gain_low", "high": "gain_high"})
    table = table.rename(columns={"value": "f1", "cases": "articles"}).merge(gains, "left", keys)
    return released(table.assign(mark=table["p_holm"].map(stars)))
