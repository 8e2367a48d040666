"""The measures behind a story, each against a plain reckoning. The texts are model-written."""

import math
import random
from dataclasses import replace
from datetime import date
from itertools import combinations, product

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from story_making import report

from eventlib.documents import Article
from eventlib.news.selection import Selection
from eventlib.news.stories import average_link, batches, copies, fitting
from eventlib.news.stories.coverage import index_coverage
from eventlib.news.stories.days import DatedEvent, days_of, shortlist
from eventlib.news.stories.key_days import choose_days
from eventlib.news.stories.profiles import measure_likeness, profile
from eventlib.news.stories.salience import best_first, salience_of, sentence_features
from eventlib.news.stories.sentence_links import pair_features
from eventlib.news.stories.story_model import StoryModel, chance
from eventlib.news.stories.vectors import novelty_of
from eventlib.text.terms import terms

USUAL = {"barg": 0.1, "river": 0.3, "crew": 1.0}
FIRST = (
    "A coal barge struck the river lock at Tarn.",
    "The crew swam to the river bank unhurt.",
    "Engineers drained the lock to inspect its gates.",
)
ARTICLES = [
    report(0, *FIRST),
    report(1, "Tarn lock was struck by a barge.", "Its crew of 12 reached the bank."),
    report(0, *FIRST[:2]),
    report(2, "Coal prices rose while the river stayed shut."),
]
TEXTS = [text for article in ARTICLES for text in article.sentences]
ARTICLE_OF, SOURCE_OF, RANK = (
    [0, 0, 0, 1, 1, 2, 2, 3],
    [0, 0, 0, 1, 1, 0, 0, 3],
    [0, 1, 2, 0, 1, 0, 1, 0],
)
TERMS = [set(terms(text)) for text in TEXTS]
ROWS = range(len(TEXTS))


@pytest.fixture(scope="module")
def coverage():
    return index_coverage(ARTICLES, USUAL)


def rarity(item, bags):
    return math.log((1 + len(bags)) / (1 + sum(item in bag for bag in bags))) + 1


def novelty(term):
    return -math.log(min(USUAL.get(term, 0) + 0.005, 0.99))


def cosine(one, other):
    length = math.hypot(*one.values()) * math.hypot(*other.values())
    return sum(one[key] * other.get(key, 0) for key in one) / length if length else 0


def letter_cosines():
    bags = [
        {f" {t} "[at : at + 4] for t in row for at in range(max(len(t) - 1, 1))} for row in TERMS
    ]
    vectors = [{run: rarity(run, bags) for run in bag} for bag in bags]
    return np.array([[cosine(one, other) for other in vectors] for one in vectors])


def test_the_index_of_a_storys_sentences(coverage):
    assert (coverage.texts, coverage.first_copy) == (TEXTS, [0, 1, 0, 3])
    assert (coverage.rank.tolist(), coverage.source.tolist()) == (RANK, SOURCE_OF)
    cosines = letter_cosines()
    assert (coverage.letters @ coverage.letters.T).toarray() == pytest.approx(cosines)
    assert coverage.centrality == pytest.approx(cosines.mean(axis=1) / cosines.mean())
    assert novelty_of(["crew", "river", "tarn"], USUAL) == pytest.approx(
        -np.log([0.99, 0.305, 0.005])
    )


def test_common_words_are_more_often_small_than_capital_within_a_sentence():
    texts = (
        "Mill hands met the mill Bank and bank staff.",
        "Staff left Tarn by the Gate gate gate now.",
    )
    common = index_coverage([report(0, *texts)], {}).common_words
    assert common & {"mill", "bank", "Tarn", "tarn", "gate", "hands"} == {"mill", "gate", "hands"}


