"""Learn a lexicon from sentence labels alone: nobody marks the trigger words.

A sentence reports an event if any of its words is a trigger in the context of its neighbours (a
noisy-or model). News counts as varied if the commonest triggers account for less than
``NAMED_SHARE`` of the event sentences. Endings such as "-ed" then stand in for verbs that the
lexicon has never met. In narrower news they would only muddle it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
from scipy import optimize, sparse

from eventlib.news.learned.clustering.lexicon import TriggerLexicon, first_trigger, sharpened
from eventlib.news.learned.clustering.logistic import fit_coefficients
from eventlib.news.learned.clustering.surface import Entries, Surface, is_ending

MAX_ENTRIES = 12_000  # of each kind, which keeps a model file under 1 MB
MAX_TRAINING_PAIRS = 600  # of one article
N_TRIGGERS = 30
MAX_TRIGGERS = 45  # with those of a starting model
NAMED_SHARE = 0.75  # of event sentences, whose first trigger is among the main ones
TRIGGER_PENALTY = 0.25
BLANK = TriggerLexicon({}, 0.0, {}, -4.5, [], np.zeros((1, 1)))


class _Table:
    """Which entries each sentence or token has, over all articles."""

    def __init__(self, articles: Sequence[Entries], prior: dict[str, float]) -> None:
        column: dict[str, int] = defaultdict(count().__next__)
        columns = [np.fromiter(map(column.__getitem__, a.names), np.int32) for a in articles]
        lengths = np.concatenate([np.bincount(article.owners) for article in articles])
        cells = np.ones(lengths.sum()), np.concatenate(columns), np.r_[0, lengths.cumsum()]
        self.rows = sparse.csr_matrix(cells, shape=(len(lengths), len(column)))
        self.names, self._prior = list(column), prior
        self.prior_sums = self.rows @ np.array([prior.get(name, 0.0) for name in self.names])

    def commonest(
        self, kept: np.ndarray, least: int, allowed: np.ndarray | bool = True
    ) -> tuple[np.ndarray, sparse.csr_matrix]:
        """The columns that occur ``least`` times or more in the ``kept`` rows, and those rows."""
        rows = self.rows[kept]
        counts = np.bincount(rows.indices, minlength=len(self.names))
        columns = np.flatnonzero((counts >= least) & allowed)
        columns = columns[np.argsort(-counts[columns], kind="stable")[:MAX_ENTRIES]]
        return columns, rows[:, columns]

    def weights(self, columns: np.ndarray, moved: np.ndarray) -> dict[str, float]:
        """The prior weights, moved. The weakest go if there are too many."""
        weights = dict(self._prior)
        for column, step in zip(columns.tolist(), moved.round(2).tolist(), strict=True):
            name = self.names[column]
            weights[name] = round(weights[name] + step, 2) if name in weights else step
        if len(weights) > 2 * MAX_ENTRIES:
            strongest = sorted(weights, key=lambda name: -abs(weights[name]))[: 2 * MAX_ENTRIES]
            return {name: weights[name] for name in strongest}
        return {name: weight for name, weight in weights.items() if weight}


class LexiconFitter:
    """Counts the articles' words once, and then fits a lexicon to any choice of the articles.

    Weights are pulled towards those of ``start``, or else towards zero.
    """

    def __init__(
        self,
        surfaces: Sequence[Surface],
        events: Sequence[Sequence[int]],
        start: TriggerLexicon | None = None,
    ) -> None:
        self._events, self._start = events, start or BLANK
        self._ngrams = _Table([s.ngrams for s in surfaces], self._start.ngram_weights)
        self._contexts = _Table([s.contexts for s in surfaces], self._start.context_weights)
        self._is_event = np.concatenate(events) > 0
        self._article_of = np.repeat(np.arange(len(events)), [len(article) for article in events])
        self._lengths = np.concatenate([np.bincount(s.sentence_of) for s in surfaces])
        # A token's first context is its stem.
        self._stem_of = self._contexts.rows.indices[self._contexts.rows.indptr[:-1]].copy()
        self._allowed = np.array(["-" not in n or not is_ending(n) for n in self._contexts.names])
        if self._needs_endings():
            self._allowed[:] = True

    def _needs_endings(self) -> bool:
        """Endings find the events that no short list of triggers names. Where such a list does
        name them, endings make any verb a sentence's first trigger, which muddles the pairs."""
        if self._start is not BLANK:
            return any(map(is_ending, self._start.context_weights))
        *_, stem_of, _, first = self._fit_triggers(np.ones(len(self._is_event), dtype=bool))
        share = np.sort(np.bincount(stem_of, first))[-N_TRIGGERS:].sum() / first.sum()
        return share < NAMED_SHARE

    def _fit_triggers(self, kept: np.ndarray) -> tuple[Any, ...]:
        """The contexts' weights and bias; the stems of the event sentences; and for each of their
        tokens, its stem, its sentence and its chance of being that sentence's first trigger."""
        is_event, lengths = self._is_event[kept], self._lengths[kept]
        tokens = np.repeat(kept, self._lengths)
        weights, bias, odds = self._fit_contexts(tokens, is_event, lengths)
        reporting = np.repeat(is_event, lengths)
        sentence_of = np.repeat(np.arange(is_event.sum()), lengths[is_event])
        first = first_trigger(sharpened(odds[reporting]), sentence_of)
        stems, stem_of = np.unique(self._stem_of[tokens][reporting], return_inverse=True)
        return weights, bias, stems, stem_of, sentence_of, first

    def fit(self, articles: np.ndarray) -> TriggerLexicon:
        """``articles`` says of each whether to learn from it."""
        kept = articles[self._article_of]
        is_event = self._is_event[kept]
        context_weights, context_bias, stems, stem_of, sentence_of, first = self._fit_triggers(kept)
        names = [self._contexts.names[stem] for stem in stems]
        main = np.argsort(-np.bincount(stem_of, first), kind="stable")[:N_TRIGGERS]
        triggers = dict.fromkeys([*(names[index] for index in main), *self._start.triggers])
        lexicon = TriggerLexicon(
            *self._fit_ngrams(kept, is_event),
            context_weights,
            context_bias,
            list(triggers)[:MAX_TRIGGERS],
            BLANK.affinity,
        )
        bags = np.zeros((is_event.sum(), len(lexicon.triggers) + 1))
        np.add.at(bags, (sentence_of, lexicon.columns_of(names)[stem_of]), first)
        known = np.r_[self._start.columns_of(lexicon.triggers), -1].astype(int)
        events = [self._events[index] for index in np.flatnonzero(articles).tolist()]
        prior = self._start.affinity[np.ix_(known, known)]
        return replace(lexicon, affinity=_fit_affinity(bags, events, prior))

    def _fit_ngrams(self, kept: np.ndarray, is_event: np.ndarray) -> tuple[dict[str, float], float]:
        columns, rows = self._ngrams.commonest(kept, least=2)
        scale = np.diff(self._ngrams.rows.indptr)[kept] ** -0.5
        offset = self._start.ngram_bias + scale * self._ngrams.prior_sums[kept]
        moved, bias = fit_coefficients(
            sparse.diags(scale) @ rows, is_event, np.ones(len(scale)), c=10, offset=offset
        )
        return self._ngrams.weights(columns, moved), round(self._start.ngram_bias + bias, 2)

    def _fit_contexts(
        self, kept: np.ndarray, is_event: np.ndarray, lengths: np.ndarray
    ) -> tuple[dict[str, float], float, np.ndarray]:
        """Noisy-or: a sentence reports an event if any of its tokens is a trigger."""
        columns, rows = self._contexts.commonest(kept, least=3, allowed=self._allowed)
        offset = self._start.context_bias + self._contexts.prior_sums[kept]
        starts, transposed = lengths.cumsum() - lengths, rows.T
        # The bias comes last, scaled so that its gradient is of the size of the others.
        bias_scale = 0.1

        def odds_at(moved: np.ndarray) -> np.ndarray:
            return offset + rows @ moved[:-1] + bias_scale * moved[-1]

        def loss_and_gradient(moved: np.ndarray) -> tuple[float, np.ndarray]:
            ratio = np.exp(np.minimum(odds_at(moved), 50))
            surprise = np.add.reduceat(np.log1p(ratio), starts) + 1e-9  # -log P(no trigger)
            any_trigger = -np.expm1(-surprise)
            loss = np.where(is_event, -np.log(any_trigger), surprise).sum()
            slope = np.repeat(1 - is_event / any_trigger, lengths) * ratio / (1 + ratio)
            gradient = np.append(transposed @ slope, bias_scale * slope.sum())
            pull = TRIGGER_PENALTY * moved
            return loss + pull @ moved / 2, gradient + pull

        moved = optimize.minimize(
            loss_and_gradient,
            np.zeros(len(columns) + 1),
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": 40, "maxcor": 5},
        ).x
        bias = round(self._start.context_bias + float(moved[-1]) * bias_scale, 2)
        return self._contexts.weights(columns, moved[:-1]), bias, odds_at(moved)


