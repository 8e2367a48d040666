"""The notices for the user, and how they and errors quote values and numbers."""

import logging
import re
from collections.abc import Sequence
from typing import Any

log = logging.getLogger("eventlib")
"""Takes the notices for the user."""


def brief(value: Any) -> str:
    """A value as a message quotes it: on one line, and short."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def first_few(names: Sequence[str], most: int = 3) -> str:
    """A list as a message gives it.

    >>> first_few(["a", "b"]), first_few(["a", "b", "c", "d", "e"])
    ('a, b', 'a, b, c and 2 more')
    """
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "story"), counted(2000, "story")
    ('1 story', '2,000 stories')
    """
    return f"{number:,} {noun if number == 1 else re.sub('y$', 'ie', noun) + 's'}"
