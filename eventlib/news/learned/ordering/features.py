"""Evidence on each ordered pair of an extract's sentences.

Every feature is a square matrix, named "family: feature". A precedence feature bears on whether
the row's sentence comes anywhere before the column's, and changes sign when they are swapped. An
adjacency feature bears on whether the column's comes straight after the row's.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
from scipy.signal import lfilter
from scipy.sparse.linalg import lsqr

from eventlib.documents import Extract, Pick
from eventlib.news.learned.ordering.running_story import is_running_story
from eventlib.news.learned.ordering.source_sentences import Sources, index_sources
from eventlib.news.learned.ordering.word_cues import cues, introduces_name, introduces_noun

Features = dict[str, np.ndarray]

FAMILIES = ("position", "echoes", "terms", "context", "wording")
OWN_PLACE_WEIGHT = 0.25  # as much as an echo of cosine 0.5
VOTE_DECAY = np.exp(-1 / 4)  # for each sentence between two echoes
SHRINKAGE = 0.1
RIDGE_PENALTY = 5.0


@dataclass(frozen=True)
class Evidence:
    """The features of an extract, in the order of ``picks``.

    ``days`` says how much later the column's article is than the row's, 0 if either is undated.
    ``bare`` says that every source is a single sentence, so that only the wording can help.
    ``running`` says that the sources follow a story as it unfolds, so that dates decide.
    """

    picks: list[Pick]
    precedence: Features
    adjacency: Features
    days: np.ndarray
    bare: bool
    running: bool = False

    def without(self, families: Collection[str]) -> "Evidence":
        """The evidence less these families of features; "timeline" is the rule for dates."""
        precedence, adjacency = (
            {name: each for name, each in features.items() if name.split(":")[0] not in families}
            for features in (self.precedence, self.adjacency)
        )
        running = self.running and "timeline" not in families
        return replace(self, precedence=precedence, adjacency=adjacency, running=running)


def gather_evidence(extract: Extract) -> Evidence:
    sources = index_sources(extract)
    precedence: Features = {}
    adjacency: Features = {}
    families = (
        _position(sources),
        _echoes(sources),
        _terms(sources),
        _context(sources),
        _wording([extract.sentence(pick) for pick in sources.picks]),
    )
    for family, (before, next_to) in zip(FAMILIES, families, strict=True):
        precedence |= {f"{family}: {name}": values for name, values in before.items()}
        adjacency |= {f"{family}: {name}": values for name, values in next_to.items()}
    days = np.nan_to_num(_rise(sources.day[sources.article[sources.picked]]))
    is_bare = not sources.place.any()
    return Evidence(sources.picks, precedence, adjacency, days, is_bare, is_running_story(sources))


def _rise(values: np.ndarray) -> np.ndarray:
    """The column's value less the row's."""
    return values[None, :] - values[:, None]


def _net(support: np.ndarray) -> np.ndarray:
    """The support for the row coming first, less that for the column."""
    return support - support.T


def _position(sources: Sources) -> tuple[Features, Features]:
    """Where each sentence stands in its own article."""
    place = sources.place[sources.picked]
    same_article = _rise(sources.article[sources.picked]) == 0
    ahead = np.where(same_article & (_rise(place) > 0), _rise(place), np.inf)
    follows = 1.0 * (ahead == 1)
    precedence = {
        "relative place": _rise(sources.relative[sources.picked]),
        "log place": _rise(np.log1p(place)),
        "opens its article": _rise(1.0 * (place == 0)),
        "earlier in one article": same_article * np.sign(_rise(place)),
        "neighbours": _net(follows),
    }
    adjacency = {
        "same article": 1.0 * same_article,
        "next sentence": follows,
        "next pick": 1.0 * (np.isfinite(ahead) & (ahead == ahead.min(axis=1, keepdims=True))),
    }
    return precedence, adjacency


def _echoes(sources: Sources) -> tuple[Features, Features]:
    """Where the articles put sentences like these, and which of two they put first."""
    size = len(sources.picked)
    closest = np.column_stack(
        [span.start + sources.cosines[:, span].argmax(axis=1) for span in sources.articles]
    )
    weights = np.take_along_axis(sources.cosines, closest, axis=1) ** 2
    own = np.arange(size), sources.article[sources.picked]
    closest[own], weights[own] = sources.picked, OWN_PLACE_WEIGHT

    def echoed(values: np.ndarray) -> np.ndarray:
        return _rise(np.average(values[closest], weights=weights, axis=1))

    votes, steps = np.zeros((size, size)), np.zeros((size, size))
    for span in sources.articles:
        likeness = sources.cosines[:, span] ** 2
        # For each sentence of the article, how like the pick the sentences before it are.
        wake = lfilter([0, VOTE_DECAY], [1, -VOTE_DECAY], likeness)
        votes += wake @ likeness.T
        steps += likeness[:, :-1] @ likeness[:, 1:].T
    total = votes + votes.T + SHRINKAGE
    precedence = {
        "relative place": echoed(sources.relative),
        "log place": echoed(np.log1p(sources.place)),
        "votes": _net(votes) / total,
    }
    return precedence, {"next": steps / total, "near": 1 - SHRINKAGE / total}


def _terms(sources: Sources) -> tuple[Features, Features]:
    """How early the articles bring up each sentence's terms, and how many two sentences share."""
    own = sources.vectors[sources.picked]
    used = np.unique(own.indices)
    present = sources.vectors[:, used].toarray() > 0
    shares = own[:, used].toarray() / np.asarray(own.sum(axis=1))
    earliness = np.mean(
        [
            (present[span] / (1 + sources.place[span, None])).max(axis=0)
            for span in sources.articles
        ],
        axis=0,
    )
    usual_place = (sources.relative @ present + 1) / (present.sum(axis=0) + 2)
    # A ridge regression of place on terms, fitted to these articles alone.
    log_place = np.log1p(sources.place)
    target = (log_place - log_place.mean()) / (log_place.std() or 1)
    slopes = lsqr(sources.vectors, target, damp=RIDGE_PENALTY**0.5, atol=1e-10, btol=1e-10)[0]
    precedence = {
        "earliness": _rise(shares @ earliness),
        "usual place": _rise(shares @ usual_place),
        "fitted place": _rise(own @ slopes),
    }
    return precedence, {"cosine": sources.cosines[:, sources.picked]}


