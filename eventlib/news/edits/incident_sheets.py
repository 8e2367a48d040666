"""Put incidents together again from their workbook, with whatever the user has changed there.

The Reports sheet says which reports an incident has, and what each says. What is typed on the
Incidents sheet overrules them.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.edits.bookkeeping import with_removals
from eventlib.news.edits.edited_sheets import EditedBook, Sheet, SheetRow
from eventlib.news.edits.incident_updates import (
    as_typed,
    described_again,
    settled_facts,
    without_stale_lookalikes,
)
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
from eventlib.news.json_form import incident_from
from eventlib.news.messages import brief, counted, log
from eventlib.news.read.options import Options
from eventlib.news.records import TITLE, TOLLS, Incident, Record, Report, Toll, time_order
from eventlib.news.workbook_record import Gone, shown_text
from eventlib.news.write.incident_rows import INCIDENT_SHEET, REPORT_SHEET
from eventlib.news.write.story_rows import TEXT_COLUMNS

Placed = TypeVar("Placed", Incident, Report)
ReportGroup = Group[SheetRow, Incident]
"""The rows on Reports that make one incident."""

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
    "kind": "to put a row in the sums or take it out, change 'background'",
    "new": "the next update renews these marks",
    "edited": "it lists what you have changed in the other columns",
}
_OF_INCIDENTS = _OF_BOTH | dict.fromkeys(
    ("sources", "reports", "documents", "best_sentence"),
    "it follows from the Reports sheet; change 'incident' or the report's facts there",
)
_OF_INCIDENTS |= dict.fromkeys(("region", "country"), "it follows from 'place' and the reports")
_OF_INCIDENTS["confidence"] = "it follows from the facts; retype those, or clear 'check'"
_OF_REPORTS = _OF_BOTH | {
    "date_is_guess": "type over the 'date', or confirm the incident's on the Incidents sheet",
    "source": "change the article's 'source' on the Sentences sheet",
    "published": "change the article's 'date' on the Sentences sheet",
    **{
        f"{fact}_sentence": f"retype {fact!r}, or change the report's 'sentences'"
        for fact in (*TOLLS, "date", "place")
    },
}
_SINCE_THE_JUDGE = ("confidence", "kind", "region", "country")
_NO_REPORTS = "no report is of this incident; put its id under 'incident' on Reports"


def corrected_incidents(book: EditedBook, options: Options) -> list[Incident]:
    incident_sheet = book.needed_sheet("Incidents", _ours(book, "Incidents", INCIDENT_SHEET))
    report_sheet = book.needed_sheet("Reports", _ours(book, "Reports", REPORT_SHEET))
    sentences = book.needed_sheet("Sentences", (*TEXT_COLUMNS, *ARTICLE_COLUMNS), TEXT_COLUMNS)
    incident_sheet.require("id")
    report_sheet.require("incident", "document", "sentences")
    if not book.record:
        log.warning(f"{book.name}: with no hidden record, every value counts as one that you typed")
    entries = book.kept()
    written = [
        incident_from(record, [Article(str(each.name), ()) for each in its_articles])
        for record, its_articles in entries
    ]
    kept = list({each.name: each for _, its_articles in entries for each in its_articles}.values())
    articles = sheet_articles(sentences, kept, options)

    report_sheet.pair(book.written("Reports"), _REPORT_KEYS)
    reports = _reports(report_sheet, written, articles)
    groups = _groups(list(reports), _listed(incident_sheet, book, written), written)
    recredited: set[Article] = {each.article for each in articles if each.is_recredited}
    incidents = [_incident(group, reports, recredited) for group in groups]
    if any(incident.edited for incident in incidents):
        incidents.sort(key=time_order)
    incident_sheet.pass_over_changes(_OF_INCIDENTS)
    report_sheet.pass_over_changes(_OF_REPORTS)
    book.tell_what_is_passed_over()
    used = {article for incident in incidents for article in incident.documents}
    left = [each.article for each in articles if each.article in used]
    return without_stale_lookalikes(with_removals(incidents, written, kept, left))


def _ours(book: EditedBook, title: str, columns: tuple[str, ...]) -> list[str]:
    """0.3.0 wrote no "country" or "kind", so in its workbooks such a column is the user's."""
    written = book.record.headers.get(title, columns) if book.record else columns
    return [name for name in columns if name in written or name not in _SINCE_THE_JUDGE]


