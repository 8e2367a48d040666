"""Whatever a user names as input, as one stream of records."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, tee
from pathlib import Path
from typing import Any, Unpack

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.io.reading.columns import lacking, refusal
from eventlib.io.reading.dates import DateReader
from eventlib.io.reading.documents import document_rows
from eventlib.io.reading.files import MAX_FILE_CHARACTERS, MAX_LINE_CHARACTERS, File
from eventlib.io.reading.json_files import TOO_DEEP, bad_row, json_lines_rows, json_rows
from eventlib.io.reading.options import INPUT_FORMATS, Options, Reading
from eventlib.io.reading.parsing import parse_article, parse_extract, record_id
from eventlib.io.reading.rows import Row, field_columns, is_too_deep, paths, standard_record
from eventlib.io.reading.splitting import text_entries
from eventlib.io.reading.table_records import table_entries
from eventlib.io.reading.tables import Table, delimited_table, frame_table, tidy, workbook_tables
from eventlib.io.records import Entry, Fault, Kind, as_record, brief, log, plain

Source = str | os.PathLike[str] | Article | Extract | Iterable[Any]
"""A path ("-" is standard input), a DataFrame, or texts, records, Articles, Extracts or Paths."""

Reader = Callable[[], Iterator[Entry | Fault]]

_FORMAT_OF = {f".{name}": name for name in INPUT_FORMATS}
_FORMAT_OF |= {".ndjson": "jsonl", ".tab": "tsv", ".htm": "html"}
_NOT_TEXT = (b"%PDF", b"\xd0\xcf\x11\xe0", b"PK\x03\x04")  # PDF, old Office, new Office or zip


class Inputs:
    """Checks at once that the files are there, and reads them only when asked."""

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
                dates = DateReader(self.options, reader if can_reread else tuple)
                for entry in chain.from_iterable(text_entries(e, self.options) for e in reader()):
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
        elif self.options.input_format or _unpacked(path).suffix.lower() in ("", *_FORMAT_OF):
            self._add_file(path, str(path), _unpacked(path).stem)
        else:
            raise InputError(
                f"{path}: cannot read {_unpacked(path).suffix} files; save it as one of "
                f"{', '.join(INPUT_FORMATS)} or, if it is one, say which with --input-format"
            )

    def _add_file(self, path: Path, name: str, stem: str) -> None:
        self._files.append(File(path, name, stem, self.options.encoding))

    def _add_folder(self, folder: Path) -> None:
        names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        names = [n for n in names if not any(part.startswith((".", "~$")) for part in n.parts)]
        # A browser saves a page's scripts and frames in a folder beside it.
        beside = {n.with_name(f"{n.stem}_files") for n in names if n.suffix.startswith(".htm")}
        names = [n for n in names if beside.isdisjoint(n.parents) and not _is_our_page(folder / n)]
        known = [name for name in names if _unpacked(name).suffix.lower() in _FORMAT_OF]
        if not known:
            raise InputError(f"{folder}: the folder has no {', '.join(INPUT_FORMATS)} files")
        if ignored := sorted(set(names) - set(known)):
            log.warning(
                f"{folder}: left out {len(ignored)} file(s) of other types, such as {ignored[0]}"
            )
        for name in known:
            self._add_file(
                folder / name, str(folder / name), _unpacked(name).with_suffix("").as_posix()
            )

    def _add_stream(self, path: Path) -> None:
        """A pipe can be read only once, and a table is read twice, so it is copied to disk."""
        self._spool = self._spool or tempfile.TemporaryDirectory(prefix="eventlib-")
        copy = Path(self._spool.name, str(len(self._files)))
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer if str(path) == "-" else path.open("rb"), file)
        self._add_file(copy, "standard input" if str(path) == "-" else str(path), "stdin")

    def _readers(self, kind: Kind | None) -> Iterator[Reader]:
        options, name = self.options, kind or "article"
        if hasattr(self._objects, "columns"):
            yield partial(table_entries, frame_table(self._objects, options), kind, name, options)
        elif self._objects is not None:
            rows = partial(_object_rows, self._objects, name, options)
            yield partial(_row_entries, rows, kind, name, options)
        for file in self._files:
            match form := _format(file, options.input_format):
                case "jsonl":
                    rows = partial(json_lines_rows, file, kind, options)
                    yield partial(_row_entries, rows, kind, file.stem, options)
                case "json":
                    rows = partial(json_rows, file, kind, options)
                    yield partial(_row_entries, rows, kind, file.stem, options)
                case "xlsx":
                    for number, table in enumerate(workbook_tables(file, options), 1):
                        stem = file.stem + f"-{number}" * (number > 1)
                        yield partial(table_entries, table, kind, stem, options)
                case "csv" | "tsv":
                    table = delimited_table(file, options)
                    yield partial(table_entries, table, kind, file.stem, options)
                case _:
                    yield partial(_document_entries, file, form, options)


def _is_our_page(path: Path) -> bool:
    if path.suffix.lower() != ".html" or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return b'<meta name="generator" content="eventlib">' in file.read(1024)


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _paths_listed(items: Iterator[Any]) -> Iterable[Any]:
    """Paths, as from a glob, in a list; anything else stays a stream."""
    for first in items:
        is_path = isinstance(first, os.PathLike)
        return [first, *items] if is_path else chain([first], items)
    return []


def _format(file: File, stated: str | None) -> str:
    """With no extension to go by, input is JSON or HTML if it opens so, and otherwise text."""
    form = stated or _FORMAT_OF.get(_unpacked(file.path).suffix.lower())
    if form in ("txt", None) and os.access(file.path, os.R_OK):
        if file.start.startswith(b"{\\rtf"):
            return "rtf"
        if file.start.startswith(_NOT_TEXT):
            raise InputError(
                f"{file.name}: this is not plain text; if it is .docx or .xlsx, say so with "
                "--input-format, and otherwise save it as one of those"
            )
    if form:
        return form
    lines = (line.strip() for line, _ in file.lines(MAX_FILE_CHARACTERS) if line.strip())
    first = next(lines, "")
    if first.startswith("{"):
        return "json" if first == "{" or len(first) > MAX_LINE_CHARACTERS else "jsonl"
    if re.match(r"<(!doctype html|html)", first, re.IGNORECASE):
        return "html"
    return "json" if re.match(r'\[\s*(?:[{"]|$)', first) else "txt"


def _document_entries(file: File, form: str, options: Options) -> Iterator[Entry | Fault]:
    return (row.fault or Entry(row.place, row.fields) for row in document_rows(file, form, options))


def _row_entries(
    read: Callable[[], Iterator[Row]], kind: Kind | None, name: str, options: Options
) -> Iterator[Entry | Fault]:
    """Rows that are JSON or Python objects. Those that are each a sentence make a table."""
    rows = read()
    for number, row in enumerate(rows, 1):
        columns = field_columns(row.fields, options) if number == 1 else {}
        if "sentence" in columns and not {"text", "sentences"} & columns.keys():
            yield from table_entries(_as_table([row, *rows], options), kind, name, options)
            return
        standard = partial(standard_record, row.place, options=options)
        record = (row.fault or Entry(row.place, row.fields)).apply(standard)
        if isinstance(record, Fault):
            yield record
        else:
            yield Entry(row.place, {"id": f"{name}-{number}", **record})


def _as_table(rows: list[Row], options: Options) -> Table:
    cells = ({name: tidy(cell) for name, cell in paths(row.fields)} for row in rows)
    filled = [
        replace(row, fields={name: cell for name, cell in fields.items() if cell is not None})
        for row, fields in zip(rows, cells, strict=True)
    ]
    names = [*dict.fromkeys(name for row in rows for name, _ in paths(row.fields))]
    for role in lacking(names, options):
        raise InputError(f"{rows[0].place}: {refusal(role, names, options)}")
    columns = field_columns(dict.fromkeys(names), options)
    return Table(rows[0].place, columns, filled.__iter__)


def _object_rows(items: Iterable[Any], kind: Kind, options: Options) -> Iterator[Row]:
    sentences = []
    for index, item in enumerate(items):
        place = f"the input, item {index}"
        if isinstance(item, Article | Extract):
            yield Row(place, as_record(item))
        elif is_too_deep(item):
            yield bad_row(place, TOO_DEEP)
        elif isinstance(item, Mapping):
            # Programs rely on these ids, even where a field such as "file" could serve.
            numbered = not options.id_column and "sentence" not in item
            yield Row(place, {**({"id": f"{kind}-{index + 1}"} if numbered else {}), **plain(item)})
        elif isinstance(item, list | tuple):
            yield Row(place, {"sentences": plain(item)})
        elif not isinstance(item, str):
            yield bad_row(place, f"{brief(item)} is neither text nor a record")
        elif os.path.splitext(item)[1].lower() in (".gz", *_FORMAT_OF) and os.path.isfile(item):
            yield bad_row(place, f"strings in a list are texts; for a file, pass Path({item!r})")
        elif kind == "extract":
            sentences.append(item)
        else:
            yield Row(place, {"text": item})
    if sentences:
        yield Row("the input", {"id": "extract", "sentences": sentences})


def _with_new_id(entry: Entry, seen: set[str]) -> Entry | Fault:
    name = entry.apply(record_id)
    if isinstance(name, Fault):
        return name
    if name in seen:
        return Fault(f"{entry.place}: id {brief(name)} is used twice; --id-column names another")
    seen.add(name)
    return entry
