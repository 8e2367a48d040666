"""Check the events of a stored story, which a user may have edited or written."""

import datetime
import re
from dataclasses import replace
from typing import Any

from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.records import Record

DATED_FROM = ("text", "story", "published", None)


def checked_events(story: Extract) -> list[Record]:
    """Only ``mentions`` is needed. What an event lacks is filled in, and the rest is kept."""
    events = story.fields.get("events")
    if not isinstance(events, list) or not all(isinstance(event, dict) for event in events):
        raise InputError(f"story {story.id!r} needs 'events', a list of objects")
    checked: list[Record] = []
    seen: set[Pick] = set()
    numbers: set[int] = set()
    for place, event in enumerate(events, 1):
        try:
            checked.append(_checked(story, event, seen))
            number = event.get("number", place)
            if type(number) is not int or number < 1 or number in numbers:
                raise InputError(f"its number, {brief(number)}, must be its own, and from 1")
            numbers.add(number)
        except InputError as error:
            raise InputError(f"story {story.id!r}, events[{place - 1}]: {error}") from error
    return checked


def checked_story(story: Extract) -> Extract:
    events, key_events = checked_events(story), story.fields.get("key_events") or []
    places = range(len(events))
    if not isinstance(key_events, list) or any(
        type(place) is not int or place not in places for place in key_events
    ):
        raise InputError(
            f"story {story.id!r}: 'key_events' must list places in 'events', from 0, not "
            f"{brief(key_events)}"
        )
    return replace(story, fields={**story.fields, "events": events})


def time_order(event: Record) -> str:
    """A year or a month comes before its days, and what is undated comes last."""
    return event["date"] or "~"


def with_places(events: list[Record], key_numbers: set[int]) -> tuple[list[Record], list[int]]:
    """Numbered events as a story holds them, and the places of the key ones, from 0.

    An event has ``number`` only where that is not its place in the list.
    """
    listed = [
        {name: value for name, value in event.items() if (name, value) != ("number", place)}
        for place, event in enumerate(events, 1)
    ]
    return listed, [at for at, event in enumerate(events) if event["number"] in key_numbers]


def event_date(value: Any) -> str | None:
    """A day, month or year.

    >>> [event_date(value) for value in ("2024-03-12", "2024-03", 2004, None)]
    ['2024-03-12', '2024-03', '2004', None]
    """
    if value is None:
        return None
    text = str(value)
    try:
        if re.fullmatch(r"\d{4}(-\d\d){0,2}", text):
            datetime.date.fromisoformat(f"{text}-01-01"[:10])
            return text
    except ValueError:
        pass
    raise InputError(f"date {brief(value)} must be written as 2024-03-12, 2024-03 or 2024")


def count_sources(story: Extract, mentions: list[Pick]) -> int:
    documents = (story.documents[index] for index, _ in mentions)
    return len({str(document.fields.get("copy_of") or document.id) for document in documents})


def _checked(story: Extract, event: Record, seen: set[Pick]) -> Record:
    if not isinstance(event.get("mentions"), list) or not event["mentions"]:
        raise InputError("'mentions' must list one or more [document, sentence] pairs")
    mentions = [_pick(story, mention) for mention in event["mentions"]]
    for mention in mentions:
        if mention in seen:
            raise InputError(f"sentence {list(mention)} is listed twice among the events")
        seen.add(mention)
    pick = _pick(story, event["pick"]) if "pick" in event else mentions[0]
    if pick not in mentions:
        raise InputError(f"its 'pick', {list(pick)}, is not among its 'mentions'")
    if event.get("follows") is not None:
        _pick(story, event["follows"])
    if event.get("date_from") not in DATED_FROM:
        raise InputError("'date_from' must be text, story, published or null")
    if not isinstance(event.get("background", False), bool):
        raise InputError("'background' must be true or false")
    if not isinstance(event.get("name") or "", str):
        raise InputError(f"'name' must be a string, not {brief(event['name'])}")
    return event | {
        "pick": pick,
        "mentions": mentions,
        "sources": _sources(event.get("sources", count_sources(story, mentions))),
        "date": event_date(event.get("date")),
        "date_from": event.get("date_from"),
        "background": event.get("background", False),
    }


def _sources(value: Any) -> int:
    if type(value) is not int or value < 1:
        raise InputError(f"'sources' must be a whole number from 1, not {brief(value)}")
    return value


def _pick(story: Extract, pair: Any) -> Pick:
    match pair:
        case [int(index), int(position)] if 0 <= index < len(story.documents):
            if 0 <= position < len(story.documents[index].sentences):
                return int(index), int(position)
    raise InputError(f"{brief(pair)} is not a [document, sentence] of the story; both count from 0")
