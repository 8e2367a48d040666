"""What a date is the date of: the sentence's event, a statement, something else, or a limit."""

import re
from collections.abc import Sequence
from typing import Literal

from eventlib.news.dates import date_words as words
from eventlib.news.dates.direction import follows_a_mishap, is_new_date, without_asides
from eventlib.news.dates.phrases import Phrase
from eventlib.news.dates.verbs import Verb, is_past_form, verbs

Role = Literal["event", "report", "aside", "bound"]

_REPORT = re.compile(
    r"\b(?:said|says|told(?: [\w-]+){1,4}|reported|confirmed|added|according to(?: [\w-]+){1,4})"
    r"(?: (?:in|at) an?(?: [\w-]+){1,2})?(?: (?:on|late|early|earlier))*$"
)
_DATELINE = re.compile(r" ?(?:\([^()]*\) ?-|--)")
_LIMIT = re.compile(
    r"\b(?:since|until|till|before|after|by|through|between|ahead of|prior to)"
    r"(?: (?:in|on|last|next|the|early|late|mid|at least|(?:end|start|beginning|middle) of))*$"
)
_COMPARISON = re.compile(
    r"\b(?:(?<!more )(?<!less )(?<!fewer )(?<!rather )than(?! expected| usual| planned| ever)"
    r"|than(?= (?:in|on|it|they|at|there|he|she)\b)"
    r"|compar(?:ed?|es|ison) (?:with|to)|versus|unlike|as against|(?<=, )against"
    r"|as (?!early|soon|late|recently|well)(?:\w+ ){1,8}as(?= (?:in|on|it|they|he|she|there)\b|$)"
    r"|(?:fewer|more|less) than(?= the\b)"
    r"|(?:half|double|twice|triple|times|above|below) (?:what|that of|(?:the|its|their)"
    r"(?: \w+)? (?:level|number|figure|total|rate|price|size|value|amount|average|peak|cost)s?)"
    r"|same (?:period|time|month|quarter|week|stage)|(?:previous|old) (?:record|high|low|peak)"
    r"|(?:record|peak|high|low|level)s?(?: of \S+(?: \w+)?)?,? (?:set|reached|last|not seen))"
    r"(?P<rest>(?: [^\s,;]+(?:,\d+)*){0,9})$"
)
_COMPARING = frozenset(
    ["than", "compare", "compared", "compares", "comparison", "versus", "unlike", "against", "as"]
    + ["half", "double", "twice", "triple", "times", "above", "below"]
    + ["same", "previous", "old", "set", "reached", "last", "seen"]
)
_FIGURE = rf"(?:[$£€]?\d|(?:{'|'.join(words.NUMBERS)}|none|zero|half)\b)"
_CHANGE = re.compile(
    r"(?:(?P<sure>\b(?:up|down)(?: \S*\d\S*(?: per ?cent)?| \w+ly)? )"
    r"|\b(?:rose|risen|fell|fallen|grew|grown|\w+creased?|dropped|climbed|jumped|\w+bled|halved"
    r"|shrunk|shrank|slipped|soared|declined?|rise|fall|drop|to)(?: [^\s;]+){0,6} |, )"
    rf"(?:from|(?(sure)on|from))(?P<rest>(?: (?:\w+ ){{0,3}}{_FIGURE}\S*(?: [^\s,;]+){{0,5}})?)$"
)
_REMEMBERED = re.compile(r"\b(?:anniversar|commemorat|centenar|memorial|remember|memory of)")
_STRUCK = re.compile(
    r"\b(?:killed|died|injured|wounded|hurt|dead|shot|destroyed|damaged|said|told|won|lost|scored)"
    r"(?: [^\s,;]+){0,3} (?:in|at|during)(?: an?| the)?(?: last)?$"
)
_AFTERMATH = frozenset(
    ["dead", "killed", "injured", "wounded", "hurt", "hospitalized", "condition", "recovering"]
    + ["investigating"]
)
"""In "two are dead after a crash on Monday", the crash is the event."""
_OPENS_AN_ASIDE = (
    words.RELATIVES
    | words.SUBORDINATORS
    | {"after", "following", "since", "before", "until", "despite", "having"}
)
_ACCUSING = frozenset(["accused", "suspected", "convicted", "guilty", "charged"])


