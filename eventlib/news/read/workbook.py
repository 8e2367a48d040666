"""The values in an .xlsx workbook, and what else a user has put on its sheets."""

import datetime
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from typing import Any, NamedTuple

from eventlib.news.read.files import File
from eventlib.news.workbook_record import RECORD_SHEET, Contents, WorkbookRecord, unpacked_record

Line = tuple[int, list[Any]]
"""A row's number, from 1, and its cells."""

NO_VALUE = "#NO STORED VALUE!"
"""Stands for a formula that no spreadsheet has calculated."""
SHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:\d{3}")

TYPED_YEARS = range(1000, 2200)
"""As days, which is how a cell with a date's format takes them, these fall in 1902 to 1906."""
_OUR_TITLES = {RECORD_SHEET, "About", "Events", "Incidents", "Sentences"}
_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
_REPAIRS = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b"<fill/>": b"<fill><patternFill/></fill>",
}
"""What openpyxl fails on: Strict Open XML's namespaces, and the empty fill of some exporters."""
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
"""Built-in formats of dates and times, which openpyxl takes for those of plain numbers."""
_LAST_DAY = 2_958_465  # 31 December 9999
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class CellError(str):
    """A spreadsheet's error, such as #REF!, and not a user's text that reads the same."""


@dataclass
class Grid:
    """One sheet's rows, less the empty ones. ``coloured`` and ``commented`` name cells."""

    is_visible: bool
    lines: list[Line] = field(default_factory=list)
    coloured: list[str] = field(default_factory=list)
    commented: list[str] = field(default_factory=list)
    has_formulas: bool = False


class Book(NamedTuple):
    """``record`` is None if the workbook has no hidden record that can be read.

    Attachments are such things as pictures, charts and links.
    """

    grids: dict[str, Grid]
    record: WorkbookRecord | None
    is_record_damaged: bool
    has_attachments: bool = False

    def is_as_written(self) -> bool:
        if self.has_attachments:
            return False
        contents = Contents()
        for title, grid in self.grids.items():
            if grid.coloured or grid.commented:
                return False
            for _, cells in grid.lines:
                contents.add(title, cells)
        return self.record is not None and self.record.contents == str(contents)


def sheets(file: File) -> dict[str, list[Line]]:
    """Each visible sheet's rows, less the empty ones, with their numbers."""
    with _opened(file) as stream:
        grids = _Loaded(stream).grids()
    return {title: grid.lines for title, grid in grids.items() if grid.is_visible}


def may_be_ours(file: File) -> bool:
    """Whether a sheet has one of our titles, which is seen without reading any."""
    with _opened(file) as stream, closing(_load(stream, read_only=True)) as book:
        return not _OUR_TITLES.isdisjoint(book.sheetnames)


def read_book(file: File) -> Book:
    with _opened(file) as stream:
        grids, has_attachments = _Loaded(stream).grids(), _has_attachments(stream)
    hidden = grids.pop(RECORD_SHEET, None)
    record = unpacked_record(cells[0] for _, cells in hidden.lines) if hidden else None
    return Book(grids, record, bool(hidden and not record), has_attachments)


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    with file.package("an .xlsx workbook") as stream, warnings.catch_warnings(action="ignore"):
        settings = _part(stream, "xl/workbook.xml") + _part(stream, "xl/styles.xml")
        yield _repaired(stream) if any(fault in settings for fault in _REPAIRS) else stream


def _load(stream: Any, **options: bool) -> Any:
    from openpyxl import load_workbook

    return load_workbook(stream, keep_links=False, **options)


def _part(stream: Any, name: str) -> bytes:
    with zipfile.ZipFile(stream) as archive:
        return archive.read(name) if name in archive.namelist() else b""


