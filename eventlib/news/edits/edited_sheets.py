"""The sheets of a workbook of ours as a user has left them: each row beside the one written.

Rows may have been sorted, deleted or added, and columns moved, renamed, deleted or added.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn, TypeVar

from eventlib.errors import InputError
from eventlib.news.edits.typed_cells import Label, is_unknown
from eventlib.news.messages import first_few, log
from eventlib.news.read.files import File
from eventlib.news.read.workbook import NO_VALUE, CellError, Grid, Line, read_book
from eventlib.news.records import Record, plain
from eventlib.news.workbook_record import KeptArticle, cell_digest, revealed, shown_text

T = TypeVar("T")

_HEAD_ROWS = 10  # A user may have put a title above the header.
_CELLS_NAMED = 5
_UNLABELLED = "the row is kept as it was; to drop it, type 0 or delete the row"
_ADDED_UNLABELLED = "the row that you added is left out; give it a number or a name"
_HIDDEN_COPY = "it only says what was written; when you sort or move rows, take all their columns"


class WrittenRow(NamedTuple):
    """A row as it was written: its story's or incident's place, and its own place in that."""

    entry: int
    at: int
    digests: Sequence[str]


@dataclass(eq=False, slots=True)
class SheetRow:
    """``written`` is None for a row that the user has added."""

    sheet: "Sheet"
    number: int
    cells: list[Any]
    written: WrittenRow | None = None

    def __getitem__(self, name: str) -> Any:
        return self.at(self.sheet.columns.get(name))

    def at(self, column: int | None) -> Any:
        return None if column is None or column >= len(self.cells) else self.cells[column]

    def text(self, name: str) -> str:
        return shown_text(self[name])

    def is_changed(self, name: str) -> bool:
        if name not in self.sheet.columns:
            return False
        if self.written is None or name not in self.sheet.watched:
            return bool(self.text(name))
        return cell_digest(self[name]) != self.written.digests[self.sheet.watched[name]]

    def read(self, name: str, parse: Callable[[Any], T]) -> T:
        """What ``parse`` makes of a cell. A refusal names the cell."""
        value = self[name]
        if value == NO_VALUE:
            cause = "holds a formula with no stored value: open and save it in a spreadsheet"
            self.refuse(name, f"{name!r} {cause}")
        if isinstance(value, CellError):
            self.refuse(name, f"{name!r} holds the spreadsheet error {value}")
        try:
            return parse(value)
        except InputError as error:
            self.refuse(name, str(error))

    def refuse(self, name: str, cause: str) -> NoReturn:
        raise InputError(f"{self.place}: {cause} (cell {self.cell(name)})")

    def pass_over(self, name: str, advice: str) -> None:
        """Note that a cell does not count. Cells with the same advice share one notice."""
        self.sheet.passed_over[name, advice][self] = None

    def label(self, name: str, parse: Callable[[Any], Label], was: Label) -> Label:
        """The group that the row names. A blank or a doubt drops nothing: the row stays as it was.

        ``was`` is 0 for a row that the user has added.
        """
        if not is_unknown(self[name]) and ((label := self.read(name, parse)) or was):
            return label
        hidden = [column for title, column in self.sheet.columns.items() if "_as_found" in title]
        if not any(shown_text(cell) for at, cell in enumerate(self.cells) if at not in hidden):
            return 0  # All that can be seen of it has been cleared.
        self.pass_over(name, _UNLABELLED if was else _ADDED_UNLABELLED)
        return was

    def notes(self) -> Record:
        """The filled cells in the user's own columns."""
        notes = {name: self.at(column) for name, column in self.sheet.others.items()}
        for name in [name for name, note in notes.items() if note == NO_VALUE]:
            self.pass_over(name, "it is a formula with no value; open and save it in a spreadsheet")
            del notes[name]
        return {name: plain(note) for name, note in notes.items() if shown_text(note)}

    def cell(self, name: str) -> str:
        column = self.sheet.columns.get(name, self.sheet.others.get(name, 0))
        return f"{_letter(column)}{self.number}"

    @property
    def place(self) -> str:
        return f"{self.sheet.place}, row {self.number}"


