"""What a lexicon believes of new articles before it is fitted to them, given a starting model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logit

from eventlib.news.learned.clustering.fit_lexicon import BLANK
from eventlib.news.learned.clustering.lexicon import TriggerLexicon
from eventlib.news.learned.clustering.logistic import fit_coefficients
from eventlib.news.learned.clustering.model import ClusterModel
from eventlib.news.learned.clustering.surface import Surface

RARE = 0.02  # added to each share of the start's articles, so that none is zero
TOPICAL = 1.5  # the log of how much commoner a word must be in the new articles to gain weight


def starting_lexicon(
    start: ClusterModel, surfaces: Sequence[Surface], is_event: np.ndarray
) -> TriggerLexicon:
    """The start's weights, as far as they predict the new labels, and a bonus for the words that
    set the new articles apart from the start's own."""
    old = start.lexicon
    chance = np.concatenate([old.read(surface).chance for surface in surfaces])
    odds = logit(np.clip(chance, 1e-4, 1 - 1e-4))
    (slope,), _ = fit_coefficients(odds[:, None], is_event, np.ones(len(odds)), c=1)
    trust = round(float(np.clip(slope, 0, 1)), 2)

    bonus = {}
    if start.vocabulary:
        counts = Counter(stem for surface in surfaces for stem in dict.fromkeys(surface.terms))
        for stem, count in counts.items():
            excess = np.log(count / len(surfaces) / (start.vocabulary.shares.get(stem, 0) + RARE))
            if count > 1 and excess > TOPICAL and not stem[0].isdigit():
                bonus[stem] = float(excess - TOPICAL)

    def moved(weights: dict[str, float]) -> dict[str, float]:
        return {n: round(trust * weights.get(n, 0) + bonus.get(n, 0), 2) for n in weights | bonus}

    return replace(
        old,
        ngram_weights=moved(old.ngram_weights),
        ngram_bias=trust * old.ngram_bias,
        context_weights=moved(old.context_weights),
        context_bias=trust * old.context_bias + (1 - trust) * BLANK.context_bias,
    )
