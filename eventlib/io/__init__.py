"""Users' own articles and extracts: read from files, standard input or objects, and written."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.io.reading.inputs import Inputs, Source
from eventlib.io.reading.parsing import parse_article, parse_extract
from eventlib.io.records import Entry, Fault, Record

__all__ = ["read_articles", "read_extracts"]

T = TypeVar("T")


def read_articles(
    source: Source,
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
) -> Iterator[Article]:
    """The articles in ``source``, one at a time. A bad record raises InputError.

    >>> next(read_articles(["The dam fell. Two died."])).sentences
    ('The dam fell.', 'Two died.')
    """
    inputs = Inputs(source, input_format=input_format, encoding=encoding, date_order=date_order)
    return _parsed(inputs.entries("article"), parse_article)


def read_extracts(
    source: Source,
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
) -> Iterator[Extract]:
    """The extracts in ``source``, one at a time. A bad record raises InputError."""
    inputs = Inputs(source, input_format=input_format, encoding=encoding, date_order=date_order)
    return _parsed(inputs.entries("extract"), parse_extract)


def _parsed(entries: Iterator[Entry | Fault], parse: Callable[[Record], T]) -> Iterator[T]:
    for entry in entries:
        outcome = entry.apply(parse)
        if isinstance(outcome, Fault):
            raise InputError(outcome.message)
        yield outcome
