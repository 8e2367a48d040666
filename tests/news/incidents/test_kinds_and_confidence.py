"""Kinds, confidence and areas, from articles to files. The texts are model-written."""

import json
import random
from dataclasses import replace

import openpyxl
import pytest

import eventlib
from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.commands.incidents import article_reports, links_of
from eventlib.news.incidents.describing import describe
from eventlib.news.incidents.reports import read_report
from eventlib.news.records import Toll
from eventlib.study.incident_judge.labelled import as_article

CRASH = "A bus crash killed four people in Tulsa, Okla., on Monday."
STATISTIC = "Some 650 people died on the state's roads last year."
TRIAL = "A driver was sentenced on Monday for a crash that killed three people in Leeds in 2021."


def given(*texts, date="2024-05-07"):
    return [{"id": f"a{at}", "date": date, "text": text} for at, text in enumerate(texts)]


def sums(table):
    return sum(row["killed"]["best"] for row in table if row["killed"] and not row["background"])


@pytest.mark.parametrize(
    "total",
    [
        "The insurgency has killed 21,000 people.",
        "About 3,200 people have been killed in the province in the past year.",
        "The attack brought the death toll for May to 388.",
        "The overall death toll has risen to 8,114, the ministry said.",
    ],
)
def test_a_running_total_is_listed_but_in_no_sum(total):
    table = eventlib.incidents(given(f"A mortar killed five people in Herat on Monday. {total}"))
    assert sums(table) == 5
    assert sorted((row["kind"], row["background"]) for row in table) == [
        ("news", False),
        ("total", True),
    ]


def test_a_trial_does_not_count_the_dead_again():
    then = given("A crash killed three people in Leeds on Monday.", date="2021-03-02")
    (alone,) = eventlib.incidents(given(TRIAL))
    assert (alone["kind"], alone["killed"]["best"], alone["date"]) == ("earlier", 3, "2021")
    assert sums(eventlib.incidents([*then, given("", TRIAL)[1]])) == 3


def test_reports_that_name_days_far_apart_are_never_one_incident():
    details = " ".join(
        f"Rescuer {name} Okoro said the ferry Dawn was overloaded." for name in "ABC"
    )
    texts = [
        f"A ferry sank off Mwanza on {day}, killing 19. {details}" for day in ("May 1", "May 20")
    ]
    articles = map(as_article, given(*texts, date="2024-05-21"))
    reports = [report for article in articles for report in article_reports(article)]
    assert [report.date for report in reports] == ["2024-05-01", "2024-05-20"]
    assert links_of(reports).groups() == [[0], [1]]


@pytest.mark.parametrize(
    ("where", "area"),
    [
        ("Tulsa, Okla.,", ("Oklahoma", "United States")),
        ("Paris, Texas,", ("Texas", "United States")),
        ("Dar es Salaam", (None, "Tanzania")),
        ("Springfield", (None, None)),
    ],
)
def test_region_and_country_are_given_only_where_clear(where, area):
    (row,) = eventlib.incidents(given(f"A bus crash killed four people in {where} on Monday."))
    assert (row["place"], row["region"], row["country"]) == (where.partition(",")[0], *area)


def test_a_row_under_the_bar_says_what_is_in_doubt(root):
    table = eventlib.incidents(root / "data" / "examples" / "roundups")
    unsure = [row for row in table if row["confidence"] < 0.85]
    assert 0 < len(unsure) < len(table)
    assert all(any("doubt" in why or "may" in why for why in row["check"]) for row in unsure)


def test_the_weakest_fact_is_named_and_a_typed_one_is_certain():
    report = read_report(as_article(given(CRASH)[0]), [0])
    sure = dict.fromkeys(report.chances, 0.99)
    assert describe([replace(report, chances=sure)]).check == ()
    shaky = [replace(report, chances=sure | {"place": 0.3})]
    assert describe(shaky).check == ("the place is in doubt",)
    assert describe(shaky, {"place": "Broken Arrow"}).check == ()
    typed = {"place": "Tulsa", "date": "2024-05-06", "killed": Toll(4, 4, 4)}
    assert describe(shaky, typed).confidence == 1


