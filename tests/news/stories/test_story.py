import json
import os
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest
from story_making import described

import eventlib
from eventlib.corpora.sample import sample_articles
from eventlib.errors import InputError
from eventlib.news.commands import limits
from eventlib.news.stories import sentence_links as linking
from eventlib.news.stories.boilerplate import reporting_sentences

STRIKE = [
    "Dock workers at Port Selvane walked out on Monday in a dispute over pensions.",
    "The strike left 40 container ships waiting outside the harbour.",
    "Mediators will meet both sides on Friday.",
    "The last strike at the port, in 1998, went on for nine weeks.",
    "It cost exporters a third of their harvest.",
]
RETOLD = [
    "A dispute over pensions shut Port Selvane yesterday, as its dock workers walked out.",
    "Some 45 container ships are now waiting outside the harbour because of the strike.",
    "Grocers warned of shortages of imported fruit within days.",
]


def article(name, sentences, date=None, **fields):
    return {"id": name, "sentences": sentences, "date": date, **fields}


def event_of(story, pick):
    return next(event for event in story["events"] if list(pick) in event["mentions"])


def timing(story, pick):
    event = event_of(story, pick)
    return event["date"], event["date_from"], event["background"]


def members(stories):
    return sorted(sorted(document["id"] for document in story["documents"]) for story in stories)


@pytest.fixture(scope="module")
def strike():
    articles = [
        article("a", ["By Ada Okoro", *STRIKE, "Photo: Cranes stand idle."], "2024-03-04"),
        article("b", RETOLD, "2024-03-05", title="Port shut"),
        article("c", STRIKE[:4], "2024-03-04"),
    ]
    (story,) = eventlib.story(articles)
    return story


@pytest.fixture
def examples(root):
    return root / "data" / "examples" / "news"


def test_sentences_are_linked_and_a_wire_copy_is_no_further_source(strike):
    assert [document.get("copy_of") for document in strike["documents"]] == [None, None, "a"]
    for mentions in ([[0, 1], [1, 0], [2, 0]], [[0, 2], [1, 1], [2, 1]]):
        event = event_of(strike, mentions[0])
        assert (event["mentions"], event["sources"]) == (mentions, 2)
    assert strike["title"] == "Port shut"


def test_each_event_says_where_its_date_is_from(strike):
    assert timing(strike, (0, 1)) == ("2024-03-04", "text", False)
    assert timing(strike, (1, 2)) == ("2024-03-04", "story", False)
    assert timing(strike, (0, 3)) == ("2024-03-08", "text", False)
    assert timing(strike, (0, 4)) == ("1998", "text", True)
    assert timing(strike, (0, 5)) == ("1998", "story", True)
    (alone,) = eventlib.story([article("b", RETOLD[1:], "2024-03-05")])
    assert timing(alone, (0, 0)) == ("2024-03-05", "published", False)


def test_undated_articles_get_only_the_dates_that_they_state():
    (story,) = eventlib.story([article("a", STRIKE)])
    assert timing(story, (0, 0)) == (None, None, False)
    assert timing(story, (0, 3)) == ("1998", "text", True)


@pytest.mark.parametrize(
    ("first", "second", "published", "events"),
    [
        ("on Monday", "on Monday", "2024-03-08", 1),
        ("on Monday", "on Thursday", "2024-03-08", 2),
        ("on Monday", "on Monday", "2024-03-15", 2),
        ("again", "again", "2024-03-08", 1),
        ("again", "again", "2024-06-08", 2),
    ],
)
def test_the_same_words_on_different_dates_are_two_events(first, second, published, events):
    text = "The central bank of Ossery raised its main interest rate {}.".format
    articles = [
        article("a", [text(first)], "2024-03-07", topic="rates"),
        article("b", [text(second)], published, topic="rates"),
    ]
    assert len(eventlib.story(articles)[0]["events"]) == events


def test_the_latest_toll_tells_the_event():
    text = "The ferry Marisol sank off Cape Lorn on Monday, killing {} people.".format
    days = {12: "2024-03-04", 31: "2024-03-06", 20: "2024-03-05"}
    (story,) = eventlib.story([article(str(n), [text(n)], day) for n, day in days.items()])
    assert story["extract"] == [[1, 0]]


@pytest.mark.parametrize(
    "line",
    [
        "By Ada Okoro and Jan de Wit, Trade Correspondents.",
        "Updated March 4, 2024 at 5:12 p.m.",
        "Photo: Cranes stand idle at the port.",
        "Cranes stand idle at the port on Monday. (AP Photo/Jan de Wit)",
        "Sign up for our morning briefing today.",
        "(Reporting by Ada Okoro; editing by Jan de Wit.)",
        "Copyright 2024 Meridian Wire, all rights reserved.",
        "Port shut by pensions strike",
    ],
)
def test_boilerplate_is_no_event(line):
    assert reporting_sentences((line, STRIKE[0])) == [1]


@pytest.mark.parametrize(
    "line",
    [
        "By Monday the port had shut.",
        "Video shows the crane falling.",
        "Subscribers fell by 4 million in the quarter.",
        "Advertisement revenue fell by a third.",
        "The filing warned that forward-looking statements had misled investors.",
        '"Follow the money," the senator said.',
        "POLICE SHUT THE PORT IN 1998.",
    ],
)
def test_reports_that_look_like_boilerplate_are_kept(line):
    assert reporting_sentences((line, STRIKE[0])) == [0, 1]


