"""Stated dates, topics, captions and the order of the input. The texts are model-written."""

import random
from dataclasses import replace
from datetime import date

import pytest

import eventlib
from eventlib.corpora.sample import sample_articles
from eventlib.errors import InputError
from eventlib.news.commands import limits
from eventlib.news.stories.captions import is_caption
from eventlib.news.stories.odd_dates import odd_dates

LEADS = [
    "The freighter Ida ran aground off Cape Lorn on Monday in thick fog.",
    "Thick fog put the freighter Ida aground off Cape Lorn on Monday.",
    "A freighter, the Ida, ran aground in fog near Cape Lorn on Monday.",
    "Off Cape Lorn the freighter Ida ran aground on Monday, in fog.",
]
LEAKS = [
    "Diesel leaked from two split tanks into the oyster beds.",
    "Two split tanks leaked diesel into the nearby oyster beds.",
    "Diesel from two tanks that split leaked into oyster beds.",
    "Into the oyster beds leaked diesel from two split tanks.",
]
UNRELATED = [
    "Hail stripped the vineyards around Mendoza on Monday. Growers expect half a harvest.",
    "Norway's parliament passed a tax on salmon farms on Tuesday. Exporters protested.",
    "A Kenyan runner broke the course record in Osaka on Wednesday. She had fallen twice.",
]


def article(name, day, *sentences, **fields):
    return {"id": str(name), "date": day, "source": str(name), "sentences": sentences, **fields}


def members(stories):
    return sorted(sorted(each["id"] for each in story["documents"]) for story in stories)


@pytest.mark.parametrize("typed", ["2023-03-04", "2025-03-04", "2014-03-05"])
def test_one_mistyped_year_dates_no_event_that_others_tell(typed, caplog):
    days = [typed, "2024-03-04", "2024-03-04", "2024-03-05"]
    articles = [article(n, day, LEADS[n], LEAKS[n]) for n, day in enumerate(days)]
    [story] = eventlib.story(articles, topic="Ida")
    shared = [event for event in story["events"] if len(event["mentions"]) >= 3]
    assert [(event["date"], event["background"]) for event in shared] == [("2024-03-04", False)] * 2
    assert any([0, 1] in event["mentions"] for event in shared)
    assert story["documents"][0]["date"] == typed and "which looks odd" in caplog.text


def test_a_like_happening_months_later_keeps_its_stated_date(caplog):
    later = article("june", "2024-06-03", LEADS[2].replace("Cape Lorn", "Keld"))
    [story] = eventlib.story(
        [*(article(n, "2024-03-04", LEADS[n]) for n in (0, 1)), later], topic="x"
    )
    assert [event["date"] for event in story["events"]] == ["2024-03-04", "2024-06-03"]
    assert not caplog.text


@pytest.mark.parametrize(
    ("days", "odd"),
    [
        (["2020-02-29", "2023-03-01", "2023-03-07"], {0: date(2023, 2, 28)}),
        (["2023-03-04", "2024-03-04"], {}),
        (["2023-03-04", "2024-03-04", "2024-03-12"], {}),
        (["2023-03-04", "2023-05-03", "2024-03-04", "2024-03-05"], {}),
    ],
)
def test_a_date_is_odd_if_it_stands_alone_a_whole_year_from_two_others(days, odd):
    assert odd_dates(dict(enumerate(map(date.fromisoformat, days)))) == odd


@pytest.mark.parametrize(("topic", "size"), [("World", 2), ("U.S. & Politics", 2), ("Ausland", 3)])
def test_a_sections_name_joins_no_unrelated_news(topic, size, caplog):
    articles = [{"id": str(n), "topic": topic, "text": UNRELATED[n]} for n in range(size)]
    stories = eventlib.story(articles)
    assert len(stories) == size and not any("topic" in story for story in stories)
    assert "for the name of a section" in caplog.text
    assert len(eventlib.story([eventlib.story(articles[:1]), articles[1:]])) == size
    assert len(eventlib.story(articles, topic=topic)) == 1


