"""Cluster many articles at once, with the merges that :func:`agglomerate` gives for each.

An experiment clusters short articles by the hundred thousand, and nearly all the time of doing so
one by one is Python's own. Here articles of like length take each step together, as rows of arrays.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from eventlib.automata import Automaton
from eventlib.clustering.agglomerate import COSINE_FLOOR, LINKAGES, TIE, History, agglomerate
from eventlib.clustering.label_odds import step_tables
from eventlib.clustering.labels import LABELS

NEW, CONTINUED, BACK, NO_EVENT = map(LABELS.index, "NCBX")
PADDING = len(LABELS)  # the label of the places after an article's end, which no automaton reads
N_LABELS = len(LABELS) + 1
NOT_CLUSTERED = -1
FEWEST = 4  # articles; fewer are quicker one by one
LEAST_FILLED = 0.75  # the length of a batch's shortest article, as a share of its longest
MOST_CELLS = 200_000  # of a batch's similarities, so that they stay in the processor's cache


class Options(NamedTuple):
    """Those of ``agglomerate``'s options that a batch can take."""

    linkage: str = "average"
    automaton: Automaton | None = None
    floor: float = COSINE_FLOOR


class Job(NamedTuple):
    """One call of ``agglomerate``."""

    similarity: np.ndarray
    members: Sequence[int]
    options: Options


def options_of(method: Callable[..., Any]) -> Options | None:
    """The options of ``agglomerate`` or a ``partial`` of it; None if it cannot run in bulk."""
    if method is agglomerate:
        return Options()
    if not (isinstance(method, partial) and method.func is agglomerate and not method.args):
        return None
    if not method.keywords.keys() <= set(Options._fields):
        return None
    options = Options(**method.keywords)
    return options if options.linkage in LINKAGES else None


def agglomerate_in_bulk(jobs: Sequence[Job]) -> Iterator[tuple[int, History]]:
    """Each job's index and history, a batch at a time."""
    alike: dict[tuple[int, float], list[int]] = defaultdict(list)
    for index, (_, _, options) in enumerate(jobs):
        none_one_or_more = min(options.automaton.n_states, 2) if options.automaton else 0
        alike[none_one_or_more, options.floor].append(index)
    for waiting in alike.values():
        waiting.sort(key=lambda index: (len(jobs[index].similarity), len(jobs[index].members)))
        while waiting:
            batch = [waiting.pop()]
            n = len(jobs[batch[0]].similarity)
            while (
                waiting
                and len(jobs[waiting[-1]].similarity) >= LEAST_FILLED * n
                and len(batch) * n * n < MOST_CELLS
            ):
                batch.append(waiting.pop())
            yield from zip(batch, _histories([jobs[index] for index in batch], n), strict=True)


def _histories(jobs: Sequence[Job], n: int) -> list[History]:
    lengths = [len(job.similarity) for job in jobs]
    are_square = all(np.shape(job.similarity) == (len(job.similarity),) * 2 for job in jobs)
    if len(jobs) >= FEWEST and n > 1 and are_square:
        links = np.zeros((len(jobs), n, n))
        for padded, job, length in zip(links, jobs, lengths, strict=True):
            padded[:length, :length] = job.similarity
        if np.isfinite(links).all():
            return _agglomerate_all(links, jobs)
    # One by one, which also gives a bad matrix its error message.
    return [agglomerate(j.similarity, members=j.members, **j.options._asdict()) for j in jobs]


