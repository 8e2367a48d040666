"""Make a corpus's table with a judge that never saw the corpus, and count what is right in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from eventlib.documents import Article
from eventlib.metrics.significance import Estimate, bootstrap
from eventlib.news.commands.incidents import links_of
from eventlib.news.incidents.confidence import chances_of, confidence_example
from eventlib.news.incidents.describing import describe
from eventlib.news.incidents.finding import find_reports
from eventlib.news.incidents.judge import Judge
from eventlib.news.learned.heads import Head, fit_head
from eventlib.news.records import Incident
from eventlib.study.incident_judge.fitting import fit_judge
from eventlib.study.incident_judge.gold import Case, Gold, Truth
from eventlib.study.incident_judge.labelled import Labelled, read_labelled

COUNTS = (
    *("rows", "right", "sure", "sure_right", "incidents", "whole"),
    *("tolls", "true_tolls", "right_tolls", "dead", "true_dead"),
)
MEASURES = {
    "F1 of tolls": (["right_tolls"] * 2, ["tolls", "true_tolls"]),
    "deaths over true deaths": (["dead"], ["true_dead"]),
    "incidents wholly right": (["whole"], ["incidents"]),
    "rows right": (["right"], ["rows"]),
    "rows with no check": (["sure"], ["rows"]),
    "rows with no check that are right": (["sure_right"], ["sure"]),
}
"""Each is one sum of counts over another."""


class Outcome(NamedTuple):
    """A row that is in the sums. ``main`` has the ids of the articles that are chiefly about it."""

    article: str
    main: frozenset[str]
    date: str | None
    place: str | None
    killed: int | None
    has_check: bool = False


@cache
def all_labels(corpora: tuple[str, ...] | None = None) -> list[Labelled]:
    return read_labelled(corpora)


@cache
def judge_without(sources: tuple[str, ...], corpora: tuple[str, ...] | None = None) -> Judge:
    """Fitted to the labels of ``corpora``, or to all, less those of the sources."""
    kept = [each for each in all_labels(corpora) if each.source not in sources]
    return fit_judge(kept)


class Table(NamedTuple):
    """A corpus's counted rows. ``perhaps_repeated`` are the places of those with a lookalike."""

    gold: Gold
    incidents: list[Incident]
    perhaps_repeated: set[int]

    def outcomes(self, calibration: Head | None = None) -> list[Outcome]:
        """A row's reasons to check follow from the calibration, or else from the bundled one."""
        outcomes = []
        for at, incident in enumerate(self.incidents):
            main = [report.article.id for report in incident.reports if report.main]
            article = main[0] if main else incident.documents[0].id
            killed = incident.killed.best if incident.killed else None
            check = describe(incident.reports, calibration=calibration).check
            facts = (incident.date, incident.place, killed)
            has_check = bool(check) or at in self.perhaps_repeated
            outcomes.append(Outcome(article, frozenset(main), *facts, has_check))
        return outcomes

    def judged(self) -> list[tuple[Incident, bool]]:
        """The rows that the gold can judge, each with whether it is right."""
        case_of = _case_of(self.gold)
        return [
            (incident, is_right(outcome, case_of[outcome.article]))
            for incident, outcome in zip(self.incidents, self.outcomes(), strict=True)
            if outcome.killed or not self.gold.only_deaths
        ]


def table_of(gold: Gold, judge: Judge) -> Table:
    batches: list[list[Article]] = [case.articles for case in gold.cases]
    if gold.is_linked:
        batches = [[article for batch in batches for article in batch]]
    table = Table(gold, [], set())
    for batch in batches:
        reports = [report for article in batch for report in find_reports(article, judge)]
        links = links_of(reports) if gold.is_linked else None
        groups = links.groups() if links else [[at] for at in range(len(reports))]
        lookalikes = links.lookalikes(groups) if links else {}
        for number, group in enumerate(groups):
            incident = describe([reports[at] for at in group])
            if not incident.background or gold.any_age and incident.reports[0].main:
                table.perhaps_repeated.update([len(table.incidents)] * (number in lookalikes))
                table.incidents.append(incident)
    return table


