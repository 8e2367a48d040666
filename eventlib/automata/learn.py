"""The red-blue merge loop, and two automata that need no merging."""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

from eventlib.automata.automaton import Automaton
from eventlib.automata.rules import Alergia, Blue, LikelihoodRatio, Mdi, MergeRule
from eventlib.automata.tree import STOP, PrefixTree
from eventlib.errors import InputError

RULES: dict[str, Callable[..., MergeRule]] = {
    "likelihood-ratio": LikelihoodRatio,
    "mdi": Mdi,
    "alergia": Alergia,
}
DEFAULT_MAX_STATES = 500


def learn_automaton(
    strings: Iterable[Iterable[Any]],
    *,
    method: str = "likelihood-ratio",
    alpha: float | None = None,
    threshold: float | None = None,
    max_states: int | None = None,
    alphabet: Iterable[Any] = (),
) -> Automaton:
    """Learn a smoothed automaton from sequences of sortable symbols.

    ``alpha`` is the setting of "mdi" (default 0.1) and "alergia" (0.05), and ``threshold`` that of
    "likelihood-ratio" (4). At ``max_states`` (500, with a warning), each remaining state joins its
    likeliest fit; lower it when MDI's alpha is small, which can take minutes. ``alphabet`` adds
    symbols that the strings lack.

    >>> automaton = learn_automaton(["ab" * repeats for repeats in range(4)] * 50)
    >>> automaton.log_prob("abab") > automaton.log_prob("baba")
    True
    """
    rule = _rule(method, alpha=alpha, threshold=threshold)
    if max_states is not None and max_states < 1:
        raise InputError(f"max_states must be 1 or more, not {max_states}")
    symbols, encoded = _encode(strings, alphabet)
    tree = PrefixTree(encoded)
    states = merge_states(tree, rule, max_states or DEFAULT_MAX_STATES)
    if max_states is None and len(states) == DEFAULT_MAX_STATES:
        warnings.warn(f"stopped at {len(states)} states; set max_states for more", stacklevel=2)
    return _automaton(symbols, tree, states)


def merge_states(tree: PrefixTree, rule: MergeRule, max_states: int) -> list[int]:
    """Fold ``tree`` in place until every state is red. Returns those in the order they turned."""
    reds: dict[int, None] = {0: None}
    blues: dict[int, Blue] = {}
    changed = {0}
    while True:
        for parent in changed & reds.keys():
            for symbol, child in tree.children[parent].items():
                if child not in reds and child not in blues:
                    blues[child] = Blue(child, parent, symbol)
        if not blues:
            return list(reds)
        if len(reds) == max_states:
            rule = LikelihoodRatio(threshold=math.inf)
        blue = blues.pop(min(blues, key=lambda state: rule.rank(tree, state)))
        target = rule.choose(tree, blue, list(reds))
        if target is None:
            reds[blue.state] = None
            changed = {blue.state}
        else:
            changed = tree.fold(blue.parent, blue.symbol, target)


def prefix_tree_automaton(strings: Iterable[Iterable[Any]]) -> Automaton:
    """The learner's starting point, with one state for each prefix."""
    symbols, encoded = _encode(strings, ())
    tree = PrefixTree(encoded)
    return _automaton(symbols, tree, sorted(range(len(tree.depths)), key=tree.depths.__getitem__))


def ngram_automaton(
    strings: Iterable[Iterable[Any]], *, order: int, alphabet: Iterable[Any] = ()
) -> Automaton:
    """An n-gram model as an automaton: a state is the last ``order - 1`` symbols."""
    symbols, encoded = _encode(strings, alphabet)
    state_of: dict[tuple[int, ...], int] = {(): 0}
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    targets: dict[int, dict[int, int]] = defaultdict(dict)
    for string in encoded:
        state = 0
        for end, symbol in enumerate(string, start=1):
            history = tuple(string[max(end - order + 1, 0) : end])
            counts[state][symbol] += 1
            targets[state][symbol] = state_of.setdefault(history, len(state_of))
            state = targets[state][symbol]
        counts[state][STOP] += 1
    states = range(len(state_of))
    return Automaton(symbols, [counts[s] for s in states], [targets[s] for s in states])


def _rule(method: str, **settings: float | None) -> MergeRule:
    if method not in RULES:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(RULES)}")
    own = "threshold" if method == "likelihood-ratio" else "alpha"
    for name, value in settings.items():
        if value is None:
            continue
        if name != own:
            raise InputError(f"method {method!r} takes {own}, not {name}")
        if not value >= 0 or (method == "alergia" and not 0 < value <= 1):
            raise InputError(f"{name}={value} is out of range for {method!r}")
    chosen = settings[own]
    return RULES[method]() if chosen is None else RULES[method](chosen)


def _encode(
    strings: Iterable[Iterable[Any]], alphabet: Iterable[Any]
) -> tuple[list[Any], list[list[int]]]:
    if isinstance(strings, str):
        raise InputError("expected several strings, not one: put it in a list")
    if hasattr(strings, "columns"):
        raise InputError(
            "a table is ambiguous: pass its column of strings, as table['name'], "
            "or table.to_numpy() if each row is one string"
        )
    if isinstance(strings, Mapping):
        raise InputError(
            "a mapping is ambiguous: pass its .values() or .keys(), or a Counter's .elements()"
        )
    try:
        listed = [_in_order(string) for string in strings]
        symbols = sorted(set(alphabet).union(*listed))
    except TypeError as error:
        raise InputError(f"strings must be sequences of sortable symbols: {error}") from error
    if not listed:
        raise InputError("an automaton needs at least one string to learn from")
    if any(symbol != symbol for symbol in symbols):
        raise InputError("a symbol is NaN: drop missing values, and any padding of short strings")
    code = {symbol: index for index, symbol in enumerate(symbols)}
    return symbols, [[code[symbol] for symbol in string] for string in listed]


def _in_order(string: Iterable[Any]) -> Sequence[Any]:
    """A string that can be read twice, as an iterator cannot."""
    if isinstance(string, str | list | tuple):
        return string
    if isinstance(string, Set | Mapping) or hasattr(string, "columns"):
        raise TypeError(f"a {type(string).__name__} is not a sequence")
    return string.tolist() if hasattr(string, "tolist") else list(string)


def _automaton(symbols: list[Any], tree: PrefixTree, states: Sequence[int]) -> Automaton:
    number = {state: index for index, state in enumerate(states)}
    return Automaton(
        symbols,
        [tree.counts[state] for state in states],
        [{symbol: number[to] for symbol, to in tree.children[state].items()} for state in states],
    )
