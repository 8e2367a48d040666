import numpy as np
import pytest
from scipy.stats import kendalltau

from eventlib.errors import InputError
from eventlib.metrics.orders import average_continuity, kendall_tau


@pytest.mark.parametrize(
    ("predicted", "tau"), [("abcde", 1), ("edcba", -1), ("cdeab", -0.2), ("abced", 0.8)]
)
def test_tau_by_counting_inversions(predicted, tau):
    assert kendall_tau("abcde", predicted) == pytest.approx(tau)


def test_tau_agrees_with_scipy():
    rng = np.random.default_rng(0)
    for size in range(2, 40):
        reference, predicted = rng.permutation(size), rng.permutation(size)
        expected = kendalltau(np.argsort(reference), np.argsort(predicted)).statistic
        assert kendall_tau(list(reference), list(predicted)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("reference", "predicted", "continuity"),
    [
        ("abcde", "abcde", 1.01),
        ("abcde", "edcba", 0.01),
        ("abcde", "cdeab", ((3 / 4 + 0.01) * (1 / 3 + 0.01) * 0.01) ** (1 / 3)),
        ("abcde", "eabcd", ((3 / 4 + 0.01) * (2 / 3 + 0.01) * (1 / 2 + 0.01)) ** (1 / 3)),
        ("abcde", "acbde", ((1 / 4 + 0.01) * 0.01 * 0.01) ** (1 / 3)),
        ("abc", "cab", (0.51 * 0.01) ** (1 / 2)),
        ("ab", "ba", 0.01),
    ],
)
def test_continuity_by_counting_runs(reference, predicted, continuity):
    assert average_continuity(reference, predicted) == pytest.approx(continuity)


@pytest.mark.parametrize("order", ["", "a", "aa", "abab"])
def test_the_reference_gets_the_top_score_however_short_or_repetitive(order):
    assert kendall_tau(order, order) == 1
    assert average_continuity(order, order) == pytest.approx(1.01)


def test_copies_are_matched_in_turn():
    assert kendall_tau("aba", "aab") == pytest.approx(1 / 3)


@pytest.mark.parametrize("metric", [kendall_tau, average_continuity])
@pytest.mark.parametrize("predicted", ["ab", "abd", "abcc"])
def test_different_items_are_refused(metric, predicted):
    with pytest.raises(InputError, match="same items"):
        metric("abc", predicted)
