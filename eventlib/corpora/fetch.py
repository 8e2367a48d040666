"""Download public sources: a shallow, sparse fetch of a pinned commit, checked by digest."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from eventlib.corpora.sources import SOURCES, Source, content_digest, data_folder, source_folder
from eventlib.errors import InputError, MissingResourceError

STALL_SECONDS = 30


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
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{name}-") as scratch:
            checkout = Path(scratch, name)
            _check_out(source, checkout)
            if content_digest(checkout, source.paths) != source.digest:
                raise MissingResourceError("the downloaded files do not match the pinned digest")
            checkout.rename(target)
    except OSError as error:
        raise MissingResourceError(f"{error.filename}: {error.strerror}") from error
    return target


def _check_out(source: Source, folder: Path) -> None:
    upstream = os.environ.get("EVENTLIB_UPSTREAM") or "https://github.com"
    if Path(upstream).is_dir():
        upstream = Path(upstream).resolve().as_uri()
    folder.mkdir()
    _git(folder, "init", "--quiet")
    _git(folder, "remote", "add", "origin", f"{upstream.rstrip('/')}/{source.repository}")
    _git(folder, "sparse-checkout", "set", "--no-cone", *(f"/{path}" for path in source.paths))
    _git(folder, "fetch", "--progress", "--depth=1", "--filter=blob:none", "origin", source.commit)
    _git(folder, "checkout", "--quiet", "--progress", source.commit)
    shutil.rmtree(folder / ".git")


def _git(folder: Path, *arguments: str) -> None:
    """Run git, passing its progress on to a terminal and keeping its complaint for the error."""
    # Line endings must stay as committed, or the digest would differ on Windows.
    settings = ("core.autocrlf=false", "http.lowSpeedLimit=1", f"http.lowSpeedTime={STALL_SECONDS}")
    command = ["git", *(part for setting in settings for part in ("-c", setting)), *arguments]
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    complaints = []
    with subprocess.Popen(
        command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as git:
        for line in git.stderr or ():
            if line.startswith(("fatal:", "error:")):
                complaints.append(line.partition(":")[2].strip())
            elif "%" in line and sys.stderr.isatty():
                print(f"{line.strip()}\033[K", end="\r", file=sys.stderr)
    if git.returncode:
        cause = complaints[0] if complaints else f"it stopped with status {git.returncode}"
        raise MissingResourceError(f"git {arguments[0]} failed: {cause}")
