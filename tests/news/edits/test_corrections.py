"""Every edit to a workbook of stories counts, or gets a message that names its cell."""

import datetime
import shutil
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from workbook_editing import OTHER, STORY, Editing, by_number

import eventlib
from eventlib.errors import InputError
from eventlib.news.workbook_record import RECORD_SHEET

ARTICLE = {"id": "a", "sentences": ["One.", "Two.", "Three.", "Four."], "events": [1, 0, 2, 3]}


pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def book():
    eventlib.show([STORY, OTHER], output="s.xlsx")
    return Editing("s.xlsx")


@pytest.fixture(params=["today's", "0.2.0's"])
def either(request, stored_files):
    if request.param == "today's":
        return request.getfixturevalue("book")
    return Editing(shutil.copy(stored_files / "stories_0.2.0.xlsx", "s.xlsx"))


def shown(book, **sheets):
    with book:
        book.type(**sheets)
    return list(eventlib.show(book.path))


def events(book, **sheets):
    return by_number(shown(book, **sheets)[0])


def test_saving_sorting_and_hiding_are_no_edits(either, caplog):
    either.reverse("Events")
    either.reverse("Sentences")
    either.book["Events"].sheet_state = "hidden"
    either.book["Sentences"].insert_rows(1, 2)
    either.book["Sentences"]["A1"] = "Checked by Kim"
    stories = {story["id"]: story for story in shown(either)}
    assert not caplog.text and "edited" not in str(stories)
    for story in (STORY, OTHER):
        texts = [
            {n: each["documents"][e["pick"][0]]["id"] for n, e in by_number(each).items()}
            for each in (story, stories[story["id"]])
        ]
        assert texts[0] == texts[1]


def test_an_untouched_workbook_gives_its_stories_back(either, caplog):
    assert shown(either) == [STORY, OTHER] and not caplog.text


@pytest.mark.parametrize(
    ("value", "form", "date"),
    [
        (datetime.date(2021, 3, 1), "mmm-yy", "2021-03"),
        (datetime.date(2021, 3, 1), '[$-en-GB]yyyy"d"mm', "2021-03"),
        (datetime.date(2021, 3, 1), "yyyy-mm-dd", "2021-03-01"),
        (datetime.date(2021, 3, 2), "mmm-yy", "2021-03-02"),
        (datetime.date(2021, 1, 1), "yyyy", "2021"),
        (2021, "yyyy-mm-dd", "2021"),
        (2021, "General", "2021"),
        (2200, "yyyy-mm-dd", "1906-01-08"),
        ("March 2021", "@", "2021-03"),
        ("3/2021", "@", "2021-03"),
        ("1 March 2021", "@", "2021-03-01"),
        (None, "@", None),
    ],
)
def test_a_date_is_as_precise_as_it_was_typed(book, value, form, date):
    book.cell("Events", 3, "date").number_format = form
    event = events(book, Events={(3, "date"): value})[3]
    assert (event["date"], event["date_from"], event["edited"]) == (date, None, ["date"])


@pytest.mark.parametrize("text", ["3/4/2021", "2021-13", "Monday 2021", "March", 44256])
def test_an_unclear_date_is_refused_with_its_cell(book, text):
    with pytest.raises(InputError, match=r"row 4: date .* 2024-03 or 2024 \(cell D4\)"):
        shown(book, Events={(3, "date"): text})


def test_a_guessed_date_is_flagged_until_a_user_vouches_for_it(book):
    assert [row["date_is_guess"] for row in book.rows("Events")[:4]] == [False, False, True, False]
    story = shown(book, Events={(3, "date_is_guess"): False})[0]
    assert (story["events"][2]["date"], story["events"][2]["edited"]) == ("2024-03-11", ["date"])
    assert not eventlib.show([story]).to_frame().date_is_guess.any()


