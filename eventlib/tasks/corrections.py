"""Put stories together again from their workbook, with whatever the user has changed there.

The Sentences sheet says which sentences each event has. The Events sheet adds names and dates, and
a change to its ``event`` column carries over to that event's sentences.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from operator import itemgetter
from typing import Any

from eventlib.documents import Article, Extract, Pick
from eventlib.errors import InputError
from eventlib.io.reading.events_sheet import EventRow, Label, label_of
from eventlib.io.reading.story_events import checked_events, count_sources
from eventlib.io.records import Record, brief, log
from eventlib.tasks.story import describe_events

_OUR_FIELDS = ("story_id", "summary_order", "event_names")


@dataclass
class _Event:
    labels: list[Label]
    mentions: list[Pick] = field(default_factory=list)
    rows: list[EventRow] = field(default_factory=list)
    name: str = ""


def corrected_stories(articles: Iterable[Article], rows: Sequence[EventRow]) -> Iterator[Extract]:
    """``articles`` are those of the Sentences sheet, each passed through :func:`in_a_story`."""
    documents: dict[str, list[Article]] = defaultdict(list)
    for article in articles:
        documents[str(article.fields["story_id"])].append(article)
    its_rows: dict[str, list[EventRow]] = defaultdict(list)
    for row in rows:
        its_rows[row.story].append(row)
    for name in [name for name in its_rows if name not in documents]:
        log.warning(f"{its_rows[name][0].place}: story {name!r} has no sentences, and is left out")
    for name, its_documents in documents.items():
        yield _story(name, its_documents, its_rows[name])


def in_a_story(article: Article) -> Article:
    if article.fields.get("story_id") is None:
        raise InputError(f"every row of article {article.id!r} needs the same 'story_id'")
    for order in _by_sentence(article, "summary_order"):
        if order is not None and not isinstance(order, int | float):
            raise InputError(f"'summary_order' must be a number or empty, not {brief(order)}")
    return article


def _story(name: str, articles: list[Article], rows: list[EventRow]) -> Extract:
    orders, labels, places = {}, {}, {}
    for index, article in enumerate(articles):
        names, positions = article.fields.get("event_names", {}), _by_sentence(article, "position")
        for at, order in enumerate(_by_sentence(article, "summary_order")):
            pick, event = (index, at), article.gold[at]
            places[article.id, str(at + 1 if positions[at] is None else positions[at])] = pick
            if order:
                orders[pick] = order
            if event:
                labels[pick] = label_of(names.get(str(event), event))
    picks = tuple(sorted(orders, key=orders.__getitem__))
    topics = {article.topic for article in articles}
    topic = topics.pop() if len(topics) == 1 else None
    story = Extract(name, tuple(map(_without_our_fields, articles)), picks, topic)
    best = {row: places.get(row.best) for row in rows}
    events = _described(story, _merged(labels, best), best)
    title = next((row.story_title for row in rows if row.story_title), name)
    story = replace(story, fields={"title": title, "events": events})
    return replace(story, fields={"title": title, "events": checked_events(story)})


def _merged(labels: dict[Pick, Label], best: dict[EventRow, Pick | None]) -> list[_Event]:
    """One event for each label, and then one for each name."""
    moved = _moved(labels, best)
    by_label: dict[Label, _Event] = {}
    for pick, label in labels.items():
        if target := moved.get(_key(label), label):
            event = by_label.setdefault(_key(target), _Event([target]))
            event.labels.append(label)
            event.mentions.append(pick)
    for row in best:
        if _key(row.label) in by_label:
            by_label[_key(row.label)].rows.append(row)
        elif row.name and row.label:
            log.warning(f"{row.place}: no sentence is in event {row.label}, so its name is unused")
    by_name: dict[Label, _Event] = {}
    for key, event in by_label.items():
        event.name = _name(event)
        first = by_name.setdefault(_key(event.name) or key, event)
        if first is not event:
            first.labels += event.labels
            first.mentions += event.mentions
            first.rows += event.rows
    return list(by_name.values())


def _moved(labels: dict[Pick, Label], best: dict[EventRow, Pick | None]) -> dict[Label, Label]:
    """Where only one sheet was changed: from a label of sentences to that of their event's row."""
    in_use, with_row = set(map(_key, labels.values())), Counter(_key(row.label) for row in best)
    unchanged = {row.label for row in best if row.label == row.first_label}
    moved: dict[Label, Label] = {}
    for row, pick in best.items():
        held = _key(labels[pick]) if pick in labels else 0
        is_merge = with_row[_key(row.label)] > 1 and row.first_label not in with_row
        if held and held == _key(row.label) and not is_merge:
            continue
        if row.first_label not in unchanged and row.first_label in in_use:
            moved[row.first_label] = row.label
        elif held and held not in with_row and _key(row.label) not in in_use:
            moved.setdefault(held, row.label)
    return moved


