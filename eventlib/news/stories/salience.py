"""How much each sentence matters, and which one tells its event best."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.sentence_form import gives_a_tally, stands_alone
from eventlib.news.stories.story_model import Features, chance
from eventlib.news.stories.timeline import sentence_date
from eventlib.news.stories.vectors import rows_holding, unit_vectors, weighted

LEANING = 0.5
"""What is left of a sentence's salience if it cannot stand alone."""
STRAY, STRAY_COSINE = 0.2, 0.06
"""The same for a sentence of an article that is unlike every other, such as a cookie wall."""
LATEST, LATEST_TALLY, DATED = 1.1, 2.0, 1.2
"""What a sentence gains as its event's pick: for being from the latest report, more so if it gives
a tally, which supersedes earlier ones; and for saying when."""
_COMPARED_WITH = 200


def salience_of(
    coverage: Coverage, events: Sequence[Sequence[int]], weights: dict[str, float]
) -> np.ndarray:
    """The chance that another report would tell each sentence, lowered if it would read badly."""
    style = np.array([1 if stands_alone(text) else LEANING for text in coverage.texts])
    style = style * np.where(_stray_articles(coverage), STRAY, 1)[coverage.article]
    return chance(weights, sentence_features(coverage, events)) * style


def sentence_features(coverage: Coverage, events: Sequence[Sequence[int]]) -> Features:
    """Each sentence's place, and its support in other sources."""
    count = len(coverage.picks)
    others = max(len(set(coverage.source)) - 1, 1)
    elsewhere = rows_holding(_terms_by(coverage, coverage.source)) - 1
    shares = weighted(coverage.present, coverage.novelty)
    totals = shares @ np.ones(len(elsewhere)) + 1e-9
    sources = np.ones(count)
    for rows in events:
        if len(rows) > 1:
            sources[rows] = coverage.count_sources(rows)
    return {
        "log place": np.log1p(coverage.rank),
        "terms in other sources": shares @ elsewhere / totals / others,
        "event in other sources": (sources - 1) / others,
    }


def best_first(coverage: Coverage, rows: list[int], salience: np.ndarray) -> list[int]:
    """An event's sentences, by their salience and by how much they hold of what the others say."""
    if len(rows) == 1:
        return rows
    ends = coverage.present.indptr
    held = [coverage.present.indices[ends[row] : ends[row + 1]] for row in rows]
    lengths = np.array([len(terms) for terms in held])
    terms = np.concatenate(held)
    _, kind, holders = np.unique(terms, return_inverse=True, return_counts=True)
    shared = (holders[kind] - 0.75) * coverage.novelty[terms]
    common = np.bincount(np.repeat(np.arange(len(rows)), lengths), shared, len(rows))
    merit = salience[rows] * common / (lengths + 10) ** 0.75
    latest = max(filter(None, map(coverage.published, rows)), default=None)
    for index, row in enumerate(rows):
        if latest and coverage.published(row) == latest:
            merit[index] *= LATEST_TALLY if gives_a_tally(coverage.texts[row]) else LATEST
        if sentence_date(coverage, row):
            merit[index] *= DATED
    return [rows[index] for index in np.argsort(-merit.round(9), kind="stable")]


def _terms_by(coverage: Coverage, document: np.ndarray) -> csr_matrix:
    """For each document, how many of the sentences that are put down to it hold each term."""
    count = len(document)
    shape = len(coverage.articles), count
    return csr_matrix((np.ones(count), (document, np.arange(count))), shape) @ coverage.present


def _stray_articles(coverage: Coverage) -> np.ndarray:
    vectors = unit_vectors(_terms_by(coverage, coverage.article), coverage.novelty)
    # In a long story, an even sample of the others serves, and keeps the cost linear.
    first_copy = np.array(coverage.first_copy)
    sample = slice(None, None, len(first_copy) // _COMPARED_WITH + 1)
    others = np.not_equal.outer(first_copy, first_copy[sample])
    nearest = ((vectors @ vectors[sample].T).toarray() * others).max(axis=1)
    sizes = np.diff(vectors.indptr)
    return (nearest < STRAY_COSINE) & (sizes < sizes.max())
