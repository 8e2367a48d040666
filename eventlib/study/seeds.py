"""The check across seeds: repeat an experiment, and see whether its finding stays."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd


def across_seeds(
    experiment: Callable[[int], pd.DataFrame | Mapping[str, Any]],
    seeds: Iterable[int],
    finding: Callable[[pd.DataFrame], str] | None = None,
) -> pd.DataFrame:
    """Run ``experiment(seed)`` under each seed, and stack what it returns, with a column ``seed``.

    The experiment returns a table of effects, or a dictionary that makes one row. ``finding``
    puts one seed's table into words, which fill a column ``finding``. Give the result to
    :func:`claim` as ``repeats``, or to :func:`wording.under_seeds` for a sentence.

    >>> across_seeds(lambda seed: {"finding": "even" if seed % 2 == 0 else "odd"}, [1, 2])
       seed finding
    0     1     odd
    1     2    even
    """
    tables = []
    for seed in seeds:
        found = experiment(seed)
        if isinstance(found, pd.DataFrame):
            table = found.assign(seed=seed)
        else:
            table = pd.DataFrame([{"seed": seed, **found}])
        tables.append(table.assign(finding=finding(table)) if finding else table)
    if not tables:
        return pd.DataFrame(columns=["seed", "finding"])
    return pd.concat(tables, ignore_index=True)
