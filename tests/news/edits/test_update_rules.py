"""What an update takes for earlier output, for a new article, and for a user's own choice."""

import json
from datetime import date
from pathlib import Path

import pytest
from workbook_editing import OTHER, STORY

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.commands.earlier import sort_input
from eventlib.news.edits import bookkeeping, story_updates
from eventlib.news.edits.adding import KnownArticles, count_corrections
from eventlib.news.edits.replacing import Basis
from eventlib.news.json_form import record_of
from eventlib.news.read.stored_results import parse_story
from eventlib.news.read.validation import parse_extract
from eventlib.news.records import Event, Incident, Story
from eventlib.news.selection import Selection
from eventlib.news.stories.updating import StoryUpdate
from eventlib.news.workbook_record import KeptArticle

ARTICLE = {"id": "z", "text": "It rained."}


def story(record=OTHER, **changes):
    return parse_story(record | changes)


@pytest.mark.parametrize(
    ("source", "rest"),
    [
        (OTHER, None),
        ([OTHER, ARTICLE], [ARTICLE]),
        ((ARTICLE, OTHER), [ARTICLE]),
        ([OTHER, [ARTICLE, ARTICLE]], [ARTICLE, ARTICLE]),
        ([OTHER, ["One.", "Two."]], [["One.", "Two."]]),
        ([parse_extract(OTHER), ARTICLE], [ARTICLE]),
    ],
)
def test_earlier_stories_are_parted_from_articles(source, rest):
    assert sort_input(source, Story, {}) == ([story()], Basis(is_update=True), rest)


@pytest.mark.parametrize(
    "item",
    [OTHER | {"text": "It rained."}, OTHER | {"sentences": ["It rained."]}, {"events": [1]}, "Hi."],
)
def test_an_article_is_not_taken_for_a_story(item):
    assert sort_input([item], Story, {}) == ([], Basis(), [item])


def test_a_stream_is_read_ahead_only_if_it_begins_with_a_story():
    assert sort_input(iter([OTHER, ARTICLE]), Story, {}).articles == [ARTICLE]
    stream = iter([ARTICLE, ARTICLE, ARTICLE])
    rest = sort_input(stream, Story, {}).articles
    assert (len(list(stream)), list(rest)) == (2, [ARTICLE])


def test_a_file_of_stories_is_found_spared_and_read_whole(tmp_path):
    path = tmp_path / "OLD.JSONL"
    path.write_text(json.dumps(OTHER), encoding="utf-16")
    for source in (str(path), iter([path])):
        given = sort_input(source, Story, {})
        assert (len(given.earlier), given.spared, given.articles) == (1, [path], None)
    assert sort_input([path, Path("absent.json")], Incident, {}).earlier == []
    path.write_text(json.dumps(OTHER) + "\n" + json.dumps(OTHER | {"id": "x", "events": None}))
    with pytest.raises(InputError, match="2.*not one of stories"):
        sort_input(path, Story, {})


def test_a_workbook_of_stories_is_not_taken_for_incidents(stored_files):
    path = stored_files / "stories_0.2.0.xlsx"
    assert sort_input(path, Incident, {}) == ([], Basis(), path)


def test_the_order_of_dates_applies_to_earlier_stories_too(tmp_path):
    typed = OTHER | {"documents": [each | {"date": "3/4/2024"} for each in OTHER["documents"]]}
    (tmp_path / "s.json").write_text(json.dumps(typed))
    for order, day in (("dmy", date(2024, 4, 3)), ("mdy", date(2024, 3, 4))):
        given = sort_input(tmp_path / "s.json", Story, {"date_order": order})
        assert given.earlier[0].documents[0].date == day


def admitted(known, *articles):
    return [article for article, _ in known.admitted((each, None) for each in articles)]


def test_articles_with_an_id_in_use_get_the_next_free_one(caplog):
    known = KnownArticles([Article("a", ("One two.",)), Article("a-2", ("Three.",))], set())
    given = [Article("a", (text,), fields={"id": 1, "desk": "Home"}) for text in ("Four.", "Five.")]
    new = admitted(known, *given, given[0], given[1])
    assert [each.id for each in new] == ["a-3", "a-4"]
    assert new[0].fields == {"desk": "Home"} and new[0].is_new
    known.tell({"story": 1, "event": 2}, {"story": 0, "event": 1})
    assert caplog.messages[0].startswith("2 new articles had the id") and "'a-3'" in caplog.text
    assert caplog.messages[1].endswith("passed over 2 articles given before")


def test_the_same_text_is_new_on_another_day_and_empty_articles_are_all_kept():
    known = KnownArticles(
        [Article("a", ("Same.",), date=date(2024, 3, 4)), Article("b", ())], set()
    )
    given = [Article("c", ("Same.",), date=date(2024, 3, 5)), Article("d", ())]
    assert [each.id for each in admitted(known, *given)] == ["c", "d"]


def test_the_users_own_data_is_all_that_fields_hold():
    documents = [OTHER["documents"][0] | {"new": True, "copy_of": "f", "desk": "Home"}]
    marks = {"new": True, "edited": ["title"], "key_events": [0], "asked": {"days": 1}}
    record = OTHER | marks | {"documents": [*documents, OTHER["documents"][1]], "desk": "Abroad"}
    found = story(record)
    assert (found.fields, found.documents[0].fields) == ({"desk": "Abroad"}, {"desk": "Home"})
    assert record_of(found) == record
    assert record_of(story(id=7, title=1984, new="yes")) == OTHER | {
        "id": 7,
        "title": 1984,
        "new": "yes",
    }


def test_each_edit_and_each_note_is_a_correction():
    assert (
        count_corrections([story(edited=["date", "name"], notes={"a": 1}), story(notes="Hi")]) == 4
    )


