"""Turn a user's articles into a table of incidents: when, where, and how many were hurt."""

import json
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

from eventlib.documents import Article
from eventlib.news.commands.earlier import sort_input
from eventlib.news.commands.limits import IncidentInputs, check_article
from eventlib.news.commands.notices import notice_language, notice_no_incident
from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.running import Destination, Run
from eventlib.news.edits.adding import KnownArticles
from eventlib.news.edits.bookkeeping import highest_id, removed_articles
from eventlib.news.edits.incident_updates import (
    before_update,
    with_lookalike,
    with_more_reports,
    with_news_of_update,
)
from eventlib.news.messages import counted, log
from eventlib.news.read.inputs import Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.records import Incident, Report, set_aside, time_order
from eventlib.news.selection import Bound, Selection, checked_topic
from eventlib.news.write.publishing import Disclosure

if TYPE_CHECKING:
    from eventlib.news.incidents.linking import Links
    from eventlib.news.incidents.pairs import Wording
    from eventlib.news.learned.clustering.logistic import Logistic

MODEL_FILE = Path(__file__).parents[2] / "data" / "models" / "incidents.json"


class _Linked(NamedTuple):
    """An incident, and the places of its reports among all that were linked."""

    incident: Incident
    group: list[int]


@shows_reading_options
def incidents(
    source: Source,
    *,
    since: Bound = None,
    until: Bound = None,
    topic: str | None = None,
    output: Destination | None = None,
    full_text: bool = False,
    notes: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """List the attacks and accidents that articles report, each with its day, place and tolls.

    ``source`` is a file, a folder, a DataFrame or a list of texts. The table is in time order, and
    is a first draft for checking. ``since`` and ``until`` bound it: each is a date, or a day, month
    or year such as "2024-03". ``topic`` is a name to put on every incident. docs/guide.md has
    the method, docs/formats.md the record, and docs/accuracy.md how often a row is wrong.

    A page holds only the sentences that it cites. ``full_text`` adds the articles' whole text, and
    ``notes`` your own columns.

    To update incidents, put them in a list with the new articles, as in ``[incidents, *articles]``
    or ``[Path("corrected.xlsx"), Path("new.jsonl")]``. docs/correcting.md says what is kept.
    """
    selection = Selection.checked(since=since, until=until)
    topic = checked_topic(topic)
    given = sort_input(source, Incident, reading)
    old = [before_update(each) for each in given.earlier]
    inputs = IncidentInputs([] if given.articles is None else given.articles, **reading)
    inputs.may_repeat_ids = bool(old)
    run = Run(
        inputs,
        "article",
        output,
        skip_bad,
        jobs,
        scheduler,
        given.spared,
        writes="incident",
        disclosure=Disclosure(full_text, notes),
        basis=given.basis,
    )
    known = KnownArticles(
        dict.fromkeys(article for each in old for article in each.documents), removed_articles(old)
    )
    with closing(run.each(_read)) as read:
        new = () if given.articles is None else read
        reports, wordings = _gathered(known.admitted(new) if old else new)
    if old:
        selection = Selection.from_record(old[0].selection.record | selection.record)
    table = [
        replace(incident, selection=selection, topic=topic or incident.topic)
        for incident in (_table(old, reports, wordings, selection) if reports else old)
    ]
    return run.write(with_news_of_update(table, old, known) if old else table)


def article_reports(article: Article) -> list[Report]:
    """What an article says of each of its incidents."""
    from eventlib.news.incidents.finding import find_reports

    check_article(article)
    return find_reports(article)


def links_of(reports: Sequence[Report], wordings: "Sequence[Wording]" = ()) -> "Links":
    """The chances that reports tell of one incident, by the bundled weights."""
    from eventlib.news.incidents.linking import Links
    from eventlib.news.incidents.pairs import Pairs, wording_of
    from eventlib.news.stories.story_model import story_model

    wordings = wordings or [wording_of(report) for report in reports]
    return Links(Pairs(reports, wordings, story_model().usual), link_model())


@cache
def link_model() -> "Logistic":
    from eventlib.news.learned.clustering.logistic import Logistic

    stored = json.loads(MODEL_FILE.read_text(encoding="utf-8"))
    return Logistic(stored["weights"], stored["bias"])


_Read = tuple[Article, tuple[list[Report], "list[Wording]"]]


def _read(article: Article) -> tuple[_Read, None]:
    from eventlib.news.incidents.pairs import wording_of

    article = set_aside(article, "new")
    reports = article_reports(article)
    return (article, (reports, [wording_of(report) for report in reports])), None


def _gathered(read: Iterable[_Read]) -> "tuple[list[Report], list[Wording]]":
    articles, without = [], []
    reports: list[Report] = []
    wordings: list[Wording] = []
    for article, (its_reports, its_wordings) in read:
        articles.append(article)
        # An update may have renamed the article, or marked it as new.
        reports += [replace(report, article=article) for report in its_reports]
        wordings += its_wordings
        if not its_reports:
            without.append(article.id)
    notice_language(articles)
    notice_no_incident(without, among=len(articles))
    return reports, wordings


def _table(
    old: Sequence[Incident], new: list[Report], wordings: "list[Wording]", selection: Selection
) -> list[Incident]:
    """The incidents in time order, and the undated last. Old ones keep their ids and reports."""
    from eventlib.news.incidents.pairs import wording_of

    stored = [report for incident in old for report in incident.reports]
    # Linking breaks ties by position, so the reports are put in an order of their content.
    order = sorted(range(len(new)), key=lambda at: _content(new[at]))
    reports = [*stored, *(replace(new[at], is_new=bool(old)) for at in order)]
    links = links_of(reports, [*map(wording_of, stored), *(wordings[at] for at in order)])
    places = count()
    groups = links.groups([[next(places) for _ in incident.reports] for incident in old])
    as_given = [*range(len(stored)), *(len(stored) + at for at in order)].__getitem__
    groups = [sorted(group, key=as_given) for group in groups]
    fresh = sorted(groups[len(old) :], key=lambda group: as_given(group[0]))
    rows = [
        _Linked(with_more_reports(each, [reports[at] for at in group if at >= len(stored)]), group)
        for each, group in zip(old, groups, strict=False)
    ]
    found = _new_incidents(reports, fresh, selection)
    for number, (incident, group) in enumerate(found, highest_id(old) + 1):
        rows.append(_Linked(replace(incident, id=f"incident-{number}", is_new=bool(old)), group))
    return sorted(_with_lookalikes(rows, links, seen=len(old)), key=time_order)


def _content(report: Report) -> tuple[object, ...]:
    article = report.article
    return str(article.date), article.source or "", article.sentences, report.texts


def _new_incidents(
    reports: list[Report], groups: list[list[int]], selection: Selection
) -> list[_Linked]:
    """An incident for each group that is within the range asked for, in time order."""
    from eventlib.news.incidents.describing import describe

    found = [_Linked(describe([reports[at] for at in group]), group) for group in groups]
    kept = [each for each in found if selection.covers(each.incident.date)]
    if len(kept) < len(found):
        log.warning(
            f"left out {counted(len(found) - len(kept), 'incident')} with no date within the range "
            "asked for"
        )
    return sorted(kept, key=lambda each: time_order(each.incident))


def _with_lookalikes(rows: list[_Linked], links: "Links", seen: int) -> list[Incident]:
    """The user has ``seen`` the first rows, and may have split them, so those are not compared."""
    table = [row.incident for row in rows]
    for index, other in links.lookalikes([row.group for row in rows]).items():
        if max(index, other) >= seen:
            table[index] = with_lookalike(table[index], table[other].id)
    return table
