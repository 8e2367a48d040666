"""What each kind of edit, and then an update, does to incidents. The texts are model-written."""

import copy
from dataclasses import replace

import pytest
from workbook_editing import Cells

import eventlib
from eventlib.errors import InputError
from eventlib.news.edits.incident_updates import (
    with_lookalike,
    with_more_reports,
    without_stale_lookalikes,
)
from eventlib.news.json_form import record_of
from eventlib.news.read.stored_results import parse_incident
from eventlib.news.workbook_record import fingerprints

WIRE = {
    "id": "wire",
    "date": "2006-05-09",
    "sentences": [
        "A bus overturned in Jos on Monday, killing four people.",
        "Traffic was diverted.",
        "A boiler exploded in Kano on Tuesday, killing 12 people and injuring 30.",
    ],
}
POST = {
    "id": "post",
    "date": "2006-05-10",
    "title": "Kano blast kills 17",
    "sentences": ["Workers were buried by the blast on Tuesday.", "The mill stays shut."],
}
PLAIN_NEWS = {"kind": "news", "region": None, "country": None}
DISAGREE = "sources disagree on the killed: 12 to 17"
LOOKALIKE = "perhaps the same as incident-2"


def toll(best, low=None, high=None):
    return {"best": best, "min": low or best, "max": high or best}


def facts(date, place):
    origins = {"date_from": "text", "place_from": "text"}
    return {"date": date, "place": place, "background": False} | origins | PLAIN_NEWS


def report(document, sentences, killed, injured, evidence, where, main=True):
    told = {"document": document, "sentences": sentences, "killed": killed, "injured": injured}
    flags = {"main": main, "headline": "title" in evidence.values()}
    return told | flags | where | {"evidence": evidence, "chances": {}}


JOS, KANO = facts("2006-05-08", "Jos"), facts("2006-05-09", "Kano")
CRASH = {"id": "incident-1", **JOS, "killed": toll(4), "injured": None, "sources": 1}
CRASH |= {"check": [LOOKALIKE], "confidence": None, "documents": [WIRE]}
CRASH["reports"] = [report(0, [0, 1], 4, None, {"killed": 0, "date": 0, "place": 0}, JOS)]
BLAST = {"id": "incident-2", **KANO, "killed": toll(17, 12), "injured": toll(30), "sources": 2}
BLAST |= {"check": [DISAGREE], "confidence": None, "documents": [WIRE, POST]}
BLAST["reports"] = [
    report(0, [2], 12, 30, dict.fromkeys(("killed", "injured", "date", "place"), 2), KANO, False),
    report(1, [0, 1], 17, None, {"killed": "title", "place": "title", "date": 0}, KANO),
]
"""On Reports, the crash has row 1 and the blast 2-3. On Sentences, wire has 1-3 and post 4-5."""


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """In the second, a user has retyped a toll, a place and a report before."""
    blast = copy.deepcopy(BLAST) | {"killed": toll(15), "place": "Zaria", "place_from": None}
    blast |= {"check": [], "edited": ["killed", "place", "reports"], "notes": {"Mine": "Ask"}}
    blast["reports"][0] |= {"injured": 3, "edited": ["injured"]}
    del blast["reports"][0]["evidence"]["injured"]
    folder = tmp_path_factory.mktemp("books")
    return [
        Cells(eventlib.show([CRASH, second], output=folder / f"{at}.xlsx").path)
        for at, second in enumerate([BLAST, blast])
    ]


@pytest.fixture
def book(books):
    return books[0].copy()


@pytest.fixture
def corrected(books):
    return books[1].copy()


def test_an_untouched_workbook_is_unchanged(book, caplog):
    assert book.shown() == [CRASH, BLAST] and not caplog.text


