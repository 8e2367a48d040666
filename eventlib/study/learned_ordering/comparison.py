"""An orderer's errors, by the kind of pair that it inverts."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import pandas as pd

from eventlib.ordering.baselines import relative_position

KINDS = {
    (True, True): "one article, in its order",
    (True, False): "one article, reversed",
    (False, True): "two articles, in order of position",
    (False, False): "two articles, not in order of position",
}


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
