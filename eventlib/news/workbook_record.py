"""The record that a workbook keeps of how it was written, by which a user's edits are told.

It is JSON Lines, packed into a hidden sheet so that "replace all" does not reach it. Each line but
the last is an *entry*: a story or an incident without its articles' text, and a digest of each cell
that was written for it. The last line describes the workbook.

Text that stands in a cell is kept only as a digest, and is found again among the cells. So what a
user deletes is gone. Version 1, of release 0.3.0, kept that text as it was.
"""

import base64
import hashlib
import json
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from eventlib.documents import Article, title_field
from eventlib.news.records import Record, as_record, plain

RECORD_SHEET = "eventlib record"
FORMAT, VERSION = "eventlib-workbook", 2
MAX_RECORD_BYTES = 1_000_000_000
_TEXT_FIELDS = {"text", "sentences", "offsets", "sentence_fields", "events", "extra_events"}
_CELL_CHARACTERS = 30_000
_SHORT_TEXT = 12
_AS_NUMBERS = {"TRUE": "1", "FALSE": "0"}
"""A spreadsheet may save these either way."""


class WorkbookRecord(NamedTuple):
    kind: str
    headers: dict[str, list[str]]
    """The columns of each sheet."""
    watched: dict[str, list[str]]
    """For each sheet, the columns whose digests are in an entry's ``rows``."""
    about: list[str]
    """The digest of each line on the About sheet."""
    contents: str
    """The digest of all the cells."""
    holds_work: bool
    """Whether it was corrected or built up by updates, so that no one run would make it again."""
    entries: list[Record]


@dataclass(frozen=True, eq=False)
class KeptArticle:
    """What the record holds of an article.

    ``name`` is its cell under "document", and ``scope`` the id of its story, if it is in one.
    ``text`` is a digest of its sentences, and ``fingerprints`` are those by which an update would
    know it. ``sentence_fields`` names the fields that have a value for each sentence.
    """

    name: Any
    text: str
    fingerprints: list[str]
    sentence_fields: list[str]
    fields: Record
    scope: str = ""

    @classmethod
    def of(cls, article: Article, name: Any, scope: str = "") -> "KeptArticle":
        record = as_record(article)
        by_sentence = record.get("sentence_fields")
        return cls(
            name=name,
            scope=scope,
            text=text_digest(article.sentences),
            fingerprints=fingerprints(article),
            sentence_fields=list(by_sentence) if isinstance(by_sentence, dict) else [],
            fields={key: value for key, value in record.items() if key not in _TEXT_FIELDS},
        )


class Gone(str):
    """Stands for a text that was written, and that no cell holds any more."""


def concealed(kept: Record, cells: Iterable[Any]) -> Record:
    """A story's or an incident's record with a digest for each text that is in one of its cells.

    Notes and an editor's wording are read from the rows alone. What has no cell, which only JSON
    can bring, stays, but not in an article's fields.
    """
    in_cells = set(map(shown_text, cells))

    def conceal(value: Any, is_of_an_article: bool) -> Any:
        text = shown_text(value)
        if isinstance(value, bool) or not text or not (is_of_an_article or text in in_cells):
            return value
        return {"digest": _hashed(text), "is_text": isinstance(value, str)}

    record = _with_texts(kept, conceal)
    for row in [*record.get("events", ()), *record.get("reports", ())]:
        row.pop("notes", None)
    for event in record.get("events", ()):
        event.pop("wording", None)
    if "events" in record:
        record.pop("own_rows", None)
    if "reports" in record:
        record.pop("notes", None)
        if "check" in record.get("edited", ()):
            record["check"] = conceal("; ".join(record["check"]), False)
    return record


def revealed(records: list[Record], cells: Iterable[Any]) -> list[Record]:
    """The records with their texts found again among the cells, or else as :class:`Gone`."""
    cell_of = {_hashed(shown_text(cell)): cell for cell in cells}

    def reveal(value: Any, _: bool = False) -> Any:
        if not (isinstance(value, dict) and value.keys() == {"digest", "is_text"}):
            return value
        if (cell := cell_of.get(value["digest"])) is None:
            return Gone(value["digest"])
        if value["is_text"]:
            return cell if isinstance(cell, str) else shown_text(cell)
        return json.loads(cell) if isinstance(cell, str) else cell

    records = [_with_texts(record, reveal) for record in records]
    for record in records:
        if "reports" in record and isinstance(check := reveal(record["check"]), str):
            record["check"] = [] if isinstance(check, Gone) or not check else check.split("; ")
    return records


def _with_texts(kept: Record, convert: Callable[[Any, bool], Any]) -> Record:
    """A copy with all that may be private converted. The flag marks what belongs to an article."""

    def converted(part: Record, *names: str) -> Record:
        return part | {name: convert(part[name], False) for name in names if name in part}

    record = converted(kept, "title", "topic", "place")
    for parts, name in (("events", "name"), ("reports", "place")):
        if isinstance(record.get(parts), list):
            record[parts] = [converted(part, name) for part in record[parts]]
    record["documents"] = [
        article
        | {
            "name": convert(article["name"], True),
            "fields": {name: convert(value, True) for name, value in article["fields"].items()},
        }
        for article in record["documents"]
    ]
    return record


