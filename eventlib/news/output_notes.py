"""A note of each file that eventlib has written, by which it knows its own unedited output.

A CSV or JSON Lines file has no room for a seal, so the notes are in the cache folder. Without its
note a file counts as the user's, which is the safe side.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from eventlib.atomic import write_whole

TEXT_HEADING = "Written by eventlib."
"""The first line of a readable view in a .txt file, by which it is known even if it is moved."""


class OutputNote(NamedTuple):
    """``made_from`` is the path of the earlier result that it was made from, if there was one."""

    digest: str
    made_from: str | None
    is_update: bool


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def note_of(path: Path) -> OutputNote | None:
    """What was last written to this path."""
    try:
        return OutputNote(**json.loads(_place(path).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def keep_note(path: Path, note: OutputNote) -> None:
    with suppress(OSError):
        _place(path).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_place(path), json.dumps(note._asdict()))


def is_as_written(path: Path) -> bool:
    note = note_of(path)
    return bool(note and os.access(path, os.R_OK) and note.digest == file_digest(path))


def _place(path: Path) -> Path:
    from eventlib.corpora.sources import cache_folder

    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:32]
    return cache_folder() / "outputs" / name