@pytest.mark.parametrize("rows", [list(ROWS), [0, 2, 4, 7]])
def test_the_features_of_each_pair_of_sentences(coverage, rows):
    cosines = letter_cosines()
    central = cosines.mean(axis=1) / cosines.mean()

    def of_best(i, j):
        rivals = [cosines[i, k] for k in rows if ARTICLE_OF[k] == ARTICLE_OF[j]]
        return cosines[i, j] / (max(rivals) + 0.05)

    def around(i, j):
        return sum(
            cosines[k, j] for k in ROWS if abs(k - i) == 1 and ARTICLE_OF[k] == ARTICLE_OF[i]
        )

    found = pair_features(coverage, np.array(rows))
    for (at, i), (to, j) in product(enumerate(rows), repeat=2):
        shared = sum(math.sqrt(rarity(t, TERMS) * novelty(t)) for t in TERMS[i] & TERMS[j])
        assert {name: values[at, to] for name, values in found.items()} == pytest.approx(
            {
                "cosine": cosines[i, j],
                "shared terms": math.log(1 + shared / 5),
                "best match for both": min(of_best(i, j), of_best(j, i)),
                "best match for one": max(of_best(i, j), of_best(j, i)),
                "like the other's neighbours": (around(i, j) + around(j, i)) / 2,
                "centrality of the less central": min(central[i], central[j]),
                "length of the shorter": math.log(1 + min(len(TERMS[i]), len(TERMS[j]))),
                "depth of the deeper": math.log(1 + max(RANK[i], RANK[j])),
            }
        )


def test_a_sentences_support_in_other_sources(coverage):
    def elsewhere(term):
        return len({SOURCE_OF[row] for row in ROWS if term in TERMS[row]}) - 1

    found = sentence_features(coverage, [[0, 3, 5, 7], [1, 4], [2], [6]])
    assert found["log place"] == pytest.approx(np.log1p(RANK))
    assert found["event in other sources"].tolist() == [1, 0.5, 0, 1, 0.5, 1, 0, 1]
    shares = [sum(novelty(t) * elsewhere(t) for t in row) / sum(map(novelty, row)) for row in TERMS]
    assert found["terms in other sources"] == pytest.approx(np.array(shares) / 2)
    pair = index_coverage(ARTICLES[:2], USUAL)
    assert sentence_features(pair, [[0, 3]])["event in other sources"].tolist() == [1, 0, 0, 1, 0]


def test_salience_is_lower_for_what_leans_on_another_or_is_in_a_stray_article():
    stray = report(0, "Readers must accept several tracking files first.")
    coverage = index_coverage([*ARTICLES[:2], stray, stray], USUAL)
    even = dict.fromkeys([*sentence_features(coverage, []), "constant"], 0)
    assert salience_of(coverage, [], even) == pytest.approx([0.5] * 4 + [0.25, 0.1, 0.1])
    alone = index_coverage([stray], USUAL)
    assert salience_of(alone, [], even) == pytest.approx([0.5])


def test_a_model_is_a_logistic_regression_and_survives_its_file():
    odds = chance(
        {"constant": 1, "x": 2, "y": -1}, {"x": np.array([0.0, 1]), "y": np.array([1.0, 0])}
    )
    assert odds == pytest.approx([0.5, 1 / (1 + math.exp(-3))])
    model = StoryModel({"mill": 0.5}, {"constant": 1.0}, {"constant": 2.0})
    assert StoryModel.from_json(model.to_json()) == model and model.to_json().endswith("}\n")


def test_the_best_sentence_holds_most_of_what_the_others_say_for_its_length(coverage):
    rows = [0, 2, 3]

    def merit(row):
        held = sum((sum(t in TERMS[r] for r in rows) - 0.75) * novelty(t) for t in TERMS[row])
        return held / (len(TERMS[row]) + 10) ** 0.75 * (1.1 if row == 3 else 1)

    for raised in rows:
        for nudge, place in ((1.001, 0), (0.999, 2)):
            salience = np.array([(nudge if row == raised else 1) / merit(row) for row in ROWS])
            assert best_first(coverage, rows, salience)[place] == raised


