"""Pages and the readable view."""

import copy
import json
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup
from workbook_editing import FIRST, STORY, event

import eventlib
from eventlib.errors import InputError
from eventlib.news.commands.results import Records
from eventlib.news.read.validation import parse_article
from eventlib.news.write.chart import chart_of
from eventlib.news.write.citing import citations

ARTICLE = {"id": "a", "sentences": ["One.", "Two.", "Three.", "Four."], "events": [1, 0, 2, 3]}


pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def test_an_opened_event_has_each_wording_with_its_articles(page_of):
    toll = page_of([STORY]).select("details.event")[1]
    assert toll.select_one(".support").text == "2 sources"
    assert [card.get_text(" ", strip=True) for card in toll.select("li")] == [
        "Wire, 12 Mar 2024 Post, 12 Mar 2024 (copy) Four people died.",
        "Times, 13 Mar 2024 Six died.",
    ]


def test_every_sentence_of_a_story_links_to_itself_in_its_article(page_of):
    page = page_of([STORY, STORY | {"id": "story-1:1"}])
    targets = {tag["id"]: tag for tag in page.select("[id]")}
    assert len(targets) == len(page.select("[id]"))
    assert {link["href"][1:] for link in page.select("a")} <= targets.keys()
    quoted = page.select(".extract li, .event li, .event .what")
    assert len(quoted) == 2 * (2 + 6 + 4)
    for item in quoted:
        assert all(targets[a["href"][1:]].span.text == item.span.text for a in item.select("a"))
    assert [h.text for h in page.section.select("h3")][:3] == ["Summary", "Timeline", "Background"]


def test_a_story_opens_on_its_key_days_and_a_chart_marks_them(page_of):
    page = page_of([STORY | {"key_events": [1, 3], "asked": {"days": 2}}], full_text=True)
    assert [h.text for h in page.select("h3")] == [
        *("Key days", "Summary", "Other events", "Background", "Articles")
    ]
    in_view = page.select("section > .event .what > span")
    assert [tag.text for tag in in_view] == [FIRST[0], FIRST[2]]
    assert len(page.select(".more .event")) == 2
    assert [bar.text for bar in page.select("rect")] == ["12 Mar 2024: 2", "13 Mar 2024: 1"]
    assert [bar["height"] for bar in page.select("rect")] == ["100.0%", "50.0%"]
    dots = [(link["href"], link.circle["cx"]) for link in page.select(".chart a")]
    assert dots == [("#story-1:e2", "16.67%"), ("#story-1:e4", "50.0%")]


def test_few_key_days_are_made_up_with_other_events_unless_their_number_was_asked(page_of):
    page = page_of([STORY | {"key_events": [1]}])
    assert len(page.select("section > .event")) == 3


def test_a_closed_row_shows_its_citation_a_guess_and_numbers_that_differ(page_of):
    burst, toll, *_ = page_of([STORY]).select(".event > summary")
    assert (burst.b.text, burst.select_one(".cite").text) == ("11 Mar 2024", "(Wire, 12 Mar 2024)")
    assert toll.b.text == "About 11 Mar 2024" and not burst.select("mark")
    assert not toll.mark, "the toll rose from one day to the next"
    one_day = STORY | {"documents": [each | {"date": "2024-03-12"} for each in STORY["documents"]]}
    toll = page_of([one_day]).select(".event > summary")[1]
    assert toll.mark.text == "Sources give different numbers: 4 or 6 killed"
    assert "About 11 Mar 2024 (a guess, from the story)" in repr(eventlib.show([STORY]))


def test_a_citation_is_never_a_bare_id():
    documents = [
        {"id": "x1", "source": "Wire", "date": "2024-03-12"},
        {"id": "x2", "source": "Wire", "date": "2024-03-12"},
        {"id": "x3", "url": "https://www.post.example/a?b", "date": "2024-03-13"},
        {"id": "x4", "url": "javascript:alert(1)", "title": "Dam bursts"},
        {"id": "x5"},
    ]
    assert citations([parse_article(each | {"text": ""}) for each in documents]) == [
        "Wire, 12 Mar 2024, no. 1",
        "Wire, 12 Mar 2024, no. 2",
        "post.example, 13 Mar 2024",
        "“Dam bursts”, undated",
        "article 5, outlet not given, undated",
    ]


def test_what_is_new_edited_or_noted_is_marked(page_of):
    story = copy.deepcopy(STORY)
    story["documents"][2]["new"] = True
    story["events"][1] |= {"edited": ["date"], "notes": {"Checked by": "Ann"}}
    story["events"][3] |= {"new": True, "follows": [0, 1]}
    page = page_of([story], notes=True)
    burst, _, held, _ = page.select(".event .what")
    assert (burst.mark.text, burst.select_one(".own").text) == ("edited: date", "Checked by: Ann")
    assert (held.mark.text, held.select_one(".follows").text) == ("new", FIRST[1])
    assert "4 articles (1 copy, 1 new)" in page.section.p.text


