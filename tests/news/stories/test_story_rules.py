"""The rules by which a story is told, on both sides of each limit. The texts are model-written."""

import math
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from story_making import MONDAY, coverage_of, described, report, told

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.records import Document, Story
from eventlib.news.selection import Selection
from eventlib.news.stories import reading_order
from eventlib.news.stories import sentence_form as wording
from eventlib.news.stories import sentence_links as linking
from eventlib.news.stories.boilerplate import headline, reporting_sentences
from eventlib.news.stories.building import builder_of, choose_title, marked_documents
from eventlib.news.stories.key_days import KeyDay, spread_over_the_span
from eventlib.news.stories.language import looks_english
from eventlib.news.stories.repeated import repeated_text
from eventlib.news.stories.story_model import story_model
from eventlib.news.stories.summary import choose_summary, main_event
from eventlib.news.stories.timeline import sentence_date, tells_the_past
from eventlib.news.stories.turns import Turns
from eventlib.news.stories.updating import add_articles, extended

FIRE = "A fire gutted the grain store at Keld {}during a gale.".format
RAIN = "Heavy rain swelled several streams across the northern uplands."
BARLEY = "Farmers moved their spare barley into an old barn."
INSURERS = "Insurers sent two young assessors down from the capital."
ARREST = "Police arrested the watchman Piet Oakes on suspicion of arson."
RELEASE = "The watchman Piet Oakes was released without any charge."


def of_length(count, end="."):
    return "Crews cleared" + " mud" * (count - 2) + end


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        *((of_length(count), is_kept) for count, is_kept in ((3, False), (4, True))),
        *((of_length(count), is_kept) for count, is_kept in ((120, True), (121, False))),
        (of_length(17, ""), False),
        (of_length(18, ""), True),
        ('Crews cleared the "old mud."  ', True),
        ("Keld, Monday 4 March 2024.", False),
        ("Keld Desk, Monday at 9:15.", False),
        ("Keld won on 4 March 2024.", True),
        ("KELD WON ON 4 MARCH 2024.", True),
        ("Keld " * 13 + "2024.", False),
        ("Keld " * 14 + "2024.", True),
        ("Keld Mill Shuts For Good.", True),
        *(
            (f"By Ann Roe {word} Keld.", False)
            for word in ("and", "in", "for", "of", "the", "de", "van")
        ),
        ("BY Ann Roe, Keld.", False),
        ("By Monday the mill was shut.", True),
        ("BY MONDAY THE MILL WAS SHUT.", True),
        ("By" + " Roe" * 15 + ".", False),
        ("By" + " Roe" * 16 + ".", True),
        ("Crews clear mud at the mill (Ann Roe/Reuters).", False),
        ("Please\nclick  here for the map.", False),
    ],
)
def test_which_lines_report_something(line, is_kept):
    assert (0 in reporting_sentences((line, RAIN))) is is_kept


def test_a_headline_is_a_short_unfinished_first_line_with_text_below_it():
    lines = [of_length(17, ""), of_length(18, ""), of_length(5), "By Ann Roe in Keld"]
    assert [headline((line, RAIN)) for line in lines] == [lines[0], None, None, None]
    assert headline((lines[0],)) is None and reporting_sentences((lines[0],)) == [0]


def test_a_piece_of_a_quotation_or_an_aside_does_not_stand_alone():
    for opening, closing in (
        ('"', '"'),
        ("“", "”"),
        ("``", "''"),
        ("(", ")"),
        ("-LRB- ", " -RRB-"),
    ):
        texts = f"Keld {opening}won{closing}.", f"Keld {opening}won.", f"Keld won{closing}."
        assert list(map(wording.stands_alone, texts)) == [True, False, False]
    assert not wording.stands_alone("and Keld won.")


def test_the_signs_in_a_sentences_wording():
    texts = ["Two died.", "A man died.", "Two left."]
    assert list(map(wording.gives_a_tally, texts)) == [True, False, False]
    texts = [
        "A jury cleared him.",
        '"Jurors cleared him."',
        "A Keld jury cleared him.",
        "A jury sat.",
    ]
    assert list(map(wording.points_back, texts)) == [True, True, False, False]
    assert wording.tense('"It is over" Keld said.') == "past" and wording.tense("No verb.") is None


