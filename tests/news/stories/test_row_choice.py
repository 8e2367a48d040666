"""The judge's rows, their alternatives, turning points, and articles on other subjects."""

import json
import random
from datetime import date, timedelta

import pytest
from story_making import MONDAY, coverage_of, described, key_rows, report, told

import eventlib
from eventlib.errors import InputError
from eventlib.news.stories import key_days
from eventlib.news.stories.row_judge import QUESTIONS, bundled_row_judge, row_example

LEAD = "The Orrel dam burst on Monday and flooded nine villages in the valley, officials said."
TOWNS = [
    "Keld",
    "Ansty",
    "Lorn",
    "Tarn",
    "Brill",
    "Corve",
    "Dunmow",
    "Elsdon",
    "Fyfield",
    "Garth",
    "Hurst",
    "Ibsley",
]
DOINGS = [
    "Soldiers rescued {n} stranded farmers from the Orrel flood at {town} on {day}.",
    "Engineers pumped the Orrel flood out of {n} cellars in {town} on {day}.",
    "The council of {town} opened {n} shelters for victims of the Orrel flood on {day}.",
    "Insurers paid {n} shopkeepers in {town} for damage by the Orrel flood on {day}.",
    "Police arrested {n} looters in {town} on {day}, in streets emptied by the Orrel flood.",
    "Vets treated {n} horses at {town} on {day} for injuries from the Orrel flood.",
]


def day_of(offset):
    return MONDAY + timedelta(offset)


def news(offset, number=0):
    town, doing = TOWNS[(offset + 5 * number) % 12], DOINGS[(offset + number) % 6]
    return report(
        offset, doing.format(n=offset + number + 2, town=town, day=f"{day_of(offset):%A}")
    )


def records(articles):
    return [
        {"id": f"{each.date} {each.sentences[0]}", "date": each.date, "text": each.sentences[0]}
        for each in articles
    ]


@pytest.mark.parametrize(
    ("question", "faulty"),
    [
        ("prose", "Residents wade through floodwater near the Orrel dam on Monday."),
        ("alone", "He said on Monday that they had warned him about it."),
        ("news", "The Orrel dam is the largest in the valley and supplies nine villages."),
    ],
)
def test_each_head_doubts_its_own_fault(question, faulty):
    coverage = coverage_of([report(0, LEAD), report(0, faulty)])
    sound, doubted = bundled_row_judge().chances([row_example(coverage, n, MONDAY) for n in (0, 1)])
    assert sound.min() > 0.7
    assert doubted[QUESTIONS.index(question)] < sound[QUESTIONS.index(question)] - 0.2


def test_a_row_is_its_clean_span_and_has_alternatives():
    dateline = "KELD, March 4 (Reuters) - "
    articles = [{"date": MONDAY, "text": dateline + LEAD}, *records([news(0), news(0, 1)])]
    (story,) = eventlib.story(articles, topic="flood")
    (event,) = (story["events"][place] for place in story["key_events"])
    offered = [event["pick"], *event["alternatives"]]
    assert sorted(offered) == [[0, 0], [1, 0], [2, 0]]
    (alone,) = eventlib.story(articles[:1])
    assert alone["events"][0]["span"] == [len(dateline), len(dateline + LEAD)]
    assert "Reuters" not in repr(eventlib.show([alone]))


def test_the_last_peak_of_coverage_is_a_key_day_though_nothing_recalls_it():
    recalled = [
        report(day + 1, news(day + 1).sentences[0], f"Crews had toiled on {day_of(day):%B %d}.")
        for day in range(0, 90, 3)
    ]
    peak = [news(75, number) for number in range(1, 7)]
    articles = [*(news(day) for day in range(0, 120, 3)), *recalled, *peak]
    assert str(day_of(75)) in key_rows(told(articles))


@pytest.mark.parametrize(
    ("sources", "is_peak"),
    [({0: 5}, True), ({0: 4}, False), ({0: 5, 7: 6}, False), ({0: 5, 8: 6}, True)],
)
def test_a_peak_stands_above_the_days_around_it(sources, is_peak):
    assert key_days._is_a_peak(0, sources) is is_peak
    assert not key_days._is_a_peak(0, dict.fromkeys(range(-7, 8), 4) | sources)


@pytest.fixture(scope="module")
def busy():
    return records(news(day, number) for day in (0, 10, 20) for number in range(3))


