"""Exports from Factiva, with or without field codes, as the text that their RTF or HTML shows."""

import re

from eventlib.errors import InputError
from eventlib.news.read.exports.layout import (
    Export,
    article_record,
    filled_lines,
    has_prose,
    whole_line,
)
from eventlib.news.records import Record

_END = whole_line(r"(?:AN\s+)?Do[ck]umento? ((?=\w*\d{8})[A-Za-z0-9]{20,32})")
_RESULTS = whole_line(r"Results Found\s+(\d[\d,]{0,12})")
_SUMMARY = whole_line("Search Summary")
_DATE = re.compile(r"\d\d?\.? (?:de )?[^\W\d]{3,10}\.? (?:de )?\d{4}|\w{3,9}\.? \d\d?, \d{4}")
_WORD_COUNT = re.compile(r"[\d,. ]+ (?:words|Wörter|mots|palabras|parole)", re.IGNORECASE)
_TIME = re.compile(r"\d\d?:\d\d\b.{0,12}")
_LANGUAGE = re.compile("English|Englisch|Anglais|Inglés|Inglese|German|Deutsch|French|Français")
_COPYRIGHT = re.compile(r"copyright|©|\(c\)|rights reserved|^distributed by", re.IGNORECASE)
_PAGE_FURNITURE = re.compile(r"(?:Dow Jones|Factiva| )+|Page \d+ of \d+.*|.*\bFactiva, Inc\..*")
_HEAD_CODE = re.compile(
    r"^[^\S\n]*(CLM|SE|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|VOL|LA|CY)(?=\s)", re.MULTILINE
)
_TEXT_CODE = re.compile(r"^[^\S\n]*(LP|TD)(?:[^\S\n]*$|(\t|  | |\xa0))", re.MULTILINE)
# A paragraph may open with "IN" or "ART", so beside its value a code must look like one.
_INDEX_CODE = whole_line(
    r"CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN|(?:CO|IN|NS|RE)\s+\w+ :.*|(?:RF|IPC|IPD|PUB)\s.*"
    r"|(?:CT|ART)(?:\t|  ).*"
)
_INDEX_ORDER = ("CT", "RF", "ART", "CO", "IN", "NS", "RE", "IPC", "IPD", "PUB", "AN")
_MAY_HOLD_PROSE = ("CT", "ART")  # Contacts and captions.
_MOST_HEAD_LINES = 10


def factiva_export(text: str) -> Export | None:
    """Each article ends with a line such as "Document" and its accession number."""
    if "ument" not in text:
        return None
    *pieces, last = _END.split(text)
    parts = zip(pieces[::2], pieces[1::2], strict=True)
    articles = [_article(part, accession) for part, accession in parts]
    if all(isinstance(article, InputError) for article in articles):
        return None
    after = _SUMMARY.split(last)[0]
    if any(map(_WORD_COUNT.fullmatch, filled_lines(after))):  # The file was cut short.
        articles.append(_article(after, ""))
    stated = sum(int(figure.replace(",", "")) for figure in _RESULTS.findall(text))
    return Export(articles, stated or None)


def _article(part: str, accession: str) -> Record | InputError:
    head, body = _head_and_body(part)
    _, *coded = _HEAD_CODE.split(head)
    fields = dict(zip(coded[::2], coded[1::2], strict=True))
    if not {"PD", "SN"} <= fields.keys():
        return _plain_article(part, accession)
    return article_record(
        _without_index(body),
        title=fields.get("HD"),
        source=fields["SN"],
        date=_day(fields["PD"].strip(), accession),
        byline=fields.get("BY"),
        section=fields.get("SE"),
    )


def _head_and_body(part: str) -> tuple[str, str]:
    """LP marks the lead and TD the rest. A "TD" that is set out otherwise than LP is a word."""
    codes = list(_TEXT_CODE.finditer(part))
    if not codes:
        return part, ""
    first, *others = codes
    rest = [code for code in others if (first[1], code[1], code[2]) == ("LP", "TD", first[2])]
    body = part[first.end() :]
    if rest:
        body = part[first.end() : rest[0].start()] + "\n" + part[rest[0].end() :]
    return part[: first.start()], body


def _without_index(body: str) -> str:
    """The index is the last run of codes that are in Factiva's order and head no sentences."""
    end, next_rank = len(body), len(_INDEX_ORDER)
    for line in reversed(list(_INDEX_CODE.finditer(body))):
        code = line[0].split()[0]
        rank = _INDEX_ORDER.index(code)
        if rank >= next_rank or code not in _MAY_HOLD_PROSE and has_prose(body[line.start() : end]):
            break
        end, next_rank = line.start(), rank
    return body[:end]


def _plain_article(part: str, accession: str) -> Record | InputError:
    """Headline, word count, date, time, outlet, its code, language, copyright, and the text."""
    lines = [line for line in filled_lines(part) if not _PAGE_FURNITURE.fullmatch(line)]
    dates = [at for at, line in enumerate(lines[:-1]) if _DATE.fullmatch(line)]
    counted = [at for at in dates if at and _WORD_COUNT.fullmatch(lines[at - 1])]
    if not dates:
        return InputError("a Factiva article should have a line with its date")
    date_at = (counted or dates)[0]
    above = lines[: date_at - 1 if counted else date_at]
    below = lines[date_at + 1 :]
    if _TIME.fullmatch(below[0]):
        del below[0]
    title, byline = _title_and_byline(above[-3:])
    return article_record(
        "\n\n".join(below[_text_start(below) :]),
        title=title,
        source=below[0] if below else None,
        date=_day(lines[date_at], accession),
        byline=byline,
    )


def _title_and_byline(lines: list[str]) -> tuple[str, str]:
    """A section may stand above the headline, and the author below. Neither is labelled."""
    title = max((line for line in lines if not line.startswith("By ")), key=len, default="")
    return title, " ".join(lines[lines.index(title) + 1 :] if title else lines)


def _text_start(lines: list[str]) -> int:
    """``lines`` begin with the outlet. The head ends with the language and the copyright."""
    head = lines[:_MOST_HEAD_LINES]
    for at, line in enumerate(head):
        if _LANGUAGE.fullmatch(line):
            following = "".join(lines[at + 1 : at + 2])
            is_sentence = re.search(r"[.?!\"”]$", following) and not _COPYRIGHT.search(following)
            return at + 1 if is_sentence else at + 2
    return next((at + 1 for at, line in enumerate(head) if at and _COPYRIGHT.search(line)), 2)


def _day(date: str, accession: str) -> str:
    """The month is named in the user's language, but the accession number repeats it in figures.

    >>> _day("7 Mai 2024", "VALPST0020240507ek570001a")
    '2024-05-07'
    """
    written = re.fullmatch(r"(\d\d?)\.? \D+ (\d{4})", date)
    if written:
        day, year = written[1].zfill(2), written[2]
        if figures := re.search(rf"{year}(\d\d){day}", accession):
            return f"{year}-{figures[1]}-{day}"
    return date
