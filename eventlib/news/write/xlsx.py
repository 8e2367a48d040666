"""Rows as an .xlsx workbook, in which text stays text. The same rows give the same bytes."""

import datetime
import json
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.utility import xl_col_to_name

from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.records import FORMULA, Record
from eventlib.news.workbook_record import RECORD_SHEET, Contents, RecordPacker, cell_digest, seal
from eventlib.news.write.key_rows import KEY_SHEET, OTHERS
from eventlib.news.write.spool import Spool

MAX_CELL_CHARACTERS, MAX_ROWS, MAX_COLUMNS = 32_767, 1_048_576, 16_384
_ELSEWHERE = "write .csv or .jsonl instead"
SPARE_COLUMN = "notes"
_ABOUT = "About this workbook"
_NO_DATE = datetime.datetime(1980, 1, 1)
_WIDE = {"sentence": 90, "best_sentence": 80, _ABOUT: 110, "name": 24, "check": 40}
_WIDE |= {SPARE_COLUMN: 40, "wording": 60, "status": 16, "cites": 18}
_WIDE |= dict.fromkeys(OTHERS, 45)
_WIDE |= {f"{fact}_sentence": 60 for fact in ("killed", "injured", "date", "place")}
_WIDTHS = {
    "story_title": 40,
    "title": 40,
    "source": 20,
    "id": 20,
    "place": 20,
    "document": 20,
} | _WIDE
_TYPED_AS_TEXT = {"date", "sentences"}
"""A spreadsheet would turn a month that is typed here into its first day, and "1-3" into a date."""
_LOOKS = (
    ("new", None, {"bg_color": "#B7E1A9"}),
    ("key_event", "best_sentence", {"bold": True}),
    ("key_event", "wording", {"bold": True}),
    ("date_is_guess", "date", {"italic": True, "font_color": "#767676"}),
)
"""Where the first column is TRUE, the second, or else the row's first cell, looks like this."""


class Layout(NamedTuple):
    """``first_columns`` names the sheets. Edits can be told in the ``watched`` columns."""

    kind: str
    first_columns: Mapping[str, Sequence[str]]
    watched: Mapping[str, Sequence[str]]


class Part(NamedTuple):
    """What one record adds to a workbook: rows, lines for the About sheet, and what to keep.

    ``articles`` has rows of Sentences by article, for those that several records may bring.
    """

    sheets: dict[str, list[Record]]
    notes: list[str]
    kept: Record | None = None
    holds_work: bool = False
    articles: Mapping[str, list[Record]] = {}


def as_cells(rows: list[Record]) -> list[Record]:
    """Rows as a sheet will hold them. A value that would be cut short is refused."""
    cells = []
    for row in rows:
        try:
            cells.append({name: _value(name, value) for name, value in row.items()})
        except InputError as error:
            owner = "id" if row.get("document") is None else "document"
            raise InputError(f"{owner} {brief(row.get(owner))}: {error}") from error
    return cells


def workbook_bytes(parts: Iterable[Part], layout: Layout, *, is_update: bool) -> Iterator[bytes]:
    """The last row may bring a new column, so rows wait on disk until the headers are known."""
    headers = {title: dict.fromkeys(names) for title, names in layout.first_columns.items()}
    notes: dict[str, None] = {}
    record, holds_work, articles = RecordPacker(), is_update, set[str]()
    with ExitStack() as stack:
        waiting: dict[str, Spool] = defaultdict(lambda: stack.enter_context(Spool()))
        for part in parts:
            notes.update(dict.fromkeys(part.notes))
            holds_work = holds_work or part.holds_work
            record.add({"kept": part.kept, "rows": _digests(part, layout)})
            unseen = [("Sentences", part.articles[n]) for n in part.articles if n not in articles]
            articles.update(part.articles)
            for title, rows in (*part.sheets.items(), *unseen):
                for row in rows:
                    headers[title].update(dict.fromkeys(row))
                    waiting[title].append(row)
                _check_size(title, len(waiting[title]) + 1, len(headers[title]))
        for header in headers.values():
            # Sorting leaves behind a column that is added beyond the filter.
            if SPARE_COLUMN not in map(str.casefold, header):
                header[SPARE_COLUMN] = None
        for note in filter(None, notes):
            headers["About"] = {_ABOUT: None}
            waiting["About"].append({_ABOUT: _value(_ABOUT, note)})

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="eventlib-")))
        book = _Book(folder / "book.xlsx")
        for title, header in headers.items():
            book.add_sheet(title, list(header), waiting[title])
        description = {
            "kind": layout.kind,
            "headers": {title: list(header) for title, header in headers.items()},
            "watched": layout.watched,
            "about": [cell_digest(line) for line in (_ABOUT, *notes)],
            "contents": str(book.contents),
            "holds_work": holds_work,
        }
        book.finish(record.cells(description), is_sealed=not holds_work)
        with book.path.open("rb") as file:
            yield from iter(partial(file.read, 1 << 20), b"")


