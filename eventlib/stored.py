"""Open the versioned JSON in which automata and models are stored."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from eventlib.errors import InputError

Stored = TypeVar("Stored")

MAX_NUMBER = 1e15
"""No count or weight comes near it, and sums of such numbers stay finite."""
_SIGNS_OF_DAMAGE = (
    ValueError,
    TypeError,
    IndexError,
    AttributeError,
    RecursionError,
    ArithmeticError,
)


@contextmanager
def stored_record(text: str | bytes, kind: str, version: int) -> Iterator[dict[str, Any]]:
    """The record in ``text``. A fault while it is unpacked is reported as damage."""
    import numpy as np

    try:
        record = json.loads(text)
        if not isinstance(record, dict) or record.get("format") != kind:
            raise InputError(f"this is not an {kind} file")
        _check_numbers(record)
        if record["version"] > version:
            raise InputError(
                f"it has format version {record['version']}, newer than this eventlib's "
                f"{version}: upgrade eventlib"
            )
        with np.errstate(invalid="raise"):  # A model is tried out as it loads.
            yield record
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the {kind} file is damaged: it lacks {error}") from error
    except _SIGNS_OF_DAMAGE as error:
        raise InputError(f"the {kind} file is damaged: {error}") from error


def _check_numbers(value: Any) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            if not (key == "alphabet" and isinstance(item, list)):  # A symbol may be any number.
                _check_numbers(item)
    elif isinstance(value, list):
        for item in value:
            _check_numbers(item)
    elif isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        raise ValueError(f"it holds a number that is undefined or beyond {MAX_NUMBER:.0e}")


def load_stored(path: str | Path, parse: Callable[[bytes], Stored]) -> Stored:
    """Parse a file, naming it in any error."""
    try:
        return parse(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
