"""The learned orderer as a method of the study: no model orders a topic that it has seen."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from typing import Any

import pandas as pd

from eventlib.corpora.ecbplus import BUDGETS as TRAINING_SETS
from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.metrics.splits import assign_folds
from eventlib.news.learned.ordering.features import gather_evidence
from eventlib.news.learned.ordering.model import OrderingModel, PairModel, bundled_orderer
from eventlib.news.learned.ordering.training import Example, fit_pairs, without_sources
from eventlib.ordering.baselines import relative_position

KINDS = {
    (True, True): "one article, in its order",
    (True, False): "one article, reversed",
    (False, True): "two articles, in order of position",
    (False, False): "two articles, not in order of position",
}

_evidence = lru_cache(4096)(gather_evidence)


def _example(extract: Extract, without: Collection[str]) -> Example:
    shown = without_sources(extract) if "sources" in without else extract
    return Example(shown, _evidence(shown).without(without))


@lru_cache(256)
def _fitted(extracts: tuple[Extract, ...], without: frozenset[str]) -> PairModel:
    return fit_pairs([_example(extract, without) for extract in extracts])


def learned_orderer(
    cases: Sequence[Any], *, folds: int, without: Collection[str] = (), **settings: Any
) -> Callable[[Any, int], list[Pick]]:
    """Order ECB+ by cross-validation over topics, with folds that the seed draws, and other sets
    by a model of all of ECB+: refitted if ECB+ is among ``cases``, and otherwise the bundled one.

    ``without`` names families of features, "timeline" or "sources". ``settings`` replace a pair
    model's.
    """
    if folds < 2:
        raise InputError(f"folds must be at least 2, not {folds}")
    training = [case.extract for case in cases if case.corpus in TRAINING_SETS]
    draw = cache(lambda seed: assign_folds((x.group for x in training), folds=folds, seed=seed))

    left_out = frozenset(without)

    @cache
    def model_without(fold: int | None, seed: int) -> OrderingModel:
        rest = tuple(extract for extract in training if draw(seed)[extract.group] != fold)
        if rest:
            sourced = bare = _fitted(rest, left_out - {"timeline"})  # that rule has no weights
        else:
            sourced, bare = bundled_orderer().sourced, bundled_orderer().bare
        return OrderingModel(replace(sourced, **settings), replace(bare, **settings))

    def order(case: Any, seed: int) -> list[Pick]:
        fold = draw(seed)[case.extract.group] if case.corpus in TRAINING_SETS else None
        model = model_without(fold, seed)
        shown, evidence = _example(case.extract, left_out)
        return [case.extract.picks[shown.picks.index(x)] for x in model.order(shown, evidence)]

    return order


def inversions(cases: Sequence[Any], orders: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """For each set, method and kind of pair in the reference, the pairs and those inverted."""
    rows = []
    for method, own in orders.items():
        for case, order in zip(cases, own, strict=True):
            for a, b in combinations(case.extract.picks, 2):
                rising = relative_position(case.extract, a) < relative_position(case.extract, b)
                opens = a == case.extract.picks[0]
                kind = "with the opening sentence" if opens else KINDS[a[0] == b[0], rising]
                rows.append((case.corpus, method, kind, 1, order.index(a) > order.index(b)))
    table = pd.DataFrame(rows, columns=["corpus", "method", "kind", "pairs", "inverted"])
    return table.groupby(["corpus", "method", "kind"]).sum().reset_index()
