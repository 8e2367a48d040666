"""Fit the weights by which `incidents` links reports, on the development halves of gva and iraq.

python benchmarks/incident_weights.py
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from eventlib.documents import Article
from eventlib.news.commands.incidents import MODEL_FILE
from eventlib.news.incidents.finding import find_reports
from eventlib.news.incidents.judge import Judge
from eventlib.news.incidents.linking import candidates
from eventlib.news.incidents.pairs import Pairs, wording_of
from eventlib.news.learned.clustering.logistic import Logistic, fit_logistic, stacked
from eventlib.news.records import Report
from eventlib.news.stories.story_model import story_model
from eventlib.study.incident_judge.labelled import as_article, half_of
from eventlib.study.incident_judge.scoring import judge_without


class Labelled(NamedTuple):
    """Each article's main report, and its gold incident."""

    reports: list[Report]
    incidents: np.ndarray


def labelled(corpus: str, judge: Judge, *, as_briefs: bool = False) -> Labelled:
    rows = half_of(corpus, held_out=False)
    incident_of = {row["id"]: row["incident"] for row in rows}
    articles = [brief(as_article(row)) if as_briefs else as_article(row) for row in rows]
    reports = [report for each in articles for report in find_reports(each, judge) if report.main]
    return Labelled(reports, np.array([incident_of[report.article.id] for report in reports]))


def brief(article: Article) -> Article:
    """Its first two sentences, as a round-up would tell it."""
    return replace(article, sentences=article.sentences[:2], text=None, offsets=None, fields={})


def fit_weights(corpora: Sequence[Labelled]) -> Logistic:
    """Each corpus has the same weight in true pairs, however many it holds."""
    features, labels, weights = [], [], []
    for corpus in corpora:
        pairs = Pairs(corpus.reports, list(map(wording_of, corpus.reports)), story_model().usual)
        one, other = candidates(pairs)
        is_same = corpus.incidents[one] == corpus.incidents[other]
        features.append(pairs.features(one, other))
        labels.append(is_same)
        weights.append(np.full(len(is_same), 1 / is_same.sum()))
    return fit_logistic(stacked(features), np.concatenate(labels), np.concatenate(weights), c=1.0)


def main() -> None:
    """The reports are read by judges that never saw them, and so err as a user's will."""
    gva, iraq = judge_without(("gva",)), judge_without(("guardian", "iraq"))
    corpora = [labelled("gva", gva), labelled("gva", gva, as_briefs=True), labelled("iraq", iraq)]
    model = fit_weights(corpora)
    MODEL_FILE.write_text(json.dumps(model._asdict(), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
