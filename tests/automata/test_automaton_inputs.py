"""What may be given as the strings of an automaton."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from eventlib import InputError, learn_automaton

STRINGS = [[1, 2, 1], [1, 2, 2], [2, 1, 1]] * 5


@pytest.mark.parametrize(
    "given",
    [
        lambda: [iter(string) for string in STRINGS],
        lambda: ((symbol for symbol in string) for string in STRINGS),
        lambda: pd.Series(STRINGS),
        lambda: [pd.Series(string, index=list("xyz")) for string in STRINGS],
        lambda: pd.DataFrame(STRINGS).to_numpy(),
    ],
)
def test_any_iterable_of_iterables_is_learned_as_lists_are(given):
    assert learn_automaton(given()).to_json() == learn_automaton(STRINGS).to_json()


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (pd.DataFrame({"labels": ["ab", "ba"]}), "its column"),
        (Counter(["ab", "ab"]), "elements"),
        ([{"a", "b"}], "set is not a sequence"),
        ([{"id": 1}], "dict is not a sequence"),
        (pd.Series(["ab", None]), "sequences"),
        (np.array([[1, 2], [1, np.nan]]), "NaN"),
        (iter([]), "at least one"),
        (None, "sequences"),
    ],
)
def test_what_would_be_misread_is_refused(given, advice):
    with pytest.raises(InputError, match=advice):
        learn_automaton(given)
