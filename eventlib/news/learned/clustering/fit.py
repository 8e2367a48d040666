"""Fit the learned clusterer to labelled articles."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from threadpoolctl import threadpool_limits

from eventlib.automata import learn_automaton
from eventlib.clustering.choose_k import fit_event_rate
from eventlib.clustering.labels import LABELS, label_string
from eventlib.documents import Article
from eventlib.errors import InputError, check_seed
from eventlib.news.learned.clustering.fit_decoder import LabelledReading, fit_decoder
from eventlib.news.learned.clustering.fit_lexicon import LexiconFitter
from eventlib.news.learned.clustering.lexicon import Keywords, TriggerLexicon
from eventlib.news.learned.clustering.model import ClusterModel, Description
from eventlib.news.learned.clustering.priors import starting_lexicon
from eventlib.news.learned.clustering.surface import Surface, read_surface
from eventlib.news.learned.clustering.vocabulary import fit_vocabulary

FOLDS = 4


def fit_model(
    articles: Sequence[Article],
    *,
    seed: int = 0,
    start: ClusterModel | None = None,
    choose: bool = True,
) -> ClusterModel:
    """Fit on articles that have ``events``, from nothing or from the model ``start``.

    Unless it may ``choose`` a simpler rule, the model links sentences, and so tells events apart.
    """
    # Threads would sum in another order, and so give slightly different weights.
    with threadpool_limits(1):
        return model_of(*fit_evidence(articles, seed=seed, start=start), start=start, choose=choose)


def surface_of(article: Article) -> Surface:
    """What can be read off the article without a model."""
    return read_surface(article.sentences, article.date)


def folds_of(articles: Sequence[Article], *, seed: int) -> np.ndarray:
    """Each article's fold. A topic stays together, unless there are fewer topics than folds."""
    names, group_of = np.unique([article.group for article in articles], return_inverse=True)
    if len(names) < FOLDS:
        group_of = np.arange(len(articles))
    return np.random.default_rng(seed).permutation(group_of.max() + 1)[group_of] % FOLDS


def fit_evidence(
    articles: Sequence[Article],
    *,
    seed: int = 0,
    start: ClusterModel | None = None,
    read: Callable[[Article], Surface] = surface_of,
) -> tuple[TriggerLexicon, list[LabelledReading]]:
    """The lexicon of all articles, and each article's evidence from a lexicon that never saw it.

    The decoder then learns how far to trust a lexicon on new text, so its chances are calibrated.
    """
    check_seed(seed)
    articles = [article for article in articles if article.gold]
    if sum(any(article.gold) for article in articles) < FOLDS:
        raise InputError(f"training needs at least {FOLDS} articles with an event sentence")
    surfaces, events = list(map(read, articles)), [article.gold for article in articles]
    prior = starting_lexicon(start, surfaces, np.concatenate(events) > 0) if start else None
    fitter, folds = LexiconFitter(surfaces, events, prior), folds_of(articles, seed=seed)
    blind = [
        _narrowed(fitter.fit(folds != fold), list(compress(surfaces, folds == fold)))
        for fold in range(FOLDS)
    ]
    return fitter.fit(folds >= 0), [
        LabelledReading(surface, blind[fold].read(surface), gold, fold)
        for surface, gold, fold in zip(surfaces, events, folds.tolist(), strict=True)
    ]


def _narrowed(lexicon: TriggerLexicon, surfaces: Sequence[Surface]) -> TriggerLexicon:
    """The lexicon with only the weights that these articles use, which is quicker to index."""
    ngrams = set().union(*(surface.ngrams.names for surface in surfaces))
    contexts = set().union(*(surface.contexts.names for surface in surfaces))
    return replace(
        lexicon,
        ngram_weights={n: w for n, w in lexicon.ngram_weights.items() if n in ngrams},
        context_weights={n: w for n, w in lexicon.context_weights.items() if n in contexts},
    )


def model_of(
    lexicon: TriggerLexicon,
    readings: Sequence[LabelledReading],
    *,
    start: ClusterModel | None = None,
    choose: bool = True,
) -> ClusterModel:
    """A whole model, from what :func:`fit_evidence` gives."""
    # Keyword lists of several lengths, such as a user might type, made of the main triggers.
    by_keywords = []
    for index, reading in enumerate(readings):
        keywords = Keywords(tuple((stem,) for stem in lexicon.triggers[: 2 + index % 4]))
        by_keywords.append(reading._replace(evidence=keywords.read(reading.surface)))
    strings = [label_string(reading.events) for reading in readings]
    return ClusterModel(
        lexicon,
        fit_decoder(readings, start=start.decoder if start else None, choose=choose),
        fit_decoder(by_keywords, start=start.keyword_decoder if start else None, quick=True),
        learn_automaton(strings, method="mdi", alphabet=LABELS),
        fit_event_rate(strings),
        len(readings),
        Description.of_own(len(readings), start.description.name if start else None),
        fit_vocabulary([r.surface for r in readings], [r.fold for r in readings]),
    )
