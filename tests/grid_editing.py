"""Edit a workbook's cells in memory, which is ten times as quick as saving and opening it."""

import copy
from unittest import mock

from eventlib.news.edits import edited_sheets
from eventlib.news.edits.earlier import corrected
from eventlib.news.read.files import File
from eventlib.news.read.options import Options
from eventlib.news.read.workbook import read_book
from eventlib.news.records import as_record, plain


class Cells:
    """Rows count from 1, below the header, and keep their numbers when others are deleted."""

    def __init__(self, path):
        self._file = File(path, "book.xlsx", "book")
        self.grids, self._record, _ = read_book(self._file)

    def copy(self):
        return copy.deepcopy(self)

    def without_record(self):
        self._record = None
        return self

    def row(self, title, row):
        lines = self.grids[title].lines
        if row + 1 not in dict(lines):
            lines.append((row + 1, []))
        return dict(lines)[row + 1]

    def type(self, title, /, *rows, **cells):
        """A column that is not there is added."""
        header = self.row(title, 0)
        header += [name for name in cells if name not in header]
        columns = {header.index(name): value for name, value in cells.items()}
        for row in rows:
            values = self.row(title, row)
            values += [None] * (len(header) - len(values))
            for column, value in columns.items():
                values[column] = value
        return self

    def delete(self, title, *rows):
        grid = self.grids[title]
        grid.lines = [line for line in grid.lines if line[0] - 1 not in rows]
        return self

    def delete_columns(self, title, *names):
        for column in sorted(map(self.row(title, 0).index, names), reverse=True):
            for _, values in self.grids[title].lines:
                del values[column : column + 1]
        return self

    def opened(self):
        book = self.grids, self._record, False
        with mock.patch.object(edited_sheets, "read_book", return_value=book):
            return edited_sheets.EditedBook(self._file)

    def shown(self):
        results = corrected(self.opened(), Options())
        return [plain(each if isinstance(each, dict) else as_record(each)) for each in results]
