"""Find the phrases that name a time, and leave out names and numbers that only look like one."""

import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from eventlib.news.dates import date_words as words
from eventlib.news.dates.verbs import is_verb, verbs

_REACH = 240
"""The characters on each side of a date in which its tense and role are looked for."""


def _any(choices: Iterable[str]) -> str:
    return "(?:" + "|".join(choice.replace(" ", r"\ ") for choice in choices) + ")"


_MONTH = rf"(?:{_any(words.MONTHS)}\b|{_any(words.SHORT_MONTHS)}\b\.?)"
_WEEKDAY = _any(words.WEEKDAYS)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_TH = r"(?:st|nd|rd|th)?"
_YEAR = r"(?:1[6-9]|20)\d\d"
_WHOLE = r"(?![\w%]|[.,:/]\d|\ ?[ap]\.m\b)"
_NUMBER = _any([*words.NUMBERS, "hundred"])
COUNT = rf"(?:\d{{1,3}}|(?:an?\ )?{_NUMBER}(?:(?:[ -]|\ and\ )?{_NUMBER}){{0,3}}|an?)"
_UNTIL = r"(?:\ ?-\ ?|\ (?:to|and|until|through|or)\ (?:the\ )?)"
_PHRASE = re.compile(
    rf"""(?<![\w$£€/])(?<!\d[.,:])(?:
      (?P<iso>{_YEAR}-\d\d-\d\d)
    | (?: (?P<nth>{_any(words.ORDINALS)}|last|final)\ (?P<nth_weekday>{_WEEKDAY})\ (?:of|in)
          \ (?:(?P<nth_month>{_MONTH})|(?P<nth_which>last|this|next|the)\ month)
        | (?:(?P<on_weekday>{_WEEKDAY})(?:\ {_any(sorted(words.TIMES_OF_DAY))})?,?\ (?:the\ )?)?
          (?: (?P<month>{_MONTH})\ (?:the\ (?=\d+[a-z]))?(?P<day>{_DAY}){_TH}{_WHOLE}
              (?:{_UNTIL}{_DAY}{_TH}(?=,?\ (?:{_YEAR}|(?:of\ )?last\ year)))?
            | (?P<day_first>{_DAY}){_TH}(?:{_UNTIL}{_DAY}{_TH})?\ (?:of\ )?(?P<month_last>{_MONTH})
              (?:\ (?P<short_year>\d\d)(?=\ ?[(\[]|\ --|\.?$))? )
        | (?P<holiday>{_any(words.HOLIDAYS)})
        | (?P<month_alone>{_MONTH}))
      (?:,?\ (?:of\ |in\ )?
         (?:(?P<year>{_YEAR}){_WHOLE}(?!\ (?:gmt|hours|hrs|people)\b)
           |(?P<which_year>last|this|next)\ year(?!')))?
    | (?:(?P<week_first>last|next)\ week,?\ on\ )?(?P<weekday>{_WEEKDAY})
      (?:(?:\ {_any(sorted(words.TIMES_OF_DAY))})?\ (?:of\ )?(?P<which_week>last|this|next)\ week)?
    | (?P<near>{_any(words.NEAR_DAYS)})
    | (?P<count>{COUNT})(?P<half>\ and\ a\ half)?
      \ (?P<units>day|week|fortnight|month|year|decade|century|centurie)s?
      (?P<half_last>\ and\ a\ half)?\ (?P<way>ago|from\ now)
      (?:\ (?:this|last|next)\ (?P<same>week|month))?
    | (?P<which>last|next|earlier\ this|later\ this)\ (?P<unit>week|month|year)
    | (?P<year_alone>{_YEAR}){_WHOLE}
    )(?!\w)""",
    re.VERBOSE,
)
_KEY_WORDS = frozenset(
    [*words.MONTHS, *words.SHORT_MONTHS, *words.WEEKDAYS, *map(str, range(1600, 2100))]
    + ["today", "tonight", "tomorrow", "yesterday", "morning", "afternoon", "evening", "night"]
    + ["ago", "now", "week", "month", "christmas", "boxing", "year"]
)
"""Each phrase holds one of these."""
_LEAD_IN = 50
"""A phrase starts within this many characters of its key word."""
_MARKS_TO_SPACES = str.maketrans(dict.fromkeys(string.punctuation + "’‘“”–—", " "))
_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*\w*|\w+(?:['-]\w+)*|'s|--|(?<= )-(?= )|[,;:()\"]")
_PLAIN_MARKS = {
    **{"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": " -- ", "İ": "Ï"},
    **{"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"'},
    **{" ,": ",", " 's": "'s", " 'll": "'ll", " n't": "n't"},
}

_NAMES_A_DAY = re.compile(
    r"(?:usa|black|super|cyber|bloody|good|ash|palm|shrove|maundy|ruby|sheffield|every|each|any"
    r"|that|one|same|following|previous|preceding|the next|the last|the first|the daily|mail on)$"
)
_NAMED_AFTER_A_DAY = re.compile(
    r" (?:times|telegraph|mirror|express|herald|independent|mail|post|show|programme|school"
    r"|night (?:live|football)|league|(?:before|after) (?:the|christmas|easter)(?= ?[,.]))\b"
)
_NAMED_AFTER_A_DATE = re.compile(
    r" (?:bridge|street|avenue|road|square|boulevard|city|stadium|park|hospital|university|airport"
    r"|dam|highway|district|movement|brigades?|front|group|party|coalition|alliance|memorial"
    r"|museum|commission|committee|foundation|fund|revolution)\b"
)
_CLUB = re.compile(r" (?:\d+-\d+|(?:manager|striker|defender|midfielder|fans|players|boss)\b)")
_BEFORE_A_CLUB = re.compile(
    r"\b(?:(?:fans|supporters|owners?|chairman|manager|captain) of"
    r"|joined|(?:sign|play)\w* for) \w+$"
)
_CHANGES_A_NUMBER = re.compile(
    r"\b(?:rose|risen|fell|fallen|grew|grown|shrank|shrunk|cut|\w+creased|dropped|climbed|jumped"
    r"|reduced|raised)(?: \w+){0,3} (?:by|from|from \d+ to)$"
)
_OF_PEOPLE = re.compile(r"\b(?:deaths?|killing|murder|massacre|arrests?|escape|kidnapping) of$")
_LEADS_TO_A_TIME = frozenset(
    ["in", "last", "next", "this", "since", "until", "till", "early", "late", "mid", "during"]
)
_MAY_LEAD_TO_A_TIME = frozenset(["by", "from", "before", "after", "between", "through", "for"])
_PART_OF_A_TIME = re.compile(
    r"\b(?:end|start|beginning|middle|half|quarter|months?|weeks?|days?|as(?= of)|spring|summer"
    r"|autumn|fall|winter|(?:early|soon|late|recently) as)(?: of)?$"
)
_ENDS_A_SPAN = re.compile(rf"(?:{_MONTH}|{_YEAR}|postponed|delayed|back|moved) (?:to|and)$")


@dataclass(frozen=True)
class Phrase:
    """A time's words, and those on each side, in lower case. ``sentence`` keeps its capitals."""

    match: re.Match[str]
    sentence: str
    before: str
    after: str
    words_before: list[str]
    words_after: list[str]

    def __getitem__(self, part: str) -> str:
        return self.match[part] or ""

    @property
    def previous(self) -> str:
        return self.words_before[-1] if self.words_before else ""

    @property
    def following(self) -> str:
        is_last = not self.words_after or self.after.lstrip().startswith(".")
        return "" if is_last else self.words_after[0]

    @property
    def is_recent(self) -> bool:
        """Whether it names a day within about a week of the day of writing."""
        return bool(self["weekday"] or self["near"])

    @property
    def month_name(self) -> str:
        return self["month"] or self["month_last"] or self["month_alone"] or self["nth_month"]

    @property
    def month(self) -> int | None:
        if self["holiday"]:
            return words.HOLIDAYS[self["holiday"]][0]
        name = self.month_name[:3]
        return [month[:3] for month in words.MONTHS].index(name) + 1 if name else None

    @property
    def day(self) -> int | None:
        if self["holiday"]:
            return words.HOLIDAYS[self["holiday"]][1]
        return int(self["day"] or self["day_first"] or 0) or None

    @property
    def describes(self) -> bool:
        """Whether it says which thing is meant, as in "Monday's vote" or "the 2004 flood"."""
        if self.following == "'s":
            return True
        if self["nth"] or self["count"] or self["near"]:
            return False
        is_determined = self.previous in words.DETERMINERS or self.previous.endswith("'s")
        if self["day_first"] or self["year_alone"]:
            return (is_determined or bool(self["year_alone"])) and self._is_before_a_noun()
        return is_determined

    def _is_before_a_noun(self) -> bool:
        opens_a_clause = self.words_before[-2:-1] in ([], [","]) and self.previous == "in"
        return _is_content(self.following) and not opens_a_clause


def key_words(sentence: str) -> frozenset[str]:
    """The words by which a sentence may name a time. With none, it names no time.

    >>> sorted(key_words("A 9-year-old won on Monday.")), sorted(key_words("She won last year."))
    (['monday'], ['year'])
    """
    spaced = sentence.lower().replace("-year-old", " ").translate(_MARKS_TO_SPACES)
    return _KEY_WORDS.intersection(spaced.split())


def find_phrases(sentence: str) -> Iterator[Phrase]:
    """The times that a sentence names, in its order. It may be tokenised, or all in capitals."""
    keys = key_words(sentence)
    if not keys:
        return
    sentence = " ".join(sentence.split())
    for mark, plain in _PLAIN_MARKS.items():
        sentence = sentence.replace(mark, plain)
    lower = sentence.lower()
    # Most of the time goes into trying the pattern, so it is tried only about the key words.
    first, last = min(map(lower.find, keys)), max(map(lower.rfind, keys))
    for match in _PHRASE.finditer(lower, first - _LEAD_IN, last + _LEAD_IN):
        before = lower[max(match.start() - _REACH, 0) : match.start()].rstrip(" -")
        after = lower[match.end() : match.end() + _REACH]
        tokens = _TOKEN.findall(before), _TOKEN.findall(after)
        phrase = Phrase(match, sentence, before, after, *tokens)
        if _is_time(phrase):
            yield phrase


def read_count(text: str) -> int:
    """
    >>> [read_count(text) for text in ("a", "12", "twenty-five", "two hundred and six")]
    [1, 12, 25, 206]
    """
    if text.isdigit():
        return int(text)
    count = 0
    for word in re.findall(rf"{_NUMBER}(?!teen|ty|een|y)", text):
        count = max(count, 1) * 100 if word == "hundred" else count + words.NUMBERS[word]
    return count or 1


def _is_time(phrase: Phrase) -> bool:
    if phrase["year_alone"]:
        return _is_year(phrase)
    if phrase.month_name:
        return _is_in_a_month(phrase)
    if phrase["unit"]:
        is_determined = phrase.previous in words.DETERMINERS or phrase.previous.endswith("'s")
        return not is_determined or phrase.following == "'s"
    if phrase["weekday"] or phrase["near"]:
        return not _is_in_a_name(phrase)
    return True


def _is_content(word: str) -> bool:
    return word[:1].isalpha() and word not in words.FUNCTION_WORDS and not is_verb(word)


def _is_before_a_name(phrase: Phrase) -> bool:
    return bool(re.match(r" [A-Z][a-z]", phrase.sentence[phrase.match.end() :][:3]))


def _is_year(phrase: Phrase) -> bool:
    """Four digits are a year only where a number of things would not fit."""
    near = phrase.before[-50:]
    if (
        re.match(r"-[a-z]", phrase.after)
        or _CHANGES_A_NUMBER.search(near)
        or _OF_PEOPLE.search(near)
    ):
        return False
    if phrase.describes:
        noun = phrase.words_after[:2] if _is_content(phrase.following) else []
        is_counted = any(word in words.MEASURES or word.endswith("s") for word in noun[:1]) or any(
            _is_content(word) and (word in words.MEASURES or word.endswith("s")) for word in noun
        )
        if is_counted and words.HAPPENINGS.isdisjoint(noun):
            return False
        if phrase.previous in words.DETERMINERS or phrase.previous.endswith("'s"):
            return True
    if phrase.previous == "of":
        is_of_a_happening = not words.HAPPENINGS.isdisjoint(phrase.words_before[-2:])
        return (is_of_a_happening and not phrase.describes) or _is_after_its_part(phrase)
    if phrase.previous in _MAY_LEAD_TO_A_TIME - {"for"}:
        return not phrase.describes
    is_led_to = phrase.previous in _LEADS_TO_A_TIME - {"last", "next", "this"}
    return is_led_to or _is_after_its_part(phrase) or bool(_ENDS_A_SPAN.search(phrase.before[-20:]))


def _is_after_its_part(phrase: Phrase) -> bool:
    return bool(_PART_OF_A_TIME.search(phrase.before[-15:]))


def _is_in_a_month(phrase: Phrase) -> bool:
    start = phrase.match.string.index(phrase.month_name, phrase.match.start())
    is_also_a_word = phrase.month_name.rstrip(".") in ("march", "may", *words.SHORT_MONTHS)
    if is_also_a_word and phrase.sentence[start].islower():
        return False
    if phrase["year"] or phrase["which_year"] or phrase["nth"]:
        return True
    if phrase.day:
        return not _is_named_after_a_date(phrase)
    is_before_a_name = _is_before_a_name(phrase) and phrase.words_before != ["in"]
    if is_before_a_name or phrase.words_after[:2] == [",", "who"]:
        return False
    if phrase.following == "'s":
        return phrase.previous in ("last", "next")
    return (
        phrase.previous in _LEADS_TO_A_TIME | _MAY_LEAD_TO_A_TIME
        or _is_after_its_part(phrase)
        or bool(_ENDS_A_SPAN.search(phrase.before[-20:]))
    )


def _is_named_after_a_date(phrase: Phrase) -> bool:
    if phrase["day"] and phrase.following in words.MEASURES - {"police", "local", "staff"}:
        return phrase.previous != "on"  # "In May 20 people died."
    if (phrase.month, phrase.day) == (9, 11) and phrase.describes:
        return True
    is_a_noun = phrase.describes or _is_before_a_name(phrase) or phrase.sentence.isupper()
    return is_a_noun and bool(_NAMED_AFTER_A_DATE.match(phrase.after))


def _is_in_a_name(phrase: Phrase) -> bool:
    """Whether a day's word is in a name, or means no one day: "Black Friday", "every Monday"."""
    last_words = " ".join(phrase.words_before[-2:])
    if phrase["weekday"]:
        is_clause = phrase.previous == "that" and last_words != "on that"
        is_named = _NAMES_A_DAY.fullmatch(phrase.previous) or _NAMES_A_DAY.fullmatch(last_words)
        if is_named and not (is_clause and phrase.following == "'s"):
            return True
        if last_words == "on a" and not _is_content(phrase.following):
            return True
    elif phrase.previous == "usa":
        return True
    is_cased = not phrase.sentence.isupper() and not phrase.sentence.islower()
    is_a_noun = not is_cased or phrase.describes or _is_before_a_name(phrase)
    if is_a_noun and _NAMED_AFTER_A_DAY.match(phrase.after):
        return True
    return is_cased and _is_among_capitals(phrase)


def _is_among_capitals(phrase: Phrase) -> bool:
    start = phrase.match.start()
    if phrase["near"]:
        is_mid_sentence = phrase.previous[:1].isalpha() and phrase.sentence[start - 2].isalpha()
        is_quoted_title = phrase.previous == '"' and (
            phrase.following == '"' or _is_before_a_name(phrase)
        )
        return phrase.sentence[start].isupper() and (is_mid_sentence or is_quoted_title)
    if _is_before_a_name(phrase) and phrase.following not in words.TIMES_OF_DAY:
        opens_a_name = {"", '"', "in", "at", "of", "to", "near", "with", *words.DETERMINERS}
        if phrase.previous in opens_a_name:
            return True
    name = re.search(r"\b[A-Z][a-z]+ $", phrase.sentence[max(start - 25, 0) : start])
    is_common = phrase.previous in {"police", "officials", "authorities", "earlier"}
    if not name or is_common or not _is_content(phrase.previous):
        return False
    if phrase.previous in _LEADS_TO_A_TIME or phrase.following in words.TIMES_OF_DAY:
        return False
    # "Harlby Wednesday lost" is a club, and "it shut in Harlby Wednesday" a day.
    is_subject = not verbs(phrase.words_before) and words.PREPOSITIONS.isdisjoint(
        phrase.words_before[-4:]
    )
    is_a_side = _BEFORE_A_CLUB.search(phrase.before[-40:]) or _CLUB.match(phrase.after)
    return bool(is_subject or is_a_side) or _says_on_a_weekday(phrase.match.string)


@lru_cache(maxsize=1)  # One search serves all of a sentence's dates, however many it has.
def _says_on_a_weekday(sentence: str) -> bool:
    return bool(re.search(rf"\bon {_WEEKDAY}", sentence))
