"""The verbs of a run of words and the times to which they point, told without a tagger."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from eventlib.news.dates import date_words as words

Tense = Literal["past", "bare", "saying", "present", "planned", "ahead", "fixture"]
"""``bare`` is a past form with no auxiliary, which may be a participle: "a man *shot* in May".
``planned`` looks ahead from the past: "was due to". ``fixture`` may be a noun: "the club *plays*".
"""

_AUXILIARIES: dict[str, Tense] = {
    **dict.fromkeys(["was", "were", "had", "did", "wasn't", "weren't", "didn't"], "past"),
    **dict.fromkeys(["is", "are", "has", "have", "does", "isn't", "remains"], "present"),
    **dict.fromkeys(["will", "won't", "shall", "he'll", "she'll", "they'll", "we'll"], "ahead"),
    **dict.fromkeys(["may", "might", "could", "must", "should", "can"], "ahead"),
    "would": "planned",
}
_LINKS = words.ADVERBS | {"be", "been", "being", "have"}
_BEFORE_NO_VERB = words.DETERMINERS | words.PREPOSITIONS
BOUNDARIES = words.RELATIVES | words.JOINERS | words.SUBORDINATORS | set(',;:("') | {"--"}
"""Words and marks at which a new clause may begin."""


class Verb(NamedTuple):
    """A verb with its auxiliaries, from the word at ``start`` up to that at ``end``."""

    start: int
    end: int
    tense: Tense


def is_verb(word: str) -> bool:
    return word in _AUXILIARIES or word in words.SAYING or is_past_form(word)


def is_past_form(word: str) -> bool:
    if word.endswith("ed") and not word.endswith("eed"):
        return word not in words.NOT_VERBS and "-" not in word[3:]
    return word in words.IRREGULAR_PAST


def verbs(run: Sequence[str]) -> list[Verb]:
    """
    >>> [verb.tense for verb in verbs("the damaged mill has been sold and will reopen".split())]
    ['past', 'ahead']
    """
    found: list[Verb] = []
    for place, word in enumerate(run):
        if found and place < found[-1].end:
            continue
        previous = run[place - 1] if place else ""
        if word in _AUXILIARIES:
            is_a_noun = word in ("will", "may", "can") and previous in _BEFORE_NO_VERB
            if not is_a_noun and previous != "to":
                found.append(_with_auxiliary(run, place))
        elif previous not in _BEFORE_NO_VERB and (tense := _alone(run, place)):
            found.append(Verb(place, place + 1, tense))
    return found


def _alone(run: Sequence[str], place: int) -> Tense | None:
    word = run[place]
    following = run[place + 1] if place + 1 < len(run) else ""
    if word in words.SAYING:
        return "saying"
    if word in words.GETTING_READY and following in ("to", "for"):
        is_because = word == "due" and following == "to"
        return None if is_because else "planned"
    if is_past_form(word):
        return None if place and run[place - 1] in ("be", "been", "being") else "bare"
    if word in words.STARTING:
        return None if (word, following) == ("appears", "to") else "ahead"
    if word in words.MAYBE_STARTING or (word in words.INTENDING and following == "to"):
        return "fixture"
    return None


def _with_auxiliary(run: Sequence[str], start: int) -> Verb:
    end = start + 1
    while end < len(run) and (run[end] in _LINKS or run[end].endswith("ly")):
        if run[end] == "likely":
            break
        end += 1
    auxiliary, links = run[start], run[start + 1 : end]
    head = run[end] if end < len(run) else ""
    tense = _AUXILIARIES[auxiliary]
    if tense in ("ahead", "planned"):
        is_over = "have" in links or ("not" in links and auxiliary in ("would", "could"))
        return Verb(start, end + 1, "past" if is_over and auxiliary != "will" else tense)
    is_because = list(run[end : end + 2]) == ["due", "to"] and not words.DETERMINERS.isdisjoint(
        run[end + 2 : end + 3]
    )
    is_alight = head == "set" and not {"on", "alight", "ablaze", "free", "off", "up"}.isdisjoint(
        run[end + 1 : end + 2]
    )
    is_on_its_way = head == "going" and tense == "past"
    if head in words.GETTING_READY and not (is_because or is_alight or is_on_its_way):
        return Verb(start, end + 1, "ahead" if tense == "present" else "planned")
    if auxiliary in ("is", "are") and (head in words.UNDER_WAY or "court" in run[end : end + 2]):
        return Verb(start, end + 1, "ahead")
    if is_past_form(head) or head in words.SAYING:
        return Verb(start, end + 1, "past")
    return Verb(start, end, tense)
