"""Effects over a whole corpus, whose 200- and 400-word sets share their topics."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from eventlib.study.effects import Pooled, effects_of, stack
from eventlib.study.zhang import published
from eventlib.study.zhang.cases import METRICS


def by_corpus(scores: pd.DataFrame, *measures: str, **options: Any) -> pd.DataFrame:
    """:func:`effects_of` for orderers, whose ``options`` it takes, such as ``seed``.

    The measures are τ and AC unless others are named. A corpus's 200- and 400-word sets count as
    one, since they share their topics, and each topic has one vote.
    """
    pooled = scores.assign(corpus=scores.corpus.map(published.family_of))
    return effects_of(pooled, *(measures or METRICS), equal_topics=True, **options)


def across_sets(scores: pd.DataFrame, name: str, combine: Callable, **options: Any) -> pd.DataFrame:
    """Effects on ``combine(means)``, where ``means`` has a column for each set, by name."""

    def statistic(totals: np.ndarray) -> np.ndarray:
        sums, counts = np.hsplit(totals, 2)
        return np.ma.filled(combine(np.ma.divide(sums, counts)), 0)

    belongs = pd.get_dummies(scores.corpus, dtype=float)
    sums = {m: belongs.mul(scores[m], axis=0).add_prefix(m) for m in METRICS}
    measures = [Pooled(m, [*sums[m], *belongs], statistic) for m in METRICS]
    wide = pd.concat([scores.assign(corpus=name), belongs, *sums.values()], axis=1)
    return effects_of(wide, *measures, **options)


def long_less_short(scores: pd.DataFrame, **options: Any) -> pd.DataFrame:
    """For each corpus with both lengths, an effect at 400 words less the same at 200."""
    sets = scores[scores.corpus.map(published.length_of).notna()]
    keys = [key for key in ("corpus", "group", "method", "seed") if key in sets]
    sets = sets.groupby(keys, as_index=False)[list(METRICS)].mean()  # a vote a topic at each length
    sets["case"] = sets.corpus
    found = [
        across_sets(part, str(name), lambda means: means[:, 1] - means[:, 0], **options)
        for name, part in sets.groupby(sets.corpus.map(published.family_of), sort=False)
        if part.corpus.nunique() == 2
    ]
    return pd.concat(found or [effects_of(scores[:0], **options)], ignore_index=True)


def by_method(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For each method a row a case, with its mean over the seeds."""
    keys = ["corpus", "group", "case"]
    return {
        str(name): own.groupby(keys, sort=False)[["tau", "ac"]].mean().reset_index()
        for name, own in scores.groupby("method", sort=False)
    }


def tidy(scores: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The reverse of :func:`by_method`: one table, with a column ``method``."""
    return stack(table.assign(method=name, case=table.index) for name, table in scores.items())
