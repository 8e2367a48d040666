"""Join episodes into the long stories that they belong to.

Episodes on one subject may be a story, such as an oil spill, or merely a kind of news, such as a
city's shootings. A kind gives itself away: articles about other people and places use its words.
Episodes may also share no more than a person, such as a president, who has a hand in many matters.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.news.stories.average_link import link_in_parts, link_matrix
from eventlib.news.stories.profiles import Likeness, cosines_among
from eventlib.news.stories.vectors import term_matrix

SAME_SUBJECT = 0.2
"""The mean cosine at which two groups of episodes have one subject."""
LONGEST_SILENCE = 120
"""After more days than this with no article, a subject starts a new story."""
MOST_A_DAY = 5
"""A subject's coverage is its number of articles, counting at most so many a day."""
MAJOR, MAJOR_ARTICLES = 70, 300
"""With this coverage, or this many articles, a subject is a story whatever its words."""
SUSTAINED = 25
"""With this coverage and words of its own it is a story, and draws in loosely related episodes."""
FEWEST_DAYS, SAME_NAMES = 6, 0.25
"""With less, it needs articles on this many days, and this cosine between its episodes' names."""
OWN_WORDS, LEAST_WORD_COSINE = 1.5, 0.04
"""Its words' cosine must be this multiple of that with the nearest strangers, and at least this."""
STRANGER = 0.05
"""An article is a stranger to a subject if its mean cosine with it is under this."""
OWN_MATTER, SAME_WORDS = 0.5, 0.07
"""A subject is only a person's doings if less than this share of its episodes' cosine is left
without people's names, and their other words have less than this cosine."""
DRAWN_IN, MERGED = 0.3, 0.5
"""The shares of a story's own mean cosine at which an episode, or another story, joins it."""


class _Group(NamedTuple):
    """Some episodes, their articles, and the first and last of the episodes' days, or NaN."""

    episodes: list[list[int]]
    articles: list[int]
    first: float
    last: float


def join_episodes(episodes: Sequence[list[int]], likeness: Likeness) -> list[list[int]]:
    """The articles of each story. An episode in no long story is a story by itself."""
    sustained, others = [], []
    for subject in _subjects(episodes, likeness):
        coverage = _capped_articles(subject, likeness)
        is_major = coverage >= MAJOR or len(subject.articles) >= MAJOR_ARTICLES
        if is_major or (coverage >= SUSTAINED and _has_own_words(subject, likeness)):
            sustained.append(subject)
        elif _has_one_cast(subject, likeness) and _has_own_words(subject, likeness):
            others.append(subject)
        else:
            others += [_group([episode], likeness) for episode in subject.episodes]
    sustained.sort(key=lambda story: (-len(story.articles), story.articles))
    return sorted(map(sorted, _drawn_together(sustained, others, likeness)))


def _subjects(episodes: Sequence[list[int]], likeness: Likeness) -> Iterator[_Group]:
    for subject in _linked(episodes, likeness.subject, likeness):
        if _shares_only_people(subject, likeness):
            yield from _linked(subject.episodes, likeness.matter, likeness)
        else:
            yield subject


def _linked(
    episodes: Sequence[list[int]], vectors: csr_matrix, likeness: Likeness
) -> Iterator[_Group]:
    centres = _means(episodes, vectors)
    days = np.array([_middle_day(episode, likeness) for episode in episodes])

    def link(rows: np.ndarray) -> list[list[int]]:
        return link_matrix(cosines_among(centres, rows), SAME_SUBJECT)

    for members in link_in_parts(centres, days, SAME_SUBJECT, link):
        for run in _runs(members, days):
            yield _group([episodes[member] for member in run], likeness)


def _shares_only_people(subject: _Group, likeness: Likeness) -> bool:
    def between_episodes(vectors: csr_matrix) -> float:
        return _mean_cosine(_means(subject.episodes, vectors))

    return (
        len(subject.episodes) > 1
        and between_episodes(likeness.matter) < OWN_MATTER * between_episodes(likeness.subject)
        and between_episodes(likeness.words) < SAME_WORDS
    )


