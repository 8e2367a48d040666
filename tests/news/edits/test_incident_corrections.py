"""Incidents are corrected and updated as stories are."""

import copy
import json
import random
from pathlib import Path

import pytest
from workbook_editing import Editing

import eventlib
from eventlib.errors import InputError

MARKET = "A car bomb killed 12 people and wounded 30 at a market in Basra on Tuesday."
RISEN = "A car bomb at a market in Basra on Tuesday killed 17 people, hospital officials said."
GUNMEN = "Gunmen shot dead two policemen at a checkpoint in Mosul on Monday."
PLAIN_NEWS = {"kind": "news", "region": None, "country": None}
LATEST = "The death toll from Tuesday's car bomb at a market in Basra rose to 21 on Friday."
FERRY = "A ferry capsized near Lagos on Thursday, killing five people."


def article(name, day, *sentences):
    return {"id": name, "date": f"2006-05-{day}", "source": name.title(), "sentences": [*sentences]}


def report(document, sentence, date, place, killed, injured=None, main=True):
    facts = {"killed": killed, "injured": injured, "date": date, "place": place}
    evidence = {name: sentence for name in facts if facts[name] is not None}
    flags = {"main": main, "background": False, "headline": False}
    origins = {"date_from": "text", "place_from": "text"}
    told = {"document": document, "sentences": [sentence]}
    return told | facts | flags | origins | PLAIN_NEWS | {"evidence": evidence, "chances": {}}


def toll(best, low=None, high=None):
    return {"best": best, "min": low or best, "max": high or best}


def incident(number, documents, reports, killed, injured=None, check=()):
    facts = {name: reports[0][name] for name in ("date", "date_from", "place", "place_from")}
    facts |= {"background": False, "killed": killed, "injured": injured, "sources": len(documents)}
    lists = {"check": list(check), "documents": documents, "reports": reports}
    return {"id": f"incident-{number}", **facts, **PLAIN_NEWS, "confidence": None, **lists}


WIRE = article("wire", "09", MARKET, "Traders fled.", GUNMEN)
POST = article("post", "10", RISEN)
INCIDENTS = [
    incident(1, [WIRE], [report(0, 2, "2006-05-08", "Mosul", 2, main=False)], toll(2)),
    incident(
        2,
        [WIRE, POST],
        [report(0, 0, "2006-05-09", "Basra", 12, 30), report(1, 0, "2006-05-09", "Basra", 17)],
        toll(17, 12),
        toll(30),
        ["sources disagree on the killed: 12 to 17"],
    ),
]
LATER = [article("times", "12", LATEST), article("herald", "12", FERRY)]


pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def book():
    eventlib.show(INCIDENTS, output="i.xlsx")
    return Editing("i.xlsx")


def shown(book, **sheets):
    with book:
        book.type(**sheets)
    return {each["id"]: each for each in eventlib.show(book.path)}


def updated(earlier, articles):
    Path("new.jsonl").write_text("".join(json.dumps(each) + "\n" for each in articles))
    return {each["id"]: each for each in eventlib.incidents([Path(earlier), Path("new.jsonl")])}


def test_incidents_come_back_from_every_format_that_holds_them(book, caplog):
    assert [row["document"] for row in book.rows("Sentences")] == ["wire", "wire", "wire", "post"]
    for title in ("Incidents", "Reports", "Sentences"):
        book.reverse(title)
    assert list(shown(book).values()) == INCIDENTS
    monthly = [INCIDENTS[0] | {"date": "2006-05"}, INCIDENTS[1]]
    for ending in ("jsonl", "json", "xlsx"):
        assert list(eventlib.show(eventlib.show(monthly, output=f"m.{ending}").path)) == monthly
    assert not caplog.text


@pytest.mark.parametrize(
    "sheets",
    [{"Incidents": {(1, "id"): 2}}, {"Reports": {(1, "incident"): "Incident-2"}}],
)
def test_incidents_merge_on_either_sheet(book, sheets):
    book.type(Incidents={(1, "Checked by"): "Kim"})
    [merged] = shown(book, **sheets).values()
    assert (merged["id"], merged["killed"], merged["edited"]) == (
        "incident-2",
        toll(17, 2),
        ["reports"],
    )
    assert [each["document"] for each in merged["reports"]] == [0, 0, 1]
    assert merged["notes"] == {"Checked by": "Kim"}


