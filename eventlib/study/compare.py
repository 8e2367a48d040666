"""Score a user's methods beside ours, on the study's cases. Needs no notebook package."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd

from eventlib.clustering.choose_k import fit_event_rate
from eventlib.documents import Article
from eventlib.errors import InputError, MissingResourceError, check_seed
from eventlib.news.commands.orderers import make_orderer
from eventlib.news.learned.clustering import fit_model
from eventlib.study import corpus_choice, runners
from eventlib.study.blind import blind_clusterer, blind_order
from eventlib.study.effects import POOLED_F1, effects_of, select
from eventlib.study.loading import load_articles, load_extracts
from eventlib.study.naughton.label_models import label_strings, mdi, weighted_by
from eventlib.study.naughton.published import ALPHA
from eventlib.study.paper_tables import LINKAGES, as_table1, as_table3
from eventlib.study.zhang.cases import TUNING_CORPUS, peer, prepare_cases

ORDERERS = ("random", "chronological", "position", "two-layer", "learned")
NEED_ENGLISH = ("two-layer", "learned")
CLUSTERERS = ("one cluster", "baseline", "mdi", "learned")
SHAPES = ("long", "paper")
# The name of a corpus that is handed over in memory.
GIVEN = "yours"
Methods = Mapping[str, Callable[[Any], Any]]


def compare_orderers(
    methods: Methods,
    corpus: Any = "spark",
    *,
    ours: Sequence[str] | None = None,
    against: str = "position",
    seed: int = 0,
    runs: int = 1,
    shape: str = "long",
) -> pd.DataFrame:
    """Mean ``tau`` and ``ac`` for each set and method, and the ``gain`` in tau over ``against``.

    ``methods[name](extract)`` returns ``extract.picks`` in order. It gets them shuffled.
    ``corpus`` is a name, a path, a DataFrame or a list of extracts. With ``shape="paper"``, the
    result is Zhang, Li and Lu's Table 3, with each published value beside ours. ``ours`` is by
    default each of our methods that can read the corpus: on "cstnews", those that need no English.
    """
    ours = _orderers_to_run(methods, corpus, ours, against)
    settings = _settings(methods, corpus, seed, runs, shape)
    if isinstance(corpus, str | Path):
        sets = load_extracts(_settled(corpus, "sorting"), seed=seed)
    else:
        sets = {GIVEN: _given(corpus, "extracts")}
    plain = [SimpleNamespace(corpus=name, extract=each) for name in sets for each in sets[name]]
    seeds, by_method = range(seed * runs, (seed + 1) * runs), []
    for name in [*methods, *ours]:  # the user's first, so that a fault shows at once
        cases: Sequence[Any] = (
            prepare_cases(sets) if name == "two-layer" and name in ours else plain
        )
        if name == "learned" and name in ours:  # it was trained on that corpus
            cases = [case for case in plain if not case.corpus.startswith(TUNING_CORPUS)]
        order = _orderer(name, methods.get(name))
        by_method.append(runners.score_orderers(cases, {name: order}, seeds=seeds))
    scores = pd.concat(by_method)
    if shape == "paper":
        table = as_table3(_tested(scores, ["tau", "ac"], against, seed=seed, equal_topics=True))
    else:
        table = _long_table(scores, ["tau", "ac"], against, seed=seed, equal_topics=True)
    table.attrs["settings"] = settings
    return table


def compare_clusterers(
    methods: Methods,
    corpus: Any = "gvc",
    *,
    ours: Sequence[str] = CLUSTERERS,
    against: str = "baseline",
    seed: int = 0,
    runs: int = 5,
    shape: str = "long",
) -> pd.DataFrame:
    """Mean and pooled pairwise F1 for each corpus and method, and the ``gain`` over ``against``.

    ``methods[name](training)(article)`` returns each sentence's event, from 1, or 0 for none.
    ``corpus`` is a name, a path, a DataFrame or a list of labelled articles. With
    ``shape="paper"``, the result is Naughton's Table 1, with each published value beside ours.
    """
    ours = _to_run(methods, ours, CLUSTERERS, against)
    settings = _settings(methods, corpus, seed, runs, shape)
    fits: Methods = {**methods, **{name: partial(_our_clusterer, name, seed) for name in ours}}
    if isinstance(corpus, str | Path):
        corpora = load_articles(_settled(corpus, "clustering"))
    else:
        corpora = {GIVEN: _given(corpus, "articles")}
    splits = list(runners.trials(corpora, seed=seed, runs=runs))
    scores = runners.score_clusterers(
        splits,
        lambda training: {name: blind_clusterer(name, fit, training) for name, fit in fits.items()},
    )
    if shape == "paper":
        own_k = _tested(scores, ["f1"], against, seed=seed).assign(k="own")
        table = as_table1(pd.concat([_papers_methods(splits, seed), own_k]))
    else:
        table = _long_table(scores, ["f1", POOLED_F1], against, seed=seed)
    table.attrs["settings"] = settings
    return table


def _papers_methods(splits: list[runners.Trial], seed: int) -> pd.DataFrame:
    """The twelve cells of Naughton's own Table 1."""

    def methods(training: list[Article]) -> dict[tuple[str, str], Any]:
        automata = {"baseline": None, "mdi": mdi(training, ALPHA)}
        return {
            (name, linkage): weighted_by(automaton, linkage=linkage)
            for name, automaton in automata.items()
            for linkage in LINKAGES
        }

    scores = runners.score_at_oracle_k(splits, methods, names=["method", "linkage"])
    return _tested(scores, ["f1"], "baseline", by=["corpus", "k", "linkage"], seed=seed)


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


