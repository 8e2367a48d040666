"""Add articles to a story whose events are settled.

All sentences are linked afresh, as in a first run, but only the new ones follow the result. So no
old sentence changes its event, and whatever a user has merged, split or dropped stays so.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from eventlib.documents import Article, Pick
from eventlib.news.records import Document, Event, LeftOutDay, Story
from eventlib.news.selection import Selection
from eventlib.news.stories.building import StoryBuilder, marked_documents
from eventlib.news.stories.content_order import Reordering
from eventlib.news.stories.coverage import Coverage, Progress, index_coverage, silently
from eventlib.news.stories.reading_order import Orderer
from eventlib.news.stories.sentence_links import link_sentences
from eventlib.news.stories.story_model import StoryModel

SAME_WORDS = 0.7
"""A new sentence with this cosine to one that a user has dropped is dropped too."""


class StoryUpdate(NamedTuple):
    """``events`` has the old ones in their places, and then the new ones, with no number yet."""

    documents: tuple[Document, ...]
    events: list[Event]
    key_events: list[int]
    summary: list[Pick]
    left_out_days: tuple[LeftOutDay, ...] = ()
    off_subject: tuple[str, ...] = ()


def add_articles(
    old: Story,
    added: Sequence[Article],
    model: StoryModel,
    order: Orderer,
    selection: Selection,
    *,
    repeated: Sequence[set[int]] | None = None,
    progress: Progress = silently,
) -> StoryUpdate:
    """The story with the added articles. Its key events and summary are chosen afresh."""
    articles = [*old.documents, *added]
    inward = Reordering.by_content(articles, old=len(old.documents))
    old = Reordering.by_content(old.documents).story(old)
    repeated = repeated and inward.items(repeated)
    update = _update(old, inward.items(articles), model, order, selection, repeated, progress)
    outward = inward.inverse()
    return StoryUpdate(
        documents=outward.items(update.documents),
        events=list(map(outward.event, update.events)),
        key_events=update.key_events,
        summary=list(map(outward.pick, update.summary)),
        left_out_days=tuple(map(outward.left_out_day, update.left_out_days)),
        off_subject=update.off_subject,
    )


def _update(
    old: Story,
    articles: Sequence[Article],
    model: StoryModel,
    order: Orderer,
    selection: Selection,
    repeated: Sequence[set[int]] | None,
    progress: Progress,
) -> StoryUpdate:
    """``articles`` are the story's own, and then the added ones."""
    also = list(old.event_numbers)
    coverage = index_coverage(articles, model.usual, also, repeated=repeated, progress=progress)
    documents = (*old.documents, *marked_documents(articles, coverage)[len(old.documents) :])
    if not coverage.picks:
        return StoryUpdate(documents, [], [], [])
    before = [sorted(coverage.row_of[pick] for pick in event.mentions) for event in old.events]
    linked = link_sentences(coverage, model.linking, progress)
    groups = extended(coverage, before, _dropped_rows(old, coverage, linked, model), linked)
    builder = StoryBuilder(coverage, groups, model, progress)

    events = list(old.events)
    enlarged = [at for at, rows in enumerate(before) if len(groups[at]) > len(rows)]
    as_before = StoryBuilder(coverage, before, model, progress).events if enlarged else []
    for at in enlarged:
        events[at] = _enlarged(events[at], as_before[at], builder.events[at])
    fresh = [event for event in builder.events[len(before) :] if selection.covers(event.date)]
    events += builder.in_time_order(fresh)

    shown = builder.in_time_order([event for event in events if selection.covers(event.date)])
    if not shown:
        return StoryUpdate(documents, events, [], [])
    timeline = builder.timeline(shown, selection, old.topic)
    _, summary = builder.summary(timeline, selection, order)
    place = {event.pick: at for at, event in enumerate(events)}
    for event, judged in zip(shown, timeline.events, strict=True):
        events[place[event.pick]] = judged
    chosen = [place[shown[at].pick] for at in timeline.key_events]
    return StoryUpdate(
        documents, events, chosen, summary, timeline.left_out_days, timeline.off_subject
    )


def _dropped_rows(
    old: Story, coverage: Coverage, linked: list[list[int]], model: StoryModel
) -> set[int]:
    """The old sentences that a user has taken out of their events."""
    in_events = old.event_numbers
    dropped = {
        row
        for row, pick in enumerate(coverage.picks)
        if pick[0] < len(old.documents) and pick not in in_events
    }
    if old.selection.is_bounded:  # What an earlier range left out, no user has dropped.
        for rows, event in zip(linked, StoryBuilder(coverage, linked, model).events, strict=True):
            if not old.selection.covers(event.date):
                dropped.difference_update(rows)
    return dropped


def extended(
    coverage: Coverage, events: list[list[int]], dropped: set[int], linked: list[list[int]]
) -> list[list[int]]:
    """The events with their new rows, and then the new events.

    A new row joins the event of the closest old row that it is ``linked`` with. Rows that are
    linked with no old event make a new one.
    """
    event_of = {row: index for index, rows in enumerate(events) for row in rows}
    groups = [list(rows) for rows in events]
    for rows in linked:
        old = [row for row in rows if row in event_of]
        new = [row for row in rows if row not in event_of and row not in dropped]
        if new and not dropped.isdisjoint(rows):
            new = _unlike(coverage, new, sorted(dropped.intersection(rows)), old)
        if new and old:
            closest = _cosines(coverage, new, old).argmax(axis=1)
            for row, at in zip(new, closest, strict=True):
                groups[event_of[old[at]]].append(row)
        elif new:
            groups.append(new)
    return [sorted(rows) for rows in groups]


def _unlike(coverage: Coverage, new: list[int], dropped: list[int], kept: list[int]) -> list[int]:
    """The new rows but those that repeat a dropped one more closely than any that was kept."""
    with_dropped = _cosines(coverage, new, dropped).max(axis=1)
    with_kept = _cosines(coverage, new, kept).max(axis=1, initial=0)
    is_repeat = (with_dropped >= SAME_WORDS) & (with_dropped > with_kept)
    return [row for row, repeats in zip(new, is_repeat, strict=True) if not repeats]


def _cosines(coverage: Coverage, rows: list[int], others: list[int]) -> np.ndarray:
    return (coverage.letters[rows] @ coverage.letters[others].T).toarray().round(9)


def _enlarged(event: Event, as_before: Event, as_now: Event) -> Event:
    """An event with more sentences. Where the choice is ours, it may show a better one.

    ``as_before`` and ``as_now`` are how we would describe its old sentences, and all of them.
    """
    event = replace(event, mentions=as_now.mentions, sources=as_now.sources)
    # A date that is not the one we would give was set by hand, or by an older release.
    if event.is_date_typed or event.is_pick_settled or as_before.date != event.date:
        return event
    if as_now.date == event.date or "background" in event.edited:
        as_now = replace(as_now, background=event.background)
    return event.described_as(as_now)
