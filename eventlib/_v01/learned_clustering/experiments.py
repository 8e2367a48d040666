"""What release 0.1.0's notebooks call in ``study.learned_clustering.experiments``."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.learned.fit_decoder import fit_decoder
from eventlib.documents import Article
from eventlib.evaluation.oracles import oracle_cuts
from eventlib.study.effects import POOLED_F1, effects
from eventlib.study.learned_clustering.experiments import (
    ABOUT,
    B_CUBED_F1,
    BEST_ORACLE,
    LEARNED,
    Trained,
    events_by,
    score_each,
)
from eventlib.study.runners import cosines_of


def score_methods(trained: Sequence[Trained], *, about: str = "") -> pd.DataFrame:
    def at_best_k(article: Article) -> Sequence[int]:
        history = agglomerate(cosines_of(article.sentences))
        return history.cut(oracle_cuts(article, history)["best"][0])

    def methods(one: Trained) -> dict[str, Any]:
        found = {LEARNED: events_by(one.model), BEST_ORACLE: at_best_k}
        for group in ("triggers", "n-grams", "position", "overlap", "mentions", "cues"):
            decoder = fit_decoder(one.readings, without=[group], quick=True)
            found[f"without {group}"] = events_by(replace(one.model, decoder=decoder))
        for trial, model, *_ in trained:
            if trial.run == one.trial.run and trial.corpus != one.trial.corpus:
                found[f"{trial.corpus} model"] = events_by(model)
                if words := about or ABOUT.get(one.trial.corpus):
                    found[f"{trial.corpus} model with --about"] = events_by(model, words)
        return found

    return score_each(trained, methods)


def summarise(scores: pd.DataFrame, *, against: str) -> pd.DataFrame:
    """A row for each corpus and method. ``gain`` is in pooled F1, over the method ``against``."""
    of = partial(effects, scores, seed=0)
    parts = {"f1": of(POOLED_F1), "gain": of(POOLED_F1, against=against)}
    parts |= {"b_cubed": of(B_CUBED_F1), "k_error": of("k_error")}
    columns = []
    for name, part in parts.items():
        names = [name, "low", "high"] if name == "f1" else [name, f"{name}_low", f"{name}_high"]
        estimates = part.set_index(["corpus", "method"])[["value", "low", "high"]]
        columns.append(estimates.set_axis(names, axis=1))
    table = pd.concat(columns, axis=1)
    return table.fillna({name: 0 for name in table if name.startswith("gain")}).reset_index()
