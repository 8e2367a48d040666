"""What updates of stories and of incidents share: which articles are new, and what is said."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import TypeVar

from eventlib.documents import Article
from eventlib.news.messages import counted, log
from eventlib.news.records import Document, Editable
from eventlib.news.workbook_record import fingerprints, text_digest

T = TypeVar("T")


class KnownArticles:
    """Lets each article in once. One that differs from all before it, however little, is added."""

    def __init__(self, articles: Iterable[Article], removed: set[str]) -> None:
        self._given_twice = 0
        self._fingerprints, self._ids = set(removed), set[str]()
        self._renamed: list[str] = []
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
        for article in articles:
            self._ids.add(article.id)
            self._fingerprints.update(fingerprints(article))

    def admitted(self, given: Iterable[tuple[Article, T]]) -> Iterator[tuple[Article, T]]:
        """The new articles, each with what a task has found in it."""
        for article, findings in given:
            if new := self._admit(article):
                yield new, findings

    def _admit(self, article: Article) -> Article | None:
        """The article, marked as new and with an id of its own, or None if it is known."""
        own = fingerprints(article)
        # Release 0.3.0 remembered a deleted article by its text alone.
        if not self._fingerprints.isdisjoint([*own, text_digest(article.sentences)]):
            self._given_twice += 1
            return None
        self._fingerprints.update(own)
        if article.id in self._ids:
            names = (f"{article.id}-{number}" for number in self._numbers[article.id])
            name = next(name for name in names if name not in self._ids)
            fields = {key: value for key, value in article.fields.items() if key != "id"}
            article = replace(article, id=name, fields=fields)
            self._renamed.append(name)
        self._ids.add(article.id)
        return replace(Document.of(article), is_new=True)

    def tell(self, kept: dict[str, int], added: dict[str, int]) -> None:
        """One line for the update, after any on articles whose ids were in use."""
        if self._renamed:
            log.warning(
                f"{counted(len(self._renamed), 'new article')} had the id of another, and got one "
                f"such as {self._renamed[0]!r}"
            )
        line = f"kept {_listed(kept)}; added {_listed(added)}"
        if self._given_twice:
            line += f"; passed over {counted(self._given_twice, 'article')} given before"
        log.warning(line)


def not_new(article: Article) -> Document:
    """Only the last update's additions are marked."""
    return replace(Document.of(article), is_new=False)


def count_corrections(parts: Iterable[Editable]) -> int:
    return sum(len(part.edited) + len(part.notes) for part in parts)


def _listed(numbers: dict[str, int]) -> str:
    """
    >>> _listed({"story": 2, "event": 40, "correction": 1})
    '2 stories, 40 events and 1 correction'
    """
    *first, last = (counted(number, noun) for noun, number in numbers.items())
    return f"{', '.join(first)} and {last}"
