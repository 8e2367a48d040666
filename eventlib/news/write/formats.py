"""The output formats. Workers render each record, and the writer only joins the pieces."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from eventlib.errors import InputError
from eventlib.news.json_form import record_of
from eventlib.news.output_notes import TEXT_HEADING
from eventlib.news.records import Incident, Record, Result, Story
from eventlib.news.write.delimited import delimited_lines
from eventlib.news.write.destination import STANDARD_OUTPUT
from eventlib.news.write.incident_rows import INCIDENT_COLUMNS, incident_rows
from eventlib.news.write.incident_view import (
    FIRST_DRAFT,
    IncidentView,
    Tally,
    Totals,
    incident_view,
)
from eventlib.news.write.publishing import Disclosure
from eventlib.news.write.rows import article_rows, extract_rows
from eventlib.news.write.story_rows import EVENT_COLUMNS, table_rows
from eventlib.news.write.story_view import StoryView, story_view
from eventlib.news.write.terminal import Terminal, extract_text
from eventlib.news.write.views import Shown, View, article_view, extract_view

Output = Result | Record
"""A story or an incident, or the record of an article or an extract."""

_FIRST_COLUMNS = {"story": EVENT_COLUMNS, "incident": INCIDENT_COLUMNS}
# JSON allows these in a string, but many readers of JSON Lines would break the line there.
_LINE_BREAKS = {chr(code): f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@dataclass(frozen=True)
class Format:
    """``render`` makes a piece of one item, and ``join`` the output of all the pieces."""

    kind: Shown
    disclosure: Disclosure = Disclosure()
    is_update: bool = False

    def render(self, item: Output) -> Any:
        raise NotImplementedError

    def join(self, pieces: Iterable[Any]) -> Iterator[str | bytes]:
        raise NotImplementedError

    def _view(
        self, item: Output, *, fold: bool = True, is_page: bool = False
    ) -> View | StoryView | IncidentView:
        if isinstance(item, Story):
            return story_view(item, self.disclosure, fold=fold, is_page=is_page)
        if isinstance(item, Incident):
            return incident_view(item, self.disclosure)
        return article_view(item) if self.kind == "article" else extract_view(item)


class JsonLines(Format):
    def render(self, item: Output) -> str:
        line = json.dumps(item if isinstance(item, dict) else record_of(item), ensure_ascii=False)
        for character, escaped in _LINE_BREAKS.items():
            line = line.replace(character, escaped)
        return line

    def join(self, pieces: Iterable[str]) -> Iterator[str]:
        return (f"{piece}\n" for piece in pieces)


class Json(JsonLines):
    def join(self, pieces: Iterable[str]) -> Iterator[str]:
        yield "[\n"
        yield from (f",\n{piece}" if index else piece for index, piece in enumerate(pieces))
        yield "\n]\n"


class Csv(Format):
    delimiter = ","

    def render(self, item: Output) -> list[Record]:
        if isinstance(item, Story):
            return table_rows(item)
        if isinstance(item, Incident):
            return incident_rows(item)
        return article_rows(item) if self.kind == "article" else extract_rows(item)

    def join(self, pieces: Iterable[list[Record]]) -> Iterator[str]:
        return delimited_lines(pieces, self.delimiter, _FIRST_COLUMNS.get(self.kind, ()))


class Tsv(Csv):
    delimiter = "\t"


class Xlsx(Format):
    def render(self, item: Output) -> Any:
        from eventlib.news.write.sheets import sheets_of

        return sheets_of(item, self.kind)

    def join(self, pieces: Iterable[Any]) -> Iterator[bytes]:
        from eventlib.news.write.sheets import LAYOUTS
        from eventlib.news.write.xlsx import workbook_bytes

        return workbook_bytes(pieces, LAYOUTS[self.kind], is_update=self.is_update)


class Html(Format):
    def render(self, item: Output) -> Any:
        from eventlib.news.write.page import section

        return section(self._view(item, is_page=True), self.kind, self.disclosure.full_text)

    def join(self, pieces: Iterable[Any]) -> Iterator[str]:
        from eventlib.news.write.page import page

        return page(pieces, self.kind)


class _Printed(NamedTuple):
    text: str
    credit: str = ""
    tally: Tally | None = None


@dataclass(frozen=True)
class Readable(Format):
    """The terminal's view. What made the events is said once, and again if it changes."""

    terminal: Terminal = Terminal()
    is_whole: bool = True
    fold = True

    def render(self, item: Output) -> _Printed:
        view = self._view(item, fold=self.fold)
        text = getattr(self.terminal, self.kind)(view)
        if isinstance(view, IncidentView):
            return _Printed(text, FIRST_DRAFT, view.tally)
        return _Printed(text, view.credit)

    def join(self, pieces: Iterable[_Printed]) -> Iterator[str]:
        said, totals = "", Totals()
        if self.kind == "incident":  # What is in no sum is listed last.
            pieces = sorted(
                pieces, key=lambda piece: bool(piece.tally and piece.tally.is_background)
            )
        for index, (text, credit, tally) in enumerate(pieces):
            if index:
                yield "\n"
            if credit != said:
                yield self.terminal.remark(credit or "As labelled in the input.") + "\n"
            yield text
            said = credit
            if tally:
                totals.add(tally)
        if self.kind == "incident" and self.is_whole:
            yield "\n" + "".join(f"{sentence}\n" for sentence in totals.sentences())


class Text(Readable):
    """The readable view with nothing folded, or an extract's bare sentences."""

    fold = False

    def render(self, item: Output) -> _Printed:
        if self.kind == "extract" and isinstance(item, dict):
            return _Printed(extract_text(item))
        return super().render(item)

    def join(self, pieces: Iterable[_Printed]) -> Iterator[str]:
        if self.kind != "extract":
            yield f"{TEXT_HEADING}\n"
        yield from super().join(pieces)


OUTPUT_FORMATS: dict[str, type[Format]] = {
    "jsonl": JsonLines,
    "json": Json,
    "csv": Csv,
    "tsv": Tsv,
    "xlsx": Xlsx,
    "html": Html,
    "txt": Text,
}


def format_for(path: Path, kind: Shown, disclosure: Disclosure, is_update: bool) -> Format:
    name = "jsonl" if str(path) == STANDARD_OUTPUT else path.suffix.lower().removeprefix(".")
    if name not in OUTPUT_FORMATS:
        endings = ", ".join(f".{name}" for name in OUTPUT_FORMATS)
        raise InputError(f"{path}: the output's extension picks its format; use one of {endings}")
    return OUTPUT_FORMATS[name](kind, disclosure, is_update)


def terminal_format(kind: Shown, disclosure: Disclosure) -> Format:
    if not sys.stdout.isatty():
        return Readable(kind, disclosure)
    width = min(shutil.get_terminal_size().columns, 100)
    return Readable(
        kind, disclosure, terminal=Terminal(width, colour=not os.environ.get("NO_COLOR"))
    )
