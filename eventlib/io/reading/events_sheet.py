"""The Events sheet of a workbook of stories, as a user has left it."""

import re
from typing import Any, NamedTuple

from eventlib.errors import InputError
from eventlib.io.reading.files import File
from eventlib.io.reading.story_events import event_date
from eventlib.io.reading.workbook import NO_VALUE, sheets
from eventlib.io.records import Record, brief, plain

Label = int | str
"""What a user calls an event: a number, 0 for none, or a name."""

_NEEDED = ("story_id", "event")
_YES, _NO = {"true", "yes", "y", "x", "1"}, {"false", "no", "n", "0", ""}
_SHEET_ERROR = re.compile(rf"#[A-Z/0]+[!?]|#N/A|{NO_VALUE}")
_NO_EVENT = {"", "x", "-", "–", "—", "none"}


class EventRow(NamedTuple):
    place: str
    story: str
    story_title: str
    label: Label
    first_label: Label
    """The number that the row had when it was written."""
    name: str
    best: tuple[str, str]
    """The best sentence's article and position."""
    mentions: str
    date: str | None
    date_from: str | None
    is_redated: bool
    background: bool | None


def event_rows(file: File) -> list[EventRow] | None:
    """None if the workbook is not one of stories."""
    for title, rows in sheets(file).items():
        for at, (_, cells) in enumerate(rows[:10]):  # A user may have put a title above it.
            header = [_text(cell).casefold() for cell in cells]
            if "best_sentence" not in header:
                continue
            place = f"{file.name}, sheet {title!r}"
            if missing := [name for name in _NEEDED if name not in header]:
                raise InputError(f"{place}: the column {missing[0]!r} is missing")
            return [
                _event_row(f"{place}, row {number}", header, cells)
                for number, cells in rows[at + 1 :]
                if any(map(_text, cells))
            ]
    return None


def label_of(cell: Any) -> Label:
    """
    >>> [label_of(cell) for cell in (3, " 3.0", None, "x", "The  arrest")]
    [3, 3, 0, 0, 'The arrest']
    """
    text = " ".join(_text(cell).split())
    if re.fullmatch(r"\d{1,15}([.,]0+)?", text):
        return int(re.split("[.,]", text)[0])
    return 0 if text.casefold() in _NO_EVENT else text


def _event_row(place: str, header: list[str], values: list[Any]) -> EventRow:
    cells: Record = dict.fromkeys(header) | dict(zip(header, values, strict=False))
    text = {name: _text(value) for name, value in cells.items()}
    try:
        for name in ("event", "name", "date", "background"):
            if _SHEET_ERROR.fullmatch(text.get(name, "")):
                raise InputError(f"{name!r} holds a formula with no value, or an error")
        date = event_date(text.get("date") or None)
        background = text.get("background", "").casefold()
        if background not in _YES | _NO:
            raise InputError(f"'background' must be TRUE or FALSE, not {brief(background)}")
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
    is_redated = "date" in text and text.get("date_as_found") != (date or "")
    return EventRow(
        place,
        text["story_id"],
        text.get("story_title", ""),
        label_of(cells["event"]),
        label_of(cells.get("event_as_found") or cells["event"]),
        " ".join(text.get("name", "").split()),
        (text.get("document", ""), text.get("position", "")),
        text.get("mentions", "") if "date" in text else "",
        date,
        None if is_redated else text.get("date_from") or None,
        is_redated,
        background in _YES if background else None,
    )


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else str(plain(cell)).strip()
