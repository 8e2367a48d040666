"""A table as its reader sees it: cells of text, and LaTeX."""

import re
import unicodedata
from typing import Any

import pandas as pd

from eventlib.errors import InputError
from eventlib.metrics.significance import Estimate
from eventlib.study.effects import measures_in
from eventlib.study.wording import NAMES, named

Row = list[str]

LONGEST_UNWRAPPED_CELL = 45
# pandas escapes LaTeX's own signs. pdfLaTeX misprints these too, or stops at them.
IN_MATH = {"<": "<", ">": ">", "|": "|", "≥": r"\geq", "≤": r"\leq", "−": "-"}


def as_text(view: pd.DataFrame) -> pd.DataFrame:
    """Every cell as it is printed. A column "X stars" is printed after the values of "X"."""
    view = view.rename(columns=str)
    in_percent = is_paper_shaped(list(view)) and (view.select_dtypes("number").to_numpy() > 2).any()
    cells = view.map(_cell, decimals=1 if in_percent else 3)
    for name in list(view):
        if f"{name} stars" in view:
            cells[name] += cells.pop(f"{name} stars").replace("–", "")
    return cells


def _cell(value: Any, decimals: int) -> str:
    if pd.isna(value):
        return "–"
    return f"{value:z.{decimals}f}" if isinstance(value, float) else str(value)


def is_paper_shaped(columns: Row) -> bool:
    """Whether these are the columns that ``as_table1`` or ``as_table3`` gives."""
    results = [name.removesuffix(" stars").rpartition(" ")[2] for name in columns[2:]]
    return columns[:1] == ["corpus"] and set(results) == {"paper", "ours"}


def papers_columns(columns: Row) -> Row:
    """The heading over each pair of "paper" and "ours"."""
    return [name.removesuffix(" paper") for name in columns if name.endswith(" paper")]


def holds_numbers(rows: list[Row]) -> list[bool]:
    """For each column, whether it holds results, and not words."""
    number = re.compile(r"[-+−< ]*\d(?!.*[a-z]{3})")
    return [any(map(number.match, cells)) for cells in zip(*rows, strict=True)]


def count_labels(rows: list[Row]) -> int:
    """How many columns name a row, before the first that holds results."""
    numeric = holds_numbers(rows)
    return numeric.index(True, 1) if True in numeric[1:] else 1


def to_latex(table: pd.DataFrame, *, all_intervals: bool = False) -> str:
    """A ``tabular`` that needs only ``booktabs``, from a result of either ``compare_`` function.

    The gain has its interval, and so has each score if ``all_intervals``, which makes the table
    much wider. The papers' shapes have their stars, and two levels of headings. Any other
    DataFrame is printed as it is.
    """
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"to_latex takes a DataFrame, not a {type(table).__name__}")
    if any(table.index.names):
        table = table.reset_index()
    if measures_in(table):
        table = _with_intervals_inline(table, all_intervals)
    cells = as_text(table).replace(r"\s+", " ", regex=True)
    columns, rows = list(cells), cells.to_numpy().tolist()
    alignment = "".join(_alignment(cells[name].tolist()) for name in columns)
    if columns[:1] == ["corpus"] and rows:
        cells["corpus"] = cells["corpus"].mask(cells["corpus"] == cells["corpus"].shift(), "")
    if is_paper_shaped(columns):
        headings = [name.rpartition(" ")[::2] for name in columns[2:]]
        cells.columns = pd.MultiIndex.from_tuples([("", name) for name in columns[:2]] + headings)
    return _for_pdflatex(
        cells.to_latex(index=False, escape=True, column_format=alignment, multicolumn_format="c")
    )


def _with_intervals_inline(table: pd.DataFrame, all_intervals: bool) -> pd.DataFrame:
    """One column for each measure of a comparison, under its name in prose."""
    shown, headings = named(table), {}
    for measure in measures_in(table):
        spec = "+.3f" if measure == "gain" else ".3f"
        if measure == "gain" or all_intervals:
            numbers = table[[measure, f"{measure}_low", f"{measure}_high"]].to_numpy(float)
            texts = [format(Estimate(*row), spec) for row in numbers]
            shown[measure] = pd.Series(texts, index=table.index).where(table[measure].notna())
        shown = shown.drop(columns=[f"{measure}_low", f"{measure}_high"])
        headings[measure] = NAMES.get(measure, measure)
    if "gain" in headings and "against" in shown and shown["against"].nunique() == 1:
        headings["gain"] = f"gain over {shown.pop('against').iloc[0]}"
    return shown.rename(columns=headings)


def _alignment(cells: Row) -> str:
    """Numbers go to the right, unless stars would then push their digits out of line."""
    if any(len(cell) > LONGEST_UNWRAPPED_CELL for cell in cells):
        return r"p{0.3\linewidth}"
    return "r" if all(re.fullmatch(r"[-+–\d.,\[\] ]*", cell) for cell in cells) else "l"


def _for_pdflatex(latex: str) -> str:
    latex = re.sub(r"(?<=[\s\[(])-(?=\d)", "−", latex)
    # After a line break, a bracket or a star would be read as its option.
    latex = re.sub(r"^(?=[\[*])", "{}", latex, flags=re.MULTILINE)
    return "".join(map(_letter, latex))


def _letter(letter: str) -> str:
    if letter in IN_MATH:
        return f"${IN_MATH[letter]}$"
    name = unicodedata.name(letter, "").replace("LAMDA", "LAMBDA")
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name):
        return f"$\\{greek[2].lower() if greek[1] == 'SMALL' else greek[2].capitalize()}$"
    return letter
