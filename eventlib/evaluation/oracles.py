"""What Naughton's evaluation takes from the gold labels: the sentences to cluster, and k."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.evaluation.pairs import PairCounts, count_pairs, pairwise_f1

SETTINGS = ("all", "event", "compact")
GOLD_STANDARDS = ("first event", "several events", "X is a class")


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


@lru_cache(maxsize=4)
def _gold_pairs(article: Article, gold: str) -> tuple[int, np.ndarray, np.ndarray, np.ndarray]:
    """The number of events; each pair's two sentences; and whether they share an event."""
    if gold not in GOLD_STANDARDS:
        raise InputError(f"unknown gold {gold!r}; choose from {', '.join(GOLD_STANDARDS)}")
    sets = [{event} if event or gold == "X is a class" else set() for event in article.gold]
    if gold == "several events" and article.extra_events:
        sets = [
            own | set(extra) - {0} for own, extra in zip(sets, article.extra_events, strict=True)
        ]
    first, second = np.triu_indices(len(sets), 1)
    shared = [not sets[i].isdisjoint(sets[j]) for i, j in zip(first, second, strict=True)]
    return len(set().union(*sets)), first, second, np.array(shared, dtype=bool)


def has_gold_pair(article: Article, gold: str = "first event") -> bool:
    return bool(_gold_pairs(article, gold)[-1].any())


def oracle_cuts(
    article: Article, history: Any, *, gold: str = "first event"
) -> dict[str, tuple[int, PairCounts]]:
    """The correct k and the best k, each with its counts. Of equal F1, fewer wrong pairs win."""
    n_events, first, second, shared = _gold_pairs(article, gold)
    cuts = np.array([history.cut(k) for k in range(1, max(len(history.members), 1) + 1)])
    joined = (cuts[:, first] == cuts[:, second]) & (cuts[:, first] != 0)
    right = (joined & shared).sum(axis=1)
    counts = np.column_stack([right, shared.sum() - right, joined.sum(axis=1) - right])
    chosen = {
        "correct": min(max(n_events, 1), len(cuts)) - 1,
        "best": int(np.lexsort((counts[:, 2], -pairwise_f1(counts)))[0]),
    }
    return {rule: (row + 1, PairCounts(*counts[row].tolist())) for rule, row in chosen.items()}


def best_threshold(clustered: Sequence[tuple[Article, Any]]) -> float:
    """The similarity at which to stop merging, for the best mean F1 on these labelled articles."""
    return max(
        (0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4),
        key=lambda at: sum(count_pairs(a.gold, h.cut(h.k_at(at))).f1 for a, h in clustered),
    )
