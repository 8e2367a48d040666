"""Find the incidents that one article tells of.

The sentence grouping says which sentences go together. It was not trained on round-ups, so what a
sentence states overrules it: another place, another day, or "in a separate attack" opens an
incident, and two groups that nothing tells apart are one.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from eventlib.counting import cues
from eventlib.counting.days import past_dates
from eventlib.counting.places import places_in
from eventlib.counting.reports import Report, read_report, title_of
from eventlib.counting.tolls import read_tolls
from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.stories.furniture import headline, reporting_sentences
from eventlib.text.accents import composed
from eventlib.text.dating import NamedDate, clearly_differ

Grouper = Callable[[Article], Sequence[int]]
"""From an article to each sentence's event, 0 for none."""

OPENING = 3
"""An article is chiefly about what its headline and this many sentences tell."""
MAX_INCIDENTS = 200
RECENT_DAYS = 7
"""What is this much older than the article's main incident is background, however it is told."""
_LIST_ITEM = re.compile(r"\s*(?:[-*•–—]\s|\W{0,2}[A-Z][A-Z' -]{2,30} ?(?:[-–—:]|--) ?[A-Z\d])")
_CARRIES_ON = re.compile(
    r"\W*(?:he|she|it|they|his|her|their|that|those)\b|.*\b(?:in that|at the time)\b"
)


@dataclass
class _Sentence:
    """What a sentence states. Each part is read only if it is asked for."""

    index: int
    text: str
    published: date | None

    @cached_property
    def lower(self) -> str:
        return " ".join(self.text.lower().split())

    @cached_property
    def harm(self) -> int:
        return cues.harm_signs(self.lower)

    @cached_property
    def toll(self) -> tuple[int | None, int | None] | None:
        tolls = read_tolls([self.text])
        killed, injured = (toll.count if toll else None for toll in (tolls.killed, tolls.injured))
        return None if killed is None and injured is None else (killed, injured)

    @cached_property
    def places(self) -> set[str]:
        return {place.casefold() for place in places_in(self.text)}

    @cached_property
    def dates(self) -> list[NamedDate]:
        found = past_dates(self.text, self.published)
        return [named for named in found if named.role != "report"]

    @cached_property
    def kinds(self) -> set[str]:
        return cues.kinds_of(self.lower)

    @cached_property
    def is_news(self) -> bool:
        """Whether it tells an incident as if the reader had not yet heard of it."""
        if not self.harm or cues.is_running_total(self.lower):
            return False
        return cues.turns(self.lower) or cues.introduces(self.lower)


@dataclass
class _Thread:
    """The sentences of one incident so far. The ``anchors`` are those that tell of the harm."""

    anchors: list[_Sentence]
    background: bool = False
    members: list[int] = field(default_factory=list)

    @property
    def places(self) -> set[str]:
        return set().union(*(sentence.places for sentence in self.anchors))

    @property
    def kinds(self) -> set[str]:
        return set().union(*(sentence.kinds for sentence in self.anchors))

    @property
    def dates(self) -> list[NamedDate]:
        return [named for sentence in self.anchors for named in sentence.dates]

    def has_toll_of(self, sentence: _Sentence) -> bool:
        """Whether the sentence repeats a toll that has been given."""
        return any(_same_toll(anchor, sentence) for anchor in self.anchors)


def find_reports(article: Article, group: Grouper) -> list[Report]:
    """A report for each incident of an article, in the order of first mention."""
    sentences = _readable(article)
    title = _Sentence(-1, composed(title_of(article) or ""), article.date)
    if not _tells_harm([title, *sentences]):
        return []
    body = [sentence for sentence in sentences if not _is_overview(sentence, sentences, article)]
    threads = _threads(body, article, group)
    current = [thread for thread in threads if not thread.background]
    is_round_up = len(current) > 1
    if not is_round_up:
        elsewhere = {index for thread in threads if thread.background for index in thread.members}
        rest = [sentence for sentence in sentences if sentence.index not in elsewhere]
        threads = [thread for thread in threads if thread.background]
        if _tells_harm([title, *rest]):
            is_aside = _is_in_passing(title, rest)
            members = [s.index for s in rest if s.harm or not is_aside]
            threads.insert(0, _Thread([], is_aside, members))
    main = next((thread for thread in threads if not thread.background), None)
    return [
        read_report(
            article,
            thread.members,
            main=thread is main,
            background=thread.background,
            headline=thread is main and not is_round_up,
        )
        for thread in threads
    ]


def _readable(article: Article) -> list[_Sentence]:
    """The reporting sentences, with the headline and a list's items, which have no full stop."""
    kept = set(reporting_sentences(article.sentences))
    kept.update(index for index, text in enumerate(article.sentences) if _LIST_ITEM.match(text))
    if len(article.sentences) == 1 or headline(article.sentences):
        kept.add(0)
    return [_Sentence(i, composed(article.sentences[i]), article.date) for i in sorted(kept)]


def _tells_harm(sentences: Sequence[_Sentence]) -> bool:
    """One word such as "attack" or "shot" is not enough, unless there is little else."""
    harmful = [sentence for sentence in sentences if sentence.harm]
    if any(sentence.harm > 1 for sentence in harmful):
        return True
    if any(sentence.toll for sentence in harmful):
        return True
    is_brief = len(sentences) <= OPENING
    with_kind = sum(bool(sentence.kinds) for sentence in harmful)
    return with_kind > 1 or bool(harmful and is_brief and (with_kind or harmful[0].is_news))


