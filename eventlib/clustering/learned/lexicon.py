"""Which words report an event: a lexicon learned from labels, or a user's few keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit, logit

from eventlib.clustering.learned.surface import tokens_of
from eventlib.errors import InputError
from eventlib.text.terms import STOP_WORDS, words

Tokens = Sequence[str]


@dataclass(frozen=True)
class TriggerEvidence:
    """``scores`` say of each sentence whether it reports an event, and ``chance`` sums them up.

    ``first`` and ``every`` are sentence-by-trigger matrices: the chance that the word is the
    sentence's first trigger, and its weight anywhere in it. ``affinity`` scores sentence pairs.
    """

    scores: dict[str, np.ndarray]
    chance: np.ndarray
    first: np.ndarray
    every: np.ndarray
    affinity: np.ndarray


def ngrams(tokens: Tokens) -> list[str]:
    return list(dict.fromkeys([*tokens, *map(" ".join, pairwise(tokens))]))


def contexts(tokens: Tokens) -> list[tuple[str, str, str]]:
    """For each token: itself, itself after its left neighbour, itself before its right one."""
    return [
        (token, f"{left}<{token}", f"{token}>{right}")
        for left, token, right in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
    ]


def first_trigger(chances: np.ndarray) -> np.ndarray:
    """The chance that each token is the first trigger, given that there is one."""
    first = chances.copy()
    first[1:] *= np.cumprod(1 - chances[:-1])
    return first / first.sum()


@dataclass(frozen=True)
class TriggerLexicon:
    """``ngram_weights`` score whole sentences, ``context_weights`` single tokens as triggers.

    ``affinity`` holds the log odds that two sentences share an event, given their first triggers:
    a row and a column for each of ``triggers``, and a last one for all other words.
    """

    ngram_weights: dict[str, float]
    ngram_bias: float
    context_weights: dict[str, float]
    context_bias: float
    triggers: list[str]
    affinity: np.ndarray

    def token_odds(self, tokens: Tokens) -> np.ndarray:
        weight = self.context_weights.get
        odds = [weight(a, 0) + weight(b, 0) + weight(c, 0) for a, b, c in contexts(tokens)]
        return self.context_bias + np.array(odds)

    def trigger_bags(
        self, sentences: Sequence[Tokens], odds: Sequence[np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The evidence's ``first`` and ``every``, with a last column for all other words."""
        column = {trigger: index for index, trigger in enumerate(self.triggers)}
        first, every = np.zeros((2, len(sentences), len(column) + 1))
        for row, (tokens, token_odds) in enumerate(zip(sentences, odds, strict=True)):
            columns = [column.get(token, len(column)) for token in tokens]
            chances = sharpened(token_odds)
            first[row] = np.bincount(columns, first_trigger(chances), len(column) + 1)
            every[row] = np.bincount(columns, chances, len(column) + 1)
        return first, every

    def read(self, sentences: Sequence[Tokens]) -> TriggerEvidence:
        odds = [self.token_odds(tokens) for tokens in sentences]
        none = np.array([np.logaddexp(0, token_odds).sum() for token_odds in odds])
        any_trigger = logit(np.clip(-np.expm1(-none), 1e-4, 1 - 1e-4))
        ngram_odds = self.ngram_bias + np.array(
            [
                sum(self.ngram_weights.get(ngram, 0) for ngram in found) / len(found) ** 0.5
                for found in map(ngrams, sentences)
            ]
        )
        first, every = self.trigger_bags(sentences, odds)
        scores = {
            "n-grams.odds": ngram_odds,
            "triggers.any": any_trigger,
            "triggers.best": np.array([token_odds.max() for token_odds in odds]),
        }
        chance = expit((ngram_odds + any_trigger) / 2)
        return TriggerEvidence(
            scores, chance, first[:, :-1], every[:, :-1], first @ self.affinity @ first.T
        )


def sharpened(token_odds: np.ndarray) -> np.ndarray:
    """Trigger chances in a sentence taken to report an event, where weak words count for less."""
    return expit(1.5 * (token_odds + 1))


@dataclass(frozen=True)
class Keywords:
    """Stands in for a lexicon. A phrase is found where a sentence has all of its stems."""

    phrases: tuple[tuple[str, ...], ...]

    @classmethod
    def parse(cls, about: str) -> "Keywords":
        """
        >>> Keywords.parse("Flooding, collapse of a dam").phrases
        (('flood',), ('collaps', 'dam'))
        """
        content = (
            [w for w in words(part) if w not in STOP_WORDS] for part in about.lower().split(",")
        )
        phrases = tuple(dict.fromkeys(tuple(tokens_of(phrase)) for phrase in content if phrase))
        if not phrases:
            raise InputError(f'about {about!r} has no content word; try "flood, landslide"')
        return cls(phrases)

    def read(self, sentences: Sequence[Tokens]) -> TriggerEvidence:
        places = np.full((len(sentences), len(self.phrases)), np.inf)
        for row, tokens in enumerate(sentences):
            for column, phrase in enumerate(self.phrases):
                if all(token in tokens for token in phrase):
                    places[row, column] = min(map(tokens.index, phrase))
        every = np.isfinite(places).astype(float)
        first = every * (places == places.min(axis=1, keepdims=True))
        found = every.max(axis=1)
        scores = {"triggers.any": found, "triggers.several": (every.sum(axis=1) > 1) * 1.0}
        return TriggerEvidence(scores, 0.1 + 0.8 * found, first, every, np.outer(found, found))
