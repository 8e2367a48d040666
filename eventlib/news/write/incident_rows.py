"""Incidents as two tables: one row an incident, and one row a report."""

from eventlib.news.records import Record
from eventlib.news.write.rows import document_names
from eventlib.news.write.story_rows import mark_cells
from eventlib.news.write.views import title_of

TOLL_COLUMNS = ("killed", "killed_min", "killed_max", "injured", "injured_min", "injured_max")
_MARKS = ("date_is_guess", "new", "edited")
INCIDENT_COLUMNS = (
    *("id", "date", "place", *TOLL_COLUMNS, "background", "sources", "reports", "check"),
    *("best_sentence", "date_from", "place_from", "documents", *_MARKS),
)
_FACTS = ("killed", "injured", "date", "place")
REPORT_COLUMNS = (
    *("incident", "document", "source", "published", "date", "place", "killed", "injured"),
    *("main", "background", "sentences", *(f"{fact}_sentence" for fact in _FACTS)),
    *("date_from", "place_from", *_MARKS),
)
INCIDENT_SHEET = (*INCIDENT_COLUMNS, "id_as_found")
REPORT_SHEET = (*REPORT_COLUMNS, "incident_as_found")
"""In a workbook, a hidden column shows which row it was, once its id has been retyped."""


def incident_rows(incident: Record) -> list[Record]:
    """The one row of an incident. "killed" and "injured" are the best tolls."""
    row = {name: incident.get(name) for name in INCIDENT_COLUMNS}
    for name in ("killed", "injured"):
        toll = incident.get(name) or {}
        row[name] = toll.get("best")
        row |= {f"{name}_{end}": toll.get(end) for end in ("min", "max")}
    row |= {
        "background": bool(incident.get("background")),
        "reports": len(incident["reports"]),
        "check": "; ".join(incident.get("check") or ()) or None,
        "best_sentence": best_sentence(incident),
        "documents": "; ".join(map(str, document_names(incident))),
    }
    return [row | mark_cells(incident, INCIDENT_SHEET)]


def report_rows(incident: Record) -> list[Record]:
    """What each article says of the incident. In a table, sentences count from 1."""
    names, rows = document_names(incident), []
    for report in incident["reports"]:
        document = incident["documents"][report["document"]]
        row = {name: report.get(name) for name in REPORT_COLUMNS} | {
            "incident": incident["id"],
            "document": names[report["document"]],
            "source": document.get("source"),
            "published": document.get("date"),
            "sentences": ", ".join(str(index + 1) for index in report["sentences"]),
        }
        row |= {f"{fact}_sentence": sentence_behind(incident, report, fact) for fact in _FACTS}
        rows.append(row | mark_cells(report, REPORT_SHEET))
    return rows


def sentence_behind(incident: Record, report: Record, fact: str) -> str | None:
    """The sentence or title from which a report's toll, date or place was read."""
    where = (report.get("evidence") or {}).get(fact)
    document = incident["documents"][report["document"]]
    if where is None:
        return None
    return title_of(document) if where == "title" else document["sentences"][where]


def best_sentence(incident: Record) -> str | None:
    """A sentence that gives the best toll, or else the first of the first report."""
    for name in ("killed", "injured"):
        best = (incident.get(name) or {}).get("best")
        for report in incident["reports"] if best else ():
            if report.get(name) == best and (text := sentence_behind(incident, report, name)):
                return text
    for report in incident["reports"]:
        document = incident["documents"][report["document"]]
        if report["sentences"]:
            return document["sentences"][report["sentences"][0]]
        if title := title_of(document):
            return title
    return None
