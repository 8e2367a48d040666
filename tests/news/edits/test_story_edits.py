"""What each kind of edit does to a story, in detail. The texts are model-written."""

import copy

import pytest
from workbook_editing import OTHER, STORY, Cells, by_number, event

import eventlib
from eventlib.errors import InputError
from eventlib.news.read.workbook import CellError

BUILT, BURST, TOLL, ARREST = STORY["events"]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("books") / "book.xlsx"

    def write(*stories):
        path.unlink(missing_ok=True)
        return Cells(eventlib.show(list(stories), output=path).path)

    return write


@pytest.fixture(scope="module")
def books(written, stored_files):
    """In "corrected", a user has named, dated, noted and chosen before."""
    story = copy.deepcopy(STORY) | {"key_events": [1, 3], "topic": "Dams", "edited": ["summary"]}
    story |= {"for_updates": {"highest_event": 7}, "desk": "Home"}
    story["events"][1] |= {"pick": [2, 1], "follows": [2, 0], "edited": ["pick"]}
    story["events"][2] |= {"date": "2024-02", "date_from": None, "background": True}
    story["events"][2] |= {"name": "Toll", "notes": {"Mine": "Ask"}}
    story["events"][2]["edited"] = ["background", "date", "name"]
    other = OTHER | {"key_events": [1], "edited": ["key_events", "title"]}
    plain, corrected = written(STORY, OTHER), written(story, other)
    return {
        "plain": plain,
        "corrected": corrected,
        "0.2.0": Cells(stored_files / "stories_0.2.0.xlsx"),
    }


@pytest.fixture
def book(books):
    return books["plain"].copy()


@pytest.fixture
def corrected(books):
    return books["corrected"].copy()


@pytest.fixture
def older(books):
    return books["0.2.0"].copy()


@pytest.fixture(params=["plain", "0.2.0", "no record"])
def any_book(request, books):
    if request.param == "no record":
        return books["plain"].copy().without_record()
    return books[request.param].copy()


def events(book, story=0):
    return by_number(book.shown()[story])


def passed_over(caplog):
    """What each notice says does not count, such as "'date' in cell D3"."""
    notices = (message.split(": ")[1] for message in caplog.messages)
    return sorted(each.removesuffix(" does not count") for each in notices)


def test_an_untouched_workbook_is_unchanged(any_book, caplog):
    assert any_book.shown() == [STORY, OTHER] and not caplog.text


def test_earlier_choices_outlast_a_change_of_sentences(corrected):
    story = corrected.type("Sentences", 4, 5, event=0).shown()[0]
    burst, toll = (by_number(story)[number] for number in (2, 3))
    assert (burst["pick"], burst["edited"]) == ([2, 1], ["mentions", "pick"])
    assert "follows" not in burst
    assert (toll["date"], toll["date_from"], toll["background"]) == ("2024-02", None, True)
    assert (toll["name"], toll["notes"]) == ("Toll", {"Mine": "Ask"})
    assert toll["edited"] == ["background", "date", "mentions", "name"]
    assert list(by_number(story))[:2] == [1, 3] and story["key_events"] == [2, 3]
    assert (story["topic"], story["desk"], story["edited"]) == ("Dams", "Home", ["summary"])
    assert story["for_updates"] == {"highest_event": 7}


def test_a_chosen_sentence_gives_the_event_its_date(book):
    book.type("Sentences", 8, sentence="The dam gave way on Sunday.")
    burst = events(book.type("Events", 2, document="c", position=2))[2]
    assert (burst["pick"], burst["date"], burst["date_from"]) == ([2, 1], "2024-03-10", "text")


def test_a_chosen_sentence_that_leaves_its_event_is_replaced(corrected):
    burst = events(corrected.type("Sentences", 8, event=0))[2]
    assert burst == event([[0, 0], [1, 0]], 1, "2024-03-11", number=2, edited=["mentions", "pick"])


def test_what_a_pick_follows_moves_with_its_sentence(corrected):
    burst = events(corrected.type("Sentences", 7, position=1.5).delete("Sentences", 11))[2]
    assert "follows" not in burst
    corrected.type("Sentences", 7, position=1)
    corrected.type("Sentences", 15, story_id="story-1", document="c", position=0.5, sentence="Hi.")
    burst = events(corrected)[2]
    assert (burst["pick"], burst["follows"]) == ([2, 2], [2, 1])


def test_a_name_and_a_note_can_be_cleared(corrected):
    toll = events(corrected.type("Events", 3, name=None, Mine=None))[3]
    assert "name" not in toll and "notes" not in toll