def test_heavily_covered_days_that_are_left_out_are_listed(busy, tmp_path):
    (story,) = eventlib.story(busy, topic="flood", days=1)
    key_day = story["events"][story["key_events"][0]]["date"]
    others = [(str(day_of(day)), 3) for day in (0, 10, 20) if str(day_of(day)) != key_day]
    assert [(day["date"], day["sources"]) for day in story["left_out_days"]] == others
    for day in story["left_out_days"]:
        assert story["documents"][day["pick"][0]]["date"] == day["date"]
    for name in ("stories.jsonl", "stories.xlsx"):
        eventlib.story(busy, topic="flood", days=1, output=tmp_path / name)
        (again,) = eventlib.story(tmp_path / name)
        assert again["left_out_days"] == story["left_out_days"]
        assert again["events"] == story["events"]
    assert "left_out_days" not in eventlib.story([story], days=3)[0]


@pytest.mark.parametrize(
    "spoilt",
    [{"left_out_days": [{"date": "2024-03-04"}]}, {"left_out_days": 3}, {"off_subject": 3}],
)
def test_a_spoilt_list_is_refused(busy, spoilt):
    (story,) = eventlib.story(busy[:1])
    with pytest.raises(InputError, match=next(iter(spoilt))):
        eventlib.show([json.loads(json.dumps(story | spoilt))])


def test_the_order_of_the_articles_changes_no_row(busy):
    def rows(articles):
        (story,) = eventlib.story(articles, topic="flood", days=2)
        events = [story["events"][place] for place in story["key_events"]]
        picks = [pick for event in events for pick in (event["pick"], *event["alternatives"])]
        picks += [day["pick"] for day in story["left_out_days"]]
        return [story["documents"][document]["id"] for document, _ in picks]

    assert rows(random.Random(0).sample(busy, len(busy))) == rows(busy)


def test_an_article_on_another_subject_gives_no_key_day_and_is_counted(busy, caplog):
    text = "Ansty Rovers won the cup final on Saturday with a goal in the last minute."
    (story,) = eventlib.story(
        [*busy, {"id": "cup", "date": day_of(5), "text": text}], topic="flood"
    )
    assert story["off_subject"] == ["cup"]
    days = [story["events"][place]["date"] for place in story["key_events"]]
    assert days == [str(day_of(day)) for day in (0, 10, 20)]
    assert caplog.messages == [
        "1 of 10 articles in story-1 seem to be on other subjects, and give no key day: 'cup'"
    ]


def test_only_a_few_sentences_of_a_few_days_are_judged(monkeypatch):
    read = []
    monkeypatch.setattr(key_days, "row_example", lambda *given: read.append(given) or {"always": 3})
    story = told([news(day) for day in range(200)], days=3)
    assert len(story.key_events) == 3 and 3 <= len(read) <= 30


DECLARED = "The health agency declared the fever an epidemic{}.".format


@pytest.mark.parametrize(
    "first",
    [report(44, "The town's clinics are full.", DECLARED(" on 11 March")), report(7, DECLARED(""))],
)
def test_a_day_prevails_over_the_month_that_holds_it(first):
    vague = [
        report(day, "The town's clinics are full.", DECLARED(" last month")) for day in (40, 41, 42)
    ]
    picks = [(0, len(first.sentences) - 1), (1, 1), (2, 1), (3, 1)]
    assert described([first, *vague], picks)[0].date == "2024-03-11"


def test_an_aftermath_is_not_dated_before_its_event():
    article = report(
        3,
        "A tremor cracked the church tower at Lorn on Monday.",
        "Rescuers have pulled nine people from the rubble since Wednesday's quake.",
    )
    assert described([article], [(0, 0)], [(0, 1)])[1].date == "2024-03-07"
    article = report(
        3,
        "Lorn, which was warned on Monday, lies in ruins.",
        "The quake struck on Wednesday.",
        "Rescuers pulled nine people from the rubble.",
    )
    assert described([article], [(0, 0)], [(0, 1)], [(0, 2)])[2].date == "2024-03-06"


@pytest.mark.parametrize("published", [date(2024, 3, 8), date(2024, 3, 11), date(2024, 3, 12)])
def test_last_tuesdays_quake_is_not_news_of_the_day_of_publication(published):
    recalling = "Last Tuesday's quake killed 200 people and flattened the old town of Lorn."
    assert key_rows(told([report(published, recalling)])) == {"2024-03-05": recalling}


def test_a_row_gives_the_latest_toll():
    first = "At least four people were killed when the Lorn bridge fell on Monday, police said."
    latest = "Nine people were killed when the Lorn bridge fell on Monday."
    articles = [
        report(0, first, "Divers searched the river until dusk for cars."),
        report(3, latest, "An inquiry will hear evidence in the spring."),
    ]
    assert key_rows(told(articles))[str(MONDAY)] == latest
