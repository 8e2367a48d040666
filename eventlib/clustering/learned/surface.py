"""What can be read off an article's words without any model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from eventlib.clustering.similarity import row_cosines, term_counts
from eventlib.text.terms import STOP_WORDS, stem, words

_WORD_LISTS = {
    "date": "monday tuesday wednesday thursday friday saturday sunday yesterday today january "
    "february march april june july august september october november december",
    "number": "two three four five six seven eight nine ten dozen hundred thousand million billion",
    "elsewhere": "last previous previously earlier ago another other similar separate also recent "
    "recently past since year years",
    "hypothetical": "if can could may might would will should often typically usually you your",
    "present": "is are",
    "past": "was were had",
}
_LISTED = {kind: frozenset(listed.split()) for kind, listed in _WORD_LISTS.items()}
_YEAR, _QUOTE = re.compile(r"(19|20)\d\d"), re.compile('["“”]')


@dataclass(frozen=True)
class Surface:
    """``tokens`` are stems, stop words included, with every number as "0". ``mentions`` has a
    sentence-by-item matrix for names, numbers and dates, and ``cues`` a value for each sentence."""

    tokens: list[list[str]]
    cosine: np.ndarray
    rare_cosine: np.ndarray
    mentions: dict[str, np.ndarray]
    cues: dict[str, np.ndarray]


def tokens_of(lowered: Sequence[str]) -> list[str]:
    return ["0" if word[0].isdigit() else stem(word) for word in lowered]


def read_surface(sentences: Sequence[str]) -> Surface:
    cased = [words(sentence) for sentence in sentences]
    lowered = [[word.lower() for word in sentence] for sentence in cased]
    present = _presence([[stem(w) for w in s if w not in STOP_WORDS] for s in lowered])
    rarity = np.log((len(sentences) + 1) / present.sum(axis=0))

    dates, numbers = _LISTED["date"], _LISTED["number"]
    common = {word for sentence in cased for word in sentence if word.islower()}
    common |= STOP_WORDS | dates
    mentions = {
        "name": [
            [w.lower() for w in s if w[0].isupper() and w.lower() not in common] for s in cased
        ],
        "number": [[w for w in s if w[0].isdigit() or w in numbers] for s in lowered],
        "date": [[w for w in s if w in dates or _YEAR.fullmatch(w)] for s in lowered],
    }
    lengths = np.array([len(sentence) for sentence in lowered])
    cues = {
        kind: np.array([min(sum(map(_LISTED[kind].__contains__, s)), 2) for s in lowered])
        for kind in ("elsewhere", "hypothetical", "present")
    }
    past = [sum(w.endswith("ed") or w in _LISTED["past"] for w in s) for s in lowered]
    cues["past"] = np.array(past) / (lengths + 1)
    cues["quotation"] = np.array([int(bool(_QUOTE.search(sentence))) for sentence in sentences])
    cues["length"] = np.log1p(lengths)
    return Surface(
        # A sentence with no word keeps one empty token, so that none is an empty array.
        tokens=[tokens_of(sentence) or [""] for sentence in lowered],
        cosine=row_cosines(present),
        rare_cosine=row_cosines(present * rarity),
        mentions={kind: _presence(items) for kind, items in mentions.items()},
        cues=cues,
    )


def _presence(bags: list[list[str]]) -> np.ndarray:
    return np.minimum(term_counts(bags), 1)
