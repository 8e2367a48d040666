"""The values in an .xlsx workbook, and what else a user has put on its sheets.

openpyxl's own loader fails on styles and charts that we never need, pads rows out to the furthest
formatted cell, and hides merged cells and uncalculated formulas. So it only finds the parts.
"""

import datetime
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse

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
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


@dataclass
class Grid:
    """One sheet's rows, less the empty ones. ``coloured`` and ``commented`` name cells."""

    is_visible: bool
    lines: list[Line] = field(default_factory=list)
    coloured: list[str] = field(default_factory=list)
    commented: list[str] = field(default_factory=list)
    has_attachments: bool = False


class Book(NamedTuple):
    """``record`` is None if the workbook has no hidden record that can be read."""

    grids: dict[str, Grid]
    record: WorkbookRecord | None
    is_record_damaged: bool

    def is_as_written(self) -> bool:
        contents = Contents()
        for title, grid in self.grids.items():
            if grid.coloured or grid.has_attachments:
                return False
            for _, cells in grid.lines:
                contents.add(title, cells)
        return self.record is not None and self.record.contents == str(contents)


def sheets(file: File) -> dict[str, list[Line]]:
    """Each visible sheet's rows, less the empty ones, with their numbers."""
    return {title: grid.lines for title, grid in _grids(file, with_hidden=False).items()}


def may_be_ours(file: File) -> bool:
    """Whether a sheet has one of our titles, which is seen without reading any."""
    with _opened(file) as book:
        return not _OUR_TITLES.isdisjoint(sheet.name for sheet in book.parser.sheets)


def read_book(file: File) -> Book:
    grids = _grids(file, with_hidden=True)
    hidden = grids.pop(RECORD_SHEET, None)
    record = unpacked_record(cells[0] for _, cells in hidden.lines) if hidden else None
    return Book(grids, record, is_record_damaged=bool(hidden and not record))


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    from openpyxl.reader.excel import ExcelReader

    with file.package("an .xlsx workbook") as stream, warnings.catch_warnings(action="ignore"):
        book = ExcelReader(stream, read_only=True, keep_links=False)
        book.read_manifest()
        book.read_workbook()
        yield book


def _grids(file: File, *, with_hidden: bool) -> dict[str, Grid]:
    with _opened(file) as book:
        reader, grids = _SheetReader(book), {}
        for sheet, link in book.parser.find_sheets():
            is_visible = sheet.state == "visible" and sheet.name != RECORD_SHEET
            if is_visible or with_hidden:
                grids[sheet.name] = reader.grid(link.target, is_visible)
        return grids


