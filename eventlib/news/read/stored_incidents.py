"""Check a stored incident, which a user may have edited or written."""

from typing import Any

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.read.story_events import event_date
from eventlib.news.read.validation import parse_extract
from eventlib.news.records import Record, as_record

TOLLS = ("killed", "injured")


def checked_incident(record: Record) -> Record:
    """Only ``documents`` and ``reports`` are needed. A toll may be given as one number."""
    articles = incident_articles(record)
    reports = record.get("reports")
    try:
        if not (isinstance(reports, list) and reports and all(type(r) is dict for r in reports)):
            raise InputError("'reports' must list one or more objects")
        check = record.get("check") or []
        if not isinstance(check, list) or not all(isinstance(reason, str) for reason in check):
            raise InputError(f"'check' must be a list of strings, not {brief(check)}")
        checked = {
            **_facts(record),
            **{name: _toll(name, record.get(name)) for name in TOLLS},
            "sources": _count("sources", record.get("sources")) or len(articles),
            "check": check,
            "documents": [as_record(article) for article in articles],
            "reports": [_report(report, articles) for report in reports],
        }
    except InputError as error:
        raise InputError(f"incident {record['id']!r}: {error}") from error
    return record | checked


def incident_articles(record: Record) -> tuple[Article, ...]:
    bare = {"id": record.get("id"), "documents": record.get("documents") or [], "extract": []}
    return parse_extract(bare).documents


def _facts(record: Record) -> Record:
    for name in ("place", "date_from", "place_from"):
        if not isinstance(record.get(name) or "", str):
            raise InputError(f"{name!r} must be a string or null, not {brief(record[name])}")
    if not isinstance(record.get("background", False), bool):
        raise InputError("'background' must be true or false")
    return {
        "date": event_date(record.get("date")),
        **{name: record.get(name) for name in ("date_from", "place", "place_from")},
        "background": record.get("background", False),
    }


def _count(name: str, value: Any) -> int | None:
    if value is not None and (type(value) is not int or value < 0):
        raise InputError(f"{name!r} must be a whole number or null, not {brief(value)}")
    return value


def _toll(name: str, toll: Any) -> Record | None:
    """A range is widened to hold a best figure that a user has retyped."""
    given = toll if isinstance(toll, dict) else {"best": toll}
    best, low, high = (_count(name, given.get(part)) for part in ("best", "min", "max"))
    if best is None:
        return None
    figures = [figure for figure in (best, low, high) if figure is not None]
    return {"best": best, "min": min(figures), "max": max(figures)}


def _report(report: Record, articles: tuple[Article, ...]) -> Record:
    document, sentences = report.get("document"), report.get("sentences")
    if type(document) is not int or not 0 <= document < len(articles):
        raise InputError(f"a report's 'document', {brief(document)}, is not one of the incident's")
    evidence = report.get("evidence") or {}
    if not isinstance(sentences, list) or not isinstance(evidence, dict):
        raise InputError("a report's 'sentences' must be a list, and its 'evidence' an object")
    for index in (*sentences, *(where for where in evidence.values() if where != "title")):
        if type(index) is not int or not 0 <= index < len(articles[document].sentences):
            raise InputError(
                f"{brief(index)} is not a sentence of article {articles[document].id!r}; they "
                "count from 0"
            )
    tolls = {name: _count(name, report.get(name)) for name in TOLLS}
    return report | _facts(report) | tolls | {"evidence": evidence}
