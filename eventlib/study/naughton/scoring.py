"""Score a clustering method on articles, and sum up the scores with intervals and tests.

Both of the paper's rules for k read the gold labels, and so does the setting "event": they are
oracles.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.clustering.similarity import cosine_matrix
from eventlib.documents import Article
from eventlib.evaluation.pairs import (
    PairCounts,
    count_events,
    count_overlapping_pairs,
    count_pairs,
)
from eventlib.evaluation.significance import Estimate, holm, mean_interval, permutation_p, stars
from eventlib.evaluation.splits import split_articles

SETTINGS = ("all", "event")
COUNTS = list(PairCounts._fields)
Corpora = Mapping[str, Sequence[Article]]
Method = Callable[..., Any]
"""Called with the cosines and ``members``; returns something with ``cut(k)``."""

cosines_of = cache(cosine_matrix)


class Trial(NamedTuple):
    corpus: str
    run: int
    training: list[Article]
    test: list[Article]


def trials(corpora: Corpora, *, seed: int, runs: int) -> Iterator[Trial]:
    """The 50:50 splits that every experiment shares."""
    for name, articles in corpora.items():
        for run in range(runs):
            yield Trial(name, run, *split_articles(articles, seed=seed, run=run))


def _gold_standard(article: Article, gold: str) -> tuple[int, Callable[..., PairCounts]]:
    """The number of events, and how to count a prediction's pairs."""
    if gold == "several events":
        extras = article.extra_events or [()] * len(article.gold)
        sets = [{first, *extra} - {0} for first, extra in zip(article.gold, extras, strict=True)]
        return len(set().union(*sets)), lambda events: count_overlapping_pairs(sets, events)
    labels = [event + 1 for event in article.gold] if gold == "X is a class" else article.gold
    return count_events(labels), lambda events: count_pairs(labels, events)


def oracle_k(
    article: Article, history: Any, *, gold: str = "first event"
) -> dict[str, tuple[int, PairCounts]]:
    """The correct k and the best k, each with its counts. Of equal F1, fewer wrong pairs win."""
    correct, count = _gold_standard(article, gold)
    by_k = {k: count(history.cut(k)) for k in range(1, max(len(history.members), 1) + 1)}
    correct = min(max(correct, 1), len(by_k))
    best = max(by_k, key=lambda k: (by_k[k].f1, -by_k[k].wrong))
    return {"correct": (correct, by_k[correct]), "best": (best, by_k[best])}


def oracle_scores(
    articles: Iterable[Article],
    method: Method,
    *,
    setting: str = "all",
    gold: str = "first event",
    **columns: Any,
) -> pd.DataFrame:
    """Two rows an article: its pair counts at the correct k and at the best k."""
    rows = []
    for article in articles:
        members = [i for i, event in enumerate(article.gold) if event or setting == "all"]
        history = method(cosines_of(article.sentences), members=members)
        for rule, (_, counts) in oracle_k(article, history, gold=gold).items():
            rows.append(score_row(article, counts, k=rule))
    return pd.DataFrame(rows).assign(setting=setting, **columns)


def score_row(article: Article, counts: PairCounts, **columns: Any) -> dict[str, Any]:
    """An article with no gold pair has no F1 of its own, but its wrong pairs are pooled."""
    f1 = counts.f1 if counts.right + counts.missed else np.nan
    return {"article": article.id, "group": article.group, **counts._asdict(), "f1": f1, **columns}


def mean_of(scores: pd.DataFrame, column: str = "f1") -> Estimate:
    known = scores.dropna(subset=column)
    return mean_interval(known[column], known["group"])


def differences(first: pd.DataFrame, second: pd.DataFrame, column: str = "f1") -> pd.DataFrame:
    """Each article's mean in ``first`` less that in ``second``: one row an article, whatever the
    number of splits that tested it."""
    means = [part.groupby(["group", "article"])[column].mean() for part in (first, second)]
    return (means[0] - means[1]).dropna().round(10).reset_index()


def paired_gain(first: pd.DataFrame, second: pd.DataFrame, column: str = "f1") -> Estimate:
    return mean_of(differences(first, second, column), column)


def summarise(
    scores: pd.DataFrame, cell: Sequence[str], *, against: str | None = "baseline"
) -> pd.DataFrame:
    """Mean F1 for each ``cell`` and algorithm, and its paired gain over the algorithm ``against``.

    Holm's correction spans all of one algorithm's cells.
    """
    rows = []
    for key, in_cell in scores.groupby(list(cell), sort=False):
        for algorithm, own in in_cell.groupby("algorithm", sort=False):
            by_article = own.groupby(["group", "article"])[["f1", *COUNTS]].mean().reset_index()
            pooled = PairCounts(*by_article[COUNTS].sum())
            row = dict(zip(cell, key, strict=True)) | {"algorithm": algorithm}
            row |= dict(zip(("f1", "low", "high"), mean_of(by_article), strict=True))
            row |= {
                "articles": by_article["f1"].count(),
                "pooled_precision": pooled.precision,
                "pooled_recall": pooled.recall,
                "pooled_f1": pooled.f1,
            }
            if against not in (None, algorithm):
                row |= _comparison(differences(own, in_cell[in_cell["algorithm"] == against]))
            rows.append(row)
    table = pd.DataFrame(rows)
    if "p" in table:
        table["p_holm"] = table.dropna(subset="p").groupby("algorithm")["p"].transform(holm)
        table["mark"] = table["p_holm"].map(stars)
    return table


def _comparison(gains: pd.DataFrame) -> dict[str, float]:
    return dict(zip(("gain", "gain_low", "gain_high"), mean_of(gains), strict=True)) | {
        "wins": (gains["f1"] > 0).sum(),
        "ties": (gains["f1"] == 0).sum(),
        "losses": (gains["f1"] < 0).sum(),
        "p": permutation_p(gains["f1"], gains["group"]),
    }
