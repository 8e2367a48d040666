"""What the page and the terminal both show of a story."""

from collections.abc import Sequence
from typing import NamedTuple

from eventlib.news.messages import counted
from eventlib.news.records import Record
from eventlib.news.write.chart import Chart, chart_of
from eventlib.news.write.citing import (
    Marks,
    When,
    address_of,
    citations,
    marks_of,
    shortened,
    spelled,
    when_of,
)
from eventlib.news.write.views import credit, day_of, sentence_numbers, title_of

IN_VIEW = {"Timeline": 10, "Background": 4}
"""For a story with no key days."""
FEW_KEY_DAYS = 5
"""A story with fewer shows its best supported events too, to make up this number."""
ENOUGH_CONFIRMED = 3
"""With so many events that have several sources, one with a single source is in view only
if it opens an article: the latest turn of a story often has no second source yet."""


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
    """``follows`` is the sentence that ``best`` leans on, and ``differences`` are in numbers."""

    number: int
    name: str
    when: When
    sources: int
    follows: str
    best: Wording
    wordings: list[Wording]
    differences: list[str]
    marks: Marks


class Part(NamedTuple):
    """The key days, the rest of the timeline, or the background. Both lists are in time order."""

    heading: str
    in_view: list[Event]
    folded: list[Event]

    @property
    def folded_label(self) -> str:
        label = counted(len(self.folded), "more event" if self.in_view else "event")
        new = sum(event.marks.is_new for event in self.folded)
        return f"{label}, {new:,} new" if new else label


class Document(NamedTuple):
    heading: str
    note: str
    address: str
    is_new: bool
    sentences: list[tuple[int | str, str, int | None]]
    """Each one's number, its text and its event."""


class StoryView(NamedTuple):
    """``last_day`` and ``documents`` are what a page sorts its stories by."""

    id: str
    heading: str
    summary: str
    last_day: str
    marks: Marks
    chart: Chart | None
    key_days: list[Event]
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


class _Quoter:
    """Quotes a story's sentences with their citations."""

    def __init__(self, documents: list[Record]) -> None:
        self.documents, self.labels = documents, citations(documents)
        self._ranks = [(bool(each.get("copy_of")), day_of(each) or "~") for each in documents]

    def sentence(self, pick: Sequence[int]) -> str:
        return self.documents[pick[0]]["sentences"][pick[1]]

    def wording(self, pick: Sequence[int]) -> Wording:
        return self.wordings([pick])[0]

    def wordings(self, picks: Sequence[Sequence[int]]) -> list[Wording]:
        """By publication, with copies last. Articles with the very same sentence share one."""
        cites: dict[str, list[Cite]] = {}
        for index, position in sorted(picks, key=lambda pick: (self._ranks[pick[0]], pick)):
            is_copy = bool(self.documents[index].get("copy_of"))
            cite = Cite(index + 1, position + 1, self.labels[index], is_copy)
            cites.setdefault(self.sentence((index, position)), []).append(cite)
        return [Wording(*item) for item in cites.items()]


def story_view(story: Record, *, fold: bool = True) -> StoryView:
    quoter = _Quoter(story["documents"])
    events = [_event(number, event, quoter) for number, event in numbered_events(story)]
    keys = story.get("key_events") or []
    days = sorted(filter(None, map(day_of, story["documents"])))
    marked = [(story["events"][at].get("date") or "", f"e{events[at].number}") for at in keys]
    title = title_of(story) or str(story["id"])
    return StoryView(
        id=str(story["id"]),
        heading=title if "title" in marks_of(story).edits else shortened(title),
        summary=_summary(story, days),
        last_day=days[-1] if days else "",
        marks=marks_of(story),
        chart=chart_of([(day, 1) for day in days], marked),
        key_days=[events[at] for at in keys],
        extract=[quoter.wording(pick) for pick in story["extract"]],
        parts=_parts(story, events, fold),
        documents=_documents(story, quoter.labels),
        credit=credit(story),
    )


