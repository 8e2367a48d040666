"""The tool's results: a Story with its Events, and an Incident with its Reports.

A ``Record`` is the plain dictionary, shaped as in JSON Lines, that users' files and programs hold.
The helpers for those of articles and extracts come last, and ``json_form`` converts the results.
"""

import datetime
import math
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from eventlib.documents import Article, Extract, Pick, title_field
from eventlib.errors import InputError
from eventlib.news.clean_span import Span, clean, clean_span
from eventlib.news.selection import Selection
from eventlib.text.accents import composed

Record = dict[str, Any]
Item = Article | Extract
Kind = Literal["article", "extract"]
Evidence = int | str
"""The index of one of an article's sentences, or TITLE."""

TITLE = "title"
TOLLS = ("killed", "injured")
PERHAPS_THE_SAME = "perhaps the same as "
"""A reason to check an incident begins so, and ends with another's id."""
MAX_DEPTH = 100
TOO_DEEP = f"the record is nested more than {MAX_DEPTH} deep"

FORMULA = re.compile(r"[' ]*[=+\-@\t\r\n]")
"""A cell that is written after an apostrophe, so that no spreadsheet runs it."""


@dataclass(frozen=True)
class Document(Article):
    """An article as a story or an incident holds it.

    ``copy_of`` is the id of the first of its near copies, and ``likely_date`` the day that would
    fit the story's other articles, if its own year looks mistyped.
    """

    is_new: bool = field(default=False, compare=False)
    copy_of: str | None = field(default=None, compare=False)
    likely_date: str | None = field(default=None, compare=False)

    @classmethod
    def of(cls, article: Article) -> Self:
        return article if isinstance(article, cls) else cls(**vars(article))


@dataclass(frozen=True, kw_only=True)
class Editable:
    """What every part of a result has, so that it can be corrected and updated.

    ``is_new`` says that the last update added it, and ``edited`` names what a user has changed.
    ``fields`` is the user's own data, which is written back unchanged.
    """

    is_new: bool = False
    edited: frozenset[str] = frozenset()
    fields: Mapping[str, Any] = field(default_factory=dict)

    @property
    def notes(self) -> Mapping[str, Any]:
        """A user's columns by name. In JSON, one note may well be written as plain text."""
        notes = self.fields.get("notes")
        if isinstance(notes, dict):
            return notes
        return {"notes": notes} if notes else {}

    def with_notes(self, notes: Mapping[str, Any]) -> Self:
        others = {name: value for name, value in self.fields.items() if name != "notes"}
        return replace(self, fields=others | {"notes": notes} if notes else others)

    def with_edits(self, names: Iterable[str]) -> Self:
        return replace(self, edited=self.edited.union(names))


@dataclass(frozen=True, kw_only=True)
class Dated(Editable):
    """``date`` is a day, month or year in ISO form. One that a user typed has no ``date_from``."""

    date: str | None = None
    date_from: str | None = None

    @property
    def is_date_a_guess(self) -> bool:
        return bool(self.date) and self.date_from not in ("text", None)

    @property
    def is_date_typed(self) -> bool:
        """Release 0.2.0 did not mark the edit, but only left out where the date came from."""
        return "date" in self.edited or bool(self.date) and not self.date_from


def time_order(dated: Dated) -> str:
    """A key by which a year or a month comes before its days, and what is undated comes last."""
    return dated.date or "~"


@dataclass(frozen=True)
class UpdateState:
    """What only an update needs. In JSON it is ``for_updates``."""

    summary: str | None = None
    """A digest of the summary as eventlib left it, which shows an edit made in the JSON itself."""
    key_events: str | None = None
    """The same for the key events."""
    highest_event: int = 0
    """The highest number of an event that has gone, so that it is not used again."""
    removed: tuple[str, ...] = ()
    """Fingerprints of the articles that a user has deleted or retyped, lest they come back."""
    highest_id: int = 0
    """The highest number of a story or an incident that has gone."""


@dataclass(frozen=True, kw_only=True)
class Event(Dated):
    """The sentences of a story that tell the same thing.

    ``pick`` is the one that is shown, and ``follows`` the sentence before it, if it needs that.
    ``date_from`` is "text", or "story" or "published" for a guess. ``number`` counts within the
    story, from 1, and is 0 until the event has its place there. The row of a key day, or of a
    day that was left out, has ``alternatives``: the next best sentences for that day, best first.
    They may be sentences of other events. ``wording`` is an editor's, shown in the pick's place.
    """

    pick: Pick
    mentions: tuple[Pick, ...]
    sources: int = 1
    background: bool = False
    follows: Pick | None = None
    alternatives: tuple[Pick, ...] = ()
    name: str = ""
    wording: str = ""
    number: int = 0

    @property
    def is_pick_settled(self) -> bool:
        """Whether a user has chosen the sentence, or has put it in other words."""
        return "pick" in self.edited or bool(self.wording)

    def described_as(self, other: "Event") -> Self:
        """The event with the other's pick, and all that follows from a pick."""
        return replace(
            self,
            pick=other.pick,
            follows=other.follows,
            date=other.date,
            date_from=other.date_from,
            background=other.background,
        )


