"""Exports from Nexis Uni, and from the LexisNexis that came before it. One file may mix the two."""

import re

from eventlib.errors import InputError
from eventlib.news.read.exports.layout import (
    Export,
    article_record,
    blocks_of,
    filled_lines,
    has_prose,
    stated_total,
    whole_line,
)
from eventlib.news.read.publication_dates import MONTH
from eventlib.news.records import Record

_OLD_START = whole_line(r"(?:FOCUS - )?\d{1,9} of \d{1,9} DOCUMENTS?")
_OLD_LABEL = whole_line("(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|EDITION):.*")
_OLD_FOOT = whole_line("LOAD-DATE:.*|LANGUAGE:.{0,40}(?<![.!?])")
_UNI_COVER = whole_line(r"Documents? \((\d{1,9})\)")
_UNI_LABEL = whole_line(r"(?:Length|Section|Byline|Dateline|Highlight):.*|Copyright \W*\d.*")
_UNI_BODY = whole_line("Body|BODY")
_UNI_FOOT = whole_line(r"Load-Date:.*|Subject:.*\(\d+%\).*")
_UNI_HEADING = whole_line("Classification|Graphic|Notes|Correction")
_MOST_HEADINGS = 8
_LENGTH = whole_line(r"Length:\s*(\d[\d,]{0,9}) words")
_UNI_END = whole_line("(?i:End of Document)")
# An ordinary article may have a "Section:" and a "Body", but hardly one of these.
_UNI_SIGN = whole_line(r"(?i:End of Document)|Load-Date:.*|Length:\s*[\d,]+ words")
# Only at the end of a text are these sure not to be part of the story.
_LAST = re.compile(
    r"\s*(?:(?:(?:PUBLICATION|DOCUMENT)-TYPE|GRAPHIC|NOTES|URL|SUBJECT|Subject|Language|"
    r"CORRECTION(?:-DATE)?):|[A-Za-z]+:.*\(\d+%\)(?:;|$)|Link to PDF|Copyright \W*\d|$)"
)
_PAGE_NUMBER = whole_line(r"Page \d+ of \d+")
_ASIDE = whole_line(r"Copyright \W*\d.*|All Rights Reserved\.?|SHOW:.*")
_DATE = re.compile(rf"(?:\w+day,? )?(?:\d\d? )?{MONTH}\.?,? (?:\d\d?, ?)?\d{{4}}", re.IGNORECASE)


def nexis_export(text: str) -> Export | None:
    has_old = " DOCUMENT" in text.replace("\xa0", " ") and _OLD_START.search(text)
    if not has_old and not (_has_uni_body(text) and _UNI_SIGN.search(text)):
        return None
    old_count, articles, left_over = 0, list[Record | InputError](), ""
    parts = _UNI_END.split(_PAGE_NUMBER.sub("", text))
    for number, part in enumerate(parts, 1):
        before, *old_parts = _OLD_START.split(part)
        if not old_parts and number < len(parts) or _has_uni_body(before):
            articles.append(_uni_article(before))
        elif not old_parts:
            left_over = before
        for old_part in old_parts:
            articles += _old_and_following(old_part)
        old_count += len(old_parts)
    counters = [re.findall(r"\d+", line) for line in _OLD_START.findall(text)]
    stated_old = stated_total((number, size) for number, size in counters) or 0
    stated_uni = sum(map(int, _UNI_COVER.findall(text))) or len(articles) - old_count
    return Export(articles, stated_old + stated_uni, left_over)


def _has_uni_body(text: str) -> bool:
    body = _UNI_BODY.search(text) if "Body" in text or "BODY" in text else None
    return bool(body and _UNI_LABEL.search(text, 0, body.start()))


def _old_and_following(part: str) -> list[Record | InputError]:
    """Nothing marks where an old article ends, so one from Nexis Uni may follow its foot."""
    old, *rest = _OLD_FOOT.split(part, maxsplit=1)
    if rest and _has_uni_body(rest[0]):
        return [_old_article(old), _uni_article(rest[0], follows_other_lines=True)]
    return [_old_article(old)]


def _uni_article(part: str, *, follows_other_lines: bool = False) -> Record | InputError:
    """Headline, outlet, date, labelled lines, "Body", the text, and more labelled lines."""
    head, *body = _UNI_BODY.split(part, maxsplit=1)
    if not body or _has_uni_body(body[0]):
        return InputError("a Nexis article should have one body")
    lines = filled_lines(_UNI_LABEL.split(_ASIDE.sub("", head))[0])
    dates = [at for at, line in enumerate(lines) if at and _DATE.match(line)] or [2]
    has_cover = any(line.startswith(("Job Number:", "Search Terms:")) for line in lines)
    date_at = dates[-1]
    title_at = date_at - 2 if follows_other_lines or has_cover or len(dates) > 1 else 0
    origin = dict(zip(("source", "date"), lines[date_at - 1 :], strict=False))
    text = "\n".join(_without_last_labels(_uni_text(head, body[0]).split("\n")))
    title = " ".join(lines[title_at : date_at - 1])
    return article_record(text, title=title, **origin, **_labelled(head))


def _uni_text(head: str, body: str) -> str:
    """The body up to a heading such as "Graphic", unless the story goes on after that line.

    A caption reads like the story itself, so there the article's stated length decides.
    """
    text, length = _UNI_FOOT.split(body)[0], _LENGTH.search(head)
    ends = [heading.start() for heading in _UNI_HEADING.finditer(text)][-_MOST_HEADINGS:]
    last = next((end for end in ends if not has_prose(text[end:])), len(text))
    if length:
        stated = int(length[1].replace(",", ""))
        ends = [*(end for end in ends if end < last), last]
        last = min(ends, key=lambda end: abs(len(text[:end].split()) - stated))
    return text[:last]


def _old_article(part: str) -> Record:
    """Outlet, date and edition, headline, LABELLED paragraphs, and the text."""
    blocks = [block for block in blocks_of(part) if _ASIDE.sub("", block).strip()]
    top = [filled_lines(_ASIDE.sub("", block)) for block in blocks[:4]]
    source, *others = [line for lines in top for line in lines] or [""]
    date = next(filter(_DATE.match, others), "")
    title_at = next((at + 1 for at, lines in enumerate(top) if date in lines), 2)
    labels_at = (at for at, block in enumerate(blocks[:8]) if _OLD_LABEL.search(block))
    text_at = next(labels_at, title_at)
    while text_at < len(blocks) and _OLD_LABEL.search(blocks[text_at]):
        text_at += 1
    head = _ASIDE.sub("", "\n\n".join(blocks[title_at:text_at]))
    title = re.split(r"(?m)^\s*(?:BYLINE|[A-Z]+S|SECTION|LENGTH):", head.split("HEADLINE:")[-1])[0]
    text = "\n\n".join(_without_last_labels(blocks[text_at:])).strip().removeprefix("BODY:")
    return article_record(text, title=title, source=source, date=date, **_labelled(head))


def _without_last_labels(pieces: list[str]) -> list[str]:
    while pieces and _LAST.match(pieces[-1]):
        pieces.pop()
    return pieces


def _labelled(head: str) -> dict[str, str]:
    found = re.findall(r"(?im)^[ \t]*(byline|section):(.*)", head)
    return {label.lower(): value for label, value in found}