class _SheetReader:
    def __init__(self, book: Any) -> None:
        from openpyxl.styles.numbers import is_date_format, is_timedelta_format
        from openpyxl.xml.constants import SHARED_STRINGS

        self._archive, self._epoch = book.archive, book.wb.epoch
        part = book.package.find(SHARED_STRINGS)
        nodes = self._xml(part.PartName[1:]).iterfind("{*}si") if part else ()
        self._strings = [_tidied(_joined_runs(node)) for node in nodes]
        self._seen: dict[str, str] = {}  # A title is on every row, and is held once.
        styles = self._xml("xl/styles.xml")
        self._formats = _number_formats(styles)
        self._dates = {style for style, code in self._formats.items() if is_date_format(code)}
        self._spans = {style for style, code in self._formats.items() if is_timedelta_format(code)}
        self._coloured = set(_coloured_styles(styles))
        self._is_ours = not {RECORD_SHEET, "About"}.isdisjoint(s.name for s in book.parser.sheets)
        # A program that cannot calculate stores 0 for each formula, and sets this flag.
        settings = self._xml(book.parser.workbook_part_name).find("{*}calcPr")
        flag = None if settings is None else settings.get("fullCalcOnLoad")
        self._is_uncalculated = flag in ("1", "true")

    def grid(self, part: str, is_visible: bool) -> Grid:
        from openpyxl.utils import range_boundaries

        grid, merged, number = Grid(is_visible), [], 0
        for _, element in iterparse(self._archive.open(part)):
            if element.tag.endswith("}row"):
                number = int(float(element.get("r") or number + 1))
                if cells := self._cells(element, grid):
                    grid.lines.append((number, cells))
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                merged.append(range_boundaries(element.get("ref")))
        grid.lines.sort(key=lambda line: line[0])
        _fill_merged(grid.lines, merged)
        self._note_attachments(part, grid)
        return grid

    def _xml(self, part: str) -> Any:
        from openpyxl.xml.functions import fromstring

        return fromstring(self._archive.read(part) if part in self._archive.namelist() else "<x/>")

    def _cells(self, row: Any, grid: Grid) -> list[Any]:
        from openpyxl.utils import column_index_from_string

        space, column = row.tag.removesuffix("row"), 0
        cells: list[Any] = []
        for node in row.findall(f"{space}c"):
            name = node.get("r", "")
            column = column_index_from_string(name.rstrip("0123456789")) if name else column + 1
            style = int(node.get("s") or 0)
            if (value := self._value(node, space, style)) is not None:
                cells += [None] * (column - len(cells))
                cells[column - 1] = value
                if style in self._coloured:
                    grid.coloured.append(name)
        return cells

    def _value(self, node: Any, space: str, style: int) -> Any:
        kind, stored = node.get("t", "n"), node.findtext(f"{space}v")
        if kind == "inlineStr":
            inline = node.find(f"{space}is")
            text = "" if inline is None else _tidied(_joined_runs(inline))
            return self._seen.setdefault(text, text) or None
        if node.find(f"{space}f") is not None:
            is_empty_text = kind == "str" and stored == ""
            is_stand_in = self._is_uncalculated and kind == "n" and stored == "0"
            if is_stand_in or not (stored or is_empty_text):
                return NO_VALUE
        if not stored:
            return None
        if kind == "n":
            return self._number(float(stored) if re.search("[.eE]", stored) else int(stored), style)
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return stored in ("1", "true")
        if kind == "d":
            from openpyxl.utils.datetime import from_ISO8601

            return from_ISO8601(stored)
        return _tidied(stored)

    def _number(self, number: float, style: int) -> Any:
        code = self._formats.get(style, "")
        if style not in self._dates:
            is_padded = type(number) is int and code.startswith("00") and not code.strip("0")
            return str(number).zfill(len(code)) if is_padded else number
        if self._is_ours and number in TYPED_YEARS:
            return str(int(number))
        from openpyxl.utils.datetime import from_excel

        try:
            moment = from_excel(number, self._epoch, timedelta=style in self._spans)
        except (OverflowError, ValueError):
            return "#VALUE!"
        is_date = isinstance(moment, datetime.date)
        return _as_precise_as_shown(moment, code) if self._is_ours and is_date else moment

    def _note_attachments(self, part: str, grid: Grid) -> None:
        from openpyxl.packaging.relationship import get_dependents, get_rels_path

        if get_rels_path(part) not in self._archive.namelist():
            return
        for link in get_dependents(self._archive, get_rels_path(part)):
            kind = link.Type.rpartition("/")[2]
            if kind == "comments":
                comments = self._xml(link.target).iterfind("{*}commentList/{*}comment")
                grid.commented += [comment.get("ref") for comment in comments]
            # LibreOffice gives an empty drawing to each sheet that has a filter.
            is_empty = kind == "drawing" and not len(self._xml(link.target))
            if kind != "printerSettings" and not is_empty:
                grid.has_attachments = True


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


def _joined_runs(node: Any) -> str:
    """A string is one ``t``, or runs that each have one. Hints on pronouncing it are left out."""
    if len(node) == 1 and node[0].tag.endswith("}t"):
        return node[0].text or ""
    runs = (part[-1] if part.tag.endswith("}r") else part for part in node)
    return "".join(run.text or "" for run in runs if run.tag.endswith("}t"))


def _tidied(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def _number_formats(styles: Any) -> dict[int, str]:
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = BUILTIN_FORMATS | {int(each.get("numFmtId")): each.get("formatCode") for each in own}
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {style: codes.get(number) or "" for style, number in enumerate(used)}


def _coloured_styles(styles: Any) -> Iterator[int]:
    """The styles with a filled background, or with text that is coloured or struck through."""
    fills = {
        str(index)
        for index, fill in enumerate(styles.iterfind("{*}fills/{*}fill"))
        if any(pattern.get("patternType") == "solid" for pattern in fill)
    }
    fonts = {
        str(index)
        for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
        if any(mark.get("val") not in ("0", "false") for mark in font.iterfind("{*}strike"))
        or any(not ink.get("rgb", "000000").endswith("000000") for ink in font.iterfind("{*}color"))
    }
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        if style.get("fillId") in fills or style.get("fontId") in fonts:
            yield index


def _fill_merged(lines: list[Line], merged: list[tuple[int, int, int, int]]) -> None:
    """A value that is merged down a column holds for each of those rows."""
    numbers, by_number = [number for number, _ in lines], dict(lines)
    for column, top, _, bottom in merged:
        first = by_number.get(top, [])
        for _, cells in lines[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
            cells += [None] * (column - len(cells))
            cells[column - 1] = first[column - 1] if column <= len(first) else None
