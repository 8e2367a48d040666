"""One story's events, from the rows and sentences that a user has left for each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from eventlib.documents import Pick
from eventlib.news.edits.edited_sheets import SheetRow
from eventlib.news.edits.regrouping import Group, key
from eventlib.news.edits.typed_cells import Label, typed_date, yes_or_no
from eventlib.news.messages import brief
from eventlib.news.records import Event, Record, Story, count_sources
from eventlib.news.workbook_record import Gone, shown_text

EventGroup = Group[Pick, Event]

GONE = (-1, -1)
"""Stands for a sentence that an event had when it was written, and that is no longer there."""
FOLLOW_FROM_OTHERS = {
    "date_from": "it says how the date was found; to set the date, type it under 'date'",
    "sources": "sources are counted from the Sentences sheet; change 'event' or 'copy_of' there",
    "mentions": "sentences are counted from the Sentences sheet; change 'event' there",
    "source": "change the article's 'source' on the Sentences sheet",
    "new": "the next update renews these marks",
    "edited": "it lists what you have changed in the other columns",
}
_TO_PICK = (
    "to show another sentence, give the 'document' and 'position' of one that is in the event; to "
    "word it yourself, fill in 'name'"
)


@dataclass
class Layout:
    """Where a story's sentences now are.

    ``by_position`` finds one by its cells under ``document`` and ``position``, and ``recredited``
    has the articles whose date or original the user has changed.
    """

    story: Story
    by_position: Mapping[tuple[str, str], Pick]
    recredited: set[int]


def merged_by_name(groups: list[EventGroup]) -> list[tuple[EventGroup, str]]:
    """Each group with its name. Those of one name become one."""
    named: dict[Label, tuple[EventGroup, str]] = {}
    for group in groups:
        name = _name(group)
        first, _ = named.setdefault(key(name or group.label), (group, name))
        if first is not group:
            first.members += group.members
            first.listed += group.listed
    return list(named.values())


def event_numbers(groups: Sequence[EventGroup], highest: int) -> list[int]:
    """Each event keeps its number. One with only a name takes back its old one, or a new one."""
    taken = {group.label for group in groups}
    unused = count(max([highest, *(label for label in taken if isinstance(label, int))]) + 1)
    numbers = []
    for group in groups:
        earlier = (each.was for each in group.listed if each.was not in taken)
        fitting = (label for label in (group.label, *earlier) if isinstance(label, int) and label)
        numbers.append(next(fitting, None) or next(unused))
    return numbers


def corrected_events(layout: Layout, groups: Sequence[tuple[EventGroup, str]]) -> list[Event]:
    """An event whose sentences have changed is described afresh, but for what the user has set."""
    events, settings, stale = [], [], []
    for index, (group, name) in enumerate(groups):
        mentions = tuple(sorted(group.members))
        settled = _settled(layout, group, mentions)
        written = group.written or Event(pick=GONE, mentions=())
        event = replace(written, mentions=mentions, name=name).with_notes(group.notes())
        is_touched = mentions != written.mentions or any(
            document in layout.recredited for document, _ in mentions
        )
        if is_touched:
            event = replace(event, sources=count_sources(layout.story.documents, mentions))
        if is_touched or settled.get("pick", written.pick) != written.pick:
            stale.append(index)
        events.append(event.with_edits(_edits(group, written, event, settled)))
        settings.append(settled)
    if stale:
        fresh = _described(layout.story, events, settings)
        for index in stale:
            events[index] = events[index].described_as(fresh[index])
    return [replace(event, **settled) for event, settled in zip(events, settings, strict=True)]


def _edits(group: EventGroup, written: Event, event: Event, settled: Record) -> set[str]:
    changes = {
        "mentions": event.mentions != written.mentions,
        "name": event.name != written.name,
        "key_event": bool(group.changed("key_event")),
    }
    edits = group.earlier_edits | (settled.keys() & {"pick", "date", "background"})
    return edits | {name for name, is_changed in changes.items() if is_changed}


def _described(story: Story, events: list[Event], settings: list[Record]) -> list[Event]:
    """An event's date is that of the sentence shown, so a chosen sentence is described alone."""
    from eventlib.news.stories.building import describe_events
    from eventlib.news.stories.story_model import story_model

    groups = [
        [settled["pick"]] if "pick" in settled else event.mentions
        for event, settled in zip(events, settings, strict=True)
    ]
    return describe_events(story.documents, groups, story_model())


def _name(group: EventGroup) -> str:
    """A name under ``name`` comes before one under ``event``. Two of them are refused."""
    names: dict[Label, tuple[str, SheetRow | None]] = {}
    for each in group.listed:
        row = each.row if each.row and each.row.is_changed("name") else None
        name = row.read("name", shown_text) if row else each.written and each.written.name
        if name and not isinstance(name, Gone):
            names.setdefault(key(name), (name, each.row))
    if len(names) > 1:
        (one, _), (other, row), *_ = names.values()
        if row:
            cause = f"event {group.label} is named both {brief(one)} and {brief(other)}"
            row.refuse("name", f"{cause}; keep one name")
    is_retyped = bool(group.changed("name"))
    if isinstance(group.label, str) and not (names and is_retyped):
        return group.label
    return next((name for name, _ in names.values()), "")


def _settled(layout: Layout, group: EventGroup, mentions: Sequence[Pick]) -> Record:
    """What the user has set, now or before, by the names of the event's attributes."""
    settled: Record = {}
    for event in reversed(group.all_written):
        if event.is_date_typed:
            settled |= {"date": event.date, "date_from": None}
        if "background" in event.edited:
            settled["background"] = event.background
        if "pick" in event.edited and event.pick in mentions:
            settled["pick"] = event.pick
    settled |= group.vouched_date()
    if row := group.typed("date"):
        settled |= {"date": row.read("date", typed_date), "date_from": None}
    if row := group.typed("background"):
        settled["background"] = row.read("background", yes_or_no)
    for row in group.changed("best_sentence", "document", "position"):
        if pick := _typed_pick(layout, row, mentions):
            settled["pick"] = pick
    return settled


def _typed_pick(layout: Layout, row: SheetRow, mentions: Sequence[Pick]) -> Pick | None:
    """A sentence may be named by its place, or by its words."""
    placed = layout.by_position.get((row.text("document"), row.text("position")))
    wording = row.text("best_sentence")
    worded = [pick for pick in mentions if shown_text(layout.story.sentence(pick)) == wording]
    moved = [name for name in ("position", "document") if row.is_changed(name)]
    if moved and placed in mentions:
        if row.is_changed("best_sentence") and placed not in worded:
            row.pass_over("best_sentence", _TO_PICK)
        return placed
    if row.is_changed("best_sentence") and worded:
        return placed if placed in worded else worded[0]
    row.pass_over(moved[0] if moved else "best_sentence", _TO_PICK)
    return None
