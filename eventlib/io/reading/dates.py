"""Read dates as people write them, and never guess between day and month."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from dateutil import parser

from eventlib.errors import InputError
from eventlib.io.records import Entry, Fault, Record, brief

DATE_ORDERS = ("dmy", "mdy")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_YEAR_LAST = re.compile(r"(?<![\d/.:-])(\d\d?)([/. -]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?![\d:])")
_NO_DATE = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"}
# A date that is whole comes out the same whichever of these fills its gaps.
_FILLERS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))


class _AmbiguousDate(Exception):
    """A fault of the whole column, which skipping records would not mend."""


class DateReader:
    """Rewrites one input's dates in ISO form.

    ``reread`` goes through the input afresh. It is called only if a date such as 01/02/2024 turns
    up, to see whether another, such as 25/02/2024, shows which number is the day.
    """

    def __init__(self, order: str | None, reread: Callable[[], Iterable[Entry | Fault]]) -> None:
        self._order, self._reread = order, reread

    def rewrite(self, entry: Entry) -> Entry | Fault:
        try:
            for holder in _dated(entry.record):
                holder["date"] = self._iso(holder["date"])
        except _AmbiguousDate as error:
            return Fault(f"{entry.place}: {error}", can_skip=False)
        except InputError as error:
            return Fault(f"{entry.place}: {error}")
        return entry

    @cached_property
    def _orders_shown(self) -> set[str]:
        return {
            order
            for entry in self._reread()
            if isinstance(entry, Entry)
            for holder in _dated(entry.record)
            if len(orders := _possible_orders(str(holder["date"]))) == 1
            for order in orders
        }

    def _iso(self, value: Any) -> str | None:
        text = str(value).strip()
        if text.casefold() in _NO_DATE:
            return None
        try:
            if _ISO.match(text):
                datetime.date.fromisoformat(text[:10])
                return text
            day_first = self._is_day_first(text)
            first, second = (
                parser.parse(text, default=filler, dayfirst=day_first, ignoretz=True)
                for filler in _FILLERS
            )
            if first == second and not re.fullmatch(r"\d{1,7}(\.\d+)?", text):
                return first.isoformat().removesuffix("T00:00:00")
        except InputError:
            raise
        except (ValueError, ArithmeticError):
            pass
        raise InputError(f"date {brief(value)} is not a day, month and year such as 2005-03-10")

    def _is_day_first(self, text: str) -> bool:
        possible = _possible_orders(text)
        if not possible:
            return False
        if self._order and self._order not in possible:
            raise InputError(f"date {text!r} is not in the order given, {self._order}")
        if self._order or len(possible) == 1:
            return (self._order or possible[0]) == "dmy"
        readings = {parser.parse(text, dayfirst=first, ignoretz=True) for first in (True, False)}
        if len(readings) > 1 and len(self._orders_shown) != 1:
            raise _AmbiguousDate(
                f"date {text!r} could have the day or the month first: "
                "pass --date-order dmy or --date-order mdy"
            )
        return len(readings) > 1 and "dmy" in self._orders_shown


def _possible_orders(text: str) -> list[str]:
    match = _YEAR_LAST.search(text)
    months = {"dmy": match[3], "mdy": match[1]} if match else {}
    return [order for order, month in months.items() if 1 <= int(month) <= 12]


def _dated(record: Record) -> Iterator[Record]:
    documents = record.get("documents")
    for holder in [record, *(documents if isinstance(documents, list) else ())]:
        if isinstance(holder, dict) and holder.get("date") is not None:
            yield holder
