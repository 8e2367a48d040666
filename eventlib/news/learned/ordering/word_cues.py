"""What the wording of sentences says about their order, with no help from their sources."""

import re
from collections.abc import Sequence

import numpy as np

from eventlib.text.terms import STOP_WORDS, words

CUES = {
    "names the day": re.compile(
        r"\b((Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[Tt]oday|[Yy]esterday|[Tt]onight)\b"
    ),
    "names a year": re.compile(r"\b(19|20)\d\d\b"),
    "speaks in the first person": re.compile(r"\b(I|[Ww]e|[Mm]y|[Oo]ur|us|me)\b"),
    "needs an antecedent": re.compile(
        r"^\s*[\"“]|^\W*(He|She|They|It|His|Her|Their|Its|This|That|These|Those|Such"
        r"|But|And|However|Meanwhile|Also|Still|Yet|So|Then|Instead|Other|Another)\b"
    ),
}
_NOT_NAMES = STOP_WORDS | {"mr", "mrs", "ms", "dr"}
_NAME = re.compile(r"[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)*")
_INDEFINITE = re.compile(r"\b[Aa]n? (?=(\w+)(?: (\w+))?)")
_DEFINITE = re.compile(r"\b[Tt]he (\w+)")


def cues(sentences: Sequence[str]) -> dict[str, np.ndarray]:
    """Whether each sentence shows each cue, and its length."""
    found = {
        name: np.array([bool(pattern.search(sentence)) for sentence in sentences], dtype=float)
        for name, pattern in CUES.items()
    }
    return found | {"log length": np.log1p([len(words(sentence)) for sentence in sentences])}


def introduces_name(sentences: Sequence[str]) -> np.ndarray:
    """Whether the row's sentence gives in full a name that the column's only shortens.

    >>> introduces_name(["Mr Okoro left.", "They met Ada Okoro."]).tolist()
    [[0.0, 0.0], [1.0, 0.0]]
    """
    full, short = [], []
    for sentence in sentences:
        names = [
            [word for word in name.lower().split() if word not in _NOT_NAMES]
            for name in _NAME.findall(sentence)
        ]
        full.append({name[-1] for name in names if len(name) > 1})
        short.append({name[0] for name in names if len(name) == 1} - full[-1])
    return _overlap(full, short)


def introduces_noun(sentences: Sequence[str]) -> np.ndarray:
    """Whether the row's sentence says "a ferry" and the column's "the ferry"."""
    indefinite = [set().union(*_INDEFINITE.findall(sentence)) for sentence in sentences]
    return _overlap(indefinite, [set(_DEFINITE.findall(sentence)) for sentence in sentences])


def _overlap(rows: Sequence[set[str]], columns: Sequence[set[str]]) -> np.ndarray:
    return np.array([[bool(row & column) for column in columns] for row in rows], dtype=float)