def test_a_report_cites_others_at_least_as_often_as_it_speaks_for_itself():
    cited, own, quoted = "Police said so.", "I doubt that.", '"I doubt that."'
    articles = [
        [cited, own],
        [cited, own, own],
        [quoted],
        [RAIN] * 11,
        [RAIN] * 12,
        [RAIN] * 12 + [cited],
    ]
    assert list(map(wording.is_reporting, articles)) == [True, False, True, True, False, True]


@pytest.mark.parametrize(
    ("text", "is_english"),
    [
        ("la " + "x" * 57, True),
        ("la " + "x" * 58, False),
        ("abc где", True),
        ("ab где", False),
        ("ɏɏɏ", True),
        ("kuorma " * 24 + "1 2 3", True),
        ("kuorma " * 25, False),
        ("kuormä " * 24, False),
        ("The the " + "kuorma " * 38, True),
        ("the the " + "kuorma " * 39, False),
        ("of of " + "kuormä " * 18, True),
        ("of " + "kuormä " * 19, False),
        ("the la " + "kuorma " * 10, True),
        ("the la la " + "kuorma " * 10, False),
        ("La La " + "kuorma " * 10, True),
    ],
)
def test_english_needs_enough_of_its_own_words(text, is_english):
    assert looks_english([text]) is is_english


def test_options_survive_their_record_and_are_checked_at_their_limits():
    record = {"words": 2000, "days": 10_000, "since": "2024-03-04", "until": "2024-03-04"}
    assert (
        Selection.from_record(record).record == record and Selection.from_record({}) == Selection()
    )
    assert Selection.checked(1, 1, " 2024-3 ").record == {
        "words": 1,
        "days": 1,
        "since": "2024-03-01",
    }
    for name, value in (("words", 2001), ("days", 10_001), ("since", "x"), ("until", "x")):
        with pytest.raises(InputError, match=f"^{name} must be .*not {value!r}"):
            Selection.checked(**{name: value})


def is_linked(articles, chance, pair=(0, 1)):
    """Whether two rows are joined, if the model gives every pair the same chance."""
    weights = defaultdict(float, constant=math.log(chance / (1 - chance)))
    return any(
        set(pair) <= set(rows) for rows in linking.link_sentences(coverage_of(articles), weights)
    )


@pytest.mark.parametrize(
    ("articles", "left"),
    [
        ([report(0, RAIN), report(7, BARLEY)], 1),
        ([report(0, RAIN, BARLEY)], 0.3),
        ([report(None, RAIN), report(0, FIRE("on May 3, 2019 "))], 0.6),
        ([report(0, FIRE("on Monday ")), report(1, "It burned down yesterday.")], 1),
        ([report(0, FIRE("on Tuesday ").replace("gutted", "will gut")), report(8, RAIN)], 1),
        ([report(0, FIRE("on May 3, 2019 ")), report(30, "It burned on May 3, 2019.")], 1),
    ],
)
def test_what_is_left_of_a_pairs_chance(articles, left):
    assert [is_linked(articles, 0.07 / left * by) for by in (1.02, 0.98)] == [True, False]


@pytest.mark.parametrize(
    ("gap", "text", "left"),
    [(7, BARLEY, 1), (8, BARLEY, 0.3), (8, RAIN.replace("Heavy", "Steady"), 1)],
)
def test_sentences_over_a_week_apart_need_to_be_more_alike(gap, text, left):
    leads = FIRE("on May 3, 2019 "), "A barn fell on June 9, 2020."
    coverage = coverage_of([report(0, leads[0], RAIN), report(gap, leads[1], text)])
    # Only the pair of second sentences has any chance.
    for by, expected in ((1.02, True), (0.98, False)):
        chances = np.zeros((4, 4))
        chances[1, 3] = chances[3, 1] = 0.07 / left * by
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(linking, "chance", lambda *_, chances=chances: chances)
            assert ([1, 3] in linking.link_sentences(coverage, {})) is expected