def _event(number: int, event: Record, quoter: _Quoter) -> Event:
    from eventlib.news.incidents.figures import differing_figures

    wordings = quoter.wordings(event["mentions"])
    articles = {index for index, _ in event["mentions"]}
    sentences = [wording.sentence for wording in wordings] if len(articles) > 1 else []
    return Event(
        number=number,
        name=event.get("name") or "",
        when=when_of(event),
        sources=event["sources"],
        follows=quoter.sentence(event["follows"]) if event.get("follows") else "",
        best=quoter.wording(event["pick"]),
        wordings=wordings,
        differences=differing_figures(sentences),
        marks=marks_of(event),
    )


def _parts(story: Record, events: list[Event], fold: bool) -> list[Part]:
    keys = set(story.get("key_events") or ())
    others = [at for at in range(len(events)) if at not in keys]
    past = [events[at] for at in others if story["events"][at].get("background")]
    news = [events[at] for at in others if not story["events"][at].get("background")]
    if keys:
        room = 0 if _asked(story).get("days") else max(FEW_KEY_DAYS - len(keys), 0)
        parts = [("Other events", news, room), ("Background", past, 0)]
    else:
        parts = [
            (name, its, IN_VIEW[name]) for name, its in zip(IN_VIEW, (news, past), strict=True)
        ]
    leads = _leads(story)
    return [
        _folded(heading, its, room, leads) if fold else Part(heading, its, [])
        for heading, its, room in parts
        if its
    ]


def _asked(story: Record) -> Record:
    return story["asked"] if isinstance(story.get("asked"), dict) else {}


def _leads(story: Record) -> set[int]:
    """The first event of each article."""
    backwards = sorted(event_of_sentences(story).items(), reverse=True)
    return set({pick[0]: number for pick, number in backwards}.values())


def _folded(heading: str, events: list[Event], room: int, leads: set[int]) -> Part:
    """In view are the events with most sources, and any that the user has named."""
    ranked = sorted(events, key=lambda event: (-event.sources, -len(event.wordings)))
    if sum(event.sources > 1 for event in events) >= ENOUGH_CONFIRMED:
        ranked = [event for event in ranked if event.sources > 1 or event.number in leads]
    chosen = {event.number for event in ranked[:room]}
    chosen |= {event.number for event in events if event.name}
    if room and len(events) - len(chosen) == 1:  # The line that folds it would take as much room.
        return Part(heading, events, [])
    in_view = [event for event in events if event.number in chosen]
    return Part(heading, in_view, [event for event in events if event.number not in chosen])


def _summary(story: Record, days: list[str]) -> str:
    documents = story["documents"]
    copies = sum(bool(document.get("copy_of")) for document in documents)
    new = sum(marks_of(document).is_new for document in documents)
    remarks = [counted(copies, "copy") if copies else "", f"{new:,} new" if new else ""]
    size = counted(len(documents), "article")
    if any(remarks):
        size += f" ({', '.join(filter(None, remarks))})"
    span = " to ".join(dict.fromkeys(map(spelled, days[:1] + days[-1:])))
    events = counted(len(story["events"]), "event")
    for bound in ("since", "until"):
        if date := _asked(story).get(bound):
            events += f" {bound} {date}"
    return ", ".join(filter(None, [size, span, events]))


def _documents(story: Record, labels: list[str]) -> list[Document]:
    event_of, shown = event_of_sentences(story), []
    label_of = {
        str(each["id"]): label for each, label in zip(story["documents"], labels, strict=True)
    }
    for index, document in enumerate(story["documents"]):
        title, original = title_of(document), document.get("copy_of")
        notes = [labels[index] if title else "", f"id {document['id']}"]
        if original:
            notes.append(f"a near copy of {label_of.get(str(original), original)}")
        if likely := document.get("likely_date"):
            notes.append(f"its date looks mistyped, and was read as {likely}")
        numbered = zip(sentence_numbers(document), document["sentences"], strict=True)
        sentences = [
            (number, sentence, event_of.get((index, position)))
            for position, (number, sentence) in enumerate(numbered)
        ]
        note, is_new = "; ".join(filter(None, notes)), marks_of(document).is_new
        shown.append(
            Document(title or labels[index], note, address_of(document), is_new, sentences)
        )
    return shown
