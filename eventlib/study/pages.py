"""Turn Markdown and executed notebooks into pages that need nothing outside their folder."""

import re
from pathlib import Path

import jinja2
import nbformat
from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from eventlib.atomic import write_whole

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("eventlib.study"),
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
    return re.sub(r"\.(md|ipynb)$", ".html", source.replace("README.md", "index.md"))


def write_notebook_page(executed: Path) -> Path:
    body = TEMPLATES.get_template("notebook.html").render(
        cells=nbformat.read(executed, as_version=4).cells,
        markdown=MarkdownWithMath(_MathRenderer(escape=False, anchor_link_text=" ")).render,
    )
    return write_page(executed.with_suffix(".html"), body, executed.parents[1])


def write_page(page: Path, body: str, folder: Path) -> Path:
    """Links lead to the pages of their targets, and become text if ``folder`` lacks the target."""
    soup = BeautifulSoup(body, "html.parser")
    for link in soup.select("a[href]:not([href^='#'], [href*='://'])"):
        name, mark, anchor = str(link["href"]).partition("#")
        target = (page.parent / name).resolve()
        if target.is_relative_to(folder.resolve()) and target.exists():
            link["href"] = page_name(name) + mark + anchor
            continue
        if (source := name.split("../")[-1]) not in link.text and target.suffix != ".ipynb":
            link.append(f" ({source})")
        link.unwrap()
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "scroll", "tabindex": "0"}))
    write_whole(page, TEMPLATES.get_template("page.html").render(body=soup, page=page))
    return page
