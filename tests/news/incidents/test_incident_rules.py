"""How incidents are parted, linked and described, at each limit. The texts are model-written."""

import math
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from eventlib.documents import Article
from eventlib.news.incidents import linking
from eventlib.news.incidents.describing import describe, source_of_each
from eventlib.news.incidents.pairs import Pairs, Wording, wording_of
from eventlib.news.incidents.reports import read_report
from eventlib.news.json_form import record_of

TUESDAY = date(2024, 5, 7)


def row_of(reports, settled=None):
    return record_of(describe(reports, settled))


def report(text="A thing happened.", day=0, source=None, **facts):
    published = None if day is None else TUESDAY + timedelta(day)
    return replace(read_report(Article("a", (text,), date=published, source=source), [0]), **facts)


def test_a_reports_terms_count_by_their_place_and_names_by_their_capitals():
    texts = (
        "Guards saw Okoro, 31, in Basra on Monday near the mill.",
        "A 31-year-old man met Okoro and Tiller at the Mill gate.",
        "Zorn Holds Quill At Gate",
        "A bomb was found, a court heard.",
    )
    found = wording_of(read_report(Article("a", texts), range(4)))
    twice = math.sqrt(1 + 4 / 5)
    assert found.names == pytest.approx(
        {"okoro": twice, "aged 31": twice, "tiller": math.sqrt(4 / 5)}
    )
    assert (found.terms["guard"], found.terms["zorn"]) == pytest.approx((1, math.sqrt(4 / 6)))
    assert "the" not in found.terms and not (any(found.kinds) or found.is_follow_up)


def wording(size=2, names=(), kinds=(False, False), is_follow_up=False):
    terms = {f"term{number}": 1 for number in range(size)}
    return Wording(terms, dict.fromkeys(names, 1), kinds, is_follow_up)


def test_likeness_of_wording_and_names_is_weighed_by_how_much_there_is_to_compare():
    usual = {"term0": 0.1, "term3": 1, "police": 0.03, "roe": 0.02}
    wordings = [wording(4, ["roe", "kim", "police"]), wording(2, ["roe", "ann", "ivo"]), wording(1)]
    found = Pairs([report() for _ in wordings], wordings, usual).features(
        np.array([0]), np.array([1])
    )
    common, rare, usual_one, roe = -np.log([0.102 + 1 / 53, 0.002, 0.99, 0.022])
    cosine = math.hypot(common, rare) / math.hypot(common, rare, rare, usual_one)
    names = roe**2 / math.hypot(roe, rare) / math.hypot(roe, rare, rare)
    length = math.log(3) / math.log(121)
    expected = {
        "wording": math.log(cosine + 0.01) * length,
        "length": length,
        "names": math.sqrt(names) * math.log(3),
        "names to compare": math.log(3),
    }
    assert {name: found[name][0] for name in expected} == pytest.approx(expected)


def on(day, published=None, **facts):
    """A report that names a day, counted from Tuesday 7 May, or a month."""
    when = day if isinstance(day, str) else str(TUESDAY + timedelta(day))
    return report(day=published, date=when, date_from="text", **facts)


@pytest.mark.parametrize(
    ("one", "other", "gap", "named_gap"),
    [
        (on(0), on(0), 0, 0),
        (on(0), on(1), 1, 1),
        (on(0), on(9), 9, 7),
        (on(0, 5), on(4, 7), 2, 4),
        (on("2024-04"), on(0), 7, 0),
        (on("2024-05"), on(0), 0, 0),
        (report(day=0), on(3), 3, 0),
        (report(day=None), on(3), 1, 0),
        (report(day=None, background=True), on(3), 7, 0),
    ],
)
def test_the_days_between_two_reports(one, other, gap, named_gap):
    found = Pairs([one, other], [wording()] * 2, {}).features(np.array([0, 1]), np.array([1, 0]))
    brevity = 1 - math.log(3) / math.log(121)
    expected = {
        "near in time": 3 / (3 + gap),
        "other day, if brief": brevity if gap else 0,
        "days apart, if brief": math.log(1 + gap) * brevity,
        "named days apart": math.log(1 + named_gap),
    }
    for name, value in expected.items():
        assert found[name] == pytest.approx([value, value])