def test_a_report_that_no_judge_read_gives_no_confidence():
    report = read_report(Article("a", (CRASH,)), [0])
    assert describe([replace(report, chances={})]).confidence is None


def test_totals_come_in_two_parts_and_background_apart(tmp_path):
    table = eventlib.incidents(given(f"{CRASH} {STATISTIC}", "Two men were shot dead."))
    rows = [row | {"check": []} if row["place"] == "Tulsa" else row for row in table]
    eventlib.show(rows, output=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Killed: 6. That is 4 in rows that need no check, and 2 in the rest." in page
    assert page.index("Two men were shot") < page.index('class="apart"') < page.index("Some 650")


@pytest.mark.parametrize("suffix", [".jsonl", ".xlsx"])
def test_the_new_fields_survive_a_file_and_an_update(suffix, tmp_path):
    path = tmp_path / f"table{suffix}"
    table = eventlib.incidents(given(f"{CRASH} {STATISTIC}", TRIAL))
    table.save(path)
    later = {"id": "b", "date": "2024-06-04", "text": "A fire killed two people in Graz on Monday."}

    def facts(rows):
        names = ("kind", "confidence", "region", "country")
        return {row["id"]: [row[name] for name in names] for row in rows}

    assert {row["kind"] for row in table} == {"news", "earlier", "total"}
    assert facts(table).items() < facts(eventlib.incidents([path, later])).items()


def test_a_users_own_country_in_files_of_0_3_0_stays_theirs(root, tmp_path):
    stored = root / "tests" / "stored" / "0.3.0"
    record = json.loads((stored / "incidents.jsonl").read_bytes().splitlines()[0])
    (tmp_path / "old.jsonl").write_text(json.dumps(record | {"country": "mine"}), encoding="utf-8")
    (row,) = eventlib.incidents(tmp_path / "old.jsonl")
    assert (row["input country"], row["country"], row["confidence"]) == ("mine", None, None)

    book = openpyxl.load_workbook(stored / "incidents.xlsx")
    sheet = book["Incidents"]
    column = sheet.max_column + 1
    sheet.cell(1, column, "country"), sheet.cell(2, column, "mine")
    book.save(tmp_path / "old.xlsx")
    eventlib.incidents(tmp_path / "old.xlsx", output=tmp_path / "new.xlsx")
    assert '"mine"' in json.dumps(list(eventlib.incidents(tmp_path / "new.xlsx")))


@pytest.mark.parametrize(("name", "value"), [("kind", "rumour"), ("confidence", 7), ("region", 3)])
def test_a_bad_value_in_a_stored_incident_is_refused(name, value, tmp_path):
    (row,) = eventlib.incidents(given(CRASH))
    (tmp_path / "bad.jsonl").write_text(json.dumps(row | {name: value}), encoding="utf-8")
    with pytest.raises(InputError, match=name):
        eventlib.incidents(tmp_path / "bad.jsonl")


def test_the_order_of_the_articles_and_the_jobs_change_no_row():
    towns = ["Basra", "Zubayr", "BASRA", "Zubayr", "Mosul"]
    articles = given(*(f"A car bomb killed 12 people at a fish market near {t}." for t in towns))

    def rows(articles, **options):
        table = eventlib.incidents(articles, **options)
        ids = (sorted(each["id"] for each in row["documents"]) for row in table)
        return sorted(
            (own, row["place"], row["confidence"]) for own, row in zip(ids, table, strict=True)
        )

    first = rows(articles, jobs=2)
    for seed in range(5):
        assert rows(random.Random(seed).sample(articles, len(articles))) == first


def test_the_posts_of_a_live_page_with_their_own_towns_and_tolls_are_not_one_incident():
    posts = [
        "Two people were killed when a chimney fell through a roof in Dundee on Friday.",
        "Six people died in a snowbound coach in Aberdeen on Friday.",
    ]
    found = eventlib.incidents([{"date": "2024-01-19", "text": " ".join(posts)}])
    tolls = {each["place"]: each["killed"]["best"] for each in found}
    assert tolls == {"Dundee": 2, "Aberdeen": 6}
