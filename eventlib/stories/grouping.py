"""Group articles into stories: first by subject, then by telling look-alike stories apart.

The settings were chosen on the development topics of ECB+ and SPARK, but for those on dates, which
are set.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import numpy as np
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import squareform

from eventlib.documents import Article
from eventlib.stories.average_link import link_vectors
from eventlib.stories.furniture import reporting_sentences
from eventlib.stories.vectors import rows_holding, term_matrix, unit_vectors
from eventlib.text.accents import composed_articles
from eventlib.text.terms import STOP_WORDS, stem, words

Profile = dict[str, float]

HALF_WEIGHT_PLACE = 2
NAME_WEIGHT = 2.0
MOST_TERMS = 150
SAME_SUBJECT = 0.12
"""The mean cosine at which two groups of articles have one subject."""
APART, APART_IN_ONE_WEEK = 0.68, 0.45
"""Two groups are two stories if their cosine is under this share of the cosine within them."""
TIGHTEST = 0.6
FEWEST_TO_SPLIT_OFF = 3
NEAR_COPY = 0.85
LARGEST_SUBJECT = 2_000
# A folder's own counts may lower a term's weight only so far: in a folder that holds one story,
# the terms that every article shares are the evidence.
RAREST, MOST_FROM_FOLDER, FOLDER_PRIOR = 0.005, 0.03, 500


def profile(article: Article) -> Profile:
    """An article's terms, weighted up if they come early, come often or are names."""
    (article,) = composed_articles([article])
    counts: Profile = {}
    capitals: Counter[str] = Counter()
    for rank, place in enumerate(reporting_sentences(article.sentences)):
        weight = 1 / (1 + rank / HALF_WEIGHT_PLACE)
        for index, word in enumerate(words(article.sentences[place])):
            if (lower := word.lower()) not in STOP_WORDS:
                term = stem(lower)
                counts[term] = counts.get(term, 0) + weight
                capitals[term] += -1 if word.islower() else index > 0 and word[0].isupper()
    return {
        term: count**0.5 * (NAME_WEIGHT if capitals[term] > 0 else 1)
        for term, count in counts.items()
    }


def group_stories(
    profiles: Sequence[Profile], dates: Sequence[date | None], usual: Mapping[str, float]
) -> Iterator[list[int]]:
    """The articles of each story. A subject of over ``LARGEST_SUBJECT`` comes at once, unsplit."""
    matrix, terms = term_matrix(_strongest(bag, usual) for bag in profiles)
    here = np.minimum(rows_holding(matrix) / (len(profiles) + FOLDER_PRIOR), MOST_FROM_FOLDER)
    shares = np.array([usual.get(term, 0) for term in terms]) + here + RAREST
    vectors = unit_vectors(matrix, -np.log(shares.clip(max=0.99)))
    days = np.array([day.toordinal() if day else np.nan for day in dates])
    for subject in link_vectors(vectors, SAME_SUBJECT, LARGEST_SUBJECT):
        if not 2 * FEWEST_TO_SPLIT_OFF <= len(subject) <= LARGEST_SUBJECT:
            yield subject
            continue
        cosines = (vectors[subject] @ vectors[subject].T).toarray().round(9)
        cores = _cores(cosines, days[subject])
        nearest = np.argmax([cosines[core].mean(axis=0) for core in cores], axis=0)
        for core in np.unique(nearest):
            yield [subject[member] for member in np.flatnonzero(nearest == core)]


def _strongest(bag: Profile, usual: Mapping[str, float]) -> Profile:
    if len(bag) <= MOST_TERMS:
        return bag
    ranked = sorted(bag, key=lambda term: -bag[term] * (1 - usual.get(term, 0)) ** 4)
    return {term: bag[term] for term in ranked[:MOST_TERMS]}


def _cores(cosines: np.ndarray, days: np.ndarray) -> list[np.ndarray]:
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
        if sides and _stand_apart(cosines, days, *(distinct[side.pre_order()] for side in sides)):
            branches += sides
        else:
            cores.append(distinct[branch.pre_order()])
    return cores


def _stand_apart(cosines: np.ndarray, days: np.ndarray, one: np.ndarray, other: np.ndarray) -> bool:
    within = [squareform(cosines[np.ix_(side, side)], checks=False).mean() for side in (one, other)]
    in_one_week = (abs(days[one, None] - days[other]) <= 7).mean() >= 0.5
    share = APART_IN_ONE_WEEK if in_one_week else APART
    return cosines[np.ix_(one, other)].mean() < share * min(np.sqrt(np.prod(within)), TIGHTEST)
