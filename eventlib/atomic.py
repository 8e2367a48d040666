"""Write a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file beside ``path``, which takes its place only if the block ends well."""
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or device is not replaced.
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".eventlib-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            if os.path.lexists(target):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: str | os.PathLike[str], content: str | bytes | Iterable[str | bytes]) -> None:
    """Write ``content``, or its pieces as they come. Text is written as UTF-8."""
    with replacing(path) as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            # JSON can carry half a character in a field; escaping it gives the same JSON back.
            file.write(piece.encode(errors="backslashreplace") if isinstance(piece, str) else piece)