def _context(sources: Sources) -> tuple[Features, Features]:
    """Whether a sentence could stand in for what surrounds another in its article.

    The two adjacency features are the halves of Zhang, Li and Lu's Eq. 13, with a plain cosine.
    """
    article = sources.article[sources.picked]
    elsewhere = _rise(article) != 0

    def like(ranges: list[tuple[int, int]]) -> np.ndarray:
        """The best cosine of each row's sentence with a range of each column's article."""
        spans = (sources.articles[index] for index in article)
        return elsewhere * np.column_stack(
            [
                sources.cosines[:, span][:, max(start, 0) : end].max(axis=1, initial=0)
                for span, (start, end) in zip(spans, ranges, strict=True)
            ]
        )

    places = sources.place[sources.picked]
    earlier = like([(0, place) for place in places])
    previous = like([(place - 1, place) for place in places])
    following = like([(place + 1, place + 2) for place in places]).T
    precedence = {"like what came before": _net(earlier), "stands in": _net(previous + following)}
    return precedence, {"like the previous": previous, "like the following": following}


def _wording(sentences: list[str]) -> tuple[Features, Features]:
    """Cues in the sentences themselves, and first and later mentions."""
    name, noun = introduces_name(sentences), introduces_noun(sentences)
    precedence = {cue: _rise(values) for cue, values in cues(sentences).items()}
    precedence |= {"introduces a name": _net(name), "introduces a noun": _net(noun)}
    return precedence, {"introduces a noun": noun}
