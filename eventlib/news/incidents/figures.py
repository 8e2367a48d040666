"""Whether sentences that tell the same thing give different numbers for it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from eventlib.news.incidents.casualties import casualties_in
from eventlib.news.incidents.people import FUNCTION_WORDS, in_figures

_FIGURE = re.compile(
    r"(?<![\w.,:/-])(?P<currency>[$£€] ?)?(?P<digits>\d+(?:,\d{3})*(?:\.\d+)?)"
    # "$5 m" and "5m" are millions, but "5 m" is metres.
    r"(?: ?(?P<scale>million|billion|bn|(?(currency)m|(?<! )m))\b)?"
    r"(?P<share> ?%| per ?cent)?(?: (?P<word>[a-z]+))?"
)
_SCALES = {"million": 10**6, "m": 10**6, "billion": 10**9, "bn": 10**9}
_NO_UNITS = FUNCTION_WORDS | {"a", "an", "the", "am", "pm", "p", "he", "she", "more", "other"}
_TOLL_WORDS = {"killed": "killed", "toll": "killed", "injured": "injured"}


def differing_figures(sentences: Sequence[str]) -> list[str]:
    """Each thing to which two of the sentences put wholly different numbers.

    >>> differing_figures(["Three died and 40 homes fell.", "The toll is 12; 40 homes fell."])
    ['3 or 12 killed']
    """
    if len(sentences) < 2:
        return []
    given: dict[str, list[set[float]]] = defaultdict(list)
    for sentence in sentences:
        for unit, values in _figures(sentence).items():
            given[unit].append(values)
    return [
        _listed(unit, sorted(set().union(*sets)))
        for unit, sets in given.items()
        if not set.intersection(*sets)
    ]


def _figures(sentence: str) -> dict[str, set[float]]:
    figures: dict[str, set[float]] = defaultdict(set)
    quantities = list(_quantities(sentence))
    if quantities:
        for stated in casualties_in(sentence):
            if stated.is_numbered and stated.harm in _TOLL_WORDS:
                figures[_TOLL_WORDS[stated.harm]].add(stated.count)
    tolls = set().union(*figures.values())
    for unit, value in quantities:
        if unit and value not in tolls:
            figures[unit].add(value)
    return figures


def _quantities(sentence: str) -> Iterator[tuple[str | None, float]]:
    """Each number, with its currency or the word after it, if that says what it counts."""
    for found in _FIGURE.finditer(in_figures(sentence)):
        value = float(Decimal(found["digits"].replace(",", "")) * _SCALES.get(found["scale"], 1))
        is_a_year = len(found["digits"]) == 4 and 1900 <= value < 2100
        if found["currency"]:
            yield found["currency"].strip(), value
        elif found["share"]:
            yield "per cent", value
        else:
            yield None if is_a_year or found["word"] in _NO_UNITS else found["word"], value


def _listed(unit: str, values: list[float]) -> str:
    numbers = [f"{value:,.15g}" for value in values]
    if unit in "$£€":
        numbers, unit = [unit + number for number in numbers], ""
    listed = " or ".join(numbers) if len(numbers) <= 2 else f"{numbers[0]} to {numbers[-1]}"
    return f"{listed} {unit}".strip()
