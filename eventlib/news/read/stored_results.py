"""Check a stored story or incident, which a user may have edited or written, and make it."""

import datetime
import re
from collections.abc import Iterable, Sequence
from typing import Any

from eventlib.documents import Article, Extract, Pick
from eventlib.errors import InputError
from eventlib.news.json_form import document_from, incident_from, is_judged, result_kind, story_from
from eventlib.news.messages import brief
from eventlib.news.read.validation import parse_extract
from eventlib.news.records import TITLE, TOLLS, Incident, Record, Result, Story, Toll

DATED_FROM = ("text", "story", "published", None)


def parse_result(record: Record) -> Result | Extract:
    """The story or incident, or else the extract, that a record with ``documents`` is."""
    kind = result_kind(record)
    if kind == "story":
        return parse_story(record)
    return parse_incident(record) if kind == "incident" else parse_extract(record)


def parse_story(record: Record) -> Story:
    """An event needs only ``mentions``. What else it lacks is filled in."""
    extract = parse_extract(record)
    events = _checked_events(extract, record.get("events"))
    key_events = record.get("key_events") or []
    if not isinstance(key_events, list) or any(
        type(place) is not int or not 0 <= place < len(events) for place in key_events
    ):
        raise InputError(
            f"story {extract.id!r}: 'key_events' must list places in 'events', from 0, not "
            f"{brief(key_events)}"
        )
    _check_what_is_left_out(extract, record)
    documents = [document_from(article) for article in extract.documents]
    checked = {"events": events, "own_rows": _checked_own_rows(extract, record.get("own_rows"))}
    return story_from(record | checked | {"extract": extract.picks}, documents)


def parse_incident(record: Record) -> Incident:
    """Only ``documents`` and ``reports`` are needed. A toll may be given as one number."""
    bare = {"id": record.get("id"), "documents": record.get("documents") or [], "extract": []}
    documents = [document_from(article) for article in parse_extract(bare).documents]
    try:
        return incident_from(_checked_incident(record, documents), documents)
    except InputError as error:
        raise InputError(f"incident {record['id']!r}: {error}") from error


def _checked_events(story: Extract, events: Any) -> list[Record]:
    if not isinstance(events, list) or not all(isinstance(event, dict) for event in events):
        raise InputError(f"story {story.id!r} needs 'events', a list of objects")
    checked: list[Record] = []
    seen: set[Pick] = set()
    numbers: set[int] = set()
    for place, event in enumerate(events, 1):
        try:
            _check_sentences(story, event, seen)
            checked.append(_checked_event(event))
            number = event.get("number", place)
            if type(number) is not int or number < 1 or number in numbers:
                raise InputError(f"its number, {brief(number)}, must be its own, and from 1")
            numbers.add(number)
        except InputError as error:
            raise InputError(f"story {story.id!r}, events[{place - 1}]: {error}") from error
    return checked


def _check_sentences(story: Extract, event: Record, seen: set[Pick]) -> None:
    """``seen`` has the sentences of the events before it, and gains this one's."""
    if not isinstance(event.get("mentions"), list) or not event["mentions"]:
        raise InputError("'mentions' must list one or more [document, sentence] pairs")
    mentions = [_pick(story, mention) for mention in event["mentions"]]
    for mention in mentions:
        if mention in seen:
            raise InputError(f"sentence {list(mention)} is listed twice among the events")
        seen.add(mention)
    if "pick" in event and (pick := _pick(story, event["pick"])) not in mentions:
        raise InputError(f"its 'pick', {list(pick)}, is not among its 'mentions'")
    if event.get("follows") is not None:
        _pick(story, event["follows"])
    if not isinstance(alternatives := event.get("alternatives") or [], list):
        raise InputError("'alternatives' must list [document, sentence] pairs")
    for alternative in alternatives:
        _pick(story, alternative)


def _check_what_is_left_out(story: Extract, record: Record) -> None:
    ids, days = record.get("off_subject") or [], record.get("left_out_days") or []
    if not isinstance(ids, list) or not all(isinstance(each, str) for each in ids):
        raise InputError(f"story {story.id!r}: 'off_subject' must list the ids of articles")
    for day in days if isinstance(days, list) else [None]:
        match day:
            case {"date": str(), "sources": int(), "pick": pick}:
                _pick(story, pick)
            case _:
                raise InputError(
                    f"story {story.id!r}: each of 'left_out_days' needs a 'date', a number of "
                    "'sources' and a 'pick'"
                )


def _pick(story: Extract, pair: Any) -> Pick:
    match pair:
        case [int(index), int(position)] if 0 <= index < len(story.documents):
            if 0 <= position < len(story.documents[index].sentences):
                return int(index), int(position)
    raise InputError(f"{brief(pair)} is not a [document, sentence] of the story; both count from 0")


