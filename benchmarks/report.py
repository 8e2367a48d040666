"""Time by interleaved repeats, and keep measures in benchmarks/results/ and docs/accuracy.md."""

import gc
import os
import platform
import re
import time
import tracemalloc
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from eventlib.atomic import write_whole
from eventlib.metrics.significance import Estimate

Name = TypeVar("Name")
Row = tuple[str, Any, str]
"""A measure, its value and its unit. The value is a number, an Estimate, or an array of repeats."""

FOLDER = Path(__file__).parent


def seconds(action: Callable[[], object]) -> float:
    gc.collect()
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def interleaved(
    actions: Mapping[Name, Callable[[], object]], repeats: int = 5
) -> dict[Name, np.ndarray]:
    """Each action's seconds, round by round.

    A slow spell of the machine falls on all the actions of a round, so divide one array by another
    for a ratio. Every other round runs backwards, so that none always comes first.
    """
    times = {name: np.zeros(repeats) for name in actions}
    for repeat in range(repeats):
        for name in reversed(times) if repeat % 2 else times:
            times[name][repeat] = seconds(actions[name])
    return times


def peak_megabytes(action: Callable[[], object]) -> float:
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def write_results(name: str, rows: Iterable[Row]) -> None:
    """Write results/NAME.csv, and the table between the page's marks for NAME."""
    table = pd.DataFrame(
        [(measure, unit, *_summary(value)) for measure, value, unit in rows],
        columns=["measure", "unit", "value", "low", "high", "spread"],
    )
    print(f"\n{name}\n{table.to_string(index=False)}")
    machine = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
    write_whole(
        FOLDER / "results" / f"{name}.csv", table.assign(machine=machine).to_csv(index=False)
    )

    lines = [f"<!-- {name} -->", "| measure | value | spread |", "|---|---|---|"]
    for measure, unit, value, low, high, spread in table.itertuples(index=False):
        amount = f"{value} {unit}".strip()
        lines.append(f"| {measure} | {amount} | {spread and f'{low} to {high} ({spread})'} |")
    source = f"From [{name}.csv](../benchmarks/results/{name}.csv), measured on {machine}."
    block = "\n".join([*lines, "", source, "<!-- end -->"])
    page = FOLDER.parent / "docs" / "benchmarks.md"
    marks = re.compile(f"<!-- {name} -->.*?<!-- end -->", re.DOTALL)
    text, found = marks.subn(lambda _: block, page.read_text(encoding="utf-8"))
    write_whole(page, text if found else f"{text}\n## {name.capitalize()}\n\n{block}\n")


def _summary(value: Any) -> tuple[str, str, str, str]:
    if isinstance(value, Estimate):
        return *map(_rounded, value), "95% interval"
    if np.ndim(value):
        return *map(_rounded, np.percentile(value, [50, 0, 100])), f"range of {len(value)}"
    return str(value) if isinstance(value, int) else _rounded(value), "", "", ""


def _rounded(value: float) -> str:
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")