def _groups(
    rows: list[SheetRow], listed: list[Listed[Incident]], written: list[Incident]
) -> list[ReportGroup]:
    """The reports' rows by incident, in the order in which those were written."""
    was = {row: _written_id(row, written) for row in rows}
    members = {row: Labels(was[row], row.label("incident", _id, was[row])) for row in rows}
    groups, unused = regrouped(members, listed)
    for each in unused:
        for name in ("id", *_FACTS, *TOLLS):
            if each.row and each.row.is_changed(name) and (each.was or name == "id"):
                each.row.pass_over(name, _NO_REPORTS)
    place = {key(_id(incident.id)): at for at, incident in enumerate(written)}
    return sorted(groups, key=lambda group: place.get(key(group.label), len(place)))


def _id(cell: Any) -> Label:
    """
    >>> [_id(cell) for cell in (3, "Incident 3", "The fire", 0)]
    ['incident-3', 'incident-3', 'The fire', 0]
    """
    label = label_of(re.sub(r"(?i)^incident[- ]?(?=\d+$)", "", shown_text(cell)))
    return f"incident-{label}" if label and isinstance(label, int) else label


def _written_id(row: SheetRow, written: list[Incident]) -> Label:
    if row.written:
        return _id(written[row.written.entry].id)
    return 0 if written else row.read("incident", _id)


def _listed(sheet: Sheet, book: EditedBook, written: list[Incident]) -> list[Listed[Incident]]:
    """A deleted row counts as one whose id is made 0."""
    deleted = sheet.pair(book.written("Incidents"), _INCIDENT_KEYS)
    if deleted:
        log.warning(f"{sheet.place}: dropped {counted(len(deleted), 'incident')} with no row left")
    listed = [Listed[Incident](None, _id(written[each.entry].id), 0) for each in deleted]
    for row in sorted(sheet.rows, key=lambda row: row.written or (len(written),)):
        incident = written[row.written.entry] if row.written else None
        was = _id(incident and incident.id if written else row["id_as_found"])
        listed.append(Listed(row, was, row.label("id", _id, was), incident))
    return listed


def _reports(
    sheet: Sheet, written: list[Incident], articles: list[SheetArticle]
) -> dict[SheetRow, Report]:
    """In the order in which they were written. A report goes with its article's rows."""
    by_name = {each.first_row.text("document"): each for each in articles}
    by_name = {shown_text(each.kept.name): each for each in articles if each.kept} | by_name
    reports = {}
    for row in sorted(sheet.rows, key=lambda row: row.written or (len(written),)):
        before = written[row.written.entry].reports[row.written.at] if row.written else None
        article = by_name.get(row.text("document"))
        if article is None and row.is_changed("document"):
            row.refuse("document", f"no article on Sentences is named {row.text('document')!r}")
        if article and (report := _report(row, before, article)):
            reports[row] = _with_typed_facts(report, row, before)
        elif not row.written:
            row.pass_over("document", "the row that you added is left out; name its article")
        else:
            log.warning(f"{row.place}: the report's sentences have been deleted, so it is dropped")
    return reports


def _report(row: SheetRow, written: Report | None, article: SheetArticle) -> Report | None:
    """A report whose sentences have changed is read afresh. One with none left is None."""
    written = written or Report(article=article.article, sentences=())
    places = article.places()
    is_retyped = row.is_changed("sentences") or row.is_changed("document")
    positions = row.read("sentences", _positions)
    if is_retyped and (unknown := [each for each in positions if each not in places]):
        row.refuse("sentences", f"the article has no sentence at position {unknown[0]}")
    if not positions and not written.headline:
        row.refuse("sentences", "a report needs its sentences' positions, such as 1, 2")
    sentences = tuple(sorted(places[each] for each in positions if each in places))
    if positions and not sentences:
        return None
    if is_retyped or len(sentences) < len(positions) or article.is_recredited:
        report = _read_afresh(article.article, sentences, written)
        return report.with_edits(["sentences"]) if is_retyped else report
    moved = {
        fact: places.get(at + 1) if isinstance(at, int) else TITLE
        for fact, at in written.evidence.items()
    }
    evidence = {fact: at for fact, at in moved.items() if at is not None}
    return replace(written, article=article.article, sentences=sentences, evidence=evidence)


