"""Read the sheet of key days, once Events and Sentences have said what each story now holds."""

from collections.abc import Iterator
from typing import NamedTuple

from eventlib.documents import Pick
from eventlib.news.edits.corrected_story import CorrectedStory, Origin
from eventlib.news.edits.edited_sheets import EditedBook, Sheet, SheetRow
from eventlib.news.edits.edited_timeline import EditedTimeline
from eventlib.news.edits.typed_cells import label_of
from eventlib.news.messages import log
from eventlib.news.records import Story
from eventlib.news.workbook_record import shown_text
from eventlib.news.write.key_rows import KEY_COLUMNS, KEY_SHEET, OTHERS, Offer

_ROW_KEYS = (
    ("story_id", "event", "date", "wording"),
    ("story_id", "event", "wording"),
    ("story_id", "event", "date"),
    ("story_id", "event"),
    ("event", "cites", "other_1"),
    ("story_id", "cites", "status", "other_1"),
    ("date", "wording"),
)
_FOLLOW_FROM_OTHERS = {
    "cites": "change the article's 'source' or 'date' on the Sentences sheet",
    "status": "to take a row in or out, change 'key_event'",
    "event": "the row is kept; to take it out, make 'key_event' FALSE, and merge events on Events",
    "new": "the next update renews these marks",
    "edited": "it lists what you have changed in the other columns",
    **dict.fromkeys(OTHERS, "type its number under 'choose', and your own words under 'wording'"),
}
_TO_MOVE = "an event is where its articles are; change 'story_id' on their rows of Sentences"
_DROPPED = "its event has been dropped on another sheet; to keep your words, add a row of your own"
_ON_BOTH = f"the sheet {KEY_SHEET!r} has another value for this event, which is kept"


class _Home(NamedTuple):
    """The story that now has a written event, its number there, and where its sentences are."""

    timeline: EditedTimeline
    number: int
    moved: dict[Pick, Pick]


def with_key_days(
    book: EditedBook, origins: list[Origin], corrected: list[CorrectedStory]
) -> list[Story]:
    timelines = {each: EditedTimeline(each.story()) for each in corrected}
    was_written = book.was_written_with(KEY_SHEET, KEY_COLUMNS)
    if was_written and (sheet := book.sheet(KEY_SHEET, KEY_COLUMNS)):
        sheet.require("story_id", "event", "wording")
        _Reader(origins, timelines).read(book, sheet)
    elif was_written:
        log.warning(
            f"{book.name}: the sheet {KEY_SHEET!r} is missing, and with it any wording or row of "
            "your own"
        )
    return [timeline.story() for timeline in timelines.values()]


class _Reader:
    def __init__(self, origins: list[Origin], timelines: dict[CorrectedStory, EditedTimeline]):
        self._origins, self._timelines = origins, timelines
        self._heirs: dict[Origin, list[CorrectedStory]] = {
            origin: [story for story in timelines if story.share_of(origin)] for origin in origins
        }
        # A story that has been renamed or merged is still known by the id that it had.
        self._by_id = {
            origin.id: timelines[heirs[0]] for origin, heirs in self._heirs.items() if heirs
        }
        self._by_id |= {story.name: timeline for story, timeline in timelines.items()}

    def read(self, book: EditedBook, sheet: Sheet) -> None:
        deleted = sheet.pair(book.written(KEY_SHEET), _ROW_KEYS)
        for row in sheet.rows:
            if row.written:
                origin = self._origins[row.written.entry]
                self._written_row(row, origin, origin.offers[row.written.at])
        for entry, at, _ in deleted:
            origin = self._origins[entry]
            offer = origin.offers[at]
            for home in self._homes(origin, offer):
                home.timeline.take_out(home.number, was_key=offer.event in origin.story.key_numbers)
        for row in sheet.rows:
            if not row.written:
                self._added_row(row, has_record=bool(book.record))
        sheet.pass_over_changes(_FOLLOW_FROM_OTHERS)

    def _homes(self, origin: Origin, offer: Offer) -> Iterator[_Home]:
        for story in self._heirs[origin] if offer.event else ():
            if (share := story.share_of(origin)) and (now := story.number_now(share, offer.event)):
                yield _Home(self._timelines[story], now, share.moved)

    def _written_row(self, row: SheetRow, origin: Origin, offer: Offer) -> None:
        if not offer.event:
            if row.is_changed("story_id") or self._heirs[origin]:
                self._timeline_of(row).add_own(row)
            else:
                row.pass_over("wording", "its story has no article left")
            return
        homes = list(self._homes(origin, offer))
        for timeline, number, moved in homes:
            others = [moved.get((document, at)) for document, at in offer.others]
            timeline.edit(row, number, others, offer)
            if row.is_changed("story_id") and row.text("story_id") != timeline.id:
                row.pass_over("story_id", _TO_MOVE)
        if homes:
            _tell_of_clashes(row, origin, offer)
            return
        edits = [*filter(row.is_changed, ("date", "wording", "choose", "key_event"))]
        for name in [*edits, *(["wording"] if offer.is_reworded else []), *row.notes()]:
            row.pass_over(name, _DROPPED)

    def _added_row(self, row: SheetRow, *, has_record: bool) -> None:
        label = row.read("event", label_of)
        if not has_record and label:
            if timeline := self._by_id.get(row.text("story_id")):
                timeline.edit_unrecorded(row, label)
            return
        timeline = self._timeline_of(row)
        if number := timeline.unlisted_event(label):
            timeline.take_in(row, number)
            return
        if label:
            row.pass_over("event", "there is no such event, or it has a row; this row is your own")
        timeline.add_own(row)

    def _timeline_of(self, row: SheetRow) -> EditedTimeline:
        name = row.read("story_id", shown_text)
        if not name and len(self._timelines) == 1:
            return next(iter(self._timelines.values()))
        if name not in self._by_id:
            row.refuse("story_id", "a row of your own needs the id of one of the stories")
        return self._by_id[name]


def _tell_of_clashes(row: SheetRow, origin: Origin, offer: Offer) -> None:
    """Where both sheets change one thing, Key days counts."""
    numbers = [event.number for event in origin.story.events]
    if not (listed := origin.rows.get(numbers.index(offer.event))):
        return
    both_dated = row.is_changed("date") and listed.is_changed("date")
    if both_dated and row.text("date") != listed.text("date"):
        listed.pass_over("date", _ON_BOTH)
    if row.text("choose"):
        for name in filter(listed.is_changed, ("best_sentence", "document", "position")):
            listed.pass_over(name, _ON_BOTH)
