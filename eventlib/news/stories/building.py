"""Build a story from its articles: the title, the events, the key days and the summary."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import compress
from typing import NamedTuple

import numpy as np

from eventlib.documents import Article, Pick, title_field
from eventlib.news.clean_span import clean
from eventlib.news.records import Document, Event, LeftOutDay, Story
from eventlib.news.selection import Selection
from eventlib.news.stories.boilerplate import headline
from eventlib.news.stories.content_order import Reordering
from eventlib.news.stories.coverage import Coverage, Progress, index_coverage, silently
from eventlib.news.stories.days import DatedEvent, days_of
from eventlib.news.stories.key_days import UNFIT, KeyDay, choose_days, spread_over_the_span
from eventlib.news.stories.reading_order import Orderer, in_reading_order
from eventlib.news.stories.row_judge import RowJudge, bundled_row_judge
from eventlib.news.stories.salience import best_first, salience_of
from eventlib.news.stories.sentence_form import points_back, stands_alone
from eventlib.news.stories.sentence_links import link_sentences
from eventlib.news.stories.story_model import StoryModel
from eventlib.news.stories.subject import OFF_SUBJECT
from eventlib.news.stories.summary import choose_summary, main_event
from eventlib.news.stories.timeline import Timing, date_events, rows_of_that_date

LONG_STORY_DAYS, LONG_STORY_NEWS_DAYS = 21, 6
"""A story is long if it spans more days than the first, with articles on as many as the second."""
SENTENCE_WORDS, TITLE_WORDS = 28, 20


class Timeline(NamedTuple):
    """``events`` are those given, each with the pick and alternatives that the judge chose.

    ``key_events`` are places among them, and ``ranked`` the judged days, weightiest first.
    """

    events: list[Event]
    key_events: list[int]
    left_out_days: tuple[LeftOutDay, ...]
    off_subject: tuple[str, ...]
    ranked: list[KeyDay]


class StoryBuilder:
    """Describes groups of ``coverage``'s rows as events, and then orders, ranks and sums them up.

    ``events`` are in the order given. The later steps take events back, so that a caller may first
    drop some, or overrule a date, a pick or what is background.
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
            return event.date is None, event.date or "", round(mean_depth, 9)

        return sorted(events, key=place)

    def timeline(
        self,
        events: Sequence[Event],
        selection: Selection,
        topic: str | None = None,
        judge: RowJudge | None = None,
    ) -> Timeline:
        """The judge is the bundled one unless another is given."""
        coverage = self.coverage
        # Without a topic, it was for their subject that the articles were put together.
        is_off_subject = coverage.closeness < (OFF_SUBJECT if topic else 0)
        dated = [
            (date.fromisoformat(event.date), self._dated(place, event))
            for place, event in enumerate(events)
            if event.date and len(event.date) == len("2024-03-12")
        ]
        days = days_of(coverage, dated, ~is_off_subject[coverage.article])
        ranked, key, left_out = choose_days(coverage, days, selection, judge or bundled_row_judge())
        shown = list(events)
        for day in (*key, *left_out):
            best, *others = day.candidates
            shown[best.event.place] = replace(
                shown[best.event.place],
                pick=coverage.picks[best.row],
                follows=_followed(coverage, best.row),
                alternatives=tuple(coverage.picks[other.row] for other in others),
            )
        return Timeline(
            events=shown,
            key_events=[day.candidates[0].event.place for day in key],
            left_out_days=tuple(
                LeftOutDay(str(day.day), day.sources, coverage.picks[day.candidates[0].row])
                for day in left_out
            ),
            off_subject=tuple(
                article.id for article in compress(coverage.articles, is_off_subject)
            ),
            ranked=ranked,
        )

    def summary(
        self,
        timeline: Timeline,
        selection: Selection,
        order: Orderer,
    ) -> tuple[list[Pick], list[Pick]]:
        """The main event's sentences, and the summary. The events must be in time order.

        A long story is told by its weightiest days, in time order. A short one opens with its main
        event.
        """
        coverage, salience, events = self.coverage, self._salience, timeline.events
        dates = [event.date for event in events]
        news = [key for key in timeline.ranked if not key.is_background]
        news = [key for key in news if key.fitness >= UNFIT] or news
        if news and _is_long(coverage, selection):
            groups = [self._pick_first(event) for event in events]
            main = groups[news[0].candidates[0].event.place]
            days = spread_over_the_span(news, math.ceil(selection.words / SENTENCE_WORDS))
            wanted = [key.candidates[0].row for key in (*days, *news)]
            rows, _ = choose_summary(coverage, groups, dates, salience, selection.words, wanted)
            place = {row: index for index, group in enumerate(groups) for row in group}

            def in_time(row: int) -> tuple[bool, str, bool, int]:
                day = dates[place[row]]
                return day is None, day or "", row not in wanted, place[row]

            rows.sort(key=in_time)
        else:
            groups = [self._rows(event) for event in events]
            main = groups[main_event(coverage, groups, salience)]
            rows, turns = choose_summary(
                coverage, groups, dates, salience, selection.words, main[:1]
            )
            rows = in_reading_order(coverage, groups, rows, turns, order)
        return [coverage.picks[row] for row in main], [coverage.picks[row] for row in rows]

    def _dated(self, place: int, event: Event) -> DatedEvent:
        is_settled = event.is_date_typed or event.is_pick_settled
        rows = tuple(self._pick_first(event))
        return DatedEvent(place, rows, event.date_from, event.background, is_settled)

    def _rows(self, event: Event) -> list[int]:
        return self._best_first[self.coverage.row_of[event.pick]]

    def _pick_first(self, event: Event) -> list[int]:
        pick = self.coverage.row_of[event.pick]
        return [pick, *(row for row in self._rows(event) if row != pick)]


