"""What the page and the terminal both show of a story."""

from collections.abc import Sequence
from typing import NamedTuple

from eventlib.documents import Pick
from eventlib.news.messages import counted
from eventlib.news.records import Event, Story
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
from eventlib.news.write.publishing import Disclosure, public_name
from eventlib.news.write.views import credit, sentence_numbers, story_title, title_of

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


class EventView(NamedTuple):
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
    in_view: list[EventView]
    folded: list[EventView]

    @property
    def folded_label(self) -> str:
        label = counted(len(self.folded), "more event" if self.in_view else "event")
        new = sum(event.marks.is_new for event in self.folded)
        return f"{label}, {new:,} new" if new else label


class DocumentView(NamedTuple):
    """``number`` is its place in the story, from 1."""

    number: int
    heading: str
    note: str
    address: str
    is_new: bool
    sentences: list[tuple[int, int | str, str, int | None]]
    """Each one's place from 1, the number that is shown for it, its text and its event."""


class StoryView(NamedTuple):
    """``last_day`` and ``size``, in articles, are what a page sorts its stories by."""

    id: str
    heading: str
    summary: str
    last_day: str
    size: int
    marks: Marks
    chart: Chart | None
    key_days: list[EventView]
    extract: list[Wording]
    parts: list[Part]
    documents: list[DocumentView]
    credit: str


class _Quoter:
    """Quotes a story's sentences with their citations."""

    def __init__(self, story: Story) -> None:
        self.sentence, self.labels = story.clean_sentence, citations(story.documents)
        self.documents = story.documents
        self._ranks = [(bool(each.copy_of), str(each.date or "~")) for each in story.documents]

    def wording(self, pick: Pick) -> Wording:
        return self.wordings([pick])[0]

    def wordings(self, picks: Sequence[Pick]) -> list[Wording]:
        """By publication, with copies last. Articles with the very same sentence share one."""
        cites: dict[str, list[Cite]] = {}
        for index, position in sorted(picks, key=lambda pick: (self._ranks[pick[0]], pick)):
            is_copy, _ = self._ranks[index]
            cite = Cite(index + 1, position + 1, self.labels[index], is_copy)
            cites.setdefault(self.sentence((index, position)), []).append(cite)
        return [Wording(*item) for item in cites.items()]


def story_view(story: Story, disclosure: Disclosure, *, fold: bool = True) -> StoryView:
    quoter = _Quoter(story)
    events = [_event(event, quoter, disclosure) for event in story.events]
    keys = story.key_events or ()
    days = sorted(each.date.isoformat() for each in story.documents if each.date)
    marked = [(story.events[at].date or "", f"e{events[at].number}") for at in keys]
    title = public_name(story_title(story) or story.id)
    parts = _parts(story, events, fold)
    in_view = {*story.key_numbers, *(event.number for part in parts for event in part.in_view)}
    return StoryView(
        id=story.id,
        heading=title if "title" in story.edited else shortened(title),
        summary=_summary(story, days),
        last_day=days[-1] if days else "",
        size=len(story.documents),
        marks=marks_of(story, disclosure),
        chart=chart_of([(day, 1) for day in days], marked),
        key_days=[events[at] for at in keys],
        extract=[quoter.wording(pick) for pick in story.summary],
        parts=parts,
        documents=_documents(story, quoter.labels, None if disclosure.full_text else in_view),
        credit=credit(story.grouped_by),
    )


def _event(event: Event, quoter: _Quoter, disclosure: Disclosure) -> EventView:
    from eventlib.news.incidents.figures import Mention, differing_tolls

    wordings = quoter.wordings(event.mentions)
    mentions = []
    for pick in event.mentions if event.sources > 1 else ():
        document = quoter.documents[pick[0]]
        mentions.append(
            Mention(quoter.sentence(pick), document.date, document.copy_of or document.id)
        )
    return EventView(
        number=event.number,
        name=event.name,
        when=when_of(event),
        sources=event.sources,
        follows=quoter.sentence(event.follows) if event.follows else "",
        best=quoter.wording(event.pick),
        wordings=wordings,
        differences=differing_tolls(mentions),
        marks=marks_of(event, disclosure),
    )


def _parts(story: Story, events: list[EventView], fold: bool) -> list[Part]:
    keys = set(story.key_events or ())
    others = [at for at in range(len(events)) if at not in keys]
    past = [events[at] for at in others if story.events[at].background]
    news = [events[at] for at in others if not story.events[at].background]
    if keys:
        room = 0 if story.selection.days else max(FEW_KEY_DAYS - len(keys), 0)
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


def _leads(story: Story) -> set[int]:
    """The first event of each article."""
    backwards = sorted(story.event_numbers.items(), reverse=True)
    return set({pick[0]: number for pick, number in backwards}.values())


def _folded(heading: str, events: list[EventView], room: int, leads: set[int]) -> Part:
    """In view are the events with most sources, and any with a name or a note to show."""
    ranked = sorted(events, key=lambda event: (-event.sources, -len(event.wordings)))
    if sum(event.sources > 1 for event in events) >= ENOUGH_CONFIRMED:
        ranked = [event for event in ranked if event.sources > 1 or event.number in leads]
    chosen = {event.number for event in ranked[:room]}
    chosen |= {event.number for event in events if event.name or event.marks.notes}
    if room and len(events) - len(chosen) == 1:  # The line that folds it would take as much room.
        return Part(heading, events, [])
    in_view = [event for event in events if event.number in chosen]
    return Part(heading, in_view, [event for event in events if event.number not in chosen])


def _summary(story: Story, days: list[str]) -> str:
    documents = story.documents
    copies = sum(bool(document.copy_of) for document in documents)
    new = sum(document.is_new for document in documents)
    remarks = [counted(copies, "copy") if copies else "", f"{new:,} new" if new else ""]
    size = counted(len(documents), "article")
    if any(remarks):
        size += f" ({', '.join(filter(None, remarks))})"
    span = " to ".join(dict.fromkeys(map(spelled, days[:1] + days[-1:])))
    events = counted(len(story.events), "event")
    for bound in ("since", "until"):
        if date := story.selection.record.get(bound):
            events += f" {bound} {date}"
    return ", ".join(filter(None, [size, span, events]))


def _documents(story: Story, labels: list[str], in_view: set[int] | None) -> list[DocumentView]:
    """The sentences that the summary and the events ``in_view`` cite, or with None, all."""
    event_of = {
        pick: number
        for pick, number in story.event_numbers.items()
        if in_view is None or number in in_view
    }
    cited = {*event_of, *story.summary}
    label_of = {each.id: label for each, label in zip(story.documents, labels, strict=True)}
    shown = []
    for index, document in enumerate(story.documents):
        numbers = sentence_numbers(document.fields, len(document.sentences))
        sentences = [
            (at + 1, numbers[at], sentence, event_of.get((index, at)))
            for at, sentence in enumerate(document.sentences)
            if in_view is None or (index, at) in cited
        ]
        title, notes = "", []
        if in_view is None:
            title = title_of(document.fields)
            notes = [labels[index] if title else "", f"id {public_name(document.id)}"]
        elif not sentences:
            continue
        if document.copy_of:
            notes.append(f"a near copy of {label_of.get(document.copy_of, 'another article')}")
        if document.likely_date:
            notes.append(f"its date looks odd: the others are of about {document.likely_date}")
        heading, note = title or labels[index], "; ".join(filter(None, notes))
        shown.append(
            DocumentView(index + 1, heading, note, address_of(document), document.is_new, sentences)
        )
    return shown
