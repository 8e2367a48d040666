"""Run the code of another commit, to compare its time with today's."""

import io
import resource
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def unpack(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def seconds_of_children() -> float:
    """The processor time of all the subprocesses that have ended so far."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
