"""Find the dates that a sentence of English news names, and fix them by the article's own date.

Date libraries parse a phrase that is known to be a date. News needs the sentence around it: on a
Tuesday "Tuesday" is today, "will meet on Friday" lies ahead, and "may" is seldom a month. So the
phrases are found here, and dateutil does the calendar's arithmetic.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

Role = Literal["event", "report", "aside", "bound"]
_Direction = Literal["last", "past", "unknown", "ahead", "next"]

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_MONTH = (
    r"(?:January|February|April|June|July|August|September|October|November|December"
    r"|(?-i:March|MARCH|May|MAY|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?))"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_YEAR = r"(?:1[6-9]|20)\d\d"
_NOT_A_QUANTITY = (
    r"(?![\d%]|[.,:]\d|s\b|[ -](?:[ap]\.?m\b|gmt|utc|[ecmp][sd]?t\b|hours|hrs|local|per ?cent"
    r"|people|men|troops|soldiers|workers|employees|staff|jobs|homes|votes|points|shares|tonn?e?s"
    r"|miles|km|kilomet|met[er]|feet|acres|dollars|euros|pounds|million|billion|block\b))"
)
_PHRASE = re.compile(
    rf"""(?<![\w$£€.,/])(?=[\dadefjlmnostwy])(?:
      (?P<iso>{_YEAR}-\d\d-\d\d)
    | (?:(?:{"|".join(_WEEKDAYS)}),?\ (?:the\ )?)?
      (?: (?P<month>{_MONTH})\ (?P<day>{_DAY})(?:st|nd|rd|th)?{_NOT_A_QUANTITY}
        | (?P<day_first>{_DAY})(?:st|nd|rd|th)?\ (?:of\ )?(?P<month_last>{_MONTH})
        | (?P<month_alone>{_MONTH}))
      (?:,?\ (?:of\ )?(?:(?P<year>{_YEAR}){_NOT_A_QUANTITY}|(?P<which_year>last|this|next)\ year))?
    | (?P<weekday>{"|".join(_WEEKDAYS)})(?:\ (?:of\ )?(?P<which_week>last|next)\ week)?
    | (?P<near>to(?:day|night|morrow)|yesterday|last\ night|this\ (?:morning|afternoon|evening))
    | (?P<count>\d\d?|a|{"|".join(_COUNTS)})\ (?P<units>day|week|month|year)s?\ ago
    | (?P<which>last|next|earlier\ this|later\ this)\ (?P<unit>week|month|year)
    | (?P<year_alone>{_YEAR}){_NOT_A_QUANTITY}
    )(?!\w)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_NEAR_DAYS = {"yesterday": -1, "last night": -1, "tomorrow": 1}
_AHEAD = re.compile("next|later|tomorrow", re.IGNORECASE)
_LONG_AGO = re.compile(r"\d{4}|(?:week|month|year)s? ago|last (?:month|year)", re.IGNORECASE)
_STEPS = {"last": -1, "next": 1}


def _ending(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|\W)(?:{words})[ -]$", re.IGNORECASE)


