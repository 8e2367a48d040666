"""Count the people whom a phrase names: "a man and his two sons" are three.

A sentence comes as tokens from :func:`tokens_of`. Ordinary words are in lower case there, so a
token in capitals is a mark: ``AGED`` for "12-year-old", ``AGE`` for the ", 12," after a name, and
``NAME`` for a run of capitalised words.
"""

import re
from dataclasses import dataclass

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL = [*_UNITS.split(), "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: value for value, word in enumerate(_SMALL, 1)}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS, 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_NUMBER_WORD = "|".join(sorted(_VALUES, key=len, reverse=True))
_TENS_WORD = rf"(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[:9])}))?\b"
_BELOW_100 = rf"(?:{_TENS_WORD}|(?:{_NUMBER_WORD})\b)"
_WHOLE = r"(?<![.,\d])\d+"
_SPELT_NUMBER = re.compile(
    rf"\b(?:(?:half[- ]a|a half)[- ]dozen|(?:{_BELOW_100}|an?|{_WHOLE})[- ](?:dozen|million)\b"
    rf"|(?:(?:{_BELOW_100}|an?|{_WHOLE})[- ](?:hundred|thousand)\b)(?: (?:{_NUMBER_WORD}) hundred)?"
    rf"(?: (?:and )?{_BELOW_100})?|{_BELOW_100})",
    re.IGNORECASE,
)
_NUMERAL = re.compile(
    rf"{_SPELT_NUMBER.pattern}|(?<![\w.,:])\d{{1,9}}(?:,\d{{3}}){{0,2}}(?![.,:]?\d)", re.IGNORECASE
)

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|march|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|tonight|overnight)"
_COUNTED = r"(?:people|were|dead|killed|injured|wounded)\b"
_HEDGES = (
    *("at least", "as many as", "up to", "more than", "a total of", "no fewer than"),
    *("an estimated", "about", "around", "nearly", "almost", "some", "over", "another"),
    *("a further", "all"),
)
_ASIDE = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_NAMED_DAY = re.compile(rf"\b{_DAY}(?:'s)?(?: (?:night|morning|afternoon|evening))?\b", re.I)
_TITLE = re.compile(r"\b(mrs?|ms|dr|sgt|lt|col|gen|capt|cpl|pfc|st|jr|sr|rev|u\.s|u\.n)\.", re.I)
_DASH = re.compile(r" [-–—]+ |[–—]|--")
_LONG_WORD = re.compile(r"(?<![\w.'’-])[^\W\d]{4,}")
_FIGURE = re.compile(r"\d")
# Ages, times, dates, calibres and hedges, each with the word that stands for it. Order matters.
_NO_COUNTS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\b\d+[- ]?(?:(?:year|yr|month|week|day)s?[- ]old|y/o|yo)\b", " AGED "),
        (r"\b\d+[- ]?(?:year|yr|month)s?[- ]olds\b", " youths "),
        (r"\b(father|mother|dad|mom)[- ]of[- ]\d+\b", r"\1"),
        (
            r",? \b(?:age[ds]?|both|all) (?:between |from )?\d\d?(?:(?:,? and |, | to )\d\d?)+,?",
            " ",
        ),
        (r"(?<!\w)(?:under|age of|aged?) \d+\b,?|, (?:both|all) \d\d?(?:,|\.|$)", " "),
        (r"\bin (?:his|her|their) (?:\w+ )?\d0'?s", " "),
        (r"(?<=[sn]), \d\d?(?:, \d\d?)*,? and \d\d?,", " "),
        (
            r"(?<=[^\W\d]|\.), ?\d\d?(?: ?,(?!\d)|(?=[;.](?!\d))|$|(?= of (?-i:[A-Z][a-z])))",
            " AGE ",
        ),
        (r"\b\d\d?(?:[:.]\d\d)? ?[ap]\.? ?m\b\.?|\b\d\d?:\d\d\b", " then "),
        (rf"\b\d\d? {_MONTH}(?: (?:19|20)?\d\d\b(?= *[-–—,.]| *$))?", " then "),
        (rf"\b{_MONTH}\.? \d\d?(?:st|nd|rd|th)?\b(?! {_COUNTED})(?:,? \d{{4}})?", " then "),
        (r"(?<=[^\W\d])-\d+\b", ""),
        (r"\b((?:wo)?man|boy|girl|teen), \d\d? (?=(?-i:[A-Z][a-z]+ [A-Z]))", r"\1 AGE ; "),
        (r"\b(?:route|highway|interstate|flight|no\.|number|channel|fox|gate) \d+\b", " road "),
        (r"[$£€#.]\d[\d,.]*|\b\d+(?:\.\d+|-[a-z]+|/\d+|\s?(?:%|mm\b|calib|gauge))", " it "),
        (rf"\b(in|of|since|from|the|a) (?:19|20)\d\d\b(?! {_COUNTED})", r"\1 then"),
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (rf"\b(?:{'|'.join(_HEDGES)}) (?=\d)", " "),
        (r"\b\d+(?: or | to |-)(?=\d+ )(?<!from \d to )(?<!from \d\d to )|\bbetween \d+ and ", " "),
        (r"\bno[- ]1\b", "nobody"),
    )
]
_TOKEN = re.compile(r"\d+(?:st|nd|rd|th)?|[^\W\d]+(?:['-][^\W\d]+)*|[,;:]")

