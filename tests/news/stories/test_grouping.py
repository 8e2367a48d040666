"""Grouping articles into stories, on model-written articles and on planted profiles."""

import datetime
import random

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from eventlib.documents import Article
from eventlib.news.stories import average_link, episodes, long_stories
from eventlib.news.stories.average_link import link_in_parts, link_matrix
from eventlib.news.stories.grouping import group_stories, place_articles, profile
from eventlib.news.stories.profiles import Likeness, measure_likeness

START = datetime.date(2024, 1, 1)


def on(day):
    return None if day is None else START + datetime.timedelta(day)


def bag(words, names=""):
    return dict.fromkeys([*words.split(), *(f"@{name}" for name in names.split())], 1.0)


def stories_of(*articles):
    """Each article is a profile and a day's number."""
    return group_stories([terms for terms, _ in articles], [on(day) for _, day in articles], {})


def unit_rows(cosines):
    """Vectors that have these cosines."""
    cosines = np.array(cosines, dtype=float)
    np.fill_diagonal(cosines, 1)
    return csr_matrix(np.linalg.cholesky(cosines))


def blocks(sizes, within, between):
    label = np.repeat(np.arange(len(sizes)), sizes)
    return np.where(label[:, None] == label, within, between)


def likeness(days, terms, **others):
    """Each kind of vector has the cosines of ``terms``, unless it is given its own."""
    kinds = {kind: unit_rows(others.get(kind, terms)) for kind in ("names", "words", "subject")}
    ordinals = np.array([np.nan if day is None else 1000 + day for day in days])
    return Likeness(unit_rows(terms), days=ordinals, matter=kinds["subject"], **kinds)


def sizes(groups):
    return [len(group) for group in groups]


@pytest.mark.parametrize("column", ["title", "Title", "HEADLINE"])
def test_a_profile_favours_the_opening_and_the_title_and_marks_names(column):
    sentences = ("Floods shut the port of Lorn.", "Lorn had no Port floods before.")
    found = profile(Article("a", sentences, fields={column: "The Port Is Under Water"}))
    assert found == pytest.approx(
        {"flood": 5 / 3, "shut": 1, "port": 8 / 3, "@lorn": 5 / 3, "water": 1}
    )


def test_capitals_throughout_make_no_names_and_a_title_alone_no_profile():
    assert list(profile(Article("a", ("FLOODS SHUT -LRB- THE PORT -RRB-.",)))) == [
        "flood",
        "shut",
        "port",
    ]
    assert profile(Article("a", (), fields={"title": "Port shut"})) == {}


def test_a_name_counts_double_and_matches_the_same_plain_word():
    found = measure_likeness([bag("flood", "lorn"), bag("flood lorn")], [None, None], {})
    assert found.terms[0].toarray()[0] == pytest.approx(np.array([1, 2]) / 5**0.5)
    assert found.names.toarray().tolist() == [[0, 1], [0, 0]]
    assert found.words[0].toarray().tolist() == [[1, 0]]
    assert (found.terms @ found.terms.T)[0, 1] == pytest.approx(3 / 10**0.5)


def test_the_subject_stresses_what_is_rare_and_repeated():
    found = measure_likeness([{"said": 1, "spill": 4}], [START], {"said": 0.495})
    said, spill = found.subject.toarray()[0]
    assert spill / said == pytest.approx(4 * (np.log(0.005) / np.log(0.5)) ** 2)
    said, spill = found.terms.toarray()[0]
    assert spill / said == pytest.approx(2 * np.log(0.005 + 1 / 501) / np.log(0.5 + 1 / 501))


def test_a_long_profile_loses_its_most_usual_terms():
    terms = {"said": 1.0} | {f"term{number}": 1.0 for number in range(150)}
    found = measure_likeness([terms, bag("said")], [None, None], {"said": 0.5})
    assert found.terms[0].nnz == 150
    assert (found.terms @ found.terms.T)[0, 1] == 0


