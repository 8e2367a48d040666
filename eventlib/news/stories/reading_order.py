"""Arrange a short story's summary so that it reads well."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from eventlib.documents import Article, Extract, Pick
from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.sentence_form import points_back

Orderer = Callable[[Extract], list[Pick]]
MOST_ARTICLES = 50
"""With more, the orderer sees only the articles that the summary draws on."""


def in_reading_order(
    coverage: Coverage,
    events: Sequence[Sequence[int]],
    summary: list[int],
    reverses: Mapping[int, int],
    order: Orderer,
) -> list[int]:
    """The first row opens, and the orderer arranges the rest. A turn follows what it reverses."""
    rows = _after_antecedents(coverage, events, _ordered(coverage, summary, order))
    for turn, row in reverses.items():
        if turn != rows[0]:
            rows.remove(turn)
            rows.insert(rows.index(row) + 1, turn)
    return rows


def _ordered(coverage: Coverage, summary: list[int], order: Orderer) -> list[int]:
    """The orderer sees the articles without their boilerplate."""
    documents = list(range(len(coverage.articles)))
    if len(documents) > MOST_ARTICLES:
        documents = sorted(set(coverage.article[summary].tolist()))
    bodies = []
    for document in documents:
        start, end = np.searchsorted(coverage.article, [document, document + 1])
        article = coverage.articles[document]
        bodies.append(Article(article.id, tuple(coverage.texts[start:end]), date=article.date))
    row_of = {
        (documents.index(coverage.article[row]), int(coverage.rank[row])): row for row in summary
    }
    rows = [row_of[pick] for pick in order(Extract("summary", tuple(bodies), tuple(row_of)))]
    return sorted(rows, key=lambda row: row != summary[0])


def _after_antecedents(
    coverage: Coverage, events: Sequence[Sequence[int]], rows: list[int]
) -> list[int]:
    """A sentence that points back follows the event that came before it in its own article."""
    event_of = {row: event for event, members in enumerate(events) for row in members}
    rows = list(rows)
    for row in sorted(rows[1:]):
        if coverage.rank[row] and points_back(coverage.texts[row]):
            before = event_of.get(row - 1)
            same = [other for other in rows if other != row and event_of[other] == before]
            if same:
                rows.remove(row)
                rows.insert(rows.index(row - 1 if row - 1 in same else same[0]) + 1, row)
    return rows
