"""Group articles into stories: first into episodes, and those into long stories.

The settings of both steps were chosen on the development parts of benchmarks/grouping.py.
"""

from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np

from eventlib.news.stories.episodes import find_episodes
from eventlib.news.stories.long_stories import join_episodes
from eventlib.news.stories.profiles import Likeness, Profile, measure_likeness, profile

__all__ = ["Profile", "group_stories", "place_articles", "profile"]

VOTERS = 5
"""A new article that fits several old stories goes by so many of its nearest articles in each."""


def group_stories(
    profiles: Sequence[Profile], dates: Sequence[date | None], usual: Mapping[str, float]
) -> list[list[int]]:
    """The articles of each story, in order. ``usual`` is the share of news that holds each term."""
    if not any(profiles):
        return [[article] for article in range(len(profiles))]
    return _grouped(measure_likeness(profiles, dates, usual))


def place_articles(
    profiles: Sequence[Profile],
    dates: Sequence[date | None],
    usual: Mapping[str, float],
    stories: Sequence[Sequence[int]],
) -> list[list[int]]:
    """The old ``stories`` in their order, with the articles that join them, and then new stories.

    All the articles are grouped afresh, and a new one follows the old ones of its group. An old
    article never moves, so old stories are neither split nor merged.
    """
    placed = [list(story) for story in stories]
    story_of = {article: number for number, story in enumerate(stories) for article in story}
    if not any(profiles):
        return placed + [[article] for article in range(len(profiles)) if article not in story_of]
    likeness = measure_likeness(profiles, dates, usual)
    for group in _grouped(likeness):
        old = [article for article in group if article in story_of]
        new = [article for article in group if article not in story_of]
        if not old:
            placed.append(new)
        elif new:
            homes = np.array([story_of[article] for article in old])
            old_vectors = likeness.terms[old]
            for article in new:
                cosines = old_vectors @ likeness.terms[article].toarray()[0]
                placed[_likeliest(homes, cosines)].append(article)
    return placed


def _grouped(likeness: Likeness) -> list[list[int]]:
    return join_episodes(find_episodes(likeness), likeness)


def _likeliest(homes: np.ndarray, cosines: np.ndarray) -> int:
    """The story whose nearest articles have the greatest sum of cosines."""
    votes = {
        home: np.sort(cosines[homes == home])[-VOTERS:].sum().round(9)
        for home in np.unique(homes).tolist()
    }
    return max(votes, key=votes.__getitem__)
