"""Tell a photograph's caption that has no label or credit, by the way in which captions are worded.

A caption tells of a day that is past in the present tense, and gives that day in full, with its
year. A report uses the past tense, and seldom needs the year.
"""

import re
from datetime import date

from eventlib.news.dates import named_dates
from eventlib.news.stories.sentence_form import has_quotation, tense

_SIDE = r"(?:left|right|cent(?:er|re))"
_WHERE_IN_THE_PICTURE = re.compile(
    rf"(?:, (?:(?:second|third|far|front) (?:from )?)?{_SIDE} ?,|\( ?(?:[LRC]|{_SIDE}) ?\))"
    r"(?= (?!and |or )[a-z])"
)
_FULL_DAY = r"(?:\b[A-Z][a-z]+\.? \d\d? ?,|\b\d\d? [A-Z][a-z]+\.?) (?:19|20)\d\d\b"
_ENDS_WITH_A_DAY = re.compile(rf"{_FULL_DAY}(?: ?,? in [^.]{{2,40}})?[ .]*$")
_SCENE = re.compile(r"(?:\S+ ){5,}?(?=(?:after|as|where|while) )|.*")
"""It comes first. What led to it may follow in the past tense."""
_WAS = re.compile(r"\b(?:was|were|had)\b")
RECENT_DAYS = 365
"""The present tense and an older date are more often a report's: "He faces trial for..."."""
_IN_THE_PRESENT = (None, "standing", "under_way")


def is_caption(sentence: str, published: date | None) -> bool:
    """
    >>> is_caption("A man rows past the town hall on March 9, 2024.", date(2024, 3, 10))
    True
    >>> is_caption("The ban takes effect on March 19, 2024.", date(2024, 3, 10))
    False
    """
    is_placed = bool(_WHERE_IN_THE_PICTURE.search(sentence))
    if not (is_placed or _ENDS_WITH_A_DAY.search(sentence[-80:])) or has_quotation(sentence[:1]):
        return False
    [scene, *_] = _SCENE.findall(_WHERE_IN_THE_PICTURE.sub("", sentence))
    if tense(scene) not in _IN_THE_PRESENT or _WAS.search(scene):
        return False
    if is_placed or published is None:
        return is_placed
    days = (named.period.last for named in named_dates(sentence, published) if named.period)
    return any(0 <= (published - day).days <= RECENT_DAYS for day in days)
