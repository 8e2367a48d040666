"""One story's events, from the rows and sentences that a user has left for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from eventlib.documents import Extract, Pick
from eventlib.news.edits.edited_sheets import Row
from eventlib.news.edits.marks import is_typed, marked
from eventlib.news.edits.regrouping import Group, key
from eventlib.news.edits.typed_cells import Label, typed_date, yes_or_no
from eventlib.news.messages import brief
from eventlib.news.read.story_events import count_sources
from eventlib.news.records import Record
from eventlib.news.workbook_record import shown_text
from eventlib.news.write.citing import edits_of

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
_DESCRIBED = ("pick", "follows", "date", "date_from", "background")


@dataclass
class Layout:
    """Where a story's sentences now are.

    ``by_position`` finds one by its cells under ``document`` and ``position``, and ``recredited``
    has the articles whose date or original the user has changed.
    """

    story: Extract
    by_position: Mapping[tuple[str, str], Pick]
    recredited: set[int]


def merged_by_name(groups: list[Group[Pick]]) -> list[tuple[Group[Pick], str]]:
    """Each group with its name. Those of one name become one."""
    named: dict[Label, tuple[Group[Pick], str]] = {}
    for group in groups:
        name = _name(group)
        first, _ = named.setdefault(key(name or group.label), (group, name))
        if first is not group:
            first.members += group.members
            first.listed += group.listed
    return list(named.values())


def event_numbers(groups: Sequence[Group[Pick]], highest: int) -> list[int]:
    """Each event keeps its number. One with only a name takes back its old one, or a new one."""
    taken = {group.label for group in groups}
    unused = count(max([highest, *(label for label in taken if isinstance(label, int))]) + 1)
    numbers = []
    for group in groups:
        earlier = (each.was for each in group.listed if each.was not in taken)
        fitting = (label for label in (group.label, *earlier) if isinstance(label, int) and label)
        numbers.append(next(fitting, None) or next(unused))
    return numbers


def corrected_events(
    layout: Layout, groups: Sequence[tuple[Group[Pick], str]], describe: Callable[..., list[Record]]
) -> list[Record]:
    """An event whose sentences have changed is described afresh, but for what the user has set."""
    events, settings, stale = [], [], []
    for index, (group, name) in enumerate(groups):
        mentions = sorted(group.members)
        settled = _settled(layout, group, mentions)
        edits = {edit for each in group.listed for edit in edits_of(each.record)}
        edits |= settled.keys() & {"pick", "date", "background"}
        if mentions != group.record.get("mentions"):
            edits.add("mentions")
        if name != (group.record.get("name") or ""):
            edits.add("name")
        if group.changed("key_event"):
            edits.add("key_event")
        event = {key: value for key, value in group.record.items() if key not in ("name", "notes")}
        own = {"name": name, "notes": group.notes()}
        is_touched = mentions != event.get("mentions") or any(
            document in layout.recredited for document, _ in mentions
        )
        if is_touched:
            event["sources"] = count_sources(layout.story, mentions)
        if is_touched or settled.get("pick", event["pick"]) != event["pick"]:
            stale.append(index)
        event |= {"mentions": mentions} | {key: value for key, value in own.items() if value}
        events.append(marked(event, edits))
        settings.append(settled)
    if stale:
        # An event's date is that of the sentence shown, so a chosen sentence is described alone.
        told = [
            [settled["pick"]] if "pick" in settled else event["mentions"]
            for event, settled in zip(events, settings, strict=True)
        ]
        found = describe(layout.story.documents, told)
        for index in stale:
            events[index].pop("follows", None)
            events[index] |= {name: found[index][name] for name in found[index].keys() & _DESCRIBED}
    return [
        _in_usual_order(event | settled) for event, settled in zip(events, settings, strict=True)
    ]


def _in_usual_order(event: Record) -> Record:
    first = ("pick", "mentions", "sources", *_DESCRIBED[2:], "follows")
    return {name: event[name] for name in first if name in event} | event


def _name(group: Group[Pick]) -> str:
    """A name under ``name`` comes before one under ``event``. Two of them are refused."""
    names: dict[Label, tuple[str, Row | None]] = {}
    for each in group.listed:
        row = each.row if each.row and each.row.is_changed("name") else None
        if name := row.read("name", shown_text) if row else each.record.get("name"):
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


def _settled(layout: Layout, group: Group[Pick], mentions: list[Pick]) -> Record:
    """What the user has set, now or before."""
    settled: Record = {}
    for each in reversed(group.listed):
        record, edits = each.record, edits_of(each.record)
        if is_typed(record, "date"):
            settled |= {"date": record["date"], "date_from": None}
        if "background" in edits:
            settled["background"] = record["background"]
        if "pick" in edits and record["pick"] in mentions:
            settled["pick"] = record["pick"]
    settled |= group.vouched_date()
    if row := group.typed("date"):
        settled |= {"date": row.read("date", typed_date), "date_from": None}
    if row := group.typed("background"):
        settled["background"] = row.read("background", yes_or_no)
    for row in group.changed("best_sentence", "document", "position"):
        if pick := _typed_pick(layout, row, mentions):
            settled["pick"] = pick
    return settled


def _typed_pick(layout: Layout, row: Row, mentions: list[Pick]) -> Pick | None:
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