@pytest.mark.parametrize(("sources", "needed"), [(4, 0.07), (7, 0.115), (10, 0.16)])
def test_more_sources_need_a_higher_chance(sources, needed):
    articles = [report(0, f"Crews cleared lane{n} near farm{n}.") for n in range(sources)]
    assert [is_linked(articles, needed * by) for by in (1.02, 0.98)] == [True, False]


@pytest.mark.parametrize(
    ("articles", "pair", "can_link"),
    [
        ([report(0, RAIN), report(8, RAIN)], (0, 1), False),
        (
            [report(0, FIRE("on May 3, 2019 "), RAIN), report(1, "It burned on Tuesday.")],
            (1, 2),
            True,
        ),
        (
            [report(0, FIRE("on May 3, 2019 "), RAIN), report(2, "It burned on Wednesday.")],
            (1, 2),
            False,
        ),
        (
            [report(2, "It burned on Wednesday."), report(0, FIRE("on May 3, 2019 "), RAIN)],
            (0, 2),
            False,
        ),
        (
            [report(0, FIRE("on May 3, 2019 "), RAIN), report(2, "It will burn on Friday.")],
            (1, 2),
            True,
        ),
    ],
)
def test_what_had_not_yet_happened_cannot_have_been_reported(articles, pair, can_link):
    assert is_linked(articles, 0.99, pair) is can_link


def test_the_same_words_are_one_event_whatever_the_model_says():
    assert is_linked([report(0, RAIN), report(0, RAIN.upper().replace(" ", "  "))], 1e-6)


def timing(articles, *groups):
    """The first group's date, its origin, and whether it is background."""
    event = described(articles, *groups)[0]
    return event.date, event.date_from, event.background


@pytest.mark.parametrize(
    ("day", "sentence", "expected"),
    [
        (0, FIRE("on February 26 "), ("2024-02-26", "text", False)),
        (0, FIRE("on February 25 "), ("2024-02-25", "text", True)),
        (0, FIRE("last month "), ("2024-02", "text", False)),
        (0, FIRE("nearly twenty years ago "), (None, None, True)),
        (0, "They met Oakes, who was rescued on February 26.", ("2024-02-26", "story", False)),
        (0, "They met Oakes, who was rescued on February 25.", ("2024-03-04", "published", False)),
        (None, FIRE("last month "), (None, None, True)),
        (None, FIRE("in 1998 "), ("1998", "text", True)),
        (None, FIRE("on Monday "), (None, None, False)),
        (None, FIRE("on June 3 "), (None, None, False)),
    ],
)
def test_background_ended_over_a_week_before_the_first_news(day, sentence, expected):
    assert timing([report(day, RAIN, sentence)], [(0, 1)]) == expected


def test_an_opening_is_not_dated_by_a_month_or_a_year():
    coverage = coverage_of([report(0, FIRE(when)) for when in ("in 1998 ", "on May 3, 1998 ")])
    assert sentence_date(coverage, 0) is None
    assert sentence_date(coverage, 1).period.iso == "1998-05-03"


@pytest.mark.parametrize(
    ("day", "second", "expected"),
    [
        (0, "It ruined 412 farmers.", ("1998", "story", True)),
        (0, "Few had insurance at the time.", ("1998", "story", True)),
        (0, "It is still a ruin.", ("2024-03-04", "published", False)),
        (0, "It stood empty until Friday.", ("2024-03-04", "published", False)),
        (0, BARLEY, ("2024-03-04", "published", False)),
    ],
)
def test_a_sentence_that_carries_on_from_background_has_its_date(day, second, expected):
    assert timing([report(day, RAIN, FIRE("in 1998 "), second)], [(0, 2)], [(0, 1)]) == expected


