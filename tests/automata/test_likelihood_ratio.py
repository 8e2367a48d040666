"""The likelihood-ratio rule's threshold is in standard deviations of a chi-squared law."""

import pytest
from scipy.stats import chi2, chi2_contingency

from eventlib import learn_automaton


@pytest.mark.parametrize("endings", ["b", "bc", "bcde"])
def test_two_states_merge_from_the_threshold_that_scipy_gives(endings):
    """After "x" and after "y" come the same symbols, in other shares."""
    symbols = "a" + endings
    counts = {"x": [300] + [200] * len(endings), "y": [180] + [200] * len(endings)}
    strings = [
        first + symbol
        for first, row in counts.items()
        for symbol, count in zip(symbols, row, strict=True)
        for _ in range(count)
    ]
    test = chi2_contingency(list(counts.values()), correction=False, lambda_="log-likelihood")
    deviations = (test.statistic - chi2.mean(test.dof)) / chi2.std(test.dof)

    def are_merged(threshold):
        automaton = learn_automaton(strings, threshold=threshold)
        return automaton.step(0, "x")[0] == automaton.step(0, "y")[0]

    assert are_merged(deviations * 1.001)
    assert not are_merged(deviations * 0.999)
