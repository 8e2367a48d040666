"""Turn a user's articles into a table of incidents: when, where, and how many were hurt."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.io.reading.inputs import Inputs, Reading, Source
from eventlib.io.reading.options import shows_reading_options
from eventlib.io.records import Entries, Kind, Record, as_record, brief, log, set_aside
from eventlib.io.writing.views import counted
from eventlib.stories.asked import Asked, Bound
from eventlib.tasks.results import Records, Written
from eventlib.tasks.running import Destination, Run
from eventlib.tasks.story import story_model
from eventlib.tasks.story_limits import check_article
from eventlib.tasks.story_notices import notice_language

if TYPE_CHECKING:
    from eventlib.clustering.learned.logistic import Logistic
    from eventlib.counting.linking import Links
    from eventlib.counting.pairs import Wording
    from eventlib.counting.reports import Report

MODEL_FILE = Path(__file__).parents[1] / "data" / "models" / "incidents.json"
MAX_ARTICLES = 100_000
GROUPED_SENTENCES = 300
"""The sentence model weighs every pair, so the rules alone deal with any later sentences."""
PERHAPS_THE_SAME = "perhaps the same as "
_NAMED = 3


class _CountedInputs(Inputs):
    """Counts the articles before any is split into sentences, which is the slow part."""

    def entries(self, kind: Kind, *, without: Sequence[str] = ()) -> Entries:
        entries = list(islice(super().entries(kind, without=without), MAX_ARTICLES + 1))
        if len(entries) > MAX_ARTICLES:
            raise InputError(
                f"{self.name}: there are more than {MAX_ARTICLES:,} articles, which is the limit "
                "for one table of incidents: divide them, such as by year"
            )
        return iter(entries)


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
    """
    asked = Asked.checked(since=since, until=until)
    if topic is not None and not (isinstance(topic, str) and topic.strip()):
        raise InputError(f"topic must be a name, not {brief(topic)}")
    inputs = _CountedInputs(source, **reading)
    run = Run(inputs, "article", output, skip_bad, jobs, scheduler, writes="incident")
    with closing(run.each(_read)) as read:
        reports, wordings = _gathered(read)
    named = {"topic": topic.strip()} if topic else {}
    return run.write(record | named for record in _table(reports, wordings, asked))


def article_reports(article: Article) -> "list[Report]":
    """What an article says of each of its incidents."""
    from eventlib.counting.finding import find_reports

    check_article(article)
    return find_reports(article, _events)


def links_of(reports: "Sequence[Report]", wordings: "Sequence[Wording]" = ()) -> "Links":
    """The chances that reports tell of one incident, by the bundled weights."""
    from eventlib.counting.linking import Links
    from eventlib.counting.pairs import Pairs, wording_of

    wordings = wordings or [wording_of(report) for report in reports]
    return Links(Pairs(reports, wordings, story_model().usual), link_model())


def incident_record(name: str, reports: "Sequence[Report]") -> Record:
    """The record of an incident whose reports are given."""
    from eventlib.counting.describing import describe

    return _record(name, describe(reports), reports)


@cache
def link_model() -> "Logistic":
    from eventlib.clustering.learned.logistic import Logistic

    stored = json.loads(MODEL_FILE.read_text(encoding="utf-8"))
    return Logistic(stored["weights"], stored["bias"])


def _events(article: Article) -> Sequence[int]:
    from eventlib.tasks.clusterers import load_cluster_model

    first, rest = article.sentences[:GROUPED_SENTENCES], article.sentences[GROUPED_SENTENCES:]
    grouping = load_cluster_model("attack").group(first, published=article.date)
    return (*grouping.events, *(0 for _ in rest))


_Read = tuple[Article, "list[Report]", "list[Wording]"]


def _read(article: Article) -> tuple[_Read, None]:
    from eventlib.counting.pairs import wording_of

    article = set_aside(article, "new")
    reports = article_reports(article)
    return (article, reports, [wording_of(report) for report in reports]), None


def _gathered(read: Iterable[_Read]) -> "tuple[list[Report], list[Wording]]":
    articles, without = [], []
    reports: list[Report] = []
    wordings: list[Wording] = []
    for article, its_reports, its_wordings in read:
        articles.append(article)
        reports += its_reports
        wordings += its_wordings
        if not its_reports:
            without.append(article.id)
    notice_language(articles)
    if without:
        listed = ", ".join(map(brief, without[:_NAMED]))
        more = f" and {len(without) - _NAMED:,} more" if len(without) > _NAMED else ""
        log.warning(
            f"found no violence or accident in {len(without):,} of "
            f"{counted(len(articles), 'article')}: {listed}{more}"
        )
    return reports, wordings


def _table(reports: "list[Report]", wordings: "list[Wording]", asked: Asked) -> Iterator[Record]:
    """The incidents in time order, and the undated last."""
    from eventlib.counting.describing import describe

    if not reports:
        return
    links = links_of(reports, wordings)
    rows = [(describe([reports[at] for at in group]), group) for group in links.groups()]
    rows.sort(key=lambda row: (row[0]["date"] is None, row[0]["date"] or ""))
    kept = [(fields, group) for fields, group in rows if asked.covers(fields["date"])]
    if len(kept) < len(rows):
        log.warning(
            f"left out {counted(len(rows) - len(kept), 'incident')} with no date within the range "
            "asked for"
        )
    lookalike = links.lookalikes([group for _, group in kept])
    for index, (fields, group) in enumerate(kept):
        if index in lookalike:
            fields["check"].append(f"{PERHAPS_THE_SAME}incident-{lookalike[index] + 1}")
        record = _record(f"incident-{index + 1}", fields, [reports[at] for at in group])
        yield record | {"asked": asked.record} if asked.record else record


def _record(name: str, fields: Record, reports: "Sequence[Report]") -> Record:
    articles = {id(report.article): report.article for report in reports}
    document_of = {key: index for index, key in enumerate(articles)}
    return {
        "id": name,
        **fields,
        "documents": [as_record(article) for article in articles.values()],
        "reports": [report.record(document_of[id(report.article)]) for report in reports],
    }
