"""Phrases made from result tables, so that no caption can contradict its numbers."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from eventlib.evaluation.significance import Estimate

GAIN = ("gain", "gain_low", "gain_high")


def select(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The rows whose columns have these values."""
    for column, value in values.items():
        table = table[table[column] == value]
    return table


def estimates(
    table: pd.DataFrame, columns: Sequence[str], *, by: Sequence[str] = ("corpus",)
) -> dict[str, Estimate]:
    """The value, low and high ``columns`` of each row, named by its ``by`` columns."""
    return {
        ", ".join(str(row[name]) for name in by): Estimate(*(row[name] for name in columns))
        for _, row in table.iterrows()
    }


def listing(effects: Mapping[str, Estimate], spec: str = "+.3f") -> str:
    """
    >>> listing({"casie": Estimate(2, 1, 3), "gvc": Estimate(0, -1, 1)}, "g")
    '2 [1, 3] on casie and 0 [-1, 1] on gvc'
    """
    parts = [f"{effect:{spec}} on {name}" for name, effect in effects.items()]
    return (" and " if len(parts) == 2 else "; ").join(parts)


def tally(effects: Iterable[Estimate]) -> str:
    """A difference is clear if its 95% interval excludes zero.

    >>> tally([Estimate(2, 1, 3), Estimate(0, -1, 1)])
    'clearly higher in 1 and clearly lower in 0 of 2 cells'
    """
    listed = list(effects)
    higher, lower = sum(e.low > 0 for e in listed), sum(e.high < 0 for e in listed)
    return f"clearly higher in {higher} and clearly lower in {lower} of {len(listed)} cells"


def compares(effects: Iterable[Estimate]) -> str:
    """The verb for a method, from its gains over another on each corpus.

    >>> compares([Estimate(2, 1, 3), Estimate(0, -1, 1)])
    'does not consistently beat'
    """
    listed = list(effects)
    if all(effect.low > 0 for effect in listed):
        return "beats"
    return "loses to" if all(e.high < 0 for e in listed) else "does not consistently beat"


def span(values: Iterable[float], spec: str = "g") -> str:
    """
    >>> span([3, 1, 2]), span([1, 1])
    ('1 to 3', '1')
    """
    listed = sorted(values)
    low, high = f"{listed[0]:{spec}}", f"{listed[-1]:{spec}}"
    return low if low == high else f"{low} to {high}"