class Sheet:
    """``columns`` locates ours, from 0, and ``others`` the user's."""

    def __init__(self, place: str, lines: list[Line], ours: Sequence[str]) -> None:
        self.place, self.watched = place, dict[str, int]()
        self.passed_over: dict[tuple[str, str], dict[SheetRow, None]] = defaultdict(dict)
        self.columns: dict[str, int] = {}
        self.others: dict[str, int] = {}
        top = _header_place(lines, ours)
        header = SheetRow(self, *lines[top]) if lines else SheetRow(self, 1, [])
        self.rows = [
            SheetRow(self, *line) for line in lines[top + 1 :] if any(map(shown_text, line[1]))
        ]
        self._header = header
        for column in range(max(len(row.cells) for row in (header, *self.rows))):
            title = shown_text(header.at(column))
            if _key(title) in ours and _key(title) not in self.columns:
                self.columns[_key(title)] = column
            elif title and title not in self.others and _key(title) not in ours:
                self.others[title] = column
            else:
                self.others[f"{title or 'column'} {_letter(column)}"] = column

    def find_renamed(self, header: Sequence[str], is_like: Callable[[str, int], bool]) -> None:
        """An unknown column that stands in a missing one's place, and is like it, is that one."""
        column = -1
        for name in header:
            titles = {at: title for title, at in self.others.items()}
            is_next_unknown = titles.get(column + 1, name) not in header
            if name in self.columns or name in self.others:
                column = (self.others | self.columns)[name]
            elif is_next_unknown and is_like(name, column + 1):
                column += 1
                self.columns[name] = self.others.pop(titles[column])
                log.warning(
                    f"{self.place}: read the column {titles[column]!r} as {name!r}, which it "
                    f"replaces (cell {self._header.cell(name)})"
                )

    def require(self, *names: str) -> None:
        for name in names:
            if name not in self.columns:
                raise InputError(
                    f"{self.place}: the column {name!r} is missing; put that name back in row "
                    f"{self._header.number}"
                )

    def pair(self, written: list[WrittenRow], keys: Sequence[Sequence[str]]) -> list[WrittenRow]:
        """Find each row's original by the first of ``keys`` that fits. Give the deleted ones."""
        for key in keys:
            if not all(name in self.columns and name in self.watched for name in key):
                continue
            waiting = defaultdict(list)
            for each in reversed(written):
                waiting[tuple(each.digests[self.watched[name]] for name in key)].append(each)
            for row in self.rows:
                if row.written is None:
                    fitting = waiting.get(tuple(cell_digest(row[name]) for name in key))
                    row.written = fitting.pop() if fitting else None
            written = [each for fitting in waiting.values() for each in fitting]
        return sorted(written)

    def pass_over_changes(self, advice: dict[str, str]) -> None:
        """For columns that follow from others: ``advice`` says what to change instead."""
        hidden = [name for name in self.columns if name.endswith("_as_found")]
        advice = advice | dict.fromkeys(hidden, _HIDDEN_COPY)
        for row in self.rows:
            for name in advice:
                if row.written and row.is_changed(name):
                    row.pass_over(name, advice[name])


