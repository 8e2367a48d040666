"""How many a report says were killed and injured, and the sentence that says so.

A report gives its toll several times over, and mentions other people's fates in passing. So each
statement votes, and early ones with a numeral count most.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from eventlib.news.incidents.casualties import Casualties, Harm, casualties_in
from eventlib.text.wordlists import MONTHS


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b", re.IGNORECASE)


_RUNNING_TOTAL = _any_of(
    r"so far (?:this|in)|(?:year|month) to date|through the end of",
    r"(?:for|in) all of (?:19|20)\d\d|this year(?! when)",
    r"(?:each|every|per) (?:year|day)|annually|on average",
    r"nationwide|(?:past|last) \w+ (?:of )?(?:years|months|weeks)|over the past week",
    r"since (?:(?:19|20)\d\d|january|the (?:start|beginning))",
    r"since the (?:[\w.-]+ ){0,2}(?:war|conflict|invasion|uprising|insurgency|fighting|offensive)",
    r"(?:in|during|of) the (?:[\w-]+ ){0,2}(?:war|conflict)(?!-)|(?:war|conflict),? (?:\w+ )?has",
    r"(?:separate|other|recent) (?:shootings|incidents|attacks)|shootings across",
)
_LONG_SPAN = _any_of(
    r"murders|homicides|been (?:killed|murdered|shot) .*\b(?:19|20)\d\d",
    r"war|conflict|violence|(?:of|over|in) (?:\w+ )?(?:years|decades?|months)",
    r"(?:this|last) (?:year|month)|since|(?:throughout|across) the country|in the past",
    rf"during (?:{'|'.join(sorted(MONTHS))})(?! \d)",
)
_ANOTHER_TIME = _any_of(
    r"in (?:\w+ )?(?:19|20)\d\d|last (?:year|month|summer|fall|autumn|winter|spring)",
    r"(?:years?|weeks?) ago|earlier this (?:year|month|week)",
    r"(?:years?|months?|weeks?|days?) (?:after|before|earlier)|(?:came|comes) hours",
    r"an? (?:separate|unrelated|earlier|previous|similar)|another (?:shooting|incident|attack)",
)
_DIED_LATER = _any_of(
    r"(?:pronounced|declared) (?:dead|deceased)|died (?:at|of|from|in (?:the )?hospital|later)",
    r"later died|succumbed|passed away",
)
_A_SURVIVOR = _any_of(
    r"another|also|second|others?|surviv\w+|recover\w*|stable|condition|threatening|released|minor"
)

# These were tuned on US shootings and Latin American attacks. The benchmarks score other articles.
_SENTENCES_HEARD = 10
_OPENING = 2
_DECAY = 0.3
_WEIGHT_OF_ONE, _WEIGHT_OF_A_PERSON, _WEIGHT_OF_A_LIST = 0.5, 0.15, 0.6
_WEIGHT_OF_THE_HIT, _WEIGHT_OF_THE_TREATED, _WEIGHT_OF_NOBODY = 0.7, 0.3, 0.1
_WEIGHT_OF_NOBODY_ELSE = 0.01
_LARGE_TOLL, _LATEST_LARGE_TOLL = 100, 4


@dataclass(frozen=True)
class Toll:
    """A number of people, and the index of the sentence that gives it."""

    count: int
    sentence: int


@dataclass(frozen=True)
class Tolls:
    """Either is None where the report gives no number, and counts 0 only where it says so."""

    killed: Toll | None
    injured: Toll | None


@dataclass(frozen=True)
class _Vote:
    """``rank`` counts the earlier sentences that told of casualties."""

    sentence: int
    text: str
    rank: int
    harm: Harm
    count: int
    weight: float
    with_attacker: bool


def read_tolls(sentences: Sequence[str]) -> Tolls:
    """The tolls of one report, whose sentences come in the article's order.

    >>> read_tolls(["Five people were shot at a fair.", "A man and his son died."])
    Tolls(killed=Toll(count=2, sentence=1), injured=Toll(count=3, sentence=0))
    """
    votes = list(_votes(sentences))
    killed = _killed(votes)
    return Tolls(killed, _injured(votes, killed.count if killed else 0))


def _votes(sentences: Sequence[str]) -> Iterator[_Vote]:
    heard: list[str] = []
    for index, text in enumerate(sentences):
        if len(heard) == _SENTENCES_HEARD:
            return
        stated = [] if text in heard else casualties_in(text)
        if not stated or _counts_other_incidents(text, stated, is_first=not heard):
            continue
        if index >= _LATEST_LARGE_TOLL and _has_large_death_toll(stated):
            continue  # Were they this incident's, so many deaths would open the report.
        rank = len(heard)
        for each in stated:
            weight = _weight(each) / (1 + _DECAY * rank)
            yield _Vote(index, text, rank, each.harm, each.count, weight, each.with_attacker)
        heard.append(text)


def _counts_other_incidents(text: str, stated: list[Casualties], *, is_first: bool) -> bool:
    """A report's first statement may date its own incident, but a later one dates another."""
    if _RUNNING_TOTAL.search(text):
        return True
    if max(each.count for each in stated) >= _LARGE_TOLL and _LONG_SPAN.search(text):
        return True
    is_an_update = any(each.harm == "toll" for each in stated)
    return not is_first and not is_an_update and bool(_ANOTHER_TIME.search(text))


