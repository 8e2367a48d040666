"""Stories and incidents as JSON holds them, and back. ``read.stored_results`` checks a user's."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, Literal

from eventlib.documents import Article, Pick
from eventlib.news.records import (
    TOLLS,
    Document,
    Editable,
    Event,
    Incident,
    Item,
    LeftOutDay,
    OwnRow,
    Record,
    Report,
    Result,
    Story,
    Toll,
    UpdateState,
    as_record,
    count_sources,
    input_name,
    plain,
)
from eventlib.news.selection import Selection

ResultKind = Literal["story", "incident"]

_MARKS = ("new", "edited")
_OF_EVENTS = (
    *("pick", "mentions", "sources", "date", "date_from", "background", "follows"),
    *("alternatives", "span", "name", "wording", "number"),
)
_OF_STORIES = (
    *("documents", "extract", "events", "key_events", "left_out_days", "off_subject"),
    *("own_rows", "asked", "grouped_by", "for_updates"),
)
_REPORT_FACTS = (
    *("killed", "injured", "main", "background", "headline"),
    *("date", "date_from", "place", "place_from"),
)
_INCIDENT_FACTS = ("date", "date_from", "place", "place_from", "background")
_JUDGED = ("region", "country", "kind")
_OF_INCIDENTS = (*TOLLS, "sources", "check", "documents", "reports", "asked", "for_updates")


def result_kind(record: object) -> ResultKind | None:
    """Whether a record is a story or an incident. An article has a body, and an extract neither."""
    if not isinstance(record, Mapping) or record.get("text") or record.get("sentences"):
        return None
    if not isinstance(record.get("documents"), list):
        return None
    if isinstance(record.get("reports"), list):
        return "incident"
    return "story" if isinstance(record.get("events"), list) else None


def record_of(item: Item | Result) -> Record:
    """Anything that a command writes, as a line of JSON Lines holds it."""
    if isinstance(item, Story):
        return story_record(item, [as_record(document) for document in item.documents])
    if isinstance(item, Incident):
        return incident_record(item, [as_record(document) for document in item.documents])
    return as_record(item)


def story_record(story: Story, documents: list[Record]) -> Record:
    """``documents`` are the records that stand for its articles."""
    known = {
        "id": story.id,
        "topic": story.topic,
        "documents": documents,
        "extract": plain(story.summary),
        "title": story.title or None,
        "events": [_event_record(story, place) for place in range(len(story.events))],
        "key_events": plain(story.key_events),
        "own_rows": [_own_row_record(row) for row in story.own_rows] or None,
        "left_out_days": [plain(day._asdict()) for day in story.left_out_days] or None,
        "off_subject": list(story.off_subject) or None,
        "asked": story.selection.record or None,
        "grouped_by": plain(story.grouped_by),
        "for_updates": _state_record(story.state),
    }
    return _present(known) | _marks_record(story)


def incident_record(incident: Incident, documents: list[Record]) -> Record:
    """``documents`` are the records that stand for its articles."""
    facts = {
        "id": incident.id,
        **{name: getattr(incident, name) for name in (*_INCIDENT_FACTS, *_JUDGED, "confidence")},
        **{name: toll and toll._asdict() for name, toll in incident.tolls.items()},
        "sources": incident.sources,
        "check": list(incident.check),
        "documents": documents,
        "reports": [
            _report_record(report, incident.documents.index(report.article))
            for report in incident.reports
        ],
    }
    optional = {
        "asked": incident.selection.record or None,
        "topic": incident.topic,
        "for_updates": _state_record(incident.state),
    }
    return facts | _present(optional) | _marks_record(incident)


def _event_record(story: Story, place: int) -> Record:
    """An event has ``number`` only where that is not its place in the list, counted from 1.

    A key event has a ``span`` if only part of its pick is shown. That is never read back.
    """
    event = story.events[place]
    is_key = place in (story.key_events or ())
    is_cut = is_key and story.clean_sentence(event.pick) != story.sentence(event.pick)
    facts = {
        "pick": list(event.pick),
        "mentions": [list(pick) for pick in event.mentions],
        "sources": event.sources,
        "date": event.date,
        "date_from": event.date_from,
        "background": event.background,
    }
    optional = {
        "follows": plain(event.follows),
        "span": list(story.clean_span(event.pick)) if is_cut else None,
        "alternatives": plain(event.alternatives) or None,
        "name": event.name or None,
        "wording": event.wording or None,
        "number": None if event.number == place + 1 else event.number,
    }
    return plain(facts) | _present(optional) | _marks_record(event)


def _own_row_record(row: OwnRow) -> Record:
    hidden = {} if row.is_key else {"key_event": False}
    return {"date": row.date, "wording": row.wording} | hidden | _marks_record(row)


def _report_record(report: Report, document: int) -> Record:
    return {
        "document": document,
        "sentences": list(report.sentences),
        **{name: getattr(report, name) for name in (*_REPORT_FACTS, *_JUDGED)},
        "evidence": dict(report.evidence),
        "chances": dict(report.chances),
        **_marks_record(report),
    }


def _marks_record(part: Editable) -> Record:
    marks = {"edited": sorted(part.edited) or None, "new": part.is_new or None}
    return plain(part.fields) | _present(marks)


def _state_record(state: UpdateState) -> Record | None:
    unset = asdict(UpdateState())
    return {n: plain(value) for n, value in asdict(state).items() if value != unset[n]} or None


def _present(values: Record) -> Record:
    return {name: value for name, value in values.items() if value is not None}


def document_from(article: Article) -> Document:
    """An article of a stored result, with our marks taken out of its fields."""
    fields = dict(article.fields)
    is_new = fields.get("new") is True and fields.pop("new")
    copy_of, likely_date = (
        str(fields.pop(name)) if fields.get(name) else None for name in ("copy_of", "likely_date")
    )
    marks: Record = {"is_new": is_new, "copy_of": copy_of, "likely_date": likely_date}
    return replace(Document.of(article), fields=fields, **marks)


def story_from(record: Record, documents: Sequence[Document] = ()) -> Story:
    """The story of a sound record, whose own ``documents`` are not read."""
    names = _names(record, "id", "topic", "title")
    key_events, grouped_by = record.get("key_events"), record.get("grouped_by")
    return Story(
        id=str(record["id"]),
        title=names.get("title", ""),
        topic=names.get("topic"),
        documents=tuple(documents),
        summary=tuple(map(_pick, record["extract"])),
        events=tuple(
            _event_from(event, place, documents) for place, event in enumerate(record["events"], 1)
        ),
        key_events=None if key_events is None else tuple(key_events),
        own_rows=tuple(map(_own_row_from, record.get("own_rows") or ())),
        left_out_days=tuple(
            LeftOutDay(day["date"], day["sources"], _pick(day["pick"]))
            for day in record.get("left_out_days") or ()
        ),
        off_subject=tuple(record.get("off_subject") or ()),
        selection=_selection_from(record),
        grouped_by=grouped_by if isinstance(grouped_by, dict) else None,
        state=_state_from(record),
        **_marks_from(record, *_OF_STORIES, *names),
    )


def incident_from(record: Record, documents: Sequence[Article]) -> Incident:
    """The incident of a sound record, whose own ``documents`` are not read."""
    names = _names(record, "id", "topic")
    record, judged = _split_judged(record, "confidence")
    return Incident(
        **judged,
        id=str(record["id"]),
        **_present({name: record.get(name) for name in _INCIDENT_FACTS}),
        killed=_toll_from(record.get("killed")),
        injured=_toll_from(record.get("injured")),
        sources=record.get("sources") or len(documents),
        check=tuple(record.get("check") or ()),
        documents=tuple(documents),
        reports=tuple(_report_from(report, documents) for report in record["reports"]),
        topic=names.get("topic"),
        selection=_selection_from(record),
        state=_state_from(record),
        **_marks_from(record, *_INCIDENT_FACTS, *_OF_INCIDENTS, *names),
    )


def _event_from(record: Record, place: int, documents: Sequence[Document]) -> Event:
    """Only ``mentions`` is needed."""
    mentions = tuple(map(_pick, record["mentions"]))
    return Event(
        pick=_pick(record["pick"]) if "pick" in record else mentions[0],
        mentions=mentions,
        sources=record.get("sources") or count_sources(documents, mentions),
        date=record.get("date"),
        date_from=record.get("date_from"),
        background=record.get("background", False),
        follows=_pick(record["follows"]) if record.get("follows") else None,
        alternatives=tuple(map(_pick, record.get("alternatives") or ())),
        name=record.get("name") or "",
        wording=record.get("wording") or "",
        number=record.get("number", place),
        **_marks_from(record, *_OF_EVENTS),
    )


def _own_row_from(record: Record) -> OwnRow:
    return OwnRow(
        date=record.get("date"),
        wording=record["wording"],
        is_key=record.get("key_event") is not False,
        **_marks_from(record, "date", "wording", "key_event"),
    )


def _report_from(record: Record, documents: Sequence[Article]) -> Report:
    record, judged = _split_judged(record, "chances")
    facts: Record = {name: record.get(name) for name in _REPORT_FACTS} | judged
    facts |= {name: bool(facts[name]) for name in ("main", "background", "headline")}
    return Report(
        article=documents[record["document"]],
        sentences=tuple(record["sentences"]),
        evidence=dict(record.get("evidence") or {}),
        **facts,
        **_marks_from(record, "document", "sentences", "evidence", *_REPORT_FACTS),
    )


def is_judged(record: Record, measure: str) -> bool:
    """Whether it has the keys that came after 0.3.0. Before, a key of such a name was a user's."""
    return measure in record and "kind" in record


