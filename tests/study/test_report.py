"""The report, from planted results and from the committed ones."""

import json
import re
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from report_checks import (
    OF_ONE_RUN,
    broken_links,
    faults_when_served_alone,
    soup_of,
    without_images,
)

from eventlib import InputError
from eventlib.corpora import casie, ceo, conflict, cstnews, ecbplus, gvc, mediqa, muc, spark
from eventlib.corpora.sample import sample_articles
from eventlib.corpora.sources import is_present, source_folder
from eventlib.study.claims import Claim
from eventlib.study.declared import find_notebooks
from eventlib.study.report import article
from eventlib.study.report.assemble import read_results, write_report
from eventlib.study.results import Results
from eventlib.study.style import panels

ROOT = Path(__file__).parents[2]
FIGURES, NOTEBOOKS = ROOT / "figures", ROOT / "notebooks"
HOSTILE = "# <script>x</script> | *y* [z](u) ![w](v) $a$"


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A run on a user's file, with results of one notebook."""
    folder = tmp_path_factory.mktemp("planted")
    (folder / "mine.jsonl").write_text('{"id": "a", "sentences": ["A."], "events": [1]}')
    where = {"output": str(folder), "corpus": str(folder / "mine.jsonl")}
    results = Results("02_naughton_table1", task="clustering", place_on_page=1, **where)
    table = pd.DataFrame({"k": ["best"], "method": [HOSTILE], "AC": ["0.5 [0.4, 0.6]"]})
    results.show_table("t", table, title="A table", caption=HOSTILE, data=table)
    figure, _ = panels(["one"], height=1)
    results.show_figure(
        "naughton_when", figure, title="When", caption="MDI.", alt=HOSTILE, first_page=True
    )
    flying = Claim("N1", "naughton", "Pigs fly.", "yes", "no", "contradicted", "lift", "t")
    results.judge([replace(flying, rests_on="on farms")])
    typo = Claim(
        "N8", "naughton", "Up is down.", "", "no", "inconclusive", "", "t", kind="misprint"
    )
    results.judge([replace(typo, unsteady=True)])
    results.caveat("Wings", "Our pigs had none.")
    results.headline("naughton", "Pigs stay down.", "By 3 metres.")
    results.finish()
    later = Results("01_naughton_method", task="clustering", place_on_page=9, **where)
    later.caveat("Wings", "Our pigs had none.")
    later.finish()
    write_report(folder, NOTEBOOKS)
    return folder


@pytest.mark.parametrize(("page", "ending"), [("index.html", "html"), ("README.md", "md")])
def test_the_first_page_follows_the_results(planted, page, ending):
    first = soup_of(planted / page)
    links = {link.text: link["href"] for link in first.select("a[href]")}
    assert links["Pigs stay down."] == f"naughton.{ending}#02_naughton_table1"
    assert links["contradicted on farms"] == f"naughton.{ending}#t"
    assert first.select_one("a[href='naughton_when.png'] > img")["alt"]
    assert "claims, 1 is contradicted." in first.text and "own data, mine.jsonl" in first.text
    assert "After the first results" in first.text and "After the second" in first.text
    claims, apart = first.text.split("Our own questions, and misprints")
    assert (
        "Pigs fly" in claims and "Up is down. (A misprint.)" in apart and "inconclusive †" in apart
    )
    claim, misprint = pd.read_csv(planted / "claims.csv").itertuples()
    assert (claim.verdict, claim.notebook) == ("contradicted", "02_naughton_table1")
    assert (claim.kind, misprint.kind) == ("claim", "misprint")


def test_a_page_has_its_notebooks_in_their_places_and_each_caveat_once(planted):
    page = soup_of(planted / "naughton.html")
    assert re.findall(r"Notebook (\d)", " ".join(h.text for h in page.select("h2"))) == ["2", "1"]
    assert page.text.count("Our pigs had none.") == 1


def test_references_to_the_docs_lead_to_their_pages(planted):
    link = soup_of(planted / "about.html").find("a", string="The readings")
    assert link["href"] == "docs/readings.html"
    assert soup_of(planted / link["href"]).h1