def _name(event: _Event) -> str:
    named = [row for row in event.rows if row.name]
    for row in named:
        if _key(row.name) != _key(named[0].name):
            raise InputError(
                f"{row.place}: event {row.label} is named both {brief(named[0].name)} and "
                f"{brief(row.name)}; keep one name"
            )
    return named[0].name if named else next((x for x in event.labels if isinstance(x, str)), "")


def _described(
    story: Extract, events: list[_Event], best: dict[EventRow, Pick | None]
) -> list[Record]:
    """An event whose sentences have changed is dated afresh, unless the user gave it a date."""
    records: list[Record] = []
    for number, event in sorted(zip(_numbers(events), events, strict=True), key=itemgetter(0)):
        mentions = sorted(event.mentions)
        rows = sorted(event.rows, key=lambda row: (not row.is_redated, best[row] not in mentions))
        record: Record = {"mentions": mentions, "sources": count_sources(story, mentions)}
        record |= {"number": number} | ({"name": event.name} if event.name else {})
        row = rows[0] if rows else None
        if row and (pick := best[row]) in mentions:
            record["pick"] = pick
        if row and (row.is_redated or "pick" in record and row.mentions == str(len(mentions))):
            record |= {"date": row.date, "date_from": row.date_from}
        if row and row.background is not None:
            record["background"] = row.background
        records.append(record)
    if any(not {"pick", "date", "background"} <= record.keys() for record in records):
        found = describe_events(story.documents, [record["mentions"] for record in records])
        records = [guess | record for guess, record in zip(found, records, strict=True)]
    records.sort(key=lambda record: record["date"] or "~")
    for place, record in enumerate(records, 1):
        if record["number"] == place:
            del record["number"]
    return records


def _numbers(events: list[_Event]) -> list[int]:
    """Each event keeps its number, and one that has only a name gets a new one."""
    own = [event.labels[0] if isinstance(event.labels[0], int) else 0 for event in events]
    for at, event in enumerate(events):
        earlier = (x for x in event.labels if isinstance(x, int) and x not in own)
        own[at] = own[at] or next(earlier, 0)
    unused = count(max(own, default=0) + 1)
    return [number or next(unused) for number in own]


def _key(label: Label) -> Label:
    return label.casefold() if isinstance(label, str) else label


def _by_sentence(article: Article, name: str) -> list[Any]:
    """A column's values. The reader makes a field of one that is the same on every row."""
    values = article.fields.get("sentence_fields", {}).get(name)
    return values or [article.fields.get(name)] * len(article.sentences)


def _without_our_fields(article: Article) -> Article:
    fields = {name: value for name, value in article.fields.items() if name not in _OUR_FIELDS}
    columns = fields.pop("sentence_fields", {})
    if theirs := {name: values for name, values in columns.items() if name not in _OUR_FIELDS}:
        fields["sentence_fields"] = theirs
    return replace(article, events=None, fields=fields)
