"""A record's running text: markup taken out, and several articles told apart."""

import re
from itertools import pairwise

from eventlib.news.read.entries import MAX_ARTICLE_CHARACTERS, Entries, Entry, Fault
from eventlib.news.read.markup import without_markup
from eventlib.news.read.options import Options

# What may stand between articles, and how often it must occur to suggest several.
_SIGNS = {
    r"\|{3,}": 1,
    r"^[-_=*#~]{3,} *$": 1,
    r"\f": 1,
    r"^HD\s": 2,
    r"^ *(Do[ck]ument|Article|Record) \d+( \w+ \d+)?\W*$": 2,
    r"^(Title|TITLE|Headline|HEADLINE):": 2,
    r"^Document [A-Za-z0-9]{20,} *$": 2,
    r"^End of Document *$": 2,
}
_ONCE_AN_ARTICLE = re.compile(
    r"^ *(?:(By) [A-Z]\w+ [A-Z].{0,40}$|(?i:(byline|author|full text|date|source|length)):"
    r"|(Copyright|©) .{0,4}\d{4}|[\d,]+ ([Ww]ords)$|.{0,40}(\()(?:AP|Reuters|AFP)\) ?[-–—])",
    re.MULTILINE,
)
# How the lines above begin. This one quick search spares most texts all the others.
_ANY_SIGN = re.compile(
    r"\n(?:[-_=*#~]{3}|.{0,40}\((?:AP|Reuters|AFP)\)| *(?:[\d,]+ [Ww]ords|©|(?i:HD|By|Do[ck]ument"
    r"|Article|Record|Title|Headline|End of|author|full text|date|source|length|Copyright)))"
)
_CUT_SHORT = re.compile(r"\[\+?\d+ chars\]|\[(…|\.\.\.)\]\s*$")


def text_entries(entry: Entry | Fault, options: Options) -> Entries:
    record = entry.record if isinstance(entry, Entry) else {}
    text = record.get("text") if record.get("sentences") is None else None
    if isinstance(entry, Fault) or not isinstance(text, str):
        yield entry
        return
    place = entry.place
    parts = _parts(text, options.split_on) if options.split_on else [text]
    if len(parts) > 1:
        notice = f"--split-on made {len(parts):,} articles of it; any header lines stay in them"
        options.tell(place, notice, topic="split")
    elif options.split_on and parts == [text]:
        options.tell(place, "--split-on matches nothing here", topic="not split")
    elif not options.split_on and (advice := _advice(text[:MAX_ARTICLE_CHARACTERS])):
        notice = f"read as one article, but it looks like several; if so, pass --split-on {advice}"
        options.tell(place, notice, topic="several")
    for number, part in enumerate(parts, 1):
        is_huge = len(part) > 10 * MAX_ARTICLE_CHARACTERS
        shown = part if is_huge else Entry(place, part).apply(without_markup)
        if isinstance(shown, Fault):
            yield shown
            continue
        if shown != part:
            options.tell(place, "the text holds HTML, which was taken out")
        if _CUT_SHORT.search(shown[-30:]):
            options.tell(place, "the text was cut short by its source, so events will be missing")
        name = {"id": f"{record['id']}-{number}"} if len(parts) > 1 and record["id"] else {}
        yield Entry(place, {**record, **name, "text": shown})


def _parts(text: str, pattern: str) -> list[str]:
    """``pattern`` is plain text if it occurs as such, or if it makes no sense as an expression."""
    try:
        is_plain = pattern in text or bool(re.fullmatch(pattern, ""))
    except re.error:
        is_plain = True
    if is_plain:  # Five dashes stand for a rule of any length.
        pattern = re.escape(pattern) + ("+" if len(set(pattern)) == 1 else "")
    cuts = [match.span() for match in re.finditer(pattern, text, re.MULTILINE)]
    if not cuts:
        return [text]
    spans = pairwise([(0, 0), *cuts, (len(text), 0)])
    parts = (
        text[start:end].replace("NEWLINE_CHAR", "\n").strip() for (_, start), (end, _) in spans
    )
    return [part for part in parts if any(map(str.isalnum, part))] or [""]


def _advice(text: str) -> str | None:
    if not _ANY_SIGN.search(f"\n{text}") and "|||" not in text and "\f" not in text:
        return None
    for pattern, least in _SIGNS.items():
        parts = _parts(text, pattern) if len(re.findall(pattern, text, re.M)) >= least else []
        # A rule under a headline leaves no sentence above it.
        if sum(bool(re.search(r"\w[.!?]", part)) for part in parts) > 1:
            return f"'{pattern}'"
    marks = _ONCE_AN_ARTICLE.findall(text)
    return "with what stands between them" if len(marks) > len(set(marks)) else None
