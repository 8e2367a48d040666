"""An order of articles that follows from their content, so that the input's order breaks no tie."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, Self, TypeVar

from eventlib.documents import Article, Pick, title_field
from eventlib.news.records import Document, Event, LeftOutDay, Story

T = TypeVar("T")


def content_key(article: Article) -> tuple[Any, ...]:
    """The earliest first, and of one day the longest. An id decides only between exact twins."""
    return (
        article.date or date.max,
        -sum(map(len, article.sentences)),
        article.sentences,
        isinstance(article, Document) and bool(article.copy_of),
        article.source or "",
        title_field(article.fields) or "",
        len(article.id),  # So that item-9 comes before item-10.
        article.id,
    )


class Reordering:
    """Moves articles, and whatever points at their sentences, to another order."""

    def __init__(self, order: Sequence[int]) -> None:
        self._order = order
        self._places = sorted(range(len(order)), key=order.__getitem__)

    @classmethod
    def by_content(cls, articles: Sequence[Article], old: int = 0) -> Self:
        """The first ``old`` articles stay ahead of the rest."""
        places = range(len(articles))
        return cls(sorted(places, key=lambda at: (at >= old, content_key(articles[at]))))

    def inverse(self) -> "Reordering":
        return Reordering(self._places)

    def items(self, items: Sequence[T]) -> tuple[T, ...]:
        """For a list with an item for each article."""
        return tuple(items[at] for at in self._order)

    def pick(self, pick: Pick) -> Pick:
        return self._places[pick[0]], pick[1]

    def event(self, event: Event) -> Event:
        return replace(
            event,
            pick=self.pick(event.pick),
            mentions=tuple(sorted(map(self.pick, event.mentions))),
            follows=event.follows and self.pick(event.follows),
            alternatives=tuple(map(self.pick, event.alternatives)),
        )

    def left_out_day(self, day: LeftOutDay) -> LeftOutDay:
        return day._replace(pick=self.pick(day.pick))

    def story(self, story: Story) -> Story:
        return replace(
            story,
            documents=self.items(story.documents),
            summary=tuple(map(self.pick, story.summary)),
            events=tuple(map(self.event, story.events)),
            left_out_days=tuple(map(self.left_out_day, story.left_out_days)),
        )
