"""Results with one row a sentence, as the table reader takes them back."""

import csv
import io
import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

from eventlib.io.reading.columns import is_known_name
from eventlib.io.records import FORMULA, Record

_SHARED = ("date", "source", "topic")
_NOT_COLUMNS = {"id", "text", "sentences", "offsets", "events", "labels", "confidence"} | {
    "extra_events",
    "sentence_fields",
    "documents",
    "extract",
}
_OUR_COLUMNS = {"label", "start", "end"}


def article_rows(article: Record) -> list[Record]:
    """An article with no sentences still has a row, so that it is not lost."""
    size, shared = len(article["sentences"]), _shared_cells(article)
    offsets = article.get("offsets") or [(None, None)] * size
    columns = {
        "position": range(1, size + 1),
        "event": article["events"],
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
            **_sentence_cells(article, index),
        }
        for index in range(size)
    ]
    return rows or [{"id": article["id"], **dict.fromkeys(columns), **shared}]


def extract_rows(extract: Record) -> list[Record]:
    rows = []
    for order, (index, position) in enumerate(extract["extract"], 1):
        document = extract["documents"][index]
        namesakes = sum(other["id"] == document["id"] for other in extract["documents"])
        rows.append(
            {
                "id": extract["id"],
                "order": order,
                "sentence": document["sentences"][position],
                "document": f"{document['id']} ({index + 1})" if namesakes > 1 else document["id"],
                "position": position + 1,
                "date": None,
                "source": None,
                **_shared_cells(extract),
                **_shared_cells(document),
                **_sentence_cells(document, position),
            }
        )
    return rows or [{"id": extract["id"], "order": None, "sentence": None, "document": "none"}]


def _shared_cells(record: Record) -> Record:
    known = {name: record[name] for name in _SHARED if record.get(name) is not None}
    others = {name: record[name] for name in record if name not in {*_NOT_COLUMNS, *_SHARED}}
    return {**known, **{_column(name): value for name, value in others.items()}}


def _sentence_cells(record: Record, index: int) -> Record:
    fields = record.get("sentence_fields")
    return {
        _column(name): values[index]
        for name, values in (fields.items() if isinstance(fields, dict) else ())
        if isinstance(values, list) and len(values) == len(record["sentences"])
    }


def _column(field: str) -> str:
    """A user's field must not be read back as one of our columns."""
    return f"input {field}" if is_known_name(field) or field in _OUR_COLUMNS else field


def delimited_lines(groups: Iterable[list[Record]], delimiter: str) -> Iterator[str]:
    """The last row may bring a new column, so rows wait on disk until the header is known."""
    names: Record = {}
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        for rows in groups:
            names.update((name, None) for row in rows for name in row)
            print(json.dumps(rows), file=waiting)
        waiting.seek(0)
        yield "\ufeff" + _lines([names], delimiter)  # Excel needs the mark to read UTF-8.
        for line in waiting:
            yield _lines((map(row.get, names) for row in json.loads(line)), delimiter)


def _lines(rows: Iterable[Iterable[Any]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value.lstrip(" ")) else value
