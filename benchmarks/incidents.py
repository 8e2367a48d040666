"""Score `incidents` on the held-out halves of three corpora, and time it against `story`.

    python benchmarks/incidents.py FOLDER

incident_gold.py describes the folder and the halves.
"""

import logging
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from incident_gold import SOURCES, Row, is_right, pair_f1, read_gold, without_gold
from incident_weights import Labelled, fit_weights, labelled
from report import Row as Measure
from report import write_results

import eventlib
from eventlib.metrics.significance import Estimate, bootstrap
from eventlib.news.incidents.linking import Links
from eventlib.news.learned.clustering.logistic import Logistic
from eventlib.news.read.stored_results import parse_incident

Record = dict[str, Any]
TIMED = 300
WORDING_AND_DAYS = ("wording", "length", "near in time")


class Scored:
    """One corpus's held-out half, and what `incidents` makes of it."""

    def __init__(self, folder: Path, corpus: str) -> None:
        self.rows = read_gold(folder, corpus, held_out=True)
        self.table = list(eventlib.incidents(without_gold(self.rows)))
        self.incident_of: dict[str, Record] = {}
        self.report_of: dict[str, Record] = {}
        reports = []
        for incident in self.table:
            for report in filter(lambda report: report["main"], incident["reports"]):
                document = incident["documents"][report["document"]]
                self.incident_of[document["id"]] = incident
                self.report_of[document["id"]] = report
            reports += [each for each in parse_incident(incident).reports if each.main]
        self.main_reports = Labelled(reports, np.array([]))

    def share(self, rows: Sequence[Row], fact: str, guess: Callable[[Row], Any]) -> Estimate:
        """The percentage of the rows with a gold value in which the guess is right."""
        rows = [row for row in rows if ("incident_date" if fact == "date" else fact) in row]
        right = [is_right(fact, guess(row), row) for row in rows]
        return percentage(right, [row.get("incident", row["id"]) for row in rows])

    def read(self, fact: str) -> Callable[[Row], Any]:
        return lambda row: self.report_of.get(row["id"], {}).get(fact)

    def f1_with(self, model: Logistic) -> Estimate:
        groups = Links(self.main_reports.pairs(), model).groups()
        reports = self.main_reports.reports
        found = {reports[at].article.id: n for n, group in enumerate(groups) for at in group}
        return pair_f1(self.rows, found)


def percentage(right: Sequence[bool], groups: Sequence[str]) -> Estimate:
    counts = np.column_stack([right, np.ones(len(right))])
    return bootstrap(counts, groups, lambda totals: 100 * totals[:, 0] / totals[:, 1])


def linking(folder: Path, corpora: dict[str, Scored]) -> Iterator[Measure]:
    training = {name: labelled(read_gold(folder, name, held_out=False)) for name in corpora}
    alone = {"gva": [training["gva"], training["gva"].briefs()], "iraq": [training["iraq"]]}
    simple = fit_weights([*alone["gva"], *alone["iraq"]], WORDING_AND_DAYS)
    for (name, scored), other in zip(corpora.items(), reversed(corpora), strict=True):
        found = {key: incident["id"] for key, incident in scored.incident_of.items()}
        keys: dict[str, Hashable] = {
            key: (report["date"], report["place"]) for key, report in scored.report_of.items()
        }
        yield f"{name}: pair F1", pair_f1(scored.rows, found), ""
        yield (
            f"{name}: with weights from {other} alone",
            scored.f1_with(fit_weights(alone[other])),
            "",
        )
        yield f"{name}: by wording and days alone", scored.f1_with(simple), ""
        yield f"{name}: by equal day and place", pair_f1(scored.rows, keys), ""


def reading(name: str, scored: Scored) -> Iterator[Measure]:
    several = [row for row in scored.rows if row.get("killed", 0) >= 2]
    for fact in ("date",) if name == "iraq" else ("killed", "injured", "date", "place"):
        yield f"{name}: a report's {fact}", scored.share(scored.rows, fact, scored.read(fact)), "%"
        if fact == "date":
            baseline = scored.share(scored.rows, fact, lambda row: row.get("date"))
            yield f"{name}: by the day of publication", baseline, "%"
            continue
        ((usual, _),) = Counter(row[fact] for row in scored.rows if fact in row).most_common(1)
        baseline = scored.share(scored.rows, fact, lambda row, usual=usual: usual)  # type: ignore[misc]
        yield f"{name}: by the commonest {fact}", baseline, "%"
        if fact == "killed":
            yield (
                f"{name}: killed, where 2 or more",
                scored.share(several, fact, scored.read(fact)),
                "%",
            )


