"""A smoothed probabilistic deterministic automaton."""

import json
import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from eventlib.atomic import write_whole
from eventlib.automata import drawing
from eventlib.automata.tree import STOP
from eventlib.errors import InputError
from eventlib.stored import load_stored, stored_record

FORMAT, VERSION = "eventlib-automaton", 1
SMOOTHING = 1.0
UNKNOWN_COUNT = 1e-9


class Automaton:
    """States count from 0, the start. Get one from :func:`eventlib.learn_automaton`.

    Each state's counts gain ``SMOOTHING`` observations, spread like the add-one frequencies of all
    states together. A symbol never seen in a state leads to the state that it most often leads to.
    All symbols outside the alphabet count as one, with a negligible share. So every string has a
    probability above zero, and the probabilities sum to one.
    """

    def __init__(
        self,
        alphabet: Sequence[Any],
        counts: Sequence[Mapping[int, int]],
        targets: Sequence[Mapping[int, int]],
    ) -> None:
        self.alphabet = tuple(alphabet)
        self._code = {symbol: index for index, symbol in enumerate(self.alphabet)}
        self._counts = [dict(sorted(row.items())) for row in counts]
        self._targets = [dict(row) for row in targets]
        self._totals = [sum(row.values()) for row in counts]

    @property
    def n_states(self) -> int:
        return len(self._counts)

    @cached_property
    def _background(self) -> dict[int, float]:
        pooled: dict[int, float] = dict.fromkeys([STOP, *range(len(self.alphabet))], 1.0)
        for row in self._counts:
            for code, count in row.items():
                pooled[code] += count
        pooled[len(self.alphabet)] = UNKNOWN_COUNT
        total = sum(pooled.values())
        return {code: count / total for code, count in pooled.items()}

    @cached_property
    def _usual_target(self) -> dict[int, int]:
        arrivals: Counter[tuple[int, int]] = Counter()
        for counts, targets in zip(self._counts, self._targets, strict=True):
            arrivals.update({(code, to): counts[code] for code, to in sorted(targets.items())})
        return dict(edge for edge, _ in reversed(arrivals.most_common()))

    def _probability(self, state: int, code: int) -> float:
        count = self._counts[state].get(code, 0) + SMOOTHING * self._background[code]
        return count / (self._totals[state] + SMOOTHING)

    def _target(self, state: int, code: int) -> int:
        return self._targets[state].get(code, self._usual_target.get(code, state))

    def step(self, state: int, symbol: Any) -> tuple[int, float]:
        """The next state, and the log probability of reading ``symbol`` in ``state``."""
        code = self._code.get(symbol, len(self.alphabet))
        return self._target(state, code), math.log(self._probability(state, code))

    def stop_log_prob(self, state: int) -> float:
        return math.log(self._probability(state, STOP))

    def log_prob(self, string: Iterable[Any]) -> float:
        """The natural log of the string's probability."""
        state, total = 0, 0.0
        for symbol in string:
            state, log_prob = self.step(state, symbol)
            total += log_prob
        return total + self.stop_log_prob(state)

    def sample(self, n: int = 1, *, seed: int = 0) -> list[tuple[Any, ...]]:
        """Draw ``n`` strings, each a tuple of symbols."""
        generator, codes = random.Random(seed), [STOP, *range(len(self.alphabet))]
        weights = [[self._probability(s, code) for code in codes] for s in range(self.n_states)]
        strings = []
        for _ in range(n):
            state, string = 0, []
            while (code := generator.choices(codes, weights[state])[0]) != STOP:
                string.append(self.alphabet[code])
                state = self._target(state, code)
            strings.append(tuple(string))
        return strings

    def edges(self) -> list[drawing.Edge]:
        """The transitions seen in training: source, symbol, target, count and probability."""
        return [
            drawing.Edge(
                state, self.alphabet[code], to, counts[code], self._probability(state, code)
            )
            for state, counts in enumerate(self._counts)
            for code, to in sorted(self._targets[state].items())
        ]

    def stop_probabilities(self) -> list[float]:
        return [self._probability(state, STOP) for state in range(self.n_states)]

    def to_dot(self) -> str:
        """Graphviz source."""
        return drawing.to_dot(self.edges(), self.stop_probabilities())

    def to_figure(self, *, least_probability: float = 0) -> "drawing.Figure":
        """A Matplotlib drawing. The start is bold, and under a state is its chance of stopping."""
        edges = [edge for edge in self.edges() if edge.probability >= least_probability]
        return drawing.to_figure(edges, self.stop_probabilities())

    def _repr_svg_(self) -> str | None:
        if self.n_states > drawing.MAX_DRAWN_STATES:
            return None
        return drawing.as_svg(self.to_figure())

    def __repr__(self) -> str:
        return f"<Automaton: {self.n_states} states, {len(self.alphabet)} symbols>"

    def to_json(self) -> str:
        """Versioned JSON. Symbols must be strings, numbers or tuples of them."""
        states = [
            {
                "stop": counts.get(STOP, 0),
                "edges": [[code, to, counts[code]] for code, to in sorted(targets.items())],
            }
            for counts, targets in zip(self._counts, self._targets, strict=True)
        ]
        record = {"format": FORMAT, "version": VERSION, "alphabet": self.alphabet, "states": states}
        return json.dumps(record, default=_plain_symbol)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Automaton":
        with stored_record(text, FORMAT, VERSION) as record:
            alphabet, states = [_hashable(s) for s in record["alphabet"]], record["states"]
            counts = [{STOP: s["stop"]} | {code: n for code, _, n in s["edges"]} for s in states]
            targets = [{code: to for code, to, _ in s["edges"]} for s in states]
            edges_fit = all(
                code in range(len(alphabet)) and isinstance(to, int) and 0 <= to < len(states)
                for row in targets
                for code, to in row.items()
            )
            if not (states and edges_fit and all(n >= 0 for row in counts for n in row.values())):
                raise ValueError("a state, symbol or count is out of range")
            return cls(alphabet, counts, targets)

    def save(self, path: str | Path) -> None:
        write_whole(path, self.to_json() + "\n")

    @classmethod
    def load(cls, path: str | Path) -> "Automaton":
        return load_stored(path, cls.from_json)


def _plain_symbol(symbol: Any) -> Any:
    if hasattr(symbol, "item"):  # a NumPy scalar
        return symbol.item()
    raise InputError(f"symbol {symbol!r} cannot be stored as JSON")


def _hashable(symbol: Any) -> Any:
    return tuple(map(_hashable, symbol)) if isinstance(symbol, list) else symbol
