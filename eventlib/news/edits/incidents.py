"""Put incidents together again from their workbook, with whatever the user has changed there.

The Reports sheet says which reports an incident has, and what each says. What is typed on the
Incidents sheet overrules them.
"""

import re
from collections.abc import Callable
from typing import Any

from eventlib.errors import InputError
from eventlib.news.edits.edited_sheets import EditedBook, Row, Sheet
from eventlib.news.edits.incident_updates import (
    Told,
    described,
    settled_fields,
    with_reports,
    without_stale_lookalikes,
)
from eventlib.news.edits.marks import marked, with_notes, with_removals
from eventlib.news.edits.regrouping import Group, Labels, Listed, key, regrouped
from eventlib.news.edits.sentences_sheet import ARTICLE_COLUMNS, SheetArticle, sheet_articles
from eventlib.news.edits.typed_cells import (
    Label,
    count_or_none,
    label_of,
    text_or_none,
    typed_date,
    yes_or_no,
)
from eventlib.news.messages import brief, counted, log
from eventlib.news.read.options import Options
from eventlib.news.read.stored_incidents import TOLLS
from eventlib.news.read.story_events import time_order
from eventlib.news.records import Record
from eventlib.news.workbook_record import shown_text
from eventlib.news.write.citing import edits_of
from eventlib.news.write.incident_rows import INCIDENT_SHEET, REPORT_SHEET
from eventlib.news.write.story_rows import TEXT_COLUMNS

_INCIDENT_KEYS = (("id", "id_as_found"), ("id_as_found",), ("documents", "best_sentence"), ("id",))
_REPORT_KEYS = (
    ("incident", "document", "sentences"),
    ("incident_as_found", "document", "sentences"),
    ("document", "sentences"),
    ("incident_as_found", "document"),
    ("incident_as_found", "sentences", "killed_sentence"),
)
_FACTS: dict[str, Callable[[Any], Any]] = {
    "date": typed_date,
    "place": text_or_none,
    "background": yes_or_no,
}
_REPORT_FACTS = _FACTS | {"killed": count_or_none, "injured": count_or_none, "main": yes_or_no}
_OF_BOTH = {
    "date_from": "it says how the date was found; to set the date, type it under 'date'",
    "place_from": "it says how the place was found; to set the place, type it under 'place'",
    "new": "the next update renews these marks",
    "edited": "it lists what you have changed in the other columns",
}
_OF_INCIDENTS = _OF_BOTH | dict.fromkeys(
    ("sources", "reports", "documents", "best_sentence"),
    "it follows from the Reports sheet; change 'incident' or the report's facts there",
)
_OF_REPORTS = _OF_BOTH | {
    "date_is_guess": "type over the 'date', or confirm the incident's on the Incidents sheet",
    "source": "change the article's 'source' on the Sentences sheet",
    "published": "change the article's 'date' on the Sentences sheet",
    **{
        f"{fact}_sentence": f"retype {fact!r}, or change the report's 'sentences'"
        for fact in (*TOLLS, "date", "place")
    },
}
_NO_REPORTS = "no report is of this incident; put its id under 'incident' on Reports"


def corrected_incidents(book: EditedBook, options: Options) -> list[Record]:
    incidents = book.needed_sheet("Incidents", INCIDENT_SHEET)
    reports = book.needed_sheet("Reports", REPORT_SHEET)
    sentences = book.needed_sheet("Sentences", (*TEXT_COLUMNS, *ARTICLE_COLUMNS), TEXT_COLUMNS)
    incidents.require("id")
    reports.require("incident", "document", "sentences")
    if not book.record:
        log.warning(f"{book.name}: with no hidden record, every value counts as one that you typed")
    records = [entry["kept"] for entry in book.record.entries] if book.record else []
    kept = {document["name"]: document for record in records for document in record["documents"]}
    articles = sheet_articles(sentences, list(kept.values()), options)

    reports.pair(book.written("Reports"), _REPORT_KEYS)
    told = _reports(reports, records, articles)
    members = {row: Labels(_written_id(row, records), row.read("incident", _id)) for row in told}
    groups, unused = regrouped(members, _listed(incidents, book, records))
    for each in unused:
        for name in ("id", *_FACTS, *TOLLS):
            if each.row and each.row.is_changed(name) and (each.was or name == "id"):
                each.row.pass_over(name, _NO_REPORTS)
    recredited = {id(each.article) for each in articles if each.is_recredited}
    place = {key(_id(record["id"])): at for at, record in enumerate(records)}
    groups.sort(key=lambda group: place.get(key(group.label), len(place)))
    results = [_incident(group, told, recredited) for group in groups]
    if any(map(edits_of, results)):
        results.sort(key=time_order)
    incidents.pass_over_changes(_OF_INCIDENTS)
    reports.pass_over_changes(_OF_REPORTS)
    book.tell_what_is_passed_over()
    if results:
        used = {id(told[row].article) for group in groups for row in group.members}
        left = [each.kept for each in articles if id(each.article) in used]
        results[0] = with_removals(results[0], records, [each["id"] for each in results], left)
    return without_stale_lookalikes(results)


