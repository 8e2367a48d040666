"""Propose the names that could be an incident's town, each with what the judge needs to know."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from eventlib.news.incidents.gazetteer import gazetteer, key_of, state_or_country
from eventlib.news.incidents.passages import TITLE_INDEX, Passage
from eventlib.news.incidents.people import FUNCTION_WORDS, has_telling_case
from eventlib.text.terms import STOP_WORDS
from eventlib.text.wordlists import DAYS, MONTHS

_WORD = re.compile(
    r"(?i:sta?|ft|mt)\.(?= [A-Z])|[^\W\d_]+(?:[-'’](?![sS]\b)[^\W\d_]+)*|\d+|['’][sS]\b|\S"
)
_CAPITALS = r"[A-ZÀ-Þ]{2}[A-ZÀ-Þ.'’-]*(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’-]+){0,3}"
_CAPITALISED = r"[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=, [A-Z][\w.]+ ?[(–—-]| \([A-Z]\w+\)| [–—])"
_DATELINE = re.compile(
    rf"\W{{0,3}}(?P<town>{_CAPITALS}|{_CAPITALISED})(?: \([A-Z ]+\)(?=,))?(?:, ?[\w., ]{{2,20}})?"
    r"(?: ?\([^)]{1,60}\)\)?\s*[-–—:]*|\s*(?:[–—|•)]|--|- |:))\s*"
)
_CAPITALISED_WORD = re.compile(r"(?:[a-z]{1,3}[-'’])?(.)")
_JOINERS = frozenset(["de", "del", "la", "do", "da", "dos", "al", "el", "es", "upon", "am", "sur"])
_OWNING = ("'s", "’s")
_COMPASS = re.compile(r"(?:north|south|east|west)(?:-?(?:east|west))?(?:ern)?|central|downtown")
_AREAS = frozenset(["county", "parish"])
_STREETS_AND_BUILDINGS = """
    station hospital medical street st avenue ave road rd drive boulevard lane highway school
    university college court airport
