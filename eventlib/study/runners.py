"""Run methods over cases. Each runner returns scores, as :mod:`eventlib.study.effects` reads them.

Methods come in a dictionary, by name. Where ``names`` has several columns, a key is a tuple.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.clustering.similarity import cosine_matrix
from eventlib.documents import Article, Extract, Pick
from eventlib.errors import InputError
from eventlib.metrics.oracles import has_gold_pair, in_setting
from eventlib.metrics.orders import average_continuity, kendall_tau
from eventlib.metrics.pairs import PairCounts, b_cubed, count_events, count_pairs
from eventlib.metrics.splits import assign_folds, split_articles
from eventlib.study.oracle_queue import OracleQueue

Corpora = Mapping[str, Sequence[Article]]
Methods = Callable[[list[Article]], Mapping[Any, Callable[..., Any]]]
B_CUBED = ("precise", "predicted", "recalled", "gold")


@cache
def cosines_of(sentences: tuple[str, ...]) -> np.ndarray:
    """:func:`cosine_matrix`, computed only once for an article."""
    return cosine_matrix(sentences)


class Trial(NamedTuple):
    """One split of a corpus into the articles that train and those that test."""

    corpus: str
    run: int
    training: list[Article]
    test: list[Article]


def trials(corpora: Corpora, *, seed: int, runs: int) -> Iterator[Trial]:
    """The 50:50 splits, by topic, that every clustering experiment shares."""
    if runs < 1:
        raise InputError(f"runs must be at least 1, not {runs}")
    for name, articles in corpora.items():
        for run in range(runs):
            yield Trial(name, run, *split_articles(articles, seed=seed, run=run))


def growing_trials(corpora: Corpora, *, seed: int) -> dict[float, list[Trial]]:
    """Splits by the share that trains. Each tenth of the topics is tested with the next one to nine
    as training, so every share is scored on the same articles."""
    by_share: dict[float, list[Trial]] = {}
    for name, articles in corpora.items():
        folds = min(10, len({article.group for article in articles}))
        fold_of = assign_folds((article.group for article in articles), folds=folds, seed=seed)
        for fold, size in product(range(folds), range(1, folds)):
            training = [a for a in articles if 0 < (fold_of[a.group] - fold) % folds <= size]
            test = [a for a in articles if fold_of[a.group] == fold]
            by_share.setdefault(size / folds, []).append(Trial(name, fold, training, test))
    return by_share


def _f1_of_article(counts: PairCounts) -> float:
    return counts.f1 if counts.right + counts.missed else np.nan


def pair_scores(article: Article, counts: PairCounts) -> dict[str, Any]:
    """An article with no gold pair has no F1 of its own, but its wrong pairs are pooled."""
    case = {"case": article.id, "group": article.group}
    return {**case, **counts._asdict(), "f1": _f1_of_article(counts)}


def _columns(names: Sequence[str], key: Any) -> dict[str, Any]:
    return dict(zip(names, key if len(names) > 1 else [key], strict=True))


def score_at_oracle_k(
    splits: Iterable[Trial],
    methods: Methods,
    *,
    names: Sequence[str] = ("method",),
    settings: Sequence[str] = ("all",),
    gold: str = "first event",
    similarity: Callable[[tuple[str, ...]], np.ndarray] = cosines_of,
    pooled: bool = False,
) -> pd.DataFrame:
    """Naughton's evaluation: two rows a test article, at the correct ``k`` and at the best.

    ``methods(training)`` gives the methods. Each is called as ``method(similarities, members=...)``
    and returns something with ``cut(k)``. In the setting "compact", training is compacted too.
    ``distinct`` counts the gold labels of the clustered sentences, "no event" included. Only with
    ``pooled`` are there pair counts, and rows for the articles that have no gold pair.
    """
    queue, asked = OracleQueue(gold), []
    as_set = cache(in_setting)
    for setting, (corpus, run, training, test) in product(settings, splits):
        fitted = methods([as_set(article, setting)[0] for article in training])
        keys = [tuple(_columns(names, key).values()) for key in fitted]
        scored = [article for article in test if pooled or has_gold_pair(article, gold)] or test
        for article, members in (as_set(article, setting) for article in scored):
            links, labels = similarity(article.sentences), {article.gold[i] for i in members}
            about = corpus, run, setting, len(labels - {0}), len(labels)
            for key, method in zip(keys, fitted.values(), strict=True):
                asked.append((about + key, article, queue.cuts(article, method, links, members)))
    queue.run()
    rows = [
        (*cell, k, article.id, article.group, *counts, _f1_of_article(counts))
        for cell, article, cuts in asked
        for k, (_, counts) in cuts.items()
    ]
    columns = ["corpus", "run", "setting", "events", "distinct", *names, "k", "case", "group"]
    table = pd.DataFrame(rows, columns=[*columns, *PairCounts._fields, "f1"])
    return table.drop(columns=[] if pooled else list(PairCounts._fields))


def score_clusterers(
    splits: Iterable[Trial], methods: Methods, *, names: Sequence[str] = ("method",)
) -> pd.DataFrame:
    """A row for each test article and method. ``methods(training)[name](article)`` gives events.

    A method gets the article with its labels, so one that reads them must be named an oracle.
    """
    return pd.DataFrame(
        {"corpus": corpus, "run": run}
        | _columns(names, key)
        | event_scores(article, group(article))
        for corpus, run, training, test in splits
        for key, group in methods(training).items()
        for article in test
    )


def event_scores(article: Article, events: Sequence[int]) -> dict[str, Any]:
    """Pair counts, B-cubed sums and the error in the number of events."""
    return (
        pair_scores(article, count_pairs(article.gold, events))
        | dict(zip(B_CUBED, b_cubed(article.gold, events), strict=True))
        | {"k_error": abs(count_events(events) - count_events(article.gold))}
    )


def score_orderers(
    cases: Sequence[Any],
    methods: Mapping[Any, Callable[[Any, int], Sequence[Pick]]],
    *,
    seeds: Iterable[int],
    names: Sequence[str] = ("method",),
) -> pd.DataFrame:
    """A row for each method, seed and case. A case has a ``corpus`` and an ``extract``, and
    ``method(case, seed)`` gives its picks in order."""
    if not (seeds := list(seeds)):
        raise InputError("runs must be at least 1")
    return pd.DataFrame(
        {"corpus": case.corpus, **_columns(names, key), "seed": seed}
        | order_scores(case.extract, order(case, seed))
        for key, order in methods.items()
        for seed in seeds
        for case in cases
    )


def order_scores(extract: Extract, order: Sequence[Pick]) -> dict[str, Any]:
    """Kendall's tau and average continuity of one order."""
    tau, ac = kendall_tau(extract.picks, order), average_continuity(extract.picks, order)
    return {"case": extract.id, "group": extract.group, "tau": tau, "ac": ac}


def across_seeds(
    experiment: Callable[[int], pd.DataFrame | Mapping[str, Any]],
    seeds: Iterable[int],
    finding: Callable[[pd.DataFrame], str] | None = None,
) -> pd.DataFrame:
    """Run ``experiment(seed)`` under each seed, and stack what it returns, with a column ``seed``.

    The experiment returns a table of effects, or a dictionary that makes one row. ``finding``
    puts one seed's table into words, which fill a column ``finding``. Give the result to
    :func:`claim` as ``repeats``, or to :func:`wording.under_seeds` for a sentence.

    >>> across_seeds(lambda seed: {"finding": "even" if seed % 2 == 0 else "odd"}, [1, 2])
       seed finding
    0     1     odd
    1     2    even
    """
    tables = []
    for seed in seeds:
        found = experiment(seed)
        if isinstance(found, pd.DataFrame):
            table = found.assign(seed=seed)
        else:
            table = pd.DataFrame([{"seed": seed, **found}])
        tables.append(table.assign(finding=finding(table)) if finding else table)
    if not tables:
        return pd.DataFrame(columns=["seed", "finding"])
    return pd.concat(tables, ignore_index=True)