def _id(cell: Any) -> Label:
    """
    >>> [_id(cell) for cell in (3, "Incident 3", "The fire", 0)]
    ['incident-3', 'incident-3', 'The fire', 0]
    """
    label = label_of(re.sub(r"(?i)^incident[- ]?(?=\d+$)", "", shown_text(cell)))
    return f"incident-{label}" if label and isinstance(label, int) else label


def _written_id(row: Row, records: list[Record]) -> Label:
    if row.written:
        return _id(records[row.written.entry]["id"])
    return 0 if records else row.read("incident", _id)


def _listed(sheet: Sheet, book: EditedBook, records: list[Record]) -> list[Listed]:
    """A deleted row counts as one whose id is made 0."""
    deleted = sheet.pair(book.written("Incidents"), _INCIDENT_KEYS)
    if deleted:
        log.warning(f"{sheet.place}: dropped {counted(len(deleted), 'incident')} with no row left")
    listed = [Listed(None, _id(records[each.entry]["id"]), 0, {}) for each in deleted]
    for row in sorted(sheet.rows, key=lambda row: row.written or (len(records),)):
        record = records[row.written.entry] if row.written else {}
        was = _id(record.get("id") if records else row["id_as_found"])
        listed.append(Listed(row, was, row.read("id", _id), record))
    return listed


def _reports(sheet: Sheet, records: list[Record], articles: list[SheetArticle]) -> dict[Row, Told]:
    """In the order in which they were written. A report goes with its article's rows."""
    by_name = {each.first_row.text("document"): each for each in articles}
    by_name = {shown_text(each.kept["name"]): each for each in articles if each.kept} | by_name
    told = {}
    for row in sorted(sheet.rows, key=lambda row: row.written or (len(records),)):
        written = records[row.written.entry]["reports"][row.written.at] if row.written else {}
        article = by_name.get(row.text("document"))
        if article is None and row.is_changed("document"):
            row.refuse("document", f"no article on Sentences is named {row.text('document')!r}")
        if article and (report := _report(row, written, article)):
            told[row] = Told(article.article, report)
        else:
            log.warning(f"{row.place}: the report's sentences have been deleted, so it is dropped")
    return told


def _report(row: Row, written: Record, article: SheetArticle) -> Record | None:
    """A report whose sentences have changed is read afresh, but for what the user has typed."""
    places = article.places()
    is_retyped = row.is_changed("sentences") or row.is_changed("document")
    positions = row.read("sentences", _positions)
    if is_retyped and (unknown := [each for each in positions if each not in places]):
        row.refuse("sentences", f"the article has no sentence at position {unknown[0]}")
    sentences = sorted(places[each] for each in positions if each in places)
    if not sentences and (positions or not written.get("headline")):
        if not positions:
            row.refuse("sentences", "a report needs its sentences' positions, such as 1, 2")
        return None
    report = dict(written)
    if is_retyped or len(sentences) < len(positions) or article.is_recredited:
        report |= _read_afresh(article, sentences, written)
    else:
        evidence = written["evidence"].items()
        moved = {fact: at if at == "title" else places.get(at + 1) for fact, at in evidence}
        report["evidence"] = {fact: at for fact, at in moved.items() if at is not None}
        report["sentences"] = sentences
    typed = {name: written[name] for name in edits_of(written) if name in _REPORT_FACTS}
    for name in filter(row.is_changed, _REPORT_FACTS):
        typed[name] = row.read(name, _REPORT_FACTS[name])
    report |= _from_the_user(typed)
    report["evidence"] = {fact: at for fact, at in report["evidence"].items() if fact not in typed}
    edits = [*typed, "sentences"] if is_retyped else typed
    return with_notes(marked(report, edits), row.notes())


