"""Workbooks and tables, and `show` on a workbook that has been corrected."""

import csv
import datetime
import random
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest
from workbook_editing import STORY, Editing, event

import eventlib
from eventlib.errors import InputError
from eventlib.news.write import xlsx

AWKWARD = ["=1+1", "+2 fell.", "'=quoted", "007", "1e5", "TRUE", "_x000B_ a\x0bb", "<b>é😀"]
AWKWARD += ["<r>Q&A</r>", "<r></r>"]


ARTICLE = {"id": "a", "sentences": ["One.", "Two.", "Three.", "Four."], "events": [1, 0, 2, 3]}


pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def edited(record, **sheets):
    """A workbook in which cells, given as (row below the header, column): value, are changed."""
    eventlib.show([record], output="book.xlsx")
    with Editing("book.xlsx") as book:
        book.type(**sheets)
    return "book.xlsx"


def events_after(**sheets):
    """Each event by its name or number."""
    events = eventlib.show(edited(STORY, **sheets))[0]["events"]
    return {e.get("name") or e.get("number", place): e for place, e in enumerate(events, 1)}


def test_a_story_is_shown_as_it_is_and_survives_its_workbook():
    assert list(eventlib.show([STORY])) == [STORY]
    assert list(eventlib.show(edited(STORY))) == [STORY]


@pytest.mark.parametrize("form", ["workbook", "frame"])
def test_order_and_score_take_each_summary_from_a_table_of_stories(form):
    other = {
        "id": "story-2",
        "documents": [{"id": "e", "sentences": ["Rain fell.", "It was cold.", "Roads shut."]}],
        "extract": [[0, 2], [0, 0]],
        "events": [event([[0, 0]], 1, "2024")],
    }
    stories = eventlib.show([STORY, other])
    stories.save("book.xlsx")
    table = "book.xlsx" if form == "workbook" else stories.to_frame("sentences")
    ordered = eventlib.order(table, method="position")
    assert [(each["id"], each["extract"]) for each in ordered] == [
        ("story-1", [[0, 0], [2, 2]]),
        ("story-2", [[0, 0], [0, 2]]),
    ]
    assert eventlib.score(stories, table)["tau"] == 1
    assert eventlib.score(table, ordered, task="order")["tau"] == -1


@pytest.mark.parametrize("command", ["show", "order", "cluster", "story"])
def test_a_table_of_events_is_refused_with_advice_that_works(command):
    eventlib.show([STORY], output="events.csv")
    with pytest.raises(InputError, match=r"have `story` write \.xlsx or \.jsonl"):
        getattr(eventlib, command)("events.csv")


def test_tables_of_a_story_have_a_row_an_event_or_a_sentence():
    stories = eventlib.show([STORY])
    with stories.save("events.csv").path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(r["date"], r["sources"], r["in_summary"]) for r in rows[1::2]] == [
        ("2024-03-11", "2", "True"),
        ("2024-03-12", "1", "False"),
    ]
    assert list(stories.to_frame().best_sentence) == [row["best_sentence"] for row in rows]
    assert list(stories.to_frame("sentences").event[:10]) == [2, 3, 4, 2, 3, 4, 0, 2, 3, 1]
    empty = eventlib.show([STORY | {"events": []}])
    assert list(empty.to_frame()) == list(rows[0])
    assert eventlib.show(empty.save("empty.xlsx").path)[0]["events"] == []


@pytest.mark.parametrize(
    ("sheets", "label"),
    [
        ({"Sentences": {(row, "event"): 2 for row in (2, 5, 9)}}, 2),
        ({"Events": {(3, "event"): 2}}, 2),
        ({"Events": {(3, "event"): 2}, "Sentences": {(2, "event"): 2}}, 2),
        ({"Events": {(2, "name"): "The flood", (3, "name"): "the  FLOOD"}}, "The flood"),
        ({"Events": {(2, "event"): "Flood", (3, "event"): "Flood"}}, "Flood"),
        ({"Sentences": {(row, "event"): "Flood" for row in (1, 2, 4, 5, 8, 9)}}, "Flood"),
    ],
)
def test_events_merge_on_either_sheet(sheets, label):
    events = events_after(**sheets)
    assert events.keys() == {1, label, 4}
    assert events[label]["mentions"] == [[0, 0], [0, 1], [1, 0], [1, 1], [2, 1], [2, 2]]
    assert (events[label]["sources"], events[label]["date"]) == (2, "2024-03-11")


def test_an_event_splits_even_where_its_best_sentence_leaves():
    events = events_after(Sentences={(2, "event"): "First toll", (5, "event"): "first toll"})
    assert events["First toll"]["mentions"] == [[0, 1], [1, 1]]
    assert (events[3]["mentions"], events[3]["pick"]) == ([[2, 2]], [2, 2])
    assert events["First toll"]["sources"] == events[3]["sources"] == 1
    assert events[4] == STORY["events"][3] | {"number": 4}