class EditedBook:
    """Hands out its sheets, and then says what in it has not been read."""

    def __init__(self, file: File) -> None:
        self.name = file.name
        self._book = read_book(file)
        self._grids, self.record = self._book.grids, self._book.record
        self._sheets: dict[str, Sheet] = {}

    @property
    def kind(self) -> str | None:
        """What it holds. Release 0.2.0 kept no record, so there the columns tell."""
        if self.record:
            return self.record.kind
        if {"Incidents", "Reports", "Sentences"} <= self._grids.keys():
            return "incident"
        for grid in self._grids.values():
            for _, cells in grid.lines[:_HEAD_ROWS]:
                if not {"best_sentence", "event_as_found"}.isdisjoint(map(_key, cells)):
                    return "story"
        return "article" if {"Sentences", "About"} <= self._grids.keys() else None

    def was_written_with(self, title: str, columns: Sequence[str]) -> bool:
        """A workbook of an earlier release may have a user's own sheet of that title."""
        if self.record:
            return title in self.record.headers
        lines = self._grids[title].lines[:_HEAD_ROWS] if title in self._grids else ()
        return any(2 * _known(cells, columns) > len(columns) for _, cells in lines)

    def sheet(
        self,
        title: str,
        ours: Sequence[str],
        header: Sequence[str] = (),
        *,
        finds_renamed: bool = True,
    ) -> Sheet | None:
        """The sheet that was written as ``title``. ``header`` serves where there is no record."""
        found = title if title in self._grids else self._renamed_sheet(header or ours)
        if found is None:
            return None
        sheet = Sheet(f"{self.name}, sheet {found!r}", self._grids[found].lines, ours)
        self._sheets[found] = sheet
        if self.record:
            header = self.record.headers.get(title, header)
            sheet.watched = {name: at for at, name in enumerate(self.record.watched.get(title, ()))}

        def is_like(name: str, column: int) -> bool:
            if name not in sheet.watched:
                return name in ours
            then = Counter(each.digests[sheet.watched[name]] for each in self.written(title))
            now = Counter(cell_digest(row.at(column)) for row in sheet.rows)
            # Any column of notes is like one that was empty, but only these are for filling in.
            is_alike = 2 * (then & now).total() >= now.total() and any(then)
            return name in ("name", "choose") or is_alike

        if not finds_renamed:
            return sheet
        sheet.find_renamed(header, is_like)
        for name in header:
            if name in ours and name not in sheet.columns and not name.endswith("_as_found"):
                log.warning(f"{sheet.place}: the column {name!r} is missing, so it is not read")
        return sheet

    def needed_sheet(self, title: str, ours: Sequence[str], header: Sequence[str] = ()) -> Sheet:
        if sheet := self.sheet(title, ours, header):
            return sheet
        raise InputError(f"{self.name}: the sheet {title!r} is missing; put it back")

    def kept(self) -> list[tuple[Record, list[KeptArticle]]]:
        """Each story or incident as the hidden record has it, with its articles."""
        records = [entry["kept"] for entry in self.record.entries] if self.record else []
        lines = (line for grid in self._grids.values() for line in grid.lines)
        records = revealed(records, (cell for _, cells in lines for cell in cells))
        return [(each, [KeptArticle(**kept) for kept in each["documents"]]) for each in records]

    def written(self, title: str) -> list[WrittenRow]:
        return [
            WrittenRow(number, at, digests)
            for number, entry in enumerate(self.record.entries if self.record else ())
            for at, digests in enumerate(entry["rows"].get(title, ()))
        ]

    @property
    def is_all_read(self) -> bool:
        """Whether the result lacks nothing that a user put here, once its sheets have been read."""
        if self.record is None or self._book.has_attachments:
            return False
        for title, grid in self._grids.items():
            if grid.coloured or grid.commented or grid.has_formulas:
                return False
            if title in self._sheets:
                is_unread = bool(self._sheets[title].passed_over)
            else:
                is_unread = bool(self._typed_on_about(grid) if title == "About" else grid.lines)
            if is_unread:
                return False
        return True

    def tell_what_is_passed_over(self, *, of_sheets: bool = True) -> None:
        if self._book.is_record_damaged:
            log.warning(
                f"{self.name}: its hidden record is damaged or from a newer release, so not every "
                "edit can be told"
            )
        for title, grid in self._grids.items():
            if title in self._sheets:
                _tell_of_cells(self._sheets[title])
                _tell_of_marks(self._sheets[title].place, grid)
            elif title == "About":
                self._tell_of_about(grid)
            elif of_sheets and grid.lines:
                log.warning(
                    f"{self.name}: the sheet {title!r} is not read, and is in no output; to keep "
                    "notes, add a column to one of the other sheets"
                )

    def _typed_on_about(self, grid: Grid) -> list[str]:
        """With no record, only what stands beside our column is known to be the user's."""
        written = set(self.record.about if self.record else ())
        return [
            f"{_letter(column)}{number}"
            for number, cells in grid.lines
            for column, cell in enumerate(cells)
            if shown_text(cell) and (column or written) and cell_digest(cell) not in written
        ]

    def _tell_of_about(self, grid: Grid) -> None:
        if typed := self._typed_on_about(grid):
            log.warning(
                f"{self.name}, sheet 'About': what is typed in {_listed(typed)} is not read; to "
                "keep notes, add a column to one of the other sheets"
            )

    def _renamed_sheet(self, names: Sequence[str]) -> str | None:
        taken = {*self._sheets, *(self.record.headers if self.record else ("Events", "Sentences"))}
        known = {
            title: max((_known(cells, names) for _, cells in grid.lines[:_HEAD_ROWS]), default=0)
            for title, grid in self._grids.items()
            if title not in taken
        }
        best = max(known, key=known.__getitem__, default=None)
        return best if best and 3 * known[best] > 2 * len(names) else None


def _tell_of_cells(sheet: Sheet) -> None:
    for (name, advice), rows in sheet.passed_over.items():
        cells = _listed([row.cell(name) for row in rows])
        log.warning(f"{next(iter(rows)).place}: {name!r} in {cells} does not count: {advice}")


def _tell_of_marks(place: str, grid: Grid) -> None:
    for cells, what in ((grid.commented, "comments"), (grid.coloured, "colours and crossings-out")):
        if cells:
            log.warning(
                f"{place}: {what}, as in {_listed(cells)}, are not read; to keep a remark, type it "
                "in a column of your own"
            )


def _listed(cells: list[str]) -> str:
    """
    >>> _listed(["A1"]), _listed([f"A{row}" for row in range(1, 8)])
    ('cell A1', 'cells A1, A2, A3, A4, A5 and 2 more')
    """
    noun = "cell" if len(cells) == 1 else "cells"
    return f"{noun} {first_few(cells, _CELLS_NAMED)}"


def _header_place(lines: list[Line], ours: Sequence[str]) -> int:
    known = [_known(cells, ours) for _, cells in lines[:_HEAD_ROWS]]
    return known.index(max(known)) if known else 0


def _known(cells: list[Any], names: Iterable[str]) -> int:
    return len(set(map(_key, cells)).intersection(names))


def _key(title: Any) -> str:
    return shown_text(title).casefold().replace(" ", "_")


def _letter(column: int) -> str:
    from openpyxl.utils import get_column_letter

    return get_column_letter(column + 1)