def test_an_incident_splits_and_each_part_is_counted_again(book):
    found = shown(book, Reports={(3, "incident"): 7})
    assert (found["incident-2"]["killed"], found["incident-2"]["check"]) == (toll(12), [])
    assert (found["incident-7"]["killed"], found["incident-7"]["documents"]) == (toll(17), [POST])
    assert found["incident-1"] == INCIDENTS[0]


@pytest.mark.parametrize(
    ("cells", "killed"),
    [
        ({"killed": 12}, toll(12, 12, 17)),
        ({"killed": "18"}, toll(18)),
        ({"killed": 11, "killed_max": 14}, toll(11, 11, 14)),
        ({"killed_min": 15}, toll(17, 15)),
        ({"killed": 0}, toll(0)),
        ({"killed": None}, None),
    ],
)
def test_a_retyped_toll_overrules_the_reports(book, cells, killed):
    found = shown(book, Incidents={(2, name): value for name, value in cells.items()})["incident-2"]
    assert (found["killed"], found["edited"], found["check"]) == (killed, ["killed"], [])
    assert found["reports"] == INCIDENTS[1]["reports"]


def test_a_retyped_report_is_counted_again(book):
    found = shown(book, Reports={(3, "killed"): 12, (3, "place"): "Zubair", (3, "Mine"): "Rang"})
    second = found["incident-2"]
    assert (second["killed"], second["place"], second["edited"]) == (
        toll(12),
        "Zubair",
        ["reports"],
    )
    retyped = second["reports"][1]
    assert (retyped["evidence"], retyped["place_from"]) == ({"date": 0}, None)
    assert (retyped["edited"], retyped["notes"]) == (["killed", "place"], {"Mine": "Rang"})


def test_a_report_can_be_added_and_its_sentences_changed(book):
    book.delete("Reports", 1)
    added = {(3, "incident"): "Checkpoint", (3, "document"): "wire", (3, "sentences"): "2-3"}
    found = shown(book, Reports=added)
    assert list(found) == ["Checkpoint", "incident-2"]
    assert (found["Checkpoint"]["killed"], found["Checkpoint"]["place"]) == (toll(2), "Mosul")
    assert found["Checkpoint"]["reports"][0]["sentences"] == [1, 2]


def test_reports_follow_their_sentences_when_rows_are_deleted(book, caplog):
    book.delete("Sentences", 2, 4)
    found = shown(book)
    [moved] = found["incident-1"]["reports"]
    assert (moved["sentences"], moved["evidence"]["killed"]) == ([1], 1)
    assert found["incident-2"]["killed"] == toll(12)
    assert "row 4: the report's sentences have been deleted" in caplog.text


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"Incidents": {(2, "killed"): "12-17"}}, r"one whole number.*\(cell D3\)"),
        ({"Incidents": {(2, "killed_min"): 18}}, "must lie from 'killed_min'"),
        ({"Incidents": {(1, "injured_max"): 4}}, "needs a best figure too"),
        ({"Reports": {(1, "sentences"): "3, 4"}}, "no sentence at position 4"),
        ({"Reports": {(1, "document"): "radio"}}, r"named 'radio' \(cell B2\)"),
    ],
)
def test_an_unclear_edit_is_refused_with_its_cell(book, sheets, message):
    with pytest.raises(InputError, match=message):
        shown(book, **sheets)


@pytest.mark.parametrize(
    ("title", "row", "column"),
    [("Incidents", 1, "sources"), ("Incidents", 3, "id"), ("Reports", 1, "killed_sentence")],
)
def test_an_edit_that_cannot_count_gets_a_notice(book, title, row, column, caplog):
    assert list(shown(book, **{title: {(row, column): 9}}).values()) == INCIDENTS
    [notice] = caplog.messages
    assert f"{column!r} in cell {book.cell(title, row, column).coordinate} does not count" in notice


@pytest.mark.parametrize(
    "change",
    [
        {"reports": []},
        {"killed": {"best": -1}},
        {"date": "May"},
        {"reports": [report(1, 0, None, None, 1)]},
        {"reports": [report(0, 3, None, None, 1)]},
    ],
)
def test_a_damaged_incident_is_refused(change):
    with pytest.raises(InputError, match="item 0: incident 'incident-1': "):
        eventlib.show([INCIDENTS[0] | change])


