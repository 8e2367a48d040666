"""What two reports have in common: day, place, names, wording and toll."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.news.incidents.cues import KINDS, kinds_of, tells_aftermath
from eventlib.news.incidents.gazetteer import gazetteer, key_of
from eventlib.news.incidents.reports import period_of
from eventlib.news.records import Report
from eventlib.news.stories.vectors import row_products, rows_holding, term_matrix, unit_vectors
from eventlib.text.terms import STOP_WORDS, stem, words
from eventlib.text.wordlists import DAYS, MONTHS

OPENING, SENTENCES_READ = 3, 30
HALF_WEIGHT_PLACE = 4
MOST_TERMS = 120
BRIEF = 40
"""A report of up to this many terms is brief, as a round-up's are."""
USUAL_NAME = 0.03
"""A capitalised word that this share of all news holds, such as "Police", is no name."""
RAREST, MOST_FROM_INPUT, INPUT_PRIOR = 0.002, 0.3, 50
"""A term's share is that in all news, plus that in the input as if it had 50 more reports."""
HALF_NEAR_DAYS = 3
FAR_DAYS, SURE_DAY = 7, 0.7
"""A weekday may be read a week out, so only a wider gap proves that two incidents differ."""
UNKNOWN_GAP, BACKGROUND_GAP = 1, 7
"""The days taken to lie between two reports if one has no date, and if one is background."""
_AGE = re.compile(r"\b(\d\d?)[- ]years?[- ]old|[a-z], (\d\d?),")
_CALENDAR = DAYS | MONTHS


class Wording(NamedTuple):
    """A report's terms and its names and ages, each with a weight, and the kinds of incident."""

    terms: dict[str, float]
    names: dict[str, float]
    kinds: tuple[bool, ...]
    is_follow_up: bool


def wording_of(report: Report) -> Wording:
    """Terms count for more if they come early or often. Only mixed case shows what is a name."""
    counts: dict[str, float] = {}
    capitals: Counter[str] = Counter()
    texts = report.texts[:SENTENCES_READ]
    for rank, text in enumerate(texts):
        weight = 1 / (1 + rank / HALF_WEIGHT_PLACE)
        parts = words(text)
        shows_names = 3 * sum(map(str.islower, parts)) >= len(parts)
        for index, word in enumerate(parts):
            if (lower := word.lower()) not in STOP_WORDS:
                term = stem(lower)
                counts[term] = counts.get(term, 0) + weight
                if word.islower() or lower in _CALENDAR:
                    capitals[term] -= 1
                elif shows_names and index > 0 and word[0].isupper():
                    capitals[term] += 1
        for ages in _AGE.findall(text):
            age = f"aged {''.join(ages)}"
            counts[age], capitals[age] = counts.get(age, 0) + weight, 1
    terms = {term: count**0.5 for term, count in list(counts.items())[:MOST_TERMS]}
    for word in words((report.place or "").lower()):
        capitals[stem(word)] = 0  # The place is compared by itself.
    names = {term: count**0.5 for term, count in counts.items() if capitals[term] > 0}
    opening = " ".join(texts[:OPENING]).lower()
    kinds = kinds_of(opening)
    return Wording(terms, names, tuple(kind in kinds for kind in KINDS), tells_aftermath(opening))


