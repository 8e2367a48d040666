"""What a corpus's labels look like, whatever method is run on them."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, groupby, pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import xlogy

from eventlib.clustering.labels import LABELS, label_string
from eventlib.documents import Article
from eventlib.metrics.pairs import count_pairs
from eventlib.study.effects import Pooled, effects_of
from eventlib.study.naughton import published
from eventlib.study.runners import Corpora

PERMUTATIONS = 2000
ADJACENCY = Pooled(
    "adjacency",
    ("near_same", "near", "far_same", "far"),
    lambda t: t[:, 0] / np.maximum(t[:, 1], 1) - t[:, 2] / np.maximum(t[:, 3], 1),
)
"""Of pairs of event sentences: the share of neighbours with one event, less that of the rest."""


def label_counts(corpora: Corpora) -> pd.DataFrame:
    """A row for each article: how often it has each label, and the columns of ``ADJACENCY``."""
    rows = []
    for corpus, articles in corpora.items():
        for article in articles:
            counts = dict.fromkeys([*LABELS, *ADJACENCY.columns], 0)
            counts |= Counter(label_string(article.gold))
            for first, second in combinations(np.flatnonzero(article.gold), 2):
                kind = "near" if second - first == 1 else "far"
                counts[kind] += 1
                counts[f"{kind}_same"] += article.gold[first] == article.gold[second]
            names = {"corpus": corpus, "method": "gold", "case": article.id, "group": article.group}
            rows.append(names | counts)
    return pd.DataFrame(rows)


def corpus_statistics(corpora: Corpora, *, seed: int = 0) -> pd.DataFrame:
    """Sizes and label shares, and how much likelier neighbours are to share an event."""
    rows: list[dict[str, Any]] = [{"corpus": "published", **published.CORPUS}]
    for name, articles in corpora.items():
        counts = label_counts({name: articles})
        labels, near = counts[list(LABELS)].sum(), effects_of(counts, ADJACENCY, seed=seed).iloc[0]
        several = sum(bool(extra) for a in articles for extra in a.extra_events or ())
        rows.append(
            {"corpus": name, "articles": len(articles)}
            | {"outlets": len({article.source for article in articles} - {None}) or None}
            | {"sentences": labels.sum() / len(articles), "events": labels["N"] / len(articles)}
            | {**labels / labels.sum(), "several_events": several / labels.sum()}
            | {"adjacency": near["value"], "low": near["low"], "high": near["high"]}
        )
    return pd.DataFrame(rows)


def unbroken_pair_share(articles: Iterable[Article]) -> float:
    """The share of gold pairs with no other event between them, which segments can hold."""
    within = total = 0
    for article in articles:
        events = list(filter(None, article.gold))
        runs = [run for run, (_, same) in enumerate(groupby(events), 1) for _ in same]
        counts = count_pairs(events, runs)
        within, total = within + counts.right, total + counts.right + counts.missed
    return within / total if total else np.nan


def outlet_differences(corpora: Corpora, *, least_articles: int, seed: int) -> pd.DataFrame:
    """Do outlets differ in their label bigrams? Outlets' names are permuted among articles.

    The statistic is the log-likelihood a sentence that one bigram model for each outlet gains over
    a common one. ``excess`` is what it has over its mean under permutation. The second test swaps
    only among articles in the same fifth by length, since outlets differ in length too.
    """
    rows = []
    for corpus, articles in corpora.items():
        sizes = Counter(article.source for article in articles if article.source)
        kept = [a for a in articles if a.source and sizes[a.source] >= least_articles]
        names, outlet = np.unique([str(article.source) for article in kept], return_inverse=True)
        if len(names) < 2:
            continue
        bigrams = np.array([_bigram_counts(article) for article in kept])
        by_length = np.argsort([len(article.sentences) for article in kept], kind="stable")
        for test, n_strata in (("any articles", 1), ("articles of like length", 5)):
            generator, null = np.random.default_rng(seed), np.empty(PERMUTATIONS)
            for index in range(PERMUTATIONS):
                swapped = outlet.copy()
                for stratum in np.array_split(by_length, n_strata):
                    swapped[stratum] = generator.permutation(outlet[stratum])
                null[index] = _gain_by_outlet(bigrams, swapped)
            observed = _gain_by_outlet(bigrams, outlet)
            low, high = observed - np.percentile(null, [97.5, 2.5])
            p = ((null >= observed - 1e-12).sum() + 1) / (PERMUTATIONS + 1)
            rows.append((corpus, len(names), len(kept), test, observed - null.mean(), low, high, p))
    columns = ["corpus", "outlets", "articles", "swapping", "excess", "low", "high", "p"]
    return pd.DataFrame(rows, columns=columns)


def _bigram_counts(article: Article) -> np.ndarray:
    counts = np.zeros((len(LABELS) + 1, len(LABELS)))
    for pair in pairwise([len(LABELS), *map(LABELS.index, label_string(article.gold))]):
        counts[pair] += 1
    return counts


def _gain_by_outlet(bigrams: np.ndarray, outlet: np.ndarray) -> float:
    def log_likelihood(counts: np.ndarray) -> float:
        totals = counts.sum(axis=-1)
        return xlogy(counts, counts).sum() - xlogy(totals, totals).sum()

    by_outlet = np.tensordot(np.eye(outlet.max() + 1)[outlet].T, bigrams, 1)
    return (log_likelihood(by_outlet) - log_likelihood(bigrams.sum(axis=0))) / bigrams.sum()
