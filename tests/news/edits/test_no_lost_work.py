"""No article, edit or built-up result is lost without a word. The texts are model-written."""

import json
import shutil
import threading
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from workbook_editing import OTHER, STORY, Editing, by_number

import eventlib
from eventlib.cli import main
from eventlib.errors import InputError
from eventlib.news.edits import replacing

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

BACKGROUND = [
    "Divers searched the hull through the night.",
    "The ferry had passed an inspection in the spring, its owners said.",
    "The harbour stays closed to small boats.",
]
HEADLINES = [
    "A bus overturned in Jos on Monday, killing four people.",
    "A boiler exploded in Kano on Tuesday, killing 12 people.",
    "Gunmen shot dead two policemen in Mosul on Wednesday.",
    "A house fire in Leeds on Thursday killed three people.",
]


def day(number, *records):
    """Each day's file has the same name, and its items have no ids."""
    path = Path(f"day{number}", "feed.jsonl")
    path.parent.mkdir()
    dated = ({"date": f"2024-03-0{4 + number}", "source": "Tide"} | each for each in records)
    path.write_text("".join(json.dumps(each) + "\n" for each in dated))
    return path


def copies():
    return sorted(path.name for path in Path().glob("*-edited-*"))


def test_a_follow_up_that_shares_its_background_is_added():
    first = day(
        0, {"sentences": ["A ferry capsized near Lagos on Monday, killing three.", *BACKGROUND]}
    )
    risen = "The death toll from Monday's ferry capsizing near Lagos rose to 11 on Tuesday."
    second = day(1, {"sentences": [risen, *BACKGROUND]})
    updated = eventlib.incidents([eventlib.incidents(first), second])
    assert {each["id"] for row in updated for each in row["documents"]} == {"feed-1", "feed-1-2"}
    assert max(row["killed"]["max"] for row in updated) == 11


@pytest.mark.parametrize("text", ["", "Read more on our site."])
def test_every_new_headline_of_a_feed_is_added_once(text):
    items = [{"title": headline, "text": text} for headline in HEADLINES]
    days = [day(3, *items[:2]), day(4, *(each | {"date": "2024-03-07"} for each in items[1:]))]
    eventlib.story(days[0], output="s.xlsx")
    for _ in range(2):
        eventlib.story([Path("s.xlsx"), days[1]], output="s.xlsx")
    titles = [each["title"] for story in eventlib.show("s.xlsx") for each in story["documents"]]
    assert sorted(titles) == sorted(HEADLINES)


def test_the_same_headline_on_another_day_is_another_article():
    first, second = (day(number, {"text": HEADLINES[0]}) for number in (0, 5))
    stories = eventlib.story([eventlib.story(first), second])
    assert sum(len(story["documents"]) for story in stories) == 2


@pytest.mark.parametrize("cell", [{"sentence": "Divers gave up."}, {"date": "2024-03-09"}])
@pytest.mark.parametrize("size", [1, 3])
def test_an_article_that_a_user_has_retyped_does_not_come_back_as_it_was(cell, size):
    given = day(0, {"sentences": BACKGROUND[:size]})
    with Editing(eventlib.story(given, output="s.xlsx").path) as book:
        book.type(Sentences={(1, name): value for name, value in cell.items()})
    for _ in range(2):
        eventlib.story([Path("s.xlsx"), given], output="s.xlsx")
    assert [len(story["documents"]) for story in eventlib.show("s.xlsx")] == [1]


@pytest.mark.parametrize("form", ["csv", "tsv", "jsonl", "json", "html", "txt"])
def test_an_edited_file_is_kept_and_an_unedited_one_is_replaced(form, caplog):
    path = Path(f"out.{form}")
    for story in (STORY, OTHER, STORY):
        eventlib.show([story], output=path)
    assert not copies()
    path.write_bytes(edited := path.read_bytes().replace(b"Dam bursts", b"My title"))
    eventlib.show([STORY], output=path)
    assert copies() == [f"out-edited-1.{form}"] and Path(copies()[0]).read_bytes() == edited
    assert "has been edited, so the old file is kept as" in caplog.text


