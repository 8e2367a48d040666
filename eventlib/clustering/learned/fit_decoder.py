"""Fit a decoder's two logistic models, and let cross-validation choose its rule."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from eventlib.clustering.learned.decoder import EVERYTHING, ONE_EVENT, Decoder
from eventlib.clustering.learned.features import pair_features, sentence_features
from eventlib.clustering.learned.fit_lexicon import training_pairs
from eventlib.clustering.learned.lexicon import TriggerEvidence
from eventlib.clustering.learned.logistic import Features, Logistic, fit_logistic, stacked
from eventlib.clustering.learned.surface import Surface

CUTS = (0.1, 0.2, 0.3, 0.4, 0.5)
HEAD_START = 2
# The inverse penalties of the sentence and pair models. A start is worth staying closer to.
C_FROM_NOTHING, C_FROM_START = (0.05, 0.01), (0.01, 0.005)


class LabelledReading(NamedTuple):
    """An article as read by a lexicon that was fitted without its ``fold``."""

    surface: Surface
    evidence: TriggerEvidence
    events: Sequence[int]
    fold: int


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
    folds = np.array([reading.fold for reading in readings])
    sentence_c, pair_c = C_FROM_START if start else C_FROM_NOTHING

    def fitted(
        parts: Sequence[Features],
        labels: np.ndarray,
        weights: np.ndarray,
        c: float,
        prior: Logistic | None,
    ) -> tuple[Logistic, dict[int, Logistic]]:
        """The model of all articles, and for each fold that of the others."""
        features = {n: v for n, v in stacked(parts).items() if n.split(".")[0] not in without}
        fold_of = np.repeat(folds, [len(part["position.sentences"]) for part in parts])

        def fit(kept: np.ndarray) -> Logistic:
            rows = {name: values[kept] for name, values in features.items()}
            return fit_logistic(rows, labels[kept], weights[kept], c=c, start=prior)

        whole = fit(fold_of >= 0)
        return whole, {fold: whole if quick else fit(fold_of != fold) for fold in set(folds)}

    of_sentences = [sentence_features(reading.surface, reading.evidence) for reading in readings]
    is_event = np.concatenate([reading.events for reading in readings]) > 0
    sentence, blind_sentence = fitted(
        of_sentences,
        is_event,
        np.ones(len(is_event)),
        sentence_c,
        start.sentence if start else None,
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
    pair, blind_pair = fitted(of_pairs, same, weights, pair_c, start.pair if start else None)

    linked = [
        Decoder(blind_sentence[r.fold], blind_pair[r.fold], threshold=0.15)
        .group(r.surface, r.evidence)
        .events
        for r in readings
    ]
    # With calibrated chances, F1 is highest when the threshold is half of that F1.
    f1 = _pooled_f1(readings, linked)
    linking = Decoder(sentence, pair, threshold=round(max(f1 / 2, 0.11), 3))
    if quick or not choose:
        return linking
    # Among few articles a simple rule often wins by luck, and linking loses most by each fold
    # that it is denied. So it has a head start, which shrinks as the articles grow in number.
    rivals = [(f1 + HEAD_START / len(readings), linking)]
    for cut in (0.0, *CUTS):
        simple = replace(linking, rule=ONE_EVENT if cut else EVERYTHING, threshold=cut)
        rivals.append((_pooled_f1(readings, [chance >= cut for chance in chances]), simple))
    return max(rivals, key=lambda rival: rival[0])[1]


def _pooled_f1(readings: Sequence[LabelledReading], found: Sequence[ArrayLike]) -> float:
    right = total = 0
    for reading, events in zip(readings, found, strict=True):
        should, did = _joined(reading.events), _joined(events)
        right, total = right + (should & did).sum(), total + should.sum() + did.sum()
    return float(2 * right / max(total, 1))


def _joined(events: ArrayLike) -> np.ndarray:
    labels = np.array(events, dtype=int)
    joined = (labels[:, None] == labels) & (labels > 0)
    np.fill_diagonal(joined, False)
    return joined
