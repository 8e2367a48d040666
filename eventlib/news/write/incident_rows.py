"""Incidents as two tables: one row an incident, and one row a report."""

from eventlib.news.records import Incident, Record, Report, Toll
from eventlib.news.write.rows import document_names
from eventlib.news.write.story_rows import mark_cells
from eventlib.news.write.views import title_of

TOLL_COLUMNS = ("killed", "killed_min", "killed_max", "injured", "injured_min", "injured_max")
_MARKS = ("date_is_guess", "new", "edited")
INCIDENT_COLUMNS = (
    *("id", "date", "place", *TOLL_COLUMNS, "background", "sources", "reports", "check"),
    *("confidence", "kind", "region", "country"),
    *("best_sentence", "date_from", "place_from", "documents", *_MARKS),
)
_FACTS = ("killed", "injured", "date", "place")
REPORT_COLUMNS = (
    *("incident", "document", "source", "published", "date", "place", "killed", "injured"),
    *("main", "background", "sentences", *(f"{fact}_sentence" for fact in _FACTS)),
    *("date_from", "place_from", "kind", *_MARKS),
)
INCIDENT_SHEET = (*INCIDENT_COLUMNS, "id_as_found")
REPORT_SHEET = (*REPORT_COLUMNS, "incident_as_found")
"""In a workbook, a hidden column shows which row it was, once its id has been retyped."""


def incident_rows(incident: Incident) -> list[Record]:
    """The one row of an incident. "killed" and "injured" are the best tolls."""
    row = {name: getattr(incident, name, None) for name in INCIDENT_COLUMNS}
    for name, toll in incident.tolls.items():
        columns = (name, f"{name}_min", f"{name}_max")
        row |= dict(zip(columns, toll or [None] * len(Toll._fields), strict=True))
    row |= {
        "reports": len(incident.reports),
        "check": "; ".join(incident.check) or None,
        "best_sentence": best_sentence(incident),
        "documents": "; ".join(map(str, document_names(incident.documents))),
    }
    return [row | mark_cells(incident, INCIDENT_SHEET)]


def report_rows(incident: Incident) -> list[Record]:
    """What each article says of the incident. In a table, sentences count from 1."""
    names, rows = document_names(incident.documents), []
    for report in incident.reports:
        article = report.article
        row = {name: getattr(report, name, None) for name in REPORT_COLUMNS} | {
            "incident": incident.id,
            "document": names[incident.documents.index(article)],
            "source": article.source,
            "published": article.fields.get("date", article.date and article.date.isoformat()),
            "sentences": ", ".join(str(index + 1) for index in report.sentences),
        }
        row |= {f"{fact}_sentence": _sentence_behind(report, fact) for fact in _FACTS}
        rows.append(row | mark_cells(report, REPORT_SHEET))
    return rows


def _sentence_behind(report: Report, fact: str) -> str | None:
    """The sentence or title from which a report's toll, date or place was read."""
    where, article = report.evidence.get(fact), report.article
    if where is None:
        return None
    return article.sentences[where] if isinstance(where, int) else title_of(article.fields)


def best_sentence(incident: Incident) -> str | None:
    """A sentence that gives the best toll, or else the first of the first report."""
    for name, toll in incident.tolls.items():
        for report in incident.reports:
            gives_it = toll and toll.best and getattr(report, name) == toll.best
            if gives_it and (text := _sentence_behind(report, name)):
                return text
    for report in incident.reports:
        if report.sentences:
            return report.article.sentences[report.sentences[0]]
        if title := title_of(report.article.fields):
            return title
    return None
