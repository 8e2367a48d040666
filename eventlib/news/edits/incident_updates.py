"""Describe incidents again once their reports change, and keep what their user has settled."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from eventlib.documents import Article
from eventlib.news.edits.adding import KnownArticles, count_corrections, not_new, old_article
from eventlib.news.edits.marks import marked
from eventlib.news.read.stored_incidents import TOLLS, incident_articles
from eventlib.news.records import Record, as_record
from eventlib.news.write.citing import edits_of

if TYPE_CHECKING:
    from eventlib.news.incidents.reports import Report

PERHAPS_THE_SAME = "perhaps the same as "
_SETTABLE = ("date", "place", "background", *TOLLS, "check")


class Told(NamedTuple):
    """A report's record, and the article that makes it."""

    article: Article
    report: Record


class OldIncident(NamedTuple):
    record: Record
    reports: list[Told]


def old_incidents(records: Iterable[Record]) -> list[OldIncident]:
    """Nothing in them is new any more. An article that is in several is one object."""
    shared: dict[Article, Article] = {}
    incidents = []
    for record in records:
        articles = [
            shared.setdefault(each, old_article(each)) for each in incident_articles(record)
        ]
        reports = [Told(articles[each["document"]], not_new(each)) for each in record["reports"]]
        incidents.append(OldIncident(not_new(record), reports))
    return incidents


def as_reports(reports: Iterable[Told]) -> "list[Report]":
    from eventlib.news.incidents.reports import stored_report

    return [stored_report(*each) for each in reports]


def settled_fields(record: Record) -> Record:
    """What a user has set."""
    names = [name for name in edits_of(record) if name in _SETTABLE]
    origins = {f"{name}_from": None for name in ("date", "place") if name in names}
    return {name: record[name] for name in names} | origins


def described(record: Record, reports: Sequence[Told], settled: Record) -> Record:
    from eventlib.news.incidents.describing import describe

    fields = describe(as_reports(reports), settled)
    fields["check"] += [each for each in record.get("check", ()) if _names_a_lookalike(each)]
    return record | fields | settled


def with_reports(record: Record, reports: Sequence[Told]) -> Record:
    articles = {id(article): article for article, _ in reports}
    document_of = {key: index for index, key in enumerate(articles)}
    return record | {
        "documents": [as_record(article) for article in articles.values()],
        "reports": [report | {"document": document_of[id(each)]} for each, report in reports],
    }


def grown(old: OldIncident, added: Sequence[Told]) -> Record:
    """An incident with more reports. A toll that its user has set stays, even against them."""
    reports = [*old.reports, *added]
    if not added:
        return with_reports(old.record, reports)
    ours = described(old.record, old.reports, {})
    by_hand = [name for name in _SETTABLE if name != "check" and ours[name] != old.record[name]]
    record = marked(old.record, by_hand)
    settled = settled_fields(record)
    record = described(record, reports, settled)
    for name in filter(settled.__contains__, TOLLS):
        toll = settled[name] or {}
        figures = {report[name] for _, report in added} - {None, toll.get("best")}
        for figure in sorted(figures):
            reason = f"a later report gives {figure:,} {name}, unlike your figure"
            record["check"] = list(dict.fromkeys([*record["check"], reason]))
    return with_reports(record, reports)


def with_lookalike(record: Record, other: str) -> Record:
    reasons = dict.fromkeys([*record["check"], f"{PERHAPS_THE_SAME}{other}"])
    return record | {"check": list(reasons)}


def without_stale_lookalikes(records: list[Record]) -> list[Record]:
    """An incident that has been merged or dropped is no longer one to compare with."""
    current = {f"{PERHAPS_THE_SAME}{record['id']}" for record in records}
    for record in records:
        record["check"] = [
            reason
            for reason in record["check"]
            if reason in current or not _names_a_lookalike(reason) or "check" in edits_of(record)
        ]
    return records


def with_news_of_update(
    table: Iterable[Record], old: Sequence[OldIncident], known: KnownArticles
) -> Iterator[Record]:
    """Pass the incidents on, and then say how much was kept and added."""
    before, now = [each.record for each in old], list(table)
    yield from now
    kept, total = _sizes(before), _sizes(now)
    records = [part for record in before for part in (record, *record["reports"])]
    added = {noun: total[noun] - kept[noun] for noun in total}
    known.tell(kept | {"correction": count_corrections(records)}, added)


def _sizes(records: Sequence[Record]) -> dict[str, int]:
    return {
        "incident": len(records),
        "article": len({str(each["id"]) for record in records for each in record["documents"]}),
        "report": sum(len(record["reports"]) for record in records),
    }


def _names_a_lookalike(reason: str) -> bool:
    return reason.startswith(PERHAPS_THE_SAME)
