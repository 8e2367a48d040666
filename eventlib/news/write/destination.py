"""Where results go: a file, or standard output."""

import errno
import hashlib
import os
import shutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from eventlib.atomic import write_whole
from eventlib.errors import InputError
from eventlib.news.messages import log
from eventlib.news.workbook_record import seal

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


def write_output(path: Path, pieces: Iterable[Any]) -> None:
    """Write the pieces. A workbook that a user may have edited is first kept under a new name."""
    if str(path) == STANDARD_OUTPUT:
        sys.stdout.writelines(pieces)
    elif path.suffix.lower() == ".xlsx":
        write_whole(path, _then_keeping_edits(path, pieces))
    else:
        write_whole(path, pieces)


def _then_keeping_edits(path: Path, pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The old workbook is looked at last, since a user may save it while a long run is going."""
    new = hashlib.sha256()
    for piece in pieces:
        new.update(piece)
        yield piece
    if not path.is_file() or hashlib.sha256(path.read_bytes()).digest() == new.digest():
        return
    if reason := _reason_to_keep(path):
        log.warning(f"{path} {reason}, so the old workbook is kept as {_kept_beside(path)}")


def _reason_to_keep(path: Path) -> str | None:
    from eventlib.news.read.files import File
    from eventlib.news.read.workbook import read_book

    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if archive.comment == seal(archive):
            return None
    if not path.stat().st_size:
        return None
    with suppress(InputError):
        book = read_book(File(path, str(path), path.stem))
        if book.record and not book.is_as_written():
            return "has been edited"
        if book.record:
            return "holds corrections" if book.record.has_corrections else None
    return "may have been edited"


def _kept_beside(path: Path) -> Path:
    """Copy it to the first name that is free, unless one of those before has the same bytes."""
    old, number = path.read_bytes(), 1
    while os.path.lexists(copy := path.with_stem(f"{path.stem[:200]}-edited-{number}")):
        if copy.is_file() and copy.read_bytes() == old:
            return copy
        number += 1
    write_whole(copy, old)
    shutil.copystat(path, copy)
    return copy
