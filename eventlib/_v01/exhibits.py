"""The plainest exhibit: a table of numbers, saved and shown as it is."""

from collections.abc import Callable

import pandas as pd

from eventlib.study.results import Results


def shown_as(name: str, title: str) -> Callable[[Results, pd.DataFrame], None]:
    """A helper that saves one table under ``name``, and shows it."""
    return lambda results, table: results.show_numbers(name, table, title)
