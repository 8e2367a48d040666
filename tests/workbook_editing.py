"""Edit a workbook as a user would, and a small model-written story to edit."""

import copy
from unittest import mock

import openpyxl

from eventlib.news.commands.earlier import corrected
from eventlib.news.edits import edited_sheets
from eventlib.news.json_form import record_of
from eventlib.news.read.files import File
from eventlib.news.read.options import Options
from eventlib.news.read.workbook import Book, read_book


def event(mentions, sources, date, **more):
    facts = {"date": date, "date_from": "text", "background": False, **more}
    return {"pick": mentions[0], "mentions": mentions, "sources": sources, **facts}


FIRST = ["A dam burst on Monday.", "Four people died.", "Police held the owner on Tuesday."]
STORY = {
    "id": "story-1",
    "title": "Dam bursts",
    "documents": [
        {"id": "a", "date": "2024-03-12", "source": "Wire", "sentences": FIRST},
        {"id": "b", "date": "2024-03-12", "source": "Post", "sentences": FIRST, "copy_of": "a"},
        {
            "id": "c",
            "date": "2024-03-13",
            "source": "Times",
            "sentences": ["By Ann Roe", "The dam gave way.", "Six died.", "It was built in 1950."],
        },
        {"id": "d", "sentences": []},
    ],
    "extract": [[2, 2], [0, 0]],
    "events": [
        event([[2, 3]], 1, "1950", background=True),
        event([[0, 0], [1, 0], [2, 1]], 2, "2024-03-11"),
        event([[0, 1], [1, 1], [2, 2]], 2, "2024-03-11", date_from="story"),
        event([[0, 2], [1, 2]], 1, "2024-03-12"),
    ],
}
OTHER = {
    "id": "story-2",
    "title": "Mill shuts",
    "documents": [
        {
            "id": "e",
            "date": "2024-04-02",
            "sentences": ["The mill shut on Monday.", "Its staff marched on Tuesday."],
        },
        {"id": "f", "date": "2024-04-03", "sentences": ["The mill has now shut."]},
    ],
    "extract": [[0, 0]],
    "events": [event([[0, 0], [1, 0]], 2, "2024-04-01"), event([[0, 1]], 1, "2024-04-02")],
}
"""On Sentences, below the header, a has rows 1-3, b 4-6, c 7-10, d 11, e 12-13 and f 14."""


class Editing:
    """Opens a workbook, and saves it at the end. Rows count from 1, below the header."""

    def __init__(self, path):
        self.path, self.book = path, openpyxl.load_workbook(path)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.book.save(self.path)

    def header(self, title):
        return [cell.value for cell in self.book[title][1]]

    def cell(self, title, row, column):
        """A column that is not there is added."""
        if column not in (header := self.header(title)):
            self.book[title].cell(1, len(header) + 1).value = column
        return self.book[title].cell(row + 1, self.header(title).index(column) + 1)

    def type(self, **sheets):
        """Each sheet's cells are given as (row, column): value. Row 0 is the header."""
        for title, cells in sheets.items():
            for (row, column), value in cells.items():
                self.cell(title, row, column).value = value

    def rows(self, title):
        header, *rows = self.book[title].values
        return [dict(zip(header, row, strict=True)) for row in rows]

    def delete(self, title, *rows):
        for row in sorted(rows, reverse=True):
            self.book[title].delete_rows(row + 1)

    def reverse(self, title):
        rows = self.rows(title)
        for number, row in enumerate(reversed(rows), 1):
            for column, value in enumerate(row.values(), 1):
                self.book[title].cell(number + 1, column).value = value


def by_number(story):
    return {each.get("number", place): each for place, each in enumerate(story["events"], 1)}


class Cells:
    """Edits cells in memory, which is ten times as quick as saving and opening the workbook.

    Rows count from 1, below the header, and keep their numbers when others are deleted.
    """

    def __init__(self, path):
        self._file = File(path, "book.xlsx", "book")
        self.grids, self._record, *_ = read_book(self._file)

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
        book = Book(self.grids, self._record, False)
        with mock.patch.object(edited_sheets, "read_book", return_value=book):
            return edited_sheets.EditedBook(self._file)

    def shown(self):
        results = corrected(self.opened(), Options())
        return [record_of(each) for each in results]