def _is_overview(sentence: _Sentence, sentences: list[_Sentence], article: Article) -> bool:
    """Whether its figures may add up those of the other sentences."""
    has_headline = headline(article.sentences) is not None
    if has_headline and sentence.index == 0:
        return True
    if not sentence.harm:
        return False
    is_lead = any(sentence is first for first in sentences[: 1 + has_headline])
    return cues.sums_up(sentence.lower) or is_lead and cues.names_several(sentence.lower)


def _is_in_passing(title: _Sentence, sentences: list[_Sentence]) -> bool:
    """Whether an article on something else recalls an old incident."""
    if title.harm or any(sentence.harm for sentence in sentences[:1]):
        return False
    first = next(sentence for sentence in sentences if sentence.harm)
    is_old = cues.looks_back(first.lower) or _days_before(first, first.published) > RECENT_DAYS
    return is_old and sum(sentence.harm > 0 for sentence in sentences) <= 2


def _threads(body: list[_Sentence], article: Article, group: Grouper) -> list[_Thread]:
    harmful = [sentence for sentence in body if sentence.harm]
    if not any(sentence.is_news for sentence in harmful[1:]):
        return []  # Nothing could open a second incident.
    events = group(article)
    threads: list[_Thread] = []
    thread_of: dict[int, _Thread] = {}
    for sentence in body:
        if cues.is_running_total(sentence.lower) or not (threads or sentence.harm):
            continue
        fitting = [thread for thread in threads if not _is_another(sentence, thread, events)]
        if fitting:
            thread = _continued(sentence, fitting, thread_of, events)
        else:
            thread = _Thread([], bool(threads) and _is_earlier(sentence, threads[0]))
            threads.append(thread)
            if len(threads) > MAX_INCIDENTS:
                raise InputError(
                    f"article {article.id!r} tells of more than {MAX_INCIDENTS} incidents, which "
                    "is the limit: divide it, such as with --split-on"
                )
        if thread:
            thread_of[sentence.index] = thread
            thread.members.append(sentence.index)
            if sentence.harm:
                thread.anchors.append(sentence)
    return threads


def _is_another(sentence: _Sentence, thread: _Thread, events: Sequence[int]) -> bool:
    """Whether the sentence tells of an incident that cannot be the thread's."""
    if not sentence.is_news:
        return False
    if cues.turns(sentence.lower):
        return True
    if not sentence.toll:
        return False
    if cues.looks_back(sentence.lower) and not any(
        cues.looks_back(a.lower) for a in thread.anchors
    ):
        return True
    is_elsewhere = _disjoint(sentence.places, thread.places)
    is_other_day = clearly_differ(sentence.dates, thread.dates)
    is_other_kind = _disjoint(sentence.kinds, thread.kinds)
    is_grouped_apart = events[sentence.index] not in {0, *(events[a.index] for a in thread.anchors)}
    is_announced = cues.may_turn(sentence.lower) or _opens_with_place(sentence)
    has_own_toll = any(a.toll for a in thread.anchors) and not thread.has_toll_of(sentence)
    signs = 2 * is_elsewhere + 2 * is_other_day + is_other_kind + is_grouped_apart + is_announced
    return signs + has_own_toll >= 3


def _opens_with_place(sentence: _Sentence) -> bool:
    """As in "In Mosul, gunmen..." and a list's "MOSUL - Gunmen..."."""
    opening = re.match(r"\W*(?:in|near|(?:north|south|east|west)\w* of) [^,]+,", sentence.lower)
    is_placed = opening and any(place in opening[0] for place in sentence.places)
    return bool(is_placed or _LIST_ITEM.match(sentence.text))


def _continued(
    sentence: _Sentence,
    fitting: list[_Thread],
    thread_of: dict[int, _Thread],
    events: Sequence[int],
) -> _Thread | None:
    """The thread that a sentence goes on with, or None if it is about none."""
    before = thread_of.get(sentence.index - 1)
    follows_harm = before is not None and before.anchors[-1].index == sentence.index - 1
    if not (sentence.harm or events[sentence.index] or follows_harm):
        return None
    if len(fitting) == 1:
        return fitting[0]
    latest = next(reversed(thread_of.values()))

    def fit(thread: _Thread) -> tuple[bool, ...]:
        is_grouped = events[sentence.index] in {events[a.index] for a in thread.anchors} - {0}
        carries_on = thread is before and bool(_CARRIES_ON.match(sentence.lower))
        return (
            carries_on,
            bool(sentence.places & thread.places),
            not thread.background,
            not _disjoint(sentence.kinds, thread.kinds),
            thread is before,
            is_grouped,
            thread is latest,
        )

    return max(fitting, key=fit)


def _is_earlier(sentence: _Sentence, main: _Thread) -> bool:
    if cues.looks_back(sentence.lower) or any(named.is_long_ago for named in sentence.dates):
        return True
    days = [named.period.first for named in main.dates if named.period]
    return _days_before(sentence, min(days, default=sentence.published)) > RECENT_DAYS


def _days_before(sentence: _Sentence, day: date | None) -> int:
    ends = [named.period.last for named in sentence.dates if named.period]
    return (day - max(ends)).days if day and ends else 0


def _same_toll(one: _Sentence, other: _Sentence) -> bool:
    if not (one.toll and other.toll):
        return False
    return any(a is not None and a == b for a, b in zip(one.toll, other.toll, strict=True))


def _disjoint(one: set[str], other: set[str]) -> bool:
    """Whether both say something, and they share nothing."""
    return bool(one and other) and one.isdisjoint(other)
