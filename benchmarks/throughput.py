"""Articles a second, the cost of the plumbing, two jobs against one, and memory at scale.

The articles are the bundled sample's, repeated as plain text, so that every run splits sentences.
"""

import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from report import write_results

import eventlib
from eventlib.corpora.sample import sample_articles, sample_extracts

SMALL, LARGE, IN_PROCESS = 1_000, 10_000, 150
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def texts(count: int) -> list[str]:
    return list(islice(cycle(" ".join(a.sentences) for a in sample_articles()), count))


def archive(folder: Path, count: int) -> Path:
    path = folder / f"{count}.jsonl"
    lines = (json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts(count)))
    path.write_text("".join(lines), encoding="utf-8")
    return path


def command(source: Path, output: Path, jobs: int) -> tuple[float, float]:
    """Seconds and peak megabytes of a whole `eventlib cluster`, start-up included."""
    arguments = ["-m", "eventlib", "cluster", source, "-o", output, "--jobs", str(jobs)]
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], env=os.environ | ONE_THREAD)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"eventlib cluster failed on {source}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def seconds(work: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    """The better of two runs, so that loading a model is not counted."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        work(*arguments, **options)
        times.append(time.perf_counter() - start)
    return min(times)


def row(measure: str, value: float, unit: str, *, at_least: float = 0, at_most: float = 0) -> tuple:
    if at_least:
        return measure, value, unit, f"at least {at_least}", value >= at_least
    if at_most:
        return measure, value, unit, f"at most {at_most}", value <= at_most
    return measure, value, unit


def at_scale(folder: Path) -> list[tuple]:
    large, one, two = archive(folder, LARGE), folder / "one.jsonl", folder / "two.jsonl"
    _, small_memory = command(archive(folder, SMALL), one, 1)
    one_job, large_memory = command(large, one, 1)
    two_jobs, _ = command(large, two, 2)
    if not filecmp.cmp(one, two, shallow=False):
        sys.exit("two jobs gave another output than one")
    growth = large_memory / small_memory
    return [
        row(f"command on {LARGE:,} articles, one job", LARGE / one_job, "articles/s"),
        row(f"command on {LARGE:,} articles, two jobs", LARGE / two_jobs, "articles/s"),
        row("speed of two jobs over one", one_job / two_jobs, "times", at_least=1.6),
        row(f"peak memory, {SMALL:,} articles", small_memory, "MB"),
        row(f"peak memory, {LARGE:,} articles over {SMALL:,}", growth, "times", at_most=1.1),
    ]


def by_method(folder: Path) -> list[tuple]:
    from threadpoolctl import threadpool_limits

    from eventlib.tasks.clusterers import CLUSTER_METHODS, make_clusterer
    from eventlib.tasks.orderers import ORDER_METHODS
    from eventlib.text.sentences import sentence_spans
    from eventlib.text.terms import terms

    source, output, bodies = archive(folder, IN_PROCESS), folder / "out.jsonl", texts(IN_PROCESS)
    clusterer = make_clusterer()
    extracts = [replace(case, id=str(n)) for n, case in enumerate(sample_extracts() * 2)]

    def each_article(work: Callable[[list[str]], Any]) -> None:
        for text in bodies:
            work([text[start:end] for start, end in sentence_spans(text)])

    with threadpool_limits(1):
        clustering = {
            method: seconds(eventlib.cluster, source, method=method, output=output)
            for method in CLUSTER_METHODS
        }
        ordering = {
            method: seconds(eventlib.order, extracts, method=method, output=output)
            for method in ORDER_METHODS
        }
        # The default loads no third-party model: NLTK's splitter and stemmer are all it borrows.
        borrowed = seconds(each_article, lambda sentences: list(map(terms, sentences)))
        own = seconds(each_article, clusterer)
    default = clustering["learned"]
    return [
        *(row(f"cluster, {name}", IN_PROCESS / t, "articles/s") for name, t in clustering.items()),
        *(row(f"order, {name}", len(extracts) / t, "extracts/s") for name, t in ordering.items()),
        row(
            "default's cost over its splitter and model alone", default / own, "times", at_most=1.5
        ),
        row("default's cost over splitting and stemming alone", default / borrowed, "times"),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # A child's peak memory starts from its parent's, so these run before any model loads here.
        scale = at_scale(Path(scratch))
        write_results("throughput", by_method(Path(scratch)) + scale)
