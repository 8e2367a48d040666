"""How good is the TF-IDF rule that builds the ECB+ cases? SPARK has human alignments to tell."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from eventlib.corpora.sources import source_folder
from eventlib.corpora.spark import read_spark
from eventlib.metrics.orders import kendall_tau
from eventlib.metrics.significance import bootstrap
from eventlib.study.effects import effects_of
from eventlib.study.zhang.cases import Case, prepare_cases
from eventlib.study.zhang.conditions import by_method, tidy

ALL_PEERS, MODELS = "rank agreement, all peers", "rank agreement, C to I"
PRECISION, RECALL = "rule's sentences that people chose", "people's sentences that the rule chose"
QUALITIES = PRECISION, RECALL, "τ of the shared sentences"
_COLUMNS = ["corpus", "measure", "cases", "value", "low", "high"]


class Twins(NamedTuple):
    """The same summaries in the same order, aligned by people and by the rule."""

    people: list[Case]
    rule: list[Case]


def spark_twins(cases: Sequence[Case], *, verbs: str) -> Twins:
    """The SPARK cases among ``cases`` that are still multi-document when the rule aligns them."""
    by_people = {case.extract.id: case for case in cases}
    rebuilt = {
        name: [extract for extract in extracts if extract.id in by_people]
        for name, extracts in read_spark(source_folder("spark"), by_rule=True).items()
    }
    rule = prepare_cases(rebuilt, verbs=verbs, event_terms=cases[0].event_terms)
    return Twins([by_people[case.extract.id] for case in rule], rule)


def alignment_quality(twins: Twins, *, seed: int) -> pd.DataFrame:
    """Mean precision and recall of the rule's sentences, and tau over those that both chose."""
    rows = []
    for people, rule in zip(*twins, strict=True):
        theirs, ours = people.extract.picks, rule.extract.picks
        shared = [pick for pick in theirs if pick in ours]
        tau = kendall_tau(shared, sorted(shared, key=ours.index)) if len(shared) > 1 else np.nan
        shares = len(shared) / len(ours), len(shared) / len(theirs)
        rows.append((people.corpus, people.extract.group, *shares, tau))
    scores = tidy({"rule": pd.DataFrame(rows, columns=["corpus", "group", *QUALITIES])})
    return effects_of(scores, *QUALITIES, seed=seed)[_COLUMNS]


def rank_agreement(by_people: pd.DataFrame, by_rule: pd.DataFrame, *, seed: int) -> pd.DataFrame:
    """Kendall's tau between the two rankings of the peers by their mean tau."""

    def agreement(totals: np.ndarray) -> np.ndarray:
        first, second = (np.sign(x[:, :, None] - x[:, None]) for x in np.hsplit(totals, 2))
        count = first.shape[1]
        return (first * second).sum(axis=(1, 2)) / (count * (count - 1))

    people, rule, rows = by_method(by_people), by_method(by_rule), []
    for corpus, part in people["I"].groupby("corpus", sort=False):
        for measure, peers in (ALL_PEERS, list(people)), (MODELS, list("CDEFGHI")):
            taus = [scores[peer].tau[part.index] for scores in (people, rule) for peer in peers]
            estimate = bootstrap(np.column_stack(taus), part.group, agreement, seed=seed)
            rows.append((corpus, measure, len(part), *estimate))
    return pd.DataFrame(rows, columns=_COLUMNS)
