"""Find and read what an earlier run wrote, which a user may have corrected since."""

from pathlib import Path
from typing import Any

from eventlib.io.reading.edited_sheets import EditedBook
from eventlib.io.reading.files import File
from eventlib.io.reading.inputs import Inputs
from eventlib.io.reading.options import Options
from eventlib.tasks.corrections.stories import corrected_stories


def edited_book(inputs: Inputs, path: Path | int) -> EditedBook | None:
    """The workbook at ``path``, if it is one that eventlib wrote."""
    if not isinstance(path, Path):
        return None
    stated = inputs.options.input_format
    if not (stated == "xlsx" if stated else path.name.lower().endswith((".xlsx", ".xlsx.gz"))):
        return None
    book = EditedBook(File(path, inputs.name if 0 in inputs.files else str(path), path.stem))
    return book if book.kind else None


def corrected(book: EditedBook, options: Options) -> list[Any]:
    return corrected_stories(book, options)
