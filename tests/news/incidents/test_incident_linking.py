"""Linking reports, and describing an incident from them. The texts are model-written."""

import json
import logging
import random
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import eventlib
from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.commands import incidents as task
from eventlib.news.commands import limits
from eventlib.news.commands.incidents import links_of
from eventlib.news.incidents import linking
from eventlib.news.incidents.describing import describe
from eventlib.news.incidents.pairs import Pairs, wording_of
from eventlib.news.incidents.reports import read_report
from eventlib.news.json_form import record_of

MONDAY = date(2024, 5, 6)


def row_of(reports, settled=None):
    return record_of(describe(reports, settled))


def report(text, day=0, source=None, **facts):
    published = None if day is None else MONDAY + timedelta(day)
    told = Article("a", (text,), date=published, source=source)
    return replace(read_report(told, [0]), **facts)


def groups(*reports, fixed=()):
    return links_of(reports).groups(fixed)


def bomb(killed=12, town="Basra", when="Monday", day=1):
    return report(f"A car bomb killed {killed} people at a fish market in {town} on {when}.", day)


def test_tolls_that_differ_do_not_part_reports_but_towns_and_days_do():
    assert groups(bomb(12), bomb(40)) == [[0, 1]]
    assert groups(bomb(), bomb(town="Mosul")) == [[0], [1]]
    assert groups(bomb(12), bomb(7, when="Tuesday")) == [[0], [1]]
    assert groups(bomb(12), bomb(12, when="Tuesday")) == [[0, 1]]
    assert groups(bomb(12), bomb(12, when="Saturday")) == [[0], [1]]


def test_last_months_attack_is_not_todays():
    recalled = report("In March, a car bomb killed 12 people at a fish market.", 1, background=True)
    assert groups(bomb(), recalled) == [[0], [1]]


def test_a_bomb_and_a_crash_in_one_town_on_one_day_are_two_incidents():
    crash = report("A bus overturned in Basra on Monday, killing five passengers.", 1)
    assert groups(bomb(), crash) == [[0], [1]]


def test_one_headline_a_month_apart_is_two_incidents_and_undated_it_is_one():
    text = "Baghdad car bomb kills nine"
    assert groups(report(text), report(text, 30), report(text)) == [[0, 2], [1]]
    assert groups(report(text, None), report(text, None)) == [[0, 1]]


def test_two_reports_of_one_article_are_never_linked():
    first = bomb()
    found = groups(first, replace(first, main=False), bomb())
    assert sorted(map(len, found)) == [1, 2]
    assert [0, 1] not in found


def test_fixed_groups_come_first_and_only_grow():
    reports = [bomb(), bomb(), bomb(town="Mosul"), bomb(13), bomb(town="Kirkuk")]
    assert groups(*reports, fixed=[[2], [0]]) == [[2], [0, 1, 3], [4]]
    assert groups(*reports[:3], fixed=[[0], [1, 2]]) == [[0], [1, 2]]


def planted(days):
    """Each day three towns have an attack, which two outlets report in their own words."""
    generator, reports = random.Random(0), []
    for day in range(days):
        for town in ("Basra", "Mosul", "Kirkuk"):
            when, killed = f"{MONDAY + timedelta(day):%A}", 3 + (day * 7 + len(town)) % 20
            target = generator.choice(["market", "checkpoint", "mosque", "bus station", "cafe"])
            reports += [
                report(f"A bomb at a {target} in {town} killed {killed} people on {when}.", day),
                report(
                    f"{killed} people died in {town} on {when} as a bomb hit a {target}.", day + 1
                ),
            ]
    return reports


def test_daily_attacks_worded_alike_are_all_told_apart():
    assert groups(*planted(12)) == [[first, first + 1] for first in range(0, 72, 2)]


def test_the_pairs_that_are_scored_grow_with_the_reports_and_not_their_square():
    few, many = (
        len(linking.candidates(Pairs(each, list(map(wording_of, each)), {}))[0])
        for each in (planted(20), planted(60))
    )
    assert many < 4 * few


