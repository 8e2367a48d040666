"""The two faults that a user can put right. The command line prints either as one line."""

import re
from numbers import Integral

MAX_SEED = 2**32 - 1
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class InputError(ValueError):
    """A file, record or option is wrong. The message names the place and the cause."""


class MissingResourceError(RuntimeError):
    """A corpus, lexicon or model is not at hand. The message says how to get it."""


def check_seed(seed: object) -> None:
    """NumPy and scikit-learn take no other seeds, and would say so only in the middle of a run."""
    if not (isinstance(seed, Integral) and 0 <= int(seed) <= MAX_SEED):
        raise InputError(f"seed must be 0 or more, whole, and at most {MAX_SEED}, not {seed!r}")


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would take for a command."""
    return _CONTROL.sub("\ufffd", " ".join(text.split()))