def _split_judged(record: Record, measure: str) -> tuple[Record, Record]:
    """The rest of an incident's or report's record, and the attributes that those keys give."""
    if not is_judged(record, measure):
        theirs = (*_JUDGED, measure)
        return {input_name(n, record) if n in theirs else n: v for n, v in record.items()}, {}
    judged = _present({name: record.get(name) for name in ("region", "country", measure)})
    rest = {name: value for name, value in record.items() if name not in (*_JUDGED, measure)}
    return rest, judged | {"is_total": record["kind"] == "total"}


def _toll_from(toll: Any) -> Toll | None:
    """It may be one number. A range is widened to hold a best figure that a user has retyped."""
    given = toll if isinstance(toll, dict) else {"best": toll}
    if given.get("best") is None:
        return None
    figures = [given[end] for end in Toll._fields if given.get(end) is not None]
    return Toll(given["best"], min(figures), max(figures))


def _names(record: Record, *keys: str) -> dict[str, str]:
    """Those that are text. Any other, such as a numeric id, is written back as it came."""
    return {key: record[key] for key in keys if isinstance(record.get(key), str)}


def _marks_from(record: Record, *ours: str) -> Record:
    """The arguments of :class:`Editable`. Whatever is not ``ours`` is the user's."""
    edited = record.get("edited")
    unset = [name for name in ("title", "topic") if record.get(name) is None]
    fields = {n: value for n, value in record.items() if n not in (*ours, *unset, *_MARKS)}
    if not isinstance(record.get("new"), bool | None):
        fields["new"] = record["new"]
    return {
        "is_new": record.get("new") is True,
        "edited": frozenset(map(str, edited if isinstance(edited, list) else ())),
        "fields": fields,
    }


def _selection_from(record: Record) -> Selection:
    asked = record.get("asked")
    return Selection.from_record(asked if isinstance(asked, dict) else {})


def _state_from(record: Record) -> UpdateState:
    """A part that has been spoilt counts as absent."""
    state = record.get("for_updates")

    def part(name: str, kind: type, default: Any) -> Any:
        value = state.get(name) if isinstance(state, dict) else None
        return value if isinstance(value, kind) else default

    return UpdateState(
        summary=part("summary", str, None),
        key_events=part("key_events", str, None),
        highest_event=part("highest_event", int, 0),
        removed=tuple(map(str, part("removed", list, ()))),
        highest_id=part("highest_id", int, 0),
    )


def _pick(pair: Sequence[int]) -> Pick:
    return int(pair[0]), int(pair[1])
