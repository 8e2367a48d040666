"""Rows as an .xlsx workbook, in which text stays text. The same rows give the same bytes."""

import datetime
import json
import re
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from eventlib.errors import InputError
from eventlib.io.records import FORMULA, Record
from eventlib.io.writing.spool import Spool

Sheets = dict[str, list[Record]]
"""The rows that one record adds to each sheet."""

MAX_CELL_CHARACTERS, MAX_ROWS, MAX_COLUMNS = 32_767, 1_048_576, 16_384
_ELSEWHERE = "write .csv or .jsonl instead"
_ABOUT = "About this workbook"
_NO_DATE = datetime.datetime(1980, 1, 1)
# What XML cannot hold or would alter, and text that only looks like the escape for that.
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDE = {"sentence": 90, "best_sentence": 80, _ABOUT: 110, "name": 24}
_WIDTHS = {"story_title": 40, "title": 40, "source": 20, "id": 20, "document": 20} | _WIDE
_HIDDEN = {"event_as_found", "date_as_found"}
_PLAIN, _WRAPPED = Alignment(vertical="top"), Alignment(vertical="top", wrap_text=True)


def as_cells(rows: list[Record]) -> list[Record]:
    """Rows as a sheet will hold them. A value that would be cut short is refused."""
    return [{name: _value(name, value) for name, value in row.items()} for row in rows]


def workbook_bytes(
    records: Iterable[tuple[Sheets, list[str]]], first_columns: dict[str, Iterable[str]]
) -> Iterator[bytes]:
    """``first_columns`` names the sheets. A last one, "About", has each distinct note."""
    headers = {title: dict.fromkeys(names) for title, names in first_columns.items()}
    about: dict[str, None] = {}
    with ExitStack() as stack:
        waiting: dict[str, Spool] = defaultdict(lambda: stack.enter_context(Spool()))
        for sheets, notes in records:
            about.update(dict.fromkeys(notes))
            for title, rows in sheets.items():
                for row in rows:
                    headers[title].update(dict.fromkeys(row))
                    waiting[title].append(row)
                _check_size(title, len(waiting[title]) + 1, len(headers[title]))
        for note in filter(None, about):
            headers["About"] = {_ABOUT: None}
            waiting["About"].append({_ABOUT: _value(_ABOUT, note)})
        book = Workbook(write_only=True)
        for title, header in headers.items():
            with closing(book.create_sheet(title)) as sheet:
                _fill(sheet, list(header), waiting[title])
        file = stack.enter_context(tempfile.TemporaryFile())
        _save(book, file)
        file.seek(0)
        yield from iter(partial(file.read, 1 << 20), b"")


def _value(name: str, value: Any) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    elif type(value) is int and abs(value) >= 10**15:  # A spreadsheet keeps 15 digits.
        value = str(value)
    if not isinstance(value, str):
        return value
    text = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
    if len(text.encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS:
        raise InputError(
            f"a value of {name[:40]!r} has {len(value):,} characters, too many for a workbook's "
            f"cell (the limit is {MAX_CELL_CHARACTERS:,}): {_ELSEWHERE}"
        )
    return text or None


def _check_size(title: str, rows: int, columns: int) -> None:
    for size, limit, what in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if size > limit:
            raise InputError(f"sheet {title!r} needs over {limit:,} {what}: {_ELSEWHERE}")


def _fill(sheet: Any, header: list[str], rows: Spool) -> None:
    for number, name in enumerate(header, 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = _WIDTHS.get(name, min(max(len(name) + 4, 12), 40))
        column.hidden = name in _HIDDEN
    sheet.freeze_panes = "A2"
    if len(header) > 1:
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
    titles = [_cell(sheet, name, _value(name, name)) for name in header]
    for title in filter(None, titles):
        title.font = Font(name="Calibri", size=11, bold=True)
    cells = ([_cell(sheet, name, row.get(name)) for name in header] for row in rows)
    for row in chain([titles], cells):
        sheet.append(row)


def _cell(sheet: Any, name: str, value: Any) -> Any:
    if value is None:
        return None
    cell = WriteOnlyCell(sheet, value)
    cell.alignment = _WRAPPED if name in _WIDE else _PLAIN
    if isinstance(value, str):
        cell.data_type = "s"  # Else "=1+1" is stored as a formula, and "#N/A" as an error.
        if FORMULA.match(value) or value[0].isdigit():
            cell.quotePrefix = True  # It stays text when the user edits it, too.
    return cell


class _UndatedArchive(zipfile.ZipFile):
    """The two methods that openpyxl calls, without the time and the permissions of this run."""

    def writestr(self, zinfo_or_arcname: Any, data: Any, *_: Any, **__: Any) -> None:
        super().writestr(self._entry(zinfo_or_arcname), data)

    def write(self, filename: Any, arcname: Any = None, *_: Any, **__: Any) -> None:
        entry = self._entry(arcname)
        entry.file_size = zipfile.ZipInfo.from_file(filename).file_size
        with open(filename, "rb") as source, self.open(entry, "w") as target:
            shutil.copyfileobj(source, target)

    def _entry(self, name: str) -> zipfile.ZipInfo:
        entry = zipfile.ZipInfo(name)
        entry.compress_type = zipfile.ZIP_DEFLATED
        return entry


def _save(book: Workbook, file: IO[bytes]) -> None:
    book.security = None
    book.properties.creator = "eventlib"
    book.properties.created = book.properties.modified = _NO_DATE
    with _UndatedArchive(file, "w") as archive:
        ExcelWriter(book, archive).write_data()