@pytest.mark.parametrize("page", ["naughton.html", "naughton.md"])
def test_an_exhibit_has_its_claims_files_and_letters_and_text_stays_text(planted, page):
    soup = soup_of(planted / page)
    assert soup.find("h3", string="A table").find_next("p").text == HOSTILE
    assert soup.select("td")[1].text == HOSTILE
    exhibits, terms = soup.text.split("A table")[-1].rsplit("Terms", 1)
    table, figure = exhibits.split("When")
    assert "N1, contradicted on farms" in table and "N1" not in figure
    assert "Terms: k; AC." in " ".join(table.split()) and "Terms: MDI." in figure
    assert "a perfect order scores 1.01" in terms and "Kendall" not in terms
    downloads = {link["href"] for link in soup.select("a[href]") if not link.find_parent("details")}
    assert "t.csv" in downloads
    assert ({"print/t.tex", "print/naughton_when.pdf"} <= downloads) == page.endswith("html")


def test_a_phone_gets_all_the_labels_of_a_row_in_one_cell(planted):
    row = soup_of(planted / "naughton.html").select("tr")[1]
    assert row.select_one(".labels").text == f"best · {HOSTILE}"
    assert [cell.text for cell in row.select(".result")] == ["0.5 [0.4, 0.6]"]


def test_a_run_of_one_notebook_links_to_no_other(planted):
    assert faults_when_served_alone(planted) == []
    assert sorted(page.stem for page in planted.glob("*.html")) == ["about", "index", "naughton"]


def test_the_check_of_links_notices_each_kind_of_fault(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "outside.html").touch()
    links = ["gone.html", "#gone", "../outside.html", "page.html#here"]
    text = "".join(f'<a id="here" href="{link}"></a>' for link in links) + '<script src="a.js">'
    (tmp_path / "site" / "page.html").write_text(text)
    faults = faults_when_served_alone(tmp_path / "site")
    assert faults == ["page.html", *(f"page.html: {link}" for link in links[:3])]


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    """The committed results, with their report written again."""
    project = tmp_path_factory.mktemp("project")
    for folder in (FIGURES, NOTEBOOKS, ROOT / "docs"):
        shutil.copytree(folder, project / folder.name)
    return write_report(project / "figures", project / "notebooks").parent


def test_the_committed_report_is_that_of_the_committed_results(rebuilt):
    for path in [*rebuilt.glob("*.md"), rebuilt / "claims.csv"]:
        assert path.read_bytes() == (FIGURES / path.name).read_bytes(), "run make reproduce"


def test_the_committed_report_works_alone_and_in_the_repository(rebuilt):
    assert faults_when_served_alone(rebuilt) == []
    assert broken_links(FIGURES.glob("*.md"), ROOT) == []


def test_the_committed_first_page_is_short_and_whole(rebuilt):
    first = soup_of(rebuilt / "index.html").main
    assert len(first.text.split()) <= 2000
    pictures = [picture["src"] for picture in first.select(".figures img")]
    assert [name.partition("_")[0] for name in pictures] == ["naughton", "zhang"]
    assert first.h1.find_next_sibling().name == "ul" and len(first.ul.select("li")) == 3
    assert len(first.find(id="exhibits").find_next("tbody").select("tr")) == 12
    pages = [soup_of(page).main.text for page in rebuilt.glob("*.html")]
    assert len(pages) == 5 and len(re.findall(r"scikit-learn \d", "".join(pages))) == 1


def test_the_readme_opens_with_the_reports_three_sentences():
    def opening(page):
        return [" ".join(item.text.split()) for item in soup_of(page).ul.select("li")]

    assert opening(ROOT / "README.md") == opening(FIGURES / "README.md")


@pytest.mark.parametrize(
    ("outcomes", "said"),
    [("gain gain", "holds on"), ("gain loss", "holds only in part"), ("unclear loss", "does not")],
)
def test_the_opening_follows_the_papers_setting_and_not_the_oracle(outcomes, said, tmp_path):
    results = Results(
        "02_naughton_table1", task="clustering", output=str(tmp_path), corpus="sample"
    )
    results.settings["corpus"] = "public"
    rows = {
        "corpus": ["a", "b", "a"],
        "setting": ["all", "all", "compact"],
        "value": [-0.1, 0.2, 9],
    }
    rows |= {"outcome": [*outcomes.split(), "gain"], "learner": "mdi", "published": 0.07}
    results.save("naughton_learners", pd.DataFrame(rows))
    results.finish()
    opening = soup_of(write_report(tmp_path, NOTEBOOKS)).li.text
    assert opening.startswith(f"Naughton's result {said}") and "-0.100 to +0.200" in opening


def test_the_committed_article_is_that_of_the_committed_results(rebuilt):
    digest = article.digest(article.source_of(read_results(FIGURES, NOTEBOOKS)))
    assert digest.encode() in (FIGURES / article.ARTICLE).read_bytes(), "run make paper"
    written = article.write_article(rebuilt, NOTEBOOKS).read_bytes()
    assert 4 <= len(re.findall(rb"/Type ?/Page\b", written)) <= 6


