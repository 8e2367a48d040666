import numpy as np
import pytest
from story_making import coverage_of, report, summary, told

from eventlib.news.stories.summary import choose_summary, main_event
from eventlib.news.stories.turns import Turns

FIRE = "A fire gutted the grain store at Keld on Monday night."
ARREST = "Police arrested the watchman Piet Oakes on Tuesday on suspicion of arson."
RELEASE = "The watchman Piet Oakes was released on Friday without charge."
WEATHER = "Heavy rain swelled several streams across the northern uplands."


def chosen(texts, salience, words=200):
    coverage = coverage_of([report(None, *texts)])
    events = [[row] for row in range(len(texts))]
    dates = [str(row) for row in range(len(texts))]
    return choose_summary(coverage, events, dates, np.array(salience), words, [0])[0]


def test_what_has_been_said_is_not_said_again():
    again = "On Monday night the grain store at Keld was gutted by a big fire."
    assert chosen([FIRE, again, WEATHER], [1, 1, 0.01]) == [0, 2]
    assert chosen([FIRE, WEATHER, WEATHER.replace("Heavy", "The heavy")], [1, 1, 0.9]) == [0, 1]


def test_of_two_that_are_as_salient_the_one_with_more_that_is_new_comes_first():
    half_new = "Smoke from the Keld grain fire drifted over distant motorways."
    all_new = "Smoke from the burning barley sacks drifted over distant motorways."
    assert chosen([FIRE, half_new, all_new], [1, 1, 1], words=12) == [0, 2]


def test_it_ends_with_the_sentence_that_reaches_the_length():
    assert [len(chosen([FIRE, WEATHER], [1, 1], words)) for words in (11, 12)] == [1, 2]


def test_a_second_quotation_is_marked_down():
    quoted = '"Nobody expected such heat from barley," one neighbour told us.'
    plain = "Nobody expected such heat from barley, one neighbour told us."
    assert chosen([FIRE, quoted, plain], [1, 1, 0.9], words=12) == [0, 1]
    assert chosen([f'"{FIRE}"', quoted, plain], [1, 1, 0.9], words=12) == [0, 2]


def test_the_main_event_opens_most_sources_even_if_more_tell_another():
    coverage = coverage_of([report(0, FIRE, WEATHER), report(0, ARREST, RELEASE)])
    assert main_event(coverage, [[1, 3], [2], [0]], np.array([0.2, 0.9, 0.1, 0.9])) == 2


def test_the_main_event_opens_and_the_orderer_arranges_the_rest():
    texts = [FIRE, WEATHER, "Farmers moved their barley to a barn at Ansty."]

    def backwards(extract):
        return sorted(extract.picks, reverse=True)

    assert summary(told([report(1, *texts)], backwards)) == [texts[0], texts[2], texts[1]]


def test_a_release_follows_the_arrest_or_neither_is_told():
    articles = [
        report(1, FIRE, ARREST),
        report(1, "The grain store at Keld burned down on Monday.", ARREST.replace("the ", "")),
        report(4, WEATHER, "Insurers sent two assessors to value the lost barley.", RELEASE),
    ]
    lengths_with_arrest = 0
    for words in (12, 20, 24, 30, 60):
        texts = summary(told(articles, lambda extract: list(extract.picks)[::-1], words=words))
        for arrest in (place for place, text in enumerate(texts) if "arrested" in text):
            assert texts[arrest + 1] == RELEASE
            lengths_with_arrest += 1
    assert lengths_with_arrest == 4


@pytest.mark.parametrize(
    ("first", "later", "is_turn"),
    [
        (ARREST, RELEASE, True),
        (ARREST, "The watchman Piet Oakes has not been released.", False),
        (ARREST, "Friends said that the watchman Piet Oakes should be freed.", False),
        (ARREST, "Two cyclists from Ansty were released by their kidnappers.", False),
        (ARREST, "Police released a photograph of the watchman Piet Oakes.", False),
        ("A jury convicted Oakes of arson.", "Judges quashed the arson verdict on Oakes.", True),
        ("Floods closed the Keld tunnel.", "The Keld tunnel reopened to traffic.", True),
        ("Brandt agreed to buy Keld Mills.", "Brandt abandoned its bid for Keld Mills.", True),
    ],
)
def test_a_turn_is_later_took_place_and_is_on_the_same_matter(first, later, is_turn):
    coverage = coverage_of([report(1, first), report(4, later)])
    dates = ["2024-03-05", "2024-03-08"]
    assert Turns(coverage, [[0], [1]], dates).after(0) == (1 if is_turn else None)
    assert Turns(coverage, [[0], [1]], dates[::-1]).after(0) is None
    assert Turns(coverage, [[0], [1]], [None, None]).after(0) == (1 if is_turn else None)
