"""Find an article whose date is mistyped: it tells other articles' news, at another time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date

from eventlib.documents import Article
from eventlib.news.dates import named_dates
from eventlib.news.stories.boilerplate import reporting_sentences
from eventlib.news.stories.sentence_form import tense
from eventlib.news.stories.vectors import novelty_of, term_matrix, unit_vectors
from eventlib.text.terms import terms, words

ALONE_DAYS = 7
"""A date is in doubt only if no other article is within this many days of it."""
FEWEST_WITNESSES = 2
SAME_NEWS = 0.3
"""The cosine at which two articles' openings tell the same news."""
MOSTLY = 0.6
OPENING_SENTENCES = 3
_LOOKS_BACK = re.compile(r"\b(?:anniversary|(?:years?|months?|weeks) (?:after|since|on|later))\b")
_NUMBER = re.compile(r"\d[\d.,]*\d|\d")


def likely_dates(articles: Sequence[Article], usual: Mapping[str, float]) -> dict[int, date]:
    """The articles whose dates are outvoted, each with the date that it probably should have.

    Such a date stands alone, and one slip would make it a day on which other articles open alike.
    """
    days = Counter(article.date for article in articles if article.date)
    likely = {}
    for document, article in enumerate(articles):
        if article.date is None or not _stands_alone(article.date, days):
            continue
        witnesses = [
            other
            for other in articles
            if other.date and other is not article and _mended(article.date, other.date)
        ]
        if len(witnesses) >= FEWEST_WITNESSES and (day := _outvoted(article, witnesses, usual)):
            likely[document] = day
    return likely


def _stands_alone(day: date, days: Counter[date]) -> bool:
    first = max(day.toordinal() - ALONE_DAYS, 1)
    last = min(day.toordinal() + ALONE_DAYS, date.max.toordinal())
    return sum(days[date.fromordinal(near)] for near in range(first, last + 1)) == 1


def _mended(typed: date, other: date) -> list[date]:
    """The dates, within a day of ``other``, of which ``typed`` would be a slip.

    The slips are a wrong year, a wrong month, and day and month swapped. An article on another day
    of the same month is more likely a preview or a follow-up.
    """
    readings = [
        (other.year, typed.month, typed.day),
        (typed.year, typed.day, typed.month),
        (typed.year, other.month, typed.day),
    ]
    days = []
    for reading in readings:
        with suppress(ValueError):
            days.append(date(*reading))
    return [day for day in dict.fromkeys(days) if abs((day - other).days) <= 1]


def _outvoted(
    article: Article, witnesses: list[Article], usual: Mapping[str, float]
) -> date | None:
    own, *theirs = openings = [_opening(each) for each in (article, *witnesses)]
    if article.date is None or not own or tense(own[0]) == "not_yet":
        return None
    matrix, vocabulary = term_matrix(
        dict.fromkeys(terms(" ".join(opening)), 1) for opening in openings
    )
    vectors = unit_vectors(matrix, novelty_of(vocabulary, usual))
    cosines = (vectors[1:] @ vectors[0].T).toarray().ravel()
    agreeing: dict[date, list[list[str]]] = {}
    for witness, opening, cosine in zip(witnesses, theirs, cosines, strict=True):
        if witness.date and cosine >= SAME_NEWS and not _numbers_differ(own[0], opening[0]):
            for mended in _mended(article.date, witness.date):
                agreeing.setdefault(mended, []).append(opening)
    day = max(agreeing, key=lambda day: len(agreeing[day]), default=None)
    if day is None or len(agreeing[day]) < FEWEST_WITNESSES:
        return None
    is_right = _knows_its_date(own, article.date, day) or not _tells_their_news(own, agreeing[day])
    return None if is_right else day


def _tells_their_news(own: list[str], theirs: list[list[str]]) -> bool:
    """Names apart, whether its first sentence says little that they do not, and the reverse."""
    its_news = _unnamed_terms(own[0])
    known = {term for opening in theirs for term in terms(" ".join(opening))}
    counts = Counter(term for opening in theirs for term in _unnamed_terms(opening[0]))
    their_news = {term for term, count in counts.items() if count > len(theirs) / 2}
    told = their_news.intersection(terms(" ".join(own[:2])))
    return len(its_news & known) >= MOSTLY * len(its_news) and len(told) >= MOSTLY * len(their_news)


def _unnamed_terms(sentence: str) -> set[str]:
    return set(terms(" ".join(word for word in words(sentence) if word.islower())))


def _opening(article: Article) -> list[str]:
    places = reporting_sentences(article.sentences)[:OPENING_SENTENCES]
    return [article.sentences[place] for place in places]


def _numbers_differ(one: str, other: str) -> bool:
    """A monthly report reads like the last one, but for its figures."""
    first, second = set(_NUMBER.findall(one)), set(_NUMBER.findall(other))
    return bool(first - second and second - first)


def _knows_its_date(opening: list[str], typed: date, likely: date) -> bool:
    """Whether its words fit the date that it has: they look back, or name a day beside it."""
    if _LOOKS_BACK.search(opening[0]):
        return True
    for sentence in opening:
        as_typed, as_likely = named_dates(sentence, typed), named_dates(sentence, likely)
        for named, otherwise in zip(as_typed, as_likely, strict=False):
            if not (named.period and otherwise.period):
                continue
            points_to_the_others = named.period.first <= likely <= named.period.last
            if points_to_the_others and named.period != otherwise.period:
                return True
            is_fixed = named.period.is_day and named.period == otherwise.period
            if is_fixed and abs((named.period.first - typed).days) <= 1:
                return True
    return False