_SINGULARS = """
    man woman person child kid boy girl teen teenager toddler baby infant youth adult male female
    victim bystander passerby resident neighbor neighbour student pupil teacher worker employee
    driver passenger pedestrian motorist cyclist pilot miner farmer peasant villager tourist
    officer policeman policewoman cop deputy trooper guard bodyguard soldier marine sailor agent
    firefighter paramedic civilian militant rebel guerrilla insurgent fighter gunman shooter
    attacker bomber suspect assailant intruder robber protester journalist reporter priest nun
    judge mayor minister leader official member doctor nurse owner clerk customer guest patient
    mother father mom dad parent son daughter brother sister wife husband girlfriend boyfriend
    partner fiance fiancee friend cousin uncle aunt nephew niece grandmother grandfather grandson
    granddaughter stepson stepdaughter stepfather relative roommate colleague housekeeper other
    juvenile individual citizen national captain colonel sergeant lieutenant commander chief
    senator candidate president director inspector detective veteran player rapper hunter maid
"""
_PERSON = frozenset([*_SINGULARS.split(), "AGED"])
_IRREGULAR = "people men women children police troops personnel staff crew deputies babies wives"
_PEOPLE = frozenset([*_IRREGULAR.split(), *(f"{word}s" for word in _PERSON)])
_THINGS = """
    times shots rounds bullets wounds counts charges years months weeks days hours minutes seconds
    miles kilometers kilometres meters metres feet yards blocks cars vehicles trucks buses planes
    helicopters homes houses buildings shootings attacks incidents bombs blasts explosions cases
    dogs cats horses cows animals birds pigs pets trees guns weapons towns villages cities states
    as is was has his its this across plus us
"""
_NOT_PEOPLE = frozenset(_THINGS.split())
_PAIRS = frozenset(["couple", "both", "pair", "twins", "parents"])
_PRONOUNS = frozenset(["he", "she", "him", "someone", "another"])
_DETERMINERS = frozenset(["a", "an", "the", "his", "her", "their", "another", "that", "its"])
_FUNCTION_WORDS = """
    in on at of by for to from with near after before during when while where who whom which that
    and or but as was were is are be been being has have had said say says then into outside inside
    including among over under it they this since following there also not if until
"""
FUNCTION_WORDS = frozenset([*_FUNCTION_WORDS.split(), ",", ";", ":"])
_BEFORE_A_PLACE = frozenset(["in", "at", "on", "of", "from", "near", "outside", "to"])
_ALSO_MODIFIERS = ("AGED", "NAME", "police", "other")
_MOST_MODIFIERS = 4


@dataclass(frozen=True)
class People:
    """The tokens from ``start`` to before ``end``. ``count`` is None for "several men"."""

    start: int
    end: int
    count: int | None
    is_numbered: bool = False


def in_figures(sentence: str) -> str:
    """
    >>> in_figures("Twenty-three of the two hundred and five, or half a dozen")
    '23 of the 205, or 6'
    """
    return _SPELT_NUMBER.sub(lambda found: str(_value(found[0].lower())), sentence)


def numerals_in(sentence: str) -> list[tuple[int, int, int]]:
    """Each whole number, in words or figures, with its start and end.

    >>> numerals_in("Two of 1,200")
    [(2, 0, 3), (1200, 7, 12)]
    """
    return [
        (_value(found[0].lower().replace(",", "")), *found.span())
        for found in _NUMERAL.finditer(sentence)
    ]


