"""From scores to effects: the one kind of table behind every exhibit and verdict.

*Scores* have a row for each ``case`` and ``method``, with the ``group`` (topic) that is resampled,
and a column for each measure. A case that is scored several times counts once, with its mean.
Where there is a column ``seed``, seeds are resampled too.

*Effects* have the columns that they were grouped by, then ``method``, ``against``, ``measure``,
``cases``, ``value``, ``low`` and ``high``. The interval is 95%.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.errors import InputError
from eventlib.metrics.pairs import PairCounts, pairwise_f1
from eventlib.metrics.significance import Estimate, bootstrap, holm, permutation_p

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
    if isinstance(against, Iterable) and not isinstance(against, str):
        against = list(against)
    rows = []
    for key, cell in _cells(scores, by, of, measures):
        for method, other in _comparisons(against, list(cell)):
            sides = [cell[method]] if other is None else [cell[method], cell[other]]
            for measure in measures:
                found = _effect(sides, measure, seed, equal_topics, test and other is not None)
                rows.append((*key, method, other, getattr(measure, "name", measure), *found))
    table = pd.DataFrame(rows, columns=[*by, *COLUMNS, *TESTS])
    if not test:
        return table.drop(columns=TESTS)
    tested = table.dropna(subset="p").groupby(["method", "against"])["p"]
    return table.assign(p_holm=tested.transform(holm))


class _Scores(NamedTuple):
    """One method's rows in one cell of the table. Cases and groups are numbered in sorted order."""

    cases: np.ndarray
    groups: np.ndarray
    seeds: np.ndarray
    columns: dict[str, np.ndarray]


def _columns_of(measure: str | Pooled) -> list[str]:
    return [measure] if isinstance(measure, str) else list(measure.columns)


def _cells(
    scores: pd.DataFrame, by: Sequence[str], of: str, measures: Sequence[str | Pooled]
) -> Iterator[tuple[tuple[Any, ...], dict[Any, _Scores]]]:
    """Each value of ``by``, with its scores by method. As arrays, they are far quicker to pair."""
    if scores.empty:
        return
    scores = scores.dropna(subset=["group", "case"]).reset_index(drop=True)
    cases = scores.groupby(["group", "case"]).ngroup().to_numpy()
    groups = scores.groupby("group").ngroup().to_numpy()
    names = {name for measure in measures for name in _columns_of(measure)}
    columns = {name: scores[name].to_numpy(float, na_value=np.nan) for name in names}
    seeds = scores.reindex(columns=["seed"])["seed"].to_numpy(float, na_value=np.nan)
    for key, cell in scores[list({*by, of})].groupby(list(by), sort=False):
        by_method = {}
        for method, own in cell.groupby(of, sort=False):
            rows = own.index.to_numpy()
            values = {name: column[rows] for name, column in columns.items()}
            by_method[method] = _Scores(cases[rows], groups[rows], seeds[rows], values)
        yield key, by_method


def _comparisons(against: Any, methods: list[Any]) -> list[tuple[Any, Any]]:
    """The pairs of (method, other) that ``methods`` can make; other is None for an own score."""
    if isinstance(against, list):
        pairs = against
    else:
        pairs = [(method, against) for method in methods if method != against]
    return [(one, other) for one, other in pairs if one in methods and other in [*methods, None]]


def _effect(
    sides: list[_Scores], measure: str | Pooled, seed: int, equal_topics: bool, test: bool
) -> tuple[Any, ...]:
    """The cases, estimate and test of one method's score, or of its difference from another's."""
    groups, values = _paired(sides, _columns_of(measure))
    weights = 1 / np.bincount(groups)[groups] if equal_topics else np.ones(len(groups))
    weights = weights.reshape(-1, 1, 1)

    def score(totals: np.ndarray, cases: np.ndarray) -> np.ndarray:
        return totals[:, 0] / cases if isinstance(measure, str) else measure.statistic(totals)

    def statistic(totals: np.ndarray) -> np.ndarray:
        by_side, cases = np.hsplit(totals[:, :-1], len(sides)), totals[:, -1]
        own = score(by_side[0], cases)
        return own if len(sides) == 1 else own - score(by_side[1], cases)

    # Each side's columns, and then a column of ones that counts the cases.
    ones = np.ones_like(values[0][..., :1])
    counts = np.dstack([*values, ones]) * weights
    estimate = np.round(bootstrap(counts, groups, statistic, seed=seed), 12)
    if not (test and isinstance(measure, str)):
        return len(groups), *estimate, *[np.nan] * len(TESTS)
    gaps = ((values[0] - values[1]) * weights).mean(axis=1)[:, 0].round(10)
    wins, ties, losses = (gaps > 0).sum(), (gaps == 0).sum(), (gaps < 0).sum()
    return len(groups), *estimate, wins, ties, losses, permutation_p(gaps, groups, seed=seed)


def _paired(sides: list[_Scores], columns: list[str]) -> tuple[np.ndarray, list[np.ndarray]]:
    """The groups of the cases that every side scores, and each side's cases x seeds x columns."""
    cases, first_rows = np.unique(sides[0].cases, return_index=True)
    seeds = np.unique(np.concatenate([side.seeds for side in sides]))
    seeds = seeds[~np.isnan(seeds)]
    scored = np.ones(len(cases), dtype=bool)
    values = []
    for side in sides:
        shared = np.isin(side.cases, cases)
        overall = _means(side, columns, shared, cases)
        scored &= ~np.isnan(overall).any(axis=1)
        layers = [_means(side, columns, shared & (side.seeds == seed), cases) for seed in seeds]
        # A method with no seed scores the same under each.
        layers = [np.where(np.isnan(layer), overall, layer) for layer in layers]
        values.append(np.stack(layers or [overall], axis=1))
    return sides[0].groups[first_rows][scored], [each[scored] for each in values]


def _means(side: _Scores, columns: list[str], rows: np.ndarray, cases: np.ndarray) -> np.ndarray:
    """For each of ``cases``, the mean of each column over the chosen rows; NaN if it has none."""
    places = np.searchsorted(cases, side.cases[rows])
    means = np.full((len(cases), len(columns)), np.nan)
    for index, name in enumerate(columns):
        values = side.columns[name][rows]
        known = ~np.isnan(values)
        totals = np.bincount(places[known], values[known], minlength=len(cases))
        counts = np.bincount(places[known], minlength=len(cases))
        np.divide(totals, counts, out=means[:, index], where=counts > 0)
    return means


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


def measures_in(table: pd.DataFrame) -> list[str]:
    """The columns that have an interval beside them, as in what ``compare_orderers`` gives."""
    return [str(name) for name in table if f"{name}_low" in table and f"{name}_high" in table]


def stack_measures(table: pd.DataFrame) -> pd.DataFrame:
    """Effects from such a table: each of its rows becomes one for each measure that it has."""
    table = table.reset_index(drop=True)
    parts = [
        table.assign(
            measure=name, value=table[name], low=table[f"{name}_low"], high=table[f"{name}_high"]
        )
        for name in measures_in(table)
    ]
    if not parts:
        raise InputError("the table has no estimates with intervals; pass one of shape='long'")
    return pd.concat(parts).sort_index(kind="stable").dropna(subset="value").reset_index(drop=True)


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The tables one below another. Unlike ``pd.concat``, it takes none, and skips empty ones."""
    filled = [table for table in tables if len(table)]
    return (
        pd.concat(filled, ignore_index=True)
        if filled
        else pd.DataFrame(columns=["corpus", *COLUMNS])
    )
