import pandas as pd

from eventlib.study import wording


def test_an_interval_that_excludes_zero_is_not_printed_beside_an_unclear_gain():
    def said(low):
        gains = pd.DataFrame(
            {"corpus": ["gvc", "ceo"], "value": [0.5, 0.08], "low": [0.4, low], "high": [0.6, 0.16]}
        )
        return wording.comparison(gains, "it", "chance", "F1").partition("On CEO, ")[2]

    assert said(0.005) == "it is not clearly different (a gain in F1 of 0.08)."
    assert said(-0.01).endswith("0.08, with an interval from -0.01 to 0.16).")
