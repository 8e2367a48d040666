"""What Naughton's evaluation takes from the gold labels: the sentences to cluster, and k."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.metrics.pairs import PairCounts, count_pairs

SETTINGS = ("all", "event", "compact")
GOLD_STANDARDS = ("first event", "several events", "X is a class")
Cuts = dict[str, tuple[int, PairCounts]]


def in_setting(article: Article, setting: str) -> tuple[Article, list[int]]:
    """The article as a setting has it, and the sentences to cluster.

    "all" clusters every sentence. "event" clusters the gold event sentences, and the others keep
    their places. "compact" takes the others out of the article.

    >>> article = Article("a", ("x", "y", "z"), (1, 0, 1))
    >>> in_setting(article, "event")[1], in_setting(article, "compact")[0].sentences
    ([0, 2], ('x', 'z'))
    """
    if setting not in SETTINGS:
        raise InputError(f"unknown setting {setting!r}; choose from {', '.join(SETTINGS)}")
    members = [i for i, event in enumerate(article.gold) if event or setting == "all"]
    if setting == "compact":
        return with_sentences(article, members), list(range(len(members)))
    return article, members


def with_sentences(article: Article, places: list[int]) -> Article:
    """The article with only these sentences, in this order, and their labels."""
    extras = article.extra_events
    return replace(
        article,
        sentences=tuple(article.sentences[i] for i in places),
        events=tuple(article.gold[i] for i in places),
        extra_events=extras and tuple(extras[i] for i in places),
        text=None,
        offsets=None,
    )


@lru_cache(maxsize=8192)
def _gold_partners(article: Article, gold: str) -> tuple[int, list[int]]:
    """The number of events; and for each sentence, a bit for each other that shares an event."""
    if gold not in GOLD_STANDARDS:
        raise InputError(f"unknown gold {gold!r}; choose from {', '.join(GOLD_STANDARDS)}")
    sets = [{event} if event or gold == "X is a class" else set() for event in article.gold]
    if gold == "several events" and article.extra_events:
        sets = [
            own | set(extra) - {0} for own, extra in zip(sets, article.extra_events, strict=True)
        ]
    sentences_of: dict[int, int] = defaultdict(int)
    for index, events in enumerate(sets):
        for event in events:
            sentences_of[event] |= 1 << index
    partners = [0] * len(sets)
    for index, events in enumerate(sets):
        for event in events:
            partners[index] |= sentences_of[event] & ~(1 << index)
    return len(sentences_of), partners


def has_gold_pair(article: Article, gold: str = "first event") -> bool:
    """Whether any two sentences share an event. Without that, an article has no F1."""
    return any(_gold_partners(article, gold)[1])


def oracle_cuts(article: Article, history: Any, *, gold: str = "first event") -> Cuts:
    """The correct k and the best k, each with its counts. Of equal F1, fewer wrong pairs win.

    ``history`` is anything with ``members`` and ``cut(k)``.
    """
    n_events, partners = _gold_partners(article, gold)
    every_k = range(1, max(len(history.members), 1) + 1)
    return _chosen([_pairs_of_cut(history.cut(k), partners) for k in every_k], n_events, partners)


def oracle_cuts_of_merges(
    article: Article, merges: Sequence[tuple[int, int]], *, gold: str = "first event"
) -> Cuts:
    """:func:`oracle_cuts` for a whole history of merges, many times faster."""
    n_events, partners = _gold_partners(article, gold)
    return _chosen(_pairs_along_merges(merges, partners), n_events, partners)


def _chosen(at_each_k: Sequence[tuple[int, int]], n_events: int, partners: Sequence[int]) -> Cuts:
    gold_pairs = sum(map(int.bit_count, partners)) // 2
    ranked = [
        (-2 * right / (joined + gold_pairs) if right else 0.0, joined - right, k)
        for k, (right, joined) in enumerate(at_each_k, start=1)
    ]

    def with_counts(k: int) -> tuple[int, PairCounts]:
        right, joined = at_each_k[k - 1]
        return k, PairCounts(right, gold_pairs - right, joined - right)

    correct, best = min(max(n_events, 1), len(at_each_k)), min(ranked)[-1]
    return {"correct": with_counts(correct), "best": with_counts(best)}


def _pairs_of_cut(events: Sequence[int], partners: Sequence[int]) -> tuple[int, int]:
    """The pairs that a grouping joins rightly, and all that it joins."""
    right = joined = 0
    earlier_of: dict[int, int] = defaultdict(int)
    for index, (event, own) in enumerate(zip(events, partners, strict=True)):
        if event:
            right += (earlier_of[event] & own).bit_count()
            joined += earlier_of[event].bit_count()
            earlier_of[event] |= 1 << index
    return right, joined


def _pairs_along_merges(
    merges: Sequence[tuple[int, int]], partners: Sequence[int]
) -> list[tuple[int, int]]:
    """:func:`_pairs_of_cut` for k = 1, 2, ..., from the pairs that each merge adds."""
    sentences = [[index] for index in range(len(partners))]
    bits = [1 << index for index in range(len(partners))]
    right = joined = 0
    counts = [(right, joined)]
    for kept, absorbed in merges:
        for index in sentences[absorbed]:
            right += (partners[index] & bits[kept]).bit_count()
        joined += len(sentences[kept]) * len(sentences[absorbed])
        sentences[kept] += sentences[absorbed]
        bits[kept] |= bits[absorbed]
        counts.append((right, joined))
    return counts[::-1]


def best_threshold(clustered: Sequence[tuple[Article, Any]]) -> float:
    """The similarity at which to stop merging, for the best mean F1 on these labelled articles."""
    return max(
        (0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4),
        key=lambda at: sum(count_pairs(a.gold, h.cut(h.k_at(at))).f1 for a, h in clustered),
    )
