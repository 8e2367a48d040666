"""Whether a weekday, or a date with no year, lies before or after the day of writing."""

import re
from collections.abc import Sequence
from typing import Literal

from eventlib.news.dates import date_words as words
from eventlib.news.dates.phrases import Phrase
from eventlib.news.dates.verbs import BOUNDARIES, Verb, verbs

Direction = Literal["last", "past", "likely past", "unknown", "either", "planned", "ahead", "next"]
"""``planned`` was ahead when it was arranged. ``either`` may date a promise or what it promises."""

_PUT_OFF = re.compile(
    r"\b(?:(?:postpon|delay|adjourn|defer|reschedul|recess|suspend|extend)\w*"
    r"|(?:put|puts|held) (?:off|over)"
    r"|(?:put|push\w*|mov\w+|brought)(?: \S+){0,4} (?:back|forward)|remanded|bailed)"
    r"(?: [^\s;]+){0,9} (?:until|till|to)(?: at least)?(?: the)?(?: next| early| late| mid)?$"
    r"|\b(?:moved|switched|shifted|slipped)(?: [^\s;]+){0,5} to(?: next)?$"
)
_FIXED_FOR = re.compile(
    r"\b(?:call(?:s|ed)?|sets?|fixed|(?:re)?scheduled|planned|slated|listed|arranged|booked"
    r"|announced|ordered|due)(?: [^\s,;]+){0,7} for(?: [\d:.]+ ?[ap]\.?m\.?)?(?: on)?(?: next)?$"
)
_COMMITTED = re.compile(
    r"\b(?:agreed?|agrees|ordered|told|promis\w+|pledg\w+|vow\w+|threaten\w+|summon\w+|invited"
    r"|asked|urged|called (?:on|for)|decided|voted|offered|bailed|remanded|required|instructed"
    r"|directed|arranged|planned|bail|resolved|undertook|subpoenaed|cited)"
    r"(?: [^\s,;]+){0,5}? to (?P<verb>[a-z]+)(?P<rest>(?: [^\s,;]+){0,10})$"
)
_AWAITED = re.compile(
    r"\b(?:(?:ahead of|pending|awaiting|in time for|run-up to|prepar\w+ for|upcoming|forthcoming)"
    r"(?: [^\s,;]+){0,3}|coming|(?:is|are)(?: on| this)?)$"
)
_PROMISED = re.compile(
    r"\b(?:promised|pledged|threatened|called(?: for)?|announced|ordered|set|scheduled)"
    r" (?:an?|another|new|fresh|further|more)(?: [^\s,;]+){1,4} on$"
)
_SO_FAR = re.compile(r"\b(?:has|have|is|are|remains?|gave|given)\b[^,;]* (?:until|till)$")


def direction_of(phrase: Phrase) -> Direction:
    """Where the words beside a date point or, if they do not, the verb of its clause."""
    if phrase.previous in ("last", "past"):
        return "last"
    if phrase.previous == "next":
        return "next"
    if phrase.previous == "since":
        return "past"
    if _AWAITED.search(phrase.before[-60:]):
        return "ahead"
    if phrase.describes:
        return _of_a_description(phrase)
    if is_new_date(phrase):
        return "planned"
    if follows_a_mishap(phrase):
        return "past"
    if phrase.previous in ("until", "till") and _SO_FAR.search(phrase.before):
        return "ahead"
    return clause_direction(phrase)


def is_new_date(phrase: Phrase) -> bool:
    """Whether something was fixed for this date, or put off until it."""
    if {"until", "till", "to", "for"}.isdisjoint(phrase.words_before[-5:]):
        return False
    near = phrase.before[-110:]
    return bool(_PUT_OFF.search(near) or _FIXED_FOR.search(near))


def follows_a_mishap(phrase: Phrase) -> bool:
    """Whether it dates a noun that nobody plans, as in "over the crash on Monday"."""
    run = phrase.words_before[:-1] if phrase.previous in ("on", "in") else phrase.words_before
    is_a_noun = not words.DETERMINERS.isdisjoint(run[-4:-1])
    return is_a_noun and run[-1] in words.MISHAPS


