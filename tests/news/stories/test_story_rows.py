"""A row is true, and stands alone."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize
from story_making import described, report, summary, told

import eventlib
from eventlib.news.stories.batches import alike_batches
from eventlib.news.stories.boilerplate import reporting_sentences
from eventlib.news.stories.copies import first_copies
from eventlib.news.stories.language import looks_english
from eventlib.news.stories.repeated import repeated_text
from eventlib.news.stories.sentence_form import tense
from eventlib.news.stories.story_model import story_model
from eventlib.text.sentences import sentence_spans

ALL = [(0, 0), (1, 0), (2, 0)]
SANK = "The trawler Ida sank off Cape Lorn {}after hitting a reef.".format


def dating(event):
    return event.date, event.date_from, list(event.pick)


def test_the_date_that_most_sources_name_prevails_and_the_pick_names_it():
    articles = [
        report(2, SANK("on Monday ")),
        report(2, "A reef holed the trawler Ida on Tuesday."),
        report(2, "Ida went down near Cape Lorn on Tuesday."),
    ]
    (event,) = described(articles, ALL)
    assert dating(event)[:2] == ("2024-03-05", "text") and event.pick != (0, 0)


def test_the_day_of_an_event_outweighs_the_day_of_a_statement():
    articles = [
        report(2, "Coastguards said on Wednesday that the trawler Ida had sunk off Cape Lorn."),
        report(2, "A reef holed Ida on Monday."),
    ]
    assert dating(described(articles, ALL[:2])[0]) == ("2024-03-04", "text", [1, 0])


@pytest.mark.parametrize(("undated", "expected"), [(2, "1998"), (3, "2024-03-04")])
def test_an_old_date_needs_a_third_of_the_sentences(undated, expected):
    texts = [SANK("in 1998 "), *[SANK("")] * undated]
    articles = [report(0, "Divers surveyed the wreck for a museum.", text) for text in texts]
    (event,) = described(articles, [(n, 1) for n in range(len(texts))])
    assert event.date == expected
    assert (event.pick == (0, 1)) is (expected == "1998")


def test_an_undated_event_borrows_from_its_first_report_and_is_shown_in_its_words():
    articles = [
        report(4, "Salvors reached the wreck on Thursday.", "Fuel leaked from Ida's split tanks."),
        report(1, SANK("on Monday "), "Fuel leaked from the tanks."),
        report(
            4, "Tugs arrived at the wreck on Thursday.", "Fuel leaked out of Ida's split tanks."
        ),
    ]
    events = described(articles, [(0, 1), (1, 1), (2, 1)], *([pick] for pick in ALL))
    assert dating(events[0]) == ("2024-03-04", "story", [1, 1])


def test_a_revised_toll_has_the_day_of_its_own_report():
    toll = "The death toll from the landslide rose to {} as crews dug on.".format
    articles = [report(0, toll("four")), report(2, toll("nine")), report(5, toll(15))]
    assert dating(described(articles, ALL)[0]) == ("2024-03-09", "published", [2, 0])
    repeated = [report(day, toll("four")) for day in (0, 2, 5)]
    assert dating(described(repeated, ALL)[0]) == ("2024-03-04", "published", [0, 0])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The skipper, who was rescued on Monday, has left hospital.", ("2024-03-04", "story")),
        ("The skipper, who was born on May 12, 1984, left hospital.", ("2024-03-06", "published")),
        ("The port has been shut since Monday.", ("2024-03-06", "published")),
        ("The port handled more coal in 2024.", ("2024-03-06", "published")),
        ("The port handled more coal in 2023.", ("2023", "text")),
    ],
)
def test_only_the_main_clause_dates_a_row_from_its_text(sentence, expected):
    (event,) = described([report(2, "Divers surveyed the wreck again.", sentence)], [(0, 1)])
    assert dating(event)[:2] == expected


def test_a_pick_that_points_back_gives_way_or_says_what_it_follows():
    leaning = "He ordered every trawler in the Lorn fleet to stay in port for checks."
    first = report(0, "Harbour master Ivo Renn spoke to the crews.", "Photo: the quay.", leaning)
    assert described([first], [(0, 2)])[0].follows == (0, 0)
    second = report(0, "The Lorn fleet was ordered to stay in port by Ivo Renn.")
    (event,) = described([first, second], [(0, 2), (1, 0)])
    assert (event.pick, event.follows) == ((1, 0), None)


def test_a_participle_before_a_noun_is_not_the_verb():
    assert tense("The damaged bridge will reopen.") == "not_yet"
    assert tense("POLICE CLOSED THE BRIDGE.") == "past"


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("Page last updated at 07:41 GMT, Monday, 4 March 2024 Crews reached the wreck.", False),
        ("At 10:36 pm on 4 Mar 2024, seadog wrote: The skipper is at fault.", False),
        ("March 4, 2024 at 5:28 pm | Somebody should resign over this.", False),
        ("At 10:36 pm on 4 March 2024, the trawler sent a distress call.", True),
        ("The notice was posted at 9:15 on the harbour gate.", True),
    ],
)
def test_time_stamps_are_boilerplate(line, is_kept):
    assert (0 in reporting_sentences((line, SANK("")))) is is_kept


def test_a_time_stamp_is_cut_from_the_headline_and_the_text_around_it():
    parts = ["Trawler lost off cape", "Monday 4 March 2024 09.49 GMT", SANK("")]
    text = " ".join(parts)
    assert [text[start:end] for start, end in sentence_spans(text)] == parts
    assert len(sentence_spans("On Monday 4 March 2024, 9:49 GMT Ida sent a distress call.")) == 1


OWN = [
    "The trawler Ida sank off Cape Lorn after hitting a reef.",
    "Lifeboats took six men off the trawler Ida near Cape Lorn.",
    "An inquiry began into why the trawler Ida was lost.",
]
DISCLAIMER = "Material supplied through Quillon carries no warranty and is for subscribers alone."
PROMOTION = "The Lorn Herald has covered every trawler in the fleet for a century."


def repeated(text, days, sources, own=OWN):
    articles = [report(d, o, text, source=s) for d, o, s in zip(days, own, sources, strict=False)]
    return [bool(places) for places in repeated_text(articles, story_model().usual)]


@pytest.mark.parametrize(
    ("text", "days", "sources", "is_standing"),
    [
        (DISCLAIMER, (0, 0, 0), "abc", True),
        (DISCLAIMER, (0, 0), "ab", False),
        (DISCLAIMER, (0, 0), "aa", True),
        (PROMOTION, (0, 0, 0), "aaa", True),
        (PROMOTION, (0, 0), "aa", False),
        (PROMOTION, (0, 1, 30), "abc", False),
        (PROMOTION, (0, 1, 7), [None] * 3, False),
        (PROMOTION, (0, 1, 8), [None] * 3, True),
        (PROMOTION, (0, 0, 8), [None] * 3, False),
        ('"We are heartbroken," a cousin said.', (0, 0, 0), "abc", False),
        ("Fishmongers warned of higher prices.", (0, 0, 0), "abc", False),
    ],
)
def test_an_outlets_standing_text_is_told_from_wire_text(text, days, sources, is_standing):
    assert repeated(text, days, sources) == [is_standing] * len(days)


def test_repeated_news_is_kept_where_it_first_stood():
    recalled = "The trawler's owner was fined on February 2."
    assert repeated(recalled, (9, 0, 20), "aaa") == [True, False, True]


def test_copies_of_a_wire_story_keep_all_their_text():
    wire = (OWN[0], "Cod is dearer than at any time this winter.")
    extras = ["Tide tables appear on page nine.", "Letters go to the editor.", "Rain is due later."]
    articles = [report(0, *wire, extra, source=extra) for extra in extras]
    assert repeated_text(articles, story_model().usual) == [set()] * 3


def test_standing_text_is_in_no_event_summary_or_count_of_copies():
    small_print = (DISCLAIMER, "Quillon accepts no liability whatever for losses arising from use.")
    story = told([report(0, own, *small_print, source=own) for own in OWN])
    assert {place for event in story.events for _, place in event.mentions} == {0}
    assert set(summary(story)) <= set(OWN)
    assert not any(document.copy_of for document in story.documents)


@pytest.mark.parametrize(
    ("text", "is_english"),
    [
        (
            "Un camión volcó el lunes en la carretera de la costa y dejó sin luz a tres pueblos.",
            False,
        ),
        ("Un camion s'est renversé lundi sur la route de la côte et a coupé le courant.", False),
        (
            "Kuorma-auto kaatui maanantaina rannikkotiellä ja katkaisi sähköt kolmesta kylästä.",
            False,
        ),
        ("Грузовик перевернулся в понедельник.", False),
        ("卡车周一在沿海公路上翻车。", False),
        (
            "Juan de la Cruz of Los Angeles was hurt when a lorry overturned on the coast road.",
            True,
        ),
        (
            "Overturned lorry cuts power, closes coast road, strands hundreds near Lorn harbour",
            True,
        ),
        ("", True),
    ],
)
def test_other_languages_are_noticed(text, is_english):
    assert looks_english([text]) is is_english


def test_the_notice_names_the_articles_that_are_not_english(caplog):
    eventlib.story(
        [{"id": "en", "text": OWN[0]}, {"id": "ru", "text": "Судно село на мель у мыса."}]
    )
    assert "does not look like English in 1 of 2 articles ('ru')" in caplog.text


@pytest.mark.parametrize(("shared", "first"), [(8, [0, 0]), (7, [0, 1])])
def test_a_copy_shares_six_tenths_of_its_runs(shared, first):
    long = [str(number) for number in range(20)]
    short = [*long[:shared], *"abcde"][:12]
    assert first_copies(2, np.array([0, 1]), [short, long]) == first


def test_batches_keep_planted_families_together():
    generator = np.random.default_rng(0)
    family = generator.permutation(np.repeat(np.arange(30), 5))
    vectors = np.kron(np.eye(30), np.ones(6))[family] * (generator.random((150, 180)) < 0.9)
    batches = alike_batches(csr_matrix(normalize(vectors)), np.zeros(150), most=12)
    assert sorted(row for batch in batches for row in batch) == list(range(150))
    assert [(len(batch), len(set(family[batch]))) for batch in batches] == [(10, 2)] * 15
