"""What the user says about the input, and what we say back."""

import inspect
import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypedDict, TypeVar

from eventlib.errors import InputError
from eventlib.news.messages import log

FEED_FORMATS = ("rss", "atom")
INPUT_FORMATS = ("txt", "docx", "rtf", "html", *FEED_FORMATS, "csv", "tsv", "xlsx", "json", "jsonl")
DATE_ORDERS = ("dmy", "mdy", "ymd")
_HELP = """
``text_column``, ``id_column`` and ``date_column`` name a column or, in JSON, a dotted path.
``split_on`` is what stands between the articles of a text. ``date_order`` is "dmy", "mdy" or "ymd".
``input_format``, such as "csv", and ``encoding`` are for a file that does not show its own.
docs/formats.md has the details."""

Task = TypeVar("Task", bound=Callable[..., Any])


class Reading(TypedDict, total=False):
    """The options that every task takes."""

    input_format: str | None
    encoding: str | None
    date_order: str | None
    text_column: str | None
    id_column: str | None
    date_column: str | None
    split_on: str | None


def shows_reading_options(task: Task) -> Task:
    """Spell out the task's ``**reading`` for ``help``, ``inspect.signature`` and completion."""
    signature = inspect.signature(task)
    *own, reading = signature.parameters.values()
    spelled = [
        reading.replace(name=name, kind=reading.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in Reading.__annotations__.items()
    ]
    vars(task)["__signature__"] = signature.replace(parameters=[*own, *spelled])
    task.__doc__ = f"{inspect.getdoc(task)}\n{_HELP}"
    return task


@dataclass
class Options:
    """``Reading``, checked. ``may_lack_columns`` lets a named one be absent, as in our output."""

    input_format: str | None = None
    encoding: str | None = None
    date_order: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    date_column: str | None = None
    split_on: str | None = None
    may_lack_columns: bool = field(default=False, init=False)
    _told: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        for name, value, choices in (
            ("input format", self.input_format, INPUT_FORMATS),
            ("date order", self.date_order, DATE_ORDERS),
        ):
            if value not in (None, *choices):
                raise InputError(f"{name} {value!r} is not one of {', '.join(choices)}")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise InputError(
                f"{self.encoding!r} is not an encoding of text; try utf-8 or windows-1252"
            ) from error

    @cached_property
    def columns(self) -> dict[str, str]:
        named = {"text": self.text_column, "id": self.id_column, "date": self.date_column}
        return {role: str(name) for role, name in named.items() if name is not None}

    def with_text_column(self, name: str) -> "Options":
        """These options, as if the user had named the text's column."""
        named = replace(self, text_column=name)
        named.may_lack_columns, named._told = self.may_lack_columns, self._told
        return named

    def tell(self, place: str, notice: str, *, topic: str | None = None) -> None:
        """Give a notice once, however many files, records or passes call for it."""
        if (topic or notice) not in self._told:
            self._told.add(topic or notice)
            log.warning(f"{place}: {notice}")
