"""Split English news text into sentences, by rule, so that nothing is downloaded."""

import re
import unicodedata
from bisect import bisect_left
from itertools import accumulate, pairwise

from eventlib.text.accents import composed
from eventlib.text.lines import line_cuts
from eventlib.text.stops import glued_cuts, stop_cuts

Span = tuple[int, int]

_WIDE_GAP = re.compile(r"(?<=[^\s,;])[ \t]{3,}(?=[A-Z“\"])")
_YEAR_AND_TIME = re.compile(r" [12][09]\d\d ?[,;]? \d\d?[:.]\d\d")
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_TIME_STAMP = re.compile(
    r"(?<!\b[Oo]n )(?<!\S)(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]* ?,? "
    rf"(?:\d\d? {_MONTH}|{_MONTH} \d\d? ?,){_YEAR_AND_TIME.pattern}"
    r"(?: ?[ap]m| ?[AP]M)?+(?: (?:GMT|UTC|BST|CET|[ECMP][SD]?T))?+(?= (?:[A-Z(\"“`]|-LRB-))"
)
"""A page's time of publication, run together with the headline before it and the text after."""


def sentence_spans(text: str) -> list[Span]:
    """The start and end of each sentence. Only white space lies outside them.

    >>> text = "Bridge falls\\nGen. Okoro left at 5 a.m. He was\\nnot hurt.Two others were."
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['Bridge falls', 'Gen. Okoro left at 5 a.m.', 'He was\\nnot hurt.', 'Two others were.']
    """
    plain = composed(text)
    cuts = _cuts(plain.replace("\xa0", " "))
    if plain != text:
        here, there = _decomposed_offsets(text), _decomposed_offsets(plain)
        cuts = [bisect_left(here, there[cut]) for cut in cuts]
    return _trimmed(text, cuts)


def _cuts(text: str) -> list[int]:
    cuts = {0, len(text), *line_cuts(text), *glued_cuts(text)}
    if "   " in text or "\t" in text:
        cuts.update(gap.end() for gap in _WIDE_GAP.finditer(text))
    if _YEAR_AND_TIME.search(text):
        cuts.update(edge for stamp in _TIME_STAMP.finditer(text) for edge in stamp.span())
    for start, end in pairwise(sorted(cuts)):
        cuts.update(start + cut for cut in stop_cuts(text[start:end]))
    return sorted(cuts)


def _decomposed_offsets(text: str) -> list[int]:
    """Where each character starts once accents stand apart: the same for either way of typing."""
    return list(accumulate((len(unicodedata.normalize("NFD", char)) for char in text), initial=0))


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
