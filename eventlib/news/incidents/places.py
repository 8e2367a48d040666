"""The town or city in which a report says that its incident happened.

Each name in the report earns points for the words around it, such as "in" before it or "police"
after it, and for being a town in the gazetteer. The name with most points is the place.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from eventlib.news.incidents.gazetteer import gazetteer, key_of
from eventlib.news.incidents.people import has_telling_case

_WORD = re.compile(
    r"(?i:st|ft|mt)\.(?= [A-Z])|[^\W\d_]+(?:[-'’](?![sS]\b)[^\W\d_]+)*|\d+|['’][sS]\b|\S"
)
_CAPITALS = r"[A-ZÀ-Þ]{2}[A-ZÀ-Þ.'’-]*(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’-]+){0,3}"
_CAPITALISED = r"[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=, [A-Z][\w.]+ ?[(–—-]| \([A-Z]\w+\)| [–—])"
_DATELINE = re.compile(
    rf"\W{{0,3}}(?P<town>{_CAPITALS}|{_CAPITALISED})"
    r"(?: \([A-Z ]+\)(?=,))?(?P<more>, ?[\w., ]{2,20})?"
    r"(?:(?P<agency> ?\([^)]{1,60}\))\)?\s*[-–—:]*|\s*(?:[–—|•)]|--|- |:))\s*"
)
_BETWEEN_TITLES = re.compile(r" [-–] | ?\| | :: ")
_STATES = """
    ala ariz ark calif colo conn del fla ga ill ind kan ky la md mass mich minn miss mo mont neb nev
    okla ore pa tenn tex va vt wash wis wyo n s w d r al ak az ar ca co ct fl il ia ks ma mi mn ms
    mt nc nd nj nm nv ny oh ok ri sc sd tn tx ut wa wi wv
"""
_SHORT_STATES = frozenset(_STATES.split())
_COMPASS = """
    north south east west northeast northwest southeast southwest northern southern eastern western
    central downtown rural suburban northeastern northwestern southeastern southwestern ne nw se sw
"""
_PARTS = frozenset(_COMPASS.split())
_NOT_TOWNS = """
    county parish province department district region state street st avenue ave road rd drive dr
    boulevard blvd lane court place way highway hospital medical university college school church
    neighborhood neighbourhood apartments mall center centre river times news post tribune herald
    sun daily journal memorial regional general children high elementary side bureau co square plaza
"""
_AFTER_OTHER_NAMES = frozenset(_NOT_TOWNS.split())
_COMMON = """
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december police the a an of in on at to and for by with
    after near man woman boy girl teen shooting shot dead killed home house attack bomb fire crash
    officer officers sheriff chief sgt lt mr mrs ms he she it they we i his her one two three four
    five six as is was are be no not this that from city town suspect victim gun video photo us u
    connection custody critical stable murder court jail case front time order which all view
    update updated watch breaking live local cbs abc nbc fox cnn facebook twitter god text
    assistant deputy former state captain interim several clandestine
"""
_COMMON_WORDS = frozenset(_COMMON.split())
_POLICE = frozenset(["police", "pd", "metro", "officers", "officer", "authorities", "fire", "cops"])
_LOCAL = """
    shooting home house apartment neighborhood bar club nightclub party street park store school
    man woman teen boy girl blast attack bombing bomb crash market suburb 's ’s drive-by homicide
"""
_LOCAL_NOUNS = frozenset(_LOCAL.split())
_SETTLEMENTS = frozenset(["city", "town", "village", "municipality", "capital", "port", "suburb"])
_QUARTERS = frozenset(["neighborhood", "neighbourhood", "district", "section"])
_EDGES = frozenset(["outskirts", "side", "area", "outside", "part", "heart", "centre", "center"])
_DISTANCES = frozenset(["miles", "mile", "km", "kilometers", "kilometres", "minutes", "hours"])
_LONGEST_NAME = 4
_SENTENCES_READ, _DATELINE_REACH = 30, 8
# These were tuned on US shootings and Latin American attacks. The benchmarks score other articles.
_POINTS = {
    "police": 5.0,  # "Tulsa police"
    "named": 3.0,  # "the town of Tulsa", "in Tulsa, Okla."
    "at": 3.0,  # "in Tulsa"
    "state": 2.0,  # "Tulsa, Okla."
    "local": 1.5,  # "a Tulsa bar"
    "bare": 0.5,
    "county": 0.5,  # "Tulsa County"
    "aside": 0.3,  # "Ada Okoro, of Tulsa", "ten miles west of Tulsa"
    "no town": 0.0,  # "the Tulsa neighborhood", "Ada Tulsa"
}
_DATELINE_POINTS, _POINTS_OF_A_LONE_DATELINE = 5.0, 3.0
_FEWEST_POINTS = 0.25
_DECAY = 0.2
_LARGE = 100_000
_FACTOR_IF_LARGE, _FACTOR_IF_UNKNOWN, _FACTOR_IF_DOUBTED = 2.0, 0.5, 0.2


@dataclass(frozen=True)
class Place:
    """``sentence`` is None where the dateline is not among the report's own sentences."""

    name: str
    sentence: int | None
    origin: Literal["text", "dateline"]


