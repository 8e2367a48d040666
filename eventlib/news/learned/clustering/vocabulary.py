"""Whether an article looks like those that a model was trained on."""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from eventlib.news.learned.clustering.surface import Surface

N_STEMS = 1500
# Of the usual likeness. The same kind of event in other newspapers tends to stay above it.
LEAST = 0.55


class Vocabulary(NamedTuple):
    """The commonest content stems, each with the share of training articles that use it."""

    shares: dict[str, float]
    least: float

    def likeness(self, surface: Surface) -> float:
        """The mean share over the article's content words."""
        return sum(map(self.shares.get, surface.terms, repeat(0))) / len(surface.terms)

    def fits(self, surface: Surface) -> bool:
        return not surface.terms or self.likeness(surface) >= self.least


def fit_vocabulary(surfaces: Sequence[Surface], folds: Sequence[int]) -> Vocabulary:
    """``least`` comes from articles held out by fold, as a user's will be."""

    def without(left_out: int | None) -> Vocabulary:
        kept = [s for s, fold in zip(surfaces, folds, strict=True) if fold != left_out]
        counts = Counter(stem for surface in kept for stem in dict.fromkeys(surface.terms))
        return Vocabulary({s: round(n / len(kept), 3) for s, n in counts.most_common(N_STEMS)}, 0)

    blind = {fold: without(fold) for fold in set(folds)}
    held_out = [blind[f].likeness(s) for s, f in zip(surfaces, folds, strict=True) if s.terms]
    return without(None)._replace(least=round(LEAST * float(np.median(held_out or [0])), 4))
