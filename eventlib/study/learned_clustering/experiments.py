"""Notebook 9's measures of a trained model. ``score_methods`` and ``summarise`` are the design
that its released version called; today's has its design in its cells."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd

from eventlib.clustering.grouping import Grouping
from eventlib.documents import Article
from eventlib.metrics.pairs import b_cubed_f1
from eventlib.news.learned.clustering import ClusterModel, fit
from eventlib.news.learned.clustering.fit_decoder import LabelledReading, fit_decoder
from eventlib.news.learned.clustering.lexicon import Keywords, TriggerEvidence
from eventlib.study.effects import Pooled, effects
from eventlib.study.runners import B_CUBED, Trial, score_clusterers

LEARNED, BEST_ORACLE = "learned", "baseline, best k (oracle)"
ABOUT = {
    "casie": "breach, ransomware, phishing, hack",
    "gvc": "shooting, shot, killed, wounded",
    "muc": "attack, bomb, murder, kidnapping",
    "ceo": "killed, injured, arrested, shooting, earthquake, fire",
    "sample": "bomb, flood, landslide, shooting, earthquake, fire, explosion, ambush, killed",
}
B_CUBED_F1 = Pooled("b_cubed", B_CUBED, b_cubed_f1)
surface_of = cache(fit.surface_of)


class Trained(NamedTuple):
    """A whole model, as trained on one split."""

    trial: Trial
    model: ClusterModel
    readings: list[LabelledReading]
    found: dict[Article, Grouping]  # of the test half


def train(trials: Iterable[Trial], *, seed: int) -> list[Trained]:
    """Fit a model to each split's training half, and group its test half with it."""
    done = []
    for trial in trials:
        lexicon, readings = fit.fit_evidence(trial.training, seed=seed, read=surface_of)
        model = fit.model_of(lexicon, readings)
        found = {article: model.decode(surface_of(article)) for article in trial.test}
        done.append(Trained(trial, model, readings, found))
    return done


class Fitted(NamedTuple):
    """One split's lexicon and decoder: no more of a model than grouping its test half needs."""

    trial: Trial
    readings: list[LabelledReading]
    evidence: dict[Article, TriggerEvidence]  # of the test half
    found: dict[Article, Grouping]


def fit_and_group(trial: Trial, *, seed: int) -> Fitted:
    """Learn from the split's training half, and group each article of its test half."""
    lexicon, readings = fit.fit_evidence(trial.training, seed=seed, read=surface_of)
    decoder = fit_decoder(readings)
    evidence = {article: lexicon.read(surface_of(article)) for article in trial.test}
    found = {article: decoder.group(surface_of(article), evidence[article]) for article in evidence}
    return Fitted(trial, readings, evidence, found)


def events_by(model: ClusterModel, about: str = "") -> Callable[[Article], Sequence[int]]:
    """The model as a method to score. ``about`` gives keywords in place of its lexicon."""
    keywords = Keywords.parse(about) if about else None
    return lambda article: model.decode(surface_of(article), keywords=keywords).events


def score_each(trained: Iterable[Trained | Fitted], methods: Callable[[Any], Any]) -> pd.DataFrame:
    """Score the methods made from each split's model on that split's test half."""
    return pd.concat(score_clusterers([t.trial], lambda _: methods(t)) for t in trained)  # noqa: B023


def error_kinds(trained: Iterable[Trained | Fitted]) -> pd.DataFrame:
    """Why each wrong pair is wrong, summed over the splits."""
    rows = []
    for trial, *_, groupings in trained:
        for gold, found in ((a.gold, grouping.events) for a, grouping in groupings.items()):
            for i, j in combinations(range(len(gold)), 2):
                should, did = gold[i] == gold[j] != 0, found[i] == found[j] != 0
                joined = "joined two events" if gold[i] and gold[j] else "joined a non-event"
                parted = "split one event" if found[i] and found[j] else "missed a sentence"
                if should != did:
                    rows.append((trial.corpus, joined if did else parted))
    table = pd.DataFrame(rows, columns=["corpus", "error"]).groupby(["corpus", "error"]).size()
    shares = table / table.groupby("corpus").transform("sum")
    return pd.DataFrame({"pairs": table, "share": shares}).reset_index()


def calibration(trained: Iterable[Trained | Fitted], seed: int = 0) -> pd.DataFrame:
    """By tenths of confidence: how often a sentence is rightly inside or outside the events."""
    rows = [
        (trial.corpus, min(int(sure * 10), 9), a.group, sure, bool(gold) == bool(event))
        for trial, *_, groupings in trained
        for a, found in groupings.items()
        for gold, event, sure in zip(a.gold, found.events, found.confidence or (), strict=True)
    ]
    scores = pd.DataFrame(rows, columns=["corpus", "tenth", "group", "confidence", "right"])
    scores = scores.assign(case=scores.index, method=LEARNED).sort_values(by := ["corpus", "tenth"])
    table = effects(scores, "right", seed=seed, by=by)
    stated = scores.groupby(by)["confidence"].mean().to_numpy()
    table = table.assign(sentences=table["cases"], confidence=stated, right=table["value"])
    return table[[*by, "sentences", "confidence", "right", "low", "high"]]
