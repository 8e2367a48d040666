"""Phrases and views made from tables of effects, so that no caption can contradict its numbers."""

from collections.abc import Iterable, Sequence

import pandas as pd

from eventlib.evaluation.significance import stars
from eventlib.study.effects import estimates

NAMES = {"casie": "CASIE", "gvc": "GVC", "muc": "MUC", "ceo": "CEO", "spark": "SPARK"}
NAMES |= {"ecbplus": "ECB+", "storyline": "EventStoryLine", "tau": "τ", "ac": "AC", "f1": "F1"}
NAMES |= {"pooled_f1": "pooled F1"}


def named(table: pd.DataFrame) -> pd.DataFrame:
    """The table with corpora and measures spelt as in prose."""
    return table.replace(dict.fromkeys(("corpus", "measure"), NAMES))


def series(parts: Iterable[str]) -> str:
    """
    >>> series("abc"), series("a")
    ('a, b and c', 'a')
    """
    *most, last = list(parts) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def labels(effects: pd.DataFrame, by: Sequence[str] = ("corpus",)) -> list[str]:
    """Each row's first ``by`` column, with the others in brackets."""
    rows = named(effects)[list(by)].astype(str).to_numpy()
    return [first + f" ({', '.join(rest)})" * bool(rest) for first, *rest in rows]


def listing(effects: pd.DataFrame, spec: str = "+z.3f", by: Sequence[str] = ("corpus",)) -> str:
    """
    >>> listing(pd.DataFrame({"corpus": ["gvc"], "value": 2, "low": 1, "high": 3}), "g")
    '2 [1, 3] on GVC'
    """
    pairs = zip(estimates(effects), labels(effects, by), strict=True)
    return series(f"{estimate:{spec}} on {label}" for estimate, label in pairs)


def tally(effects: pd.DataFrame) -> str:
    """A difference is clear if its interval excludes zero."""
    higher, lower = (effects["low"] > 0).sum(), (effects["high"] < 0).sum()
    return f"clearly higher in {higher} and clearly lower in {lower} of {len(effects)}"


def compares(effects: pd.DataFrame) -> str:
    """The verb for a method, from its gains over another on each corpus."""
    if (effects["low"] > 0).all():
        return "beats"
    return "loses to" if (effects["high"] < 0).all() else "does not consistently beat"


def span(values: Iterable[float], spec: str = "g") -> str:
    """
    >>> span([3, 1, 2]), span([1, 1])
    ('1 to 3', '1')
    """
    if not (listed := sorted(values)):
        return "(no case)"
    low, high = f"{listed[0]:{spec}}", f"{listed[-1]:{spec}}"
    return low if low == high else f"{low} to {high}"


def view(
    effects: pd.DataFrame, rows: Sequence[str], across: str = "corpus", spec: str = "z.3f"
) -> pd.DataFrame:
    """A table to read: each estimate with its interval, and with stars where it has ``p_holm``."""
    marks = effects["p_holm"].map(stars) if "p_holm" in effects else [""] * len(effects)
    cells = [f"{e:{spec}}{mark}" for e, mark in zip(estimates(effects), marks, strict=True)]
    table = named(effects).assign(cell=cells)
    table[list(rows)] = table.reindex(columns=rows).astype(object).fillna("")
    order = table[list(rows)].drop_duplicates()
    wide = table.pivot(index=list(rows), columns=across, values="cell")[table[across].unique()]
    return order.merge(wide.rename_axis(columns=None).reset_index())