def test_new_reports_join_incidents_or_start_them(book, caplog):
    found = updated(book.path, [*LATER, WIRE])
    assert found["incident-1"] == INCIDENTS[0]
    grown, ferry = found["incident-2"], found["incident-3"]
    assert (grown["killed"], "new" in grown, ferry["new"]) == (toll(21, 12), False, True)
    assert [each.get("new") for each in grown["documents"]] == [None, None, True]
    assert [each.get("new") for each in grown["reports"]] == [None, None, True]
    assert caplog.messages == [
        "kept 2 incidents, 2 articles, 3 reports and 0 corrections; added 1 incident, 2 articles "
        "and 2 reports; passed over 1 article given before"
    ]
    assert '"new"' not in json.dumps(list(eventlib.incidents(list(found.values()))))


def test_a_table_with_no_incident_can_be_updated():
    none = eventlib.incidents([article("calm", "08", "The date harvest began on Monday.")])
    assert [each["id"] for each in eventlib.incidents([none, LATER[1]])] == ["incident-1"]
    assert list(updated(none.save("none.xlsx").path, LATER[1:])) == ["incident-1"]


def test_a_range_is_remembered_even_if_it_comes_with_no_new_report():
    bounded = eventlib.incidents(copy.deepcopy(INCIDENTS), until="2006-05-10")
    assert [each["asked"] for each in bounded] == [{"until": "2006-05-10"}] * len(INCIDENTS)
    assert "Lagos" not in [each["place"] for each in eventlib.incidents([bounded, LATER])]
    assert "Lagos" in [each["place"] for each in eventlib.incidents([INCIDENTS, LATER])]


def test_the_title_that_is_shown_as_evidence_is_the_one_that_was_read():
    titles = {"headline": "Four die in Basra blast", "title": "Home | Wire"}
    found = eventlib.incidents([article("a", "09", "A bomb went off in Basra on Monday.") | titles])
    [row] = found.to_frame("reports").to_dict("records")
    assert (row["killed"], row["killed_sentence"]) == (4, titles["headline"])


def test_a_users_toll_stays_and_a_later_one_is_pointed_out():
    incidents = copy.deepcopy(INCIDENTS)
    incidents[1]["killed"]["best"] = 15
    grown = eventlib.incidents([*incidents, LATER[0]])[1]
    assert (grown["killed"], grown["edited"]) == (toll(15, 12, 17), ["killed"])
    assert grown["check"][-1] == "a later report gives 21 killed, unlike your figure"


def test_a_dropped_incident_stays_dropped_and_keeps_its_number(book):
    book.delete("Incidents", 2)
    assert list(shown(book)) == ["incident-1"]
    assert list(updated(book.path, [WIRE, POST, LATER[1]])) == ["incident-1", "incident-3"]


@pytest.mark.parametrize("seed", range(4))
def test_any_edit_survives_any_number_of_updates(seed):
    chance = random.Random(seed)
    values = {"killed": [3, 40], "injured": [0, 9], "date": ["2006-04", "2005"], "place": ["Ur"]}
    found, typed = {each["id"]: each for each in INCIDENTS}, {}
    for step, new in enumerate(chance.sample([*LATER, POST], 3)):
        eventlib.show(list(found.values()), output=f"{step}.xlsx")
        row, column = chance.randrange(len(found)), chance.choice(list(values))
        typed[list(found)[row], column] = value = chance.choice(values[column])
        with Editing(f"{step}.xlsx") as book:
            book.type(Incidents={(row + 1, column): value})
            book.type(Reports={(chance.randint(1, 3), "Mine"): step})
            if chance.random() < 0.5:
                book.type(Reports={(2, "incident"): 10 + step})
        corrected = shown(book)
        typed = {key: value for key, value in typed.items() if key[0] in corrected}
        found = updated(book.path, [new])
        for (name, column), value in typed.items():
            fact = found[name][column]
            assert (fact["best"] if isinstance(fact, dict) else fact) == value
            assert column in found[name]["edited"]
        for name, before in corrected.items():
            old = [each for each in found[name]["reports"] if not each.get("new")]
            assert old == [{k: r[k] for k in r if k != "new"} for r in before["reports"]]
