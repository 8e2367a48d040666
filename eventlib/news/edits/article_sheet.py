"""Say which edits to a workbook from ``cluster`` do not count. The table reader takes the rest."""

from eventlib.news.edits.edited_sheets import EditedBook, Sheet

_COLUMNS = ("id", "position", "event", "label", "confidence", "sentence", "start", "end")
_FROM_EVENT = "it follows from 'event'; change that, or make it 0 to take the sentence out"
_FOLLOW_FROM_OTHERS = {
    "confidence": "it is the model's own estimate; to overrule the model, change 'event'",
    "start": "it is the sentence's place in the original text; retype 'sentence' instead",
    "end": "it is the sentence's place in the original text; retype 'sentence' instead",
}


def tell_of_idle_edits(book: EditedBook) -> None:
    """A label that the user has changed together with its event needs no notice."""
    sheet = book.sheet("Sentences", _COLUMNS, finds_renamed=False)
    if sheet is None:
        return
    if book.record:
        sheet.pair(book.written("Sentences"), [("id", "position")])
        sheet.pass_over_changes(_FOLLOW_FROM_OTHERS)
        for row in sheet.rows:
            if row.written and row.is_changed("label") and not row.is_changed("event"):
                row.pass_over("label", _FROM_EVENT)
    else:
        _pass_over_stray_labels(sheet)
    book.tell_what_is_passed_over(of_sheets=False)


def _pass_over_stray_labels(sheet: Sheet) -> None:
    """With no record, only a label that says otherwise than its event shows an edit."""
    for row in sheet.rows:
        is_in_an_event = row.text("event").casefold() not in ("", "0", "x", "-")
        if row.text("label") and (row.text("label").upper() == "X") == is_in_an_event:
            row.pass_over("label", _FROM_EVENT)
