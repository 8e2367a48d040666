"""What the page and the terminal both show of an incident, and of a table of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from eventlib.news.messages import counted
from eventlib.news.records import (
    PERHAPS_THE_SAME,
    TITLE,
    TOLLS,
    Document,
    Evidence,
    Incident,
    Report,
    Toll,
)
from eventlib.news.write.chart import Chart, chart_of
from eventlib.news.write.citing import Marks, When, address_of, citations, marks_of, when_of
from eventlib.news.write.incident_rows import best_sentence
from eventlib.news.write.publishing import Disclosure, with_public_addresses
from eventlib.news.write.views import title_of

FIRST_DRAFT = (
    "This table is a first draft for checking. On reports of US shootings, about one row in two "
    "had the wrong reports, day, place or number of dead. Expect more faults on other news, and "
    "most where the confidence is low."
)
_APART = {"earlier": "an earlier incident, in no sum", "total": "a total over many, in no sum"}


class Figure(NamedTuple):
    """A fact, and the address within the incident of the sentence that gives it, if any does."""

    text: str
    target: str


class TollView(NamedTuple):
    """``range`` is the lowest and the highest, or empty if the sources agree."""

    best: Figure
    range: tuple[Figure, ...]


class Sentence(NamedTuple):
    target: str
    text: str
    facts: list[str]


class ReportView(NamedTuple):
    label: str
    address: str
    is_in_passing: bool
    marks: Marks
    sentences: list[Sentence]


class Tally(NamedTuple):
    """What one incident adds to the totals."""

    date: str
    is_background: bool
    needs_check: bool
    tolls: dict[str, Toll | None]


class IncidentView(NamedTuple):
    id: str
    when: When
    date_target: str
    place: Figure
    is_place_a_guess: bool
    killed: TollView | None
    injured: TollView | None
    sources: int
    sentence: str
    check: list[str]
    marks: Marks
    reports: list[ReportView]
    tally: Tally
    area: str
    apart: str
    confidence: str
    filtered_by: dict[str, object]
    credit: str = ""

    @property
    def heading(self) -> str:
        return f"{self.when.date}, {self.place.text}"

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """Each reason to check, with the id of the incident that it names, if any."""
        return [(reason, reason.partition(PERHAPS_THE_SAME)[2]) for reason in self.check]


def incident_view(incident: Incident, disclosure: Disclosure) -> IncidentView:
    label_of = dict(zip(incident.documents, citations(incident.documents), strict=True))
    place = incident.place
    return IncidentView(
        id=incident.id,
        when=when_of(incident),
        date_target=_target(incident, "date", incident.date),
        place=Figure(place or "place unknown", _target(incident, "place", place)),
        is_place_a_guess=bool(place) and incident.place_from in ("dateline", "article"),
        killed=_toll(incident, "killed"),
        injured=_toll(incident, "injured"),
        sources=incident.sources,
        sentence=best_sentence(incident) or "",
        check=list(incident.check),
        marks=marks_of(incident, disclosure),
        reports=[
            _report(number, report, label_of[report.article], disclosure)
            for number, report in enumerate(incident.reports, 1)
        ],
        tally=Tally(incident.date or "", incident.background, bool(incident.check), incident.tolls),
        area=", ".join(filter(None, [incident.region, incident.country])),
        filtered_by=_filtered_by(incident),
        apart=_APART.get(incident.kind, ""),
        confidence="" if incident.confidence is None else f"confidence {incident.confidence:.2f}",
    )


def _filtered_by(incident: Incident) -> dict[str, object]:
    """What the page's script filters, sorts and sums, as attributes of the incident's row."""
    names = ("date", "place", "region", "country", "sources", "confidence")
    facts = {name: getattr(incident, name) for name in names} | {"check": len(incident.check)}
    for harm, toll in incident.tolls.items():
        if toll:
            facts |= {harm: toll.best, f"{harm}-min": toll.min, f"{harm}-max": toll.max}
    return {
        f"data-{name}": with_public_addresses(fact) if isinstance(fact, str) else fact
        for name, fact in facts.items()
    }


def _toll(incident: Incident, harm: str) -> TollView | None:
    if not (toll := incident.tolls[harm]):
        return None
    best, low, high = (Figure(f"{count:,}", _target(incident, harm, count)) for count in toll)
    return TollView(best, (low, high) if toll.min != toll.max else ())


def _target(incident: Incident, fact: str, value: object) -> str:
    """The first sentence that gives this value. One that a user has typed may have none."""
    for number, report in enumerate(incident.reports, 1):
        if value is not None and getattr(report, fact) == value and fact in report.evidence:
            return _address(number, report.evidence[fact])
    return ""


def _address(report: int, where: Evidence) -> str:
    return f"{report}:{where + 1 if isinstance(where, int) else where}"


def _report(number: int, report: Report, label: str, disclosure: Disclosure) -> ReportView:
    facts: dict[Evidence, list[str]] = {}
    for fact, where in report.evidence.items():
        if (value := getattr(report, fact, None)) is not None:
            said = f"{value:,} {fact}" if fact in TOLLS else f"{fact} {value}"
            facts.setdefault(where, []).append(said)
    article, title = Document.of(report.article), title_of(report.article.fields)
    if disclosure.full_text:
        cited: set[Evidence] = {TITLE, *range(len(article.sentences))}
    else:  # A report that gives no fact is shown by its opening.
        cited = set(facts or report.sentences[:1] or [TITLE])
    places = sorted(where for where in cited if isinstance(where, int))
    has_title = title and TITLE in cited
    texts: dict[Evidence, str] = {TITLE: title} if has_title else {}
    texts |= {place: article.sentences[place] for place in places}
    return ReportView(
        label=label,
        address=address_of(article),
        is_in_passing=report.background,
        marks=marks_of(report, disclosure)._replace(is_new=report.is_new or article.is_new),
        sentences=[
            Sentence(_address(number, where), text, facts.get(where, []))
            for where, text in texts.items()
        ],
    )


@dataclass
class Totals:
    """The sums over a table's incidents. Background is in none of them."""

    counted: list[Tally] = field(default_factory=list)
    background: int = 0

    def add(self, tally: Tally) -> None:
        if tally.is_background:
            self.background += 1
        else:
            self.counted.append(tally)

    def sentences(self) -> list[str]:
        size = counted(len(self.counted), "incident")
        to_check = sum(tally.needs_check for tally in self.counted)
        said = [
            f"{size}, of which {to_check:,} with a reason to check." if to_check else f"{size}."
        ]
        said += [self._of(harm) for harm in TOLLS if self.counted]
        if self.background:
            rows = counted(self.background, "row")
            said.append(f"In no sum: {rows} of earlier incidents or of totals over many.")
        return said

    def chart(self) -> Chart | None:
        deaths = ((each.date, each.tolls["killed"]) for each in self.counted)
        return chart_of([(date, toll.best if toll else 0) for date, toll in deaths])

    def deaths_without_a_day(self) -> int:
        tolls = (
            each.tolls["killed"] for each in self.counted if len(each.date) < len("2024-03-12")
        )
        return sum(toll.best for toll in tolls if toll)

    def _of(self, harm: str) -> str:
        tolls = [toll for tally in self.counted if (toll := tally.tolls[harm])]
        if not tolls:
            return f"{harm.capitalize()}: no source gives a number."
        best, low, high = map(sum, zip(*tolls, strict=True))
        total = (
            f"{best:,}" if low == high else f"{low:,} to {high:,}, and {best:,} by the best tolls"
        )
        unknown = len(self.counted) - len(tolls)
        lacking = f" (unknown in {counted(unknown, 'incident')})" if unknown else ""
        return f"{harm.capitalize()}: {total}{lacking}.{self._in_two_parts(harm, best)}"

    def _in_two_parts(self, harm: str, best: int) -> str:
        doubtful = (tally.tolls[harm] for tally in self.counted if tally.needs_check)
        to_check = sum(toll.best for toll in doubtful if toll)
        if not to_check:
            return ""
        sure = best - to_check
        return f" That is {sure:,} in rows that need no check, and {to_check:,} in the rest."