def test_background_is_carried_on_only_within_an_article_and_may_have_no_date():
    then = "It ruined 412 farmers."
    articles = [report(0, RAIN, FIRE("in 1998 ")), report(0, then)]
    assert timing(articles, [(1, 0)], [(0, 1)]) == ("2024-03-04", "published", False)
    assert timing([report(None, RAIN, FIRE("last year "), then)], [(0, 2)], [(0, 1)]) == (
        None,
        None,
        True,
    )


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ([FIRE("on Monday ")], ("2024-03-04", "story")),
        ([FIRE("on Wednesday ")], ("2024-03-06", "story")),
        ([FIRE("on February 28 ")], ("2024-02-28", "story")),
        ([FIRE("on February 27 ")], ("2024-03-06", "published")),
        ([FIRE("on Tuesday "), "Its roof fell on Monday."], ("2024-03-05", "story")),
        ([RAIN, INSURERS, FIRE("on Monday ")], ("2024-03-04", "story")),
        ([RAIN, INSURERS, ARREST, FIRE("on Monday ")], ("2024-03-06", "published")),
        (["The store will reopen on Wednesday."], ("2024-03-06", "published")),
    ],
)
def test_an_undated_event_takes_the_first_recent_day_of_its_articles_opening(opening, expected):
    groups = [[(0, at)] for at in range(len(opening) + 1)]
    assert timing([report(2, *opening, BARLEY)], *groups[::-1])[:2] == expected


@pytest.mark.parametrize(
    ("last_day", "sentence", "expected"),
    [(7, BARLEY, "2024-03-04"), (8, BARLEY, None), (7, "Crews left on Monday.", "2024-03-04")]
    + [(7, "Crews left on Friday.", None)],
)
def test_an_undated_article_borrows_the_main_day_of_a_story_of_one_week(
    last_day, sentence, expected
):
    articles = [report(None, sentence), report(last_day, RAIN), report(1, FIRE("on Monday "))]
    assert timing(articles, [(0, 0)], [(1, 0)], [(2, 0)])[0] == expected


@pytest.mark.parametrize(("undated", "expected"), [(1, "1998"), (2, "2024-03-04")])
def test_an_old_date_needs_half_of_an_event_that_opens_an_article(undated, expected):
    articles = [report(0, RAIN, FIRE("in 1998 ")), *[report(0, FIRE(""))] * undated]
    assert timing(articles, [(0, 1), *((at + 1, 0) for at in range(undated))])[0] == expected


def test_copies_have_one_vote_on_a_date_and_a_known_day_beats_an_unknown_one():
    others = [
        report(2, "Keld lost its granary on Tuesday."),
        report(2, "Flames rose there on Tuesday."),
    ]
    articles = [*[report(2, FIRE("on Monday "))] * 3, *others]
    assert timing(articles, [(at, 0) for at in range(5)])[0] == "2024-03-05"
    articles = [articles[0], *(replace(each, date=None) for each in others)]
    assert timing(articles, [(at, 0) for at in range(3)])[:2] == ("2024-03-04", "text")


def test_events_of_one_date_follow_their_articles_order_and_the_undated_come_last():
    articles = [report(0, RAIN, BARLEY, INSURERS), report(0, ARREST, RELEASE)]
    groups = [[(0, 0)], [(0, 2)], [(0, 1), (1, 1)], [(1, 0)]]
    builder = builder_of(articles, groups, story_model())
    undated, deep, middle, top = builder.events
    undated = replace(undated, date=None)
    assert builder.in_time_order([undated, deep, middle, top]) == [top, middle, deep, undated]


def test_a_story_takes_the_first_title_among_the_articles_of_its_main_event():
    titled = Article("a", (RAIN,), fields={"title": " ", "desk": "Home", "Headline": " Floods "})
    articles = [report(0, RAIN, BARLEY), titled, report(0, "Streams rise in the north", RAIN)]
    mains = [[(0, 1)], [(0, 0), (1, 0), (2, 1)], [(2, 1), (1, 0)]]
    titles = [choose_title(articles, main, None) for main in mains]
    assert titles == [BARLEY, "Floods", "Streams rise in the north"]


@pytest.mark.parametrize(
    ("topic", "words", "is_topic"), [("Mud", 21, True), ("Mud", 20, False), ("7", 21, False)]
)
def test_a_topics_name_is_a_better_title_than_a_long_sentence(topic, words, is_topic):
    title = choose_title([Article("a", (of_length(words),))], [(0, 0)], topic)
    assert title == (topic if is_topic else of_length(words))


