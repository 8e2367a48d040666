"""Turn a user's articles into a table of incidents: when, where, and how many were hurt."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.commands.notices import notice_language, notice_no_incident
from eventlib.news.commands.opening import CountedInputs, checked_topic
from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.running import Destination, Run
from eventlib.news.commands.story import story_model
from eventlib.news.commands.story_limits import check_article
from eventlib.news.edits.adding import KnownArticles
from eventlib.news.edits.earlier import split_earlier
from eventlib.news.edits.incident_updates import (
    OldIncident,
    Told,
    as_reports,
    grown,
    old_incidents,
    with_lookalike,
    with_news_of_update,
    with_reports,
)
from eventlib.news.edits.marks import highest_id, removed_texts
from eventlib.news.messages import counted, log
from eventlib.news.read.entries import Entries
from eventlib.news.read.inputs import Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.read.story_events import time_order
from eventlib.news.records import Record, set_aside
from eventlib.news.selection import Bound, Selection

if TYPE_CHECKING:
    from eventlib.news.incidents.linking import Links
    from eventlib.news.incidents.pairs import Wording
    from eventlib.news.incidents.reports import Report
    from eventlib.news.learned.clustering.logistic import Logistic

MODEL_FILE = Path(__file__).parents[2] / "data" / "models" / "incidents.json"
MAX_ARTICLES = 100_000
GROUPED_SENTENCES = 300
"""The sentence model weighs every pair, so the rules alone deal with any later sentences."""


class _Inputs(CountedInputs):
    def within_limits(self, entries: Entries) -> Entries:
        for number, entry in enumerate(entries, 1):
            if number > MAX_ARTICLES:
                raise InputError(
                    f"{self.name}: there are more than {MAX_ARTICLES:,} articles, which is the "
                    "limit for one table of incidents: divide them, such as by year"
                )
            yield entry


@shows_reading_options
def incidents(
    source: Source,
    *,
    since: Bound = None,
    until: Bound = None,
    topic: str | None = None,
    output: Destination | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """List the attacks and accidents that articles report, each with its day, place and tolls.

    ``source`` is a file, a folder, a DataFrame or a list of texts. The table is in time order, and
    is a first draft for checking. ``since`` and ``until`` bound it: each is a date, or a day, month
    or year such as "2024-03". ``topic`` is a name to put on every incident. docs/incidents.md has
    the record, the method, how often a row is wrong, and the limits.

    To update incidents, put them in a list with the new articles, as in ``[incidents, *articles]``
    or ``[Path("corrected.xlsx"), Path("new.jsonl")]``. docs/correcting.md says what is kept.
    """
    asked = Selection.checked(since=since, until=until)
    topic = checked_topic(topic)
    earlier, source = split_earlier(source, "incident", reading)
    old = old_incidents(earlier.results)
    inputs = _Inputs(source, **reading)
    inputs.may_repeat_ids = bool(old)
    run = Run(inputs, "article", output, skip_bad, jobs, scheduler, earlier.spared, "incident")
    known = KnownArticles(
        dict.fromkeys(article for each in old for article, _ in each.reports),
        removed_texts(earlier.results),
    )
    with closing(run.each(_read)) as read:
        given = () if earlier.is_all else read
        reports, wordings = _gathered(known.admitted(given) if old else given)
    if old:
        asked = Selection.from_record((old[0].record.get("asked") or {}) | asked.record)
    options = {"asked": asked.record, "topic": topic}
    on_each = {name: value for name, value in options.items() if value}
    table = (record | on_each for record in _table(old, reports, wordings, asked))
    return run.write(with_news_of_update(table, old, known) if old else table)


def article_reports(article: Article) -> "list[Report]":
    """What an article says of each of its incidents."""
    from eventlib.news.incidents.finding import find_reports

    check_article(article)
    return find_reports(article, _events)


def links_of(reports: "Sequence[Report]", wordings: "Sequence[Wording]" = ()) -> "Links":
    """The chances that reports tell of one incident, by the bundled weights."""
    from eventlib.news.incidents.linking import Links
    from eventlib.news.incidents.pairs import Pairs, wording_of

    wordings = wordings or [wording_of(report) for report in reports]
    return Links(Pairs(reports, wordings, story_model().usual), link_model())


@cache
def link_model() -> "Logistic":
    from eventlib.news.learned.clustering.logistic import Logistic

    stored = json.loads(MODEL_FILE.read_text(encoding="utf-8"))
    return Logistic(stored["weights"], stored["bias"])


def _events(article: Article) -> Sequence[int]:
    from eventlib.news.commands.clusterers import load_cluster_model

    first, rest = article.sentences[:GROUPED_SENTENCES], article.sentences[GROUPED_SENTENCES:]
    grouping = load_cluster_model("attack").group(first, published=article.date)
    return (*grouping.events, *(0 for _ in rest))


_Read = tuple[Article, tuple["list[Report]", "list[Wording]"]]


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
    old: Sequence[OldIncident], new: "list[Report]", wordings: "list[Wording]", asked: Selection
) -> Iterator[Record]:
    """The incidents in time order, and the undated last. Old ones keep their ids and reports."""
    from eventlib.news.incidents.describing import describe
    from eventlib.news.incidents.pairs import wording_of

    if not new:
        yield from (grown(each, []) for each in old)
        return
    stored = as_reports(told for each in old for told in each.reports)
    reports, places = [*stored, *new], count()
    links = links_of(reports, [*map(wording_of, stored), *wordings])
    groups = links.groups([[next(places) for _ in each.reports] for each in old])

    def told(group: list[int]) -> list[Told]:
        marks = {"new": True} if old else {}
        added = (reports[at] for at in group if at >= len(stored))
        return [Told(report.article, report.record(0) | marks) for report in added]

    found = [(describe([reports[at] for at in group]), group) for group in groups[len(old) :]]
    kept = _within(sorted(found, key=lambda row: time_order(row[0])), asked)
    first_number = highest_id(each.record for each in old) + 1
    records = [grown(each, told(group)) for each, group in zip(old, groups, strict=False)]
    for number, (fields, group) in enumerate(kept, first_number):
        record = with_reports({"id": f"incident-{number}", **fields}, told(group))
        records.append(record | {"new": True} if old else record)
    groups[len(old) :] = [group for _, group in kept]
    for index, other in links.lookalikes(groups).items():
        if max(index, other) >= len(old):  # A user has seen the old ones, and may have split them.
            records[index] = with_lookalike(records[index], records[other]["id"])
    yield from sorted(records, key=time_order)


def _within(
    rows: list[tuple[Record, list[int]]], asked: Selection
) -> list[tuple[Record, list[int]]]:
    kept = [(fields, group) for fields, group in rows if asked.covers(fields["date"])]
    if len(kept) < len(rows):
        log.warning(
            f"left out {counted(len(rows) - len(kept), 'incident')} with no date within the range "
            "asked for"
        )
    return kept