@dataclass(frozen=True)
class _Mention:
    name: str
    cue: str

    @property
    def key(self) -> str:
        return key_of(self.name)


def read_place(sentences: Sequence[str], article: Sequence[str] = ()) -> Place | None:
    """The place of the report that ``sentences`` are, or else the dateline of their ``article``.

    >>> read_place(["BAGHDAD (Wire) - A bomb killed four in northern Mosul, police said."])
    Place(name='Mosul', sentence=0, origin='text')
    """
    mentions = [
        (index, mention)
        for index, sentence in enumerate(sentences[:_SENTENCES_READ])
        for mention in _mentions(sentence)
    ]
    no_towns = {mention.key for _, mention in mentions if mention.cue == "no town"}
    points: dict[str, float] = defaultdict(float)
    best: dict[str, tuple[float, Place]] = {}
    for index, mention in mentions:
        earned = _POINTS[mention.cue] * _likelihood(mention) / (1 + _DECAY * index)
        earned *= _FACTOR_IF_DOUBTED if mention.key in no_towns else 1
        points[mention.key] += earned
        if earned > best.get(mention.key, (0,))[0] and mention.cue != "county":
            best[mention.key] = earned, Place(mention.name, index, "text")
    guess = _dateline(sentences, article)
    # An item of a round-up that says where it happened is not at the article's dateline.
    says_where = any(mention.cue in ("at", "named") for _, mention in mentions)
    if guess and (guess.sentence is not None or not says_where or len(sentences) > _DATELINE_REACH):
        key = key_of(guess.name)
        points[key] += _DATELINE_POINTS if key in best else _POINTS_OF_A_LONE_DATELINE
        best.setdefault(key, (0, guess))
    leader = max(best, key=points.__getitem__, default=None)
    if leader and points[leader] >= _FEWEST_POINTS:
        return best[leader][1]
    counties = ((index, mention) for index, mention in mentions if mention.cue == "county")
    return next((Place(f"{each.name} County", index, "text") for index, each in counties), None)


def places_in(sentence: str) -> list[str]:
    """The towns that a sentence names as where something is.

    >>> places_in("Bombs went off in Kirkuk and near Tikrit, Mr Lincoln said.")
    ['Kirkuk', 'Tikrit']
    """
    towns = gazetteer().towns
    located = (each for each in _mentions(sentence) if each.cue in ("at", "named", "state"))
    return list(dict.fromkeys(e.name for e in located if e.key in towns or e.cue != "at"))


def _likelihood(mention: _Mention) -> float:
    population = gazetteer().towns.get(mention.key)
    if population is None:
        return 1 if mention.cue in ("named", "state") else _FACTOR_IF_UNKNOWN
    return _FACTOR_IF_LARGE if population >= _LARGE else 1


def dateline_of(sentence: str) -> str | None:
    """The town before the dash in "MOSUL, Iraq (Wire) - A bomb exploded"."""
    if not (found := _DATELINE.match(sentence)):
        return None
    key = key_of(found["town"])
    words = key.split()
    is_other = _COMMON_WORDS.issuperset(words) or _AFTER_OTHER_NAMES.intersection(words)
    is_marked = found["more"] or found["agency"] or re.search("[–—]|--", found[0])
    is_town = key in gazetteer().towns or is_marked
    if is_other or not is_town or key in gazetteer().regions:
        return None
    return _as_written(found["town"])


def _dateline(sentences: Sequence[str], article: Sequence[str]) -> Place | None:
    """The report's own dateline, as an item of a list has, comes before its article's."""
    for index, sentence in enumerate(sentences[:_DATELINE_REACH]):
        if town := dateline_of(sentence):
            return Place(town, index, "dateline")
    towns = filter(None, map(dateline_of, article[:_DATELINE_REACH]))
    return next((Place(town, None, "dateline") for town in towns), None)


def _as_written(name: str) -> str:
    return name.title() if name.isupper() else name


