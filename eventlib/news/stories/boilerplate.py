"""Tell a report's sentences from what a page puts around them: bylines, captions, adverts."""

import re

from eventlib.text.terms import words

FEWEST_WORDS, MOST_WORDS = 4, 120

_AGENCY = r"AP|AFP|Reuters|REUTERS|Getty|EPA|Associated Press|Bloomberg|Shutterstock|Flickr"
_OPENINGS = (
    r"(?:file |ap )?photo(?:graph)?s? ?:|(?:pictured?|image|caption|video|gallery) ?[:|]",
    r"(?:watch|listen|read|more|credit|source|tags|e-?mail|contact|correction) ?[:|]",
    r"(?:figure \d+|table \d+|see also|also read|read \w+|related(?: \w+)?|editor['’]s note) ?[:|]",
    r"file [-–—]|in this .{0,50}\b(?:photo|image)\b|(?:photo|image) (?:by|via|courtesy|credit)",
    r"(?:image|media|photo) (?:caption|copyright)|copyright (?:\(c\)|\d)",
    r"advertisement(?! (?-i:[a-z]))|sponsored(?: content|:)",
    r"enable javascript|(?:buy|shop|order|donate) now",
    r"(?:please )?(?:click|subscribe|sign (?:up|in)|log in|register (?:now|for)|share this)\b",
    r"follow (?!up)|download (?:our|the)|read (?:more|the full)|continue reading|(?:like|join) us",
    r"get (?:the latest|our|breaking|unlimited)|(?:join|support) our",
    r"(?:additional )?(?:reporting|writing|editing|edited|written|posted|compiled) by\b",
    r"(?:first |last )?(?:published|updated|posted|modified)(?: ?:| .{0,30}\d[:.]\d\d)",
    r"this (?:story|article|post|material) (?:was|has been|is|may|will be|first|originally)",
    r"a version (?:of this \w+ )?appear(?:ed|s)\b",
    r"for (?:more|further) (?:information|news|details|stories)",
)
_LABEL = re.compile(rf"[^\w\"“'‘]*(?:{'|'.join(_OPENINGS)})", re.IGNORECASE)
_MARK = re.compile(
    r"©|all rights reserved|contributed (?:to this (?:report|story|article)|reporting)"
    r"|click here|for full coverage\b"
    r"|(?:our|this) (?:\w+ ){0,2}newsletters?\b|to your inbox|\bwe use cookies"
    r"|site uses cookies|your browser|your (?:\w+ )?subscription|free trial today|promo code"
    r"|can be reached at|@(?<=\w@)[\w-]+\.\w|follow (?:us|him|her|me) on|getty images|hide caption"
    r"|(?:this|your) comment (?:was|has been|is)|please turn on javascript|photograph ?: "
    r"|\((?:\w+ )?(?:photo|picture|image)\b|story continues below|contains forward-looking"
)
_TIME = r"\b\d\d?[:.]\d\d(?!\d)"
_STAMP = re.compile(
    rf"(?:last updated|^\W*(?:updated|posted|published))(?: at| on| ?:)?"
    rf"[^a-z]*(?:\w+ ){{0,4}}?[^a-z]*{_TIME}"
    rf"|{_TIME} ?(?:[ap]m )?\|"
    rf"|^\W*(?:\d+ \. )?(?:at )?{_TIME}.{{0,60}}\b(?:19|20)\d\d\b"
    r"(?: ?,.{0,40} wrote ?:| (?!at|in|on|the|an? )\w)"
)
"""A page's or a reader's time stamp, which may have run into the text after it."""
_CREDIT = re.compile(rf"\((?:[^()]*/ ?)?(?:{_AGENCY})(?: ?/[^()]*)?\)\W*$|\b(?:{_AGENCY})/[A-Z]")
_ENDED = re.compile(r"[.?!][\s\"'”’»)\]]*$|[\"”]$")
_LONG_WITHOUT_A_STOP = 18


def reporting_sentences(sentences: tuple[str, ...]) -> list[int]:
    """The places of the sentences that report something.

    A short line with no full stop is a heading or a list's item, unless the article is all such
    lines, as a title or a transcript is.

    >>> reporting_sentences(("By Ada Okoro", "The mill closed on Monday.", "Photo: The mill gate."))
    [1]
    """
    prose = [place for place, text in enumerate(sentences) if _is_prose(" ".join(text.split()))]
    finished = [
        place
        for place in prose
        if _ENDED.search(sentences[place][-8:])
        or len(sentences[place].split()) >= _LONG_WITHOUT_A_STOP
    ]
    return finished or prose


def is_small_print(text: str) -> bool:
    """Whether it is a notice of copyright, an address to write to, a promotion or the like."""
    return bool(_LABEL.match(text) or _MARK.search(text.lower()))


def _is_prose(text: str) -> bool:
    parts, lower = words(text), text.lower()
    if not FEWEST_WORDS <= len(parts) <= MOST_WORDS:
        return False
    is_date_line = len(parts) <= 14 and sum(part.islower() and len(part) > 2 for part in parts) == 0
    if is_date_line and re.search(r"\d:\d\d|\b(?:19|20)\d\d\b", text) and not text.isupper():
        return False
    return not (
        is_small_print(text)
        or (":" in text and _STAMP.search(lower))
        or _CREDIT.search(text[-80:])
        or (len(parts) <= 16 and not text.isupper() and _is_byline(text))
    )


def _is_byline(text: str) -> bool:
    first, *rest = words(text)
    joiners = {"and", "in", "for", "of", "the", "de", "van"}
    return first in ("By", "BY") and all(word[0].isupper() or word in joiners for word in rest)


def headline(sentences: tuple[str, ...]) -> str | None:
    """An article's first line, if it reads as a headline."""
    first = " ".join(sentences[0].split()) if len(sentences) > 1 else ""
    is_unfinished = not _ENDED.search(first) and len(first.split()) < _LONG_WITHOUT_A_STOP
    return sentences[0] if is_unfinished and _is_prose(first) else None
