"""Find the later turn that reverses what a sentence says: a release after an arrest."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.sentence_form import has_quotation, points_back, tense

_REVERSALS = {
    r"arrest(?:ed|s)?|detained|in custody|jailed|kidnapped|abducted|taken hostage": (
        r"(?:was|were|been|later) (?:\w+ )?released|freed|let go|walked free|exonerated"
        r"|released .{0,40}(?:on bail|without charge|from custody)|no longer a suspect"
    ),
    r"charged|accused|indicted|arrested": (
        r"acquitted|(?<!pleaded )(?<!pled )not guilty of|cleared of|exonerated"
        r"|(?:dropped|dismissed|withdrew) (?:\w+ ){0,3}(?:charges?|case)"
        r"|(?:charges?|case) (?:\w+ ){1,6}(?:dropped|dismissed|withdrawn)"
    ),
    r"convicted|guilty|sentenced|ruled|fined": r"overturned|quashed|pardoned|reversed|set aside",
    r"missing|trapped|stranded": r"found (?:alive|safe|dead)|rescued|recovered the|turned up",
    r"closed|shut|suspended|halted|grounded|blocked": r"re-?opened|resumed|reinstated|restored",
    r"banned|ban|barred|curfew|imposed|evacuated|evacuation|warning": (
        r"lifted|overturned|revoked|repealed|struck down|(?:returned|allowed) home"
    ),
    r"strike|walked out|walkout": r"called off|(?:returned|back) to work|ended (?:\w+ )?strike",
    r"agreed|approved|deal|offer|bid|plans?|planned|announced|ceasefire": (
        r"called off|abandoned|scrapped|cancell?ed|withdrew|withdrawn|vetoed|fell through"
        r"|pulled out|walked away|(?:deal|talks|ceasefire|merger|takeover) (?:\w+ )?collapsed"
    ),
    r"resigned|sacked|fired|dismissed|ousted": r"reinstated|reappointed|rehired",
    r"won|elected|awarded": r"stripped of|disqualified|annulled",
    r"blamed|claimed|reported|suspected": r"retracted|ruled out|hoax|false alarm",
}
_PATTERNS = [
    (re.compile(rf"\b(?:{state})\b"), re.compile(rf"\b(?:{turn})\b"))
    for state, turn in _REVERSALS.items()
]
_ANY_TURN = re.compile(rf"\b(?:{'|'.join(_REVERSALS.values())})\b")
SAME_MATTER = 0.2
"""The share of the shorter sentence's terms, by weight, that a turn and what it reverses share."""
LEANING = 0.2
"""What is left of that share if the turn points back, or has a quotation."""


class Turns:
    """The turns among some events, each given as its sentences with the best first."""

    def __init__(
        self, coverage: Coverage, events: Sequence[Sequence[int]], dates: Sequence[str | None]
    ) -> None:
        self._coverage = coverage
        self._events, self._dates = events, dates
        self._event_of = {row: event for event, rows in enumerate(events) for row in rows}
        self._turns = [
            row
            for row in self._event_of
            if _ANY_TURN.search(text := coverage.texts[row]) and tense(text) in ("past", "perfect")
        ]

    def after(self, row: int) -> int | None:
        """The sentence that best tells how what ``row`` says was later reversed, if one does."""
        text = self._coverage.texts[row]
        wanted = [turn for state, turn in _PATTERNS if state.search(text) and not turn.search(text)]
        overlaps = {
            turn: self._overlap(row, turn)
            for turn in self._turns
            if any(_is_asserted(pattern, self._coverage.texts[turn]) for pattern in wanted)
            and self._is_later(turn, row)
        }
        close = [turn for turn, overlap in overlaps.items() if overlap >= SAME_MATTER]

        def worth(turn: int) -> float:
            text = self._coverage.texts[turn]
            leans = points_back(text) or has_quotation(text)
            return round(overlaps[turn] * (LEANING if leans else 1), 9)

        return max(close, key=worth, default=None)

    def _is_later(self, turn: int, row: int) -> bool:
        """By their events' dates or, where those do not tell, by when each was first reported."""
        events = self._event_of[row], self._event_of[turn]
        before, after = (self._dates[event] for event in events)
        if before and after and before != after:
            return before < after
        if events[0] == events[1]:
            return self._first_told([row]) < self._first_told([turn])
        first, second = (self._first_told(self._events[event]) for event in events)
        return first <= second

    def _first_told(self, rows: Sequence[int]) -> date:
        """An undated article counts as the latest."""
        return min(self._coverage.published(row) or date.max for row in rows)

    def _overlap(self, row: int, turn: int) -> float:
        present, weights = self._coverage.present, self._coverage.novelty
        one, other = present[row].indices, present[turn].indices
        shorter = min(weights[one].sum(), weights[other].sum())
        return weights[np.intersect1d(one, other)].sum() / (shorter + 1e-9)


def _is_asserted(turn: re.Pattern[str], sentence: str) -> bool:
    """Whether the turn took place, and is not denied, demanded or foreseen."""
    match = turn.search(sentence)
    if not match:
        return False
    before = " ".join(sentence[: match.start()].split()[-4:]) + " " + match[0]
    return not re.search(
        r"\b(?:not(?! guilty)|never|be|if|unless|until|would|could)\b|n['’]t", before
    )