def test_a_story_with_nothing_to_tell_is_named_after_its_first_article():
    story = told([Article("a", ()), Article("b", ())])
    assert (story.title, story.events, story.key_events) == ("a", (), ())
    story = told([Article("a", (RAIN,), topic="Wet", fields={"title": "Rain"})], since=2024)
    assert (story.title, story.events, story.selection.since) == ("Rain", (), date(2024, 1, 1))
    assert (story.id, story.summary, story.topic) == ("story", (), "Wet")


def test_marks_from_an_earlier_run_are_renewed():
    stale = {"copy_of": "x", "likely_date": "2020-01-01", "desk": "Home"}
    articles = [Article(name, (RAIN,), fields=stale) for name in "ab"]
    marked = marked_documents(articles, coverage_of(articles))
    assert [each.fields for each in marked] == [{"desk": "Home"}] * 2
    assert [(each.copy_of, each.likely_date) for each in marked] == [(None, None), ("a", None)]


@pytest.mark.parametrize(
    ("days", "asked", "is_long"),
    [
        ((0, 1, 2, 3, 4, 22), {}, True),
        ((0, 1, 2, 3, 4, 21), {}, False),
        ((0, 1, 2, 3, 3, 22), {}, False),
        ((0, 1, 2, 3, 4, 22), {"since": "2024-03-05"}, False),
    ],
)
def test_only_a_long_story_is_told_in_time_order_without_the_orderer(days, asked, is_long):
    texts = [
        FIRE(""),
        RAIN,
        BARLEY,
        INSURERS,
        ARREST,
        "Builders raised a new steel roof over the silo.",
    ]
    seen = []
    articles = [report(day, text) for day, text in zip(days, texts, strict=True)][::-1]
    story = told(articles, lambda extract: seen.append(extract) or list(extract.picks), **asked)
    assert (not seen) is is_long
    if is_long:
        assert list(map(story.sentence, story.summary)) == texts


def spread(days, count, turning_point=None):
    """The days are given with the weightiest first."""
    ranked = [
        KeyDay(MONDAY + timedelta(day), -at, is_turning_point=day == turning_point)
        for at, day in enumerate(days)
    ]
    return [(key.day - MONDAY).days for key in spread_over_the_span(ranked, count)]


def test_key_days_are_the_weightiest_the_end_the_beginning_and_each_periods_best():
    days = 40, 41, 11, 89, 10, 90, 50, 99, 0, 42
    assert spread(days, 6) == [40, 90, 10, 89, 41, 11]
    assert spread(days, 6, turning_point=42) == [40, 90, 10, 42, 89, 41]
    assert spread(days, 7) == [40, 90, 10, 11, 89, 41, 50]
    assert spread([1, 0, 2, 3], 3) == [1, 3, 0]
    assert spread([], 3) == []


def summary_rows(articles, events, salience, words=200, wanted=(0,), dates=None):
    dates = dates or [str(at) for at in range(len(events))]
    return choose_summary(coverage_of(articles), events, dates, np.array(salience), words, wanted)


@pytest.mark.parametrize(
    ("articles", "events", "dates", "worth"),
    [
        ([[INSURERS], [RAIN]], [[0], [1], [2], [3]], "abcd", 1),
        ([[INSURERS], [RAIN]], [[0], [1], [2, 3]], "abc", 2**0.5),
        ([[INSURERS], [RAIN]], [[0], [1], [2], [3]], "abad", 0.4),
        (
            [["Insurers sent two young assessors."], [RAIN]],
            [[0], [1], [2], [3]],
            "abcd",
            (5 / 9) ** 0.5,
        ),
        ([[of_length(21)], [RAIN]], [[0], [1], [2], [3]], "abcd", 14 / 9 * (9 / 21) ** 0.5),
    ],
)
def test_what_a_sentence_is_worth_beside_one_of_nine_words(articles, events, dates, worth):
    articles = [report(0, FIRE(""), BARLEY), *(report(0, *each) for each in articles)]
    for by, expected in ((1.01, 1), (0.99, 2)):
        rows, _ = summary_rows(articles, events, [1, worth * by, 1, 0], 12, dates=list(dates))
        assert rows == [0, expected]