@pytest.mark.parametrize("sheets", [["Events", "Sentences"], ["Sentences"], ["Events"]])
def test_merged_stories_keep_their_events_apart(either, sheets, caplog):
    rows = {"Events": (5, 6), "Sentences": (12, 13, 14)}
    changes = {title: {(row, "story_id"): "story-1" for row in rows[title]} for title in sheets}
    either.type(Events={(6, "name"): "March"})
    [story] = shown(either, **changes)
    found = by_number(story)
    assert [found[number] for number in (1, 2, 3, 4)] == STORY["events"]
    assert (found[5]["mentions"], found[5]["date"]) == ([[4, 0], [5, 0]], "2024-04-01")
    assert (found[6]["mentions"], found[6]["name"]) == ([[4, 1]], "March")
    assert (story["title"], story["extract"]) == ("Dam bursts", [[2, 2], [0, 0], [4, 0]])
    assert story["edited"] == ["documents"] and "4 is added to their numbers" in caplog.text


def test_a_number_typed_for_a_moved_article_is_one_of_its_new_story(book):
    first, second = shown(book, Sentences={(14, "story_id"): "story-1", (14, "event"): 2})
    assert by_number(first)[2]["mentions"] == [[0, 0], [1, 0], [2, 1], [4, 0]]
    assert [event["mentions"] for event in second["events"]] == [[[0, 0]], [[0, 1]]]
    assert second["events"][0]["sources"] == 1


def test_a_story_splits_and_both_halves_of_an_event_keep_its_name(book):
    moved = {(row, "story_id"): "Times" for row in range(7, 11)}
    first, _, third = shown(book, Sentences=moved, Events={(3, "name"): "Toll"})
    assert (third["id"], third["title"], third["extract"]) == ("Times", "Times", [[0, 2]])
    assert (by_number(first).keys(), by_number(third).keys()) == ({2, 3, 4}, {1, 2, 3})
    assert by_number(first)[3]["name"] == by_number(third)[3]["name"] == "Toll"


def test_renamed_columns_and_sheets_are_found_and_that_is_said(either, caplog):
    either.type(Events={(4, "name"): "Arrest", (1, "date"): 1951})
    titles = {"name": "Event name", "date": "When", "best_sentence": "Best"}
    either.type(Events={(0, old): new for old, new in titles.items()})
    either.type(Sentences={(0, "summary_order"): "Summary"})
    either.book["Events"].title = "Timeline"
    story = shown(either)[0]
    assert (story["events"][3]["name"], story["events"][0]["date"]) == ("Arrest", "1951")
    assert story["extract"] == STORY["extract"] and "notes" not in str(story)
    assert "read the column 'When' as 'date', which it replaces (cell D1)" in caplog.text


def test_deleted_columns_leave_things_as_they_were(book, caplog):
    book.book["Events"].delete_cols(4)
    book.book["Events"].delete_cols(14, 2)
    book.book["Sentences"].delete_cols(6)
    assert shown(book) == [STORY, OTHER]
    assert [message.split(": ")[1] for message in caplog.messages] == [
        f"the column {name!r} is missing, so it is not read" for name in ("date", "summary_order")
    ]
    book.book["Sentences"].delete_cols(4)
    with pytest.raises(InputError, match="'event' is missing; put that name back in row 1"):
        shown(book)


def test_added_columns_stay_with_their_rows(either):
    either.type(Events={(2, "notes"): "Ask", (3, "notes"): "Check", (4, "Score"): 7})
    either.type(Events={(3, "event"): 2}, Sentences={(9, "text"): "Sure?"})
    either.reverse("Events")
    stories = shown(either)
    found = by_number(stories[0])
    assert (found[2]["notes"], found[4]["notes"]) == ({"notes": "Ask; Check"}, {"Score": 7})
    assert stories[0]["documents"][2]["sentence_fields"] == {"text": [None, None, "Sure?", None]}
    eventlib.show(stories, output="again.xlsx")
    assert list(eventlib.show("again.xlsx")) == stories


def test_a_deleted_row_drops_its_event(book, caplog):
    book.delete("Events", 4)
    story = shown(book)[0]
    assert story["events"] == STORY["events"][:3] and story["edited"] == ["events"]
    assert caplog.messages == ["story-1: dropped 1 event with no row left"]


