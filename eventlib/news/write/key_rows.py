"""The sheet that a story's workbook opens on: its timeline, with other sentences for each row."""

from collections.abc import Sequence
from typing import NamedTuple

from eventlib.documents import Pick
from eventlib.news.messages import counted
from eventlib.news.records import Event, OwnRow, Record, Story, time_order
from eventlib.news.workbook_record import cell_digest
from eventlib.news.write.citing import citations
from eventlib.news.write.story_rows import mark_cells

KEY_SHEET = "Key days"
OTHERS = ("other_1", "other_2", "other_3", "other_4")
KEY_COLUMNS = (
    *("story_id", "date", "wording", "cites", "key_event", "status", "choose", *OTHERS),
    *("event", "date_is_guess", "new", "edited"),
)


class Offer(NamedTuple):
    """What the workbook's record keeps of a row. An editor's own row has no ``event``.

    ``others`` are the sentences that it offers, and ``notes`` has a digest of each of its notes.
    """

    event: int = 0
    others: Sequence[Sequence[int]] = ()
    is_reworded: bool = False
    notes: dict[str, str] = {}


class KeyRow(NamedTuple):
    cells: Record
    offer: Offer


def key_rows(story: Story) -> list[KeyRow]:
    """The timeline, and then the days left out and any other event that has been reworded."""
    labels, keys, number_of = citations(story.documents), story.key_numbers, story.event_numbers
    left_out = {
        number_of.get(day.pick): f"left out; {counted(day.sources, 'source')} that day"
        for day in story.left_out_days
    }
    statuses = left_out | dict.fromkeys(keys, "key day")
    events = [each for each in story.events if each.number in statuses or each.wording]
    parts: list[Event | OwnRow] = [*events, *story.own_rows]
    rows = [
        _own_row(story, part)
        if isinstance(part, OwnRow)
        else _event_row(story, part, labels, statuses.get(part.number, "left out"), number_of)
        for part in sorted(parts, key=time_order)
    ]
    return sorted(rows, key=lambda row: not row.cells["key_event"])


def quotation(story: Story, event: Event, pick: Pick) -> str:
    """A sentence as the event's row would show it, after any that its pick leans on."""
    picks = [event.follows, pick] if event.follows and pick == event.pick else [pick]
    return " ".join(map(story.clean_sentence, picks))


def _own_row(story: Story, own: OwnRow) -> KeyRow:
    cells = {"story_id": story.id, "date": own.date, "wording": own.wording}
    marks = {"key_event": own.is_key, "status": "your own row", **mark_cells(own, KEY_COLUMNS)}
    return KeyRow(cells | marks, Offer())


def _event_row(
    story: Story, event: Event, labels: list[str], status: str, in_events: dict[Pick, int]
) -> KeyRow:
    others = _others(story, event, in_events)
    marks = mark_cells(event.with_edits(["wording"] if event.wording else []), KEY_COLUMNS)
    cells = {
        "story_id": story.id,
        "date": event.date,
        "wording": event.wording or quotation(story, event, event.pick),
        "cites": labels[event.pick[0]],
        "key_event": event.number in story.key_numbers,
        "status": status,
        **{
            name: f"{story.clean_sentence(pick)} ({labels[pick[0]]})"
            for name, pick in zip(OTHERS, others, strict=False)
        },
        "event": event.number,
        **marks,
    }
    notes = {name: cell_digest(note) for name, note in event.notes.items()}
    return KeyRow(cells, Offer(event.number, others, bool(event.wording), notes))


def _others(story: Story, event: Event, in_events: dict[Pick, int]) -> list[Pick]:
    """The judge's next best, and then the event's own. A reworded row first offers its original."""
    shown = event.wording or story.clean_sentence(event.pick)
    found: dict[str, Pick] = {}
    for pick in (event.pick, *event.alternatives, *event.mentions):
        if len(found) == len(OTHERS):
            break
        if pick in in_events and (text := story.clean_sentence(pick)) != shown:
            found.setdefault(text, pick)
    return list(found.values())
