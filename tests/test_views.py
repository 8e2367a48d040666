"""Pages and the readable view."""

import copy
import json
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup

import eventlib
from eventlib.errors import InputError


def event(mentions, sources, date, **more):
    facts = {"date": date, "date_from": "text", "background": False, **more}
    return {"pick": mentions[0], "mentions": mentions, "sources": sources, **facts}


FIRST = ["A dam burst on Monday.", "Four people died.", "Police held the owner on Tuesday."]
STORY = {
    "id": "story-1",
    "title": "Dam bursts",
    "documents": [
        {"id": "a", "date": "2024-03-12", "source": "Wire", "sentences": FIRST},
        {"id": "b", "date": "2024-03-12", "source": "Post", "sentences": FIRST, "copy_of": "a"},
        {
            "id": "c",
            "date": "2024-03-13",
            "source": "Times",
            "sentences": ["By Ann Roe", "The dam gave way.", "Six died.", "It was built in 1950."],
        },
        {"id": "d", "sentences": []},
    ],
    "extract": [[2, 2], [0, 0]],
    "events": [
        event([[2, 3]], 1, "1950", background=True),
        event([[0, 0], [1, 0], [2, 1]], 2, "2024-03-11"),
        event([[0, 1], [1, 1], [2, 2]], 2, "2024-03-11", date_from="story"),
        event([[0, 2], [1, 2]], 1, "2024-03-12"),
    ],
}
ARTICLE = {"id": "a", "sentences": ["One.", "Two.", "Three.", "Four."], "events": [1, 0, 2, 3]}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page_of(source):
    eventlib.show(source, output="page.html")
    return BeautifulSoup(Path("page.html").read_text(encoding="utf-8"), "html.parser")


def test_an_opened_event_has_each_wording_with_its_articles():
    toll = page_of([STORY]).select("details.event")[1]
    assert toll.select_one(".support").text == "2 sources"
    assert [card.get_text(" ", strip=True) for card in toll.select("li")] == [
        "Wire, 12 Mar 2024 Post, 12 Mar 2024 (copy) Four people died.",
        "Times, 13 Mar 2024 Six died.",
    ]


def test_every_sentence_of_a_story_links_to_itself_in_its_article():
    page = page_of([STORY, STORY | {"id": "story-1:1"}])
    targets = {tag["id"]: tag for tag in page.select("[id]")}
    assert len(targets) == len(page.select("[id]"))
    assert {link["href"][1:] for link in page.select("a")} <= targets.keys()
    quoted = page.select(".extract li, .event li")
    assert len(quoted) == 2 * (2 + 6)
    for item in quoted:
        assert all(targets[a["href"][1:]].span.text == item.span.text for a in item.select("a"))
    assert [h.text for h in page.section.select("h3")][:3] == ["Summary", "Timeline", "Background"]


def test_the_best_supported_events_are_in_view_and_the_rest_folded():
    sources = [1, 5, 1, 1, 2, 3, 4, 2, 2, 6, 2, 2, 1, 2]
    story = {
        "documents": [{"sentences": [f"Fact {n}." for n in range(len(sources))]}],
        "extract": [],
        "events": [event([[0, n]], count, None) for n, count in enumerate(sources)],
    }
    story["events"][3]["name"] = "Mine"
    folded = [tag.text for tag in page_of([story]).select(".more .what")]
    assert folded == ["Fact 0.", "Fact 2.", "Fact 12."]
    results = eventlib.show([story])
    assert "3 more events" in repr(results) and "Fact 12." not in repr(results)
    assert "Fact 12." in results.save("all.txt").path.read_text(encoding="utf-8")


def test_an_articles_opening_event_is_in_view_with_one_source_if_there_is_room():
    late = ["By Ann Roe", "She resigned.", "It rained.", "Shares fell."]
    story = {
        "documents": [{"sentences": FIRST}, {"sentences": late}],
        "extract": [],
        "events": [event([[0, n]], 2, None) for n in range(3)]
        + [event([[1, n]], 1, None) for n in (3, 1, 2)],
    }
    folded = [tag.text for tag in page_of([story]).select(".more .what")]
    assert folded == ["Shares fell.", "It rained."]


def test_a_storys_text_stays_text():
    markup = '"><script>x</script>{{ 1 }}\x1b[2J'
    story = copy.deepcopy(STORY) | {"id": markup, "title": markup}
    story["documents"][0] |= {"id": markup, "source": markup, "sentences": [markup] * 3}
    story["events"][1]["name"] = markup
    page = page_of([story])
    assert not page.select("script") and page.h2.text == page.strong.text == markup
    assert "\x1b" not in repr(eventlib.show([story]))


def test_every_view_says_what_grouped_the_sentences():
    facts = {"model": "floods", "trained_on": "9 reports", "one_event": "a whole flood"}
    said = "Grouped by the floods model, trained on 9 reports. One event is a whole flood."
    article = ARTICLE | {"grouped_by": facts, "confidence": [0.91, 0.8, 1, 1]}
    results = eventlib.show([article, article | {"id": "b"}])
    about = openpyxl.load_workbook(results.save("book.xlsx").path)["About"]
    page = page_of(results)
    for text in (page.text, repr(results), results._repr_html_(), str(list(about.values))):
        assert text.count(said) == 1
    assert [tag.text for tag in page.select("section small")][:2] == [
        *("91% some event", "80% no event")
    ]
    assert [link["href"] for link in page.select("nav a")] == ["#a", "#b"]
    assert [tag.text for tag in page.section.select(".number")] == list("1234")


def test_a_models_confidence_goes_once_its_events_are_changed():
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