def deaths(incident: Record) -> int:
    return incident["killed"]["best"] if incident["killed"] else 0


def whole_rows(gva: Scored) -> Iterator[Measure]:
    """A row is wholly right if it has an incident's articles, and no others, and its facts."""
    gold: dict[str, list[Row]] = {}
    for row in gva.rows:
        gold.setdefault(row["incident"], []).append(row)
    gold_of = {row["id"]: rows for rows in gold.values() for row in rows}
    counted = [incident for incident in gva.table if not incident["background"]]
    names, right = [], []
    for incident in counted:
        ids = [incident["documents"][r["document"]]["id"] for r in incident["reports"] if r["main"]]
        rows = gold_of[ids[0] if ids else incident["documents"][0]["id"]]
        facts = {"date": incident["date"], "place": incident["place"], "killed": deaths(incident)}
        has_facts = all(is_right(fact, value, rows[0]) for fact, value in facts.items())
        right.append(has_facts and set(ids) == {row["id"] for row in rows})
        names.append(rows[0]["incident"])
    found = {name for name, is_whole in zip(names, right, strict=True) if is_whole}
    yield "gva: incidents wholly right", percentage([n in found for n in gold], list(gold)), "%"
    yield "gva: rows wholly right", percentage(right, names), "%"
    for words, is_flagged in (("with", True), ("without", False)):
        kept = [at for at, each in enumerate(counted) if bool(each["check"]) == is_flagged]
        share = percentage([right[at] for at in kept], [names[at] for at in kept])
        yield f"gva: of the {len(kept):,} rows {words} a reason to check", share, "%"

    counts = [(deaths(each), 0) for each in counted] + [(0, r[0]["killed"]) for r in gold.values()]
    excess = bootstrap(counts, [*names, *gold], lambda t: 100 * (t[:, 0] / t[:, 1] - 1))
    true_total = sum(true for _, true in counts)
    unlinked = sum(report["killed"] or 0 for report in gva.report_of.values())
    yield f"gva: total deaths, above the true {true_total:,}", excess, "%"
    yield "gva: the same, with no linking", 100 * (unlinked / true_total - 1), "%"


def cpu_seconds(task: Callable[[list[Row]], object], articles: list[Row]) -> float:
    start = time.process_time()
    task(articles)
    return time.process_time() - start


def speed(folder: Path) -> Iterator[Measure]:
    """Each round has articles of its own, so that nothing is remembered. Start-up is left out."""
    rows = [row for half in (False, True) for row in read_gold(folder, "gva", held_out=half)]
    articles = without_gold(rows)[: 10 * TIMED]
    for task in (eventlib.story, eventlib.incidents):
        task(articles[:20])
    tenths = [articles[start::10] for start in range(3)]
    story, few = np.array(
        [
            [cpu_seconds(task, each) for task in (eventlib.story, eventlib.incidents)]
            for each in tenths
        ]
    ).T
    many = cpu_seconds(eventlib.incidents, articles)
    yield f"{TIMED} articles", few, "s of CPU"
    yield "as a share of story's time", few / story, ""
    yield f"{10 * TIMED:,} articles against {TIMED}", many / few.mean(), "times"


def main(folder: Path) -> None:
    print(*(f"{name}: {source}" for name, source in SOURCES.items()), sep="\n")
    logging.getLogger("eventlib").setLevel(logging.ERROR)
    scored = {name: Scored(folder, name) for name in SOURCES}
    measures = [*linking(folder, {name: scored[name] for name in ("gva", "iraq")})]
    measures += [measure for name in scored for measure in reading(name, scored[name])]
    write_results("incidents", [*measures, *whole_rows(scored["gva"])])
    write_results("incidents_speed", speed(folder))


if __name__ == "__main__":
    usual = Path(os.environ.get("EVENTLIB_DATA", "data"), "incidents")
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else usual
    if folder.is_dir():
        main(folder)
    else:
        print(f"Skipped: {folder} is not there. Name the folder of labelled incidents.")
