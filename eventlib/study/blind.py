"""Call a user's method without showing it the answer, and check what it gives back."""

import operator
import random
import reprlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from eventlib.documents import Article, Extract, Pick
from eventlib.errors import InputError


def unlabelled(article: Article, name: str = "article") -> Article:
    """Only what a reader of the article would see. Ids and fields can hold labels or ranks."""
    return Article(
        name,
        article.sentences,
        date=article.date,
        source=article.source,
        text=article.text,
        offsets=article.offsets,
    )


def blind_order(
    name: str, order: Callable[[Extract], Iterable[Pick]], extract: Extract, seed: int
) -> list[Pick]:
    """The method's order of ``extract``, whose documents and picks it gets shuffled.

    Both are first sorted by content, so that nothing of the given order survives the shuffle.
    """
    generator = random.Random(f"{seed} {extract.id}")
    bare = [unlabelled(document) for document in extract.documents]
    origin = sorted(range(len(bare)), key=lambda index: repr(bare[index]))
    generator.shuffle(origin)
    picks = sorted((origin.index(document), place) for document, place in extract.picks)
    generator.shuffle(picks)
    documents = tuple(replace(bare[old], id=f"article-{new}") for new, old in enumerate(origin))

    with _blame(name, f"extract {extract.id!r}") as refuse:
        result = _listed(order(Extract("extract", documents, tuple(picks))), refuse)
        try:
            ordered = [(operator.index(d), operator.index(place)) for d, place in result]
        except (TypeError, ValueError):
            raise refuse(f"gave {reprlib.repr(result)}, not (document, sentence) pairs") from None
        missing, extra = Counter(picks) - Counter(ordered), Counter(ordered) - Counter(picks)
        if missing or extra:
            fault = f"lacks {min(missing)}" if missing else f"has {min(extra)} once too often"
            raise refuse(f"gave no permutation of the {len(picks)} picks: its result {fault}")
    return [(origin[document], place) for document, place in ordered]


def blind_clusterer(
    name: str, fit: Callable[[list[Article]], Any], training: Sequence[Article]
) -> Callable[[Article], list[int]]:
    """The method as fitted on ``training``. It gets every other article without its labels."""
    with _blame(name, "the training articles") as refuse:
        if not callable(group := fit(list(training))):
            raise refuse(f"gave {reprlib.repr(group)}, not a function from an article to events")

    def checked(article: Article) -> list[int]:
        with _blame(name, f"article {article.id!r}") as refuse:
            events = _listed(group(unlabelled(article)), refuse)
            if len(events) != len(article.sentences):
                raise refuse(f"gave {len(events)} events for {len(article.sentences)} sentences")
            for event in events:
                if not hasattr(event, "__index__") or event < 0:
                    raise refuse(f"gave the event {event!r}: count from 1, with 0 for none")
        return list(map(int, events))

    return checked


def _listed(result: Any, refuse: Callable[[str], InputError]) -> list[Any]:
    if not isinstance(result, Iterable) or isinstance(result, str | Set | Mapping):
        raise refuse(f"gave {reprlib.repr(result)}, not a list")
    return list(result)


@contextmanager
def _blame(name: str, case: str) -> Iterator[Callable[[str], InputError]]:
    """Yields a maker of refusals. The method's own errors keep their traceback, and gain a note."""
    where = f"method {name!r}, on {case},"
    try:
        yield lambda fault: InputError(f"{where} {fault}")
    except Exception as error:
        if where not in str(error):
            error.add_note(f"The {where} raised this.")
        raise
