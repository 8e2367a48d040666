"""Sort an article's sentences into one thread for each incident.

The learned sentence grouping saw no round-ups in training, and by itself often splits an ordinary
report. So it has one voice among several: the place, day, hour, kind and toll that sentences state.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from eventlib.errors import InputError
from eventlib.news.dates import NamedDate, clearly_differ
from eventlib.news.incidents import cues
from eventlib.news.incidents.claims import Claim

MAX_INCIDENTS = 200
SIGNS_OF_ANOTHER = 3
"""So many signs open an incident. Another town, street or date is two, and any other sign one."""
RECENT_DAYS, RECENT_DAYS_IN_A_ROUND_UP = 1, 7
"""What happened longer than this before the article's first incident is background."""
_ANCHORS = 12
_CARRIES_ON = re.compile(
    r"\W*(?:he|she|it|they|his|her|their|that|those)\b|.*\b(?:in that|at the time)\b"
)
Events = Callable[[], Sequence[int]]
"""Gives each sentence's event by the learned grouping, which is slow and not always needed."""


@dataclass
class Thread:
    """The sentences of one incident. The ``anchors`` are the first that tell of its harm."""

    background: bool = False
    members: list[int] = field(default_factory=list)
    anchors: list[Claim] = field(default_factory=list)

    def add(self, claim: Claim) -> None:
        self.members.append(claim.index)
        if len(self.anchors) < _ANCHORS:
            self.anchors.append(claim)

    def states(self, part: str) -> set[Any]:
        """All that its anchors state of a part of a claim, such as "places"."""
        return set().union(*(getattr(anchor, part) for anchor in self.anchors))

    def contradicts(self, claim: Claim, part: str) -> bool:
        """Whether both state something of a part, and share nothing."""
        stated = getattr(claim, part)
        return bool(stated and (own := self.states(part)) and own.isdisjoint(stated))

    @property
    def dates(self) -> list[NamedDate]:
        return [named for anchor in self.anchors for named in anchor.dates]

    @property
    def first_day(self) -> date | None:
        days = (named.period.first for named in self.dates if named.period)
        return min(days, default=self.anchors[0].published)

    @property
    def tolls(self) -> list[tuple[int, int]]:
        return [anchor.toll for anchor in self.anchors if anchor.toll]

    def repeats(self, claim: Claim) -> bool:
        """Whether the sentence has a toll of the thread's: its dead, or all who were hit."""
        if not (toll := claim.toll):
            return False
        return any(
            told == toll or 0 < toll[0] == told[0] or 1 < sum(toll) == sum(told)
            for told in self.tolls
        )

    def is_grouped_with(self, claim: Claim, events: Events) -> bool:
        event = events()[claim.index]
        return event > 0 and any(events()[anchor.index] == event for anchor in self.anchors)


def find_threads(claims: Sequence[Claim], events: Events, *, is_round_up: bool) -> list[Thread]:
    """The threads of the sentences that tell of harm. ``is_round_up`` if the opening says so."""
    threads: list[Thread] = []
    latest: Thread | None = None
    for claim in claims:
        if not claim.harm or cues.is_running_total(claim.lower):
            continue
        thread = _continued(claim, threads, latest, events, is_round_up) if latest else None
        if thread is None:
            thread = Thread(bool(threads) and _is_earlier(claim, threads[0], is_round_up))
            is_round_up |= bool(threads) and not thread.background
            threads.append(thread)
            if len(threads) > MAX_INCIDENTS:
                raise InputError(
                    f"the article tells of more than {MAX_INCIDENTS} incidents, which is the "
                    "limit: divide it, such as with --split-on"
                )
        thread.add(claim)
        latest = thread
    return threads


def add_details(claims: Sequence[Claim], threads: Sequence[Thread], events: Events) -> None:
    """Give the threads of a round-up the sentences that tell no harm, but go with one that does."""
    thread_of = {index: thread for thread in threads for index in thread.members}
    for claim in claims:
        if claim.harm:
            continue
        before = thread_of.get(claim.index - 1)
        if before and (not before.background or _CARRIES_ON.match(claim.lower)):
            before.members.append(claim.index)
            continue
        grouped = [thread for thread in threads if thread.is_grouped_with(claim, events)]
        begun = [each for each in grouped if each.members[0] < claim.index and not each.background]
        if begun:
            begun[-1].members.append(claim.index)
    for thread in threads:
        thread.members.sort()


