"""What a page and a workbook give away. The texts are model-written."""

import base64
import json
import zlib
from pathlib import Path

import pytest
from workbook_editing import FIRST, STORY, Editing

import eventlib
from eventlib.cli import main
from eventlib.news.workbook_record import RECORD_SHEET
from eventlib.news.write.publishing import public_address

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

SANK = "A ferry capsized near Lagos on Monday, killing five people."
ASIDE = "The harbour cafe sells its own brand of tea."
LICENCE = "Copyright 2024 Tide. Licensed to kim@desk.example alone."
PUBLIC = {
    "id": "/home/kim/inbox/ferry.txt",
    "date": "2024-03-05",
    "url": "https://kim:hunter2@tide.example/ferry?id=7&key=K3Y#K3Y",
    "desk": "Night desk",
    "sentences": [f"{SANK[:-1]}, https://tide.example/live?auth=K3Y says.", LICENCE],
}
SECRETS = ("/home/kim", "inbox", "hunter2", "K3Y", "Night desk")
WHISPER = {
    "id": "leak",
    "date": "2024-03-04",
    "source": "Ona Bell",
    "title": "Captain Rusk was drunk",
    "phone": 5550199,
    "tags": ["insider"],
    "sentences": ["A ferry capsized near Lagos on Monday, killing five people, a deckhand said."],
}
OPEN = {"id": "open", "date": "2024-03-06", "title": "Ferry lost", "phone": "555-0100"}
OPEN["sentences"] = ["Five people died when a ferry capsized near Lagos on Monday."]


@pytest.mark.parametrize("command", ["story", "incidents", "cluster"])
def test_a_page_holds_no_secret_and_the_whole_text_only_if_asked(command):
    Path("in.jsonl").write_text(json.dumps(PUBLIC))
    for options, is_whole in (([], False), (["--full-text"], True)):
        assert main([command, "in.jsonl", "-o", "p.html", *options]) == 0
        page = Path("p.html").read_text(encoding="utf-8")
        assert "capsized" in page and ("kim@desk.example" in page) is is_whole
        assert [secret for secret in SECRETS if secret in page] == []
    assert ('href="https://tide.example/ferry?id=7"' in page) is (command != "cluster")


def test_an_event_that_is_not_in_view_is_not_in_the_page(page_of):
    story = STORY | {"key_events": [1], "asked": {"days": 1}, "extract": [[0, 0]]}
    page = page_of([story])
    assert FIRST[0] in page.text and "leaves out 3 lesser events" in page.text
    assert not any(text in str(page) for text in (*FIRST[1:], "Ann Roe", "1950"))
    assert {link["href"][1:] for link in page.select("a")} <= {t["id"] for t in page.select("[id]")}
    assert all(text in page_of([story], full_text=True).text for text in (*FIRST, "Ann Roe"))


def test_an_incident_is_shown_by_the_sentences_that_give_its_facts():
    found = eventlib.incidents([{"date": "2024-03-05", "sentences": [SANK, ASIDE]}])
    assert SANK in found._repr_html_() and ASIDE not in found._repr_html_()
    assert ASIDE not in found.save("p.html").path.read_text(encoding="utf-8")
    assert ASIDE in found.save("p.html", full_text=True).path.read_text(encoding="utf-8")


@pytest.mark.parametrize("output", [[], ["-o", "out.html"], ["-o", "out.txt"]])
def test_notes_are_shown_only_if_asked(output, capsys):
    with Editing(eventlib.show([STORY], output="s.xlsx").path) as book:
        book.type(Events={(2, "notes"): "Ring the lawyer"})
    for options in ([], ["--notes"]):
        main(["show", "s.xlsx", *output, *options])
        shown = Path(output[1]).read_text(encoding="utf-8") if output else capsys.readouterr().out
        assert ("Ring the lawyer" in shown) is bool(options)


@pytest.mark.parametrize(
    ("address", "public"),
    [
        ("https://a.example/x?utm_source=m&p=12&user_id=9", "https://a.example/x?p=12"),
        ("https://a.example/x?id=" + "f" * 32, "https://a.example/x"),
        ("http://a.example:8080/x/;sid=4/y#access_token=1", "http://a.example:8080/x//y"),
        ("https://[broken", ""),
    ],
)
def test_of_an_address_only_what_names_the_article_stays(address, public):
    assert public_address(address) == public


def hidden_record(path):
    cells = (row[0][1:] for row in Editing(path).book[RECORD_SHEET].values)
    return zlib.decompress(base64.b64decode("".join(cells))).decode()


@pytest.mark.parametrize("command", [eventlib.story, eventlib.incidents])
def test_the_hidden_record_holds_no_text_of_any_cell(command):
    [result] = command([WHISPER, OPEN])
    (result.get("events") or [result])[0]["notes"] = {"notes": "Ask Bo"}
    eventlib.show([result], output="w.xlsx")
    record = hidden_record("w.xlsx")
    private = ("leak", "Ona", "Rusk", "5550199", "555-0100", "insider", "Lagos", "Ask Bo", "lost")
    assert [text for text in private if text in record] == []
    assert list(eventlib.show("w.xlsx")) == [result]


def test_what_is_deleted_from_a_workbook_is_gone_and_the_title_is_chosen_again():
    [story] = eventlib.story([WHISPER, OPEN | {"title": None}], topic="Ferry")
    assert story["title"] == WHISPER["title"]
    with Editing(eventlib.show([story], output="w.xlsx").path) as book:
        book.delete("Sentences", 1)
        for name in ("phone", "date"):
            book.book["Sentences"].delete_cols(book.header("Sentences").index(name) + 1)
    [story] = eventlib.show("w.xlsx")
    assert (story["title"], story["edited"]) == (OPEN["sentences"][0], ["documents"])
    assert not any(text in json.dumps(story) for text in ("Rusk", "Ona", "555", "2024-03-06"))


@pytest.mark.parametrize("where", ["workbook", "JSON"])
def test_a_title_of_the_users_own_outlasts_a_deleted_article(where):
    [story] = eventlib.story([WHISPER, OPEN])
    story |= {"title": "Mine"} if where == "JSON" else {}
    with Editing(eventlib.show([story], output="w.xlsx").path) as book:
        book.delete("Sentences", 1)
        book.type(Events={(1, "story_title"): "Mine"})
    assert eventlib.show("w.xlsx")[0]["title"] == "Mine"


def test_a_title_is_chosen_again_in_a_workbook_of_release_0_3_0(stored_files):
    book = Editing(stored_files / "0.3.0" / "stories.xlsx")
    title, book.path = book.rows("Events")[0]["story_title"], "old.xlsx"
    with book:
        rows = book.rows("Sentences")
        giving = {row["document"] for row in rows if title in row.values()}
        book.delete("Sentences", *(n for n, row in enumerate(rows, 1) if row["document"] in giving))
    assert giving and title not in json.dumps(list(eventlib.show("old.xlsx")))
