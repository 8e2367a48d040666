"""What a user has typed in a cell: an event, a date, a count, or yes or no."""

import datetime
import re
from contextlib import suppress
from typing import Any

from dateutil import parser

from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.workbook_record import shown_text

Label = int | str
"""What a user calls an event or an incident: a number, 0 for none, or a name."""

_YES = {"true", "yes", "y", "x", "1", "✓", "✔"}
_NO = {"false", "no", "n", "0", "", "-"}
_NOTHING = {"", "-", "–", "—", "?", "none", "unknown", "n/a", "null"}
_NUMBER = re.compile(r"[-+]?\d{1,15}([.,]\d+)?")
_WORD_AND_YEAR = re.compile(r"(?=.*[a-z]{3})(?=.*\b\d{4}$)[\w .,-]{8,40}", re.IGNORECASE)


def is_unknown(cell: Any) -> bool:
    """Whether it is empty, or holds such a word as "?" or "unknown"."""
    return shown_text(cell).casefold() in _NOTHING or not shown_text(cell).strip("?")


def label_of(cell: Any) -> Label:
    """
    >>> [label_of(cell) for cell in (3, " 3.0", None, "x", "The  arrest")]
    [3, 3, 0, 0, 'The arrest']
    """
    text = shown_text(cell)
    if text.casefold() in {"x", "false", *_NOTHING}:
        return 0
    if not _NUMBER.fullmatch(text):
        return text
    if (number := float(text.replace(",", "."))) < 0 or number % 1:
        raise InputError(f"{text!r} is not a name or a whole number from 0")
    return int(number)


def yes_or_no(cell: Any) -> bool:
    if (text := shown_text(cell).casefold()) not in _YES | _NO:
        raise InputError(f"it must be TRUE or FALSE, not {brief(text)}")
    return text in _YES


def number_or_none(cell: Any) -> float | None:
    if (text := shown_text(cell)).casefold() in _NOTHING:
        return None
    if not _NUMBER.fullmatch(text):
        raise InputError(f"it must be a number or empty, not {brief(text)}")
    return float(text.replace(",", "."))


def count_or_none(cell: Any) -> int | None:
    """
    >>> [count_or_none(cell) for cell in (12, "1,200", 0, None, "unknown")]
    [12, 1200, 0, None, None]
    """
    if (text := shown_text(cell)).casefold() in _NOTHING:
        return None
    if not re.fullmatch(r"\d{1,9}|\d{1,3}([, ]\d{3}){1,2}", text):
        raise InputError(f"it must be one whole number, or empty if unknown, not {brief(text)}")
    return int(re.sub(r"\D", "", text))


def text_or_none(cell: Any) -> str | None:
    return shown_text(cell) or None


def typed_date(cell: Any) -> str | None:
    """A day, month or year in ISO form, no more precise than it was typed.

    >>> [typed_date(cell) for cell in ("March 2021", "3/2021", 2021, "2 Mar 2021", "2021/3/2", "")]
    ['2021-03', '2021-03', '2021', '2021-03-02', '2021-03-02', None]
    """
    if isinstance(cell, datetime.date):
        return cell.isoformat()[:10]
    if (text := shown_text(cell)).casefold() in _NOTHING:
        return None
    with suppress(ValueError, OverflowError):
        parts = _date_parts(text)
        day = datetime.date(*[*parts, 1, 1][:3])
        return "-".join(day.isoformat().split("-")[: len(parts)])
    raise InputError(f"date {brief(text)} must be written as 2024-03-12, 2024-03 or 2024")


def _date_parts(text: str) -> list[int]:
    """The year, and the month and day if they are given. 3/4/2021 could be two days."""
    numbers = re.split("[-/.]", text)
    if re.fullmatch(r"\d{4}([-/.]\d\d?){0,2}", text):
        return list(map(int, numbers))
    if re.fullmatch(r"\d\d?[-/.]\d{4}", text):
        return list(map(int, reversed(numbers)))
    if _WORD_AND_YEAR.fullmatch(text):
        one, other = (parser.parse(text, default=datetime.datetime(2000, n, n)) for n in (1, 2))
        if one.month == other.month:
            return [one.year, one.month, one.day][: 3 if one.day == other.day else 2]
    raise ValueError(text)
