"""Scores for a story's grouping, links, summary and timeline."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import combinations

from eventlib.documents import Article, Pick
from eventlib.metrics.pairs import PairCounts
from eventlib.text.terms import STOP_WORDS, words

Propositions = Mapping[Pick, Set[str]]
Timeline = Mapping[str, str]
"""What is written for each day."""


def is_development(topic: str) -> bool:
    """Rules, settings and weights come from the topics with odd numbers. The rest are held out.

    >>> is_development("37"), is_development("test12")
    (True, False)
    """
    return bool(re.search(r"[13579]$", topic))


def count_story_pairs(
    stories: Iterable[Sequence[str]], groups: Iterable[Sequence[str]]
) -> list[tuple[float, float, float]]:
    """For each true story, the pairs of articles rightly joined, missed and wrongly joined.

    A wrong pair counts half for each of its two stories, so that stories can be resampled.

    >>> count_story_pairs(["abc", "d"], ["ab", "cd"])
    [(1.0, 2.0, 0.5), (0.0, 0.0, 0.5)]
    """
    group_of = {article: set(group) for group in groups for article in group}
    counts = []
    for story in stories:
        right = sum(len(group_of[article].intersection(story)) - 1 for article in story) / 2
        wrong = sum(len(group_of[article].difference(story)) for article in story) / 2
        counts.append((right, len(story) * (len(story) - 1) / 2 - right, wrong))
    return counts


def count_links(events: Iterable[Sequence[Pick]], propositions: Propositions) -> PairCounts:
    """Pairs of sentences from different articles, of which at least one tells a proposition.

    >>> count_links([[(0, 0), (1, 0), (2, 0)]], {(0, 0): {"a"}, (1, 0): {"a"}, (1, 1): {"a"}})
    PairCounts(right=1, missed=1, wrong=2)
    """
    gold = {pair for pair in _across(propositions) if propositions[pair[0]] & propositions[pair[1]]}
    joined = {
        pair
        for event in events
        for pair in _across(event)
        if pair[0] in propositions or pair[1] in propositions
    }
    return PairCounts(len(gold & joined), len(gold - joined), len(joined - gold))


def _across(picks: Iterable[Pick]) -> Iterable[tuple[Pick, Pick]]:
    return (pair for pair in combinations(sorted(picks), 2) if pair[0][0] != pair[1][0])


def within_words(ranking: Iterable[Pick], articles: Sequence[Article], words: int) -> list[Pick]:
    """The first sentences of a ranking, up to the one with which ``words`` are reached."""
    taken = []
    for document, sentence in ranking:
        if words <= 0:
            break
        taken.append((document, sentence))
        words -= len(articles[document].sentences[sentence].split())
    return taken


def share_covered(summary: Iterable[Pick], propositions: Propositions) -> float:
    """
    >>> share_covered([(0, 0), (0, 1)], {(0, 0): {"a"}, (1, 0): {"a", "b"}})
    0.5
    """
    covered = {label for pick in summary for label in propositions.get(pick, ())}
    return len(covered) / len({label for labels in propositions.values() for label in labels})


def day_f1(timeline: Timeline, gold: Timeline) -> float:
    """
    >>> day_f1({"05-01": "", "05-02": "", "05-09": ""}, {"05-01": ""})
    0.5
    """
    return 2 * len(timeline.keys() & gold.keys()) / (len(timeline) + len(gold))


def word_f1(timeline: Timeline, gold: Timeline) -> float:
    """The words shared on the same day, over all the words of both timelines.

    >>> word_f1({"05-01": "The ferry grounded.", "05-02": "Tugs came."}, {"05-01": "A grounding."})
    0.4
    """
    ours, theirs = ({day: _bag(text) for day, text in each.items()} for each in (timeline, gold))
    shared = sum((ours[day] & theirs[day]).total() for day in ours.keys() & theirs.keys())
    return 2 * shared / sum(bag.total() for bag in (*ours.values(), *theirs.values()))


def _bag(text: str) -> Counter[str]:
    """The first six letters of each word, less stop words and tokenisers' names for brackets."""
    found = words(re.sub(r"-[LR][RSC]B-", " ", text).lower())
    return Counter(word[:6] for word in found if len(word) > 1 and word not in STOP_WORDS)
