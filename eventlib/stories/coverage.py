"""The sentences of one story's articles, indexed once for every later step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.documents import Article, Pick
from eventlib.stories.furniture import reporting_sentences
from eventlib.stories.vectors import rows_holding, term_matrix, unit_vectors
from eventlib.text.accents import composed_articles
from eventlib.text.dating import NamedDate, named_dates
from eventlib.text.terms import terms

COPIED_SHARE = 0.6
"""An article is a copy if a longer one holds this share of its runs of three terms."""


@dataclass(frozen=True)
class Coverage:
    """The reporting sentences of all articles, end to end, with a row for each.

    ``article`` is a sentence's document, ``rank`` its place among that document's rows, and
    ``source`` the first document of those that are copies of it. ``first_copy`` says the same for
    each document. ``present`` marks each sentence's terms, ``rarity`` is each term's inverse
    frequency in the story, ``novelty`` that in news at large, and ``letters`` holds TF-IDF vectors
    of the terms' runs of four letters. ``centrality`` is a sentence's mean cosine with all, as a
    multiple of the usual one.
    """

    articles: Sequence[Article]
    first_copy: list[int]
    picks: list[Pick]
    texts: list[str]
    dates: list[tuple[NamedDate, ...]]
    article: np.ndarray
    rank: np.ndarray
    source: np.ndarray
    present: csr_matrix
    rarity: np.ndarray
    novelty: np.ndarray
    letters: csr_matrix
    centrality: np.ndarray

    def published(self, row: int) -> date | None:
        return self.articles[self.article[row]].date


def index_coverage(
    articles: Sequence[Article], usual: Mapping[str, float], also: Sequence[Pick] = ()
) -> Coverage:
    """The sentences in ``also`` get a row even if they do not seem to report anything."""
    articles = list(composed_articles(articles))
    reporting = {
        (document, sentence)
        for document, article in enumerate(articles)
        for sentence in reporting_sentences(article.sentences)
    }
    picks = sorted(reporting.union(also))
    texts = [articles[document].sentences[sentence] for document, sentence in picks]
    article = np.array([document for document, _ in picks], dtype=int)
    stems = [terms(text) for text in texts]
    present, vocabulary = term_matrix(dict.fromkeys(row, 1) for row in stems)
    spelling, _ = term_matrix(_letter_runs(term) for term in vocabulary)
    letters = (present @ spelling).sign()
    letters = unit_vectors(letters, _inverse_frequency(letters))
    alike = letters @ np.asarray(letters.sum(axis=0))[0] + 1e-9
    first_copy = _first_copies(len(articles), article, stems)
    return Coverage(
        articles=articles,
        first_copy=first_copy,
        picks=picks,
        texts=texts,
        dates=[
            tuple(named_dates(text, articles[document].date))
            for text, document in zip(texts, article, strict=True)
        ],
        article=article,
        rank=np.arange(len(picks)) - np.searchsorted(article, article),
        source=np.array(first_copy, dtype=int)[article],
        present=present,
        rarity=_inverse_frequency(present),
        novelty=-np.log([min(usual.get(term, 0) + 0.005, 0.99) for term in vocabulary]),
        letters=letters,
        centrality=alike * len(alike) / alike.sum(),
    )


def _inverse_frequency(matrix: csr_matrix) -> np.ndarray:
    return np.log((1 + matrix.shape[0]) / (1 + rows_holding(matrix))) + 1


def _letter_runs(term: str) -> dict[str, float]:
    padded = f" {term} "
    return {padded[start : start + 4]: 1 for start in range(max(len(padded) - 3, 1))}


def _first_copies(count: int, article: np.ndarray, stems: list[list[str]]) -> list[int]:
    runs: list[dict[tuple[str, ...], float]] = [{} for _ in range(count)]
    for document, row in zip(article, stems, strict=True):
        runs[document].update(dict.fromkeys(zip(row, row[1:], row[2:], strict=False), 1))
    matrix, _ = term_matrix(runs)
    shared = (matrix @ matrix.T).toarray()
    # Comparing with the fullest version alone keeps a chain of updates from becoming one source.
    versions: dict[int, list[int]] = {}
    for document in sorted(range(count), key=lambda document: -len(runs[document])):
        needed = max(COPIED_SHARE * len(runs[document]), 1)
        fullest = next((other for other in versions if shared[document, other] >= needed), document)
        versions.setdefault(fullest, []).append(document)
    first = {document: min(family) for family in versions.values() for document in family}
    return [first[document] for document in range(count)]
