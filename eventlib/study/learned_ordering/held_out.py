"""The learned orderer as a method of the study: no model orders a topic that it has seen."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from eventlib.corpora.ecbplus import BUDGETS as TRAINING_SETS
from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.metrics.splits import assign_folds
from eventlib.news.commands.orderers import bundled_model as bundled_model
from eventlib.news.learned.ordering.features import gather_evidence
from eventlib.news.learned.ordering.model import OrderingModel, PairModel
from eventlib.news.learned.ordering.training import Example, fit_pairs, without_sources

_evidence = lru_cache(4096)(gather_evidence)


def _example(extract: Extract, without: Collection[str]) -> Example:
    shown = without_sources(extract) if "sources" in without else extract
    return Example(shown, _evidence(shown).without(without))


@lru_cache(256)
def _fitted(extracts: tuple[Extract, ...], without: frozenset[str]) -> PairModel:
    return fit_pairs([_example(extract, without) for extract in extracts])


def learned(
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
            sourced, bare = bundled_model().sourced, bundled_model().bare
        return OrderingModel(replace(sourced, **settings), replace(bare, **settings))

    def order(case: Any, seed: int) -> list[Pick]:
        fold = draw(seed)[case.extract.group] if case.corpus in TRAINING_SETS else None
        model = model_without(fold, seed)
        shown, evidence = _example(case.extract, left_out)
        return [case.extract.picks[shown.picks.index(x)] for x in model.order(shown, evidence)]

    return order


def gather_cases(sets: Mapping[str, Sequence[Extract]]) -> dict[str, list[Example]]:
    """Each set's extracts of two sentences or more, with the evidence that the orderer reads."""
    kept = {name: [x for x in extracts if len(x.picks) > 1] for name, extracts in sets.items()}
    if not any(kept.values()):
        raise InputError(f"no extract of {', '.join(sets)} has two sentences or more to order")
    return {name: [Example(x, _evidence(x)) for x in own] for name, own in kept.items() if own}