def _digests(part: Part, layout: Layout) -> dict[str, list[list[str]]]:
    return {
        title: [[cell_digest(row.get(name)) for name in names] for row in part.sheets[title]]
        for title, names in layout.watched.items()
    }


def _value(name: str, value: Any) -> Any:
    if isinstance(value, str) and value.isascii() and len(value) <= MAX_CELL_CHARACTERS:
        return value or None
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    elif type(value) is int and abs(value) >= 10**15:  # A spreadsheet keeps 15 digits.
        value = str(value)
    if not isinstance(value, str):
        return value
    text = value.encode(errors="backslashreplace").decode()  # XML cannot hold half a character.
    if len(text.encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS:
        raise InputError(
            f"a value of {name[:40]!r} has {len(value):,} characters, too many for a workbook's "
            f"cell (the limit is {MAX_CELL_CHARACTERS:,}): shorten or drop it, or {_ELSEWHERE}"
        )
    return text or None


def _check_size(title: str, rows: int, columns: int) -> None:
    for size, limit, what in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if size > limit:
            raise InputError(f"sheet {title!r} needs over {limit:,} {what}: {_ELSEWHERE}")


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take it for its own markup and not escape it. In pieces, it is text.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


class _Book:
    def __init__(self, path: Path) -> None:
        self.path, self.contents = path, Contents()
        self._book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent})
        self._book.set_properties({"author": "eventlib", "created": _NO_DATE})
        self._bold = self._book.add_format({"bold": True})
        self._styles = {
            (is_wide, is_text, is_quoted): self._book.add_format(
                {
                    "align": "left",
                    "valign": "top",
                    "text_wrap": is_wide,
                    "num_format": "@" if is_text else "General",
                    "quote_prefix": is_quoted,
                }
            )
            for is_wide, is_text, is_quoted in product((False, True), repeat=3)
        }

    def add_sheet(self, title: str, header: list[str], rows: Spool) -> None:
        sheet = self._book.add_worksheet(title)
        self._lay_out(sheet, header, len(rows))
        names = [_value(name, name) or "" for name in header]
        for column, name in enumerate(names):
            _write_text(sheet, 0, column, name, self._bold)
        self.contents.add(title, names)
        plain_styles = [self._style(name) for name in header]
        text_style = lru_cache(maxsize=1024)(self._style)  # Most cells repeat the one above.
        for number, row in enumerate(rows, 1):
            values = [row.get(name) for name in header]
            self.contents.add(title, values)
            for column, value in enumerate(values):
                if isinstance(value, str):
                    _write_text(sheet, number, column, value, text_style(header[column], value))
                elif isinstance(value, bool):
                    sheet.write_boolean(number, column, value, plain_styles[column])
                elif value is not None:
                    sheet.write_number(number, column, value, plain_styles[column])

    def finish(self, record: Iterable[str], *, is_sealed: bool) -> None:
        sheet = self._book.add_worksheet(RECORD_SHEET)
        sheet.very_hidden()
        for number, text in enumerate(record):
            sheet.write_string(number, 0, text)
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from error
        if is_sealed:
            with zipfile.ZipFile(self.path, "a") as archive:
                archive.comment = seal(archive)

    def _lay_out(self, sheet: Any, header: list[str], length: int) -> None:
        for column, name in enumerate(header):
            width = _WIDTHS.get(name, min(max(len(name) + 4, 12), 40))
            options = {"hidden": name.endswith("_as_found")}
            sheet.set_column(column, column, width, self._style(name), options)
        # A row's wording stays in view beside the sentences that are offered for it.
        sheet.freeze_panes(1, header.index("wording") + 1 if sheet.name == KEY_SHEET else 0)
        if len(header) > 1:
            sheet.autofilter(0, 0, length, len(header) - 1)
        for flag, target, look in _LOOKS:
            if length and flag in header and target in (None, *header):
                column = header.index(target) if target else 0
                criteria = f"=${xl_col_to_name(header.index(flag))}2=TRUE"
                rule = {"type": "formula", "criteria": criteria}
                rule["format"] = self._book.add_format(look)
                sheet.conditional_format(1, column, length, column, rule)

    def _style(self, name: str, text: str = "") -> Any:
        """Text that looks like a number or a formula is quoted, so that it stays text if edited."""
        is_text = name in _TYPED_AS_TEXT
        is_quoted = not is_text and (text[:1].isdigit() or bool(FORMULA.match(text)))
        return self._styles[name in _WIDE, is_text, is_quoted]
