import csv
import datetime
import json

import numpy as np
import pytest

from eventlib.corpora.alignment import align, is_multi_document, wire_copies
from eventlib.corpora.ecbplus import read_ecbplus, read_stories
from eventlib.corpora.sources import is_present
from eventlib.corpora.spark import read_spark
from eventlib.documents import Article
from eventlib.metrics.orders import kendall_tau
from eventlib.ordering.baselines import by_position
from eventlib.study.loading import load_extracts

FACTS = [
    "Floodwater swamped riverside cottages near Tarn village overnight.",
    "Rescue boats ferried stranded pensioners towards higher ground.",
    "Engineers inspected cracked concrete beneath Miller bridge yesterday.",
    "Forecasters expect heavier rainfall throughout coming weekend days.",
    "Insurers estimate damages exceeding nine million pounds already.",
    "Schools cancelled lessons because classrooms lacked clean water.",
]


def article(*sentences):
    return Article("a", sentences)


def test_alignment_follows_the_guide_and_skips_the_weak_the_short_and_the_repeated():
    documents = [article(FACTS[1], "Schools cancelled lessons."), article(FACTS[1], FACTS[0])]
    guide = [FACTS[0], FACTS[2], FACTS[5], FACTS[1], FACTS[1]]
    assert align(guide, documents) == [(1, 1), (0, 0)]


def test_a_wire_copy_shares_three_sentences():
    articles = [article(*FACTS[:4]), article(*FACTS[1:]), article(*FACTS[:2])]
    assert wire_copies(articles)[0].tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("documents", "kept"), [("00011", True), ("0011", False), ("00001", False), ("00000011", True)]
)
def test_a_case_needs_five_sentences_and_no_dominant_article(documents, kept):
    picks = [(int(document), index) for index, document in enumerate(documents)]
    assert is_multi_document(picks, fewest_articles=2) == kept
    assert not is_multi_document(picks, fewest_articles=3)


def write_ecbplus(folder, name, lines):
    tokens = "".join(
        f'<token sentence="{number}">{token}</token>'
        for number, line in enumerate(lines)
        for token in line.split()
    )
    path = folder / "ECB+_LREC2014" / "ECB+" / "7" / f"{name}.xml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"<Document>{tokens}</Document>", encoding="utf-8")


def test_ecbplus_headers_give_the_date_and_the_body_is_detokenised(tmp_path):
    header = ["http : / / example . org", "River rises", "Posted March 4 , 2011 5 : 22 PM"]
    body = "The U . S . envoy ’ s 16 - year - old saw 2 , 000 homes and 4 . 5 km flooded ."
    write_ecbplus(tmp_path, "7_1ecbplus", [*header, body])
    write_ecbplus(tmp_path, "7_1ecb", ["`` It was n't safe , '' she said ."])
    (old,), (new,) = read_stories(tmp_path)
    assert (old.sentences, old.date, old.topic) == (('"It wasn\'t safe," she said.',), None, "7")
    assert new.sentences == ("The U.S. envoy’s 16-year-old saw 2,000 homes and 4.5 km flooded.",)
    assert (new.date, new.topic) == (datetime.date(2011, 3, 4), "7")


def test_an_ecbplus_case_has_its_guides_order_but_neither_guide_nor_copy_as_a_source(tmp_path):
    for number, lines in enumerate([FACTS, FACTS, FACTS[4:], FACTS[1::-1], FACTS[2:4]], start=1):
        write_ecbplus(tmp_path, f"7_{number}ecb", lines)
    sets = read_ecbplus(tmp_path)
    case = sets["ecbplus-200"][0]
    assert [document.id for document in case.documents] == ["7_3ecb", "7_4ecb", "7_5ecb"]
    assert [case.sentence(pick) for pick in case.picks] == FACTS
    assert (case.id, case.topic, sets["ecbplus-400"]) == ("ecbplus-200-7_1ecb", "7", [])


@pytest.fixture
def spark_folder(tmp_path):
    """A summary of the six facts in five sentences: the first holds two propositions."""
    texts = [" ".join(FACTS[::2]), "\n".join(FACTS[1::2])]

    def row(unit, fact, covered):
        start = texts[fact % 2].index(FACTS[fact])
        return {
            "topic": "t1",
            "scuSentCharIdx": 100 * unit if unit > 1 else 0,
            "scuSentence": FACTS[unit] if unit > 1 else FACTS[0],
            "cluster_idx": 9 - unit,
            "summarySpanOffsets": f"{100 * unit}, {100 * unit + covered}",
            "summarySpanText": FACTS[unit],
            "documentFile": f"{fact % 2}.txt",
            "docSpanOffsets": f"{start}, {start + 5};{start + 9}, {start + 20}",
        }

    rows = [row(3, 0, 5), *(row(fact, fact, 30 + fact) for fact in reversed(range(6)))]
    with open(tmp_path / "manual_alignments.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    (tmp_path / "derived_datasets").mkdir()
    (tmp_path / "derived_datasets/salience.json").write_text(
        json.dumps({"t1": {"documents": texts}})
    )
    return tmp_path


@pytest.mark.parametrize(("by_rule", "opening"), [(False, FACTS[1]), (True, FACTS[0])])
def test_spark_takes_the_best_source_for_each_unit_in_summary_order(spark_folder, by_rule, opening):
    (short,), (long,) = read_spark(spark_folder, by_rule=by_rule).values()
    assert [short.sentence(pick) for pick in short.picks] == [opening, *FACTS[2:]]
    assert [long.sentence(pick) for pick in long.picks] == FACTS
    assert (short.id, long.id, long.topic) == ("spark-200-t1", "spark-400-t1", "t1")


def test_the_sample_has_a_short_and_a_long_set():
    sets = load_extracts("sample", seed=0)
    assert {name: len(cases) for name, cases in sets.items()} == {"sample-200": 6, "sample-400": 6}


# From an independent conversion: cases, topics, mean sentences, and tau by relative position.
EXPECTED = {
    "spark-200": (64, 64, 8.7, 0.43),
    "spark-400": (75, 75, 12.5, 0.38),
    "ecbplus-200": (600, 43, 8.4, 0.38),
    "ecbplus-400": (108, 25, 17.5, 0.27),
}


@pytest.mark.parametrize("corpus", ["spark", "ecbplus"])
def test_the_public_sets_agree_with_an_independent_conversion(corpus):
    if not is_present(corpus):
        pytest.skip(f"{corpus} has not been fetched")
    for name, cases in load_extracts(corpus, seed=0).items():
        *sizes, tau = EXPECTED[name]
        sentences = np.mean([len(case.picks) for case in cases])
        topics = len({case.topic for case in cases})
        assert [len(cases), topics, sentences] == pytest.approx(sizes, rel=0.06)
        taus = [kendall_tau(case.picks, by_position(case)) for case in cases]
        assert np.mean(taus) == pytest.approx(tau, abs=0.05)
