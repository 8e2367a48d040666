"""Write a file whole or not at all."""

import os
import secrets
import shutil
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_drafts: dict[Path, int] = {}
"""The unfinished files, each with its process, since a forked child inherits them."""


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file beside ``path``, which takes its place only if the block ends well."""
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or device is not replaced.
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".eventlib-{secrets.token_hex(6)}.part")
    with on_stop_signals(_remove_drafts_and_stop):
        _drafts[draft] = os.getpid()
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
            del _drafts[draft]


def write_whole(path: str | os.PathLike[str], content: str | bytes | Iterable[str | bytes]) -> None:
    """Write ``content``, or its pieces as they come. Text is written as UTF-8."""
    with replacing(path) as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            # JSON can carry half a character in a field; escaping it gives the same JSON back.
            file.write(piece.encode(errors="backslashreplace") if isinstance(piece, str) else piece)


@contextmanager
def on_stop_signals(handler: Callable[[int, Any], None]) -> Iterator[None]:
    """Handle SIGTERM and SIGHUP, unless the program handles them or, under nohup, ignores them."""
    is_main = threading.current_thread() is threading.main_thread()
    ours = [each for each in STOP_SIGNALS if is_main and signal.getsignal(each) is signal.SIG_DFL]
    try:
        for each in ours:
            signal.signal(each, handler)
        yield
    finally:
        for each in ours:
            signal.signal(each, signal.SIG_DFL)


def _remove_drafts_and_stop(number: int, _: Any) -> None:
    for draft, process in list(_drafts.items()):
        if process == os.getpid():
            draft.unlink(missing_ok=True)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
