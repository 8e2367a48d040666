"""Eq. 1 to 15 of Zhang, Li and Lu, each against a value worked out on paper."""

import datetime

import numpy as np
import pytest
from pytest import approx

from eventlib.corpora.wordnet import load_wordnet
from eventlib.ordering import similarity
from eventlib.ordering.centering import Centering
from eventlib.ordering.events import (
    OBJECT,
    OTHER,
    SUBJECT,
    Event,
    Mention,
    Sentence,
    Term,
    frequent_entities,
    mark_sentence,
)
from eventlib.ordering.greedy import choose_lead, greedy_order, lead_candidates
from eventlib.ordering.layers import sentence_vectors, utility
from eventlib.ordering.lexicon import Entity, Lexicon, normalise_verbocean
from eventlib.ordering.parsing import parse_sentences
from eventlib.ordering.vectors import Units, entity_matrix, event_matrix

RELATIONS = {
    "similar": {("hit", "strike"): 10.0, ("flee", "escape"): 20.0},
    "happens-before": {("strike", "hit"): 4.0, ("hit", "sink"): 8.0, ("buy", "sell"): 16.0},
    "opposite-of": {("rise", "sink"): 12.0},
}
MAY_1, MAY_2 = datetime.date(2020, 5, 1), datetime.date(2020, 5, 2)


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon(load_wordnet(), normalise_verbocean(RELATIONS))


def entity(text):
    """A capital marks a name."""
    return Entity(text.lower(), text[0].isupper())


def event(term, *entities):
    return Event(term, frozenset(map(entity, entities)))


def sentence(layout, roles=()):
    """Words that start with * are event terms; the others are entities."""
    words = list(enumerate(layout.split()))
    role_of = dict(enumerate(roles))
    return Sentence(
        (),
        tuple(Term(place, word[1:]) for place, word in words if word[0] == "*"),
        tuple(
            Mention(place, place + 1, entity(word), role_of.get(place, OTHER))
            for place, word in words
            if word[0] != "*"
        ),
    )


def marked(text, lexicon):
    return mark_sentence(parse_sentences([text])[0], lexicon)


def test_eq1_takes_the_nearest_segment_with_entities_on_each_side():
    assert sentence("*w a b *x *y c *z").events() == [
        event("w", "a", "b"),
        event("x", "a", "b", "c"),
        event("y", "a", "b", "c"),
        event("z", "c"),
    ]


def test_eq1_on_a_sentence_shaped_like_the_papers_example(lexicon):
    text = (
        "The hurricane wrecked 3,000 houses in Cuba and nine in Haiti before drifting to Florida."
    )
    assert marked(text, lexicon).events() == [
        event("wreck", "hurricane", "house", "Cuba", "Haiti"),
        event("drift", "house", "Cuba", "Haiti", "Florida"),
    ]


def test_light_verbs_are_out_and_deverbal_nouns_are_terms_not_entities(lexicon):
    found = marked("The jury has made an acquittal and the storm gave them a holiday.", lexicon)
    assert [term.verb for term in found.terms] == ["acquit"]
    assert [mention.entity.text for mention in found.mentions] == ["jury", "storm", "holiday"]


def test_names_lose_article_and_possessive_and_entities_have_roles(lexicon):
    found = marked("Doctors and nurses visited John Smith's farm in the United States.", lexicon)
    assert [(mention.entity, mention.role) for mention in found.mentions] == [
        (entity("doctor"), SUBJECT),
        (entity("nurse"), SUBJECT),
        (entity("John Smith"), OTHER),
        (entity("farm"), OBJECT),
        (entity("United States"), OTHER),
    ]


def test_frequent_entities_have_a_z_score_above_one():
    # Counts 5, 3, 1, 1, 1, 1: mean 2 and deviation 1.53, so z is 1.96 for a and 0.65 for b.
    text = sentence("a a a a a b b b c d e f X X X X X X X X X")
    assert frequent_entities([text]) == {entity("a")}
    assert {each.entity.text for each in text.keeping({entity("a")}).mentions} == {"a", "x"}
    assert frequent_entities([sentence("a b c")]) == set()


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("hit", "strike", 0.625),  # 1 - (1 - 10/20)(1 - 4/16)
        ("sink", "hit", 0.5),  # listed the other way round
        ("flee", "escape", 0.99),  # 1 - epsilon
        ("rise", "sink", 0),  # antonyms
        ("unheard", "unheard", 1),
    ],
)
def test_eq2(lexicon, first, second, expected):
    assert lexicon.term_similarity(first, second) == approx(expected)


