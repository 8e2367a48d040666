"""The figures of Zhang, Li and Lu (2010), and how our sets of extracts line up with theirs."""

import pandas as pd

CASES = {"200": 42, "400": 39}

DENSITY_MEASURES = (
    "entities_per_sentence",
    "entities_per_word",
    "events_per_sentence",
    "events_per_word",
    "sentences_with_events",
)
TABLE1 = pd.DataFrame(
    [
        ("200", 8.78, 0.34, 2.43, 0.09, 0.869),
        ("400", 8.48, 0.33, 2.26, 0.09, 0.851),
        ("all extracts", 8.47, 0.33, 2.28, 0.09, 0.846),
        ("sources", 6.01, 0.30, 1.42, 0.07, 0.713),
    ],
    columns=["text", *DENSITY_MEASURES],
)

# Each peer's tau and AC at 200 words, then at 400, with the marks of its t-test against peer I.
_TABLE3 = {
    "A": "0.014** 0.009** -0.019** 0.004**",
    "B": "0.387 0.151* 0.259** 0.151*",
    "C": "0.369* 0.128* 0.264* 0.156*",
    "D": "0.380 0.163 0.270* 0.158*",
    "E": "0.375* 0.156* 0.267* 0.157*",
    "F": "0.388 0.159* 0.264* 0.157*",
    "G": "0.385 0.158* 0.269* 0.162",
    "H": "0.384 0.164 0.292* 0.170",
    "I": "0.395 0.170 0.350 0.176",
}
_COLUMNS = [(length, metric) for length in CASES for metric in ("tau", "ac")]


def printed(peer: str, length: str | None, metric: str) -> str | None:
    """A cell of Table 3 with its marks, if the paper has one.

    >>> printed("C", "400", "tau")
    '0.264*'
    """
    if peer not in _TABLE3 or length not in CASES:
        return None
    return _TABLE3[peer].split()[_COLUMNS.index((length, metric))]


def score(peer: str, length: str | None, metric: str) -> float:
    """A cell of Table 3; for "E to I", the mean of those peers."""
    if peer == "E to I":
        return sum(score(each, length, metric) for each in "EFGHI") / 5
    return float((printed(peer, length, metric) or "nan").rstrip("*"))


def length_of(corpus: str) -> str | None:
    """The paper's length that a set such as spark-200 stands for."""
    if corpus in ("backgrounds", "mediqa", "cstnews"):  # their extracts average under 200 words
        return "200"
    return next((length for length in CASES if corpus.endswith(f"-{length}")), None)


def family_of(corpus: str) -> str:
    """A set's name without its length."""
    return corpus.removesuffix(f"-{length_of(corpus)}")