def _without_margins(sentence: str) -> str:
    """A sentence less its dateline, and a headline less the outlet's name and home town."""
    if dateline := _DATELINE.match(sentence):
        return sentence[dateline.end() :]
    if sentence.rstrip("\"'”’ ").endswith("."):
        return sentence
    return max(_BETWEEN_TITLES.split(sentence)[:2], key=lambda part: len(part.split()))


@lru_cache(maxsize=256)  # A sentence is read to find its incident, and again to place that.
def _mentions(sentence: str) -> tuple[_Mention, ...]:
    words = _WORD.findall(_without_margins(sentence))
    lower = [word.lower() for word in words]
    has_case = has_telling_case(sentence)
    at, found = 0, []
    while at < len(words):
        end = _end_of_name(words, lower, at, has_case) if words[at][0].isupper() else None
        if end is None:
            at += 1
            continue
        name = " ".join(words[at:end])
        cue = _cue(words, lower, at, end, has_case)
        is_initials = has_case and name.isupper() and key_of(name) not in gazetteer().towns
        if cue and len(name) > 1 and not is_initials and key_of(name) not in gazetteer().regions:
            found.append(_Mention(_as_written(name), cue))
        at = end
    return tuple(found)


def _end_of_name(words: list[str], lower: list[str], start: int, has_case: bool) -> int | None:
    """A name is the longest that the gazetteer has, or where case tells, a run of capitals."""
    known = gazetteer()
    run = start
    while run < len(words) and words[run][0].isupper() and run - start < _LONGEST_NAME:
        run += 1
    for end in range(run, start, -1):
        key = key_of(" ".join(words[start:end]))
        is_common = end - start == 1 and (_ends_a_name(key) or key in _PARTS)
        is_whole = lower[end - 1][0].isalpha() and not is_common
        if is_whole and (key in known.towns or key in known.regions):
            goes_on = has_case and end < run and not _ends_a_name(lower[end])
            if not goes_on:
                return end
    is_named = start >= 2 and lower[start - 1] == "of" and lower[start - 2] in _SETTLEMENTS
    if _ends_a_name(lower[start]) or lower[start] in _PARTS or not (has_case or is_named):
        return None
    end = start + 1
    while has_case and end < run and not _ends_a_name(lower[end]):
        end += 1
    return end


def _ends_a_name(word: str) -> bool:
    is_common = word in _COMMON_WORDS and word != "city"
    return is_common or word in _POLICE or word in _AFTER_OTHER_NAMES


def _cue(words: list[str], lower: list[str], start: int, end: int, has_case: bool) -> str | None:
    """What the words around a name say of it, or None if it is no town."""
    after = lower[end : end + 2] + ["", ""]
    if after[0] in ("county", "co"):
        return "county"
    if after[0] in _QUARTERS or after[0] == "park" and after[1] in _QUARTERS:
        return "no town"
    if after[0] in _AFTER_OTHER_NAMES:
        return None
    first = start
    while first > 0 and lower[first - 1] in _PARTS:
        first -= 1
    before = (["", "", ""] + lower[:first])[-3:]
    is_far = not _DISTANCES.isdisjoint(lower[max(first - 8, 0) : first])
    is_known = key_of(" ".join(words[start:end])) in gazetteer().towns
    if before[2] == "of" and before[1] in _SETTLEMENTS or after[0] in ("village", "town"):
        return "named"
    if before[2] in ("of", "from"):
        if before[1] in _PARTS and is_far:
            return "aside"
        if before[1] in _PARTS or before[1] in _QUARTERS or before[1] in _EDGES:
            return "at"
        if after[0] in _POLICE:
            return "police"
        return "aside" if is_known else None
    if before[2] in ("in", "near", "outside") or first < start:
        if {"hospital", "medical", "born"}.intersection(before):
            return "aside"
        return "named" if _is_state(words, lower, end) else "at"
    if after[0] in _POLICE and (is_known or has_case and start > 0):
        return "police"
    if _is_state(words, lower, end):
        return "state"
    if has_case and first > 1 and words[first - 1].istitle() and not _ends_a_name(before[2]):
        return "no town"  # A surname.
    if not is_known:
        return None
    return "local" if after[0] in _LOCAL_NOUNS else "bare"


def _is_state(words: list[str], lower: list[str], at: int) -> bool:
    """Whether a comma and a state or country come next."""
    if lower[at : at + 1] != [","] or at + 1 == len(words) or not words[at + 1][0].isupper():
        return False
    names = {key_of(" ".join(lower[at + 1 : at + size])) for size in (2, 3)}
    return lower[at + 1] in _SHORT_STATES or not names.isdisjoint(gazetteer().regions)
