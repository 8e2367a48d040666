"""The part of a sentence that is prose, without the dateline, heading, byline or stamp before it.

A page's lines often run together, since only the last has a full stop. Each pattern here matches
the end of such a line. Where it is not plain that a line ends, nothing is cut.
"""

import re
from typing import NamedTuple

FEWEST_WORDS = 5
"""A cut that leaves fewer words is not made."""
LONGEST_HEADER, LONGEST_CREDIT = 600, 100

_OPEN, _CLOSE = r"(?:\(|-LRB- )", r"(?:\)| -RRB-)"
_DASH = r"(?:--?|[–—―])"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6}\.?"
_DAY = rf"(?:{_WEEKDAY} ?,? )?(?:{_MONTH} \d\d?|\d\d? {_MONTH})"
_DATE = rf"{_DAY} ?,? \d{{4}}"
_ZONE = r"(?:GMT|BST|UTC|CES?T|IST|[ECMP][DS]?T|UK(?: time)?)\b"
_TIME = rf"\d\d?[:.]\d\d(?: ?[AaPp]\.?[Mm]\b\.?)?(?: {_ZONE})?"
_NAME = r"[A-Z][\w'’.-]*"
# These look like datelines, but say what kind of text follows, or whose word it is.
_LABEL = r"(?:PHOTO|PICTURE|IMAGE|CAPTION|FILE|VIDEO|WATCH|READ|RELATED|CORRECTION|SPONSOR|POLICE)"
_TOWN = rf"(?!{_LABEL})[A-ZÀ-Þ][A-ZÀ-Þ.'’-]{{2,}}(?:(?: |\\?/)[A-ZÀ-Þ][A-ZÀ-Þ.'’-]+){{0,5}}"
_REGION = rf"(?: ?, {_NAME}(?: {_NAME}){{0,2}}(?: \.)?)?"
_AGENCY = (
    r"(?:AP|AFP|PA|EPA|UPI|CNN|Reuters|REUTERS|Getty(?: Images)?|Corbis|Alamy|Bloomberg|Xinhua"
    r"|Associated Press|Rex Features|Guardian)"
)
_OUTLET = rf"{_OPEN}[A-Z][\w&./\\ -]{{1,30}}?{_CLOSE}"
_JOB = r"(?:[Cc]orrespondent|[Ee]ditor|[Rr]eporter|[Ww]riters?|BBC News|CNN|Associated Press)"
_PERSON = rf"{_NAME}(?: {_NAME}){{1,2}}"
_PROSE = r"(?=[\"“‘'`]* ?[A-ZÀ-Þ\d])"

