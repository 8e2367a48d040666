"""Compare a fresh run of the study with the committed results: ``make verify``."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

# Other processors round differently, which can turn a tie in a clustering or an order.
ABSOLUTE, RELATIVE = 0.01, 0.02
# Columns that such a turned tie moves by more: (absolute, relative).
P_VALUE, COUNT = (0.05, 0.25), (2, 0.1)
# Text that repeats the numbers, or thresholds them; the numbers themselves are compared.
DERIVED = re.compile(r"^ours$|(^|[_ ])(mark|stars)($|_)")


def _tolerance(column: str, values: pd.Series) -> tuple[float, float]:
    if "p" in column.split("_"):
        return P_VALUE
    return COUNT if values.abs().max() > 20 else (ABSOLUTE, RELATIVE)


def differences(committed: Path, fresh: Path) -> Iterator[str]:
    """A line for each table or column that differs by more than its tolerance."""
    names = sorted({path.name for folder in (committed, fresh) for path in folder.glob("*.csv")})
    if not names:
        yield f"{committed} holds no results"
    for name in names:
        if missing := [folder for folder in (committed, fresh) if not (folder / name).exists()]:
            yield f"{name}: not in {missing[0]}"
            continue
        old, new = pd.read_csv(committed / name), pd.read_csv(fresh / name)
        if list(old) != list(new) or len(old) != len(new):
            yield f"{name}: other columns or another number of rows"
            continue
        for column in old:
            if DERIVED.search(column):
                continue
            if old[column].dtype.kind in "if" and new[column].dtype.kind in "if":
                absolute, relative = _tolerance(column, old[column])
                same = np.isclose(new[column], old[column], relative, absolute, equal_nan=True)
            else:
                same = (old[column] == new[column]) | (old[column].isna() & new[column].isna())
            for row in np.flatnonzero(~same)[:5]:
                was, now = old[column][row], new[column][row]
                yield f"{name}, line {row + 2} ({old.iloc[row, 0]}): {column} was {was}, is {now}"


def main() -> None:
    committed, fresh = map(Path, sys.argv[1:])
    if found := list(differences(committed, fresh)):
        sys.exit("\n".join([*found, "Not verified."]))
    print(f"Verified: every verdict is the same, and every table in {committed} within tolerance.")


if __name__ == "__main__":
    main()
