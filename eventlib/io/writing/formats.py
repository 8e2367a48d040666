"""The output formats. Workers render each record, and the writer only joins the pieces."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eventlib.errors import InputError
from eventlib.io.records import Record
from eventlib.io.writing.destination import STANDARD_OUTPUT
from eventlib.io.writing.rows import article_rows, delimited_lines, extract_rows
from eventlib.io.writing.terminal import extract_text, readable
from eventlib.io.writing.views import view_of

OUTPUT_FORMATS = ("jsonl", "json", "csv", "tsv", "html", "txt")


@dataclass(frozen=True)
class Format:
    """``name`` is an output format, or "terminal" for the readable view."""

    name: str
    is_article: bool
    width: int = 100
    colour: bool = False

    def render(self, record: Record) -> Any:
        if self.name in ("jsonl", "json"):
            return json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS)
        if self.name in ("csv", "tsv"):
            return article_rows(record) if self.is_article else extract_rows(record)
        if self.name == "txt" and not self.is_article:
            return extract_text(record)
        view = view_of(record, is_article=self.is_article)
        if self.name == "html":
            from eventlib.io.writing.page import section

            return section(view)
        return readable(view, width=self.width, colour=self.colour)

    def join(self, pieces: Iterable[Any]) -> Iterator[str]:
        if self.name == "jsonl":
            yield from (f"{piece}\n" for piece in pieces)
        elif self.name == "json":
            yield "[\n"
            yield from _separated(pieces, ",\n")
            yield "\n]\n"
        elif self.name in ("csv", "tsv"):
            yield from delimited_lines(pieces, "," if self.name == "csv" else "\t")
        elif self.name == "html":
            from eventlib.io.writing.page import page

            yield from page(pieces, is_article=self.is_article)
        else:
            yield from _separated(pieces, "\n")


# JSON allows these in a string, but many readers of JSON Lines would break the line there.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def format_for(path: Path, *, is_article: bool) -> Format:
    name = "jsonl" if str(path) == STANDARD_OUTPUT else path.suffix.lower().removeprefix(".")
    if name not in OUTPUT_FORMATS:
        endings = ", ".join(f".{name}" for name in OUTPUT_FORMATS)
        raise InputError(f"{path}: the output's extension picks its format; use one of {endings}")
    return Format(name, is_article)


def terminal_format(*, is_article: bool) -> Format:
    if not sys.stdout.isatty():
        return Format("terminal", is_article)
    width = min(shutil.get_terminal_size().columns, 100)
    return Format("terminal", is_article, width, colour=not os.environ.get("NO_COLOR"))


def _separated(pieces: Iterable[str], separator: str) -> Iterator[str]:
    return (separator * (index > 0) + piece for index, piece in enumerate(pieces))
