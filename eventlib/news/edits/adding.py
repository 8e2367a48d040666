"""What updates of stories and of incidents share: which articles are new, and what is said."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from eventlib.documents import Article
from eventlib.news.messages import counted, log
from eventlib.news.records import Document, Editable
from eventlib.news.workbook_record import text_digest

T = TypeVar("T")


class KnownArticles:
    """Lets each article in once.

    An id alone does not make two articles the same, since items are often numbered after their
    file, and tomorrow's file has today's name. The same text in another outlet is a near copy.
    """

    def __init__(self, articles: Iterable[Article], removed: set[str]) -> None:
        self.given_twice = 0
        self._removed = removed
        self._by_id: dict[str, list[Article]] = {}
        self._printings: set[tuple[Any, ...]] = set()
        self._revised: list[str] = []
        self._renamed: list[str] = []
        for article in articles:
            self._note(article)

    def admitted(self, given: Iterable[tuple[Article, T]]) -> Iterator[tuple[Article, T]]:
        """The new articles, each with what a task has found in it."""
        for article, findings in given:
            if new := self._admit(article):
                yield new, findings

    def _admit(self, article: Article) -> Article | None:
        """The article, marked as new and with an id of its own, or None if it is known."""
        text = text_digest(article.sentences)
        namesakes = self._by_id.get(article.id, [])
        is_same = text in self._removed or bool(text) and _printing(article) in self._printings
        is_same = is_same or any(text == text_digest(each.sentences) for each in namesakes)
        is_revised = not is_same and any(_is_version(article, each) for each in namesakes)
        if is_revised:
            self._revised.append(article.id)
        if is_same or is_revised:
            self.given_twice += 1
            return None
        fields = dict(article.fields)
        if namesakes:
            names = (f"{article.id}-{number}" for number in count(2))
            article = replace(article, id=next(name for name in names if name not in self._by_id))
            self._renamed.append(article.id)
            fields.pop("id", None)
        self._note(article)
        return replace(Document.of(article), fields=fields, is_new=True)

    def tell(self, kept: dict[str, int], added: dict[str, int]) -> None:
        """One line for the update, after any on articles whose ids were in use."""
        if self._revised:
            log.warning(
                f"{counted(len(self._revised), 'article')}, such as {self._revised[0]!r}, came "
                "again with some other sentences; the version that was there is kept, and to add "
                "the other, give it an id of its own"
            )
        if self._renamed:
            log.warning(
                f"{counted(len(self._renamed), 'new article')} had the id of another, and got one "
                f"such as {self._renamed[0]!r}"
            )
        line = f"kept {_listed(kept)}; added {_listed(added)}"
        if self.given_twice:
            line += f"; passed over {counted(self.given_twice, 'article')} given before"
        log.warning(line)

    def _note(self, article: Article) -> None:
        self._by_id.setdefault(article.id, []).append(article)
        self._printings.add(_printing(article))


def not_new(article: Article) -> Document:
    """Only the last update's additions are marked."""
    return replace(Document.of(article), is_new=False)


def count_corrections(parts: Iterable[Editable]) -> int:
    return sum(len(part.edited) + len(part.notes) for part in parts)


def _printing(article: Article) -> tuple[Any, ...]:
    return text_digest(article.sentences), article.source, article.date


def _is_version(one: Article, other: Article) -> bool:
    """Whether most of the shorter one's words are in sentences that both have."""
    shared = set(one.sentences).intersection(other.sentences)
    return 2 * _length(shared) > min(_length(one.sentences), _length(other.sentences))


def _length(sentences: Iterable[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)


def _listed(numbers: dict[str, int]) -> str:
    """
    >>> _listed({"story": 2, "event": 40, "correction": 1})
    '2 stories, 40 events and 1 correction'
    """
    *first, last = (counted(number, noun) for noun, number in numbers.items())
    return f"{', '.join(first)} and {last}"
