"""What ``story``, ``cluster``, ``order`` and ``show`` return."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventlib.errors import InputError
from eventlib.io.records import Record
from eventlib.io.writing.destination import check_destination, write_output
from eventlib.io.writing.formats import Csv, Html, Readable, format_for
from eventlib.io.writing.story_rows import EVENT_COLUMNS, event_rows, sentence_rows
from eventlib.io.writing.views import Shown, counted

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 5


@dataclass(frozen=True)
class Written:
    """A run that went straight to a file: how many records, and a message for each one skipped."""

    path: Path
    count: int
    skipped: tuple[str, ...]
    kind: Shown = field(default="article", repr=False, compare=False)


class Records(Sequence[Record]):
    """Stories, clustered articles or ordered extracts, each a dictionary as in JSON Lines.

    They display themselves, and are valid input to the other tasks. ``skipped`` has a
    message for each bad record that was left out.
    """

    def __init__(
        self,
        records: Iterable[Record],
        *,
        kind: Shown,
        skipped: Iterable[str] = (),
        inputs: Sequence[Path | int] = (),
    ) -> None:
        self._records, self.kind, self._inputs = list(records), kind, inputs
        self.skipped = tuple(skipped)

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Records(self._records[index], kind=self.kind, inputs=self._inputs)
        return self._records[index]

    def to_frame(self, rows: str | None = None) -> "pd.DataFrame":
        """The CSV output's table: one row a sentence or, for stories, one row an event.

        For stories, ``rows="sentences"`` gives every sentence with its event, as in the workbook.
        """
        import pandas as pd

        tables: dict[str, Callable[[Record], list[Record]]]
        tables = {"events": event_rows, "sentences": sentence_rows}
        if self.kind != "story":
            tables = {"sentences": Csv(self.kind).render}
        if rows not in (None, *tables):
            raise InputError(f"rows must be {' or '.join(map(repr, tables))}, not {rows!r}")
        rows = rows or next(iter(tables))
        table = [row for record in self for row in tables[rows](record)]
        return pd.DataFrame(table, columns=list(EVENT_COLUMNS) if rows == "events" else None)

    def save(self, path: str | os.PathLike[str]) -> Written:
        """Write the format that the extension names."""
        path = Path(path)
        form = format_for(path, self.kind)
        check_destination(path, self._inputs)
        write_output(path, form.join(map(form.render, self)))
        return Written(path, len(self), self.skipped, self.kind)

    def __repr__(self) -> str:
        form = Readable(self.kind)
        shown = "".join(form.join(map(form.render, self[:SHOWN])))
        return f"{shown}\n{self._remark()}".strip("\n")

    def _repr_html_(self) -> str:
        from eventlib.io.writing.page import fragment

        sections = map(Html(self.kind).render, self[:SHOWN])
        return fragment(sections, self.kind, remark=self._remark())

    def _remark(self) -> str:
        whole = counted(len(self), self.kind)
        remarks = [f"These are the first {SHOWN} of {whole}."] * (len(self) > SHOWN)
        remarks += [f"Skipped {counted(len(self.skipped), 'bad record')}."] * bool(self.skipped)
        return " ".join(remarks)