def _read_afresh(article: SheetArticle, sentences: list[int], written: Record) -> Record:
    from eventlib.news.incidents.reports import read_report

    flags = {name: bool(written.get(name)) for name in ("main", "background", "headline")}
    return read_report(article.article, sentences, **flags).record(0)


def _positions(cell: Any) -> list[int]:
    """
    >>> _positions("1, 3-5; 4")
    [1, 3, 4, 5]
    """
    positions: set[int] = set()
    for part in filter(None, re.split(r"[,; ]+", re.sub(" ?[-–] ?", "-", shown_text(cell)))):
        if not (ends := re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)):
            raise InputError(f"it must list positions, such as 1, 3-5, not {brief(cell)}")
        positions.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return sorted(positions)


def _from_the_user(typed: Record) -> Record:
    """A typed date or place comes from nowhere in the text."""
    return typed | {f"{name}_from": None for name in ("date", "place") if name in typed}


def _incident(group: Group[Row], told: dict[Row, Told], recredited: set[int]) -> Record:
    """An incident whose reports have changed is described afresh, but for what the user has set."""
    reports, written = [told[row] for row in group.members], group.record
    earlier = written.get("reports", [])
    entry = group.listed[0].row.written if group.listed and group.listed[0].row else None
    is_regrouped = len(reports) != len(earlier) or not all(
        row.written and entry and row.written.entry == entry.entry for row in group.members
    )
    settled: Record = {}
    for each in reversed(group.listed):
        settled |= settled_fields(each.record)
    rows = {name: row for name in _FACTS if (row := group.typed(name))}
    settled |= group.vouched_date()
    settled |= _from_the_user({name: row.read(name, _FACTS[name]) for name, row in rows.items()})
    for name in TOLLS:
        if changed := group.changed(name, f"{name}_min", f"{name}_max"):
            settled[name] = _typed_toll(group.typed(name) or changed[0], name)
    if row := group.typed("check"):
        settled["check"] = [reason for reason in row.text("check").split("; ") if reason]

    is_same_id = _id(written.get("id")) == group.label
    record = written | {"id": written["id"] if is_same_id else group.label}
    is_retold = is_regrouped or any(
        _facts(report) != _facts(before) or id(article) in recredited
        for (article, report), before in zip(reports, earlier, strict=True)
    )
    if is_retold or settled != settled_fields(written):
        record = described(record, reports, settled)
    edits = {edit for each in group.listed for edit in edits_of(each.record)}
    edits |= {name for name in settled if not name.endswith("_from")}
    if is_regrouped or any(edits_of(report) for _, report in reports):
        edits.add("reports")
    return with_notes(marked(with_reports(record, reports), edits), group.notes())


def _facts(report: Record) -> list[Any]:
    return [report.get(name) for name in _REPORT_FACTS]


def _typed_toll(row: Row, name: str) -> Record | None:
    """A figure outside the sources' range says that they were misread, and replaces the range."""
    columns = (f"{name}_min", name, f"{name}_max")
    low, best, high = (row.read(column, count_or_none) for column in columns)
    if best is None:
        if not row.is_changed(name):
            row.refuse(name, f"a range needs a best figure too, under {name!r}")
        return None
    low, high = best if low is None else low, best if high is None else high
    if not low <= best <= high:
        low = low if row.is_changed(columns[0]) else best
        high = high if row.is_changed(columns[2]) else best
    if not low <= best <= high:
        row.refuse(name, f"{name!r} must lie from {columns[0]!r} to {columns[2]!r}; change it too")
    return {"best": best, "min": low, "max": high}
