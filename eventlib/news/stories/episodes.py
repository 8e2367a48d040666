"""Group articles into episodes: the reports of one happening, and what soon follows it."""

import numpy as np
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import squareform

from eventlib.news.stories.average_link import link_in_parts, link_matrix
from eventlib.news.stories.profiles import Likeness, cosines_among

SAME_EPISODE = 0.2
"""The mean similarity at which two groups of articles are joined."""
HALF_NEAR_DAYS = 7
"""At this gap, a pair counts half as near in time and half as far."""
FAR = 0.5
"""What is left of the cosine of two articles that are far apart in time."""
WORDS_NEEDED = 2.5
"""Far apart, names are not enough: the cosine is at most this multiple of that without names."""
UNDATED = 1.6
"""With no date to go by, wording alone must join a pair, and so counts for more."""
APART, APART_IN_ONE_WEEK = 0.7, 0.45
"""Two groups are two episodes if their names' cosine is under this share of that within them."""
TIGHTEST = 0.6
FEWEST_TO_SPLIT_OFF = 3
NEAR_COPY = 0.85


def find_episodes(likeness: Likeness) -> list[list[int]]:
    """Join the articles that are alike and near in time, then part look-alike episodes."""

    def link(rows: np.ndarray) -> list[list[int]]:
        cosines, days = cosines_among(likeness.terms, rows), likeness.days[rows]
        similarity = _similarity(cosines, cosines_among(likeness.words, rows), days)
        groups = link_matrix(similarity / UNDATED, SAME_EPISODE / UNDATED)  # at most 1
        names = cosines_among(likeness.names, rows)
        return [episode for group in groups for episode in _parted(group, cosines, names, days)]

    return link_in_parts(likeness.terms, likeness.days, SAME_EPISODE / UNDATED, link)


def _similarity(cosines: np.ndarray, without_names: np.ndarray, days: np.ndarray) -> np.ndarray:
    nearness = 1 / (1 + abs(days[:, None] - days) / HALF_NEAR_DAYS)
    when_far = FAR * np.minimum(cosines, WORDS_NEEDED * without_names)
    dated = nearness * cosines + (1 - nearness) * when_far
    return np.where(np.isnan(nearness), UNDATED * cosines, dated)


def _parted(
    group: list[int], cosines: np.ndarray, names: np.ndarray, days: np.ndarray
) -> list[list[int]]:
    """A group's articles, each with the core that it is most like."""
    if len(group) < 2 * FEWEST_TO_SPLIT_OFF:
        return [group]
    cosines = cosines[np.ix_(group, group)]
    cores = _cores(cosines, names[np.ix_(group, group)], days[group])
    nearest = np.argmax([cosines[core].mean(axis=0) for core in cores], axis=0)
    return [np.array(group)[nearest == core].tolist() for core in np.unique(nearest)]


def _cores(cosines: np.ndarray, names: np.ndarray, days: np.ndarray) -> list[np.ndarray]:
    """Walk down the average-link tree, past copies and strays, while branches stand apart."""
    distinct = np.flatnonzero(np.tril(cosines, -1).max(axis=1) < NEAR_COPY)
    if len(distinct) < 2 * FEWEST_TO_SPLIT_OFF:
        return [distinct]
    distances = 1 - squareform(cosines[np.ix_(distinct, distinct)], checks=False)
    cores, branches = [], [to_tree(linkage(distances.clip(min=0), "average"))]
    while branches:
        fork = branch = branches.pop()
        while fork.count > 1 and min(fork.left.count, fork.right.count) < FEWEST_TO_SPLIT_OFF:
            fork = max(fork.left, fork.right, key=lambda side: side.count)
        sides = [fork.left, fork.right] if fork.count > 1 else []
        if sides and _stand_apart(names, days, *(distinct[side.pre_order()] for side in sides)):
            branches += sides
        else:
            cores.append(distinct[branch.pre_order()])
    return cores


def _stand_apart(names: np.ndarray, days: np.ndarray, one: np.ndarray, other: np.ndarray) -> bool:
    within = [squareform(names[np.ix_(side, side)], checks=False).mean() for side in (one, other)]
    in_one_week = (abs(days[one, None] - days[other]) <= 7).mean() >= 0.5
    share = APART_IN_ONE_WEEK if in_one_week else APART
    return names[np.ix_(one, other)].mean() < share * min(np.sqrt(np.prod(within)), TIGHTEST)