def _has_large_death_toll(stated: list[Casualties]) -> bool:
    return any(each.harm == "killed" and each.count >= _LARGE_TOLL for each in stated)


def _weight(stated: Casualties) -> float:
    """One person's fate is often only a part of the toll."""
    if stated.count == 0 and not stated.is_numbered:
        return _WEIGHT_OF_NOBODY_ELSE
    if stated.count == 1:
        return _WEIGHT_OF_ONE if stated.is_numbered else _WEIGHT_OF_A_PERSON
    return 1 if stated.is_numbered else _WEIGHT_OF_A_LIST


def _elected(votes: list[_Vote]) -> Toll | None:
    """The count with most weight, and its weightiest sentence."""
    weights: dict[int, float] = defaultdict(float)
    for vote in votes:
        weights[vote.count] += vote.weight
    if not weights:
        return None
    best = max(weights, key=lambda count: (weights[count], count))
    agreeing = [vote for vote in votes if vote.count == best]
    return Toll(best, max(agreeing, key=lambda vote: vote.weight).sentence)


def _killed(votes: list[_Vote]) -> Toll | None:
    if tolls := [vote for vote in votes if vote.harm == "toll"]:
        highest = max(tolls, key=lambda vote: vote.count)
        return Toll(highest.count, highest.sentence)
    opening = [vote for vote in votes if vote.rank < _OPENING]
    fatal = [vote for vote in opening if vote.harm == "fatal"]
    deaths = [vote for vote in votes if vote.harm == "killed" and vote.count]
    if not fatal and not any(vote.rank <= _OPENING for vote in deaths):
        # News opens with its deaths. One that it brings up later is another incident's.
        deaths = [vote for vote in deaths if _DIED_LATER.search(vote.text)]
    nobody = [vote for vote in votes if vote.harm == "killed" and not vote.count]
    toll = _elected(deaths) or _elected(fatal) or _elected(nobody)
    if toll is None:
        return None
    fuller = [vote for vote in deaths if vote.with_attacker] + fatal
    return _elected([vote for vote in fuller if vote.count == toll.count + 1]) or toll


def _injured(votes: list[_Vote], dead: int) -> Toll | None:
    """Those who were "shot" or "taken to hospital" count too, less the dead among them."""
    with_deaths = {vote.sentence for vote in votes if vote.harm == "killed"}
    first_death = min(with_deaths, default=0)
    for_injured = []
    for vote in votes:
        if dead and vote.count == 1:  # This may be the one who died.
            is_new = vote.sentence > first_death and vote.text.startswith(("A ", "An "))
            is_set_apart = vote.harm == "injured" and (is_new or vote.sentence in with_deaths)
            is_a_survivor = vote.harm in ("injured", "treated") and _A_SURVIVOR.search(vote.text)
            if is_set_apart or is_a_survivor:
                for_injured.append(vote)
        elif vote.harm == "injured":
            for_injured.append(vote if vote.count else _lighter(vote, _WEIGHT_OF_NOBODY))
        elif vote.harm == "hit" and vote.count > dead:
            for_injured.append(_lighter(replace(vote, count=vote.count - dead), _WEIGHT_OF_THE_HIT))
        elif vote.harm == "treated" and vote.count > dead:
            for_injured.append(_lighter(vote, _WEIGHT_OF_THE_TREATED))
    return _elected(for_injured)


def _lighter(vote: _Vote, factor: float) -> _Vote:
    return replace(vote, weight=vote.weight * factor)
