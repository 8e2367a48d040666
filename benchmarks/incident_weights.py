"""Fit the weights by which `incidents` links reports, on the development halves of gva and iraq.

python benchmarks/incident_weights.py FOLDER
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from incident_gold import Row, read_gold, without_gold

from eventlib.news.commands.incidents import MODEL_FILE, article_reports
from eventlib.news.incidents.linking import candidates
from eventlib.news.incidents.pairs import Pairs, wording_of
from eventlib.news.incidents.reports import read_report
from eventlib.news.learned.clustering.logistic import Logistic, fit_logistic, stacked
from eventlib.news.read.inputs import Inputs
from eventlib.news.records import Report
from eventlib.news.stories.story_model import story_model


class Labelled(NamedTuple):
    """Each article's main report, and its gold incident."""

    reports: list[Report]
    incidents: np.ndarray

    def pairs(self) -> Pairs:
        return Pairs(self.reports, list(map(wording_of, self.reports)), story_model().usual)

    def briefs(self) -> "Labelled":
        """The reports cut to two sentences, as a round-up would tell them."""
        cut = [read_report(report.article, report.sentences[:2]) for report in self.reports]
        return self._replace(reports=cut)


def labelled(rows: Sequence[Row]) -> Labelled:
    incident_of = {row["id"]: row["incident"] for row in rows}
    articles = (entry.apply() for entry in Inputs(without_gold(rows)).entries("article"))
    reports = [report for article in articles for report in article_reports(article) if report.main]
    return Labelled(reports, np.array([incident_of[report.article.id] for report in reports]))


def fit_weights(corpora: Sequence[Labelled], only: Sequence[str] = ()) -> Logistic:
    """Each corpus has the same weight in true pairs, however many it holds.

    ``only`` names the features to use, if not all.
    """
    features, labels, weights = [], [], []
    for corpus in corpora:
        pairs = corpus.pairs()
        one, other = candidates(pairs)
        is_same = corpus.incidents[one] == corpus.incidents[other]
        known = pairs.features(one, other)
        features.append({name: known[name] for name in only or known})
        labels.append(is_same)
        weights.append(np.full(len(is_same), 1 / is_same.sum()))
    return fit_logistic(stacked(features), np.concatenate(labels), np.concatenate(weights), c=1.0)


def main(folder: Path) -> None:
    gva, iraq = (labelled(read_gold(folder, name, held_out=False)) for name in ("gva", "iraq"))
    model = fit_weights([gva, gva.briefs(), iraq])
    MODEL_FILE.write_text(json.dumps(model._asdict(), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