def _continued(
    claim: Claim, threads: list[Thread], latest: Thread, events: Events, is_round_up: bool
) -> Thread | None:
    """The thread that a sentence goes on with, or None if it opens another."""

    def fits(thread: Thread) -> bool:
        return not (claim.is_news and _is_another(claim, thread, events, is_round_up))

    if latest.members[-1] == claim.index - 1 and _CARRIES_ON.match(claim.lower) and fits(latest):
        return latest
    current = latest
    if latest.background:
        current = next(thread for thread in reversed(threads) if not thread.background)
    recalled = [each for each in threads if each is not current and _recalls(claim, each)]
    if recalled and claim.places & current.states("places"):
        recalled = []
    return next(filter(fits, [*recalled, current]), None)


def _recalls(claim: Claim, thread: Thread) -> bool:
    """Whether a sentence names an earlier thread's town, as "the Basra bomb" does."""
    if thread.background and not thread.repeats(claim):
        return False
    towns = thread.states("places")
    return bool(claim.places & towns) or any(f" {town} " in claim.lower for town in towns)


def _is_another(claim: Claim, thread: Thread, events: Events, is_round_up: bool) -> bool:
    """Whether a sentence that tells an incident as news cannot be telling the thread's."""
    if cues.turns(claim.lower):
        return True
    if not (claim.toll or claim.kinds):
        return False
    is_repeated = thread.repeats(claim)
    has_own_toll = bool(claim.toll and thread.tolls) and not is_repeated
    if claim.looks_back:
        # A report of a trial looks back at its own incident.
        tells_the_past = any(anchor.looks_back for anchor in thread.anchors)
        is_trial = cues.tells_aftermath(thread.anchors[0].lower)
        if not (tells_the_past or is_trial) and claim.toll:
            return bool(thread.tolls) and (not is_repeated or thread.contradicts(claim, "places"))
    if cues.tells_aftermath(claim.lower) and not (claim.is_listed or claim.opens_with_place):
        return False
    # An article's own dateline may follow its caption or subheading.
    first = thread.anchors[0]
    is_item = claim.is_listed and (first.is_listed or claim.index > first.index + 1)
    is_announced = cues.may_turn(claim.lower) or claim.opens_with_place
    is_elsewhere = thread.contradicts(claim, "places") or thread.contradicts(claim, "streets")
    is_other_kind = thread.contradicts(claim, "kinds")
    signs = sum(
        (
            2 if is_elsewhere else thread.contradicts(claim, "localities"),
            has_own_toll and cues.names_another(claim.lower),
            clearly_differ(claim.dates, thread.dates),
            clearly_differ(claim.dates, thread.dates, slack=1),
            thread.contradicts(claim, "hours"),
            is_other_kind,
            is_announced,
            is_item,
            is_round_up,
            has_own_toll,
        )
    )
    is_expected = is_round_up or is_item or is_announced
    if not is_expected and (not claim.toll or is_repeated and not is_other_kind):
        signs -= 1
    if signs == SIGNS_OF_ANOTHER - 1:
        return events()[claim.index] > 0 and _is_grouped_apart(claim, thread, events)
    return signs >= SIGNS_OF_ANOTHER


def _is_grouped_apart(claim: Claim, thread: Thread, events: Events) -> bool:
    is_an_event = any(events()[anchor.index] for anchor in thread.anchors)
    return is_an_event and not thread.is_grouped_with(claim, events)


def _is_earlier(claim: Claim, main: Thread, is_round_up: bool) -> bool:
    recent = RECENT_DAYS_IN_A_ROUND_UP if is_round_up or claim.is_listed else RECENT_DAYS
    return claim.looks_back or claim.days_before(main.first_day) > recent
