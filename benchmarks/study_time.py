"""`make test` and a cold `make reproduce`, against those of release 0.2.0, from git's history.

    python benchmarks/study_time.py

It times the last commit, and not the working tree. Both are unpacked afresh, with no cache, and run
with today's packages on the corpora in EVENTLIB_DATA. Leave the machine alone while it runs.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from releases import ROOT, seconds_of_children, unpack
from report import Row, write_results

RELEASE = "bc05358"
TARGETS = {"test": "`make test`", "reproduce": "a cold `make reproduce`"}


class Minutes(NamedTuple):
    clock: float
    processor: float


def timed(target: str, folder: Path) -> Minutes:
    data = Path(os.environ.get("EVENTLIB_DATA", ROOT / "data")).resolve()
    settings = {
        "PYTHONPATH": str(folder),
        "EVENTLIB_DATA": str(data),
        "EVENTLIB_CACHE": str(folder / "build" / "cache"),
    }
    # With these two empty, make does not build the borrowed environment again.
    command = ["make", target, "READY=", "INSTALLED="]
    clock, processor = time.perf_counter(), seconds_of_children()
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
    return Minutes((time.perf_counter() - clock) / 60, (seconds_of_children() - processor) / 60)


def time_commit(commit: str) -> dict[str, Minutes]:
    with tempfile.TemporaryDirectory() as name:
        folder = unpack(commit, Path(name))
        (folder / ".venv").symlink_to(sys.prefix)
        times = {}
        for target in TARGETS:
            times[target] = timed(target, folder)
            print(commit, target, times[target], flush=True)
        return times


def main() -> None:
    then, now = time_commit(RELEASE), time_commit("HEAD")
    rows: list[Row] = []
    for target, name in TARGETS.items():
        rows += [
            (name, now[target].clock, "min"),
            (f"{name} in 0.2.0", then[target].clock, "min"),
            (f"{name} over 0.2.0's, by the clock", now[target].clock / then[target].clock, "times"),
            (
                f"{name} over 0.2.0's, in processor time",
                now[target].processor / then[target].processor,
                "times",
            ),
        ]
    write_results("study_time", rows)


if __name__ == "__main__":
    main()