"""
_BUILT = frozenset(_STREETS_AND_BUILDINGS.split())
_OFFICES = frozenset(["police", "district", "province", "department", "township", "sheriff"])
_ENDS_A_NAME = _BUILT | _OFFICES | _AREAS | FUNCTION_WORDS | DAYS
_NO_NAMES = _ENDS_A_NAME | STOP_WORDS | MONTHS
_SETTLEMENTS = frozenset(["city", "town", "village", "municipality", "capital", "port", "suburb"])
_DISTANCES = frozenset(["miles", "mile", "km", "kilometers", "kilometres", "minutes"])
_POLICE = frozenset(["police", "pd", "metro", "officers", "officer", "authorities", "fire"])
_QUARTERS = frozenset(["neighborhood", "neighbourhood", "section", "suburb", "quarter"])
_BACKING = frozenset(["its police", "dateline", "before a state", "a part of it"])
_SUPPORT = {
    **dict.fromkeys(["a quarter", "after a name"], 0.0),
    **dict.fromkeys(["a hospital there", "a distance from it"], 0.3),
    "its police": 5.0,
    **dict.fromkeys(["located", "a part of it"], 3.0),
    "before a state": 2.0,
}
"""A first guess at what a mention is worth, by the first of these signs that it has."""
_BARE_SUPPORT, _DATELINE_SUPPORT = 0.7, 4.0
_BUREAU = 1_000_000
"""From a city of this size, correspondents report on other places too."""
_WORD_WEIGHT = 0.5
"""Words count for less than signs, which hold across sources."""
_LONGEST_NAME, _DATELINE_REACH = 5, 8


class Mention(NamedTuple):
    """``own`` describes the name, and ``around`` the words beside it."""

    name: str
    own: tuple[str, ...]
    around: tuple[str, ...]


@dataclass
class Place:
    """``sentence`` is None where the name is only in a dateline elsewhere in the article."""

    name: str
    sentence: int | None = None
    origin: str = "dateline"
    features: dict[str, float] = field(default_factory=dict)
    strength: float = 0.0
    support: float = 0.0


def places_in(
    passages: Sequence[Passage], telling: Sequence[Passage], article: Sequence[Passage] = ()
) -> list[Place]:
    """Each name in the passages of one incident, once, and the dateline of their ``article``.

    ``telling`` are those of the passages that tell of the incident itself.
    """
    found: dict[str, Place] = {}
    # An article that opens on something else says little of the place, but in these passages.
    is_aside = bool(passages and telling) and telling[0].rank > passages[0].rank + 2
    first_toll = next((each for each in telling if each.may_state_toll), None)
    for rank, passage in enumerate(passages):
        is_telling = passage in telling
        early = 1 / (1 + (telling.index(passage) if is_aside and is_telling else rank) / 8)
        early /= 3 if is_aside and not is_telling else 1
        where = "title" if passage.index == TITLE_INDEX else "telling" if is_telling else "other"
        for mention in _mentions(passage.text):
            place = found.setdefault(key_of(mention.name), Place(mention.name))
            features, is_located = place.features, "located" in mention.around
            features |= dict.fromkeys(mention.own, 1.0)
            signs = [*mention.around, where, f"{where}, located {is_located}"]
            signs += [f"with the first toll, located {is_located}"] * (passage is first_toll)
            # An unlisted name needs other evidence than a listed town does.
            signs += [f"unlisted, {sign}" for sign in signs if "town" not in mention.own]
            for sign in signs:
                value = early * (_WORD_WEIGHT if "word" in sign else 1)
                features[sign] = max(value, features.get(sign, 0))
            place.support += early**2 * _support(mention.around)
            features["mentions"] = min(features.get("mentions", 0) + early / 2, 2.5)
            strength = early * (1 + is_located) * (1 + (where == "telling"))
            if strength > place.strength:
                place.name, place.sentence, place.origin = mention.name, passage.index, "text"
                place.strength = strength
    # "Salt Lake" is short for "Salt Lake City".
    found = {
        key: place
        for key, place in found.items()
        if "town" in place.features or f"{key} city" not in found
    }
    located = [place for place in found.values() if "located" in place.features]
    for place in located[:1]:
        place.features["first located"] = 1.0
    _add_dateline(
        found, passages, article, has_rival=any("town" in each.features for each in located)
    )
    towns = gazetteer().towns
    backed = [
        key for key, place in found.items() if key in towns and place.features.keys() & _BACKING
    ]
    for key, place in found.items():
        # A quarter is named beside its city, which is far larger.
        is_dwarfed = any(towns[other] > 5 * towns.get(key, 0) for other in backed)
        place.features[f"dwarfed, known {key in towns}"] = is_dwarfed
        place.features["among many"] = math.log(len(found)) / 2
        population = towns.get(key, 0)
        place.support *= 2 if population >= 100_000 else 1 if population else 0.5
    most = max((found[key].support for key in found if key in towns), default=0)
    for place in found.values():
        place.features["support"] = math.log(place.support + 0.1)
        # A name is nearly always a venue or a quarter if a listed town has far more support.
        place.features[f"outdone, listed {'town' in place.features}"] = (
            min(most / (place.support + 0.5), 4) / 2
        )
    return list(found.values())


def _support(signs: Sequence[str]) -> float:
    return next((points for sign, points in _SUPPORT.items() if sign in signs), _BARE_SUPPORT)


def _add_dateline(
    found: dict[str, Place], own: Sequence[Passage], article: Sequence[Passage], has_rival: bool
) -> None:
    """The incident's own dateline, as an item of a list has, comes before its article's."""
    for passage in (*own[:_DATELINE_REACH], *article[:_DATELINE_REACH]):
        if passage.index != TITLE_INDEX and (town := dateline_of(passage.text)):
            is_own = passage in own
            place = found.setdefault(key_of(town), Place(town, passage.index if is_own else None))
            signs = ["dateline", f"dateline {'beside a rival' if has_rival else 'alone'}"]
            signs += [f"dateline, named again {place.origin}", f"dateline, own {is_own}"]
            is_bureau = gazetteer().towns.get(key_of(town), 0) >= _BUREAU
            signs.append(f"dateline, large {is_bureau}, rival {has_rival}")
            signs += ["telling"] * (is_own and not is_bureau)
            place.support += _DATELINE_SUPPORT * is_own
            place.features |= dict.fromkeys([*_own_signs(town), *signs], 1.0)
            return


@lru_cache(maxsize=256)
def dateline_of(sentence: str) -> str | None:
    """
    >>> dateline_of("MOSUL, Iraq (Wire) - A bomb exploded."), dateline_of("IRAQ - A bomb exploded.")
    ('Mosul', None)
    """
    found = _DATELINE.match(sentence)
    if not (found and _may_be_a_town(found["town"])):
        return None
    # "UPDATE:" is no town, and an unlisted one has a state, an agency or a dash after it.
    is_marked = re.search(r"[,(–—]|--", found[0])
    return (
        _as_written(found["town"])
        if is_marked or key_of(found["town"]) in gazetteer().towns
        else None
    )


@lru_cache(maxsize=4096)
def _may_be_a_town(name: str) -> bool:
    lower = name.lower()
    is_common = lower in _NO_NAMES or _COMPASS.fullmatch(lower)
    return len(key_of(name)) > 1 and not is_common and key_of(name) not in gazetteer().regions


def _as_written(name: str) -> str:
    return re.sub(r"(?<=['’])S\b", "s", name.title()) if name.isupper() else name


@lru_cache(maxsize=256)  # A sentence is read to find its incident, and again to place that.
def _mentions(sentence: str) -> tuple[Mention, ...]:
    dateline = _DATELINE.match(sentence)
    body = sentence[dateline.end() if dateline else 0 :]
    matches = list(_WORD.finditer(body))
    words = [match[0] for match in matches]
    lower = [word.lower() for word in words]
    has_case = has_telling_case(body)
    mentions = []
    for start, end in _names(words, lower, has_case):
        name = body[matches[start].start() : matches[end - 1].end()].replace(" 's", "'s")
        if _may_be_a_town(name):
            own, around = _own_signs(name), tuple(_signs_around(words, lower, start, end, has_case))
            if "a street or building" not in around and (
                "town" in own or not name.isupper() or not has_case
            ):
                mentions.append(Mention(_as_written(name), own, around))
    return tuple(mentions)


def _names(words: list[str], lower: list[str], has_case: bool) -> Iterator[tuple[int, int]]:
    """The longest towns that the gazetteer has and, where case tells, whole runs of capitals."""
    known = gazetteer()
    starts = [at for at, word in enumerate(words) if _is_capitalised(word)]
    ends = {at + 1 for at in starts} | {at + 1 for at, word in enumerate(lower) if word in _OWNING}
    town_end = run_end = 0
    for start in starts:
        is_saints = has_case and lower[start].rstrip(".") == "st" and start + 3 in starts
        is_saints = is_saints and lower[start + 2] in _OWNING
        if start >= town_end and not is_saints:
            for end in filter(ends.__contains__, range(start + _LONGEST_NAME, start, -1)):
                key = _key(words[start:end])
                if key and (key in known.towns or key in known.regions):
                    town_end = end
                    if not _is_part_of_a_name(lower, start, end, in_a_run=start < run_end):
                        yield start, end
                    break
        is_named = start >= 2 and lower[start - 1] == "of" and lower[start - 2] in _SETTLEMENTS
        is_county = not _AREAS.isdisjoint(lower[start + 1 : start + 2])
        if start >= run_end and (has_case or is_named or is_county) and _may_start(lower[start]):
            end = run_end = _end_of_run(words, lower, start) if has_case else start + 1
            if not _AREAS.isdisjoint(lower[end : end + 1]):
                yield start, end + 1
            elif end > town_end:
                is_part = start - 1 in starts and _COMPASS.fullmatch(lower[start - 1])
                yield start - bool(is_part), end  # "West Midnapore"


def _is_part_of_a_name(lower: list[str], start: int, end: int, in_a_run: bool) -> bool:
    """As a town's name is in "Tulsa County", or at the end of "St Paul's Bay"."""
    following = "".join(lower[end : end + 1])
    is_joined = in_a_run and (lower[start - 1] in _OWNING or lower[start - 1] in _JOINERS)
    return following in _AREAS or is_joined