def test_a_mixed_folder_is_grouped_and_one_story_alone_stays_whole(examples):
    stories = eventlib.story(examples)
    planted = {}
    for path in sorted(examples.glob("*.json")):
        planted.setdefault(path.stem.split("-")[0], []).append(path)
    assert members(stories) == [[path.stem for path in paths] for paths in planted.values()]
    for paths in planted.values():
        assert len(eventlib.story([json.loads(path.read_text()) for path in paths])) == 1


def test_a_sentence_that_points_back_follows_what_it_points_to(examples):
    (trial,) = eventlib.story(sorted(examples.glob("trial*")))
    texts = [trial["documents"][d]["sentences"][s] for d, s in trial["extract"]]
    assert "Pruitt" in texts[texts.index("The defence accused her of lying to avoid prison.") - 1]


def test_a_topic_is_kept():
    articles = [article("a", STRIKE, topic="x"), article("b", STRIKE, topic="y")]
    articles += [article("c", ["The opera house has a new roof."], topic="x")]
    stories = eventlib.story(articles)
    assert members(stories) == [["a", "c"], ["b"]]
    assert [story["topic"] for story in stories] == ["x", "y"]


@pytest.mark.parametrize("words", [1, 60, 200])
def test_records_keep_their_promises(words):
    stories = eventlib.story(sample_articles(), words=words)
    for story in stories:
        mentions = [tuple(pick) for event in story["events"] for pick in event["mentions"]]
        assert len(mentions) == len(set(mentions))
        assert all(event["pick"] in event["mentions"] for event in story["events"])
        dates = [event["date"] for event in story["events"] if event["date"]]
        assert dates == sorted(dates)
        texts = [story["documents"][d]["sentences"][s] for d, s in story["extract"]]
        lengths = [len(text.split()) for text in texts]
        assert sum(lengths) - max(lengths) < words <= sum(lengths)
        tellers = {}
        for pick in story["extract"]:
            assert tellers.setdefault(id(event_of(story, pick)), pick[0]) == pick[0]
    ordered = eventlib.order(stories[:1])
    assert sorted(ordered[0]["extract"]) == sorted(stories[0]["extract"])


def test_duplicates_and_empty_texts():
    text = " ".join(STRIKE)
    first, *empty = eventlib.story([text, "", text, "   ", text])
    assert {event["sources"] for event in first["events"]} == {1}
    assert {len(event["mentions"]) for event in first["events"]} == {3}
    assert [(story["events"], story["extract"]) for story in empty] == [([], [])] * 2
    assert eventlib.story([article("a", ["It is what it is."])])[0]["extract"] == [[0, 0]]


def test_accents_typed_apart_change_nothing_and_are_written_back():
    texts = [" ".join(each).replace("Selvane", "Sélvané") for each in (STRIKE, RETOLD)]
    apart = [texts[0], unicodedata.normalize("NFD", texts[1])]
    (story,) = eventlib.story(apart)
    assert story["events"] == eventlib.story(texts)[0]["events"]
    assert story["documents"][1]["text"] == apart[1]


@pytest.mark.parametrize("topic", ["port", None])
def test_a_story_beyond_the_limit_is_refused_and_nothing_is_written(topic, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ARTICLES", 10)
    articles = [article(str(n), STRIKE[:1], topic=topic) for n in range(11)]
    with pytest.raises(InputError, match="more than 10 articles"):
        eventlib.story(articles, output=tmp_path / "out.jsonl")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("words", [0, -5, 2.5, "200", True, 10**6])
def test_a_bad_length_is_refused(words):
    with pytest.raises(InputError, match="words must be"):
        eventlib.story(STRIKE, words=words)


def test_workers_and_the_hash_seed_change_nothing(examples, tmp_path):
    eventlib.story(examples, output=tmp_path / "here.jsonl")
    command = ["story", examples, "--jobs", "2", "-o", tmp_path / "there.jsonl"]
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    subprocess.run([sys.executable, "-m", "eventlib", *command], env=environment, check=True)
    assert (tmp_path / "here.jsonl").read_bytes() == (tmp_path / "there.jsonl").read_bytes()


def test_a_large_story_is_linked_in_batches_without_losing_a_sentence(monkeypatch):
    articles = [replace(each, topic="all") for each in sample_articles()[:10]]
    whole = eventlib.story(articles)[0]["events"]
    monkeypatch.setattr(linking, "ALL_PAIRS", 40)
    monkeypatch.setattr(linking, "BATCH", 40)
    batched = eventlib.story(articles)[0]["events"]
    assert sorted(m for e in batched for m in e["mentions"]) == sorted(
        m for e in whole for m in e["mentions"]
    )
    linked = [{str(e["mentions"]) for e in each if e["sources"] > 1} for each in (whole, batched)]
    assert len(linked[0] & linked[1]) >= len(linked[0]) / 2 > 0


def test_events_that_a_user_made_are_described_even_if_they_hold_boilerplate():
    articles = [eventlib.Article("a", ("Port shut", *STRIKE)), eventlib.Article("b", tuple(RETOLD))]
    old, main = described(articles, [(0, 4)], [(1, 0), (0, 0)])
    assert (old.date, old.background) == ("1998", True)
    assert (main.pick, main.mentions, main.sources) == ((1, 0), ((0, 0), (1, 0)), 2)
