"""The counted prefix tree that the learner folds into an automaton."""

from collections.abc import Iterable, Iterator

STOP = -1


class PrefixTree:
    """States are integers, the root 0. Symbols are integers from 0.

    ``counts[state]`` says how often each symbol, or ``STOP``, was read there, and ``totals[state]``
    is their sum. ``depths`` keeps each state's depth in the unfolded tree.
    """

    def __init__(self, strings: Iterable[list[int]]) -> None:
        self.children: list[dict[int, int]] = [{}]
        self.counts: list[dict[int, int]] = [{}]
        self.totals = [0]
        self.depths = [0]
        children, counts, totals = self.children, self.counts, self.totals
        # Sorted, so that states of one depth are numbered in symbol order.
        for string in sorted(strings):
            state = 0
            for symbol in string:
                totals[state] += 1
                if symbol in children[state]:
                    counts[state][symbol] += 1
                else:
                    counts[state][symbol] = 1
                    children[state][symbol] = len(totals)
                    children.append({})
                    counts.append({})
                    totals.append(0)
                    self.depths.append(self.depths[state] + 1)
                state = children[state][symbol]
            totals[state] += 1
            counts[state][STOP] = counts[state].get(STOP, 0) + 1
        self.n_strings = totals[0]

    def folding(self, parent: int, symbol: int, target: int) -> Iterator[tuple[int, int]]:
        """Merge the state that ``symbol`` leads to from ``parent`` into ``target``.

        Yields each (kept, absorbed) pair of states just before their counts are added.
        """
        children, counts, totals = self.children, self.counts, self.totals
        pending = [(target, children[parent][symbol])]
        children[parent][symbol] = target
        while pending:
            kept, absorbed = pending.pop()
            yield kept, absorbed
            totals[kept] += totals[absorbed]
            kept_counts, kept_children = counts[kept], children[kept]
            for read, count in counts[absorbed].items():
                kept_counts[read] = kept_counts.get(read, 0) + count
            for read, child in children[absorbed].items():
                if read in kept_children:
                    pending.append((kept_children[read], child))
                else:
                    kept_children[read] = child

    def fold(self, parent: int, symbol: int, target: int) -> set[int]:
        """Merge for good. Returns the states that gained counts."""
        return {kept for kept, _ in self.folding(parent, symbol, target)}

    def trial_folding(self, parent: int, symbol: int, target: int) -> Iterator[tuple[int, int]]:
        """:meth:`folding`, undone at the end."""
        merged = self.children[parent][symbol]
        saved: dict[int, tuple[dict[int, int], dict[int, int], int]] = {}
        for kept, absorbed in self.folding(parent, symbol, target):
            if kept not in saved:
                saved[kept] = dict(self.children[kept]), dict(self.counts[kept]), self.totals[kept]
            yield kept, absorbed
        for state, before in saved.items():
            self.children[state], self.counts[state], self.totals[state] = before
        self.children[parent][symbol] = merged