def test_names_dates_and_removals_reach_the_page(page_of):
    changes = {(4, "name"): "Arrest", (4, "date"): datetime.date(2024, 3, 1), (1, "event"): 0}
    page = page_of(edited(STORY, Events=changes | {(3, "background"): "yes"}))
    rows = [tag.get_text(" ", strip=True) for tag in page.select(".event summary")]
    assert len(rows) == 3 and rows[0].startswith("1 Mar 2024 Arrest Police held the owner")
    assert "Four people died." in rows[2] and "Background" in page.text
    again = eventlib.show("book.xlsx")
    assert list(eventlib.show(again.save("again.xlsx").path)) == list(again)


def test_renumbering_one_sheet_keeps_each_name_with_its_sentences():
    changes = {(row, "event"): row % 4 + 1 for row in range(1, 5)}
    events = events_after(Events=changes | {(4, "name"): "Arrest"})
    assert events["Arrest"]["mentions"] == [[0, 2], [1, 2]]
    assert events[2]["mentions"] == [[2, 3]]


@pytest.mark.parametrize("seed", range(4))
def test_any_relabelling_of_sentences_comes_back(seed):
    choose = random.Random(seed).choice
    picks = [[d, s] for d, size in enumerate((3, 3, 4)) for s in range(size)]
    labels = [choose([0, 1, 2, 3, 4, 9, "A", "B"]) for _ in picks]
    events = events_after(Sentences={(at, "event"): x for at, x in enumerate(labels, 1)})
    wanted = [[p for p, x in zip(picks, labels, strict=True) if x == y] for y in set(labels) - {0}]
    assert sorted(event["mentions"] for event in events.values()) == sorted(wanted)
    assert {"A", "B"} & set(labels) <= events.keys()


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"Events": {(2, "date"): "last week"}}, "sheet 'Events', row 3: date 'last week'"),
        ({"Events": {(2, "background"): "maybe"}}, "TRUE or FALSE"),
        ({"Events": {(2, "name"): "=A1"}}, "'name' holds a formula"),
        ({"Events": {(2, "name"): "A", (3, "name"): "B", (3, "event"): 2}}, "both 'A' and 'B'"),
        ({"Sentences": {(2, "story_id"): "story-2"}}, "the same 'story_id'"),
        ({"Sentences": {(2, "summary_order"): "first"}}, "must be a number"),
    ],
)
def test_an_unclear_correction_is_refused(sheets, message):
    with pytest.raises(InputError, match=message):
        events_after(**sheets)


@pytest.mark.parametrize(
    "change",
    [
        {"mentions": []},
        {"mentions": [[2, 3], [0, 0]]},
        {"mentions": [[2, 3], [2, -1]]},
        {"pick": [0, 0]},
        {"date": "2024-13"},
        {"date_from": ["text"]},
        {"sources": "2"},
        {"background": "no"},
        {"name": 7},
        {"number": 2},
    ],
)
def test_a_damaged_story_is_refused(change):
    story = STORY | {"events": [STORY["events"][0] | change, *STORY["events"][1:]]}
    with pytest.raises(InputError, match=r"item 0: story 'story-1', events\[[01]\]: "):
        eventlib.show([story])


def test_an_articles_events_keep_their_names_and_numbers_in_every_format(page_of):
    book = edited(ARTICLE, Sentences={(1, "event"): 3, (2, "event"): "The Arrest"})
    shown = eventlib.show(book)
    assert [b.text for b in page_of(book).select("li b")] == [
        *("Event 3", "The Arrest", "Event 2", "Event 3")
    ]
    assert list(shown.to_frame().event) == [3, "The Arrest", 2, 3]
    assert shown[0]["labels"] == list("NNNB") and "(The Arrest) Two." in repr(shown)
    for ending in ("csv", "xlsx", "jsonl"):
        assert list(eventlib.show(shown.save(f"again.{ending}").path)) == list(shown)


def test_a_workbook_keeps_text_as_text():
    article = {"id": "007", "sentences": AWKWARD, "events": [1] * len(AWKWARD), "=n": 10**17 + 1}
    article["note"] = "#N/A"
    eventlib.show([article], output="book.xlsx")
    header, *rows = openpyxl.load_workbook("book.xlsx")["Sentences"].rows
    columns = {cell.value: [row[at] for row in rows] for at, cell in enumerate(header)}
    assert {cell.data_type for cell in [*header, *columns["sentence"], *columns["note"]]} == {"s"}
    assert [cell.value for cell in columns["sentence"]][:6] == AWKWARD[:6]
    back = eventlib.show("book.xlsx")[0]
    assert (back["id"], back["sentences"], back["=n"]) == ("007", AWKWARD, str(10**17 + 1))


def test_a_workbook_has_the_same_bytes_on_another_day(monkeypatch):
    first = eventlib.show([STORY], output="first.xlsx").path
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert eventlib.show([STORY], output="second.xlsx").path.read_bytes() == first.read_bytes()
    with zipfile.ZipFile(first) as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}
        assert archive.read("docProps/core.xml").count(b">1980-") == 2


def test_what_a_workbook_cannot_hold_is_refused(monkeypatch):
    with pytest.raises(InputError, match="item 0: .*'note' has 32,768 characters"):
        eventlib.show([ARTICLE | {"note": "x" * 32_768}], output="book.xlsx")
    monkeypatch.setattr(xlsx, "MAX_ROWS", 4)
    with pytest.raises(InputError, match="over 4 rows"):
        eventlib.show([ARTICLE], output="book.xlsx")
    assert not list(Path().iterdir())
