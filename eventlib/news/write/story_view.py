"""What the page and the terminal both show of a story."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventlib.documents import Pick
from eventlib.news.messages import counted
from eventlib.news.records import Event, OwnRow, Story, time_order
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
BEST_SUPPORTED = 10
"""A page shows up to so many other events, if each has several sources."""
CITES_A_PAGE, CITES_AN_EVENT = 180, 8
"""A page shares out the first among a story's events, so that its size does not follow the
archive's."""


class Cite(NamedTuple):
    """Where a sentence stands. ``document`` and ``position`` count from 1."""

    document: int
    position: int
    label: str
    is_copy: bool


class Wording(NamedTuple):
    sentence: str
    cites: list[Cite]


class SummaryLine(NamedTuple):
    sentence: str
    cite: Cite
    is_reworded: bool


class EventView(NamedTuple):
    """``follows`` is the sentence that ``best`` leans on, and ``differences`` are in numbers.

    ``reworded`` is an editor's text, which stands for both. ``wordings`` lacks ``uncited`` of the
    event's sentences. An editor's own row has the number 0, and cites nothing.
    """

    number: int
    name: str
    when: When
    sources: int
    follows: str
    best: Wording
    wordings: list[Wording]
    differences: list[str]
    marks: Marks
    reworded: str = ""
    uncited: int = 0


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
    left_out_days: list[str]
    extract: list[SummaryLine]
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

    def few(self, event: Event, most: int) -> list[Pick]:
        """Its pick, and then a sentence from each article before a second from any."""
        ranked = sorted(event.mentions, key=lambda p: (p != event.pick, self._ranks[p[0]], p))
        firsts = {pick[0]: pick for pick in reversed(ranked)}
        return sorted(ranked, key=lambda pick: firsts[pick[0]] != pick)[:most]

    def wordings(self, picks: Sequence[Pick]) -> list[Wording]:
        """By publication, with copies last. Articles with the very same sentence share one."""
        cites: dict[str, list[Cite]] = {}
        for index, position in sorted(picks, key=lambda pick: (self._ranks[pick[0]], pick)):
            is_copy, _ = self._ranks[index]
            cite = Cite(index + 1, position + 1, self.labels[index], is_copy)
            cites.setdefault(self.sentence((index, position)), []).append(cite)
        return [Wording(*item) for item in cites.items()]


def story_view(
    story: Story, disclosure: Disclosure, *, fold: bool = True, is_page: bool = False
) -> StoryView:
    quoter = _Quoter(story)
    events = [_event(event, quoter, disclosure) for event in story.events]
    keys = story.key_events or ()
    days = sorted(each.date.isoformat() for each in story.documents if each.date)
    marked = [(story.events[at].date or "", f"e{events[at].number}") for at in keys]
    title = public_name(story_title(story) or story.id)
    parts = _parts(story, events, fold, BEST_SUPPORTED if is_page else 0)
    cited = None if disclosure.full_text else _cited(story, parts, quoter)

    def as_cited(event: EventView) -> EventView:
        if cited is None:
            return event
        picks = cited[event.number]
        uncited = sum(len(wording.cites) for wording in event.wordings) - len(picks)
        return event._replace(wordings=quoter.wordings(picks), uncited=uncited)

    rows = [(story.events[at], as_cited(events[at])) for at in keys]
    own_rows = [(row, _own_row(row, disclosure)) for row in story.own_rows if row.is_key]
    key_days = sorted([*rows, *own_rows], key=lambda row: time_order(row[0])) if own_rows else rows
    return StoryView(
        id=story.id,
        heading=title if "title" in story.edited else shortened(title),
        summary=_summary(story, days),
        last_day=days[-1] if days else "",
        size=len(story.documents),
        marks=marks_of(story, disclosure),
        chart=chart_of([(day, 1) for day in days], marked),
        key_days=[view for _, view in key_days],
        left_out_days=[
            f"{spelled(day.date)} ({counted(day.sources, 'source')})" for day in story.left_out_days
        ],
        extract=_summary_lines(story, quoter),
        parts=[part._replace(in_view=list(map(as_cited, part.in_view))) for part in parts],
        documents=_documents(story, quoter.labels, cited),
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
        marks=marks_of(event.with_edits(["wording"]) if event.wording else event, disclosure),
        reworded=event.wording,
    )


