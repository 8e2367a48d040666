"""The learned orderer against the other methods on the same cases, and against its own parts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.evaluation.orders import average_continuity, kendall_tau, reference_ranks
from eventlib.evaluation.significance import Estimate, bootstrap, mean_interval
from eventlib.ordering.baselines import by_position, chronologically, relative_position
from eventlib.study.learned_ordering.held_out import (
    Cases,
    Orders,
    ablated_orders,
    each_extract,
    learned_orders,
)
from eventlib.study.zhang.cases import METRICS, held_out_orders
from eventlib.study.zhang.effects import difference
from eventlib.study.zhang.table3 import mean_scores

LEARNED, POSITION, PEER_B, PEER_I = "learned", "position", "peer B", "peer I"
MEAN = "mean of sets"
TAU_MARGIN = 0.04
OPENING = "with the opening sentence"
KINDS = {
    (True, True): "one article, in its order",
    (True, False): "one article, reversed",
    (False, True): "two articles, in order of position",
    (False, False): "two articles, not in order of position",
}

Scores = Mapping[str, pd.DataFrame]


def method_orders(cases: Cases, *, folds: int, seed: int, runs: int) -> dict[str, list[Orders]]:
    """Each method's orders. The learned method's are repeated for ``runs`` draws of the folds."""
    if runs < 1:
        raise InputError(f"runs must be at least 1, not {runs}")
    sets = {name: [case.extract for case in members] for name, members in cases.items()}
    return {
        LEARNED: [learned_orders(cases, folds=folds, seed=seed + run) for run in range(runs)],
        POSITION: [[by_position(extract) for _, extract in each_extract(cases)]],
        PEER_B: [[chronologically(extract) for _, extract in each_extract(cases)]],
        PEER_I: [[order for part in held_out_orders(sets, seed=seed).values() for order in part]],
    }


def case_scores(cases: Cases, runs: Sequence[Orders]) -> pd.DataFrame:
    """A row for each case: ``corpus``, ``group``, and ``tau`` and ``ac`` as means over runs."""
    table = pd.DataFrame(
        [(name, extract.group) for name, extract in each_extract(cases)],
        columns=["corpus", "group"],
    )
    references = [extract.picks for _, extract in each_extract(cases)]
    return mean_scores(
        [
            table.assign(
                tau=list(map(kendall_tau, references, orders)),
                ac=list(map(average_continuity, references, orders)),
            )
            for orders in runs
        ]
    )


def summarise(scores: Scores, label: str, *, seed: int) -> pd.DataFrame:
    """Each table's means by set, and their unweighted mean, with intervals over topics."""
    rows = []
    for name, table in scores.items():
        for metric in METRICS:
            for corpus, part in table.groupby("corpus", sort=False):
                estimate = mean_interval(part[metric], part.group, seed=seed)
                rows.append((corpus, name, metric, len(part), *estimate))
            rows.append((MEAN, name, metric, len(table), *_mean_of_sets(table, metric, seed)))
    return pd.DataFrame(rows, columns=["corpus", label, "metric", "cases", "value", "low", "high"])


def _mean_of_sets(table: pd.DataFrame, metric: str, seed: int) -> Estimate:
    """Sets of one corpus share topics, so all sets are resampled together."""

    def mean_of_means(totals: np.ndarray) -> np.ndarray:
        sums, counts = np.hsplit(totals, 2)
        return (sums / np.maximum(counts, 1)).sum(axis=1) / (counts > 0).sum(axis=1)

    belongs = pd.get_dummies(table.corpus).to_numpy()
    counts = np.hstack([belongs * table[[metric]].to_numpy(), belongs])
    return bootstrap(counts, table.group, mean_of_means, seed=seed)


def gains(scores: Scores, *, seed: int) -> pd.DataFrame:
    """The learned method less each rival, paired by case."""
    rivals = (name for name in scores if name != LEARNED)
    paired = {rival: difference(scores[LEARNED], scores[rival]) for rival in rivals}
    return summarise(paired, "rival", seed=seed)


def target_table(gain: pd.DataFrame) -> pd.DataFrame:
    """The target's four conditions, each on a point estimate from :func:`gains`."""
    indexed = gain.set_index(["rival", "metric", "corpus"]).sort_index()[["value", "low", "high"]]
    taus = indexed.loc[POSITION, "tau"]
    mean, worst = taus.loc[MEAN], taus.drop(MEAN).sort_values("value").iloc[0]
    rows = [
        (f"mean τ at least {TAU_MARGIN} above position", *mean, mean.value >= TAU_MARGIN),
        (f"τ below position on no set (closest: {worst.name})", *worst, worst.value >= 0),
    ]
    for rival in (POSITION, PEER_I):
        continuity = indexed.loc[rival, "ac", MEAN]
        rows.append((f"mean AC above {rival}", *continuity, continuity.value > 0))
    return pd.DataFrame(rows, columns=["condition", "value", "low", "high", "met"])


def ablation(cases: Cases, *, folds: int, seed: int) -> pd.DataFrame:
    """The change in each score when a part is left out, under one draw of the folds."""
    whole = case_scores(cases, [learned_orders(cases, folds=folds, seed=seed)])
    changes = {
        part: difference(case_scores(cases, [orders]), whole)
        for part, orders in ablated_orders(cases, folds=folds, seed=seed).items()
    }
    return summarise(changes, "without", seed=seed)


def error_counts(cases: Cases, orders: Mapping[str, Sequence[Orders]]) -> pd.DataFrame:
    """For each set, method and kind of pair, the pairs and how many the first run inverts."""
    pairs: Counter[tuple[str, str, str]] = Counter()
    inverted = pairs.copy()
    for method, runs in orders.items():
        for (name, extract), order in zip(each_extract(cases), runs[0], strict=True):
            place = np.argsort(reference_ranks(extract.picks, order))
            for (i, first), (j, second) in combinations(enumerate(extract.picks), 2):
                key = name, method, _kind(extract, first, second) if i else OPENING
                pairs[key] += 1
                inverted[key] += int(place[i] > place[j])
    rows = [(*key, pairs[key], inverted[key]) for key in sorted(pairs)]
    return pd.DataFrame(rows, columns=["corpus", "method", "kind", "pairs", "inverted"])


def _kind(extract: Extract, first: Pick, second: Pick) -> str:
    """How the reference's order of a pair stands to the order of its sources."""
    agrees = relative_position(extract, first) < relative_position(extract, second)
    return KINDS[first[0] == second[0], agrees]
