"""Join what an update has found in a story to what its user has settled there."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, zip_longest
from typing import TYPE_CHECKING

from eventlib.news.edits.adding import KnownArticles, count_corrections, not_new
from eventlib.news.edits.bookkeeping import edits_by_hand, stamped
from eventlib.news.messages import counted, log
from eventlib.news.records import Event, Story, time_order
from eventlib.news.selection import Selection

if TYPE_CHECKING:
    from eventlib.news.stories.updating import StoryUpdate


def before_update(story: Story) -> Story:
    """Nothing in it is new any more, and edits that were made in its JSON are marked."""
    return replace(
        story.with_edits(edits_by_hand(story)),
        is_new=False,
        documents=tuple(map(not_new, story.documents)),
        events=tuple(replace(event, is_new=False) for event in story.events),
    )


def keeps_its_summary(story: Story) -> bool:
    """A summary that may be a user's stays. Release 0.2.0 left no sign of whose it was."""
    is_ours = story.state.summary is not None and "summary" not in story.edited
    return bool(story.summary) and not is_ours


def is_complete(story: Story) -> bool:
    """Whether it has key events, and a summary with no sentence that has been dropped."""
    has_summary = bool(story.summary) and story.event_numbers.keys() >= set(story.summary)
    return story.key_events is not None and (has_summary or keeps_its_summary(story))


def updated(old: Story, update: "StoryUpdate", selection: Selection) -> Story:
    """Old events keep their numbers, and new ones take numbers that none has had."""
    unused = count(max([old.state.highest_event, *(event.number for event in old.events)]) + 1)
    events = [
        event if event.number else replace(event, number=next(unused), is_new=True)
        for event in update.events
    ]
    keys = _key_events(old, events, update.key_events)
    for at in set(keys).intersection(old.key_events or ()):
        others = events[at].alternatives or old.events[at].alternatives
        events[at] = replace(events[at], alternatives=others)
    key_numbers = {events[at].number for at in keys}
    events.sort(key=time_order)
    key_days = {event.date for event in events if event.number in key_numbers}
    left_out_days = tuple(day for day in update.left_out_days if day.date not in key_days)
    offered = {day.pick for day in left_out_days}
    for at, event in enumerate(events):
        if event.alternatives and event.number not in key_numbers and event.pick not in offered:
            events[at] = replace(event, alternatives=())
    story = replace(
        old,
        documents=update.documents,
        events=tuple(events),
        key_events=tuple(at for at, event in enumerate(events) if event.number in key_numbers),
        left_out_days=left_out_days,
        off_subject=update.off_subject,
        selection=selection,
    )
    if not keeps_its_summary(old):
        edited = story.edited - {"summary"}
        return stamped(replace(story, summary=tuple(update.summary), edited=edited))
    story = stamped(story)
    if old.state.summary is None:  # It is still not known to be ours.
        return replace(story, state=replace(story.state, summary=None))
    return story


def _key_events(old: Story, events: list[Event], chosen: list[int]) -> list[int]:
    """A row whose sentence a user has chosen or reworded stays, in place of ours for that day.

    Once a user has changed which the key events are, they all stay, and only new days are added.
    """
    is_ours = old.state.key_events is not None or old.key_events is None
    if is_ours and "key_events" not in old.edited:
        settled = [at for at in old.key_events or () if events[at].is_pick_settled]
        days = {events[at].date for at in settled}
        return settled + [at for at in chosen if events[at].date not in days]
    kept = list(old.key_events or ())
    settled_days = {events[at].date for at in kept}
    settled_days |= {event.date for event in events if "key_event" in event.edited}
    return kept + [at for at in chosen if events[at].is_new and events[at].date not in settled_days]


def with_news_of_update(
    stories: Iterable[Story], old: Sequence[Story], known: KnownArticles
) -> Iterator[Story]:
    """Pass the stories on, the old ones first, and then say how much was kept and added."""
    kept, added, outdated = Counter[str](), Counter[str](), []
    for story, before in zip_longest(stories, old):
        added.update(_sizes(story))
        if before:
            kept.update(_sizes(before))
            if len(story.documents) > len(before.documents) and keeps_its_summary(before):
                outdated.append(story.id)
        yield story if before else _as_new(story)
    if outdated:
        others = f" and of {counted(len(outdated) - 1, 'other story')}" if outdated[1:] else ""
        log.warning(
            f"the summary of {outdated[0]}{others} is kept as it was, without the new articles; "
            "an update writes one afresh if you empty it"
        )
    added.subtract(kept)
    corrections = sum(count_corrections([story, *story.events]) for story in old)
    corrections += sum(len(story.own_rows) for story in old)
    known.tell({**kept, "correction": corrections}, added)


def _as_new(story: Story) -> Story:
    events = tuple(replace(event, is_new=True) for event in story.events)
    return replace(story, events=events, is_new=True)


def _sizes(story: Story) -> dict[str, int]:
    return {"story": 1, "article": len(story.documents), "event": len(story.events)}
