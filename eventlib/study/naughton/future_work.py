"""The four things that the paper leaves to future work."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, product
from statistics import fmean

import numpy as np
import pandas as pd
from scipy.special import xlogy

from eventlib.clustering import controls
from eventlib.clustering.agglomerate import History, agglomerate
from eventlib.clustering.choose_k import fit_event_rate
from eventlib.clustering.labels import LABELS, label_string
from eventlib.documents import Article
from eventlib.evaluation.pairs import count_events, count_pairs
from eventlib.study.naughton import label_models
from eventlib.study.naughton.label_models import label_strings, weighted_by
from eventlib.study.naughton.scoring import (
    SETTINGS,
    Corpora,
    Method,
    Trial,
    cosines_of,
    mean_of,
    oracle_scores,
    paired_gain,
    score_row,
    summarise,
)

MEAN_K, LENGTH_K, THRESHOLD_K, ORACLE_K = (
    "training mean",
    "from length",
    "cosine threshold",
    "correct k (oracle)",
)
THRESHOLDS = (0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4)
PERMUTATIONS = 2000


def estimated_k(trials: Iterable[Trial]) -> pd.DataFrame:
    """Plain average link over all sentences, stopped by rules fitted on the training half.

    ``error`` is the mean absolute error in k; gains are over always guessing the training mean.
    """
    rows = []
    for corpus, _, training, test in trials:
        rate, threshold = fit_event_rate(label_strings(training)), _best_threshold(training)
        mean = round(fmean(count_events(article.gold) for article in training))
        for article in test:
            history, correct = _plain(article), count_events(article.gold)
            guesses = {
                MEAN_K: mean,
                LENGTH_K: rate.k(len(article.sentences)),
                THRESHOLD_K: history.k_at(threshold),
                ORACLE_K: correct,
            }
            for rule, k in guesses.items():
                counts = count_pairs(article.gold, history.cut(k))
                error = abs(k - correct)
                rows.append(score_row(article, counts, corpus=corpus, algorithm=rule, error=error))
    scores = pd.DataFrame(rows)
    table = summarise(scores, ["corpus"], against=MEAN_K)
    parts = dict(list(scores.groupby(["corpus", "algorithm"])))
    errors = [
        (
            mean_of(parts[corpus, rule], "error").value,
            *paired_gain(parts[corpus, MEAN_K], parts[corpus, rule], "error"),
        )
        for corpus, rule in zip(table["corpus"], table["algorithm"], strict=True)
    ]
    table[["error", "error_saved", "saved_low", "saved_high"]] = errors
    return table


def _plain(article: Article) -> History:
    return agglomerate(cosines_of(article.sentences))


def _best_threshold(training: Sequence[Article]) -> float:
    histories = [(article.gold, _plain(article)) for article in training]
    return max(
        THRESHOLDS,
        key=lambda at: sum(count_pairs(gold, h.cut(h.k_at(at))).f1 for gold, h in histories),
    )


def segmentation(corpora: Corpora) -> pd.DataFrame:
    """Segmenting against clustering. Neither learns anything, so every article is scored."""
    methods: dict[str, Method] = {"baseline": agglomerate, "segmentation": controls.segments}
    scores = pd.concat(
        oracle_scores(articles, method, setting=setting, corpus=corpus, algorithm=name)
        for (corpus, articles), setting in product(corpora.items(), SETTINGS)
        for name, method in methods.items()
    )
    return summarise(scores, ("corpus", "setting", "k"))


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


def several_events(trials: Iterable[Trial], *, alpha: float, max_states: int) -> pd.DataFrame:
    """Average link, setting "all", scored by each sentence's first event and by all its events."""
    parts = []
    for corpus, _, training, test in trials:
        automata = {
            "baseline": None,
            "mdi": label_models.mdi(training, alpha, max_states),
            "likelihood-ratio": label_models.likelihood_ratio(training),
        }
        for gold, name in product(("first event", "several events"), automata):
            method = weighted_by(automata[name])
            parts.append(
                oracle_scores(test, method, gold=gold, scoring=gold, corpus=corpus, algorithm=name)
            )
    return summarise(pd.concat(parts), ("corpus", "scoring", "k"))
