"""What an update takes for earlier output, for a new article, and for a user's own choice."""

import json
from datetime import date
from pathlib import Path

import pytest
from workbook_editing import OTHER, STORY, by_number, event

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.edits import marks, story_updates
from eventlib.news.edits.adding import KnownArticles, count_corrections, not_new
from eventlib.news.edits.earlier import split_earlier
from eventlib.news.read.story_events import checked_story
from eventlib.news.read.validation import parse_extract
from eventlib.news.stories.updating import Retold

ARTICLE = {"id": "z", "text": "It rained."}


def story(record=OTHER, **changes):
    return checked_story(parse_extract(record | changes))


@pytest.mark.parametrize(
    ("source", "rest"),
    [
        (OTHER, []),
        ([OTHER, ARTICLE], [ARTICLE]),
        ((ARTICLE, OTHER), [ARTICLE]),
        ([OTHER, [ARTICLE, ARTICLE]], [ARTICLE, ARTICLE]),
        ([OTHER, ["One.", "Two."]], [["One.", "Two."]]),
        ([story(), ARTICLE], [ARTICLE]),
    ],
)
def test_earlier_stories_are_parted_from_articles(source, rest):
    earlier, articles = split_earlier(source, "story", {})
    assert ([each.id for each in earlier.results], articles) == (["story-2"], rest)
    assert (earlier.is_all, earlier.spared) == (not rest, [])


@pytest.mark.parametrize(
    "item",
    [OTHER | {"text": "It rained."}, OTHER | {"sentences": ["It rained."]}, {"events": [1]}, "Hi."],
)
def test_an_article_is_not_taken_for_a_story(item):
    assert split_earlier([item], "story", {}) == (([], [], False), [item])


def test_a_stream_is_read_ahead_only_if_it_begins_with_a_story():
    assert split_earlier(iter([OTHER, ARTICLE]), "story", {})[1] == [ARTICLE]
    stream = iter([ARTICLE, ARTICLE, ARTICLE])
    _, rest = split_earlier(stream, "story", {})
    assert (len(list(stream)), list(rest)) == (2, [ARTICLE])


def test_a_file_of_stories_is_found_spared_and_read_whole(tmp_path):
    path = tmp_path / "OLD.JSONL"
    path.write_text(json.dumps(OTHER), encoding="utf-16")
    for source in (str(path), iter([path])):
        earlier, rest = split_earlier(source, "story", {})
        assert (len(earlier.results), earlier.spared, rest) == (1, [path], [])
    assert split_earlier([path, Path("absent.json")], "incident", {})[0].results == []
    path.write_text(json.dumps(OTHER) + "\n" + json.dumps(OTHER | {"id": "x", "events": None}))
    with pytest.raises(InputError, match="2.*not one of stories"):
        split_earlier(path, "story", {})


def test_a_workbook_of_stories_is_not_taken_for_incidents():
    path = Path(__file__).parents[2] / "stored" / "stories_0.2.0.xlsx"
    assert split_earlier(path, "incident", {}) == (([], [], False), path)


def test_the_order_of_dates_applies_to_earlier_stories_too(tmp_path):
    typed = OTHER | {"documents": [each | {"date": "3/4/2024"} for each in OTHER["documents"]]}
    (tmp_path / "s.json").write_text(json.dumps(typed))
    for order, day in (("dmy", date(2024, 4, 3)), ("mdy", date(2024, 3, 4))):
        earlier, _ = split_earlier(tmp_path / "s.json", "story", {"date_order": order})
        assert earlier.results[0].documents[0].date == day


def admitted(known, *articles):
    return [article for article, _ in known.admitted((each, None) for each in articles)]


def test_articles_with_an_id_in_use_get_the_next_free_one(caplog):
    known = KnownArticles([Article("a", ("One two.",)), Article("a-2", ("Three.",))], set())
    given = [Article("a", (text,), fields={"id": 1, "desk": "Home"}) for text in ("Four.", "Five.")]
    new = admitted(known, *given, given[0], given[1])
    assert [each.id for each in new] == ["a-3", "a-4"]
    assert new[0].fields == {"desk": "Home", "new": True}
    known.tell({"story": 1, "event": 2}, {"story": 0, "event": 1})
    assert caplog.messages[0].startswith("2 new articles had the id") and "'a-3'" in caplog.text
    assert caplog.messages[1].endswith("passed over 2 articles given before")


@pytest.mark.parametrize(("shared", "is_new"), [("One two.", True), ("One two three.", False)])
def test_a_version_shares_over_half_of_the_shorter_articles_words(shared, is_new, caplog):
    known = KnownArticles([Article("a", (shared, "Six more words are in here."))], set())
    assert bool(admitted(known, Article("a", (shared, "Other words.")))) is is_new
    known.tell({"story": 1}, {"story": 0})
    assert ("1 article, such as 'a', came again" in caplog.text) is not is_new


