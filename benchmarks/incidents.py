"""Score `incidents` on corpora that its judge never saw, beside the rules of 0.3.0, and time it.

    python benchmarks/incidents.py

It needs the data folder's incidents/ and timeline17/, which docs/data.md describes. The counts
of the old rules, case by case, are kept in results/incident_rules.csv.
"""

import logging
import resource
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from report import Row, write_results

import eventlib
from eventlib.metrics.significance import bootstrap
from eventlib.news.incidents.confidence import SURE, chances_of, confidence_of
from eventlib.news.incidents.judge import bundled_judge
from eventlib.news.learned.heads import Head
from eventlib.study.incident_judge.build import calibration_tables, missing_folders
from eventlib.study.incident_judge.gold import conflict_gold, muc_gold, shootings_gold
from eventlib.study.incident_judge.labelled import half_of
from eventlib.study.incident_judge.scoring import (
    MEASURES,
    Table,
    count_cases,
    fit_calibration,
    judge_without,
    measure,
    table_of,
)

RESULTS = Path(__file__).with_name("results")
RULES, UNSEEN, BUNDLED = "rules of 0.3.0", "judge", "bundled judge"
BANDS = (0, 0.25, 0.5, 0.7, SURE, 1.01)
TIMED = 300


def counted(tables: list[Table], calibration: Head | None = None) -> pd.DataFrame:
    return pd.concat(count_cases(each.gold, each.outcomes(calibration)) for each in tables)


def scores(corpus: str, cases: dict[str, pd.DataFrame]) -> Iterator[tuple]:
    """Each method's measures, and their gains over the rules'."""
    for name in MEASURES:
        for method in cases:
            yield corpus, name, method, "", *measure(name, cases[method])
            if method != RULES:
                yield corpus, name, method, RULES, *measure(name, cases[method], cases[RULES])


def reliability(corpus: str, tables: list[Table], calibration: Head) -> Iterator[tuple]:
    rows = pd.DataFrame(
        (confidence_of(row, chances_of(row) or {}, (), calibration), right, row.documents[0].id)
        for table in tables
        for row, right in table.judged()
    ).set_axis(["confidence", "right", "article"], axis=1)
    for _, band in rows.groupby(pd.cut(rows["confidence"], BANDS, right=False), observed=True):
        counts = band[["right"]].assign(rows=1)
        share = bootstrap(counts, band["article"], lambda totals: totals[:, 0] / totals[:, 1])
        yield corpus, len(band), band["confidence"].mean(), *share


def accuracy() -> None:
    old = pd.read_csv(RESULTS / "incident_rules.csv")
    corpora = [conflict_gold(), [muc_gold(held_out=True)], [shootings_gold(held_out=True)]]
    all_scores, bands = [], []
    for golds in corpora:
        corpus = golds[0].name
        calibration = fit_calibration([t for t in calibration_tables() if t.gold.name != corpus])
        unseen = [table_of(gold, judge_without(gold.sources)) for gold in golds]
        cases = {
            RULES: old[old["corpus"] == corpus],
            UNSEEN: counted(unseen, calibration),
        }
        if corpus != "Conflict":  # It saw other reports of these two, but all of Conflict's.
            cases[BUNDLED] = counted([table_of(gold, bundled_judge()) for gold in golds])
        if corpus == "MUC":  # Its key lists a message's incident, however long ago that was.
            old_too = [table_of(g._replace(any_age=True), judge_without(g.sources)) for g in golds]
            cases[f"{UNSEEN}, with earlier incidents"] = counted(old_too, calibration)
        all_scores += scores(corpus, cases)
        bands += reliability(corpus, unseen, calibration)
    estimate = ["value", "low", "high"]
    for name, rows, columns in (
        ("incidents", all_scores, ["corpus", "measure", "method", "less", *estimate]),
        ("incident_reliability", bands, ["corpus", "rows", "confidence", *estimate]),
    ):
        table = pd.DataFrame(rows, columns=columns).round(3)
        table.to_csv(RESULTS / f"{name}.csv", index=False)
        print(table.to_string(index=False))


def cpu_seconds(articles: list[dict]) -> float:
    start = time.process_time()
    eventlib.incidents(articles)
    return time.process_time() - start


def speed() -> Iterator[Row]:
    """Start-up is left out. It comes first, so that the peak of memory is the command's own."""
    rows = [row for half in (False, True) for row in half_of("gva", held_out=half)]
    given = ("id", "date", "title", "source", "text")
    articles = [{key: row[key] for key in given if key in row} for row in rows]
    cpu_seconds(articles[-20:])
    few, many = cpu_seconds(articles[: 10 * TIMED : 10]), cpu_seconds(articles[: 10 * TIMED])
    yield f"{TIMED} reports", few, "s of CPU"
    yield f"{10 * TIMED:,} reports", many, "s of CPU"
    yield "peak memory", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, "MB"


if __name__ == "__main__":
    logging.getLogger("eventlib").setLevel(logging.ERROR)
    if missing := missing_folders():
        print(f"Skipped, for want of {' and '.join(missing)}.")
    else:
        write_results("incidents_speed", speed())
        accuracy()
