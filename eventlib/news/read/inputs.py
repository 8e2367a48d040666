"""Whatever a user names as input, as one stream of records."""

import hashlib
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
from typing import Any, Unpack

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.news.messages import brief, log
from eventlib.news.read.article_fields import FieldMender
from eventlib.news.read.document_files import document_entries
from eventlib.news.read.entries import Entries, Entry, Fault
from eventlib.news.read.files import File, unpacked
from eventlib.news.read.folders import (
    FORMAT_OF,
    folder_files,
    format_of,
    is_our_view,
    with_distinct_stems,
)
from eventlib.news.read.json_files import json_entries, json_lines_entries
from eventlib.news.read.local_time import with_local_time
from eventlib.news.read.objects import is_sentence, object_entries
from eventlib.news.read.options import INPUT_FORMATS, Options, Reading
from eventlib.news.read.publication_dates import DateReader
from eventlib.news.read.running_text import text_entries
from eventlib.news.read.table_layout import delimited_tables, frame_table, workbook_tables
from eventlib.news.read.table_records import table_entries
from eventlib.news.read.validation import parse_article, parse_extract, record_id
from eventlib.news.records import Kind, Record, as_record, event_names, input_name, is_extract

Source = str | os.PathLike[str] | Article | Extract | Iterable[Any]
"""A path ("-" is standard input), a DataFrame, or texts, records, Articles, Extracts or Paths."""


class Inputs:
    """Checks at once that the files are there, and reads them only when asked."""

    may_repeat_ids = False
    """A task that deals with repeated ids by itself sets this."""

    def __init__(self, source: Source, **reading: Unpack[Reading]) -> None:
        self.options = Options(**reading)
        self._files: list[File] = []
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
            if not self._files:
                raise InputError(
                    f"{self.name}: eventlib does not read its own pages and views; pass the "
                    "articles, or results that it wrote as .jsonl or .xlsx"
                )
            self._files = list(with_distinct_stems(self._files))
        else:
            self.name, self._objects = "the input", source

    @property
    def files(self) -> list[Path | int]:
        """Everything that is read, for an output to keep clear of. 0 is standard input."""
        return [*(file.path for file in self._files), *([0] if self._spool else [])]

    def kind(self) -> Kind:
        """What the input holds, going by its first record."""
        objects = self._objects
        if isinstance(objects, Iterator):
            objects, self._objects = tee(objects)
        first: Any = next((e.record for e in self._records(None) if isinstance(e, Entry)), {})
        self._objects = objects
        return "extract" if is_extract(first) else "article"

    def entries(self, kind: Kind, *, without: Sequence[str] = ()) -> Entries:
        """Each article or extract, or its fault. ``without`` names an earlier run's answers."""
        make = parse_article if kind == "article" else parse_extract
        for entry in self._records(kind):
            if isinstance(entry, Entry):
                entry = Entry(entry.place, _without_answers(entry.record, without), make)
            yield entry

    def _records(self, kind: Kind | None) -> Entries:
        """Records with ISO dates and distinct ids. With no ``kind``, a table's columns decide."""
        seen: dict[str, bytes] = {}
        try:
            for reader in self._readers(kind):
                reread = tuple if isinstance(self._objects, Iterator) else reader
                for entry in _standard_entries(reader(), reread, self.options):
                    if self.may_repeat_ids:
                        yield entry
                    else:
                        yield from _unless_repeated(entry, seen, self.options)
        except InputError as error:
            yield Fault(str(error), can_skip=False)
        except OSError as error:
            yield Fault(f"{error.filename or self.name}: {error.strerror}", can_skip=False)

    def _add(self, path: Path) -> None:
        if str(path) != "-" and not os.path.exists(path):
            is_prose = re.search(r"\s.*\s.*\s", str(path))
            hint = "; to pass text, put it in a list" if is_prose else ""
            raise InputError(f"{brief(str(path))}: no such file or folder{hint}")
        if path.is_dir():
            self._files += folder_files(path, self.options.encoding)
        elif str(path) == "-" or not path.is_file():
            self._add_stream(path)
        else:
            self._add_file(File(path, str(path), unpacked(path).stem, self.options.encoding))

    def _add_file(self, file: File) -> None:
        if not self.options.input_format and file.suffix not in ("", *FORMAT_OF):
            raise InputError(
                f"{file.name}: cannot read {file.suffix} files; save it as one of "
                f"{', '.join(INPUT_FORMATS)} or, if it is one, say which with --input-format"
            )
        if is_our_view(file):
            log.warning(f"{file.name}: passed over, as it is a view that eventlib wrote")
        else:
            self._files.append(file)

    def _add_stream(self, path: Path) -> None:
        """A pipe can be read only once, and a table is read twice, so it is copied to disk."""
        self._spool = self._spool or tempfile.TemporaryDirectory(prefix="eventlib-")
        copy = Path(self._spool.name, str(len(self._files)))
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer if str(path) == "-" else path.open("rb"), file)
        name = "standard input" if str(path) == "-" else str(path)
        self._files.append(File(copy, name, "stdin", self.options.encoding))

    def _readers(self, kind: Kind | None) -> Iterator[Callable[[], Entries]]:
        """One for each file or sheet. Each can be called again, to read it afresh."""
        options, name = self.options, kind or "article"
        if hasattr(self._objects, "columns"):
            yield partial(table_entries, frame_table(self._objects, options), kind, name, options)
        elif self._objects is not None:
            objects = partial(_python_entries, self._objects, name, options)
            yield partial(object_entries, objects, self.name, kind, name, options)
        for file in self._files:
            form = format_of(file, options.input_format)
            if form in ("json", "jsonl"):
                read = json_entries if form == "json" else json_lines_entries
                objects = partial(read, file, kind, options)
                yield partial(object_entries, objects, file.name, kind, file.stem, options)
            elif form in ("csv", "tsv", "xlsx"):
                tables = (workbook_tables if form == "xlsx" else delimited_tables)(file, options)
                for number, table in enumerate(tables, 1):
                    stem = f"{file.stem}-{number}" if number > 1 else file.stem
                    yield partial(table_entries, table, kind, stem, options)
            else:
                yield partial(document_entries, file, form, options)