def test_a_file_that_is_not_known_to_be_ours_is_kept_even_with_no_cache(monkeypatch):
    Path("out.csv").write_text("mine")
    monkeypatch.setenv("EVENTLIB_CACHE", "out.csv/cache")
    eventlib.show([STORY], output="out.csv")
    assert Path("out-edited-1.csv").read_text() == "mine"


@pytest.mark.parametrize("form", ["xlsx", "jsonl"])
def test_a_result_that_updates_built_up_is_kept_when_a_first_run_replaces_it(form):
    first, second = (day(n, {"text": HEADLINES[n]}) for n in (0, 1))
    built = eventlib.story([eventlib.story([eventlib.story(first), second]), second])
    assert '"new"' not in json.dumps(list(built))
    before = built.save(f"s.{form}").path.read_bytes()
    eventlib.story(second, output=f"s.{form}")
    assert [Path(name).read_bytes() for name in copies()] == [before]


def test_a_workbook_that_release_0_3_0_built_up_is_kept(stored_files):
    shutil.copy(stored_files / "0.3.0" / "stories.xlsx", "s.xlsx")
    eventlib.show([OTHER], output="s.xlsx")
    assert copies() == ["s-edited-1.xlsx"]


def test_updates_that_keep_the_edits_make_no_copy_and_one_that_cannot_makes_one():
    eventlib.show([STORY], output="s.xlsx")
    for number, headline in enumerate(HEADLINES):
        with Editing("s.xlsx") as book:
            book.type(Events={(1, "notes"): f"Day {number}"})
            if number == 2:
                book.cell("Events", 1, "date").comment = Comment("Is it?", "Kim")
        given = [Path("s.xlsx"), day(number, {"text": headline})]
        eventlib.story(given, output="s.xlsx")
        eventlib.show("s.xlsx", output="clean.xlsx")
        assert len(copies()) == (number >= 2)
    assert by_number(eventlib.show("s.xlsx")[0])[1]["notes"] == {"notes": "Day 3"}


def test_of_two_updates_of_one_workbook_the_later_is_refused():
    eventlib.show([STORY], output="s.xlsx")
    one, other = (eventlib.story([Path("s.xlsx"), day(n, {"text": HEADLINES[n]})]) for n in (0, 1))
    saved = one.save("s.xlsx").path.read_bytes()
    with pytest.raises(InputError, match="s.xlsx was changed after this update had read it"):
        other.save("s.xlsx")
    assert Path("s.xlsx").read_bytes() == saved and not list(Path().glob(".eventlib*"))
    one[0]["title"] = "Mine"
    assert eventlib.show(one.save("s.xlsx").path)[0]["title"] == "Mine"


def test_no_run_comes_between_anothers_check_and_its_writing(monkeypatch):
    pytest.importorskip("fcntl")
    path, refusals = Path("s.xlsx"), []
    path.write_text("old")
    basis = replacing.Basis(True, path, replacing.file_digest(path), is_all_kept=True)

    def rival():
        with pytest.raises(InputError) as refusal:
            replacing.save_output(path, ["rival"], basis)
        refusals.append(refusal)

    def guard_and_let_the_rival_in(*arguments):
        monkeypatch.setattr(replacing, "_guard", guard)
        guard(*arguments)
        thread.start()
        thread.join(0.3)

    guard, thread = replacing._guard, threading.Thread(target=rival)
    monkeypatch.setattr(replacing, "_guard", guard_and_let_the_rival_in)
    replacing.save_output(path, ["first"], basis)
    thread.join()
    assert (path.read_text(), len(refusals)) == ("first", 1)


@pytest.fixture
def incidents():
    return eventlib.incidents(
        [{"date": "2024-03-07", "sentences": [text]} for text in HEADLINES[:2]]
    )


