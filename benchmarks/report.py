"""Time by interleaved repeats, and keep measures in benchmarks/results/ and docs/accuracy.md.

Run by itself, it measures nothing, and writes the page's tables again from the results.
"""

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
RESULTS = FOLDER / "results"
PAGE = FOLDER.parent / "docs" / "accuracy.md"
MAIN_ROWS = {
    "automata": "excess|all eight|speed over|ten times",
    "grouping": "held out: (eventlib|gain over TF-IDF with dates)",
    "ordering": "^(parse|order) ",
    "sentences": "F1, (eventlib|spaCy)|gain over spaCy's parser",
    "story": "^(?!.*earlier release)",
    "throughput": "^(cluster|order), |command|memory",
    "timelines": "F1: story|named on most days|all four",
    "updating": "events, pair F1|key days",
    "weighted_clustering": "^time|speed",
}
"""The measures that the page shows of a long result."""
INCIDENT_METHODS = ["rules of 0.3.0", "judge", "bundled judge"]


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
    """Write results/NAME.csv, and its table on the page."""
    table = pd.DataFrame(
        [(measure, unit, *_summary(value)) for measure, value, unit in rows],
        columns=["measure", "unit", "value", "low", "high", "spread"],
    )
    print(f"\n{name}\n{table.to_string(index=False)}")
    machine = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
    write_whole(RESULTS / f"{name}.csv", table.assign(machine=machine).to_csv(index=False))
    write_tables()


def write_tables() -> None:
    """Put the table of results/NAME.csv between the page's marks <!-- NAME --> and <!-- end -->."""
    marks = re.compile(r"<!-- (\w+) -->.*?<!-- end -->", re.DOTALL)
    text = PAGE.read_text(encoding="utf-8")
    write_whole(PAGE, marks.sub(lambda found: _block(found[1]), text))


def _block(name: str) -> str:
    table = pd.read_csv(RESULTS / f"{name}.csv", dtype=str, keep_default_na=False)
    table["value"] = [_cell(row) for row in table.to_dict("records")]
    if name == "incidents":
        shown = _by_method(table)
    else:
        is_main = [bool(re.search(MAIN_ROWS.get(name, ""), each)) for each in table["measure"]]
        shown = table.loc[is_main, ["measure", "value"]]
    rows = [list(shown), ["---"] * shown.shape[1], *shown.to_numpy().tolist()]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    machine = f", measured on {table['machine'][0]}" if "machine" in table else ""
    source = f"From [{name}.csv](../benchmarks/results/{name}.csv){machine}."
    return "\n".join([f"<!-- {name} -->", *lines, "", source, "<!-- end -->"])


def _by_method(table: pd.DataFrame) -> pd.DataFrame:
    """A column for each method. Only the shootings have enough rows with no check to score them."""
    is_scored = (table["corpus"] == "shootings") | ~table["measure"].str.contains("check")
    scores = table[is_scored & (table["less"] == "")]
    wide = scores.pivot_table("value", ["corpus", "measure"], "method", "first", sort=False)
    return wide[INCIDENT_METHODS].fillna("").reset_index()


def _cell(row: Mapping[Any, str]) -> str:
    amount = f"{row['value']} {row.get('unit', '')}".strip()
    if not row["low"]:
        return amount
    kind = "range " if row.get("spread", "").startswith("range") else ""
    return f"{amount} ({kind}{row['low']} to {row['high']})"


def _summary(value: Any) -> tuple[str, str, str, str]:
    if isinstance(value, Estimate):
        return *map(_rounded, value), "95% interval"
    if np.ndim(value):
        return *map(_rounded, np.percentile(value, [50, 0, 100])), f"range of {len(value)}"
    return str(value) if isinstance(value, int) else _rounded(value), "", "", ""


def _rounded(value: float) -> str:
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")


if __name__ == "__main__":
    write_tables()
