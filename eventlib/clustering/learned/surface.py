"""What can be read off an article's words without any model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from eventlib.clustering.learned.dates import dated_apart
from eventlib.clustering.similarity import term_counts
from eventlib.text.cosine import row_cosines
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
    "personal": "i we me us my our",
    "irregular": "became began bought broke broken brought built came caught chose cut drew drove "
    "fell fled fought found gave got grew held hit hurt laid led left lost made met paid quit ran "
    "rose sank sent set shook shot shut sold spent stole stolen struck swept taken threw took "
    "tore went withdrew won",
}
_LISTED = {kind: frozenset(listed.split()) for kind, listed in _WORD_LISTS.items()}
_YEAR, _QUOTE = re.compile(r"(19|20)\d\d"), re.compile('["“”]')


class Entries(NamedTuple):
    """The strings that a lexicon may weigh, and the sentence or token that each belongs to."""

    names: tuple[str, ...]
    owners: np.ndarray

    def weigh(self, weights: dict[str, float]) -> np.ndarray:
        """The summed weight of each owner's entries."""
        found = map(weights.get, self.names, [0.0] * len(self.names))
        return np.bincount(self.owners, np.fromiter(found, float, len(self.names)))


@dataclass(frozen=True)
class Surface:
    """``tokens`` are stems, stop words included, with every number as "0"; ``terms`` are the
    content words' stems.

    ``ngrams`` belong to sentences. ``contexts`` belong to tokens, which are counted through the
    article: ``sentence_of`` and ``stem_of`` give each one's sentence and its index in ``stems``.
    ``mentions`` has a sentence-by-item matrix for each kind, ``cues`` a value for each sentence.
    ``apart`` marks the pairs of sentences that must not share an event.
    """

    tokens: list[list[str]]
    terms: list[str]
    ngrams: Entries
    contexts: Entries
    stems: list[str]
    sentence_of: np.ndarray
    stem_of: np.ndarray
    cosine: np.ndarray
    rare_cosine: np.ndarray
    mentions: dict[str, np.ndarray]
    cues: dict[str, np.ndarray]
    apart: np.ndarray | None


def tokens_of(lowered: Sequence[str]) -> list[str]:
    return ["0" if word[0].isdigit() else stem(word) for word in lowered]


def read_surface(
    sentences: Sequence[str], published: date | None = None, *, version_1: bool = False
) -> Surface:
    """Letter case plays no part, but models of ``version_1`` weigh capitals and ignore dates."""
    cased = [words(sentence) for sentence in sentences]
    lowered = [[word.lower() for word in sentence] for sentence in cased]
    # A sentence with no word keeps one empty token, so that none is an empty array.
    tokens = [tokens_of(sentence) or [""] for sentence in lowered]
    terms = [[stem(word) for word in s if word not in STOP_WORDS] for s in lowered]
    present = _presence(terms)
    rarity = np.log((len(sentences) + 1) / present.sum(axis=0))

    dates, numbers = _LISTED["date"], _LISTED["number"]
    mentions = {
        "number": [[w for w in s if w[0].isdigit() or w in numbers] for s in lowered],
        "date": [[w for w in s if w in dates or _YEAR.fullmatch(w)] for s in lowered],
    }
    if version_1:
        mentions["name"] = _capitalised(cased)
    column: dict[str, int] = {}
    stem_of = [column.setdefault(token, len(column)) for sentence in tokens for token in sentence]
    return Surface(
        tokens=tokens,
        terms=[term for sentence in terms for term in sentence],
        ngrams=_entries([list(dict.fromkeys([*s, *map(" ".join, pairwise(s))])) for s in tokens]),
        contexts=_entries(
            [c for both in zip(tokens, lowered, strict=True) for c in _contexts(*both)]
        ),
        stems=list(column),
        sentence_of=np.repeat(np.arange(len(tokens)), [len(sentence) for sentence in tokens]),
        stem_of=np.array(stem_of),
        cosine=row_cosines(present),
        rare_cosine=row_cosines(present * rarity),
        mentions={kind: _presence(items) for kind, items in mentions.items()},
        cues=_cues(sentences, lowered),
        apart=None if version_1 else dated_apart(sentences, published),
    )


def _contexts(tokens: Sequence[str], lowered: Sequence[str]) -> list[list[str]]:
    """For each token: itself, itself after its left neighbour, itself before its right one. Its
    ending stands in for it as well, which lets a lexicon guess at a verb that it never met."""
    found = []
    neighbours = zip(["", *tokens], tokens, [*tokens[1:], ""], lowered or [""], strict=False)
    for left, token, right, word in neighbours:
        found.append([token, f"{left}<{token}", f"{token}>{right}"])
        if ending := _ending(word):
            found[-1] += [ending, f"{left}<{ending}", f"{ending}>{right}"]
    return found


@lru_cache(maxsize=50_000)
def _ending(word: str) -> str:
    if word in STOP_WORDS:
        return ""
    if word in _LISTED["irregular"] or (word.endswith("ed") and len(word) > 3):
        return "-ed"
    return "-ing" if word.endswith("ing") else ""


def is_ending(context: str) -> bool:
    """Whether a context has an ending in its token's place.

    >>> is_ending("was<-ed"), is_ending("-ing>at"), is_ending("was<kill")
    (True, True, False)
    """
    return context.rpartition("<")[2].partition(">")[0] in ("-ed", "-ing")


def _cues(sentences: Sequence[str], lowered: list[list[str]]) -> dict[str, np.ndarray]:
    lengths = np.array([len(sentence) for sentence in lowered])
    cues = {
        kind: np.array([min(sum(map(_LISTED[kind].__contains__, s)), 2) for s in lowered])
        for kind in ("elsewhere", "hypothetical", "present", "personal")
    }
    past = [sum(w.endswith("ed") or w in _LISTED["past"] for w in s) for s in lowered]
    cues["past"] = np.array(past) / (lengths + 1)
    cues["quotation"] = np.array([int(bool(_QUOTE.search(sentence))) for sentence in sentences])
    cues["length"] = np.log1p(lengths)
    return cues


def _capitalised(cased: list[list[str]]) -> list[list[str]]:
    common = {word for sentence in cased for word in sentence if word.islower()}
    common |= STOP_WORDS | _LISTED["date"]
    return [[w.lower() for w in s if w[0].isupper() and w.lower() not in common] for s in cased]


def _entries(rows: list[list[str]]) -> Entries:
    owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    return Entries(tuple(chain.from_iterable(rows)), owners)


def _presence(bags: list[list[str]]) -> np.ndarray:
    return np.minimum(term_counts(bags), 1)
