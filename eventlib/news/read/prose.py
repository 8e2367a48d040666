"""Tell an article's words from labels and names, by their look alone."""

import re
from typing import Any

_SMALL_WORD = re.compile(r"(?<!\S)[a-z]+(?![\w/:@])")
_SENTENCE_END = re.compile(r"[\w)%][.!?…][\"'”’)]*(?:[\s<]|$)")
_FEWEST_SMALL_WORDS = 3
_REACH = 2000


def is_prose(value: Any) -> bool:
    """Whether it holds a sentence.

    >>> [is_prose(text) for text in ("Pubs shut their doors.", "Post & Sons, Inc.", "In the way")]
    [True, False, False]
    """
    if not isinstance(value, str) or not _SENTENCE_END.search(value):
        return False
    return len(_SMALL_WORD.findall(value[:_REACH])) >= _FEWEST_SMALL_WORDS
