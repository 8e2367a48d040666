"""Add articles to a story whose events are settled.

All sentences are linked afresh, as in a first run, but only the new ones follow the result. So no
old sentence changes its event, and whatever a user has merged, split or dropped stays so.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from eventlib.documents import Article, Pick
from eventlib.news.selection import Selection
from eventlib.news.stories.building import Event, Telling, marked_documents
from eventlib.news.stories.coverage import Coverage, Progress, index_coverage, silently
from eventlib.news.stories.key_days import key_events
from eventlib.news.stories.reading_order import Orderer
from eventlib.news.stories.sentence_links import link_sentences
from eventlib.news.stories.story_model import StoryModel

SAME_WORDS = 0.7
"""A new sentence with this cosine to one that a user has dropped is dropped too."""


class Settled(NamedTuple):
    """A story so far. The sentence and date of the events in ``pinned`` are the user's choice."""

    articles: Sequence[Article]
    events: Sequence[Event]
    pinned: Collection[int]
    asked: Selection


class Retold(NamedTuple):
    """``events`` has the old ones in their places, and then the new ones."""

    articles: tuple[Article, ...]
    events: list[Event]
    key_events: list[int]
    summary: list[Pick]


def retell(
    old: Settled,
    added: Sequence[Article],
    model: StoryModel,
    order: Orderer,
    asked: Selection,
    *,
    repeated: Sequence[set[int]] | None = None,
    progress: Progress = silently,
) -> Retold:
    """The story with the added articles. Its key events and summary are chosen afresh."""
    articles = [*old.articles, *added]
    mentions = [[(index, at) for index, at in event["mentions"]] for event in old.events]
    also = [pick for picks in mentions for pick in picks]
    coverage = index_coverage(articles, model.usual, also, repeated=repeated, progress=progress)
    documents = (*old.articles, *marked_documents(articles, coverage)[len(old.articles) :])
    if not coverage.picks:
        return Retold(documents, [], [], [])
    before = [sorted(coverage.row_of[pick] for pick in picks) for picks in mentions]
    linked = link_sentences(coverage, model.linking, progress)
    settled_rows = sum(document < len(old.articles) for document, _ in coverage.picks)
    dropped = set(range(settled_rows)).difference(*before)
    if old.asked.is_bounded:  # What an earlier range left out, no user has dropped.
        for rows, event in zip(linked, Telling(coverage, linked, model).events, strict=True):
            if not old.asked.covers(event["date"]):
                dropped.difference_update(rows)
    telling = Telling(coverage, extended(coverage, before, dropped, linked), model, progress)

    events = list(old.events)
    grown = [
        at for at, rows in enumerate(before) if len(telling.events[at]["mentions"]) > len(rows)
    ]
    as_before = Telling(coverage, before, model, progress).events if grown else []
    for at in grown:
        # A date that is not the one we would give was set by hand, or by an older release.
        is_ours = at not in old.pinned and as_before[at]["date"] == events[at]["date"]
        events[at] = _grown(events[at], telling.events[at], is_ours=is_ours)
    fresh = [event for event in telling.events[len(before) :] if asked.covers(event["date"])]
    events += telling.in_time_order(fresh)

    shown = telling.in_time_order([event for event in events if asked.covers(event["date"])])
    if not shown:
        return Retold(documents, events, [], [])
    ranked = telling.ranked_days(shown)
    _, summary = telling.summary(shown, ranked, asked, order)
    place = {tuple(event["pick"]): at for at, event in enumerate(events)}
    chosen = [place[tuple(shown[at]["pick"])] for at in key_events(ranked, asked)]
    return Retold(documents, events, chosen, summary)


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


def _grown(event: Event, found: Event, *, is_ours: bool) -> Event:
    """An event with more sentences. Where the choice is ours, it may show a better one."""
    if not is_ours:
        return event | {name: found[name] for name in ("mentions", "sources")}
    grown = {name: value for name, value in event.items() if name != "follows"} | found
    if found["date"] == event["date"] or "background" in event.get("edited", ()):
        grown["background"] = event["background"]
    return grown