def test_a_retyped_name_comes_before_one_under_event(corrected):
    corrected.type("Events", 3, event="Deaths").type("Events", 4, event="Held", name="Arrest")
    found = events(corrected)
    assert (found[3]["name"], found[4]["name"]) == ("Deaths", "Arrest")


def test_two_names_for_one_event_are_refused_at_the_second(corrected):
    with pytest.raises(InputError, match=r"both 'Toll' and 'Burst'.*\(cell C3\)"):
        corrected.type("Events", 2, event=3, name="Burst").shown()


def test_events_of_one_name_merge_with_the_notes_and_flags_of_both(corrected):
    story = corrected.type("Events", 4, name="TOLL", Mine="Ring").shown()[0]
    toll = by_number(story)[3]
    assert toll["mentions"] == sorted(TOLL["mentions"] + ARREST["mentions"])
    assert (toll["name"], toll["notes"]) == ("Toll", {"Mine": "Ask; Ring"})
    assert [list(by_number(story))[at] for at in story["key_events"]] == [3, 2]
    assert story["edited"] == ["summary"]


def test_new_events_take_numbers_that_none_has_had(book, corrected):
    for each in (book, corrected):
        each.type("Sentences", 7, event="Byline").type("Sentences", 6, event="Copy")
    assert {n: e["name"] for n, e in events(book).items() if n > 4} == {5: "Copy", 6: "Byline"}
    assert {n: e["name"] for n, e in events(corrected).items() if n > 4} == {8: "Copy", 9: "Byline"}
    assert "for_updates" not in book.shown()[0]
    assert max(events(book.type("Sentences", 3, event=20))) == 22


def test_the_number_of_a_dropped_last_event_is_remembered(any_book, caplog):
    story = any_book.type("Events", 4, event=0).shown()[0]
    assert story == STORY | {
        "events": STORY["events"][:3],
        "edited": ["events"],
        "for_updates": {"highest_event": 4},
    }
    assert not caplog.text


def test_flags_are_marked_on_their_events(book):
    story = book.type("Events", 1, background="no").type("Events", 2, key_event=True).shown()[0]
    assert story["events"][0] == BUILT | {"background": False, "edited": ["background"]}
    assert story["events"][1] == BURST | {"edited": ["key_event"]}
    assert (story["key_events"], story["edited"]) == ([1], ["key_events"])


def test_a_date_cannot_be_made_a_guess(book, caplog):
    assert book.type("Events", 2, date_is_guess=True).shown() == [STORY, OTHER]
    assert passed_over(caplog) == ["'date_is_guess' in cell R3"]


def test_a_redated_event_takes_its_place_in_time_and_an_undated_one_goes_last(any_book):
    any_book.type("Events", 1, date=None).type("Events", 4, date="2024-03")
    assert list(events(any_book)) == [4, 2, 3, 1]


@pytest.mark.parametrize(
    ("cells", "pick", "notices"),
    [
        ({"document": "b"}, [1, 0], []),
        ({"document": "b", "best_sentence": "My words."}, [1, 0], ["'best_sentence' in cell I3"]),
        ({"document": "c", "position": 2, "best_sentence": "The dam gave way."}, [2, 1], []),
        ({"position": 3, "best_sentence": "The dam gave way."}, [2, 1], []),
        ({"position": 3}, [0, 0], ["'position' in cell K3"]),
        ({"document": "c"}, [0, 0], ["'document' in cell J3"]),
        ({"document": "c", "position": 3}, [0, 0], ["'position' in cell K3"]),
    ],
)
def test_only_one_of_its_own_sentences_shows_an_event(book, cells, pick, notices, caplog):
    assert events(book.type("Events", 2, **cells))[2]["pick"] == pick
    assert passed_over(caplog) == notices


def test_of_two_sentences_with_the_pasted_words_the_first_is_shown(corrected):
    corrected.type("Events", 2, best_sentence="A dam burst on Monday.")
    assert events(corrected)[2]["pick"] == [0, 0]


def test_edits_to_an_event_with_no_sentence_left_are_named(book, caplog):
    book.type("Sentences", 3, 6, event=0)
    book.type("Events", 4, event=9, name="Arrest", date="2020", key_event=True)
    assert events(book).keys() == {1, 2, 3}
    assert passed_over(caplog) == [
        *("'date' in cell D5", "'event' in cell B5", "'key_event' in cell Q5", "'name' in cell C5")
    ]


