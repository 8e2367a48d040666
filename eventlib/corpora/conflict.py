"""Conflict: reports of the wars in Iraq and Syria, with model-labelled death events.

The labels are bundled. They hold only offsets into the text, which is fetched.
"""

import datetime
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eventlib.corpora.mentions import sentence_events
from eventlib.documents import Article

LABELS = Path(__file__).parents[1] / "data" / "labels" / "conflict" / "conflict.jsonl"
WAR_AND_OUTLET = {
    "IraqWar_guardian": ("iraq", "guardian"),
    "SyrianCrisis_bbc": ("syria", "bbc"),
    "SyrianCrisis_reuters": ("syria", "reuters"),
}
NEWS_DAYS = 3  # for how long the guide counts an incident as news

WarDay = tuple[str, datetime.date]


@dataclass(frozen=True)
class DeathEvent:
    """What one article says of an event, with None where it does not say.

    ``kind`` is "news", "earlier" (an incident recalled as background) or "total" (a sum over
    incidents). ``date`` is YYYY-MM-DD, YYYY-MM or YYYY.
    """

    kind: str
    date: str | None
    place: str | None
    killed: int | None
    injured: int | None


def read_conflict(folder: Path) -> list[Article]:
    """The labelled articles. A sentence's event is its chief one, and the source is the outlet.

    A topic is a run of one war's articles, of any outlet, with at most three days between one
    and the next. An incident is news for about that long, so its reports share a topic, which
    calendar weeks would not ensure. Older incidents and running totals do recur across topics.
    """
    return [article for article, _ in _labelled_articles(folder)]


def read_conflict_events(folder: Path) -> dict[str, dict[int, DeathEvent]]:
    """For each article's id, its events by the numbers that ``read_conflict`` gives them."""
    return {article.id: events for article, events in _labelled_articles(folder)}


def _labelled_articles(folder: Path) -> list[tuple[Article, dict[int, DeathEvent]]]:
    labels = [json.loads(line) for line in LABELS.read_text(encoding="utf-8").splitlines()]
    originals = {
        (path.parent.name, original["uid"]): original
        for path in folder.glob("dataset/t17/*/articles.json")
        for original in json.loads(path.read_bytes())
    }
    pairs = [(label, originals[label["archive"], label["uid"]]) for label in labels]
    days = [
        (WAR_AND_OUTLET[label["archive"]][0], datetime.date.fromisoformat(original["dct"]))
        for label, original in pairs
    ]
    topics = _topics(days)
    return [
        (_article(label, original["text"], day[1], topics[day]), _events(label))
        for (label, original), day in zip(pairs, days, strict=True)
    ]


def _topics(days: Iterable[WarDay]) -> dict[WarDay, str]:
    """Each day's run of days, named after its war and its first day."""
    topics: dict[WarDay, str] = {}
    for war, date in sorted(set(days)):
        recent = ((war, date - datetime.timedelta(gap)) for gap in range(1, NEWS_DAYS + 1))
        topics[war, date] = next((topics[day] for day in recent if day in topics), f"{war}-{date}")
    return topics


def _article(label: dict[str, Any], text: str, date: datetime.date, topic: str) -> Article:
    _, outlet = WAR_AND_OUTLET[label["archive"]]
    offsets = tuple((start, end) for start, end, _ in label["sentences"])
    events, extra_events = sentence_events(len(offsets), _mentions(label))
    return Article(
        id=f"conflict-{outlet}-{label['uid']}",
        sentences=tuple(text[start:end] for start, end in offsets),
        events=events,
        extra_events=extra_events,
        date=date,
        source=outlet,
        topic=topic,
        text=text,
        offsets=offsets,
    )


def _events(label: dict[str, Any]) -> dict[int, DeathEvent]:
    by_first_mention = dict.fromkeys(event for _, event in _mentions(label))
    return {
        number: DeathEvent(**label["events"][str(event)])
        for number, event in enumerate(by_first_mention, 1)
    }


def _mentions(label: dict[str, Any]) -> list[tuple[int, int]]:
    return [
        (sentence, event)
        for sentence, (_, _, events) in enumerate(label["sentences"])
        for event in events
    ]
