"""One story's articles in; its title, events and summary out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from eventlib.documents import Article, Extract, Pick
from eventlib.stories.coverage import Coverage, index_coverage
from eventlib.stories.furniture import headline
from eventlib.stories.linking import link_sentences
from eventlib.stories.model import StoryModel
from eventlib.stories.salience import best_first, points_back, salience_of
from eventlib.stories.summary import choose_summary
from eventlib.stories.timeline import date_events

Event = dict[str, Any]
Orderer = Callable[[Extract], list[Pick]]


def tell_story(
    name: str, articles: Sequence[Article], model: StoryModel, order: Orderer, words: int
) -> Extract:
    """The summary as an extract of ``articles``, with ``title`` and ``events`` in its fields."""
    coverage = index_coverage(articles, model.usual)
    documents = tuple(
        _marked(article, None if first == document else articles[first].id)
        for document, (article, first) in enumerate(zip(articles, coverage.first_copy, strict=True))
    )
    topic = articles[0].topic
    if not coverage.picks:
        title = _title(articles[0]) or articles[0].id
        return Extract(name, documents, (), topic, {"title": title, "events": []})
    groups = link_sentences(coverage, model.linking)
    salience = salience_of(coverage, groups, model.salience)
    groups = [best_first(coverage, rows, salience) for rows in groups]
    events = _described(coverage, groups)
    summary = choose_summary(coverage, groups, [e["date"] for e in events], salience, words)
    main = next(rows for rows in groups if rows[0] == summary[0])
    titles = (_title(articles[document]) for document in coverage.article[main])
    document, sentence = coverage.picks[summary[0]]
    fields = {
        "title": next(filter(None, titles), articles[document].sentences[sentence]),
        "events": _in_time_order(coverage, groups, events),
    }
    rows = _after_antecedents(coverage, groups, _in_reading_order(coverage, summary, order))
    return Extract(name, documents, tuple(coverage.picks[row] for row in rows), topic, fields)


def describe_events(
    articles: Sequence[Article], groups: Sequence[Sequence[Pick]], model: StoryModel
) -> list[Event]:
    """The pick, sources and date of events whose sentences are given, in the order given."""
    if not groups:
        return []
    coverage = index_coverage(articles, model.usual, [pick for group in groups for pick in group])
    row_of = {pick: row for row, pick in enumerate(coverage.picks)}
    events = [sorted(row_of[pick] for pick in group) for group in groups]
    salience = salience_of(coverage, events, model.salience)
    return _described(coverage, [best_first(coverage, rows, salience) for rows in events])


def _marked(article: Article, copy_of: str | None) -> Article:
    fields = {key: value for key, value in article.fields.items() if key != "copy_of"}
    return replace(article, fields=fields if copy_of is None else {**fields, "copy_of": copy_of})


def _title(article: Article) -> str | None:
    for key, value in article.fields.items():
        if key.casefold() in ("title", "headline") and isinstance(value, str) and value.strip():
            return value.strip()
    return headline(article.sentences)


def _described(coverage: Coverage, groups: list[list[int]]) -> list[Event]:
    return [
        {
            "pick": list(coverage.picks[rows[0]]),
            "mentions": [list(coverage.picks[row]) for row in sorted(rows)],
            "sources": len(set(coverage.source[rows])),
            "date": timing.period.iso if timing.period else None,
            "date_from": timing.origin,
            "background": timing.is_background,
        }
        for rows, timing in zip(groups, date_events(coverage, groups), strict=True)
    ]


def _in_time_order(coverage: Coverage, groups: list[list[int]], events: list[Event]) -> list[Event]:
    """Undated events come last. Those of one date follow the order in which articles tell them."""
    keys = [
        (event["date"] is None, event["date"] or "", np.log1p(coverage.rank[rows]).mean().round(9))
        for rows, event in zip(groups, events, strict=True)
    ]
    return [events[index] for index in sorted(range(len(events)), key=keys.__getitem__)]


def _in_reading_order(coverage: Coverage, summary: list[int], order: Orderer) -> list[int]:
    """The orderer sees the articles without their furniture, and the main event opens."""
    bounds = np.searchsorted(coverage.article, np.arange(len(coverage.articles) + 1))
    bodies = tuple(
        Article(article.id, tuple(coverage.texts[start:end]), date=article.date)
        for article, start, end in zip(coverage.articles, bounds, bounds[1:], strict=False)
    )
    row_of = {(int(coverage.article[row]), int(coverage.rank[row])): row for row in summary}
    rows = [row_of[pick] for pick in order(Extract("summary", bodies, tuple(row_of)))]
    return sorted(rows, key=lambda row: row != summary[0])


def _after_antecedents(coverage: Coverage, groups: list[list[int]], rows: list[int]) -> list[int]:
    """A sentence that points back follows the event that came before it in its own article."""
    event_of = {row: event for event, members in enumerate(groups) for row in members}
    rows = list(rows)
    for row in sorted(rows[1:]):
        if coverage.rank[row] and points_back(coverage.texts[row]):
            same = [
                other for other in rows if other != row and event_of[other] == event_of[row - 1]
            ]
            if same:
                rows.remove(row)
                rows.insert(rows.index(row - 1 if row - 1 in same else same[0]) + 1, row)
    return rows
