"""Split English text into sentences."""

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

_PARAMETERS = PunktParameters()
_PARAMETERS.abbrev_types = {"mr", "mrs", "ms", "dr", "inc", "corp", "u.s", "a.m", "p.m", "e.g"}
_PUNKT = PunktSentenceTokenizer(_PARAMETERS)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence in ``text``."""
    return list(_PUNKT.span_tokenize(text))