def test_cells_with_the_same_fault_share_a_notice(book, caplog):
    book.type("Events", 1, 2, 3, 4, 5, sources=9).type("Events", 2, event_as_found=8).shown()
    assert passed_over(caplog) == [
        "'event_as_found' in cell O3",
        "'sources' in cells G2, G3, G4, G5, G6",
    ]


def test_a_row_added_for_an_unknown_story_is_named(any_book, caplog):
    assert any_book.type("Events", 7, story_id="story-9", event="New").shown() == [STORY, OTHER]
    assert passed_over(caplog) == ["'story_id' in cell A8"]


def test_an_added_row_gives_a_split_event_its_name_note_and_story_title(any_book):
    any_book.type("Events", 7, story_id="story-2", event=3, name="Shut", Mine=1, story_title="Mill")
    first, second = any_book.type("Sentences", 14, event=3).shown()
    added = by_number(second)[3]
    assert (added["mentions"], added["name"], added["notes"]) == ([[1, 0]], "Shut", {"Mine": 1})
    assert (first, second["title"]) == (STORY, "Mill")


def test_a_title_cannot_be_cleared(book, caplog):
    assert book.type("Events", 2, story_title=None).shown() == [STORY, OTHER]
    assert passed_over(caplog) == ["'story_title' in cell N3"]


@pytest.mark.parametrize(("title", "rows"), [("Events", (5, 6)), ("Sentences", (12, 13, 14))])
def test_a_story_is_renamed_on_either_sheet(book, title, rows, caplog):
    first, second = book.type(title, *rows, story_id="Mill").shown()
    assert second == OTHER | {"id": "Mill"} and not caplog.text
    assert first == STORY | {"for_updates": {"highest_id": 2}}


def test_a_story_whose_sentences_are_deleted_is_left_out_and_remembered(book, caplog):
    [story] = book.delete("Sentences", 12, 13, 14).shown()
    assert (story["for_updates"]["highest_id"], len(story["for_updates"]["removed"])) == (2, 3)
    [notice] = caplog.messages
    assert "sheet 'Events': story 'story-2' has no sentences" in notice
    caplog.clear()
    assert book.delete("Events", 5, 6).shown() == [story] and not caplog.text
    with pytest.raises(InputError, match="'Sentences': there is no article left"):
        book.delete("Sentences", *range(1, 12)).shown()


def test_merged_stories_keep_key_events_and_edits_and_leave_room_for_typed_numbers(corrected):
    corrected.type("Sentences", 12, 13, 14, story_id="story-1")
    [story] = corrected.shown()
    numbers = list(by_number(story))
    assert [numbers[at] for at in story["key_events"]] == [2, 4, 9]
    assert story["edited"] == ["documents", "key_events", "summary"]
    assert list(events(corrected.copy().type("Sentences", 7, event=30)))[-2:] == [31, 32]
    assert list(events(corrected.copy().type("Events", 4, event=40)))[-2:] == [41, 42]
    assert events(corrected.type("Sentences", 13, event=50))[50]["mentions"] == [[4, 1]]


def test_the_story_that_is_joined_keeps_its_numbers_title_and_summary_first(any_book):
    [story] = any_book.type("Sentences", *range(1, 12), story_id="story-2").shown()
    assert [each["id"] for each in story["documents"]] == list("efabcd")
    assert list(by_number(story)) == [3, 4, 5, 6, 1, 2]
    assert (story["title"], story["extract"]) == ("Mill shuts", [[0, 0], [4, 2], [2, 0]])


def test_numbers_typed_in_a_story_that_moves_whole_are_still_its_own(book):
    book.type("Sentences", 12, 13, 14, story_id="story-1").type("Sentences", 13, event=1)
    assert events(book)[5]["mentions"] == [[4, 0], [4, 1], [5, 0]]


def test_summaries_of_merged_stories_can_be_numbered_as_one(book):
    book.type("Sentences", 12, 13, 14, story_id="story-1").type("Sentences", 12, summary_order=1.5)
    [story] = book.shown()
    assert (story["extract"], story["edited"]) == (
        [[2, 2], [4, 0], [0, 0]],
        ["documents", "summary"],
    )


def test_a_story_that_is_split_off_takes_the_title_of_its_first_article(book, caplog):
    book.type("Sentences", 7, 8, 9, 10, story_id="New", title="Dam was old")
    first, _, third = book.shown()
    assert (first["title"], third["title"]) == ("Dam bursts", "Dam was old")
    assert (first["edited"], first["extract"]) == (["documents", "events"], [[0, 0]])
    assert not caplog.text
    first, _, third = book.type("Events", 1, story_id="New", story_title="History").shown()
    assert third["title"] == "History"


