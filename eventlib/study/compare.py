"""Score a user's methods beside ours, on the study's cases. Needs no notebook package."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd

from eventlib.clustering.choose_k import fit_event_rate
from eventlib.clustering.learned import fit_model
from eventlib.documents import Article
from eventlib.errors import InputError, MissingResourceError, check_seed
from eventlib.evaluation.blind import blind_clusterer, blind_order
from eventlib.study import corpus_choice, runners
from eventlib.study.effects import POOLED_F1, effects, select
from eventlib.study.extract_sets import extract_sets
from eventlib.study.labelled_corpora import labelled_corpora
from eventlib.study.naughton.label_models import label_strings, mdi, weighted_by
from eventlib.study.naughton.published import ALPHA
from eventlib.study.zhang.cases import TUNING_CORPUS, peer, prepare
from eventlib.tasks.orderers import make_orderer

ORDERERS = ("random", "chronological", "position", "two-layer", "learned")
CLUSTERERS = ("one cluster", "baseline", "mdi", "learned")
Methods = Mapping[str, Callable[[Any], Any]]


def compare_orderers(
    methods: Methods,
    corpus: str | Path = "spark",
    *,
    ours: Sequence[str] = ORDERERS,
    against: str = "position",
    seed: int = 0,
    runs: int = 1,
) -> pd.DataFrame:
    """Mean ``tau`` and ``ac`` for each set and method, and the ``gain`` in tau over ``against``.

    ``methods[name](extract)`` returns ``extract.picks`` in order. It gets them shuffled.
    """
    ours = _to_run(methods, ours, ORDERERS, against)
    sets = extract_sets(_settled(corpus, "ordering", seed), seed=seed)
    plain = [SimpleNamespace(corpus=name, extract=each) for name in sets for each in sets[name]]
    seeds, scores = range(seed * runs, (seed + 1) * runs), []
    for name in [*methods, *ours]:  # the user's first, so that a fault shows at once
        cases: Sequence[Any] = prepare(sets) if name == "two-layer" and name in ours else plain
        if name == "learned" and name in ours:  # it was trained on that corpus
            cases = [case for case in plain if not case.corpus.startswith(TUNING_CORPUS)]
        order = _orderer(name, methods.get(name))
        scores.append(runners.score_orderers(cases, {name: order}, seeds=seeds))
    settings = {"corpus": str(corpus), "seed": seed, "runs": runs, "own_methods": list(methods)}
    return _table(pd.concat(scores), ["tau", "ac"], against, settings)


def compare_clusterers(
    methods: Methods,
    corpus: str | Path = "gvc",
    *,
    ours: Sequence[str] = CLUSTERERS,
    against: str = "baseline",
    seed: int = 0,
    runs: int = 5,
) -> pd.DataFrame:
    """Mean and pooled pairwise F1 for each corpus and method, and the ``gain`` over ``against``.

    ``methods[name](training)(article)`` returns each sentence's event, from 1, or 0 for none.
    """
    ours = _to_run(methods, ours, CLUSTERERS, against)
    fits: Methods = {**methods, **{name: partial(_our_clusterer, name, seed) for name in ours}}
    corpora = labelled_corpora(_settled(corpus, "clustering", seed))
    scores = runners.score_clusterers(
        runners.trials(corpora, seed=seed, runs=runs),
        lambda training: {name: blind_clusterer(name, fit, training) for name, fit in fits.items()},
    )
    settings = {"corpus": str(corpus), "seed": seed, "runs": runs, "own_methods": list(methods)}
    return _table(scores, ["f1", POOLED_F1], against, settings)


def _orderer(name: str, own: Callable | None) -> Callable[[Any, int], Any]:
    if own is None and name == "two-layer":
        return peer("I")
    order = own or ((lambda extract: extract.picks) if name == "random" else make_orderer(name))
    return lambda case, seed: blind_order(name, order, case.extract, seed)


def _our_clusterer(name: str, seed: int, training: list[Article]) -> Callable[[Article], Any]:
    if name == "learned":
        model = fit_model(training, seed=seed)
        return lambda article: model.group(article.sentences, published=article.date).events
    if name == "one cluster":
        return lambda article: [1] * len(article.sentences)
    rate = fit_event_rate(label_strings(training))
    merge = weighted_by(mdi(training, ALPHA) if name == "mdi" else None)
    return lambda a: merge(runners.cosines_of(a.sentences)).cut(rate.k(len(a.sentences)))


def _to_run(methods: Methods, ours: Sequence[str], known: Sequence[str], against: str) -> list:
    if not (isinstance(methods, Mapping) and all(map(callable, methods.values()))):
        raise InputError('methods must be functions by name, such as {"mine": my_function}')
    asked = {*([ours] if isinstance(ours, str) else ours), *({against} - methods.keys())}
    if unknown := sorted(asked - set(known)):
        raise InputError(f"there is no method {unknown[0]!r}; ours are {', '.join(known)}")
    if taken := sorted(asked & methods.keys()):
        raise InputError(f"{taken[0]!r} is the name of one of our methods: give yours another")
    return [name for name in known if name in asked]


def _settled(corpus: str | Path, task: str, seed: int) -> str:
    check_seed(seed)
    name, named = str(corpus), corpus in corpus_choice.NAMED_CORPORA
    if (named or Path(name).exists()) and task not in corpus_choice.tasks_served_by(name):
        known = ", ".join(corpus_choice.CORPORA_OF_TASK[task])
        raise InputError(f"corpus {name!r} has no cases for {task}; these have: {known}, sample")
    if corpus_choice.settle_corpus(name) != name:
        raise MissingResourceError(f"{name} is missing: run `eventlib fetch`, or use 'sample'")
    return name


def _table(scores: pd.DataFrame, measures: list, against: str, settings: dict) -> pd.DataFrame:
    estimate = partial(effects, scores, seed=settings["seed"], equal_topics="tau" in measures)
    levels, gains = estimate(*measures), estimate(measures[0], against=against)
    parts = {name: select(levels, measure=name) for name in levels["measure"].unique()}
    table = parts[measures[0]].set_index(key := ["corpus", "method"])[["cases"]].copy()
    for name, part in (parts | {"gain": gains}).items():
        table[[name, f"{name}_low", f"{name}_high"]] = part.set_index(key)[["value", "low", "high"]]
    table = table.reset_index().assign(against=against)
    table.attrs["settings"] = settings
    return table