def test_eq3():
    events = [event("x", "a", "b", "c"), event("y", "b", "c", "d"), event("z")]
    assert similarity.shared_entities(events).tolist() == [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 0]]


def test_eq4(lexicon):
    events = [[event("hit", "a", "b", "c")], [event("strike", "b", "c", "d")]]
    overlaps = similarity.measure_overlaps(events, np.eye(2), lexicon)
    assert similarity.event_similarity(overlaps, 0.2)[0, 1] == approx(0.525)  # .2 * .625 + .8 * .5


def test_eq5(lexicon):
    names = [entity("Ann Quill"), entity("Quill"), entity("Zorn")]
    units = Units(["hit", "sink", "strike"], names, [entity("automobile"), entity("car")])
    events = [event("hit", "Quill", "Zorn", "car"), event("sink")]
    assert event_matrix(units, events, lexicon).T.tolist() == [
        [1, 0.5, 0.625, (1 + 0) / 2, (2 + 0) / 2, (0 + 2) / 2, 0.5, 1],
        [0.5, 1, 0, 0, 0, 0, 0, 0],
    ]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Quill", "Quill", 2),
        ("Ann Quill", "Quill", 1),
        ("Ann", "Hannah", 0),  # a part is whole words
        ("Paris", "France", 1),  # holonymy
        ("Europe", "Paris", 1),  # at two removes
        ("Baptist", "Protestant", 1),  # hypernymy
        ("France", "Spain", 0),
        ("car", "car", 1),
        ("car", "automobile", 0.5),
        ("car", "vehicle", 0),
        ("Car", "car", 0),
    ],
)
def test_eq6_and_eq7(lexicon, first, second, expected):
    assert lexicon.entity_weight(entity(first), entity(second)) == expected


def test_eq8():
    # Phi = (0.8 + 0.8) / 2. The centroids lie along (3, 1) and (1, 3), so Psi = 6 / 10.
    points = np.array([[1, 0], [0.8, 0.6], [0.6, 0.8], [0, 1]])
    assert utility(points, np.eye(2)[[0, 0, 1, 1]]) == approx(0.8 / 0.6)


def test_eq8_weighs_by_membership():
    # The third point is shared. Each cluster's one weighted pair has cosines 0.6 and 0.8, and the
    # centroids lie along (1.3, 0.4) and (0.3, 1.4).
    points = np.array([[1, 0], [0, 1], [0.6, 0.8]])
    memberships = np.array([[1, 0], [0, 1], [0.5, 0.5]])
    assert utility(points, memberships) == approx(0.7 / (0.95 / (1.85 * 2.05) ** 0.5))


def test_eq8_is_defined_for_opposed_centroids_and_for_one_cluster():
    points = np.array([[1.0, 0], [1, 0], [-1, 0], [-1, 0]])
    assert utility(points, np.eye(2)[[0, 0, 1, 1]]) == approx(100)
    assert utility(points, np.ones((4, 1))) == 0


def test_a_sentence_is_the_sum_of_its_events_memberships():
    memberships = np.array([[0.9, 0.1], [0.3, 0.7], [0, 1], [1, 0]])
    assert sentence_vectors(memberships, [2, 0, 1]) == approx(
        np.array([[1.2, 0.8], [0, 0], [0, 1]])
    )


def test_lead_candidates_open_the_earliest_articles():
    places = [(0, 7), (0, 3), (1, 0), (2, 5)]
    assert lead_candidates(places, [MAY_1, MAY_1, MAY_2, MAY_1]) == [1, 3]
    assert lead_candidates(places, [MAY_2, MAY_2, None, MAY_1]) == [2, 3]
    assert lead_candidates(places, [None] * 4) == [1, 2, 3]


