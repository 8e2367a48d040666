"""Whatever a user names as input, as one stream of records."""

import codecs
import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, tee
from pathlib import Path
from typing import Any, TypedDict

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.io.reading.dates import DATE_ORDERS, DateReader
from eventlib.io.reading.json_files import json_entries, json_lines_entries
from eventlib.io.reading.parsing import parse_article, parse_extract, record_id
from eventlib.io.reading.table_records import table_entries, table_kind
from eventlib.io.reading.tables import Table, delimited_table, frame_table, workbook_tables
from eventlib.io.reading.text_file import TextFile
from eventlib.io.records import (
    MAX_ARTICLE_CHARACTERS,
    Entry,
    Fault,
    Kind,
    as_record,
    brief,
    log,
    plain,
)

Source = str | os.PathLike[str] | Article | Extract | Iterable[Any]
"""A path ("-" is standard input), a DataFrame, or texts, records, Articles, Extracts or Paths."""

Reader = Callable[[], Iterator[Entry | Fault]]

INPUT_FORMATS = ("txt", "csv", "tsv", "xlsx", "json", "jsonl")
_FORMAT_OF = {f".{name}": name for name in INPUT_FORMATS} | {".ndjson": "jsonl", ".tab": "tsv"}


class Reading(TypedDict, total=False):
    """The options that every task takes. docs/formats.md explains them."""

    input_format: str | None
    encoding: str | None
    date_order: str | None
    text_column: str | None
    id_column: str | None
    date_column: str | None
    split_on: str | None


class Inputs:
    """Checks at once that the files are there, and reads them only when asked."""

    def __init__(
        self,
        source: Source,
        *,
        input_format: str | None = None,
        encoding: str | None = None,
        date_order: str | None = None,
        text_column: str | None = None,
        id_column: str | None = None,
        date_column: str | None = None,
        split_on: str | None = None,
    ) -> None:
        _check_options(input_format, encoding, date_order)
        self._format, self._encoding, self._date_order = input_format, encoding, date_order
        self._files: list[tuple[Path, str, str]] = []  # The path, its name in messages, its id.
        self._objects: Any = None
        self._spool: tempfile.TemporaryDirectory[str] | None = None
        if isinstance(source, str | os.PathLike):
            source = [Path(source)] if source != "" else []
        elif isinstance(source, Mapping | Article | Extract):
            source = [source]
        if not isinstance(source, Iterable) or isinstance(source, bytes | io.IOBase):
            raise InputError(f"cannot read {brief(source)}: give a path, a DataFrame or a list")
        if not hasattr(source, "columns"):
            source = source if isinstance(source, Sequence) else _paths_listed(iter(source))
        if isinstance(source, Sequence) and source and isinstance(source[0], os.PathLike):
            self.name = ", ".join(map(str, source)) if len(source) <= 3 else "the input"
            for path in source:
                self._add(Path(path))
        else:
            self.name, self._objects = "the input", source

    @property
    def files(self) -> list[Path | int]:
        """Everything that is read, for an output to keep clear of. 0 is standard input."""
        return [*(path for path, _, _ in self._files), *([0] if self._spool else [])]

    def kind(self) -> Kind:
        """What the input holds, going by its first record."""
        objects = self._objects
        if isinstance(objects, Iterator):
            objects, self._objects = tee(objects)
        first = next((e.record for e in self._records(None) if isinstance(e, Entry)), {})
        self._objects = objects
        return "extract" if {"documents", "extract"} & first.keys() else "article"

    def entries(self, kind: Kind, *, without: Sequence[str] = ()) -> Iterator[Entry | Fault]:
        """Each article or extract, or its fault. The fields in ``without`` are not even checked."""
        make = parse_article if kind == "article" else parse_extract
        for entry in self._records(kind):
            if isinstance(entry, Entry):
                record = {key: value for key, value in entry.record.items() if key not in without}
                entry = Entry(entry.place, record, make)
            yield entry

    def _records(self, kind: Kind | None) -> Iterator[Entry | Fault]:
        """Records with ISO dates and distinct ids. With no ``kind``, a table's columns decide."""
        seen: set[str] = set()
        try:
            for reader in self._readers(kind):
                can_reread = not isinstance(self._objects, Iterator)
                dates = DateReader(self._date_order, reader if can_reread else tuple)
                for entry in reader():
                    entry = _with_new_id(entry, seen) if isinstance(entry, Entry) else entry
                    yield dates.rewrite(entry) if isinstance(entry, Entry) else entry
        except InputError as error:
            yield Fault(str(error), can_skip=False)
        except OSError as error:
            yield Fault(f"{error.filename or self.name}: {error.strerror}", can_skip=False)

    def _add(self, path: Path) -> None:
        if str(path) != "-" and not os.path.exists(path):
            hint = "; to pass text, put it in a list" * bool(re.search(r"\s.*\s.*\s", str(path)))
            raise InputError(f"{brief(str(path))}: no such file or folder{hint}")
        if path.is_dir():
            self._add_folder(path)
        elif str(path) == "-" or not path.is_file():
            self._add_stream(path)
        elif self._format or path.suffix.lower() in ("", *_FORMAT_OF):
            self._files.append((path, str(path), path.stem))
        else:
            raise InputError(
                f"{path}: cannot read {path.suffix} files; save it as one of "
                f"{', '.join(INPUT_FORMATS)}, or say which it is with --input-format"
            )

    def _add_folder(self, folder: Path) -> None:
        names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        names = [n for n in names if not any(part.startswith((".", "~$")) for part in n.parts)]
        known = [name for name in names if name.suffix.lower() in _FORMAT_OF]
        if not known:
            raise InputError(f"{folder}: the folder has no {', '.join(INPUT_FORMATS)} files")
        if ignored := sorted(set(names) - set(known)):
            log.warning(
                f"{folder}: left out {len(ignored)} file(s) of other types, such as {ignored[0]}"
            )
        for name in known:
            self._files.append((folder / name, str(folder / name), name.with_suffix("").as_posix()))

    def _add_stream(self, path: Path) -> None:
        """A pipe can be read only once, and a table is read twice, so it is copied to disk."""
        self._spool = self._spool or tempfile.TemporaryDirectory(prefix="eventlib-")
        copy = Path(self._spool.name, f"{len(self._files)}{'.xlsx' * (self._format == 'xlsx')}")
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer if str(path) == "-" else path.open("rb"), file)
        self._files.append((copy, "standard input" if str(path) == "-" else str(path), "stdin"))

    def _readers(self, kind: Kind | None) -> Iterator[Reader]:
        if hasattr(self._objects, "columns"):
            yield _table_reader(frame_table(self._objects), kind, kind or "article")
        elif self._objects is not None:
            yield partial(_object_entries, self._objects, kind or "article")
        for path, name, identifier in self._files:
            file = TextFile(path, name, self._encoding)
            match self._format or _FORMAT_OF.get(path.suffix.lower()) or _unnamed_format(file):
                case "txt":
                    yield partial(_text_entries, file, identifier)
                case "jsonl":
                    yield partial(json_lines_entries, file)
                case "json":
                    yield partial(json_entries, file, kind or "article", identifier)
                case "xlsx":
                    for number, table in enumerate(workbook_tables(path, name), 1):
                        yield _table_reader(table, kind, identifier + f"-{number}" * (number > 1))
                case _:
                    yield _table_reader(delimited_table(file), kind, identifier)