def test_typed_facts_overrule_the_reports_and_the_rows_are_put_in_time_order(book):
    blast, crash = book.type(
        "Incidents", 1, date="June 2006", place="Bukuru", background="y"
    ).shown()
    typed = {"date": "2006-06", "place": "Bukuru", "background": True, "kind": "earlier"}
    marks = {"date_from": None, "place_from": None, "edited": ["background", "date", "place"]}
    assert (blast, crash) == (BLAST, CRASH | typed | marks)


@pytest.mark.parametrize(("typed", "check"), [(None, []), ("Ring; Wait", ["Ring", "Wait"])])
def test_the_reasons_to_check_are_the_users_once_retyped(book, typed, check):
    blast = book.type("Incidents", 2, check=typed).shown()[1]
    assert blast == BLAST | {"check": check, "edited": ["check"]}


@pytest.mark.parametrize(
    ("cells", "killed"),
    [
        ({"killed": 17, "killed_max": 20}, toll(17, 12, 20)),
        ({"killed_min": None, "killed_max": None}, toll(17)),
        ({"killed": 14, "killed_min": None}, toll(14, 14, 17)),
        ({"killed": 20, "killed_min": 10}, toll(20, 10)),
        ({"killed": 11}, toll(11)),
    ],
)
def test_a_typed_range_holds_its_best_figure(book, cells, killed):
    assert book.type("Incidents", 2, **cells).shown()[1]["killed"] == killed


@pytest.mark.parametrize(
    ("title", "row", "cells", "message"),
    [
        ("Incidents", 2, {"killed_max": 16}, r"'killed_min' to 'killed_max'.*\(cell D3\)"),
        ("Incidents", 1, {"injured_min": 1}, r"under 'injured' \(cell G2\)"),
        ("Reports", 1, {"sentences": None}, r"needs its sentences.*\(cell K2\)"),
        ("Reports", 1, {"sentences": "1 and 2"}, r"not '1 and 2' \(cell K2\)"),
        ("Reports", 1, {"sentences": "2, 5, 9"}, r"at position 5 \(cell K2\)"),
        ("Reports", 2, {"document": "post"}, r"at position 3 \(cell K3\)"),
    ],
)
def test_an_unclear_edit_is_refused_with_its_cell(book, title, row, cells, message):
    with pytest.raises(InputError, match=message):
        book.type(title, row, **cells).shown()


@pytest.mark.parametrize(
    ("title", "column"),
    [
        ("Incidents", "id"),
        ("Reports", "incident"),
        ("Reports", "document"),
        ("Reports", "sentences"),
    ],
)
def test_a_column_that_tells_rows_apart_cannot_be_deleted(book, title, column):
    with pytest.raises(InputError, match=f"'{title}': the column '{column}' is missing"):
        book.delete_columns(title, column).shown()


def test_renamed_sheets_and_columns_are_found(book):
    book.type("Sentences", 0, sentence="Words").type("Incidents", 0, killed="Dead")
    assert book.shown() == [CRASH, BLAST]
    book.type("Sentences", 0, Words="sentence")
    for title in ("Incidents", "Reports", "Sentences"):
        book.grids[f"My {title}"] = book.grids.pop(title)
    assert book.shown() == [CRASH, BLAST]


def test_a_report_with_other_sentences_is_read_afresh_but_for_what_was_typed(corrected):
    blast = corrected.type("Reports", 2, sentences="1 – 2").shown()[1]
    first = blast["reports"][0]
    assert first["chances"].keys() == {"date", "place", "killed", "kind"}
    assert first | {"chances": {}} == CRASH["reports"][0] | {
        "country": "Nigeria",
        "injured": 3,
        "main": False,
        "edited": ["injured", "sentences"],
    }
    assert (blast["killed"], blast["injured"], blast["place"]) == (toll(15), toll(3), "Zaria")
    assert (blast["edited"], blast["notes"]) == (["killed", "place", "reports"], {"Mine": "Ask"})


@pytest.mark.parametrize(("cell", "sentences"), [(2, [1]), (None, [])])
def test_a_report_keeps_its_title_when_its_sentences_change(book, cell, sentences):
    second = book.type("Reports", 3, sentences=cell).shown()[1]["reports"][1]
    assert (second["sentences"], second["killed"], second["main"]) == (sentences, 17, True)


