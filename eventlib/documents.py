"""The two records that everything else reads: an article and an extract."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from eventlib.errors import InputError

Pick = tuple[int, int]
"""A sentence of an extract: the index of its document, then its index there, both from 0."""


def title_field(fields: Mapping[str, Any]) -> str | None:
    """The title among an article's fields. A user's column keeps its spelling.

    >>> title_field({"Headline": " Mill shuts ", "title": None})
    'Mill shuts'
    """
    for name, value in fields.items():
        if name.casefold() in ("title", "headline") and isinstance(value, str) and value.strip():
            return value.strip()
    return None


@dataclass(frozen=True)
class Article:
    """One article, split into sentences.

    ``events`` gives each sentence's event, 0 for none, and ``extra_events`` any further events
    that it mentions. Articles of one ``topic`` (an incident or story) are never split between
    training and test. ``offsets`` locate the sentences in ``text``, where there is one.
    ``fields`` holds whatever else the record had, to be written back unchanged.
    """

    id: str
    sentences: tuple[str, ...]
    events: tuple[int, ...] | None = None
    date: datetime.date | None = None
    source: str | None = None
    topic: str | None = None
    extra_events: tuple[tuple[int, ...], ...] | None = None
    text: str | None = None
    offsets: tuple[tuple[int, int], ...] | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        for name in ("events", "extra_events", "offsets"):
            values = getattr(self, name)
            if values is not None and len(values) != len(self.sentences):
                raise InputError(
                    f"article {self.id!r} has {len(self.sentences)} sentences "
                    f"but {len(values)} entries in {name!r}"
                )

    @property
    def group(self) -> str:
        """The unit of splitting and resampling: the topic, or else the article itself."""
        return self.topic or self.id

    @property
    def gold(self) -> tuple[int, ...]:
        """``events``, for code that cannot do without them."""
        if self.events is None:
            raise InputError(f"article {self.id!r} has no 'events' labels")
        return self.events


@dataclass(frozen=True)
class Extract:
    """Sentences picked from several articles. A corpus lists ``picks`` in the reference order."""

    id: str
    documents: tuple[Article, ...]
    picks: tuple[Pick, ...]
    topic: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        for document, sentence in self.picks:
            if not (
                0 <= document < len(self.documents)
                and 0 <= sentence < len(self.documents[document].sentences)
            ):
                raise InputError(
                    f"extract {self.id!r} names sentence [{document}, {sentence}], "
                    "which its documents do not have (both count from 0)"
                )

    @property
    def group(self) -> str:
        """The unit of splitting and resampling: the topic, or else the extract itself."""
        return self.topic or self.id

    def sentence(self, pick: Pick) -> str:
        return self.documents[pick[0]].sentences[pick[1]]