def role_of(phrase: Phrase) -> Role:
    near = phrase.before[-90:]
    is_dateline = len(phrase.words_before) <= 8 and _DATELINE.match(phrase.after)
    if is_dateline and not verbs(phrase.words_before):
        return "report"
    if phrase.describes:
        return _of_a_description(phrase)
    if _REPORT.search(near):
        return "report"
    if _is_a_limit(phrase) and not is_new_date(phrase):
        return "bound"
    return "aside" if _is_aside(phrase) else "event"


def _is_a_limit(phrase: Phrase) -> bool:
    if _LIMIT.search(phrase.before[-40:]):
        is_span = phrase.previous == "between" or phrase.words_before[-2:] == ["between", "the"]
        return not is_span
    if phrase.previous in ("from", "for") and phrase["month_alone"]:
        return phrase.following not in ("to", "until", "through") and not phrase["year"]
    return _is_compared(phrase) or _is_changed_from(phrase)


def _is_compared(phrase: Phrase) -> bool:
    """As in "higher than it was in 2019", and not in "more than ever came in 2019"."""
    if _COMPARING.isdisjoint(phrase.words_before[-14:]):
        return False
    compared = _COMPARISON.search(phrase.before[-110:])
    if not compared:
        return False
    rest = compared["rest"].split()
    return not (phrase.is_recent and len(rest) > 3 and words.PRONOUNS.isdisjoint(rest[:1]))


def _is_changed_from(phrase: Phrase) -> bool:
    """As in "up from six in 2003", and not in "fell from 90 to 70 on Monday"."""
    if {"from", "up", "down"}.isdisjoint(phrase.words_before[-11:]):
        return False
    change = _CHANGE.search(phrase.before[-110:])
    if not change or "to" in change["rest"].split() or phrase.following in ("to", "until"):
        return False
    if change["sure"]:
        return bool(change["rest"]) or not (phrase.is_recent or phrase.day)
    return not (phrase.is_recent or phrase.day)


def _of_a_description(phrase: Phrase) -> Role:
    """ "Monday's blast" is the event if it is the subject, or what people died in."""
    if _LIMIT.search(phrase.before[-40:]):
        return "bound"
    if words.HAPPENINGS.isdisjoint(phrase.words_after[:4]):
        return "aside"
    if _STRUCK.search(phrase.before[-60:]):
        return "aside" if _is_aside(phrase) else "event"
    opening = [word for word in phrase.words_before if word not in ('"', "but", "last")]
    if opening not in ([], ["the"], ["a"], ["an"], ["in"], ["in", "the"], ["at"], ["during"]):
        return "aside"
    later = _finite(without_asides(phrase.words_after))
    is_standing = later and (
        later[0].tense == "present" or without_asides(phrase.words_after)[later[0].start] == "has"
    )
    return "aside" if is_standing else "event"


def _finite(run: Sequence[str]) -> list[Verb]:
    return [verb for verb in verbs(run) if verb.tense != "fixture"]


def _is_aside(phrase: Phrase) -> bool:
    before = phrase.words_before
    is_whole_bracket = before[-1:] == ["("] or before[-2:] == ["(", "on"]
    if before.count("(") > before.count(")") and not is_whole_bracket:
        return True
    is_recent = phrase.is_recent
    is_dated_in_full = phrase["year"] or phrase["year_alone"] or phrase["count"]
    if is_dated_in_full and _REMEMBERED.search(phrase.before):
        return True
    before = _without_dateline(without_asides(before))
    marks = [place for place, word in enumerate(before) if word in (",", ";", "--", "-", ":")]
    start = marks[-1] + 1 if marks else 0
    earlier, clause = before[:start], before[start:]
    if follows_a_mishap(phrase) and any(verb.tense == "ahead" for verb in verbs(clause)):
        return True
    return (
        _is_subordinate(earlier, clause, is_recent)
        or _is_set_off(earlier, clause, phrase)
        or _is_on_a_participle(clause, phrase, is_recent)
    )


def _without_dateline(run: list[str]) -> list[str]:
    for place, word in enumerate(run[:8]):
        if word in ("--", "-") and not verbs(run[:place]):
            return run[place + 1 :]
    return run


