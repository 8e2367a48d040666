"""Exports from ProQuest as text: a rule between articles, and a label on each field."""

import re

from eventlib.news.read.exports.layout import (
    Export,
    article_record,
    blocks_of,
    filled_lines,
    has_prose,
    stated_total,
    whole_line,
)
from eventlib.news.records import Record

_COUNTER = whole_line(r"Document (\d[\d,]{0,9}) of (\d[\d,]{0,9})")
_BETWEEN = whole_line(r"_{40,}|Document \d[\d,]* of \d[\d,]*")
_RULE = whole_line("_{40,}")
_CLOSING = whole_line(r"(?:ProQuest document ID|Publication title):.*")
_SIGN = whole_line(r"(?:ProQuest document ID|Publication (?:title|info)):.*")
_FULL_TEXT = re.compile(r"^[^\S\n]*Full [Tt]ext:", re.MULTILINE)
_FIELD = re.compile(r"^[^\S\n]*([A-Za-z][A-Za-z /]{1,40}):(.*)", re.MULTILINE)
_FIELD_AFTER_TEXT = re.compile(
    r"\s*(?:Subject|Business indexing term|Location|People|Company ?/ ?organization|Ethnicity"
    r"|Classification|Identifier ?/ ?keyword|Title|Author|Publication \w+|URL|Links|Pages|Section"
    r"|Publisher|Source type|Document \w+|ProQuest document ID|Copyright|Last updated|Database):"
)
_CREDIT = re.compile(r"\n\s*(?:Credit|CREDIT):(.*)\s*$")
_NO_TEXT = re.compile(r"\s*(?:Not|None) available\.?\s*")
_CITED_DATE = re.compile(r"\d\d? [A-Z][a-z]{2,8} \d{4}")


def proquest_export(text: str) -> Export | None:
    text = text.replace("\xa0", " ")
    if "Publication " not in text and "ProQuest document ID:" not in text:
        return None
    has_layout = (
        "ProQuest document ID:" in text or _BETWEEN.search(text) and _FULL_TEXT.search(text)
    )
    if not has_layout or not _SIGN.search(text):
        return None
    parts = [part for part in _parts(text) if _SIGN.search(part) or _FULL_TEXT.search(part)]
    return Export([_article(part) for part in parts], stated_total(_COUNTER.findall(text)))


def _parts(text: str) -> list[str]:
    """What stands between counters and rules, but for a rule inside an article's text."""
    parts: list[str] = []
    for counted in _COUNTER.split(text)[::3]:
        open_at = None  # Where the article starts whose closing fields are still to come.
        for piece in _RULE.split(counted):
            parts.append(piece)
            if _FULL_TEXT.search(piece) or "Publication info:" in piece:
                has_text = _FULL_TEXT.search(piece)
                is_open = has_text and not _CLOSING.search(piece, has_text.end())
                open_at = len(parts) - 1 if is_open else None
            elif open_at is not None and _CLOSING.search(piece):
                parts[open_at:], open_at = ["\n".join(parts[open_at:])], None
    return parts


def _article(part: str) -> Record:
    """The headline, some fields, "Full text:" and its paragraphs, and more fields."""
    head, *rest = _FULL_TEXT.split(part, maxsplit=1)
    blocks = blocks_of("".join(rest))
    end = _text_end(blocks)
    labelled = _FIELD.findall("\n".join([head, *blocks[end:]]))
    fields = {label.lower(): value.strip() for label, value in labelled}
    text = "\n\n".join(blocks[:end])
    if credit := _CREDIT.search(text):
        text = text[: credit.start()]
        fields.setdefault("author", credit[1])
    citation = fields.get("publication info", "")  # "Valley Post ; Oakby. 25 Mar 2021: 4."
    cited_date = _CITED_DATE.search(citation)
    outlet = fields.get("publication title") or citation
    return article_record(
        "" if _NO_TEXT.fullmatch(text) else text,
        title=fields.get("title") or "".join(filled_lines(head)[:1]),
        source=re.split(r";| \[", outlet)[0],
        date=fields.get("publication date") or (cited_date[0] if cited_date else None),
        byline=fields.get("author"),
        section=fields.get("section"),
    )


def _text_end(blocks: list[str]) -> int:
    """The fields are the last run of labelled blocks. The story may have "Location:" lines too."""
    known = [at for at, block in enumerate(blocks) if _FIELD_AFTER_TEXT.match(block)]
    closing = [at for at in known if _CLOSING.search(blocks[at])] or known
    if not closing:
        return len(blocks)
    start = closing[-1]
    if not _CLOSING.search(blocks[start]) and not all(map(_FIELD.match, blocks[start:])):
        return len(blocks)
    while start and _FIELD.match(blocks[start - 1]):
        start -= 1
    is_field = (at for at in known if at >= start and not has_prose(blocks[at].split("\n")[0]))
    return next(is_field, len(blocks))
