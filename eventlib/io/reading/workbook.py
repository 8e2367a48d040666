"""The values in an .xlsx workbook.

openpyxl's own loader fails on styles and charts that we never need, pads rows out to the furthest
formatted cell, and hides merged cells and uncalculated formulas. So its parts are called singly.
"""

import re
import warnings
from bisect import bisect_right
from typing import Any

from eventlib.io.reading.files import File

NO_VALUE = "#NO STORED VALUE!"
"""Stands for a formula that no spreadsheet has calculated."""


def sheets(file: File) -> dict[str, list[tuple[int, list[Any]]]]:
    """Each visible sheet's rows, less the empty ones, with their numbers."""
    from openpyxl.cell.text import Text
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.numbers import is_date_format, is_timedelta_format
    from openpyxl.worksheet._reader import WorkSheetParser
    from openpyxl.xml.constants import SHARED_STRINGS
    from openpyxl.xml.functions import fromstring

    with file.package("an .xlsx workbook") as stream, warnings.catch_warnings(action="ignore"):
        book = ExcelReader(stream, read_only=True, keep_links=False)
        book.read_manifest()
        book.read_workbook()
        part = book.package.find(SHARED_STRINGS)
        nodes = fromstring(book.archive.read(part.PartName[1:])) if part else ()
        strings = [Text.from_tree(node).content for node in nodes if node.tag.endswith("}si")]
        formats = _number_formats(book.archive)
        dates, spans = (
            {style for style, code in formats.items() if test(code)}
            for test in (is_date_format, is_timedelta_format)
        )
        return {
            sheet.name: _rows(
                WorkSheetParser(
                    book.archive.open(link.target), strings, True, book.wb.epoch, dates, spans
                ),
                formats,
            )
            for sheet, link in book.parser.find_sheets()
            if sheet.state == "visible" and "chartsheet" not in link.Type
        }


def _number_formats(archive: Any) -> dict[int, str]:
    from openpyxl.styles.numbers import BUILTIN_FORMATS
    from openpyxl.xml.functions import fromstring

    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = BUILTIN_FORMATS | {int(each.get("numFmtId")): each.get("formatCode") for each in own}
    used = (int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {style: codes.get(number) or "" for style, number in enumerate(used)}


def _rows(parser: Any, formats: dict[int, str]) -> list[tuple[int, list[Any]]]:
    from openpyxl.utils import range_boundaries
    from openpyxl.xml.functions import iterparse

    rows: dict[int, dict[int, Any]] = {}
    merged = []
    for _, element in iterparse(parser.source):
        if element.tag.endswith("}mergeCell"):
            merged.append(range_boundaries(element.get("ref")))
        elif element.tag.endswith("}row"):
            number, cells = parser.parse_row(element)
            for node, cell in zip(element, cells, strict=True):
                if (value := _shown(node, cell, formats)) is not None:
                    rows.setdefault(number, {})[cell["column"]] = value
            element.clear()
    numbers = sorted(rows)
    for column, top, _, bottom in merged:
        for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
            rows[number][column] = rows.get(top, {}).get(column)
    return [(n, [rows[n].get(at + 1) for at in range(max(rows[n]))]) for n in numbers]


def _shown(node: Any, cell: dict[str, Any], formats: dict[int, str]) -> Any:
    value = cell["value"]
    if value is None and node.find("{*}f") is not None:
        is_empty_text = node.get("t") == "str" and node.find("{*}v") is not None
        return None if is_empty_text else NO_VALUE
    if type(value) is int and re.fullmatch("00+", code := formats.get(cell["style_id"], "")):
        return str(value).zfill(len(code))
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape

        return re.sub(r"\r+\n?", "\n", unescape(value))
    return value
