"""Merge rules: which blue state comes next, and which red state, if any, it joins."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from eventlib.automata.tree import PrefixTree

# How many symbols ahead two states are compared, so that very long strings stay cheap.
LOOKAHEAD = 100


class Blue(NamedTuple):
    """A candidate state, and the edge from a red state that leads to it."""

    state: int
    parent: int
    symbol: int


class MergeRule(Protocol):
    def rank(self, tree: PrefixTree, state: int) -> tuple[int, int]:
        """The blue state of lowest rank is taken first."""

    def choose(self, tree: PrefixTree, blue: Blue, reds: Sequence[int]) -> int | None:
        """The red state to merge into, or None to turn red."""


def likelihood_lost(tree: PrefixTree, first: int, second: int) -> float:
    """The log-likelihood, in nats, that pooling two states' counts loses.

    With f(x) = x ln x, it is f(n1 + n2) - f(n1) - f(n2) less the same for each symbol's counts.
    """
    lost = _pooling(tree.totals[first], tree.totals[second])
    counts = tree.counts[first]
    for symbol, count in tree.counts[second].items():
        if symbol in counts:
            lost -= _pooling(counts[symbol], count)
    return lost


@lru_cache(maxsize=1 << 16)
def _pooling(first: int, second: int) -> float:
    return first * math.log1p(second / first) + second * math.log1p(first / second)


def _matching_pairs(tree: PrefixTree, red: int, blue: int, least: int) -> Iterator[tuple[int, int]]:
    """The pairs that a fold would pool, as far down as both states have ``least`` strings."""
    children, totals = tree.children, tree.totals
    pending = [(red, blue, LOOKAHEAD)]
    while pending:
        first, second, steps_left = pending.pop()
        yield first, second
        onward = children[first] if steps_left else {}
        for symbol, child in children[second].items():
            if totals[child] >= least and symbol in onward and totals[onward[symbol]] >= least:
                pending.append((onward[symbol], child, steps_left - 1))


class _FirstThatPasses:
    """Blue states in length-then-symbol order; red states in the order they turned red."""

    limit: float

    def cost(self, tree: PrefixTree, blue: Blue, red: int) -> float:
        raise NotImplementedError

    def rank(self, tree: PrefixTree, state: int) -> tuple[int, int]:
        return tree.depths[state], state

    def choose(self, tree: PrefixTree, blue: Blue, reds: Sequence[int]) -> int | None:
        return next((red for red in reds if self.cost(tree, blue, red) < self.limit), None)


class Mdi(_FirstThatPasses):
    """Thollard, Dupont and de la Higuera (2000): the divergence added for each state saved
    must be under ``alpha``. A larger alpha merges more."""

    def __init__(self, alpha: float = 0.1) -> None:
        self.limit = alpha

    def cost(self, tree: PrefixTree, blue: Blue, red: int) -> float:
        pairs = tree.trial_folding(blue.parent, blue.symbol, red)
        losses = [likelihood_lost(tree, *pair) for pair in pairs]
        return sum(losses) / tree.n_strings / len(losses)


class Alergia(_FirstThatPasses):
    """Carrasco and Oncina (1994): no frequency may differ by more than Hoeffding's bound at
    level ``alpha``. A smaller alpha merges more."""

    def __init__(self, alpha: float = 0.05) -> None:
        self.limit = math.sqrt(math.log(2 / alpha) / 2)

    def cost(self, tree: PrefixTree, blue: Blue, red: int) -> float:
        worst = 0.0
        # Frequencies differ by 1 at most, so a state with fewer strings cannot fail.
        for first, second in _matching_pairs(tree, red, blue.state, int(self.limit**2)):
            one, other = tree.counts[first], tree.counts[second]
            n_one, n_other = tree.totals[first], tree.totals[second]
            gap = max(abs(one.get(s, 0) / n_one - other.get(s, 0) / n_other) for s in one | other)
            worst = max(worst, gap / (n_one**-0.5 + n_other**-0.5))
            if worst >= self.limit:
                break
        return worst


class LikelihoodRatio:
    """The most frequent blue state joins the red state that it fits best, if well enough.

    Were the two states one, twice the log-likelihood lost by folding would follow a chi-squared
    law. The fit is the number of standard deviations by which it exceeds its expectation, and
    must be under ``threshold``.
    """

    LEAST_STRINGS = 10

    def __init__(self, threshold: float = 4.0) -> None:
        self.threshold = threshold

    def rank(self, tree: PrefixTree, state: int) -> tuple[int, int]:
        return -tree.totals[state], state

    def excess(self, tree: PrefixTree, red: int, blue: int) -> float:
        statistic, freedom = 0.0, 0
        for first, second in _matching_pairs(tree, red, blue, self.LEAST_STRINGS):
            statistic += 2 * likelihood_lost(tree, first, second)
            freedom += len(tree.counts[first].keys() | tree.counts[second].keys()) - 1
        return (statistic - freedom) / math.sqrt(2 * freedom) if freedom else 0.0

    def choose(self, tree: PrefixTree, blue: Blue, reds: Sequence[int]) -> int | None:
        excess, red = min((self.excess(tree, red, blue.state), red) for red in reds)
        too_rare_to_tell = tree.totals[blue.state] < self.LEAST_STRINGS
        return red if too_rare_to_tell or excess < self.threshold else None
