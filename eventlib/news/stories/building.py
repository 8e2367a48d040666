"""One story's articles in; its title, events, key days and summary out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from eventlib.documents import Article, Extract, Pick, title_field
from eventlib.news.selection import Selection
from eventlib.news.stories.boilerplate import headline
from eventlib.news.stories.coverage import Coverage, Progress, index_coverage, silently
from eventlib.news.stories.key_days import (
    Candidate,
    KeyDay,
    key_events,
    ranked_days,
    spread_over_the_span,
)
from eventlib.news.stories.reading_order import Orderer, in_reading_order
from eventlib.news.stories.salience import best_first, salience_of
from eventlib.news.stories.sentence_form import points_back
from eventlib.news.stories.sentence_links import link_sentences
from eventlib.news.stories.story_model import StoryModel
from eventlib.news.stories.summary import choose_summary, main_event
from eventlib.news.stories.timeline import Timing, date_events, rows_of_that_date

Event = dict[str, Any]

LONG_STORY_DAYS, LONG_STORY_NEWS_DAYS = 21, 6
"""A story is long if it spans more days than the first, with articles on as many as the second."""
SENTENCE_WORDS, TITLE_WORDS = 28, 20
FIT_ENOUGH = 0.5
"""A sentence gives way as its event's pick if it is less than this share as fit as another."""


class Telling:
    """The steps that follow linking, for groups of ``coverage``'s rows.

    ``events`` has their records, in the order given. The other steps take such records back, so
    that a caller may first drop some, or overrule a date, a pick or what is background.
    """

    def __init__(
        self,
        coverage: Coverage,
        groups: Sequence[Sequence[int]],
        model: StoryModel,
        progress: Progress = silently,
    ) -> None:
        self.coverage = coverage
        self._salience = salience_of(coverage, groups, model.salience)
        ranked = [
            best_first(coverage, sorted(rows), self._salience)
            for rows in progress(groups, "weighing")
        ]
        self._best_first = {row: rows for rows in ranked for row in rows}
        timed = list(zip(ranked, date_events(coverage, ranked), strict=True))
        self.events = [_described(coverage, *each) for each in progress(timed, "dating")]

    def in_time_order(self, events: Sequence[Event]) -> list[Event]:
        """Undated events come last. Those of one date follow the order that articles give."""
        depth = np.log1p(self.coverage.rank).tolist()

        def place(event: Event) -> tuple[bool, str, float]:
            rows = self._rows(event)
            mean_depth = sum(depth[row] for row in rows) / len(rows)
            return event["date"] is None, event["date"] or "", round(mean_depth, 9)

        return sorted(events, key=place)

    def ranked_days(self, events: Sequence[Event]) -> list[KeyDay]:
        """The days of ``events``, weightiest first. ``key_days.key_events`` chooses among them."""
        candidates = [
            Candidate(
                rows=self._pick_first(event),
                date=event["date"],
                is_guess=event["date_from"] in ("story", "published"),
                is_background=event["background"],
            )
            for event in events
        ]
        return ranked_days(self.coverage, candidates)

    def summary(
        self, events: Sequence[Event], ranked: Sequence[KeyDay], asked: Selection, order: Orderer
    ) -> tuple[list[Pick], list[Pick]]:
        """The main event's sentences, and the summary. ``events`` must be in time order.

        A long story is told by its weightiest days, in time order. A short one opens with its main
        event.
        """
        coverage, salience = self.coverage, self._salience
        dates = [event["date"] for event in events]
        news = [key for key in ranked if not key.is_background]
        if news and _is_long(coverage, asked):
            groups = [self._pick_first(event) for event in events]
            main = groups[news[0].event]
            days = spread_over_the_span(news, math.ceil(asked.words / SENTENCE_WORDS))
            wanted = [groups[key.event][0] for key in (*days, *news)]
            rows, _ = choose_summary(coverage, groups, dates, salience, asked.words, wanted)
            place = {row: index for index, group in enumerate(groups) for row in group}

            def in_time(row: int) -> tuple[bool, str, bool, int]:
                day = dates[place[row]]
                return day is None, day or "", row not in wanted, place[row]

            rows.sort(key=in_time)
        else:
            groups = [self._rows(event) for event in events]
            main = groups[main_event(coverage, groups, salience)]
            rows, turns = choose_summary(coverage, groups, dates, salience, asked.words, main[:1])
            rows = in_reading_order(coverage, groups, rows, turns, order)
        return [coverage.picks[row] for row in main], [coverage.picks[row] for row in rows]

    def _rows(self, event: Event) -> list[int]:
        return self._best_first[self.coverage.row_of[tuple(event["pick"])]]

    def _pick_first(self, event: Event) -> list[int]:
        pick = self.coverage.row_of[tuple(event["pick"])]
        return [pick, *(row for row in self._rows(event) if row != pick)]


