"""Describe incidents again once their reports change, and keep what their user has settled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from eventlib.news.edits.adding import KnownArticles, count_corrections, not_new
from eventlib.news.records import PERHAPS_THE_SAME, TOLLS, Incident, Record, Report

_FACTS = ("date", "place", "background", *TOLLS)
"""What a user can set on an incident, beside the reasons to check it."""


def before_update(incident: Incident) -> Incident:
    """Nothing in it is new any more."""
    reports = [
        replace(report, is_new=False, article=not_new(report.article))
        for report in incident.reports
    ]
    return replace(incident, is_new=False).with_reports(reports)


def as_typed(facts: Record) -> Record:
    """A date or a place that a user has typed comes from nowhere in the text."""
    origins = {f"{name}_from": None for name in ("date", "place") if name in facts}
    return facts | origins | ({"region": None, "country": None} if "place" in facts else {})


def settled_facts(incident: Incident) -> Record:
    """What a user has set, by the names of the incident's attributes."""
    names = incident.edited.intersection((*_FACTS, "check"))
    return as_typed({name: getattr(incident, name) for name in names})


def described_again(incident: Incident, reports: Sequence[Report], settled: Record) -> Incident:
    """The incident with the facts that follow from ``reports``, but for the ``settled`` ones."""
    from eventlib.news.incidents.describing import describe

    fresh = describe(reports, settled)
    lookalikes = filter(_names_a_lookalike, incident.check)
    return replace(
        fresh,
        id=incident.id,
        check=settled.get("check", (*fresh.check, *lookalikes)),
        topic=incident.topic,
        selection=incident.selection,
        state=incident.state,
        is_new=incident.is_new,
        edited=incident.edited,
        fields=incident.fields,
    )


def with_more_reports(old: Incident, added: Sequence[Report]) -> Incident:
    """A toll that the user has set stays, even against the added reports."""
    if not added:
        return old
    ours = described_again(old, old.reports, {})
    old = old.with_edits(name for name in _FACTS if getattr(ours, name) != getattr(old, name))
    incident = described_again(old, [*old.reports, *added], settled_facts(old))
    for name, toll in old.tolls.items():
        if name in old.edited:
            figures = {getattr(report, name) for report in added} - {None, toll and toll.best}
            for figure in sorted(figures):
                reason = f"a later report gives {figure:,} {name}, unlike your figure"
                incident = _with_reason(incident, reason)
    return incident


def with_lookalike(incident: Incident, other: str) -> Incident:
    return _with_reason(incident, f"{PERHAPS_THE_SAME}{other}")


def _with_reason(incident: Incident, reason: str) -> Incident:
    return replace(incident, check=tuple(dict.fromkeys([*incident.check, reason])))


def without_stale_lookalikes(incidents: Sequence[Incident]) -> list[Incident]:
    """An incident that has been merged or dropped is no longer one to compare with."""
    current = {f"{PERHAPS_THE_SAME}{incident.id}" for incident in incidents}

    def holds(reason: str) -> bool:
        return reason in current or not _names_a_lookalike(reason)

    return [
        each if "check" in each.edited else replace(each, check=tuple(filter(holds, each.check)))
        for each in incidents
    ]


def _names_a_lookalike(reason: str) -> bool:
    return reason.startswith(PERHAPS_THE_SAME)


def with_news_of_update(
    table: Iterable[Incident], old: Sequence[Incident], known: KnownArticles
) -> Iterator[Incident]:
    """Pass the incidents on, and then say how much was kept and added."""
    now = list(table)
    yield from now
    kept, total = _sizes(old), _sizes(now)
    corrections = sum(count_corrections([incident, *incident.reports]) for incident in old)
    added = {noun: total[noun] - kept[noun] for noun in total}
    known.tell(kept | {"correction": corrections}, added)


def _sizes(incidents: Sequence[Incident]) -> dict[str, int]:
    return {
        "incident": len(incidents),
        "article": len({article.id for each in incidents for article in each.documents}),
        "report": sum(len(each.reports) for each in incidents),
    }