@pytest.mark.parametrize("doubt", [None, "?", "??", "unknown"])
def test_a_row_with_a_blank_or_a_doubt_for_its_number_stays_with_its_note(doubt, incidents, caplog):
    with Editing(eventlib.show([STORY], output="s.xlsx").path) as book:
        book.type(Events={(4, "event"): doubt, (4, "notes"): "Ask"})
    assert eventlib.show("s.xlsx")[0]["events"][3] == STORY["events"][3] | {
        "notes": {"notes": "Ask"}
    }
    assert "'event' in cell B5 does not count: the row is kept as it was" in caplog.text
    with Editing(incidents.save("i.xlsx").path) as book:
        book.type(
            Incidents={(1, "id"): doubt, (1, "notes"): "Ask"}, Reports={(2, "incident"): doubt}
        )
    assert list(eventlib.show("i.xlsx")) == [
        incidents[0] | {"notes": {"notes": "Ask"}},
        incidents[1],
    ]
    assert "'id' in cell A2 does not" in caplog.text and "'incident' in cell A3 does" in caplog.text


def test_a_doubt_keeps_a_sentence_in_its_event_and_a_blank_takes_it_out(caplog):
    with Editing(eventlib.show([STORY], output="s.xlsx").path) as book:
        book.type(Sentences={(3, "event"): "?", (6, "event"): None})
    assert eventlib.show("s.xlsx")[0]["events"][3]["mentions"] == [[0, 2]]
    assert "'event' in cell D4 does not count" in caplog.text


def test_a_row_that_is_cleared_whole_drops_its_event():
    with Editing(eventlib.show([STORY], output="s.xlsx").path) as book:
        seen = [name for name in book.header("Events") if not name.endswith("_as_found")]
        book.type(Events={(4, name): None for name in seen})
    assert eventlib.show("s.xlsx")[0]["events"] == STORY["events"][:3]


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("Events", {"story_id": "story-1", "name": "Inquest", "date": "2024-05"}),
        ("Events", {"story_id": "story-1", "event": "?", "best_sentence": "My words."}),
        ("Events", {"story_id": "story-1", "event": 0, "name": "Inquest"}),
        ("Events", {"notes": "Add the inquest"}),
        ("Incidents", {"place": "Ur", "killed": 3}),
        ("Reports", {"document": "article-1", "sentences": "1"}),
        ("Reports", {"incident": 1, "killed": 3}),
    ],
)
def test_an_added_row_that_cannot_count_is_named_and_kept_in_a_copy(
    title, cells, incidents, caplog
):
    command, results = (
        ("story", eventlib.show([STORY])) if title == "Events" else ("incidents", incidents)
    )
    with Editing(results.save("w.xlsx").path) as book:
        book.type(**{title: {(8, name): value for name, value in cells.items()}})
    assert main([command, "w.xlsx", "-o", "w.xlsx"]) == 0
    assert f"sheet {title!r}, row 9: " in caplog.text and copies() == ["w-edited-1.xlsx"]


def test_each_sheet_has_a_column_for_notes_within_its_filter(incidents):
    for results in (eventlib.show([STORY]), incidents):
        book = Editing(results.save("w.xlsx").path)
        for sheet in filter(lambda sheet: sheet.auto_filter.ref, book.book):
            assert "notes" in [cell.value for cell in sheet[sheet.auto_filter.ref][0]]


def test_text_that_reads_like_a_spreadsheets_error_is_read_back():
    story = OTHER | {"documents": [each | {"source": "#N/A"} for each in OTHER["documents"]]}
    assert list(eventlib.show(eventlib.show([story], output="s.xlsx").path)) == [story]


def test_a_field_too_long_for_a_cell_is_refused_with_its_article():
    first, second = OTHER["documents"]
    story = OTHER | {"documents": [first, second | {"html": "x" * 32_768}]}
    with pytest.raises(InputError, match="document 'f': a value of 'html' has 32,768 characters"):
        eventlib.show([story], output="s.xlsx")


@pytest.mark.parametrize("command", ["story", "incidents", "cluster", "order"])
def test_our_own_text_in_a_folder_is_no_article(command):
    folder = day(0, {"text": " ".join([HEADLINES[0], *BACKGROUND])}).parent
    before = list(eventlib.story(folder))
    getattr(eventlib, command)(folder, output=folder / "out.txt")
    if command != "order":
        shutil.move(folder / "out.txt", folder / "moved.txt")
    assert list(eventlib.story(folder)) == before
