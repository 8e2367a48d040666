"""The course of a run: read, work on each record, deal with faults, and write or collect."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.workers import check_workers, map_entries
from eventlib.news.edits.replacing import NO_BASIS, Basis, save_output
from eventlib.news.json_form import record_of
from eventlib.news.messages import counted, log
from eventlib.news.read.entries import without_faults
from eventlib.news.read.inputs import Inputs
from eventlib.news.records import Item, Kind, Result
from eventlib.news.write.destination import STANDARD_OUTPUT, check_destination
from eventlib.news.write.formats import Format, format_for, terminal_format
from eventlib.news.write.publishing import Disclosure
from eventlib.news.write.views import Shown

T = TypeVar("T")
Destination = str | os.PathLike[str]
Work = Callable[[Any], tuple[Item, str | None]]
"""From an article or extract to the finished one, and perhaps a notice. It must pickle."""

TERMINAL = "<terminal>"
"""As an output: the readable view, on standard output."""

_BATCH_SIZE = {"article": 64, "extract": 2}


class IfMost(str):
    """A notice that is given after the last item, and only if at least half of them brought it."""


@dataclass
class Run:
    """Making one checks the output and the options, which is quick, before any model loads.

    ``kind`` is what is read, and also what is written unless ``writes`` says otherwise.
    """

    inputs: Inputs
    kind: Kind
    output: Destination | None
    skip_bad: bool = False
    jobs: int = 1
    scheduler: str | None = None
    also_read: list[Path] = field(default_factory=list)
    writes: Shown | None = None
    disclosure: Disclosure = Disclosure()
    basis: Basis = NO_BASIS

    def __post_init__(self) -> None:
        check_workers(self.jobs, self.scheduler)
        self._read = [*self.inputs.files, *self.also_read]
        self._path = Path(STANDARD_OUTPUT if self.output in (None, TERMINAL) else self.output or "")
        self._format: Format | None = None
        self._count, self._skipped = 0, list[str]()
        self._shown = self.writes or self.kind
        if self.output == TERMINAL:
            self._format = terminal_format(self._shown, self.disclosure)
        elif self.output is not None:
            self._format = format_for(
                self._path, self._shown, self.disclosure, self.basis.is_update
            )
            check_destination(self._path, self._read)

    def finish(self, work: Work, *, without: Sequence[str] = ()) -> Records | Written:
        """Work on each item and write it as it comes. The fields in ``without`` are not read."""
        pieces = self.each(partial(_work_and_render, work, self._format), without=without)
        with closing(pieces):
            return self._deliver(pieces)

    def write(self, items: Iterable[Item | Result], kind: Shown | None = None) -> Records | Written:
        """Write what a task has made of the whole input. ``kind`` is for one known only now."""
        self._shown = kind or self._shown
        self._format = self._format and replace(self._format, kind=self._shown)
        return self._deliver(_render(self._format, item) for item in items)

    def each(
        self,
        work: Callable[[Any], tuple[T, str | None]] | None = None,
        *,
        without: Sequence[str] = (),
    ) -> Generator[Any, None, None]:
        """The good items in order, or what ``work`` makes of them. Each notice is given once."""
        outcomes = map_entries(
            work or _as_it_is,
            self.inputs.entries(self.kind, without=without),
            batch_size=_BATCH_SIZE[self.kind],
            jobs=self.jobs,
            scheduler=self.scheduler,
        )
        notices: Counter[str | None] = Counter()
        prints = self._format and str(self._path) == STANDARD_OUTPUT and sys.stdout.isatty()
        bar = tqdm(unit=f" {self.kind}s", disable=True if prints else None, delay=1, leave=False)
        with bar, closing(outcomes):
            skipped = self._skipped if self.skip_bad else None
            for result, notice in without_faults(outcomes, self.inputs.name, skipped):
                if notice and notice not in notices and not isinstance(notice, IfMost):
                    log.warning(notice)
                notices[notice] += 1
                bar.update()
                yield result
        for notice, count in notices.items():
            if isinstance(notice, IfMost) and 2 * count >= notices.total():
                log.warning(f"{count:,} of {counted(notices.total(), self.kind)}: {notice}")

    def _deliver(self, pieces: Iterable[Any]) -> Records | Written:
        if self._format is None:
            return Records(
                list(pieces),
                kind=self._shown,
                skipped=self._skipped,
                inputs=self._read,
                disclosure=self.disclosure,
                basis=self.basis,
            )
        save_output(self._path, self._format.join(self._counted(pieces)), self.basis)
        return Written(self._path, self._count, tuple(self._skipped), self._shown)

    def _counted(self, pieces: Iterable[Any]) -> Iterator[Any]:
        for piece in pieces:
            self._count += 1
            yield piece


def _as_it_is(item: Any) -> tuple[Any, str | None]:
    return item, None


def _render(form: Format | None, item: Item | Result) -> Any:
    if form is None:
        return record_of(item)
    return form.render(item if isinstance(item, Result) else record_of(item))


def _work_and_render(work: Work, form: Format | None, item: Item) -> tuple[Any, str | None]:
    item, notice = work(item)
    return _render(form, item), notice
