"""Download public sources: some files of a pinned commit, checked by digest."""

import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from eventlib.corpora.git import pinned_files
from eventlib.corpora.sources import SOURCES, Source, content_digest, data_folder, source_folder
from eventlib.errors import InputError, MissingResourceError


def is_offline() -> bool:
    return os.environ.get("EVENTLIB_OFFLINE", "") not in ("", "0")


def fetch_missing(names: Iterable[str]) -> list[str]:
    """Fetch each source that the data folder lacks. Returns a line for each that failed."""
    failures = []
    for name in names:
        try:
            fetch_source(name)
        except MissingResourceError as error:
            failures.append(f"Could not get {name}: {error}")
    return failures


def fetch_source(name: str) -> Path:
    """The folder of a source, downloaded if need be. It appears whole or not at all."""
    if name not in SOURCES:
        raise InputError(f"unknown source {name!r}; choose from {', '.join(SOURCES)}")
    target, source = data_folder() / name, SOURCES[name]
    if target.exists():
        return source_folder(name)
    if is_offline():
        raise MissingResourceError(f"it is not in {target.parent} and EVENTLIB_OFFLINE is set")
    print(f"Fetching {name}. {source.citation}. Terms: {source.terms}.", file=sys.stderr)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with (
            _exiting_on_signals(),
            tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{name}-") as scratch,
        ):
            _download(source, Path(scratch, name), Path(scratch, "objects.git"))
            Path(scratch, name).rename(target)
    except OSError as error:
        raise MissingResourceError(f"{error.filename or target}: {error.strerror}") from error
    for abandoned in target.parent.glob(f".{name}-*/objects.git"):  # Of a fetch that was killed.
        shutil.rmtree(abandoned.parent, ignore_errors=True)
    return target


def _download(source: Source, folder: Path, repository: Path) -> None:
    upstream = os.environ.get("EVENTLIB_UPSTREAM") or "https://github.com"
    if Path(upstream).is_dir():
        upstream = Path(upstream).resolve().as_uri()
    url, patterns = f"{upstream.rstrip('/')}/{source.repository}", source.upstream_paths
    for original in pinned_files(url, source.commit, patterns or source.paths, repository):
        try:
            name, content = source.keep(*original)
        except (ValueError, KeyError, TypeError):
            raise MissingResourceError(f"{original[0]} is not in the expected format") from None
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    if content_digest(folder, source.paths) != source.digest:
        raise MissingResourceError("the downloaded files do not match the pinned digest")


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind the stack, where they would end the process on the spot."""
    numbers = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    for number in numbers:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
