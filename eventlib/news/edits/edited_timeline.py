"""What the rows of Key days do to one story."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from eventlib.documents import Pick
from eventlib.news.edits.bookkeeping import restamped
from eventlib.news.edits.edited_sheets import SheetRow
from eventlib.news.edits.regrouping import key
from eventlib.news.edits.typed_cells import Label, typed_date, yes_or_no
from eventlib.news.messages import log
from eventlib.news.records import Event, OwnRow, Record, Story, time_order
from eventlib.news.workbook_record import cell_digest, shown_text
from eventlib.news.write.key_rows import OTHERS, Offer, quotation

_TO_CHOOSE = "type the number of one of the row's other sentences, such as 2"
_NO_RECORD = "the workbook has lost its hidden record; `eventlib show` writes one that has it"


class EditedTimeline:
    """Takes the rows one by one, and then gives the story."""

    def __init__(self, story: Story) -> None:
        self.id, self._story = story.id, story
        self._events = {event.number: event for event in story.events}
        self._number_of = story.event_numbers
        self._keys = story.key_numbers
        self._left_out = {self._number_of.get(day.pick): day for day in story.left_out_days}
        self._listed: set[int] = set()
        self._own_rows: list[OwnRow] = []
        self._is_redated = False

    def story(self) -> Story:
        events = [_marked(event) for event in self._events.values()]
        if self._is_redated:
            events.sort(key=time_order)
        story = replace(
            self._story,
            events=tuple(events),
            own_rows=tuple(sorted(self._own_rows, key=time_order)),
            left_out_days=tuple(
                sorted(day for number, day in self._left_out.items() if number not in self._keys)
            ),
        )
        if self._keys or story.key_events is not None:
            places = (at for at, event in enumerate(events) if event.number in self._keys)
            story = replace(story, key_events=tuple(places))
        return restamped(story)

    def edit(self, row: SheetRow, number: int, others: Sequence[Pick | None], offer: Offer) -> None:
        """``others`` are where the sentences that the row offered now are."""
        self._listed.add(number)
        self._take_notes(row, number, offer)
        chosen, wording = self._choice(row, others), row.read("wording", shown_text)
        if not row.is_changed("wording"):
            wording = wording if offer.is_reworded and not chosen else ""
        elif (quoted := self._quoted(row, number, others)) and chosen in (None, quoted):
            chosen, wording = quoted, ""
        if chosen:
            number = self._choose(number, chosen)
        if wording and self._events[number].wording not in ("", wording):
            row.pass_over("wording", "its event is merged with one that you have reworded too")
        elif wording:
            self._change(number, wording=wording)
        self._take_date(row, number)
        if row.is_changed("key_event"):
            self._set_key(number, row.read("key_event", yes_or_no))
        elif (chosen or row.is_changed("wording")) and number not in self._keys:
            log.warning(
                f"{row.place}: your edit is kept, but the row is no key day; to show it, make cell "
                f"{row.cell('key_event')} TRUE"
            )

    def edit_unrecorded(self, row: SheetRow, label: Label) -> None:
        """With no record, a cell that differs from the other sheets may only be out of date."""
        if not (number := self.unlisted_event(label)):
            if "wording" in row.text("edited"):
                row.pass_over("wording", _NO_RECORD)
            return
        event, unsure = self._events[number], ["choose"] if row.text("choose") else []
        if "wording" in row.text("edited"):
            self._change(number, wording=row.read("wording", shown_text))
        elif not event.edited and not self._quoted(row, number, ()):
            unsure.append("wording")
        if not event.edited and row.text("date") != (event.date or ""):
            unsure.append("date")
        if not event.edited and row.read("key_event", yes_or_no) != (number in self._keys):
            unsure.append("key_event")
        unsure += [name for name, note in row.notes().items() if note != event.notes.get(name)]
        for name in unsure:
            row.pass_over(name, _NO_RECORD)

    def take_out(self, number: int, *, was_key: bool) -> None:
        """For a deleted row. Its event may have been merged into one that still has a row."""
        if number not in self._listed:
            self._left_out.pop(number, None)
            if was_key:
                self._set_key(number, False)

    def take_in(self, row: SheetRow, number: int) -> None:
        """For a row that the user has added, and that names an event."""
        if not row.text("key_event"):
            self._set_key(number, True)
        self.edit(row, number, (), Offer())

    def unlisted_event(self, label: Label) -> int | None:
        """The event of this number or name, unless it has a row already."""
        named = (n for n, event in self._events.items() if key(label) in (n, key(event.name)))
        return next((number for number in named if number not in self._listed), None)

    def add_own(self, row: SheetRow) -> None:
        if not (wording := row.read("wording", shown_text)):
            row.pass_over("wording", "a row of your own needs words, so this one is left out")
            return
        if row.text("choose"):
            row.pass_over("choose", "a row of your own has no other sentences")
        is_key = not row.text("key_event") or row.read("key_event", yes_or_no)
        own = OwnRow(date=row.read("date", typed_date), wording=wording, is_key=is_key)
        self._own_rows.append(own.with_notes(row.notes()))

    def _choice(self, row: SheetRow, others: Sequence[Pick | None]) -> Pick | None:
        if not (typed := row.read("choose", shown_text)):
            return None
        offered = {str(number): pick for number, pick in enumerate(others, 1)}
        number = typed.casefold().removeprefix("other").lstrip("_ ")
        if number not in offered:
            row.pass_over("choose", _TO_CHOOSE)
        elif offered[number] not in self._number_of:
            row.pass_over("choose", "that sentence has been dropped on another sheet")
        else:
            return offered[number]
        return None

    def _quoted(self, row: SheetRow, number: int, others: Sequence[Pick | None]) -> Pick | None:
        """The sentence that has been pasted under "wording", which is then no rewording."""
        event, wording = self._events[number], row.text("wording")
        for name, pick in zip(OTHERS, others, strict=False):
            is_pasted = wording == row.text(name) and not row.is_changed(name)
            if is_pasted and pick in self._number_of:
                return pick
        for pick in filter(None, (event.pick, *others, *event.mentions)):
            is_there = pick in self._number_of
            if is_there and shown_text(quotation(self._story, event, pick)) == wording:
                return pick
        return None

    def _choose(self, number: int, pick: Pick) -> int:
        """The row goes to the event of that sentence, with its date, its notes and its offers."""
        old, new_number = self._events[number], self._number_of[pick]
        if pick == old.pick:
            return number
        offered = tuple(each for each in (old.pick, *old.alternatives) if each != pick)
        self._change(new_number, "pick", pick=pick, follows=None, alternatives=offered)
        if day := self._left_out.pop(number, None):
            self._left_out[new_number] = day._replace(pick=pick)
        if new_number == number:
            return number
        if old.is_date_typed:
            self._set_date(new_number, old.date)
        new = self._events[new_number]
        self._events[new_number] = new.with_notes(_joined(new.notes, old.notes))
        self._events[number] = replace(old, alternatives=()).with_notes({})
        self._listed.add(new_number)
        if number in self._keys:
            self._keys = self._keys - {number} | {new_number}
            self._change(number, "key_event")
        return new_number

    def _take_date(self, row: SheetRow, number: int) -> None:
        is_doubt_changed = bool(row.written) and row.is_changed("date_is_guess")
        is_vouched_for = is_doubt_changed and not row.read("date_is_guess", yes_or_no)
        if is_doubt_changed and not is_vouched_for:
            row.pass_over("date_is_guess", "to show a doubt, give only the month or the year")
        if row.is_changed("date") or is_vouched_for:
            self._set_date(number, row.read("date", typed_date))

    def _take_notes(self, row: SheetRow, number: int, offer: Offer) -> None:
        """A note stands on both sheets. A change on either counts, and two are joined."""
        event, typed = self._events[number], row.notes()
        notes = dict(event.notes)
        for name in row.sheet.others:
            written = offer.notes.get(name, "")
            if cell_digest(typed.get(name)) == written:
                continue
            if cell_digest(notes.get(name)) == written:
                notes.pop(name, None)
            notes = _joined(notes, {name: typed[name]} if name in typed else {})
        if notes != event.notes:
            self._events[number] = event.with_notes(notes)

    def _set_date(self, number: int, date: str | None) -> None:
        self._change(number, "date", date=date, date_from=None)
        self._is_redated = True

    def _set_key(self, number: int, is_key: bool) -> None:
        if is_key != (number in self._keys):
            self._keys ^= {number}
            self._change(number, "key_event")
            self._story = self._story.with_edits(["key_events"])

    def _change(self, number: int, *edits: str, **facts: Any) -> None:
        self._events[number] = replace(self._events[number], **facts).with_edits(edits)


def _marked(event: Event) -> Event:
    """An event whose wording has been taken back is a quotation again."""
    if event.wording:
        return event.with_edits(["wording"])
    return replace(event, edited=event.edited - {"wording"}) if event.edited else event


def _joined(notes: Mapping[str, Any], more: Mapping[str, Any]) -> Record:
    joined = dict(notes)
    for name, note in more.items():
        joined[name] = note if joined.get(name, note) == note else f"{joined[name]}; {note}"
    return joined
