from datetime import timedelta

import numpy as np
import pytest
from story_making import MONDAY, coverage_of, key_rows, report, told

from eventlib.stories.asked import Asked
from eventlib.stories.row_wording import dates_its_main_verb, doubts, plainness
from eventlib.stories.subject import closeness_to_subject
from eventlib.stories.telling import choose_key_events
from eventlib.stories.usage import Usage
from eventlib.stories.wording import main_clause, sets_another_time
from eventlib.tasks.story import story_model

STORY = [
    "Gales shut the port.",
    "Trawlers stayed in port, and their crews went home to Lorn.",
    "Two crews were paid off in Lorn.",
    "Men came to collect the oil, and were collecting it all night.",
    "Harbour master Ivo Renn spoke first.",
    "Later Mr Renn left.",
    "Nobody saw the harbour master.",
    "Nobody rang the master, who was at sea.",
]
USAGE = Usage(STORY)


def found(sentence, is_first=False, well_known=frozenset()):
    return doubts(sentence, USAGE, well_known, is_first=is_first)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Tugs from Keld reached the wreck on Monday.", []),
        ("Gales shut the port Crews from Keld reached the wreck.", ["run together"]),
        ("Tugs sailed for Lorn Crews reached the wreck.", ["run together"]),
        ("Lorn Tugs Ltd won the job as Lorn Tugs Ltd had hoped.", ["repeats itself"]),
        ("Wreck latest: tugs from Keld reached the reef.", ["labelled"]),
        ("Tugs from Keld reached the wreck in this file photo.", ["of a picture"]),
        ("Keld volunteers collect spilled oil.", ["in the present"]),
        ("Keld volunteers sent to collect oil found none.", []),
        ("A grey seal, found near Keld.", ["no main verb"]),
        ("A seal rescued from the slick is washed in Keld.", ["no main verb"]),
        ("Keld crews sailed from the quay and are safe.", []),
        ("Oil on the sands at Keld after a trawler sank.", ["no main verb"]),
        ("Oil on the sands at Keld.", ["no main verb"]),
        ("Keld remained shut on Monday.", ["no happening"]),
        ("After the trawler sank, Keld is a sadder place.", ["no happening"]),
        ("On Monday, Keld also shut its school.", ["carries on"]),
        ("In other news, Keld shut its school.", ["carries on"]),
        ("On Monday, the search ended at Keld.", ["unnamed subject"]),
        ("The Keld search ended on Monday.", []),
        ("A crowd booed his speech in Keld.", ["no owner"]),
        ("A crowd booed Ivo Renn and his speech.", []),
        ("A court fined the firm in Keld.", ["no owner", "refers"]),
        ("A Keld court fined the firm.", ["refers"]),
        ("Crews reached a wreck on Monday.", ["no name"]),
        ("On Monday, Renn shut a quay.", ["bare surname"]),
        ("Mr Renn shut a quay.", ["bare surname"]),
        ("Ivo Renn shut a quay, and Renn went home.", []),
        ("Keld said a quay had shut.", ["only says"]),
        ('Keld shut an "unsafe" quay.', ["quotes"]),
    ],
)
def test_each_doubt_is_raised_alone(sentence, expected):
    assert found(sentence) == expected


def test_a_name_shows_a_seam_only_in_a_first_sentence_and_not_after_a_title():
    run_in = "Gales shut the port Keld has sent three tugs."
    assert (found(run_in, is_first=True), found(run_in)) == (["run together"], [])
    titled = Usage([*STORY, "They asked harbour master Una Holt."])
    assert not titled.has_a_seam("Port master Ada Voss sent tugs.", is_first=True)


@pytest.mark.parametrize(("uses", "is_seam"), [(3, True), (4, False)])
def test_a_set_phrase_is_no_seam(uses, is_seam):
    texts = [*STORY, *["The Lorn Crews union met."] * uses, *["All crews met."] * 4]
    assert Usage(texts).has_a_seam("The Lorn Crews union met.", is_first=False) is is_seam


