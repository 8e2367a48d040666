"""What a sentence's wording shows: whether it stands alone, and whether it reports a happening."""

import re
from collections.abc import Sequence, Set

from eventlib.text.terms import STOP_WORDS

_QUOTE_MARK = re.compile(r"[\"“”]|``|''|^['‘]")
_QUOTED = re.compile(r"(?:``|“|\").*?(?:''|”|\"|$)|(?<!\w)['‘`](?=\w\w\w).*?['’](?!\w)")
_OPENS_QUOTED = re.compile(r"\s*(?:[\"“'‘`])")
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
_VAGUE_REFERENCE = re.compile(
    r"\b(?:[Tt]he|this|that|these|their|\w+day ?['’]s) (?:latest |new )?(?:move|decision|remarks?"
    r"|announcement|comments?|statement|news|report|plan|deal|figures|results?|findings?|warning"
    r"|meeting|measures?|step|changes?|incident|developments?|letter|order|ruling|proposal|claims?"
    r"|estimate|study|latter|documents?|test|procedure|operation|video|images?|post|issue|idea)\b"
    r"(?! (?:of|by|to|that|on|from|into|between|for|with)\b)"
    r"|^The (?:company|firm|group|officials?|agency|two|man|woman|spokes\w+|source)\b(?! of)"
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
_RUN_TOGETHER = re.compile(
    r"(?:[a-z]{2}|\d) (?:The|A|An|It|He|She|They|In|On|As|But|By|There|This|We|What|How|Why"
    r"|At|If|For|After|When|While|Also) "
    r"|[|*•]|\.\.\.|…|https?:|\d (?:hr|min)s? ago"
    r"|\b\d\d?[:.]\d\d ?(?:[ap]m|[AP]M|GMT|BST|ET)? ?[:\]]"
    r"|^[^,]{0,60} ?: (?:``|[\"“])|[a-z] (?:[A-Z]{2,} ){3}|^\W*\d[^a-z]*:"
)
_TIME_STAMP = re.compile(r"\b(?:19|20)\d\d ?[,;]? (?:at )?\d\d?[:.]\d\d\b")
_CAPITAL_AMONG_SMALL = re.compile(r"\b([a-z]+) ([A-Z][a-z]+)(?= [a-z])")
_ENDED = re.compile(r"[.?!”\"]\W*$")
_ATTRIBUTION = re.compile(r"\b(?:said|says|told|reported|announced|according to)\b")
_CAPTION_END = re.compile(r"[A-Z][a-z]+ ?,? [A-Z][a-z]+\.? \d\d? ?, (?:19|20)\d\d\W*$")
_TALLY = re.compile(r"\b(?:toll|ris(?:en|es) to|so far|dead|kill(?:ed|ing)|died|injured|missing)\b")
_FIGURE = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b", re.I)

_BY_VERB = {
    "past": 1.0,
    "perfect": 0.9,
    "state": 0.5,
    "under_way": 0.5,
    "not_yet": 0.25,
    "standing": 0.25,
}
NO_VERB = 0.3
UNFIT = 0.2
"""What is left of a row's fitness for each grave fault."""
AWKWARD = 0.5
"""The same for a lesser one."""
FEWEST_WORDS, MOST_WORDS = 8, 55
MOSTLY_QUOTED = 0.35
FEWEST_TO_JUDGE = 12


def ends_like_a_caption(sentence: str) -> bool:
    """Agencies end a photograph's caption with its date in full, and no "on".

    >>> ends_like_a_caption("Crews lay booms off Cape Lorn June 11, 2024.")
    True
    """
    return bool(_CAPTION_END.search(sentence[-40:]))


def is_reporting(sentences: Sequence[str]) -> bool:
    """Whether an article cites others at least as often as it speaks in its own voice.

    A column, a blog or a page of readers' comments does not.
    """
    cited = sum(bool(_ATTRIBUTION.search(text)) for text in sentences)
    own = sum(bool(_OWN_VOICE.search(text)) for text in sentences if not has_quotation(text))
    return cited >= own and (cited > 0 or len(sentences) < FEWEST_TO_JUDGE)


def sets_another_time(sentence: str) -> bool:
    """Whether it opens with "During", "Before" or the like, and so may not tell of today."""
    return sentence.startswith(("During ", "Before ", "Since ", "When ", "Once ", "Over the "))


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


def row_fitness(sentence: str, common_words: Set[str] = frozenset()) -> float:
    """From 0 to 1: how well it would serve, by itself, as a row of a timeline.

    ``common_words`` are those known to be no names. One with a capital in mid-sentence shows where
    a headline or caption has run into the text.

    >>> row_fitness("The council closed the harbour bridge on Monday after finding cracks.")
    1.0
    >>> row_fitness("But he closed the harbour bridge on Monday after finding cracks.")
    0.2
    """
    unquoted = _QUOTED.sub("", sentence)
    is_quotation = _OPENS_QUOTED.match(sentence) or (
        len(sentence) - len(unquoted) > MOSTLY_QUOTED * len(sentence)
    )
    grave = [
        is_quotation,
        points_back(sentence) or not stands_alone(sentence),
        _OWN_VOICE.search(unquoted),
        not _ENDED.search(sentence[-8:]),
        _TIME_STAMP.search(sentence) or ends_like_a_caption(sentence),
        _RUN_TOGETHER.search(sentence) or _starts_again(unquoted, common_words),
    ]
    length = sum(word[0].isalnum() for word in sentence.split())
    lesser = [_VAGUE_REFERENCE.search(sentence), not FEWEST_WORDS <= length <= MOST_WORDS]
    by_verb = _BY_VERB.get(tense(sentence) or "", NO_VERB)
    return by_verb * UNFIT ** sum(map(bool, grave)) * AWKWARD ** sum(map(bool, lesser))


def _starts_again(sentence: str, common_words: Set[str]) -> bool:
    return any(
        before not in STOP_WORDS
        and not before.endswith(("ed", "ing"))
        and word.lower() in common_words
        for before, word in _CAPITAL_AMONG_SMALL.findall(sentence)
    )


def _leans_back(sentence: str) -> bool:
    return bool(_LEANS_BACK.match(sentence)) and not _NOT_LEANING.match(sentence)