def tell_story(
    name: str,
    articles: Sequence[Article],
    model: StoryModel,
    order: Orderer,
    asked: Selection,
    *,
    repeated: Sequence[set[int]] | None = None,
    progress: Progress = silently,
) -> Extract:
    """The summary as an extract of ``articles``, with the rest of the story in its fields.

    ``repeated`` is the outlets' standing text, if it has been found in a larger input.
    """
    coverage = index_coverage(articles, model.usual, repeated=repeated, progress=progress)
    fields: dict[str, Any] = {"title": _title(articles[0]) or articles[0].id}
    fields |= {"events": [], "key_events": []} | ({"asked": asked.record} if asked.record else {})
    story = Extract(name, marked_documents(articles, coverage), (), articles[0].topic, fields)
    if not coverage.picks:
        return story
    groups = link_sentences(coverage, model.linking, progress)
    telling = Telling(coverage, groups, model, progress)
    events = telling.in_time_order([each for each in telling.events if asked.covers(each["date"])])
    if not events:
        return story
    ranked = telling.ranked_days(events)
    main, summary = telling.summary(events, ranked, asked, order)
    fields = fields | {
        "title": story_title(articles, main),
        "events": events,
        "key_events": key_events(ranked, asked),
    }
    return replace(story, picks=tuple(summary), fields=fields)


def telling_of(
    articles: Sequence[Article], groups: Sequence[Sequence[Pick]], model: StoryModel
) -> Telling:
    """The telling of one or more events whose sentences are given, even if they report nothing."""
    coverage = index_coverage(articles, model.usual, [pick for group in groups for pick in group])
    return Telling(coverage, [[coverage.row_of[pick] for pick in group] for group in groups], model)


def describe_events(
    articles: Sequence[Article], groups: Sequence[Sequence[Pick]], model: StoryModel
) -> list[Event]:
    """The pick, sources and date of events whose sentences are given, in the order given."""
    return telling_of(articles, groups, model).events if groups else []


def marked_documents(articles: Sequence[Article], coverage: Coverage) -> tuple[Article, ...]:
    """The user's own articles, with ``copy_of`` and ``likely_date`` where they apply."""
    marked = []
    for document, article in enumerate(articles):
        fields = {k: v for k, v in article.fields.items() if k not in ("copy_of", "likely_date")}
        if (first := coverage.first_copy[document]) != document:
            fields["copy_of"] = articles[first].id
        if (day := coverage.articles[document].date) != article.date:
            fields["likely_date"] = str(day)
        marked.append(replace(article, fields=fields))
    return tuple(marked)


def _title(article: Article) -> str | None:
    return title_field(article.fields) or headline(article.sentences)


def story_title(articles: Sequence[Article], main: Sequence[Pick]) -> str:
    """The title of an article that tells the main event, or else that event's first sentence.

    A topic's name serves better than a long sentence.
    """
    titles = (_title(articles[document]) for document, _ in main)
    document, sentence = main[0]
    text, topic = articles[document].sentences[sentence], articles[0].topic
    is_named = topic and not topic.isdigit() and len(text.split()) > TITLE_WORDS
    return next(filter(None, titles), str(topic) if is_named else text)


def _pick(coverage: Coverage, rows: list[int], timing: Timing) -> int:
    """The best sentence that agrees with the event's date, and is fit to stand by itself."""
    if len(rows) == 1:
        return rows[0]
    agreeing = rows_of_that_date(coverage, rows, timing)
    fitness = {row: coverage.fitness(row) for row in agreeing}
    needed = FIT_ENOUGH * max(fitness.values())
    return next(row for row in agreeing if fitness[row] > needed)


def _described(coverage: Coverage, rows: list[int], timing: Timing) -> Event:
    pick = _pick(coverage, rows, timing)
    event = {
        "pick": list(coverage.picks[pick]),
        "mentions": [list(coverage.picks[row]) for row in sorted(rows)],
        "sources": coverage.count_sources(rows),
        "date": timing.period.iso if timing.period else None,
        "date_from": timing.origin,
        "background": timing.is_background,
    }
    if coverage.rank[pick] and points_back(coverage.texts[pick]):
        event["follows"] = list(coverage.picks[pick - 1])
    return event


def _is_long(coverage: Coverage, asked: Selection) -> bool:
    days = {day for day in set(coverage.days) if day and asked.covers(day.isoformat())}
    return len(days) >= LONG_STORY_NEWS_DAYS and (max(days) - min(days)).days > LONG_STORY_DAYS
