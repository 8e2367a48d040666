"""Tables, JSON and folders as scrapers and APIs leave them. All text is model-written."""

import json
from pathlib import Path

import pandas as pd
import pytest

import eventlib
from eventlib import InputError
from eventlib.news.read import read_articles

TITLES = ["Ferry runs aground", "Mill closes after a century"]
TOLD = [
    ("A ferry ran aground off Oakby on Monday.", "Nobody's car was damaged."),
    ("The last mill in the valley has closed.", "It had made paper since 1921."),
]
TEXTS = [" ".join(sentences) for sentences in TOLD]


@pytest.fixture(params=["csv", "xlsx", "jsonl", "frame"])
def table(request, saved):
    """Makes an input of the columns given, in each format in turn."""

    def make(**columns):
        frame = pd.DataFrame(columns)
        if request.param == "xlsx":
            frame.to_excel("a.xlsx", index=False)
            return "a.xlsx"
        if request.param == "csv":
            return saved("a.csv", frame.to_csv(index=False))
        lines = frame.to_json(orient="records", lines=True)
        return frame if request.param == "frame" else saved("a.jsonl", lines)

    return make


def sentences(source, **options):
    return [article.sentences for article in read_articles(source, **options)]


def test_the_only_column_of_sentences_is_the_text(table, caplog):
    assert sentences(table(title=TITLES, Report=TEXTS, link=["https://a.example/b.c"] * 2)) == TOLD
    assert caplog.text.count("read 'Report' as each article's text") == 1


def test_headlines_are_the_text_where_there_is_no_other(table):
    source = table(id=[1, 2], Headline=TITLES, notes=["Ask the desk if this is ours."] * 2)
    assert sentences(source) == [(title,) for title in TITLES]


def test_two_columns_of_sentences_need_the_option(table):
    source = table(title=TITLES, english=TEXTS, edited=TEXTS[::-1])
    with pytest.raises(InputError, match="--text-column"):
        sentences(source)
    assert sentences(source, text_column="english") == TOLD


@pytest.mark.parametrize("task", [eventlib.story, eventlib.incidents])
def test_our_own_overviews_are_not_taken_for_articles(saved, task):
    task([{"title": "Fire kills two", "text": "A fire killed two men in Leeds."}], output="a.csv")
    with pytest.raises(InputError):
        sentences("a.csv")


def test_a_reply_is_not_taken_for_one_article_by_its_description(saved):
    reply = {"title": "Valley Post", "about": "All the news of the valley, each day."}
    path = saved("a.json", json.dumps(reply | {"items": [{"title": t} for t in TITLES]}))
    with pytest.raises(InputError, match="--text-column"):
        sentences(path)


@pytest.mark.parametrize("written", [repr, json.dumps, list])
def test_a_list_of_paragraphs_in_a_cell(table, written):
    assert sentences(table(text=[written(list(told)) for told in TOLD])) == TOLD


@pytest.mark.parametrize("text", ["[Video] A ferry ran aground. [1]", "[1, 2]", "[]x[]"])
def test_other_text_in_brackets_is_kept(text):
    assert [article.text for article in read_articles([text])] == [text]


@pytest.mark.parametrize("placeholder", ["[Removed]", "Sign in to read the rest.", None])
def test_a_summary_stands_in_for_a_placeholder(table, placeholder):
    assert sentences(table(content=[placeholder] * 2, description=TEXTS)) == TOLD


def test_a_short_text_or_one_that_the_user_named_is_no_placeholder():
    rows = [{"text": TOLD[0][0], "summary": TEXTS[1]}]
    assert sentences(rows) == [TOLD[0][:1]]
    assert sentences([{"text": "None", "summary": TEXTS[1]}], text_column="text") == [("None",)]


def test_wrapped_fields(saved):
    post = {
        "id": {"$oid": "a1"},
        "date": {"$date": "2022-06-17T12:00:00Z"},
        "title": {"rendered": "Ferry &amp; cars"},
        "excerpt": {"rendered": f"<p>{TEXTS[1]}</p>"},
        "body": {"format": "html", "value": f"<p>{TOLD[0][0]}</p><p>{TOLD[0][1]}</p>"},
    }
    [article] = read_articles(saved("a.json", json.dumps([post])))
    assert (article.id, str(article.date), article.sentences) == ("a1", "2022-06-17", TOLD[0])
    assert article.fields["title"] == "Ferry & cars"


def test_a_row_given_twice_is_read_once(table, caplog):
    assert sentences(table(id=["a", "b", "a"], text=[*TEXTS, TEXTS[0]])) == TOLD
    assert "'a' is given twice" in caplog.text
    with pytest.raises(InputError, match="used twice, for records that differ"):
        sentences(table(id=["a", "a"], text=TEXTS))


def test_a_failed_look_up_is_no_outlet_and_its_workbook_opens(saved):
    path = saved("a.csv", "source,topic,title,text\n#N/A,#REF!,#N/A,A fire killed two in Leeds.\n")
    [article] = read_articles(path)
    assert article.source is article.topic is article.fields["title"] is None
    eventlib.incidents(path, output="a.xlsx")
    eventlib.show("a.xlsx", output="a.html")
    assert "A fire killed two in Leeds." in Path("a.html").read_text(encoding="utf-8")


def test_linked_folders_are_read_once(saved):
    for name in ("news/z/a.txt", "archive/b.txt", "other.txt"):
        saved(name, "Rain fell.")
    links = {"news/old": "archive", "news/again": "news/z", "archive/back": "news", "news/up": "."}
    for link, target in links.items():
        Path(link).symlink_to(Path(target).resolve(), target_is_directory=True)
    assert [article.id for article in read_articles("news")] == ["old/b", "z/a"]