def test_one_story_stays_whole_within_a_section_and_across_two():
    ship = [
        article(n, "2024-03-04", LEADS[n], topic=topic)
        for n, topic in enumerate(["World", "Business"])
    ]
    other = article("hail", "2024-03-04", UNRELATED[0], topic="World")
    assert members(eventlib.story([*ship, other])) == [["0", "1"], ["hail"]]


def test_a_storys_topic_holds_even_if_most_of_its_pages_are_junk():
    texts = [
        *LEADS[:2],
        "Enable cookies to see this page.",
        "Cloudy tonight, then snow showers.",
        "This archive was crawled in 2018.",
    ]
    assert len(eventlib.story([{"topic": "t7", "text": text} for text in texts])) == 1


def test_topics_that_name_stories_keep_each_together():
    planted = {}
    for each in sample_articles():
        planted.setdefault(each.topic, []).append(each.id)
    assert members(eventlib.story(sample_articles())) == sorted(map(sorted, planted.values()))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A boy pushes his bicycle along the shore at Cape Lorn on Saturday, March 9, 2024.", True),
        ("Oystermen haul in their cages near Keld, 9 March 2024.", True),
        (
            "A tug is seen beside the wreck after a storm broke its mast March 9, 2024, in Keld.",
            True,
        ),
        ("Harbour master Eli Voss, second from left, briefs the salvage crew.", True),
        ("A leak in the harbour at Keld killed the oysters on March 9, 2024.", False),
        ("Two days after the wreck, police arrested the captain on March 9, 2024.", False),
        ("Police say the captain was asleep on March 9, 2024.", False),
        ("The inquiry opens on April 9, 2024.", False),
        ("He faces trial for a collision on March 9, 2019.", False),
        ("Parties of the centre, left, and right backed the bill.", False),
    ],
)
def test_a_caption_tells_of_a_past_day_in_the_present_tense(sentence, expected):
    assert is_caption(sentence, date(2024, 3, 12)) is expected


def test_a_caption_is_no_event():
    caption = "A boy looks at the freighter Ida off Cape Lorn on Saturday, March 9, 2024."
    [story] = eventlib.story([article(0, "2024-03-12", caption, LEAKS[0])])
    assert [event["mentions"] for event in story["events"]] == [[[0, 1]]]


def by_ids(story):
    """All that a story says, with each article named by its id and not by its place."""
    ids = [each["id"] for each in story["documents"]]

    def named(picks):
        return [(ids[index], position) for index, position in filter(None, picks)]

    events = [
        (sorted(named(each["mentions"])), named([each["pick"], each.get("follows")]), each["date"])
        for each in story["events"]
    ]
    copies = {each["id"]: each.get("copy_of") for each in story["documents"]}
    return story["id"], story["title"], copies, events, story["key_events"], named(story["extract"])


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_articles_changes_nothing(seed):
    articles = [replace(each, topic=None) for each in sample_articles()[:15]]
    articles += [replace(each, id=f"{each.id} again") for each in articles[::4]]
    old, new = articles[::2], articles[1::2]
    mixed_old, mixed_new = (random.Random(seed).sample(each, len(each)) for each in (old, new))
    first, mixed = eventlib.story(old), eventlib.story(mixed_old)
    assert list(map(by_ids, first)) == list(map(by_ids, mixed))
    updates = eventlib.story([first, new]), eventlib.story([mixed, mixed_new])
    assert list(map(by_ids, updates[0])) == list(map(by_ids, updates[1]))


def test_a_live_blog_is_read_and_a_longer_text_is_refused_with_the_way_on(monkeypatch):
    blog = article("live", "2024-03-04", *(f"Crew {n} landed load {n}." for n in range(2_100)))
    assert len(eventlib.story([blog])[0]["documents"][0]["sentences"]) == 2_100
    monkeypatch.setattr(limits, "MAX_ARTICLE_SENTENCES", 2_000)
    with pytest.raises(InputError, match="'live' has 2,100 sentences.*--skip-bad"):
        eventlib.story([blog])