def training_pairs(events: Sequence[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of event sentences: both indices, whether they share the event, and a weight that
    keeps long articles from ruling."""
    labels = np.array(events)
    reporting = np.flatnonzero(labels)
    earlier, later = (reporting[side] for side in np.nonzero(reporting[:, None] < reporting))
    if len(earlier) > MAX_TRAINING_PAIRS:
        kept = np.random.default_rng(0).choice(len(earlier), MAX_TRAINING_PAIRS, replace=False)
        earlier, later = earlier[kept], later[kept]
    weights = np.full(len(earlier), max(len(earlier), 1) ** -0.5)
    return earlier, later, labels[earlier] == labels[later], weights


def _fit_affinity(
    first: np.ndarray, events: Sequence[Sequence[int]], prior: np.ndarray
) -> np.ndarray:
    """Log odds as a term for each two triggers, one for each alone, and one for being equal."""
    width, start, parts = first.shape[1], 0, []
    for article in events:
        reported = [event for event in article if event]
        earlier, later, same, weights = training_pairs(reported)
        parts.append((start + earlier, start + later, same, weights))
        start += len(reported)
    earlier, later, same, weights = map(np.concatenate, zip(*parts, strict=True))
    one, other = first[earlier], first[later]
    singles = np.c_[one + other, 2 * (one * other)[:, :-1].sum(axis=1)]
    rows = sparse.hstack([_products(one, other), singles * (singles > 0.003)], "csr")
    offset = (one @ prior * other).sum(axis=1)
    coefficients, bias = fit_coefficients(rows, same, weights, c=0.7, offset=offset)

    half = coefficients[: width**2].reshape(width, width).copy()
    half[np.diag_indices(width)] /= 2
    half += coefficients[-width - 1 : -1] + bias / 2
    half[np.diag_indices(width - 1)] += coefficients[-1]
    return (prior + half + half.T).round(3)


def _products(one: np.ndarray, other: np.ndarray, top: int = 3) -> sparse.csr_matrix:
    """For each row, the products of its ``top`` values in ``one`` and in ``other``, as cells of
    the upper triangle of a flattened square."""
    height, width = one.shape
    row = np.arange(height)[:, None, None]
    i = np.argsort(-one, kind="stable")[:, :top, None]
    j = np.argsort(-other, kind="stable")[:, None, :top]
    products, column = one[row, i] * other[row, j], np.minimum(i, j) * width + np.maximum(i, j)
    kept = products > 0.003
    cells = products[kept], (np.broadcast_to(row, kept.shape)[kept], column[kept])
    return sparse.csr_matrix(cells, shape=(height, width**2))
