"""Table 1: as published, under other readings, and beside controls that the paper lacks."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.automata import Automaton
from eventlib.clustering import controls
from eventlib.clustering.agglomerate import LINKAGES
from eventlib.clustering.labels import LABELS
from eventlib.evaluation.significance import bootstrap
from eventlib.study.naughton import label_models, published
from eventlib.study.naughton.label_models import label_strings, weighted_by
from eventlib.study.naughton.scoring import SETTINGS, Corpora, Trial, oracle_scores, summarise

CELL = ("corpus", "setting", "k", "linkage")
# name: (options of the clusterer, the gold standard)
READINGS: dict[str, tuple[dict[str, Any], str]] = {
    "a lone sentence reads as X": ({"singleton_is_x": True}, "first event"),
    "gold X is one class": ({}, "X is a class"),
    "cosine floor 0.01": ({"floor": 0.01}, "first event"),
}


class Fitted(NamedTuple):
    """A split, and what was learned from its training half."""

    trial: Trial
    automata: dict[str, Automaton | None]
    chosen_alpha: float


def corpus_statistics(corpora: Corpora) -> pd.DataFrame:
    """Sizes and label shares, and how much likelier neighbours are to share an event."""
    rows: list[dict[str, Any]] = [{"corpus": "published", **published.CORPUS}]
    for name, articles in corpora.items():
        labels = "".join(label_strings(articles))
        several = sum(bool(extra) for a in articles for extra in a.extra_events or ())
        adjacency = bootstrap(
            [_sharing_counts(article.gold) for article in articles],
            [article.group for article in articles],
            lambda t: t[:, 0] / np.maximum(t[:, 1], 1) - t[:, 2] / np.maximum(t[:, 3], 1),
        )
        rows.append(
            {
                "corpus": name,
                "articles": len(articles),
                "outlets": len({article.source for article in articles} - {None}) or None,
                "sentences": len(labels) / len(articles),
                "events": labels.count("N") / len(articles),
                **{label: labels.count(label) / len(labels) for label in LABELS},
                "several_events": several / len(labels),
                **dict(zip(("adjacency", "low", "high"), adjacency, strict=True)),
            }
        )
    return pd.DataFrame(rows)


def _sharing_counts(events: tuple[int, ...]) -> list[int]:
    """Of pairs of event sentences: neighbours that share an event, neighbours, and the same for
    the rest."""
    counts = [0, 0, 0, 0]
    for first, second in combinations(np.flatnonzero(events), 2):
        column = 0 if second - first == 1 else 2
        counts[column] += events[first] == events[second]
        counts[column + 1] += 1
    return counts


def fit_automata(
    trials: Iterable[Trial], *, alpha: float, max_states: int, seed: int
) -> list[Fitted]:
    fitted = []
    for trial in trials:
        chosen = label_models.choose_alpha(trial.training, seed=seed, max_states=max_states)
        automata = {
            "baseline": None,
            "mdi": label_models.mdi(trial.training, alpha, max_states),
            "mdi-tuned": label_models.mdi(trial.training, chosen, max_states),
            "likelihood-ratio": label_models.likelihood_ratio(trial.training),
        }
        fitted.append(Fitted(trial, automata, chosen))
    return fitted


def automaton_sizes(fitted: Iterable[Fitted]) -> pd.DataFrame:
    return pd.DataFrame(
        {"corpus": trial.corpus, "run": trial.run, "chosen_alpha": alpha}
        | {name: automaton.n_states for name, automaton in automata.items() if automaton}
        for trial, automata, alpha in fitted
    )


def _scores(
    fitted: Iterable[Fitted], setting: str, gold: str, algorithms: Iterable[str], **options: Any
) -> Iterator[pd.DataFrame]:
    for (trial, automata, _), algorithm, linkage in product(fitted, algorithms, LINKAGES):
        yield oracle_scores(
            trial.test,
            weighted_by(automata[algorithm], linkage=linkage, **options),
            setting=setting,
            gold=gold,
            corpus=trial.corpus,
            algorithm=algorithm,
            linkage=linkage,
        )


def table1_scores(fitted: list[Fitted]) -> pd.DataFrame:
    """A row for each test article in each split, setting, algorithm, linkage and rule for k."""
    algorithms = fitted[0].automata
    return pd.concat(
        part for setting in SETTINGS for part in _scores(fitted, setting, "first event", algorithms)
    )


def table1(scores: pd.DataFrame) -> pd.DataFrame:
    table = summarise(scores, CELL)
    keys = zip(table["algorithm"], table["k"], table["linkage"], strict=True)
    table.insert(table.columns.get_loc("f1"), "published", [published.F1.get(k) for k in keys])
    return table


def alternative_readings(fitted: list[Fitted]) -> pd.DataFrame:
    """Table 1's setting "all" again, changing one reading at a time."""
    algorithms = ("baseline", "mdi", "likelihood-ratio")
    scores = pd.concat(
        part.assign(reading=reading)
        for reading, (options, gold) in READINGS.items()
        for part in _scores(fitted, "all", gold, algorithms, **options)
    )
    return summarise(scores, ("reading", *CELL))


def against_controls(fitted: list[Fitted], scores: pd.DataFrame) -> pd.DataFrame:
    """Average link. ``gain`` is each method's F1 less the likelihood-ratio automaton's."""
    parts = [scores[scores["linkage"] == "average"]]
    for (trial, _, _), setting in product(fitted, SETTINGS):
        methods = {
            "one cluster": controls.one_cluster,
            "equal blocks": controls.equal_blocks,
            "distance penalty": controls.distance_penalised,
            "unigram": weighted_by(label_models.ngram(trial.training, 1)),
            "bigram": weighted_by(label_models.ngram(trial.training, 2)),
        }
        parts += [
            oracle_scores(trial.test, method, setting=setting, corpus=trial.corpus, algorithm=name)
            for name, method in methods.items()
        ]
    return summarise(pd.concat(parts), CELL[:3], against="likelihood-ratio")
