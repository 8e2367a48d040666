import json
import math
import random
from collections import Counter
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from eventlib import Automaton, InputError, learn_automaton
from eventlib.automata import ngram_automaton, prefix_tree_automaton
from eventlib.automata.rules import Blue, Mdi
from eventlib.automata.tree import STOP, PrefixTree

# state: [(symbol or None for stop, probability, next state)]
PLANTED = {
    0: [("a", 0.8, 1), ("b", 0.1, 0), (None, 0.1, None)],
    1: [("a", 0.1, 0), ("b", 0.8, 2), (None, 0.1, None)],
    2: [("a", 0.2, 2), ("b", 0.2, 0), (None, 0.6, None)],
}
METHODS = ["likelihood-ratio", "mdi", "alergia"]


def planted_strings(n, seed=0):
    generator, strings = random.Random(seed), []
    for _ in range(n):
        state, string = 0, ""
        while state is not None:
            options = PLANTED[state]
            symbol, _, state = generator.choices(options, [p for _, p, _ in options])[0]
            string += symbol or ""
        strings.append(string)
    return strings


def planted_probability(string):
    state, probability = 0, 1.0
    for symbol in [*string, None]:
        _, step, state = next(option for option in PLANTED[state] if option[0] == symbol)
        probability *= step
    return probability


def random_strings(seed):
    generator = random.Random(seed)
    return [[generator.randrange(3) for _ in range(generator.randrange(6))] for _ in range(25)]


def divergence_and_size(children, strings):
    """KL divergence from the sample, with the counts taken afresh by reading every string."""

    def path(string):
        state = 0
        for symbol in string:
            yield state, symbol
            state = children[state][symbol]
        yield state, STOP

    reads = Counter(step for string in strings for step in path(string))
    visits = Counter(state for string in strings for state, _ in path(string))
    divergence = 0.0
    for string, count in Counter(map(tuple, strings)).items():
        model = sum(math.log(reads[step] / visits[step[0]]) for step in path(string))
        divergence += count / len(strings) * (math.log(count / len(strings)) - model)
    return divergence, len(visits)


@pytest.mark.parametrize("seed", range(20))
def test_incremental_divergence_equals_the_direct_one(seed):
    strings, generator = random_strings(seed), random.Random(seed)
    tree, reds = PrefixTree(strings), [0]
    while blues := [
        Blue(child, red, symbol)
        for red in reds
        for symbol, child in tree.children[red].items()
        if child not in reds
    ]:
        blue, red = generator.choice(blues), generator.choice(reds)
        before = divergence_and_size(tree.children, strings)
        untouched = repr((tree.children, tree.counts, tree.totals))
        cost = Mdi().cost(tree, blue, red)
        assert repr((tree.children, tree.counts, tree.totals)) == untouched
        if generator.random() < 0.4:
            reds.append(blue.state)
            continue
        tree.fold(blue.parent, blue.symbol, red)
        after = divergence_and_size(tree.children, strings)
        assert cost == pytest.approx((after[0] - before[0]) / (before[1] - after[1]), abs=1e-12)


@pytest.mark.parametrize(
    "options", [{}, {"method": "mdi", "alpha": 0.0005}, {"method": "alergia", "alpha": 0.001}]
)
def test_recovers_a_planted_automaton(options):
    automaton = learn_automaton(planted_strings(5000), **options)
    assert automaton.n_states == 3
    for string in ["", "a", "ab", "abab", "bab"]:
        expected = planted_probability(string)
        assert math.exp(automaton.log_prob(string)) == pytest.approx(expected, rel=0.15)


@pytest.mark.parametrize("method", METHODS)
def test_probabilities_sum_to_one(method):
    automaton = learn_automaton(planted_strings(60), method=method, alphabet="abc")
    mass, total = {0: 1.0}, 0.0
    for _ in range(400):
        onward = Counter()
        for state, share in mass.items():
            total += share * math.exp(automaton.stop_log_prob(state))
            for symbol in "abc?":
                target, log_prob = automaton.step(state, symbol)
                onward[target] += share * math.exp(log_prob)
        mass = onward
    assert total == pytest.approx(1, abs=1e-9)


def test_enumerated_strings_sum_to_one():
    automaton = learn_automaton(["", "", "", "", "a", "b"] * 20)
    strings = (string for length in range(11) for string in product("ab", repeat=length))
    assert sum(math.exp(automaton.log_prob(s)) for s in strings) == pytest.approx(1, abs=1e-5)


