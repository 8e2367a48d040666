from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
from story_making import MONDAY, key_events_of, key_rows, report, summary, told

import eventlib
from eventlib.errors import InputError
from eventlib.news.commands import limits
from eventlib.news.records import Event
from eventlib.news.selection import Selection
from eventlib.news.stories.key_days import KeyDay, key_days

NEWS = {
    0: "The Orrel dam burst on Monday and flooded nine villages in the valley below.",
    7: "Army engineers opened a pontoon crossing at Keld on Monday for relief lorries.",
    14: "Insurers paid the first claims on Monday to farmers whose cattle had drowned.",
    21: "Two primary schools in Keld welcomed their pupils back on Monday after repairs.",
    28: "Police raided the offices of the contractor Brandt on Monday and seized files.",
    70: "Parliament voted on Monday to pay for a taller barrier across the Orrel gorge.",
}
RECALLED = "Detectives carried away computers during the raid on Brandt on April 1."


def iso(day):
    return str(MONDAY + timedelta(day))


@pytest.fixture(scope="module")
def archive():
    return [report(day, text) for day, text in NEWS.items()]


def test_every_day_of_a_small_story_is_a_key_day(archive):
    assert key_rows(told(archive)) == {iso(day): text for day, text in NEWS.items()}


def test_a_day_that_later_articles_name_outweighs_one_with_more_articles(archive):
    busy = [
        report(7, "Volunteers from Ansty cooked a thousand meals for the homeless families."),
        report(7, "Vets treated dozens of stranded horses at a racecourse near the town."),
    ]
    assert list(key_rows(told(archive + busy, days=1))) == [iso(7)]
    recalling = [report(70, NEWS[70], RECALLED)]
    assert list(key_rows(told(archive[:-1] + busy + recalling, days=1))) == [iso(28)]


def test_a_range_bounds_the_events_the_key_days_and_the_summary(archive):
    story = told(archive, since=iso(7), until=iso(21))
    assert [event.date for event in story.events] == [iso(7), iso(14), iso(21)]
    assert story.key_events == (0, 1, 2)
    assert sorted(summary(story)) == sorted(NEWS[day] for day in (7, 14, 21))
    assert story.selection.record == {"since": iso(7), "until": iso(21)}
    assert list(key_rows(told(archive, since=iso(8), until=iso(20)))) == [iso(14)]
    assert not told(archive).selection.record


def test_a_long_story_is_summed_up_in_time_order_to_its_end(archive):
    def backwards(extract):
        return list(extract.picks)[::-1]

    assert summary(told(archive, backwards)) == list(NEWS.values())
    assert summary(told(archive, words=20)) == [NEWS[0], NEWS[70]]
    assert summary(told(archive, words=29))[::2] == [NEWS[0], NEWS[70]]
    assert summary(told(archive[:5], backwards)) != list(NEWS.values())[:5]


@pytest.mark.parametrize(
    "poor",
    [
        "He inspected the ruined Orrel dam on Monday with the flood minister.",
        '"The Orrel dam flood on Monday was the worst in memory," he said.',
        "The Orrel dam is the largest in the valley, a minister noted on Monday.",
    ],
)
def test_a_day_is_told_by_a_sentence_that_can_stand_alone(poor):
    good = "Helicopters lifted forty villagers from their roofs in Keld on Monday."
    assert key_rows(told([report(0, poor), report(0, good)])) == {iso(0): good}


def test_a_report_tells_a_day_before_a_column_does():
    column = report(0, NEWS[0], "I grew up below that dam, and I never trusted it.")
    plain = "The Orrel dam burst on Monday, sweeping away a road."
    events = [Event(pick=(n, 0), mentions=((n, 0),), date=iso(0), date_from="text") for n in (0, 1)]
    assert key_events_of([column, report(0, plain)], events) == [1]
    articles = [report(0, NEWS[0]), report(0, plain, column.sentences[1])]
    assert key_events_of(articles, events) == [0]


@pytest.mark.parametrize(
    ("published", "year", "is_trusted"), [(22, "", True), (23, "", False), (23, ", 2024", True)]
)
def test_a_day_first_told_of_weeks_later_needs_its_year(published, year, is_trusted):
    late = f"The mayor of Keld toured the flooded Orrel villages on March 5{year}."
    stood_in = report(1, "The mayor of Keld is touring the flooded Orrel villages.")
    articles = [stood_in, report(published, late)]
    events = [
        Event(pick=(n, 0), mentions=((n, 0),), date=iso(1), date_from=origin)
        for n, origin in enumerate(["published", "text"])
    ]
    assert key_events_of(articles, events) == [int(is_trusted)]


def test_a_plan_is_no_key_day_and_background_only_makes_up_the_number():
    history = "Inspectors passed the Orrel spillway as safe on January 9."
    articles = [report(0, NEWS[0], history, "A memorial service will be held on March 20.")]
    assert list(key_rows(told(articles))) == [iso(0)]
    assert list(key_rows(told(articles, days=1))) == [iso(0)]
    assert list(key_rows(told(articles, days=3))) == ["2024-01-09", iso(0)]
    assert list(key_rows(told(articles, since="2024"))) == ["2024-01-09", iso(0)]


