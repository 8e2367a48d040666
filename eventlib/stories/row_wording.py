"""What counts against a sentence as a row, beyond the faults that `wording.row_fitness` knows.

A key day has many sentences to choose from, so a doubt is enough to mark one down.
"""

import math
import re
from collections.abc import Set
from itertools import pairwise

from eventlib.stories.usage import Usage, tokens
from eventlib.stories.wording import SOMEONE, UNFIT, has_quotation, main_clause, tense
from eventlib.text.dating.phrases import find_phrases
from eventlib.text.terms import STOP_WORDS

DOUBTFUL, WEAK, SLIGHT = 0.35, 0.7, 0.8
"""What is left of a row's fitness for a likely fault, a possible one, and a blemish."""
LEFT_BY_DOUBT = {
    "run together": UNFIT,
    "repeats itself": DOUBTFUL,
    "labelled": DOUBTFUL,
    "of a picture": UNFIT,
    "in the present": UNFIT,
    "no main verb": DOUBTFUL,
    "no happening": DOUBTFUL,
    "carries on": DOUBTFUL,
    "unnamed subject": DOUBTFUL,
    "no owner": DOUBTFUL,
    "no name": WEAK,
    "bare surname": DOUBTFUL,
    "only says": SLIGHT,
    "quotes": SLIGHT,
    "refers": SLIGHT,
}
LONGEST_SUBJECT = 16

_OF_A_PICTURE = re.compile(
    r"\b(?:this (?:\w+ ){0,2}(?:photo|photograph|picture|image|video)|(?:is|are) (?:seen|pictured)"
    r"|following video|link below)\b"
)
_LABELLED = re.compile(r"^[^\"“`]{0,80}[A-Za-z] ?: ")
_IN_A_SIDE_CLAUSE = re.compile(r"\w (?:that|which|who|after|as|when|while|where|how|if)\b[^,]*$")
_AFTER_A_COMMA = re.compile(r", (?:(?:still|long|\w+ly) )*$")
_THEN_A_VERB = re.compile(
    r"\w+ed (?:from|in|at|to|for|with|near) (?:(?!\b(?:that|and|but|as|said|wh\w+)\b)[^,])*"
    r" (?:is|are|will) "
)
"""As in "A seal rescued from the slick is washed"."""
_NOT_A_SUBJECT = {"to", "the", "a", "an", "of", "and", "or", "for", "in", "on", "s"}
_TIME_FIRST = re.compile(
    r"^(?:(?:On|Early|Earlier|Late|Later|Last|Yesterday|Today|Tonight|This|By)\b"
    r"(?: (?:on|\w+day|night|morning|afternoon|evening))* ?,? )"
)
_UNNAMED_SUBJECT = re.compile(r"(?:[Tt]he|[Ii]ts|[Tt]heir|[Bb]oth|[Tt]h[ei]se?) [^A-Z]*$")
_STANDS_FOR_A_NAME = re.compile(
    r"\b[Tt]he (?:\w+ )?(?:company|firm|group|giant|agency|pair|couple|men|man|woman|two|country"
    r"|city|town|state|area|region|committee|panel|inquiry|case|trial|attacks?|talks|visit|rally"
    r"|document|dossier|memo|speech|event|conversation|interview|bill|vote|proposals?|rumou?rs"
    r"|allegations|hearing|conference)\b(?! of|-)"
)
_CARRIES_ON = re.compile(
    r"^In (?:other|another|a separate|a further|response|reply|return|the meantime)\b"
    r"|^(?:Asked|During the|At the same time|Elsewhere|Now|There|Many|Most|What|No one)\b"
    r"|^(?:[^,]{0,30}, )?[^,]*\b(?:also|added that)\b|, (?:too|however|though|meanwhile) ?[,.]"
    r"|^[^,]*, (?:he|she|they) "
)
_ONLY_SAYS = re.compile(
    r"(?:ha(?:s|ve) )?(?:\w+ly )?(?:said|told|added|noted|insisted|argued|suggested|wrote|claimed"
    r"|described|stressed|explained|expressed|spoke|asked)\b"
)
_NO_HAPPENING = re.compile(
    r"(?:(?:ha(?:s|ve)|was|were) )?(?:\w+ly )?(?:looked|seemed|appeared to|remained|continued"
    r"|believed|thought|felt|knew|wanted|hoped|needed|meant|tended|seen|understood|expected"
    r"|considered|been (?!\w+(?:ed|en|t|d)\b)|had|long|always|never|often|so far)\b"
)
_NEW_CLAUSE = re.compile(r"\b(?:that|which|who|after|before|when|while|until|but|because|with)\b|;")
_SAID_THEN = re.compile(r"\b(?:said|announced|reported|confirmed|warned) (?:on |late )*$")


