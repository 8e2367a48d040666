"""The text that HTML shows, and the article on a saved page."""

import html
import re
from typing import Any

from eventlib.errors import InputError
from eventlib.io.records import Record

_TAG = re.compile(
    r"</(p|div|li|h[1-6]|article|body|span|[abi]|em|strong)>|<(p|br ?/?|[pa] \w+=[^<>]{1,300})>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(#\d{2,6}|#x[0-9a-fA-F]{2,5}|amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|.dash);")
_BLOCK = re.compile(
    "^(p|div|li|[ou]l|h[1-6]|blockquote|section|article|header|main|t[rdh]|d[dt]|pre|hr)$"
)
_NOT_TEXT = (
    "title, script, style, template, noscript, svg, iframe, button, select, label, nav, aside, "
    "footer, figure, figcaption, dialog, [role$=dialog], [role=navigation], [hidden], "
    "[style*='display:none'], [style*='display: none']"
)
# A class or id such as "comment-list", but not one that describes the article: "has-comments".
_FURNITURE = re.compile(
    r"(?<!\S)(?!(has|with|no|tag|category)[-_])(\S*[-_])?(comments?|cookies?|consent|share|related|"
    r"newsletter|promo|ad|advert(isement)?|byline|caption|menu|breadcrumbs?|sidebar|footer)(?![a-z])"
)
_BODY = "[itemprop=articleBody]:not([itemprop=articleBody] *, meta)"
_FACTS = {
    "title": "meta[property='og:title'];article h1;h1:not(body > header *);title",
    "date": "meta[property='article:published_time'];[itemprop=datePublished];meta[name=date]",
    "source": "meta[property='og:site_name']",
}


def without_markup(text: str) -> str:
    """Text with no tags or entities comes back as it is."""
    if not _TAG.search(text):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not _TAG.search(text):  # Feeds escape their tags, so some may have come to light.
        return text
    if not re.search(r"<(p|br|div)\b", text, re.IGNORECASE):
        text = text.replace("\n", "<br>")
    return _shown_text(_soup(text.replace("\n\n", "<p></p>")))


def page_article(markup: str) -> tuple[Record, bool]:
    """The page's ``text``, with its metadata, and whether the choice of text is sure."""
    page = _soup(markup)
    facts = {name: _value(tag) for name, where in _FACTS.items() if (tag := _first(page, where))}
    if len(stated := set(re.findall(r'"datePublished"\s*:\s*"([^"]+)"', markup))) == 1:
        facts.setdefault("date", stated.pop())
    if time := page.select_one("article:has(h1) time"):
        facts.setdefault("date", _value(time))
    # What holds the article stays, whatever it is called.
    anchors = [_first(page, where) for where in (_BODY, "main", "article h1;h1;article")]
    spine = {id(tag) for anchor in anchors if anchor for tag in (anchor, *anchor.parents)}
    headed = page.select("article:has(h1)")
    for tag in page.select(f"{_NOT_TEXT}, h1, header:not(:has(main, article))"):
        if tag.name in ("h1", "header") or id(tag) not in spine:
            tag.extract()
    for tag in reversed(page.find_all(_BLOCK)):  # Menus and teasers are nothing but links.
        if tag.a and _size(tag) == sum(map(_size, tag.find_all("a"))):
            tag.clear()
    size = _size(page)
    for tag in page.find_all():
        names = " ".join([tag.get("id", ""), *tag.get("class", ())]).lower()
        if id(tag) not in spine and _FURNITURE.search(names):
            tag.extract()
    most = [tag for tag in page.select("main, article") if 2 * _size(tag) > _size(page)]
    parts = page.select(_BODY) or [tag for tag in headed if _size(tag)][:1] or most[-1:] or [page]
    text = "\n\n".join(map(_shown_text, parts))
    is_one = len(parts) == 1 and parts[0] is not page and not parts[0].select(":scope article p")
    return {**facts, "text": text}, is_one and 2 * sum(map(_size, parts)) > size


def _first(page: Any, selectors: str) -> Any:
    return next(filter(None, map(page.select_one, selectors.split(";"))), None)


def _value(tag: Any) -> str:
    return " ".join((tag.get("content") or tag.get("datetime") or tag.get_text()).split())


def _size(tag: Any) -> int:
    return len(re.sub(r"\W", "", tag.get_text()))


def _soup(markup: str) -> Any:
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        return BeautifulSoup(f"<html>{markup}", "lxml")  # The tag spares us its warnings.
    except (ParserRejectedMarkup, UnicodeError) as error:
        raise InputError("the HTML is too damaged to read") from error


def _shown_text(root: Any) -> str:
    """As a browser lays it out: blocks are paragraphs, and other white space is one space."""
    for tag in root.select(_NOT_TEXT):
        tag.extract()
    for tag in root.find_all(_BLOCK):
        tag.insert(0, "\u2029")
        tag.append("\u2029")
    for tag in root.find_all("br"):
        tag.insert(0, "\u2028")
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in paragraph.split("\u2028")).strip()
        for paragraph in root.get_text().split("\u2029")
    )
    return "\n\n".join(filter(None, paragraphs))
