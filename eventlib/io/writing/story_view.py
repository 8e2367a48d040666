"""What the page and the terminal both show of a story."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from eventlib.io.records import Record
from eventlib.io.writing.views import counted, credit, day_of, origin, sentence_numbers, title_of

IN_VIEW = {"Timeline": 10, "Background": 4}
ENOUGH_CONFIRMED = 3
"""With so many events that have several sources, one with a single source is in view only
if it opens an article: the latest turn of a story often has no second source yet."""
DATED_BY = {
    "text": "from the text",
    "story": "from the story",
    "published": "when published",
}
# Not the calendar module's, which follow the locale.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Cite(NamedTuple):
    """Where a sentence stands. ``document`` and ``position`` count from 1."""

    document: int
    position: int
    label: str
    is_copy: bool


class Wording(NamedTuple):
    sentence: str
    cites: list[Cite]


class Event(NamedTuple):
    number: int
    name: str
    date: str
    dated_by: str
    sources: int
    best: Wording
    wordings: list[Wording]


class Part(NamedTuple):
    """The timeline or the background. Both lists are in time order."""

    heading: str
    in_view: list[Event]
    folded: list[Event]


class Document(NamedTuple):
    heading: str
    note: str
    sentences: list[tuple[int | str, str, int | None]]
    """Each one's number, its text and its event."""


class StoryView(NamedTuple):
    id: str
    heading: str
    summary: str
    extract: list[Wording]
    parts: list[Part]
    documents: list[Document]
    credit: str


def numbered_events(story: Record) -> list[tuple[int, Record]]:
    """Events count from 1, but those of a corrected workbook keep the numbers they had there."""
    return [(event.get("number", place), event) for place, event in enumerate(story["events"], 1)]


def event_of_sentences(story: Record) -> dict[tuple[int, ...], int]:
    events = numbered_events(story)
    return {tuple(pick): number for number, event in events for pick in event["mentions"]}


def story_view(story: Record, *, fold: bool = True) -> StoryView:
    documents, labels = story["documents"], _labels(story["documents"])
    ranks = [(bool(document.get("copy_of")), day_of(document) or "~") for document in documents]

    def wordings(picks: Sequence[Sequence[int]]) -> list[Wording]:
        """By publication, with copies last. Articles with the very same sentence share one."""
        cites: dict[str, list[Cite]] = {}
        for index, position in sorted(picks, key=lambda pick: (ranks[pick[0]], pick)):
            document = documents[index]
            cite = Cite(index + 1, position + 1, labels[index], bool(document.get("copy_of")))
            cites.setdefault(document["sentences"][position], []).append(cite)
        return [Wording(*item) for item in cites.items()]

    events: dict[str, list[Event]] = {heading: [] for heading in IN_VIEW}
    for number, event in numbered_events(story):
        events["Background" if event.get("background") else "Timeline"].append(
            Event(
                number,
                event.get("name") or "",
                spelled(event.get("date") or ""),
                DATED_BY.get(event.get("date_from") or "", ""),
                event["sources"],
                wordings([event["pick"]])[0],
                wordings(event["mentions"]),
            )
        )
    return StoryView(
        str(story["id"]),
        title_of(story) or str(story["id"]),
        _summary(story),
        [wordings([pick])[0] for pick in story["extract"]],
        [
            _folded(heading, its, _leads(story)) if fold else Part(heading, its, [])
            for heading, its in events.items()
            if its
        ],
        _documents(story),
        credit(story),
    )


def spelled(date: str) -> str:
    """
    >>> [spelled(date) for date in ("2013-07-02", "2013-07", "2004", "")]
    ['2 Jul 2013', 'Jul 2013', '2004', '']
    """
    year, month, day, *_ = *date.split("-"), "", ""
    if month and not 1 <= int(month) <= len(_MONTHS):
        return date
    return " ".join(filter(None, [day.lstrip("0"), month and _MONTHS[int(month) - 1], year]))


def _leads(story: Record) -> set[int]:
    """The first event of each article."""
    backwards = sorted(event_of_sentences(story).items(), reverse=True)
    return set({pick[0]: number for pick, number in backwards}.values())


def _folded(heading: str, events: list[Event], leads: set[int]) -> Part:
    """In view are the events with most sources, and any that the user has named."""
    ranked = sorted(events, key=lambda event: (-event.sources, -len(event.wordings)))
    if sum(event.sources > 1 for event in events) >= ENOUGH_CONFIRMED:
        ranked = [event for event in ranked if event.sources > 1 or event.number in leads]
    chosen = {event.number for event in ranked[: IN_VIEW[heading]]}
    chosen |= {event.number for event in events if event.name}
    if len(events) - len(chosen) == 1:  # The line that folds it would take as much room.
        return Part(heading, events, [])
    in_view = [event for event in events if event.number in chosen]
    return Part(heading, in_view, [event for event in events if event.number not in chosen])


def _labels(documents: list[Record]) -> list[str]:
    """The outlet and the day, with the id where those do not tell articles apart."""
    labels = [_spelled_origin(document) for document in documents]
    uses = Counter(labels)
    return [
        label
        if uses[label] == 1 and isinstance(document.get("source"), str)
        else ", ".join(filter(None, [str(document["id"]), label]))
        for document, label in zip(documents, labels, strict=True)
    ]


def _spelled_origin(document: Record) -> str:
    day = day_of(document)
    return ", ".join(spelled(part) if part == day else part for part in origin(document))


def _summary(story: Record) -> str:
    documents = story["documents"]
    copies = sum(bool(document.get("copy_of")) for document in documents)
    size = counted(len(documents), "article")
    size += f" ({counted(copies, 'copy')})" if copies else ""
    days = sorted(filter(None, map(day_of, documents)))
    span = " to ".join(dict.fromkeys(map(spelled, days[:1] + days[-1:])))
    return ", ".join(filter(None, [size, span, counted(len(story["events"]), "event")]))


def _documents(story: Record) -> list[Document]:
    event_of, shown = event_of_sentences(story), []
    for index, document in enumerate(story["documents"]):
        title, original = title_of(document), document.get("copy_of")
        notes = [
            _spelled_origin(document),
            str(document["id"]) if title else "",
            f"a near copy of {original}" if original else "",
        ]
        numbered = zip(sentence_numbers(document), document["sentences"], strict=True)
        sentences = [
            (number, sentence, event_of.get((index, position)))
            for position, (number, sentence) in enumerate(numbered)
        ]
        heading = title or str(document["id"])
        shown.append(Document(heading, ", ".join(filter(None, notes)), sentences))
    return shown
