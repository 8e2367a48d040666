"""What can be read off an article's words without any model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import accumulate, chain, count, pairwise
from typing import NamedTuple

import numpy as np

from eventlib.news.learned.clustering.dates_apart import DatesApart
from eventlib.text.cosine import wide_row_cosines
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
_COUNTED_CUES = ("elsewhere", "hypothetical", "present", "personal")
_KINDS = (*_COUNTED_CUES, "past", "number", "date", "content")
_BIT = {kind: 1 << place for place, kind in enumerate(_KINDS)}
_LISTED_KINDS = {
    word: sum(bit for kind, bit in _BIT.items() if word in _LISTED.get(kind, ()))
    for word in chain.from_iterable(_LISTED.values())
}
ENDINGS = ("", "-ed", "-ing")
_YEAR, _QUOTE = re.compile(r"(19|20)\d\d"), re.compile('["“”]')


class Entries(NamedTuple):
    """The strings that a lexicon may weigh, and the sentence or token that each belongs to."""

    names: tuple[str, ...]
    owners: np.ndarray


@dataclass(frozen=True)
class Surface:
    """``tokens`` are stems, stop words included, with every number as "0"; ``terms`` are the
    content words' stems.

    Tokens are counted through the article: ``sentence_of``, ``stem_of`` and ``ending_of`` give each
    one's sentence, and its index in ``stems`` and in ``ENDINGS``. ``mentions`` has a
    sentence-by-item matrix for each kind, ``cues`` a value for each sentence. ``apart`` knows the
    pairs of sentences that must not share an event.
    """

    tokens: list[list[str]]
    terms: list[str]
    stems: list[str]
    sentence_of: np.ndarray
    stem_of: np.ndarray
    ending_of: np.ndarray
    cosine: np.ndarray
    rare_cosine: np.ndarray
    mentions: dict[str, np.ndarray]
    cues: dict[str, np.ndarray]
    apart: DatesApart | None

    @cached_property
    def ngrams(self) -> Entries:
        """Each sentence's distinct tokens and pairs of tokens, by which a lexicon is fitted."""
        return _entries(
            [list(dict.fromkeys([*s, *map(" ".join, pairwise(s))])) for s in self.tokens]
        )

    @cached_property
    def contexts(self) -> Entries:
        """Each token's contexts, by which a lexicon is fitted."""
        endings = (ENDINGS[index] for index in self.ending_of.tolist())
        return _entries([found for tokens in self.tokens for found in _contexts(tokens, endings)])


class _Word(NamedTuple):
    """``kinds`` has a bit for each of ``_KINDS``."""

    token: str
    term: str
    ending: int
    kinds: int


@lru_cache(maxsize=100_000)
def _word(cased: str) -> _Word:
    word = cased.lower()
    term, is_figure = stem(word), word[:1].isdigit()
    kinds = _LISTED_KINDS.get(word, 0)
    if word.endswith("ed"):
        kinds |= _BIT["past"]
    if is_figure:
        kinds |= _BIT["number"]
    if is_figure and _YEAR.fullmatch(word):
        kinds |= _BIT["date"]
    if word and word not in STOP_WORDS:
        kinds |= _BIT["content"]
    return _Word("0" if is_figure else term, term, ENDINGS.index(_ending(word)), kinds)


def tokens_of(lowered: Sequence[str]) -> list[str]:
    return [_word(word).token for word in lowered]


def read_surface(
    sentences: Sequence[str], published: date | None = None, *, version_1: bool = False
) -> Surface:
    """Letter case plays no part, but models of ``version_1`` weigh capitals and ignore dates."""
    cased = [words(sentence) for sentence in sentences]
    # A sentence with no word keeps one empty token, so that none is an empty array.
    padded = [sentence or [""] for sentence in cased]
    sizes, every_word = list(map(len, padded)), list(chain.from_iterable(padded))
    sentence_of = np.repeat(np.arange(len(sizes)), sizes)
    # Each distinct word is read once, and ``word_of`` spreads what was read over the article.
    distinct, word_of = _numbered(every_word)
    read = list(map(_word, distinct))
    tokens, terms = [word.token for word in read], [word.term for word in read]
    bits = np.array([word.kinds for word in read], int)[word_of]
    is_kind = {kind: bits & bit > 0 for kind, bit in _BIT.items()}

    def presence(kind: str, items: Sequence[str]) -> np.ndarray:
        return _presence(len(sizes), sentence_of[is_kind[kind]], items)

    def of_kind(kind: str, items: Sequence[str]) -> list[str]:
        return [items[word] for word in word_of[is_kind[kind]].tolist()]

    content = of_kind("content", terms)
    present = presence("content", content)
    rarity = np.log((len(sentences) + 1) / present.sum(axis=0))
    mentions = {
        kind: presence(kind, [word.lower() for word in of_kind(kind, distinct)])
        for kind in ("number", "date")
    }
    if version_1:
        names = _entries(_capitalised(cased))
        mentions["name"] = _presence(len(sizes), names.owners, names.names)
    stems, stem_of_word = _numbered(tokens)
    every_token = [tokens[word] for word in word_of.tolist()]
    counts = {kind: np.bincount(sentence_of, is_kind[kind]) for kind in (*_COUNTED_CUES, "past")}
    return Surface(
        tokens=[every_token[start:end] for start, end in pairwise(accumulate(sizes, initial=0))],
        terms=content,
        stems=stems,
        sentence_of=sentence_of,
        stem_of=stem_of_word[word_of],
        ending_of=np.array([word.ending for word in read], int)[word_of],
        cosine=wide_row_cosines(present),
        rare_cosine=wide_row_cosines(present * rarity),
        mentions=mentions,
        cues=_cues(sentences, np.array(list(map(len, cased))), counts),
        apart=None if version_1 else DatesApart(sentences, published),
    )


def _contexts(tokens: Sequence[str], endings: Iterator[str]) -> list[list[str]]:
    """For each token: itself, itself after its left neighbour, itself before its right one. Its
    ending stands in for it as well, which lets a lexicon guess at a verb that it never met."""
    found = []
    neighbours = zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
    for left, token, right in neighbours:
        found.append([token, f"{left}<{token}", f"{token}>{right}"])
        if ending := next(endings):
            found[-1] += [ending, f"{left}<{ending}", f"{ending}>{right}"]
    return found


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


def _cues(
    sentences: Sequence[str], lengths: np.ndarray, counts: dict[str, np.ndarray]
) -> dict[str, np.ndarray]:
    cues = {kind: np.minimum(counts[kind], 2) for kind in _COUNTED_CUES}
    cues["past"] = counts["past"] / (lengths + 1)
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


def _numbered(items: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The distinct items in the order of their first use, and each item's index among them."""
    number_of = dict(zip(dict.fromkeys(items), count()))
    return list(number_of), np.fromiter(map(number_of.__getitem__, items), np.int64, len(items))


def _presence(height: int, owners: np.ndarray, items: Sequence[str]) -> np.ndarray:
    """A row for each sentence and a column for each distinct item."""
    distinct, columns = _numbered(items)
    present = np.zeros((height, len(distinct)))
    present[owners, columns] = 1
    return present