def _key(words: list[str]) -> str:
    """Punctuation would be lost in a key, so a name that spans any has none."""
    if len(words) == 1:
        return key_of(words[0])
    is_whole = all(word[-1].isalpha() or len(word) > 1 and word[-1] == "." for word in words)
    return key_of(" ".join(words).replace(" 's", "s").replace(" ’s", "s")) if is_whole else ""


def _may_start(word: str) -> bool:
    return word == "st" or word not in _NO_NAMES and not _COMPASS.fullmatch(word)


@lru_cache(maxsize=50_000)
def _is_capitalised(word: str) -> bool:
    """As "Homs" and "al-Bab" are."""
    found = _CAPITALISED_WORD.match(word)
    return bool(found and found[1].isupper())


def _end_of_run(words: list[str], lower: list[str], start: int) -> int:
    """A name may hold small words, as "Rio de Janeiro" does. So may a saint's: "St Paul's Bay"."""
    end = start + 1
    is_saint = lower[start].rstrip(".") == "st"
    for at in range(end, min(start + _LONGEST_NAME, len(words))):
        is_possessive = lower[at] in _OWNING
        if (
            is_possessive
            and is_saint
            or _is_capitalised(words[at])
            and lower[at] not in _ENDS_A_NAME
        ):
            end = at + 1
        elif is_possessive or lower[at] not in _JOINERS:
            break
    return end