def test_an_event_is_told_in_one_articles_words_and_each_sentence_once():
    articles = [report(0, FIRE(""), BARLEY, INSURERS), report(0, RAIN)]
    events = [[0, 1, 3], [2]]
    assert summary_rows(articles, events, [1, 1, 0.81, 9], wanted=[0, 0])[0] == [0, 2, 1]
    assert summary_rows(articles, events, [1, 1, 0.79, 9])[0] == [0, 1, 2]
    assert summary_rows(articles, [[0], [1], [2], [3]], [1] * 4, 25, [0, 0, 3, 2, 1])[0] == [
        0,
        3,
        2,
    ]


@pytest.mark.parametrize(
    ("wanted", "words", "expected"),
    [
        ([0, 1], 22, ([0, 1, 2], {2: 1})),
        ([0, 1], 21, ([0, 3], {})),
        ([1], 10, ([1], {})),
        ([1], 11, ([1, 2], {2: 1})),
        ([2, 1], 19, ([2, 1], {2: 1})),
    ],
)
def test_a_sentence_needs_room_for_the_turn_that_reverses_it(wanted, words, expected):
    articles = [report(0, FIRE(""), ARREST, RELEASE, of_length(10))]
    assert summary_rows(articles, [[0], [1], [2], [3]], [1, 1, 0, 0.1], words, wanted) == expected


def test_a_turn_that_is_told_already_is_not_told_in_other_words():
    articles = [report(0, ARREST, RELEASE), report(0, "Prosecutors sent the suspect home.")]
    assert summary_rows(articles, [[0], [1, 2]], [1, 1, 1], wanted=[2, 0]) == ([2, 0], {2: 0})


def test_of_events_that_open_as_many_sources_the_more_told_and_then_the_more_salient_is_main():
    coverage = coverage_of([report(0, FIRE(""), RAIN), report(0, BARLEY, INSURERS)])
    assert main_event(coverage, [[0], [2, 1]], np.array([0.9, 0.1, 0.1, 0.1])) == 1
    assert main_event(coverage, [[0, 3], [2, 1]], np.array([0.1, 0.1, 0.2, 0.9])) == 1


@pytest.mark.parametrize(
    ("days", "events", "dates", "turn"),
    [
        ((0, 1), [[0, 1]], ["2024"], 1),
        ((0, 0), [[0, 1]], ["2024"], None),
        ((0, 0), [[0], [1]], ["2024", "2024"], 1),
        ((1, 0), [[0], [1]], ["2024", "2024"], None),
        ((1, 0), [[0], [1]], ["2024", None], None),
        ((0, 1), [[0], [1]], ["2024", None], 1),
    ],
)
def test_where_dates_do_not_tell_a_turn_is_what_was_reported_later(days, events, dates, turn):
    coverage = coverage_of([report(days[0], ARREST), report(days[1], RELEASE)])
    assert Turns(coverage, events, dates).after(0) == turn


@pytest.mark.parametrize(
    ("texts", "turn"),
    [
        ([ARREST, "He said that Piet Oakes was released.", RELEASE], 2),
        ([ARREST, "A neighbour of Oakes was released after giving evidence.", RELEASE], 2),
        ([ARREST, "Judges have freed the watchman Piet Oakes on bail."], 1),
        ([ARREST, "Judges, not police, last night finally freed Piet Oakes."], 1),
        ([ARREST, "Judges never quite fully freed the watchman Piet Oakes."], None),
        ([ARREST, "Piet Oakes is a watchman who was freed."], None),
        ([ARREST, "But we freed the watchman Piet Oakes.", RELEASE], 2),
        (["Police arrested and then freed the watchman Piet Oakes.", RELEASE], None),
    ],
)
def test_a_turn_is_told_by_its_fittest_and_closest_sentence(texts, turn):
    events = [[row] for row in range(len(texts))]
    assert Turns(coverage_of([report(0, *texts)]), events, "abc").after(0) == turn


def arranged(articles, events, rows, reverses=None, order=lambda extract: list(extract.picks)):
    return reading_order.in_reading_order(
        coverage_of(articles), events, rows, reverses or {}, order
    )