def test_a_report_that_loses_a_sentence_is_read_afresh(book):
    crash = next(each for each in book.delete("Sentences", 1).shown() if each["id"] == "incident-1")
    [left] = crash["reports"]
    assert (left["sentences"], left["killed"], crash["killed"]) == ([0], None, None)


def test_an_articles_new_date_dates_its_incidents_again(book):
    crash = book.type("Sentences", 2, date="2006-05-02").shown()[0]
    assert (crash["date"], crash["reports"][0]["date"]) == ("2006-05-01", "2006-05-01")


def test_a_renamed_article_keeps_its_reports(book):
    blast = book.type("Sentences", 4, 5, document="daily").shown()[1]
    assert blast == BLAST | {"documents": [WIRE, POST | {"id": "daily"}]}


def test_a_report_made_background_gives_no_toll(book):
    blast = book.type("Reports", 3, background=True, main=False).shown()[1]
    assert (blast["killed"], blast["check"], blast["edited"]) == (toll(12), [], ["reports"])
    assert blast["reports"][1]["edited"] == ["background", "main"]


def test_reports_that_change_places_are_counted_again(book):
    found = book.type("Reports", 1, incident=2).type("Reports", 3, incident=1).shown()
    assert {each["id"]: (each["killed"]["max"], each["edited"]) for each in found} == {
        "incident-1": (17, ["reports"]),
        "incident-2": (12, ["reports"]),
    }


def test_a_merged_incident_keeps_what_was_typed_on_either_row(corrected):
    [merged] = corrected.type("Incidents", 2, id=1).type("Incidents", 1, Mine="Ring").shown()
    assert (merged["id"], merged["killed"], merged["place"]) == ("incident-1", toll(15), "Zaria")
    assert (merged["notes"], merged["edited"]) == (
        {"Mine": "Ring; Ask"},
        ["killed", "place", "reports"],
    )
    assert LOOKALIKE not in merged["check"] and merged["for_updates"] == {"highest_id": 2}


def test_a_renamed_incident_is_otherwise_unchanged(book):
    assert book.type("Incidents", 1, id="The crash").shown() == [BLAST, CRASH | {"id": "The crash"}]


def test_a_dropped_incidents_articles_are_remembered_unless_another_has_them(book, caplog):
    assert book.copy().type("Incidents", 1, id=0).shown() == [BLAST] and not caplog.text
    [crash] = book.delete("Incidents", 2).shown()
    assert (crash["for_updates"]["removed"], crash["check"]) == (
        sorted(fingerprints(parse_incident(BLAST).documents[1])),
        [],
    )
    assert caplog.messages == ["book.xlsx, sheet 'Incidents': dropped 1 incident with no row left"]


def test_edits_to_an_incident_with_no_report_left_are_named(book, caplog):
    book.type("Reports", 1, incident=0).type("Incidents", 1, place="Ur", injured=2)
    assert book.type("Incidents", 3, id=8, killed=1).shown() == [BLAST]
    assert [
        message.split(": ")[1].removesuffix(" does not count") for message in caplog.messages
    ] == [*("'place' in cell C2", "'injured' in cell G2", "'id' in cell A4")]


def test_without_its_record_every_value_counts_as_typed(book, caplog):
    crash, blast = book.without_record().type("Reports", 1, killed=5).shown()
    assert (crash["id"], crash["reports"][0]["killed"]) == ("incident-1", 5)
    assert (blast["killed"], blast["date"], blast["place"]) == (toll(17, 12), "2006-05-09", "Kano")
    assert "killed" in blast["edited"] and len(blast["reports"]) == 2
    assert caplog.messages[0].startswith("book.xlsx: with no hidden record")
    assert book.opened().kind == "incident"
    [merged] = book.type("Incidents", 1, id=2).shown()
    assert (merged["id"], len(merged["reports"])) == ("incident-2", 3)


