"""Choose a summary that is well supported, does not repeat itself, and is not out of date.

The settings were chosen on SPARK's development topics, and by reading ECB+'s.
"""

from collections.abc import Sequence

import numpy as np

from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.sentence_form import has_quotation
from eventlib.news.stories.turns import Turns
from eventlib.news.stories.vectors import weighted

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


def main_event(coverage: Coverage, events: Sequence[Sequence[int]], salience: np.ndarray) -> int:
    """The event that most sources open with. Each is a list of rows, with its best first."""
    standing = [(*_support(coverage, rows), salience[rows[0]]) for rows in events]
    return standing.index(max(standing))


def choose_summary(
    coverage: Coverage,
    events: Sequence[Sequence[int]],
    dates: Sequence[str | None],
    salience: np.ndarray,
    words: int,
    wanted: Sequence[int],
) -> tuple[list[int], dict[int, int]]:
    """The ``wanted`` rows, then those that add most for their length, up to ``words``.

    Each event is a list of rows with its best first, and the first row wanted tells the main one.
    A row brings with it any later turn that reverses it. Beside the rows comes, for each such
    turn, the row that it reverses.
    """
    event_of = {row: event for event, rows in enumerate(events) for row in rows}
    worth = _worth(coverage, events, dates, dates[event_of[wanted[0]]]) * salience
    draft = _Draft(coverage, worth)
    turns = Turns(coverage, events, dates)
    reverses: dict[int, int] = {}
    waiting = list(wanted)
    while draft.words < words and len(draft.rows) < MOST_PICKS:
        row = waiting.pop(0) if waiting else draft.best_addition()
        if row is None:
            break
        if row in draft.rows:
            continue
        turn = turns.after(row)
        if turn is not None and event_of[turn] != event_of[row]:
            # Another sentence of the turn's event may be there already.
            told = (each for each in draft.rows if event_of[each] == event_of[turn])
            turn = next(told, turn)
        needs_room = turn is not None and turn not in draft.rows
        if needs_room and draft.rows and draft.words + draft.lengths[row] >= words:
            draft.rule_out([row])
            continue
        draft.add(row, events[event_of[row]])
        if turn is not None:
            reverses.setdefault(turn, row)
            if needs_room and draft.words < words:
                draft.add(turn, events[event_of[turn]])
    return draft.rows, {turn: row for turn, row in reverses.items() if turn in draft.rows}


def _support(coverage: Coverage, rows: Sequence[int]) -> tuple[int, int]:
    """How many sources open with an event, and how many tell it."""
    opening = {coverage.source[row] for row in rows if coverage.rank[row] == 0}
    return len(opening), coverage.count_sources(rows)


def _worth(
    coverage: Coverage,
    events: Sequence[Sequence[int]],
    dates: Sequence[str | None],
    main_date: str | None,
) -> np.ndarray:
    worth = np.zeros(len(coverage.picks))
    for (best, *others), date in zip(events, dates, strict=True):
        worth[best] = coverage.count_sources([best, *others]) ** 0.5
        for row in others:
            if coverage.article[row] == coverage.article[best]:
                worth[row] = BESIDE_THE_PICK
        for row in (best, *others):
            if date == main_date and coverage.rank[row] == 0:
                worth[row] *= ANOTHER_OPENING
    return worth


class _Draft:
    """A summary in the making, which knows what it has yet to say."""

    def __init__(self, coverage: Coverage, worth: np.ndarray) -> None:
        self.rows: list[int] = []
        self.words = 0
        self.lengths = np.array([max(len(text.split()), 1) for text in coverage.texts])
        self._article = coverage.article
        self._shares = weighted(coverage.present, coverage.term_weights)
        self._untold = np.ones(self._shares.shape[1])
        self._totals = self._shares @ self._untold + 1e-9
        self._worth = worth * np.minimum(self.lengths / FRAGMENT_WORDS, 1) / np.sqrt(self.lengths)
        self._is_quotation = np.array([has_quotation(text) for text in coverage.texts], dtype=bool)

    def add(self, row: int, its_event: Sequence[int]) -> None:
        self.rows.append(row)
        self.words += self.lengths[row]
        self._untold[self._shares[row].indices] = 0
        self.rule_out([each for each in its_event if self._article[each] != self._article[row]])

    def rule_out(self, rows: list[int]) -> None:
        self._worth[rows] = 0

    def best_addition(self) -> int | None:
        fresh = self._shares @ self._untold / self._totals
        gain = np.where(fresh > LEAST_FRESH, self._worth * np.sqrt(fresh), 0)
        quotations_so_far = self._is_quotation[self.rows].sum()
        gain[self._is_quotation] *= ANOTHER_QUOTATION**quotations_so_far
        return int((gain / gain.max()).round(9).argmax()) if gain.any() else None
