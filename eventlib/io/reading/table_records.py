"""Records from a table's rows: one row an article, or one row a sentence."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from eventlib.errors import InputError
from eventlib.io.reading.cells import NUMBER, cell_number, cell_text, chosen_rows, row_events
from eventlib.io.reading.tables import Row, Table
from eventlib.io.records import Entry, Fault, Kind, Record, brief, log

_SHARED = ("date", "source", "topic")
_RESULTS = ("label", "confidence", "start", "end")  # Ours, and stale once a user has edited.


def table_kind(table: Table) -> Kind:
    has_order = {"chosen", "order", "documents"} & table.columns.keys()
    return "extract" if has_order and "event" not in table.columns else "article"


def table_entries(table: Table, kind: Kind, name: str) -> Iterator[Entry | Fault]:
    """``name`` stands in for the ids of a table that has none."""
    table = _with_sentence_column(table, kind)
    if "sentence" not in table.columns:
        for number, row in enumerate(table.rows(), 1):
            yield row.fault or _whole_record(row, table, f"{name}-{number}")
        return
    table = _without_idle_columns(table, kind)
    if kind == "article":
        key, build = _article_key(table), _article
    else:
        key, build = "id" if {"id", "document"} <= table.columns.keys() else None, _extract
    _warn_of_twins(table)
    for rows in _groups(table, key):
        yield _entry(rows, key, name, lambda rows: build(rows, table))


def _article_key(table: Table) -> str | None:
    return next((role for role in ("document", "id") if role in table.columns), None)


def _with_sentence_column(table: Table, kind: Kind) -> Table:
    """The table with its column of sentences so named, if a row is a sentence."""
    columns = dict(table.columns)
    if "text" not in columns or {"sentences", "documents"} & columns.keys():
        return table
    if "sentence" in columns:
        head = islice(table.rows(), 5)
        if not all(NUMBER.fullmatch(str(row.cells.get("sentence"))) for row in head):
            return table
        columns["position"] = columns.pop("sentence")
    elif kind == "article" and not (
        {"event", "position"} & columns.keys() and _repeats(table, _article_key(table))
    ):
        return table
    columns["sentence"] = columns.pop("text")
    return replace(table, columns=columns)


def _without_idle_columns(table: Table, kind: Kind) -> Table:
    """Known columns that mean nothing here pass through, as does an id that only numbers rows."""
    idle = {"chosen", "order"} if kind == "article" else set()
    if {"id", "document"} <= table.columns.keys():
        names_extracts = kind == "extract" and ("order" in table.columns or _repeats(table, "id"))
        idle |= set() if names_extracts else {"id"}
    return replace(table, columns={r: at for r, at in table.columns.items() if r not in idle})


def _repeats(table: Table, key: str | None) -> bool:
    return key is not None and any(size > 1 for size in _sizes(table, key).values())


def _sizes(table: Table, key: str | None) -> Counter[str]:
    return Counter(cell_text(row, key) for row in table.rows())


def _warn_of_twins(table: Table) -> None:
    """Ids such as "wire" and "Wire" may be a slip or may be meant, so they are only pointed out."""
    spellings: dict[tuple[str, str], str] = {}
    for row in table.rows():
        for role in ("id", "document"):
            name = cell_text(row, role)
            loose = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
            if (first := spellings.setdefault((role, loose), name)) != name:
                log.warning(f"{row.place}: {name!r} and {first!r} are read as different ids")
                return


def _groups(table: Table, key: str | None) -> Iterator[list[Row]]:
    """The rows of each id, even from a sorted sheet. Counting first lets whole ones go at once."""
    sizes, waiting = _sizes(table, key), dict[str, list[Row]]()
    for row in table.rows():
        waiting.setdefault(cell_text(row, key), []).append(row)
        while waiting and len(waiting[first := next(iter(waiting))]) == sizes[first]:
            yield waiting.pop(first)


def _entry(
    rows: list[Row], key: str | None, name: str, build: Callable[[list[Row]], Record]
) -> Entry | Fault:
    if fault := next((row.fault for row in rows if row.fault), None):
        return fault
    try:
        return Entry(rows[0].place, {**build(rows), "id": cell_text(rows[0], key) if key else name})
    except InputError as error:
        return Fault(str(error))


def _whole_record(row: Row, table: Table, name: str) -> Entry | Fault:
    cells = dict(row.cells)
    key = next((role for role in ("id", "document") if role in table.columns), None)
    cells.pop(key or "", None)
    known = {role: cells.pop(role) for role in _SHARED if role in cells}
    for role in ("sentences", "events", "documents"):
        if role in cells:
            known[role] = _list_in(cells.pop(role))
    if "text" in table.columns:
        known["text"] = str(cells.pop("text", ""))
    others = {str(table.header[table.columns[role]]): value for role, value in cells.items()}
    identifier = cell_text(row, key) if key else name
    return Entry(row.place, {**others, **row.others, "id": identifier, **known})


def _list_in(cell: Any) -> Any:
    try:
        return json.loads(cell) if isinstance(cell, str) else cell
    except ValueError:
        return cell


def _in_position(rows: list[Row], table: Table) -> list[Row]:
    """An article's sentences in order. A row with neither text nor number is only its heading."""
    rows = [row for row in rows if {"sentence", "position"} & row.cells.keys()]
    if "position" not in table.columns:
        return rows
    if table.header[table.columns["position"]].casefold().endswith("id") and not all(
        NUMBER.fullmatch(cell_text(row, "position")) for row in rows
    ):
        return rows
    numbered: dict[float, Row] = {}
    for row in rows:
        if numbered.setdefault(cell_number(row, "position"), row) is not row:
            raise InputError(f"{row.place}: the article has position {row.cells['position']} twice")
    return [numbered[number] for number in sorted(numbered)]