@pytest.mark.parametrize(
    ("first", "second", "day", "gain"),
    [
        ("Gales killed two walkers there.", "Gales killed two walkers here.", 1, 2),
        ("Gales felled two poplars there.", "Gales felled two poplars here.", 1, 1.1),
        ("Gales felled poplars near Ansty.", "Gales felled poplars near Ansty.", None, 1 / 1.1),
        ("Gales felled poplars by Monday.", "Gales felled poplars on Monday.", 0, 1.2),
    ],
)
def test_a_pick_gains_by_being_the_latest_by_a_tally_and_by_a_date(first, second, day, gain):
    coverage = index_coverage([report(0, first), report(day, second)], {})
    orders = [best_first(coverage, [0, 1], np.array([gain * by, 1])) for by in (1.01, 0.99)]
    assert orders == [[0, 1], [1, 0]]


def test_a_profile_counts_each_use_of_a_term():
    texts = (
        "Mills near Mills sold mills.",
        "Rain hit Tarn and tarn.",
        "FOG HID THE MILLS OF LORN.",
    )
    found = profile(Article("a", texts, fields={"headline": "The rain in Spain"}))
    expected = {"mill": 3.5, "rain": 5 / 3, "tarn": 4 / 3, "lorn": 0.5, "spain": 1}
    assert {term: found[term] for term in expected} == pytest.approx(expected)
    assert "the" not in found and profile(Article("a", texts, fields={"title": 7}))["mill"] == 3.5


def test_the_four_vectors_of_an_article():
    bags = [{"@tarn": 4, "barg": 1, "river": 2}, {"tarn": 1, "river": 3, "@lorn": 2, "crew": 1}]
    bags += [{"barg": 1}] * 20
    likeness = measure_likeness(bags, [None] * len(bags), USUAL)

    def vector(bag, power, as_name, as_word, of_subject):
        weights = {}
        for key, count in bag.items():
            term = key.lstrip("@")
            here = sum(term in each or f"@{term}" in each for each in bags) / (len(bags) + 500)
            share = min(USUAL.get(term, 0) + 0.005 + (0 if of_subject else min(here, 0.03)), 0.99)
            weight = math.log(share) ** 2 if of_subject else -math.log(share)
            weights[term] = count**power * weight * (as_word if key == term else as_name)
        return weights

    ways = {"terms": (0.5, 2, 1, False), "names": (0.5, 1, 0, False), "words": (0.5, 0, 1, False)}
    for name, way in (ways | {"subject": (1, 2, 1, True)}).items():
        rows, vectors = getattr(likeness, name)[:3], [vector(bag, *way) for bag in bags[:3]]
        expected = [[cosine(one, other) for other in vectors] for one in vectors]
        assert (rows @ rows.T).toarray() == pytest.approx(np.array(expected))


@pytest.mark.parametrize("seed", range(3))
def test_an_article_is_a_copy_of_the_fullest_version_that_holds_its_runs(seed, monkeypatch):
    monkeypatch.setattr(copies, "_AT_ONCE", 4)
    chance = random.Random(seed)
    pool = [chance.choices("abcdefg", k=chance.randint(1, 6)) for _ in range(8)]
    documents = [chance.choices(pool, k=chance.randint(0, 4)) for _ in range(25)]
    runs = [{tuple(s[at : at + 3]) for s in each for at in range(len(s) - 2)} for each in documents]
    fullest = {}
    for one in sorted(range(25), key=lambda at: -len(runs[at])):
        needed = max(0.6 * len(runs[one]), 1)
        holders = [
            at for at in sorted(set(fullest.values())) if len(runs[at] & runs[one]) >= needed
        ]
        fullest[one] = max(holders, key=lambda at: len(runs[at]), default=one)
    expected = [min(at for at in fullest if fullest[at] == fullest[one]) for one in range(25)]
    owners = np.repeat(range(25), [len(each) for each in documents])
    assert copies.first_copies(25, owners, sum(documents, [])) == expected


def scattered(seed, count=40):
    """Unit rows of four terms each, and a time for each."""
    generator = np.random.default_rng(seed)
    rows = np.zeros((count, 30))
    for row in rows:
        row[generator.choice(30, 4, replace=False)] = generator.random(4)
    return rows / np.linalg.norm(rows, axis=1)[:, None], generator.integers(0, 9, count)


