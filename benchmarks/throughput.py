"""Articles a second, the cost of the plumbing, two jobs against one, and memory at scale.

The articles are the bundled sample's, repeated as plain text, so that every run splits sentences.
"""

import filecmp
import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
from report import Row, interleaved, write_results

import eventlib
from eventlib.corpora.sample import sample_articles, sample_extracts

SMALL, LARGE, IN_PROCESS = 500, 5_000, 150
COMMAND_REPEATS = 3
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def texts(count: int) -> list[str]:
    return list(islice(cycle(" ".join(a.sentences) for a in sample_articles()), count))


def archive(folder: Path, count: int) -> Path:
    path = folder / f"{count}.jsonl.gz"
    lines = (json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts(count)))
    with gzip.open(path, "wt", encoding="utf-8") as file:
        file.writelines(lines)
    return path


def command(source: Path, output: Path, jobs: int, peaks: list[float]) -> None:
    """Run a whole `eventlib cluster`, and add its peak megabytes to ``peaks``."""
    arguments = ["-m", "eventlib", "cluster", source, "-o", output, "--jobs", str(jobs)]
    process = subprocess.Popen([sys.executable, *arguments], env=os.environ | ONE_THREAD)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"eventlib cluster failed on {source}")
    peaks.append(usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def at_scale(folder: Path) -> list[Row]:
    small, large = archive(folder, SMALL), archive(folder, LARGE)
    one, two = folder / "one.jsonl", folder / "two.jsonl"
    small_peaks, large_peaks = [], []
    runs = {
        "small": partial(command, small, folder / "small.jsonl", 1, small_peaks),
        "one": partial(command, large, one, 1, large_peaks),
        "two": partial(command, large, two, 2, []),
    }
    times = interleaved(runs, COMMAND_REPEATS)
    if not filecmp.cmp(one, two, shallow=False):
        sys.exit("two jobs gave another output than one")
    growth = np.divide(large_peaks, small_peaks)
    return [
        (f"command on {SMALL:,} articles, one job", SMALL / times["small"], "articles/s"),
        (f"command on {LARGE:,} articles, one job", LARGE / times["one"], "articles/s"),
        (f"command on {LARGE:,} articles, two jobs", LARGE / times["two"], "articles/s"),
        ("speed of two jobs over one", times["one"] / times["two"], "times"),
        (f"peak memory, {SMALL:,} articles", small_peaks, "MB"),
        (f"peak memory, {LARGE:,} articles over {SMALL:,}", growth, "times"),
    ]


def by_method(folder: Path) -> list[Row]:
    from threadpoolctl import threadpool_limits

    from eventlib.news.commands.clusterers import CLUSTER_METHODS, make_clusterer
    from eventlib.news.commands.orderers import ORDER_METHODS
    from eventlib.text.sentences import sentence_spans
    from eventlib.text.terms import terms

    source, output, bodies = archive(folder, IN_PROCESS), folder / "out.jsonl", texts(IN_PROCESS)
    extracts = sample_extracts()

    def each_article(work: Callable[[list[str]], Any]) -> None:
        for text in bodies:
            work([text[start:end] for start, end in sentence_spans(text)])

    clustering = {
        f"cluster, {method}": partial(eventlib.cluster, source, method=method, output=output)
        for method in CLUSTER_METHODS
    }
    ordering = {
        f"order, {method}": partial(eventlib.order, extracts, method=method, output=output)
        for method in ORDER_METHODS
    }
    parts = {
        "own": partial(each_article, make_clusterer()),
        "terms": partial(each_article, lambda sentences: list(map(terms, sentences))),
    }
    with threadpool_limits(1):
        interleaved(parts | clustering | ordering, repeats=1)  # Models load on first use.
        times = interleaved(parts | clustering | ordering)
    default = times["cluster, learned"]
    return [
        *((name, IN_PROCESS / times[name], "articles/s") for name in clustering),
        *((name, len(extracts) / times[name], "extracts/s") for name in ordering),
        ("default's cost over its splitter and model alone", default / times["own"], "times"),
        ("default's cost over splitting and stemming alone", default / times["terms"], "times"),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # A child's peak memory starts from its parent's, so these run before any model loads here.
        scale = at_scale(Path(scratch))
        write_results("throughput", by_method(Path(scratch)) + scale)