def _article(rows: list[Row], table: Table) -> Record:
    sentences = _in_position(rows, table)
    record = {
        **_fields(rows, sentences),
        "sentences": [cell_text(r, "sentence") for r in sentences],
    }
    for role in (*_SHARED, "text"):
        given = [row for row in rows if role in row.cells]
        for row in given:
            if record.setdefault(role, row.cells[role]) != row.cells[role]:
                raise InputError(
                    f"{row.place}: {role} {brief(row.cells[role])} differs from "
                    f"{brief(record[role])} in the same article; a 'document' column tells "
                    "articles apart"
                )
    if role := next((role for role in ("event", "events") if role in table.columns), ""):
        record["events"] = row_events(sentences, role)
    return record


def _fields(rows: list[Row], sentences: list[Row]) -> Record:
    """Unknown columns: an article's field if all its rows agree, else a value a sentence."""
    fields: Record = {}
    for name in dict.fromkeys(name for row in rows for name in row.others):
        values = [row.others.get(name) for row in rows]
        if name.casefold() in _RESULTS:
            continue
        if all(value == values[0] for value in values):
            fields[name] = values[0]
        else:
            by_sentence = fields.setdefault("sentence_fields", {})
            by_sentence[name] = [row.others.get(name) for row in sentences]
    return fields


def _extract(rows: list[Row], table: Table) -> Record:
    key = _article_key(table) or ("source" if "source" in table.columns else None)
    by_document: dict[str, list[Row]] = {}
    for number, row in enumerate(rows, 1):
        if key and key not in row.cells:
            raise InputError(f"{row.place}: the row names no {key}")
        by_document.setdefault(cell_text(row, key) or f"document-{number}", []).append(row)
    if not key and {"chosen", "position"} & table.columns.keys():
        raise InputError(
            f"{rows[0].place}: add a 'document' column to name each sentence's article"
        )
    picks = {
        row.place: [document, position]
        for document, its_rows in enumerate(by_document.values())
        for position, row in enumerate(_in_position(its_rows, table))
    }
    rows = chosen_rows([row for row in rows if row.place in picks], table)
    topics = {row.cells.get("topic") for row in rows}
    return {
        **({"topic": topics.pop()} if len(topics) == 1 and None not in topics else {}),
        "documents": [{**_article(its, table), "id": name} for name, its in by_document.items()],
        "extract": [picks[row.place] for row in rows],
    }