def _value(spelt: str) -> int:
    if "half" in spelt:
        return 6
    total = group = 0
    for word in re.split("[- ]", spelt):
        if word in ("thousand", "million"):
            total, group = total + max(group, 1) * _SCALES[word], 0
        elif word in _SCALES:
            group = max(group, 1) * _SCALES[word]
        else:
            group += int(word) if word.isdecimal() else _VALUES.get(word, 0)
    return total + group


def has_telling_case(sentence: str) -> bool:
    """Whether a capital marks a name. It does not In A Headline Like This, or in ALL CAPITALS."""
    words = [word for word in _LONG_WORD.findall(sentence) if word.lower() not in FUNCTION_WORDS]
    return 5 * sum(map(str.islower, words)) >= len(words) > 0


def tokens_of(sentence: str) -> list[str]:
    """The words of a sentence, with numbers in figures and without those that count nobody.

    >>> tokens_of("At 2 a.m. on July 4, Ada Okoro, 31, and two 9-year-old boys left.")
    ['at', 'then', 'on', 'then', ',', 'NAME', 'AGE', 'and', '2', 'AGED', 'boys', 'left']
    """
    text = " ".join(sentence.replace("’", "'").split())
    text = in_figures(_ASIDE.sub(" ", text if has_telling_case(text) else text.lower()))
    if _FIGURE.search(text):
        for pattern, replacement in _NO_COUNTS:
            text = pattern.sub(replacement, text)
    text = _DASH.sub(" , ", _TITLE.sub(r"\1", _NAMED_DAY.sub(" then ", text)))
    tokens: list[str] = []
    for index, word in enumerate(_TOKEN.findall(text)):
        token = word if word in ("AGE", "AGED") else word.lower()
        is_common = token in _PERSON or token in _PEOPLE or token in FUNCTION_WORDS
        if token != word and index > 0 and not is_common and token not in _DETERMINERS:
            token = "NAME" if not word.endswith("s") or tokens[-1] == "NAME" else token
        if token != "NAME" or tokens[-1] != "NAME":
            tokens.append(token)
    return tokens


def people_in(tokens: list[str]) -> list[People]:
    """Each phrase that names people. Those joined by "and" are one phrase.

    >>> [found.count for found in people_in(tokens_of("A man and his two sons met six police."))]
    [3, 6]
    """
    singles, at = [], 0
    while at < len(tokens):
        found = _phrase_at(tokens, at)
        if found:
            singles.append(found)
        at = found.end if found else at + 1
    joined, at = [], 0
    while at < len(singles):
        last = _end_of_list(tokens, singles, at)
        joined.append(_together(tokens, singles[at : last + 1]))
        at = last + 1
    return joined


def _phrase_at(tokens: list[str], start: int) -> People | None:
    word = tokens[start]
    if word == "NAME" and start and tokens[start - 1] in _BEFORE_A_PLACE:
        return None
    if word.isdecimal():
        return _numbered(tokens, start)
    if word == "family" and tokens[start + 1 : start + 2] == ["of"]:
        size = "".join(tokens[start + 2 : start + 3])
        return People(start, start + 3, int(size), True) if size.isdecimal() else None
    if word in _DETERMINERS:
        for at in range(start + 1, min(start + 3, len(tokens))):
            if tokens[at].isdecimal() and tokens[at - 1] in (word, "other", "own"):
                inner = _numbered(tokens, at)
                return inner and People(start, inner.end, inner.count, True)
    first = start + 1 if word in _DETERMINERS else start
    head = _head(tokens, first, most=_MOST_MODIFIERS if word in _DETERMINERS else 0)
    if head is None:
        return People(start, start + 1, 1) if word in _PRONOUNS else None
    noun, end = tokens[head], head + 1
    for mark in ("NAME", "AGE"):
        if tokens[end : end + 1] == [mark]:
            end += 1
    if noun in _PAIRS:
        return People(start, end, 2)
    return People(start, end, None if noun in _PEOPLE else 1)


def _head(tokens: list[str], first: int, most: int) -> int | None:
    """The last noun for a person in a run of words: "officer" in "young police officer"."""
    head = None
    for at in range(first, len(tokens)):
        word = tokens[at].rpartition("-")[2]
        if word in _PERSON or word in _PEOPLE or word in _PAIRS:
            head = at
        elif word == "NAME":
            head = at if head is None or tokens[head] == "police" else head
        else:
            is_too_far = at - first >= most and tokens[at - 1] != "AGED"
            is_complete = head is not None and tokens[head] not in _ALSO_MODIFIERS
            if _ends_a_phrase(word) or is_too_far or is_complete:
                break
    return head


