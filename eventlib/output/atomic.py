"""Write a file whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from eventlib.errors import InputError

STANDARD_OUTPUT = "-"


def check_destination(path: Path, inputs: Iterable[Path | int]) -> None:
    """Refuse, before any work is done, a place that cannot or must not be written."""
    if str(path) == STANDARD_OUTPUT:
        return
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    if not os.access(folder, os.W_OK) or path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path}: no permission to write there")
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path}: the output must be a plain file, or - for standard output")
    for source in inputs:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.stat(source)):
                raise InputError(f"{path} is also an input: choose another name for the output")


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """Write beside ``path`` and then rename, so that no failure harms a file already there."""
    if str(path) == STANDARD_OUTPUT:
        sys.stdout.writelines(pieces)
        return
    target = path.resolve()
    draft = target.with_name(f".eventlib-{secrets.token_hex(6)}.part")
    try:
        # JSON can carry half a character in a field; escaping it gives the same JSON back.
        with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
