"""Find the incidents that one article tells of, and read its report of each."""

import re
from collections.abc import Sequence
from dataclasses import replace

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.dates import clearly_differ
from eventlib.news.incidents.counting import injured_in, killed_in
from eventlib.news.incidents.cues import cues_in, kinds_of
from eventlib.news.incidents.judge import LIKELY, Judge, bundled_judge
from eventlib.news.incidents.passages import Passage, passages_of, worth_judging
from eventlib.news.incidents.places import dateline_of
from eventlib.news.incidents.reports import OPENING_PASSAGES, period_of, report_of
from eventlib.news.incidents.threads import Statement, Thread
from eventlib.news.records import Report, separate_title

MAX_INCIDENTS = 200
CONVINCING = 0.65
"""The chance that an incident needs if it has no toll, or nothing to tell it from the main one."""
CREDIBLE = 0.35
"""An incident beside the main one needs this chance of being another, and of its kind."""
NEWS_DAYS = 30
DETAILS = 3
"""In a round-up, up to this many sentences after a statement are taken to go on with it."""
_HARM = re.compile(r"kill|murder|drown|injur|wound|hurt|police|fell|fall|storm|heat", re.IGNORECASE)


def find_reports(article: Article, judge: Judge | None = None) -> list[Report]:
    """A report for each incident of an article, in the order of first mention, and then its totals.

    An article with one incident gives it every sentence that is not about another. The judge is
    the bundled one unless another is given.
    """
    judge = judge or bundled_judge()
    passages = passages_of(article, separate_title(article))
    if _is_obituary(passages):
        return []
    statements = judge.statements(worth_judging(passages))
    real = [each for each in statements if each.chance_of("news", "earlier") >= LIKELY]
    totals = [each for each in statements if each.chance_of("total") >= LIKELY]
    threads = _worth_a_row(_threads([each for each in real if not _sums_up(each, totals)], judge))
    told = [*totals, *(each for thread in threads for each in thread.statements)]
    taken = {each.passage.index for each in told}
    news = [thread for thread in threads if thread.pastness < LIKELY]
    main = next(iter(news or threads), None)
    reports = []
    for thread in threads:
        is_whole = thread is main and len(news) < 2 and (bool(news) or _opens(thread))
        own = _with_details(thread, passages, taken, is_whole)
        kind = "news" if thread in news else "earlier"
        report = report_of(article, thread, own, passages, kind, judge)
        if kind == "news" and _is_long_past(report, thread):
            report = report_of(article, thread, own, passages, "earlier", judge)
        reports.append(replace(report, main=thread is main and (bool(news) or is_whole)))
    chief = next((report for report in reports if report.main), None)
    reports = [report for report in reports if report.main or _is_credible(report, chief)]
    for total in totals:
        report = report_of(article, Thread([total], [1.0]), [total.passage], [], "total", judge)
        if _has_toll(report) and not any(_repeats(report, other) for other in reports):
            reports.append(report)
    return reports


def _sums_up(statement: Statement, totals: Sequence[Statement]) -> bool:
    """A round-up's headline is too short to show that its toll is the total that the lead gives."""
    killed = statement.count_of("killed")
    is_headline = statement.in_round_up and statement.passage.rank == 0
    return bool(is_headline and killed) and any(
        each.count_of("killed") == killed for each in totals
    )


def _threads(statements: Sequence[Statement], judge: Judge) -> list[Thread]:
    threads: list[Thread] = []
    for statement in statements:
        others = [thread for thread in threads if not _stands_apart(statement, thread)]
        thread, chance = judge.thread_for(statement, others)
        if thread is None:
            thread, chance = Thread(is_new=chance), 1.0
            threads.append(thread)
        # Doubt of where a statement belongs matters only if another has given a toll.
        fit = chance if any(each.figures for each in thread.statements) else 1.0
        thread.add(statement, (fit * statement.chance_of("news", "earlier")) ** 0.5)
        if len(threads) > MAX_INCIDENTS:
            raise InputError(
                f"the article tells of more than {MAX_INCIDENTS} incidents, which is the "
                "limit: divide it, such as with --split-on"
            )
    return threads


