"""Choose a summary that is well supported and does not repeat itself.

The settings were chosen on SPARK's development topics, and by reading ECB+'s.
"""

import numpy as np

from eventlib.stories.coverage import Coverage
from eventlib.stories.salience import quotations
from eventlib.stories.vectors import weighted

MOST_PICKS = 200
LEAST_FRESH = 0.35
"""A sentence repeats the summary if no more than this share of its terms, by weight, is new."""
FRAGMENT_WORDS = 14
BESIDE_THE_PICK = 0.8
"""An event is told in one article's words. Its pick's neighbours there may have more to add."""
ANOTHER_OPENING = 0.4
"""An article that opens on the day of the main event probably restates it."""
ANOTHER_QUOTATION = 0.8
"""Sources repeat quotations word for word, which would otherwise pass for strong support."""


def choose_summary(
    coverage: Coverage,
    events: list[list[int]],
    dates: list[str | None],
    salience: np.ndarray,
    words: int,
) -> list[int]:
    """The main event's pick, then the rows that add most for their length, up to ``words``.

    Each event is a list of rows with its pick first. The main one opens the most sources.
    """
    standing = [(*_support(coverage, rows), salience[rows[0]]) for rows in events]
    main = standing.index(max(standing))
    worth = np.zeros(len(salience))
    for rows, date, (_, sources, _) in zip(events, dates, standing, strict=True):
        worth[rows] = BESIDE_THE_PICK * (coverage.article[rows] == coverage.article[rows[0]])
        worth[rows[0]] = sources**0.5
        if date == dates[main]:
            worth[rows] *= ANOTHER_OPENING ** (coverage.rank[rows] == 0)
    return _greedily(coverage, worth * salience, events[main][0], words)


def _support(coverage: Coverage, rows: list[int]) -> tuple[int, int]:
    """How many sources open with an event, and how many tell it."""
    sources = coverage.source[rows]
    return len(set(sources[coverage.rank[rows] == 0])), len(set(sources))


def _greedily(coverage: Coverage, worth: np.ndarray, first: int, words: int) -> list[int]:
    shares = weighted(coverage.present, np.sqrt(coverage.rarity * coverage.novelty))
    untold = np.ones(shares.shape[1])
    totals = shares @ untold + 1e-9
    lengths = np.array([max(len(text.split()), 1) for text in coverage.texts])
    worth = worth * np.minimum(lengths / FRAGMENT_WORDS, 1) / np.sqrt(lengths)
    is_quotation = quotations(coverage)
    chosen = [first]
    while lengths[chosen].sum() < words and len(chosen) < MOST_PICKS:
        untold[shares[chosen[-1]].indices] = 0
        fresh = shares @ untold / totals
        gain = worth * np.sqrt(fresh) * (fresh > LEAST_FRESH)
        gain *= ANOTHER_QUOTATION ** (is_quotation * is_quotation[chosen].sum())
        if not gain.any():
            break
        chosen.append(int((gain / gain.max()).round(9).argmax()))
    return chosen
