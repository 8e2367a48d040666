"""From the reports of one incident to its row: day, place, tolls, and what to check."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np

from eventlib.news.incidents import cues
from eventlib.news.incidents.gazetteer import key_of
from eventlib.news.records import Incident, Report, Toll
from eventlib.news.stories.copies import first_copies
from eventlib.text.terms import terms

_DATE_ORIGINS = (None, "text", "article", "published")
"""The surest first. A date with no origin is one that a user typed."""
_PLACE_VOTE = {None: 1000, "text": 2, "dateline": 1}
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


def describe(reports: Sequence[Report], settled: Mapping[str, Any] | None = None) -> Incident:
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
        killed=_toll(reports, sources, "killed"),
        injured=_toll(reports, sources, "injured"),
        sources=len(set(sources)),
    )
    incident = replace(incident.with_reports(reports), **settled)
    return replace(incident, check=tuple(_reasons(incident, settled)))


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
    """The place that most sources give. A dateline is half a vote."""
    votes: dict[str, dict[int, int]] = {}
    surest: dict[str, Report] = {}
    for report, source in zip(reports, sources, strict=True):
        if report.place:
            key, vote = key_of(report.place), _PLACE_VOTE.get(report.place_from, 1)
            cast = votes.setdefault(key, {})
            if vote > max(cast.values(), default=0):
                surest[key] = report
            cast[source] = max(vote, cast.get(source, 0))
    if not votes:
        return None, None
    report = surest[max(votes, key=lambda key: sum(votes[key].values()))]
    return report.place, report.place_from


def _reasons(incident: Incident, settled: Mapping[str, Any]) -> list[str]:
    reasons = []
    for name, toll in incident.tolls.items():
        if name not in settled and toll and toll.min < toll.max:
            reasons.append(f"sources disagree on the {name}: {toll.min:,} to {toll.max:,}")
    if incident.killed is None and incident.injured is None:
        reasons.append("no toll")
    if incident.place is None:
        reasons.append("no place")
    if incident.date is None:
        reasons.append("no date")
    if "killed" not in settled and any(map(_adds_up_several, incident.reports)):
        reasons.append("the toll may add up several incidents")
    return reasons


def _adds_up_several(report: Report) -> bool:
    text = report.text_behind("killed").lower()
    return cues.sums_up(text) and cues.names_several(text)
