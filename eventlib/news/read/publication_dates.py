"""Read dates as people write them, and never guess between day and month."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from eventlib.errors import InputError
from eventlib.news.column_names import key
from eventlib.news.messages import brief
from eventlib.news.read.entries import Entry, Fault, WholeInputError
from eventlib.news.read.options import DATE_ORDERS, Options
from eventlib.news.records import Record, input_name, is_extract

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
_IN_NUMBERS = re.compile(r"(?<![\d/.:-])(\d\d?)[^\w:]{1,3}(\d\d?)[^\w:]{1,3}(\d{4}|\d\d)(?![\d:])")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")
_MINUTE = re.compile(r"(19|20)\d\d(0\d|1[012])[0-3]\d[0-2]\d[0-5]\d")  # 202103251030
_NO_DATE = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"}
_YEAR_FIRST = re.compile(r"(?<![\d/.-])\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)")
_MONTH_FIRST = re.compile(r"(?<![\d/.-])\d\d?/\d\d?/\d{2,4}(?!\d)")
_FIRST_PART = {"dmy": "day", "mdy": "month", "ymd": "year"}
_REVISED = re.compile(r"updat|modif|revis|edited|correct", re.I)
_IN_UTC = re.compile(r"(?:\b(?:GMT|UTC?)\b|(?<=[\d ])Z\b|[+-]00:?00\b)(?! ?[+-]\d*[1-9])")
# Where programs and databases start to count, which is what they write for "no date".
_FIRST_DAYS = {"1970-01-01", "1969-12-31", "1904-01-01", "1900-01-01", "1899-12-31", "1899-12-30"}
_BELIEVABLE_DAYS = ("1753-01-02", "2098-12-31")
_OUTLETS = {"source", "sourcename", "sourcedomain", "outlet", "publication", "publisher", "site"}
_OUTLETS |= {"newspaper", "media", "medianame", "domain"}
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
    up, to see whether another of that outlet, such as 25/02/2024, shows which number is the day.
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
                    place, f"left undated, as {_ambiguous(text, holder)}", topic="date order"
                )
            elif day := _spreadsheet_day(text):
                notice = f"read {text} as {day}, and any such date as a spreadsheet counts days"
                self._options.tell(place, notice, topic="serial date")
                holder["date"] = day.isoformat()
            elif iso := (text if day_of(text) else self._iso(text, holder)):
                self._set(place, holder, iso)
            else:
                notice = (
                    f"date {brief(holder['date'])} is not a day such as 2005-03-10; dates that "
                    "cannot be read are kept as they are, and their articles are undated"
                )
                self._options.tell(place, notice, topic="date")
        return record

    def _set(self, place: str, holder: Record, iso: str) -> None:
        earliest, latest = _BELIEVABLE_DAYS
        if iso[:10] in _FIRST_DAYS or not earliest <= iso[:10] <= latest:
            notice = f"date {brief(holder['date'])} is a placeholder; such articles are undated"
            self._options.tell(place, notice, topic="placeholder date")
            holder[input_name("date", holder)], holder["date"] = holder["date"], None
        else:
            holder["date"] = iso

    @cached_property
    def _orders_by_outlet(self) -> dict[str, set[str]]:
        """The orders that fit all of an outlet's dates. Another outlet's show nothing of them."""
        orders: dict[str, set[str]] = {}
        for entry in self._reread():
            for holder in _dated(entry.record) if isinstance(entry, Entry) else ():
                if fitting := set(_borne_out(str(holder["date"]), holder)):
                    orders.setdefault(_outlet(holder), fitting).intersection_update(fitting)
        return orders

    def _possible(self, text: str, holder: Record) -> set[str]:
        """The ways to read a date in numbers that nothing rules out, each with its month first."""
        readings = _borne_out(text, holder)
        if len(set(readings.values())) < 2:
            return set(readings.values())
        shown = self._orders_by_outlet.get(_outlet(holder), set()) & readings.keys()
        return {readings[order] for order in shown or readings}

    def _is_doubtful_copy(self, text: str, holder: Record) -> bool:
        """Whether nothing settles a date that we took unasked from a field such as "Date".

        The user did not name this field, so doubt about it must not stop the run.
        """
        if self._options.date_order or self._options.date_column or day_of(text):
            return False
        is_copy = list(holder.values()).count(holder["date"]) > 1
        return is_copy and len(self._possible(text, holder)) > 1

    def _iso(self, text: str, holder: Record) -> str | None:
        if len(text) > 200 or _RANGE.search(text):
            return None
        if moment := _unix_time(text):
            is_in_utc = True
        else:
            text = self._month_first(text, holder)
            moment, is_in_utc = _whole(text) or _among_words(text), bool(_IN_UTC.search(text))
        if moment is None:
            return None
        if moment.time() == datetime.time():
            return moment.date().isoformat()
        return moment.isoformat() + ("Z" if is_in_utc else "")

    def _month_first(self, text: str, holder: Record) -> str:
        if order := self._options.date_order:
            readings = _readings(text)
            if readings and order not in readings:
                raise InputError(f"date {text!r} is not in the order given, {order}")
            return readings.get(order, text)
        possible = self._possible(text, holder)
        if len(possible) > 1:
            raise WholeInputError(_ambiguous(text, holder))
        return possible.pop() if possible else text


def _outlet(holder: Record) -> str:
    named = (str(value) for name, value in holder.items() if key(name) in _OUTLETS and value)
    return next(named, "")


def _ambiguous(text: str, holder: Record) -> str:
    orders = list(_readings(text))
    parts = " or ".join(f"the {_FIRST_PART[order]}" for order in orders)
    outlet = ", and no other date of its outlet shows which" if _outlet(holder) else ""
    advice = " or ".join(f"--date-order {order}" for order in orders)
    return f"date {text!r} could have {parts} first{outlet}: pass {advice}"


def _among_words(text: str) -> datetime.datetime | None:
    """The day in a stamp such as "Posted 4 May 2021, updated 5 May 2021". A span gives none."""
    found = (
        _whole(date)
        for form in (_SPELLED, _YEAR_FIRST, _MONTH_FIRST)
        for date in form.findall(text)
    )
    days = {day for day in found if day}
    return min(days) if len(days) == 1 or days and _REVISED.search(text) else None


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
    """A stamp whose dates are in numbers, rewritten month first under each order that fits."""
    if not _IN_NUMBERS.search(text) or re.search(rf"\b{MONTH}|^\s*\d{{4}}", text, re.I):
        return {}
    dates = _IN_NUMBERS.findall(text)
    return {
        order: _IN_NUMBERS.sub(partial(_rewritten, order), text)
        for order in DATE_ORDERS
        if all(_fits(order, numbers) for numbers in dates)
    }


def _rewritten(order: str, date: re.Match[str]) -> str:
    part = dict(zip(order, date.groups(), strict=True))
    return f"{int(part['m'])}/{int(part['d'])}/{part['y']}"


def _fits(order: str, numbers: tuple[str, str, str]) -> bool:
    part = dict(zip(order, numbers, strict=True))
    if order == "ymd":
        # With the year first, 28/03/05 would be in the future, or else a century old.
        is_ahead = datetime.date.today().year % 100 + 1 < int(part["y"]) <= 31
        if len(part["y"]) != 2 or len(part["d"]) > 2 or is_ahead:
            return False
    return 1 <= int(part["m"]) <= 12 and 1 <= int(part["d"]) <= 31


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


def _spreadsheet_day(text: str) -> datetime.date | None:
    """A date that has lost its format. Only from 1990 on is a number likely enough to be one."""
    if not re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return None
    day = datetime.date(1899, 12, 30) + datetime.timedelta(int(text[:5]))
    return day if 1990 <= day.year <= datetime.date.today().year + 1 else None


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