def test_an_article_can_be_added_as_a_story_of_its_own(book):
    cells = {"document": "g", "position": 1, "sentence": "It snowed.", "event": 1, "topic": "Snow"}
    added = book.type("Sentences", 15, story_id="Weather", **cells).shown()[2]
    assert (added["id"], added["title"], added["topic"]) == ("Weather", "Weather", "Snow")
    assert added["documents"] == [{"id": "g", "topic": "Snow", "sentences": ["It snowed."]}]
    assert (added["events"][0]["mentions"], added["edited"]) == ([[0, 0]], ["documents"])


def test_without_the_events_sheet_the_sentences_still_count(book, caplog):
    del book.grids["Events"]
    found = events(book.type("Sentences", 3, 6, event=3))
    assert (found[1], found[2], found[3]["mentions"][:2]) == (BUILT, BURST, [[0, 1], [0, 2]])
    assert caplog.messages[0].startswith("book.xlsx: the sheet 'Events' is missing")
    del book.grids["Sentences"]
    with pytest.raises(InputError, match="book.xlsx: the sheet 'Sentences' is missing"):
        book.shown()


@pytest.mark.parametrize(
    ("title", "column"),
    [
        *(("Events", name) for name in ("story_id", "event")),
        *(("Sentences", name) for name in ("story_id", "document", "position", "sentence")),
    ],
)
def test_a_column_that_tells_rows_apart_cannot_be_deleted(book, title, column):
    with pytest.raises(InputError, match=f"'{title}': the column '{column}' is missing"):
        book.delete_columns(title, column).shown()


@pytest.mark.parametrize(
    ("row", "cells", "message"),
    [
        (2, {"document": None}, r"row 3: every row needs a 'document' \(cell B3\)"),
        (2, {"story_id": " "}, r"needs a 'story_id' \(cell A3\)"),
        (1, {"story_id": "story-2"}, r"article 'a' needs the same 'story_id' \(cell A2\)"),
        (3, {"story_id": "story-2"}, r"\(cell A4\)"),
        (2, {"position": None}, r"needs a 'position'.*\(cell C3\)"),
        (3, {"position": 2}, r"position 2 twice \(cell C4\)"),
        (
            2,
            {"sentence": CellError("#REF!")},
            r"'sentence' holds the spreadsheet error #REF! \(cell E3\)",
        ),
        (2, {"event": 1.5}, r"'1.5' is not a name or a whole number from 0 \(cell D3\)"),
    ],
)
def test_an_unclear_sentence_row_is_refused_with_its_cell(book, row, cells, message):
    with pytest.raises(InputError, match=message):
        book.type("Sentences", row, **cells).shown()


def test_an_articles_date_that_cannot_be_read_is_named(book, caplog):
    book.type("Sentences", 14, date="soon").shown()
    assert "row 15" in caplog.text and "'soon'" in caplog.text


def test_a_renamed_article_keeps_its_events(book):
    story = book.type("Sentences", 7, 8, 9, 10, document="times").shown()[0]
    assert story["documents"][2] == STORY["documents"][2] | {"id": "times"}
    assert story["events"] == STORY["events"]


def test_a_pasted_copy_of_an_article_is_a_new_article(book):
    cells = {"story_id": "story-2", "position": 1, "sentence": "The mill has now shut."}
    story = book.type("Sentences", 15, document="g", **cells).shown()[1]
    assert story["documents"] == [
        *OTHER["documents"],
        {"id": "g", "sentences": [cells["sentence"]]},
    ]


def test_a_copy_that_is_declared_an_original_counts_as_a_source(book, caplog):
    assert book.type("Sentences", 4, 5, copy_of=None).shown() == [STORY, OTHER]
    assert passed_over(caplog) == ["'copy_of' in cell I5"]
    found = events(book.type("Sentences", 6, copy_of=None))
    assert [found[number]["sources"] for number in (1, 2, 3, 4)] == [1, 3, 3, 2]


def test_a_users_column_is_a_field_of_the_article_if_its_rows_agree(book):
    book.type("Sentences", 1, 2, 3, 4, desk="Home").type("Sentences", 8, Headline="Old dam")
    a, b, c, _ = book.type("Sentences", 10, sentence=1950).shown()[0]["documents"]
    assert a == STORY["documents"][0] | {"desk": "Home"}
    assert b == STORY["documents"][1] | {"sentence_fields": {"desk": ["Home", None, None]}}
    assert (c["Headline"], c["sentences"][3]) == ("Old dam", "1950")


