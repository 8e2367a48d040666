"""What rules make of the dead and injured in one sentence. The judge takes it as a proposal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from eventlib.news.incidents.people import FUNCTION_WORDS, People, people_in, tokens_of

Harm = Literal["killed", "injured", "treated", "hit", "toll", "fatal"]
"""The ``treated`` and the ``hit`` may have lived or died. A ``toll`` is the dead, said in full.
``fatal`` is a word such as "murder", which says only that someone died."""

_HOSPITAL = r"(?:\w+ ){0,4}(?:hospitals?|(?:medical|trauma) cent(?:er|re)s?)"
_VIOLENTLY = r"(?:shot|stabbed|struck|hit|beaten|burned|burnt|crushed|hacked|wounded|injured)"
_SUFFERED = r"(?:suffer|sustain|receiv)\w*"
_A_FEW_WORDS = r"(?:[\w-]+ ){0,4}"
# A mark names a harm, and where its people stand: before it, after it, or on either side. The
# first that fits is taken, so "NOT" shields a phrase from the others.
_MARKS = {
    "NOT": (
        r"attempted (?:[\w-]+ )?(?:murders?|killing|assassination|homicide)(?: of)?",
        r"survived by|(?:was|were) not (?:injured|hurt|hit|wounded)",
        r"death (?:squads?|threats?|penalty)",
        r"shot at (?:him|her|them|police|officers|deputies|by|,|the (?:car|vehicle|group))",
        r"(?:being|and|who|he|she|they|someone) shot at|shot (?:back|up|down|into)",
        r"(?:a|1|the|warning|single|first) shot(?! dead| and)",
    ),
    "KILLED_ATTACKER": (
        r"(?:(?:shot|shoot\w*) and )?(?:kill\w*|fatally \w+) (?:him|her)?self",
        r"(?:took|tak\w+) (?:his|her) own life|turn\w+ the \w+ on (?:him|her)self",
        r"commit\w+ suicide|(?:(?<=, )|(?<=then )|(?<=and ))(?:him|her)?self",
    ),
    "KILLED_EITHER": (
        r"(?:shot|stabbed|struck|hit) (?:and|,) (?:killed|fatally wounded)",
        rf"(?:fatally|mortally) {_VIOLENTLY}|{_VIOLENTLY} (?:dead|to death|fatally)",
        r"killed|murdered|slain|assassinated|executed|massacred|gunned down|beheaded",
    ),
    "KILLED_AFTER": (
        r"(?:shoots?|shooting) (?:and|,) kill(?:s|ing)?|fatally (?:shoot|stab|wound)\w*",
        r"(?:claim\w+|took|takes|taking|cost) the li(?:fe|ves) of|gun(?:s|ning) down",
        r"(?:(?:fatal|deadly) shootings?|murders?|killings?|slayings?|assassinations?) of",
        r"(?:massacre|deaths?|body|bodies) of",
        r"kills?|killing|murdering|shoot(?:s|ing) (?:dead|to death)",
    ),
    "KILLED_SINGULAR": (r"dies|drowns",),
    "KILLED_BEFORE": (
        r"shot (?:\w+ ){0,2}and (?:later )?died|dead|deceased|died|die|perish(?:ed)?",
        r"drown(?:ed)?|succumbed|to death|passed away|did not survive",
        r"los[et]s? (?:his|her|their) li(?:fe|ves)|(?<=\d )fatally",
    ),
    "KILLED_NUMBER": (r"deaths|fatalities|fatality|bodies|corpses|lives",),
    "INJURED_EITHER": (r"(?:shot (?:and|,) )?(?:injured|wounded|hurt|grazed|maimed)",),
    "INJURED_AFTER": (r"injur(?:es?|ing)|wounding|hurting|wounds(?= \d| an? | man| woman)",),
    "INJURED_BEFORE": (
        rf"{_SUFFERED} {_A_FEW_WORDS}(?:injur(?:y|ies)|(?<!gunshot )wounds?|burns)",
        r"expected to (?:survive|recover|be ok\w*)|survived|recovering",
    ),
    "INJURED_NUMBER": (r"injuries",),
    "TREATED_BEFORE": (
        rf"hospitali[sz]ed|(?:taken|rushed|transported|flown|airlifted) to {_HOSPITAL}",
        r"(?:in|to) (?:the |an? )?(?:area |local )?hospitals?",
        r"treated|critical(?! of)|in (?:\w+ ){1,3}condition",
    ),
    "HIT_EITHER": (r"shot|stabbed|(?:struck|hit) by (?:a |the |stray )*(?:gunfire|bullets?)",),
    "HIT_AFTER": (
        r"shoots|hitting|striking|shooting (?:of|involving)",
        r"shooting(?= \d| an? | his | her | \w+self)",
    ),
    "HIT_BEFORE": (
        rf"(?:with|{_SUFFERED}) {_A_FEW_WORDS}gunshot wounds?",
        r"(?<=\d )(?:\w+ )?victims",
    ),
}
_NAMED_MARKS = "|".join(f"(?P<{name}>{'|'.join(phrases)})" for name, phrases in _MARKS.items())
_MARK = re.compile(rf"\b(?=\w)(?:{_NAMED_MARKS})(?= |$)")
_HAS_HARM = re.compile(
    r"kill|dea[dt]|die|dying|murder|sla[iy]|assassin|execut|massacr|gun|behead|fatal|perish|drown"
    r"|succumb|passed away|li[fv]e|bod[yi]|corpse|injur|wound|hurt|graz|maim|hospital|treat|surviv"
    r"|hitting|striking|burn|recover|condition|sho[ot]|stab|bullet|victim|casualt|toll|medical"
    r"|homicide|suicide|slaughter|funeral|autopsy|self|harmed",
    re.IGNORECASE,
)
_TOLL = re.compile(
    r"\b(?:(?P<injured>(?:number of|toll of) (?:the |people )?(?:injured|wounded)|injury toll)"
    r"|toll|death count|number of (?:the |people )?(?:dead|deaths|killed|fatalities))"
    r"(?: (?!\d+ (?!to ))[\w'-]+){0,12}?"
    r" (?:to|at|of|is|was|reach\w*|hits?|passe[sd]|tops?|now) (?P<count>\d+)\b"
    r"(?! (?:days|hours|weeks|cents|dollars|per|(?:\w+ )?(?:injured|wounded)))"
)
_NOBODY = re.compile(
    r"\b(?:nobody(?P<besides> else)?|none|no(?! other)(?: [\w-]+){0,2}?)"
    r" (?:(?:was|were|is|has|had|have|been|immediate|reports? of|reported) )*"
    r"(?P<harm>hurt|injured|wounded|harmed|injuries|casualties|killed|died|deaths|fatalities)\b"
    r"(?: or (?P<other>\w+))?"
)
_ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_ONE_MORE = re.compile(
    rf"^(?:an? )?({'|'.join(_ORDINALS)}) (?:[\w-]+ )?(?:person|victim|man|woman|teen\w*|child) "
    r"(?:dies|has died|died)"
)
_MULTIPLES = {"double": 2, "triple": 3, "quadruple": 4, "quintuple": 5}
_MULTIPLE = re.compile(
    rf"\b(?P<times>{'|'.join(_MULTIPLES)})[- ]"
    r"(?P<deed>homicide|murder|killing|slaying|fatal|suicide|shooting|stabbing)"
)
_FATAL = re.compile(
    r"\b(?:(?:fatal|deadly) (?!weapon|force|conduct)|(?:shooting|stabbing) death|fatally|slaying"
    r"|(?:murder|manslaughter|assassination)\b"
    r"|homicide(?! (?:detect|unit|investigat|divi|squad|sect|bureau))|funeral|autopsy|'s death)"
)
_NOT_FATAL = re.compile(r"attempted (?:[\w-]+ ){0,2}(?:murder|homicide|manslaughter)|non-fatal")
_LESSER_HARMS: tuple[Harm, ...] = ("injured", "treated", "hit")
_DEATH_WORDS = ("killed", "died", "deaths", "fatalities")
_BE = frozenset(["was", "were", "is", "are", "been", "being", "be", "got"])
_HELPERS = """
    has have had also later both all found pronounced declared confirmed reported reportedly left
    now still remain remains who listed then said feared believed to others other more
