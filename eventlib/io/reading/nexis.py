"""The articles in an export from Nexis Uni, or from the LexisNexis that came before it."""

import re

from eventlib.io.reading.dates import MONTH
from eventlib.io.records import Record


def _line(pattern: str) -> re.Pattern[str]:
    pattern = pattern.replace(" ", "[ \xa0]")  # Word often has a no-break space.
    return re.compile(rf"^[^\S\n]*(?:{pattern})[^\S\n]*$", re.MULTILINE)


_OLD_START = _line(r"(?:FOCUS - )?\d+ of \d+ DOCUMENTS?")
_OLD_LABEL = _line("(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|EDITION):.*")
_OLD_FOOT = _line("(?:LOAD-DATE|LANGUAGE):.*")
_UNI_END, _UNI_BODY = _line("(?i:End of Document)"), _line("Body|BODY")
_UNI_LABEL = _line(r"(?:Length|Section|Byline|Dateline|Highlight):.*|Copyright \W*\d.*")
_UNI_FOOT = _line(r"Classification|Graphic|Notes|Correction|Load-Date:.*|Subject:.*\(\d+%\).*")
# Only at the end of a text are these sure not to be part of the story.
_LAST = re.compile(
    r"\s*(?:(?:(?:PUBLICATION|DOCUMENT)-TYPE|GRAPHIC|NOTES|URL|SUBJECT|Subject|Language|"
    r"CORRECTION(?:-DATE)?):|[A-Za-z]+:.*\(\d+%\)(?:;|$)|Link to PDF|Copyright \W*\d|$)"
)
_ASIDE = _line(r"Page \d+ of \d+|Copyright \W*\d.*|All Rights Reserved\.?|SHOW:.*")
_DATE = re.compile(rf"(?:\w+day,? )?(?:\d\d? )?{MONTH}\.?,? (?:\d\d?, ?)?\d{{4}}", re.IGNORECASE)


def nexis_articles(text: str) -> list[Record]:
    """Nothing, if ``text`` is no such export. An article that lacks its one body has no text."""
    if _OLD_START.search(text):
        return [_old_article(part) for part in _OLD_START.split(text)[1:]]
    if _uni_body(text):
        *parts, last = _UNI_END.split(text)
        return [_uni_article(part) for part in parts + [last] * (len(_lines(last)) > 2)]
    return []


def _uni_body(text: str) -> re.Match[str] | None:
    body = _UNI_BODY.search(text)
    return body if body and _UNI_LABEL.search(text, 0, body.start()) else None


def _uni_article(part: str) -> Record:
    """Headline, outlet, date, labelled lines, "Body", the text, and more labelled lines."""
    head, body, *_ = *_UNI_BODY.split(part, maxsplit=1), ""
    lines = _lines(_UNI_LABEL.split(head)[0])
    at = max((at for at, line in enumerate(lines) if at and _DATE.match(line)), default=2)
    has_cover = any(line.startswith(("Job Number:", "Search Terms:")) for line in lines)
    title = lines[at - 2 if has_cover else 0 : at - 1]
    pieces = [] if _uni_body(body) else _UNI_FOOT.split(body)[0].split("\n")
    return _record(title, lines[at - 1 : at + 1], head, pieces, "\n")


def _old_article(part: str) -> Record:
    """Outlet, date and edition, headline, LABELLED paragraphs, the text, and more of those."""
    blocks = [block for block in re.split(r"\n\s*\n", _OLD_FOOT.split(part)[0]) if _lines(block)]
    lines = _lines("\n".join(blocks[:4]))
    date = next(filter(_DATE.match, lines[1:]), "")
    title_at = next((n + 1 for n, block in enumerate(blocks[:4]) if date in _lines(block)), 2)
    start = next((n for n, block in enumerate(blocks[:8]) if _OLD_LABEL.search(block)), title_at)
    while start < len(blocks) and _OLD_LABEL.search(blocks[start]):
        start += 1
    head = "\n\n".join(blocks[title_at:start])
    title = re.split(r"(?m)^\s*(?:BYLINE|[A-Z]+S|SECTION|LENGTH):", head.split("HEADLINE:")[-1])[0]
    return _record(_lines(title), [*lines[:1], date], head, blocks[start:], "\n\n")


def _record(title: list[str], origin: list[str], head: str, body: list[str], gap: str) -> Record:
    """``origin`` is the outlet's line and the date's, and ``gap`` joins the pieces of ``body``."""
    while body and _LAST.match(body[-1]):
        body.pop()
    facts = {"title": " ".join(title), **dict(zip(("source", "date"), origin, strict=False))}
    for label, value in re.findall(r"(?im)^[ \t]*(byline|section):(.*)", head):
        facts[label.lower()] = " ".join(value.split())
    text = gap.join(body).strip().removeprefix("BODY:").strip()
    return {name: fact for name, fact in facts.items() if fact} | {"text": text}


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in _ASIDE.sub("", text).split("\n") if line.strip()]