def fit_calibration(tables: Sequence[Table]) -> Head:
    """The tables must come from judges that never saw their corpora."""
    judged = [pair for table in tables for pair in table.judged()]
    examples = [confidence_example(row, chances_of(row) or {}) for row, _ in judged]
    return fit_head(examples, np.array([[right] for _, right in judged], dtype=float), penalty=3.0)


def is_right(outcome: Outcome, case: Case) -> bool:
    """Whether its date, place and killed are those of one of the case's incidents."""
    return any(_fits(outcome, truth) for truth in case.incidents)


def _fits(outcome: Outcome, truth: Truth) -> bool:
    """The gold has 0 where nobody died, and may give a place's second name in brackets."""
    place = str(truth.get("place") or "")
    names = [_town(name) for name in (place, *place.split("("))]
    return (
        truth.get("date", outcome.date) == outcome.date
        and ("place" not in truth or _town(outcome.place or "") in names)
        and (truth.get("killed", outcome.killed) or 0) == (outcome.killed or 0)
    )


def _town(name: str) -> str:
    """The Gun Violence Archive writes "Saint" in full."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    for short, full in (("st", "saint"), ("ft", "fort"), ("mt", "mount")):
        plain = re.sub(rf"\b{short}\b", full, plain)
    return re.sub("[^a-z]", "", plain)


def _case_of(gold: Gold) -> dict[str, Case]:
    return {article.id: case for case in gold.cases for article in case.articles}


def count_cases(gold: Gold, outcomes: Sequence[Outcome]) -> pd.DataFrame:
    """One line of ``COUNTS`` for each case. A ``sure`` row is one with no reason to check.

    An incident is wholly right if one right row has its articles and no others.
    """
    case_of = _case_of(gold)
    found: dict[str, list[Outcome]] = {case.id: [] for case in gold.cases}
    for each in outcomes:
        if each.article in case_of and (each.killed or not gold.only_deaths):
            found[case_of[each.article].id].append(each)
    lines = []
    for case in gold.cases:
        rows, ids = found[case.id], {article.id for article in case.articles}
        right = [each for each in rows if is_right(each, case)]
        whole = [each for each in right if not gold.is_linked or each.main == ids]
        is_settled = all("killed" in truth for truth in case.incidents)
        tolls = Counter(each.killed for each in rows if each.killed and is_settled)
        true_tolls = Counter(int(toll) for truth in case.incidents if (toll := truth.get("killed")))
        counts = (
            *(len(rows), len(right)),
            *(sum(not each.has_check for each in some) for some in (rows, right)),
            len(case.incidents),
            sum(any(_fits(each, truth) for each in whole) for truth in case.incidents),
            *(tolls.total(), true_tolls.total(), (tolls & true_tolls).total()),
            *(sum(tolls.elements()), sum(true_tolls.elements())),
        )
        lines.append((gold.name, case.id, *counts))
    return pd.DataFrame(lines, columns=["corpus", "case", *COUNTS])


def measure(name: str, cases: pd.DataFrame, less: pd.DataFrame | None = None) -> Estimate:
    """One of ``MEASURES``, or its gain over the counts ``less`` of the same cases."""
    tables = [cases] if less is None else [cases, less.set_index("case").loc[cases["case"]]]
    counts = np.column_stack([t[side].sum(axis=1) for t in tables for side in MEASURES[name]])

    def statistic(totals: np.ndarray) -> np.ndarray:
        ratios = totals[:, ::2] / totals[:, 1::2].clip(min=1)
        return ratios[:, 0] - ratios[:, 1:].sum(axis=1)

    if not counts[:, 1::2].sum(axis=0).all():  # There are no such rows.
        return Estimate(np.nan, np.nan, np.nan)
    return bootstrap(counts, cases["case"], statistic)
