"""Released: Table 1's design, fixed. Notebook 2 has it on the page."""

from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from eventlib._v01.naughton.scoring import pooled_scores, released, tidy, wide_table
from eventlib.automata import Automaton
from eventlib.clustering import controls
from eventlib.clustering.agglomerate import LINKAGES
from eventlib.study.naughton import published
from eventlib.study.naughton.label_models import (
    choose_alpha,
    likelihood_ratio,
    mdi,
    ngram,
    weighted_by,
)
from eventlib.study.naughton.labelling import corpus_statistics as corpus_statistics
from eventlib.study.runners import Trial

CELL, SETTINGS = ("corpus", "setting", "k", "linkage"), ("all", "event")


class Fitted(NamedTuple):
    trial: Trial
    automata: dict[str, Automaton | None]
    chosen_alpha: float


def fit_automata(
    trials: Iterable[Trial], *, alpha: float, max_states: int, seed: int
) -> list[Fitted]:
    def fit(trial: Trial) -> Fitted:
        chosen = choose_alpha(trial.training, seed=seed, max_states=max_states)
        given, tuned = (mdi(trial.training, each, max_states) for each in (alpha, chosen))
        automata = {"baseline": None, "mdi": given, "mdi-tuned": tuned}
        return Fitted(
            trial, automata | {"likelihood-ratio": likelihood_ratio(trial.training)}, chosen
        )

    return list(map(fit, trials))


def automaton_sizes(fitted: Iterable[Fitted]) -> pd.DataFrame:
    return pd.DataFrame(
        {"corpus": trial.corpus, "run": trial.run, "chosen_alpha": alpha}
        | {name: automaton.n_states for name, automaton in automata.items() if automaton}
        for trial, automata, alpha in fitted
    )


def _scores(fitted: list[Fitted], setting: str, gold: str, **options: Any) -> pd.DataFrame:
    def score(trial: Trial, automata: dict, _: float) -> pd.DataFrame:
        cells = product(automata, LINKAGES)
        methods = {
            (a, link): weighted_by(automata[a], linkage=link, **options) for a, link in cells
        }
        names = ("method", "linkage")
        return pooled_scores([trial], lambda _: methods, names=names, settings=[setting], gold=gold)

    return pd.concat(score(*each) for each in fitted)


def table1_scores(fitted: list[Fitted]) -> pd.DataFrame:
    return released(pd.concat(_scores(fitted, setting, "first event") for setting in SETTINGS))


def table1(scores: pd.DataFrame) -> pd.DataFrame:
    table = wide_table(scores, CELL)
    keys = zip(table["algorithm"], table["k"], table["linkage"], strict=True)
    table.insert(table.columns.get_loc("f1"), "published", [published.F1.get(k) for k in keys])
    return table


def alternative_readings(fitted: list[Fitted]) -> pd.DataFrame:
    readings = {
        "a lone sentence reads as X": _scores(fitted, "all", "first event", singleton_is_x=True),
        "gold X is one class": _scores(fitted, "all", "X is a class"),
        "cosine floor 0.01": _scores(fitted, "all", "first event", floor=0.01),
    }
    scores = pd.concat(part.assign(reading=name) for name, part in readings.items())
    return wide_table(scores[scores["method"] != "mdi-tuned"], ("reading", *CELL))


def against_controls(fitted: list[Fitted], scores: pd.DataFrame) -> pd.DataFrame:
    def rivals(training: list) -> dict[str, Any]:
        fixed = {"one cluster": controls.one_cluster, "equal blocks": controls.equal_blocks}
        grams = {
            name: weighted_by(ngram(training, n)) for n, name in ((1, "unigram"), (2, "bigram"))
        }
        return fixed | {"distance penalty": controls.distance_penalised} | grams

    others = pooled_scores([each.trial for each in fitted], rivals, settings=SETTINGS)
    both = pd.concat([tidy(scores[scores["linkage"] == "average"]), others])
    return wide_table(both, CELL[:3], against="likelihood-ratio")
