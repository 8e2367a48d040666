"""Records from a table's rows: one row an article, or one row a sentence."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.read.cells import (
    NUMBER,
    cell_number,
    cell_text,
    chosen_rows,
    list_in,
    row_events,
)
from eventlib.news.read.columns import SHARED, tell_choice, tell_choices
from eventlib.news.read.entries import Entries, Entry, Fault
from eventlib.news.read.options import Options
from eventlib.news.read.table_layout import Row, Table
from eventlib.news.records import Kind, Record, input_name

_RESULTS = ("label", "confidence", "start", "end")  # Ours, and stale once a user has edited.


def table_entries(table: Table, kind: Kind | None, name: str, options: Options) -> Entries:
    """With no ``kind``, the columns decide. ``name`` stands in for ids that the table lacks."""
    has_documents = "documents" in table.columns and "text" not in table.columns
    has_order = has_documents or {"chosen", "order"} & table.columns.keys()
    kind = kind or ("extract" if has_order and "event" not in table.columns else "article")
    if kind == "extract":
        table = _with_summaries(table)
    sample = list(islice(table.rows(), 20))
    tell_choices(table.name, table.columns, [row.fields for row in sample], options)
    table = _with_sentence_column(table, kind, sample, options)
    if "sentence" not in table.columns:
        for number, row in enumerate(table.rows(), 1):
            yield row.fault or _whole_record(row, f"{name}-{number}")
        return
    table = _without_idle_columns(table, kind, options)
    if kind == "article":
        key, build = _article_key(table), _article
    else:
        key = "id" if {"id", "document"} <= table.columns.keys() else None
        build = _extract
    _warn_of_twins(table, options)
    for rows in _groups(table, key):
        try:
            identifier = cell_text(rows[0], key) if key else name
            fault = next((row.fault for row in rows if row.fault), None)
            yield fault or Entry(rows[0].place, {**build(rows, table), "id": identifier})
        except InputError as error:
            yield Fault(str(error))


def _with_summaries(table: Table) -> Table:
    """In the table of sentences that `story` writes, each story's summary is an extract."""
    ours = {"id": "story_id", "order": "summary_order", "chosen": "summary_order"}
    if set(ours.values()) <= set(table.header) and ours.keys().isdisjoint(table.columns):
        return replace(table, columns=table.columns | ours)
    return table


def _article_key(table: Table) -> str | None:
    return next((role for role in ("document", "id") if role in table.columns), None)


def _with_sentence_column(table: Table, kind: Kind, sample: list[Row], options: Options) -> Table:
    """The table with its column of sentences so named, if a row is a sentence."""
    columns, key = dict(table.columns), _article_key(table)
    if "text" not in columns or {"sentences", "documents"} & columns.keys():
        return table
    if "sentence" not in columns:
        has_parts = {"event", "position"} & columns.keys() and _repeats(table, key)
        if kind == "article" and not has_parts:
            return table
    elif all(NUMBER.fullmatch(cell_text(row, "sentence")) for row in sample[:5]):
        columns["position"] = columns["sentence"]
        if not _repeats(table, key):
            notice = f"read each cell of {columns['text']!r} as one numbered sentence"
            options.tell(table.name, f"{notice}; if it is an article, name it with --text-column")
    else:
        pairs = [(cell_text(row, "sentence"), cell_text(row, "text")) for row in sample]
        if all(sentence in text for sentence, text in pairs if text):
            return table
        is_longer = all(len(text) > len(sentence) for sentence, text in pairs)
        if kind == "article" and key and is_longer and not _repeats(table, key):
            tell_choice(table.name, "text", columns["text"], columns.pop("sentence"), options)
        else:
            tell_choice(table.name, "text", columns["sentence"], columns["text"], options)
        return replace(table, columns=columns)
    columns["sentence"] = columns.pop("text")
    return replace(table, columns=columns)


def _without_idle_columns(table: Table, kind: Kind, options: Options) -> Table:
    """Known columns that mean nothing here pass through, as does an id that only numbers rows."""
    columns = table.columns
    idle = {"chosen", "order", "documents"} if kind == "article" else set()
    if {"id", "document"} <= columns.keys() and kind == "extract":
        names_extracts = options.id_column or "order" in columns or _repeats(table, "id")
        if not names_extracts:
            idle.add("id")
    elif {"id", "document"} <= columns.keys():
        pairs = {(cell_text(row, "id"), cell_text(row, "document")) for row in table.rows()}
        ids, documents = ({pair[side] for pair in pairs} for side in (0, 1))
        is_finer = len(pairs) == len(ids) > len(documents) and _repeats(table, "id")
        used, unused = ("id", "document") if is_finer or options.id_column else ("document", "id")
        idle.add(unused)
        if not options.id_column:
            tell_choice(table.name, "id", columns[used], columns[unused], options)
    return replace(
        table, columns={role: name for role, name in columns.items() if role not in idle}
    )


