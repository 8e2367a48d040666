"""What a sentence's wording shows: whether it stands alone, and whether it reports a happening."""

import re
from collections.abc import Sequence

_QUOTE_MARK = re.compile(r"[\"“”]|``|''|^['‘]")
_QUOTED = re.compile(r"(?:``|“|\").*?(?:''|”|\"|$)|(?<!\w)['‘`](?=\w\w\w).*?['’](?!\w)")
_LEANS_BACK = re.compile(
    r"\W*(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|But|And|However|Instead|So|Yet"
    r"|Another|Others|Then|Still|Also|Meanwhile|Both|Such|Nevertheless"
    r"|Even so|Other|Separately|Nor|Or|By contrast|In addition|In fact|For example|Rather)\b"
)
_NOT_LEANING = re.compile(r"This (?:week|month|year|morning|afternoon|evening)\b")
_SOMEONE = re.compile(r"\b(?:he|she|him|his|her)\b")
_PRONOUN_FIRST = re.compile(
    r"(?:On|In|At|By|Over|Asked|Speaking|When|After|Before|As|Earlier|Later|Last|Yesterday|Today"
    r"|[A-Z][a-z]+ed with)\b(?:[^A-Z]|\w+day\b){0,60}?(?:\b(?:he|she|they|his|her)|(?:,|day) it)\b"
)
_OWN_VOICE = re.compile(
    r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|me|us|[Pp]erhaps|[Mm]aybe|surely|ought|seems?"
    r"|[Oo]f course|[Hh]ere)\b|[?!]"
)
_IRREGULAR_PAST = (
    "began|took|came|left|fell|rose|won|lost|met|made|struck|shot|broke|sold|bought|gave|went|led"
    "|held|spoke|wrote|sank|found|said|told|sent|hit|shut|cut|quit|set|put|fled|blew|threw|drew|ran"
    "|swore|withdrew|became|brought|caught|paid|flew|drove|fought|sought|saw|got|grew|spread|swept"
    "|tore|stood|chose|beat|burst|overthrew|upheld|slid|shook|spent|kept|built|heard|stole|dealt"
)
_PARTICIPLE = (
    rf"[a-z]{{2,}}ed|{_IRREGULAR_PAST}|been|begun|taken|come|fallen|risen|broken|given|gone|sunk"
    "|written|spoken|blown|thrown|drawn|withdrawn|become|flown|driven|seen|grown|sworn|chosen"
)
_FINITE_VERB = re.compile(
    rf"""\b(?:
      (?P<perfect>(?:has|have)\ (?:\w+ly\ |now\ |also\ )?(?:{_PARTICIPLE}))
    | (?P<under_way>(?:is|are|was|were)\ (?:\w+\ )?\w+ing|says?)
    | (?P<not_yet>will|would|could|may|might|can|should|must|plans?\ to|hopes?\ to
        | (?:is|are|was|were)\ (?:due|to|set|expected|scheduled|likely))
    | (?P<state>(?:was|were)\ (?!(?:\w+\ )?(?:{_PARTICIPLE}|\w+en|found|hurt)\b))
    | (?P<standing>is|are|has|have|remains?|includes?|does|do|had
        | believes?|fears|makes|leaves|means|thinks?|argues?|wants?|needs|asks)
    | (?<![-\w])(?<!\bthe\ )(?<!\ba\ )(?<!\ban\ )(?<!\bThe\ )(?<!\bA\ )(?<!\bof\ )
      (?P<past>was|were|[a-z]+[^e\W]ed(?<!hundred)|agreed|freed|{_IRREGULAR_PAST})
      (?!-|\ (?:by|through|via)\ (?!\d|[$£€]))
    )\b""",
    re.VERBOSE,
)
_ASIDE = re.compile(r", (?:who|which|whose|where)\b[^,]*,")
_ATTRIBUTION = re.compile(r"\b(?:said|says|told|reported|announced|according to)\b")
_TALLY = re.compile(r"\b(?:toll|ris(?:en|es) to|so far|dead|kill(?:ed|ing)|died|injured|missing)\b")
_FIGURE = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b", re.I)

FEWEST_TO_JUDGE = 12


def is_reporting(sentences: Sequence[str]) -> bool:
    """Whether an article cites others at least as often as it speaks in its own voice.

    A column, a blog or a page of readers' comments does not.
    """
    cited = sum(bool(_ATTRIBUTION.search(text)) for text in sentences)
    own = sum(bool(_OWN_VOICE.search(text)) for text in sentences if not has_quotation(text))
    return cited >= own and (cited > 0 or len(sentences) < FEWEST_TO_JUDGE)


def has_quotation(sentence: str) -> bool:
    return bool(_QUOTE_MARK.search(sentence))


def gives_a_tally(sentence: str) -> bool:
    return bool(_TALLY.search(sentence) and _FIGURE.search(sentence))


def stands_alone(sentence: str) -> bool:
    """Whether it neither points back ("He", "But") nor is a piece of a quotation or aside.

    >>> stands_alone("They fear a monopoly."), stands_alone('"Farmers fear a monopoly.')
    (False, False)
    """
    is_piece = (
        sentence.count('"') % 2
        or sentence.count("“") != sentence.count("”")
        or sentence.count("``") != sentence.count("''")
        or sentence.count("(") != sentence.count(")")
        or sentence.count("-LRB-") != sentence.count("-RRB-")
    )
    return not (is_piece or _leans_back(sentence) or sentence[:1].islower())


def points_back(sentence: str) -> bool:
    """Whether it opens with "He" or "But", or speaks of someone whom it does not name.

    >>> points_back("The defence called her a liar."), points_back("Police say Okoro lost her way.")
    (True, False)
    """
    if _leans_back(sentence) or _PRONOUN_FIRST.match(sentence):
        return True
    has_no_name = sentence[2:] == sentence[2:].lower()
    return bool(has_no_name and _SOMEONE.search(sentence))


def tense(sentence: str) -> str | None:
    """What its first verb tells of: "past", "perfect", "state" (a past one), "under_way", "not_yet"
    or "standing".

    >>> tense("The mill, which opened in 1902, is the town's largest employer.")
    'standing'
    """
    plain = sentence.lower() if sentence.isupper() else sentence
    verb = _FINITE_VERB.search(_ASIDE.sub("", _QUOTED.sub(" ", plain)))
    return verb.lastgroup if verb else None


def _leans_back(sentence: str) -> bool:
    return bool(_LEANS_BACK.match(sentence)) and not _NOT_LEANING.match(sentence)
