"""What a workbook holds for each kind of record: its sheets, and notes on correcting them."""

from eventlib.news.json_form import incident_record, story_record
from eventlib.news.records import Editable, Incident, Record, Result, Story
from eventlib.news.workbook_record import KeptArticle, concealed
from eventlib.news.write.incident_rows import (
    INCIDENT_SHEET,
    REPORT_SHEET,
    incident_rows,
    report_rows,
)
from eventlib.news.write.key_rows import KEY_COLUMNS, KEY_SHEET, key_rows
from eventlib.news.write.rows import article_rows, document_names, extract_rows
from eventlib.news.write.story_rows import (
    EVENT_SHEET_COLUMNS,
    SENTENCE_COLUMNS,
    TEXT_COLUMNS,
    event_rows,
    sentence_rows,
    text_rows,
)
from eventlib.news.write.views import Shown, credit
from eventlib.news.write.xlsx import Layout, Part, as_cells

LAYOUTS: dict[str, Layout] = {
    "article": Layout(
        "article",
        {"Sentences": ()},
        {"Sentences": ("id", "position", "event", "label", "confidence", "start", "end")},
    ),
    "extract": Layout("extract", {"Sentences": ()}, {}),
    "story": Layout(
        "story",
        {KEY_SHEET: KEY_COLUMNS, "Events": EVENT_SHEET_COLUMNS, "Sentences": SENTENCE_COLUMNS},
        {KEY_SHEET: KEY_COLUMNS, "Events": EVENT_SHEET_COLUMNS},
    ),
    "incident": Layout(
        "incident",
        {"Incidents": INCIDENT_SHEET, "Reports": REPORT_SHEET, "Sentences": TEXT_COLUMNS},
        {"Incidents": INCIDENT_SHEET, "Reports": REPORT_SHEET},
    ),
}
_SHOW = "Save the workbook, and `eventlib show WORKBOOK -o page.html` shows it with your changes."
_OWN_COLUMNS = (
    "You may sort the rows. Type your remarks under “notes”, or insert columns of your own to the "
    "left of it, so that the filter sorts them with their rows. Pages show them only with --notes."
)
_NOTES = {
    "article": [
        "Within an article, sentences with the same number or name under “event” report the same "
        "event, and 0 marks one that reports none. To merge, split or name events, type over that "
        "column. “label” follows from it.",
        "Where “confidence” is filled in, it is the chance that the sentence is rightly inside or "
        "outside the events. It does not say whether the event's number is right.",
        _OWN_COLUMNS,
        _SHOW,
    ],
    "extract": [
        "Each extract's sentences are listed in the order proposed for reading them. “document” "
        "and “position” say where each came from."
    ],
    "story": [
        "The sheet “Key days” is the timeline. To show one of a row's other sentences, type its "
        "number under “choose”. To reword a row, type over “wording”; empty that cell to quote the "
        "article again. You can change “date” too.",
        "To add a row of your own there, fill in “story_id”, “date” and “wording”. To take a row "
        "out, make “key_event” FALSE. Under a story's key days are the heavily covered days that "
        "were left out: make “key_event” TRUE to take one in.",
        "An event is a set of sentences that tell the same thing. Its number counts within its "
        "story. Near copies of an article count as one source.",
        "Key events are bold, and a date that is only a guess is grey and in italics. A row that "
        "begins in green came with the last update.",
        "On the Events sheet you can change “name”, “date” (2024-03-12, 2024-03 or 2024), "
        "“background”, “key_event”, “in_summary” and “story_title”.",
        "To merge events, give them the same number or name, on either sheet.",
        "To split an event, give some of its rows on the Sentences sheet a new number or a name "
        "under “event”.",
        "To drop a sentence from its event, or on the Events sheet a whole event, make “event” 0.",
        "To show another of an event's sentences, put its “document” and “position” on the Events "
        "sheet.",
        "To merge stories, or to move an article, change “story_id” on the Sentences sheet.",
        "The summary is the sentences that have a number under “summary_order”.",
        _OWN_COLUMNS,
        _SHOW,
        "`eventlib story WORKBOOK NEW_ARTICLES -o new.xlsx` adds articles and keeps your changes.",
    ],
    "incident": [
        "This table is a first draft for checking: many rows have a wrong toll, date or place. "
        "Begin with those that have a reason under “check”. A row's “confidence” is the chance "
        "that its date, place and killed are all right.",
        "A report is what one article says of one incident. An empty toll is unknown, and 0 means "
        "that nobody was hurt. What is “background” belongs in no sum: its “kind” says whether "
        "it is an earlier incident, or a total over many.",
        "A date that is only a guess is grey and in italics. A row that begins in green came with "
        "the last update.",
        "Retype “date” (2024-03-12, 2024-03 or 2024), “place”, “killed”, “injured” or “background” "
        "on Incidents to overrule all the reports, or on Reports to correct one of them.",
        "To merge incidents, give them the same “id”. To drop one, make it 0 or delete its row.",
        "To split an incident, give some of its rows on Reports a new number or name under "
        "“incident”. To drop a report, make that 0.",
        "To add a report that was missed, add a row to Reports with its “incident”, its “document” "
        "and the positions of its “sentences”, which are on the Sentences sheet.",
        _OWN_COLUMNS,
        _SHOW,
        "`eventlib incidents WORKBOOK NEW_ARTICLES -o new.xlsx` adds articles and keeps your "
        "changes.",
    ],
}


