"""Paired differences as one kind of table, and the sentences that describe such a table."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from eventlib.evaluation.significance import Estimate, bootstrap, mean_interval
from eventlib.study.zhang.cases import METRICS
from eventlib.study.zhang.published import family_of, length_of

COLUMNS = ["corpus", "comparison", "metric", "cases", "value", "low", "high"]
METRIC_NAMES = {"tau": "τ", "ac": "AC"}


def stack(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    filled = [table for table in tables if len(table)]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame(columns=COLUMNS)


def difference(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Case by case, the first scores less the second."""
    return first.assign(**{metric: first[metric] - second[metric] for metric in METRICS})


def mean_effects(scores: pd.DataFrame, comparison: str, *, seed: int) -> pd.DataFrame:
    """Each set's mean of each metric, with an interval over resampled topics."""
    rows = [
        (corpus, comparison, metric, len(part), *mean_interval(part[metric], part.group, seed=seed))
        for corpus, part in scores.groupby("corpus", sort=False)
        for metric in METRICS
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def length_effects(differences: pd.DataFrame, comparison: str, *, seed: int) -> pd.DataFrame:
    """For each corpus with both lengths, the mean at 400 words less the mean at 200.

    The two sets share topics, so they are resampled together.
    """

    def gap(totals: np.ndarray) -> np.ndarray:
        means = totals[:, :2] / np.maximum(totals[:, 2:], 1)
        return means[:, 1] - means[:, 0]

    rows = []
    for family, part in differences.groupby(differences.corpus.map(family_of), sort=False):
        belongs = np.column_stack([part.corpus.map(length_of) == n for n in ("200", "400")])
        for metric in METRICS if belongs.any(axis=0).all() else ():
            counts = np.hstack([belongs * part[[metric]].to_numpy(), belongs])
            estimate = bootstrap(counts, part.group, gap, seed=seed)
            rows.append((family, comparison, metric, len(part), *estimate))
    return pd.DataFrame(rows, columns=COLUMNS)


def estimates(effects: pd.DataFrame) -> list[Estimate]:
    return [Estimate(row.value, row.low, row.high) for row in effects.itertuples()]


def tally(effects: pd.DataFrame) -> str:
    """For each metric, how many intervals exclude zero on each side, as a clause."""
    clauses = []
    for metric, part in effects.groupby("metric", sort=False):
        sides = {"above": (part.low > 0).sum(), "below": (part.high < 0).sum()}
        found = " and ".join(f"{side} zero in {count}" for side, count in sides.items() if count)
        found = f"is {found}" if found else f"cannot be told from zero in {len(part)}"
        clauses.append(f"{METRIC_NAMES.get(metric, 'the effect')} {found} of {len(part)}")
    return "; ".join(clauses)


def listing(effects: pd.DataFrame) -> str:
    """Each set's estimate, from a table of one metric."""
    metric = effects.metric.iloc[0]
    pairs = zip(effects.corpus, estimates(effects), strict=True)
    listed = ", ".join(f"{label} {estimate:+z.3f}" for label, estimate in pairs)
    return f"{METRIC_NAMES.get(metric, metric)}: {listed}."


def summary(effects: pd.DataFrame) -> str:
    """For each comparison, its estimates if it has one set, or else their range and tally."""
    sentences = []
    for comparison, part in effects.groupby("comparison", sort=False):
        taus = part[part.metric == "tau"].value
        pairs = zip(part.metric.map(METRIC_NAMES), estimates(part), strict=True)
        found = ", ".join(f"{metric} {estimate:+z.3f}" for metric, estimate in pairs)
        if len(taus) > 1:
            found = f"τ {taus.min():+z.3f} to {taus.max():+z.3f} (by the intervals, {tally(part)})"
        sentences.append(f"{comparison[0].upper()}{comparison[1:]}: {found}.")
    return " ".join(sentences)
