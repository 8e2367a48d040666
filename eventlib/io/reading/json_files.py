"""Records from JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from eventlib.io.reading.text_file import TextFile
from eventlib.io.records import MAX_JSON_CHARACTERS, Entry, Fault, Kind, brief

_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # Python and pandas write NaN.
_GAP = re.compile(r"[\s,]*")
_BODIES = {"text", "sentences", "documents", "extract"}


def json_lines_entries(file: TextFile) -> Iterator[Entry | Fault]:
    for number, line in enumerate(file.lines(), 1):
        place = f"{file.name}, line {number}"
        if complaint := file.complaint(line):
            yield Fault(f"{place}: {complaint}")
        elif line.strip():
            try:
                yield _entry(place, _DECODER.decode(line.rstrip()))
            except (ValueError, RecursionError) as error:
                hint = "; JSON that spans lines belongs in a .json file" * (len(line.strip()) == 1)
                yield Fault(f"{place}: {_cause(error)}{hint}")


def json_entries(file: TextFile, kind: Kind, name: str) -> Iterator[Entry | Fault]:
    """One object, a list of them or of strings, such a list under one key, or a run of objects."""
    text = file.read(MAX_JSON_CHARACTERS)
    try:
        values = list(_values(text, _skip(text, 0)))
        if len(values) == 1 and isinstance(values[0][1], list):
            values = list(_values(text, text.index("[") + 1))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        yield Fault(f"{file.name}, line {line}: {_cause(error)}")
        return
    placed = [(f"{file.name}, line {line}", value) for line, value in values]
    if len(placed) == 1 and (wrapped := _wrapped_list(placed[0][1])):
        placed = [(f"{file.name}, item {n}", value) for n, value in enumerate(wrapped, 1)]
    if not placed or not all(isinstance(value, str) for _, value in placed):
        yield from (_entry(place, value) for place, value in placed)
    elif kind == "extract":
        yield Entry(file.name, {"id": name, "sentences": [value for _, value in placed]})
    else:
        for number, (place, value) in enumerate(placed, 1):
            yield Entry(place, {"id": f"{name}-{number}", "text": value})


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


def _wrapped_list(value: Any) -> list[Any] | None:
    if not isinstance(value, dict) or _BODIES & value.keys():
        return None
    lists = [item for item in value.values() if isinstance(item, list)]
    is_wrapper = len(lists) == 1 and all(isinstance(item, dict) for item in lists[0])
    return lists[0] if is_wrapper else None


def _entry(place: str, value: Any) -> Entry | Fault:
    if isinstance(value, dict):
        return Entry(place, value)
    return Fault(f"{place}: a record must be a JSON object, not {brief(value)}")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
    return "the JSON is nested too deeply or holds too long a number"
