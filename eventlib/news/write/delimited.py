"""Rows as CSV or TSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from eventlib.news.records import FORMULA, Record
from eventlib.news.write.spool import Spool


def delimited_lines(
    groups: Iterable[list[Record]], delimiter: str, first_columns: Iterable[str] = ()
) -> Iterator[str]:
    """The last row may bring a new column, so rows wait on disk until the header is known."""
    names = dict.fromkeys(first_columns)
    with Spool() as waiting:
        for rows in groups:
            names.update((name, None) for row in rows for name in row)
            waiting.append(rows)
        yield "\ufeff" + _lines([names], delimiter)  # Excel needs the mark to read UTF-8.
        for rows in waiting:
            yield _lines((map(row.get, names) for row in rows), delimiter)


def _lines(rows: Iterable[Iterable[Any]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value.lstrip(" ")) else value
