"""Find the table in a CSV file, a workbook or a DataFrame, and read its rows."""

import csv
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from eventlib.errors import InputError
from eventlib.io.reading.columns import BODIES, find_columns, repeated_name
from eventlib.io.reading.text_file import TextFile
from eventlib.io.records import FORMULA, MAX_LINE_CHARACTERS, Fault, Record, plain

Grid = Callable[[], Iterator[tuple[int, list[Any]]]]
"""Reads a table from its top: each row's number, as a message gives it, and its cells."""

_HEAD_ROWS = 50
_FOOTER = re.compile(r"(grand )?total:?|```", re.IGNORECASE)
_NO_HEADER = "found no header with a column named 'text' (one row an article) or 'sentence'"


@dataclass(frozen=True)
class Row:
    """``cells`` are the known columns by their usual names, ``others`` the rest. None is empty."""

    place: str
    cells: Record
    others: Record
    fault: Fault | None = None


@dataclass(frozen=True)
class Table:
    """``place`` comes before a row's number in a message."""

    place: str
    grid: Grid
    header_number: int
    header: list[Any]
    columns: dict[str, int]

    def rows(self) -> Iterator[Row]:
        others = self._other_columns()
        for number, raw in self.grid():
            cells = [_tidy(cell) for cell in raw]
            if number <= self.header_number or cells == self.header:
                continue
            if self._is_filler(cells):
                continue
            place, fault = f"{self.place} {number}", None
            if any(cell is not None for cell in cells[len(self.header) :]):
                cause = "the row has more cells than the header: put its text in double quotes"
                fault = Fault(f"{place}: {cause}")
            cells += [None] * (len(self.header) - len(cells))
            yield Row(
                place,
                {role: cells[at] for role, at in self.columns.items() if cells[at] is not None},
                {name: cells[at] for name, at in others.items() if cells[at] is not None},
                fault,
            )

    def _is_filler(self, cells: list[Any]) -> bool:
        """An empty row, or a footer such as "Total" that has nothing in the text's column."""
        words = [str(cell) for cell in cells if cell is not None]
        bodies = [at for role, at in self.columns.items() if role in BODIES and at < len(cells)]
        has_text = any(isinstance(cells[at], str) for at in bodies)
        return not words or not has_text and bool(_FOOTER.fullmatch(words[0]))

    def _other_columns(self) -> dict[str, int]:
        others: dict[str, int] = {}
        for index, name in enumerate(self.header):
            if index not in self.columns.values():
                is_usable = name is not None and str(name) not in others
                others[str(name) if is_usable else f"column {index + 1}"] = index
        return others


def delimited_table(file: TextFile) -> Table:
    """The delimiter is the one under which a header shows most known columns, and the rows fit."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    fits = {}
    for delimiter in ",;\t|":
        head = list(islice(_csv_rows(file, delimiter, strict=False), _HEAD_ROWS))
        number, header = _header(head)
        overlong = sum(len(cells) > len(header) for at, cells in head if at > number)
        fits[delimiter] = (len(find_columns(header)), len(header), -overlong)
    delimiter = max(fits, key=fits.__getitem__)
    grid = partial(_csv_rows, file, delimiter)
    if delimiter == "\t" and not _is_readable(grid):
        # Many programs write TSV with no quoting, and a sentence may well begin with a quote.
        grid = partial(grid, quoting=csv.QUOTE_NONE)
    if table := _table(f"{file.name}, line", grid):
        return table
    raise InputError(f"{file.name}: {_NO_HEADER}")


def workbook_tables(path: Path, name: str) -> list[Table]:
    """The table of each visible sheet that has one."""
    book = _workbook(path, name)
    titles = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    book.close()
    tables = [
        _table(f"{name}, sheet {title!r}, row", partial(_sheet_rows, path, name, title))
        for title in titles
    ]
    if found := [table for table in tables if table]:
        return found
    raise InputError(f"{name}: {_NO_HEADER}")


def frame_table(frame: Any) -> Table:
    """Rows are counted from 0, as ``iloc`` does. A named index is a column like any other."""
    if all(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), None)

    def grid() -> Iterator[tuple[int, list[Any]]]:
        yield -1, list(frame.columns)
        yield from enumerate(map(list, cells.itertuples(index=False, name=None)))

    if table := _table("the DataFrame, row", grid):
        return table
    raise InputError(f"the DataFrame: {_NO_HEADER}")


def _table(place: str, grid: Grid) -> Table | None:
    number, header = _header(list(islice(grid(), _HEAD_ROWS)))
    if name := repeated_name(header):
        raise InputError(f"{place} {number}: two columns are named {name!r}; rename one")
    columns = find_columns(header)
    return Table(place, grid, number, header, columns) if columns else None


def _header(head: list[tuple[int, list[Any]]]) -> tuple[int, list[Any]]:
    """The row that names most known columns. Whatever stands above it is a title."""
    number, cells = max(head, key=lambda row: len(find_columns(row[1])), default=(0, []))
    return number, [_tidy(cell) for cell in cells]


def _tidy(cell: Any) -> Any:
    cell = plain(cell)
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if not isinstance(cell, str):
        return cell
    cell = cell.strip()
    return (cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell) or None


def _csv_rows(
    file: TextFile, delimiter: str, *, strict: bool = True, quoting: Any = csv.QUOTE_MINIMAL
) -> Iterator[tuple[int, list[Any]]]:
    lines = file.sound_lines()
    reader = csv.reader(
        lines, delimiter=delimiter, strict=strict, quoting=quoting, skipinitialspace=True
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                f"{file.name}, line {number}: a quoted cell does not end as it should ({error}); "
                'a " inside a cell is written ""'
            ) from error


def _is_readable(grid: Grid) -> bool:
    try:
        for _ in grid():
            pass
    except InputError:
        return False
    return True


def _workbook(path: Path, name: str) -> Any:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles, which we never read.
            return load_workbook(path, read_only=True, data_only=True)
    except (BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{name}: not an .xlsx workbook, or a damaged one ({error})") from error


def _sheet_rows(path: Path, name: str, title: str) -> Iterator[tuple[int, list[Any]]]:
    book = _workbook(path, name)
    try:
        book[title].reset_dimensions()  # Some programs state them wrongly.
        width = 0
        for number, row in enumerate(book[title].iter_rows(), 1):
            width = max(width, len(row))
            yield number, [_shown_value(cell) for cell in row] + [None] * (width - len(row))
    except (BadZipFile, ValueError, SyntaxError) as error:
        raise InputError(f"{name}: sheet {title!r} is damaged ({error})") from error
    finally:
        book.close()


def _shown_value(cell: Any) -> Any:
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    if isinstance(cell.value, str):
        return cell.value.replace("_x000D_", "").replace("\r\n", "\n")
    return cell.value