def test_eq9():
    # Without the diagonal the rows sum to 0.5, 0.7 and 1.0, but the last is no candidate.
    alike = np.array([[1, 0.1, 0.4], [0.1, 0.2, 0.6], [0.4, 0.6, 1]])
    assert choose_lead([0, 1], alike) == 1


def test_eq10(lexicon):
    # mu_t averages 0.625 and 0, and mu_e 1/2 and 0: 0.4 * 0.3125 + 0.6 * 0.25.
    events = [[event("hit", "a"), event("buy", "c")], [event("strike", "a", "b")], []]
    overlaps = similarity.measure_overlaps(events, np.eye(3), lexicon)
    assert similarity.event_similarity(overlaps, 0.4)[0, 1:] == approx([0.275, 0])


def test_eq11(lexicon):
    units = Units([], [entity("Zorn")], [entity("car"), entity("automobile")])
    vectors = entity_matrix(units, [sentence("Zorn car"), sentence("automobile")], lexicon).T
    assert vectors.tolist() == [[2, 1, 0.5], [0, 0.5, 1]]
    nu = similarity.measure_overlaps([[], []], vectors, lexicon).entities[0, 1]
    assert nu == approx(1 / (5.25 * 1.25) ** 0.5)
    assert similarity.sentence_similarity(0.2, 0.6, alpha3=0.25) == approx(0.5)


def test_eq12():
    # 0.25 * 0.2 + 0.75 * 0.5 * 1.2
    assert similarity.associative_similarity(0.2, 0.5, 0.2, alpha4=0.25) == approx(0.5)


@pytest.mark.parametrize(
    ("previous", "candidate", "roles", "transition", "bonus"),
    [
        (None, "Zorn", (), "establish", 0.2),
        (0, "Quill Zorn", (OBJECT, SUBJECT), "continue", 0.2),
        (0, "Vex Zorn", (SUBJECT, OBJECT), "retain", 0.1),
        (0, "Quill Vex", (SUBJECT, OBJECT), "smooth shift", 0.1),
        (0, "Vex Quill", (SUBJECT, OBJECT), "rough shift", 0),
        (0, "Vex", (), "none", 0),
    ],
)
def test_topic_continuity(lexicon, previous, candidate, roles, transition, bonus):
    anchor = sentence("Quill Zorn", (OBJECT, SUBJECT))
    centering = Centering([sentence("Zorn"), anchor, sentence(candidate, roles)], lexicon)
    assert centering.transition(previous, 1, 2) == transition
    assert centering.bonuses(previous, 1)[2] == bonus


def test_eq13():
    # With Sim(i, j) = 10i + j, S_i = 0 and S_j = 1: Sim(0, LC(1) = 3) + Sim(RC(0) = 4, 1).
    alike = 10 * np.arange(6)[:, None] + np.arange(6)
    own, left, right = np.array([[0, 1], [2, 3], [4, 5]])
    assert similarity.substitutive_similarity(alike, own, left, right)[0, 1] == 3 + 41


def test_eq14():
    penalties = similarity.time_penalties([MAY_2, MAY_1, None])
    assert penalties.tolist() == [[1, 0.8, 1], [1, 1, 1], [1, 1, 1]]
    # (0.75 * 0.4 + 0.25 * 0.8) * 0.8
    assert similarity.coherence(0.4, 0.8, penalties[0, 1], alpha5=0.75) == approx(0.4)


def test_eq15():
    # From block {0, 1} the mean is 0.35 to {2} and 0.4 to {3, 4}, although 1 -> 2 is the best step.
    # The block is entered at 4, which follows 1 best; 3 would follow 0 best.
    scores = np.zeros((5, 5))
    scores[0, 2:], scores[1, 2:] = [0.0, 0.6, 0.3], [0.7, 0.2, 0.5]
    order = greedy_order(0, np.array([0, 0, 1, 2, 2]), lambda previous, anchor: scores[anchor])
    assert order == [0, 1, 4, 3, 2]


def test_the_greedy_order_tells_the_scorer_what_came_before():
    def score(previous, anchor):
        return np.array([0, 3, 1, 2] if previous == 0 else [0, 3, 2, 1])

    assert greedy_order(0, np.zeros(4), score) == [0, 1, 3, 2]
