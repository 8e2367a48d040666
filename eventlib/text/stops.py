"""Which stops end a sentence, judged by the word before each and the word after it.

A trained splitter knows only the abbreviations that it has met. These rules go by a word's shape
too, and by what kind of abbreviation it is: "a.m." mostly ends a sentence before a capital, "U.S."
seldom does, and "Mr." never.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eventlib.text import wordlists as lists

# No rule looks further than this from a stop, which keeps the time linear in the text's length.
_REACH = 120

_STOP = re.compile(
    r"([.?!…](?<![.?!…]{2})(?:(?<=\.)(?: \.){2,3}|[.?!…]*+))"
    r"((?:[\"'”’»)\]]|\[\d{1,3}\]| [\"”](?=\s))*+)(?=\s)"  # closing marks, and those of footnotes
)
_WORD_BEFORE = re.compile(r"(?:[^\W_]+\.)*[^\W_]+$")
_WORD_AFTER = re.compile(r"([\W_]*+)([^\W_]+)(\S*)")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]|[A-Z]\.?[A-Z]?[a-z]\.[A-Z][a-z]?")
_NO_VOWEL = re.compile(r"[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{1,4}")
_STREET_NAME = re.compile(
    r"(?:\b(?:on|at|of|in|near|from|and|to|onto|off|along|down|up|over|into|across|\d+) "
    r"(?:[A-Z][\w.'’]* ){1,3}"
    r"|\d(?:st|nd|rd|th) )$"
)
_OPENING_PHRASE = re.compile(
    r"\W*(?:At|Around|About|By|Before|After|Until|From|Between|Shortly|Just|Soon|On|Then|But)\b"
    r"(?: (?:at|around|about|by|before|after|and|to|\w+day,?|[\d:.]+|[ap]\.m\.)){0,6} ?\d*$"
)
_AGENCY = re.compile(r"\s+\([A-Z][\w ]{1,20}\)\s*[-–—]")
_SPEAKER = re.compile(
    r"\s+(?:[A-Z][\w.'’-]* ){1,6}(?:(?:de|la|del|van|von|der|bin) )*(?:[A-Z][\w'’-]* )?"
    r"(?:[a-z-]+ ){0,2}?(?:[\w.'’-]+, [^,.\"“]{1,50}, )?"
    rf"(?i:{'|'.join(sorted(lists.SPEECH_VERBS))}"
    r"|wanted to know(?=\.)|(?:can|could) be heard)\b(?P<ends>[.,])?"
    r"(?P<reports> (?:that|he|she|it|they|there|no|nothing)\b)?"
)
# A quick look that most texts fail. It passes over initials, such as the first stop of "U.S.".
_MAY_BE_GLUED = re.compile(r"[.?!][”’\"'“‘]{0,2}[^\W\d_a-z](?!\.[^\"”])")
_GLUED = re.compile(
    r"(?<![^\s(\"“-])([^\W_]++(?:['’][a-z]{1,2})?)[.?!]([”’\"]?)([“‘\"]?)"
    r"(?=([^\W\d_]++)(?:[\s,'’]|[.?!][\"”]))"
)
_GLUED_TO_A_MARK = re.compile(
    r"(?:(?:\b[A-Za-z]\.[A-Za-z]|\b(?:St|Ave|Rd|Inc|Jr)|[a-z][)\]]|\d[a-z]{1,2})\.|[a-z]\.')"
    r"(?=([A-Z][a-z]+)[ ,])"
)
_PLACE = re.compile(r"\b(?:in|at|near|from) (?:[A-Z]\w+ )?$")
_SHORT_FORMS = lists.TITLES | lists.STREETS | lists.CLOSING | lists.STATES | lists.OTHER_SHORT_FORMS
_REST_OF_A_PHRASE = lists.DAYS | lists.MONTHS | lists.OFFICES | lists.REST_OF_A_NAME


class _Stop(NamedTuple):
    """A stop and its surroundings: ``before``, ``mark``, ``closers`` and ``after``, in that order.

    ``after`` opens with ``gap``, the next ``word``, and the ``rest`` that is attached to that word.
    ``is_cased`` says whether the text has both capitals and small letters.
    """

    before: str
    mark: str
    closers: str
    after: str
    gap: str
    word: str
    rest: str
    is_cased: bool

    @property
    def runs_on(self) -> bool:
        """Whether the next word is in small letters, as iPhone and al-Amin are not."""
        return self.is_cased and self.word[0].islower() and (self.word + self.rest).islower()

    @property
    def is_before_a_starter(self) -> bool:
        return _starts(self.word, self.rest, self.is_cased)


def stop_cuts(block: str) -> Iterator[int]:
    """The ends of sentences that white space follows, in text that no line break divides."""
    is_cased = not (block.isupper() or block.islower())
    start, end = 0, len(block.rstrip())
    for stop in _STOP.finditer(block):
        if stop.end() >= end:  # The block's own end is a cut already.
            return
        before = " ".join(block[max(start, stop.start() - _REACH) : stop.start() + 1].split())[:-1]
        after = " " + " ".join(block[stop.end() : stop.end() + _REACH].split())
        if following := _WORD_AFTER.match(after):
            gap, word, rest = following.groups()
            if not _ends_sentence(
                _Stop(before, stop[1], stop[2], after, gap, word, rest, is_cased)
            ):
                continue
        yield (start := stop.end())


def _ends_sentence(stop: _Stop) -> bool:
    if stop.gap.lstrip().startswith((",", ";")):
        return False
    if stop.mark.endswith(("?", "!")):
        return _question_or_cry_ends(stop)
    if stop.mark != ".":
        return _ellipsis_ends(stop)
    found = _WORD_BEFORE.search(stop.before[-30:])
    last = found[0] if found else ""
    before = stop.before.removesuffix(last)
    if _is_short_form(before, last, stop.word):
        return _stop_after_short_form_ends(stop, before, last)
    return _stop_after_word_ends(stop, before, last)


def _question_or_cry_ends(stop: _Stop) -> bool:
    if stop.before.endswith(lists.NAMES_WITH_A_MARK) and not stop.closers:
        return stop.is_before_a_starter
    if stop.runs_on:
        return False
    return not (stop.closers and _names_the_speaker(stop.before, stop.after, stop.word))


def _ellipsis_ends(stop: _Stop) -> bool:
    # An ellipsis that stands apart marks words left out of a sentence.
    is_before_a_capital = stop.is_cased and stop.word[0].isupper() and stop.word != "I"
    trails_off = is_before_a_capital and not stop.before.endswith(" ")
    is_after_a_stop = stop.mark.count(".") in (2, 4) or bool(stop.closers)
    return not stop.runs_on and (trails_off or is_after_a_stop or stop.is_before_a_starter)


def _stop_after_short_form_ends(stop: _Stop, before: str, last: str) -> bool:
    """``last`` is the word that bears the stop, and ``before`` what precedes that word."""
    is_joined = stop.gap.strip().startswith(tuple("-–—&"))
    if stop.runs_on or stop.word[0].isdigit() or is_joined or _AGENCY.match(stop.after):
        return False
    opens_a_quote = last.lower() not in lists.TITLES and stop.gap[-1] in '“"‘'
    if stop.closers.strip(")]") or opens_a_quote:
        return bool(stop.closers) or _follows_a_name(before, last) or stop.is_before_a_starter
    return _kind_of_short_form_ends(stop, before, last)


def _stop_after_word_ends(stop: _Stop, before: str, last: str) -> bool:
    if last.isdigit() and len(last) < 3 and (before.endswith(": ") or not before.strip("(*• ")):
        return False  # The number of an item in a list.
    if last.istitle() and len(last) < 7 and not before and not stop.closers and stop.is_cased:
        # No sentence is one short word before an office: "Battn. Chief".
        return not stop.runs_on and stop.word.lower() not in lists.OFFICES
    if stop.runs_on:
        is_too_long_for_a_short_form = len(last) > 5 and last.islower()
        return is_too_long_for_a_short_form and not stop.closers
    return not _AGENCY.match(stop.after)


def _is_short_form(before: str, last: str, word: str) -> bool:
    lower = last.lower()
    if before.endswith(("'", "’")) and before[-2:-1].isalnum():  # The end of "Ana's" or "don't".
        return False
    is_before_a_number = lower in lists.BEFORE_A_NUMBER and word[0].isdigit()
    is_a_state = lower in lists.WORDLIKE_STATES and last.istitle() and before.endswith(", ")
    is_et_al = lower == "al" and before.lower().endswith("et ")
    is_a_time = lower.lstrip("0123456789.") in lists.TIMES
    if lower in _SHORT_FORMS or is_before_a_number or is_a_state or is_et_al or is_a_time:
        return True
    return bool(_INITIALS.fullmatch(last) or _NO_VOWEL.fullmatch(last))


def _kind_of_short_form_ends(stop: _Stop, before: str, last: str) -> bool:
    """A title seldom ends a sentence, a time mostly does, and others do if they close a name."""
    word, rest, is_cased = stop.word, stop.rest, stop.is_cased
    lower, following = last.lower(), word.lower()
    if lower in lists.TITLES and not _follows_a_name(before, last):
        # In "stage V." and "he has MS." they are no titles.
        is_plain_word = is_cased and (last.isupper() or last.islower() and lower in ("gen", "rev"))
        return is_plain_word and stop.is_before_a_starter
    if stop.is_before_a_starter:
        return True
    if not is_cased or lower in lists.TITLES:
        return False
    if lower.lstrip("0123456789.") in lists.TIMES:
        is_a_time = (
            rest[:2] not in ("'s", "’s") and following in lists.DAYS | lists.MONTHS | lists.ZONES
        )
        names_a_zone = word.isupper() and word.endswith("T")
        return not (is_a_time or names_a_zone or _OPENING_PHRASE.match(before))
    return _follows_a_name(before, last) and following not in _REST_OF_A_PHRASE


def _follows_a_name(before: str, last: str) -> bool:
    """Whether a short form closes a name or phrase: "on Elm St.", but not "in St. Ives"."""
    lower = last.lower()
    if lower in lists.STREETS:
        return bool(_STREET_NAME.search(before))
    if lower in lists.STATES or lower in lists.WORDLIKE_STATES:
        return before.endswith((", ", " R-", " D-"))
    return lower in lists.CLOSING or lower in lists.TIMES


def _starts(word: str, rest: str, is_cased: bool) -> bool:
    """Whether a word can hardly be part of a name, so that its capital begins a sentence."""
    if rest.startswith(".") and word not in ("Mr", "Mrs", "Ms"):  # An initial, or "No. 5".
        return False
    if not is_cased:
        return word.lower() in lists.SURE_STARTERS
    return word.istitle() and word.lower() in lists.STARTERS


def _names_the_speaker(before: str, after: str, word: str) -> bool:
    """Whether a quoted question or cry goes on, as in: "Why?" Ana Reyes asked."""
    speaker = _SPEAKER.match(after)
    if not speaker or word.istitle() and word.lower() in lists.SURE_STARTERS:
        return False
    is_introduced = bool(re.search(r"[,:] [\"“‘'][^\"“”]*$", before))
    return bool(speaker["ends"]) or not (speaker["reports"] or is_introduced)


def glued_cuts(text: str) -> Iterator[int]:
    """Where the space after a stop is missing, sparing names such as Trojan.Agent and Dr.Web."""
    if not _MAY_BE_GLUED.search(text):
        return
    sure, likely = [], []
    for match in _GLUED.finditer(text):
        last, closer, opener, word = match.groups()
        if not word[0].isupper() or last.lower() in _SHORT_FORMS or len(last) < 2:
            continue
        cut = match.end(2)
        if closer == '"' and not opener and not _is_in_quotes(text, match.start(2)):
            cut -= 1
        is_no_name = last.islower() or last.isdigit() or last.lower() in lists.DAYS | lists.MONTHS
        is_place = _PLACE.search(text[max(match.start() - 30, 0) : match.start()])
        starts = _starts(word, "", is_cased=not word.isupper() or len(word) == 1)
        if closer or opener or starts or word.istitle() and (is_no_name or is_place):
            sure.append(cut)
        elif word.istitle() and last.isalpha():
            likely.append(cut)
    for match in _GLUED_TO_A_MARK.finditer(text):
        if _starts(match[1], "", is_cased=True):
            yield match.end()
    yield from sure
    if len(sure) > 1:  # The text has lost its paragraph breaks.
        yield from likely


def _is_in_quotes(text: str, at: int) -> bool:
    """Whether the straight quote before ``at`` opened a quotation, going by what touches it."""
    previous = text.rfind('"', max(at - 20 * _REACH, 0), at)
    if previous < 0 or text[previous + 1].isspace():
        return False
    is_glued_too = text[previous - 1 : previous] in (".", "?", "!")
    return not is_glued_too or text.count('"', max(at - 20 * _REACH, 0), at) % 2 == 1