def _without_answers(record: Record, answers: Sequence[str]) -> Record:
    """Our answers come with ``events``. Without those, a field such as ``labels`` is the user's."""
    events = record.get("events")
    is_users_list = isinstance(events, list) and not all(str(e)[:1].isdigit() for e in events)
    is_answered = events is not None and not is_users_list
    kept = {}
    for name, value in record.items():
        if name not in answers or name == "event_names" and not event_names(record):
            kept[name] = value
        elif not is_answered and value is not None:
            kept[input_name(name, record)] = value
    return kept


def _paths_listed(items: Iterator[Any]) -> Iterable[Any]:
    """Paths, as from a glob, in a list; anything else stays a stream."""
    for first in items:
        is_path = isinstance(first, os.PathLike)
        return [first, *items] if is_path else chain([first], items)
    return []


def _python_entries(items: Iterable[Any], kind: Kind, options: Options) -> Entries:
    sentences = []
    for index, item in enumerate(items):
        place = f"the input, item {index}"
        if isinstance(item, Article | Extract):
            yield Entry(place, as_record(item))
        elif isinstance(item, Mapping):
            # Programs rely on these ids, even where a field such as "file" could serve.
            is_numbered = not options.id_column and not is_sentence(dict(item), options)
            yield Entry(place, {"id": f"{kind}-{index + 1}", **item} if is_numbered else item)
        elif isinstance(item, list | tuple):
            yield Entry(place, {"sentences": item})
        elif not isinstance(item, str):
            yield Fault(f"{place}: {brief(item)} is neither text nor a record")
        elif os.path.splitext(item)[1].lower() in (".gz", *FORMAT_OF) and os.path.isfile(item):
            yield Fault(f"{place}: strings in a list are texts; for a file, pass Path({item!r})")
        elif kind == "extract":
            sentences.append(item)
        else:
            yield Entry(place, {"text": item})
    if sentences:
        yield Entry("the input", {"id": "extract", "sentences": sentences})


def _standard_entries(
    entries: Entries, reread: Callable[[], Iterable[Entry | Fault]], options: Options
) -> Entries:
    """One input's records, each with its text in plain words and its date in ISO form."""
    fields, dates = FieldMender(options, reread), DateReader(options, reread)
    for whole in entries:
        if isinstance(whole, Entry):
            whole = whole.then(partial(fields.mend, whole.place))
        for entry in text_entries(whole, options):
            if isinstance(entry, Entry):
                entry = entry.then(partial(dates.rewrite, entry.place)).then(with_local_time)
            yield entry


def _unless_repeated(entry: Entry | Fault, seen: dict[str, bytes], options: Options) -> Entries:
    """A record that is given twice is read once. ``seen`` has the digest of each id's record."""
    name = entry.apply(record_id)
    if isinstance(name, Fault):
        yield name
    elif isinstance(entry, Entry):
        digest = hashlib.sha256(ascii(entry.record).encode()).digest()
        if name not in seen:
            seen[name] = digest
            yield entry
        elif seen[name] == digest:
            notice = f"{brief(name)} is given twice; a record that repeats another is read once"
            options.tell(entry.place, notice, topic="repeated")
        else:
            cause = f"id {brief(name)} is used twice, for records that differ"
            yield Fault(f"{entry.place}: {cause}; --id-column names another")
