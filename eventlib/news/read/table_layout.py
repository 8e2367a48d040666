"""Find the table in a CSV file, a workbook or a DataFrame, and read its rows."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any

from eventlib.errors import InputError
from eventlib.news.column_names import LONGEST_NAME, key
from eventlib.news.read.columns import (
    BODIES,
    SHARED,
    find_columns,
    lacking,
    likely_text,
    refusal,
    taking_as_text,
)
from eventlib.news.read.entries import Fault
from eventlib.news.read.files import MAX_LINE_CHARACTERS, File
from eventlib.news.read.options import Options
from eventlib.news.read.workbook import NO_VALUE, SHEET_ERROR, Line, sheets
from eventlib.news.records import FORMULA, Record, plain

_HEAD_ROWS = 50
_OUR_SHEETS = {"About", "Events"}
_OUR_OVERVIEWS = {"Key days", "Incidents", "Reports"}  # What they quote is on Sentences too.
_FOOTER = re.compile(r"(grand )?total:?|```", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    """``fields`` go by the user's names, and ``columns`` gives the name of each that we know."""

    place: str
    fields: Record
    fault: Fault | None
    columns: dict[str, str]

    @cached_property
    def cells(self) -> Record:
        return {role: self.fields[n] for role, n in self.columns.items() if n in self.fields}

    @cached_property
    def others(self) -> Record:
        return {n: cell for n, cell in self.fields.items() if n not in self.columns.values()}


@dataclass(frozen=True)
class Table:
    """``read`` goes through the rows from the top, and can be called again."""

    name: str
    header: list[str]
    columns: dict[str, str]
    read: Callable[[], Iterator[tuple[str, Record, Fault | None]]]

    def rows(self) -> Iterator[Row]:
        return (Row(*row, self.columns) for row in self.read())