def test_the_same_text_is_new_on_another_day_and_empty_articles_are_all_kept():
    known = KnownArticles(
        [Article("a", ("Same.",), date=date(2024, 3, 4)), Article("b", ())], set()
    )
    given = [Article("c", ("Same.",), date=date(2024, 3, 5)), Article("d", ())]
    assert [each.id for each in admitted(known, *given)] == ["c", "d"]


def test_marks():
    assert (not_new({"new": True, "x": True}), not_new({"new": "yes"})) == (
        {"x": True},
        {"new": "yes"},
    )
    assert (
        count_corrections([{"edited": ["date", "name"], "notes": {"a": 1}}, {"notes": "Hi"}]) == 4
    )
    assert marks.highest_id([{"id": "story-12"}, {"id": "Mine"}]) == 12
    assert marks.highest_id([{"id": "Mine"}]) == 0
    assert marks.highest_id([{"id": 3, "for_updates": {"highest_id": 5}}]) == 5
    assert marks.highest_id([{"id": 3, "for_updates": "spoilt"}]) == 3


def test_what_was_removed_before_is_still_remembered():
    kept, gone = {"text": "k"}, {"text": "g"}
    written = [{"id": "s-1", "documents": [kept, gone], "for_updates": {"removed": ["old"]}}]
    found = marks.with_removals({"id": "s-1"}, written, ["s-1"], [kept, None])
    assert found == {"id": "s-1", "for_updates": {"removed": ["g", "old"]}}


def test_an_event_is_pinned_by_a_typed_date_or_a_chosen_sentence():
    changes = [
        {"edited": ["name"]},
        {"edited": ["pick"]},
        {"date_from": None},
        {"edited": ["date"]},
    ]
    events = [each | change for each, change in zip(STORY["events"], changes, strict=True)]
    assert story_updates.pinned_events(story(STORY, events=events)) == {1, 2, 3}
    assert story_updates.pinned_events(story(events=[{"mentions": [[0, 0]]}])) == set()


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
    assert story_updates.is_complete(story_updates.stamped(story(**changes))) is is_complete


def update(old, *dates, chosen):
    """The story with an event on each of the dates, whose summary would be its last sentence."""
    events = [*old.fields["events"], *(event([[1, 0]], 1, day) for day in dates)]
    return story_updates.updated(old, Retold(old.documents, events, chosen, [(1, 0)]), {})


def key_numbers(updated):
    numbers = list(by_number(updated.fields))
    return [numbers[at] for at in updated.fields["key_events"]]


def test_new_events_are_put_in_time_order_with_unused_numbers():
    old = story_updates.stamped(story(key_events=[0], for_updates={"highest_event": 6}))
    new = update(old, "2024-03-01", None, chosen=[1, 2])
    assert (list(by_number(new.fields)), key_numbers(new)) == ([7, 1, 2, 8], [7, 2])
    assert new.picks == ((1, 0),) and "asked" not in new.fields
    assert "edited" not in story_updates.as_of_last_time(new).fields


def test_a_users_key_events_stay_and_only_new_events_on_other_days_are_added():
    unkeyed = OTHER["events"][1] | {"edited": ["key_event"]}
    old = story(key_events=[0], edited=["key_events"], events=[OTHER["events"][0], unkeyed])
    days = ("2024-04-01", "2024-04-02", "2024-04-03", "2024-04-04")
    assert key_numbers(update(story_updates.stamped(old), *days, chosen=[1, 2, 3, 4])) == [1, 5]


def test_a_story_with_no_note_of_whose_choices_they_are_keeps_them():
    new = update(story(key_events=[0]), "2024-04-03", chosen=[1, 2])
    assert (new.picks, key_numbers(new)) == (((0, 0),), [1, 3])
    assert story_updates.keeps_its_summary(new)
    assert "edited" not in story_updates.as_of_last_time(new).fields
    assert key_numbers(update(story(), chosen=[1])) == [2]


@pytest.mark.parametrize(("grown", "words"), [(1, "story-2 is kept"), (3, "of 2 other stories is")])
def test_summaries_that_miss_the_new_articles_are_named(grown, words, caplog):
    larger = story(documents=[*OTHER["documents"], ARTICLE])
    now = [*[larger] * grown, story()]
    list(story_updates.with_news_of_update(now, [story()] * len(now), KnownArticles([], set())))
    assert words in caplog.messages[0]


def test_a_bare_event_is_filled_in():
    [found] = story(STORY, events=[{"mentions": [[1, 0], [0, 0], [2, 1]]}]).fields["events"]
    assert found == {
        **{"pick": (1, 0), "mentions": [(1, 0), (0, 0), (2, 1)], "sources": 2},
        **{"date": None, "date_from": None, "background": False},
    }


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
    new = update(story_updates.stamped(story(edited=["summary"])), "2024-04-03", chosen=[2])
    assert new.picks == ((0, 0),) and marks.edits_by_hand(new.fields, new.picks) == []