def sheets_of(item: Result | Record, kind: Shown) -> Part:
    if isinstance(item, Story):
        part = _story_part(item)
    elif isinstance(item, Incident):
        part = _incident_part(item)
    else:
        rows = article_rows(item) if kind == "article" else extract_rows(item)
        part = Part({"Sentences": rows}, [credit(item.get("grouped_by"))])
    cells = {title: as_cells(rows) for title, rows in part.sheets.items()}
    if part.kept:
        tables = [*cells.values(), *part.articles.values()]
        written = {cell for table in tables for row in table for cell in row.values()}
        part = part._replace(kept=concealed(part.kept, written))
    return part._replace(sheets=cells, notes=[*part.notes, *_NOTES[kind]])


def _story_part(story: Story) -> Part:
    events = [
        row | {"event_as_found": row["event"], "date_as_found": row["date"]}
        for row in event_rows(story)
    ]
    named = zip(story.documents, document_names(story.documents), strict=True)
    kept = story_record(story, [vars(KeptArticle.of(*each, story.id)) for each in named])
    timeline = key_rows(story)
    kept["key_rows"] = [row.offer._asdict() for row in timeline]
    return Part(
        sheets={
            KEY_SHEET: [row.cells for row in timeline],
            "Events": events,
            "Sentences": sentence_rows(story),
        },
        notes=[credit(story.grouped_by)],
        kept=kept | {"is_title_quoted": "title" not in story.edited and story.has_quoted_title},
        holds_work=_holds_work(story, *story.events) or story.has_own_words,
    )


def _incident_part(incident: Incident) -> Part:
    incidents = [row | {"id_as_found": row["id"]} for row in incident_rows(incident)]
    reports = [row | {"incident_as_found": row["incident"]} for row in report_rows(incident)]
    named = list(zip(incident.documents, document_names(incident.documents), strict=True))
    return Part(
        sheets={"Incidents": incidents, "Reports": reports},
        notes=[],
        kept=incident_record(incident, [vars(KeptArticle.of(*each)) for each in named]),
        holds_work=_holds_work(incident, *incident.reports),
        articles={str(name): as_cells(text_rows(each, name, TEXT_COLUMNS)) for each, name in named},
    )


def _holds_work(*parts: Editable) -> bool:
    return any(part.edited or part.notes or part.is_new for part in parts)
