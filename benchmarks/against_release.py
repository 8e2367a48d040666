"""The whole `cluster` command against that of release 0.1.0, which is taken from git's history.

    python benchmarks/against_release.py [ARTICLES.jsonl.gz]

Each line of the file needs a `text`. The committed figures are on the first 2,000 reports of US
shootings from SemEval-2018 Task 5 (Postma, Ilievski and Vossen), which eventlib does not fetch.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
from releases import ROOT, seconds_of_children, unpack
from report import write_results

RELEASE = "5f3d839"
ARTICLES, REPEATS = 2_000, 5
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def first_articles(source: Path, target: Path) -> Path:
    with gzip.open(source, "rt", encoding="utf-8") as lines, target.open("w") as out:
        for number, record in enumerate(map(json.loads, islice(lines, ARTICLES))):
            kept = {"id": number, "date": record.get("date"), "text": record["text"]}
            print(json.dumps(kept), file=out)
    return target


def processor_seconds(code: Path, source: Path, output: Path) -> float:
    """`python -m` imports from the folder that it runs in."""
    before = seconds_of_children()
    command = [sys.executable, "-m", "eventlib", "cluster", source, "-o", output]
    subprocess.run(command, cwd=code, env=os.environ | ONE_THREAD, check=True, capture_output=True)
    return seconds_of_children() - before


def in_turn(codes: list[Path], source: Path, output: Path) -> np.ndarray:
    """A row of times for each code."""
    rounds = [[processor_seconds(code, source, output) for code in codes] for _ in range(REPEATS)]
    return np.array(rounds).T


def main(articles: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch, one = Path(name), ROOT / "data" / "examples" / "article.txt"
        codes, output = [ROOT, unpack(RELEASE, scratch / "release")], scratch / "out.jsonl"
        many = first_articles(articles, scratch / "articles.jsonl")
        for code in codes:  # The first run compiles.
            processor_seconds(code, one, output)
        one_now, one_then = in_turn(codes, one, output)
        many_now, many_then = in_turn(codes, many, output)
    rows = [
        ("one article", one_now, "s"),
        ("time for one article over 0.1.0's", one_now / one_then, "times"),
        (f"{ARTICLES:,} real articles", ARTICLES / many_now, "articles/s"),
        (f"speed on {ARTICLES:,} real articles over 0.1.0's", many_then / many_now, "times"),
    ]
    write_results("against_release", rows)


if __name__ == "__main__":
    usual = Path(os.environ.get("EVENTLIB_DATA", "data"), "incidents", "gva.jsonl.gz")
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else usual
    if path.exists():
        main(path)
    else:
        print(f"Skipped: {path} is not there. Name a gzipped file of articles in JSON Lines.")
