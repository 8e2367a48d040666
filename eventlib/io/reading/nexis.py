"""The articles in an export from Nexis Uni, or from the LexisNexis that came before it."""

import re

from eventlib.io.reading.dates import MONTH
from eventlib.io.records import Record


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\S\n]*(?:{pattern})[^\S\n]*$", re.MULTILINE)


_TOP = "BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|EDITION"
_FOOT = (
    "LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|GRAPHIC|URL|SUBJECT|PERSON|"
    "ORGANIZATION|COMPANY|TICKER|INDUSTRY|GEOGRAPHIC|CITY|STATE|COUNTRY|CORRECTION(?:-DATE)?"
)
_OLD_START = _line(r"\d+ of \d+ DOCUMENTS?")
_OLD_FOOT = _line("(?:LOAD-DATE|LANGUAGE):.*")
_UNI_END, _UNI_BODY = _line("End of Document"), _line("Body")
_UNI_FOOT = _line(r"Classification|Graphic|Correction|Load-Date:.*|[A-Z][a-z]+:.*\(\d+%\).*")
_UNI_TOP = _line(r"Length:\s*[\d,]+ words|Copyright\s.*")
_DATE = re.compile(rf"(?:\w+day,? )?(?:\d\d? )?{MONTH}\.?,? (?:\d\d?, ?)?\d{{4}}", re.IGNORECASE)


def nexis_articles(text: str) -> list[Record]:
    """Nothing, if ``text`` is no such export."""
    if _OLD_START.search(text):
        return [_old_article(part) for part in _OLD_START.split(text)[1:]]
    body = _UNI_BODY.search(text)
    if body and _UNI_TOP.search(text, 0, body.start()):
        *parts, last = _UNI_END.split(text)
        return [_uni_article(part) for part in parts + [last] * (len(_lines(last)) > 2)]
    return []


def _uni_article(part: str) -> Record:
    """Headline, outlet, date, labelled lines, "Body", the text, and more labelled lines."""
    head, body, *_ = *_UNI_BODY.split(part, maxsplit=1), ""
    if (again := _UNI_BODY.search(body)) and _UNI_TOP.search(body, 0, again.start()):
        return {"text": ""}  # A second article, with no "End of Document" before it.
    lines = _lines(re.split(rf"(?im)^[ \t]*(?:Copyright \W*\d|(?:{_TOP}):)", head)[0])
    at = max((at for at, line in enumerate(lines) if at and _DATE.match(line)), default=2)
    has_cover = any(line.startswith(("Job Number:", "Search Terms:")) for line in lines)
    facts = {
        "title": lines[at - 2 if has_cover else 0 : at - 1],
        "source": lines[at - 1 : at],
        "date": lines[at : at + 1],
    }
    return _record(facts, head, _without_foot(_UNI_FOOT.split(body)[0], "\n"))


def _old_article(part: str) -> Record:
    """Outlet, date and edition, headline, LABELLED paragraphs, the text, and more of those."""
    blocks = [block for block in re.split(r"\n\s*\n", part) if block.strip()]
    lines = _lines("\n".join(blocks[:4]))
    date = next(filter(_DATE.match, lines[1:]), None)
    title_at = next((n + 1 for n, block in enumerate(blocks[:4]) if date in _lines(block)), 2)
    is_label = [bool(re.search(rf"(?m)^[ \t]*(?:{_TOP}):", block)) for block in blocks]
    start = next((n for n in range(title_at, len(blocks))[:3] if is_label[n]), title_at + 1)
    while start < len(blocks) and is_label[start]:
        start += 1
    head = "\n".join(blocks[title_at:start])
    title = re.split(rf"(?m)^[ \t]*(?:{_TOP}):", head.replace("HEADLINE:", ""))[0]
    facts = {"title": _lines(title), "source": lines[:1], "date": [date] if date else []}
    body = "\n\n".join(blocks[start:]).strip().removeprefix("BODY:")
    return _record(facts, head, _without_foot(_OLD_FOOT.split(body)[0], "\n\n"))


def _without_foot(body: str, gap: str) -> str:
    """Only at the end is a label sure not to be part of the story."""
    kept = body.split(gap)
    while kept and re.match(rf"\s*(?:(?:{_FOOT}):|Copyright \W*\d|$)", kept[-1], re.IGNORECASE):
        kept.pop()
    return gap.join(kept)


def _record(facts: dict[str, list[str]], head: str, body: str) -> Record:
    for label, value in re.findall(r"(?im)^[ \t]*(byline|section):(.*)", head):
        facts[label.lower()] = value.split()
    return {name: " ".join(parts) for name, parts in facts.items() if parts} | {
        "text": body.strip()
    }


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]