"""
_BEFORE_A_VERB = _BE | frozenset(_HELPERS.split())
_UNLIKELY = "could would might will not never nearly almost if wouldn't couldn't didn't wasn't to"
_UNREAL = frozenset(_UNLIKELY.split())
_OPENERS = "said say says that when after before where while but and ; :"
_CLAUSE_OPENERS = frozenset(_OPENERS.split())
_NOT_A_PERSON = ("dog", "cat", "horse", "it", "nobody", "bill", "deal", "hope", "fire", "wind")
_LONGEST_SUBJECT = 14
_LONGEST_SENTENCE = 1_500


@dataclass(frozen=True)
class Casualties:
    """``count`` people came to one kind of harm.

    ``is_numbered`` if the sentence has a numeral for them, and ``with_attacker`` if the count is
    of the victims and of an attacker who died after them.
    """

    harm: Harm
    count: int
    is_numbered: bool = False
    with_attacker: bool = False


@lru_cache(maxsize=256)
def casualties_in(sentence: str) -> list[Casualties]:
    """One entry for each kind of harm to which the sentence puts a number.

    >>> for found in casualties_in("It killed a man, 54, and his two sons; six were hurt."):
    ...     print(found.harm, found.count)
    killed 3
    injured 6
    """
    if len(sentence) > _LONGEST_SENTENCE or not _HAS_HARM.search(sentence):
        return []
    plain, tokens, people = marked(sentence)
    stated = [*_tolls(plain), *_nobody(plain), *_implied(plain)]
    harmed: dict[str, list[People]] = {}
    for at, token in enumerate(tokens):
        if (
            token in _MARKS
            and token not in ("NOT", "KILLED_ATTACKER")
            and (found := _harmed(tokens, people, at))
        ):
            harm = token.partition("_")[0].lower()
            if found not in harmed.setdefault(harm, []):
                harmed[harm].append(found)
    dead = harmed.get("killed", [])
    for lesser in _LESSER_HARMS:
        groups = [each for each in harmed.get(lesser, []) if each.count and each not in dead]
        if groups:
            stated.append(Casualties(lesser, _total(tokens, groups), _any_numbered(groups)))
    return [*_dead(tokens, [each for each in dead if each.count]), *stated]


@lru_cache(maxsize=256)
def marked(sentence: str) -> tuple[str, list[str], list[People]]:
    """Its plain words, the same with a mark for each phrase of harm, and the people among those."""
    plain = " ".join(tokens_of(sentence[:_LONGEST_SENTENCE]))
    tokens = _MARK.sub(lambda found: found.lastgroup or "", _NOBODY.sub(";", plain)).split()
    return plain, tokens, people_in(tokens)


def _dead(tokens: list[str], groups: list[People]) -> Iterator[Casualties]:
    """An attacker who kills "before" dying, or kills himself too, is added to the victims."""
    killed_himself = "KILLED_ATTACKER" in tokens and "tried" not in tokens
    if not groups:
        if killed_himself:
            yield Casualties("killed", 1)
        return
    *victims, last = groups
    is_after = "before" in tokens[groups[0].end : last.start] and last.count == 1
    if victims and is_after:
        yield Casualties("killed", _total(tokens, victims) + 1, _any_numbered(victims), True)
    elif killed_himself and groups[0].start and tokens[groups[0].start - 1].startswith("KILLED"):
        yield Casualties("killed", _total(tokens, groups) + 1, _any_numbered(groups), True)
    else:
        yield Casualties("killed", _total(tokens, groups), _any_numbered(groups))


def _any_numbered(groups: list[People]) -> bool:
    return any(each.is_numbered for each in groups)


def _total(tokens: list[str], groups: list[People]) -> int:
    """Numbers for one harm add up if "and" or "also" joins them. Otherwise one is in the other."""
    total = groups[0].count or 0
    for before, group in pairwise(groups):
        lead_in = tokens[max(group.start - 2, 0) : group.start]
        is_joined = lead_in[-1:] == ["and"] or "also" in tokens[group.end : group.end + 3]
        is_same = tokens[group.start] in ("he", "she")
        is_part = "including" in tokens[before.end : group.start]
        is_another = is_joined and not is_same and not is_part
        total = total + (group.count or 0) if is_another else max(total, group.count or 0)
    return total


def _tolls(plain: str) -> Iterator[Casualties]:
    for found in _TOLL.finditer(plain):
        yield Casualties("injured" if found["injured"] else "toll", int(found["count"]), True)


def _implied(plain: str) -> Iterator[Casualties]:
    if found := _ONE_MORE.search(plain):
        yield Casualties("toll", _ORDINALS.index(found[1]) + 2, True)
    for found in _MULTIPLE.finditer(plain):
        harm: Harm = "hit" if found["deed"] in ("shooting", "stabbing") else "killed"
        yield Casualties(harm, _MULTIPLES[found["times"]])
    if "murder-suicide" in plain or "murder suicide" in plain:
        yield Casualties("fatal", 2)
    elif _FATAL.search(_NOT_FATAL.sub("", plain)):
        yield Casualties("fatal", 1)


def _nobody(plain: str) -> Iterator[Casualties]:
    for found in _NOBODY.finditer(plain):
        if found["besides"]:
            if found["harm"] not in _DEATH_WORDS:
                yield Casualties("injured", 0)
            continue
        harms = {found["harm"], found["other"] or found["harm"]}
        if harms & {"hurt", "harmed", "casualties", *_DEATH_WORDS}:
            yield Casualties("killed", 0, True)
        if harms - {*_DEATH_WORDS}:
            yield Casualties("injured", 0, True)


def _harmed(tokens: list[str], people: list[People], at: int) -> People | None:
    """The people of the mark at ``at``: its object if it has one, and otherwise its subject."""
    side = tokens[at].partition("_")[2]
    verb = at
    while verb > 0 and (tokens[verb - 1] in _BEFORE_A_VERB or tokens[verb - 1].endswith("ly")):
        if any(each.end == verb for each in people):
            break
        verb -= 1
    helpers = tokens[verb:at]
    is_believed = helpers[-2:] in (["to", "have"], ["to", "be"]) or helpers[-3:-1] == ["to", "have"]
    if _UNREAL.intersection(tokens[max(verb - 1, 0) : at]) and not is_believed:
        return None
    if side == "NUMBER":
        before = [each for each in people if each.end == at and each.is_numbered]
        return before[0] if before and at - before[0].start <= 2 else None
    is_passive = bool(_BE.intersection(helpers))
    if side == "AFTER" or side == "EITHER" and not is_passive:
        if found := _object(tokens, people, at):
            return found
        has_object = at + 1 < len(tokens) and tokens[at + 1] in ("a", "an", "the", "his", "her")
        if side == "AFTER" or has_object:
            return None
    subject = _subject(tokens, people, verb)
    if subject and subject.start and _takes_an_object(tokens[subject.start - 1]):
        subject = _after_the_object(tokens, subject)
    is_singular = bool({"was", "is", "has"}.intersection(helpers)) or side == "SINGULAR"
    if side == "SINGULAR" and subject and subject.count:  # "A family of four dies"
        return subject
    if is_singular and (subject is None or subject.count != 1):
        is_a_thing = verb > 0 and tokens[verb - 1] in _NOT_A_PERSON
        return None if is_a_thing else People(max(verb - 1, 0), verb, 1)
    if "were" in helpers and subject and subject.count == 1:
        return None
    return subject


def _object(tokens: list[str], people: list[People], at: int) -> People | None:
    following = tokens[at + 1] if at + 1 < len(tokens) else ""
    if following in ("himself", "herself", "self"):
        return People(at + 1, at + 2, 1)
    found = next((each for each in people if each.start == at + 1), None)
    if found is None:
        return People(at + 1, at + 2, 1) if following == "her" else None
    return _without_next_subject(tokens, found)


def _takes_an_object(token: str) -> bool:
    return token.endswith(("_AFTER", "_EITHER"))


def _halves(tokens: list[str], people: People) -> tuple[People, People] | None:
    """A list, cut at its last "and"."""
    words = _words(tokens, people)
    if "and" not in words:
        return None
    cut = len(words) - 1 - words[::-1].index("and")
    left, right = people_in(words[:cut]), people_in(words[cut + 1 :])
    if not left or not right:
        return None
    return (
        replace(left[0], start=people.start, end=people.start + cut),
        replace(right[0], start=people.start + cut + 1, end=people.end),
    )


def _without_next_subject(tokens: list[str], found: People) -> People | None:
    """In "killed two and three were hurt", the three are not killed."""
    following = tokens[found.end] if found.end < len(tokens) else ""
    if following not in _BE and following != "INJURED_EITHER":
        return found
    if halves := _halves(tokens, found):
        return halves[0]
    return found if following in _BE else None


def _after_the_object(tokens: list[str], subject: People) -> People:
    """In "killed two and three were hurt", the two are not hurt."""
    halves = _halves(tokens, subject)
    return halves[1] if halves else subject


def _subject(tokens: list[str], people: list[People], verb: int) -> People | None:
    """The people before a verb, passing over an aside such as ", including a child,"."""
    ending_at = {each.end: each for each in people}
    if verb > 0 and tokens[verb - 1] == ",":
        commas = [at for at in range(verb - 1) if tokens[at] == ","]
        is_closed = [
            each for each in people if each.end == verb - 1 and "," in _words(tokens, each)
        ]
        before_aside = [ending_at[at] for at in commas if at in ending_at]
        found = is_closed or before_aside[-1:]
        return found[0] if found else ending_at.get(verb - 1)
    if nearest := ending_at.get(verb):
        before = tokens[nearest.start - 1] if nearest.start else ""
        if before == "including" and (whole := ending_at.get(nearest.start - 2)):
            return whole
        if tokens[nearest.start] != "NAME" or before not in ("in", "of", "from", "at", "near"):
            return nearest
    # In "were trapped and died", the verbs share their subject.
    start = verb - 1 if tokens[verb - 1 : verb] == ["and"] else verb
    while start > 0 and tokens[start - 1] not in _CLAUSE_OPENERS and tokens[start - 1] != ",":
        start -= 1
    in_clause = [each for each in people if start < each.end <= verb]
    if not in_clause or verb - in_clause[0].end > _LONGEST_SUBJECT:
        return None
    first = in_clause[0]
    is_governed = first.start > start and tokens[first.start - 1] in FUNCTION_WORDS
    return None if is_governed else first


def _words(tokens: list[str], people: People) -> list[str]:
    return tokens[people.start : people.end]