def test_what_two_reports_share_counts_only_if_both_state_it():
    told = [
        report(day=0, source="Wire", place="St. Louis", killed=30, injured=2),
        report(day=3, source="Post", place="SAINT LOUIS", killed=30, injured=2),
        report(day=3, killed=0),
        report(day=3),
    ]
    wordings = [wording(kinds=(True, True), is_follow_up=True), wording(kinds=(True, False))]
    pairs = Pairs(told, [*wordings, wording(), wording()], {})
    found = pairs.features(np.array([0, 0, 2]), np.array([1, 2, 3]))
    for name in ("same outlet", "other place", "other kind", "days apart, if a follow-up"):
        assert found[name].tolist() == [0, 0, 0]
    for name, value in {"place": 1, "killed": math.log(21), "injured": math.log(3)}.items():
        assert found[f"same {name}"] == pytest.approx([value, 0, 0])


def at(place, origin="text", **facts):
    return report(place=place, place_from=origin, **facts)


@pytest.mark.parametrize(
    ("one", "other", "size", "contradict"),
    [
        (on(0), on(2), 40, True),
        (on(0), on(2), 41, False),
        (on(0), report(day=2), 2, False),
        (on(0), on("2024-04"), 2, True),
        (on(0), on("2024-05"), 2, False),
        (on(0), on(1), 2, True),
        (on(0, killed=1), on(1, killed=1), 2, False),
        (on(0, injured=1), on(1, injured=1), 2, False),
        (on(0, killed=1), on(1, killed=1, injured=4), 2, False),
        (on(0, killed=0, injured=0), on(1, killed=0, injured=0), 2, True),
        (on(0, injured=1), on(1, injured=2), 2, True),
        (on(0, killed=1), on(2, killed=1), 2, True),
        (at("Basra"), at("Mosul"), 2, True),
        (at("Basra"), at("Quarlow"), 2, False),
        (at("Basra"), at("Mosul", "dateline"), 2, False),
        (at("Basra"), at("Mosul", "dateline", evidence={"place": 0}), 2, True),
        (at("Basra"), at("Mosul", "dateline", evidence={"place": 0}, headline=True), 2, False),
    ],
)
def test_a_brief_report_is_kept_from_one_of_another_day_or_town(one, other, size, contradict):
    pairs = Pairs([one, other], [wording(size), wording(50)], {})
    assert pairs.contradict(np.array([0, 1]), np.array([1, 0])).tolist() == [contradict] * 2


def never(one, other):
    return np.zeros(len(one), dtype=bool)


