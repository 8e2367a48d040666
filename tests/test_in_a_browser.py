"""The pages and the study's report in Chromium, opened as local files. The texts are model-written.

These are one module because Playwright's event loop must end before a test runs a notebook.
"""

import datetime
import os
import random
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright
from report_checks import soup_of
from workbook_editing import event

import eventlib
from eventlib.study.claims import Claim
from eventlib.study.report.assemble import write_report
from eventlib.study.results import Results
from eventlib.study.style import panels

PHONE, DESK = {"width": 375, "height": 667}, {"width": 1200, "height": 800}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
TOWNS = [("Lorn", "Argyll", "Scotland"), ("Oban", "Argyll", "Scotland"), ("Sligo", None, "Ireland")]


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which(os.environ.get("EVENTLIB_CHROMIUM") or "chromium")):
        give_up = pytest.fail if os.environ.get("EVENTLIB_NEEDS_BROWSER") else pytest.skip
        give_up("the browser tests need chromium on PATH, or its path in EVENTLIB_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def tab(browser):
    """One for all, since a new one takes a second."""
    context = browser.new_context(offline=True)
    context.set_default_timeout(15_000)
    return context.new_page()


@pytest.fixture
def visit(tab):
    """Opens a file. A test fails if a script does, or if the page asks for the network."""
    faults = []

    def note_error(error):
        faults.append(error.message)

    def note_request(request):
        if not request.url.startswith(("file:", "data:")):
            faults.append(request.url)

    def visit(path, size=DESK):
        tab.goto("about:blank")
        tab.emulate_media(media="null")
        tab.set_viewport_size(size)
        tab.goto(path.as_uri())
        return tab

    tab.on("pageerror", note_error)
    tab.on("request", note_request)
    yield visit
    tab.remove_listener("pageerror", note_error)
    tab.remove_listener("request", note_request)
    assert faults == []


def story(number, subject):
    days = range(1, 13)
    said = [f"On day {day} the {subject} rose again, the mayor’s office said." for day in days]
    echoes = [f"A second report of day {day} tells of the {subject}." for day in days]
    return {
        "id": f"story-{number}",
        "title": f"The {subject}",
        "documents": [
            {"id": "a", "source": "Lorn Wire", "date": "2024-03-13", "sentences": said},
            {"id": "b", "source": "Oban Post", "date": "2024-03-14", "sentences": echoes},
        ],
        "extract": [[0, 0]],
        "events": [event([[0, n - 1], [1, n - 1]], 2, f"2024-03-{n:02}") for n in days],
        "key_events": list(range(12)),
    }


def incident(number, chance):
    day = datetime.date(2015, 6, 1) + datetime.timedelta(chance.randrange(300))
    killed, (place, region, country) = chance.randrange(6), chance.choice(TOWNS)
    filler = [f"Witness {n} spoke at length of what was seen from the quay." for n in range(30)]
    return {
        "id": f"incident-{number}",
        "date": day.isoformat(),
        "date_from": "text",
        **{"place": place, "region": region, "country": country},
        "killed": {"best": killed, "min": killed, "max": killed + chance.randrange(2)},
        "injured": chance.choice([None, 2, 11]),
        "background": number % 10 == 0,
        "kind": "earlier" if number % 10 == 0 else "news",
        "confidence": round(chance.random(), 2),
        "sources": chance.randrange(1, 12),
        "check": chance.choice([[], ["the place is in doubt"]]),
        "documents": [
            {
                "id": "a",
                "source": "Lorn Wire",
                "date": "2015-12-30",
                "sentences": [*filler, f"The crash killed {killed}."],
            }
        ],
        "reports": [
            {"document": 0, "sentences": [30], "killed": killed, "evidence": {"killed": 30}}
        ],
    }


_chance = random.Random(0)
TABLE = [incident(number, _chance) for number in range(1, 41)]
TABLE[0] |= {"date": "2015-12-09", "check": ["perhaps the same as incident-2"]}
TABLE[1] |= {"date": "2015-07-09", "check": ["perhaps the same as incident-99"]}
TABLE[2] |= {"date": "2015-12"}
TABLE[3] |= {"date": "2015"}
TABLE[5] |= {"date": "2015-08-01", "place": "Glen", "region": None, "country": None}
TABLE[4] |= {"date": None, "date_from": None, "killed": None}


@pytest.fixture(scope="module")
def written(browser, tmp_path_factory):
    def write(records, **options):
        path = tmp_path_factory.mktemp("pages") / "page.html"
        return eventlib.show(records, output=path, **options).path

    return write


@pytest.fixture(scope="module")
def stories(written):
    return written([story(1, "river"), story(2, "price of bread"), story(3, "tide")])


@pytest.fixture(scope="module")
def incidents(written):
    return written(TABLE)


def shown_rows(page):
    return page.locator("tr[data-for]:visible").evaluate_all("rs => rs.map(r => r.dataset.for)")


def ids(table):
    return [each["id"] for each in sorted(table, key=lambda each: each["background"])]


def sums(page):
    return [
        page.locator(each).all_text_contents() for each in (".totals li", "rect", ".ends small")
    ]


def sums_as_written(path):
    soup = soup_of(path)
    return [
        [tag.text for tag in soup.select(each)] for each in (".totals li", "rect", ".ends small")
    ]


def is_uncovered(locator):
    """Whether a reader sees its middle: it is in the window, with nothing over it."""
    return locator.evaluate(
        """element => {
          const { x, y, width, height } = element.getClientRects()[0];
          return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def printed_stories(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    headings = page.locator("section:visible h2").all_text_contents()
    page.emulate_media(media="null")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    return headings


def test_only_the_open_story_is_printed(visit, stories):
    page = visit(stories)
    assert len(printed_stories(page)) == 3
    whole = len(re.findall(rb"/Type /Page\b", page.pdf()))
    page.click("nav >> text=The price of bread")
    expect(page.locator("#story-2")).to_be_focused()
    assert printed_stories(page) == ["The price of bread"]
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) < whole
    page.locator("#story-3").evaluate("story => story.scrollIntoView()")
    assert printed_stories(page) == ["The tide"]
    page.evaluate("window.print = () => {}; 0")
    page.click("#story-1 button.print")
    assert printed_stories(page) == ["The river"]


def test_search_takes_any_apostrophe_and_a_phrase_and_marks_what_it_found(visit, stories):
    page = visit(stories)
    for query, headings, marked in [
        ("MAYOR'S tide", ["The tide"], {"mayor’s", "tide"}),
        ("bread price", ["The price of bread"], {"price", "bread"}),
        ('"bread price"', [], set()),
        ("“price  of bread”", ["The price of bread"], {"price of bread"}),
        ("(tide", [], set()),
        ("", ["The river", "The price of bread", "The tide"], set()),
    ]:
        page.fill("[name=search]", query)
        assert page.locator("section:visible h2").all_text_contents() == headings
        assert set(page.locator("mark.found").all_text_contents()) == marked


def test_search_opens_an_event_whose_row_does_not_show_the_words(visit, written):
    page = visit(written([story(1, "river")]))
    page.fill("[name=search]", '"report of day 7"')
    expect(page.locator("mark.found:visible")).to_have_text(["report of day 7"])
    page.fill("[name=search]", "")
    assert page.locator("details.event[open]").count() == 0


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
@pytest.mark.parametrize("kind", ["stories", "incidents"])
def test_back_returns_to_the_row_that_was_left(visit, request, kind, by):
    page = visit(request.getfixturevalue(kind), PHONE)
    if kind == "stories":  # The address now names another place than the row.
        page.click("nav >> text=The price of bread")
        expect(page.locator("#story-2")).to_be_focused()
    link = page.locator("#story-2 .what a" if kind == "stories" else "td.toll a").nth(9)
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    top = link.bounding_box()["y"]
    link.click() if by == "mouse" else link.press("Enter")
    expect(page.locator("li:target")).to_be_focused()
    expect(link).not_to_be_in_viewport()
    page.go_back()
    expect(link).to_be_focused()
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)


@pytest.mark.parametrize("size", [PHONE, DESK], ids=["phone", "desk"])
def test_a_cited_sentence_is_shown_with_its_outlet(visit, written, stories, size):
    for path, link, outlet in [
        (stories, "#story-1 .event:nth-of-type(12) .what a", ".document:has(:target) > summary"),
        (written(TABLE[:2], full_text=True), "td.toll a", ".report:has(:target) > h3"),
    ]:
        page = visit(path, size)
        page.locator(link).first.click()
        expect(page.locator("li:target")).to_be_focused()
        assert "Lorn Wire" in page.text_content(outlet) and fits_the_window(page)
        assert is_uncovered(page.locator(outlet)) and is_uncovered(page.locator("li:target"))


@pytest.mark.parametrize(
    ("fields", "first", "last", "place", "said"),
    [
        ({}, "", "9", "", ""),
        ({"search": "Dec 2015"}, "2015-12", "2015-12-31", "", "from 1 Dec 2015, up to 31 Dec 2015"),
        ({"from": "2016-01-01"}, "2016", "9", "", "from 1 Jan 2016. The totals and the chart"),
        ({}, "", "9", "Argyll, Scotland", "in Argyll, Scotland"),
    ],
)
def test_totals_chart_and_print_follow_the_filter(
    visit, written, incidents, fields, first, last, place, said
):
    """They must be what Python writes for a table of those rows alone."""
    left = [each for each in TABLE if first <= (each["date"] or "") <= last]
    left = [each for each in left if not place or each["region"] == "Argyll"]
    page = visit(incidents)
    page.select_option("[name=place]", place)
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.emulate_media(media="print")
    assert shown_rows(page) == ids(left) and len(left) > 3
    assert page.locator("section:visible").count() == len(left)
    assert sums(page) == sums_as_written(written(left))
    assert said in page.inner_text(".showing") and page.is_visible(".showing") == bool(said)


def test_a_bar_filters_by_its_month_and_vague_rows_are_counted(visit, incidents):
    page = visit(incidents)
    page.locator("rect", has_text="Dec 2015").click()
    assert "up to 31 Dec 2015" in page.inner_text(".showing")
    assert "leaves out 2 rows whose date or place is unknown" in page.inner_text(".showing")
    page.click("text=Show all")
    expect(page.locator("tr[data-for]:visible")).to_have_count(len(TABLE))
    page.select_option("[name=place]", "Argyll, Scotland")
    assert "leaves out 1 row whose" in page.inner_text(".showing")


def test_rows_sort_by_every_number_with_the_unknown_last(visit, incidents):
    page = visit(incidents)
    for name in ("killed", "injured", "sources", "confidence"):
        values = {each["id"]: each[name] for each in TABLE if not each["background"]}
        values = {n: each["best"] if isinstance(each, dict) else each for n, each in values.items()}
        known = [value for value in values.values() if value is not None]
        for direction in ("up", "down"):
            page.select_option("[name=order]", f"{name} {direction}")
            got = [values[each] for each in shown_rows(page) if each in values]
            assert got[: len(known)] == sorted(known, reverse=direction == "down")


def test_a_lookalike_is_a_link_even_to_a_row_outside_the_filter(visit, incidents):
    page = visit(incidents)
    assert page.locator("a.lookalike").all_text_contents() == ["perhaps the same as incident-2"]
    page.fill("[name=search]", "Dec 2015")
    before = sums(page)
    page.click("a.lookalike")
    expect(page.locator("[id='incident-2:row']")).to_be_in_viewport()
    assert sums(page) == before
    page.go_back()
    expect(page.locator("[id='incident-2:row']")).to_be_hidden()


@pytest.fixture(scope="module")
def report(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "mine.jsonl").write_text('{"id": "a", "sentences": ["A."], "events": [1]}')
    where = {"output": str(folder), "corpus": str(folder / "mine.jsonl")}
    results = Results("02_naughton_table1", task="clustering", **where)
    scores = {f"corpus {number}": ["0.512 [0.401, 0.623]"] for number in range(9)}
    table = pd.DataFrame({"method": ["MDI"], **scores})
    figure, _ = panels(["one"], height=1)
    results.show_figure(
        "naughton_when", figure, title="When", caption="MDI.", alt="A panel.", first_page=True
    )
    results.show_table("t", table, title="A wide table", caption="Planted.", data=table)
    results.judge([Claim("N1", "naughton", "Pigs fly.", "yes", "no", "contradicted", "lift", "t")])
    results.headline("naughton", "Pigs stay down.", "By 3 metres.")
    results.finish()
    write_report(folder, Path(__file__).parents[1] / "notebooks")
    return folder


def test_the_reports_pages_fit_a_phone_and_show_their_images(visit, report):
    pages, images = sorted(report.glob("*.html")), 0
    for path in pages:
        page = visit(path, PHONE)
        widths = page.locator("img").evaluate_all("all => all.map(each => each.naturalWidth)")
        assert fits_the_window(page) and all(widths), path.name
        images += len(widths)
    assert len(pages) >= 3 and images


def test_a_verdict_leads_to_its_table_which_scrolls_on_a_phone(visit, report):
    page = visit(report / "index.html", PHONE)
    page.get_by_role("link", name="contradicted", exact=True).first.click()
    expect(page.get_by_role("heading", name="A wide table")).to_be_in_viewport()
    last = page.get_by_role("columnheader", name="corpus 8")
    expect(last).not_to_be_in_viewport()
    last.scroll_into_view_if_needed()
    assert is_uncovered(last) and fits_the_window(page)
