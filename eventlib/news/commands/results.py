"""What ``story``, ``incidents``, ``cluster``, ``order`` and ``show`` return."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventlib.errors import InputError
from eventlib.news.edits.replacing import NO_BASIS, Basis, save_output
from eventlib.news.messages import counted
from eventlib.news.output_notes import file_digest
from eventlib.news.read.stored_results import parse_incident, parse_story
from eventlib.news.records import Record
from eventlib.news.write.destination import check_destination
from eventlib.news.write.formats import Csv, Html, Output, Readable, format_for
from eventlib.news.write.incident_rows import (
    INCIDENT_COLUMNS,
    REPORT_COLUMNS,
    TOLL_COLUMNS,
    incident_rows,
    report_rows,
)
from eventlib.news.write.publishing import Disclosure
from eventlib.news.write.story_rows import EVENT_COLUMNS, event_rows, sentence_rows
from eventlib.news.write.views import Shown

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 5
_TABLES: dict[str, dict[str, Callable[[Any], list[Record]]]] = {
    "story": {"events": event_rows, "sentences": sentence_rows},
    "incident": {"incidents": incident_rows, "reports": report_rows},
}
_COLUMNS = {"events": EVENT_COLUMNS, "incidents": INCIDENT_COLUMNS, "reports": REPORT_COLUMNS}


@dataclass(frozen=True)
class Written:
    """A run that went straight to a file: how many records, and a message for each one skipped."""

    path: Path
    count: int
    skipped: tuple[str, ...]
    kind: Shown = field(default="article", repr=False, compare=False)


class Records(Sequence[Record]):
    """Stories, incidents, articles or ordered extracts, each a dictionary as in JSON Lines.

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
        disclosure: Disclosure | None = None,
        basis: Basis = NO_BASIS,
    ) -> None:
        self._records, self.kind, self._inputs = list(records), kind, inputs
        self.skipped = tuple(skipped)
        self._disclosure, self._basis = disclosure or Disclosure(), basis

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            part = self._records[index]
            return Records(part, kind=self.kind, inputs=self._inputs, disclosure=self._disclosure)
        return self._records[index]

    def to_frame(self, rows: str | None = None) -> "pd.DataFrame":
        """The CSV output's table: one row a sentence, a story's event or an incident.

        For stories, ``rows="sentences"`` gives every sentence with its event, as in the workbook.
        For incidents, ``rows="reports"`` gives what each article says of each.
        """
        import pandas as pd

        tables = _TABLES.get(self.kind, {"sentences": Csv(self.kind).render})
        if rows not in (None, *tables):
            raise InputError(f"rows must be {' or '.join(map(repr, tables))}, not {rows!r}")
        rows = rows or next(iter(tables))
        table = [row for item in self._items() for row in tables[rows](item)]
        frame = pd.DataFrame(table) if table else pd.DataFrame(columns=list(_COLUMNS.get(rows, ())))
        if self.kind != "incident":
            return frame
        # An unknown toll would otherwise turn its column into floats.
        return frame.astype({name: "Int64" for name in TOLL_COLUMNS if name in frame})

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        full_text: bool | None = None,
        notes: bool | None = None,
    ) -> Written:
        """Write the format that the extension names.

        ``full_text`` and ``notes`` say what a page adds. The defaults are the command's.
        """
        path = Path(path)
        disclosure = Disclosure(
            self._disclosure.full_text if full_text is None else full_text,
            self._disclosure.notes if notes is None else notes,
        )
        form = format_for(path, self.kind, disclosure, self._basis.is_update)
        check_destination(path, self._inputs)
        save_output(path, form.join(map(form.render, self._items())), self._basis)
        if self._basis.is_at(path):
            self._basis = replace(self._basis, digest=file_digest(path), is_all_kept=True)
        return Written(path, len(self), self.skipped, self.kind)

    def __repr__(self) -> str:
        form = Readable(self.kind, self._disclosure, is_whole=len(self) <= SHOWN)
        shown = "".join(form.join(map(form.render, self[:SHOWN]._items())))
        return f"{shown}\n{self._remark()}".strip("\n")

    def _repr_html_(self) -> str:
        from eventlib.news.write.page import fragment

        # Whoever looks over grouped sentences in a notebook needs those that were left out too.
        full_text = self._disclosure.full_text or self.kind == "article"
        form = Html(self.kind, self._disclosure._replace(full_text=full_text))
        sections = map(form.render, self[:SHOWN]._items())
        return fragment(sections, self.kind, remark=self._remark(), is_whole=len(self) <= SHOWN)

    def _items(self) -> Iterable[Output]:
        """The records as they now are, since a program may have edited them."""
        if self.kind == "story":
            return map(parse_story, self)
        return map(parse_incident, self) if self.kind == "incident" else self

    def _remark(self) -> str:
        remarks = []
        if len(self) > SHOWN:
            remarks.append(f"These are the first {SHOWN} of {counted(len(self), self.kind)}.")
        if self.skipped:
            remarks.append(f"Skipped {counted(len(self.skipped), 'bad record')}.")
        return " ".join(remarks)
