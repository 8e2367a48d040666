"""Where results go: a file, or standard output."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from eventlib.errors import InputError

STANDARD_OUTPUT = "-"


def check_destination(path: Path, inputs: Iterable[Path | int]) -> None:
    """Refuse, before any work is done, a place that cannot or must not be written."""
    if str(path) == STANDARD_OUTPUT:
        return
    try:
        path.stat()
    except OSError as error:
        if error.errno in (errno.ELOOP, errno.ENAMETOOLONG):
            raise InputError(f"{path}: cannot write there: {error.strerror}") from error
    folder = Path(os.path.realpath(path)).parent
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
