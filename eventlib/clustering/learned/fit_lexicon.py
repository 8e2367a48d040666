"""Learn a lexicon from sentence labels alone: nobody marks the trigger words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

from eventlib.clustering.learned.lexicon import (
    Tokens,
    TriggerLexicon,
    contexts,
    first_trigger,
    ngrams,
    sharpened,
)
from eventlib.clustering.learned.logistic import fit_coefficients

MAX_ENTRIES = 12_000  # of each kind, which keeps a model file under 1 MB
MAX_TRAINING_PAIRS = 600  # of one article
N_TRIGGERS = 30
TRIGGER_PENALTY = 0.25


def fit_lexicon(
    tokens: Sequence[Sequence[Tokens]], events: Sequence[Sequence[int]]
) -> TriggerLexicon:
    """``tokens`` and ``events`` have an entry for each article, and in it one for each sentence."""
    sentences = [sentence for article in tokens for sentence in article]
    is_event = np.array([event > 0 for article in events for event in article])
    lexicon = TriggerLexicon(
        *_fit_ngrams(sentences, is_event), *_fit_contexts(sentences, is_event), [], np.zeros((1, 1))
    )
    reporting = [sentence for sentence, chosen in zip(sentences, is_event, strict=True) if chosen]
    odds = [lexicon.token_odds(sentence) for sentence in reporting]
    weight: dict[str, float] = {}
    for sentence, token_odds in zip(reporting, odds, strict=True):
        for token, chance in zip(sentence, first_trigger(sharpened(token_odds)), strict=True):
            weight[token] = weight.get(token, 0) + chance
    lexicon = replace(lexicon, triggers=sorted(weight, key=lambda t: -weight[t])[:N_TRIGGERS])
    first, _ = lexicon.trigger_bags(reporting, odds)
    return replace(lexicon, affinity=_fit_affinity(first, events))


def training_pairs(events: Sequence[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of event sentences: both indices, whether they share the event, and a weight that
    keeps long articles from ruling."""
    labels = np.array(events)
    reporting = np.flatnonzero(labels)
    earlier, later = (reporting[side] for side in np.triu_indices(len(reporting), 1))
    if len(earlier) > MAX_TRAINING_PAIRS:
        kept = np.random.default_rng(0).choice(len(earlier), MAX_TRAINING_PAIRS, replace=False)
        earlier, later = earlier[kept], later[kept]
    weights = np.full(len(earlier), max(len(earlier), 1) ** -0.5)
    return earlier, later, labels[earlier] == labels[later], weights


def _indicators(rows: Sequence[Sequence[str]], least: int) -> tuple[list[str], sparse.csr_matrix]:
    """The commonest entries that occur ``least`` times or more, and which rows have them."""
    counts = Counter(entry for row in rows for entry in row)
    names = [name for name, count in counts.most_common(MAX_ENTRIES) if count >= least] or [""]
    column = {name: index for index, name in enumerate(names)}
    columns = np.array([column.get(entry, -1) for row in rows for entry in row])
    row_of, known = np.repeat(range(len(rows)), [len(row) for row in rows]), columns >= 0
    cells = np.ones(known.sum()), (row_of[known], columns[known])
    return names, sparse.csr_matrix(cells, shape=(len(rows), len(names)))


def _named(names: Iterable[str], weights: np.ndarray) -> dict[str, float]:
    return {name: w for name, w in zip(names, weights.round(2).tolist(), strict=True) if w}


def _fit_ngrams(sentences: list[Tokens], is_event: np.ndarray) -> tuple[dict[str, float], float]:
    found = [ngrams(sentence) for sentence in sentences]
    names, rows = _indicators(found, least=2)
    rows = sparse.diags([len(row) ** -0.5 for row in found]) @ rows
    weights, bias = fit_coefficients(rows, is_event, np.ones(len(found)), c=10)
    return _named(names, weights), round(bias, 2)


def _fit_contexts(sentences: list[Tokens], is_event: np.ndarray) -> tuple[dict[str, float], float]:
    """Noisy-or: a sentence reports an event if any of its tokens is a trigger."""
    names, rows = _indicators([c for sentence in sentences for c in contexts(sentence)], least=3)
    # The bias is a last column, small so that its gradient is on the scale of the others.
    bias_scale = 0.1
    rows = sparse.hstack([rows, np.full((rows.shape[0], 1), bias_scale)], "csr")
    columns = rows.T.tocsr()
    lengths = np.array([len(sentence) for sentence in sentences])
    starts = lengths.cumsum() - lengths
    start = np.r_[np.zeros(len(names)), -4.5 / bias_scale]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, moved = rows @ weights, weights - start
        surprise = np.add.reduceat(np.logaddexp(0, odds), starts) + 1e-9  # -log P(no trigger)
        any_trigger = -np.expm1(-surprise)
        loss = np.where(is_event, -np.log(any_trigger), surprise).sum()
        slope = np.repeat(1 - is_event / any_trigger, lengths) * expit(odds)
        return loss + TRIGGER_PENALTY / 2 * moved @ moved, columns @ slope + TRIGGER_PENALTY * moved

    weights = optimize.minimize(
        loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 40}
    ).x
    return _named(names, weights[:-1]), round(float(weights[-1]) * bias_scale, 2)


def _fit_affinity(first: np.ndarray, events: Sequence[Sequence[int]]) -> np.ndarray:
    """Log odds as a term for each two triggers, one for each alone, and one for being equal."""
    width, start, parts = first.shape[1], 0, []
    for article in events:
        reported = [event for event in article if event]
        earlier, later, same, weights = training_pairs(reported)
        parts.append((start + earlier, start + later, same, weights))
        start += len(reported)
    earlier, later, same, weights = map(np.concatenate, zip(*parts, strict=True))
    one, other = first[earlier], first[later]
    upper = np.triu_indices(width)
    joint = one[:, upper[0]] * other[:, upper[1]] + one[:, upper[1]] * other[:, upper[0]]
    rows = np.c_[joint, one + other, 2 * (one * other)[:, :-1].sum(axis=1)]
    coefficients, bias = fit_coefficients(
        sparse.csr_matrix(rows * (rows > 0.003)), same, weights, c=0.7
    )

    half = np.zeros((width, width))
    half[upper] = coefficients[: len(upper[0])]
    half += coefficients[-width - 1 : -1] + bias / 2
    half[np.diag_indices(width - 1)] += coefficients[-1]
    return (half + half.T).round(3)