@lru_cache(maxsize=4096)
def _own_signs(name: str) -> tuple[str, ...]:
    words = name.lower().split()
    population = gazetteer().towns.get(key_of(name))
    size = "unknown" if population is None else int(2 * math.log10(max(population, 5_000)))
    signs = ["bias", f"size {size}", f"{len(words)} words, {'un' * (population is None)}known"]
    if population is not None:
        signs.append("town")
    elif len(words) > 1:
        signs.append(f"ends in {words[-1] if words[-1] in _AREAS else 'a name'}")
    return tuple(signs)


def _signs_around(
    words: list[str], lower: list[str], start: int, end: int, has_case: bool
) -> Iterator[str]:
    first = start
    while first > 0 and _COMPASS.fullmatch(lower[first - 1]):
        first -= 1
    before, after = ["^", "^", "^", *lower[:first]], [*lower[end:], "$", "$"]
    yield from (f"word before: {before[-1]}", f"words before: {before[-2]} {before[-1]}")
    yield from (f"word after: {after[0]}", f"word nearby: {before[-2]}", f"word nearby: {after[1]}")
    is_of = before[-1] == "of"
    is_after_a_name = first > 0 and has_case and _is_capitalised(words[first - 1])
    is_before_a_name = end < len(words) and has_case and _is_capitalised(words[end])
    holds = {
        "located": before[-1] in ("in", "near", "at", "outside")
        or is_of
        and before[-2] in _SETTLEMENTS,
        "a part of it": first < start or is_of and before[-2] in _QUARTERS,
        "its police": after[0] in _POLICE,
        "a quarter": not _QUARTERS.isdisjoint(after[:2]),
        "a street or building": after[0] in _BUILT,
        "a bearing from it": is_of and _COMPASS.fullmatch(before[-2]),
        "a distance from it": not _DISTANCES.isdisjoint(before[-7:]),
        "a hospital there": not {"hospital", "center", "centre"}.isdisjoint(
            before[-3:] + after[:2]
        ),
        "after a name": is_after_a_name and first > 1,
        "before a name": is_before_a_name and after[0] not in _ENDS_A_NAME,
        "after a comma": before[-1] == "," and first > 1 and _is_capitalised(words[first - 2]),
        "before a state": after[0] == "," and state_or_country(words[end + 1 : end + 5]),
        "no case": not has_case,
        "in capitals": has_case and words[start].isupper(),
    }
    yield from (sign for sign in holds if holds[sign])
