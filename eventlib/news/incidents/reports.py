"""Read what one article says of one incident."""

from collections.abc import Sequence

from eventlib.documents import Article
from eventlib.news.dates import Period
from eventlib.news.incidents.days import read_day
from eventlib.news.incidents.places import read_place
from eventlib.news.incidents.tolls import read_tolls
from eventlib.news.records import TITLE, Report, report_texts
from eventlib.news.selection import days_of

OPENING_SENTENCES = 2


def period_of(report: Report) -> Period | None:
    return Period(*days_of(report.date)) if report.date else None


def read_report(
    article: Article,
    sentences: Sequence[int],
    *,
    main: bool = True,
    background: bool = False,
    headline: bool = False,
) -> Report:
    """Read the tolls, day and place from the given sentences of an article."""
    told = report_texts(article, sentences, headline)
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


def _iso(period: Period) -> str:
    """A week that spans the new year is given as the year in which it began."""
    return period.iso or str(period.first.year)


def _article_day(article: Article) -> tuple[str | None, str | None]:
    """A round-up names its day once, at the top."""
    day = read_day(article.sentences[:OPENING_SENTENCES], article.date)
    if day and day.period.is_day:
        return day.period.iso, "article"
    return (article.date.isoformat(), "published") if article.date else (None, None)
