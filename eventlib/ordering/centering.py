"""Topic continuity, tc of Eq. 12, from the transitions of Centering Theory."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from eventlib.ordering.events import Sentence
from eventlib.ordering.lexicon import Entity, Lexicon

BONUS = {"establish": 0.2, "continue": 0.2, "retain": 0.1, "smooth shift": 0.1}


class Centering:
    """Transitions among sentences, which are named by their index.

    A sentence's entities rank subject, object, other, and then from left to right; the first is its
    preferred centre, CP. Two entities are one centre if Eq. 6 or 7 gives them any weight.
    """

    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self._same = lexicon.entity_weight
        self._ranked = [
            [mention.entity for mention in sorted(sentence.mentions, key=lambda each: each.role)]
            for sentence in sentences
        ]
        self._centres: dict[tuple[int, int], Entity | None] = {}
        self._bonuses: dict[tuple[Entity | None, int], np.ndarray] = {}

    def _centre(self, earlier: int | None, later: int) -> Entity | None:
        """CB: the highest-ranked entity of the earlier sentence that the later one takes up."""
        if earlier is None:
            return None
        if (earlier, later) not in self._centres:
            pairs = product(self._ranked[earlier], self._ranked[later])
            taken_up = (old for old, new in pairs if self._same(old, new))
            self._centres[earlier, later] = next(taken_up, None)
        return self._centres[earlier, later]

    def transition(self, previous: int | None, anchor: int, candidate: int) -> str:
        """The step from ``anchor`` to ``candidate``, when ``previous`` came before the anchor."""
        old, new = self._centre(previous, anchor), self._centre(anchor, candidate)
        if new is None:
            return "none"
        if old is None:
            return "establish"
        preferred = self._same(new, self._ranked[candidate][0])
        if self._same(old, new):
            return "continue" if preferred else "retain"
        return "smooth shift" if preferred else "rough shift"

    def bonuses(self, previous: int | None, anchor: int) -> np.ndarray:
        """tc from ``anchor`` to every sentence."""
        key = self._centre(previous, anchor), anchor
        if key not in self._bonuses:
            steps = (self.transition(previous, anchor, to) for to in range(len(self._ranked)))
            self._bonuses[key] = np.array([BONUS.get(step, 0.0) for step in steps])
        return self._bonuses[key]
