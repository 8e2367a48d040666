"""Decide whether an input is articles or an earlier result, and read that result."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Generic, NamedTuple

from eventlib.documents import Extract
from eventlib.errors import InputError
from eventlib.news.commands.results import Records
from eventlib.news.edits.bookkeeping import AnyResult
from eventlib.news.edits.edited_sheets import EditedBook
from eventlib.news.edits.incident_sheets import corrected_incidents
from eventlib.news.edits.replacing import NO_BASIS, Basis
from eventlib.news.edits.story_sheets import corrected_stories
from eventlib.news.json_form import result_kind
from eventlib.news.output_notes import file_digest
from eventlib.news.read.entries import Entries, Entry, without_faults
from eventlib.news.read.files import File
from eventlib.news.read.folders import FORMAT_OF
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.json_files import json_entries, json_lines_entries
from eventlib.news.read.options import Options
from eventlib.news.read.stored_results import parse_result
from eventlib.news.read.workbook import may_be_ours
from eventlib.news.records import Incident, Kind, Result, Story, as_record

PLURAL = {"story": "stories", "incident": "incidents"}
_KIND_OF: dict[type, str] = {Story: "story", Incident: "incident"}


class SortedInput(NamedTuple, Generic[AnyResult]):
    """The ``earlier`` stories or incidents, where they came from, and the other input.

    ``articles`` is None if there is nothing beside the earlier result.
    """

    earlier: list[AnyResult]
    basis: Basis
    articles: Source | None

    @property
    def spared(self) -> list[Path]:
        """Their file, if no output may replace it. A workbook can be updated in place."""
        file = self.basis.file
        return [file] if file and not is_workbook(file) else []


class ResultInputs(Inputs):
    """Gives a Story or an Incident for each extract that is one."""

    def entries(self, kind: Kind, *, without: Sequence[str] = ()) -> Entries:
        for entry in super().entries(kind, without=without):
            if kind == "extract" and isinstance(entry, Entry):
                entry = replace(entry, make=parse_result)
            yield entry


class _Unheard(Options):
    """For a glance at a file, whose notices will come when it is read."""

    def tell(self, place: str, notice: str, *, topic: str | None = None) -> None:
        pass


def sort_input(source: Source, wanted: type[AnyResult], reading: Reading) -> SortedInput[AnyResult]:
    """Part the stories or incidents in a command's input from the articles.

    The reading options are for the articles, but for the order of dates, which a user may have
    typed in a workbook too.
    """
    kind = _KIND_OF[wanted]
    if isinstance(source, Iterator):
        source = _listed_if_it_may_have_results(source, kind)
    options = Options(date_order=reading.get("date_order"))
    files: list[tuple[list[Any], Basis]] = []
    batches: list[Sequence[Any]] = []
    rest: list[Any] = []
    for item in _items(source):
        if isinstance(item, os.PathLike) and (read := _read(Path(item), kind, options)):
            files.append(read)
        elif (records := _records(item, kind)) is not None:
            batches.append(records)
        else:
            rest += item if isinstance(item, Records) else [item]
    if not files and not batches:
        return SortedInput([], NO_BASIS, source)
    records = list(chain.from_iterable(batches))
    if len(files) + bool(records) > 1:
        raise InputError(
            f"the input has two sets of {PLURAL[kind]}: only one can be updated, with articles"
        )
    if files:
        return SortedInput(*files[0], _as_source(rest))
    # The last run may have found no incident.
    earlier = _stored(ResultInputs(records), kind) if records else []
    return SortedInput(earlier, Basis(is_update=True), _as_source(rest))


def edited_book(file: File) -> EditedBook | None:
    """The workbook, if it is one that eventlib wrote."""
    book = EditedBook(file) if may_be_ours(file) else None
    return book if book and book.kind else None


def is_workbook(path: Path) -> bool:
    return path.name.lower().endswith((".xlsx", ".xlsx.gz"))


def corrected(book: EditedBook, options: Options) -> Sequence[Result]:
    """The stories or incidents of a workbook, as its user has left them."""
    if book.kind == "story":
        return corrected_stories(book, options)
    return corrected_incidents(book, options)


def _items(source: Any) -> Sequence[Any]:
    if isinstance(source, str):
        return [Path(source)]
    return source if isinstance(source, list | tuple) else [source]


def _listed_if_it_may_have_results(source: Iterator[Any], kind: str) -> Source:
    """A stream of articles stays a stream."""
    for first in source:
        items = chain([first], source)
        return list(items) if isinstance(first, os.PathLike) or _kind(first) == kind else items
    return []


def _kind(item: Any) -> str | None:
    return result_kind(as_record(item) if isinstance(item, Extract) else item)


def _records(item: Any, kind: str) -> Sequence[Any] | None:
    """The stories or incidents that an object is or holds, or None if it is something else."""
    if isinstance(item, Records):
        return item if item.kind == kind else None
    if isinstance(item, list) and item and _kind(item[0]) == kind:
        return item
    return [item] if _kind(item) == kind else None


def _as_source(rest: list[Any]) -> Source | None:
    """A DataFrame or a list of articles stands for itself, unlike one article's sentences."""
    if len(rest) != 1:
        return rest or None
    [only] = rest
    is_list = isinstance(only, list | tuple) and not all(isinstance(each, str) for each in only)
    return only if is_list or hasattr(only, "columns") else rest


def _read(path: Path, kind: str, options: Options) -> tuple[list[Any], Basis] | None:
    """The stories or incidents in a file, or None if it holds something else."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return None
    file = File(path, str(path), path.stem)
    if is_workbook(path):
        digest = file_digest(path)  # Taken first, so that no change after it can be missed.
        book = edited_book(file)
        if not book or book.kind != kind:
            return None
        results = list(corrected(book, options))
        return results, Basis(True, path, digest, is_all_kept=book.is_all_read)
    if result_kind(_first_json_record(file)) != kind:
        return None
    return _stored(ResultInputs(path, date_order=options.date_order), kind), Basis(True, path)


def _first_json_record(file: File) -> Any:
    form = FORMAT_OF.get(file.suffix)
    if form not in ("json", "jsonl"):
        return None
    entries = (json_entries if form == "json" else json_lines_entries)(file, "extract", _Unheard())
    with suppress(InputError):  # It may need the user's reading options.
        return next((entry.record for entry in entries if isinstance(entry, Entry)), None)
    return None


def _stored(inputs: ResultInputs, kind: str) -> list[Any]:
    """The stories or incidents in JSON or in Python. None is skipped: it would be lost."""

    def checked(result: Result | Extract) -> Result | Extract:
        if _KIND_OF.get(type(result)) != kind:
            raise InputError(f"the record is not one of {PLURAL[kind]}, as the first is")
        return result

    outcomes = (entry.apply(checked) for entry in inputs.entries("extract"))
    return list(without_faults(outcomes, inputs.name, None))
