"""MUC: reports of violence in which people marked the words that tell of each listed incident."""

import datetime
import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from eventlib.corpora.mentions import sentence_events
from eventlib.documents import Article
from eventlib.text.sentences import sentence_spans

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_DATELINE = re.compile(rf"[^\[]*?\b(\d\d?) ({'|'.join(_MONTHS)})[A-Z]* (?:19)?(\d\d)\b")

_Marks = dict[str, list[int]]
"""What one person marked in a message: for each incident, the offsets of its triggers."""


@dataclass
class _Message:
    id: str
    text: str
    incidents: set[str] = field(default_factory=set)
    marks: dict[int, _Marks] = field(default_factory=lambda: defaultdict(dict))


def read_muc(folder: Path) -> list[Article]:
    """The messages with a marked incident. A sentence has every incident that anyone gave it."""
    articles = (_article(message, message.marks.values()) for message in _messages(folder))
    return [article for article in articles if any(article.gold)]


def read_muc_labellings(folder: Path) -> list[list[Article]]:
    """For each message whose incidents two or more people all went through, an article a person."""
    labellings = (list(_whole_labellings(message)) for message in _messages(folder))
    return [people for people in labellings if len(people) > 1]


def _whole_labellings(message: _Message) -> Iterator[Article]:
    for _, marks in sorted(message.marks.items()):
        if marks.keys() == message.incidents:
            yield _article(message, [marks])


def _messages(folder: Path) -> list[_Message]:
    """The file has one task for each incident of a message, and "*" for a message with none."""
    messages: dict[str, _Message] = {}
    for task in json.loads((folder / "triggers.json").read_text(encoding="utf-8")):
        template = task["data"]["template"]
        # After the id stand the sites that wrote the template, which vary within a message.
        name, incident = template["MESSAGE: ID"].split()[0], template["MESSAGE: TEMPLATE"].strip()
        if incident == "*":
            continue
        message = messages.setdefault(name, _Message(name, task["data"]["text"]))
        message.incidents.add(incident)
        for annotation in task["annotations"]:
            if not annotation["was_cancelled"]:
                spans = (mark["value"] for mark in annotation["result"] if mark["type"] == "labels")
                offsets = message.marks[annotation["completed_by"]].setdefault(incident, [])
                offsets.extend(_first_letter(message.text, span["start"]) for span in spans)
    return [messages[name] for name in sorted(messages)]


def _first_letter(text: str, start: int) -> int:
    """A span that begins in the space before a sentence belongs to that sentence."""
    return len(text) - len(text[start:].lstrip())


def _article(message: _Message, people: Iterable[_Marks]) -> Article:
    # Paragraphs are hard-wrapped and parted by blank lines, so a single break is only a space.
    text = re.sub(r"(?<!\n)\n(?!\n)", " ", message.text)
    spans = sentence_spans(text)
    starts = [start for start, _ in spans]
    triggers = sorted(
        (at, incident) for marks in people for incident, offsets in marks.items() for at in offsets
    )
    events, extra_events = sentence_events(
        len(spans), ((bisect_right(starts, at) - 1, incident) for at, incident in triggers)
    )
    return Article(
        id=f"muc-{message.id}",
        sentences=tuple(" ".join(text[start:end].split()) for start, end in spans),
        events=events,
        extra_events=extra_events,
        date=_date(text),
    )


def _date(text: str) -> datetime.date | None:
    if not (dateline := _DATELINE.match(text)):
        return None
    day, month, year = dateline.groups()
    return datetime.date(1900 + int(year), _MONTHS.index(month) + 1, int(day))
