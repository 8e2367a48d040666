"""A report is what one article says of one incident."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from eventlib.documents import Article, title_field
from eventlib.news.dates import Period
from eventlib.news.incidents.days import read_day
from eventlib.news.incidents.places import read_place
from eventlib.news.incidents.tolls import read_tolls
from eventlib.news.selection import days_of
from eventlib.text.accents import composed

TITLE = "title"
"""As evidence: the article's title field, which is not one of its sentences."""
OPENING_SENTENCES = 2
Evidence = int | str


@dataclass(frozen=True)
class Report:
    """``sentences`` index the article's, and ``headline`` says that its title is read with them.

    ``date`` is a day, month or year in ISO form. ``date_from`` is "text" if the report names it,
    "article" if the article's opening does, and "published" for the day of publication.
    ``evidence`` gives the sentence behind each of "killed", "injured", "date" and "place".
    """

    article: Article
    sentences: tuple[int, ...]
    main: bool
    background: bool
    headline: bool
    killed: int | None
    injured: int | None
    date: str | None
    date_from: str | None
    place: str | None
    place_from: str | None
    evidence: Mapping[str, Evidence]

    @property
    def texts(self) -> list[str]:
        return list(_texts(self.article, self.sentences, self.headline).values())

    @property
    def period(self) -> Period | None:
        return Period(*days_of(self.date)) if self.date else None

    def text_behind(self, fact: str) -> str:
        """The sentence or title that a fact was read from, or "" if there is none."""
        where = self.evidence.get(fact)
        if where == TITLE:
            return title_of(self.article) or ""
        return self.article.sentences[where] if isinstance(where, int) else ""

    def record(self, document: int) -> dict[str, Any]:
        """The report in an incident's record, of whose documents its article is the given one."""
        facts = {name: getattr(self, name) for name in FACTS}
        told = {"document": document, "sentences": list(self.sentences)}
        return told | facts | {"evidence": dict(self.evidence)}


FACTS = (
    *("killed", "injured", "main", "background", "headline"),
    *("date", "date_from", "place", "place_from"),
)
"""What a report's record holds, beside its document, sentences and evidence."""


def read_report(
    article: Article,
    sentences: Sequence[int],
    *,
    main: bool = True,
    background: bool = False,
    headline: bool = False,
) -> Report:
    """Read the tolls, day and place from the given sentences of an article."""
    told = _texts(article, sentences, headline)
    where, texts = list(told), list(told.values())
    tolls = read_tolls(texts)
    place = read_place(texts, article.sentences)
    if place and background and place.sentence is None:
        place = None  # The article's own place says nothing of an earlier incident.
    found = {"killed": tolls.killed, "injured": tolls.injured, "place": place}
    evidence = {
        name: where[fact.sentence]
        for name, fact in found.items()
        if fact and fact.sentence is not None
    }
    when, date_from = None, None
    if day := read_day(texts, article.date):
        when, date_from, evidence["date"] = _iso(day.period), "text", where[day.sentence]
    elif not background:
        when, date_from = _article_day(article)
    return Report(
        article=article,
        sentences=tuple(sentences),
        main=main,
        background=background,
        headline=TITLE in told,
        killed=tolls.killed.count if tolls.killed else None,
        injured=tolls.injured.count if tolls.injured else None,
        date=when,
        date_from=date_from,
        place=place.name if place else None,
        place_from=place.origin if place else None,
        evidence=evidence,
    )


def stored_report(article: Article, record: Mapping[str, Any]) -> Report:
    """A report as an incident's record holds it. Nothing is read again."""
    facts: dict[str, Any] = {name: record.get(name) for name in FACTS}
    facts |= {name: bool(facts[name]) for name in ("main", "background", "headline")}
    evidence = dict(record.get("evidence") or {})
    return Report(article, tuple(record["sentences"]), **facts, evidence=evidence)


def title_of(article: Article) -> str | None:
    """The article's title field, unless its text begins with the same words."""
    title = title_field(article.fields)
    if title and article.sentences and article.sentences[0].split() == title.split():
        return None
    return title


def _iso(period: Period) -> str:
    """A week that spans the new year is given as the year in which it began."""
    return period.iso or str(period.first.year)


def _texts(article: Article, sentences: Sequence[int], headline: bool) -> dict[Evidence, str]:
    title = title_of(article) if headline else None
    texts: dict[Evidence, str] = {TITLE: composed(title)} if title else {}
    return texts | {index: composed(article.sentences[index]) for index in sentences}


def _article_day(article: Article) -> tuple[str | None, str | None]:
    """A round-up names its day once, at the top."""
    day = read_day(article.sentences[:OPENING_SENTENCES], article.date)
    if day and day.period.is_day:
        return day.period.iso, "article"
    return (article.date.isoformat(), "published") if article.date else (None, None)
