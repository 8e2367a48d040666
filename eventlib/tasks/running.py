"""The course of a run: read, work on each record, deal with faults, and write or collect."""

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from eventlib.errors import InputError
from eventlib.io.reading.inputs import Inputs
from eventlib.io.records import Fault, Kind, Record, log
from eventlib.io.writing.destination import STANDARD_OUTPUT, check_destination, write_output
from eventlib.io.writing.formats import Format, format_for, terminal_format
from eventlib.tasks.results import Records, Written
from eventlib.tasks.workers import check_workers, map_entries

T = TypeVar("T")
Destination = str | os.PathLike[str]
Work = Callable[[Record], tuple[Record, str | None]]
"""Gives the finished record, and perhaps a notice for the user. It must pickle."""

TERMINAL = "<terminal>"
"""As an output: the readable view, on standard output."""

_BATCH_SIZE = {"article": 64, "extract": 2}


def without_faults(
    outcomes: Iterable[T | Fault], inputs: Inputs, skipped: list[str] | None
) -> Iterator[T]:
    """Stop at the first fault or, given a list, note it there and go on."""
    is_empty = True
    for outcome in outcomes:
        if not isinstance(outcome, Fault):
            is_empty = False
            yield outcome
        elif skipped is None or not outcome.can_skip:
            raise InputError(outcome.message)
        else:
            skipped.append(outcome.message)
            log.warning(f"skipped {outcome.message}")
    if is_empty:
        raise InputError(f"{inputs.name}: there is no {'good ' * bool(skipped)}record to read")


@dataclass
class Run:
    """Making one checks the output and the options, which is quick, before any model loads."""

    inputs: Inputs
    kind: Kind
    output: Destination | None
    skip_bad: bool
    jobs: int
    scheduler: str | None
    also_read: list[Path] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_workers(self.jobs, self.scheduler)
        self._read = [*self.inputs.files, *self.also_read]
        self._path = Path(STANDARD_OUTPUT if self.output in (None, TERMINAL) else self.output or "")
        self._format: Format | None = None
        self._count, self._skipped = 0, list[str]()
        if self.output == TERMINAL:
            self._format = terminal_format(is_article=self.kind == "article")
        elif self.output is not None:
            self._format = format_for(self._path, is_article=self.kind == "article")
            check_destination(self._path, self._read)

    def finish(self, work: Work) -> Records | Written:
        with closing(self._pieces(work)) as pieces:
            if self._format is None:
                records, is_article = list(pieces), self.kind == "article"
                return Records(
                    records, is_article=is_article, skipped=self._skipped, inputs=self._read
                )
            write_output(self._path, self._format.join(pieces))
        return Written(self._path, self._count, tuple(self._skipped))

    def _pieces(self, work: Work) -> Generator[Any, None, None]:
        outcomes = map_entries(
            partial(_work_and_render, work, self._format),
            self.inputs.entries(self.kind),
            batch_size=_BATCH_SIZE[self.kind],
            jobs=self.jobs,
            scheduler=self.scheduler,
        )
        notices: set[str | None] = {None}
        prints = self._format and str(self._path) == STANDARD_OUTPUT and sys.stdout.isatty()
        bar = tqdm(unit=f" {self.kind}s", disable=True if prints else None, delay=1, leave=False)
        with bar, closing(outcomes):
            skipped = self._skipped if self.skip_bad else None
            for piece, notice in without_faults(outcomes, self.inputs, skipped):
                if notice not in notices:
                    notices.add(notice)
                    log.warning(notice)
                self._count += 1
                bar.update()
                yield piece


def _work_and_render(work: Work, form: Format | None, record: Record) -> tuple[Any, str | None]:
    record, notice = work(record)
    return form.render(record) if form else record, notice