def test_a_charts_bars_are_weeks_and_months_of_the_calendar():
    days = [("2024-01-06", 1), ("2024-01-07", 2), ("2024-01-08", 6), ("2024-02-29", 1)]
    assert [(bar.label, bar.height) for bar in chart_of(days).bars] == [
        ("Week of 1 Jan 2024: 3", 50),
        ("Week of 8 Jan 2024: 6", 100),
        ("Week of 26 Feb 2024: 1", 16.67),
    ]
    bars = chart_of([*days, ("2024-03-01", 2), ("2024-10-31", 4)]).bars
    assert [(bar.label, bar.left) for bar in bars] == [
        *(("Jan 2024: 9", 1), ("Feb 2024: 1", 11), ("Mar 2024: 2", 21), ("Oct 2024: 4", 91))
    ]
    assert chart_of([("2024-01-01", 1), ("2024-01", 1), ("", 1)]) is None


def test_the_list_of_stories_is_open_with_short_titles(page_of):
    page = page_of([STORY | {"id": f"s{n}", "title": "Dam bursts " * 30} for n in range(31)])
    assert page.nav.details.has_attr("open") and len(page.nav.a.text) <= 80
    assert (page.nav.li["data-date"], page.nav.li["data-size"]) == ("2024-03-13", "4")
    assert page.select_one(".controls").has_attr("hidden") and not page.select("[src], link")


def test_the_page_of_clustered_articles_shows_topics(page_of):
    assert "topic “floods”" in page_of([ARTICLE | {"topic": "floods"}]).section.p.text


def incident(number, killed, **more):
    texts = [f"The blast killed {count}." for count in killed]
    return {
        "id": f"incident-{number}",
        "date": f"2024-03-0{number}",
        "date_from": "text",
        "place": "Basra",
        "killed": {"best": killed[0], "min": min(killed), "max": max(killed)} if killed else None,
        "injured": None,
        "documents": [{"id": "a", "source": "<b>Wire", "sentences": ["A bomb went off.", *texts]}],
        "reports": [
            {"document": 0, "sentences": [0], "killed": count, "evidence": {"killed": at}}
            for at, count in enumerate(killed, 1)
        ]
        or [{"document": 0, "sentences": [0]}],
        **more,
    }


def test_the_table_of_incidents_has_totals_a_chart_and_a_sentence_for_each_number():
    table = [
        incident(1, [15, 12, 17], check=["sources disagree"]),
        incident(2, [3]),
        incident(3, []),
        incident(4, [100], background=True),
    ]
    records = Records(table, kind="incident")
    page = BeautifulSoup(records.save("page.html").path.read_text(encoding="utf-8"), "html.parser")
    totals = [
        "3 incidents, of which 1 with a reason to check.",
        "Killed: 15 to 20, and 18 by the best tolls (unknown in 1 incident)."
        " That is 3 in rows that need no check, and 15 in the rest.",
        "Injured: no source gives a number.",
        "In no sum: 1 row of earlier incidents or of totals over many.",
    ]
    assert [tag.text for tag in page.select(".totals li")] == totals
    assert repr(records).splitlines()[-4:] == totals
    assert [bar.text for bar in page.select("rect")] == ["1 Mar 2024: 15", "2 Mar 2024: 3"]
    numbers = page.select("td.toll a")
    assert [link.text for link in numbers] == ["15", "12", "17", "3", "100"]
    for link in numbers:
        assert page.find(id=link["href"][1:]).span.text == f"The blast killed {link.text}."
    assert "first draft" in page.b.text and page.h3.text.startswith("<b>Wire")
    assert "Killed:" not in repr(Records(table * 2, kind="incident"))


def test_the_best_supported_events_are_in_view_and_the_rest_folded(page_of):
    sources = [1, 5, 1, 1, 2, 3, 4, 2, 2, 6, 2, 2, 1, 2]
    story = {
        "documents": [{"sentences": [f"Fact {n}." for n in range(len(sources))]}],
        "extract": [],
        "events": [event([[0, n]], count, None) for n, count in enumerate(sources)],
    }
    story["events"][3]["name"] = "Mine"
    folded = [tag.text for tag in page_of([story], full_text=True).select(".more .what > span")]
    assert folded == ["Fact 0.", "Fact 2.", "Fact 12."]
    results = eventlib.show([story])
    assert "3 more events" in repr(results) and "Fact 12." not in repr(results)
    assert "Fact 12." in results.save("all.txt").path.read_text(encoding="utf-8")