def delimited_tables(file: File, options: Options) -> list[Table]:
    """The delimiter is the one under which a header shows most known columns, and the rows fit."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    fits = {}
    for delimiter in ",;\t|":
        head = _head(_csv_rows(file, delimiter, strict=False))
        number, header = _header(head, options)
        overlong = sum(len(cells) > len(header) for at, cells in head if at > number)
        columns = find_columns(header, options)
        fits[delimiter] = (bool(BODIES & columns.keys()), len(columns), len(header), -overlong)
    delimiter = max(fits, key=fits.__getitem__)
    grid = partial(_csv_rows, file, delimiter)
    try:
        swallower = next((n for n, cells in grid() if _swallows_rows(cells, delimiter)), None)
        is_unquoted = swallower is not None and delimiter == "\t"
        if swallower:
            meant = "were read as text" if is_unquoted else "join several rows in one cell"
            options.tell(f"{file.name}, line {swallower}", f"the quotation marks here {meant}")
    except InputError:
        is_unquoted = delimiter == "\t"
    if is_unquoted:  # Many programs write TSV so, and a sentence may well begin with a quote.
        grid = partial(grid, quoting=csv.QUOTE_NONE)
    return [_table(file.name, "line", grid, options)]


def workbook_tables(file: File, options: Options) -> list[Table]:
    """The table of each visible sheet that has one."""
    book, tables, refusals = sheets(file), {}, {}
    if {"About", "Sentences"} <= book.keys():
        book = {title: lines for title, lines in book.items() if title not in _OUR_OVERVIEWS}
    is_ours = bool(_OUR_SHEETS & book.keys())
    if is_ours:  # In our workbooks no apostrophe guards a cell.
        book = {t: [(n, list(map(_guarded, row))) for n, row in lines] for t, lines in book.items()}
    heads = {title: _head(lines) for title, lines in book.items()}
    wanted = [title for title, head in heads.items() if _names_a_text(head, options)]
    if not wanted and not is_ours:
        wanted = [title for title, head in heads.items() if _unnamed_text(head, options)]
    for title, lines in book.items():
        name = f"{file.name}, sheet {title!r}"
        if title in wanted:
            width = max(len(cells) for _, cells in lines)
            tables[title] = _table(name, "row", lines.__iter__, options, width)
        elif len(heads[title]) > 1:
            header = _header(heads[title], options)[1]
            refusals[title] = f"{name}: {refusal('text', header, options)}"
    if not tables:
        largest = max(refusals, key=lambda title: len(book[title]), default="")
        raise InputError(refusals.get(largest, f"{file.name}: no visible sheet holds a table"))
    left_out = [title for title in refusals if title not in _OUR_SHEETS]
    if left_out or len(tables) > 1:
        noun = "sheets" if len(tables) > 1 else "sheet"
        notice = f"read the {noun} {', '.join(map(repr, tables))}"
        rest = f"found no column of text in {', '.join(map(repr, left_out))}"
        options.tell(file.name, f"{notice}; {rest if left_out else 'hide one to leave it out'}")
    return list(tables.values())


def frame_table(frame: Any, options: Options) -> Table:
    """Rows are counted from 0, as ``iloc`` does. A named index is a column like any other."""
    if all(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), None)

    def grid() -> Iterator[Line]:
        yield -1, list(frame.columns)
        yield from enumerate(map(list, cells.itertuples(index=False, name=None)))

    return _table("the DataFrame", "row", grid, options)


def object_table(name: str, objects: list[Record], options: Options) -> Table:
    names = [*dict.fromkeys(name for each in objects for name in each)]
    lines: list[list[Any]] = [names, *([*map(each.get, names)] for each in objects)]
    return _table(name, "record", lambda: enumerate(lines), options)


def _tidy(cell: Any) -> Any:
    cell = plain(cell)
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if not isinstance(cell, str):
        return cell
    cell = cell.strip()
    return (cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell) or None


def _table(
    name: str, unit: str, grid: Callable[[], Iterator[Line]], options: Options, width: int = 0
) -> Table:
    """The table in a grid of cells. ``unit`` is what messages call a row, such as "line"."""
    head = _head(grid())
    if text := _unnamed_text(head, options):
        options = taking_as_text(name, text, options)
    top, header = _header(head, options)
    header += [None] * (width - len(header))
    columns = find_columns(header, options)
    if missing := lacking(header, options):
        raise InputError(f"{name}: {refusal(missing[0], header, options)}")
    if not BODIES & columns.keys():
        raise InputError(f"{name}: {refusal('text', header, options)}")
    if doubled := _doubled_column(header, columns):
        raise InputError(f"{name}, {unit} {top}: two columns are named {doubled!r}; rename one")
    names = _field_names(header, columns, options)

    def read() -> Iterator[tuple[str, Record, Fault | None]]:
        for number, raw in grid():
            place, cells = f"{name}, {unit} {number}", [_tidy(cell) for cell in raw]
            fields = {n: cell for n, cell in zip(names, cells, strict=False) if cell is not None}
            if number <= top or _holds_no_data(cells, fields, header, columns):
                continue
            cause = _sheet_fault(place, fields, columns, options)
            if _width(cells) > len(names):
                cause = "the row has more cells than the header: put its text in double quotes"
            filled = {n: cell for n, cell in fields.items() if cell != NO_VALUE}
            yield place, filled, Fault(f"{place}: {cause}") if cause else None

    return Table(name, names, columns, read)


def _names_a_text(head: list[Line], options: Options) -> bool:
    return bool(BODIES & find_columns(_header(head, options)[1], options).keys())


def _unnamed_text(head: list[Line], options: Options) -> str | None:
    """The column that looks like the text, in a table where none is named as such."""
    if options.text_column or _names_a_text(head, options):
        return None
    top, header = _header(head, options)
    rows = (zip(header, cells, strict=False) for number, cells in head if number > top)
    sample = [{name: cell for name, cell in row if name is not None} for row in rows]
    return likely_text(sample) if _are_names(header) else None


def _doubled_column(header: list[Any], columns: dict[str, str]) -> str | None:
    """A known column whose name stands twice in the header."""
    for role, column in columns.items():
        # Our own tables have "date" beside a user's "Date", and a notice says which is read.
        spelling = str if role == "date" else key
        if key(column) and sum(spelling(str(cell)) == spelling(column) for cell in header) > 1:
            return column
    return None


def _field_names(header: list[Any], columns: dict[str, str], options: Options) -> list[str]:
    """A distinct name for each column, even one that has none or whose name an option took."""
    names: list[str] = []
    for index, cell in enumerate(header, 1):
        is_displaced = cell in options.columns and cell not in columns.values()
        usable = f"input {cell}" if is_displaced else str(cell)
        names.append(f"column {index}" if cell is None or usable in names else usable)
    return names


def _holds_no_data(
    cells: list[Any], fields: Record, header: list[Any], columns: dict[str, str]
) -> bool:
    """Whether a row is empty, a footer, or the header again, as where two exports were joined."""
    is_header = all(fields.get(column) == column for column in columns.values())
    if is_header and (len(columns) > 1 or cells == header[: len(cells)]):
        return True
    words = [str(cell) for cell in cells if cell is not None]
    has_text = any(isinstance(fields.get(columns.get(role, "")), str) for role in BODIES)
    return not words or not has_text and bool(_FOOTER.fullmatch(words[0]))


def _sheet_fault(place: str, row: Record, columns: dict[str, str], options: Options) -> str | None:
    for name in [name for name, cell in row.items() if cell == NO_VALUE]:
        cause = f"{name!r} is a formula with no stored value: open and save it in a spreadsheet"
        if any(column == name and role not in SHARED for role, column in columns.items()):
            return cause
        options.tell(place, cause)
    for role in ("sentence", "text", "id", "document"):
        if SHEET_ERROR.fullmatch(cell := str(row.get(columns.get(role, "")))):
            return f"{columns[role]!r} holds the spreadsheet error {cell}"
    return None


def _head(lines: Iterable[Line]) -> list[Line]:
    head = ((number, [_tidy(cell) for cell in cells]) for number, cells in lines)
    return list(islice((line for line in head if _width(line[1])), _HEAD_ROWS))


def _header(head: list[Line], options: Options) -> Line:
    """The first row that can be a header. Narrower rows above it are titles.

    If no such row names a column of text, the first wide row is given, for a refusal to list.
    """
    best: Line = (0, [])
    widest = 0
    numbers = {number for number, _ in head}
    for number, cells in head:
        if _is_label_and_value(cells):
            continue
        can_head = _can_head(cells, widest, number - 1 in numbers, options)
        if can_head and _replaces((number, cells), best, options):
            best = number, cells
        if _filled(cells) > 1:
            widest = max(widest, _width(cells))
    header = best[1]
    wider_rows = sum(_width(cells) > _width(header) for _, cells in head)
    is_title = _filled(header) == 1 and 2 * wider_rows > len(head)
    if header and not is_title:
        return best
    wide = (line for line in head if 2 * _filled(line[1]) >= widest and _width(line[1]) > 1)
    return next(wide, head[0] if head else (0, []))


def _is_label_and_value(cells: list[Any]) -> bool:
    """Such as "Story:" and a name, above a table."""
    return str(cells[0]).endswith(":") and not str(cells[_width(cells) - 1]).endswith(":")


def _can_head(cells: list[Any], widest_above: int, follows_a_row: bool, options: Options) -> bool:
    columns = find_columns(cells, options)
    if not BODIES & columns.keys():
        return False
    if _width(cells) > widest_above:
        return True
    # Right under a row as wide as itself, a row that says "story" is more likely to be data.
    is_sure = len(columns) > 1 or "text" in options.columns or not follows_a_row
    return is_sure and _are_names(cells)


def _replaces(line: Line, earlier: Line, options: Options) -> bool:
    """Whether a row is a better header than an earlier one that could be."""
    (number, cells), (top, header) = line, earlier
    if _filled(header) > 1 and not _are_names(cells):
        return False
    if _width(cells) > _width(header):
        return True
    # A row with gaps may only group the columns that the next one names.
    has_gaps = None in header[1 : _width(cells)]
    names_more = len(find_columns(cells, options)) > len(find_columns(header, options))
    return number == top + 1 and has_gaps and names_more


def _are_names(cells: list[Any]) -> bool:
    return all(_is_name(cell) for cell in cells if cell is not None)


def _is_name(cell: Any) -> bool:
    return isinstance(cell, str) and len(cell) <= LONGEST_NAME and not re.search(r" .* .*\.$", cell)


def _width(cells: list[Any]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if cell is not None), default=0)


def _filled(cells: list[Any]) -> int:
    return len(cells) - cells.count(None)


def _guarded(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether each line of a quoted cell would be a row of its own."""
    if not any("\n" in cell and delimiter in cell for cell in cells):
        return False
    lines = delimiter.join(cells).split("\n")
    pieces = [re.split(rf"(?<=\S){re.escape(delimiter)}(?! )", line) for line in lines if line]
    return len({len(piece) for piece in pieces}) == 1 and len(pieces[0]) > 1 and len(pieces) > 1


def _csv_rows(
    file: File, delimiter: str, *, strict: bool = True, quoting: Any = csv.QUOTE_MINIMAL
) -> Iterator[Line]:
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
