"""The text of a plain file, a Word or RTF document, or a web page."""

import re
from collections.abc import Iterator
from typing import Any

from eventlib.errors import InputError
from eventlib.io.reading.files import MAX_LINE_CHARACTERS, File
from eventlib.io.reading.nexis import nexis_articles
from eventlib.io.reading.options import Options
from eventlib.io.reading.rows import Row
from eventlib.io.records import Fault, Record

MARKUP = re.compile(r"</(p|div|li|h[1-6]|article|body)>|<(p|br ?/?)>|<a [^<>]{0,200}href=", re.I)
_BLOCKS = re.compile(
    "^(p|div|li|[ou]l|h[1-6]|blockquote|section|article|header|main|t[rdh]|d[dt]|pre|hr|figcaption)$"
)
_UNSEEN = "title, script, style, template, noscript, svg, iframe, button, select, [hidden]"
_FURNITURE = "nav, aside, footer, figure, h1, [role=navigation], #comments, .comments"
_FACTS = {
    "title": "meta[property='og:title'], article h1, h1, title",
    "date": "meta[property='article:published_time'], [itemprop=datePublished], article time",
    "source": "meta[property='og:site_name']",
}


def document_rows(file: File, form: str, options: Options) -> Iterator[Row]:
    """One row, or one for each article of a Nexis export."""
    facts: Record = {}
    try:
        if form == "html":
            text, facts = _page(file, options)
        elif form == "txt":
            text = file.read()
        else:
            text = _word_text(file) if form == "docx" else _rtf_text(file)
    except InputError as error:
        yield Row(file.name, {}, fault=Fault(str(error)))
        return
    except OSError as error:
        yield Row(file.name, {}, fault=Fault(f"{file.name}: {error.strerror}"))
        return
    if not (articles := nexis_articles(text)):
        yield Row(file.name, {"id": file.stem, **facts, "text": text})
    for number, article in enumerate(articles, 1):
        place, name = f"{file.name}, article {number}", f"{file.stem}-{number}"
        fault = None if article["text"] else Fault(f"{place}: a Nexis article should have one body")
        yield Row(place, {"id": name if len(articles) > 1 else file.stem, **article}, fault=fault)


def without_markup(markup: str) -> str:
    return _shown_text(_soup(markup.replace("\n\n", "\u2029")))


def _word_text(file: File) -> str:
    from docx import Document

    # Paragraph.text would drop tracked insertions, and Document.paragraphs those in tables.
    shown = "not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)"
    with file.package("a .docx document") as stream:
        paragraphs = Document(stream).element.xpath(f".//w:p[{shown}]")
        lines = ("".join(run.text for run in p.xpath(f".//w:r[{shown}]")) for p in paragraphs)
        return "\n\n".join(filter(str.strip, lines))


def _rtf_text(file: File) -> str:
    from striprtf.striprtf import rtf_to_text

    code = file.read()
    try:
        text = rtf_to_text(code).encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError) as error:
        raise InputError(
            f"{file.name}: cannot read this RTF ({error}); save it as .docx"
        ) from error
    return "\n\n".join(filter(str.strip, text.split("\n")))


def _page(file: File, options: Options) -> tuple[str, Record]:
    markup = file.read(MAX_LINE_CHARACTERS)
    page, facts = _soup(markup), {}
    if stated := re.search(r'"datePublished"\s*:\s*"([^"]+)"', markup):
        facts["date"] = stated[1]
    for name, selectors in _FACTS.items():
        if tag := next(filter(None, map(page.select_one, selectors.split(","))), None):
            value = tag.get("content") or tag.get("datetime") or tag.get_text()
            facts.setdefault(name, " ".join(value.split()))
    for tag in page.select(f"{_FURNITURE}, body > header, article header"):
        tag.extract()
    if bodies := page.select("[itemprop=articleBody]:not([itemprop=articleBody] *, meta)"):
        return "\n\n".join(map(_shown_text, bodies)), facts
    parts = page.select("article") or page.select("main")
    part = max(parts, key=lambda tag: len(tag.get_text()), default=page)
    if len(parts) != 1:
        what = f"the longest of its {len(parts)} articles" if parts else "all of the page's text"
        options.tell(
            file.name, f"read {what}, as no one part is marked as the article", topic="page"
        )
    return _shown_text(part), facts


def _soup(markup: str) -> Any:
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        return BeautifulSoup(f"<html>{markup}", "html.parser")  # The tag spares us its warnings.
    except ParserRejectedMarkup as error:
        raise InputError("the HTML is too damaged to read") from error


def _shown_text(root: Any) -> str:
    """As a browser lays it out: blocks are paragraphs, and other white space is one space."""
    for tag in root.select(_UNSEEN):
        tag.extract()
    for tag in root.find_all(_BLOCKS):
        tag.insert(0, "\u2029")
        tag.append("\u2029")
    for tag in root.find_all("br"):
        tag.insert(0, "\u2028")
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in paragraph.split("\u2028")).strip()
        for paragraph in root.get_text().split("\u2029")
    )
    return "\n\n".join(filter(None, paragraphs))
