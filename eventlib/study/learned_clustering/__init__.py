"""The learned clusterer as a method of the study: quick fits, and measures of its errors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from eventlib.clustering.grouping import Grouping
from eventlib.documents import Article
from eventlib.news.learned.clustering.decoder import Decoder
from eventlib.news.learned.clustering.fit import fit_evidence
from eventlib.news.learned.clustering.fit_decoder import LabelledReading, fit_decoder
from eventlib.news.learned.clustering.lexicon import Keywords, TriggerLexicon
from eventlib.news.learned.clustering.model import ClusterModel
from eventlib.news.learned.clustering.surface import Surface, read_surface

_read_once = cache(read_surface)


def surface_of(article: Article) -> Surface:
    """What can be read off the article without a model. It is read once, whatever its labels."""
    return _read_once(article.sentences, article.date)


@dataclass(frozen=True, eq=False)
class LearnedClusterer:
    """A function from an article to its events, which groups each article only once.

    It is the part of a :class:`ClusterModel` that groups. It learned from the ``readings``.
    """

    lexicon: TriggerLexicon | Keywords
    decoder: Decoder
    readings: Sequence[LabelledReading] = ()
    _found: dict[Article, Grouping] = field(default_factory=dict, init=False)

    def __call__(self, article: Article) -> Sequence[int]:
        return self.group(article).events

    def group(self, article: Article) -> Grouping:
        if article not in self._found:
            surface = surface_of(article)
            self._found[article] = self.decoder.group(surface, self.lexicon.read(surface))
        return self._found[article]


def fit_clusterer(
    articles: Sequence[Article],
    *,
    seed: int,
    start: ClusterModel | None = None,
    choose: bool = True,
) -> LearnedClusterer:
    """Group as :func:`fit_model` with these arguments would, at about half the cost."""
    lexicon, readings = fit_evidence(articles, seed=seed, start=start, read=surface_of)
    decoder = fit_decoder(readings, start=start.decoder if start else None, choose=choose)
    return LearnedClusterer(lexicon, decoder, readings)
