"""`story CORRECTED NEW...` adds articles and keeps all that a user has settled."""

import copy
import json
import random
import shutil
from pathlib import Path

import pytest
from workbook_editing import STORY, Editing, by_number

import eventlib
from eventlib.cli import main
from eventlib.errors import InputError

BURST = "The Harlow dam burst on Monday and flooded the village of Tarn, the police said."
TOLL = "Rescuers recovered four bodies from a collapsed farmhouse near the river."
BUILT = "Engineers completed the earthen embankment above the valley in 1950."
HELD = "Detectives arrested the owner of the Harlow dam, Ivo Brandt, on Wednesday."
FREED = "A judge released the Harlow dam owner Ivo Brandt on bail on Friday."
SCHOOL = "Volunteers reopened the flooded school in Tarn on Saturday after the Harlow dam burst."
MILL = "The Corvin paper mill shut its gates on Tuesday, and 300 workers lost their jobs."
MARCH = "Workers from the Corvin paper mill marched to the town hall on Thursday."


def article(name, day, *sentences, source=None):
    source = source or f"Outlet {name}"
    return {"id": name, "date": f"2024-03-{day}", "source": source, "sentences": list(sentences)}


OLD = [
    article("a", 12, BURST, TOLL, BUILT),
    article("b", 14, HELD, "The Harlow dam burst on Monday, flooding the village of Tarn."),
]
LATER = [
    article("c", 16, FREED, "Four bodies were recovered by rescuers from a collapsed farmhouse."),
    article("d", 17, SCHOOL, BUILT, HELD),
    article("e", 13, MILL),
    article("f", 15, MARCH, "The Corvin paper mill shut its gates on Tuesday."),
]


pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture(scope="module")
def _first():
    return list(eventlib.story(OLD))


@pytest.fixture
def first(_first):
    return copy.deepcopy(_first)


def texts(story, picks):
    return [story["documents"][index]["sentences"][at] for index, at in picks]


def event_of(story, text):
    return next((e for e in story["events"] if text in texts(story, e["mentions"])), None)


def row_of(book, title, text):
    return next(at for at, row in enumerate(book.rows(title), 1) if text in row.values())


