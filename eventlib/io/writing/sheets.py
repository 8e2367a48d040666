"""What a workbook holds for each kind of record: its sheets, and notes on correcting them."""

from collections.abc import Iterable

from eventlib.io.records import Record
from eventlib.io.writing.rows import article_rows, extract_rows
from eventlib.io.writing.story_rows import EVENT_COLUMNS, event_rows, sentence_rows
from eventlib.io.writing.views import Shown, credit
from eventlib.io.writing.workbook import Sheets, as_cells

FIRST_COLUMNS: dict[Shown, dict[str, Iterable[str]]] = {
    "article": {"Sentences": ()},
    "extract": {"Sentences": ()},
    "story": {"Events": EVENT_COLUMNS, "Sentences": ()},
}
_SHOW = "Save the workbook, and `eventlib show WORKBOOK -o page.html` shows it with your changes."
_NOTES = {
    "article": [
        "Within an article, sentences with the same number or name under “event” report the same "
        "event, and 0 marks one that reports none. To merge, split or name events, type over that "
        "column.",
        "Where “confidence” is filled in, it is the chance that the sentence is rightly inside or "
        "outside the events. It does not say whether the event's number is right.",
        _SHOW,
    ],
    "extract": [
        "Each extract's sentences are listed in the order proposed for reading them. “document” "
        "and “position” say where each came from."
    ],
    "story": [
        "An event is a set of sentences that tell the same thing. Its number counts within its "
        "story. Near copies of an article count as one source.",
        "To name an event, fill in “name” on the Events sheet. You can also change its “date” "
        "(2024-03-12, 2024-03 or 2024) and “background” there.",
        "To merge events, give them the same number or name, on either sheet.",
        "To split an event, give some of its rows on the Sentences sheet a new number or a name "
        "under “event”.",
        "To drop a sentence from its event, or on the Events sheet a whole event, make “event” 0.",
        "The summary is the sentences that have a number under “summary_order”.",
        _SHOW,
    ],
}


def sheets_of(record: Record, kind: Shown) -> tuple[Sheets, list[str]]:
    if kind == "story":
        # Hidden copies let `show` tell what the user has changed.
        events = [
            row | {"event_as_found": row["event"], "date_as_found": row["date"]}
            for row in event_rows(record)
        ]
        sheets = {"Events": events, "Sentences": sentence_rows(record)}
    else:
        sheets = {"Sentences": (article_rows if kind == "article" else extract_rows)(record)}
    cells = {title: as_cells(rows) for title, rows in sheets.items()}
    return cells, [credit(record), *_NOTES[kind]]
