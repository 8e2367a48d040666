"""The text that HTML shows. Prose that only mentions a tag is not HTML."""

import html
import re
from typing import Any

from eventlib.errors import InputError

_TAGS = re.compile(r"(?:</?([a-zA-Z][\w:-]*)(?:[\s/][^<>]{0,2000})?>)+")
_TEXT_TAG = re.compile(
    r"</(p|div|li|h[1-6]|article|body|span|[abiu]|em|strong|td|blockquote|font)>"
    r"|<(p|br ?/?|(p|a|br|img) \w+=[^<>]+)>",
    re.IGNORECASE,
)
_LINK = re.compile(r"<a href=[^<>]+>[^<]*</a>")
_ENTITY = re.compile(r"&(#\d{2,6}|#x[0-9a-fA-F]{2,5}|amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|.dash);")
_WORD_BEFORE = re.compile(r"[\w,>] +$")
_QUOTED = re.compile(r"""[`"'“‘(]<.*>[`"'”’)]""")
_BLOCK = re.compile(
    "p|div|li|[oud]l|h[1-6r]|blockquote|section|article|header|main|table|caption|t[rdh]|d[dt]|pre"
    "|address|details|summary|center|fieldset|legend|form"
    "|head|list|item|quote|row|cell"  # These are trafilatura's names for some of the others.
)
_NOT_TEXT = (
    "//title|//script|//style|//template|//noscript|//svg|//iframe|//button|//select|//label|//nav"
    "|//aside|//footer|//figure|//figcaption|//dialog|//*[not(self::html or self::body)]"
    "[@hidden or @role='navigation'"
    " or contains(@role, 'dialog') or contains(translate(@style, ' ', ''), 'display:none')]"
)
_PARAGRAPH_BREAK, _LINE_BREAK = "\u2029", "\u2028"


def without_markup(text: str) -> str:
    """Text with no entities, and no tags but those that it mentions, comes back as it is.

    >>> without_markup("It <b>fell</b>."), without_markup("A clerk typed <p> into a form.")
    ('It fell.', 'A clerk typed <p> into a form.')
    """
    if "&" in text and not _has_markup(text):
        # Feeds escape their tags, so some may now come to light.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return fragment_text(text) if _has_markup(text) else text


def fragment_text(markup: str) -> str:
    """As :func:`page_text`, for HTML that may rely on line feeds, or mention a tag unescaped."""
    closed = set(re.findall(r"</([\w:-]+)", markup.lower())) | {"br", "hr", "img", "wbr"}

    def escape_mention(tags: re.Match[str]) -> str:
        is_text = tags[1].lower() not in closed and _is_mention(tags)
        return html.escape(tags[0]) if is_text else tags[0]

    markup = _TAGS.sub(escape_mention, markup)
    if not re.search(r"<(p|br|div)\b", markup, re.IGNORECASE):
        markup = markup.replace("\n", "<br>")
    return page_text(markup.replace("\n\n", "<p></p>"))


def page_text(markup: str) -> str:
    """All the text that a browser shows, less menus, figures and the like."""
    from lxml import etree
    from lxml.html import HTMLParser, document_fromstring

    parser = HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    try:
        root = document_fromstring(f"<html>{markup}".encode(), parser)
    except (etree.LxmlError, UnicodeError) as error:
        raise InputError("the HTML is too damaged to read") from error
    return shown_text(root)


def shown_text(root: Any) -> str:
    """An lxml tree's text, less menus, figures and the like, which are emptied."""
    root.tail = None
    for element in root.xpath(_NOT_TEXT):
        element.clear(keep_tail=True)
    return laid_out(root)


def laid_out(root: Any) -> str:
    """An lxml tree's text: blocks are paragraphs, and other white space is one space."""
    from lxml.etree import iterwalk

    pieces = []
    for event, element in iterwalk(root, events=("start", "end")):
        if _BLOCK.fullmatch(element.tag):
            pieces.append(_PARAGRAPH_BREAK)
        elif element.tag in ("br", "lb") and event == "start":
            pieces.append(_LINE_BREAK)
        pieces.append((element.text if event == "start" else element.tail) or "")
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in paragraph.split(_LINE_BREAK)).strip()
        for paragraph in "".join(pieces).split(_PARAGRAPH_BREAK)
    )
    return "\n\n".join(filter(None, paragraphs))


def _has_markup(text: str) -> bool:
    if "<" not in text:
        return False
    if _LINK.search(text):
        return True
    return any(_TEXT_TAG.search(tags[0]) and not _is_mention(tags) for tags in _TAGS.finditer(text))


def _is_mention(tags: re.Match[str]) -> bool:
    """Whether the tags stand inside a sentence as a word does, or in quotation marks."""
    text, (start, end) = tags.string, tags.span()
    before, after = text[max(start - 9, 0) : start], text[end : end + 9]
    if _QUOTED.fullmatch(before[-1:] + tags[0] + after[:1]):
        return True
    if _WORD_BEFORE.search(before):
        return bool(re.match(r"[,.;:?!)-]|\s+(?![A-Z][^A-Z])[^\s<]", after))
    return not before[-1:].strip() and bool(re.match(" [a-z]", after))