def test_an_articles_own_fields_follow_their_columns(written):
    fields = {"desk": "Home", "event": "Fair", "likely_date": "2024-04-01"}
    tones = {"sentence_fields": {"tone": ["calm", "calm"], "position": [3, 7]}}
    story = OTHER | {"documents": [OTHER["documents"][0] | fields | tones, OTHER["documents"][1]]}
    book = written(story)
    assert book.shown() == [story]
    book.delete_columns("Sentences", "desk").type("Sentences", 1, 2, date="2024-04-03", tone="sad")
    assert book.shown()[0]["documents"][0] == OTHER["documents"][0] | {
        "date": "2024-04-03",
        "event": "Fair",
        "sentence_fields": {"tone": ["sad", "sad"], "position": [3, 7]},
    }


def test_the_positions_left_after_a_deletion_are_kept(book):
    article = book.delete("Sentences", 7).shown()[0]["documents"][2]
    assert article["sentence_fields"] == {"position": [2, 3, 4]}


def test_two_stories_may_have_articles_of_one_name(written):
    renamed = [each | {"id": name} for each, name in zip(OTHER["documents"], "ab", strict=True)]
    stories = [STORY, OTHER | {"documents": renamed}]
    assert written(*stories).shown() == stories


def test_unnamed_and_repeated_columns_are_kept_as_notes(book):
    header = book.row("Events", 0)
    book.type("Events", 1, x="one", y="two", z="three", Mine="four")
    header[-4:-1] = [None, "Date", "Mine"]
    notes = {"column V": "one", "Date W": "two", "Mine": "three", "Mine Y": "four"}
    assert events(book)[1] == BUILT | {"notes": notes}


def test_a_note_that_is_an_uncalculated_formula_is_named(book, caplog):
    assert book.type("Events", 1, Mine="#NO STORED VALUE!").shown() == [STORY, OTHER]
    assert passed_over(caplog) == ["'Mine' in cell V2"]


def test_headers_are_read_in_any_case_and_with_spaces(any_book, caplog):
    for title in ("Events", "Sentences"):
        header = any_book.row(title, 0)
        header[:] = [name.replace("_", " ").title() for name in header]
    assert any_book.shown() == [STORY, OTHER] and not caplog.text


@pytest.mark.parametrize(("retyped", "is_read"), [(3, True), (4, False)])
def test_a_renamed_column_is_known_by_half_of_its_values(book, retyped, is_read):
    book.type("Events", *range(1, retyped + 1), date="1999").type("Events", 0, date="When")
    first = events(book)[1]
    assert (first["date"], "notes" in first) == (("1999", False) if is_read else ("1950", True))


def test_notes_in_the_place_of_a_column_that_was_empty_are_notes(book):
    book.type("Events", 1, edited="Ask").type("Events", 0, edited="Mine")
    assert events(book)[1] == BUILT | {"notes": {"Mine": "Ask"}}


def test_an_emptied_sheet_is_refused(book):
    with pytest.raises(InputError, match="'story_id' is missing; put that name back in row 1"):
        book.delete("Events", *range(7)).shown()


def test_a_sheet_of_ones_own_is_not_taken_for_a_deleted_one(book, caplog):
    book.grids["Mine"] = book.grids.pop("Events")
    del book.row("Mine", 0)[13:]
    book.shown()
    assert "'Events' is missing" in caplog.text and "'Mine' is not read" in caplog.text


def test_without_a_record_only_what_is_beside_the_about_text_is_a_users(older, caplog):
    older.row("About", 2).append("Kim")
    older.shown()
    assert "what is typed in cell B3 is not read" in caplog.text


