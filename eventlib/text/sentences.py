"""Split English news text into sentences.

NLTK's Punkt judges each full stop, from the word lists below, so nothing is downloaded. Around it
stands what Punkt does not know: which line breaks end a sentence, and a missing space.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

Span = tuple[int, int]

# These stand before a name, so they never end a sentence.
_TITLES = """mr mrs ms messrs dr prof rev fr hon gen lt col maj capt cmdr cdr adm brig sgt cpl pvt
pfc spc det insp supt ofc dep sen sens gov pres atty amb cllr mt"""
# These end a sentence only before one of the starters.
_ABBREVIATIONS = """u.s u.s.a u.k u.n e.u u.a.e d.c l.a n.y n.j n.c s.c n.h n.m n.d s.d r.i w.va
f.b.i c.i.a a.m p.m e.g i.e a.k.a ph.d m.d etc vs approx est inc corp co ltd bros dept govt univ
assn jr sr st ave blvd rd hwy ft rep reps jan feb apr aug sep sept oct nov dec tue tues thu thurs
fri ala ariz calif colo conn fla ga kan ky md mich minn mo mont neb nev okla tenn va vt wis wyo"""
# These are also plain words, so they count as abbreviations only before a number.
_BEFORE_A_NUMBER = "no nos art fig vol pp sec ch ext tel mar jun jul"
_STARTERS = "the he she it they we there but however meanwhile his her their its these those"
# In text that is all capitals, these would split "3 A.M. ON MONDAY".
_CAPITALISED_STARTERS = """a an this that in on at as by for from after before when while if and so
yet no one some many most all both another according although police officials authorities you our
two three four five six seven eight nine ten several witnesses"""

_CLOSERS = "\"'”’»)\\]"
_FALSE_STOP = re.compile(
    rf"\b(?i:{'|'.join(_TITLES.split())})\."
    r"|(?<=, )(?:Ill|Miss|Mass|Wash|Ore|Pa|La|Ind|Del|Ark)\.(?! [A-Z])"
    r"|\.(?=\s{1,2}\([A-Z]\w{1,15}\)\s{0,2}[-–—])"  # a dateline, before its agency
    r"|(?<=\.[A-Z])\.(?=\s{1,2}[a-z])|\.(?=\])"
    r"|(?:^|(?<=[.:?!\n]\s))\d{1,2}\.(?= [A-Z])"  # the number of an item in a list
    rf"|[?!](?=[{_CLOSERS}]?\s{{1,2}}[a-z])|\.(?=[{_CLOSERS}]\s{{1,2}}[a-z])"
    rf"|[.?!](?=[{_CLOSERS}]?[,;])"
)
_GLUED_STOP = re.compile(r"(?<![^\s(\"“])([^\W_]+)[.?!][”’\"]?(?=([A-Z][A-Za-z]*)[\s,'’])")
_LINE = re.compile(r"\S(?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")
_WIDE_GAP = re.compile(r"(?<=[^\s,;])[ \t]{3,}(?=[A-Z“\"])")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r|[\f\u2029]")
_FINISHED = re.compile(rf"[.?!][{_CLOSERS}]{{0,3}}$")
_UNFINISHED = re.compile(r"(?:,|\b(?:a|an|the|of|and|or|to|by|with|from|said))$")
_BYLINE = re.compile(r"(?:By|BY) [A-Z][\w.'’-]*(?: (?:and|[A-Z][\w.,'’-]*)){1,8}$")
_OPENING = re.compile(r"[A-Z]{3}[^()]{0,40}\(\w+\) ?[-–—]|[•*] |(?:Photo|PHOTO|Caption|Image):")
_WIDEST_WRAP, _NARROWEST_WRAP = 132, 30


def _punkt(starters: str) -> PunktSentenceTokenizer:
    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    parameters.collocations = {(word, "##number##") for word in _BEFORE_A_NUMBER.split()}
    parameters.sent_starters = set(starters.split())
    parameters.ortho_context = Counter()  # The default would keep every word that it is asked for.
    return PunktSentenceTokenizer(parameters)


_PUNKT, _PUNKT_FOR_CAPITALS = _punkt(f"{_STARTERS} {_CAPITALISED_STARTERS}"), _punkt(_STARTERS)
_SHORT_FORMS = frozenset(f"{_TITLES} {_ABBREVIATIONS}".split())
_STARTING_WORDS = frozenset(f"{_STARTERS} {_CAPITALISED_STARTERS}".split())


def sentence_spans(text: str) -> list[Span]:
    """The start and end of each sentence. Only white space lies outside them.

    >>> text = "Bridge falls\\nGen. Okoro left at 5 a.m. He was\\nnot hurt.Two others were."
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['Bridge falls', 'Gen. Okoro left at 5 a.m.', 'He was\\nnot hurt.', 'Two others were.']
    """
    text = text.replace("\xa0", " ")
    cuts = {0, len(text), *_line_cuts(text), *_glued_cuts(text)}
    cuts.update(gap.end() for gap in _WIDE_GAP.finditer(text))
    masked = _FALSE_STOP.sub(lambda stop: stop[0][:-1] + "_", text)
    for start, end in pairwise(sorted(cuts)):
        block = re.sub(r"\s", " ", masked[start:end])
        punkt = _PUNKT_FOR_CAPITALS if block.isupper() else _PUNKT
        cuts.update(start + first for first, _ in punkt.span_tokenize(block))
    return _trimmed(text, sorted(cuts))


def _trimmed(text: str, cuts: list[int]) -> list[Span]:
    """The pieces between cuts, less their margins. Stray punctuation joins the sentence before."""
    spans: list[Span] = []
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if not piece.strip():
            continue
        first, last = end - len(piece.lstrip()), start + len(piece.rstrip())
        if spans and not any(map(str.isalnum, piece)):
            first = spans.pop()[0]
        spans.append((first, last))
    return spans


def _glued_cuts(text: str) -> Iterator[int]:
    """Where the space after a stop is missing, sparing names such as Trojan.Agent and Dr.Web."""
    for match in _GLUED_STOP.finditer(text):
        before, after = match.groups()
        is_word = len(before) > 1 and before.lower() not in _SHORT_FORMS
        if is_word and (after.lower() in _STARTING_WORDS or before.islower() and after.istitle()):
            yield match.end()


def _line_cuts(text: str) -> Iterator[int]:
    """The starts of lines that begin afresh, as opposed to continuing a hard-wrapped line."""
    neighbours = []
    for upper, lower in pairwise(_LINE.finditer(text)):
        if _BLANK_LINE.search(text, upper.end(), lower.start()):
            yield lower.start()
        else:
            neighbours.append((upper[0], lower[0], lower.start()))
    width = _wrap_width([(line, following) for line, following, _ in neighbours])
    for line, following, start in neighbours:
        stands_apart = _is_byline(line, width) or _is_byline(following, width)
        continues = _runs_on(line, following) or width and _is_full(line, following, width)
        if stands_apart or _OPENING.match(following) or not continues:
            yield start


def _is_byline(line: str, width: int | None) -> bool:
    is_short = len(line) < 0.7 * (width or _WIDEST_WRAP)
    return is_short and not line.endswith(".") and bool(_BYLINE.match(line))


def _runs_on(line: str, following: str) -> bool:
    return following[0].islower() or bool(_UNFINISHED.search(line[-10:]))


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would have come near the margin, which may be ragged."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > 0.85 * width


def _wrap_width(neighbours: list[tuple[str, str]]) -> int | None:
    """The width to which the lines were wrapped, if they were."""
    unfinished = [pair for pair in neighbours if not _FINISHED.search(pair[0][-4:])]
    width = max((len(pair[0]) for pair in unfinished if _runs_on(*pair)), default=0)
    if not width:
        # Capitals give no sign of running on, but wrapping leaves most lines full and unfinished.
        width = max((len(line) for pair in neighbours for line in pair), default=0)
        if sum(_is_full(*pair, width) for pair in unfinished) <= max(1, len(neighbours) / 2):
            return None
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP else None