def with_later(record, *tolls):
    old = parse_incident(record)
    later = [replace(old.reports[0], killed=killed, injured=injured) for killed, injured in tolls]
    return record_of(with_more_reports(old, later))


def test_only_later_figures_that_differ_from_a_users_are_pointed_out():
    settled = BLAST | {"killed": toll(15), "injured": None, "edited": ["injured", "killed"]}
    found = with_later(settled, (1200, None), (15, 8), (None, None), (9, 8))
    assert (found["killed"], found["injured"]) == (toll(15), None)
    assert found["check"] == [
        f"a later report gives {figure}, unlike your figure"
        for figure in ("9 killed", "1,200 killed", "8 injured")
    ]


def test_a_place_changed_in_json_stays_and_the_rest_is_worked_out_again():
    found = with_later(CRASH | {"place": "Bukuru"}, (6, 2))
    assert (found["place"], found["place_from"], found["edited"]) == ("Bukuru", None, ["place"])
    assert (found["killed"], found["date_from"]) == (toll(6, 4), "text")
    assert found["check"] == ["sources disagree on the killed: 4 to 6", LOOKALIKE]


def test_a_lookalike_is_named_once_and_only_while_it_is_there():
    crash, blast = parse_incident(CRASH), parse_incident(BLAST)
    assert with_lookalike(crash, "incident-2") == crash
    both = with_lookalike(crash, "incident-9")
    assert both.check == (LOOKALIKE, "perhaps the same as incident-9")
    assert without_stale_lookalikes([both, blast]) == [crash, blast]
    assert without_stale_lookalikes([both.with_edits(["check"])])[0].check == both.check


def shown(record):
    return eventlib.show([record])[0]


def test_a_bare_incident_is_filled_in():
    bare = {"id": "x", "documents": [WIRE, POST], "reports": [{"document": 1, "sentences": [0]}]}
    unknown = dict.fromkeys(("date", "date_from", "place", "place_from", "killed", "injured"))
    unknown |= {"background": False, **PLAIN_NEWS}
    reports = [
        bare["reports"][0]
        | unknown
        | {"evidence": {}, "chances": {}, "main": False, "headline": False}
    ]
    assert shown(bare) == bare | unknown | {
        "sources": 2,
        "check": [],
        "confidence": None,
        "reports": reports,
    }
    given = shown(bare | {"killed": 0, "injured": toll(9, 2, 5), "sources": 1})
    assert (given["killed"], given["injured"], given["sources"]) == (toll(0), toll(9, 2), 1)


@pytest.mark.parametrize(
    ("change", "in_report", "cause"),
    [
        ({"reports": [3]}, {}, "'reports' must list"),
        ({"check": "Ring"}, {}, "'check' .* 'Ring'"),
        ({"check": [1]}, {}, "'check'"),
        ({"sources": 1.5}, {}, "'sources' .* 1.5"),
        ({"injured": True}, {}, "'injured'"),
        ({"place": 3}, {}, "'place' .* 3"),
        ({"date_from": 3}, {}, "'date_from'"),
        ({"place_from": 3}, {}, "'place_from'"),
        ({"background": "no"}, {}, "'background'"),
        ({}, {"killed": -1}, "'killed' .* -1"),
        ({}, {"document": -1}, "'document', -1,"),
        ({}, {"document": "wire"}, "'document', 'wire',"),
        ({}, {"sentences": 0}, "must be a list"),
        ({}, {"evidence": [0]}, "'evidence' an object"),
        ({}, {"sentences": [-1]}, "-1 is not a sentence of article 'wire'"),
        ({}, {"evidence": {"date": "top"}}, "'top' is not a sentence"),
    ],
)
def test_a_damaged_incident_is_refused_with_the_cause(change, in_report, cause):
    with pytest.raises(InputError, match=f"item 0: incident 'incident-1': .*{cause}"):
        shown(CRASH | {"reports": [CRASH["reports"][0] | in_report]} | change)
