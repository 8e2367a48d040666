"""From a lexicon's evidence to a grouping."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.grouping import Grouping
from eventlib.clustering.labels import renumber
from eventlib.clustering.learned.features import pair_features, sentence_features
from eventlib.clustering.learned.lexicon import TriggerEvidence
from eventlib.clustering.learned.logistic import Logistic
from eventlib.clustering.learned.surface import Surface


@dataclass(frozen=True)
class Decoder:
    """``sentence`` gives the chance of an event; ``pair`` that two event sentences share one."""

    sentence: Logistic
    pair: Logistic
    threshold: float

    def group(
        self, surface: Surface, evidence: TriggerEvidence, *, k: int | None = None
    ) -> Grouping:
        chance = self.sentence.probability(sentence_features(surface, evidence))
        if k is None:
            # No pair is likelier than either of its sentences, so the rest could never be joined.
            members = np.flatnonzero(chance >= min(self.threshold, 0.5))
        else:
            likeliest = np.argsort(-chance, kind="stable")
            members = np.sort(likeliest[: max(k, int((chance >= 0.5).sum()))])

        upper = np.triu_indices(len(members), 1)
        features = pair_features(surface, evidence, chance, members[upper[0]], members[upper[1]])
        together = np.zeros((len(members), len(members)))
        together[upper] = self.pair.probability(features)
        together += together.T
        if k is None:
            together *= np.outer(chance[members], chance[members])
        history = agglomerate(together)
        clusters = history.cut(k or history.k_at(self.threshold))

        events, sizes = np.zeros(len(chance), dtype=int), Counter(clusters)
        for member, cluster in zip(members, clusters, strict=True):
            if k or sizes[cluster] > 1 or chance[member] >= 0.5:
                events[member] = cluster
        confidence = np.where(events > 0, chance, 1 - chance).round(3)
        return Grouping(renumber(events), tuple(confidence.tolist()))
