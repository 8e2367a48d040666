"""The marks by which a record remembers its user's edits from one update to the next.

``edited`` names what a user has changed, and ``for_updates`` holds what only an update needs:

``summary``, ``key_events``
    digests of those two as eventlib left them, which show an edit made in the JSON itself;
``highest_event``, ``highest_id``
    the highest number of an event, or a story or incident, that has gone, so that it is not reused;
``removed``
    digests of the articles that a user has deleted, so that they do not come back.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from eventlib.news.records import Record, plain
from eventlib.news.workbook_record import digest
from eventlib.news.write.citing import edits_of

BOOKKEEPING = "for_updates"


def marked(record: Mapping[str, Any], edits: Iterable[str]) -> Record:
    """The record with these names added to ``edited``."""
    names = sorted({*edits_of(record), *edits})
    return {**record, "edited": names} if names else dict(record)


def bookkeeping(record: Mapping[str, Any]) -> Record:
    kept = record.get(BOOKKEEPING)
    return kept if isinstance(kept, dict) else {}


def remembering(record: Mapping[str, Any], **facts: Any) -> Record:
    return {**record, BOOKKEEPING: bookkeeping(record) | facts}


def choice_digests(summary: Any, key_events: Any) -> Record:
    return {"summary": digest(plain(summary)), "key_events": digest(plain(key_events))}


def edits_by_hand(story: Mapping[str, Any], summary: Any) -> list[str]:
    """Which of the summary and the key events are no longer as eventlib left them."""
    then, now = bookkeeping(story), choice_digests(summary, story.get("key_events"))
    return [name for name in now if then.get(name, now[name]) != now[name]]


def is_typed(record: Mapping[str, Any], name: str) -> bool:
    """Whether a user gave the date or place. Release 0.2.0 only left out where it came from."""
    return name in edits_of(record) or bool(record.get(name)) and not record.get(f"{name}_from")


def highest_id(records: Iterable[Mapping[str, Any]]) -> int:
    """The highest number at the end of an id, such as story-3, that is or was in use."""
    numbers = [0]
    for record in records:
        numbers.append(bookkeeping(record).get("highest_id", 0))
        if number := re.search(r"\d{1,9}$", str(record["id"])):
            numbers.append(int(number[0]))
    return max(numbers)


def removed_texts(records: Iterable[Mapping[str, Any]]) -> set[str]:
    return {text for record in records for text in bookkeeping(record).get("removed", ())}


def with_removals(
    first: Mapping[str, Any], written: list[Record], ids: list[str], left: list[Record | None]
) -> Record:
    """The first record remembers, for all, the numbers and the articles that are gone.

    ``written`` are the records that the workbook kept, ``ids`` those that there now are, and
    ``left`` its accounts of the articles that remain.
    """
    texts = {document["text"] for record in written for document in record["documents"]}
    removed = removed_texts(written) | texts - {document["text"] for document in left if document}
    if removed:
        first = remembering(first, removed=sorted(removed))
    if highest_id(written) > highest_id({"id": name} for name in ids):
        first = remembering(first, highest_id=highest_id(written))
    return dict(first)


def with_notes(record: Mapping[str, Any], notes: Record) -> Record:
    """The record with these notes in the place of any that it had."""
    others = {name: value for name, value in record.items() if name != "notes"}
    return others | {"notes": notes} if notes else others
