"""An editor's work on the sheet of key days. The texts are model-written."""

import copy
import csv
import json

import openpyxl
import pytest
from workbook_editing import FIRST, OTHER, STORY, Cells, Editing, by_number

import eventlib
from eventlib.errors import InputError
from eventlib.news.read.files import File
from eventlib.news.read.workbook import Grid, read_book

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

SHEET, MINE = "Key days", "The Lorn dam burst."
TIMELINE = copy.deepcopy(STORY) | {
    "key_events": [1],
    "left_out_days": [{"date": "2024-03-12", "sources": 2, "pick": [0, 2]}],
}
TIMELINE["events"][1]["alternatives"] = [[2, 2]]
"""Row 1 is the key day, event 2, and offers a sentence of event 3 and one of its own. Row 2 is the
day left out, event 4. Row 3 is the other story's key day."""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    output = tmp_path_factory.mktemp("books") / "book.xlsx"
    return eventlib.show([TIMELINE, OTHER | {"key_events": [0]}], output=output).path


@pytest.fixture(scope="module")
def written(path):
    return Cells(path)


@pytest.fixture
def book(written):
    return written.copy()


def again(book):
    """The workbook that `show` writes from this one."""
    return Cells(eventlib.show(book.shown(), output="again.xlsx").path)


def keys(story):
    events = [story["events"][at] for at in story["key_events"]]
    return [(each["date"], each.get("wording") or each["pick"]) for each in events]


def test_the_workbook_opens_on_the_key_days_with_other_sentences_and_the_days_left_out(path):
    assert openpyxl.load_workbook(path).active.title == SHEET
    key, left_out, _ = Editing(path).rows(SHEET)
    assert (key["date"], key["wording"], key["key_event"]) == ("2024-03-11", FIRST[0], True)
    assert [key[f"other_{number}"] for number in (1, 2, 3)] == [
        *("Six died. (Times, 13 Mar 2024)", "The dam gave way. (Times, 13 Mar 2024)", None)
    ]
    assert (left_out["status"], left_out["key_event"]) == ("left out; 2 sources that day", False)
    assert "left out: 12 Mar 2024 (2 sources)" in repr(eventlib.show([TIMELINE]))


@pytest.mark.parametrize(
    ("cells", "shown", "left_out"),
    [
        ({}, [("2024-03-11", [0, 0])], 1),
        ({"choose": 2}, [("2024-03-11", [2, 1])], 1),
        ({"choose": "other_1"}, [("2024-03-11", [2, 2])], 1),
        ({"wording": "Six died. (Times, 13 Mar 2024)"}, [("2024-03-11", [2, 2])], 1),
        ({"wording": "The dam gave way."}, [("2024-03-11", [2, 1])], 1),
        ({"wording": MINE}, [("2024-03-11", MINE)], 1),
        ({"wording": MINE, "choose": 1, "date": "March 2024"}, [("2024-03", MINE)], 1),
        ({"wording": None}, [("2024-03-11", [0, 0])], 1),
        ({"key_event": False}, [], 1),
    ],
)
def test_an_edit_counts_and_outlasts_another_workbook(book, cells, shown, left_out, caplog):
    story = book.type(SHEET, 1, **cells).shown()[0]
    assert keys(story) == shown and len(story["left_out_days"]) == left_out
    assert again(book).shown()[0] == story and not caplog.text


def test_a_day_is_taken_in_by_its_flag_and_out_by_deleting_its_row(book):
    story = book.type(SHEET, 2, key_event=True).delete(SHEET, 1).shown()[0]
    assert keys(story) == [("2024-03-12", [0, 2])] and "left_out_days" not in story
    assert len(story["events"]) == 4 and story["edited"] == ["key_events"]


def test_a_rewording_is_taken_back_by_emptying_it_or_choosing_the_original(book):
    reworded = again(book.type(SHEET, 1, wording=MINE))
    for cells in ({"wording": None}, {"choose": 1}):
        burst = by_number(reworded.copy().type(SHEET, 1, **cells).shown()[0])[2]
        assert burst["pick"] == [0, 0] and not {"wording", "edited"} & burst.keys()


def test_a_row_is_added_by_its_words_by_a_copy_or_by_its_event(book):
    book.type(SHEET, 4, story_id="story-1", date="9 March 2024", wording="Rain began.", notes="Ask")
    book.row(SHEET, 5).extend(book.row(SHEET, 1))
    book.type(SHEET, 5, date="2024-03-20", wording="An inquiry opened.")
    story = book.type(SHEET, 6, story_id="story-1", event=1).shown()[0]
    assert story["own_rows"] == [
        {"date": "2024-03-09", "wording": "Rain began.", "notes": {"notes": "Ask"}},
        {"date": "2024-03-20", "wording": "An inquiry opened."},
    ]
    assert keys(story) == [("1950", [2, 3]), ("2024-03-11", [0, 0])]
    second = again(book)
    assert second.shown()[0] == story
    assert second.copy().without_record().shown()[0]["own_rows"] == story["own_rows"]
    assert second.delete(SHEET, 2).shown()[0]["own_rows"] == story["own_rows"][1:]


@pytest.mark.parametrize(
    ("row", "cells", "said"),
    [
        (1, {"choose": 3}, "'choose' in cell G2 does not count"),
        (1, {"other_1": "Seven died."}, "'other_1' in cell H2 does not count"),
        (1, {"cites": "Me"}, "'cites' in cell D2 does not count"),
        (1, {"event": "?"}, "'event' in cell L2 does not count"),
        (1, {"story_id": "story-2"}, "'story_id' in cell A2 does not count"),
        (4, {"story_id": "story-1", "notes": "Hm"}, "'wording' in cell C5 does not count"),
    ],
)
def test_an_edit_that_does_not_count_gets_a_message(book, written, row, cells, said, caplog):
    assert book.type(SHEET, row, **cells).shown() == written.copy().shown()
    assert len(caplog.messages) == 1 and said in caplog.text


