"""What the page and the terminal both show of a record."""

from typing import NamedTuple

from eventlib.io.records import Record


class Line(NamedTuple):
    """``number`` is a sentence's event, or its place in an extract."""

    number: int
    sentence: str
    note: str


class View(NamedTuple):
    heading: str
    summary: str
    lines: list[Line]
    is_article: bool


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def view_of(record: Record, *, is_article: bool) -> View:
    title = record.get("title") or record.get("headline")
    heading = f"{record['id']}: {title}" if title else str(record["id"])
    return (_article_view if is_article else _extract_view)(record, heading)


def _article_view(article: Record, heading: str) -> View:
    sentences, events = article["sentences"], article["events"]
    notes = [f"{value:.0%}" for value in article.get("confidence") or ()] or [""] * len(events)
    size = f"{counted(len(set(events) - {0}), 'event')} in {counted(len(sentences), 'sentence')}"
    lines = list(map(Line, events, sentences, notes))
    return View(heading, ", ".join([*_origin(article), size]), lines, True)


def _extract_view(extract: Record, heading: str) -> View:
    documents, picks = extract["documents"], extract["extract"]
    lines = []
    for number, (index, position) in enumerate(picks, 1):
        document = documents[index]
        size = len(document["sentences"])
        place = [f"sentence {position + 1} of {size} in {document['id']}"] if size > 1 else []
        note = ", ".join(_origin(document) + place)
        lines.append(Line(number, document["sentences"][position], note))
    summary = counted(len(picks), "sentence")
    if any(line.note for line in lines):
        summary += f" from {counted(len({index for index, _ in picks}), 'article')}"
    return View(heading, summary, lines, False)


def _origin(record: Record) -> list[str]:
    source, date = record.get("source"), record.get("date")
    return [part for part in (source, date and date[:10]) if part and isinstance(part, str)]
