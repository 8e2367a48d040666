"""A story as two tables: one row an event, and one row a sentence.

The second is a table of labelled articles like any other. The first has no column that the reader
would take for an article's text.
"""

from collections.abc import Collection
from typing import Any

from eventlib.documents import Article
from eventlib.news.records import Dated, Record, Story, as_record, input_name
from eventlib.news.write.rows import document_names, sentence_cells, shared_cells
from eventlib.news.write.views import story_title

_FACTS = (
    *("story_id", "event", "name", "date", "date_from", "background", "sources", "mentions"),
    *("best_sentence", "document", "position", "source", "in_summary", "story_title"),
)
_MARKS = ("key_event", "date_is_guess", "new", "edited")
EVENT_COLUMNS = (*_FACTS, *_MARKS, "wording")
EVENT_SHEET_COLUMNS = (*_FACTS, "event_as_found", "date_as_found", *_MARKS)
"""The two hidden columns show what a user has changed even where the workbook's record is lost."""
TEXT_COLUMNS = ("document", "position", "sentence")
SENTENCE_COLUMNS = ("story_id", "document", "position", "event", "sentence", "summary_order")


def event_rows(story: Story) -> list[Record]:
    names, summary = document_names(story.documents), set(story.summary)
    key_numbers, title = story.key_numbers, story_title(story)
    return [
        {
            "story_id": story.id,
            "event": event.number,
            "name": event.name or None,
            "date": event.date,
            "date_from": event.date_from,
            "background": event.background,
            "sources": event.sources,
            "mentions": len(event.mentions),
            "best_sentence": story.sentence(event.pick),
            "document": names[event.pick[0]],
            "position": event.pick[1] + 1,
            "source": story.documents[event.pick[0]].source,
            "in_summary": not summary.isdisjoint(event.mentions),
            "story_title": title,
            "key_event": event.number in key_numbers,
            **mark_cells(event, EVENT_SHEET_COLUMNS),
        }
        for event in story.events
    ]


def table_rows(story: Story) -> list[Record]:
    """For a table that stands alone: the events with an editor's wording, and the editor's rows."""
    rows = [
        {n: v for n, v in row.items() if n in EVENT_COLUMNS}
        | mark_cells(event, (*EVENT_SHEET_COLUMNS, "wording"))
        | {"wording": event.wording or None}
        for row, event in zip(event_rows(story), story.events, strict=True)
    ]
    shared = {"story_id": story.id, "story_title": story_title(story)}
    return rows + [
        shared
        | {"date": own.date, "key_event": own.is_key, "wording": own.wording}
        | mark_cells(own, EVENT_COLUMNS)
        for own in story.own_rows
    ]


def mark_cells(part: Dated, columns: Collection[str]) -> Record:
    """What is guessed, new or edited, and the columns that a user has added to ``columns``."""
    marks = {
        "date_is_guess": part.is_date_a_guess,
        "new": part.is_new,
        "edited": ", ".join(sorted(part.edited)) or None,
    }
    return marks | _beside(columns, dict(part.notes))


def sentence_rows(story: Story) -> list[Record]:
    """Every sentence of every article. An article with none still has a row."""
    event_of = story.event_numbers
    order_of = {pick: order for order, pick in enumerate(story.summary, 1)}
    rows = []
    for index, name in enumerate(document_names(story.documents)):
        for position, row in enumerate(text_rows(story.documents[index], name, SENTENCE_COLUMNS)):
            ours = {
                "story_id": story.id,
                "event": event_of.get((index, position), 0) if row["position"] else None,
                "summary_order": order_of.get((index, position)),
            }
            rows.append(dict.fromkeys(SENTENCE_COLUMNS) | row | ours)
    return rows


def text_rows(article: Article, name: Any, columns: Collection[str]) -> list[Record]:
    """An article's sentences, each with the user's fields under names that ``columns`` lacks."""
    document = as_record(article)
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
