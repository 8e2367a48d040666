"""What a fit leans on besides its labels: a starting model, or rules of thumb if they are few."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logit

from eventlib.news.learned.clustering.fit_lexicon import BLANK
from eventlib.news.learned.clustering.lexicon import TriggerLexicon
from eventlib.news.learned.clustering.logistic import Features, Logistic, fit_coefficients
from eventlib.news.learned.clustering.model import ClusterModel
from eventlib.news.learned.clustering.surface import Surface

RARE = 0.02  # added to each share of the start's articles, so that none is zero
TOPICAL = 1.5  # the log of how much commoner a word must be in the new articles to gain weight
ENOUGH = 40  # articles; from here on a decoder's fit has no doubt
# The strongest signs of an event, and of a shared one, rounded from the news model's weights.
_SENTENCE = {"n-grams.odds": 0.3, "triggers.best": 0.2, "overlap.events": 5.0, "overlap.lead": 1.5}
_PAIR = {"overlap.cosine": 3.0, "position.adjacent": 0.3, "position.later": -0.5}
_TRUST_C = 0.02  # the inverse penalty on trusting a start more than the least
_ON_ANY_SUBJECT = ("events.", "position.", "overlap.")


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


def doubt_of(n_articles: int) -> float:
    """How far an estimate stays at its prior value.

    >>> [doubt_of(n) for n in (10, 40, 400)]
    [0.5, 0.0, 0.0]
    """
    return 1 - min(n_articles / ENOUGH, 1) ** 0.5


def rules_of_thumb(doubt: float) -> tuple[Logistic, Logistic]:
    """Prior sentence and pair models for a fit that has no start."""
    strength = min(2 * doubt, 1)
    return (
        Logistic({name: strength * weight for name, weight in _SENTENCE.items()}, 0.0),
        Logistic({name: strength * weight for name, weight in _PAIR.items()}, 0.0),
    )


def portable(
    pair: Logistic, features: Features, same: np.ndarray, weights: np.ndarray, doubt: float
) -> Logistic:
    """A start's pair model, whose weights for triggers, mentions and cues count only as far as
    they predict the new labels. They mislead on another subject, and few labels cannot undo it."""
    special = {n: w for n, w in pair.weights.items() if not n.startswith(_ON_ANY_SUBJECT)}
    odds = {n: pair.weights.get(n, 0.0) * values for n, values in features.items()}
    of_special = sum((odds[name] for name in odds if name in special), np.zeros(len(same)))
    least = (1 - doubt) ** 2
    offset = pair.bias + sum(odds.values()) - (1 - least) * of_special
    (earned,), _ = fit_coefficients(of_special[:, None], same, weights, c=_TRUST_C, offset=offset)
    trust = float(np.clip(least + earned, least, 1))
    return pair._replace(weights=pair.weights | {n: trust * w for n, w in special.items()})