def test_larger_mdi_alpha_generalises_more():
    strings = planted_strings(200)
    sizes = [learn_automaton(strings, method="mdi", alpha=a).n_states for a in (1, 0.01, 0.0001)]
    assert sizes[0] == 1 < sizes[1] < sizes[2]


@pytest.mark.parametrize("method", METHODS)
def test_order_of_strings_does_not_matter(method):
    strings = planted_strings(300)
    forward, backward = (learn_automaton(s, method=method) for s in (strings, strings[::-1]))
    assert forward.to_json() == backward.to_json()


@pytest.mark.parametrize("method", METHODS)
def test_empty_and_very_long_strings(method):
    long = "ab" * 50_000
    assert -math.inf < learn_automaton(["", long], method=method).log_prob(long) < 0
    assert learn_automaton([""] * 50, method=method).log_prob("") == pytest.approx(0, abs=1e-6)


def test_unseen_symbols_are_improbable_not_impossible():
    assert -math.inf < learn_automaton(["ab"]).log_prob("az") < -15


def test_states_are_bounded():
    assert learn_automaton(planted_strings(99), method="mdi", alpha=0, max_states=7).n_states == 7


def test_bigram_probabilities_worked_by_hand():
    # Pooled add-one counts: a 3, b 2, stop 3. After "a": one b and one stop.
    automaton = ngram_automaton(["ab", "a"], order=2)
    expected = (2 + 3 / 8) / 3 * (1 + 2 / 8) / 3 * (1 + 3 / 8) / 2
    assert math.exp(automaton.log_prob("ab")) == pytest.approx(expected)
    assert ngram_automaton(["ab", "a"], order=1).n_states == 1
    assert prefix_tree_automaton(["ab", "a", "b"]).n_states == 4


def test_samples_follow_the_probabilities():
    automaton = learn_automaton(planted_strings(2000))
    drawn = automaton.sample(4000, seed=1)
    assert drawn == automaton.sample(4000, seed=1)
    assert drawn.count(("a", "b")) / 4000 == pytest.approx(planted_probability("ab"), abs=0.03)


@pytest.mark.parametrize("symbols", ["ab", [3, 7], [("x", 1), ("y", 2)], np.array([1, 2])])
def test_saved_automaton_loads_the_same(symbols, tmp_path):
    strings = [[symbols["ab".index(letter)] for letter in s] for s in planted_strings(300)]
    automaton = learn_automaton(strings)
    automaton.save(tmp_path / "automaton.json")
    loaded = Automaton.load(tmp_path / "automaton.json")
    assert [loaded.log_prob(s) for s in strings] == [automaton.log_prob(s) for s in strings]


VERSION_1 = {
    "format": "eventlib-automaton",
    "version": 1,
    "alphabet": ["a"],
    "states": [{"stop": 1, "edges": [[0, 0, 3]]}],
}


def test_format_version_1_opens():
    automaton = Automaton.from_json(json.dumps(VERSION_1))
    assert math.exp(automaton.log_prob("a")) == pytest.approx((3 + 4 / 6) * (1 + 2 / 6) / 25)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "damaged"),
        ("[]", "not an eventlib-automaton"),
        (json.dumps(VERSION_1 | {"version": 99}), "newer"),
        (json.dumps(VERSION_1 | {"states": [{"stop": 1, "edges": [[0, 5, 3]]}]}), "out of range"),
    ],
)
def test_bad_files_are_named(text, cause, tmp_path):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=f"bad.json.*{cause}"):
        Automaton.load(tmp_path / "bad.json")


def test_symbols_stay_text_in_drawings():
    automaton = learn_automaton([['"];x', "<b>", "\\"]])
    assert 'label="\\"];x 0.' in automaton.to_dot()
    assert 'label="\\\\ 0.' in automaton.to_dot()
    drawn = ElementTree.fromstring(automaton._repr_svg_())
    assert any(text.startswith("<b> 0.") for text in drawn.itertext())


@pytest.mark.parametrize(
    ("strings", "options", "cause"),
    [
        ([], {}, "at least one string"),
        ("abc", {}, "several strings"),
        ([[1, "a"]], {}, "sortable"),
        (["a"], {"method": "rpni"}, "rpni"),
        (["a"], {"alpha": 0.1}, "takes threshold"),
        (["a"], {"method": "mdi", "alpha": -1}, "-1"),
        (["a"], {"max_states": 0}, "max_states"),
    ],
)
def test_bad_arguments_are_named(strings, options, cause):
    with pytest.raises(InputError, match=cause):
        learn_automaton(strings, **options)
