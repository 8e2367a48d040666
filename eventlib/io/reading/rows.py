"""Every format yields rows. Here a row that is a whole article or extract becomes a record."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from eventlib.errors import InputError
from eventlib.io.reading.columns import find_columns, lacking, refusal, tell_choices
from eventlib.io.reading.options import Options
from eventlib.io.records import Fault, Record

SHARED = ("date", "source", "topic")
MAX_DEPTH = 100
_LISTS = ("sentences", "documents")


@dataclass(frozen=True)
class Row:
    """``fields`` go by the user's names, and ``columns`` gives the name of each that we know."""

    place: str
    fields: Record
    columns: dict[str, str] = field(default_factory=dict)
    fault: Fault | None = None

    @cached_property
    def cells(self) -> Record:
        return {role: self.fields[n] for role, n in self.columns.items() if n in self.fields}

    @cached_property
    def others(self) -> Record:
        return {n: cell for n, cell in self.fields.items() if n not in self.columns.values()}


def is_too_deep(value: Any, depth: int = MAX_DEPTH) -> bool:
    items = value.values() if isinstance(value, dict) else value
    return isinstance(value, dict | list | tuple) and (
        not depth or any(is_too_deep(item, depth - 1) for item in items)
    )


def paths(record: Record, depth: int = 4) -> Iterator[tuple[str, Any]]:
    """Each value that is not itself an object, under its dotted path."""
    for name, value in record.items():
        if isinstance(value, dict) and depth:
            yield from ((f"{name}.{path}", leaf) for path, leaf in paths(value, depth - 1))
        else:
            yield name, value


def field_columns(record: Record, options: Options) -> dict[str, str]:
    """As for a table's header. A field inside another counts only if the user has named it."""
    wanted = options.columns.values()
    names = [
        name
        for name, value in paths(record)
        if name in wanted or name in record and (not isinstance(value, list) or name in _LISTS)
    ]
    return find_columns(names, options)


def standard_record(
    place: str, record: Record, options: Options, *, is_part: bool = False
) -> Record:
    """The record with its text, id and date under those names, and likewise its documents."""
    columns, values = field_columns(record, options), dict(paths(record))
    is_extract = bool({"documents", "extract"} & record.keys())
    if not is_extract:
        for role in lacking(list(columns.values()), options) if options.columns else ():
            if role == "text" or role == "id" and not is_part:
                raise InputError(refusal(role, values, options))
            options.tell(place, refusal(role, values, options), topic=f"no {role}")
        if "sentence" in columns and "text" in options.columns:
            columns["text"] = columns.pop("sentence")
        if not {"text", "sentences"} & {*columns, *record}:
            raise InputError(refusal("text", values, options))
    if "id" not in columns and "document" in columns:
        columns["id"] = columns["document"]
    if "sentences" in columns or is_extract:
        columns.pop("text", None)
    columns = {role: columns[role] for role in ("id", *SHARED, "text") if role in columns}
    tell_choices(place, columns, [{**record, **{n: values[n] for n in columns.values()}}], options)
    record = dict(record)
    if columns.get("text", "text") != "text":
        record = _without(record, columns["text"])
        record |= {f"input {name}": record.pop(name) for name in {"sentences"} & record.keys()}
    for role, name in columns.items():
        if name != role and record.get(role) is not None:
            record[f"input {role}"] = record[role]
        record[role] = values[name]
    if "text" in columns and isinstance(text := record["text"], list):
        record["text"] = "\n\n".join(text) if all(isinstance(p, str) for p in text) else text
    if isinstance(record.get("documents"), list):
        record["documents"] = [
            standard_record(place, each, options, is_part=True) if isinstance(each, dict) else each
            for each in record["documents"]
        ]
    return record


def _without(record: Record, path: str) -> Record:
    return {
        name: _without(value, path[len(name) + 1 :])
        if isinstance(value, dict) and path.startswith(f"{name}.")
        else value
        for name, value in record.items()
        if name != path
    }