def _agglomerate_all(links: np.ndarray, jobs: Sequence[Job]) -> list[History]:
    """``links`` is articles by sentences by sentences. A cluster's name is its first sentence."""
    lengths, settings = [len(job.similarity) for job in jobs], [job.options for job in jobs]
    members = [tuple(sorted(job.members)) for job in jobs]
    count, n, _ = links.shape
    rows, places = np.arange(count), np.arange(n)
    cluster_of = np.full((count, n), NOT_CLUSTERED)
    for row, clustered in enumerate(members):
        cluster_of[row, clustered] = clustered
    automata = [options.automaton for options in settings if options.automaton]
    odds = _Odds(automata, lengths) if automata else None
    linkages = np.array([[options.linkage] for options in settings])
    is_average, is_complete = linkages == "average", linkages == "complete"

    def strength(values: np.ndarray) -> np.ndarray:
        return np.log(np.maximum(values, settings[0].floor)) if odds else values

    is_open = cluster_of != NOT_CLUSTERED
    open_pairs = is_open[:, :, None] & is_open[:, None, :] & (places[:, None] < places)
    strengths, sizes = np.where(open_pairs, strength(links), -np.inf), np.ones((count, n, 1))
    steps = max(max(map(len, members)) - 1, 0)
    merges, similarities = np.zeros((count, steps, 2), dtype=int), np.zeros((count, steps))
    # An article that has made its last merge goes on with meaningless ones, dropped at the end.
    for step in range(steps):
        scores = (odds.added_to(strengths, cluster_of) if odds else strengths).reshape(count, -1)
        best = (scores >= scores.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        kept, absorbed = np.divmod(best, n)
        merges[:, step, 0], merges[:, step, 1] = kept, absorbed
        similarities[:, step] = links[rows, kept, absorbed]

        first, second = links[rows, kept], links[rows, absorbed]
        total = sizes[rows, kept] * first + sizes[rows, absorbed] * second
        sizes[rows, kept] += sizes[rows, absorbed]
        extreme = np.where(is_complete, np.minimum(first, second), np.maximum(first, second))
        joint = np.where(is_average, total / sizes[rows, kept], extreme)
        links[rows, kept] = links[rows, :, kept] = joint

        cluster_of = np.where(cluster_of == absorbed[:, None], kept[:, None], cluster_of)
        is_open[rows, absorbed] = False
        joint = np.where(is_open, strength(joint), -np.inf)
        strengths[rows, kept] = np.where(places > kept[:, None], joint, -np.inf)
        strengths[rows, :, kept] = np.where(places < kept[:, None], joint, -np.inf)
        strengths[rows, absorbed] = strengths[rows, :, absorbed] = -np.inf

    histories = []
    for length, clustered, pairs, values in zip(
        lengths, members, merges, similarities, strict=True
    ):
        made = max(len(clustered) - 1, 0)
        joined = tuple(map(tuple, pairs[:made].tolist()))
        histories.append(History(length, clustered, joined, tuple(values[:made].tolist())))
    return histories


class _Odds:
    """The log P(L) of Eq. 1, under an automaton for each article.

    The automata's states stand in one table, where ``state + label`` is a transition's row.
    """

    def __init__(self, automata: Sequence[Automaton], lengths: Sequence[int]) -> None:
        start_of: dict[Automaton, int] = {}
        targets: list[int] = []
        log_probs: list[float] = []
        stops: list[float] = []
        for automaton in dict.fromkeys(automata):
            start = start_of[automaton] = len(targets)
            steps, own_stops = step_tables(automaton)
            for state, step in enumerate(steps):
                for target, log_prob in [*(step[label] for label in LABELS), (state, 0.0)]:
                    targets.append(start + target * N_LABELS)
                    log_probs.append(log_prob)
            stops += own_stops
        self._starts = np.array([start_of[automaton] for automaton in automata])
        self._targets, self._log_probs, self._stops = map(np.array, (targets, log_probs, stops))
        is_inside = np.arange(max(lengths)) < np.array(lengths)[:, None]
        self._if_not_clustered = np.where(is_inside, NO_EVENT, PADDING)
        self._has_one_state = len(stops) == len(start_of)

    def added_to(self, strengths: np.ndarray, cluster_of: np.ndarray) -> np.ndarray:
        """Each pair's strength plus the log P(L) of its merge, up to a constant for the article."""
        n = cluster_of.shape[1]
        before, after = cluster_of[:, :-1], cluster_of[:, 1:]
        earlier, later = np.minimum(before, after), np.maximum(before, after)
        row, gap = np.nonzero((earlier != NOT_CLUSTERED) & (earlier != later))
        cells = (row * n + earlier[row, gap]) * n + later[row, gap]
        touching, pair_at_gap, touches = np.unique(cells, return_inverse=True, return_counts=True)
        touching_row = touching // (n * n)
        if self._has_one_state:
            starts = self._starts[touching_row]
            scores = strengths.copy()
            for_each = self._log_probs[starts + CONTINUED] - self._log_probs[starts + BACK]
            scores.ravel()[touching] += for_each * touches
            return scores

        is_first = cluster_of == np.arange(n)
        labels = np.where(is_first, NEW, BACK)
        labels[:, 1:][before == after] = CONTINUED
        labels = np.where(cluster_of == NOT_CLUSTERED, self._if_not_clustered, labels)
        # A merge turns the later cluster's N into B, and gives a C wherever the two touch. So there
        # is a string for each pair that touches, and one for each cluster that serves all the rest.
        apart_row, apart_later = np.nonzero(is_first)
        owners = np.concatenate([touching_row, apart_row])
        strings = labels.astype(np.int8)[owners]
        strings[np.arange(len(owners)), np.concatenate([touching % n, apart_later])] = BACK
        strings[pair_at_gap, gap + 1] = CONTINUED
        log_probs = self._read(strings, self._starts[owners])

        when_apart = np.zeros(cluster_of.shape)
        when_apart[is_first] = log_probs[len(touching) :]
        scores = strengths + when_apart[:, None, :]
        scores.ravel()[touching] = strengths.take(touching) + log_probs[: len(touching)]
        return scores

    def _read(self, strings: np.ndarray, states: np.ndarray) -> np.ndarray:
        totals = np.zeros(len(strings))
        for labels in np.ascontiguousarray(strings.T):
            transitions = states + labels
            totals += self._log_probs.take(transitions)
            states = self._targets.take(transitions)
        return totals + self._stops[states // N_LABELS]
