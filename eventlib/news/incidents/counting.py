"""From the figures that a thread's statements give to its two tolls.

A report gives its toll in parts and as a whole, so the toll is the highest count that is truly one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eventlib.news.incidents.passages import TITLE_INDEX
from eventlib.news.incidents.threads import Statement, Thread

_REPEATED = 0.3
"""Statements err alike, so one that repeats a count adds only this share of its chance."""
_HALF_WEIGHT_RANK, _CAUTION = 25, 0.2
_A_SURVIVOR = re.compile(
    r"\b(?:another|also|second|others?|surviv\w+|recover\w*|stable|threatening|released|minor)\b"
)


class Reading(NamedTuple):
    """``count`` is None where no toll is given. ``chance`` is that of this reading being right."""

    count: int | None  # type: ignore[assignment]
    chance: float
    sentence: int | None = None


def killed_in(thread: Thread) -> Reading:
    return _highest_true([reading for _, reading in _readings(thread, "killed")])


def injured_in(thread: Thread, dead: int) -> Reading:
    """Those who were "shot" count too, less the dead among them."""
    injured = [
        reading
        for statement, reading in _readings(thread, "injured")
        if not dead or reading.count != 1 or _tells_of_a_survivor(statement, thread)
    ]
    survivors = [
        reading._replace(count=reading.count - dead, chance=0.9 * reading.chance)
        for _, reading in _readings(thread, "hit")
        if reading.count and reading.count > dead
    ]
    return _highest_true(injured + survivors)


def _tells_of_a_survivor(statement: Statement, thread: Thread) -> bool:
    """One who was "wounded" or "taken to hospital" may be the one who died."""
    lower = statement.passage.text.lower()
    before = thread.statements[: thread.statements.index(statement)]
    in_text = (each for each in before if each.passage.index != TITLE_INDEX)
    is_new = lower.startswith(("a ", "an ")) and any(each.count_of("killed") for each in in_text)
    return bool(is_new or statement.count_of("killed") or _A_SURVIVOR.search(lower))


def _readings(thread: Thread, harm: str) -> Iterator[tuple[Statement, Reading]]:
    first = min((each.passage.rank for each in thread.statements), default=0)
    for statement, fit in zip(thread.statements, thread.fits, strict=True):
        passage = statement.passage
        weight = fit / (1 + (passage.rank - first) / _HALF_WEIGHT_RANK)
        for figure in statement.figures:
            if figure.harm == harm:
                yield statement, Reading(figure.count, figure.chance * weight, passage.index)


def _highest_true(readings: list[Reading]) -> Reading:
    """Each count's chance is that it is a toll, and that no higher one is."""
    options, none_higher = [], 1.0
    for count in sorted({reading.count or 0 for reading in readings}, reverse=True):
        same = [reading for reading in readings if reading.count == count]
        best, *repeats = sorted(same, key=lambda reading: -reading.chance)
        doubt = 1 - best.chance
        for repeat in repeats:
            doubt *= 1 - _REPEATED * repeat.chance
        options.append(best._replace(chance=none_higher * (1 - doubt)))
        none_higher *= doubt
    # The higher a wrong toll is, the more it spoils a sum.
    options.append(Reading(None, none_higher))
    return max(options, key=lambda option: option.chance / (1 + (option.count or 0)) ** _CAUTION)
