"""The number of comparisons for which an interval is widened."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from eventlib.study import claim, conditions
from eventlib.study.effects import widened


def effects(corpora, rivals=("a",), value=0.0):
    """Each row is a normal estimate with a standard error of 1. One more row has no interval."""
    low, high = norm.interval(0.95, loc=value)
    rows = [(corpus, rival, value, low, high) for corpus in corpora for rival in rivals]
    rows.append(("tiny", rivals[0], value, np.nan, np.nan))
    return pd.DataFrame(rows, columns=["corpus", "against", "value", "low", "high"])


def assert_widened_for(count, table, rows):
    expected = np.tile(norm.interval(1 - 0.05 / count), (rows, 1))
    np.testing.assert_allclose(table[["low", "high"]], expected)


@pytest.mark.parametrize("corpora", ["p", "pq", "pqrst"])
def test_the_count_is_that_of_the_rows_with_an_interval(corpora):
    assert_widened_for(len(corpora), widened(effects(corpora)), len(corpora))
    assert_widened_for(len(corpora), conditions(effects(corpora)), len(corpora))


def test_a_given_count_takes_the_place_of_the_rows():
    assert_widened_for(7, widened(effects("pq"), 7), rows=2)
    assert_widened_for(1, widened(effects("pq"), 1), rows=2)


def test_the_rivals_of_a_condition_count_once():
    table = effects("pq", rivals="abc")
    assert_widened_for(2, conditions(table, ["corpus"]), rows=2)
    assert_widened_for(6, conditions(table), rows=6)


@pytest.mark.parametrize(("value", "expected"), [(2.2, "inconclusive"), (2.3, "supported")])
def test_a_verdict_on_two_conditions_turns_at_their_critical_value(value, expected):
    """It is 1.96 for one comparison, 2.24 for two and 2.39 for three."""
    wording = {"effect": "x", "evidence": "t", "text": "X is above zero."}
    assert claim("Q", effects("pq", value=value), **wording).verdict == expected
    assert claim("Q", effects("pq", "abc", value), rivals="against", **wording).verdict == expected