def greedy_parts(rows, times, threshold, largest, shared_part):
    """Rows meet their next two in time under each of their two heaviest terms."""
    pairs = set()
    for term in range(rows.shape[1]):
        holders = [at for at, row in enumerate(rows) if term in np.argsort(-row)[:2]]
        holders.sort(key=times.__getitem__)
        pairs |= {
            (one, other) for at, one in enumerate(holders) for other in holders[at + 1 : at + 3]
        }
    set_of = {at: {at} for at in range(len(rows))}
    for one, other in sorted(pairs, key=lambda pair: -rows[pair[0]] @ rows[pair[1]]):
        joined = set_of[one] | set_of[other]
        if rows[one] @ rows[other] >= threshold and len(joined) <= largest:
            set_of |= dict.fromkeys(joined, joined)
    sets = sorted({tuple(sorted(each)) for each in set_of.values()})
    parts = [[]]
    for each in sets:
        if parts[-1] and len(parts[-1]) + len(each) > shared_part:
            parts.append([])
        parts[-1] += each
    return sets, sorted(map(sorted, parts))


@pytest.mark.parametrize("seed", range(4))
def test_parts_join_the_likest_neighbours_first(seed, monkeypatch):
    settings = {"LARGEST_PART": 12, "KEY_TERMS": 2, "NEIGHBOURS": 2}
    monkeypatch.setattr("eventlib.news.stories.vectors._PAIRS_AT_ONCE", 7)
    for name, value in settings.items():
        monkeypatch.setattr(average_link, name, value)
    rows, times = scattered(seed)

    def parts(count):
        whole = csr_matrix(rows[:count]), times[:count]
        return average_link.link_in_parts(*whole, 0.45, lambda part: [range(len(part))])

    assert parts(40) == greedy_parts(rows, times, 0.45, 12, 3)[1]
    assert parts(12) == [list(range(12))]


@pytest.mark.parametrize("seed", range(4))
def test_batches_are_full_and_never_part_the_likest_neighbours(seed, monkeypatch):
    settings = {"RAREST_TERMS": 2, "NEAREST_IN_TIME": 2, "LOOSELY_ALIKE": 0.4}
    monkeypatch.setattr("eventlib.news.stories.vectors._PAIRS_AT_ONCE", 7)
    for name, value in settings.items():
        monkeypatch.setattr(batches, name, value)
    rows, times = scattered(seed)
    found = batches.alike_batches(csr_matrix(rows), times, 6)
    assert sorted(sum(found, [])) == list(range(40)) and max(map(len, found)) == 6
    assert all(len(one) + len(other) > 6 for one, other in zip(found, found[1:], strict=False))
    for together in greedy_parts(rows, times, 0.4, 6, 6)[0]:
        assert any(set(together) <= set(batch) for batch in found)


def test_sentences_are_aligned_with_those_of_the_held_out_article_that_they_echo():
    summary = report(0, FIRST[2], FIRST[0])
    others, echoes = fitting.aligned_to_one([ARTICLES[0], summary, *[ARTICLES[3]] * 4], 1)
    assert others == [ARTICLES[0], *[ARTICLES[3]] * 3]
    assert {pick: labels for pick, labels in echoes.items() if labels} == {
        (0, 0): {"1"},
        (0, 2): {"0"},
    }


def test_a_fitted_model_is_the_best_for_the_pairs_and_sentences_that_are_known():
    """At the best weights of a regression with C = 3, each is 3 times its sum of residuals."""
    labels = {(0, 0): {"hit"}, (1, 0): {"hit"}, (2, 0): {"hit"}, (0, 1): {"swam"}}
    stories = [[report(0, "A mill", "burned."), report(0, "A barge.")]] * 3
    stories += [[report(0, "A mill, a mill."), *[report(0, "Rain.")] * 2], [report(0, "Fog.")]]
    model = fitting.fit_story_model([(ARTICLES, labels)], stories)
    assert model.usual == {"mill": round((3 / 2 + 1 / 3) / 5, 3)}
    coverage = index_coverage(ARTICLES, model.usual)
    told = [labels.get(pick, set()) for pick in coverage.picks]
    known = [(i, j) for i, j in combinations(ROWS, 2) if SOURCE_OF[i] != SOURCE_OF[j]]
    known = [(i, j) for i, j in known if told[i] or told[j]]
    pairs = pair_features(coverage, np.array(ROWS))
    pairs = {name: np.array([values[pair] for pair in known]) for name, values in pairs.items()}
    events = fitting.link_sentences(coverage, model.linking)
    for weights, features, answers in (
        (model.linking, pairs, [bool(told[i] & told[j]) for i, j in known]),
        (model.salience, sentence_features(coverage, events), list(map(bool, told))),
    ):
        residuals = answers - chance(weights, features)
        expected = {name: 3 * residuals @ values for name, values in features.items()}
        assert residuals.sum() == pytest.approx(0, abs=0.01)
        assert {name: weights[name] for name in features} == pytest.approx(expected, abs=0.05)


