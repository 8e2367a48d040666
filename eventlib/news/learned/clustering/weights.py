"""A lexicon's weights by number, so that weighing an article makes no strings.

The result is what summing the weights of ``Surface.ngrams`` or ``Surface.contexts`` would give.
"""

import re
from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from eventlib.news.learned.clustering.surface import ENDINGS, Surface

_BESIDE, _AFTER_LEFT, _BEFORE_RIGHT = " ", "<", ">"
_SEPARATORS = _BESIDE + _AFTER_LEFT + _BEFORE_RIGHT
_SEPARATOR = re.compile(f"([{_SEPARATORS}])")
_UNKNOWN, _EDGE = 0, 1


class WeightTable:
    """Weights of single tokens, and of two tokens with a separator between them."""

    def __init__(self, weights: dict[str, float]) -> None:
        self._numbers = {"": _EDGE}
        # As tuples of strings, they cost the garbage collector nothing.
        parts = [tuple(_SEPARATOR.split(name, maxsplit=1)) for name in weights]
        for part in parts:
            for token in part[::2]:
                self._numbers.setdefault(token, len(self._numbers) + 1)
        self._size = len(self._numbers) + 1
        self._singles = np.zeros(self._size)
        # The last code is above any that is looked for.
        pairs = {len(_SEPARATORS) * self._size**2: 0.0}
        for part, weight in zip(parts, weights.values(), strict=True):
            if len(part) == 1:
                self._singles[self._numbers[part[0]]] = weight
            else:
                left, separator, right = part
                pairs[self._code(self._numbers[left], separator, self._numbers[right])] = weight
        self._codes = np.array(sorted(pairs))
        self._pairs = np.array([pairs[code] for code in self._codes.tolist()])

    def of_ngrams(self, surface: Surface, held: np.ndarray) -> np.ndarray:
        """Each sentence's sum over its distinct words and word pairs, over the root of their count.

        ``held`` says which stems each sentence has.
        """
        numbers, width = self._numbers_of(surface.stems), len(surface.stems)
        sentence_of, stem_of = surface.sentence_of, surface.stem_of
        bigrams = (sentence_of[1:] * width + stem_of[:-1]) * width + stem_of[1:]
        bigrams = np.sort(bigrams[sentence_of[1:] == sentence_of[:-1]])
        is_first = np.ones(len(bigrams), dtype=bool)
        is_first[1:] = bigrams[1:] != bigrams[:-1]
        owners, both = np.divmod(bigrams[is_first], width * width)
        left, right = np.divmod(both, width)
        weights = self._of_pairs(numbers[left], _BESIDE, numbers[right])
        total = held @ self._singles[numbers] + np.bincount(owners, weights, len(held))
        return total / np.sqrt(held.sum(axis=1) + np.bincount(owners, minlength=len(held)))

    def of_contexts(self, surface: Surface) -> np.ndarray:
        """Each token's sum over itself and its ending, alone and beside each neighbour."""
        tokens = self._numbers_of(surface.stems)[surface.stem_of]
        endings = np.array([_UNKNOWN, *self._numbers_of(ENDINGS[1:])])[surface.ending_of]
        goes_on = surface.sentence_of[1:] == surface.sentence_of[:-1]
        left, right = np.full((2, len(tokens)), _EDGE)
        left[1:][goes_on], right[:-1][goes_on] = tokens[:-1][goes_on], tokens[1:][goes_on]
        middle = np.array([tokens, endings])
        total = self._singles[middle] + self._of_pairs(left, _AFTER_LEFT, middle)
        return (total + self._of_pairs(middle, _BEFORE_RIGHT, right)).sum(axis=0)

    def _numbers_of(self, tokens: Sequence[str]) -> np.ndarray:
        return np.fromiter(map(self._numbers.get, tokens, repeat(_UNKNOWN)), np.int64, len(tokens))

    def _code(self, left: Any, separator: str, right: Any) -> Any:
        return (_SEPARATORS.index(separator) * self._size + left) * self._size + right

    def _of_pairs(self, left: np.ndarray, separator: str, right: np.ndarray) -> np.ndarray:
        codes = self._code(left, separator, right)
        at = self._codes.searchsorted(codes)
        return np.where(self._codes[at] == codes, self._pairs[at], 0.0)
