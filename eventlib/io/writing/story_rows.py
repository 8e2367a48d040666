"""A story as two tables: one row an event, and one row a sentence.

The second is a table of labelled articles like any other. The first has no column that the reader
would take for an article's text.
"""

from eventlib.io.records import Record
from eventlib.io.writing.rows import document_names, sentence_cells, shared_cells
from eventlib.io.writing.story_view import event_of_sentences, numbered_events
from eventlib.io.writing.views import title_of

EVENT_COLUMNS = (
    *("story_id", "event", "name", "date", "date_from", "background", "sources", "mentions"),
    *("best_sentence", "document", "position", "source", "in_summary", "story_title"),
)


def event_rows(story: Record) -> list[Record]:
    names, summary, rows = document_names(story), set(map(tuple, story["extract"])), []
    for number, event in numbered_events(story):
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
                "story_title": title_of(story),
            }
        )
    return rows


def sentence_rows(story: Record) -> list[Record]:
    """Every sentence of every article. An article with none still has a row."""
    event_of = event_of_sentences(story)
    order_of = {tuple(pick): order for order, pick in enumerate(story["extract"], 1)}
    rows = []
    for index, name in enumerate(document_names(story)):
        document = story["documents"][index]
        shared = shared_cells(document)
        for position, sentence in enumerate(document["sentences"] or [None]):
            ours = {
                "story_id": story["id"],
                "document": name,
                "position": None if sentence is None else position + 1,
                "event": None if sentence is None else event_of.get((index, position), 0),
                "sentence": sentence,
                "summary_order": order_of.get((index, position)),
            }
            theirs = shared if sentence is None else shared | sentence_cells(document, position)
            rows.append(ours | theirs | ours)  # Ours come first, and win over a field so named.
    return rows
