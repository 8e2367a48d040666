"""Read dates as people write them, and never guess between day and month."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.read.entries import Entry, Fault, WholeInputError
from eventlib.news.read.options import Options
from eventlib.news.records import Record, is_extract

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_SPELLED = re.compile(rf"\b(?:{MONTH}\.? {_DAY}|{_DAY} {MONTH}\.?),? \d{{4}}\b", re.I)
_RANGE = re.compile(
    rf"\b{_DAY} ?(?:[-–/&]|to|and) ?{_DAY} {MONTH}|{MONTH}\.? {_DAY} ?[-–/&] ?{_DAY}\b(?!:)", re.I
)
_WEEKDAY = re.compile(
    r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?", re.I
)
_YEAR_LAST = re.compile(r"(?<![\d/.:-])(\d\d?)[^\w:]{1,3}(\d\d?)[^\w:]{1,3}(\d{4}|\d\d)(?![\d:])")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")
_MINUTE = re.compile(r"(19|20)\d\d(0\d|1[012])[0-3]\d[0-2]\d[0-5]\d")  # 202103251030
_NO_DATE = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"}
# A date that is whole comes out the same whichever of these fills its gaps.
_FILLERS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))


def day_of(value: Any) -> datetime.date | None:
    """The day, if ``value`` begins with one in ISO form."""
    if isinstance(value, str) and _ISO_DAY.match(value):
        with suppress(ValueError):
            return datetime.date.fromisoformat(value[:10])
    return None


class DateReader:
    """Rewrites one input's dates in ISO form, and leaves alone those that it cannot read.

    ``reread`` goes through the input afresh. It is called only if a date such as 01/02/2024 turns
    up, to see whether another, such as 25/02/2024, shows which number is the day.
    """

    def __init__(self, options: Options, reread: Callable[[], Iterable[Entry | Fault]]) -> None:
        self._options, self._reread = options, reread

    def rewrite(self, place: str, record: Record) -> Record:
        for holder in _dated(record):
            text = str(holder["date"]).strip()
            if text.casefold() in _NO_DATE:
                holder["date"] = None
            elif self._is_doubtful_copy(text, holder):
                del holder["date"]
                self._options.tell(
                    place, f"left undated, as {_ambiguous(text)}", topic="date order"
                )
            elif iso := (text if day_of(text) else self._iso(text, holder)):
                holder["date"] = iso
            else:
                notice = (
                    f"date {brief(holder['date'])} is not a day such as 2005-03-10; dates that "
                    "cannot be read are kept as they are, and their articles are undated"
                )
                self._options.tell(place, notice, topic="date")
        return record

    @cached_property
    def _orders_shown(self) -> set[str]:
        return {
            order
            for entry in self._reread()
            if isinstance(entry, Entry)
            for holder in _dated(entry.record)
            if len(readings := _borne_out(str(holder["date"]), holder)) == 1
            for order in readings
        }

    def _is_doubtful_copy(self, text: str, holder: Record) -> bool:
        """Whether nothing settles a date that we took unasked from a field such as "Date".

        The user did not name this field, so doubt about it must not stop the run.
        """
        if self._options.date_order or self._options.date_column or day_of(text):
            return False
        is_copy = list(holder.values()).count(holder["date"]) > 1
        is_ambiguous = len(set(_borne_out(text, holder).values())) > 1
        return is_copy and is_ambiguous and len(self._orders_shown) != 1

    def _iso(self, text: str, holder: Record) -> str | None:
        if len(text) > 200 or _RANGE.search(text):
            return None
        spelled = _SPELLED.findall(text)
        moment = (
            _unix_time(text)
            or _whole(self._month_first(text, holder))
            or (_whole(spelled[0]) if len(spelled) == 1 else None)
        )
        return moment.isoformat().removesuffix("T00:00:00") if moment else None

    def _month_first(self, text: str, holder: Record) -> str:
        order = self._options.date_order
        readings = _readings(text) if order else _borne_out(text, holder)
        if readings and order and order not in readings:
            raise InputError(f"date {text!r} is not in the order given, {order}")
        if len(set(readings.values())) < 2:
            return next(iter(readings.values()), text)
        if not order and len(self._orders_shown) != 1:
            raise WholeInputError(_ambiguous(text))
        return readings[order or min(self._orders_shown)]


def _ambiguous(text: str) -> str:
    advice = "pass --date-order dmy or --date-order mdy"
    return f"date {text!r} could have the day or the month first: {advice}"


def _borne_out(text: str, holder: Record) -> dict[str, str]:
    """The readings of a date that another field repeats in ISO form, or else all its readings."""
    readings = _readings(text)
    days = set(map(day_of, holder.values())) - {None} if len(readings) > 1 else set()
    repeated = {
        order: reading
        for order, reading in readings.items()
        if days and (moment := _whole(reading)) and moment.date() in days
    }
    return repeated or readings


def _readings(text: str) -> dict[str, str]:
    """A date in numbers with its year last, rewritten month first under each order that fits."""
    match = _YEAR_LAST.search(text)
    if not match or re.search(rf"{MONTH}|^\s*\d{{4}}", text, re.I):
        return {}
    first, second = int(match[1]), int(match[2])
    return {
        order: text.replace(match[0], f"{month}/{day}/{match[3]}")
        for order, month, day in (("dmy", second, first), ("mdy", first, second))
        if 1 <= month <= 12
    }


def _whole(text: str) -> datetime.datetime | None:
    from dateutil import parser

    text = _WEEKDAY.sub("", text)  # dateutil would take a weekday for the missing day.
    if re.fullmatch(r"(\d{1,7}|\d{9,11})(\.\d+)?", text):
        return None
    with suppress(ValueError, ArithmeticError):
        first, second = (parser.parse(text, default=each, ignoretz=True) for each in _FILLERS)
        if first == second and first.year >= 1600:
            is_ahead = first.date() > datetime.date.today() + datetime.timedelta(days=1)
            is_century_guessed = str(first.year) not in text
            return (
                first.replace(year=first.year - 100) if is_ahead and is_century_guessed else first
            )
    return None


def _unix_time(text: str) -> datetime.datetime | None:
    """Seconds since 1970, or thousandths of them and finer, as pandas writes."""
    match = _UNIX_TIME.fullmatch(text)
    if not match or _MINUTE.fullmatch(text):
        return None
    moment = datetime.datetime(1970, 1, 1) + datetime.timedelta(seconds=int(match[1]))
    return moment if moment.year <= datetime.date.today().year + 1 else None


def _dated(record: Record) -> Iterator[Record]:
    documents = record.get("documents") if is_extract(record) else None
    holders = list(documents) if isinstance(documents, list) else []
    # An incident's own date may be a month or a year, and is checked with the rest of it.
    if not (holders and isinstance(record.get("reports"), list)):
        holders.insert(0, record)
    for holder in holders:
        if isinstance(holder, dict) and holder.get("date") is not None:
            yield holder