def test_an_incident_with_more_reports_than_neighbours_stays_whole_up_to_the_limit(monkeypatch):
    reports = [bomb(10 + number % 3, day=number // 20) for number in range(40)]
    assert groups(*reports) == [list(range(40))]
    monkeypatch.setattr(linking, "LARGEST_BLOCK", 39)
    monkeypatch.setattr(linking, "_PAIRS_AT_ONCE", 50)
    assert sorted(sum(groups(*reports), [])) == list(range(40))
    assert len(groups(*reports)) == 2


class Table:
    """Stands in for the weights, with a chance for each pair."""

    def __init__(self, chances):
        self.article, self.first = np.arange(3), np.zeros(3)
        self.place = np.zeros(3, dtype=int)
        self.terms = self.names = Pairs([bomb()] * 3, [wording_of(bomb())] * 3, {}).terms
        self.chances = dict(zip(combinations(range(3), 2), chances, strict=True))

    def features(self, one, other):
        return np.array([self.chances[pair] for pair in zip(one, other, strict=True)])

    def probability(self, features):
        return features

    def contradict(self, one, other):
        return np.zeros(len(one), dtype=bool)

    differ_in_town = exclude = contradict


@pytest.mark.parametrize(
    ("chances", "expected", "lookalikes"),
    [
        ((0.9, 0.6, 0.08), [[0, 1, 2]], {}),
        ((0.9, 0.6, 0.04), [[0, 1], [2]], {0: 1, 1: 0}),
        ((0.34, 0.24, 0.24), [[0, 1], [2]], {}),
        ((0.32, 0.26, 0.1), [[0], [1], [2]], {0: 1, 1: 0, 2: 0}),
    ],
)
def test_groups_join_by_their_mean_chance_and_near_misses_are_named(chances, expected, lookalikes):
    links = linking.Links(Table(chances), Table(chances))
    assert links.groups() == expected
    assert links.lookalikes(expected) == lookalikes


def test_the_features_of_a_pair():
    reports = [
        report("A bomb killed 3 people and wounded Ada Okoro, 31, in Basra on Monday.", 0, "Wire"),
        report("A man was charged over Saturday's shooting that killed 3 in Mosul.", 3, "Wire"),
    ]
    wordings = list(map(wording_of, reports))
    assert set(wordings[0].names) == {"ada", "okoro", "aged 31"}
    found = Pairs(reports, wordings, {}).features(np.array([0]), np.array([1]))
    expected = {
        "names": 0,
        "same outlet": 1,
        "near in time": 3 / 5,
        "days apart, if a follow-up": np.log(3),
        "named days apart": np.log(3),
        "same place": 0,
        "other place": 1,
        "other kind": 1,
        "same killed": np.log(4),
        "same injured": 0,
    }
    assert {name: found[name][0] for name in expected} == pytest.approx(expected)


WORDINGS = [
    "A blast at a market killed {} traders.",
    "Doctors counted {} dead after an explosion.",
    "Some {} shoppers died when a van blew up.",
    "Police said a bomber killed {} people.",
]


def sources(*figures):
    """A report in other words for each (toll, day of publication)."""
    return [report(text.format(n), day) for text, (n, day) in zip(WORDINGS, figures, strict=False)]


@pytest.mark.parametrize(
    ("figures", "best"),
    [
        ([(12, 0), (12, 0), (17, 0)], 12),
        ([(12, 0), (17, 0)], 17),
        ([(12, 0), (12, 0), (17, 1)], 17),
        ([(12, 0), (12, 0), (2, 5)], 12),
    ],
)
def test_the_best_toll(figures, best):
    counts = [count for count, _ in figures]
    fields = row_of(sources(*figures))
    assert fields["killed"] == {"best": best, "min": min(counts), "max": max(counts)}
    assert fields["injured"] is None
    assert fields["check"][0] == f"sources disagree on the killed: {min(counts)} to {max(counts)}"


def test_a_toll_can_be_revised_down():
    revised = report("Officials revised the death toll to 9.", 1)
    assert row_of([*sources((12, 0), (12, 0)), revised])["killed"]["best"] == 9


def test_near_copies_are_one_source_with_one_vote():
    wire, *others = sources((20, 0), (12, 0), (12, 0))
    fields = row_of([wire, wire, wire, *others])
    assert (fields["sources"], fields["killed"]["best"]) == (3, 12)


def test_a_mention_in_passing_gives_a_toll_only_to_background():
    own, passing = sources((12, 0), (30, 9))
    passing = replace(passing, background=True)
    both, alone = row_of([own, passing]), row_of([passing])
    assert (both["background"], both["killed"]["max"]) == (False, 12)
    assert (alone["background"], alone["killed"]["best"]) == (True, 30)


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ([("2024-05-06", "published"), ("2024-05-05", "text")], ("2024-05-05", "text")),
        ([("2024-05-06", "published"), ("2024-05-08", "text")], ("2024-05-06", "published")),
        ([("2024-04", "text"), ("2024-05-05", "article")], ("2024-05-05", "article")),
        ([("2024-05-04", "article"), ("2024-05-05", "text")], ("2024-05-05", "text")),
        ([("2024-05-05", "text"), ("2024-05-04", "text")], ("2024-05-04", "text")),
        ([("2024-05-04", "text"), *[("2024-05-05", "text")] * 2], ("2024-05-05", "text")),
        ([("2024-05-05", "text"), ("2024-05-09", None)], ("2024-05-09", None)),
        ([(None, None)], (None, None)),
    ],
)
def test_an_incidents_date(dates, expected):
    told = zip(sources((1, 0), (1, 2), (1, 2)), dates, strict=False)
    fields = row_of([replace(each, date=day, date_from=origin) for each, (day, origin) in told])
    assert (fields["date"], fields["date_from"]) == expected


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([("Baghdad", "dateline"), ("Basra", "text")], ("Basra", "text")),
        ([("Mosul", "text"), ("BASRA", "dateline"), ("Basra", "text")], ("Basra", "text")),
        ([("Mosul", "text"), ("Mosul", "text"), ("Basra", None)], ("Basra", None)),
    ],
)
def test_an_incidents_place(places, expected):
    told = zip(sources((1, 0), (1, 0), (1, 0)), places, strict=False)
    fields = row_of([replace(each, place=name, place_from=how) for each, (name, how) in told])
    assert (fields["place"], fields["place_from"]) == expected


