"""From a lexicon's evidence to a grouping."""

from dataclasses import dataclass

import numpy as np

from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.grouping import Grouping
from eventlib.clustering.labels import renumber
from eventlib.clustering.learned.features import pair_features, sentence_features
from eventlib.clustering.learned.lexicon import TriggerEvidence
from eventlib.clustering.learned.logistic import Logistic
from eventlib.clustering.learned.surface import Surface

RULES = LINK, ONE_EVENT, EVERYTHING = "link", "one event", "everything"
# A link so low that no cluster's other links can average it away.
_NEVER = -1e9


@dataclass(frozen=True)
class Decoder:
    """``sentence`` gives the chance of an event; ``pair`` that two event sentences share one.

    The ``rule`` "link" joins clusters while their mean joint chance reaches ``threshold``. "one
    event" joins all sentences whose own chance does, and "everything" all sentences.
    """

    sentence: Logistic
    pair: Logistic
    threshold: float
    rule: str = LINK

    def group(
        self, surface: Surface, evidence: TriggerEvidence, *, k: int | None = None
    ) -> Grouping:
        chance = self.sentence.probability(sentence_features(surface, evidence))
        if self.rule == EVERYTHING and k is None:
            return Grouping((1,) * len(chance), tuple(chance.round(3).tolist()))
        members = self._members(chance, k)
        together = np.ones((len(members), len(members)))
        if len(members) > 1 and (k or self.rule == LINK):
            i, j = np.nonzero(members[:, None] < members)
            features = pair_features(surface, evidence, chance, members[i], members[j])
            together[i, j] = together[j, i] = self.pair.probability(features)
            if k is None:
                together *= np.outer(chance[members], chance[members])
        if surface.apart is not None:
            together[surface.apart[np.ix_(members, members)]] = _NEVER
        history = agglomerate(together)
        clusters = np.array(history.cut(k or history.k_at(self.threshold)), dtype=int)

        events = np.zeros(len(chance), dtype=int)
        is_event = (np.bincount(clusters)[clusters] > 1) | (chance[members] >= 0.5)
        events[members] = clusters if k else clusters * is_event
        confidence = np.where(events > 0, chance, 1 - chance).round(3)
        return Grouping(renumber(events), tuple(confidence.tolist()))

    def _members(self, chance: np.ndarray, k: int | None) -> np.ndarray:
        if k is not None:
            likeliest = np.argsort(-chance, kind="stable")
            return np.sort(likeliest[: max(k, int((chance >= 0.5).sum()))])
        # No pair is likelier than either of its sentences, so the rest could never be joined.
        return np.flatnonzero(chance >= min(self.threshold, 0.5))
