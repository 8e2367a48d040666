"""Propose the numbers in a sentence that could be tolls, each with what the judge needs to know."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from eventlib.news.incidents.casualties import casualties_in, marked
from eventlib.news.incidents.passages import HARM_WORD, Passage, words_of
from eventlib.news.incidents.people import numerals_in
from eventlib.news.learned.heads import Example

HARMS = ("killed", "injured", "hit")
"""The ``hit`` were shot or struck, and may have lived or died."""
MOST_NUMERALS = 20
_NEGATION = re.compile(r"\b(?:no|nobody|none|without|escaped?|unhurt|unharmed)\b", re.IGNORECASE)
_AND = re.compile(r"\band\b|^[^,]*, $", re.IGNORECASE)
_YEARS = re.compile(r"- ?(?:years?|months?|and|to)\b")
_NAMED = re.compile(r"[A-Z][a-z]+\.?, (?:\(\w+\) )?$")
_COUNTED = re.compile(r" (?!all\b|was\b)[a-z]| [A-Z]\w+ ?[a-z]*(?:s|men|people)\b")
_DEATH = re.compile(
    r"kill|dea[dt]|\bdie|murder|fatal|bod(?:y|ies)|toll|\bli[fv]es?\b|drown|massacr|slai|slay"
    r"|perish|homicide|suicide|execut|assassin|behead|gunned|succumb|corpse|passed away",
    re.IGNORECASE,
)
_WITH_THE_RULES, _AGAINST_THE_RULES = 0.7, 0.4
_AS_HARM = {"toll": "killed", "fatal": "killed", "treated": "injured"}
_RULE_WEIGHT = 2.0
"""The rules' readings hold across sources better than words do, so they are penalised less."""
_LONGEST_ITEM = 60


@dataclass
class Count:
    """A number of people. ``span`` is where its numeral stands, if the sentence has one.

    ``readings`` are the harms of which the rules take it to be the count.
    """

    value: int
    span: tuple[int, int] | None = None
    signs: list[str] = field(default_factory=list)
    readings: set[str] = field(default_factory=set)

    def bounded(self, harm: str, chance: float) -> float:
        """The rules seldom mistake a death, or the harm of several, so they bound the chance.

        Whether those people are this incident's is for the other heads to say.
        """
        if harm in self.readings and (self.value > 1 or harm == "killed"):
            return max(chance, _WITH_THE_RULES)
        is_denied = harm == "killed" and self.value > 1 and self.readings
        return chance * _AGAINST_THE_RULES if is_denied else chance


def counts_in(text: str) -> list[Count]:
    """Its numerals, the sums of its lists of people, the rules' readings, and always 1.

    >>> [count.value for count in counts_in("A bomb killed two guards and three cooks, aged 40.")]
    [1, 2, 3, 5]
    """
    plain, tokens, people = marked(text)
    counting = {int(word) for word in plain.split() if word.isdecimal() and len(word) < 10}
    numerals = [each for each in numerals_in(text) if each[0] in counting][:MOST_NUMERALS]
    ages = {value for value, *_ in numerals} - {
        value for value, start, end in numerals if not _is_an_age(text[:start], text[end:])
    }
    counts = {1: Count(1)}

    def note(value: int, *signs: str) -> Count:
        count = counts.setdefault(value, Count(value))
        count.signs += signs
        return count

    for value, start, end in numerals:
        count = note(value, *_around(words_of(text[:start]), words_of(text[end:])))
        count.span = count.span or (start, end)
    for (one, start, gap_start), (other, gap_end, end) in pairwise(numerals):
        between = text[gap_start:gap_end]
        if len(between) < _LONGEST_ITEM and _AND.search(between) and not HARM_WORD.search(between):
            note(one + other, "sum", *_around(words_of(text[:start]), words_of(text[end:])))
            note(one, "part of a sum")
            note(other, "part of a sum")
    for group in people:
        if group.count and group.count < 10**9:
            note(group.count, "people", *_marks_around(tokens, group.start, group.end))
    stated = [each for each in casualties_in(text) if each.count < 10**9]
    for each in stated:
        count = note(each.count, f"rule {each.harm}", f"rule {each.harm} {each.is_numbered}")
        if each.harm != "fatal" or each.count > 1:  # "Murder" or "funeral" is only a hint.
            count.readings.add(_AS_HARM.get(each.harm, each.harm))
    if _NEGATION.search(text):
        note(0)
    for count in counts.values():
        for each in stated:
            if each.count != count.value:
                count.signs.append(
                    f"rule {each.harm} {'more' if each.count > count.value else 'less'}"
                )
    return [counts[value] for value in sorted(counts) if value == 1 or value not in ages]


def _is_an_age(before: str, after: str) -> bool:
    """The rules pass over ages that are well punctuated. Captions and lists have the others."""
    return bool(_YEARS.match(after) or _NAMED.search(before[-30:]) and not _COUNTED.match(after))


def _around(before: list[str], after: list[str]) -> Iterator[str]:
    yield from (f"before {' '.join(before[-size:])}" for size in (1, 2))
    yield from (f"after {' '.join(after[:size])}" for size in (1, 2))
    yield from (f"left {word}" for word in before[-5:])
    yield from (f"right {word}" for word in after[:6])
    for side, words in (("left", before[::-1]), ("right", after)):
        harms = ((gap, word) for gap, word in enumerate(words) if HARM_WORD.match(word))
        gap, word = next(harms, (0, "none"))
        yield f"harm {side} {word} {'near' if gap < 4 else 'far'}"


def _marks_around(tokens: list[str], start: int, end: int) -> Iterator[str]:
    """The rules' marks stand for whole families of words, so few examples teach them."""
    yield f"token before {' '.join(tokens[max(start - 1, 0) : start])}"
    yield f"token after {' '.join(tokens[end : end + 1])}"
    for side, words in (("left", tokens[:start][::-1]), ("right", tokens[end:])):
        marks = ((gap, word) for gap, word in enumerate(words) if "_" in word)
        gap, mark = next(marks, (0, "none"))
        yield f"mark {side} {mark} {min(gap // 3, 3)}"


def count_example(count: Count, passage: Passage) -> Example:
    """For the head that says whether a count is of the killed, the injured or the hit."""
    form = str(count.value) if count.value < 2 else "numeral" if count.span else "worked out"
    names = ["bias", form, f"digits {len(str(count.value))}", *count.signs]
    names += [f"{form}: {sign}" for sign in count.signs if sign.startswith(("rule", "mark"))]
    names += [f"{form}: mark {token}" for token in marked(passage.text)[1] if "_" in token]
    features = {name: _RULE_WEIGHT if name.startswith("rule") else 1.0 for name in names}
    features["no word of death"] = _RULE_WEIGHT * (not _DEATH.search(passage.text))
    if count.value < 2:
        features |= dict.fromkeys((f"{form}: {word}" for word in passage.words), 0.5)
    return features
