"""What reading and writing share. A record is a plain dictionary, shaped as in JSON Lines."""

import datetime
import math
import re
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any, Literal

from eventlib.documents import Article, Extract
from eventlib.errors import InputError

Record = dict[str, Any]
Item = Article | Extract
Kind = Literal["article", "extract"]

MAX_DEPTH = 100
TOO_DEEP = f"the record is nested more than {MAX_DEPTH} deep"

FORMULA = re.compile(r"[' ]*[=+\-@\t\r\n]")
"""A cell that is written after an apostrophe, so that no spreadsheet runs it."""


def plain(value: Any, depth: float = math.inf) -> Any:
    """A value from Python, pandas or a workbook as JSON would hold it. Missing is None."""
    if depth < 0:
        raise InputError(TOO_DEEP)
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, list | tuple):
        return [plain(item, depth - 1) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth - 1) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    return value if isinstance(value, str | int | float) else str(value)


def event_names(fields: Mapping[str, Any]) -> Record:
    """The names of an article's events, by number. A user's own field so named gives none.

    >>> event_names({"event_names": {"1": "Fire"}}), event_names({"event_names": ["Book Week"]})
    ({'1': 'Fire'}, {})
    """
    names = fields.get("event_names")
    is_ours = isinstance(names, dict) and all(str(number).isdecimal() for number in names)
    return fields["event_names"] if is_ours else {}


def input_name(name: str, taken: Container[str] = ()) -> str:
    """What a user's field is called when one of ours needs its name."""
    name = f"input {name}"
    return input_name(name, taken) if name in taken else name


def set_aside(article: Article, *names: str) -> Article:
    """The article with the user's fields of these names kept as ``input NAME``."""
    fields = {
        input_name(name, article.fields) if name in names else name: value
        for name, value in article.fields.items()
    }
    return replace(article, fields=fields)


def is_extract(record: Record) -> bool:
    """Whether it is an extract, story or incident, and not an article with a field so named."""
    if isinstance(record.get("documents"), list) and isinstance(record.get("extract"), list):
        return True
    has_body = record.get("text") is not None or record.get("sentences") is not None
    return not has_body and ("documents" in record or "extract" in record)


def as_record(item: Item) -> Record:
    return plain(_article_record(item) if isinstance(item, Article) else _extract_record(item))


def _article_record(article: Article) -> Record:
    known = {
        "id": article.id,
        "date": article.date,
        "source": article.source,
        "topic": article.topic,
        "text": article.text,
        "sentences": article.sentences,
        "offsets": article.offsets,
        "events": article.events,
        "extra_events": article.extra_events,
    }
    return _with_fields(known, article.fields)


def _extract_record(extract: Extract) -> Record:
    known = {
        "id": extract.id,
        "topic": extract.topic,
        "documents": [_article_record(document) for document in extract.documents],
        "extract": extract.picks,
    }
    return _with_fields(known, extract.fields)


def _with_fields(known: Record, fields: Mapping[str, Any]) -> Record:
    return {**{key: value for key, value in known.items() if value is not None}, **fields}
