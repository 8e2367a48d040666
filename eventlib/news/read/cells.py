"""What a table's cells mean: numbers, events, and the marks of chosen sentences."""

import ast
import json
import re
import warnings
from typing import Any

from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.read.table_layout import Row, Table
from eventlib.news.records import MAX_DEPTH, Record, plain

_BLANKS = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"}
_YES, _NO = {"x", "y", "yes", "t", "true", "✓", "✔", "*"}, {"n", "no", "f", "false", *_BLANKS}
NUMBER = re.compile(r"[-+]?\d{1,15}([.,]\d+)?([eE][-+]?\d\d?)?")


def cell_text(row: Row, role: str | None) -> str:
    return str(row.cells.get(role or "", ""))


def cell_number(row: Row, role: str) -> float:
    if not NUMBER.fullmatch(text := cell_text(row, role)):
        wanted = "x, yes, no, a number or empty" if role == "chosen" else "a number"
        raise InputError(f"{row.place}: {role!r} must be {wanted}, not {brief(text)}")
    return _number_in(text)


def list_in(cell: Any) -> Any:
    """The list that a cell spells out, in JSON or as Python prints it, or else the cell."""
    if not (isinstance(cell, str) and cell.startswith("[") and cell.endswith("]")):
        return cell
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):  # Python warns of unknown escapes.
                return plain(parse(cell), MAX_DEPTH)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            continue
    return cell


def row_events(rows: list[Row], role: str) -> Record:
    """Events may be numbers or names; an empty cell or 0 is no event."""
    marks = [cell_text(row, role).casefold() for row in rows]
    marks = ["0" if mark in {"x", *_BLANKS} else mark for mark in marks]
    for row, mark in zip(rows, marks, strict=True):
        number = _number_in(mark) if NUMBER.fullmatch(mark) else 0
        is_sheet_error = mark.startswith("#") and mark.endswith(("!", "?"))
        if number < 0 or number % 1 or is_sheet_error:
            raise InputError(f"{row.place}: event {mark!r} is not a name or a whole number from 0")
    if all(NUMBER.fullmatch(mark) for mark in marks):
        return {"events": [int(_number_in(mark)) for mark in marks]}
    numbers = {"0": 0}
    events = [numbers.setdefault(mark, len(numbers)) for mark in marks]
    names: Record = {}
    for row, event in zip(rows, events, strict=True):
        if event:
            names.setdefault(str(event), cell_text(row, role))
    return {"events": events, "event_names": names}


def chosen_rows(rows: list[Row], table: Table) -> list[Row]:
    """The extract's rows in its order: by their numbers, or else as they stand."""
    if "chosen" in table.columns:
        rows = sorted(filter(_mark, rows), key=_mark)
    elif "order" in table.columns:
        rows = [row for row in rows if "order" in row.cells]
    if any("order" in row.cells for row in rows):
        rows = sorted(rows, key=lambda row: cell_number(row, "order"))
    return rows


def _mark(row: Row) -> float:
    mark = cell_text(row, "chosen").casefold()
    return 0 if mark in _NO else 1 if mark in _YES else cell_number(row, "chosen")


def _number_in(text: str) -> float:
    return float(text.replace(",", "."))
