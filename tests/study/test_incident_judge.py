"""Fitting and scoring the judge behind `incidents`, on the model-written articles alone."""

import json

from eventlib.documents import Article
from eventlib.news.incidents.finding import find_reports
from eventlib.study.incident_judge.fitting import fit_judge
from eventlib.study.incident_judge.gold import Case, Gold
from eventlib.study.incident_judge.labelled import FOLDER, read_labelled
from eventlib.study.incident_judge.scoring import Outcome, count_cases, measure


def test_the_labels_of_the_corpora_hold_none_of_their_text():
    words = {
        "title",
        "total",
        "unreal",
        "news",
        "earlier",
        "home",
        "hospital",
        "landmark",
        "dateline",
    }

    def strings(value):
        if isinstance(value, list | dict):
            parts = value.values() if isinstance(value, dict) else value
            return {each for part in parts for each in strings(part)}
        return {value} if isinstance(value, str) else set()

    labels = [json.loads(line) for line in (FOLDER / "corpora.jsonl").read_bytes().splitlines()]
    assert sum(len(label["sentences"]) for label in labels) > 5_000
    assert strings([label | {"corpus": 0, "id": 0} for label in labels]) == words


def test_a_judge_fitted_to_the_written_articles_reads_a_new_one():
    judge = fit_judge(read_labelled(["written"]))
    told = ("A bomb killed seven people in Graz.", "The war has killed 9,000 people since 2019.")
    found = find_reports(Article("a", told), judge)
    assert [(each.kind, each.killed) for each in found] == [("news", 7), ("total", 9000)]
    assert found[0].place == "Graz"


def test_the_counts_of_a_planted_table():
    truth = {"date": "2024-05-06", "place": "Saint Louis", "killed": 2}
    cases = [Case(name, [Article(name + n, ()) for n in "12"], [truth]) for name in "ab"]
    outcomes = [
        Outcome("a1", frozenset(["a1", "a2"]), "2024-05-06", "St. Louis", 2),
        Outcome("b1", frozenset(["b1"]), "2024-05-06", "St. Louis", 2, has_check=True),
        Outcome("b2", frozenset(["b2"]), "2024-05-06", "St. Louis", 5),
    ]
    counts = count_cases(Gold("planted", (), cases, is_linked=True), outcomes)
    expected = {
        "F1 of tolls": 4 / 5,
        "deaths over true deaths": 9 / 4,
        "incidents wholly right": 1 / 2,
        "rows right": 2 / 3,
        "rows with no check that are right": 1 / 2,
    }
    assert {name: measure(name, counts).value for name in expected} == expected
    assert measure("rows right", counts, less=counts).value == 0
