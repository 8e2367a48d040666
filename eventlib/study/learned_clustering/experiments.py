"""The learned clusterer against the paper's method, on the same splits."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.grouping import Grouping
from eventlib.clustering.learned import ClusterModel
from eventlib.clustering.learned.fit import fit_decoder, fit_evidence, model_of
from eventlib.clustering.learned.lexicon import Keywords
from eventlib.clustering.learned.surface import read_surface
from eventlib.documents import Article
from eventlib.evaluation.pairs import b_cubed, b_cubed_f1, count_events, count_pairs, pairwise_f1
from eventlib.evaluation.significance import bootstrap, mean_interval
from eventlib.study.naughton import label_models
from eventlib.study.naughton.scoring import COUNTS, Trial, cosines_of, oracle_k
from eventlib.tasks.clusterers import make_clusterer

LEARNED, BEST_ORACLE, KEYWORD_BASELINE = "learned", "baseline, best k (oracle)", "keyword sentences"
TARGETS = {"casie": 0.32, "gvc": 0.38}
# What a user might type for each corpus. Not tuned.
ABOUT = {
    "casie": "breach, ransomware, phishing, hack",
    "gvc": "shooting, shot, killed, wounded",
    "sample": "bomb, flood, landslide, shooting, earthquake, fire, explosion, ambush, killed",
}
ABLATED = ("triggers", "n-grams", "position", "overlap", "mentions", "cues")
B_CUBED = ["precise", "predicted", "recalled", "gold"]


class Trained(NamedTuple):
    """A split, its model, and each ablation's events for the test articles."""

    trial: Trial
    model: ClusterModel
    ablations: dict[str, list[tuple[int, ...]]]


def train(trials: Iterable[Trial], *, seed: int) -> list[Trained]:
    trained = []
    for trial in trials:
        lexicon, examples = fit_evidence(trial.training, seed=seed)
        surfaces = [read_surface(article.sentences) for article in trial.test]
        read = [(surface, lexicon.read(surface.tokens)) for surface in surfaces]
        ablations = {}
        for group in ABLATED:
            decoder = fit_decoder(examples, without=[group])
            ablations[f"without {group}"] = [decoder.group(*both).events for both in read]
        trained.append(Trained(trial, model_of(lexicon, examples), ablations))
    return trained


def _rows(trial: Trial, method: str, predictions: Iterable[Sequence[int]]) -> list[dict[str, Any]]:
    return [
        {"corpus": trial.corpus, "run": trial.run, "method": method}
        | {"article": article.id, "group": article.group}
        | count_pairs(article.gold, events)._asdict()
        | dict(zip(B_CUBED, b_cubed(article.gold, events), strict=True))
        | {"k_error": abs(count_events(events) - count_events(article.gold))}
        for article, events in zip(trial.test, predictions, strict=True)
    ]


def _events(trial: Trial, clusterer: Callable[[Sequence[str]], Grouping]) -> list[tuple[int, ...]]:
    return [clusterer(article.sentences).events for article in trial.test]


def _keyword_sentences(article: Article, about: str) -> list[int]:
    """Every sentence with a keyword, as one event."""
    found = Keywords.parse(about).read(read_surface(article.sentences).tokens).every
    return found.max(axis=1).astype(int).tolist()


def score_methods(trained: Sequence[Trained], *, about: str = "") -> pd.DataFrame:
    """A row for each split, method and test article."""
    rows = []
    for trial, model, ablations in trained:
        predictions: dict[str, Any] = {LEARNED: _events(trial, model.group), **ablations}
        for method in ("baseline", "mdi"):
            clusterer = make_clusterer(method, model=model)
            predictions[f"{method}, estimated k"] = _events(trial, clusterer)
        automata = {
            "baseline": None,
            "mdi": model.automaton,
            "likelihood-ratio": label_models.likelihood_ratio(trial.training),
        }
        for name, automaton in automata.items():
            for article in trial.test:
                history = agglomerate(cosines_of(article.sentences), automaton=automaton)
                for rule, (k, _) in oracle_k(article, history).items():
                    predictions.setdefault(f"{name}, {rule} k (oracle)", []).append(history.cut(k))

        words = about or ABOUT.get(trial.corpus)
        others = [t for t in trained if t.trial.run == trial.run and t.trial is not trial]
        for other in others:
            name = f"{other.trial.corpus} model"
            predictions[name] = _events(trial, other.model.group)
            if words:
                clusterer = make_clusterer(model=other.model, about=words)
                predictions[f"{name} with --about"] = _events(trial, clusterer)
        if words:
            predictions[KEYWORD_BASELINE] = [_keyword_sentences(a, words) for a in trial.test]
        rows += [row for name, events in predictions.items() for row in _rows(trial, name, events)]
    return pd.DataFrame(rows)