class RecordPacker:
    """Takes entries one by one, and gives the cells of the hidden sheet."""

    def __init__(self) -> None:
        self._packer, self._packed = zlib.compressobj(), bytearray()

    def add(self, line: Record) -> None:
        self._packed += self._packer.compress(json.dumps(line).encode() + b"\n")

    def cells(self, description: Record) -> Iterator[str]:
        self.add({"format": FORMAT, "version": VERSION, **description})
        text = base64.b64encode(self._packed + self._packer.flush()).decode()
        for start in range(0, len(text), _CELL_CHARACTERS):
            yield f"z{text[start : start + _CELL_CHARACTERS]}"  # No cell may look like a formula.


def unpacked_record(cells: Iterable[Any]) -> WorkbookRecord | None:
    """None if the record is damaged, or is of a version that this release does not know."""
    try:
        unpacker = zlib.decompressobj()
        packed = base64.b64decode("".join(str(cell)[1:] for cell in cells))
        lines = unpacker.decompress(packed, MAX_RECORD_BYTES).splitlines()
        *entries, description = map(json.loads, lines)
        version = description.pop("version")
        if not unpacker.eof or version not in (1, VERSION):
            return None
        if version == 1:
            _migrate_from_version_1(description, entries)
        del description["format"]
        return WorkbookRecord(**description, entries=entries)
    except (ValueError, KeyError, TypeError, zlib.error):
        return None


def _migrate_from_version_1(description: Record, entries: list[Record]) -> None:
    """There a short value stood for itself, and an article was known by its text alone."""

    def migrated(digests: list[str]) -> list[str]:
        return [cell_digest(each) if len(each) <= _SHORT_TEXT else each for each in digests]

    description["about"] = migrated(description["about"])
    description["holds_work"] = description.pop("has_corrections")
    for entry in entries:
        entry["rows"] = {title: [*map(migrated, rows)] for title, rows in entry["rows"].items()}
        if kept := entry["kept"]:
            # Only a title that eventlib chose was quoted, and only its own stories have a model.
            if "grouped_by" in kept and "title" not in kept.get("edited", ()):
                kept["is_title_quoted"] = True
            for article in kept["documents"]:
                article["fingerprints"] = [article["text"]]
                description["holds_work"] |= article["fields"].get("new") is True


def shown_text(value: Any) -> str:
    """A cell's value as text that is the same whichever spreadsheet has saved it.

    >>> [shown_text(value) for value in (None, True, 3.0, 0.1 + 0.2, " two\\r\\n lines")]
    ['', 'TRUE', '3', '0.3', 'two lines']
    """
    if isinstance(value, str):
        return " ".join(value.split())
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.12g}"
    if isinstance(value, list | dict):
        return shown_text(json.dumps(value, ensure_ascii=False))
    return str(plain(value))


def digest(value: Any) -> str:
    """Stands for a value that is no secret. A short one stands for itself."""
    text = shown_text(value)
    return text if len(text) <= _SHORT_TEXT else _hashed(text)


def cell_digest(value: Any) -> str:
    """Stands for a cell's value. It is empty for an empty cell."""
    text = shown_text(value)
    return text and _hashed(_AS_NUMBERS.get(text, text))


def text_digest(sentences: Iterable[str]) -> str:
    """Stands for an article's words, however they are spaced and split into sentences."""
    return cell_digest("".join("".join(sentences).split()))


def fingerprints(article: Article) -> list[str]:
    """Digests of which any one shows that an article has been given before.

    The first is of its text, title, outlet and day. An id alone shows nothing, since items are
    often numbered after their file and tomorrow's file has today's name. But several sentences that
    come again word for word under one id are the same article, whatever its date or title now is.
    """
    text = text_digest(article.sentences)
    printing = [text, title_field(article.fields), article.source, article.date]
    is_telling = any(printing[:2])
    found = [[*printing, None if is_telling else article.id]]
    if len(article.sentences) > 1:
        found.append([text, article.id])
    return [_hashed("\t".join(map(shown_text, parts))) for parts in found]


@lru_cache(maxsize=4096)  # Most cells repeat one above.
def _hashed(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=7).hexdigest()


class Contents:
    """A digest of every cell of a workbook, taken row by row."""

    def __init__(self) -> None:
        self._hash = hashlib.blake2b(digest_size=16)

    def add(self, title: str, cells: Iterable[Any]) -> None:
        if line := "\t".join(map(shown_text, cells)).rstrip("\t"):
            self._hash.update(f"{title}\t{line}\n".encode(errors="backslashreplace"))

    def __str__(self) -> str:
        return self._hash.hexdigest()


def seal(archive: zipfile.ZipFile) -> bytes:
    """As the archive's comment, this shows at a glance that no program has saved it since."""
    parts = [(part.filename, part.CRC) for part in archive.infolist()]
    return f"eventlib {VERSION} {digest(parts)}".encode()