@pytest.mark.parametrize(
    ("gap", "cosine", "without_names", "is_one"),
    [
        (0, 0.21, 0, True),
        (0, 0.19, 0.19, False),
        (7, 0.27, 0.27, True),
        (7, 0.26, 0.26, False),
        (7, 0.41, 0, True),
        (7, 0.39, 0, False),
        (7000, 0.41, 0.41, True),
        (7000, 0.39, 0.39, False),
        (7000, 0.9, 0.17, True),
        (7000, 0.9, 0.15, False),
        (None, 0.13, 0, True),
        (None, 0.12, 0.12, False),
    ],
)
def test_the_further_apart_two_articles_are_the_more_they_must_share(
    gap, cosine, without_names, is_one
):
    pair = likeness([0, gap], blocks([2], cosine, 0), words=blocks([2], without_names, 0))
    assert episodes.find_episodes(pair) == ([[0, 1]] if is_one else [[0], [1]])


@pytest.mark.parametrize(
    ("members", "gap", "within", "between", "expected"),
    [
        ([3, 3], None, 0.5, 0.34, [3, 3]),
        ([3, 3], None, 0.5, 0.36, [6]),
        ([3, 3], 8, 0.5, 0.34, [3, 3]),
        ([3, 3], 7, 0.5, 0.34, [6]),
        ([3, 3], 7, 0.5, 0.22, [3, 3]),
        ([3, 3], 7, 0.5, 0.23, [6]),
        ([3, 3], None, 0.8, 0.41, [3, 3]),
        ([3, 3], None, 0.8, 0.43, [6]),
        ([4, 2], None, 0.5, 0.1, [6]),
        ([3, 3, 3], None, 0.5, 0.1, [3, 3, 3]),
    ],
)
def test_look_alike_episodes_are_parted_by_their_names(members, gap, within, between, expected):
    days = [0] * members[0] + [gap] * sum(members[1:])
    if gap is None:
        days = [None] * len(days)
    found = likeness(days, blocks(members, 0.7, 0.5), names=blocks(members, within, between))
    assert sizes(episodes.find_episodes(found)) == expected


@pytest.mark.parametrize(("within", "expected"), [(0.84, [3, 3]), (0.86, [6])])
def test_copies_of_two_articles_are_not_two_episodes(within, expected):
    found = likeness([None] * 6, blocks([3, 3], within, 0.3))
    assert sizes(episodes.find_episodes(found)) == expected


def test_a_stray_goes_with_the_nearer_of_two_episodes():
    cosines = blocks([3, 3, 1], 0.7, 0.3)
    cosines[6], cosines[:, 6] = 0.15, 0.15
    cosines[6, 3:6] = cosines[3:6, 6] = 0.2
    assert episodes.find_episodes(likeness([None] * 7, cosines)) == [[0, 1, 2], [3, 4, 5, 6]]


def joined(days, cosines, **others):
    """The stories made of articles that are each an episode."""
    alone = [[article] for article in range(len(days))]
    return long_stories.join_episodes(alone, likeness(days, cosines, **others))


