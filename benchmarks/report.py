"""Print a benchmark's measures and keep them in benchmarks/results/."""

import os
import platform
from pathlib import Path
from typing import Any

import pandas as pd


def write_results(name: str, rows: list[dict[str, Any]]) -> None:
    """``rows`` have ``measure``, ``value`` and ``unit``, and perhaps ``target`` and ``met``."""
    table = pd.DataFrame(rows, columns=["measure", "value", "unit", "target", "met"])
    table["value"] = table["value"].map(lambda value: float(f"{value:.4g}"))
    print(f"\n{name}\n{table.to_string(index=False, na_rep='')}")
    table["machine"] = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
    folder = Path(__file__).with_name("results")
    folder.mkdir(exist_ok=True)
    table.to_csv(folder / f"{name}.csv", index=False, lineterminator="\n")