CLOSED = "The council closed the old harbour bridge {}after finding cracks.".format
FILLERS = ["Gulls nested under the western arch.", "Anglers lined the southern quay."]


def evenly_central(*articles):
    coverage = index_coverage(articles, {})
    return replace(coverage, centrality=np.ones(len(coverage.picks)))


def event_on(day, *rows, is_background=False):
    return date(2024, 3, day), DatedEvent(rows[0], rows, "text", is_background)


def days_with(coverage, *events):
    return days_of(coverage, events, np.ones(len(coverage.picks), dtype=bool))


class PassesAll:
    def chances(self, examples):
        return np.ones((len(examples), 4))


def ranked_days(coverage, *events):
    return choose_days(coverage, days_with(coverage, *events), Selection(), PassesAll()).ranked


def test_a_days_weight_grows_with_each_kind_of_attention():
    coverage = evenly_central(
        report(0, CLOSED("on Monday ")),
        report(0, "Lorries queued for miles along the coast.", "Drivers slept in their cabs."),
        report(1, "Engineers blamed rust for Monday's closure."),
        report(9, "Traders have suffered since March 4."),
        report(9, "Shops lost custom on March 4."),
    )
    [key] = ranked_days(coverage, event_on(4, 0, 3))
    named_on, named_in_full_on, retold_on, sources = 3, 1, 2, 2
    expected = (1 + named_on) * (1 + named_in_full_on) * (1 + retold_on) * (1 + sources) ** 0.7
    assert (key.day, key.weight) == (date(2024, 3, 4), pytest.approx(expected))


@pytest.mark.parametrize(("first_day", "is_background"), [(120, False), (121, True)])
def test_a_day_that_is_often_recalled_is_news_for_120_days(first_day, is_background):
    coverage = evenly_central(*(report(first_day + n, CLOSED("on March 4 ")) for n in range(3)))
    [key] = ranked_days(coverage, event_on(4, 0, is_background=True))
    assert key.is_background is is_background


def test_the_shortlist_favours_what_is_central_has_sources_and_is_like_the_days_other_news():
    texts = ["Pickets blocked the northern depot gates for several hours.", CLOSED("")]
    articles = [report(0, text) for text in texts] + [report(3, each) for each in FILLERS]

    def first(coverage, *others):
        [day] = days_with(coverage, event_on(4, 0), event_on(4, 1, *others))
        return shortlist(coverage, day)[0].row

    coverage = evenly_central(*articles)
    assert (first(coverage), first(coverage, 2)) == (0, 1)
    # Two sources are worth 2 ** 0.2, and centrality counts by its root.
    for centrality, expected in ((2**0.39, 1), (2**0.41, 0)):
        assert first(replace(coverage, centrality=np.array([centrality, 1, 1, 1])), 2) == expected
    assert first(evenly_central(*articles, report(2, "The bridge shut on Monday."))) == 1
    assert [day.on.day for day in days_with(coverage, event_on(7, 2), event_on(8, 3))] == [7]


def test_of_two_days_with_one_row_the_weightier_keeps_its_weight():
    coverage = evenly_central(report(0, CLOSED("")), report(1, CLOSED("")), report(1, FILLERS[0]))
    first, second = ranked_days(coverage, event_on(4, 0), event_on(5, 1))
    assert (first.day.day, first.weight) == (5, pytest.approx(2 * 3**0.7)) and second.weight < 0.01
