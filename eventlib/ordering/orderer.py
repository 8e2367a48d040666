"""The orderer of Zhang, Li and Lu (2010), from an extract's text to its order."""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

import numpy as np

from eventlib.documents import Extract, Pick
from eventlib.ordering import similarity
from eventlib.ordering.baselines import chronologically
from eventlib.ordering.centering import Centering
from eventlib.ordering.events import ACTION_VERBS, Sentence, frequent_entities, mark_sentence
from eventlib.ordering.greedy import Scorer, choose_lead, greedy_order, lead_candidates
from eventlib.ordering.layers import Layer, cluster_layer, sentence_vectors
from eventlib.ordering.lexicon import Lexicon
from eventlib.ordering.mixtures import gaussian_mixtures, k_means
from eventlib.ordering.parsing import Parser
from eventlib.ordering.peers import Settings
from eventlib.ordering.vectors import entity_matrix, event_matrix, event_units

REMEMBERED_ARTICLES = 5000
_NO_SENTENCE = Sentence((), (), ())


class Reader:
    """Finds event terms and entities, once for an article that several extracts draw on."""

    def __init__(self, parse: Parser, lexicon: Lexicon, event_terms: str = ACTION_VERBS) -> None:
        self.lexicon, self.event_terms = lexicon, event_terms
        self._parse = parse
        self.mark = lru_cache(REMEMBERED_ARTICLES)(self._mark)

    def _mark(self, sentences: tuple[str, ...]) -> list[Sentence]:
        return [mark_sentence(x, self.lexicon, self.event_terms) for x in self._parse(sentences)]

    def read(self, extract: Extract) -> list[list[Sentence]]:
        """Each source article's sentences, with only the entities that the document set keeps."""
        articles = [self.mark(tuple(article.sentences)) for article in extract.documents]
        frequent = frequent_entities(sentence for article in articles for sentence in article)
        return [[sentence.keeping(frequent) for sentence in article] for article in articles]


