"""Table 3: every peer's scores, their tests against peer I, and the power of those tests."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from eventlib.errors import InputError
from eventlib.evaluation.significance import bootstrap, holm, mean_interval, permutation_p
from eventlib.ordering.baselines import by_position
from eventlib.ordering.peers import PEERS
from eventlib.study.zhang import published
from eventlib.study.zhang.cases import METRICS, Case, score_orders, score_peer
from eventlib.study.zhang.effects import difference, mean_effects, stack

POSITION = "position"
LEVEL, POWER = 0.05, 0.8

PeerScores = Mapping[str, pd.DataFrame]


def mean_scores(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Case by case, the mean of several tables of scores."""
    means = {metric: np.mean([table[metric] for table in tables], axis=0) for metric in METRICS}
    return tables[0].assign(**means)


def score_peers(cases: Sequence[Case], *, seed: int, runs: int) -> PeerScores:
    """The scores of A to I and of relative position, each case's averaged over ``runs`` seeds.

    One seed moves a peer's mean by more than the gaps between peers that the paper reports.
    """
    if runs < 1:
        raise InputError(f"runs must be at least 1, not {runs}")
    seeds = range(seed * runs, (seed + 1) * runs)
    scores = {
        peer: mean_scores([score_peer(cases, peer, seed=each) for each in seeds]) for peer in PEERS
    }
    return scores | {POSITION: score_orders(cases, [by_position(case.extract) for case in cases])}


def t_test(differences: ArrayLike) -> float:
    """The two-tailed p of a paired t-test; 1 if no case differs, or there is only one."""
    values = np.asarray(differences, dtype=float)
    if len(values) < 2 or np.allclose(values, values[0]):
        return float(len(values) < 2 or np.allclose(values, 0))
    return float(stats.ttest_1samp(values, 0).pvalue)


def table3(scores: PeerScores, *, seed: int) -> pd.DataFrame:
    """A row for each set and peer.

    ``*_p`` is the paper's t-test against peer I, over cases. ``*_p_holm`` flips whole topics
    instead, and has Holm's correction over all the tests on one corpus.
    """
    rows = []
    for corpus, full in scores["I"].groupby("corpus", sort=False):
        for peer, table in scores.items():
            own = table.loc[full.index]
            row = {"corpus": corpus, "peer": peer, "cases": len(own), "topics": own.group.nunique()}
            for metric in METRICS:
                estimate = mean_interval(own[metric], own.group, seed=seed)
                row |= zip((metric, f"{metric}_low", f"{metric}_high"), estimate, strict=True)
                row[f"published_{metric}"] = published.score(
                    peer, published.length_of(corpus), metric
                )
                if peer != "I":
                    gaps = full[metric] - own[metric]
                    row[f"{metric}_p"] = t_test(gaps)
                    row[f"{metric}_p_holm"] = permutation_p(gaps, own.group, seed=seed)
            rows.append(row)
    result = pd.DataFrame(rows)
    corrected = [f"{metric}_p_holm" for metric in METRICS]
    tested = result[result.peer != "I"]
    for _, part in tested.groupby(tested.corpus.map(published.family_of)):
        result.loc[part.index, corrected] = holm(part[corrected].to_numpy().ravel()).reshape(-1, 2)
    return result


def gaps_from_full_model(scores: PeerScores, *, seed: int) -> pd.DataFrame:
    """Peer I less each other peer, paired by case."""
    return stack(
        mean_effects(difference(scores["I"], table), peer, seed=seed)
        for peer, table in scores.items()
        if peer != "I"
    )


def cases_needed(gap: float, deviation: ArrayLike) -> np.ndarray:
    """Cases for a two-tailed paired t-test to find ``gap``, by the corrected normal formula.

    >>> int(cases_needed(0.5, 1.0))
    34
    """
    critical, margin = stats.norm.ppf([1 - LEVEL / 2, POWER])
    return np.ceil(((critical + margin) * np.asarray(deviation) / gap) ** 2 + critical**2 / 2)


def power_table(scores: PeerScores, *, seed: int) -> pd.DataFrame:
    """The cases needed to find each published gap, if paired differences spread as ours do.

    A set of neither published length is set against the 200-word figures.
    """

    def deviation(totals: np.ndarray) -> np.ndarray:
        count, total, squares = totals.T
        return np.sqrt(np.maximum(squares - total**2 / count, 0) / np.maximum(count - 1, 1))

    rows = []
    for peer in "BCDEFGH":
        for corpus, part in difference(scores["I"], scores[peer]).groupby("corpus", sort=False):
            length = published.length_of(corpus) or "200"
            for metric in METRICS:
                gap = published.score("I", length, metric) - published.score(peer, length, metric)
                moments = part[[metric]].to_numpy() ** [0, 1, 2]
                spread = bootstrap(moments, part.group, deviation, seed=seed)
                marked = "*" in (published.printed(peer, length, metric) or "")
                rows.append(
                    (corpus, peer, metric, gap, marked, published.CASES[length], spread.value)
                    + tuple(cases_needed(gap, spread))
                )
    names = "corpus peer metric published_gap published_significant published_cases deviation"
    return pd.DataFrame(rows, columns=[*names.split(), "cases_needed", "low", "high"])
