"""Find and read what an earlier run wrote, which a user may have corrected since."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Literal, NamedTuple

from eventlib.documents import Extract
from eventlib.errors import InputError
from eventlib.news.commands.results import Records
from eventlib.news.edits.edited_sheets import EditedBook
from eventlib.news.edits.incidents import corrected_incidents
from eventlib.news.edits.stories import corrected_stories
from eventlib.news.read.entries import Entries, Entry, without_faults
from eventlib.news.read.files import File
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.options import Options
from eventlib.news.read.stored_incidents import checked_incident
from eventlib.news.read.story_events import checked_story
from eventlib.news.read.workbook import may_be_ours
from eventlib.news.records import Kind as ItemKind

Kind = Literal["story", "incident"]
PLURAL = {"story": "stories", "incident": "incidents"}
_OWN_KEY = {"story": "events", "incident": "reports"}
_WORKBOOK = (".xlsx", ".xlsx.gz")
_JSON = (".json", ".jsonl", ".ndjson", ".json.gz", ".jsonl.gz", ".ndjson.gz")
_OPENING_BYTES = 1 << 16


class Earlier(NamedTuple):
    """``spared`` is its file, if no output may replace that. A workbook can be updated in place."""

    results: list[Any]
    spared: list[Path]
    is_all: bool = False
    """Whether there are no articles beside it."""


class ResultInputs(Inputs):
    """Among extracts, an incident is read too. It stays a dictionary."""

    def entries(self, kind: ItemKind, *, without: Sequence[str] = ()) -> Entries:
        for entry in super().entries(kind, without=without):
            if isinstance(entry, Entry) and _is_result(entry.record, "incident"):
                entry = replace(entry, make=checked_incident)
            yield entry


def split_earlier(source: Source, kind: Kind, reading: Reading) -> tuple[Earlier, Source]:
    """The stories or incidents in a task's input, if there are any, and the rest of that input.

    The reading options are for the rest, but for the order of dates, which a user may have typed.
    """
    if isinstance(source, Iterator):
        source = _listed_if_it_may_have_results(source, kind)
    items = _items(source)
    options = Options(date_order=reading.get("date_order"))
    found: list[Earlier] = []
    records: list[Any] = []
    rest: list[Any] = []
    for item in items:
        if isinstance(item, os.PathLike) and (earlier := _in_file(Path(item), kind, options)):
            found.append(earlier)
        elif _is_result(item, kind):
            records.append(item)
        elif isinstance(item, Records):
            (records if item.kind == kind else rest).extend(item)
        elif isinstance(item, list) and item and _is_result(item[0], kind):
            records += item
        else:
            rest.append(item)
    if records:
        found.append(Earlier(_stored(ResultInputs(records), kind), []))
    if len(found) > 1:
        raise InputError(
            f"the input has two sets of {PLURAL[kind]}: only one can be updated, with articles"
        )
    if not found and not any(isinstance(item, Records) and item.kind == kind for item in items):
        return Earlier([], []), source
    earlier = found[0] if found else Earlier([], [])  # The last run may have found no incident.
    is_one_collection = len(rest) == 1 and (hasattr(rest[0], "columns") or _is_list(rest[0]))
    return earlier._replace(is_all=not rest), rest[0] if is_one_collection else rest


def edited_book(file: File) -> EditedBook | None:
    """The workbook, if it is one that eventlib wrote."""
    book = EditedBook(file) if may_be_ours(file) else None
    return book if book and book.kind else None


def is_workbook(path: Path) -> bool:
    return path.name.lower().endswith(_WORKBOOK)


def corrected(book: EditedBook, options: Options) -> list[Any]:
    """The stories, as Extracts, or the records of the incidents."""
    read = corrected_stories if book.kind == "story" else corrected_incidents
    return read(book, options)


def _stored(inputs: ResultInputs, kind: Kind) -> list[Any]:
    """The stories or incidents in JSON or in Python. None is skipped: it would be lost."""

    def checked(result: Any) -> Any:
        if not _is_result(result, kind):
            raise InputError(f"the record is not one of {PLURAL[kind]}, as the first is")
        return checked_story(result) if kind == "story" else result

    outcomes = (entry.apply(checked) for entry in inputs.entries("extract"))
    return list(without_faults(outcomes, inputs.name, None))


def _items(source: Any) -> Sequence[Any]:
    if isinstance(source, str):
        return [Path(source)]
    return source if isinstance(source, list | tuple) else [source]


def _listed_if_it_may_have_results(source: Iterator[Any], kind: Kind) -> Source:
    """A stream of articles stays a stream."""
    for first in source:
        items = chain([first], source)
        return list(items) if isinstance(first, os.PathLike) or _is_result(first, kind) else items
    return []


def _is_list(item: Any) -> bool:
    """Whether it is a list of articles, and not one article's list of sentences."""
    return isinstance(item, list | tuple) and not all(isinstance(each, str) for each in item)


def _is_result(item: Any, kind: Kind) -> bool:
    if isinstance(item, Extract):
        return isinstance(item.fields.get(_OWN_KEY[kind]), list)
    if not isinstance(item, Mapping) or item.get("text") or item.get("sentences"):
        return False
    return all(isinstance(item.get(name), list) for name in ("documents", _OWN_KEY[kind]))


def _in_file(path: Path, kind: Kind, options: Options) -> Earlier | None:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return None
    file = File(path, str(path), path.stem)
    if is_workbook(path):
        book = edited_book(file)
        return Earlier(corrected(book, options), []) if book and book.kind == kind else None
    if not path.name.lower().endswith(_JSON):
        return None
    with file.open() as stream:  # This spares a file of articles from being read twice.
        if b'"documents"' not in stream.read(_OPENING_BYTES).replace(b"\0", b""):
            return None
    inputs = ResultInputs(path, date_order=options.date_order)
    first = next(
        (each.record for each in inputs.entries("extract") if isinstance(each, Entry)), None
    )
    return Earlier(_stored(inputs, kind), [path]) if _is_result(first, kind) else None
