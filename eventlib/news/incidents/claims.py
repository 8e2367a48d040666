"""What one sentence states of an incident. Each part is read only when it is asked for."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from eventlib.news.dates import NamedDate
from eventlib.news.incidents import cues
from eventlib.news.incidents.days import past_dates
from eventlib.news.incidents.gazetteer import key_of
from eventlib.news.incidents.places import dateline_of, places_in
from eventlib.news.incidents.tolls import read_tolls
from eventlib.text.wordlists import MONTHS

BULLET = re.compile(r"\s*[-*•–—]\s")
_CLOCK = re.compile(r"\b(\d\d?)(?::\d\d)? ?([ap])\.?m\b")
_BLOCK = re.compile(r"\b\d+ block of (?:(?:north|south|east|west|[nsew]\.?) )?(\w+)")
_LOCALITY = re.compile(r"\b(?:[Ii]n|[Nn]ear) ([A-Z][a-z]+)\b(?!['’]s)")
_PLACE_FIRST = re.compile(r"\W*(?:in|near|(?:just )?(?:north|south|east|west)\w* of) [^,]+,")


@dataclass
class Claim:
    """``index`` is the sentence's place in its article, and ``published`` the article's date."""

    index: int
    text: str
    published: date | None

    @cached_property
    def lower(self) -> str:
        return " ".join(self.text.lower().split())

    @cached_property
    def harm(self) -> int:
        return cues.harm_signs(self.lower)

    @cached_property
    def toll(self) -> tuple[int, int] | None:
        """The killed and the injured, if it numbers either."""
        tolls = read_tolls([self.text])
        if not (tolls.killed or tolls.injured):
            return None
        killed, injured = (toll.count if toll else 0 for toll in (tolls.killed, tolls.injured))
        return killed, injured

    @property
    def killed(self) -> int:
        return self.toll[0] if self.toll else 0

    @cached_property
    def dateline(self) -> str | None:
        return dateline_of(self.text)

    @cached_property
    def places(self) -> set[str]:
        named = places_in(self.text) or filter(None, [self.dateline])
        return set(map(key_of, named))

    @cached_property
    def localities(self) -> set[str]:
        """Its towns, and any name after "in" or "near": a village, but perhaps only a district."""
        return self.places | {key_of(name) for name in _LOCALITY.findall(self.text)} - MONTHS

    @cached_property
    def dates(self) -> list[NamedDate]:
        found = past_dates(self.text, self.published)
        return [named for named in found if named.role in ("event", "aside")]

    @cached_property
    def kinds(self) -> set[str]:
        return cues.kinds_of(self.lower)

    @cached_property
    def hours(self) -> set[tuple[str, str]]:
        return set(_CLOCK.findall(self.lower))

    @cached_property
    def streets(self) -> set[str]:
        return set(_BLOCK.findall(self.lower))

    @cached_property
    def looks_back(self) -> bool:
        return cues.looks_back(self.lower) or any(named.is_long_ago for named in self.dates)

    @cached_property
    def is_news(self) -> bool:
        """Whether it tells an incident as if the reader had not yet heard of it."""
        if not self.harm:
            return False
        return cues.turns(self.lower) or cues.introduces(self.lower)

    @property
    def is_listed(self) -> bool:
        """Whether it begins as an item of a list does: with a bullet, or "MOSUL - "."""
        return bool(BULLET.match(self.text) or self.dateline)

    @property
    def opens_with_place(self) -> bool:
        opening = _PLACE_FIRST.match(self.lower)
        return bool(opening and any(place in key_of(opening[0]) for place in self.places))

    def days_before(self, day: date | None) -> int:
        """How long before a day its latest date is, or 0 if either is unknown."""
        ends = [named.period.last for named in self.dates if named.period]
        return (day - max(ends)).days if day and ends else 0
