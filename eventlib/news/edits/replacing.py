"""Replace an earlier output without losing a user's work in it."""

import hashlib
import os
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from eventlib.atomic import write_whole
from eventlib.errors import InputError
from eventlib.news.messages import log
from eventlib.news.read.files import File
from eventlib.news.read.workbook import read_book
from eventlib.news.workbook_record import seal
from eventlib.news.write.destination import write_output


def save_output(path: Path, pieces: Iterable[Any]) -> None:
    """Write the pieces. A workbook that a user may have edited is first kept under a new name."""
    is_workbook = path.suffix.lower() == ".xlsx"
    write_output(path, _then_keeping_edits(path, pieces) if is_workbook else pieces)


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
