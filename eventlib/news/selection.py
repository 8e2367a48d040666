"""How much of a result a user wants: the summary's length, the number of key days, and a range."""

import calendar
import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from eventlib.errors import InputError
from eventlib.news.messages import brief

USUAL_WORDS = 200
MAX_WORDS = 2_000
MAX_DAYS = 10_000
Bound = str | int | datetime.date | None
_ISO = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", re.ASCII)


@dataclass(frozen=True)
class Selection:
    """``since`` and ``until`` are both included. With no ``days``, the story's span decides."""

    words: int = USUAL_WORDS
    days: int | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def checked(
        cls, words: Any = USUAL_WORDS, days: Any = None, since: Bound = None, until: Bound = None
    ) -> "Selection":
        """A month or year as ``since`` means its first day, and as ``until`` its last.

        >>> Selection.checked(since="2024", until="2024-02").record
        {'since': '2024-01-01', 'until': '2024-02-29'}
        """
        first = None if since is None else _bound("since", since)[0]
        last = None if until is None else _bound("until", until)[1]
        if first and last and first > last:
            raise InputError(f"since, {first}, is after until, {last}")
        count = None if days is None else _whole_number("days", days, MAX_DAYS)
        return cls(_whole_number("words", words, MAX_WORDS), count, first, last)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Selection":
        options = (record.get(name) for name in ("days", "since", "until"))
        return cls.checked(record.get("words", USUAL_WORDS), *options)

    @property
    def record(self) -> dict[str, Any]:
        """The options that were given, as a story's ``asked`` holds them."""
        options = {
            "words": None if self.words == USUAL_WORDS else self.words,
            "days": self.days,
            "since": self.since and self.since.isoformat(),
            "until": self.until and self.until.isoformat(),
        }
        return {name: value for name, value in options.items() if value is not None}

    @property
    def is_bounded(self) -> bool:
        return bool(self.since or self.until)

    def covers(self, date: str | None) -> bool:
        """Whether an event's day, month or year is known to lie wholly within the range."""
        if date is None or not self.is_bounded:
            return not self.is_bounded
        first, last = days_of(date)
        return (self.since or first) <= first and last <= (self.until or last)


def days_of(date: str) -> tuple[datetime.date, datetime.date]:
    """The first and last day of "2024-03-12", "2024-03" or "2024"."""
    match = _ISO.fullmatch(date)
    if not match:
        raise ValueError(date)
    year, month, day = match.groups()
    first = datetime.date(int(year), int(month or 1), int(day or 1))
    last_month = int(month or 12)
    last_day = int(day or calendar.monthrange(first.year, last_month)[1])
    return first, datetime.date(first.year, last_month, last_day)


def _bound(name: str, value: object) -> tuple[datetime.date, datetime.date]:
    is_date = isinstance(value, datetime.date)
    try:
        return days_of(str(value)[:10] if is_date else str(value).strip())
    except ValueError as error:
        raise InputError(
            f"{name} must be a real day, month or year, written as 2024-03-12, 2024-03 or 2024, "
            f"not {value!r}"
        ) from error


def _whole_number(name: str, value: Any, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= value <= most:
        raise InputError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")
    return int(value)


def checked_topic(topic: str | None) -> str | None:
    if topic is None:
        return None
    if not (isinstance(topic, str) and topic.strip()):
        raise InputError(f"topic must be a name, not {brief(topic)}")
    return topic.strip()
