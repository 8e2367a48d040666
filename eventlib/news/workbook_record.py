"""The record that a workbook keeps of how it was written, by which a user's edits are told.

It is JSON Lines, packed into a hidden sheet so that "replace all" does not reach it. Each line but
the last is an *entry*: a story or an incident without its articles' text, and a digest of each cell
that was written for it. The last line describes the workbook. No sentence is in it, so one that a
user deletes is gone.
"""

import base64
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from eventlib.documents import Article
from eventlib.news.records import Record, as_record, plain

RECORD_SHEET = "eventlib record"
FORMAT, VERSION = "eventlib-workbook", 1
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
    has_corrections: bool
    """Whether it was written from what a user had already corrected."""
    entries: list[Record]


@dataclass(frozen=True, eq=False)
class KeptArticle:
    """What the record holds of an article: its fields and a digest of its text.

    ``name`` is its cell under "document", and ``scope`` the id of its story, if it is in one.
    ``sentence_fields`` names the fields that have a value for each sentence.
    """

    name: Any
    text: str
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
            sentence_fields=list(by_sentence) if isinstance(by_sentence, dict) else [],
            fields={key: value for key, value in record.items() if key not in _TEXT_FIELDS},
        )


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
        if not unpacker.eof or description.pop("version") != VERSION:
            return None
        del description["format"]
        return WorkbookRecord(**description, entries=entries)
    except (ValueError, KeyError, TypeError, zlib.error):
        return None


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
    """Stands for a cell's value. A short one stands for itself."""
    text = shown_text(value)
    if len(text) <= _SHORT_TEXT:
        return _AS_NUMBERS.get(text, text)
    return hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=7).hexdigest()


def text_digest(sentences: Iterable[str]) -> str:
    """Stands for an article's words, however they are spaced and split into sentences."""
    return digest("".join("".join(sentences).split()))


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
    return f"eventlib {digest(parts)}".encode()