def test_what_points_back_follows_the_event_before_it_and_a_turn_what_it_reverses():
    articles = [report(0, FIRE(""), ARREST, "He denied any part in it.", RAIN), report(0, RELEASE)]
    apart, together = [[row] for row in range(5)], [[0], [1, 4], [2], [3]]
    assert arranged(articles, apart, [0, 2, 1, 3]) == [0, 1, 2, 3]
    assert arranged(articles, apart, [0, 2, 4, 3]) == [0, 2, 4, 3]
    assert arranged(articles, together, [0, 2, 4, 3]) == [0, 4, 2, 3]
    assert arranged(articles, together, [0, 2, 4, 3, 1]) == [0, 4, 3, 1, 2]
    assert arranged(articles, apart, [2, 3, 1]) == [2, 3, 1]
    assert arranged(articles, apart, [0, 4, 1, 3], {4: 1}) == [0, 1, 4, 3]
    assert arranged(articles, apart, [4, 1, 3], {4: 1}) == [4, 1, 3]


@pytest.mark.parametrize(("most", "shown"), [(3, [0, 1, 2]), (2, [0, 2])])
def test_the_orderer_sees_the_articles_without_their_boilerplate(most, shown, monkeypatch):
    monkeypatch.setattr(reading_order, "MOST_ARTICLES", most)
    bodies = [report(0, RAIN, BARLEY), report(1, ARREST), report(2, INSURERS)]
    articles = [replace(each, sentences=("By Ann Roe", *each.sentences)) for each in bodies]

    def order(extract):
        assert extract.documents == tuple(bodies[at] for at in shown)
        assert [each.date for each in extract.documents] == [bodies[at].date for at in shown]
        return sorted(extract.picks)

    assert arranged(articles, [[0], [1], [2], [3]], [1, 3, 0], order=order) == [1, 0, 3]


OWN = [
    "The trawler Ida sank off Cape Lorn.",
    "Lifeboats took six men off the trawler.",
    "An inquiry began into the lost trawler.",
]
NOTICE = "All material is for subscribers alone."


def standing(*pages, days=(0, 0, 0), sources="abc", usual=None):
    articles = [
        report(d, *page, source=s) for d, page, s in zip(days, pages, sources, strict=False)
    ]
    return [sorted(places) for places in repeated_text(articles, usual or {})]


def test_standing_text_is_found_wherever_it_stands_and_in_any_case():
    pages = [NOTICE, OWN[0]], [OWN[1], NOTICE.upper()], [OWN[2], NOTICE.replace(" ", "  "), "Ends"]
    assert standing(*pages) == [[0], [1], [1]]
    for text, found in (("For subscribers alone.", []), ("For our subscribers alone.", [1])):
        assert standing(*([own, text] for own in OWN)) == [found] * 3
    assert standing([OWN[0], NOTICE], [OWN[1], NOTICE], sources=[None, None]) == [[], []]


@pytest.mark.parametrize(
    ("block", "is_standing"),
    [
        ([NOTICE, "Fishmongers warned of higher prices."], True),
        ([NOTICE, "Fishmongers warned of higher prices.", "Prices have risen this winter."], False),
        (["The harbour was very quiet."], False),
        (["Every trawler is in our almanac."], False),
    ],
)
def test_a_block_is_standing_text_if_it_is_off_the_subject_and_at_most_half_reports(
    block, is_standing
):
    found = standing(*([own, *block] for own in OWN))
    assert found == [list(range(1, len(block) + 1)) if is_standing else []] * 3


def test_a_usual_word_is_no_subject():
    pages = [[own, "Every trawler is in our almanac."] for own in OWN]
    found = [standing(*pages, usual={"trawler": share})[0] for share in (0.19, 0.2)]
    assert found == [[], [1]]


