"""How close an order is to a reference: Eq. 16 and 17 of Zhang, Li and Lu (2010).

Both orders must hold the same items. Copies of a repeated item cannot be told apart, so the
first copy in one order is matched with the first in the other, and so on.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Sequence
from itertools import combinations
from math import comb, prod

from eventlib.errors import InputError

LONGEST_RUN = 4
EPSILON = 0.01


def reference_ranks(reference: Sequence[Hashable], predicted: Sequence[Hashable]) -> list[int]:
    """The place in ``reference`` of each item of ``predicted``.

    >>> reference_ranks("abac", "caab")
    [3, 0, 2, 1]
    """
    place_of = {item: place for place, item in enumerate(reference)}
    if len(place_of) == len(reference) == len(predicted) and place_of.keys() == set(predicted):
        return [place_of[item] for item in predicted]  # no item is repeated, as is usual
    wanted, given = Counter(reference), Counter(predicted)
    if unmatched := list((wanted - given) + (given - wanted)):
        item = unmatched[0]
        raise InputError(
            f"the two orders must hold the same items, but the reference has {wanted[item]} "
            f"of {item!r} and the prediction {given[item]}"
        )
    places: dict[Hashable, deque[int]] = defaultdict(deque)
    for place, item in enumerate(reference):
        places[item].append(place)
    return [places[item].popleft() for item in predicted]


def kendall_tau(reference: Sequence[Hashable], predicted: Sequence[Hashable]) -> float:
    """Eq. 16, with the "1 -" that the paper omits: 1 - 4m / (n(n - 1)) for m inversions.

    Fewer than two items can only be in the right order, and score 1.

    >>> kendall_tau("abcde", "bacde")
    0.8
    """
    ranks = reference_ranks(reference, predicted)
    if len(ranks) < 2:
        return 1.0
    inversions = sum(first > second for first, second in combinations(ranks, 2))
    return 1 - 2 * inversions / comb(len(ranks), 2)


def average_continuity(reference: Sequence[Hashable], predicted: Sequence[Hashable]) -> float:
    """Eq. 17 as printed: the geometric mean of P_n + epsilon, for n from 2 to k = 4.

    P_n is the share of the runs of n consecutive items that are also runs of the reference. The
    score goes from 0.01 to 1.01. With fewer than four items k is their number, and fewer than two
    get the top score.

    >>> round(average_continuity("abcde", "edcba"), 2)
    0.01
    """
    ranks = reference_ranks(reference, predicted)
    lengths = range(2, min(LONGEST_RUN, len(ranks)) + 1)
    shares = [_share_of_runs_kept(ranks, length) for length in lengths] or [1.0]
    return prod(share + EPSILON for share in shares) ** (1 / len(shares))


def _share_of_runs_kept(ranks: list[int], length: int) -> float:
    runs = [ranks[start : start + length] for start in range(len(ranks) - length + 1)]
    return sum(run == list(range(run[0], run[0] + length)) for run in runs) / len(runs)
