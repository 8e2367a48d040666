"""Users' own articles and extracts: read from files, standard input or Python objects."""

from collections.abc import Iterator
from typing import Any, Unpack

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.news.read.entries import Entry, Fault
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.options import shows_reading_options

__all__ = ["read_articles", "read_extracts"]


@shows_reading_options
def read_articles(source: Source, **reading: Unpack[Reading]) -> Iterator[Article]:
    """The articles in ``source``, one at a time. A bad record raises InputError.

    >>> next(read_articles(["The dam fell. Two died."])).sentences
    ('The dam fell.', 'Two died.')
    """
    return map(_made, Inputs(source, **reading).entries("article"))


@shows_reading_options
def read_extracts(source: Source, **reading: Unpack[Reading]) -> Iterator[Extract]:
    """The extracts in ``source``, one at a time. A bad record raises InputError."""
    return map(_made, Inputs(source, **reading).entries("extract"))


def _made(entry: Entry | Fault) -> Any:
    if isinstance(outcome := entry.apply(), Fault):
        raise InputError(outcome.message)
    return outcome