def _orderers_to_run(
    methods: Methods, corpus: Any, ours: Sequence[str] | None, against: str
) -> list[str]:
    of_task = corpus_choice.CORPORA_OF_TASK
    is_foreign = isinstance(corpus, str) and corpus in {*of_task["sorting"]} - {
        *of_task["ordering"]
    }
    usable = [name for name in ORDERERS if not (is_foreign and name in NEED_ENGLISH)]
    asked = _to_run(methods, usable if ours is None else ours, ORDERERS, against)
    if refused := [name for name in asked if name not in usable]:
        raise InputError(
            f"{corpus} is not in English, so {' and '.join(map(repr, refused))} cannot run on it; "
            f"choose from {', '.join(usable)}"
        )
    return asked


def _settings(methods: Methods, corpus: Any, seed: int, runs: int, shape: str) -> dict[str, Any]:
    check_seed(seed)
    if shape not in SHAPES:
        raise InputError(f"shape must be {' or '.join(map(repr, SHAPES))}, not {shape!r}")
    name = str(corpus) if isinstance(corpus, str | Path) else GIVEN
    return {"corpus": name, "seed": seed, "runs": runs, "own_methods": list(methods)}


def _given(corpus: Any, kind: str) -> list[Any]:
    """The articles or extracts of a DataFrame or a list."""
    from eventlib.news.read import read_articles, read_extracts

    records = list(read_articles(corpus) if kind == "articles" else read_extracts(corpus))
    if not records:
        raise InputError(f"corpus holds no {kind}")
    return records


def _settled(corpus: str | Path, task: str) -> str:
    name, named = str(corpus), corpus in corpus_choice.NAMED_CORPORA
    if (named or Path(name).exists()) and task not in corpus_choice.tasks_served_by(name):
        known = ", ".join(corpus_choice.CORPORA_OF_TASK[task])
        wanted = "ordering" if task == "sorting" else task
        raise InputError(f"corpus {name!r} has no cases for {wanted}; these have: {known}, sample")
    if corpus_choice.settle_corpus(name) != name:
        raise MissingResourceError(f"{name} is missing: run `eventlib fetch`, or use 'sample'")
    return name


def _tested(
    scores: pd.DataFrame, measures: list[str], against: str, **options: Any
) -> pd.DataFrame:
    """Each method's own score, with the corrected p-value of its difference from ``against``."""
    levels = effects_of(scores, *measures, **options)
    tests = effects_of(scores, *measures, against=against, test=True, **options)
    keys = [*options.get("by", ["corpus"]), "method", "measure"]
    return levels.merge(tests[[*keys, "p_holm"]], how="left", on=keys)


def _long_table(scores: pd.DataFrame, measures: list, against: str, **options: Any) -> pd.DataFrame:
    """A row for each corpus and method, with three columns for each measure and for the gain."""
    levels = effects_of(scores, *measures, **options)
    parts = {name: select(levels, measure=name) for name in levels["measure"].unique()}
    parts["gain"] = effects_of(scores, measures[0], against=against, **options)
    key = ["corpus", "method"]
    table = parts[measures[0]].set_index(key)[["cases"]].copy()
    for name, part in parts.items():
        table[[name, f"{name}_low", f"{name}_high"]] = part.set_index(key)[["value", "low", "high"]]
    return table.reset_index().assign(against=against)