@dataclass(frozen=True, kw_only=True)
class OwnRow(Dated):
    """A row that an editor has added to a timeline. It cites nothing."""

    wording: str
    is_key: bool = True


class LeftOutDay(NamedTuple):
    """A heavily covered day that is no key day, and the sentence that would tell it best.

    ``sources`` counts the articles of that day, with near copies counted once.
    """

    date: str
    sources: int
    pick: Pick


@dataclass(frozen=True, kw_only=True)
class Story(Editable):
    """Articles on one subject, with their timeline and their summary.

    ``key_events`` are places in ``events``. It is None in a story of release 0.2.0, which had none.
    ``left_out_days`` are in time order. ``off_subject`` has the ids of the articles that share the
    story's topic but are on other subjects, and so give no key day.
    """

    id: str
    title: str = ""
    topic: str | None = None
    documents: tuple[Document, ...] = ()
    summary: tuple[Pick, ...] = ()
    events: tuple[Event, ...] = ()
    key_events: tuple[int, ...] | None = None
    own_rows: tuple[OwnRow, ...] = ()
    left_out_days: tuple[LeftOutDay, ...] = ()
    off_subject: tuple[str, ...] = ()
    selection: Selection = Selection()
    grouped_by: Mapping[str, Any] | None = None
    state: UpdateState = UpdateState()

    def sentence(self, pick: Pick) -> str:
        return self.documents[pick[0]].sentences[pick[1]]

    def clean_span(self, pick: Pick) -> Span:
        """The part of a sentence to show: without its dateline, heading, byline or time stamp."""
        return clean_span(self.sentence(pick))

    def clean_sentence(self, pick: Pick) -> str:
        return clean(self.sentence(pick))

    @property
    def has_quoted_title(self) -> bool:
        """Whether its title is a title, a sentence, the topic or the id of one of its articles."""
        return any(
            self.title in (title_field(each.fields), each.topic, each.id, *each.sentences)
            for each in self.documents
        )

    @property
    def has_own_words(self) -> bool:
        return bool(self.own_rows) or any(event.wording for event in self.events)

    @property
    def key_numbers(self) -> set[int]:
        return {self.events[place].number for place in self.key_events or ()}

    @property
    def event_numbers(self) -> dict[Pick, int]:
        """The number of the event of each sentence that is in one."""
        return {pick: event.number for event in self.events for pick in event.mentions}


def count_sources(documents: Sequence[Document], mentions: Iterable[Pick]) -> int:
    """The articles that these sentences come from, with near copies counted once."""
    return len({documents[index].copy_of or documents[index].id for index, _ in mentions})


@dataclass(frozen=True, kw_only=True)
class Occurrence(Dated):
    """Where it was and what kind it is, as a report and an incident both have.

    What is ``background`` belongs in no sum: it is an earlier incident, or else ``is_total``.
    """

    place: str | None = None
    place_from: str | None = None
    region: str | None = None
    country: str | None = None
    background: bool = False
    is_total: bool = False

    @property
    def kind(self) -> str:
        return "news" if not self.background else "total" if self.is_total else "earlier"


@dataclass(frozen=True, kw_only=True)
class Report(Occurrence):
    """What one article says of one incident.

    ``sentences`` index the article's, and ``headline`` says that its title is read with them.
    ``date_from`` is "text" if the report names its date, "article" if the article's opening does,
    and "published" for the day of publication. ``evidence`` gives the sentence behind each of
    "killed", "injured", "date" and "place". ``chances`` are the judge's own, not yet calibrated.
    """

    article: Article
    sentences: tuple[int, ...]
    main: bool = False
    headline: bool = False
    killed: int | None = None
    injured: int | None = None
    evidence: Mapping[str, Evidence] = field(default_factory=dict)
    chances: Mapping[str, float] = field(default_factory=dict)

    @property
    def texts(self) -> list[str]:
        return list(report_texts(self.article, self.sentences, self.headline).values())

    def text_behind(self, fact: str) -> str:
        """The sentence or title that a fact was read from, or "" if there is none."""
        where = self.evidence.get(fact)
        if where == TITLE:
            return separate_title(self.article) or ""
        return self.article.sentences[where] if isinstance(where, int) else ""