def _of_a_description(phrase: Phrase) -> Direction:
    """ "The June 3 crash" is past whatever the verb, and "the June 3 vote" need not be."""
    noun = phrase.words_after[:4]
    if not words.MISHAPS.isdisjoint(noun):
        return "past"
    direction = clause_direction(phrase)
    if words.FIXTURES.isdisjoint(noun):
        return "unknown" if direction in ("ahead", "planned") else direction
    if direction == "ahead":
        return "planned"
    is_subject = len(phrase.words_before) <= 1
    return direction if is_subject or direction == "planned" else "unknown"


def clause_direction(phrase: Phrase) -> Direction:
    """Where the verb of a date's clause points."""
    before = without_asides(phrase.words_before)
    verb = _governing(before)
    if verb is None or verb.tense == "fixture":
        after = without_asides(phrase.words_after)
        later = [other for other in verbs(after) if verb is None or other.tense != "fixture"]
        if later and (verb is None or _is_its_subject(before, after[: later[0].start])):
            first = _governing(after[: later[0].end + 1] if later[0].tense != "fixture" else after)
            return _pointed_to(first)
    if verb and verb.tense in ("bare", "past", "saying"):
        return _after_a_past_verb(phrase, before[verb.end :])
    if verb and verb.tense == "planned" and "but" in phrase.words_after[:4]:
        return "either"  # "It was due to open on Monday but did not."
    return _pointed_to(verb)


def _is_its_subject(before: list[str], between: list[str]) -> bool:
    """Whether a date stands in the next verb's subject: "the strike, on Monday, shut the port"."""
    is_after_a_tag = between[-1:] == [","] and (before + between).count(",") % 2 == 0
    return is_after_a_tag or BOUNDARIES.isdisjoint(between)


def _pointed_to(verb: Verb | None) -> Direction:
    if verb is None:
        return "unknown"
    if verb.tense in ("ahead", "fixture"):
        return "ahead"
    if verb.tense == "planned":
        return "planned"
    return "likely past" if verb.tense == "present" else "past"


def _after_a_past_verb(phrase: Phrase, between: Sequence[str]) -> Direction:
    near = phrase.before[-130:]
    if "to" in phrase.words_before[-12:] and (committed := _COMMITTED.search(near)):
        rest = committed["rest"].split()
        is_infinitive = committed["verb"] not in words.FUNCTION_WORDS
        if is_infinitive and not any(verb.tense != "fixture" for verb in verbs(rest)):
            is_meeting = committed["verb"] in words.ATTENDING or "again" in rest
            return "planned" if is_meeting or phrase.previous in ("by", "from") else "either"
    if _PROMISED.search(near):
        is_fixture = not (words.FIXTURES | {"strike", "protest"}).isdisjoint(between)
        return "either" if is_fixture else "past"
    is_loose = "to" in between or "for" in between or phrase.previous in ("until", "till", "by")
    return "likely past" if is_loose or not words.FIXTURES.isdisjoint(between) else "past"


def _governing(run: Sequence[str]) -> Verb | None:
    """The last verb, but for participles and nouns in the clause of an earlier one."""
    current = None
    for verb in verbs(run):
        if current is None or current.tense == "saying":
            is_noun = current and verb.tense == "fixture" and verb.start - current.end < 2
            current = current if is_noun else verb
            continue
        between = run[current.end : verb.start]
        is_new_clause = not (BOUNDARIES | words.PRONOUNS | {"after"}).isdisjoint(between)
        is_also = list(between[-1:]) == ["and"] and current.tense in ("ahead", "planned")
        if verb.tense == "fixture":
            is_verb = bool(between) and between[-1] in ("and", "but", "which", "who", ",", "it")
            current = verb if is_verb and run[verb.start].endswith("s") else current
        elif verb.tense == "bare" and current.tense in ("ahead", "planned"):
            current = verb if is_new_clause and not is_also else current
        else:
            current = verb
    return current


def without_asides(run: Sequence[str]) -> list[str]:
    """The words, less each closed bracket and each ", who ...," clause."""
    kept: list[str] = []
    place = 0
    while place < len(run):
        is_relative = run[place] == "," and not words.RELATIVES.isdisjoint(run[place + 1 :][:1])
        closer = ")" if run[place] == "(" else "," if is_relative else None
        if closer and closer in run[place + 1 :]:
            place = run.index(closer, place + 1)
        else:
            kept.append(run[place])
        place += 1
    return kept