_AT_THE_START = (
    rf"(?:{_AGENCY} )?{_TOWN}{_REGION}(?: ?, {_DAY})? ?(?:{_OUTLET} ?:?|{_DASH}(?= )|--|[—|])",
    rf"{_TOWN}{_REGION}(?: ?, {_DAY})?:(?= )(?!.*\b(?:I|[Ww]e|[Yy]ou)\b)",  # not a speaker
    rf"(?:{_NAME}(?: {_NAME}){{0,2}}{_REGION}(?: ?, {_DAY})? )?{_OUTLET} ?(?:{_DASH}|:)",
    rf"{_NAME}(?: {_NAME})? ?, [A-Z][a-z]{{1,4}}\. {_DASH}",
    rf"{_OPEN}{_AGENCY}{_CLOSE}|{_DASH}(?= )|\\?\*|[•|]",
    rf"B[Yy] {_PERSON}(?: (?:and|&) {_PERSON})?"
    rf"(?: ?,? (?:[\w-]+ ){{0,4}}?{_JOB}(?: ?,? {_JOB})?| ?[|–—]|(?= {_TOWN} ))",
    rf"(?:(?:Last )?(?i:updated|published|posted)(?: at| on)? ?:? )?"
    rf"(?:{_DATE} ?[,|]? (?:at )?{_TIME}|{_TIME} ?,? (?:on )?{_DATE}|{_DATE} ?(?:\||{_DASH}))",
    rf"(?:(?:Last )?(?i:updated|published|posted)(?: at| on)? ?:? )(?:{_DATE}|{_TIME})",
    rf"{_TIME} ?(?:[:|]|{_DASH})",
    rf"\d\d? {_MONTH} \d\d {_TIME}",
    rf"{_OPEN}(?:Updated? {_TIME}[^()]{{0,70}}?|{_DATE}){_CLOSE}(?: -RRB-|\))?",
    rf"{_NAME}(?: {_NAME}){{0,2}} \|",
    r"''(?= )",  # Tokenised text leaves the close of a quotation to the next sentence.
)
_HEADER = re.compile(rf"(?:{'|'.join(f'(?:{each})' for each in _AT_THE_START)})[\s:–—-]*")
_AFTER_A_HEADING = (
    rf"{_OPEN}{_AGENCY}{_CLOSE} ?{_DASH}+",
    rf"(?<=\s){_TOWN}{_REGION} (?:{_OUTLET} ?{_DASH}+|\|)",
    rf"Photo(?:graph)? ?: (?:[^:]{{0,60}}?(?:/|for the ))?{_AGENCY}(?:\\?/{_AGENCY})*(?![\w\\/])",
    rf"{_DATE} ?,? \d\d?[:.]\d\d(?: ?[ap]m)? {_ZONE}",
    rf"(?<=[a-z] )By {_PERSON} ?,? (?:[\w-]+ ){{0,3}}?{_JOB}(?: ?,? BBC News)?",
)
_HEADING = re.compile(rf"(?:{'|'.join(_AFTER_A_HEADING)})\s*{_PROSE}")
_MAY_HAVE_A_HEADING = re.compile(r"[:|(]|-LRB-|By |\d\.\d\d ")
_OPENS_AGAIN = re.compile(
    r" (?=(?:The|An?|It|There|This|These|In|On|As|After|At|More than) (?:[a-z]{2}|U[SKN] |EU ))"
)
_ENDS_NO_HEADING = re.compile(
    r"an?|the|and|or|but|of|in|on|at|to|for|from|by|with|as|that|is|was|said|says|told|called"
    r"|(?:en)?titled|named|type|class|grade|group|plan|hepatitis|influenza|vitamin|category|book"
    r"|film|song|album|show|play|novel|series|report|article|essay|poem|headline|slogan|.*\W",
    re.IGNORECASE,
)
# A bare agency's credit at the end stays, as it is the sign of a caption.
_CREDIT = re.compile(rf"(?<=[.!?\"”])\s*{_OPEN}Reporting by [^()]*{_CLOSE}\W*$")
_OPENS_PROSE = re.compile(_PROSE)


class Span(NamedTuple):
    start: int
    end: int


def clean_span(sentence: str) -> Span:
    """Where the sentence's own words start and end.

    >>> clean_span("LORN, May 4 (Reuters) - The mill closed on Monday.")
    Span(start=24, end=50)
    """
    credit = _CREDIT.search(sentence, max(len(sentence) - LONGEST_CREDIT, 0))
    end = credit.start() if credit else len(sentence)
    top = sentence[:LONGEST_HEADER]
    headings = _HEADING.finditer(top) if _MAY_HAVE_A_HEADING.search(top) else ()
    cuts = [0, *(heading.end() for heading in headings)]
    while header := _HEADER.match(top, cuts[-1]):
        cuts.append(header.end())
    cuts += [gap.end() for gap in _OPENS_AGAIN.finditer(top, cuts[-1]) if _ends_a_line(top, gap)]
    for start in reversed(cuts[1:]):
        if _OPENS_PROSE.match(sentence, start) and len(sentence[start:end].split()) >= FEWEST_WORDS:
            return Span(start, end)
    return Span(0, end)


def clean(sentence: str) -> str:
    """
    >>> clean("Mill to shut after a century The owners gave notice on Monday.")
    'The owners gave notice on Monday.'
    """
    start, end = clean_span(sentence)
    return sentence[start:end]


def _ends_a_line(text: str, gap: re.Match[str]) -> bool:
    """Whether a heading ends at this gap, which comes before "The" or the like with a capital."""
    before = text[: gap.start()].split()
    if len(before) < 2 or _ENDS_NO_HEADING.fullmatch(before[-1]):
        return False
    is_quoted = any(mark in text[: gap.start()] for mark in ('"', "“", "``"))
    is_a_letter = text.startswith("A ", gap.end()) and not before[-1].islower()
    return not (is_quoted or is_a_letter)
