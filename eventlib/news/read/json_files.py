"""The objects in JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from eventlib.errors import InputError
from eventlib.news.column_names import role_of
from eventlib.news.messages import brief
from eventlib.news.read.columns import BODIES, path_to
from eventlib.news.read.entries import Entries, Entry, Fault
from eventlib.news.read.files import MAX_FILE_CHARACTERS, File
from eventlib.news.read.objects import field_columns, paths
from eventlib.news.read.options import Options
from eventlib.news.records import TOO_DEEP, Kind, Record

_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # Python and pandas write NaN.
_NEXT_VALUE = re.compile(r"[^\s,]")
_MOST_WRAPPERS = 4
_LONGEST_SHARED_VALUE = 2000
_PROSE = re.compile(r"\w \w+[.!?]|(\S+ ){10}")


def json_lines_entries(file: File, kind: Kind | None, options: Options) -> Entries:
    # A whole story is one line, so a line may be as long as a JSON file.
    for number, (line, complaint) in enumerate(file.lines(MAX_FILE_CHARACTERS), 1):
        place = f"{file.name}, line {number}"
        if complaint:
            yield Fault(f"{place}: {complaint}")
        elif line.strip():
            try:
                value = _DECODER.decode(line.rstrip())
            except (ValueError, RecursionError) as error:
                is_bracket = len(line.strip()) == 1
                hint = "; JSON that spans lines belongs in a .json file" if is_bracket else ""
                yield Fault(f"{place}: {_cause(error)}{hint}")
            else:
                yield from _unwrapped(place, value, kind, options)


def json_entries(file: File, kind: Kind | None, options: Options) -> Entries:
    """One object, a list of them or of strings, or a run of objects."""
    try:
        values = list(_values(text := file.read(), 0))
        if len(values) == 1 and isinstance(values[0][1], list):
            values = list(_values(text[: text.rindex("]")], text.index("[") + 1))
    except InputError as error:
        yield Fault(str(error))
        return
    except (ValueError, RecursionError) as error:
        yield Fault(f"{file.name}, line {getattr(error, 'lineno', 1)}: {_cause(error)}")
        return
    is_one_line = len(values) > 1 and values[0][0] == values[-1][0]
    are_texts = values and all(isinstance(value, str) for _, value in values)
    if are_texts and kind == "extract":
        yield Entry(file.name, {"id": file.stem, "sentences": [value for _, value in values]})
        return
    for number, (line, value) in enumerate(values, 1):
        place = f"{file.name}, {f'item {number}' if is_one_line else f'line {line}'}"
        yield from _unwrapped(place, {"text": value} if are_texts else value, kind, options)


def _values(text: str, start: int) -> Iterator[tuple[int, Any]]:
    """Each value from ``start`` on, with its line number."""
    line, counted = 1, 0
    while found := _NEXT_VALUE.search(text, start):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        value, start = _DECODER.raw_decode(text, counted)
        yield line, value


def _unwrapped(
    place: str, value: Any, kind: Kind | None, options: Options, depth: int = _MOST_WRAPPERS
) -> Entries:
    """The record itself, or else those that it wraps."""
    if not isinstance(value, dict) or _is_whole(value, kind):
        yield Entry(place, value)
    elif path := _list_of_articles(place, value, options):
        shared = _beside(path, value)
        for number, item in enumerate(dict(paths(value))[path], 1):
            its_place = f"{place}, item {number} of {path!r}"
            if isinstance(item, dict):
                item = item | {name: shared[name] for name in shared if item.get(name) is None}
            if depth and not _has_body(item, options):
                yield from _unwrapped(its_place, item, kind, options, depth - 1)
            else:
                yield Entry(its_place, item)
    elif len(value) > 1 and all(_has_body(item, options) for item in value.values()):
        for name, item in value.items():
            yield Entry(f"{place}, {brief(name)}", {"id": name, **item})
    elif _is_by_column(value, options):
        for index in next(iter(value.values())):
            yield Entry(f"{place}, row {index}", {n: cells[index] for n, cells in value.items()})
    else:
        yield Entry(place, value)


def _is_whole(value: Record, kind: Kind | None) -> bool:
    """Whether it is in one of our own forms, so that a list inside it holds no further records."""
    if "sentences" in value or "extract" in value:
        return True
    is_incident = kind is None and "reports" in value
    return "documents" in value and (kind == "extract" or is_incident)


def _beside(path: str, wrapper: Record) -> Record:
    """What a wrapper says of all the articles in the list at ``path``.

    Its own id, title, date or text is not theirs, so such a field is renamed, as in "group id".
    """
    shared = {}
    for name, value in paths(wrapper):
        is_listing = isinstance(value, list) and any(isinstance(item, dict) for item in value)
        if value is None or is_listing or len(str(value)) > _LONGEST_SHARED_VALUE:
            continue
        if path.startswith(path_to(name)):
            name = name.removeprefix(path_to(name))
        is_title = name.casefold() in ("title", "headline")
        is_its_own = is_title or role_of(name) not in (None, "topic", "source")
        shared[f"group {name}" if is_its_own else name] = value
    return shared


def _is_by_column(value: Any, options: Options) -> bool:
    """As ``DataFrame.to_json`` writes unless it is told otherwise."""
    indexes = {tuple(cells) if isinstance(cells, dict) else () for cells in value.values()}
    return len(indexes) == 1 and any(indexes) and _has_body(dict.fromkeys(value), options)


def _list_of_articles(place: str, value: Any, options: Options) -> str | None:
    """The outermost list of objects with text, unless ``value`` has a text of its own."""
    leaves = dict(paths(value))
    lists = [n for n, v in leaves.items() if isinstance(v, list) and v and isinstance(v[0], dict)]
    own = field_columns(value, options) if lists else {}
    if not lists or "text" in own and options.text_column:
        return None
    prose = [n for n, v in leaves.items() if isinstance(v, str) and _PROSE.search(v[:300])]
    with_text = [path for path in lists if any(_has_body(item, options) for item in leaves[path])]
    is_named = bool({"id", "date", "title", "headline"} & {*own, *value})
    if not with_text:  # The longest list is given, so that a refusal shows its fields.
        is_article = BODIES & own.keys() or prose and is_named
        return None if is_article else max(lists, key=lambda path: len(leaves[path]))
    path, *others = sorted(with_text, key=lambda path: path.count("."))
    if own.get("text") == "text" or own.get("text") in prose and is_named:
        if any(len(str(item)) > len(str(leaves[own["text"]])) for item in leaves[path]):
            options.tell(place, f"read {own['text']!r} as the text, and not the list {path!r}")
        return None
    notice = f"read each item of {path!r} as an article"
    if others:
        options.tell(place, f"{notice}, and left out the list {others[0]!r}")
    elif is_named or "text" in own:
        advice = "if the whole is one article, give --text-column the field or list of its text"
        options.tell(place, f"{notice}; {advice}")
    return path


def _has_body(value: Any, options: Options) -> bool:
    return isinstance(value, dict) and bool(BODIES & field_columns(value, options).keys())


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
    return TOO_DEEP if isinstance(error, RecursionError) else "the JSON holds too long a number"
