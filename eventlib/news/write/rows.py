"""Results with one row a sentence, as the table reader takes them back."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from eventlib.documents import Article
from eventlib.news.column_names import role_of
from eventlib.news.records import Record, event_names, input_name, is_extract
from eventlib.news.write.views import event_name

_SHARED = ("date", "source", "topic")
_ARTICLE_PARTS = {"id", "text", "sentences", "offsets", "events", "extra_events", "sentence_fields"}
_ANSWERS = {"labels", "confidence", "grouped_by"}
_EXTRACT_PARTS = {"documents", "extract"}
_OUR_COLUMNS = {"label", "start", "end", "event_names", *_ANSWERS}


def article_rows(article: Record) -> list[Record]:
    """An article with no sentences still has a row, so that it is not lost."""
    size, shared = len(article["sentences"]), shared_cells(article)
    offsets = article.get("offsets") or [(None, None)] * size
    columns = {
        "position": range(1, size + 1),
        "event": [event_name(article, event) or event for event in article["events"]],
        "label": article["labels"],
        "confidence": article.get("confidence") or [None] * size,
        "sentence": article["sentences"],
        "start": [start for start, _ in offsets],
        "end": [end for _, end in offsets],
    }
    rows = [
        {
            "id": article["id"],
            **{name: values[index] for name, values in columns.items()},
            **shared,
            **sentence_cells(article, index),
        }
        for index in range(size)
    ]
    return rows or [{"id": article["id"], **dict.fromkeys(columns), **shared}]


def extract_rows(extract: Record) -> list[Record]:
    rows, names = [], _told_apart([document["id"] for document in extract["documents"]])
    for order, (index, position) in enumerate(extract["extract"], 1):
        document = extract["documents"][index]
        rows.append(
            {
                "id": extract["id"],
                "order": order,
                "sentence": document["sentences"][position],
                "document": names[index],
                "position": position + 1,
                "date": None,
                "source": None,
                **shared_cells(extract),
                **shared_cells(document),
                **sentence_cells(document, position),
            }
        )
    return rows or [{"id": extract["id"], "order": None, "sentence": None, "document": "none"}]


def document_names(documents: Iterable[Article]) -> list[Any]:
    """What a table calls the articles of a story or an incident. A numeric id stays a number."""
    return _told_apart([document.fields.get("id", document.id) for document in documents])


def _told_apart(ids: list[Any]) -> list[Any]:
    """The ids, with a number on any that two documents share."""
    uses = Counter(ids)
    return [f"{name} ({at})" if uses[name] > 1 else name for at, name in enumerate(ids, 1)]


def shared_cells(record: Record) -> Record:
    """The cells that every row of an article or an extract has: its facts and the user's fields."""
    skipped = {*_SHARED, *_ARTICLE_PARTS}
    if is_extract(record):
        skipped |= _EXTRACT_PARTS
    if record.get("events") is not None:
        skipped |= _ANSWERS
    if event_names(record):
        skipped.add("event_names")
    cells = {name: record[name] for name in _SHARED if record.get(name) is not None}
    for name, value in record.items():
        if name not in skipped:
            cells[_column(name, record)] = value
    return cells


def sentence_cells(record: Record, index: int) -> Record:
    fields = record.get("sentence_fields")
    return {
        _column(name, record): values[index]
        for name, values in (fields.items() if isinstance(fields, dict) else ())
        if isinstance(values, list) and len(values) == len(record["sentences"])
    }


def _column(field: str, record: Record) -> str:
    """A user's field must not be read back as one of our columns, or as a date that it was not."""
    role = role_of(field)
    if role == "date":
        is_taken = "date" not in record and record.get(field) is not None
    else:
        is_taken = role is not None or field in _OUR_COLUMNS
    return input_name(field, record) if is_taken else field
