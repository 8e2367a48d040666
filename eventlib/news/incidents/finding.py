"""Find the incidents that one article tells of, and read its report of each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from eventlib.documents import Article
from eventlib.news.incidents import cues
from eventlib.news.incidents.claims import BULLET, Claim
from eventlib.news.incidents.places import places_in
from eventlib.news.incidents.reports import read_report
from eventlib.news.incidents.threads import (
    RECENT_DAYS_IN_A_ROUND_UP,
    Thread,
    add_details,
    find_threads,
)
from eventlib.news.records import Report, separate_title
from eventlib.news.stories.boilerplate import FEWEST_WORDS, headline, reporting_sentences
from eventlib.text.accents import composed

Grouper = Callable[[Article], Sequence[int]]
"""From an article to each sentence's event, 0 for none."""

OPENING = 3
"""An article is chiefly about what its headline and this many sentences tell."""
_PLACE_FIRST = re.compile(r"\W{0,2}[A-Z][A-Z'. -]{2,30}(?:, [\w. ]+)?(?:\([^)]*\) ?)?[-–—:]")


def find_reports(article: Article, group: Grouper) -> list[Report]:
    """A report for each incident of an article, in the order of first mention.

    An article with one incident gives it every sentence that is not about an earlier one. In a
    round-up, the headline and any sentence that adds up the incidents belong to none.
    """
    claims = _readable(article)
    title = Claim(-1, composed(separate_title(article) or ""), article.date)
    if not _tells_harm(title, claims):
        return []
    if claims and claims[0].index == 0 and headline(article.sentences) and not claims[0].is_listed:
        top, body = claims[0], claims[1:]
    else:
        top, body = title, claims
    overviews = _overviews(body)
    body = [claim for claim in body if claim.index not in overviews]
    events = cache(partial(group, article))
    threads = find_threads(body, events, is_round_up=bool(overviews) or cues.sums_up(top.lower))
    is_round_up = sum(not thread.background for thread in threads) > 1
    if is_round_up:
        add_details(body, threads, events)
    else:
        earlier = [thread for thread in threads if thread.background]
        threads = [_whole(title, claims, earlier), *earlier]
    main = None if threads[0].background else threads[0]
    reports = [
        read_report(
            article,
            thread.members,
            main=thread is main,
            background=thread.background,
            headline=thread is main and not is_round_up,
        )
        for thread in threads
    ]
    if is_round_up and overviews:
        return _placed_by(article, min(overviews), reports)
    return reports


def _placed_by(article: Article, overview: int, reports: list[Report]) -> list[Report]:
    """Under "Six died in weekend shootings in Toledo", an item that names no town is there."""
    towns = places_in(composed(article.sentences[overview]))
    if len(towns) != 1:
        return reports
    return [
        report
        if report.background or "place" in report.evidence
        else replace(
            report,
            place=towns[0],
            place_from="text",
            evidence={**report.evidence, "place": overview},
        )
        for report in reports
    ]


def _readable(article: Article) -> list[Claim]:
    """The reporting sentences, with the headline, a list's items and such as "Nobody was hurt."."""
    kept = set(reporting_sentences(article.sentences))
    for index, text in enumerate(article.sentences):
        is_terse = len(text.split()) < FEWEST_WORDS and text.endswith(".")
        if is_terse or BULLET.match(text) or _PLACE_FIRST.match(text):
            kept.add(index)
    if len(article.sentences) == 1 or headline(article.sentences):
        kept.add(0)
    return [Claim(i, composed(article.sentences[i]), article.date) for i in sorted(kept)]


def _tells_harm(title: Claim, claims: Sequence[Claim]) -> bool:
    """A word such as "attack" or "dead" is not enough, least of all in sport or an obituary."""
    everything = [title, *claims]
    opening = " ".join(claim.lower for claim in everything[: 2 * OPENING])
    if cues.tells_natural_death(opening):
        return any(claim.harm and cues.is_plainly_violent(claim.lower) for claim in everything)
    if cues.is_sport_or_trade(opening):
        harmful = (claim for claim in everything if claim.harm)
        return any(claim.killed or claim.harm > 1 and claim.toll for claim in harmful)
    plain = 0
    for rank, claim in enumerate(everything):
        if not claim.harm:
            continue
        plain += cues.is_plainly_violent(claim.lower)
        if claim.harm > 1 or plain >= (1 if rank <= OPENING else 2):
            return True
        if claim.toll and not (claim.toll == (1, 0) and cues.may_be_natural(opening)):
            return True
    return False


def _overviews(body: Sequence[Claim]) -> set[int]:
    """The places of the sentences whose figures add up those of the others."""
    harmful = [claim for claim in body if claim.harm]
    found = {claim.index for claim in harmful if cues.sums_up(claim.lower)}
    if not harmful or harmful[0].index in found:
        return found
    lead = harmful[0]
    has_two_scenes = " while " in lead.lower or cues.turns(lead.lower)
    if cues.names_several(lead.lower) or has_two_scenes and len(lead.places) > 1:
        parts = [claim.killed for claim in harmful[1:] if claim.is_news and claim.toll]
        if len(parts) > 1 and 2 * sum(parts) >= lead.killed:
            found.add(lead.index)
    return found


def _whole(title: Claim, claims: Sequence[Claim], earlier: Sequence[Thread]) -> Thread:
    """The one incident of an article, unless it is on something else and only recalls one."""
    taken = {index for thread in earlier for index in thread.members}
    rest = [claim for claim in claims if claim.index not in taken]
    harmful = [claim for claim in rest if claim.harm]
    if not title.harm and 0 < len(harmful) <= 2 and harmful[0] is not rest[0]:
        first = harmful[0]
        if first.looks_back or first.days_before(first.published) > RECENT_DAYS_IN_A_ROUND_UP:
            return Thread(True, [claim.index for claim in harmful])
    return Thread(False, [claim.index for claim in rest])