def _runs(members: list[int], days: np.ndarray) -> list[list[int]]:
    """Cut a subject's episodes at each long silence. Undated ones go with the longest run."""
    dated = sorted((member for member in members if days[member] > 0), key=days.__getitem__)
    runs = [dated[:1]]
    for before, member in pairwise(dated):
        if days[member] - days[before] > LONGEST_SILENCE:
            runs.append([])
        runs[-1].append(member)
    max(runs, key=len).extend(member for member in members if np.isnan(days[member]))
    return runs


def _group(episodes: list[list[int]], likeness: Likeness) -> _Group:
    days = [day for episode in episodes if (day := _middle_day(episode, likeness)) > 0]
    articles = [article for episode in episodes for article in episode]
    return _Group(episodes, articles, min(days, default=np.nan), max(days, default=np.nan))


def _days(articles: list[int], likeness: Likeness) -> list[float]:
    return [day for day in likeness.days[articles].tolist() if day > 0]


def _middle_day(episode: list[int], likeness: Likeness) -> float:
    """The median, so that one mistyped date does not move an episode."""
    days = sorted(_days(episode, likeness))
    return days[len(days) // 2] if days else np.nan


def _capped_articles(subject: _Group, likeness: Likeness) -> int:
    a_day = Counter(_days(subject.articles, likeness))
    return sum(min(count, MOST_A_DAY) for count in a_day.values())


def _means(groups: Sequence[list[int]], vectors: csr_matrix) -> csr_matrix:
    """Each group's mean row. The product of two is the mean cosine between their articles."""
    shares, rows = term_matrix(dict.fromkeys(group, 1 / len(group)) for group in groups)
    return shares @ vectors[rows]


def _mean_cosine(vectors: csr_matrix) -> float:
    """The mean dot product of two different rows."""
    count, total = vectors.shape[0], vectors.sum(axis=0).A1
    return (total @ total - vectors.data @ vectors.data) / max(count * (count - 1), 1)


def _has_one_cast(subject: _Group, likeness: Likeness) -> bool:
    """Whether its episodes fill enough days, and name the same people and places."""
    if len(subject.episodes) < 2 or len(set(_days(subject.articles, likeness))) < FEWEST_DAYS:
        return False
    return _mean_cosine(_means(subject.episodes, likeness.names)) >= SAME_NAMES


def _has_own_words(subject: _Group, likeness: Likeness) -> bool:
    """Whether its articles share words, apart from names, that other subjects do not use."""

    def with_each_article(vectors: csr_matrix) -> np.ndarray:
        return vectors @ vectors[subject.articles].mean(axis=0).A1

    is_stranger = with_each_article(likeness.subject) < STRANGER
    is_stranger[subject.articles] = False
    size = len(subject.articles)
    nearest = np.sort(with_each_article(likeness.words)[is_stranger])[-size:]
    within = _mean_cosine(likeness.words[subject.articles])
    return within >= max(OWN_WORDS * nearest.sum() / size, LEAST_WORD_COSINE)


def _drawn_together(
    sustained: list[_Group], others: list[_Group], likeness: Likeness
) -> list[list[int]]:
    """Each group joins the larger sustained story of its time that it is most like, if any."""
    groups = sustained + others
    if not sustained:
        return [group.articles for group in groups]
    centres = _means([group.articles for group in groups], likeness.matter)
    first, last = np.array([(group.first, group.last) for group in groups]).T
    share = np.where(np.arange(len(groups)) < len(sustained), MERGED, DRAWN_IN)
    host, best = np.arange(len(groups)), np.zeros(len(groups))
    for place, story in enumerate(sustained):
        cosines = (centres @ centres[place].toarray()[0]).round(9)
        is_far = np.maximum(first - story.last, story.first - last) > LONGEST_SILENCE
        own = _mean_cosine(likeness.matter[story.articles])
        joins = (cosines >= share * own) & (cosines > best) & ~is_far
        joins[: place + 1] = False
        host[joins], best[joins] = host[place], cosines[joins]
    stories: dict[int, list[int]] = {}
    for place, group in zip(host.tolist(), groups, strict=True):
        stories.setdefault(place, []).extend(group.articles)
    return list(stories.values())
