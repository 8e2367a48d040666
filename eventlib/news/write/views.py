"""What the page and the terminal both show of an article or an extract."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from eventlib.documents import title_field
from eventlib.news.messages import counted
from eventlib.news.records import Record, Story
from eventlib.news.write.publishing import public_name

Shown = Literal["article", "extract", "story", "incident"]
"""What a record of the output is."""


class Line(NamedTuple):
    """A sentence and its ``number``: its place in its article, or in the extract."""

    number: int | str
    sentence: str
    note: str = ""
    event: int = 0
    name: str = ""


class View(NamedTuple):
    id: str
    heading: str
    summary: str
    lines: list[Line]
    credit: str = ""


def article_view(article: Record) -> View:
    sentences, events = article["sentences"], article["events"]
    confidence = article.get("confidence") or [None] * len(events)
    lines = [
        Line(number, sentence, _chance(chance, event), event, event_name(article, event))
        for number, sentence, event, chance in zip(
            sentence_numbers(article, len(sentences)), sentences, events, confidence, strict=True
        )
    ]
    size = f"{counted(len(set(events) - {0}), 'event')} in {counted(len(sentences), 'sentence')}"
    topic = [f"topic “{article['topic']}”"] if article.get("topic") else []
    summary = ", ".join([*topic, *origin(article), size])
    return View(
        str(article["id"]), _heading(article), summary, lines, credit(article.get("grouped_by"))
    )


def extract_view(extract: Record) -> View:
    documents, picks = extract["documents"], extract["extract"]
    lines = [
        Line(number, documents[index]["sentences"][position], _place(documents[index], position))
        for number, (index, position) in enumerate(picks, 1)
    ]
    summary = counted(len(picks), "sentence")
    if any(line.note for line in lines):
        summary += f" from {counted(len({index for index, _ in picks}), 'article')}"
    return View(str(extract["id"]), _heading(extract), summary, lines)


def credit(facts: object) -> str:
    """``grouped_by`` in words: the model, what it learned from, and what it takes for an event."""
    if not isinstance(facts, dict):
        return ""
    method, model = facts.get("method", "learned"), facts.get("model")
    makers = [] if method == "learned" else [f"the {method} method"]
    if model:
        makers.append(f"the {public_name(str(model))} model")
    parts = [f"Grouped by {' with '.join(makers or ['a learned model'])}"]
    for key, words in (
        ("trained_on", ", trained on {}"),
        ("about", ", looking for events about “{}”"),
        ("one_event", ". One event is {}"),
    ):
        parts += [words.format(facts[key])] if facts.get(key) else []
    return "".join(parts) + "."


def event_name(article: Record, event: int) -> str:
    names = article.get("event_names")
    return str(names.get(str(event), "")) if event and isinstance(names, dict) else ""


def title_of(record: Mapping[str, Any]) -> str:
    """A spreadsheet turns a title such as "1984" into a number, which is still shown."""
    if title := title_field(record):
        return title
    numbers = {name: str(value) for name, value in record.items() if type(value) in (int, float)}
    return title_field(numbers) or ""


def story_title(story: Story) -> str:
    """Empty if it has none."""
    return story.title.strip() or title_of(story.fields)


def origin(record: Record) -> list[str]:
    """The outlet and the day. A date that could not be read is shown as it came."""
    source, date = record.get("source"), str(record.get("date") or "")
    outlet = public_name(source) if isinstance(source, str) else ""
    return [part for part in (outlet, day_of(record) or date) if part]


def day_of(record: Record) -> str:
    day = re.match(r"\d{4}-\d\d-\d\d", str(record.get("date")))
    return day[0] if day else ""


def sentence_numbers(fields: Mapping[str, Any], size: int) -> list[int | str]:
    """The user's own numbers, if a table gave any, and otherwise from 1."""
    by_sentence = fields.get("sentence_fields")
    own = by_sentence.get("position") if isinstance(by_sentence, dict) else None
    return own if isinstance(own, list) and len(own) == size else list(range(1, size + 1))


def _heading(record: Record) -> str:
    return ": ".join(map(public_name, filter(None, [str(record["id"]), title_of(record)])))


def _chance(confidence: float | None, event: int) -> str:
    return "" if confidence is None else f"{confidence:.0%} {'some' if event else 'no'} event"


def _place(document: Record, position: int) -> str:
    numbers = sentence_numbers(document, len(document["sentences"]))
    total = f" of {len(numbers)}" if numbers[-1] == len(numbers) else ""
    name = public_name(str(document["id"]))
    place = [f"sentence {numbers[position]}{total} in {name}"] if numbers != [1] else []
    return ", ".join(origin(document) + place)
