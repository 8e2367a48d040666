"""The learned orderer's orders, each from a model that never saw the extract's topic."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from eventlib.corpora.ecbplus import BUDGETS
from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.evaluation.splits import assign_folds
from eventlib.ordering.learned.features import FAMILIES, Features
from eventlib.ordering.learned.model import OrderingModel
from eventlib.ordering.learned.training import Example, examples_of, fit_pairs, without_sources
from eventlib.tasks.orderers import MODEL_FILE

Cases = dict[str, list[Example]]
Orders = list[list[Pick]]
"""An order for each case, set after set."""

TRAINING_SETS = tuple(BUDGETS)


def gather_cases(sets: Mapping[str, Sequence[Extract]]) -> Cases:
    """The extracts that have an order to find, with their evidence."""
    cases = {
        name: examples
        for name, extracts in sets.items()
        if (examples := examples_of([extract for extract in extracts if len(extract.picks) > 1]))
    }
    if not cases:
        raise InputError(f"no extract of {', '.join(sets)} has two sentences or more to order")
    return cases


def each_extract(cases: Cases) -> Iterator[tuple[str, Extract]]:
    """Each extract with the name of its set, in the sequence that :data:`Orders` follow."""
    return ((name, case.extract) for name, members in cases.items() for case in members)


def bundled_model() -> OrderingModel:
    return OrderingModel.from_json(MODEL_FILE.read_text(encoding="utf-8"))


def learned_orders(cases: Cases, *, folds: int, seed: int, **settings: Any) -> Orders:
    """Order ECB+ by cross-validation over topics, and other sets with a model of all of ECB+.

    That model is refitted if ECB+ is among the cases, and is otherwise the bundled one.
    ``settings`` replace a pair model's ``continuity`` or ``chronology``.
    """
    if folds < 2:
        raise InputError(f"folds must be at least 2, not {folds}")
    training = [case for name in TRAINING_SETS for case in cases.get(name, ())]
    fold_of = assign_folds((case.extract.group for case in training), folds=folds, seed=seed)

    def model_without(fold: int | None) -> OrderingModel:
        if rest := [case for case in training if fold_of[case.extract.group] != fold]:
            pairs = fit_pairs(rest)
            return OrderingModel(*[replace(pairs, **settings)] * 2)
        model = bundled_model()
        return OrderingModel(replace(model.sourced, **settings), replace(model.bare, **settings))

    placed = [
        (fold_of[case.extract.group] if name in TRAINING_SETS else None, case)
        for name, members in cases.items()
        for case in members
    ]
    models = {fold: model_without(fold) for fold in {fold for fold, _ in placed}}
    return [models[fold].order(*case) for fold, case in placed]


def ablated_orders(cases: Cases, *, folds: int, seed: int) -> dict[str, Orders]:
    """The orders with each part left out in turn, under the same folds."""

    def orders(changed: Cases, **settings: Any) -> Orders:
        return learned_orders(changed, folds=folds, seed=seed, **settings)

    result = {family: orders(_keeping(cases, set(FAMILIES) - {family})) for family in FAMILIES}
    result["echoes, terms and context"] = orders(_keeping(cases, {"position", "wording"}))
    result["adjacency bonus"] = orders(cases, continuity=0)
    result["date prior"] = orders(cases, chronology=0)
    bare = {
        name: examples_of([without_sources(case.extract) for case in members])
        for name, members in cases.items()
    }
    result["source articles"] = [
        [extract.picks[document] for document, _ in order]
        for (_, extract), order in zip(each_extract(cases), orders(bare), strict=True)
    ]
    return result


def _keeping(cases: Cases, families: set[str]) -> Cases:
    def kept(features: Features) -> Features:
        return {name: each for name, each in features.items() if name.split(":")[0] in families}

    def reduced(case: Example) -> Example:
        precedence, adjacency = kept(case.evidence.precedence), kept(case.evidence.adjacency)
        evidence = replace(case.evidence, precedence=precedence, adjacency=adjacency)
        return Example(case.extract, evidence)

    return {name: list(map(reduced, members)) for name, members in cases.items()}
