"""A statement is what one passage says of one incident. A thread is an incident's statements."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from eventlib.news.incidents.passages import TITLE_INDEX, Passage
from eventlib.news.incidents.scopes import SCOPES
from eventlib.news.learned.heads import Example


class Figure(NamedTuple):
    """The chance that a sentence gives this count of the killed, the injured or the hit."""

    harm: str
    count: int  # type: ignore[assignment]
    chance: float


@dataclass(frozen=True, eq=False)
class Statement:
    """``scope`` has the chance of each of ``SCOPES``, and ``town`` is a key of the gazetteer's."""

    passage: Passage
    scope: np.ndarray
    figures: tuple[Figure, ...] = ()
    town: str | None = None
    in_round_up: bool = False

    def chance_of(self, *scopes: str) -> float:
        return float(sum(self.scope[SCOPES.index(scope)] for scope in scopes))

    def count_of(self, harm: str) -> int | None:
        likely = (each.count for each in self.figures if each.harm == harm and each.chance >= 0.5)
        return max(likely, default=None)

    @property
    def pastness(self) -> float:
        """The chance that its incident is an earlier one, if it tells of one at all."""
        return self.chance_of("earlier") / max(self.chance_of("news", "earlier"), 1e-9)


@dataclass(eq=False)
class Thread:
    """``fits`` has the chance that each statement belongs here, and ``is_new`` that the first
    did not belong to a thread before it.
    """

    statements: list[Statement] = field(default_factory=list)
    fits: list[float] = field(default_factory=list)
    is_new: float = 1.0

    def add(self, statement: Statement, fit: float = 1.0) -> None:
        self.statements.append(statement)
        self.fits.append(fit)

    @property
    def pastness(self) -> float:
        """The first statements count most, and so do those with a date."""
        weights = [
            (1 + 2 * bool(each.passage.dates)) / (1 + rank / 2)
            for rank, each in enumerate(self.statements)
        ]
        return float(np.average([each.pastness for each in self.statements], weights=weights))


def joining_examples(statement: Statement, threads: Sequence[Thread]) -> list[Example]:
    """For the head that says which thread a statement goes on with, if any."""
    passage = statement.passage
    own = dict.fromkeys(passage.words, 2.5 / math.sqrt(len(passage.words) or 1))
    opening = [f"opens {' '.join(passage.words[:size])}" for size in (1, 2)]
    own |= dict.fromkeys(["bias", *opening, f"threads {min(len(threads), 3)}"], 1.0)
    own |= {f"cue {cue}": 1.0 for cue in passage.cues}
    own["past"] = statement.pastness
    latest = max(threads, key=lambda thread: thread.statements[-1].passage.rank)
    examples: list[Example] = []
    for thread in threads:
        told = [thread.statements[0], *thread.statements[1:][-8:]]
        likeness = [passage.likeness(each.passage) for each in told]
        signs = [*_comparisons(statement, told), *["latest"] * (thread is latest)]
        signs += ["main"] * (thread is threads[0])
        signs += ["only a title"] * (told[-1].passage.index == TITLE_INDEX)
        if statement.in_round_up:
            signs += [
                "round-up",
                opening[0] + " in a round-up",
                *(f"round-up, {sign}" for sign in signs),
            ]
        gap = passage.rank - told[-1].passage.rank
        features = own | dict.fromkeys([*signs, f"gap {min(gap, 4)}"], 1.0)
        features["other scope"] = 2 * abs(statement.pastness - thread.pastness)
        features["most like"] = 4 * max(likeness)
        features["like the first"] = 2 * likeness[0]
        examples.append(features)
    return examples


def _comparisons(statement: Statement, told: Sequence[Statement]) -> list[str]:
    passage = statement.passage
    town = _relation({statement.town} - {None}, {each.town for each in told} - {None})
    if town == "other" and any(str(statement.town) in each.passage.text.lower() for each in told):
        town = "mentioned"
    kind = _relation(passage.kinds, {kind for each in told for kind in each.passage.kinds})
    signs = [f"town {town}", f"kind {kind}", f"day {_days_apart(passage, told)}"]
    for harm in ("killed", "injured"):
        count = statement.count_of(harm)
        counts = {each.count_of(harm) for each in told} - {None}
        relation = _relation({count} - {None}, counts)
        if relation == "other" and count is not None:
            relation = "more" if count > max(each or 0 for each in counts) else "fewer"
        signs += [f"{harm} {relation}, {'several' if (count or 0) > 1 else 'one'}"]
        signs += [f"{harm} {relation}, town {town}"]
    return signs


def _relation(own: set, theirs: set) -> str:
    if not own:
        return "unsaid"
    return "new" if not theirs else "same" if own & theirs else "other"


def _days_apart(passage: Passage, told: Sequence[Statement]) -> str:
    own = [named.period for named in passage.dates if named.period and named.role != "report"]
    theirs = [named.period for each in told for named in each.passage.dates if named.period]
    if not (own and theirs):
        return "new" if own else "unsaid"
    gap = min(one.gap(other) for one in own for other in theirs)
    return next((f"within {most}" for most in (0, 1, 7) if gap <= most), "far")
