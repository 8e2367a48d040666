"""Replace an earlier output without losing work: what cannot be made again is copied first."""

import os
import shutil
import sys
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import count
from pathlib import Path

from eventlib.atomic import replacing, write_whole
from eventlib.errors import InputError
from eventlib.news.messages import log
from eventlib.news.output_notes import OutputNote, file_digest, keep_note, note_of
from eventlib.news.read.files import File
from eventlib.news.read.workbook import read_book
from eventlib.news.workbook_record import seal
from eventlib.news.write.destination import STANDARD_OUTPUT


@dataclass(frozen=True)
class Basis:
    """The earlier result that an output is made from, if there is one.

    ``file`` held it, and had this ``digest`` when it was read. ``is_all_kept`` says that the file
    holds nothing that the output lacks, such as a comment or an edit that did not count.
    """

    is_update: bool = False
    file: Path | None = None
    digest: str = ""
    is_all_kept: bool = False

    @property
    def place(self) -> str | None:
        return os.path.realpath(self.file) if self.file else None

    def is_at(self, path: Path) -> bool:
        return self.place == os.path.realpath(path)


NO_BASIS = Basis()


def save_output(path: Path, pieces: Iterable[str | bytes], basis: Basis = NO_BASIS) -> None:
    """Write the pieces to a file, or to standard output."""
    if str(path) == STANDARD_OUTPUT:
        sys.stdout.writelines(map(str, pieces))
        return
    new = sha256()
    with ExitStack() as locks:
        with replacing(path) as draft:
            for piece in pieces:
                # JSON can carry half a character in a field; escaping it gives the same JSON back.
                content = (
                    piece.encode(errors="backslashreplace") if isinstance(piece, str) else piece
                )
                new.update(content)
                draft.write(content)
            # The old file is looked at last: it may be saved again while a long run is going, and
            # needs no copy if the new one cannot be written.
            draft.flush()
            os.fsync(draft.fileno())
            _lock_folder(path, locks)
            _guard(path, new.hexdigest(), basis)
        made_from = None if basis.is_at(path) else basis.place
        keep_note(path, OutputNote(new.hexdigest(), made_from, basis.is_update))


def _lock_folder(path: Path, locks: ExitStack) -> None:
    """Let no other run come between the look at the old file and its replacement."""
    with suppress(ImportError, OSError):  # Windows and some network drives have no such lock.
        import fcntl

        folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
        locks.callback(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX)


def _guard(path: Path, new_digest: str, basis: Basis) -> None:
    if not path.is_file() or not path.stat().st_size:
        return
    if (digest := file_digest(path)) == new_digest:
        return
    if not basis.is_at(path):
        reason = _reason_to_keep(path, digest, basis)
    elif digest == basis.digest:
        reason = None if basis.is_all_kept else "holds something that the update does not keep"
    else:
        raise InputError(
            f"{path} was changed after this update had read it, so nothing was written: "
            "run the update again"
        )
    if reason:
        log.warning(f"{path} {reason}, so the old file is kept as {_kept_beside(path, digest)}")


def _reason_to_keep(path: Path, digest: str, basis: Basis) -> str | None:
    note, form = note_of(path), path.suffix.lower()
    is_unedited = note is not None and note.digest == digest
    if note and is_unedited and basis.file and note.made_from == basis.place:
        return None  # The earlier result that it was made from is still there.
    if form == ".xlsx":
        return _reason_to_keep_workbook(path)
    if note and is_unedited:
        # Only JSON can be updated again. A page or a table is a view of what is kept elsewhere.
        return "was built up by updates" if note.is_update and "json" in form else None
    return "has been edited" if note else "may have been edited"


def _reason_to_keep_workbook(path: Path) -> str | None:
    """A workbook says for itself, wherever it was written and whichever program has saved it."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if archive.comment == seal(archive):
            return None
    with suppress(InputError):
        book = read_book(File(path, str(path), path.stem))
        if book.record and not book.is_as_written():
            return "has been edited"
        if book.record:
            return "holds corrections or updates" if book.record.holds_work else None
    return "may have been edited"


def _kept_beside(path: Path, digest: str) -> Path:
    """Copy it to the first name that is free, unless one of those before has the same bytes."""
    for number in count(1):
        copy = path.with_stem(f"{path.stem[:200]}-edited-{number}")
        if copy.is_file() and file_digest(copy) == digest:
            break
        if not os.path.lexists(copy):
            with path.open("rb") as old:
                copy.touch(mode=0o600)  # A draft takes the mode of the file that it replaces.
                write_whole(copy, iter(partial(old.read, 1 << 20), b""))
            shutil.copystat(path, copy)
            break
    return copy