@pytest.mark.parametrize(
    ("changes", "highest"),
    [
        ({"id": "story-12"}, 12),
        ({"id": "Mine"}, 0),
        ({"id": 3, "for_updates": {"highest_id": 5}}, 5),
        ({"id": 3, "for_updates": "spoilt"}, 3),
    ],
)
def test_the_highest_number_that_is_or_was_in_use(changes, highest):
    assert bookkeeping.highest_id([story(**changes)]) == highest


def test_what_was_removed_before_is_still_remembered():
    kept, gone = (Article(name, ("One.",), source=name) for name in "kg")
    accounts = [KeptArticle.of(each, each.id) for each in (kept, gone)]
    written = [story(for_updates={"removed": ["old"]})]
    [found] = bookkeeping.with_removals([story()], written, accounts, [kept])
    assert record_of(found)["for_updates"] == {"removed": [*accounts[1].fingerprints, "old"]}


@pytest.mark.parametrize(
    ("changes", "is_complete"),
    [
        ({"key_events": []}, True),
        ({}, False),
        ({"key_events": [], "extract": []}, False),
        ({"key_events": [], "events": OTHER["events"][1:]}, False),
        ({"key_events": [], "events": OTHER["events"][1:], "edited": ["summary"]}, True),
    ],
)
def test_a_story_is_told_again_if_it_lacks_key_events_or_a_sound_summary(changes, is_complete):
    assert story_updates.is_complete(bookkeeping.stamped(story(**changes))) is is_complete


def update(old, *dates, chosen):
    """The story with an event on each of the dates, whose summary would be its last sentence."""
    events = [*old.events, *(Event(pick=(1, 0), mentions=((1, 0),), date=day) for day in dates)]
    found = StoryUpdate(old.documents, events, chosen, [(1, 0)])
    return story_updates.updated(old, found, Selection())


def key_numbers(updated):
    return [updated.events[at].number for at in updated.key_events]


def test_new_events_are_put_in_time_order_with_unused_numbers():
    old = bookkeeping.stamped(story(key_events=[0], for_updates={"highest_event": 6}))
    new = update(old, "2024-03-01", None, chosen=[1, 2])
    assert ([each.number for each in new.events], key_numbers(new)) == ([7, 1, 2, 8], [7, 2])
    assert new.summary == ((1, 0),)
    assert not story_updates.before_update(new).edited


def test_a_users_key_events_stay_and_only_new_events_on_other_days_are_added():
    unkeyed = OTHER["events"][1] | {"edited": ["key_event"]}
    old = story(key_events=[0], edited=["key_events"], events=[OTHER["events"][0], unkeyed])
    days = ("2024-04-01", "2024-04-02", "2024-04-03", "2024-04-04")
    assert key_numbers(update(bookkeeping.stamped(old), *days, chosen=[1, 2, 3, 4])) == [1, 5]


def test_a_story_with_no_note_of_whose_choices_they_are_keeps_them():
    new = update(story(key_events=[0]), "2024-04-03", chosen=[1, 2])
    assert (new.summary, key_numbers(new)) == (((0, 0),), [1, 3])
    assert story_updates.keeps_its_summary(new)
    assert not story_updates.before_update(new).edited
    assert key_numbers(update(story(), chosen=[1])) == [2]


@pytest.mark.parametrize(("grown", "words"), [(1, "story-2 is kept"), (3, "of 2 other stories is")])
def test_summaries_that_miss_the_new_articles_are_named(grown, words, caplog):
    larger = story(documents=[*OTHER["documents"], ARTICLE])
    now = [*[larger] * grown, story()]
    list(story_updates.with_news_of_update(now, [story()] * len(now), KnownArticles([], set())))
    assert words in caplog.messages[0]


def test_a_bare_event_is_filled_in():
    [found] = story(STORY, events=[{"mentions": [[1, 0], [0, 0], [2, 1]]}]).events
    assert found == Event(pick=(1, 0), mentions=((1, 0), (0, 0), (2, 1)), sources=2, number=1)


@pytest.mark.parametrize(
    ("in_story", "in_event", "cause"),
    [
        ({"events": [3]}, {}, "needs 'events'"),
        ({"key_events": [2]}, {}, r"'key_events' .* \[2\]"),
        ({"key_events": [True]}, {}, "'key_events'"),
        ({"key_events": 1}, {}, "'key_events'"),
        ({}, {"number": 0}, r"events\[1\]: its number, 0,"),
        ({}, {"number": "2"}, "its number, '2',"),
        ({}, {"sources": 0}, "'sources' .* not 0"),
        ({}, {"follows": [0, 2]}, r"\[0, 2\] is not a"),
        ({}, {"follows": [2, 0]}, r"\[2, 0\] is not a"),
        ({}, {"follows": [-1, 0]}, r"\[-1, 0\] is not a"),
        ({}, {"mentions": [[1, 0]]}, r"\[1, 0\] is listed twice"),
        ({}, {"pick": [1, 0]}, r"'pick', \[1, 0\],"),
        ({}, {"date": "2024-02-30"}, "date '2024-02-30'"),
        ({}, {"name": 7}, "'name' .* not 7"),
    ],
)
def test_a_damaged_story_is_refused_with_the_cause(in_story, in_event, cause):
    first, second = OTHER["events"]
    with pytest.raises(InputError, match=f"^story 'story-2'.*{cause}"):
        story(OTHER | {"events": [first, second | in_event]} | in_story)


def test_a_users_summary_is_not_taken_for_edited_again_after_an_update():
    new = update(bookkeeping.stamped(story(edited=["summary"])), "2024-04-03", chosen=[2])
    assert new.summary == ((0, 0),) and not bookkeeping.edits_by_hand(new)
