"""The P(L) of Eq. 1 for every candidate merge, without scoring every candidate's string.

A merge turns the later cluster's N into B, and B or N into C where the two clusters touch. So all
pairs that do not touch share one string for each later cluster, and a changed string need be
walked only while the automaton's state differs from what it was.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from eventlib.automata import Automaton
from eventlib.clustering.labels import LABELS

Steps = list[dict[str, tuple[int, float]]]


@lru_cache(maxsize=1024)
def step_tables(automaton: Automaton) -> tuple[Steps, list[float]]:
    """For each state: each label's next state and log probability; and that of stopping."""
    states = range(automaton.n_states)
    steps = [{label: automaton.step(state, label) for label in LABELS} for state in states]
    return steps, [automaton.stop_log_prob(state) for state in states]


class LabelOdds:
    """Follows a clustering as it merges. A cluster is named by its first sentence."""

    def __init__(
        self, automaton: Automaton, n: int, members: Sequence[int], singleton_is_x: bool
    ) -> None:
        self._steps, self._stops = step_tables(automaton)
        self._sentences = {member: [member] for member in members}
        self._cluster_of = {member: member for member in members}
        self._labels = [
            "N" if position in self._sentences and not singleton_is_x else "X"
            for position in range(n)
        ]
        self._read_labels()

    def _read_labels(self) -> None:
        """Keep the state before each label, and the label's log probability there."""
        self._states, self._log_probs = [0], []
        for label in self._labels:
            state, log_prob = self._steps[self._states[-1]][label]
            self._states.append(state)
            self._log_probs.append(log_prob)
        self._touching: dict[tuple[int, int], list[int]] = defaultdict(list)
        for position, cluster in self._cluster_of.items():
            before = self._cluster_of.get(position - 1, cluster)
            if before != cluster:
                self._touching[min(before, cluster), max(before, cluster)].append(position)

    def _changes(self, kept: int, absorbed: int) -> dict[int, str]:
        touching = self._touching.get((kept, absorbed), ())
        return {kept: "N", absorbed: "B"} | dict.fromkeys(touching, "C")

    def _gain(self, changes: dict[int, str]) -> tuple[float, int]:
        """The log probability of the changed string, less that of the present one; and the
        position from which the automaton's states are as they were."""
        steps, states, labels, n = self._steps, self._states, self._labels, len(self._labels)
        gain, position = 0.0, 0
        for start in sorted(changes):
            if start < position:
                continue
            position, state = start, states[start]
            while position < n and (position in changes or state != states[position]):
                state, log_prob = steps[state][changes.get(position, labels[position])]
                gain += log_prob - self._log_probs[position]
                position += 1
            if position == n:
                gain += self._stops[state] - self._stops[states[n]]
        return gain, position

    def matrix(self) -> np.ndarray:
        """At [kept, absorbed]: how much that merge adds to the label string's log probability."""
        n, clusters = len(self._labels), list(self._sentences)
        gains = np.zeros((n, n))
        gains[:, clusters] = [self._gain({cluster: "B"})[0] for cluster in clusters]
        entangled = list(self._touching)
        for kept in (cluster for cluster in clusters if self._labels[cluster] == "X"):
            # A lone sentence turns to N. That simply adds to any change after its effect has ended.
            opening, end = self._gain({kept: "N"})
            gains[kept] += opening
            entangled += [(kept, later) for later in clusters if kept < later < end]
        for pair in entangled:
            gains[pair] = self._gain(self._changes(*pair))[0]
        return gains

    def merge(self, kept: int, absorbed: int) -> None:
        for position, label in self._changes(kept, absorbed).items():
            self._labels[position] = label
        moved = self._sentences.pop(absorbed)
        self._sentences[kept] += moved
        self._cluster_of.update(dict.fromkeys(moved, kept))
        self._read_labels()


class OneStateOdds:
    """With one state, a merge gains P(B) / P(N), and P(C) / P(B) wherever its clusters touch.

    A lone sentence that reads as X gains P(N) / P(X) besides.
    """

    def __init__(
        self, automaton: Automaton, n: int, members: Sequence[int], singleton_is_x: bool
    ) -> None:
        new, continued, back, no_event = (automaton.step(0, label)[1] for label in "NCBX")
        self._merge, self._touch = back - new, continued - back
        self._if_lone = np.full(n, new - no_event) if singleton_is_x else None
        self._touches = np.zeros((n, n))
        for first in set(members) & {member - 1 for member in members}:
            self._touches[first, first + 1] = self._touches[first + 1, first] = 1

    def matrix(self) -> np.ndarray:
        gains = self._merge + self._touch * self._touches
        return gains if self._if_lone is None else gains + self._if_lone[:, None] + self._if_lone

    def merge(self, kept: int, absorbed: int) -> None:
        self._touches[kept] = self._touches[:, kept] = self._touches[kept] + self._touches[absorbed]
        if self._if_lone is not None:
            self._if_lone[kept] = 0


def label_odds(
    automaton: Automaton, n: int, members: Sequence[int], singleton_is_x: bool
) -> LabelOdds | OneStateOdds:
    """The quickest way to follow an article of ``n`` sentences under this automaton."""
    follower = OneStateOdds if automaton.n_states == 1 else LabelOdds
    return follower(automaton, n, members, singleton_is_x)
