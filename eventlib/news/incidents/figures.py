"""Whether sources give different tolls for the same thing. In doubt, nothing is said."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations
from typing import NamedTuple

from eventlib.news.incidents.judge import LIKELY, bundled_judge
from eventlib.news.incidents.passages import Passage
from eventlib.news.records import TOLLS

MOST_READ = 12
"""So many of one day's wordings are read, which bounds the time for a large event."""
_WHERE = re.compile(r"\b(?:in|across|near|at|off) (?:the |[a-z]+ern )?((?!\w+day\b)[A-Z][\w-]+)")
_A_PART = re.compile(
    r"\b(?:outside|elsewhere|abroad|worldwide|nationwide|alone|another|further|including|among"
    r"|more(?! than)|other|of (?:them|whom|the dead)|children|women|civilians|soldiers|troops"
    r"|officers|police(?:men)?(?! sa)|protesters|rebels|militants|fighters|gunmen)\b"
)
"""Words that say which of the victims are counted."""
_AT_LEAST = re.compile(r"\b(?:more than|over|about|around|nearly|almost|some|up to|dozens)\b")


class Mention(NamedTuple):
    """A sentence of an event. Near copies have one ``source``."""

    text: str
    published: date | None
    source: str


class _Toll(NamedTuple):
    """``counted`` has whatever must be equal for two tolls to be of the same thing."""

    number: int
    harm: str
    counted: tuple[object, ...]
    days: frozenset[object]
    places: frozenset[str]
    source: str


def differing_tolls(mentions: Sequence[Mention]) -> list[str]:
    """Such as "4 or 6 killed", from the latest day of publication on which sources differ.

    Tolls of different days are not compared, since a toll rises.
    """
    by_day: dict[date | None, dict[str, str]] = defaultdict(dict)
    for text, published, source in sorted(mentions, key=lambda each: (each.text, each.source)):
        by_day[published].setdefault(text, source)
    for day in sorted(by_day, key=lambda day: day or date.min, reverse=True):
        if len(set(by_day[day].values())) > 1 and (found := _on_one_day(by_day[day], day)):
            return found
    return []


def _on_one_day(source_of: dict[str, str], day: date | None) -> list[str]:
    passages = [Passage(0, 0, text, day) for text in source_of]
    passages = [each for each in passages if each.has_figure][:MOST_READ]
    if len(passages) < 2:
        return []
    tolls = [toll for each in passages for toll in _tolls(each, source_of[each.text])]
    differing: dict[str, set[int]] = defaultdict(set)
    for one, other in combinations(tolls, 2):
        if one.number != other.number and one.source != other.source and _are_alike(one, other):
            differing[one.harm] |= {one.number, other.number}
    return [_listed(sorted(differing[harm]), harm) for harm in TOLLS if harm in differing]


def _tolls(passage: Passage, source: str) -> Iterator[_Toll]:
    """Those of a sentence that tells of one incident or total, and has one figure for the harm."""
    statements = bundled_judge().statements([passage])
    if len(statements) != 1 or _AT_LEAST.search(passage.text.lower()):
        return
    (statement,) = statements
    is_total = statement.chance_of("total") >= LIKELY
    days = frozenset(named.period for named in passage.dates if named.role != "report")
    places = frozenset(_WHERE.findall(passage.text))
    # One incident need not be placed twice, but a total with no place may be of anywhere.
    counted = (is_total and places, frozenset(_A_PART.findall(passage.text.lower())), is_total)
    for harm in TOLLS:
        likely = (each for each in statement.figures if each.chance >= LIKELY)
        if len(numbers := {each.count for each in likely if each.harm == harm}) == 1:
            yield _Toll(numbers.pop(), harm, counted, days, places, source)


def _are_alike(one: _Toll, other: _Toll) -> bool:
    return (
        (one.harm, one.counted) == (other.harm, other.counted)
        and (one.days == other.days or not (one.days and other.days))
        and (one.places <= other.places or other.places <= one.places)
    )


def _listed(numbers: list[int], harm: str) -> str:
    joiner = "or" if len(numbers) == 2 else "to"
    return f"{numbers[0]:,} {joiner} {numbers[-1]:,} {harm}"
