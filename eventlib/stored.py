"""Open the versioned JSON in which automata and models are stored."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from eventlib.errors import InputError

Stored = TypeVar("Stored")


@contextmanager
def stored_record(text: str | bytes, kind: str, version: int) -> Iterator[dict[str, Any]]:
    """The record in ``text``. A fault while it is unpacked is reported as damage."""
    try:
        record = json.loads(text)
        if not isinstance(record, dict) or record.get("format") != kind:
            raise InputError(f"this is not an {kind} file")
        if record["version"] > version:
            raise InputError(
                f"it has format version {record['version']}, newer than this eventlib's "
                f"{version}: upgrade eventlib"
            )
        yield record
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the {kind} file is damaged: it lacks {error}") from error
    except (ValueError, TypeError, IndexError, AttributeError, RecursionError) as error:
        raise InputError(f"the {kind} file is damaged: {error}") from error


def load_stored(path: str | Path, parse: Callable[[bytes], Stored]) -> Stored:
    """Parse a file, naming it in any error."""
    try:
        return parse(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
