"""The article on a saved web page. trafilatura finds it, and we see to live pages and sidebars."""

import re
import warnings
from copy import deepcopy
from typing import Any

from eventlib.news.read.files import MAX_LINE_CHARACTERS, File, decoded
from eventlib.news.read.markup import laid_out, shown_text
from eventlib.news.records import Record

# Under this many characters trafilatura turns to a cruder reading, which takes in stray lines. Its
# own 250 is longer than a news brief, and a much lower figure lets it stop halfway through one.
_SHORTEST_ARTICLE = 120
# No date is better than a wrong one. The first of January 1970 is a common placeholder.
_DATE_SEARCH: Record = {"extensive_search": False, "original_date": True, "min_date": "1970-01-02"}
# Browsers take the last three for Windows-1252. UTF-16 is shown by its byte-order mark.
_USUAL_ENCODING = re.compile(r"utf.*|(us-)?ascii|iso-?8859-1|latin-?1")
_POST_CLASS = re.compile(r"post|entry|update", re.IGNORECASE)
_SHORTEST_PARAGRAPH = 20


def page_markup(file: File) -> str:
    """The page's HTML, in the encoding that it declares unless it has been saved in UTF-8 since."""
    from bs4.dammit import EncodingDetector

    if file.stated_encoding:
        return file.read(MAX_LINE_CHARACTERS)
    data = file.read_bytes(MAX_LINE_CHARACTERS)
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    if declared and not _USUAL_ENCODING.fullmatch(declared):
        return decoded(data, declared)
    # A page is put together from many sources, and a stray byte in one must not garble the rest.
    return "<".join(map(decoded, data.split(b"<")))


def page_article(markup: str) -> Record:
    """The page's ``text``, and its ``title``, ``date`` and ``source`` if it states them."""
    # Its downloader, which we never use, warns of a missing library for proxies.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        from trafilatura import bare_extraction, load_html
        from trafilatura.settings import Extractor

    settings = Extractor(comments=False, with_metadata=True, date_params=dict(_DATE_SEARCH))
    settings.min_extracted_size = _SHORTEST_ARTICLE
    page, tree = bare_extraction(markup, options=settings), load_html(markup)
    if page is None or isinstance(page, dict) or tree is None:
        return {"text": ""}
    text = laid_out(page.body).removeprefix(f"{page.title}\n\n")
    paragraphs = _paragraphs_of(text, tree)
    posts = _live_posts(paragraphs[0]) if paragraphs else []
    text = _with_posts(text, posts)
    date = _own_date(tree, [*paragraphs, *posts])
    facts = {"title": page.title, "date": date, "source": page.sitename}
    return {**{name: fact for name, fact in facts.items() if fact}, "text": text}


def _paragraphs_of(text: str, tree: Any) -> list[Any]:
    """The page's elements that the article's text came from."""
    found = {_squeezed(paragraph) for paragraph in text.split("\n\n")}
    found = {paragraph for paragraph in found if len(paragraph) >= _SHORTEST_PARAGRAPH}
    return [each for each in tree.iter("p") if _squeezed(each.text_content()) in found]


def _live_posts(paragraph: Any) -> list[Any]:
    """The post that a paragraph is in and those like it, if they stand under one headline."""
    for post in paragraph.iterancestors():
        if post.tag == "body" or post.find(".//h1") is not None:
            break
        if post.tag == "article" or _POST_CLASS.search(_first_class(post)):
            # A list may wrap each post in an item of its own.
            like = post.xpath(f"../{post.tag} | ../self::li/../li/{post.tag}")
            if len(posts := [each for each in like if _is_post_like(each, post)]) > 1:
                return posts
    return []


def _is_post_like(element: Any, post: Any) -> bool:
    """A teaser looks like a post too, but its heading leads to another page."""
    leads_away = "a[@href and not(contains(@href, '#'))]"
    headings = "*[self::h2 or self::h3 or self::h4]"
    is_teaser = element.xpath(f".//{headings}//{leads_away} | .//{leads_away}//{headings} | .//h1")
    is_same_kind = _first_class(element) == _first_class(post)
    return is_same_kind and not is_teaser and element.find(".//p") is not None


def _with_posts(text: str, posts: list[Any]) -> str:
    """The text, and then each post of which it has nothing."""
    known = _squeezed(text)
    for post in posts:
        longest = max((_squeezed(each.text_content()) for each in post.iter("p")), key=len)
        if longest not in known:
            text += "\n\n" + shown_text(deepcopy(post))
    return text


def _own_date(tree: Any, parts: list[Any]) -> str | None:
    """The date in the page's metadata or in the article itself. The rest of ``tree`` is emptied."""
    from htmldate import find_date

    stamp = tree.xpath("string(//meta[@property='article:published_time']/@content)")
    elements = list(tree.iterfind("body//*"))
    own = _own_elements(elements, parts) if parts else set(elements)
    own -= set(tree.xpath("(//aside | //nav)/descendant-or-self::*"))
    for element in elements:
        if element not in own and element.tag not in ("meta", "script"):
            element.attrib.clear()
            element.text = element.tail = None
    day = find_date(tree, **_DATE_SEARCH)
    return str(stamp) if day and stamp.startswith(day) else day


def _own_elements(elements: list[Any], parts: list[Any]) -> set[Any]:
    """Those from the headline to the last paragraph, and the rest of an <article> around them."""
    index_of = {element: index for index, element in enumerate(elements)}
    parts = sorted((part for part in parts if part in index_of), key=index_of.__getitem__)
    if not parts:
        return set(elements)
    first, last = parts[0], parts[-1]
    headline = first.xpath("preceding::h1[1]")
    start = headline[0] if headline else first.getparent()
    if headline and start.getparent() not in first.iterancestors():
        start = start.getparent()  # A header, which may give the date above the headline.
    own = {*elements[index_of.get(start, 0) : index_of[last]], *last.iter()}
    for article in first.xpath("ancestor::article[1]"):
        own.update(article.iter())
    return own


def _first_class(element: Any) -> str:
    return "".join(element.get("class", "").split()[:1])


def _squeezed(text: str) -> str:
    return "".join(text.split())