def _own_row(row: OwnRow, disclosure: Disclosure) -> EventView:
    return EventView(
        number=0,
        name="",
        when=when_of(row),
        sources=0,
        follows="",
        best=Wording(row.wording, []),
        wordings=[],
        differences=[],
        marks=marks_of(row, disclosure),
    )


def _summary_lines(story: Story, quoter: _Quoter) -> list[SummaryLine]:
    reworded = {event.pick: event.wording for event in story.events if event.wording}
    quoted = ((pick, quoter.wording(pick)) for pick in story.summary)
    return [
        SummaryLine(reworded.get(pick, sentence), cites[0], pick in reworded)
        for pick, (sentence, cites) in quoted
    ]


def _cited(story: Story, parts: list[Part], quoter: _Quoter) -> dict[int, list[Pick]]:
    """The sentences that are shown of each event in view."""
    in_view = {*story.key_numbers, *(event.number for part in parts for event in part.in_view)}
    most = min(max(CITES_A_PAGE // max(len(in_view), 1), 1), CITES_AN_EVENT)
    return {each.number: quoter.few(each, most) for each in story.events if each.number in in_view}


def _parts(story: Story, events: list[EventView], fold: bool, best_supported: int) -> list[Part]:
    keys = set(story.key_events or ())
    others = [at for at in range(len(events)) if at not in keys]
    past = [events[at] for at in others if story.events[at].background]
    news = [events[at] for at in others if not story.events[at].background]
    if keys:
        confirmed = sum(event.sources > 1 and not _is_taken_out(event) for event in news)
        wanted = max(FEW_KEY_DAYS - len(keys), min(confirmed, best_supported))
        room = 0 if story.selection.days else wanted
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


def _is_taken_out(event: EventView) -> bool:
    """For an event that is no key event: whether an editor has made it so."""
    return "key_event" in event.marks.edits


def _leads(story: Story) -> set[int]:
    """The first event of each article."""
    backwards = sorted(story.event_numbers.items(), reverse=True)
    return set({pick[0]: number for pick, number in backwards}.values())


def _folded(heading: str, events: list[EventView], room: int, leads: set[int]) -> Part:
    """In view are the events with most sources, and any with a name or a note to show."""
    wanted = [event for event in events if not _is_taken_out(event)]
    ranked = sorted(wanted, key=lambda event: (-event.sources, -len(event.wordings)))
    if sum(event.sources > 1 for event in events) >= ENOUGH_CONFIRMED:
        ranked = [event for event in ranked if event.sources > 1 or event.number in leads]
    chosen = {event.number for event in ranked[:room]}
    chosen |= {event.number for event in events if event.name or event.marks.notes}
    # The line that folds one event would take as much room.
    if room and len(events) - len(chosen) == 1 and len(wanted) == len(events):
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


def _documents(
    story: Story, labels: list[str], in_view: Mapping[int, list[Pick]] | None
) -> list[DocumentView]:
    """The sentences that the summary and the events ``in_view`` cite, or with None, all."""
    if in_view is None:
        event_of = story.event_numbers
    else:
        event_of = {pick: number for number, picks in in_view.items() for pick in picks}
    cited = {*event_of, *story.summary}
    cited_documents = {index for index, _ in cited}
    label_of = {each.id: label for each, label in zip(story.documents, labels, strict=True)}
    shown = []
    for index, document in enumerate(story.documents):
        if in_view is not None and index not in cited_documents:
            continue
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
        if document.copy_of:
            notes.append(f"a near copy of {label_of.get(document.copy_of, 'another article')}")
        if document.likely_date:
            notes.append(f"its date looks odd: the others are of about {document.likely_date}")
        heading, note = title or labels[index], "; ".join(filter(None, notes))
        shown.append(
            DocumentView(index + 1, heading, note, address_of(document), document.is_new, sentences)
        )
    return shown