_BEFORE_A_MONTH = _ending(
    "in|last|next|this|since|until|till|by|from|of|early|late|mid|during|through|before|between"
)
_BEFORE_A_YEAR = _ending(
    "in|since|until|till|by|from|of|early|late|mid|during|before|between|an?|the|his|her|its|their"
    r"|\w+['’]s"
)
_BEFORE_A_NAME = _ending("USA|Black|Super|Cyber|Bloody|every|each|(?-i:the Daily)")
_AFTER_A_NAME = re.compile(
    r" (?:Times|Telegraph|Mirror|Express|Herald|Independent|Mail|Post|Night [A-Z]|[Ss]how|school)"
)
_NOT_FROM_TODAY = _ending(r"the|its|his|her|their|\w+['’]s")
_BOUND = _ending(r"(?:since|until|till|than|before|by|compared (?:with|to))(?: in| on| last| the)?")
_DETERMINER = _ending(r"an?|the|his|her|its|their|\w+['’]s")
_SAYING = r"said|says|told(?: [\w-]+){1,4}|reported|confirmed|added|according to(?: [\w-]+){1,4}"
_BEFORE_A_REPORT = _ending(rf"(?:{_SAYING})(?: in an? [\w-]+)?(?: (?:on|late|early|earlier))*")
_BEFORE_A_PLAN = _ending(
    r"(?:called|set|fixed|(?:re)?scheduled|planned|postponed|delayed|adjourned)"
    r"(?: [\w'’-]+){1,5} (?:for|until)"
)
_CLAUSE = re.compile(
    r"\b(?:who|whose|which|where|after|following|since|when"
    r"|that (?:was|were|had|came|took|[a-z]+ed))\b[^,;]*$",
    re.I,
)
_TENSE = re.compile(
    r"""\b(?:
      (?P<saying>said|says|told|according\ to|announced(?!\ (?:\w+\ )?plan))
    | (?P<ahead>will|won['’]t|shall|upcoming|begins|starts|opens|resumes?|meets|continues
      | (?:may|might|could|would|must)\ (?!have|not)\w+
      | (?:is|are|was|were)\ due | (?:is|are)\ (?:to|back|in\ court)
      | (?:scheduled|slated|expected|set|planned|postponed|delayed|adjourned)\ (?:to|for|until)
      | (?:plans?|expects?|hopes?|aims?|intends?)\ to)
    | (?<!be\ )(?<!is\ )(?<!are\ )
      (?:(?-i:[a-z]{2,}[^e\W]ed)(?:\ (?:\w+\ )?plans?)?|was|were|had|began|took|came|left|fell|rose
        |won|lost|met|made|struck|shot|broke|sold|bought|gave|went|led|held|spoke|wrote|sank|found)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_REACH = 160
"""The characters before a date in which its tense and role are looked for."""
_SUBJECT = 30
"""Within this many characters of the start, "the 2004 quake" is what the sentence is about."""


@dataclass(frozen=True, order=True)
class Period:
    """The days from ``first`` to ``last``, both included."""

    first: date
    last: date

    @property
    def is_day(self) -> bool:
        return self.first == self.last

    @property
    def iso(self) -> str | None:
        """The day, month or year that holds the whole period, if one does."""
        first, last = self.first.isoformat(), self.last.isoformat()
        return next((first[:end] for end in (10, 7, 4) if first[:end] == last[:end]), None)

    def gap(self, other: "Period") -> int:
        """The days from the earlier period's end to the later one's start: 0 if they overlap."""
        return max((self.first - other.last).days, (other.first - self.last).days, 0)


@dataclass(frozen=True)
class NamedDate:
    """A date in a sentence. ``period`` is None if it needs an article's date and there is none.

    ``role`` is "report" for the day of a statement ("police said on Monday"), "aside" for a date
    outside the main clause ("who joined in 2004"), and "bound" for a limit ("the worst since
    2004"). ``weekday`` (0 is Monday) and ``month`` are set where the words name them. ``is_ahead``
    and ``is_long_ago`` say what the words alone tell: "will open in 2030"; "opened last year".
    """

    period: Period | None
    role: Role
    weekday: int | None = None
    month: int | None = None
    is_ahead: bool = False
    is_long_ago: bool = False


def named_dates(sentence: str, published: date | None = None) -> list[NamedDate]:
    """Each date that a sentence names, in its order.

    >>> found = named_dates("Talks failed last night and will resume on Friday.", date(2024, 3, 5))
    >>> [named.period.iso for named in found]
    ['2024-03-04', '2024-03-08']
    """
    sentence = " ".join(sentence.split())
    found = []
    for match in _PHRASE.finditer(sentence):
        before = sentence[max(match.start() - _REACH, 0) : match.start()]
        after = sentence[match.end() : match.end() + _REACH]
        if not _is_date(match, before, after):
            continue
        direction = _direction(before, after)
        try:
            period = _period(match, direction, published)
        except (ValueError, OverflowError):  # 30 February, or beyond the calendar's ends
            continue
        weekday = _WEEKDAYS.index(match["weekday"].casefold()) if match["weekday"] else None
        is_ahead = direction in ("ahead", "next") or bool(_AHEAD.search(match[0]))
        is_long_ago = not is_ahead and bool(_LONG_AGO.search(match[0]))
        role = _role(match, before, after)
        found.append(NamedDate(period, role, weekday, _month(match), is_ahead, is_long_ago))
    return found


def clearly_differ(one: Sequence[NamedDate], other: Sequence[NamedDate], slack: int = 0) -> bool:
    """Whether two sentences both date their events, and no date of one fits any of the other.

    Dates fit if they are at most ``slack`` days apart. Undated articles still differ by their
    weekdays, months and years.

    >>> clearly_differ(named_dates("It sank on Monday."), named_dates("It sank on Friday."))
    True
    >>> clearly_differ(named_dates("It sank on Monday."), named_dates("It sank, he said Friday."))
    False
    """
    if not all(any(named.role == "event" for named in dates) for dates in (one, other)):
        return False
    return all(_apart(first, second, slack) for first in one for second in other)


def _apart(one: NamedDate, other: NamedDate, slack: int) -> bool:
    if one.period and other.period:
        return one.period.gap(other.period) > slack
    if one.weekday is not None and other.weekday is not None:
        return min((one.weekday - other.weekday) % 7, (other.weekday - one.weekday) % 7) > slack
    return bool(one.month and other.month and one.month != other.month)


def _is_date(match: re.Match[str], before: str, after: str) -> bool:
    before = before[-20:]
    if match["year_alone"]:
        return bool(_BEFORE_A_YEAR.search(before))
    if match["month_alone"] and not (match["year"] or match["which_year"]):
        is_name = re.match(r" [A-Z][a-z]", after) or re.match("May['’]s", match[0] + after)
        return bool(_BEFORE_A_MONTH.search(before)) and not is_name
    if match["unit"]:
        return not _NOT_FROM_TODAY.search(before)
    if match["weekday"] or match["near"]:
        return not (_BEFORE_A_NAME.search(before) or _AFTER_A_NAME.match(after))
    return True


def _direction(before: str, after: str) -> _Direction:
    """Where "last", "next" or else the nearest verb points."""
    if (word := before[-5:].strip().casefold()) in _STEPS:
        return "last" if word == "last" else "next"
    if _BEFORE_A_PLAN.search(before[-80:]):
        return "ahead"
    verbs = list(_TENSE.finditer(before))
    nearest = verbs[-1] if verbs else _TENSE.search(after)
    if not nearest or nearest["saying"]:
        return "unknown"
    return "ahead" if nearest["ahead"] else "past"


def _month(match: re.Match[str]) -> int | None:
    name = match["month"] or match["month_last"] or match["month_alone"]
    return _MONTHS.index(name[:3].casefold()) + 1 if name else None


def _period(match: re.Match[str], direction: _Direction, today: date | None) -> Period | None:
    if match["iso"]:
        return _around(date.fromisoformat(match["iso"]), "day")
    if match["year_alone"]:
        return _around(date(int(match["year_alone"]), 1, 1), "year")
    if month := _month(match):
        return _in_month(match, month, direction, today)
    if today is None:
        return None
    if match["weekday"]:
        return _around(_on_weekday(match, direction, today), "day")
    if match["near"]:
        return _around(today + timedelta(_NEAR_DAYS.get(match["near"].casefold(), 0)), "day")
    if match["count"]:
        word, unit = match["count"].casefold(), match["units"].casefold()
        count = int(word) if word.isdigit() else 1 if word == "a" else _COUNTS.index(word) + 1
        return _around(_moved(today, -count, unit), unit)
    which, unit = match["which"].casefold(), match["unit"].casefold()
    whole = _around(_moved(today, _STEPS.get(which, 0), unit), unit)
    if which in _STEPS:
        return whole
    if which == "earlier this":
        return Period(whole.first, max(whole.first, today - timedelta(1)))
    return Period(today, whole.last)


def _in_month(
    match: re.Match[str], month: int, direction: _Direction, today: date | None
) -> Period | None:
    day = match["day"] or match["day_first"]
    if match["year"]:
        year = int(match["year"])
    elif today is None:
        return None
    elif match["which_year"]:
        year = today.year + _STEPS.get(match["which_year"].casefold(), 0)
    else:
        named, now = (month, int(day or 0)), (today.month, today.day if day else 0)
        if direction in ("ahead", "next"):
            year = today.year + (named < now or named == now and direction == "next")
        elif direction == "last":
            year = today.year - (named >= now)
        else:
            # Without a sign of tense, a day in the coming month is likelier than one a year ago.
            soon = today + timedelta(0 if not day else 1 if direction == "past" else 31)
            year = soon.year - (named > (soon.month, soon.day if day else 0))
    return _around(date(year, month, int(day or 1)), "day" if day else "month")


def _on_weekday(match: re.Match[str], direction: _Direction, today: date) -> date:
    ahead = _WEEKDAYS.index(match["weekday"].casefold()) - today.weekday()
    if match["which_week"]:
        return today + timedelta(ahead + 7 * _STEPS[match["which_week"].casefold()])
    days = ahead % 7 if direction in ("ahead", "next") else -(-ahead % 7)
    return today + timedelta(days or 7 * _STEPS.get(direction, 0))


def _moved(day: date, count: int, unit: str) -> date:
    return day + relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]


def _around(day: date, unit: str) -> Period:
    """The calendar's day, week, month or year that holds a day."""
    first = {
        "day": day,
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
    return Period(first, _moved(first, 1, unit) - timedelta(1))


def _role(match: re.Match[str], before: str, after: str) -> Role:
    if _BEFORE_A_REPORT.search(before[-70:]):
        return "report"
    if _BOUND.search(before[-25:]):
        return "bound"
    describes = after[:2] in ("'s", "’s") or _DETERMINER.search(before[-20:])
    is_aside = _CLAUSE.search(before) or describes and match.start() > _SUBJECT
    return "aside" if is_aside else "event"
