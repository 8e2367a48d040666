"""Released: the designs of Figure 2, the sweep and the curve. Notebook 3 has them on the page."""

from collections.abc import Iterable
from functools import partial

import pandas as pd

from eventlib._v01.naughton.scoring import pooled_scores, released, wide_table
from eventlib.study.effects import effects, select
from eventlib.study.naughton.label_models import ALPHAS, likelihood_ratio, mdi, weighted_by
from eventlib.study.naughton.labelling import score_strings
from eventlib.study.runners import Corpora, Trial, growing_trials


def _learners(training: list, alpha: float, max_states: int) -> dict:
    return {"mdi": mdi(training, alpha, max_states), "likelihood-ratio": likelihood_ratio(training)}


def string_losses(
    trials: Iterable[Trial], *, alpha: float, max_states: int, seed: int
) -> pd.DataFrame:
    losses = score_strings(
        trials, partial(_learners, alpha=alpha, max_states=max_states), seed=seed
    )
    return released(losses.drop(columns="states").rename(columns={"automaton": "method"}))


def loss_gaps(losses: pd.DataFrame) -> pd.DataFrame:
    by, scores = ["corpus", "algorithm"], losses.rename(columns={"article": "case"})
    gaps = effects(scores, "loss", by=by, of="strings", against="real", seed=0)
    gaps = gaps.join(select(scores, strings="real").groupby(by)["loss"].mean(), by)
    gaps = gaps.rename(columns={"loss": "real_loss", "method": "control", "value": "gap"})
    return gaps[[*by, "real_loss", "control", "gap", "low", "high"]]


def alpha_sweep(trials: Iterable[Trial], *, max_states: int) -> pd.DataFrame:
    def swept(training: list) -> dict:
        return {alpha: mdi(training, alpha, max_states) for alpha in ALPHAS}

    splits = list(trials)
    scores = pooled_scores(splits, lambda t: {a: weighted_by(m) for a, m in swept(t).items()})
    scores, losses = select(scores, k="best"), score_strings(splits, swept, seed=0)
    real = select(losses, strings="real").rename(columns={"automaton": "method"})
    sizes = real.groupby(["corpus", "method"], sort=False)["states"]
    sizes = sizes.agg(value="mean", low="min", high="max").reset_index().assign(measure="states")
    parts = [sizes, effects(real, "loss", seed=0), effects(scores, "f1", seed=0)]
    table = pd.concat(parts).sort_index(kind="stable").rename(columns={"method": "alpha"})
    return table[["corpus", "alpha", "measure", "value", "low", "high"]].reset_index(drop=True)


def learning_curve(corpora: Corpora, *, alpha: float, max_states: int, seed: int) -> pd.DataFrame:
    def methods(training: list) -> dict:
        return {n: weighted_by(a) for n, a in _learners(training, alpha, max_states).items()}

    shares = growing_trials(corpora, seed=seed).items()
    scores = pd.concat(pooled_scores(t, methods).assign(share=s) for s, t in shares)
    scores = scores.rename(columns={"method": "learner", "share": "method"})
    cell = ["corpus", "learner", "k"]
    table = wide_table(scores, cell, scores["method"].min()).rename(columns={"algorithm": "share"})
    return table[[*cell, "share", "f1", "low", "high", "gain", "gain_low", "gain_high"]]
