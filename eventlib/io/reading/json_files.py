"""Rows from JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from eventlib.errors import InputError
from eventlib.io.reading.columns import BODIES
from eventlib.io.reading.files import File
from eventlib.io.reading.options import Options
from eventlib.io.reading.rows import MAX_DEPTH, Row, field_columns, is_too_deep, paths
from eventlib.io.records import Fault, Kind, brief

_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # Python and pandas write NaN.
_GAP = re.compile(r"[\s,]*")
TOO_DEEP = f"the record is nested more than {MAX_DEPTH} deep"


def json_lines_rows(file: File, kind: Kind | None, options: Options) -> Iterator[Row]:
    for number, (line, complaint) in enumerate(file.lines(), 1):
        place = f"{file.name}, line {number}"
        if complaint:
            yield bad_row(place, complaint)
        elif line.strip():
            try:
                value = _DECODER.decode(line.rstrip())
            except (ValueError, RecursionError) as error:
                hint = "; JSON that spans lines belongs in a .json file" * (len(line.strip()) == 1)
                yield bad_row(place, f"{_cause(error)}{hint}")
            else:
                yield from _rows(place, value, kind, options)


def json_rows(file: File, kind: Kind | None, options: Options) -> Iterator[Row]:
    """One object, a list of them or of strings, or a run of objects."""
    try:
        text = file.read()
        values = list(_values(text, _skip(text, 0)))
        if len(values) == 1 and isinstance(values[0][1], list):
            values = list(_values(text, text.index("[") + 1))
    except InputError as error:
        yield Row(file.name, {}, fault=Fault(str(error)))
        return
    except (ValueError, RecursionError) as error:
        yield bad_row(f"{file.name}, line {getattr(error, 'lineno', 1)}", _cause(error))
        return
    is_one_line = len(values) > 1 and values[0][0] == values[-1][0]
    are_texts = values and all(isinstance(value, str) for _, value in values)
    if are_texts and kind == "extract":
        yield Row(file.name, {"id": file.stem, "sentences": [value for _, value in values]})
        return
    for number, (line, value) in enumerate(values, 1):
        place = f"{file.name}, {f'item {number}' if is_one_line else f'line {line}'}"
        yield from (
            [Row(place, {"text": value})] if are_texts else _rows(place, value, kind, options)
        )


def bad_row(place: str, cause: str) -> Row:
    return Row(place, {}, fault=Fault(f"{place}: {cause}"))


def _values(text: str, start: int) -> Iterator[tuple[int, Any]]:
    """Each value from ``start`` to the end of the text or of its list, with its line number."""
    line, counted, in_list = 1, 0, text[:start].endswith("[")
    while (start := _skip(text, start)) < len(text) and not (in_list and text[start] == "]"):
        line, counted = line + text.count("\n", counted, start), start
        value, start = _DECODER.raw_decode(text, start)
        yield line, value


def _skip(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _rows(place: str, value: Any, kind: Kind | None, options: Options) -> Iterator[Row]:
    """The record itself or, if it has no text, those that it wraps, as an API's reply does."""
    ours = {"text", "sentences", "extract", *["documents"] * (kind == "extract")}
    if not isinstance(value, dict) or ours & value.keys():
        yield _row(place, value)
        return
    lists = {
        path: items
        for path, items in paths(value)
        if isinstance(items, list) and items and isinstance(items[0], dict)
    }
    with_text = [p for p, items in lists.items() if any(_has_body(i, options) for i in items)]
    has_prose = any(isinstance(leaf, str) and leaf.count(" ") > 10 for _, leaf in paths(value))
    has_body = _has_body(value, options)
    found = with_text or list(lists) * (not has_prose and not has_body)
    if found and not (has_body and (has_prose or options.text_column)):
        path = max(found, key=lambda path: len(lists[path]))
        if others := [other for other in found if other != path]:
            options.tell(place, f"read the list {path!r}, and left out {others[0]!r}")
        elif has_prose or has_body:
            options.tell(place, f"read the list {path!r}; --text-column names another field")
        for number, item in enumerate(lists[path], 1):
            yield _row(f"{place}, item {number} of {path!r}", item)
    elif len(value) > 1 and all(_has_body(item, options) for item in value.values()):
        yield from (_row(f"{place}, {brief(n)}", {"id": n, **item}) for n, item in value.items())
    else:
        if with_text and not options.text_column:
            options.tell(place, f"read the record's own text, not the list {with_text[0]!r}")
        yield _row(place, value)


def _has_body(value: Any, options: Options) -> bool:
    return isinstance(value, dict) and bool(BODIES & field_columns(value, options).keys())


def _row(place: str, value: Any) -> Row:
    if is_too_deep(value):
        return bad_row(place, TOO_DEEP)
    if isinstance(value, dict):
        return Row(place, value)
    return bad_row(place, f"a record must be a JSON object, not {brief(value)}")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
    return TOO_DEEP if isinstance(error, RecursionError) else "the JSON holds too long a number"