def _repeats(table: Table, key: str | None) -> bool:
    return key is not None and any(size > 1 for size in _sizes(table, key).values())


def _sizes(table: Table, key: str | None) -> Counter[str]:
    return Counter(cell_text(row, key) for row in table.rows())


def _warn_of_twins(table: Table, options: Options) -> None:
    """Ids such as "wire" and "Wire" may be a slip or may be meant, so they are only pointed out."""
    spellings: dict[tuple[str, str], str] = {}
    for row in table.rows():
        for role in ("id", "document"):
            name = cell_text(row, role)
            loose = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
            if (first := spellings.setdefault((role, loose), name)) != name:
                options.tell(row.place, f"{name!r} and {first!r} are read as different ids")
                return


def _groups(table: Table, key: str | None) -> Iterator[list[Row]]:
    """The rows of each id, even from a sorted sheet. Counting first lets whole ones go at once."""
    sizes, waiting = _sizes(table, key), dict[str, list[Row]]()
    for row in table.rows():
        waiting.setdefault(cell_text(row, key), []).append(row)
        while waiting and len(waiting[first := next(iter(waiting))]) == sizes[first]:
            yield waiting.pop(first)


def _whole_record(row: Row, name: str) -> Entry | Fault:
    cells = dict(row.cells)
    key = next((role for role in ("id", "document") if role in row.columns), None)
    cells.pop(key or "", None)
    known = {role: cells.pop(role) for role in SHARED if role in cells}
    for role in ("sentences", "events", "documents"):
        if role in cells:
            known[role] = list_in(cells.pop(role))
    if "text" in row.columns:
        known["text"] = str(cells.pop("text", ""))
    others = {row.columns[role]: value for role, value in cells.items()}
    identifier = cell_text(row, key) if key else name
    return Entry(row.place, {**others, **row.others, "id": identifier, **known})


def _in_position(rows: list[Row], table: Table) -> list[Row]:
    """An article's sentences in order. A row with neither text nor number is only its heading."""
    rows = [row for row in rows if {"sentence", "position"} & row.cells.keys()]
    if "position" not in table.columns:
        return rows
    if table.columns["position"].casefold().endswith("id") and not all(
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
    for role in (*SHARED, "text"):
        given = [row for row in rows if role in row.cells]
        for row in given:
            if record.setdefault(role, row.cells[role]) != row.cells[role]:
                raise InputError(
                    f"{row.place}: {role} {brief(row.cells[role])} differs from "
                    f"{brief(record[role])} in the same article; a 'document' column tells "
                    "articles apart"
                )
    if role := next((role for role in ("event", "events") if role in table.columns), ""):
        events = row_events(sentences, role)
        if "event_names" in events.keys() & record.keys():
            record[input_name("event_names", record)] = record["event_names"]
        record |= events
    positions = [row.cells.get("position") for row in sentences]
    is_renumbered = any(
        not NUMBER.fullmatch(cell_text(row, "position")) or cell_number(row, "position") != number
        for number, row in enumerate(sentences, 1)
        if "position" in row.cells
    )
    if is_renumbered and not any("input position" in row.fields for row in rows):
        record.setdefault("sentence_fields", {})["position"] = positions
    return record


def _fields(rows: list[Row], sentences: list[Row]) -> Record:
    """Unknown columns: an article's field if all its rows agree, else a value a sentence."""
    fields: Record = {}
    for name in dict.fromkeys(name for row in rows for name in row.others):
        values = [row.others.get(name) for row in rows]
        if name in _RESULTS:
            continue
        if all(value == values[0] for value in values):
            fields[input_name(name) if name == "sentence_fields" else name] = values[0]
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
    topics = [row.cells.get("topic") for row in rows]
    is_shared = topics and topics[0] is not None and topics.count(topics[0]) == len(topics)
    return {
        **({"topic": topics[0]} if is_shared else {}),
        "documents": [{**_article(its, table), "id": name} for name, its in by_document.items()],
        "extract": [picks[row.place] for row in rows],
    }
