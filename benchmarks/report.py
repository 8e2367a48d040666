"""Print a benchmark's measures, and keep them in benchmarks/results/ and docs/benchmarks.md."""

import os
import platform
import re
from pathlib import Path

import pandas as pd

COLUMNS = ["measure", "value", "unit", "target", "met"]
FOLDER = Path(__file__).parent


def write_results(name: str, rows: list[tuple]) -> None:
    """A row has a measure, its value and unit, and perhaps a target and whether it is met."""
    table = pd.DataFrame([(*row, "", "")[:5] for row in rows], columns=COLUMNS)
    table["value"] = table["value"].map(lambda value: f"{float(f'{value:.3g}'):g}")
    print(f"\n{name}\n{table.to_string(index=False)}")
    machine = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
    (FOLDER / "results").mkdir(exist_ok=True)
    table.assign(machine=machine).to_csv(FOLDER / "results" / f"{name}.csv", index=False)

    lines = [f"<!-- {name} -->", "| measure | value | target |", "|---|---|---|"]
    for measure, value, unit, target, met in table.itertuples(index=False):
        outcome = target and f"{target}: {'met' if met else '**missed**'}"
        lines.append(f"| {measure} | {value} {unit} | {outcome} |")
    block = "\n".join([*lines, "", f"Measured on {machine}.", "<!-- end -->"])
    page = FOLDER.parent / "docs" / "benchmarks.md"
    text = page.read_text(encoding="utf-8")
    text = re.sub(f"<!-- {name} -->.*?<!-- end -->", lambda _: block, text, flags=re.DOTALL)
    page.write_text(text, encoding="utf-8")