def test_an_articles_opening_event_is_in_view_with_one_source_if_there_is_room(page_of):
    late = ["By Ann Roe", "She resigned.", "It rained.", "Shares fell."]
    story = {
        "documents": [{"sentences": FIRST}, {"sentences": late}],
        "extract": [],
        "events": [event([[0, n]], 2, None) for n in range(3)]
        + [event([[1, n]], 1, None) for n in (3, 1, 2)],
    }
    folded = [tag.text for tag in page_of([story], full_text=True).select(".more .what > span")]
    assert folded == ["Shares fell.", "It rained."]


def test_a_page_does_not_grow_with_the_archive(page_of):
    told = [f"Fact {n} was told at some length, {'and more ' * 25}besides." for n in range(60)]
    story = {
        "documents": [{"sentences": [f"{text} {n}" for text in told]} for n in range(100)],
        "extract": [[99, 0]],
        "events": [event([[n, at] for n in range(100)], 2 + at, None) for at in range(60)],
        "key_events": list(range(30)),
    }
    story["events"][59]["edited"] = ["key_event"]
    page = page_of([story])
    assert Path("page.html").stat().st_size < 300_000
    rows = [int(tag.text.split()[1]) for tag in page.select(".what > span")]
    assert rows == [*range(30), *range(49, 59)] and "told in 96 other sentences" in page.text
    assert {link["href"][1:] for link in page.select("a")} <= {t["id"] for t in page.select("[id]")}


def test_a_storys_text_stays_text(page_of):
    markup = '"><script>x</script>{{ 1 }}\x1b[2J'
    story = copy.deepcopy(STORY) | {"id": markup, "title": markup}
    story["documents"][0] |= {"id": markup, "source": markup, "sentences": [markup] * 3}
    story["events"][1]["name"] = markup
    page = page_of([story])
    assert len(page.select("script")) == 1 and page.h2.text == page.strong.text == markup
    assert "\x1b" not in repr(eventlib.show([story]))


def test_every_view_says_what_grouped_the_sentences(page_of):
    facts = {"model": "floods", "trained_on": "9 reports", "one_event": "a whole flood"}
    said = "Grouped by the floods model, trained on 9 reports. One event is a whole flood."
    article = ARTICLE | {"grouped_by": facts, "confidence": [0.91, 0.8, 1, 1]}
    results = eventlib.show([article, article | {"id": "b"}])
    about = openpyxl.load_workbook(results.save("book.xlsx").path)["About"]
    page = page_of(results, full_text=True)
    for text in (page.text, repr(results), results._repr_html_(), str(list(about.values))):
        assert text.count(said) == 1
    assert [tag.text for tag in page.select("section small")][:2] == [
        *("91% some event", "80% no event")
    ]
    assert [link["href"] for link in page.select("nav a")] == ["#a", "#b"]
    assert [tag.text for tag in page.section.select(".number")] == list("1234")


def test_a_models_confidence_goes_once_its_events_are_changed(page_of):
    article = ARTICLE | {"labels": list("NNNN"), "confidence": [0.9] * 4}
    assert "confidence" not in eventlib.show([article])[0]
    assert "as they were labelled" in page_of([article]).text


@pytest.mark.parametrize("number", ["1e999", "Infinity", "NaN", "1e300", "9" * 400, "9" * 5000])
def test_a_stored_file_with_a_wild_number_is_damaged(number, root):
    automaton = json.loads(eventlib.learn_automaton(["ab"]).to_json())
    automaton["states"][0]["stop"] = "HERE"
    model = json.loads((root / "tests/stored/cluster_model_v1.json").read_bytes())
    model["event_rate"][0] = "HERE"
    for record, load in (
        (automaton, eventlib.Automaton.load),
        (model, lambda path: eventlib.cluster(["Two died."], model=path)),
    ):
        Path("stored.json").write_text(json.dumps(record).replace('"HERE"', number))
        with pytest.raises(InputError, match="stored.json: .* is damaged"):
            load("stored.json")


def test_a_model_whose_weights_give_no_answer_is_damaged(root):
    model = json.loads((root / "tests/stored/cluster_model_v1.json").read_bytes())
    model["lexicon"]["ngram_bias"] = -1e9
    Path("stored.json").write_text(json.dumps(model))
    with pytest.raises(InputError, match="is damaged"):
        eventlib.cluster(["Two died."], model="stored.json")


def test_a_huge_number_is_still_a_good_symbol():
    eventlib.learn_automaton([[2**70, 1]]).save("automaton.json")
    assert eventlib.Automaton.load("automaton.json").alphabet == (1, 2**70)
