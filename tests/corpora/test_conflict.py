"""Conflict's reader, on made-up text and labels, and the bundled labels themselves."""

import datetime
import json
from collections import defaultdict

import pytest

from eventlib.corpora import conflict
from eventlib.corpora.sources import is_present, source_folder

TEXT = "A mine killed two . Talks go on . The war has killed 90 , with those two ."
MINE = {"kind": "news", "date": "2011-05-01", "place": "Orvale", "killed": 2, "injured": None}
TOTAL = {"kind": "total", "date": None, "place": None, "killed": 90, "injured": None}


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """Write an article for each (archive, day), all with one text and one labelling."""

    def write(*articles):
        labels, archives = [], defaultdict(list)
        for uid, (archive, day) in enumerate(articles):
            archives[archive].append({"uid": str(uid), "dct": day, "text": TEXT})
            sentences = [[0, 19, [5]], [20, 33, []], [34, len(TEXT), [2, 5]]]
            events = {"2": TOTAL, "5": MINE}
            labels.append(
                {"archive": archive, "uid": str(uid), "sentences": sentences, "events": events}
            )
        for archive, originals in archives.items():
            unlabelled = {"uid": "99", "dct": "2011-01-01", "text": "Rain fell ."}
            path = tmp_path / "dataset/t17" / archive / "articles.json"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps([unlabelled, *originals]))
        (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
        monkeypatch.setattr(conflict, "LABELS", tmp_path / "labels.jsonl")
        return tmp_path

    return write


def test_events_are_numbered_by_first_mention_in_articles_and_in_their_details(corpus):
    folder = corpus(("SyrianCrisis_bbc", "2011-05-02"))
    (article,) = conflict.read_conflict(folder)
    assert article.sentences[:2] == ("A mine killed two .", "Talks go on .")
    assert (article.events, article.extra_events) == ((1, 0, 2), ((), (), (1,)))
    assert (article.source, article.date) == ("bbc", datetime.date(2011, 5, 2))
    assert conflict.read_conflict_events(folder) == {
        article.id: {1: conflict.DeathEvent(**MINE), 2: conflict.DeathEvent(**TOTAL)}
    }


def test_a_topic_joins_one_wars_close_days_across_weeks_and_outlets(corpus):
    folder = corpus(
        ("SyrianCrisis_bbc", "2011-05-05"),
        ("SyrianCrisis_bbc", "2011-05-01"),  # a Sunday
        ("SyrianCrisis_reuters", "2011-05-02"),
        ("SyrianCrisis_bbc", "2011-05-09"),
        ("IraqWar_guardian", "2011-05-02"),
    )
    topics = [article.topic for article in conflict.read_conflict(folder)]
    assert topics == [*["syria-2011-05-01"] * 3, "syria-2011-05-09", "iraq-2011-05-02"]


@pytest.mark.skipif(not is_present("conflict"), reason="Conflict has not been fetched")
def test_no_days_news_falls_in_two_topics_of_the_real_corpus():
    folder = source_folder("conflict")
    articles, events = conflict.read_conflict(folder), conflict.read_conflict_events(folder)
    topics_of_day = defaultdict(set)
    for article in articles:
        for event in events[article.id].values():
            if event.kind == "news" and len(event.date or "") == len("YYYY-MM-DD"):
                topics_of_day[article.topic.partition("-")[0], event.date].add(article.topic)
    assert {len(topics) for topics in topics_of_day.values()} == {1}
    assert (len(articles), len({article.topic for article in articles})) == (130, 72)