def _is_subordinate(earlier: list[str], clause: list[str], is_recent: bool) -> bool:
    """Whether the date is in a clause that "who", "after" or the like has opened."""
    for place in reversed(range(len(clause))):
        word, rest = clause[place], clause[place + 1 :]
        is_a_charge = word in _ACCUSING and _names_a_deed(rest)
        if word not in _OPENS_AN_ASIDE and not is_a_charge:
            continue
        found = _finite(rest)
        if word == "that" and not (found and found[0].start == 0):
            continue  # "It said that the mill shut on Monday."
        if word in ("until", "before") and not found and not _names_a_deed(["of", *rest]):
            continue  # "It was put off until Monday."
        if (word == "having" and place) or (word == "because" and rest[:1] == ["of"]):
            continue
        main = earlier + clause[:place]
        if word in ("when", "while") and any(
            verb.tense in ("past", "bare") for verb in verbs(main)
        ):
            continue  # What happened when something else did has the same date.
        if word in ("after", "following") and is_recent and not _AFTERMATH.isdisjoint(main):
            continue
        if word == "after" and is_recent and _is_an_hour(rest):
            continue
        # In "a man who fled was caught on Monday", the second verb is the main one again.
        is_in_subject = not any(verb.tense != "saying" for verb in _finite(clause[:place]))
        if word in words.RELATIVES and place and is_in_subject and _resumes(rest, found):
            continue
        if is_a_charge and not _finite(clause[:place]) and found:
            continue
        return True
    return False


def _names_a_deed(run: Sequence[str]) -> bool:
    return len(run) > 1 and run[0] in ("of", "with", "to") and run[1].endswith("ing")


def _is_an_hour(run: Sequence[str]) -> bool:
    return bool(run) and (run[0][0].isdigit() or run[0] in ("midnight", "noon", "dawn", "dark"))


def _resumes(run: Sequence[str], found: Sequence[Verb]) -> bool:
    own = [verb for verb in found if verb.tense != "saying"]
    return any(run[verb.start - 1] not in words.JOINERS | words.PRONOUNS for verb in own[1:])


def _is_set_off(earlier: list[str], clause: list[str], phrase: Phrase) -> bool:
    """Whether it is in a tag: "Founded in 1921, the mill", "Ames, the winner in 1998, has"."""
    opening = [word for word in clause if word not in words.ADVERBS and not word.endswith("ly")]
    if not opening:
        return False
    if earlier.count(",") % 2 and not _finite(earlier) and _is_before_the_main_verb(phrase):
        return opening[0] not in words.PREPOSITIONS or len(opening) > 2
    is_closed = "," in phrase.words_after[:10]
    if is_past_form(opening[0]):
        if not earlier:
            return is_closed
        # After "Ames, 40," or "Ames, the mayor," comes the main verb.
        if earlier.count(",") % 2 == 0 and not _finite(earlier):
            return False
        return not phrase.is_recent or (phrase.following == "," and not _finite(earlier))
    is_noun_phrase = not _finite(clause) and opening[0] not in words.PREPOSITIONS | words.JOINERS
    is_mid_sentence = earlier.count(",") == 1 and not _finite(earlier)
    return is_noun_phrase and is_mid_sentence and phrase.following == ","


def _is_before_the_main_verb(phrase: Phrase) -> bool:
    if "," not in phrase.words_after[:5]:
        return False
    later = verbs(phrase.words_after[phrase.words_after.index(",") + 1 :][:3])
    return bool(later) and later[0].start == 0 and later[0].tense != "saying"


def _is_on_a_participle(clause: list[str], phrase: Phrase, is_recent: bool) -> bool:
    """Whether it dates a verb that only describes a noun: "a bridge built in 1921 has fallen"."""
    found = [verb for verb in _finite(clause) if verb.tense != "saying"]
    if not found or found[-1].tense != "bare":
        return False
    after = [word for word in phrase.words_after[:2] if word not in words.TIMES_OF_DAY]
    later = _finite(after)
    if later and later[0].start == 0 and after[0] != "according" and phrase.following:
        return True
    if len(found) < 2 or is_recent:
        return False
    between = clause[found[-2].end : found[-1].start]
    is_own_clause = not (words.JOINERS | words.PRONOUNS | _OPENS_AN_ASIDE).isdisjoint(between)
    is_described = not words.DETERMINERS.isdisjoint(between) or found[-2].tense != "bare"
    return is_described and not is_own_clause and len(clause) - found[-1].end <= 3