def test_without_a_record_the_visible_marks_and_key_events_are_kept(corrected):
    story = corrected.without_record().shown()[0]
    assert [list(by_number(story))[at] for at in story["key_events"]] == [2, 4]
    toll = by_number(story)[3]
    assert (toll["date"], toll["background"], toll["name"]) == ("2024-02", True, "Toll")
    assert (toll["edited"], by_number(story)[2]["pick"]) == (["background", "date", "name"], [2, 1])


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda b: b.type("Sentences", 3, 6, event=9), {9: ARREST["mentions"]}),
        (
            lambda b: b.type("Sentences", 3, 6, event=9).type("Events", 4, event=9),
            {9: [[0, 2], [1, 2]]},
        ),
        (lambda b: b.type("Events", 4, event=9), {9: ARREST["mentions"]}),
        (lambda b: b.type("Sentences", 3, event=9), {4: [[1, 2]], 9: [[0, 2]]}),
        (lambda b: b.type("Sentences", 3, event=0), {4: [[1, 2]]}),
        (lambda b: b.type("Sentences", 7, event=4), {4: [[0, 2], [1, 2], [2, 0]]}),
    ],
)
def test_a_renumbered_event_keeps_its_name_in_any_workbook(any_book, edit, expected, caplog):
    found = events(edit(any_book.type("Events", 4, name="Arrest")))
    assert {n: each["mentions"] for n, each in found.items() if n > 3} == expected
    assert [n for n, each in found.items() if "name" in each] == [min(expected)]
    is_changed = expected[min(expected)] != ARREST["mentions"]
    assert found[min(expected)]["edited"] == (["mentions", "name"] if is_changed else ["name"])
    assert not caplog.text


def test_numbers_swapped_on_both_sheets_keep_each_event_whole(any_book):
    any_book.type("Events", 1, event=4).type("Events", 4, event=1)
    found = events(any_book.type("Sentences", 10, event=4).type("Sentences", 3, 6, event=1))
    assert [(found[n]["mentions"], found[n]["date"]) for n in (4, 1)] == [
        (each["mentions"], each["date"]) for each in (BUILT, ARREST)
    ]


def test_an_older_workbook_without_its_hidden_columns_counts_every_date_as_typed(older):
    found = events(older.delete_columns("Events", "event_as_found", "date_as_found"))
    assert found[1] == BUILT | {"date_from": None, "edited": ["date"]}
    assert [each["mentions"] for each in found.values()] == [e["mentions"] for e in STORY["events"]]


def test_merged_stories_with_one_title_cannot_be_parted_in_an_older_workbook(older):
    older.type("Events", 5, 6, story_id="story-1", story_title="Dam bursts")
    with pytest.raises(InputError, match=r"cannot be told apart.*\(cell A6\)"):
        older.type("Sentences", 12, 13, 14, story_id="story-1").shown()


def test_a_copied_row_is_an_added_one(any_book):
    any_book.row("Events", 7).extend(any_book.row("Events", 3))
    found = events(any_book.type("Events", 7, event=9, name="Six").type("Sentences", 9, event=9))
    assert (found[9]["mentions"], found[9]["name"]) == ([[2, 2]], "Six")
    assert found[3]["mentions"] == [[0, 1], [1, 1]] and "name" not in found[3]


@pytest.mark.parametrize(("row", "notices"), [(1, 1), (2, 1), (4, 0)])
def test_a_gap_in_an_older_workbooks_numbers_is_named_once(older, row, notices, caplog):
    assert events(older.delete("Events", row)).keys() == {1, 2, 3, 4}
    assert [f"event {row} of story-1 has no row" in each for each in caplog.messages] == [
        True
    ] * notices


def test_a_story_may_be_left_with_no_event(book):
    second = book.type("Events", 5, 6, event=0).shown()[1]
    assert (second["events"], second["for_updates"]) == ([], {"highest_event": 2})


def test_an_articles_date_is_not_guessed_where_day_and_month_could_be_swapped(book):
    with pytest.raises(InputError, match="3/4/2024"):
        book.type("Sentences", 14, date="3/4/2024").shown()


def test_a_title_typed_on_one_row_parts_no_story_in_any_workbook(any_book, caplog):
    first, second = any_book.type("Events", 4, story_title="The flood").shown()
    assert first == STORY | {"title": "The flood", "edited": ["title"]}
    assert second == OTHER and not caplog.text


def test_an_older_workbook_is_known_by_its_columns_and_its_sheets_may_be_renamed(older):
    older.grids["Timeline"], older.grids["Texts"] = map(older.grids.pop, ("Events", "Sentences"))
    assert older.opened().kind == "story" and older.shown() == [STORY, OTHER]
    older.delete_columns("Timeline", "best_sentence")
    assert older.opened().kind == "story"
    del older.grids["Timeline"]
    assert older.opened().kind is None
    older.grids["Sentences"] = older.grids["Texts"]
    assert older.opened().kind == "article"


def test_the_first_column_can_be_renamed_too(book):
    assert book.type("Events", 0, story_id="Story").shown() == [STORY, OTHER]