def _is_mark(tokens: list[str], at: int) -> bool:
    return at < len(tokens) and "_" in tokens[at]


def _ends_a_phrase(word: str) -> bool:
    is_mark = word.isupper() and word not in ("AGED", "NAME")
    return is_mark or word.isdecimal() or word in FUNCTION_WORDS or word in _DETERMINERS


def _numbered(tokens: list[str], start: int) -> People | None:
    """ "Three young men", "three of them", or "three" alone, but not "three days"."""
    count, end = int(tokens[start]), start + 1
    if tokens[end : end + 1] == ["of"] and end + 1 < len(tokens):
        whole = None if tokens[end + 1] in ("them", "whom") else _phrase_at(tokens, end + 1)
        is_of_the_harmed = whole and whole.is_numbered and _is_mark(tokens, whole.end)
        if whole and is_of_the_harmed:  # "One of the four killed"
            return whole
        return People(start, whole.end if whole else end + 2, count, True)
    noun = None
    for at in range(end, min(end + _MOST_MODIFIERS + 1, len(tokens))):
        word = tokens[at].rpartition("-")[2]
        if _ends_a_phrase(word):
            break
        if word in _NOT_PEOPLE and noun is None and word != "us":
            return None
        is_plural = word.endswith(("s", "men")) and word not in _NOT_PEOPLE
        if word in _PERSON or word in _PEOPLE or is_plural or word in ("more", "NAME"):
            noun = at
            if is_plural or word == "people":
                break
    if noun is None and end < len(tokens) and not _ends_a_phrase(tokens[end]):
        is_adverb = tokens[end].endswith("ly") or tokens[end] in ("found", "left", "now", "still")
        return People(start, end, count, True) if is_adverb else None
    return People(start, end if noun is None else noun + 1, count, True)


def _end_of_list(tokens: list[str], phrases: list[People], first: int) -> int:
    """The last phrase of "A, B and C" or, as a headline has it, of "A, B"."""
    last = first
    for at in range(first + 1, len(phrases)):
        between = tokens[phrases[at - 1].end : phrases[at].start]
        if between[:2] in (["of", "NAME"], ["from", "NAME"]):
            between = between[2:]
        if between in (["and"], [",", "and"], [";", "and"], ["as", "well", "as"]):
            last = at
            if tokens[phrases[at].end : phrases[at].end + 1] != ["and"]:
                break
        elif (
            between == [","]
            and at == first + 1
            and _is_a_headline_pair(tokens, *phrases[first : at + 1])
        ):
            return at
        elif between not in ([","], [";"]) and (between or tokens[phrases[at].start - 1] != "AGE"):
            break
    return last


def _is_a_headline_pair(tokens: list[str], first: People, second: People) -> bool:
    """ "Man, two boys shot" and "Fire kills man, two boys", but not "Fire kills man, two hurt"."""
    if {tokens[first.start], tokens[second.start]} & {"NAME", *_DETERMINERS}:
        return False
    before = tokens[first.start - 1] if first.start else ":"
    after = tokens[second.end] if second.end < len(tokens) else "in"
    if before == ":":
        return after.isupper() or after == "found"
    return before.isupper() and after in _BEFORE_A_PLACE


def _together(tokens: list[str], phrases: list[People]) -> People:
    first, *rest = phrases
    if not rest:
        return first
    counts = [first.count]
    for before, phrase in zip(phrases, rest, strict=False):
        is_name = tokens[phrase.start] == "NAME" or tokens[phrase.end - 1] in ("NAME", "AGE")
        was_named = tokens[before.end - 1] in ("NAME", "AGE")
        names_the_last = is_name and not was_named and tokens[before.end : phrase.start] == [","]
        if not (names_the_last and before.count == 1):
            counts.append(phrase.count)
    known = [count for count in counts if count is not None]
    total = sum(known) if known else None
    # "Two men, Ali and Ben," says the same thing twice.
    is_explained = tokens[first.end] == "," and tokens[phrases[-1].end - 1] in ("NAME", "AGE")
    is_set_off = tokens[first.end] == "," and tokens[phrases[-1].end : phrases[-1].end + 1] == [","]
    if first.is_numbered and (is_explained or is_set_off) and total == 2 * (first.count or 0):
        total = first.count
    return People(first.start, phrases[-1].end, total, any(each.is_numbered for each in phrases))