def plainness(sentence: str, usage: Usage, well_known: Set[str], *, is_first: bool) -> float:
    """From 0 to 1: how surely it is one whole sentence that says who did what."""
    return math.prod(
        LEFT_BY_DOUBT[doubt] for doubt in doubts(sentence, usage, well_known, is_first=is_first)
    )


def doubts(sentence: str, usage: Usage, well_known: Set[str], *, is_first: bool) -> list[str]:
    """The keys of ``LEFT_BY_DOUBT`` that apply. ``well_known`` surnames need no introduction."""
    subject, main_tense, rest = main_clause(sentence) or ("", None, "")
    is_past = main_tense in ("past", "perfect")
    subject = _TIME_FIRST.sub("", subject)
    found = {
        "run together": usage.has_a_seam(sentence, is_first=is_first),
        "repeats itself": _repeats_itself(sentence),
        "labelled": _LABELLED.match(sentence),
        "of a picture": _OF_A_PICTURE.search(sentence),
        "in the present": is_past and _has_a_present_verb(subject, usage),
        "no main verb": not main_tense or _is_no_main_verb(subject, rest),
        "no happening": _NO_HAPPENING.match(rest) or (not is_past and tense(sentence) == "past"),
        "carries on": _CARRIES_ON.search(sentence),
        "unnamed subject": _UNNAMED_SUBJECT.match(subject),
        "no owner": _has_no_owner(sentence, usage),
        "no name": not usage.names(sentence),
        "bare surname": not well_known >= set(usage.bare_surnames(sentence)),
        "only says": _ONLY_SAYS.match(rest),
        "quotes": has_quotation(sentence),
        "refers": _STANDS_FOR_A_NAME.search(sentence),
    }
    return [doubt for doubt in found if found[doubt]]


def dates_its_main_verb(sentence: str) -> bool:
    """Whether it names a day exactly, before a new clause begins or with a closing "X said".

    >>> dates_its_main_verb("Renn resigned after the trawler sank on Monday.")
    False
    """
    phrase = next(iter(find_phrases(sentence)), None)
    clause = main_clause(sentence)
    if phrase is None or clause is None or phrase["way"] == "ago":
        return False
    _, _, rest = clause
    between, day, _ = rest.lower().partition(phrase.match[0])
    return not (day and _NEW_CLAUSE.search(between)) or bool(_SAID_THEN.search(between))


def _has_a_present_verb(subject: str, usage: Usage) -> bool:
    """Captions and headlines are in the present: "Crews collect spilled oil"."""
    return any(
        word.islower()
        and before.isalpha()
        and before.lower() not in _NOT_A_SUBJECT
        and usage.is_present_verb(word)
        for before, word in pairwise(tokens(subject))
    )


def _is_no_main_verb(subject: str, rest: str) -> bool:
    """Whether ``rest`` probably opens with a participle, or with the verb of a side clause."""
    is_set_off = subject.count(",") == 1 and _AFTER_A_COMMA.search(subject)
    is_participle = is_set_off or subject.endswith((" - ", " and ")) or _THEN_A_VERB.match(rest)
    is_far = len(subject.split()) > LONGEST_SUBJECT and "," not in subject
    return bool(is_participle or is_far or _IN_A_SIDE_CLAUSE.search(subject))


def _has_no_owner(sentence: str, usage: Usage) -> bool:
    """Whether "the company", "his" or the like comes before any name."""
    references = (pattern.search(sentence) for pattern in (_STANDS_FOR_A_NAME, SOMEONE))
    return any(not usage.names(sentence[: found.start()]) for found in references if found)


def _repeats_itself(sentence: str) -> bool:
    """A headline says in the same words what the sentence that it has run into says."""
    content = [word for word in tokens(sentence) if word.isalpha() and word not in STOP_WORDS]
    runs = list(zip(content, content[1:], content[2:], strict=False))
    return len(set(runs)) < len(runs)
