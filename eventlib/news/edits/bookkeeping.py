"""Keep a result's :class:`UpdateState`, by which it remembers edits from one update to the next."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from eventlib.documents import Article
from eventlib.news.records import Incident, Result, Story, plain
from eventlib.news.workbook_record import KeptArticle, digest, fingerprints, text_digest

AnyResult = TypeVar("AnyResult", Story, Incident)


def stamped(story: Story) -> Story:
    """The story with a note of its summary and key events, so that an edit to either will show."""
    summary, key_events = digest(plain(story.summary)), digest(plain(story.key_events))
    return replace(story, state=replace(story.state, summary=summary, key_events=key_events))


def restamped(story: Story) -> Story:
    """The story with those notes renewed. A choice that had none may be a user's, and gets none."""
    then, now = story.state, stamped(story).state
    summary = None if then.summary is None else now.summary
    key_events = None if then.key_events is None else now.key_events
    return replace(story, state=replace(then, summary=summary, key_events=key_events))


def edits_by_hand(story: Story) -> set[str]:
    """Which of the summary and the key events are no longer as eventlib left them."""
    then, now = story.state, restamped(story).state
    return {name for name in ("summary", "key_events") if getattr(then, name) != getattr(now, name)}


def highest_id(results: Iterable[Result]) -> int:
    """The highest number at the end of an id, such as story-3, that is or was in use."""
    return max((max(each.state.highest_id, _number(each.id)) for each in results), default=0)


def _number(name: str) -> int:
    number = re.search(r"\d{1,9}$", name)
    return int(number[0]) if number else 0


def removed_articles(results: Iterable[Result]) -> set[str]:
    return {mark for result in results for mark in result.state.removed if mark}


def with_removals(
    results: Sequence[AnyResult],
    written: Sequence[AnyResult],
    kept: Iterable[KeptArticle],
    left: Iterable[Article],
) -> list[AnyResult]:
    """The first result remembers, for all, the numbers and the articles that are gone.

    The workbook was ``written`` with the ``kept`` articles, and ``left`` are those that it now has.
    One that has been retyped is gone too, in the form in which it came.
    """
    if not results:
        return []
    state = results[0].state
    # Release 0.3.0 knew an article by its text alone.
    present = {
        mark for each in left for mark in (fingerprints(each)[0], text_digest(each.sentences))
    }
    gone = {
        mark for each in kept if each.fingerprints[0] not in present for mark in each.fingerprints
    }
    if removed := removed_articles(written) | gone:
        state = replace(state, removed=tuple(sorted(removed)))
    if highest_id(written) > max(_number(each.id) for each in results):
        state = replace(state, highest_id=highest_id(written))
    remembering = list(results)
    remembering[0] = replace(results[0], state=state)
    return remembering
