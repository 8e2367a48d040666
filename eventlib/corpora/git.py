"""Read some files of one commit of a remote repository, downloading no others.

Nothing is checked out. So the bytes are the committed ones whatever the user's attributes, filters
and line endings, and a name that the file system would refuse does no harm.
"""

import io
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from eventlib.errors import MissingResourceError

OLDEST_GIT = (2, 30)
STALL_SECONDS = 30

_SETTINGS = (
    "http.lowSpeedLimit=1",
    f"http.lowSpeedTime={STALL_SECONDS}",
    "protocol.version=2",
    "fetch.negotiationAlgorithm=noop",
    "maintenance.auto=false",
    f"core.hooksPath={os.devnull}",
)
# These say how to reach a host. Git's other variables, as a hook has them, describe a repository.
_INHERITED = re.compile(
    r"(?!GIT_)|GIT_(CONFIG_|SSL_|SSH|PROXY_|HTTP_|ASKPASS|EXEC_PATH|ALLOW_PROTOCOL)"
)


def pinned_files(
    url: str, commit: str, patterns: Sequence[str], repository: Path
) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each file that matches. Git keeps its objects in ``repository``."""
    _check_version(repository)
    _git(repository, "init", "--bare", "--quiet", "--template=", "--object-format=sha1")
    _git(repository, "remote", "add", "origin", url)
    fetch = ("fetch", "--progress", "--no-tags", "--filter=blob:none")
    _git(repository, *fetch, "--depth=1", "origin", commit)
    listing = _git(repository, "ls-tree", "-r", "-z", commit).decode(errors="replace")
    blobs = {
        name: description.split()[2]
        for description, _, name in (entry.partition("\t") for entry in listing.split("\0"))
        if any(_matches(name, pattern) for pattern in patterns)
    }
    if not blobs:
        return
    wanted = "".join(f"{blob}\n" for blob in blobs.values())
    # Left to itself, cat-file would make a request for each file.
    _git(repository, *fetch, "--no-write-fetch-head", "--stdin", "origin", given=wanted)
    contents = io.BytesIO(_git(repository, "cat-file", "--batch=%(objectsize)", given=wanted))
    for name in blobs:
        yield name, contents.read(int(contents.readline()))
        contents.readline()


def _matches(name: str, pattern: str) -> bool:
    parts, wanted = name.split("/"), pattern.split("/")
    return len(parts) == len(wanted) and ".." not in parts and all(map(fnmatchcase, parts, wanted))


def _check_version(repository: Path) -> None:
    needed = "it needs git {}.{} or later".format(*OLDEST_GIT)
    try:
        said = _git(repository, "version").decode(errors="replace").strip()
    except FileNotFoundError:
        raise MissingResourceError(f"{needed}, and git is not installed") from None
    if tuple(map(int, re.findall(r"\d+", said)[:2])) < OLDEST_GIT:
        raise MissingResourceError(f"{needed}, and this is {said}")


def _git(repository: Path, *arguments: str, given: str = "") -> bytes:
    """Run git, passing its progress on to a terminal and keeping its complaint for the error."""
    command = ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *arguments]
    environment = {name: value for name, value in os.environ.items() if _INHERITED.match(name)}
    environment |= {"GIT_DIR": str(repository.resolve()), "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    complaints = []
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile(dir=repository.parent) as stdout:
        stdin.write(given.encode())
        stdin.seek(0)
        with subprocess.Popen(
            command,
            env=environment,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as git:
            try:
                for line in git.stderr or ():
                    if line.startswith(("fatal:", "error:")):
                        complaints.append(line.partition(":")[2].strip())
                    elif "%" in line and sys.stderr.isatty():
                        print(f"{line.strip()}\033[K", end="\r", file=sys.stderr)
            except BaseException:
                git.terminate()  # It must not go on writing while its folder is removed.
                git.wait()
                raise
        if git.returncode:
            cause = complaints[0] if complaints else f"it stopped with status {git.returncode}"
            raise MissingResourceError(f"git {arguments[0]} failed: {cause}")
        stdout.seek(0)
        return stdout.read()