class Orderer:
    """Orders one extract under any settings, and computes only once what they have in common.

    It works on ``picks``, the extract in peer B's order, and breaks every tie by that order. So
    nothing depends on how the extract was listed.
    """

    def __init__(
        self,
        extract: Extract,
        articles: Sequence[Sequence[Sentence]],
        lexicon: Lexicon,
        cluster_events: Callable[..., Layer] = cluster_layer,
    ):
        """``articles`` is what :meth:`Reader.read` gives for the extract. ``cluster_events`` may
        be a cached :func:`cluster_layer`, for the mixtures with LSA, which take most time."""
        self._cluster_events = cluster_events
        self.extract = extract
        self.picks = chronologically(extract)
        self.sentences = [articles[document][place] for document, place in self.picks]
        self.events = [sentence.events() for sentence in self.sentences]
        self.units = event_units([sentence for article in articles for sentence in article])
        self.centering = Centering(self.sentences, lexicon)
        self.articles, self._lexicon = articles, lexicon
        dates = [extract.documents[document].date for document, _ in self.picks]
        self.lead_candidates = lead_candidates(self.picks, dates)
        self._penalties = similarity.time_penalties(dates)
        self._layers: dict[tuple, Layer] = {}
        # The seed moves only the blocks, and many seeds give the same ones.
        self.scores, self._walk = lru_cache(1)(self._scores), lru_cache(8)(self._walk_through)

        # Eq. 13 also needs the neighbours in the sources. Beyond an article's ends there is none.
        wanted = [(document, place + step) for step in (0, -1, 1) for document, place in self.picks]
        row_of = {pick: row for row, pick in enumerate(dict.fromkeys(wanted))}
        rows = np.array([row_of[pick] for pick in wanted], dtype=int)
        self._own, self._left, self._right = np.split(rows, 3)
        pool = [
            articles[document][place] if 0 <= place < len(articles[document]) else _NO_SENTENCE
            for document, place in row_of
        ]
        vectors = entity_matrix(self.units, pool, lexicon).T
        self._entity_vectors = vectors[self._own]
        self._overlaps = similarity.measure_overlaps([s.events() for s in pool], vectors, lexicon)

    def order(self, settings: Settings, *, seed: int = 0, lead: Pick | None = None) -> list[Pick]:
        """The picks in order. A ``lead`` opens the walk in the place of the one of Eq. 9."""
        if settings.strategy == "chronological" or len(self.picks) < 2:
            return list(self.picks)
        if settings.strategy == "random":
            text = ascii([self.extract.sentence(pick) for pick in self.picks])
            random = np.random.default_rng([seed, zlib.crc32(text.encode())])
            return [self.picks[index] for index in random.permutation(len(self.picks))]
        clusters = self.sentence_layer(settings, seed).memberships.argmax(axis=1).tolist()
        numbers = list(dict.fromkeys(clusters))
        return list(self._walk(settings, tuple(map(numbers.index, clusters)), lead))

    def _walk_through(
        self, settings: Settings, blocks: tuple[int, ...], lead: Pick | None
    ) -> list[Pick]:
        alike, score = self.scores(settings)
        first = choose_lead(self.lead_candidates, alike) if lead is None else self.picks.index(lead)
        return [self.picks[index] for index in greedy_order(first, np.array(blocks), score)]

    def _scores(self, settings: Settings) -> tuple[np.ndarray, Scorer]:
        """Eq. 11 for each pair of ``picks``, and Eq. 14's score for each step."""
        alpha3, alpha4 = settings.alpha3, settings.alpha4
        if not (settings.events and settings.entities):
            alpha3 = alpha4 = float(settings.events)
        events = similarity.event_similarity(self._overlaps, settings.alpha2)
        alike = similarity.sentence_similarity(events, self._overlaps.entities, alpha3)
        substitutive = similarity.substitutive_similarity(alike, self._own, self._left, self._right)
        own = np.ix_(self._own, self._own)
        events, entities = events[own], self._overlaps.entities[own]
        penalties = self._penalties if settings.time_penalty else np.ones_like(self._penalties)

        def with_bonus(bonus: float) -> np.ndarray:
            associative = similarity.associative_similarity(events, entities, bonus, alpha4)
            return similarity.coherence(associative, substitutive, penalties, settings.alpha5)

        # The score is linear in the bonus, the only part of it that depends on the order so far.
        plain = with_bonus(0)
        worth_of_bonus = with_bonus(1) - plain

        def score(previous: int | None, anchor: int) -> np.ndarray:
            if not settings.topic_continuity:
                return plain[anchor]
            return plain[anchor] + worth_of_bonus[anchor] * self.centering.bonuses(previous, anchor)

        return alike[own], score

    @cached_property
    def event_matrix(self) -> np.ndarray:
        """Figure 2, for the extract's events."""
        events = [event for own in self.events for event in own]
        return event_matrix(self.units, events, self._lexicon)

    def _other_events_matrix(self) -> np.ndarray:
        """Figure 2, for the events of the sources' other sentences, in an order set by content."""
        events = [
            event
            for document, article in enumerate(self.articles)
            for place, sentence in enumerate(article)
            if (document, place) not in self.picks
            for event in sentence.events()
        ]
        events.sort(key=lambda event: (event.term, sorted(event.entities)))
        return event_matrix(self.units, events, self._lexicon)

    def event_layer(self, settings: Settings, seed: int) -> Layer:
        """The first layer. Its memberships begin with the extract's events, in order."""
        key = _event_layer_key(settings, seed)
        if key not in self._layers:
            clusterer = partial(k_means, clusters=settings.event_clusters, seed=seed)
            if settings.event_layer != "k-means":
                clusterer = partial(
                    gaussian_mixtures,
                    clusters=settings.event_clusters,
                    seed=seed,
                    covariance=settings.event_layer,
                    variance_floor=settings.variance_floor,
                )
            matrix = self.event_matrix
            if settings.event_scope == "documents":
                matrix = np.hstack([matrix, self._other_events_matrix()])
            is_slow = settings.event_lsa and settings.event_layer != "k-means"
            cluster = self._cluster_events if is_slow else cluster_layer
            self._layers[key] = cluster(
                matrix.T, clusterer, lsa=settings.event_lsa, every_h=settings.every_h
            )
        return self._layers[key]

    def sentence_vectors(self, settings: Settings, seed: int) -> np.ndarray:
        """Figure 3, a row for each of ``picks``; without events, their entity vectors."""
        if not settings.events:
            return self._entity_vectors
        memberships = self.event_layer(settings, seed).memberships
        return sentence_vectors(memberships, [len(own) for own in self.events])

    def sentence_layer(self, settings: Settings, seed: int) -> Layer:
        """The second layer, whose clusters are the blocks."""
        if settings.sentence_clusters == 1:
            return Layer(np.ones((len(self.picks), 1)), None, {})
        below = _event_layer_key(settings, seed)
        key = below, settings.events, settings.sentence_clusters, settings.sentence_lsa
        if key not in self._layers:
            self._layers[key] = cluster_layer(
                self.sentence_vectors(settings, seed),
                partial(k_means, clusters=settings.sentence_clusters, seed=seed),
                lsa=settings.sentence_lsa,
                every_h=settings.every_h,
            )
        return self._layers[key]


def _event_layer_key(settings: Settings, seed: int) -> tuple:
    return (
        settings.event_clusters,
        settings.event_layer,
        settings.event_scope,
        settings.variance_floor,
        settings.event_lsa,
        settings.every_h,
        seed,
    )
