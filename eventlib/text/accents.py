"""An accent may be typed as part of its letter or after it. Methods must see no difference."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from eventlib.documents import Article


def composed(text: str) -> str:
    """The text with each accent joined to its letter. Text from a PDF often has them apart."""
    return unicodedata.normalize("NFC", text)


def composed_articles(articles: Iterable[Article]) -> tuple[Article, ...]:
    """Copies for a method to read. What is written back should be the user's own text.

    >>> composed_articles([Article("a", ("Rene\\u0301e left.",))])[0].sentences
    ('Renée left.',)
    """
    return tuple(replace(a, sentences=tuple(map(composed, a.sentences))) for a in articles)
