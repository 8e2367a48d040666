"""From the reports of one incident to its row: day, place, tolls, and what to check."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np

from eventlib.news.incidents.confidence import SURE, chances_of, confidence_of, doubts
from eventlib.news.incidents.gazetteer import key_of
from eventlib.news.learned.heads import Head
from eventlib.news.records import Incident, Report, Toll
from eventlib.news.stories.copies import first_copies
from eventlib.text.terms import terms

_DATE_ORIGINS = (None, "text", "article", "published")
"""The surest first. A date with no origin is one that a user typed."""
_OUTWEIGHED = 0.7
"""A figure has no vote if it was read with less than this share of the surest one's chance."""
_TYPED_VOTE = 1000.0
_REVISED = re.compile(
    r"\b(?:revis|lower|correct)\w* .*\b(?:toll|figure|count|number)"
    r"|\btoll\b.*\b(?:rose|ris(?:es|en)|climb|revis|lower|correct)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Figure:
    count: int
    source: int
    report: Report

    @property
    def day(self) -> date:
        return self.report.article.date or date.min


def describe(
    reports: Sequence[Report],
    settled: Mapping[str, Any] | None = None,
    calibration: Head | None = None,
) -> Incident:
    """The incident that these reports tell of. It has no id yet.

    The ``settled`` fields are a user's. They take the place of ours, and need no checking.
    """
    settled = settled or {}
    sources = source_of_each(reports)
    firsthand = [at for at, report in enumerate(reports) if not report.background]
    when, date_from = _date(reports, sources)
    place, place_from = _place(reports, sources)
    incident = Incident(
        date=when,
        date_from=date_from,
        place=place,
        place_from=place_from,
        background=not firsthand,
        is_total=all(report.is_total for report in reports),
        killed=_toll(reports, sources, "killed"),
        injured=_toll(reports, sources, "injured"),
        sources=len(set(sources)),
    )
    incident = replace(incident.with_reports(reports), **settled)
    incident, reasons = _with_area(incident), _reasons(incident, settled)
    if chances := chances_of(incident, settled):
        confidence = confidence_of(incident, chances, settled, calibration)
        incident = replace(incident, confidence=confidence)
        reasons += doubts(incident, chances) if confidence < SURE else []
    return replace(incident, check=tuple(reasons))


def _with_area(incident: Incident) -> Incident:
    """The region and country of its place, where the reports that give them agree."""
    key = key_of(incident.place or "")
    there = [each for each in incident.reports if each.place and key_of(each.place) == key]
    areas = {(report.region, report.country) for report in there if report.country}
    if len(areas) != 1:
        return incident
    region, country = areas.pop()
    return replace(incident, region=region, country=country)


def source_of_each(reports: Sequence[Report]) -> list[int]:
    """For each report, the first of those that are near copies of it."""
    if len(reports) == 1:
        return [0]
    # Outlets write their own headlines over one wire story.
    told = [report.texts[report.headline :] or report.texts for report in reports]
    owners = np.repeat(np.arange(len(reports)), [len(texts) for texts in told])
    return first_copies(len(reports), owners, [terms(text) for texts in told for text in texts])


def _toll(reports: Sequence[Report], sources: list[int], name: str) -> Toll | None:
    """The lowest, highest and best figures. Mentions in passing count only for background."""
    is_background = all(report.background for report in reports)
    given = [
        _Figure(getattr(report, name), source, report)
        for report, source in zip(reports, sources, strict=True)
        if getattr(report, name) is not None and (is_background or not report.background)
    ]
    if not given:
        return None
    counts = [figure.count for figure in given]
    return Toll(_best(given, name), min(counts), max(counts))


def _best(figures: list[_Figure], name: str) -> int:
    """The commonest figure, unless the last day's is higher or is said to be a revision.

    Tolls rise as the wounded die, and later articles often tell of only one of the victims.
    """
    chances = [figure.report.chances.get(name, 1.0) for figure in figures]
    figures = [
        each
        for each, chance in zip(figures, chances, strict=True)
        if chance >= _OUTWEIGHED * max(chances)
    ]
    last_day = max(figure.day for figure in figures)
    latest = [figure for figure in figures if figure.day == last_day]
    revised = [each for each in latest if _REVISED.search(each.report.text_behind(name))]
    if revised:
        return _commonest(revised)
    return max(_commonest(figures), _commonest(latest))


def _commonest(figures: list[_Figure]) -> int:
    """The figure that most sources give. The higher wins a tie."""
    votes = Counter(count for count, _ in {(figure.count, figure.source) for figure in figures})
    return max(votes, key=lambda count: (votes[count], count))


def _date(reports: Sequence[Report], sources: list[int]) -> tuple[str | None, str | None]:
    """The day that most sources name, or else the first day of publication.

    A day after the first report was published cannot be the incident's.
    """
    dated = [at for at, report in enumerate(reports) if report.date]
    if not dated:
        return None, None
    published = [report.article.date for report in reports if report.article.date]
    first_report = min(published, default=date.max).isoformat()

    def doubt(at: int) -> tuple[bool, bool, bool, bool, int]:
        when, origin = str(reports[at].date), reports[at].date_from
        is_vague = len(when) < len(first_report)
        rank = _DATE_ORIGINS.index(origin) if origin in _DATE_ORIGINS else 0
        return rank > 0, when > first_report, origin == "published", is_vague, rank

    least = min(map(doubt, dated))
    surest = [at for at in dated if doubt(at) == least]
    votes = Counter(str(when) for when, _ in {(reports[at].date, sources[at]) for at in surest})
    return min(votes, key=lambda when: (-votes[when], when)), reports[surest[0]].date_from


def _place(reports: Sequence[Report], sources: list[int]) -> tuple[str | None, str | None]:
    """The place that most sources give, each by how sure it is. Spelling breaks a tie."""
    placed = [
        (report, source) for report, source in zip(reports, sources, strict=True) if report.place
    ]
    placed.sort(
        key=lambda each: (-_place_vote(each[0]), str(each[0].place), str(each[0].place_from))
    )
    votes: dict[str, dict[int, float]] = {}
    surest: dict[str, Report] = {}
    for report, source in placed:
        key = key_of(str(report.place))
        surest.setdefault(key, report)
        votes.setdefault(key, {}).setdefault(source, _place_vote(report))
    if not votes:
        return None, None
    report = surest[max(votes, key=lambda key: sum(votes[key].values()))]
    return report.place, report.place_from


def _place_vote(report: Report) -> float:
    """A place with no origin is one that a user typed, and a guess is half a vote."""
    if report.place_from is None:
        return _TYPED_VOTE
    return report.chances.get("place", 1.0) * (1 if report.place_from == "text" else 0.5)


def _reasons(incident: Incident, settled: Mapping[str, Any]) -> list[str]:
    reasons = []
    for name, toll in incident.tolls.items():
        if name not in settled and toll and toll.min < toll.max:
            reasons.append(f"sources disagree on the {name}: {toll.min:,} to {toll.max:,}")
    if incident.killed is None and incident.injured is None:
        reasons.append("no toll")
    if incident.is_total:  # It has no one place or day.
        return reasons
    if incident.place is None:
        reasons.append("no place")
    if incident.date is None:
        reasons.append("no date")
    return reasons
