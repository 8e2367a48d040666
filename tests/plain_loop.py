"""Eq. 1 as the paper states it: the oracle for the fast clusterer, in tests and the benchmark."""

import math
from itertools import combinations
from statistics import fmean

from eventlib.clustering.labels import label_string

LINK = {"average": fmean, "complete": min, "single": max}


def plain_merges(similarity, automaton, linkage="average", members=None, singleton_is_x=False):
    similarity = similarity.tolist()
    clusters = [[member] for member in members or range(len(similarity))]
    merges = []
    while len(clusters) > 1:
        scored = []
        for first, second in combinations(clusters, 2):
            events = [0] * len(similarity)
            for cluster in [c for c in clusters if c not in (first, second)] + [first + second]:
                for sentence in cluster:
                    events[sentence] = 0 if singleton_is_x and len(cluster) == 1 else cluster[0] + 1
            cosine = LINK[linkage]([similarity[i][j] for i in first for j in second])
            score = math.log(max(cosine, 1e-6)) + automaton.log_prob(label_string(events))
            scored.append((score, first, second))
        best = max(score for score, _, _ in scored)
        first, second = next((a, b) for score, a, b in scored if score >= best - 1e-9)
        merges.append((first[0], second[0]))
        clusters.remove(second)
        first += second
    return tuple(merges)