def _checked_event(event: Record) -> Record:
    if event.get("date_from") not in DATED_FROM:
        raise InputError("'date_from' must be text, story, published or null")
    for name in ("name", "wording"):
        if not isinstance(event.get(name) or "", str):
            raise InputError(f"{name!r} must be a string, not {brief(event[name])}")
    if type(sources := event.get("sources", 1)) is not int or sources < 1:
        raise InputError(f"'sources' must be a whole number from 1, not {brief(sources)}")
    return _with_checked_date(event)


def _checked_own_rows(story: Extract, rows: Any) -> list[Record]:
    checked = []
    try:
        for row in rows if isinstance(rows, list) else filter(None, [rows]):
            wording = row.get("wording") if isinstance(row, dict) else None
            if not isinstance(wording, str) or not wording.strip():
                raise InputError("each needs a 'wording'")
            checked.append(_with_checked_date(row))
    except InputError as error:
        raise InputError(f"story {story.id!r}, own_rows: {error}") from error
    return checked


def _checked_incident(record: Record, documents: Sequence[Article]) -> Record:
    reports, check = record.get("reports"), record.get("check") or []
    if not (isinstance(reports, list) and reports and all(type(r) is dict for r in reports)):
        raise InputError("'reports' must list one or more objects")
    if not isinstance(check, list) or not all(isinstance(reason, str) for reason in check):
        raise InputError(f"'check' must be a list of strings, not {brief(check)}")
    _check_place(record)
    for name in TOLLS:
        toll = record.get(name)
        for count in map(toll.get, Toll._fields) if isinstance(toll, dict) else [toll]:
            _check_count(name, count)
    _check_count("sources", record.get("sources"))
    if is_judged(record, "confidence"):
        _check_judged(record, [] if record["confidence"] is None else [record["confidence"]])
    reports = [_checked_report(report, documents) for report in reports]
    return _with_checked_date(record) | {"reports": reports}


def _checked_report(report: Record, documents: Sequence[Article]) -> Record:
    document, sentences = report.get("document"), report.get("sentences")
    if type(document) is not int or not 0 <= document < len(documents):
        raise InputError(f"a report's 'document', {brief(document)}, is not one of the incident's")
    evidence = report.get("evidence") or {}
    if not isinstance(sentences, list) or not isinstance(evidence, dict):
        raise InputError("a report's 'sentences' must be a list, and its 'evidence' an object")
    for index in (*sentences, *(where for where in evidence.values() if where != TITLE)):
        if type(index) is not int or not 0 <= index < len(documents[document].sentences):
            raise InputError(
                f"{brief(index)} is not a sentence of article {documents[document].id!r}; they "
                "count from 0"
            )
    for name in TOLLS:
        _check_count(name, report.get(name))
    _check_place(report)
    if is_judged(report, "chances"):
        if not isinstance(report["chances"], dict):
            raise InputError("a report's 'chances' must be an object")
        _check_judged(report, report["chances"].values())
    return _with_checked_date(report)


def _check_judged(record: Record, chances: Iterable[Any]) -> None:
    if record["kind"] not in ("news", "earlier", "total"):
        raise InputError(f"'kind' must be news, earlier or total, not {brief(record['kind'])}")
    for chance in chances:
        if type(chance) not in (int, float) or not 0 <= chance <= 1:
            raise InputError(f"a confidence or chance must be from 0 to 1, not {brief(chance)}")
    _check_place(record, ("region", "country"))


def _check_place(
    record: Record, names: Sequence[str] = ("place", "date_from", "place_from")
) -> None:
    for name in names:
        if not isinstance(record.get(name) or "", str):
            raise InputError(f"{name!r} must be a string or null, not {brief(record[name])}")


def _check_count(name: str, value: Any) -> None:
    if value is not None and (type(value) is not int or value < 0):
        raise InputError(f"{name!r} must be a whole number or null, not {brief(value)}")


def _with_checked_date(record: Record) -> Record:
    if not isinstance(record.get("background", False), bool):
        raise InputError("'background' must be true or false")
    return record | {"date": _date(record.get("date"))}


def _date(value: Any) -> str | None:
    """A day, month or year.

    >>> [_date(value) for value in ("2024-03-12", "2024-03", 2004, None)]
    ['2024-03-12', '2024-03', '2004', None]
    """
    if value is None:
        return None
    text = str(value)
    try:
        if re.fullmatch(r"\d{4}(-\d\d){0,2}", text):
            datetime.date.fromisoformat(f"{text}-01-01"[:10])
            return text
    except ValueError:
        pass
    raise InputError(f"date {brief(value)} must be written as 2024-03-12, 2024-03 or 2024")