def test_a_word_must_end_two_clauses_to_end_a_headline():
    run_in = "Gales shut the port Crews reached the wreck."
    assert not Usage(STORY[1:]).has_a_seam(run_in, is_first=False)


def test_a_well_known_surname_needs_no_introduction():
    assert found("Mr Renn shut a quay.", well_known={"Renn"}) == []
    others = [report(0, f"Gale number {n} blew.") for n in range(4)]
    named = report(0, "Ivo Renn shut a quay.")
    assert "Renn" in coverage_of([named, *others[:3]]).well_known
    assert "Renn" not in coverage_of([named, *others]).well_known


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("Keld shut a quay.", 1),
        ('Keld said a quay was "unsafe".', 0.8 * 0.8),
        ("Crews reached a wreck.", 0.7),
        ("The search ended at Keld.", 0.35),
        ("Keld volunteers collect spilled oil.", 0.2),
    ],
)
def test_doubts_multiply(sentence, left):
    assert plainness(sentence, USAGE, set(), is_first=False) == pytest.approx(left)


@pytest.mark.parametrize(
    ("sentence", "is_dated"),
    [
        ("On Monday Renn resigned after a trawler sank.", True),
        ("Renn resigned on Monday after a trawler sank.", True),
        ("Renn resigned after a trawler sank on Monday.", False),
        ("Renn resigned after a trawler sank, the port said on Monday.", True),
        ("Renn resigned ten days ago.", False),
        ("Renn resigned.", False),
    ],
)
def test_a_day_belongs_to_the_clause_that_it_stands_in(sentence, is_dated):
    assert dates_its_main_verb(sentence) is is_dated


def test_the_main_clause_follows_an_opening_one():
    sentence = "Two days after 1,200 tonnes leaked, Keld is calm."
    assert main_clause(sentence) == ("Keld ", "standing", "is calm.")
    assert sets_another_time("Previously, Keld shut a quay.")
    assert not sets_another_time("Keld previously shut a quay.")


def test_a_stray_article_is_far_from_the_subject():
    on_it = "Trawler Ida leaked diesel on Keld reef, fouling Lorn kelp, otters, puffins, {} eiders."
    stray = "Sopranos rehearsed an oratorio."
    coverage = coverage_of([*(report(0, on_it.format(n)) for n in range(3)), report(0, stray)])
    share = closeness_to_subject(coverage) / np.minimum(coverage.centrality, 1)
    assert share == pytest.approx([1, 1, 1, 0.7 * 0.2])


def test_a_tokenisers_brackets_are_no_terms():
    plain, tokenised = "Ida ( a trawler ) sank today.", "Ida -LRB- a trawler -RRB- sank today."
    present = coverage_of([report(0, plain), report(0, tokenised)]).present.toarray()
    assert present[0].tolist() == present[1].tolist()


@pytest.mark.parametrize(("year", "chosen"), [("2019", 0), ("2024", 1), ("Keld", 1)])
def test_a_day_named_just_after_another_year_may_be_of_that_year(year, chosen):
    guessed = report(1, "Keld's mayor has toured the flooded Orrel villages.")
    named = report(
        3, f"Floods came to Orrel in {year}.", "Keld's mayor toured the Orrel villages on March 5."
    )
    events = [
        {"pick": [n, n], "mentions": [[n, n]], "date": "2024-03-05", "date_from": origin}
        for n, origin in enumerate(["published", "text"])
    ]
    events = [event | {"background": False} for event in events]
    assert choose_key_events([guessed, named], events, story_model(), Asked()) == [chosen]


@pytest.mark.parametrize(
    ("busy_day", "wins"),
    [
        ("Keld council said on Monday that the Orrel dam had burst.", True),
        ("But Keld council said on Monday that the Orrel dam had burst.", False),
    ],
)
def test_a_fault_costs_a_day_its_place_and_a_blemish_does_not(busy_day, wins):
    quiet = report(7, "Keld council drained the Orrel dam on Monday for repairs to its wall.")
    busy = [report(0, busy_day), report(0, "What a week it has been for us all!")]
    (day,) = key_rows(told([*busy, quiet], days=1))
    assert day == str(MONDAY + timedelta(0 if wins else 7))
