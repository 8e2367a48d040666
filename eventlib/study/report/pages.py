"""Turn Markdown and executed notebooks into pages that need nothing outside their folder."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import jinja2
import nbformat
from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from eventlib.atomic import write_whole
from eventlib.study.tables import count_labels

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("eventlib.study.report"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
# Common LaTeX that Jupyter draws and latex2mathml does not, or spaces badly.
RESPELT = {
    r"\{aligned\}": "{split}",
    r"\\tag\{(.*?)\}": r"\\qquad\\text{(\1)}",
    r"\\(arg|cos|exp|ln|log)(?![a-z])": r"\\operatorname{\1}",
    r"\\mathit\{(\w+)\}": r"\\textit{\1}",
    r"\\cr(?![a-z])": r"\\\\",
    r"\\operatorname\*": r"\\operatorname",
}


class _MathRenderer(IPythonRenderer):
    def inline_math(self, body: str, display: str = "inline") -> str:
        for pattern, known in RESPELT.items():
            body = re.sub(pattern, known, body)
        return convert(body, display=display)

    def block_math(self, body: str) -> str:
        return self.inline_math(body, "block")


def page_name(source: str) -> str:
    """The name of the page that is made from a Markdown file or a notebook."""
    return re.sub(r"\.(md|ipynb)$", ".html", source.replace("README.md", "index.md"))


def _markdown() -> MarkdownWithMath:
    return MarkdownWithMath(_MathRenderer(escape=False, anchor_link_text=" "))


def write_notebook_page(executed: Path) -> Path:
    """Write the page of an executed notebook beside it."""
    body = TEMPLATES.get_template("notebook.html").render(
        cells=nbformat.read(executed, as_version=4).cells, markdown=_markdown().render
    )
    return write_page(executed.with_suffix(".html"), body, executed.parents[1])


def write_doc_pages(docs: Path, folder: Path) -> None:
    """Give the report its own copy of the docs, so that its links to them work wherever it goes."""
    sources = sorted(docs.glob("*.md"))
    pages = [folder / "docs" / page_name(source.name) for source in sources]
    for stale in set(folder.glob("docs/*.html")) - set(pages):
        stale.unlink()
    for page in pages:  # they link to each other
        page.parent.mkdir(exist_ok=True)
        page.touch()
    for picture in docs.glob("*.png") if pages else ():
        shutil.copyfile(picture, folder / "docs" / picture.name)
    for source, page in zip(sources, pages, strict=True):
        text = source.read_text(encoding="utf-8").replace("](../figures/", "](../")
        write_page(page, _markdown().render(text), folder)


def write_page(page: Path, body: str, folder: Path) -> Path:
    """Links lead to the pages of their targets, and become text if ``folder`` lacks the target."""
    soup = BeautifulSoup(body, "html.parser")
    for link in soup.find_all("a", href=re.compile(r"^(?!#|\w+://)")):
        _relink(link, page, folder)
    for picture in soup.find_all("img", src=re.compile(r"^(?!data:)")):
        if not _holds(folder, page.parent / unquote(str(picture["src"]))):
            picture.replace_with(str(picture.get("alt", "")))
    for heading in soup.find_all(["h1", "h2", "h3", "h4"], id=True):  # as GitHub names them
        heading["id"] = re.sub(r"[^\w -]", "", heading.text.strip().lower()).replace(" ", "-")
    for anchor in soup.find_all("a", class_="anchor-link"):
        anchor.decompose()
    for table in soup.find_all("table", class_="dataframe"):
        _gather_labels(table, soup)
    for wide in [*soup.find_all("table"), *soup.find_all("math", display="block")]:
        scroller = wide.wrap(soup.new_tag("div", attrs={"class": "scroll", "tabindex": "0"}))
        scroller.wrap(soup.new_tag("div", attrs={"class": "wide"}))
    write_whole(page, TEMPLATES.get_template("page.html").render(body=soup, page=page))
    return page


def _gather_labels(table: Tag, soup: BeautifulSoup) -> None:
    """Repeat each row's labels in one cell, which a phone keeps in view in the place of them."""
    rows = [row.find_all(["th", "td"]) for row in table.find_all("tr")]
    if len(rows) < 2 or table.select("[rowspan], [colspan]"):
        return
    count = count_labels([[cell.text for cell in row] for row in rows[1:]])
    for row in rows:
        gathered = soup.new_tag("th", attrs={"class": "labels"})
        gathered.string = " · ".join(cell.text for cell in row[:count] if cell.text)
        row[0].insert_before(gathered)
        for cell in row[:count]:
            cell["class"] = "label"


def _holds(folder: Path, path: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve()) and path.exists()


def _relink(link: Tag, page: Path, folder: Path) -> None:
    name, mark, anchor = str(link["href"]).partition("#")
    source = name.split("../")[-1]
    if doc := re.search(r"(?:^|/)(docs/[\w-]+\.md)$", name):
        name = Path(os.path.relpath(folder / doc[1], page.parent)).as_posix()
    target = page.parent / unquote(name)
    if _holds(folder, target) or _holds(folder, Path(page_name(str(target)))):
        link["href"] = page_name(name) + mark + anchor
        return
    if source not in link.text and target.suffix != ".ipynb":
        link.append(f" ({source})")
    link.unwrap()
