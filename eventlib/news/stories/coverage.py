"""The sentences of one story's articles, indexed once for every later step."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.documents import Article, Pick
from eventlib.news.clean_span import clean
from eventlib.news.dates import NamedDate, named_dates
from eventlib.news.stories.boilerplate import reporting_sentences
from eventlib.news.stories.captions import is_caption
from eventlib.news.stories.copies import first_copies
from eventlib.news.stories.odd_dates import odd_dates
from eventlib.news.stories.repeated import repeated_text, without
from eventlib.news.stories.sentence_form import is_reporting
from eventlib.news.stories.subject import closeness_to_subject
from eventlib.news.stories.vectors import novelty_of, rows_holding, term_matrix, unit_vectors
from eventlib.text.accents import composed_articles
from eventlib.text.terms import terms

JUDGED_SENTENCES = 25
HALF_WEIGHT_PLACE = 2

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""Passes on the items of a long step, which it is told the name of, and may show how far it is."""


def silently(items: Sequence[Any], step: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Coverage:
    """The reporting sentences of all articles, end to end, with a row for each.

    Each list, array and matrix has an item for each row, unless its docstring says otherwise.
    """

    articles: Sequence[Article]
    """The documents, with no repeated text."""
    first_copy: list[int]
    """For each document, the first of those that are copies of it."""
    picks: list[Pick]
    texts: list[str]
    """The clean span of the sentence."""
    days: list[date | None]
    """The day on which the sentence's article was published."""
    dates: list[tuple[NamedDate, ...]]
    """The dates that the sentence names."""
    article: np.ndarray
    """The sentence's document."""
    rank: np.ndarray
    """Its place among that document's rows."""
    source: np.ndarray
    """The first copy of its document."""
    present: csr_matrix
    """1 for each term that it has."""
    rarity: np.ndarray
    """For each term, its inverse frequency in the story."""
    novelty: np.ndarray
    """For each term, its inverse frequency in news at large."""
    letters: csr_matrix
    """TF-IDF vectors of the runs of four letters in the sentence's terms."""
    centrality: np.ndarray
    """Its mean cosine with all sentences, as a multiple of the usual one."""

    @cached_property
    def row_of(self) -> dict[Pick, int]:
        return {pick: row for row, pick in enumerate(self.picks)}

    @cached_property
    def term_weights(self) -> np.ndarray:
        """High for a term that is rare both in the story and in news at large."""
        return np.sqrt(self.rarity * self.novelty)

    @cached_property
    def vectors(self) -> csr_matrix:
        """Unit TF-IDF vectors of the terms."""
        return unit_vectors(self.present, self.rarity)

    @cached_property
    def closeness(self) -> np.ndarray:
        """For each document, how far it is on the story's subject. Early sentences count most."""
        rows = np.arange(len(self.picks))
        early = 1 / (1 + self.rank / HALF_WEIGHT_PLACE)
        shares = csr_matrix((early, (self.article, rows)), (len(self.articles), len(rows)))
        return closeness_to_subject(shares @ self.present, self.novelty, np.unique(self.source))

    @cached_property
    def common_words(self) -> set[str]:
        """The words that the story writes more often in lower case than with a capital."""
        counts = Counter(word for text in self.texts for word in text.split()[1:])
        return {word for word in counts if word.islower() and counts[word] > counts[word.title()]}

    @cached_property
    def is_report(self) -> np.ndarray:
        """For each document, whether it reads as a news report rather than as comment."""
        openings = (article.sentences[:JUDGED_SENTENCES] for article in self.articles)
        return np.array([is_reporting(sentences) for sentences in openings])

    @cached_property
    def likely_dates(self) -> dict[int, date]:
        """For each document whose year looks mistyped, the day that would fit the others."""
        return odd_dates({at: each.date for at, each in enumerate(self.articles) if each.date})

    def count_sources(self, rows: Iterable[int]) -> int:
        """The articles that these rows come from, with near copies counted once."""
        return len({self.source[row] for row in rows})

    def published(self, row: int) -> date | None:
        return self.days[row]


def index_coverage(
    articles: Sequence[Article],
    usual: Mapping[str, float],
    also: Sequence[Pick] = (),
    *,
    repeated: Sequence[set[int]] | None = None,
    progress: Progress = silently,
) -> Coverage:
    """The sentences in ``also`` get a row even if they do not seem to report anything.

    ``repeated`` is the outlets' standing text, if it has been found in a larger input.
    """
    whole = composed_articles(articles)
    articles = list(map(without, whole, repeated or repeated_text(whole, usual)))
    wanted: dict[int, set[int]] = {}
    for document, sentence in also:
        wanted.setdefault(document, set()).add(sentence)
    picks, texts, days, dates, stems = [], [], [], [], []
    for document in progress(range(len(articles)), "reading"):
        sentences, day = tuple(map(clean, articles[document].sentences)), articles[document].date
        for place in sorted(wanted.get(document, set()).union(_reporting(sentences, day))):
            text = sentences[place] or clean(whole[document].sentences[place])
            picks.append((document, place))
            texts.append(text)
            days.append(day)
            dates.append(tuple(named_dates(text, day)))
            stems.append(terms(text))
    article = np.array([document for document, _ in picks], dtype=int)
    first_copy = first_copies(len(articles), article, stems)
    present, vocabulary = term_matrix(dict.fromkeys(row, 1) for row in stems)
    spelling, _ = term_matrix(_letter_runs(term) for term in vocabulary)
    letters = present @ spelling
    letters.data[:] = 1
    letters = unit_vectors(letters, _inverse_frequency(letters))
    alike = letters @ np.asarray(letters.sum(axis=0))[0] + 1e-9
    return Coverage(
        articles=articles,
        first_copy=first_copy,
        picks=picks,
        texts=texts,
        days=days,
        dates=dates,
        article=article,
        rank=np.arange(len(picks)) - np.searchsorted(article, article),
        source=np.array(first_copy, dtype=int)[article],
        present=present,
        rarity=_inverse_frequency(present),
        novelty=novelty_of(vocabulary, usual),
        letters=letters,
        centrality=alike * len(alike) / alike.sum(),
    )


def _reporting(sentences: tuple[str, ...], published: date | None) -> list[int]:
    places = reporting_sentences(sentences)
    return [place for place in places if not is_caption(sentences[place], published)]


def _inverse_frequency(matrix: csr_matrix) -> np.ndarray:
    return np.log((1 + matrix.shape[0]) / (1 + rows_holding(matrix))) + 1


def _letter_runs(term: str) -> dict[str, float]:
    padded = f" {term} "
    return {padded[start : start + 4]: 1 for start in range(max(len(padded) - 3, 1))}
