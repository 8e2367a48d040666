"""VerbOcean, DUC 2002 and the parser, on small files of our own."""

import datetime

import pytest

from eventlib.corpora.duc import read_duc
from eventlib.corpora.lexicons import load_lexicon
from eventlib.corpora.sources import is_present
from eventlib.corpora.verbocean import read_verbocean
from eventlib.errors import InputError, MissingResourceError
from eventlib.ordering import parsing
from eventlib.ordering.lexicon import Entity
from eventlib.study.loading import load_extracts

SENTENCES = ["Two boats left  Málaga on Monday.", ""]


def test_verbocean_skips_comments_and_unsure_pairs(tmp_path):
    path = tmp_path / "verbs.txt"
    path.write_text(
        "### x [similar] y :: 1\nwade [similar] swim :: 12.5\nwade [unk] fly :: 0.0\n"
        "dive [low-vol] soar :: 0.0\ndive [happens-before] swim :: 9.25\n"
    )
    assert read_verbocean(path) == {
        "similar": {("wade", "swim"): 12.5},
        "happens-before": {("dive", "swim"): 9.25},
    }


@pytest.mark.skipif(not is_present("verbocean"), reason="VerbOcean has not been fetched")
def test_verbocean_counts():
    relations = read_verbocean()
    for symmetric in "similar", "opposite-of":
        relations[symmetric] = set(map(frozenset, relations[symmetric]))
    assert {name: len(pairs) for name, pairs in relations.items()} == {
        "similar": 11_515,
        "stronger-than": 4_220,
        "happens-before": 4_205,
        "can-result-in": 393,
        "opposite-of": 1_973,
    }


def test_a_missing_model_names_the_command(monkeypatch):
    monkeypatch.setattr(parsing, "MODEL", "no_such_model")
    with pytest.raises(MissingResourceError, match="eventlib fetch tools"):
        parsing.load_parser.__wrapped__()


def s(docid, number, text="Words.", close="</s>"):
    return f'<s docid="{docid}" num="{number}" wdcount="3"> {text}{close}\n'


AP, SJMN, WSJ = "AP880729-0155", "SJMN91-06165048", "WSJ900412-0007"
HEADERS = {
    AP: f"<HEAD>{s(AP, 1)}</HEAD>",
    "FBIS4-101": f"<DATE1>{s('FBIS4-101', 1, '7 April 1994')}</DATE1>",
    "FT923-55": f"<DATE>{s('FT923-55', 1, '920826')}</DATE>",
    "LA101889-0042": f"<DATE><P>{s('LA101889-0042', 1, 'Wednesday, Home Edition')}</P></DATE>",
    SJMN: f"<PUBDATE> 910613 </PUBDATE><LEADPARA>{s(SJMN, 1)}</LEADPARA>",
    WSJ: f"<TEXT><LP>{s(WSJ, 1)}</LP></TEXT>",
}


def write_duc(folder, extracts, headers=HEADERS):
    sources = folder / "test" / "docs.with.sentence.breaks" / "d061j"
    sources.mkdir(parents=True)
    for docid, header in headers.items():
        body = s(docid, 2, "Wind &amp; rain\r\nhit the café.", close="<s>") + s(docid, 3, docid)
        markup = f"<DOC><DOCNO> {docid} </DOCNO>{header}<TEXT><P>{body}</P></TEXT></DOC>"
        (sources / f"{docid}.S").write_bytes(markup.encode("latin-1"))
    for name, tags in extracts.items():
        path = folder / "results" / "extracts_abstracts" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f'<SUM DOCSET="d061">\n{tags}</SUM>'.encode())
    return folder


def test_duc_dates_bodies_and_defects(tmp_path):
    tags = s("SJMN91-06048", 3) + s("AP890729-0155", 2, close="<s>") + s("FT923-\r\n55", 3)
    sets = load_extracts(str(write_duc(tmp_path, {"d061jb/200e": tags})), seed=0)
    (extract,) = sets["duc-200"]
    assert sets["duc-400"] == []
    assert list(map(extract.sentence, extract.picks)) == [
        SJMN,
        "Wind & rain hit the café.",
        "FT923-55",
    ]
    assert {len(article.sentences) for article in extract.documents} == {2}
    assert [article.date for article in extract.documents] == [
        datetime.date.fromisoformat(day)
        for day in ("19880729", "19940407", "19920826", "19891018", "19910613", "19900412")
    ]


@pytest.mark.parametrize("outside", [AP, SJMN, WSJ], ids=["headline", "lead", "lead in text"])
def test_duc_keeps_only_body_extracts_and_chooses_by_seed(tmp_path, outside):
    extracts = {
        "d061jb/200e": s(AP, 2) + s(outside, 1),
        "d061ji/200e": s(AP, 3),
        "d061jb/400e": s(AP, 2),
        "d061ji/400e": s(AP, 3),
    }
    write_duc(tmp_path, extracts)
    readings = [read_duc(tmp_path, seed=seed) for seed in range(8)]
    assert {extract.id for sets in readings for extract in sets["duc-200"]} == {"duc-200-d061ji"}
    assert {len(sets["duc-400"]) for sets in readings} == {1}
    assert len({sets["duc-400"][0].id for sets in readings}) == 2
    assert read_duc(tmp_path, seed=3) == readings[3]


def test_duc_names_what_is_wrong(tmp_path):
    with pytest.raises(InputError, match="docs.with.sentence.breaks"):
        read_duc(tmp_path, seed=0)
    write_duc(tmp_path, {"d061jb/200e": s(AP, 9)}, {AP: "", "FT1-1": ""})
    with (
        pytest.warns(UserWarning, match="FT1-1.S has no readable date"),
        pytest.raises(InputError, match=f"200e names sentence 9 of {AP}"),
    ):
        read_duc(tmp_path, seed=0)


def test_the_index_of_units_misses_no_weight():
    names = ["france", "paris", "europe", "new york", "york", "city", "peru", "zzz corp", "corp"]
    nouns = ["car", "automobile", "safety", "city", "zzz"]
    units = [Entity(text, True) for text in names] + [Entity(text, False) for text in nouns]
    lexicon = load_lexicon("identical")
    expected = [[lexicon.entity_weight(unit, entity) for unit in units] for entity in units]
    assert [lexicon.weigher(units)(entity).tolist() for entity in units] == expected
    assert {weight for row in expected for weight in row} == {0, 0.5, 1, 2}