def test_among_unrelated_articles_a_report_is_standing_text_only_if_they_are_mostly_their_own():
    block = [NOTICE, "The firm was founded by printers."]
    assert standing([RAIN, *block], [BARLEY, *block], [ARREST, *block]) == [[]] * 3
    pairs = [RAIN, INSURERS], [BARLEY, OWN[0]], [ARREST, FIRE("")]
    assert standing(*([*own, *block] for own in pairs)) == [[2, 3]] * 3
    assert standing([NOTICE], [NOTICE], [RAIN, NOTICE]) == [[]] * 3


@pytest.mark.parametrize(
    ("text", "is_kept_once"),
    [
        ("The trawler was sold on Monday.", True),
        ("The trawler is in port on Monday.", False),
        ("The trawler was sold on March 5, 2023.", True),
        ("The trawler was sold on March 4, 2023.", False),
        ("The trawler will be sold on March 5.", False),
        ("The trawler was sold in February.", False),
    ],
)
def test_repeated_text_stays_once_if_it_told_of_a_day_of_the_past_year(text, is_kept_once):
    found = standing(*([own, text] for own in OWN), days=(0, 1, 2), sources="aaa")
    assert found == [[] if is_kept_once else [1], [1], [1]]


def test_a_new_sentence_is_dropped_only_if_it_repeats_a_dropped_one_better_than_a_kept_one():
    texts = [RAIN, BARLEY, RAIN, RAIN, INSURERS]
    coverage = coverage_of([report(0, text) for text in texts])
    assert extended(coverage, [[1]], {0}, [[0, 1, 3, 4], [2]]) == [[1, 4], [2]]
    assert extended(coverage, [[2]], {0}, [[0, 2, 3], [4]]) == [[2, 3], [4]]
    assert extended(coverage, [], {0}, [[0, 3, 4]]) == [[4]]


def updated(articles, events, added=(), **asked):
    old = Story(id="story", documents=tuple(map(Document.of, articles)), events=tuple(events))
    selection = Selection.checked(**asked)
    return add_articles(old, added, story_model(), lambda extract: list(extract.picks), selection)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, ((1, 0), "2024-03-04", False, None)),
        ({"edited": {"pick"}}, ((0, 1), "2024-03-05", True, (0, 0))),
        ({"edited": {"date"}}, ((0, 1), "2024-03-05", True, (0, 0))),
        ({"date_from": None}, ((0, 1), "2024-03-05", True, (0, 0))),
        ({"date": "2020"}, ((0, 1), "2020", True, (0, 0))),
        ({"edited": {"background"}}, ((1, 0), "2024-03-04", True, None)),
    ],
)
def test_an_event_that_grows_is_described_again_but_for_a_users_choices(change, expected):
    old = [report(1, RAIN, "But a fire gutted the grain store at Keld during a gale.")]
    fire, rain = described(old, [(0, 1)], [(0, 0)])
    fire = replace(fire, background=True, name="Fire", **change)
    fire, untouched = updated(old, [fire, rain], [report(1, FIRE("on Monday "))]).events
    assert (fire.pick, fire.date, fire.background, fire.follows) == expected
    assert (fire.mentions, fire.name, replace(untouched, alternatives=())) == (
        ((0, 1), (1, 0)),
        "Fire",
        rain,
    )


def test_an_update_with_nothing_to_tell_keeps_its_articles_and_events():
    blank, old = Document("a", ()), Document.of(report(0, RAIN))
    assert updated([blank], [])[:4] == ((blank,), [], [], [])
    events = described([old], [(0, 0)])
    assert updated([old], events, since=2025)[:4] == ((old,), events, [], [])


def test_a_summary_has_200_sentences_at_most():
    texts = [f"Crew{n} moved{n} load{n} home{n}." for n in range(201)]
    events = [[row] for row in range(201)]
    assert len(summary_rows([report(None, *texts)], events, [1] * 201, 2000, range(201))[0]) == 200


@pytest.mark.parametrize(
    ("when", "is_past"), [("on Monday", False), ("on June 3", True), ("last year", True)]
)
def test_in_an_undated_article_only_a_weekday_or_the_like_is_recent(when, is_past):
    coverage = coverage_of([report(None, RAIN, FIRE(f"{when} "), "It will reopen on Friday.")])
    assert [tells_the_past(coverage, row) for row in range(3)] == [False, is_past, False]
