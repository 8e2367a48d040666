"""How a story's own articles use words, which stands in for a tagger and a list of names."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from eventlib.text.dating.vocabulary import MONTHS, SHORT_MONTHS, WEEKDAYS
from eventlib.text.terms import STOP_WORDS

_TOKEN = re.compile(r"-[LR][RSC]B-|\w[\w-]*|\S")
_DAY_NAMES = {name.title() for name in (*MONTHS, *SHORT_MONTHS, *WEEKDAYS)}
_BEFORE_A_VERB = ("to", "will", "would", "not", "could")
_BEFORE_A_NOUN = ("the", "a", "an", "of", "its", "their", "his")
_HONORIFICS = {"Mr", "Mrs", "Ms", "Dr", "Sir", "Gen", "Adm"}
_STOPS = {".", ","}
FEWEST_ENDINGS, SELDOM = 2, 0.1
"""A word can end a headline if it ends so many clauses, and more than this share of its uses do."""
SET_PHRASE = 4
"""Two words that stand together so often belong together."""


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


class Usage:
    """Counts of words and of pairs of neighbours. A short story shows little, and faults little."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        self._before_a_capital: Counter[str] = Counter()
        self._before_a_stop: Counter[str] = Counter()
        self._after_a_capital: Counter[str] = Counter()
        self._as_place: Counter[str] = Counter()
        self._capital_pairs: Counter[tuple[str, str]] = Counter()
        self._as_verb: Counter[str] = Counter()
        self._as_noun: Counter[str] = Counter()
        self._speakers: set[str] = set()
        for text in texts:
            for place, (before, word) in enumerate(pairwise(tokens(text))):
                self._words[word] += 1
                if _is_name_like(word):
                    self._before_a_capital[before] += 1
                    self._capital_pairs[before, word] += 1
                    if before in _HONORIFICS:
                        self._speakers.add(word)
                    elif place and before.istitle():
                        self._after_a_capital[word] += 1
                    elif before in ("in", "the"):
                        self._as_place[word] += 1
                elif word in _STOPS:
                    self._before_a_stop[before] += 1
                elif before in _BEFORE_A_VERB:
                    self._as_verb[word] += 1
                elif before in _BEFORE_A_NOUN:
                    self._as_noun[word] += 1
                elif word == "said":
                    self._speakers.add(before)

    def is_common(self, word: str) -> bool:
        """Whether it is written more often in lower case than with a capital."""
        return self._words[word.lower()] > self._words[word.title()]

    def has_a_seam(self, sentence: str, *, is_first: bool) -> bool:
        """Whether a headline or caption ends, and a sentence begins, with no stop between them.

        That is common in an article's first sentence. Elsewhere a name is no sign of it.
        """
        found = tokens(sentence)
        return any(
            _is_name_like(word)
            and self._can_end_before(before, word)
            and (self._opens(word, after) or (is_first and self._takes_no_name(before)))
            for before, word, after in zip(found[1:], found[2:], found[3:], strict=False)
        )

    def is_present_verb(self, word: str) -> bool:
        """Whether it is "tell" or "tells", say, going by "to tell", "telling" and no "the tell"."""
        stem = word.removesuffix("s")
        as_noun = self._as_noun[stem] + self._as_noun[stem + "s"]
        is_inflected = self._words[stem.removesuffix("e") + "ing"] > 0
        return is_inflected and self._as_verb[stem] > 2 * as_noun

    def bare_surnames(self, sentence: str) -> list[str]:
        """The people whom it calls by their surnames alone."""
        found = ["", *tokens(sentence), ""]
        bare, introduced = [], set()
        for before, word, after in zip(found, found[1:], found[2:], strict=False):
            if not self._is_surname(word):
                continue
            is_in_full = before.istitle() and not (before in _HONORIFICS or before in _DAY_NAMES)
            if is_in_full or _is_name_like(after):
                introduced.add(word)
            else:
                bare.append(word)
        return [word for word in bare if word not in introduced]

    def names(self, words: str) -> bool:
        """Whether any of these words, which open a sentence, is a name."""
        first, *rest = tokens(words) or [""]
        is_plain = first.istitle() and (self.is_common(first) or first.lower() in STOP_WORDS)
        return any(map(_is_name_like, rest if is_plain else [first, *rest]))

    def _is_surname(self, word: str) -> bool:
        if not (word.istitle() and word in self._speakers) or word in _DAY_NAMES:
            return False
        least = SELDOM * self._words[word]
        return self._after_a_capital[word] > least > self._as_place[word]

    def _can_end_before(self, before: str, word: str) -> bool:
        if not before[-1].isalpha() or before.lower() in STOP_WORDS or before in _DAY_NAMES:
            return False
        if self._capital_pairs[before, word] >= SET_PHRASE or before.endswith(("ed", "ing")):
            return False
        endings = self._before_a_stop[before]
        return endings >= FEWEST_ENDINGS and endings > SELDOM * self._words[before]

    def _opens(self, word: str, after: str) -> bool:
        return word.istitle() and self.is_common(word) and after.islower() and after != "said"

    def _takes_no_name(self, word: str) -> bool:
        """Unlike "minister" or "giant". The sentence in question counts for nothing."""
        return word.islower() and self._before_a_capital[word] - 1 < SELDOM * self._words[word]


def _is_name_like(word: str) -> bool:
    return word[:1].isupper() and word not in _DAY_NAMES