@pytest.mark.parametrize(("recalling", "is_key"), [(2, False), (3, True)])
def test_a_day_before_the_first_report_is_key_if_three_days_recall_it(recalling, is_key):
    causes = [
        "A tremor cracked the spillway of the Orrel dam on January 9.",
        "The spillway of the Orrel dam was cracked by a tremor on January 9.",
        "On January 9 a tremor badly cracked the Orrel dam and its spillway.",
    ]
    articles = [report(7 * n, NEWS[7 * n], causes[n]) for n in range(recalling)]
    assert ("2024-01-09" in key_rows(told(articles))) is is_key


def test_a_day_of_the_year_before_stays_background_however_often_it_is_named():
    caption = "Floodwater reached its height in {} on April 22.".format
    articles = [report(7 * n, NEWS[7 * n], caption(town)) for n, town in enumerate("ABC")]
    story = told(articles)
    assert story.events[0].date == "2023-04-22"
    assert min(key_rows(story)) == iso(0)


@pytest.mark.parametrize(("more", "is_topic"), [(6, False), (7, True)])
def test_a_topic_is_the_title_in_the_place_of_a_long_sentence(more, is_topic):
    text = NEWS[0].replace("nine", " ".join(["nine", *["more"] * more]))
    title = told([replace(report(0, text), topic="Flood")]).title
    assert title == ("Flood" if is_topic else text)


def test_with_no_number_asked_for_the_days_cover_the_whole_span():
    days = *range(20, 32), 299, 5, 100, 160, 290, 0
    ranked = [KeyDay(MONDAY + timedelta(day), -rank) for rank, day in enumerate(days)]

    def chosen(selection):
        return sorted((key.day - MONDAY).days for key in key_days(ranked, selection, 10))

    assert chosen(Selection()) == [20, 21, 22, 23, 24, 25, 26, 100, 160, 299]
    assert chosen(Selection(days=10)) == list(range(20, 30))


def test_key_events_are_chosen_again_for_events_that_a_user_has_redated(archive):
    events = list(told(archive).events)
    events[0] = replace(events[0], date=iso(15), date_from=None)
    assert key_events_of(archive, events) == [1, 2, 0, 3, 4, 5]


@pytest.mark.parametrize(
    ("given", "first", "last"),
    [
        ("2024-02", "2024-02-01", "2024-02-29"),
        (2023, "2023-01-01", "2023-12-31"),
        (" 2024-3-5 ", "2024-03-05", "2024-03-05"),
        (date(2024, 3, 5), "2024-03-05", "2024-03-05"),
        (datetime(2024, 3, 5, 23, 59), "2024-03-05", "2024-03-05"),
    ],
)
def test_a_bound_is_a_day_a_month_or_a_year(given, first, last):
    asked = Selection.checked(50, 3, given, given)
    assert asked.record == {"words": 50, "days": 3, "since": first, "until": last}
    assert Selection.from_record(asked.record) == asked


def test_only_what_lies_wholly_within_the_range_is_covered():
    asked = Selection.checked(since="2024-02", until="2024-03-30")
    dates = ["2024-01-31", "2024-02", "2024-03", "2024-03-30", "2024-03-31", "2024", None]
    assert [each for each in dates if asked.covers(each)] == ["2024-02", "2024-03-30"]
    assert Selection().covers(None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"days": 0}, "days must be a whole number from 1"),
        ({"days": "3"}, "days must be"),
        ({"days": True}, "days must be"),
        ({"since": "3/4/2024"}, "since must be a real day"),
        ({"until": "2023-02-29"}, "until must be a real day"),
        ({"until": "2024-00"}, "until must be"),
        ({"since": ""}, "since must be"),
        ({"since": "2024-03-02", "until": "2024-03-01"}, "is after until"),
        ({"topic": " "}, "topic must be a name"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        eventlib.story([NEWS[0]], **options)


def test_a_topic_makes_one_story_and_shortfalls_are_noticed(caplog):
    articles = [{"text": NEWS[day], "date": iso(day), "topic": str(day)} for day in (0, 7)]
    (story,) = eventlib.story(articles, topic="flood", days=2)
    assert (story["topic"], story["key_events"], caplog.messages) == ("flood", [0, 1], [])
    assert [article["topic"] for article in articles] == ["0", "7"]
    eventlib.story(articles, days=2, since=iso(1))
    assert caplog.messages == [
        "no event is dated within the range asked for in 'story-1'",
        "fewer than 2 days have an event in 'story-2'",
    ]


def test_too_many_articles_are_refused_before_any_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ARTICLES", 2)
    with pytest.raises(InputError, match="topic 'flood' has more than 2 articles"):
        eventlib.story([{"sentences": 5}, NEWS[0], NEWS[7]], topic="flood")
    assert len(eventlib.story([NEWS[0], NEWS[7]], topic="flood")) == 1
    monkeypatch.setattr(limits, "MAX_SENTENCES", 1)
    with pytest.raises(InputError, match="more than 1 sentences"):
        eventlib.story([NEWS[0], NEWS[7]], topic="flood")
