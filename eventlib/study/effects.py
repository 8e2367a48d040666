"""From scores to effects: the one kind of table behind every exhibit and verdict.

*Scores* have a row for each ``case`` and ``method``, with the ``group`` (topic) that is resampled,
and a column for each measure. A case that is scored several times counts once, with its mean.
Where there is a column ``seed``, seeds are resampled too.

*Effects* have the columns that they were grouped by, then ``method``, ``against``, ``measure``,
``cases``, ``value``, ``low`` and ``high``. The interval is 95%.
"""

from collections.abc import Callable, Iterable, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.evaluation.pairs import PairCounts, pairwise_f1
from eventlib.evaluation.significance import Estimate, bootstrap, holm, permutation_p

COLUMNS = ["method", "against", "measure", "cases", "value", "low", "high"]
TESTS = ["wins", "ties", "losses", "p"]


class Pooled(NamedTuple):
    """A measure that is no mean over cases, but a statistic of the totals of some columns."""

    name: str
    columns: Sequence[str]
    statistic: Callable[[np.ndarray], np.ndarray]


POOLED_F1 = Pooled("pooled_f1", PairCounts._fields, pairwise_f1)


def effects_of(
    scores: pd.DataFrame,
    *measures: str | Pooled,
    seed: int,
    by: Sequence[str] = ("corpus",),
    against: str | float | Iterable[tuple[str, str]] | None = None,
    of: str = "method",
    equal_topics: bool = False,
    test: bool = False,
) -> pd.DataFrame:
    """Each method's score or, given ``against``, its difference from another on the same cases.

    ``against`` is one method, or pairs of (method, other). ``of`` names the column that holds what
    is compared. ``equal_topics`` gives each group one vote, however many cases it has. ``test``
    adds a paired permutation test of mean differences, with Holm's correction over a pair's rows.
    """
    pairs: list[tuple[Any, Any]] = []
    if isinstance(against, Iterable) and not isinstance(against, str):
        pairs = list(against)
    rows = []
    for key, cell in scores.groupby(list(by), sort=False):
        parts = dict(list(cell.groupby(of, sort=False)))
        for method, other in pairs or [(name, against) for name in parts if name != against]:
            names = [method] if other is None else [method, other]
            for measure in measures if parts.keys() >= set(names) else ():
                tables = [parts[name] for name in names]
                found = _effect(tables, measure, seed, equal_topics, test and other is not None)
                rows.append((*key, method, other, getattr(measure, "name", measure), *found))
    table = pd.DataFrame(rows, columns=[*by, *COLUMNS, *TESTS])
    if not test:
        return table.drop(columns=TESTS)
    tested = table.dropna(subset="p").groupby(["method", "against"])["p"]
    return table.assign(p_holm=tested.transform(holm))


effects = effects_of


def _effect(
    tables: list[pd.DataFrame], measure: str | Pooled, seed: int, equal_topics: bool, test: bool
) -> tuple[Any, ...]:
    columns = [measure] if isinstance(measure, str) else list(measure.columns)
    groups, sides = _paired(tables, columns)
    size = groups.map(groups.value_counts()) if equal_topics else np.ones(len(groups))
    weights = 1 / np.asarray(size, dtype=float).reshape(-1, 1, 1)

    def statistic(totals: np.ndarray) -> np.ndarray:
        first, *second = (
            side[:, 0] / totals[:, -1] if isinstance(measure, str) else measure.statistic(side)
            for side in np.hsplit(totals[:, :-1], len(sides))
        )
        return first - sum(second)

    counts = np.dstack([*sides, np.ones_like(sides[0][..., :1])]) * weights
    estimate = np.round(bootstrap(counts, groups, statistic, seed=seed), 12)
    if not (test and isinstance(measure, str)):
        return len(groups), *estimate, *[np.nan] * len(TESTS)
    gaps = ((sides[0] - sides[1]) * weights).mean(axis=1)[:, 0].round(10)
    signs = (gaps > 0).sum(), (gaps == 0).sum(), (gaps < 0).sum()
    return len(groups), *estimate, *signs, permutation_p(gaps, groups, seed=seed)


def _paired(tables: list[pd.DataFrame], columns: list[str]) -> tuple[pd.Index, list[np.ndarray]]:
    """The groups of the cases that all tables score, and each table's cases x seeds x columns."""
    means = [table.groupby(["group", "case"])[columns].mean().dropna() for table in tables]
    cases = means[0].index.intersection(means[-1].index)
    seeds = sorted({seed for t in tables if "seed" in t for seed in t["seed"].dropna().unique()})
    sides = []
    for table, mean in zip(tables, means, strict=True):
        # A method with no seed scores the same under each.
        under = [
            table[table["seed"] == seed].groupby(["group", "case"])[columns].mean().reindex(cases)
            for seed in seeds
        ]
        layers = [layer.fillna(mean) for layer in under] or [mean.reindex(cases)]
        sides.append(np.stack([layer.to_numpy(float) for layer in layers], axis=1))
    return cases.get_level_values("group"), sides


def select(table: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows whose columns have these values; a list gives a choice."""
    for column, value in values.items():
        table = table[table[column].isin(value if isinstance(value, list) else [value])]
    return table


def widened(effects: pd.DataFrame, count: int | None = None) -> pd.DataFrame:
    """The rows that have an interval, widened for ``count`` comparisons or for their number.

    This is Bonferroni's correction, with each half of an interval scaled as a normal one would be.
    """
    known = effects.dropna(subset="low")
    quantile = NormalDist().inv_cdf
    factor = quantile(0.025 / max(count or len(known), 1)) / quantile(0.025)
    value = known["value"]
    low, high = (value + factor * (known[end] - value) for end in ("low", "high"))
    return known.assign(low=low, high=high)


def estimates(table: pd.DataFrame) -> list[Estimate]:
    """Each row's value and interval, ready for a format such as ``f"{estimate:+.2f}"``."""
    return [Estimate(*row) for row in table[["value", "low", "high"]].to_numpy(float)]


def as_effects(table: pd.DataFrame, value: str, low: str = "", high: str = "") -> pd.DataFrame:
    """A table whose estimates are in other columns: by default ``value``_low and ``value``_high."""
    low, high = low or f"{value}_low", high or f"{value}_high"
    return table.assign(value=table[value], low=table[low], high=table[high])
