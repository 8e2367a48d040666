"""Join what an update has found in a story to what its user has settled there."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, zip_longest
from typing import TYPE_CHECKING, Any

from eventlib.documents import Extract
from eventlib.news.edits.adding import KnownArticles, count_corrections, not_new, old_article
from eventlib.news.edits.marks import (
    bookkeeping,
    choice_digests,
    edits_by_hand,
    is_typed,
    marked,
    remembering,
)
from eventlib.news.messages import counted, log
from eventlib.news.read.story_events import time_order, with_places
from eventlib.news.records import Record
from eventlib.news.write.citing import edits_of

if TYPE_CHECKING:
    from eventlib.news.stories.updating import Retold


def stamped(story: Extract) -> Extract:
    """The story with a note of its summary and key events, so that an edit to either will show."""
    digests = choice_digests(story.picks, story.fields.get("key_events"))
    return replace(story, fields=remembering(story.fields, **digests))


def as_of_last_time(story: Extract) -> Extract:
    """Nothing in it is new any more, and edits that were made in its JSON are marked."""
    fields = marked(not_new(story.fields), edits_by_hand(story.fields, story.picks))
    fields["events"] = list(map(not_new, fields["events"]))
    return replace(story, documents=tuple(map(old_article, story.documents)), fields=fields)


def pinned_events(story: Extract) -> set[int]:
    """The events whose date or sentence a user has chosen."""
    return {
        index
        for index, event in enumerate(story.fields["events"])
        if is_typed(event, "date") or "pick" in edits_of(event)
    }


def keeps_its_summary(story: Extract) -> bool:
    """A summary that may be a user's stays. Release 0.2.0 left no sign of whose it was."""
    is_ours = "summary" in bookkeeping(story.fields) and "summary" not in edits_of(story.fields)
    return bool(story.picks) and not is_ours


def is_complete(story: Extract) -> bool:
    """Whether it has key events, and a summary with no sentence that has been dropped."""
    in_events = {tuple(pick) for event in story.fields["events"] for pick in event["mentions"]}
    has_summary = bool(story.picks) and in_events.issuperset(story.picks)
    return "key_events" in story.fields and (has_summary or keeps_its_summary(story))


def updated(story: Extract, retold: "Retold", asked: Record) -> Extract:
    """Old events keep their numbers, and new ones take numbers that none has had."""
    fields, old_count = dict(story.fields), len(story.fields["events"])
    numbers = [event.get("number", at) for at, event in enumerate(fields["events"], 1)]
    unused = count(max([*numbers, bookkeeping(fields).get("highest_event", 0)]) + 1)
    events = [
        event
        | ({"number": numbers[at]} if at < old_count else {"number": next(unused), "new": True})
        for at, event in enumerate(retold.events)
    ]
    key_numbers = {events[at]["number"] for at in _key_events(fields, events, retold.key_events)}
    fields["events"], fields["key_events"] = with_places(
        sorted(events, key=time_order), key_numbers
    )
    if asked:
        fields["asked"] = asked
    else:
        fields.pop("asked", None)
    if keeps_its_summary(story):
        digests = choice_digests(story.picks, fields["key_events"])
        if "summary" not in bookkeeping(fields):
            del digests["summary"]
        return replace(story, documents=retold.articles, fields=remembering(fields, **digests))
    edits = [name for name in fields.pop("edited", None) or () if name != "summary"]
    picks, fields = tuple(retold.summary), marked(fields, edits)
    return stamped(replace(story, documents=retold.articles, picks=picks, fields=fields))


def with_news_of_update(
    stories: Iterable[Extract], old: Sequence[Extract], known: KnownArticles
) -> Iterator[Extract]:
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
    records = [record for story in old for record in (story.fields, *story.fields["events"])]
    known.tell({**kept, "correction": count_corrections(records)}, added)


def _as_new(story: Extract) -> Extract:
    events = [event | {"new": True} for event in story.fields["events"]]
    return replace(story, fields={**story.fields, "events": events, "new": True})


def _sizes(story: Extract) -> dict[str, int]:
    return {"story": 1, "article": len(story.documents), "event": len(story.fields["events"])}


def _key_events(old: Mapping[str, Any], events: list[Record], chosen: list[int]) -> list[int]:
    """Once a user has changed the key events they all stay, and only new days are added."""
    is_ours = "key_events" in bookkeeping(old) or "key_events" not in old
    if is_ours and "key_events" not in edits_of(old):
        return chosen
    kept = list(old.get("key_events") or ())
    settled_days = {events[at]["date"] for at in kept}
    settled_days |= {event["date"] for event in events if "key_event" in edits_of(event)}
    is_added = [event.get("new") and event["date"] not in settled_days for event in events]
    return kept + [at for at in chosen if is_added[at]]
