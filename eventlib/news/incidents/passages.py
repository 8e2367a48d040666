"""The sentences of an article that may report something, and those that the judge reads closely."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from eventlib.documents import Article
from eventlib.news.dates import NamedDate, named_dates
from eventlib.news.incidents.casualties import casualties_in, marked
from eventlib.news.incidents.cues import cues_in, kinds_of
from eventlib.news.stories.boilerplate import FEWEST_WORDS, headline, reporting_sentences
from eventlib.text.accents import composed
from eventlib.text.terms import STOP_WORDS

TITLE_INDEX = -1
OPENING, EARLY = 2, 6
_ITEM = re.compile(r"\s*[-*•–—]\s|\W{0,2}[A-Z][A-Z'. -]{2,30}(?:, [\w. ]+)?(?:\([^)]*\) ?)?[-–—:]")
_WORD = re.compile(r"\d+(?:[,.:]\d+)*|[^\W\d_]+|[,;:\"“(]")
HARM_WORD = re.compile(
    r"\b(?:kill|dead\b|death|die[ds]?\b|murder|fatal|injur|wound|hurt|casualt|bod(?:y|ies)|toll"
    r"|li(?:fe|ves)\b|victim|drown|massacre|slain|shot\b|hospital|perish|crushed|burn[et])\w*",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Passage:
    """A sentence, a clause of one, or the title. Each part is worked out only when it is asked for.

    ``index`` is the sentence's place in its article, and ``rank`` its place among the passages.
    """

    index: int
    rank: int
    text: str
    published: date | None

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @cached_property
    def kinds(self) -> set[str]:
        return kinds_of(self.text.lower())

    @cached_property
    def dates(self) -> list[NamedDate]:
        """The dates that could be an incident's. "In 2024", written in 2024, says nothing."""
        return [each for each in named_dates(self.text, self.published) if self._is_past(each)]

    @cached_property
    def may_state_toll(self) -> bool:
        return bool(casualties_in(self.text)) or self.has_figure

    @cached_property
    def has_figure(self) -> bool:
        """Whether it has a word of harm, and a number that is no age, hour or date."""
        return bool(HARM_WORD.search(self.text)) and any(map(str.isdecimal, marked(self.text)[1]))

    @cached_property
    def cues(self) -> list[str]:
        return cues_in(self.text.lower())

    @cached_property
    def telling_words(self) -> set[str]:
        return {word for word in self.words if len(word) > 3 and word not in STOP_WORDS}

    def likeness(self, other: "Passage") -> float:
        """The cosine of the two sets of words."""
        own, theirs = self.telling_words, other.telling_words
        return len(own & theirs) / ((len(own) * len(theirs)) ** 0.5 or 1)

    def age_of(self, named: NamedDate) -> str:
        """How long before the article a date is, in steps that widen."""
        if not (named.period and self.published):
            return "long ago" if named.is_long_ago else "weekday" if named.weekday else "unknown"
        days = (self.published - named.period.last).days
        step = next((most for most in (0, 1, 3, 7, 14, 60, 400) if days <= most), "more")
        return f"{step} days" if named.period.is_day else f"{step} days, vague"

    def _is_past(self, named: NamedDate) -> bool:
        period = named.period
        if period is None or self.published is None:
            return not named.is_ahead
        return period.first <= self.published if period.is_day else period.last < self.published


def words_of(text: str) -> list[str]:
    """Lower-case words cut to their first six letters, with one word for all figures.

    >>> words_of("Bombings killed 1,200, he said.")
    ['bombin', 'killed', '#', ',', 'he', 'said']
    """
    return ["#" if word[0].isdigit() else word[:6] for word in _WORD.findall(text.lower())]


def passages_of(article: Article, title: str | None) -> list[Passage]:
    """The title, the reporting sentences, a list's items and such as "Nobody was hurt."."""
    kept = set(reporting_sentences(article.sentences))
    for index, text in enumerate(article.sentences):
        if len(text.split()) < FEWEST_WORDS and text.endswith(".") or _ITEM.match(text):
            kept.add(index)
    if len(article.sentences) == 1 or article.sentences and headline(article.sentences):
        kept.add(0)
    return passages_at(article, sorted(kept), title)


def passages_at(article: Article, indices: list[int], title: str | None) -> list[Passage]:
    texts = [(TITLE_INDEX, title)] if title else []
    texts += [(index, article.sentences[index]) for index in indices]
    return [
        Passage(index, rank, " ".join(composed(text).split()), article.date)
        for rank, (index, text) in enumerate(texts)
    ]


def worth_judging(passages: list[Passage]) -> list[Passage]:
    """The opening, whatever may state a toll, and what brings up an incident just before one.

    The other sentences only give places and days.
    """
    opening = OPENING + any(each.index == TITLE_INDEX for each in passages[:1])
    stating = {each.rank for each in passages if _states_much(each)}
    return [
        each
        for each in passages
        if each.rank < opening
        or each.rank in stating
        or each.rank + 1 in stating
        and _leads_in(each)
    ]


def _states_much(passage: Passage) -> bool:
    """Late in an article, one person who was shot or treated is nearly always known already."""
    if passage.rank < EARLY or passage.has_figure:
        return passage.may_state_toll
    stated = casualties_in(passage.text)
    return any(each.count != 1 or each.harm in ("killed", "injured") for each in stated)


def _leads_in(passage: Passage) -> bool:
    return bool(passage.kinds) and "referring" not in passage.cues
