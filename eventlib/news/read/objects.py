"""Records from objects, in JSON or in Python. Their fields' names mean what a table's do."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from eventlib.errors import InputError
from eventlib.news.column_names import role_of
from eventlib.news.messages import brief
from eventlib.news.read.columns import (
    BODIES,
    SHARED,
    find_columns,
    is_title,
    lacking,
    likely_text,
    path_to,
    refusal,
    taking_as_text,
    tell_choices,
)
from eventlib.news.read.entries import Entries, Entry, Fault
from eventlib.news.read.markup import without_markup
from eventlib.news.read.options import Options
from eventlib.news.read.prose import is_prose
from eventlib.news.read.table_layout import object_table
from eventlib.news.read.table_records import table_entries
from eventlib.news.records import MAX_DEPTH, Kind, Record, input_name, is_extract, plain

_LISTS = ("sentences", "documents")


def object_entries(
    read: Callable[[], Entries], name: str, kind: Kind | None, stem: str, options: Options
) -> Entries:
    """Objects that are each a sentence make a table. ``stem`` stands in for missing ids."""
    entries = (entry.then(_checked) for entry in read())
    for number, entry in enumerate(entries, 1):
        if number == 1 and isinstance(entry, Entry) and is_sentence(entry.record, options):
            rows = [entry, *entries]
            yield from (row for row in rows if isinstance(row, Fault))
            objects = [dict(paths(row.record)) for row in rows if isinstance(row, Entry)]
            yield from table_entries(object_table(name, objects, options), kind, stem, options)
        elif isinstance(entry, Fault):
            yield entry
        else:
            yield entry.then(partial(_standard_record, entry.place, f"{stem}-{number}", options))


def paths(record: Record, depth: int = 4) -> Iterator[tuple[str, Any]]:
    """Each value that is not itself an object, under its dotted path."""
    for name, value in record.items():
        if isinstance(value, dict) and depth:
            yield from ((f"{name}.{path}", leaf) for path, leaf in paths(value, depth - 1))
        else:
            yield name, value


def field_columns(record: Record, options: Options) -> dict[str, str]:
    """As for a table's header. A field inside another counts if it is named, or beside the text."""
    wanted = options.columns.values()
    values = dict(paths(record))
    named = [path for path in values for name in wanted if f".{path}".endswith(f".{name}")]
    near = {path_to(path) for path in named}
    names = [
        name
        for name, value in values.items()
        if name in named
        or (name in record or path_to(name) in near)
        and (not isinstance(value, list) or name in _LISTS or _is_paragraphs(name, value))
    ]
    return find_columns(names, options)


def _is_paragraphs(name: str, items: list[Any]) -> bool:
    return role_of(name) == "text" and bool(items) and all(isinstance(i, str) for i in items)


def is_sentence(record: Record, options: Options) -> bool:
    return BODIES & field_columns(record, options).keys() == {"sentence"}


def _checked(value: Any) -> Record:
    if not isinstance(record := plain(value, MAX_DEPTH), dict):
        raise InputError(f"a record must be a JSON object, not {brief(record)}")
    return record


def _standard_record(place: str, name: str | None, options: Options, record: Record) -> Record:
    """The record with its text, id and date so named. An extract's document has no ``name``."""
    if record.get("id", "") is None:
        del record["id"]
    if text := _unnamed_text(record, options):
        options = taking_as_text(place, text, options)
    record = _without_wrappers(record, options)
    columns, values = field_columns(record, options), dict(paths(record))
    has_documents = is_extract({**record, "text": values.get(columns.get("text", "text"))})
    if not has_documents:
        _check_fields(place, record, columns, options, needs_id=bool(name))
    columns = _fields_to_rename(columns, options, has_documents=has_documents)
    shown = {n: v for n, v in values.items() if isinstance(v, str) or n in columns.values()}
    tell_choices(place, columns, [shown], options)
    record = _renamed(record, columns)
    if "text" in columns and isinstance(record["text"], list):
        record["text"] = _joined(record["text"])
        options.tell(place, f"took the items of {columns['text']!r} for one article's paragraphs")
    if has_documents and isinstance(record.get("documents"), list):
        record["documents"] = [
            _standard_record(place, None, options, each) if isinstance(each, dict) else each
            for each in record["documents"]
        ]
    return {"id": name, **record} if name else record


