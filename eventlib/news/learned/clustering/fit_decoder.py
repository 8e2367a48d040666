"""Fit a decoder's two logistic models, and let cross-validation choose its rule."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from eventlib.news.learned.clustering.decoder import EVERYTHING, LINK, ONE_EVENT, Decoder
from eventlib.news.learned.clustering.features import pair_features, sentence_features
from eventlib.news.learned.clustering.fit_lexicon import training_pairs
from eventlib.news.learned.clustering.lexicon import TriggerEvidence
from eventlib.news.learned.clustering.logistic import Features, Logistic, fit_logistic, stacked
from eventlib.news.learned.clustering.priors import doubt_of, portable, rules_of_thumb
from eventlib.news.learned.clustering.surface import Surface

CUTS = (0.1, 0.2, 0.3, 0.4, 0.5)
HEAD_START = 2
USUAL_THRESHOLD = 0.15
# The inverse penalties of the sentence and pair models. A start is worth staying closer to.
C_FROM_NOTHING, C_FROM_START = (0.05, 0.01), (0.01, 0.005)


class LabelledReading(NamedTuple):
    """An article as read by a lexicon that was fitted without its ``fold``."""

    surface: Surface
    evidence: TriggerEvidence
    events: Sequence[int]
    fold: int


class Linking(NamedTuple):
    """A decoder that links, and what cross-validation saw of each article while fitting it."""

    decoder: Decoder
    chances: list[np.ndarray]
    pair_counts: np.ndarray


def fit_decoder(
    readings: Sequence[LabelledReading],
    *,
    start: Decoder | None = None,
    without: Collection[str] = (),
    choose: bool = True,
    quick: bool = False,
) -> Decoder:
    """``without`` names groups of features to leave out. Unless it may ``choose``, it links.

    A ``quick`` fit links too, and finds its threshold without cross-validation.
    """
    linking = fit_linking(readings, start=start, without=without, quick=quick)
    return choose_rule(readings, linking) if choose and not quick else linking.decoder


def fit_linking(
    readings: Sequence[LabelledReading],
    *,
    start: Decoder | None = None,
    without: Collection[str] = (),
    quick: bool = False,
) -> Linking:
    """Fit the sentence model, then the pair model, and then the threshold for linking."""
    folds = np.array([reading.fold for reading in readings])
    sentence_c, pair_c = C_FROM_START if start else C_FROM_NOTHING
    doubt = doubt_of(len(readings))
    sentence_prior, pair_prior = (start.sentence, start.pair) if start else rules_of_thumb(doubt)
    # With few articles a start is held more tightly still, in its weights and in its biases.
    held = doubt if start else 0.0

    def fitted(
        parts: Sequence[Features],
        labels: np.ndarray,
        weights: np.ndarray,
        c: float,
        prior: Logistic,
    ) -> tuple[Logistic, dict[int, Logistic]]:
        """The model of all articles, and for each fold that of the others."""
        features = {n: v for n, v in stacked(parts).items() if n.split(".")[0] not in without}
        fold_of = np.repeat(folds, [len(part["position.sentences"]) for part in parts])

        def fit(kept: np.ndarray) -> Logistic:
            rows = {name: values[kept] for name, values in features.items()}
            return fit_logistic(
                rows, labels[kept], weights[kept], c=c * (1 - held) ** 2, start=prior, held=held
            )

        whole = fit(fold_of >= 0)
        return whole, {fold: whole if quick else fit(fold_of != fold) for fold in set(folds)}

    of_sentences = [sentence_features(reading.surface, reading.evidence) for reading in readings]
    is_event = np.concatenate([reading.events for reading in readings]) > 0
    sentence, blind_sentence = fitted(
        of_sentences, is_event, np.ones(len(is_event)), sentence_c, sentence_prior
    )
    chances = [
        blind_sentence[fold].probability(features)
        for fold, features in zip(folds, of_sentences, strict=True)
    ]
    pairs = [training_pairs(reading.events) for reading in readings]
    of_pairs = [
        pair_features(reading.surface, reading.evidence, chance, earlier, later)
        for reading, chance, (earlier, later, _, _) in zip(readings, chances, pairs, strict=True)
    ]
    _, _, same, weights = map(np.concatenate, zip(*pairs, strict=True))
    if start and doubt:
        pair_prior = portable(pair_prior, stacked(of_pairs), same, weights, doubt)
    pair, blind_pair = fitted(of_pairs, same, weights, pair_c, pair_prior)

    blind = {f: Decoder(blind_sentence[f], blind_pair[f], USUAL_THRESHOLD) for f in set(folds)}
    linked = [
        blind[reading.fold].events(reading.surface, reading.evidence, chance)
        for reading, chance in zip(readings, chances, strict=True)
    ]
    # With calibrated chances, F1 is highest when the threshold is half of that F1.
    counts = _pair_counts(readings, linked)
    f1 = float(_f1(counts.sum(axis=0)))
    usual = start.threshold if start and start.rule == LINK else USUAL_THRESHOLD
    threshold = doubt * usual + (1 - doubt) * max(f1 / 2, 0.11)
    return Linking(Decoder(sentence, pair, threshold=round(threshold, 3)), chances, counts)


def choose_rule(readings: Sequence[LabelledReading], linking: Linking) -> Decoder:
    """The decoder that links, or one with a simpler rule if that did better in cross-validation."""
    decoder, chances, by_linking = linking
    # Among few articles a simple rule often wins by luck, and linking loses most by each fold
    # that it is denied. So it has a head start, which shrinks as the articles grow in number.
    head_start = HEAD_START / len(readings)
    rivals = [(float(_f1(by_linking.sum(axis=0))) + head_start, decoder)]
    for cut in (0.0, *CUTS):
        counts = _pair_counts(readings, [chance >= cut for chance in chances])
        # One article with a large event can hold most of the pairs, and must not decide alone.
        leads = _f1(counts.sum(axis=0) - counts) - _f1(by_linking.sum(axis=0) - by_linking)
        if not doubt_of(len(readings)) or leads.min() > head_start:
            simple = replace(decoder, rule=ONE_EVENT if cut else EVERYTHING, threshold=cut)
            rivals.append((float(_f1(counts.sum(axis=0))), simple))
    return max(rivals, key=lambda rival: rival[0])[1]


def _pair_counts(readings: Sequence[LabelledReading], found: Sequence[ArrayLike]) -> np.ndarray:
    """For each article, the pairs rightly joined, and the true and the found pairs together."""
    counts = []
    for reading, events in zip(readings, found, strict=True):
        should, did = _joined(reading.events), _joined(events)
        counts.append(((should & did).sum(), should.sum() + did.sum()))
    return np.array(counts)


def _f1(counts: np.ndarray) -> np.ndarray:
    return 2 * counts[..., 0] / np.maximum(counts[..., 1], 1)


def _joined(events: ArrayLike) -> np.ndarray:
    labels = np.array(events, dtype=int)
    joined = (labels[:, None] == labels) & (labels > 0)
    np.fill_diagonal(joined, False)
    return joined
