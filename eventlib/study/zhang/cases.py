"""Extracts made ready for ordering, and their scores under settings that never saw them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.corpora.parse_cache import parse_cached
from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.evaluation.orders import average_continuity, kendall_tau
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.peers import Settings, as_peer
from eventlib.tasks.two_layer import default_settings, load_lexicon, read_tuned

Sets = Mapping[str, Sequence[Extract]]
TUNING_CORPUS = "ecbplus"
METRICS = ("tau", "ac")


class Case(NamedTuple):
    """An extract's orderer, with the name of the set that it belongs to."""

    corpus: str
    orderer: Orderer

    @property
    def extract(self) -> Extract:
        return self.orderer.extract

    @property
    def is_dated(self) -> bool:
        """Whether its sentences bear two dates or more, so that the time penalty can act."""
        dates = {self.extract.documents[document].date for document, _ in self.extract.picks}
        return len(dates - {None}) > 1

    def settings(self, peer: str = "I", **changes: Any) -> Settings:
        """On ECB+, the settings chosen without this topic's fold; elsewhere, the defaults."""
        tuned = read_tuned()
        fold = tuned["fold_of_topic"].get(self.extract.group)
        if fold is None or not self.corpus.startswith(TUNING_CORPUS):
            return replace(default_settings(peer), **changes)
        return replace(as_peer(peer, Settings(**tuned["folds"][fold].get(peer, {}))), **changes)


@cache
def corpus_reader() -> Reader:
    """A reader that keeps parses on disk. What it finds does not depend on verb similarity."""
    return Reader(parse_cached, load_lexicon("identical"))


def prepare(sets: Sets, *, verbs: str = "auto") -> list[Case]:
    lexicon = load_lexicon(verbs)
    cases = [
        Case(name, Orderer(extract, corpus_reader().read(extract), lexicon))
        for name, extracts in sets.items()
        for extract in extracts
    ]
    if not cases:
        raise InputError(f"there is no extract to order in {', '.join(sets) or 'the corpus'}")
    return cases


def held_out_orders(sets: Sets, *, seed: int, verbs: str = "auto") -> dict[str, list[list[Pick]]]:
    """Peer I's order of each extract of each set, under :meth:`Case.settings`."""
    orders: dict[str, list[list[Pick]]] = {name: [] for name in sets}
    for case in prepare(sets, verbs=verbs):
        orders[case.corpus].append(case.orderer.order(case.settings(), seed=seed))
    return orders


def score_orders(cases: Sequence[Case], orders: Sequence[Sequence[Pick]]) -> pd.DataFrame:
    """A row for each case, in order: ``corpus``, ``group``, ``tau`` and ``ac``."""
    rows = [
        (
            case.corpus,
            case.extract.group,
            kendall_tau(case.extract.picks, order),
            average_continuity(case.extract.picks, order),
        )
        for case, order in zip(cases, orders, strict=True)
    ]
    return pd.DataFrame(rows, columns=["corpus", "group", *METRICS])


def score_peer(
    cases: Sequence[Case], peer: str = "I", *, seed: int, **changes: Any
) -> pd.DataFrame:
    """:func:`score_orders` for one peer, with some of its settings changed."""
    orders = [case.orderer.order(case.settings(peer, **changes), seed=seed) for case in cases]
    return score_orders(cases, orders)


def by_set(cases: Sequence[Case]) -> dict[str, list[Case]]:
    sets: dict[str, list[Case]] = {}
    for case in cases:
        sets.setdefault(case.corpus, []).append(case)
    return sets


def subsample(cases: Sequence[Case], *, most: int, seed: int) -> list[Case]:
    """At most ``most`` cases of each set, drawn at random."""
    if most < 1:
        raise InputError(f"a subsample needs at least 1 case a set, not {most}")
    random = np.random.default_rng(seed)
    return [
        members[index]
        for members in by_set(cases).values()
        for index in sorted(random.permutation(len(members))[:most])
    ]