def test_a_row_deleted_from_an_older_workbook_gets_a_notice(caplog, stored_files):
    book = Editing(shutil.copy(stored_files / "stories_0.2.0.xlsx", "s.xlsx"))
    book.delete("Events", 3)
    assert len(events(book, Events={(1, "in_summary"): True})) == 4
    assert "event 3 of story-1 has no row on Events" in caplog.text and "cell D3" in caplog.text
    assert "'in_summary' in cell M2 does not count" in caplog.text


def test_the_summary_and_the_key_events_follow_their_flags(book):
    flags = {(2, "in_summary"): False, (4, "in_summary"): "yes", (4, "key_event"): "x"}
    first, second = shown(book, Events=flags)
    assert (first["extract"], first["key_events"]) == ([[2, 2], [0, 2]], [3])
    assert first["edited"] == ["key_events", "summary"] and second == OTHER
    eventlib.show([first], output="again.xlsx")
    again = Editing("again.xlsx")
    assert [row["key_event"] for row in again.rows("Events")] == [False, False, False, True]
    assert shown(again, Events={(4, "event"): 2})[0]["key_events"] == [1]
    assert shown(again, Events={(4, "key_event"): False})[0]["key_events"] == []


def test_a_title_counts_on_any_row(either):
    story = shown(either, Events={(3, "story_title"): "The flood"})[0]
    assert (story["title"], story["edited"]) == ("The flood", ["title"])
    with pytest.raises(InputError, match=r"titled both .* \(cell N5\)"):
        shown(either, Events={(4, "story_title"): "The breach"})


@pytest.mark.parametrize(
    "cells",
    [{(2, "best_sentence"): "The dam gave way."}, {(2, "document"): "c", (2, "position"): 2}],
)
def test_another_of_an_events_sentences_can_be_shown(book, cells, caplog):
    event = events(book, Events=cells)[2]
    assert (event["pick"], event["edited"], caplog.text) == ([2, 1], ["pick"], "")


@pytest.mark.parametrize(
    ("column", "value", "cell"),
    [
        ("best_sentence", "My own words.", "I5"),
        ("sources", 9, "G5"),
        ("source", "Radio", "L5"),
        ("story_id", "story-2", "A5"),
    ],
)
def test_an_edit_that_cannot_count_gets_a_notice(either, column, value, cell, caplog):
    assert shown(either, Events={(4, column): value}) == [STORY, OTHER]
    [notice] = caplog.messages
    assert notice.startswith(f"s.xlsx, sheet 'Events', row 5: {column!r} in cell {cell} does not")


def test_an_added_row_needs_sentences(either, caplog):
    row = {(7, "story_id"): "story-1", (7, "event"): 99, (7, "date"): "2024-03"}
    assert shown(either, Events=row) == [STORY, OTHER]
    assert "'event' in cell B8 does not count: no sentence is in this event" in caplog.text
    event = events(either, Sentences={(9, "event"): 99})[99]
    assert (event["mentions"], event["date"]) == ([[2, 2]], "2024-03")


def test_an_event_renamed_on_sentences_alone_keeps_its_row(either):
    """Its number and its typed date stay, even though no sentence now has that number."""
    renamed = {(row, "event"): "Arrest" for row in (3, 6)}
    event = events(either, Sentences=renamed, Events={(4, "date"): "2024-03-15"})[4]
    assert (event["name"], event["date"]) == ("Arrest", "2024-03-15")
    assert event["edited"] == ["date", "name"]


def test_a_new_number_on_a_row_and_on_some_of_its_sentences_is_a_split(either):
    found = events(either, Events={(3, "event"): 9}, Sentences={(2, "event"): 9, (5, "event"): 9})
    assert (found[9]["mentions"], found[3]["mentions"]) == ([[0, 1], [1, 1]], [[2, 2]])