def test_reasons_to_check():
    assert row_of([bomb()])["check"] == []
    reasons = row_of([report("Gunmen fired.", None)])["check"]
    assert reasons[:3] == ["no toll", "no place", "no date"]


@pytest.fixture(scope="module")
def round_ups(request):
    return request.config.rootpath / "data" / "examples" / "roundups"


@pytest.fixture(scope="module")
def table(round_ups):
    return eventlib.incidents(round_ups)


def test_the_examples(table):
    frame = table.to_frame()
    columns = ["date", "place", "killed", "killed_min", "injured", "background", "sources"]
    totals = frame.query("kind == 'total'")
    assert set(totals["killed"]) == {19, 2}
    assert frame.drop(totals.index)[columns].astype(object).to_numpy(na_value=None).tolist() == [
        ["2024-04", "Tikrit", 26, 26, None, True, 1],
        ["2024-05-06", "Basra", 17, 12, 34, False, 2],
        ["2024-05-06", "Mosul", 5, 4, None, False, 2],
        ["2024-05-06", "Kirkuk", 3, 3, None, False, 1],
        ["2024-05-07", "Baqubah", 0, 0, 0, False, 1],
        ["2024-05-07", "Ramadi", None, None, 6, False, 1],
        ["2024-05-07", "Samarra", 2, 2, None, False, 1],
        ["2024-05-11", "Toledo", 1, 1, None, False, 2],
        ["2024-05-12", "Findlay", 1, 1, 3, False, 1],
    ]
    assert frame["id"].tolist() == [f"incident-{number}" for number in range(1, len(frame) + 1)]
    assert frame["killed"].dtype == "Int64"


def test_each_toll_comes_with_the_sentence_that_gives_it(table):
    basra = table.to_frame("reports").query("place == 'Basra'")
    assert basra["killed"].tolist() == [12, 12, 17]
    assert basra["document"].tolist() == ["monday-post", "monday-wire", "tuesday-courier"]
    assert all(str(row.killed) in row.killed_sentence for row in basra.itertuples())


def test_files_hold_the_same_table(table, round_ups, tmp_path):
    eventlib.incidents(round_ups, output=tmp_path / "out.jsonl")
    lines = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
    assert list(map(json.loads, lines)) == list(table)
    table.save(tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv", dtype={"killed": "Int64"})
    assert written["killed"].equals(table.to_frame()["killed"])


def test_a_range_and_a_topic(round_ups):
    found = eventlib.incidents(round_ups, since="2024-05-07", until="2024-05-11", topic="May")
    assert [each["place"] for each in found] == ["Baqubah", "Ramadi", "Samarra", "Toledo"]
    assert {each["topic"] for each in found} == {"May"}


def test_articles_with_no_incident_are_counted_in_a_notice(caplog):
    with caplog.at_level(logging.WARNING, "eventlib"):
        found = eventlib.incidents(["The harvest was good this year.", "The mill has reopened."])
    assert "found no violence or accident in 2 of 2 articles" in caplog.text
    assert found.to_frame().shape[0] == 0
    assert "killed" in found.to_frame()


def test_too_many_articles_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(limits, "MAX_INCIDENT_ARTICLES", 2)
    assert len(eventlib.incidents(["A bomb killed six people."] * 2)) == 1
    monkeypatch.setattr(task, "article_reports", None)
    with pytest.raises(InputError, match="more than 2 articles"):
        eventlib.incidents(["A bomb killed six people."] * 3)