def _read_afresh(article: Article, sentences: tuple[int, ...], written: Report) -> Report:
    from eventlib.news.incidents.reports import read_report

    report = read_report(
        article,
        sentences,
        main=written.main,
        kind=written.kind,
        headline=written.headline,
    )
    return replace(report, is_new=written.is_new, edited=written.edited, fields=written.fields)


def _with_typed_facts(report: Report, row: SheetRow, written: Report | None) -> Report:
    """What the user has typed, now or before, stands, and has no sentence for its evidence."""
    typed = {name: getattr(written, name) for name in report.edited if name in _REPORT_FACTS}
    for name in filter(row.is_changed, _REPORT_FACTS):
        typed[name] = row.read(name, _REPORT_FACTS[name])
    evidence = {fact: at for fact, at in report.evidence.items() if fact not in typed}
    chances = {fact: 1.0 if fact in typed else chance for fact, chance in report.chances.items()}
    report = _without_lost_place(
        replace(report, evidence=evidence, chances=chances, **as_typed(typed))
    )
    return report.with_edits(typed).with_notes(row.notes())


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


def _incident(
    group: ReportGroup, report_of: dict[SheetRow, Report], recredited: set[Article]
) -> Incident:
    """An incident whose reports have changed is described afresh, but for what the user has set."""
    reports, written = [report_of[row] for row in group.members], group.written or Incident()
    incident, settled = _named(written, group.label), _settled(group)
    is_regrouped = _is_regrouped(group)
    is_changed = is_regrouped or any(
        _facts(report) != _facts(before) or report.article in recredited
        for report, before in zip(reports, written.reports, strict=True)
    )
    if is_changed or settled != settled_facts(written):
        incident = described_again(incident, reports, settled)
    edits = group.earlier_edits | settled.keys() & {*_FACTS, *TOLLS, "check"}
    if is_regrouped or any(report.edited for report in reports):
        edits.add("reports")
    incident = _without_lost_place(incident)
    if isinstance(incident.topic, Gone):
        incident = replace(incident, topic=None)
    return incident.with_reports(reports).with_edits(edits).with_notes(group.notes())


def _without_lost_place(part: Placed) -> Placed:
    """A place is lost with its column."""
    return replace(part, place=None, place_from=None) if isinstance(part.place, Gone) else part


def _named(incident: Incident, label: Label) -> Incident:
    if _id(incident.id) == label:
        return incident
    fields = {name: value for name, value in incident.fields.items() if name != "id"}
    return replace(incident, id=str(label), fields=fields)


def _is_regrouped(group: ReportGroup) -> bool:
    """Whether it has lost a report, or gained one that was not written for it."""
    own_row = group.listed[0].row if group.listed else None
    if not (group.written and own_row and own_row.written):
        return True
    entries = [row.written and row.written.entry for row in group.members]
    return entries != [own_row.written.entry] * len(group.written.reports)


def _settled(group: ReportGroup) -> Record:
    """What the user has set, now or before, by the names of the incident's attributes."""
    settled: Record = {}
    for incident in reversed(group.all_written):
        settled |= settled_facts(incident)
    rows = {name: row for name in _FACTS if (row := group.typed(name))}
    settled |= group.vouched_date()
    settled |= as_typed({name: row.read(name, _FACTS[name]) for name, row in rows.items()})
    for name in TOLLS:
        if changed := group.changed(name, f"{name}_min", f"{name}_max"):
            settled[name] = _typed_toll(group.typed(name) or changed[0], name)
    if row := group.typed("check"):
        settled["check"] = tuple(filter(None, row.text("check").split("; ")))
    return settled


def _facts(report: Report) -> list[Any]:
    return [getattr(report, name) for name in _REPORT_FACTS]


def _typed_toll(row: SheetRow, name: str) -> Toll | None:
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
    return Toll(best, low, high)
