"""Which words report an event: a lexicon learned from labels, or a user's few keywords."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from scipy.special import expit, logit

from eventlib.errors import InputError
from eventlib.news.learned.clustering.surface import Surface, tokens_of
from eventlib.news.learned.clustering.weights import WeightTable
from eventlib.text.cosine import wide_row_cosines
from eventlib.text.terms import STOP_WORDS, words


@dataclass(frozen=True)
class TriggerEvidence:
    """``scores`` say of each sentence whether it reports an event, and ``chance`` sums them up.
    ``weight`` is how much of its main triggers it has. ``pairs`` are sentence-by-sentence."""

    scores: dict[str, np.ndarray]
    chance: np.ndarray
    weight: np.ndarray
    pairs: dict[str, np.ndarray]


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

    @cached_property
    def _tables(self) -> tuple[WeightTable, WeightTable]:
        return WeightTable(self.ngram_weights), WeightTable(self.context_weights)

    def read(self, surface: Surface) -> TriggerEvidence:
        ngrams, contexts = self._tables
        odds = self.context_bias + contexts.of_contexts(surface)
        none = np.bincount(surface.sentence_of, np.logaddexp(0, odds))
        any_trigger = logit(np.clip(-np.expm1(-none), 1e-4, 1 - 1e-4))
        held = np.zeros((len(surface.tokens), len(surface.stems)))
        held[surface.sentence_of, surface.stem_of] = 1
        ngram_odds = self.ngram_bias + ngrams.of_ngrams(surface, held)
        starts = surface.sentence_of.searchsorted(np.arange(len(held)))
        # Mostly names, which are told here by their rarity and not by a capital letter.
        is_known = np.fromiter(map(self.ngram_weights.__contains__, surface.stems), bool)
        unknown = held[:, ~is_known]
        scores = {
            "n-grams.odds": ngram_odds,
            "triggers.any": any_trigger,
            "triggers.best": np.maximum.reduceat(odds, starts),
            "mentions.unknown words": unknown.sum(axis=1) / held.sum(axis=1),
        }
        chances = sharpened(odds)
        first_stem = _by_stem(surface, first_trigger(chances, surface.sentence_of))
        every_stem = _by_stem(surface, chances)
        columns = np.eye(len(self.triggers) + 1)[self.columns_of(surface.stems)]
        first, every = first_stem @ columns, (every_stem @ columns)[:, :-1]
        pairs = {
            "triggers.affinity": first @ self.affinity @ first.T,
            "triggers.same first": first[:, :-1] @ first[:, :-1].T,
            "triggers.shared": wide_row_cosines(every),
            "triggers.same first word": first_stem @ first_stem.T,
            "triggers.shared words": wide_row_cosines(every_stem),
            "mentions.unknown words": wide_row_cosines(unknown),
        }
        chance = expit((ngram_odds + any_trigger) / 2)
        return TriggerEvidence(scores, chance, every.sum(axis=1), pairs)

    def columns_of(self, stems: list[str]) -> np.ndarray:
        """Each stem's row and column in ``affinity``."""
        column = {trigger: index for index, trigger in enumerate(self.triggers)}
        return np.fromiter(map(column.get, stems, repeat(len(column))), int, len(stems))


def sharpened(token_odds: np.ndarray) -> np.ndarray:
    """Trigger chances in a sentence taken to report an event, where weak words count for less."""
    return expit(1.5 * (token_odds + 1))


def first_trigger(chances: np.ndarray, sentence_of: np.ndarray) -> np.ndarray:
    """The chance that each token is its sentence's first trigger, given that there is one."""
    chances = np.clip(chances, 1e-100, 1 - 1e-12)
    surprise = -np.log1p(-chances)
    before = surprise.cumsum() - surprise
    before -= before[np.searchsorted(sentence_of, sentence_of)]
    first = chances * np.exp(-before)
    return first / np.bincount(sentence_of, first)[sentence_of]


def _by_stem(surface: Surface, of_tokens: np.ndarray) -> np.ndarray:
    """Tokens' values summed into a sentence-by-stem matrix."""
    height, width = len(surface.tokens), len(surface.stems)
    cells = surface.sentence_of * width + surface.stem_of
    return np.bincount(cells, of_tokens, height * width).reshape(height, width)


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

    def read(self, surface: Surface) -> TriggerEvidence:
        places = np.full((len(surface.tokens), len(self.phrases)), np.inf)
        for row, tokens in enumerate(surface.tokens):
            for column, phrase in enumerate(self.phrases):
                if phrase[0] in tokens and all(token in tokens for token in phrase):
                    places[row, column] = min(map(tokens.index, phrase))
        every = np.isfinite(places).astype(float)
        first = every * (places == places.min(axis=1, keepdims=True))
        found = every.max(axis=1)
        scores = {"triggers.any": found, "triggers.several": (every.sum(axis=1) > 1) * 1.0}
        pairs = {
            "triggers.affinity": np.outer(found, found),
            "triggers.same first": first @ first.T,
            "triggers.shared": wide_row_cosines(every),
        }
        return TriggerEvidence(scores, 0.1 + 0.8 * found, every.sum(axis=1), pairs)