def test_the_articles_numbers_follow_the_results():
    results = read_results(FIGURES, NOTEBOOKS)
    results["tables"]["zhang_ceiling"]["value"] = 0.0123
    assert "their orders agree at a τ of 0.01," in article.source_of(results)


def test_no_article_is_written_from_a_part_of_the_study(planted):
    with pytest.raises(InputError, match="whole study"):
        article.write_article(planted, NOTEBOOKS)


def test_no_committed_page_repeats_a_caveat(rebuilt):
    manifests = [json.loads(path.read_bytes()) for path in rebuilt.glob("manifests/*.json")]
    caveats = {caveat["text"] for m in manifests for caveat in m["caveats"].values()}
    assert caveats
    for page in rebuilt.glob("*.html"):
        text = " ".join(soup_of(page).main.text.split())
        assert [s for caveat in caveats for s in caveat.split(". ") if text.count(s) > 1] == []


def test_every_committed_result_belongs_to_one_notebook():
    manifests = [json.loads(path.read_bytes()) for path in FIGURES.glob("manifests/*.json")]
    assert {m["notebook"] for m in manifests} <= {path.stem for path in find_notebooks(NOTEBOOKS)}
    listed = [f"{name}.csv" for m in manifests for name in m["tables"]]
    listed += [e["image"] for m in manifests for e in m["exhibits"].values() if "image" in e]
    found = [path.name for path in FIGURES.iterdir() if path.suffix in (".csv", ".png")]
    assert sorted(found) == sorted([*listed, "claims.csv"])


def test_the_committed_notebooks_are_the_sources_with_their_outputs():
    def code(path):
        cells = nbformat.read(path, as_version=4).cells
        return [cell.source for cell in cells if cell.cell_type == "code"]

    for source in find_notebooks(NOTEBOOKS):
        executed = FIGURES / "notebooks" / source.name
        assert code(executed) == code(source), f"{source.name} has changed: run make reproduce"
        assert executed.stat().st_size < 1_000_000
        text = without_images(executed)
        assert not OF_ONE_RUN.search(text)
        link = re.compile(r"\]\(([\w./-]+)[#)]")
        calls = link.findall("\n".join(code(source)))  # such as methods[name](training)
        links = [found for found in link.findall(text) if found not in calls or "." in found]
        assert [link for link in links if not (executed.parent / link).exists()] == []


def runs_of_words(text, length=8):
    words = re.findall(r"[a-z]+", text.replace("\\n", " ").lower())
    return zip(*(words[start:] for start in range(length)), strict=False)


@cache
def runs_in(files):
    return {run for path in files for run in runs_of_words(without_images(path))}


def quotations(articles, files):
    ours = runs_in(tuple(files))
    sentences = {sentence for article in articles for sentence in article.sentences}
    return [" ".join(run) for sentence in sentences for run in ours & {*runs_of_words(sentence)}]


def test_a_quotation_is_noticed_whatever_its_case_and_punctuation(tmp_path):
    articles = sample_articles()
    (tmp_path / "page").write_text(
        json.dumps(articles[0].sentences[0].upper().replace(" ", " ,\n"))
    )
    assert quotations(articles[:1], [tmp_path / "page"])
    assert not quotations(articles[-1:], [tmp_path / "page"])


ARTICLES_OF = {
    "casie": casie.read_casie,
    "gvc": gvc.read_gvc,
    "muc": muc.read_muc,
    "ceo": ceo.read_ceo,
    "conflict": conflict.read_conflict,
    "mediqa": lambda folder: [a for x in mediqa.read_mediqa(folder)["mediqa"] for a in x.documents],
    "cstnews": lambda folder: [
        a for x in cstnews.read_cstnews_extracts(folder) for a in x.documents
    ],
    "ecbplus": lambda folder: [a for story in ecbplus.read_stories(folder) for a in story],
    "spark": lambda folder: [a for _, articles, _ in spark._topics(folder) for a in articles],
}


@pytest.mark.parametrize("corpus", ARTICLES_OF)
def test_no_committed_result_quotes(corpus):
    if not is_present(corpus):
        pytest.skip(f"{corpus} has not been fetched")
    patterns = ("*.md", "*.csv", "manifests/*.json", "notebooks/*.ipynb")
    files = [path for pattern in patterns for path in FIGURES.glob(pattern)]
    assert quotations(ARTICLES_OF[corpus](source_folder(corpus)), files) == []