def summarise(scores: pd.DataFrame, *, against: str) -> pd.DataFrame:
    """Pooled pairwise F1, B-cubed and the error in k. An article counts once, with its mean over
    the splits that test it. ``gain`` is in F1, over the method ``against``."""
    rows = []
    for corpus, part in scores.groupby("corpus", sort=False):
        means = {
            method: own.groupby(["group", "article"])[[*COUNTS, *B_CUBED, "k_error"]].mean()
            for method, own in part.groupby("method", sort=False)
        }
        for method, own in means.items():
            groups = own.index.get_level_values("group")
            both = np.hstack([own[COUNTS], means[against][COUNTS]])
            rows.append(
                (
                    corpus,
                    method,
                    *bootstrap(own[COUNTS], groups, pairwise_f1),
                    *bootstrap(
                        both, groups, lambda t: pairwise_f1(t[:, :3]) - pairwise_f1(t[:, 3:])
                    ),
                    *bootstrap(own[B_CUBED], groups, b_cubed_f1),
                    *mean_interval(own["k_error"], groups),
                )
            )
    others = [
        name + end for name in ("gain", "b_cubed", "k_error") for end in ("", "_low", "_high")
    ]
    return pd.DataFrame(rows, columns=["corpus", "method", "f1", "low", "high", *others])


def error_kinds(trained: Iterable[Trained]) -> pd.DataFrame:
    """Why each wrong pair is wrong, summed over the splits."""
    counts: Counter[tuple[str, str]] = Counter()
    for trial, model, _ in trained:
        for article, found in zip(trial.test, _events(trial, model.group), strict=True):
            gold = article.gold
            for i, j in combinations(range(len(gold)), 2):
                should, did = gold[i] == gold[j] != 0, found[i] == found[j] != 0
                if did and not should:
                    kind = "joined two events" if gold[i] and gold[j] else "joined a non-event"
                elif should and not did:
                    kind = "split one event" if found[i] and found[j] else "missed a sentence"
                else:
                    continue
                counts[trial.corpus, kind] += 1
    rows = [(*key, count) for key, count in sorted(counts.items())]
    table = pd.DataFrame(rows, columns=["corpus", "error", "pairs"])
    return table.assign(share=table["pairs"] / table.groupby("corpus")["pairs"].transform("sum"))


def calibration(trained: Iterable[Trained]) -> pd.DataFrame:
    """By tenths of confidence: how often a sentence is rightly inside or outside the events."""
    rows = []
    for trial, model, _ in trained:
        for article in trial.test:
            grouping = model.group(article.sentences)
            rows += [
                (trial.corpus, article.group, confidence, bool(gold) == bool(found))
                for gold, found, confidence in zip(
                    article.gold, grouping.events, grouping.confidence or (), strict=True
                )
            ]
    sentences = pd.DataFrame(rows, columns=["corpus", "group", "confidence", "right"])
    sentences["tenth"] = np.minimum(sentences["confidence"] * 10, 9).astype(int)
    return pd.DataFrame(
        [
            (
                *key,
                len(part),
                part["confidence"].mean(),
                *mean_interval(part["right"], part["group"]),
            )
            for key, part in sentences.groupby(["corpus", "tenth"])
        ],
        columns=["corpus", "tenth", "sentences", "confidence", "right", "low", "high"],
    )