def test_a_row_of_no_story_is_refused(book):
    with pytest.raises(InputError, match=r"needs the id of one of the stories \(cell A5\)"):
        book.type(SHEET, 4, wording="Rain began.").shown()


def test_the_words_of_a_row_that_is_no_key_day_are_kept_with_a_notice(book, caplog):
    book.type(SHEET, 2, wording=MINE)
    assert by_number(again(book).shown()[0])[4]["wording"] == MINE
    assert "to show it, make cell E3 TRUE" in caplog.text


def test_the_words_of_a_dropped_event_get_a_message(book, caplog):
    book.type(SHEET, 1, wording=MINE).type("Events", 2, event=0).shown()
    assert "'wording' in cell C2 does not count: its event has been dropped" in caplog.text


def test_edits_on_the_other_sheets_count_and_key_days_settle_a_clash(book, caplog):
    book.type("Events", 2, date="2024-03-10", notes="Ring Bo")
    book.type("Sentences", 1, sentence="A dam broke on Monday.")
    burst = by_number(book.shown()[0])[2]
    assert burst["date"] == "2024-03-10" and "wording" not in burst and not caplog.text
    burst = by_number(book.type(SHEET, 1, date="2024-03-09", notes="Ask Al").shown()[0])[2]
    assert (burst["date"], burst["notes"]) == ("2024-03-09", {"notes": "Ring Bo; Ask Al"})
    assert "'date' in cell D3 does not count" in caplog.text
    assert "notes" not in by_number(again(book).type(SHEET, 1, notes=None).shown()[0])[2]


def test_wording_and_own_rows_follow_their_story_into_another(book):
    book.type(SHEET, 3, wording="The mill closed.").type(SHEET, 4, story_id="story-2", wording="Hi")
    [story] = book.type("Sentences", 12, 13, 14, story_id="story-1").shown()
    assert keys(story)[1] == ("2024-04-01", "The mill closed.")
    assert story["own_rows"] == [{"date": None, "wording": "Hi"}]


def test_the_page_and_the_table_show_the_editors_words_and_the_record_hides_them(book, page_of):
    book.type(SHEET, 1, wording=MINE)
    stories = book.type(SHEET, 4, story_id="story-1", date="2024-03-09", wording="<b>Rain").shown()
    page = page_of(stories)
    assert [row.get_text(" ", strip=True) for row in page.select(".event .what")[:2]] == [
        "<b>Rain added by the editor",
        f"{MINE} (reworded from Wire, 12 Mar 2024 ) edited: wording",
    ]
    assert page.select(".extract li")[1].span.text == MINE
    results = eventlib.show(stories)
    assert MINE in repr(results) and "<b>Rain" in repr(results)
    with results.save("t.csv").path.open(encoding="utf-8-sig") as table:
        assert {row["wording"] for row in csv.DictReader(table)} == {"", MINE, "<b>Rain"}
    record = json.dumps(read_book(File(results.save("w.xlsx").path, "w.xlsx", "w")).record)
    assert "Lorn" not in record and "Rain" not in record


def test_an_editors_rows_outlast_updates(root):
    with Editing(eventlib.story(root / "data/examples/news", output="s.xlsx").path) as book:
        rows = book.rows(SHEET)
        added = len(rows) + 1
        book.type(**{SHEET: {(1, "wording"): MINE, (2, "choose"): 1}})
        book.type(**{SHEET: {(added, "story_id"): "story-1", (added, "wording"): "My own."}})
    said = f"{rows[0]['wording']} {rows[1]['wording']}"
    for number in range(2):
        article = {"source": f"Paper {number}", "text": f"{said} Inquiry {number} has begun."}
        eventlib.story([book.path, article], output="s.xlsx")
    now = [row for row in Editing(book.path).rows(SHEET) if row["key_event"]]
    assert {MINE, "My own.", rows[1]["other_1"].rpartition(" (")[0]} <= {r["wording"] for r in now}
    assert "Paper 1" in {row["source"] for row in Editing(book.path).rows("Sentences")}


@pytest.mark.parametrize("name", ["stories_0.2.0.xlsx", "0.3.0/stories.xlsx"])
def test_an_older_workbook_opens_whole_beside_a_users_sheet_of_that_name(
    stored_files, name, caplog
):
    book = Cells(stored_files / name)
    stories = book.copy().shown()
    assert again(book.copy()).shown() == stories
    book.grids[SHEET] = Grid(True, [(1, ["date", "wording"]), (2, ["2024", "Mine"])])
    assert book.shown() == stories and "the sheet 'Key days' is not read" in caplog.text


def test_a_row_is_worded_as_the_page_shows_it_with_the_sentence_that_it_follows():
    story = copy.deepcopy(STORY) | {"key_events": [3]}
    story["events"][3] |= {"mentions": [[0, 2]], "follows": [0, 1]}
    book = Cells(eventlib.show([story], output="s.xlsx").path)
    assert f"{FIRST[1]} {FIRST[2]}" in book.row(SHEET, 1)
    assert keys(book.type(SHEET, 1, wording=FIRST[2]).shown()[0]) == [("2024-03-12", FIRST[2])]
