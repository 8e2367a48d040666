import datetime
import json
from statistics import fmean

import pytest

from eventlib.clustering.labels import label_string
from eventlib.corpora.casie import read_casie
from eventlib.corpora.gvc import read_gvc
from eventlib.corpora.sample import sample_articles, sample_extracts, second_labelling
from eventlib.corpora.sources import is_present
from eventlib.study.loading import load_articles


def test_casie_snaps_offsets_and_drops_other_articles(tmp_path):
    text = "Thieves stole the files. Nobody noticed.</text> They stole more and sent a ransom note."

    def mention(words, offset, subtype="Databreach", kind="Attack"):
        return {"nugget": {"text": words, "startOffset": offset}, "subtype": subtype, "type": kind}

    def write(name, content, *hoppers):
        record = {
            "content": content,
            "info": {"link": "https://www.example.org/a", "date": "2018_02_03"},
            "cyberevent": {"hopper": [{"events": events} for events in hoppers]},
        }
        (tmp_path / "data" / "annotation" / f"{name}.json").write_text(json.dumps(record))

    (tmp_path / "data" / "annotation").mkdir(parents=True)
    # The second offset falls in the previous sentence.
    theft = [mention("stole", 8), mention("stole", 39)]
    patch = [mention("noticed", 32, "PatchVulnerability", "Vulnerability-related")]
    write("1", text, [mention("ransom note", 75, "Ransom")], theft, patch)
    write("2", text, theft)
    write("3", "Nobody noticed.", patch)
    (article,) = read_casie(tmp_path)
    assert article.sentences[1] == "Nobody noticed."
    assert (article.events, article.extra_events) == ((1, 0, 1), ((), (), (2,)))
    assert (article.source, article.date) == ("example.org", datetime.date(2018, 2, 3))


def test_gvc_takes_each_sentences_first_chain(tmp_path):
    sentences = [["2016-01-02"], ["NA", "died", "shot"], ["//n"], ["Guns", "//n", "harm"]]
    for part in ("val", "test"):
        folder, key = tmp_path / "GVC-prep" / "output_data" / part, f"0/77/{part}"
        folder.mkdir(parents=True)
        rows = [f"{key},{i},{token}" for i, tokens in enumerate(sentences) for token in tokens]
        header = "topic/subtopic_name/doc,sent_id,token"
        (folder / "conll.csv").write_text("\n".join([header, *rows]))
        names = "sent_id", "tokens_number", "coref_chain", "description"
        mentions = [(1, [2], "hit", "x"), (1, [1], "death", "x"), (3, [2], "generic", "0")]
        records = [dict(zip(names, m, strict=True), conll_doc_key=key) for m in mentions]
        (folder / "event_mentions.json").write_text(json.dumps(records))
    article, _ = read_gvc(tmp_path)
    assert article.sentences == ("NA died shot", "Guns harm")
    assert (article.events, article.extra_events, article.topic) == ((1, 0), ((2,), ()), "77")


@pytest.mark.parametrize(
    ("name", "size", "groups", "sentences", "events", "shares"),
    [
        ("casie", 664, 664, 16.4, 3.53, [0.215, 0.052, 0.056, 0.677]),
        ("gvc", 152, 71, 16.7, 3.62, [0.218, 0.084, 0.171, 0.528]),
    ],
)
def test_counts_match_an_independent_conversion(name, size, groups, sentences, events, shares):
    if not is_present(name):
        pytest.skip(f"{name} is not fetched")
    articles = load_articles(name)[name]
    labels = "".join(label_string(article.events) for article in articles)
    assert (len(articles), len({article.group for article in articles})) == (size, groups)
    assert len(labels) / size == pytest.approx(sentences, rel=0.03)
    assert labels.count("N") / size == pytest.approx(events, rel=0.02)
    assert [fmean(x == label for x in labels) for label in "NCBX"] == pytest.approx(
        shares, abs=0.01
    )


def test_the_sample_is_whole_and_marked():
    articles, extracts, second = sample_articles(), sample_extracts(), second_labelling()
    assert (len(articles), len({a.topic for a in articles}), len(extracts)) == (30, 6, 12)
    for article in articles:
        assert 15 <= len(article.sentences) == len(second[article.id]) <= 30
        assert article.fields["provenance"] == "model-written, model-labelled"
