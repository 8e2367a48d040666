"""What ``cluster`` and ``order`` return."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventlib.io.records import Record
from eventlib.io.writing.destination import check_destination, write_output
from eventlib.io.writing.formats import Format, format_for
from eventlib.io.writing.views import counted

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 5


@dataclass(frozen=True)
class Written:
    """A run that went straight to a file: how many records, and a message for each one skipped."""

    path: Path
    count: int
    skipped: tuple[str, ...]


class Records(Sequence[Record]):
    """Clustered articles or ordered extracts, each a dictionary as in the JSON Lines output.

    They display themselves, and are valid input to any of the four tasks. ``skipped`` has a
    message for each bad record that was left out.
    """

    def __init__(
        self,
        records: Iterable[Record],
        *,
        is_article: bool,
        skipped: Iterable[str] = (),
        inputs: Sequence[Path | int] = (),
    ) -> None:
        self._records, self._is_article, self._inputs = list(records), is_article, inputs
        self.skipped = tuple(skipped)

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Records(self._records[index], is_article=self._is_article, inputs=self._inputs)
        return self._records[index]

    def to_frame(self) -> "pd.DataFrame":
        """One row a sentence, with the columns of the CSV output."""
        import pandas as pd

        rows = map(Format("csv", self._is_article).render, self)
        return pd.DataFrame([row for group in rows for row in group])

    def save(self, path: str | os.PathLike[str]) -> Written:
        """Write the format that the extension names."""
        path = Path(path)
        form = format_for(path, is_article=self._is_article)
        check_destination(path, self._inputs)
        write_output(path, form.join(map(form.render, self)))
        return Written(path, len(self), self.skipped)

    def __repr__(self) -> str:
        shown = map(Format("terminal", self._is_article).render, self[:SHOWN])
        return "\n".join([*shown, self._remark()]).rstrip()

    def _repr_html_(self) -> str:
        from eventlib.io.writing.page import fragment

        sections = map(Format("html", self._is_article).render, self[:SHOWN])
        return fragment(sections, remark=self._remark())

    def _remark(self) -> str:
        whole = counted(len(self), "article" if self._is_article else "extract")
        remarks = [f"These are the first {SHOWN} of {whole}."] * (len(self) > SHOWN)
        remarks += [f"Skipped {counted(len(self.skipped), 'bad record')}."] * bool(self.skipped)
        return " ".join(remarks)
