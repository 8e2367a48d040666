"""From a lexicon's evidence to a grouping."""

from dataclasses import dataclass

import numpy as np

from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.grouping import Grouping
from eventlib.clustering.labels import renumber
from eventlib.news.learned.clustering.features import pair_features, sentence_features
from eventlib.news.learned.clustering.lexicon import TriggerEvidence
from eventlib.news.learned.clustering.logistic import Logistic
from eventlib.news.learned.clustering.surface import Surface

RULES = LINK, ONE_EVENT, EVERYTHING = "link", "one event", "everything"
# A link so low that no cluster's other links can average it away.
_NEVER = -1e9


@dataclass(frozen=True)
class Decoder:
    """``sentence`` gives the chance of an event; ``pair`` that two event sentences share one.

    The ``rule`` "link" joins clusters while their mean joint chance reaches ``threshold``. "one
    event" joins all sentences whose own chance does; "everything" is that rule at threshold 0.
    """

    sentence: Logistic
    pair: Logistic
    threshold: float
    rule: str = LINK

    def group(
        self, surface: Surface, evidence: TriggerEvidence, *, k: int | None = None
    ) -> Grouping:
        chance = self.sentence.probability(sentence_features(surface, evidence))
        events = self.events(surface, evidence, chance, k)
        confidence = np.where(events > 0, chance, 1 - chance).round(3)
        return Grouping(renumber(events), tuple(confidence.tolist()))

    def events(
        self, surface: Surface, evidence: TriggerEvidence, chance: np.ndarray, k: int | None = None
    ) -> np.ndarray:
        """Each sentence's event, in no set numbering, given its ``chance`` of reporting one."""
        if k is None and self.rule != LINK:
            return (chance >= self.threshold).astype(int)
        return self._link(surface, evidence, chance, k)

    def _link(
        self, surface: Surface, evidence: TriggerEvidence, chance: np.ndarray, k: int | None
    ) -> np.ndarray:
        members = self._members(chance, k)
        together = np.zeros((len(members), len(members)))
        if len(members) > 1:
            i, j = np.nonzero(members[:, None] < members)
            features = pair_features(surface, evidence, chance, members[i], members[j])
            together[i, j] = together[j, i] = self.pair.probability(features)

        events = np.zeros(len(chance), dtype=int)
        if k:
            links = np.where(_apart(surface, members), _NEVER, together)
            events[members] = agglomerate(links).cut(k)
            return events
        together *= np.outer(chance[members], chance[members])
        clusters = self._cut(together)
        # A cluster keeps the date of its first dated sentence. Forbidding merges from the outset
        # would also tear its undated sentences apart, which costs more F1.
        leaving = np.zeros(len(members), dtype=bool)
        for cluster in np.flatnonzero(np.bincount(clusters) > 1):
            inside = clusters == cluster
            leaving[inside] = _misdated(_apart(surface, members[inside]))
        if leaving.any():
            among_them = together[np.ix_(leaving, leaving)]
            again = np.where(_apart(surface, members[leaving]), _NEVER, among_them)
            clusters[leaving] = clusters.max() + self._cut(again)
        is_event = (np.bincount(clusters)[clusters] > 1) | (chance[members] >= 0.5)
        events[members] = clusters * is_event
        return events

    def _cut(self, links: np.ndarray) -> np.ndarray:
        history = agglomerate(links)
        return np.array(history.cut(history.k_at(self.threshold)), dtype=int)

    def _members(self, chance: np.ndarray, k: int | None) -> np.ndarray:
        if k is not None:
            likeliest = np.argsort(-chance, kind="stable")
            return np.sort(likeliest[: max(k, int((chance >= 0.5).sum()))])
        # No pair is likelier than either of its sentences, so the rest could never be joined.
        return np.flatnonzero(chance >= min(self.threshold, 0.5))


def _apart(surface: Surface, members: np.ndarray) -> np.ndarray:
    if surface.apart is None:
        return np.zeros((len(members), len(members)), dtype=bool)
    return surface.apart.among(members)


def _misdated(apart: np.ndarray) -> np.ndarray:
    """The sentences of one cluster that must be apart from an earlier one that stays in it."""
    leaving = np.zeros(len(apart), dtype=bool)
    for index in np.flatnonzero(apart.any(axis=1)):
        leaving[index] = (apart[index, :index] & ~leaving[:index]).any()
    return leaving