def separate_title(article: Article) -> str | None:
    """The article's title field, unless its text begins with the same words."""
    title = title_field(article.fields)
    if title and article.sentences and article.sentences[0].split() == title.split():
        return None
    return title


def report_texts(article: Article, sentences: Sequence[int], headline: bool) -> dict[Evidence, str]:
    """The text that a report is read from, by where it stands."""
    title = separate_title(article) if headline else None
    texts: dict[Evidence, str] = {TITLE: composed(title)} if title else {}
    return texts | {index: composed(article.sentences[index]) for index in sentences}


class Toll(NamedTuple):
    """The likeliest number of dead or injured, and the lowest and highest that sources give."""

    best: int
    min: int
    max: int


@dataclass(frozen=True, kw_only=True)
class Incident(Occurrence):
    """One attack or accident, as all its reports tell it.

    A toll is None if no report gives one. ``check`` has the reasons to look at it first.
    ``confidence`` is the chance that its date, place and killed are all right, if that is known.
    Each report's article is one of the ``documents``.
    """

    id: str = ""
    killed: Toll | None = None
    injured: Toll | None = None
    sources: int = 0
    confidence: float | None = None
    check: tuple[str, ...] = ()
    documents: tuple[Article, ...] = ()
    reports: tuple[Report, ...] = ()
    topic: str | None = None
    selection: Selection = Selection()
    state: UpdateState = UpdateState()

    @property
    def tolls(self) -> dict[str, Toll | None]:
        return {"killed": self.killed, "injured": self.injured}

    def with_reports(self, reports: Sequence[Report]) -> Self:
        """The incident with these reports and their articles. Its facts stay as they are."""
        documents = dict.fromkeys(report.article for report in reports)
        return replace(self, documents=tuple(documents), reports=tuple(reports))


Result = Story | Incident


def plain(value: Any, depth: float = math.inf) -> Any:
    """A value from Python, pandas or a workbook as JSON would hold it. Missing is None."""
    if depth < 0:
        raise InputError(TOO_DEEP)
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, list | tuple):
        return [plain(item, depth - 1) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth - 1) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    return value if isinstance(value, str | int | float) else str(value)


def event_names(fields: Mapping[str, Any]) -> Record:
    """The names of an article's events, by number. A user's own field so named gives none.

    >>> event_names({"event_names": {"1": "Fire"}}), event_names({"event_names": ["Book Week"]})
    ({'1': 'Fire'}, {})
    """
    names = fields.get("event_names")
    is_ours = isinstance(names, dict) and all(str(number).isdecimal() for number in names)
    return fields["event_names"] if is_ours else {}


def input_name(name: str, taken: Container[str] = ()) -> str:
    """What a user's field is called when one of ours needs its name."""
    name = f"input {name}"
    return input_name(name, taken) if name in taken else name


def set_aside(article: Article, *names: str) -> Article:
    """The article with the user's fields of these names kept as ``input NAME``."""
    fields = {
        input_name(name, article.fields) if name in names else name: value
        for name, value in article.fields.items()
    }
    return replace(article, fields=fields)


def is_extract(record: Record) -> bool:
    """Whether it is an extract, story or incident, and not an article with a field so named."""
    if isinstance(record.get("documents"), list) and isinstance(record.get("extract"), list):
        return True
    has_body = record.get("text") is not None or record.get("sentences") is not None
    return not has_body and ("documents" in record or "extract" in record)


def as_record(item: Item) -> Record:
    return plain(_article_record(item) if isinstance(item, Article) else _extract_record(item))


def _article_record(article: Article) -> Record:
    known = {
        "id": article.id,
        "date": article.date,
        "source": article.source,
        "topic": article.topic,
        "text": article.text,
        "sentences": article.sentences,
        "offsets": article.offsets,
        "events": article.events,
        "extra_events": article.extra_events,
    }
    record = _with_fields(known, article.fields)
    if isinstance(article, Document):
        marks = {"new": article.is_new, "copy_of": article.copy_of}
        marks["likely_date"] = article.likely_date
        record |= {name: mark for name, mark in marks.items() if mark}
    return record


def _extract_record(extract: Extract) -> Record:
    known = {
        "id": extract.id,
        "topic": extract.topic,
        "documents": [_article_record(document) for document in extract.documents],
        "extract": extract.picks,
    }
    return _with_fields(known, extract.fields)


def _with_fields(known: Record, fields: Mapping[str, Any]) -> Record:
    return {**{key: value for key, value in known.items() if value is not None}, **fields}
