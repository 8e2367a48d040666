"""Gather an experiment's clusterings, so that they run in bulk and none runs twice."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from eventlib.clustering.agglomerate import History
from eventlib.clustering.in_bulk import Job, agglomerate_in_bulk, options_of
from eventlib.documents import Article
from eventlib.metrics.oracles import Cuts, oracle_cuts, oracle_cuts_of_merges


class OracleQueue:
    """Clusterings that wait to be cut at the correct and the best k, against one ``gold``."""

    def __init__(self, gold: str) -> None:
        self._gold = gold
        self._waiting: dict[Hashable, tuple[Article, Job, Cuts]] = {}

    def cuts(
        self,
        article: Article,
        method: Callable[..., Any],
        similarity: np.ndarray,
        members: Sequence[int],
    ) -> Cuts:
        """The method's cuts of the article. The dictionary may stay empty until :meth:`run`."""
        options = options_of(method)
        if options is None:
            # A method of any other kind may change when it is next trained, so it runs at once.
            result = method(similarity, members=members)
            if isinstance(result, History) and len(result.merges) == len(result.members) - 1:
                return oracle_cuts_of_merges(article, result.merges, gold=self._gold)
            return oracle_cuts(article, result, gold=self._gold)
        key = id(article), id(similarity), tuple(members), options
        if key not in self._waiting:
            self._waiting[key] = article, Job(similarity, members, options), {}
        return self._waiting[key][-1]

    def run(self) -> None:
        """Fill in all the cuts that have been asked for."""
        waiting = list(self._waiting.values())
        for index, history in agglomerate_in_bulk([job for _, job, _ in waiting]):
            article, _, cuts = waiting[index]
            cuts.update(oracle_cuts_of_merges(article, history.merges, gold=self._gold))
        self._waiting.clear()
