"""Read what one article says of one incident."""

from collections.abc import Sequence
from dataclasses import replace

from eventlib.documents import Article
from eventlib.news.dates import Period
from eventlib.news.incidents.counting import injured_in, killed_in
from eventlib.news.incidents.gazetteer import Area, area_of
from eventlib.news.incidents.judge import LIKELY, Judge, bundled_judge
from eventlib.news.incidents.passages import (
    TITLE_INDEX,
    Passage,
    passages_at,
    passages_of,
    worth_judging,
)
from eventlib.news.incidents.threads import Thread
from eventlib.news.records import TITLE, Evidence, Report, separate_title
from eventlib.news.selection import days_of

OPENING_PASSAGES, SENTENCES_READ = 3, 30


def period_of(report: Report) -> Period | None:
    return Period(*days_of(report.date)) if report.date else None


def read_report(
    article: Article,
    sentences: Sequence[int],
    *,
    main: bool = True,
    kind: str = "news",
    headline: bool = False,
) -> Report:
    """Read the tolls, day and place from sentences that are known to tell of one incident."""
    judge, title = bundled_judge(), separate_title(article)
    own = passages_at(article, list(sentences), title if headline else None)
    judged = judge.statements(worth_judging(own))
    scopes = ["total"] if kind == "total" else ["news", "earlier"]
    # Whoever chose the sentences knows better than a judge that finds nothing in them.
    statements = [each for each in judged if each.chance_of(*scopes) >= LIKELY] or judged
    thread = Thread(statements, [1.0] * len(statements))
    report = report_of(article, thread, own, passages_of(article, title), kind, judge)
    return replace(report, main=main)


def report_of(
    article: Article,
    thread: Thread,
    own: Sequence[Passage],
    whole: Sequence[Passage],
    kind: str,
    judge: Judge,
) -> Report:
    """``own`` are the incident's passages, and ``whole`` the article's.

    News that names no place or day takes the article's. An earlier incident or a total does not.
    """
    is_news, telling = kind == "news", [each.passage for each in thread.statements]
    read = [each for rank, each in enumerate(own) if rank < SENTENCES_READ or each in telling]
    killed = killed_in(thread)
    injured = injured_in(thread, killed.count or 0)
    place, place_chance = judge.place_of(read, telling, whole if is_news else ())
    if kind == "total" and place and place.origin == "dateline":
        place = None
    day, day_chance = judge.day_of(read, telling, is_earlier=kind == "earlier")
    found = {"killed": killed, "injured": injured, "place": place, "date": day}
    evidence: dict[str, Evidence] = {
        name: TITLE if fact.sentence == TITLE_INDEX else fact.sentence
        for name, fact in found.items()
        if fact and fact.sentence is not None
    }
    when, date_from = (_iso(day.period), "text") if day else (None, None)
    opening = [each for each in whole[:OPENING_PASSAGES] if each not in own]
    if is_news and not day:
        when, date_from = _article_day(article, opening, judge)
    place_from = place.origin if place else None
    if is_news and not place:  # "Six died in weekend shootings in Toledo"
        sums = [each for each in opening if "several" in each.cues]
        if (overall := judge.place_of(sums, sums))[0]:
            (place, place_chance), place_from = overall, "article"
    area = area_of(place.name, " ".join(each.text for each in read)) if place else Area()
    chances = {"killed": killed.chance, "date": day_chance, "place": place_chance}
    chances["kind"] = _chance_of_kind(thread, kind)
    return Report(
        article=article,
        sentences=tuple(each.index for each in own if each.index != TITLE_INDEX),
        background=not is_news,
        is_total=kind == "total",
        headline=any(each.index == TITLE_INDEX for each in own),
        killed=killed.count,
        injured=injured.count,
        date=when,
        date_from=date_from,
        place=place.name if place else None,
        place_from=place_from,
        region=area.region,
        country=area.country,
        evidence=evidence,
        chances={fact: round(chance, 3) for fact, chance in chances.items()},
    )


def _chance_of_kind(thread: Thread, kind: str) -> float:
    """By its first statements: later ones only add to what those have brought up."""
    chances = [each.chance_of(kind) for each in thread.statements[:OPENING_PASSAGES]]
    return thread.is_new * sum(chances) / len(chances) if chances else 0.0


def _iso(period: Period) -> str:
    """A week that spans the new year is given as the year in which it began."""
    return period.iso or str(period.first.year)


def _article_day(
    article: Article, opening: Sequence[Passage], judge: Judge
) -> tuple[str | None, str | None]:
    """A round-up names its day once, at the top."""
    day, _ = judge.day_of(opening, opening, is_earlier=False)
    if day and day.period.is_day:
        return day.period.iso, "article"
    return (article.date.isoformat(), "published") if article.date else (None, None)
