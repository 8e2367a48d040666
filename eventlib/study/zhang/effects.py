"""Scores as a table for each method, and back."""

from collections.abc import Iterable, Mapping

import pandas as pd

from eventlib.study.effects import COLUMNS

PeerScores = Mapping[str, pd.DataFrame]


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The tables one below another. Unlike ``pd.concat``, it takes none, and skips empty ones."""
    filled = [table for table in tables if len(table)]
    return (
        pd.concat(filled, ignore_index=True)
        if filled
        else pd.DataFrame(columns=["corpus", *COLUMNS])
    )


def by_method(scores: pd.DataFrame) -> PeerScores:
    """For each method a row a case, with its mean over the seeds."""
    keys = ["corpus", "group", "case"]
    return {
        str(name): own.groupby(keys, sort=False)[["tau", "ac"]].mean().reset_index()
        for name, own in scores.groupby("method", sort=False)
    }


def tidy(scores: PeerScores) -> pd.DataFrame:
    """The reverse of :func:`by_method`: one table, with a column ``method``."""
    return stack(table.assign(method=name, case=table.index) for name, table in scores.items())
