"""The names by which a table's columns are known, in any case and with any separators."""

import re
from collections.abc import Sequence
from typing import Any

# Where a table has several names of one column, the first here counts and the rest pass through.
_NAMES = {
    "sentence": "sentence sentencetext",
    "sentences": "sentences",
    "documents": "documents",
    "text": "text body content articletext fulltext bodytext article story",
    "id": "id extractid summaryid caseid case",
    "document": "document documentid docid doc articleid file filename",
    "position": "position sentencenumber sentenceno sentenceindex sentenceid",
    "event": "event eventid eventnumber",
    "events": "events",
    "chosen": "chosen selected picked inextract insummary",
    "order": "order rank",
    "date": "date published publicationdate publishdate publishedat datepublished pubdate",
    "source": "source",
    "topic": "topic",
}
BODIES = {"sentence", "sentences", "documents", "text"}
_LONGEST_NAME = 40


def find_columns(header: Sequence[Any]) -> dict[str, int]:
    """The index of each column that we know; nothing, if the row names no column of text.

    >>> find_columns(["Article ID", "Notes", " BODY "])
    {'text': 2, 'document': 0}
    """
    keys = [_key(cell) for cell in header]
    columns = {
        role: keys.index(present[0])
        for role, names in _NAMES.items()
        if (present := [name for name in names.split() if name in keys])
    }
    if "article" in keys and "sentence" in columns and "document" not in columns:
        columns["document"] = keys.index("article")
        if columns["text"] == columns["document"]:
            del columns["text"]
    return columns if BODIES & columns.keys() else {}


def repeated_name(header: Sequence[Any]) -> str | None:
    """A known column that the header has twice, so that either might be meant."""
    keys = [_key(cell) for cell in header]
    known = find_columns(header).values()
    return next((header[index] for index in known if keys.count(keys[index]) > 1), None)


def _key(cell: Any) -> str:
    is_name = isinstance(cell, str) and len(cell.strip()) <= _LONGEST_NAME
    return re.sub(r"[\W_]", "", cell).casefold() if is_name else ""


def is_known_name(name: str) -> bool:
    """Whether a column so named would say how a table of sentences is to be read."""
    roles = _NAMES.keys() - {"date"}
    return any(_key(name) in _NAMES[role].split() for role in roles)