def _stands_apart(statement: Statement, thread: Thread) -> bool:
    """Whether the article's layout shows it to be another incident, whatever its wording is like.

    That is so of two parted clauses, of a round-up's deaths on two days, of "Another bomb", and of
    a list's items under different towns.
    """
    passage, last = statement.passage, thread.statements[-1]
    if last.passage.index == passage.index:
        return True
    if statement.count_of("killed") and last.count_of("killed"):
        if statement.in_round_up and clearly_differ(passage.dates, last.passage.dates):
            return True
        if _is_another(passage.text.lower().split()):
            return True
    town = dateline_of(statement.passage.text)
    theirs = {dateline_of(each.passage.text) for each in thread.statements} - {None}
    return bool(town and theirs and town not in theirs)


def _is_another(words: list[str]) -> bool:
    return words[0] == "another" and bool(kinds_of(" ".join(words[1:3])))


def _is_obituary(passages: Sequence[Passage]) -> bool:
    """Whether it opens with a death of age or illness, and names nothing that could have killed."""
    opening = passages[:OPENING_PASSAGES]
    return any("natural" in each.cues for each in opening) and not any(map(_names_harm, opening))


def _names_harm(passage: Passage) -> bool:
    return bool(passage.kinds or "violent" in passage.cues or _HARM.search(passage.text))


def _worth_a_row(threads: list[Thread]) -> list[Thread]:
    """Those with a toll, and one without if it is plainly what the article is about."""
    return [
        thread
        for thread in threads
        if killed_in(thread).count is not None
        or injured_in(thread, 0).count is not None
        or (thread is threads[0] and _opens(thread) and _is_plain(thread))
    ]


def _is_plain(thread: Thread) -> bool:
    """A photo's caption has the place and day of news too, but no harm."""
    passages = [each.passage for each in thread.statements]
    return any(_names_harm(each) or each.may_state_toll for each in passages) and any(
        (each.passage.rank == 0 or each.passage.kinds or each.town)
        and each.chance_of("news", "earlier") >= CONVINCING
        for each in thread.statements
    )


def _opens(thread: Thread) -> bool:
    return thread.statements[0].passage.rank <= 2


def _with_details(
    thread: Thread, passages: Sequence[Passage], taken: set[int], is_whole: bool
) -> list[Passage]:
    """A thread's own passages, with those of no thread that go with them."""
    own = {each.passage.rank: each.passage for each in thread.statements}
    if is_whole:
        own |= {each.rank: each for each in passages if each.index not in taken}
    elif thread.pastness < LIKELY:
        for rank in list(own):
            for following in passages[rank + 1 : rank + 1 + DETAILS]:
                if following.index in taken:
                    break
                own[following.rank] = following
    return [own[rank] for rank in sorted(own)]


def _is_long_past(report: Report, thread: Thread) -> bool:
    """Whether it is dated long before its article, or is a trial or the like that gives no day."""
    period, published = period_of(report), report.article.date
    if report.date_from == "text":
        return bool(period and published and (published - period.last).days > NEWS_DAYS)
    return "long after" in thread.statements[0].passage.cues


def _has_toll(report: Report) -> bool:
    return bool(report.killed or report.injured)


def _is_credible(report: Report, main: Report | None) -> bool:
    """Whether an incident beside an article's main one has enough behind it for a row."""
    spared_all = report.kind == "news" and report.place and 0 in (report.killed, report.injured)
    may_be_main = main and report.kind == main.kind == "news" and not _differs(report, main)
    least = CONVINCING if may_be_main else CREDIBLE
    return (_has_toll(report) or bool(spared_all)) and report.chances["kind"] >= least


def _differs(report: Report, main: Report) -> bool:
    """Whether it names another place or day, or says that it is another incident."""
    has_own_day = report.date_from == "text" and report.date != main.date
    has_own_place = "place" in report.evidence and report.place != main.place
    return has_own_day or has_own_place or "turning" in cues_in(report.texts[0].lower())


def _repeats(total: Report, other: Report) -> bool:
    """A headline's "Bombs kill 19" is no total if the article's one incident killed 19."""
    if total.killed:
        return total.killed == other.killed
    return total.injured == other.injured