@pytest.mark.parametrize("row", [2, 3])
def test_a_date_typed_on_either_of_two_merged_rows_counts(either, row):
    merged = events(either, Events={(3, "event"): 2, (row, "date"): "2024-02"})[2]
    assert (merged["date"], merged["date_from"]) == ("2024-02", None)
    assert merged["edited"] == ["date", "mentions"]


def test_of_two_dates_on_merged_rows_that_of_the_events_own_row_counts(book, caplog):
    changes = {(2, "event"): 3, (2, "date"): "2024-01", (3, "date"): "2024-02"}
    assert events(book, Events=changes)[3]["date"] == "2024-02"
    assert "'date' in cell D3 does not count: it is merged with row 4" in caplog.text


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_of_articles_is_left_out(state):
    book = openpyxl.Workbook()
    for name, sheet in (("shown", book.active), ("hidden", book.create_sheet())):
        sheet.append(["id", "sentence", "event"])
        sheet.append([name, "One.", 1])
    sheet.sheet_state = state
    book.save("mine.xlsx")
    assert [each["id"] for each in eventlib.show("mine.xlsx")] == ["shown"]


def test_sentences_typed_into_an_event_go_where_it_goes(book):
    found = events(book, Events={(4, "event"): 9}, Sentences={(7, "event"): 4})
    assert found.keys() == {1, 2, 3, 9} and found[9]["mentions"] == [[0, 2], [1, 2], [2, 0]]


def test_sentences_can_be_retyped_added_and_deleted(book):
    added = {"story_id": "story-1", "document": "a", "position": 1.5, "sentence": "It rained."}
    book.type(Sentences={(15, name): value for name, value in added.items()})
    book.type(Sentences={(9, "sentence"): "Seven died.", (2, "source"): "Agency"})
    book.delete("Sentences", 4, 5, 6, 7)
    story = shown(book)[0]
    first, third, _ = story["documents"]
    assert (first["sentences"][1], first["source"]) == ("It rained.", "Agency")
    assert (third["sentences"][1], story["extract"]) == ("Seven died.", [[1, 1], [0, 0]])
    assert by_number(story)[3]["mentions"] == [[0, 2], [1, 1]]


def test_an_articles_new_date_dates_its_events_again(book):
    assert (
        by_number(shown(book, Sentences={(12, "date"): "2024-04-09"})[1])[2]["date"] == "2024-04-09"
    )
    with pytest.raises(InputError, match=r"differs from .* \(cell G1[34]\)"):
        shown(book, Sentences={(13, "date"): "2024-04-10"})


def test_a_dropped_sentence_that_is_still_in_the_summary_gets_a_notice(book, caplog):
    assert shown(book, Sentences={(9, "event"): 0})[0]["extract"] == STORY["extract"]
    assert "to take it out, clear cell F10" in caplog.text


def test_comments_colours_and_added_sheets_get_notices(book, caplog):
    book.cell("Events", 1, "date").comment = Comment("Is it?", "Kim")
    book.cell("Sentences", 2, "sentence").font = Font(strike=True)
    book.book.create_sheet("Mine").append(["Call the mayor"])
    book.book["About"]["A2"] = "Sent to the desk"
    assert shown(book) == [STORY, OTHER]
    assert "sheet 'About': what is typed in cell A2 is not read" in caplog.text
    for words in ("comments, as in cell D2", "out, as in cell E3", "the sheet 'Mine' is not read"):
        assert words in caplog.text


@pytest.mark.parametrize("damage", ["deleted", "changed"])
def test_a_workbook_that_has_lost_its_record_is_still_read(book, damage, caplog):
    if damage == "deleted":
        del book.book[RECORD_SHEET]
    else:
        book.book[RECORD_SHEET]["A1"] = "zAAAA"
    found = events(book, Events={(4, "name"): "Arrest", (1, "date"): "1951"})
    assert (found[4]["name"], found[1]["date"], found[2]) == ("Arrest", "1951", STORY["events"][1])
    assert ("hidden record is damaged" in caplog.text) == (damage == "changed")


