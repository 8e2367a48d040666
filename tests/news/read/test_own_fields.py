"""A user's own fields pass through, and whatever we write can be read back."""

import datetime
import json
from itertools import product

import pytest

import eventlib
from eventlib.errors import InputError
from eventlib.news.read import read_articles, read_extracts

SENTENCES = ("A dam fell on Oakby on Monday.", "=Two people died there, the police said.")
TEXT = "\n\n".join(SENTENCES)
DAY = datetime.date(2021, 3, 4)
FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx")
NAMES = [
    *("documents", "extract", "event_names", "new", "edited", "notes", "labels", "confidence"),
    *("grouped_by", "label", "Label", "start", "End", "event", "position", "order", "chosen"),
    *("story_id", "incident_id", "summary_order", "file", "story", "input event"),
]
OWN_FIELDS = [
    {name: f"own-{number}-value" for number, name in enumerate(NAMES)},
    {name: [{"date": f"own-{number}-value"}] for number, name in enumerate(NAMES[:1] + NAMES[2:9])},
]
DATES = [
    {"Date": "2021-03-04"},
    {"Date": "March 4, 2021", "DATE": "Thursday", "published": "2021-03-04"},
    {"Date": "03/04/2021", "published": "2021-03-04T09:00:00Z"},
    {"Date": "04/03/2021", "fetched": "2021-03-04"},
]


def articles():
    return [
        {"id": f"a{number}", "text": TEXT, "topic": "dam", **own, **date}
        for number, (own, date) in enumerate(product(OWN_FIELDS, DATES))
    ]


def assert_nothing_lost(records):
    found = {record["id"]: record for record in records}
    assert len(found) == len(articles())
    for given in articles():
        record = found[given["id"]]
        assert (tuple(record["sentences"]), record["date"][:10]) == (SENTENCES, str(DAY))
        lost = [
            name
            for name, value in given.items()
            if "own-" in str(value) and str(value).strip("[]{}'").split("'")[-1] not in str(record)
        ]
        assert lost == []


@pytest.fixture(scope="module")
def clustered():
    return eventlib.cluster(articles(), method="baseline")


@pytest.mark.parametrize(("first", "second"), list(product(FORMATS, repeat=2)))
def test_clustered_articles_come_back_through_any_two_formats(tmp_path, clustered, first, second):
    one, two = clustered.save(tmp_path / f"one.{first}").path, tmp_path / f"two.{second}"
    eventlib.show(one, output=two)
    shown = eventlib.show(two)
    assert_nothing_lost(shown)
    assert [record["events"] for record in shown] == [record["events"] for record in clustered]


@pytest.mark.parametrize("form", FORMATS)
def test_clustered_articles_can_be_clustered_again(tmp_path, clustered, form):
    path = clustered.save(tmp_path / f"one.{form}").path
    assert_nothing_lost(eventlib.cluster(path, method="baseline"))


@pytest.mark.parametrize("form", FORMATS)
def test_extracts_come_back(tmp_path, form):
    picks = [[index, position] for index in range(len(articles())) for position in (0, 1)]
    path = tmp_path / f"one.{form}"
    eventlib.show([{"id": "e", "documents": articles(), "extract": picks}], output=path)
    [extract] = eventlib.show(path)
    assert extract["extract"] == picks
    assert_nothing_lost(extract["documents"])
    assert [document.date for document in next(read_extracts(path)).documents] == [DAY] * 8


@pytest.fixture(scope="module")
def told():
    return eventlib.story(articles())


@pytest.mark.parametrize("form", ["jsonl", "json", "xlsx"])
def test_stories_come_back(tmp_path, told, form):
    [story] = eventlib.show(told.save(tmp_path / f"one.{form}").path)
    assert story["extract"] == told[0]["extract"]
    assert_nothing_lost(story["documents"])


def test_fields_that_clustering_does_not_write_keep_their_names(clustered):
    for given, record in zip(articles(), clustered, strict=True):
        for name in ("documents", "event_names", "new", "edited", "notes", "Date"):
            assert record[name] == given[name]
        assert record["input labels"] == given["labels"]


def test_the_answers_of_an_earlier_run_are_dropped():
    earlier = {"sentences": SENTENCES, "events": [1, 1], "event_names": {"1": "Dam"}, "labels": []}
    [record] = eventlib.cluster([earlier], method="baseline")
    assert set(record) == {"id", "sentences", "events", "labels", "grouped_by"}


def test_a_doubtful_date_stops_a_run_only_under_the_name_date(tmp_path, caplog):
    path = tmp_path / "one.csv"
    eventlib.cluster([{"text": TEXT, "Date": "03/04/2021"}], method="baseline", output=path)
    assert "left undated, as date '03/04/2021' could have" in caplog.text
    [article] = read_articles(path)
    assert (article.date, article.fields) == (None, {"input Date": "03/04/2021"})
    assert next(read_articles([{"text": "", "Date": "03/04/2021"}], date_order="mdy")).date == DAY
    with pytest.raises(InputError, match="--date-order"):
        next(read_articles([{"text": TEXT, "date": "03/04/2021", "seen": "2021-03-05"}]))


def from_json(tmp_path, value, **options):
    (tmp_path / "a.json").write_text(json.dumps(value))
    return list(read_articles(tmp_path / "a.json", **options))


def test_a_null_id_is_no_id(tmp_path):
    found = from_json(tmp_path, [{"id": None, "text": ""}, {"id": None, "file": "f", "text": ""}])
    assert [article.id for article in found] == ["a-1", "f"]


def test_articles_take_what_is_said_beside_their_list(tmp_path):
    group = {"id": 7, "title": "Dam", "date": "2020-01-01", "topic": "dam", "tags": ["water"]}
    group["articles"] = [{"text": TEXT}, {"text": TEXT, "topic": "rain"}]
    first, second = from_json(tmp_path, {"reply": {"desk": "north", "groups": [group]}})
    assert (first.id, first.date, first.topic, second.topic) == ("a-1", None, "dam", "rain")
    renamed = {"group id": 7, "group title": "Dam", "group date": "2020-01-01"}
    assert first.fields == {**renamed, "tags": ["water"], "desk": "north"}


@pytest.mark.parametrize("named", ["hit.doc.lead", "lead"])
def test_the_date_and_outlet_are_found_beside_the_named_text(tmp_path, named):
    table = tmp_path / "a.csv"
    header = "hit.date,hit.doc.lead,hit.doc.pub_date,hit.doc.source"
    table.write_text(f"{header}\n2020-01-01,Rain fell.,2021-03-04,Hill Radio\n")
    doc = {"lead": "Rain fell.", "pub_date": "2021-03-04", "source": "Hill Radio"}
    nested = from_json(tmp_path, {"hit": {"date": "2020-01-01", "doc": doc}}, text_column=named)
    for [article] in (read_articles(table, text_column=named), nested):
        assert (article.text, article.date, article.source) == ("Rain fell.", DAY, "Hill Radio")


@pytest.fixture(scope="module")
def incidents():
    return eventlib.incidents(articles())


@pytest.mark.parametrize("form", ["jsonl", "json", "xlsx"])
def test_incidents_come_back(tmp_path, incidents, form):
    [incident] = eventlib.show(incidents.save(tmp_path / f"one.{form}").path)
    assert incident["killed"]["best"] == 2
    assert_nothing_lost(incident["documents"])
