"""The corpora that `incidents` is scored on, each as articles and the incidents that they report.

Only Conflict is fetched. The others are in the data folder's incidents/, as docs/data.md says.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventlib.corpora.conflict import read_conflict, read_conflict_events
from eventlib.corpora.fetch import fetch_source
from eventlib.documents import Article
from eventlib.study.incident_judge.labelled import Row, as_article, half_of

Truth = Mapping[str, str | int | None]
"""An incident's "date", "place" and "killed", each left out where the labels do not settle it."""


class Case(NamedTuple):
    """The articles on one incident, or else one article and all its incidents."""

    id: str
    articles: list[Article]
    incidents: list[Truth]


class Gold(NamedTuple):
    """``sources`` are those of the judge's labels to hold out when it is scored.

    If ``is_linked``, all the articles make one table, and otherwise each case makes its own.
    If ``only_deaths``, an incident in which nobody died has no label. If ``any_age``, the
    row that an article is chiefly about counts even if it is of an earlier incident.
    """

    name: str
    sources: tuple[str, ...]
    cases: list[Case]
    is_linked: bool = False
    only_deaths: bool = False
    any_age: bool = False


def conflict_gold() -> list[Gold]:
    """One for each outlet. The Iraq headlines are held out too, as some are these outlets'."""
    folder = fetch_source("conflict")
    events_of = read_conflict_events(folder)
    cases: dict[str, list[Case]] = {}
    for article in read_conflict(folder):
        news = [event for event in events_of[article.id].values() if event.kind == "news"]
        truths: list[Truth] = [
            {"place": event.place, "killed": event.killed}
            | ({"date": event.date} if event.date else {})
            for event in news
        ]
        cases.setdefault(str(article.source), []).append(Case(article.id, [article], truths))
    return [
        Gold("Conflict", (outlet, "iraq"), cases[outlet], only_deaths=True)
        for outlet in sorted(cases)
    ]


def shootings_gold(*, held_out: bool) -> Gold:
    by_incident: dict[str, list[Row]] = {}
    for row in half_of("gva", held_out=held_out):
        by_incident.setdefault(row["incident"], []).append(row)
    cases = [_case(name, rows) for name, rows in by_incident.items()]
    return Gold("shootings", ("gva",), cases, is_linked=True)


def muc_gold(*, held_out: bool) -> Gold:
    return Gold("MUC", ("muc",), [_case(r["id"], [r]) for r in half_of("muc", held_out=held_out)])


def _case(name: str, rows: Sequence[Row]) -> Case:
    keys = {"date": "incident_date", "place": "place", "killed": "killed"}
    truth = {fact: rows[0][key] for fact, key in keys.items() if key in rows[0]}
    return Case(name, [as_article(row) for row in rows], [truth])