@pytest.mark.parametrize(
    ("days", "subject", "names", "words", "expected"),
    [
        (range(6), 0.21, 0.26, 0.05, [6]),
        (range(6), 0.19, 0.26, 0.05, [1] * 6),
        (range(6), 0.21, 0.24, 0.05, [1] * 6),
        (range(6), 0.21, 0.26, 0.03, [1] * 6),
        ([0, 1, 2, 3, 4, 4], 0.5, 0.5, 0.5, [1] * 6),
        ([0, 1, 2, 3, 4, 124], 0.5, 0.5, 0.5, [6]),
        ([0, 1, 2, 3, 4, 5, 126], 0.5, 0.5, 0.5, [6, 1]),
        ([0, 200, 201, 202, 203, 204, 205, None], 0.5, 0.5, 0.5, [1, 7]),
        (range(25), 0.5, 0, 0.5, [25]),
        (range(24), 0.5, 0, 0.5, [1] * 24),
        ([0, 1, 2, 3, 4] * 5, 0.5, 0, 0.5, [25]),
        ([0, 1, 2, 3] * 7, 0.5, 0, 0.5, [1] * 28),
        (range(70), 0.5, 0, 0, [70]),
        (range(69), 0.5, 0, 0, [1] * 69),
        ([None] * 300, 0.5, 0, 0, [300]),
        ([None] * 299, 0.5, 0, 0, [1] * 299),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_more_a_subject_is_covered_the_less_else_it_needs(
    days, subject, names, words, expected
):
    subject, names, words = (blocks([len(days)], cosine, 0) for cosine in (subject, names, words))
    assert sizes(joined(days, subject, names=names, words=words)) == expected


@pytest.mark.parametrize("size", [6, 25])
@pytest.mark.parametrize(
    ("subjects", "words", "is_story"), [(0, 0.19, True), (0, 0.21, False), (0.06, 0.21, True)]
)
def test_a_kind_of_news_that_strangers_share_is_no_story(size, subjects, words, is_story):
    days = [*range(size), *range(size)]
    found = joined(days, blocks([size] * 2, 0.5, subjects), words=blocks([size] * 2, 0.3, words))
    assert sizes(found) == ([size] * 2 if is_story else [1] * 2 * size)


@pytest.mark.parametrize(
    ("size", "day", "cosine", "is_drawn_in"),
    [
        (25, 10, 0.16, True),
        (25, 10, 0.14, False),
        (25, 144, 0.16, True),
        (25, 145, 0.16, False),
        (25, -120, 0.16, True),
        (25, -121, 0.16, False),
        (25, None, 0.16, True),
        (24, 10, 0.16, False),
    ],
)
def test_a_sustained_story_draws_in_related_articles_of_its_time(size, day, cosine, is_drawn_in):
    found = joined([*range(size), day], blocks([size, 1], 0.5, cosine))
    assert sizes(found) == ([size + 1] if is_drawn_in else [size, 1])


@pytest.mark.parametrize(("between", "expected"), [(0.14, [25, 26]), (0.16, [51])])
def test_two_sustained_stories_need_more_to_be_one(between, expected):
    assert sizes(joined([*range(25), *range(26)], blocks([25, 26], 0.3, between))) == expected


@pytest.mark.parametrize(("to_first", "expected"), [(0.19, [27, 25]), (0.17, [26, 26])])
def test_a_loose_article_joins_the_story_that_it_is_most_like(to_first, expected):
    cosines = blocks([26, 25, 1], 0.5, 0.06)
    cosines[51, :26] = cosines[:26, 51] = to_first
    cosines[51, 26:51] = cosines[26:51, 51] = 0.18
    assert sizes(joined([*range(26), *range(25), 5], cosines)) == expected


def test_one_mistyped_date_does_not_cut_an_episode_off_its_story():
    found = likeness([-365, 0, 0, 1, 2, 3, 4], blocks([7], 0.5, 0))
    assert long_stories.join_episodes([[0, 1, 2], [3], [4], [5], [6]], found) == [list(range(7))]


@pytest.mark.parametrize(("has_one_matter", "expected"), [(False, [2] * 40), (True, [80])])
def test_a_politician_alone_does_not_chain_stories(has_one_matter, expected):
    shared = bag("tariff steel import quota") if has_one_matter else {}
    episodes = [bag(" ".join(f"word{n}{letter}" for letter in "abcdefghijkl")) for n in range(40)]
    articles = [(own | shared | {"#verrick": 2.0}, 20 * n) for n, own in enumerate(episodes)]
    assert sizes(stories_of(*(each for each in articles for _ in range(2)))) == expected


def test_a_title_marks_a_name_as_a_persons():
    article = Article("a", ("On Monday, President Alma Verrick toured Lorn.",))
    assert {"#alma", "#verrick", "@lorn"} < profile(article).keys()


def test_the_same_person_and_town_years_apart_are_two_stories():
    texts = {
        0: "Councillor Ada Wrenn opened a skate park in Dunmere Quay.",
        1: "A skate park has been opened in Dunmere Quay by Ada Wrenn.",
        2000: "Burglars stole paintings from the Dunmere Quay home of Ada Wrenn.",
        2001: "Paintings were taken when burglars raided Ada Wrenn in Dunmere Quay.",
    }
    articles = [(profile(Article("a", (text,))), day) for day, text in texts.items()]
    assert stories_of(*articles) == [[0, 1], [2, 3]]


def test_the_same_news_with_a_mistyped_year_is_one_story():
    news = bag("pier collapse storm", "dunmere")
    assert stories_of((news, 0), (news, 0), (news, -365)) == [[0, 1, 2]]


def test_an_article_with_no_terms_is_a_story_by_itself():
    assert stories_of() == []
    assert stories_of(({}, 0), ({}, 0)) == [[0], [1]]
    assert stories_of((bag("pier"), 0), ({}, 0), (bag("pier"), 0)) == [[0, 2], [1]]
    assert place_articles([{}, {}], [None, None], {}, [[1]]) == [[1], [0]]


def planted(seed, stories, articles):
    """Articles that each hold most of their story's terms, and one of their own."""
    generator = random.Random(seed)
    story_of = [number % stories for number in range(stories * articles)]
    generator.shuffle(story_of)
    found = []
    for index, story in enumerate(story_of):
        words = " ".join(f"w{story}.{n}" for n in generator.sample(range(6), 5))
        found.append((bag(f"{words} own{index}", f"n{story}"), generator.randrange(3)))
    truth = [[at for at, of in enumerate(story_of) if of == story] for story in range(stories)]
    return found, sorted(truth)


@pytest.mark.parametrize("seed", range(3))
def test_planted_stories_are_found_a_part_at_a_time(seed, monkeypatch):
    monkeypatch.setattr(average_link, "LARGEST_PART", 12)
    monkeypatch.setattr("eventlib.news.stories.vectors._PAIRS_AT_ONCE", 50)
    articles, truth = planted(seed, stories=8, articles=5)
    assert stories_of(*articles) == truth


def test_a_story_larger_than_a_part_is_put_together_again(monkeypatch):
    monkeypatch.setattr(average_link, "LARGEST_PART", 12)
    monkeypatch.setattr(long_stories, "MAJOR_ARTICLES", 30)
    articles, truth = planted(0, stories=2, articles=30)
    assert stories_of(*articles) == truth


def test_parts_are_bounded_and_are_cut_at_the_weakest_link(monkeypatch):
    monkeypatch.setattr(average_link, "LARGEST_PART", 4)
    vectors = unit_rows(blocks([4, 3], 0.8, 0.5))
    parts = link_in_parts(vectors, np.zeros(7), 0.4, lambda rows: [list(range(len(rows)))])
    assert parts == [[0, 1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize(("threshold", "expected"), [(0.39, [[0, 1, 2]]), (0.41, [[0, 1], [2]])])
def test_average_link_goes_by_the_mean(threshold, expected):
    similarity = np.array([[1, 0.9, 0.6], [0.9, 1, 0.2], [0.6, 0.2, 1]])
    assert link_matrix(similarity, threshold) == expected


def test_new_articles_join_old_stories_which_neither_split_nor_merge():
    pier, mill = "pier collapse storm", "mill strike wages"
    profiles = [
        bag(f"{pier} rescue"),
        bag(f"{pier} inquiry"),
        bag(mill),
        bag("comet"),
        bag(f"{pier} inquiry"),
        bag("election"),
        bag(mill),
        bag("election"),
    ]
    placed = place_articles(profiles, [START] * 8, {}, [[2, 3], [0], [1]])
    assert placed == [[2, 3, 6], [0], [1, 4], [5, 7]]


def test_a_new_article_goes_with_several_like_it_rather_than_with_one():
    profiles = [bag("pier storm a"), bag("pier storm b"), bag("pier storm c"), bag("pier storm a")]
    assert place_articles(profiles, [START] * 4, {}, [[0], [1, 2]]) == [[0], [1, 2, 3]]