def test_a_label_from_cluster_counts_only_with_its_event(caplog, stored_files):
    eventlib.show([ARTICLE], output="c.xlsx")
    older = shutil.copy(stored_files / "articles_0.2.0.xlsx", "old.xlsx")
    for path in ("c.xlsx", older):
        caplog.clear()
        changes = {(3, "label"): "X", (4, "label"): "X", (4, "event"): 0}
        assert shown(Editing(path), Sentences=changes)[0]["events"] == [1, 0, 2, 0]
        [notice] = caplog.messages
        assert "'label' in cell D4 does not count: it follows from 'event'" in notice


@pytest.mark.parametrize(("stored", "is_read"), [(0, False), (2, True)])
def test_a_formula_counts_only_once_it_has_been_calculated(stored, is_read):
    with xlsxwriter.Workbook("f.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "sentence", "event"])
        sheet.write_row(1, 0, ["a", "One."])
        sheet.write_formula(1, 2, "=1+1", value=stored)
    if is_read:
        assert eventlib.show("f.xlsx")[0]["events"] == [2]
    else:
        with pytest.raises(InputError, match="'event' is a formula with no stored value"):
            eventlib.show("f.xlsx")


def overwritten(caplog):
    """The names of the files, once other stories are written over s.xlsx."""
    caplog.clear()
    eventlib.show([OTHER]).save("s.xlsx")
    assert list(eventlib.show("s.xlsx")) == [OTHER]
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    "edit",
    [
        lambda book: book.type(Events={(1, "name"): "Built"}),
        lambda book: book.type(About={(1, "Mine"): "Call Kim"}),
        lambda book: book.delete("Sentences", 7),
        lambda book: book.book.create_sheet("Mine").append([1]),
        lambda book: setattr(book.cell("Events", 1, "date"), "comment", Comment("Is it?", "Kim")),
        lambda book: setattr(
            book.cell("Events", 1, "date"), "fill", PatternFill("solid", "FF0000")
        ),
    ],
)
def test_an_edited_workbook_is_kept_beside_its_replacement(book, edit, caplog):
    with book:
        edit(book)
    before = Path("s.xlsx").read_bytes()
    assert overwritten(caplog) == ["s-edited-1.xlsx", "s.xlsx"]
    assert Path("s-edited-1.xlsx").read_bytes() == before
    assert caplog.messages == ["s.xlsx has been edited, so the old file is kept as s-edited-1.xlsx"]


def test_no_copy_replaces_another_and_none_is_made_for_nothing(book, caplog, stored_files):
    assert overwritten(caplog) == ["s.xlsx"]
    shown(book)  # Saved, with no change.
    assert overwritten(caplog) == ["s.xlsx"] and not caplog.text
    corrected = shown(book, Events={(1, "name"): "Built"})
    overwritten(caplog)
    eventlib.show(corrected, output="s.xlsx")
    assert overwritten(caplog)[1] == "s-edited-2.xlsx" and "holds corrections" in caplog.text
    for _ in range(2):
        shutil.copy(stored_files / "stories_0.2.0.xlsx", "s.xlsx")
        assert overwritten(caplog)[2:] == ["s-edited-3.xlsx", "s.xlsx"]


def test_an_edit_made_inside_the_archive_is_seen(book, caplog):
    with (
        zipfile.ZipFile(shutil.move("s.xlsx", "old")) as old,
        zipfile.ZipFile("s.xlsx", "w") as new,
    ):
        new.comment = old.comment
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"Six died", b"Ten died"))
    assert "s-edited-1.xlsx" in overwritten(caplog)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_round_trip_through_libreoffice_is_no_edit(book, caplog, tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        "out",
        "s.xlsx",
    ]
    subprocess.run(command, check=True, capture_output=True)
    shutil.move("out/s.xlsx", "s.xlsx")
    assert list(eventlib.show("s.xlsx")) == [STORY, OTHER] and not caplog.text
    assert overwritten(caplog) == ["out", "s.xlsx"]
