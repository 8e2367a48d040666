import re

import numpy as np
import pytest

from eventlib.metrics.significance import Estimate


@pytest.mark.parametrize(
    ("estimate", "spec", "text"),
    [
        ((0.012, -0.0002, 0.025), "+z.3f", "+0.012 [-0.0002, +0.025]"),
        ((0.012, 0.00004, 0.025), "+z.3f", "+0.012 [+0.00004, +0.025]"),
        ((-0.01, -0.02, 0.001), "z.2f", "-0.01 [-0.02, 0.001]"),
        ((-0.0001, -0.004, 0.03), "+.0%", "0% [-0.4%, +3%]"),
        ((0.5, -1e-12, 1), "+.1f", "+0.5 [0.0, +1.0]"),
        ((0.5, -np.inf, np.inf), "", "0.500 [-inf, inf]"),
        ((-0.0001, np.nan, np.nan), "+z.2f", "0.00 [no interval]"),
    ],
)
def test_a_limit_near_zero_shows_its_side(estimate, spec, text):
    assert format(Estimate(*estimate), spec) == text


@pytest.mark.parametrize(
    "spec", ["", "+z.3f", "z.2f", ".0f", ",.1f", "z.0%", "f", "g", ".2", ".1e"]
)
def test_a_printed_limit_has_the_sign_of_the_true_one(spec):
    generator = np.random.default_rng(0)
    for low, high in generator.choice([-1, 0, 1], (100, 2)) * 10 ** generator.uniform(
        -8, 1, (100, 2)
    ):
        printed = re.search(r"\[(.*?)%?, (.*?)%?\]", format(Estimate(0, low, high), spec)).groups()
        assert np.sign(list(map(float, printed))).tolist() == np.sign([low, high]).tolist()
