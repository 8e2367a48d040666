"""What a decoder's fit leans on while there are too few articles to speak for themselves."""

import numpy as np

from eventlib.news.learned.clustering.logistic import Features, Logistic, fit_coefficients

ENOUGH = 40  # articles; from here on nothing in this module has any effect
# The strongest signs of an event, and of a shared one, rounded from the news model's weights.
_SENTENCE = {"n-grams.odds": 0.3, "triggers.best": 0.2, "overlap.events": 5.0, "overlap.lead": 1.5}
_PAIR = {"overlap.cosine": 3.0, "position.adjacent": 0.3, "position.later": -0.5}
_TRUST_C = 0.02  # the inverse penalty on trusting a start more than the least
_ON_ANY_SUBJECT = ("events.", "position.", "overlap.")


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
