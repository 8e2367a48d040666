"""What the automaton learns: Figure 2, the sweep over alpha and the learning curve."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from eventlib.clustering.labels import LABELS, label_string
from eventlib.evaluation.splits import assign_folds
from eventlib.study.naughton import label_models
from eventlib.study.naughton.label_models import ALPHAS, weighted_by
from eventlib.study.naughton.scoring import (
    Corpora,
    Trial,
    mean_of,
    oracle_scores,
    paired_gain,
    summarise,
)

CONTROLS = ("shuffled", "random")


def string_losses(
    trials: Iterable[Trial], *, alpha: float, max_states: int, seed: int
) -> pd.DataFrame:
    """Minus the log probability of each test string, of it shuffled, and of a uniformly random
    string of its length."""
    rows = []
    for corpus, run, training, test in trials:
        generator = np.random.default_rng([seed, run])
        automata = {
            "mdi": label_models.mdi(training, alpha, max_states),
            "likelihood-ratio": label_models.likelihood_ratio(training),
        }
        for article in test:
            real = list(label_string(article.gold))
            strings = {
                "real": real,
                "shuffled": generator.permutation(real).tolist(),
                "random": generator.choice(list(LABELS), len(real)).tolist(),
            }
            rows += [
                {"corpus": corpus, "run": run, "article": article.id, "group": article.group}
                | {"algorithm": name, "strings": kind, "loss": -automaton.log_prob(string)}
                for name, automaton in automata.items()
                for kind, string in strings.items()
            ]
    return pd.DataFrame(rows)


def loss_gaps(losses: pd.DataFrame) -> pd.DataFrame:
    """How many nats less likely a control string is than the real one."""
    rows = []
    for (corpus, algorithm), part in losses.groupby(["corpus", "algorithm"], sort=False):
        real = part[part["strings"] == "real"]
        for control in CONTROLS:
            gap = paired_gain(part[part["strings"] == control], real, "loss")
            rows.append((corpus, algorithm, real["loss"].mean(), control, *gap))
    columns = ["corpus", "algorithm", "real_loss", "control", "gap", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def alpha_sweep(trials: Iterable[Trial], *, max_states: int) -> pd.DataFrame:
    """States, held-out loss and average-link F1 at the best k. Nothing is chosen from this."""
    parts = []
    for corpus, _, training, test in trials:
        for alpha in ALPHAS:
            automaton = label_models.mdi(training, alpha, max_states)
            scores = oracle_scores(test, weighted_by(automaton), corpus=corpus, alpha=alpha)
            losses = [-automaton.log_prob(label_string(article.gold)) for article in test]
            parts.append(scores[scores["k"] == "best"].assign(loss=losses, n=automaton.n_states))
    rows = []
    for key, part in pd.concat(parts).groupby(["corpus", "alpha"], sort=False):
        # Splits overlap, so the states get their range and no interval.
        rows.append((*key, "states", part["n"].mean(), part["n"].min(), part["n"].max()))
        rows += [(*key, measure, *mean_of(part, measure)) for measure in ("loss", "f1")]
    return pd.DataFrame(rows, columns=["corpus", "alpha", "measure", "value", "low", "high"])


def learning_curve(corpora: Corpora, *, alpha: float, max_states: int, seed: int) -> pd.DataFrame:
    """Average link, setting "all". Each tenth is tested with the next one to nine as training, so
    every share is scored on the same articles. ``gain`` is over the smallest share."""
    tables = []
    for corpus, articles in corpora.items():
        folds = min(10, len({article.group for article in articles}))
        fold_of = assign_folds((article.group for article in articles), folds=folds, seed=seed)
        parts = []
        for fold in range(folds):
            ahead = [(fold_of[article.group] - fold) % folds for article in articles]
            test = [article for article, steps in zip(articles, ahead, strict=True) if not steps]
            for size in range(1, folds):
                training = [
                    a for a, steps in zip(articles, ahead, strict=True) if 0 < steps <= size
                ]
                automata = {
                    "mdi": label_models.mdi(training, alpha, max_states),
                    "likelihood-ratio": label_models.likelihood_ratio(training),
                }
                parts += [
                    oracle_scores(test, weighted_by(automaton), learner=name, algorithm=str(size))
                    for name, automaton in automata.items()
                ]
        table = summarise(
            pd.concat(parts).assign(corpus=corpus), ("corpus", "learner", "k"), against="1"
        )
        table.insert(3, "share", table["algorithm"].astype(int) / folds)
        tables.append(table)
    columns = ["corpus", "learner", "k", "share", "f1", "low", "high"]
    return pd.concat(tables).reindex(columns=[*columns, "gain", "gain_low", "gain_high"])