def _repaired(stream: Any) -> BytesIO:
    converted = BytesIO()
    with zipfile.ZipFile(stream) as old, zipfile.ZipFile(converted, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            for fault, repair in _REPAIRS.items():
                content = content.replace(fault, repair)
            new.writestr(name, content)
    return converted


def _has_attachments(stream: Any) -> bool:
    """openpyxl drops shapes and pictures, so the sheets' links to their parts are searched."""
    with zipfile.ZipFile(stream) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/_rels/"):
                kinds = set(re.findall(rb'Type="[^"]*/(\w+)"', archive.read(name)))
                if kinds - {b"printerSettings", b"drawing"}:
                    return True
            # LibreOffice gives an empty drawing to each sheet that has a filter.
            elif name.startswith("xl/drawings/") and b"Anchor" in archive.read(name):
                return True
    return False


class _Loaded:
    """A workbook as openpyxl has it: with its formulas or, loaded again, with their values."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._book = stream, _load(stream)
        self._is_ours = not {RECORD_SHEET, "About"}.isdisjoint(self._book.sheetnames)
        self._seen: dict[str, str] = {}  # A title is on every row, and is held once.
        self._is_coloured: dict[tuple[int, ...], bool] = {}

    def grids(self) -> dict[str, Grid]:
        return {sheet.title: self._grid(sheet) for sheet in self._book.worksheets}

    def _grid(self, sheet: Any) -> Grid:
        grid = Grid(sheet.sheet_state == "visible" and sheet.title != RECORD_SHEET)
        rows: dict[int, list[Any]] = defaultdict(list)
        # iter_rows would pad every row out to the furthest formatted cell.
        for (number, column), cell in sheet._cells.items():
            grid.has_formulas |= cell.data_type == "f"
            if cell.comment:
                grid.commented.append(cell.coordinate)
            if (value := self._value(cell)) is not None:
                _put(rows[number], column, value)
                if self._has_colour(cell):
                    grid.coloured.append(cell.coordinate)
        for merged in sheet.merged_cells.ranges:  # A value that is merged down holds for each row.
            value = self._value(sheet.cell(merged.min_row, merged.min_col))
            for number in filter(rows.__contains__, range(merged.min_row + 1, merged.max_row + 1)):
                _put(rows[number], merged.min_col, value)
        grid.lines = sorted(rows.items())
        return grid

    def _value(self, cell: Any) -> Any:
        if cell.data_type == "f":
            cell = self._calculated[cell.parent.title][cell.coordinate]
            is_stand_in = self._is_uncalculated and cell.data_type == "n" and cell.value == 0
            if is_stand_in or cell.value is None and cell.data_type != "str":
                return NO_VALUE
        value = cell.value
        if cell.data_type == "e" and value:
            return CellError(value)
        if isinstance(value, str):
            text = _tidied(value)
            return self._seen.setdefault(text, text) or None
        if type(value) is int and re.fullmatch("00+", cell.number_format):
            return str(value).zfill(len(cell.number_format))
        is_east_asian = cell._style is not None and cell._style.numFmtId in _EAST_ASIAN_DATES
        if is_east_asian and type(value) in (int, float) and 0 <= value <= _LAST_DAY:
            from openpyxl.utils.datetime import from_excel

            value = from_excel(value, self._book.epoch)
        if self._is_ours and isinstance(value, datetime.datetime):
            return self._as_typed(value, cell.number_format)
        return value

    def _as_typed(self, moment: datetime.datetime, code: str) -> datetime.date | str:
        from openpyxl.utils.datetime import to_excel

        number = to_excel(moment, self._book.epoch)
        return str(int(number)) if number in TYPED_YEARS else _as_precise_as_shown(moment, code)

    def _has_colour(self, cell: Any) -> bool:
        """Whether its background is filled, or its text coloured or struck through."""
        if (style := tuple(cell._style or ())) not in self._is_coloured:
            ink = cell.font.color
            is_inked = ink and ink.type == "rgb" and not ink.rgb.endswith("000000")
            is_filled = getattr(cell.fill, "patternType", None) == "solid"
            self._is_coloured[style] = bool(is_inked or is_filled or cell.font.strike)
        return self._is_coloured[style]

    @cached_property
    def _calculated(self) -> Any:
        return _load(self._stream, data_only=True)

    @cached_property
    def _is_uncalculated(self) -> bool:
        """A program that cannot calculate stores 0 for each formula, and sets this flag.

        openpyxl reports the flag as set wherever the file leaves it out.
        """
        return bool(re.search(b'fullCalcOnLoad="(1|true)"', _part(self._stream, "xl/workbook.xml")))


def _put(cells: list[Any], column: int, value: Any) -> None:
    cells += [None] * (column - len(cells))
    cells[column - 1] = value


def _as_precise_as_shown(moment: datetime.date, code: str) -> datetime.date | str:
    """A spreadsheet stores a typed month as its first day, in a format that shows no day.

    >>> [_as_precise_as_shown(datetime.date(2021, 1, 1), code) for code in ("mmm-yy", "yyyy")]
    ['2021-01', '2021']
    """
    letters = _LITERALS.sub("", code).lower()
    if "d" in letters or "y" not in letters or moment.day != 1:
        return moment
    is_year = "m" not in letters and moment.month == 1
    return moment.isoformat()[: 4 if is_year else 7]


def _tidied(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text