def build_story(
    name: str,
    articles: Sequence[Article],
    model: StoryModel,
    order: Orderer,
    selection: Selection,
    *,
    topic: str | None = None,
    judge: RowJudge | None = None,
    repeated: Sequence[set[int]] | None = None,
    progress: Progress = silently,
) -> Story:
    """``repeated`` is the outlets' standing text, if it has been found in a larger input."""
    inward = Reordering.by_content(articles)
    articles, repeated = inward.items(articles), repeated and inward.items(repeated)
    coverage = index_coverage(articles, model.usual, repeated=repeated, progress=progress)
    story = Story(
        id=name,
        title=choose_title(articles, [], None),
        topic=topic,
        documents=marked_documents(articles, coverage),
        key_events=(),
        selection=selection,
    )
    if coverage.picks:
        story = _with_events(story, coverage, model, order, judge, progress)
    return inward.inverse().story(story)


def _with_events(
    story: Story,
    coverage: Coverage,
    model: StoryModel,
    order: Orderer,
    judge: RowJudge | None,
    progress: Progress,
) -> Story:
    selection = story.selection
    groups = link_sentences(coverage, model.linking, progress)
    builder = StoryBuilder(coverage, groups, model, progress)
    events = builder.in_time_order([each for each in builder.events if selection.covers(each.date)])
    if not events:
        return story
    timeline = builder.timeline(events, selection, story.topic, judge)
    main, summary = builder.summary(timeline, selection, order)
    return replace(
        story,
        title=choose_title(story.documents, main, story.topic),
        summary=tuple(summary),
        events=tuple(
            replace(event, number=number) for number, event in enumerate(timeline.events, 1)
        ),
        key_events=tuple(timeline.key_events),
        left_out_days=timeline.left_out_days,
        off_subject=timeline.off_subject,
    )


def builder_of(
    articles: Sequence[Article], groups: Sequence[Sequence[Pick]], model: StoryModel
) -> StoryBuilder:
    """For one or more events whose sentences are given, even if they report nothing."""
    coverage = index_coverage(articles, model.usual, [pick for group in groups for pick in group])
    rows = [[coverage.row_of[pick] for pick in group] for group in groups]
    return StoryBuilder(coverage, rows, model)


def describe_events(
    articles: Sequence[Article], groups: Sequence[Sequence[Pick]], model: StoryModel
) -> list[Event]:
    """The pick, sources and date of events whose sentences are given, in the order given."""
    if not groups:
        return []
    inward = Reordering.by_content(articles)
    moved = [[inward.pick(pick) for pick in group] for group in groups]
    events = builder_of(inward.items(articles), moved, model).events
    return list(map(inward.inverse().event, events))


def marked_documents(articles: Sequence[Article], coverage: Coverage) -> tuple[Document, ...]:
    """The user's own articles, with ``copy_of`` and ``likely_date`` where they apply."""
    marked = []
    for index, article in enumerate(articles):
        first, day = coverage.first_copy[index], coverage.likely_dates.get(index)
        document = replace(
            Document.of(article),
            fields={k: v for k, v in article.fields.items() if k not in ("copy_of", "likely_date")},
            copy_of=None if first == index else articles[first].id,
            likely_date=day.isoformat() if day else None,
        )
        marked.append(document)
    return tuple(marked)


def _title(article: Article) -> str | None:
    return title_field(article.fields) or headline(article.sentences)


def choose_title(articles: Sequence[Article], main: Sequence[Pick], topic: str | None) -> str:
    """The title of an article that tells the ``main`` event, or else that event's first sentence.

    A topic's name serves better than a long sentence. With no event, the first article names it.
    """
    if not main:
        return _title(articles[0]) or articles[0].id
    titles = (_title(articles[document]) for document, _ in main)
    document, sentence = main[0]
    text = clean(articles[document].sentences[sentence])
    is_named = topic and not topic.isdigit() and len(text.split()) > TITLE_WORDS
    return next(filter(None, titles), str(topic) if is_named else text)


def _pick(coverage: Coverage, rows: list[int], timing: Timing) -> int:
    """The best sentence that agrees with the event's date, and does not plainly lean on another."""
    if len(rows) == 1:
        return rows[0]
    agreeing = rows_of_that_date(coverage, rows, timing)
    texts = coverage.texts
    alone = (row for row in agreeing if stands_alone(texts[row]) and not points_back(texts[row]))
    return next(alone, agreeing[0])


def _followed(coverage: Coverage, row: int) -> Pick | None:
    """The sentence before, if this one needs it."""
    leans_back = coverage.rank[row] and points_back(coverage.texts[row])
    return coverage.picks[row - 1] if leans_back else None


def _described(coverage: Coverage, rows: list[int], timing: Timing) -> Event:
    pick = _pick(coverage, rows, timing)
    return Event(
        pick=coverage.picks[pick],
        mentions=tuple(coverage.picks[row] for row in sorted(rows)),
        sources=coverage.count_sources(rows),
        date=timing.period.iso if timing.period else None,
        date_from=timing.origin,
        background=timing.is_background,
        follows=_followed(coverage, pick),
    )


def _is_long(coverage: Coverage, selection: Selection) -> bool:
    days = {day for day in set(coverage.days) if day and selection.covers(day.isoformat())}
    return len(days) >= LONG_STORY_NEWS_DAYS and (max(days) - min(days)).days > LONG_STORY_DAYS