def columns(days, seed=0):
    """Reports of one article each, with three terms and three names at random."""
    generator, count = np.random.default_rng(seed), len(days)
    weights = np.zeros((2, count, 30))
    for row in weights.reshape(-1, 30):
        row[generator.choice(30, 3, replace=False)] = generator.random(3)
    return SimpleNamespace(
        article=np.arange(count),
        first=np.array(days, dtype=float),
        place=generator.integers(0, 4, count),
        terms=csr_matrix(weights[0]),
        names=csr_matrix(weights[1]),
        contradict=never,
        exclude=never,
        differ_in_town=never,
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_report_is_compared_with_its_neighbours_in_time_by_place_and_by_term(seed, monkeypatch):
    monkeypatch.setattr(linking, "NEIGHBOURS", 2)
    monkeypatch.setattr(linking, "TELLING_TERMS", 1)
    pairs = columns(np.random.default_rng(seed).integers(0, 9, 25), seed)
    keys = [[0] * 25, pairs.place]
    for vectors in (pairs.terms.toarray(), pairs.names.toarray()):
        shared = vectors * ((vectors > 0).sum(axis=0) > 1)
        keys.append([row.argmax() if row.any() else -1 - at for at, row in enumerate(shared)])
    expected = set()
    for key_of in keys:
        for key in set(key_of):
            line = sorted(
                (at for at in range(25) if key_of[at] == key), key=pairs.first.__getitem__
            )
            near = (pair for step in (1, 2) for pair in zip(line, line[step:], strict=False))
            expected |= {(min(pair), max(pair)) for pair in near}
    assert list(zip(*linking.candidates(pairs), strict=True)) == sorted(expected)


def links(days, chances):
    """``chances`` has those of the pairs, in order, that have any."""
    pairs = columns(days)
    pairs.features = lambda *ends: np.array(
        [chances.get(each, 0) for each in zip(*ends, strict=True)]
    )
    return linking.Links(pairs, SimpleNamespace(probability=lambda features: features))


def test_a_new_report_joins_the_likeliest_old_incident_by_its_mean_chance():
    assert links([0] * 3, {(0, 2): 0.5, (1, 2): 0.6}).groups([[0], [1]]) == [[0], [1, 2]]
    assert links([0] * 3, {(0, 2): 0.6}).groups([[0, 1]])[0][:2] == [0, 1]
    assert links([0] * 2, {(0, 1): 0.33}).groups([[1]]) == [[1, 0]]
    chances = {(0, 1): 0.9, (0, 2): 0.5, (1, 2): 0.1}
    assert links([0] * 3, chances).groups([[0, 1]]) == [[0, 1], [2]]
    assert links([0] * 3, {(0, 1): 0.9, (0, 2): 0.5}).groups([[0]]) == [[0, 1], [2]]


def test_a_lookalike_is_the_likeliest_other_incident_that_is_shown():
    found = links([0] * 4, {(0, 1): 0.25, (1, 2): 0.3, (0, 3): 0.32})
    assert found.lookalikes([[0], [1], [2]]) == {0: 1, 1: 2, 2: 1}


@pytest.mark.parametrize(("largest", "first_size"), [(8, 8), (7, 5), (5, 5)])
def test_a_block_that_is_too_large_is_cut_at_the_widest_gap_near_its_middle(
    largest, first_size, monkeypatch
):
    monkeypatch.setattr(linking, "LARGEST_BLOCK", largest)
    monkeypatch.setattr(linking, "_PAIRS_AT_ONCE", 9)
    days = [53, 0, 50, 51, 52, 60, 61, 99]
    found = links(days, dict.fromkeys(combinations(range(8), 2), 0.9)).groups()
    assert found == [each for each in (list(range(first_size)), list(range(first_size, 8))) if each]


def test_outlets_own_headlines_do_not_hide_a_copy():
    def titled(title, sentences):
        article = Article("a", ("A boiler exploded at the old mill.",), fields={"title": title})
        return read_report(article, sentences, headline=True)

    titles = (
        "Huge blast wrecks cotton works near river",
        "Town mourns night shift lost under rubble",
    )
    assert source_of_each([titled(title, [0]) for title in titles]) == [0, 0]
    assert source_of_each([titled(title, []) for title in (*titles, titles[1])]) == [0, 1, 1]


TEXTS = ["Crews dug all night.", "Doctors treated many burns.", "Soldiers sealed nearby roads."]


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        (
            [(0, "Mosul", "dateline"), (1, "Mosul", "dateline"), (2, "Ur", "text")],
            ("Mosul", "dateline"),
        ),
        (
            [(0, "Mosul", "text"), (0, "Mosul", "text"), (1, "Ur", "text"), (2, "UR", "text")],
            ("Ur", "text"),
        ),
        ([(0, "Ur", "text"), (0, "Ur", "dateline"), (1, "Mosul", "text")], ("Mosul", "text")),
        ([(0, "Mosul", "map"), (1, "Ur", "text")], ("Ur", "text")),
    ],
)
def test_each_source_has_one_vote_on_the_place(facts, expected):
    fields = row_of([report(TEXTS[at], place=name, place_from=how) for at, name, how in facts])
    assert (fields["place"], fields["place_from"]) == expected


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ([(0, "05-01", "text")] * 3 + [(1, "05-02", "text"), (2, "05-02", "text")], "05-02"),
        ([(0, "05-06", "text"), (1, "05-07", "text"), (2, "05-07", "text")], "05-07"),
        ([(0, "05-07", "published"), (1, "04", "text")], "04"),
        ([(0, "05-01", "text"), (1, "05-02", "diary")], "05-02"),
    ],
)
def test_each_source_has_one_vote_on_the_date(facts, expected):
    told = [report(TEXTS[at], date=f"2024-{when}", date_from=how) for at, when, how in facts]
    assert row_of(told)["date"] == f"2024-{expected}"


def test_the_injured_are_counted_and_checked_as_the_killed_are():
    told = [
        report(text, day, injured=n)
        for text, day, n in zip(TEXTS, (None, 0, 0), (1200, 9, 9), strict=True)
    ]
    fields = row_of(told)
    assert fields["injured"] == {"best": 9, "min": 9, "max": 1200}
    assert fields["check"][:2] == ["sources disagree on the injured: 9 to 1,200", "no place"]
    lowered = report("Officials lowered the number of injured to 4.", 1)
    assert row_of([*told, lowered])["injured"]["best"] == 4
    for text in ("Bombings killed 30 people.", "A separate bomb killed 30 people."):
        assert row_of([report(text)])["check"][0] == "no place"