class Pairs:
    """The reports as columns, from which the features of any pairs of them are computed at once."""

    def __init__(
        self, reports: Sequence[Report], wordings: Sequence[Wording], usual: Mapping[str, float]
    ) -> None:
        self.terms = _vectors([wording.terms for wording in wordings], usual)
        rare_names = [
            {name: weight for name, weight in each.names.items() if usual.get(name, 0) < USUAL_NAME}
            for each in wordings
        ]
        self.names = _vectors(rare_names, usual)
        self.outlet = _numbered([report.article.source for report in reports])
        self.has_outlet = np.array([bool(report.article.source) for report in reports])
        self.kinds = np.array([wording.kinds for wording in wordings], dtype=bool)
        self.is_follow_up = np.array([wording.is_follow_up for wording in wordings])
        self.article = _numbered([id(report.article) for report in reports])
        self.place = _numbered([key_of(report.place or "") for report in reports])
        self.has_place = np.array([bool(report.place) for report in reports])
        self.names_town = np.array([_names_town(report) for report in reports])
        periods = [period_of(report) for report in reports]
        self.first = _ordinals([period.first if period else None for period in periods])
        self.last = _ordinals([period.last if period else None for period in periods])
        self.published = _ordinals([report.article.date for report in reports])
        self.background = np.array([report.background for report in reports])
        self.is_total = np.array([report.is_total for report in reports])
        self.names_time = np.array([report.date_from != "published" for report in reports])
        chances = np.array([report.chances.get("date", 1.0) for report in reports])
        self.place_chance = np.array([report.chances.get("place", 1.0) for report in reports])
        self.news_chance = np.array([report.chances.get("kind", 1.0) for report in reports])
        self.day_chance = chances * self.names_time
        self.is_sure_of_time = self.names_time & (chances >= SURE_DAY)
        self.names_day = self.names_time & (self.first == self.last)
        self.killed = np.array([report.killed for report in reports], dtype=float)
        self.injured = np.array([report.injured for report in reports], dtype=float)

    def features(self, one: np.ndarray, other: np.ndarray) -> dict[str, np.ndarray]:
        """``one`` and ``other`` index the pairs. A toll counts only where it agrees."""
        wording, names = (row_products(rows, one, other) for rows in (self.terms, self.names))
        size, name_count = (
            np.minimum(np.diff(rows.indptr)[one], np.diff(rows.indptr)[other])
            for rows in (self.terms, self.names)
        )
        length = np.log1p(size) / np.log1p(MOST_TERMS)
        apart = self._days_apart(one, other)
        is_recalled = self.background[one] | self.background[other]
        published_apart = abs(self.published[one] - self.published[other])
        gap = np.fmin(apart, np.where(is_recalled, np.nan, published_apart))
        gap = np.where(np.isnan(gap), np.where(is_recalled, BACKGROUND_GAP, UNKNOWN_GAP), gap)
        both_named = self.names_day[one] & self.names_day[other]
        both_placed = self.has_place[one] & self.has_place[other]
        same_place = self.place[one] == self.place[other]
        same_outlet = self.has_outlet[one] & (self.outlet[one] == self.outlet[other])
        later = np.where(self.published[one] > self.published[other], one, other)
        sure_of_places = self.place_chance[one] * self.place_chance[other]
        return {
            "wording": np.log(wording + 0.01) * length,
            "length": length,
            "names": np.sqrt(names) * np.log1p(name_count),
            "names to compare": np.log1p(name_count),
            "same outlet": 1.0 * same_outlet,
            "near in time": 1 / (1 + gap / HALF_NEAR_DAYS),
            # A trial is reported at length, and months later.
            "days apart, if a follow-up": np.log1p(gap) * self.is_follow_up[later],
            "other day, if brief": (gap > 0) * (1 - length),
            "days apart, if brief": np.log1p(gap) * (1 - length),
            "named days apart": np.where(both_named, np.log1p(apart.clip(max=7)), 0),
            "same place": 1.0 * (both_placed & same_place),
            "other place": 1.0 * (both_placed & ~same_place),
            "other place, if sure": (both_placed & ~same_place) * sure_of_places,
            "days apart, if sure": np.log1p(gap) * self.day_chance[later] * self.news_chance[later],
            "other kind": 1.0 * self._differ_in_kind(one, other),
            "same killed": _agreement(self.killed[one], self.killed[other]),
            "same injured": _agreement(self.injured[one], self.injured[other]),
        }

    def contradict(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Whether a pair has a brief report, and the two differ in day, town or kind.

        A round-up words one day's attack much like the next, so wording must not outvote these.
        A toll in common excuses another kind, or one day, as an attack may span a midnight.
        """
        size = np.diff(self.terms.indptr)
        is_brief = np.minimum(size[one], size[other]) <= BRIEF
        both_named = self.names_time[one] & self.names_time[other]
        days = np.where(both_named, self._days_apart(one, other), 0)
        same_toll = (self.killed[one] == self.killed[other]) & (self.killed[one] > 0)
        same_toll |= (self.injured[one] == self.injured[other]) & (self.injured[one] > 0)
        is_doubtful = (days == 1) | self._differ_in_kind(one, other)
        return is_brief & (self.differ_in_town(one, other) | (days > 1) | is_doubtful & ~same_toll)

    def exclude(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Whether no likeness can make a pair one incident.

        They come from one article, or name days far apart. A total is only ever another's repeat.
        """
        is_far = (
            self.is_sure_of_time[one]
            & self.is_sure_of_time[other]
            & (self._days_apart(one, other) > FAR_DAYS)
        )
        is_repeat = self.is_total[one] & self.is_total[other]
        for tolls in (self.killed, self.injured):
            is_repeat &= np.nan_to_num(tolls[one]) == np.nan_to_num(tolls[other])
        has_total = self.is_total[one] | self.is_total[other]
        return (self.article[one] == self.article[other]) | is_far | has_total & ~is_repeat

    def differ_in_town(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        both_name = self.names_town[one] & self.names_town[other]
        return both_name & (self.place[one] != self.place[other])

    def _days_apart(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """From the earlier period's end to the later one's start, and NaN if either is unknown."""
        after, before = self.first[one] - self.last[other], self.first[other] - self.last[one]
        return np.maximum(after, before).clip(min=0)

    def _differ_in_kind(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        both_say = self.kinds[one].any(axis=1) & self.kinds[other].any(axis=1)
        return both_say & ~(self.kinds[one] & self.kinds[other]).any(axis=1)


def _vectors(bags: Sequence[Mapping[str, float]], usual: Mapping[str, float]) -> csr_matrix:
    matrix, terms = term_matrix(bags)
    # A term that two reports share is in both of them whether it is rare or not.
    others = (rows_holding(matrix) - 2).clip(min=0)
    here = np.minimum(others / (len(bags) + INPUT_PRIOR), MOST_FROM_INPUT)
    shares = np.array([usual.get(term, 0) for term in terms]) + here + RAREST
    vectors = unit_vectors(matrix, -np.log(shares.clip(max=0.99)))
    vectors.sort_indices()
    return vectors


def _names_town(report: Report) -> bool:
    """Whether its place is a known town, and no guess from the dateline of a whole article."""
    is_own = report.place_from == "text" or not report.headline and "place" in report.evidence
    return is_own and key_of(report.place or "") in gazetteer().towns


def _agreement(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Equal tolls say more the higher they are."""
    return np.where(one == other, np.log1p(one.clip(max=20)), 0)


def _numbered(keys: Sequence[object]) -> np.ndarray:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=int)


def _ordinals(days: Sequence[date | None]) -> np.ndarray:
    return np.array([day.toordinal() if day else np.nan for day in days])
