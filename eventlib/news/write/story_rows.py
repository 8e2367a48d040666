"""A story as two tables: one row an event, and one row a sentence.

The second is a table of labelled articles like any other. The first has no column that the reader
would take for an article's text.
"""

from collections.abc import Collection
from typing import Any

from eventlib.news.records import Record, input_name
from eventlib.news.write.citing import edits_of, is_date_a_guess, notes_of
from eventlib.news.write.rows import document_names, sentence_cells, shared_cells
from eventlib.news.write.story_view import event_of_sentences, numbered_events
from eventlib.news.write.views import title_of

_FACTS = (
    *("story_id", "event", "name", "date", "date_from", "background", "sources", "mentions"),
    *("best_sentence", "document", "position", "source", "in_summary", "story_title"),
)
_MARKS = ("key_event", "date_is_guess", "new", "edited")
EVENT_COLUMNS = (*_FACTS, *_MARKS)
EVENT_SHEET_COLUMNS = (*_FACTS, "event_as_found", "date_as_found", *_MARKS)
"""The two hidden columns show what a user has changed even where the workbook's record is lost."""
TEXT_COLUMNS = ("document", "position", "sentence")
SENTENCE_COLUMNS = ("story_id", "document", "position", "event", "sentence", "summary_order")


def event_rows(story: Record) -> list[Record]:
    names, summary = document_names(story), set(map(tuple, story["extract"]))
    key_events, title, rows = set(story.get("key_events") or ()), title_of(story), []
    for place, (number, event) in enumerate(numbered_events(story)):
        index, position = event["pick"]
        document = story["documents"][index]
        rows.append(
            {
                "story_id": story["id"],
                "event": number,
                "name": event.get("name"),
                "date": event.get("date"),
                "date_from": event.get("date_from"),
                "background": bool(event.get("background")),
                "sources": event["sources"],
                "mentions": len(event["mentions"]),
                "best_sentence": document["sentences"][position],
                "document": names[index],
                "position": position + 1,
                "source": document.get("source"),
                "in_summary": not summary.isdisjoint(map(tuple, event["mentions"])),
                "story_title": title,
                "key_event": place in key_events,
                **mark_cells(event, EVENT_SHEET_COLUMNS),
            }
        )
    return rows


def mark_cells(record: Record, columns: Collection[str]) -> Record:
    """What is guessed, new or edited, and the columns that a user has added to ``columns``."""
    marks = {
        "date_is_guess": is_date_a_guess(record),
        "new": bool(record.get("new")),
        "edited": ", ".join(edits_of(record)) or None,
    }
    return marks | _beside(columns, notes_of(record))


def sentence_rows(story: Record) -> list[Record]:
    """Every sentence of every article. An article with none still has a row."""
    event_of = event_of_sentences(story)
    order_of = {tuple(pick): order for order, pick in enumerate(story["extract"], 1)}
    rows = []
    for index, name in enumerate(document_names(story)):
        for position, row in enumerate(
            text_rows(story["documents"][index], name, SENTENCE_COLUMNS)
        ):
            ours = {
                "story_id": story["id"],
                "event": event_of.get((index, position), 0) if row["position"] else None,
                "summary_order": order_of.get((index, position)),
            }
            rows.append(dict.fromkeys(SENTENCE_COLUMNS) | row | ours)
    return rows


def text_rows(document: Record, name: Any, columns: Collection[str]) -> list[Record]:
    """An article's sentences, each with the user's fields under names that ``columns`` lacks."""
    shared = _beside(columns, shared_cells(document))
    rows = [
        {"document": name, "position": index + 1, "sentence": sentence}
        | shared
        | _beside(columns, sentence_cells(document, index))
        for index, sentence in enumerate(document["sentences"])
    ]
    return rows or [{"document": name, "position": None, "sentence": None} | shared]


def _beside(ours: Collection[str], cells: Record) -> Record:
    return {input_name(name, cells) if name in ours else name: cells[name] for name in cells}