def _check_options(input_format: str | None, encoding: str | None, date_order: str | None) -> None:
    if input_format not in (None, *INPUT_FORMATS):
        raise InputError(f"input format {input_format!r} is not one of {', '.join(INPUT_FORMATS)}")
    if date_order not in (None, *DATE_ORDERS):
        raise InputError(f"date order {date_order!r} is not one of {', '.join(DATE_ORDERS)}")
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError as error:
        raise InputError(f"encoding {encoding!r} is unknown; try utf-8 or windows-1252") from error


def _paths_listed(items: Iterator[Any]) -> Iterable[Any]:
    """Paths, as from a glob, in a list; anything else stays a stream."""
    for first in items:
        is_path = isinstance(first, os.PathLike)
        return [first, *items] if is_path else chain([first], items)
    return []


def _unnamed_format(file: TextFile) -> str:
    """With no extension to go by, input is JSON if it opens as JSON does, and otherwise text."""
    first = next((line.strip() for line in file.lines() if line.strip()), "")
    if first.startswith("{"):
        return "json" if first == "{" else "jsonl"
    return "json" if re.match(r'\[\s*(?:[{"]|$)', first) else "txt"


def _table_reader(table: Table, kind: Kind | None, name: str) -> Reader:
    return partial(table_entries, table, kind or table_kind(table), name)


def _text_entries(file: TextFile, name: str) -> Iterator[Entry | Fault]:
    try:
        yield Entry(file.name, {"id": name, "text": file.read(MAX_ARTICLE_CHARACTERS)})
    except InputError as error:
        yield Fault(str(error))
    except OSError as error:
        yield Fault(f"{file.name}: {error.strerror}")


def _object_entries(items: Iterable[Any], kind: Kind) -> Iterator[Entry | Fault]:
    sentences = []
    for index, item in enumerate(items):
        place, name = f"the input, item {index}", f"{kind}-{index + 1}"
        if isinstance(item, Article | Extract):
            yield Entry(place, as_record(item))
        elif isinstance(item, Mapping):
            yield Entry(place, {"id": name, **plain(item)})
        elif isinstance(item, list | tuple):
            yield Entry(place, {"id": name, "sentences": plain(item)})
        elif not isinstance(item, str):
            yield Fault(f"{place}: {brief(item)} is neither text nor a record")
        elif os.path.splitext(item)[1].lower() in _FORMAT_OF and os.path.isfile(item):
            yield Fault(f"{place}: strings in a list are texts; for a file, pass Path({item!r})")
        elif kind == "extract":
            sentences.append(item)
        else:
            yield Entry(place, {"id": name, "text": item})
    if sentences:
        yield Entry("the input", {"id": "extract", "sentences": sentences})


def _with_new_id(entry: Entry, seen: set[str]) -> Entry | Fault:
    name = entry.apply(record_id)
    if isinstance(name, Fault):
        return name
    if name in seen:
        return Fault(f"{entry.place}: id {brief(name)} is used twice")
    seen.add(name)
    return entry