def _unnamed_text(record: Record, options: Options) -> str | None:
    """The path of the text in a record that names none, such as "content.rendered"."""
    if options.text_column or isinstance(record.get("text"), str) or is_extract(record):
        return None
    if BODIES & field_columns(record, options).keys():
        return None
    values = dict(paths(record))
    wrapped = [
        path
        for path, value in values.items()
        if is_prose(value) and any(role_of(name) == "text" for name in path.split("."))
    ]
    if wrapped:
        return max(wrapped, key=lambda path: len(values[path]))
    items = (item for value in values.values() if isinstance(value, list) for item in value)
    may_hold_articles = any(isinstance(item, dict) and likely_text([item]) for item in items)
    return None if may_hold_articles else likely_text([values])


def _without_wrappers(record: Record, options: Options) -> Record:
    """An id, a date or a title may be an object's only value, as in {"$date": "2021-03-04"}."""
    if "sentences" in record or is_extract(record):
        return record  # It has been read before, or is laid out for us.
    record, named = dict(record), options.columns.values()
    for name, wrapper in record.items():
        is_ours = role_of(name) in ("id", "date") or is_title(name)
        if is_ours and isinstance(wrapper, dict) and len(wrapper) == 1:
            [(inner, value)] = wrapper.items()
            if isinstance(value, str | int) and not {inner, f"{name}.{inner}"} & {*named}:
                record[name] = without_markup(value) if isinstance(value, str) else value
    return record


def _check_fields(
    place: str, record: Record, columns: dict[str, str], options: Options, *, needs_id: bool
) -> None:
    """Refuse an article that has no text, or that lacks the text or id which the user named."""
    names = dict(paths(record))
    for role in lacking(list(columns.values()), options):
        if role == "text" or role == "id" and needs_id:
            raise InputError(refusal(role, names, options))
        options.tell(place, refusal(role, names, options), topic=f"no {role}")
    is_sentence_named = "sentence" in columns and "text" in options.columns
    if not is_sentence_named and not {"text", "sentences"} & {*columns, *record}:
        raise InputError(refusal("text", names, options))


def _fields_to_rename(
    columns: dict[str, str], options: Options, *, has_documents: bool
) -> dict[str, str]:
    """The path of the field that serves as the id, the date, the outlet, the topic and the text."""
    columns = dict(columns)
    if "sentence" in columns and "text" in options.columns:
        columns["text"] = columns["sentence"]
    if "document" in columns:
        columns.setdefault("id", columns["document"])
    if "sentences" in columns or has_documents:
        columns.pop("text", None)
    return {role: columns[role] for role in ("id", *SHARED, "text") if role in columns}


def _renamed(record: Record, columns: dict[str, str]) -> Record:
    """Each field is copied to its role's name, but the text moves. What it displaces is kept."""
    values = dict(paths(record))
    if columns.get("text", "text") != "text":
        record = _without(record, columns["text"])
        if "sentences" in record:
            record["input sentences"] = record.pop("sentences")
    for role, path in columns.items():
        if path != role and record.get(role) is not None:
            record[input_name(role, record)] = record[role]
        record[role] = values[path]
    return record


def _joined(items: list[Any]) -> Any:
    """Paragraphs are strings, or objects with a text. Those with none, as pictures, are dropped."""
    parts = [
        item.get(find_columns(item, Options()).get("text")) if isinstance(item, dict) else item
        for item in items
    ]
    is_text = any(parts) and all(isinstance(part, str | None) for part in parts)
    return "\n\n".join(filter(None, parts)) if is_text or not items else items


def _without(record: Record, path: str) -> Record:
    return {
        name: _without(value, path[len(name) + 1 :])
        if isinstance(value, dict) and path.startswith(f"{name}.")
        else value
        for name, value in record.items()
        if name != path
    }