def saved(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return name


def test_new_articles_join_stories_and_events_or_start_them(first, caplog):
    dam, mill = eventlib.story([*first, *LATER])
    assert (dam["id"], mill["id"], "new" in dam, mill["new"]) == ("story-1", "story-2", False, True)
    assert [(each["id"], each.get("new")) for each in dam["documents"]] == [
        *(("a", None), ("b", None), ("c", True), ("d", True))
    ]
    toll = event_of(dam, TOLL)
    assert (toll["mentions"], toll["sources"], "new" in toll) == ([[0, 1], [2, 1]], 2, False)
    news = {n: texts(dam, e["mentions"]) for n, e in by_number(dam).items() if e.get("new")}
    assert news == {5: [FREED], 6: [SCHOOL]} and all(event["new"] for event in mill["events"])
    for number, event in by_number(first[0]).items():
        assert event["mentions"][0] in by_number(dam)[number]["mentions"]
    assert FREED in texts(dam, dam["extract"])
    assert FREED in texts(dam, [dam["events"][at]["pick"] for at in dam["key_events"]])
    assert caplog.messages == [
        "kept 1 story, 2 articles, 4 events and 0 corrections; "
        "added 1 story, 4 articles and 4 events"
    ]
    assert '"new"' not in json.dumps(list(eventlib.story([dam, mill])))


def test_the_command_updates_a_workbook_in_place_and_marks_what_is_new(first, capsys):
    eventlib.show(first, output="s.xlsx")
    with Editing("s.xlsx") as book:
        book.type(Events={(row_of(book, "Events", HELD), "name"): "Arrest"})
    new = saved("new.jsonl", LATER[:1])
    assert main(["story", "s.xlsx", new, new, "-o", "s.xlsx"]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "eventlib: kept 1 story, 2 articles, 4 events and 1 correction; added 0 stories, "
        "1 article and 1 event; passed over 1 article given before",
    ]
    book = Editing("s.xlsx")
    rows = [(row["name"], row["new"], row["edited"]) for row in book.rows("Events")]
    assert rows[-2:] == [("Arrest", False, "name"), (None, True, None)]
    assert [row["document"] for row in book.rows("Sentences") if row["new"]] == ["c", "c"]
    assert main(["story", saved("s.jsonl", first), new, "-o", "s.jsonl"]) == 2


@pytest.mark.parametrize(
    ("given", "added", "notice"),
    [
        (OLD[0], None, "passed over 1 article given before"),
        (OLD[0] | {"id": "other"}, None, "passed over 1"),
        (OLD[0] | {"date": "2024-03-13"}, None, "passed over 1"),
        (OLD[0] | {"sentences": [BURST, TOLL, FREED]}, "a-2", "got one such as 'a-2'"),
        (OLD[0] | {"sentences": [BURST, SCHOOL, FREED]}, "a-2", "got one such as 'a-2'"),
        (OLD[0] | {"id": "copy", "source": "Post"}, "copy", "1 article and 0 events"),
    ],
)
def test_an_article_counts_once(first, given, added, notice, caplog):
    [story] = eventlib.story([*first, given])
    assert [each["id"] for each in story["documents"][2:]] == ([added] if added else [])
    assert notice in caplog.text
    if added == "copy":
        assert story["documents"][2]["copy_of"] == "a" and event_of(story, TOLL)["sources"] == 1


def test_what_was_deleted_does_not_come_back_and_its_number_is_not_reused(first):
    eventlib.story([*first, *LATER[2:]], output="s.xlsx")
    with Editing("s.xlsx") as book:
        book.delete("Sentences", 6, 7, 8)
        book.type(Events={(row_of(book, "Events", text), "event"): 0 for text in (HELD, BUILT)})
    other = article("g", 20, "Rovers beat United in the cup final on Sunday, with two late goals.")
    stories = eventlib.story([Path("s.xlsx"), Path(saved("all.jsonl", [*OLD, *LATER, other]))])
    assert [(each["id"], len(each["documents"])) for each in stories] == [
        *(("story-1", 4), ("story-3", 1))
    ]
    assert not event_of(stories[0], HELD) and not event_of(stories[0], BUILT)
    dropped = [event_of(first[0], text) for text in (HELD, BUILT)]
    kept = {number for number, event in by_number(first[0]).items() if event not in dropped}
    assert by_number(stories[0]).keys() == kept | {5, 6}


def test_a_new_sentence_joins_the_closer_half_of_a_split_event(first):
    halves = [[[0, 0]], [[1, 1]]]
    burst = event_of(first[0], BURST)
    burst |= {"pick": [0, 0], "mentions": halves[0]}
    first[0]["events"].append(burst | {"pick": [1, 1], "mentions": halves[1], "name": "Mine"})
    [story] = eventlib.story([*first, article("c", 15, OLD[1]["sentences"][1], FREED)])
    assert event_of(story, BURST)["mentions"] == halves[0]
    assert by_number(story)[5]["mentions"] == [[1, 1], [2, 0]]


def test_edits_made_in_the_json_itself_stay(first, caplog):
    [story] = first
    built = story["events"].index(event_of(story, BUILT))
    story |= {"title": "Mine", "extract": [[0, 2]], "key_events": [built], "desk": "Home"}
    event_of(story, TOLL).update(date="2024-03-10", notes="Ask again")
    [story, _] = eventlib.story([story, *LATER])
    assert (story["title"], story["extract"], story["desk"]) == ("Mine", [[0, 2]], "Home")
    assert story["edited"] == ["key_events", "summary"]
    assert texts(story, [story["events"][at]["pick"] for at in story["key_events"]]) == [
        *(BUILT, FREED, SCHOOL)
    ]
    toll = event_of(story, TOLL)
    assert (toll["date"], toll["notes"], toll["sources"]) == ("2024-03-10", "Ask again", 2)
    assert "the summary of story-1 is kept as it was" in caplog.text
    [story] = eventlib.story([story | {"extract": []}])
    assert FREED in texts(story, story["extract"]) and story["edited"] == ["key_events"]


def test_a_guessed_date_gives_way_to_one_that_new_articles_name(first):
    dated = "Rescuers recovered four bodies on Tuesday from a collapsed farmhouse near the river."
    assert event_of(first[0], TOLL)["date_from"] == "story"
    [story] = eventlib.story([*first, article("c", 13, BURST, dated)])
    assert [event_of(story, TOLL)[name] for name in ("date", "date_from")] == ["2024-03-12", "text"]


def test_options_stay_until_they_are_given_again():
    stories = eventlib.story(OLD, days=1, since="2024-03-13", topic="Dam")
    assert [texts(stories[0], event["mentions"]) for event in stories[0]["events"]] == [[HELD]]
    [story] = eventlib.story([stories, LATER[:3]], topic="Dam")
    assert story["asked"] == {"days": 1, "since": "2024-03-13"} and len(story["key_events"]) == 1
    assert event_of(story, FREED) and not event_of(story, BURST)
    [story] = eventlib.story(story, days=2, since=2024)
    assert event_of(story, BURST)["new"] and len(story["key_events"]) == 2


def test_the_usual_length_can_be_asked_for_again(first):
    [short] = eventlib.story(OLD, words=5)
    assert len(short["extract"]) == 1 < len(first[0]["extract"])
    assert eventlib.story(short)[0]["extract"] == short["extract"]
    [story] = eventlib.story(short, words=200)
    assert story["extract"] == first[0]["extract"] and "asked" not in story


def test_marks_that_pandas_has_made_null_count_as_absent(first):
    expected = list(eventlib.story([copy.deepcopy(first), LATER]))
    nulls = dict.fromkeys(["edited", "notes", "new", "asked", "topic"])
    found = eventlib.story([[nulls | story for story in first], LATER])
    assert [story["extract"] for story in found] == [story["extract"] for story in expected]


@pytest.mark.parametrize("form", ["xlsx", "jsonl"])
def test_what_release_0_2_0_wrote_is_updated(form, stored_files):
    with Editing(shutil.copy(stored_files / "stories_0.2.0.xlsx", "s.xlsx")) as book:
        book.type(Events={(4, "name"): "Arrest", (3, "date"): "2024-03", (2, "story_title"): "Dam"})
        book.type(Sentences={(8, "event"): 0, (1, "summary_order"): None})
    if form == "jsonl":
        story = copy.deepcopy(STORY) | {"title": "Dam", "extract": [[2, 2]]}
        story["events"][1]["mentions"].pop()
        story["events"][2] |= {"date": "2024-03", "date_from": None}
        story["events"][3]["name"] = "Arrest"
        saved("s.jsonl", [story])
    new = article("x", 13, "A dam burst on Monday.", "Police held the owner on Tuesday.", FREED)
    story = eventlib.story([Path(f"s.{form}"), Path(saved("new.jsonl", [new]))])[0]
    events = by_number(story)
    assert (story["title"], story["extract"]) == ("Dam", [[2, 2]]) and story["key_events"]
    assert (events[3]["date"], events[4]["name"]) == ("2024-03", "Arrest")
    assert events[2]["mentions"] == [[0, 0], [1, 0], [4, 0]]


def test_only_one_set_of_stories_is_updated(first):
    paths = [Path(saved(name, first)) for name in ("a.jsonl", "b.jsonl")]
    with pytest.raises(InputError, match="two sets of stories"):
        eventlib.story(paths)


def edit_at_random(book, choose, step):
    """Make one edit, and give what it concerns, and a test that is true while it lasts."""
    events, sentences = book.rows("Events"), book.rows("Sentences")
    row = choose(range(1, len(events) + 1))
    name, number = events[row - 1]["story_id"], events[row - 1]["event"]
    kind = choose(["name", "date", "note", "key", "title", "summary", "drop", "split", "merge"])
    at, sentence = choose(
        [
            (at, each)
            for at, each in enumerate(sentences, 1)
            if (each["story_id"], each["event"]) == (name, number)
        ]
    )

    def story(stories):
        return next(each for each in stories if each["id"] == name)

    def place(stories):
        ids = [each["id"] for each in story(stories)["documents"]]
        return [ids.index(sentence["document"]), sentence["position"] - 1]

    def holder(stories):
        numbered = by_number(story(stories)).items()
        return next((n for n, event in numbered if place(stories) in event["mentions"]), 0)

    def has(key, value, mark):
        def test(stories):
            event = by_number(story(stories))[number]
            return event[key] == value and (not mark or mark in event["edited"])

        return test

    def is_key(stories):
        numbers = list(by_number(story(stories)))
        return number in [numbers[index] for index in story(stories)["key_events"]]

    if kind in ("name", "date"):
        value = f"Name {step}" if kind == "name" else f"199{step}-05"
        book.type(Events={(row, kind): value})
        return [(name, number)], has(kind, value, kind)
    if kind == "note":
        book.type(Events={(row, "Mine"): step})
        return [(name, number)], has("notes", {"Mine": step}, None)
    if kind == "key":
        flag = not events[row - 1]["key_event"]
        book.type(Events={(row, "key_event"): flag})
        return [(name, number)], lambda stories: is_key(stories) == flag
    if kind == "title":
        book.type(Events={(row, "story_title"): f"Title {step}"})
        return [(name, kind)], lambda stories: story(stories)["title"] == f"Title {step}"
    if kind == "summary":
        own = [n for n, each in enumerate(sentences, 1) if each["story_id"] == name]
        book.type(Sentences={(n, "summary_order"): 1 if n == at else None for n in own})
        return [(name, kind)], lambda stories: story(stories)["extract"] == [place(stories)]
    others = [each["event"] for each in events if each["story_id"] == name]
    label = {"drop": 0, "split": 50 + 10 * step, "merge": choose(others)}[kind]
    book.type(Sentences={(at, "event"): label})
    return [(name, number), (name, label)], lambda stories: holder(stories) == label


@pytest.mark.parametrize("seed", range(6))
def test_any_edit_survives_any_number_of_updates(first, seed):
    """A later edit to the same event or title may overrule an earlier one, but nothing else may."""
    chance = random.Random(seed)
    waiting = chance.sample(LATER, len(LATER))
    stories, promises = first, []
    for step in range(4):
        eventlib.show(stories, output=f"{step}.xlsx")
        with Editing(f"{step}.xlsx") as book:
            subjects, promise = edit_at_random(book, chance.choice, step)
        corrected = list(eventlib.show(book.path))
        promises = [(each, test) for each, test in promises if set(each).isdisjoint(subjects)]
        promises.append((subjects, promise))
        size = chance.randint(0, 2)
        batch, waiting = [*waiting[:size], chance.choice(OLD)], waiting[size:]
        earlier = chance.choice([book.path, saved("s.jsonl", corrected)])
        stories = list(eventlib.story([Path(earlier), Path(saved("new.jsonl", batch))]))
        assert [each for each, test in promises if not test(stories)] == []
        for before, after in zip(corrected, stories, strict=False):
            assert (after["id"], after.get("edited")) == (before["id"], before.get("edited"))
            old_size = len(before["documents"])
            old_parts = {
                number: (picks, event.get("edited"))
                for number, event in by_number(after).items()
                if (picks := [pick for pick in event["mentions"] if pick[0] < old_size])
            }
            assert old_parts == {
                number: (event["mentions"], event.get("edited"))
                for number, event in by_number(before).items()
            }
