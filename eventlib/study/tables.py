"""A table as its reader sees it: cells of text, and LaTeX that fits a page."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import pandas as pd

Row = list[str]
# Some LaTeX, and the number of lines that it takes on the page.
Block = tuple[str, int]

# The text area of LaTeX's article class, in points, less a little room for a caption.
PAGE_WIDTH, PAGE_HEIGHT = 340, 530
PADDING = 2.5
# Where a cell may not break: between an interval's limits, or anywhere in an estimate.
LIMITS = r"(?<=\d,) (?=[-+]?\d)"
ESTIMATES = LIMITS + r"| (?=\[)"
ESCAPES = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    "−": "-",
    "\N{NO-BREAK SPACE}": "~",
}


class Font(NamedTuple):
    """A size of type, with its em and the height of its lines in points."""

    command: str
    em: float
    line: float


FONTS = (Font(r"\footnotesize", 8.5, 9.5), Font(r"\scriptsize", 8.0, 8.0))


def as_text(view: pd.DataFrame) -> pd.DataFrame:
    """Every cell as it is printed. A column "X stars" is printed after the values of "X"."""
    view = view.rename(columns=str)
    in_percent = is_paper_shaped(list(view)) and view.select_dtypes("number").max(axis=None) > 2
    cells = view.map(_cell, decimals=1 if in_percent else 3)
    for name in list(view):
        if f"{name} stars" in view:
            cells[name] += cells.pop(f"{name} stars").replace("–", "")
    return cells


def _cell(value: Any, decimals: int) -> str:
    if pd.isna(value):
        return "–"
    return f"{value:z.{decimals}f}" if isinstance(value, float) else str(value)


def is_paper_shaped(columns: Row) -> bool:
    """Whether these are the columns that ``as_table1`` or ``as_table3`` gives."""
    results = [name.removesuffix(" stars").rpartition(" ")[2] for name in columns[2:]]
    return columns[:1] == ["corpus"] and set(results) == {"paper", "ours"}


def papers_columns(columns: Row) -> Row:
    """The heading over each pair of "paper" and "ours"."""
    return [name.removesuffix(" paper") for name in columns if name.endswith(" paper")]


def holds_numbers(rows: list[Row]) -> list[bool]:
    """For each column, whether it holds results, and not words."""
    number = re.compile(r"[-+−< ]*\d(?!.*[a-z]{3})")
    return [any(map(number.match, cells)) for cells in zip(*rows, strict=True)]


def count_labels(rows: list[Row]) -> int:
    """How many columns name a row, before the first that holds results."""
    numeric = holds_numbers(rows)
    return numeric.index(True, 1) if True in numeric[1:] else 1


def latex(columns: Row, rows: list[Row]) -> str:
    """A table that needs ``booktabs`` alone.

    Wide cells wrap. A table that is too large even in the smallest type is cut into several,
    each with its headings.
    """
    layouts = [(font, list(_tabulars(columns, _glued(rows, LIMITS), font))) for font in FONTS]
    whole = [(font, tabulars) for font, tabulars in layouts if len(tabulars) == 1]
    if not whole:
        font = FONTS[-1]
        layouts.append((font, list(_tabulars(columns, _glued(rows, ESTIMATES), font))))
    font, tabulars = whole[0] if whole else min(layouts, key=_height)
    opening = f"{{{font.command}\\setlength{{\\tabcolsep}}{{{PADDING}pt}}\n"
    return opening + "\\par\\smallskip\n".join(text for text, _ in tabulars) + "\\par}\n"


def _height(layout: tuple[Font, list[Block]]) -> float:
    font, tabulars = layout
    return font.line * sum(lines for _, lines in tabulars)


def _glued(rows: list[Row], spaces: str) -> list[Row]:
    return [[re.sub(spaces, "\N{NO-BREAK SPACE}", cell) for cell in row] for row in rows]


def _tabulars(columns: Row, rows: list[Row], font: Font) -> Iterator[Block]:
    if is_paper_shaped(columns):
        yield from _in_papers_shape(columns, rows, font)
        return
    for chosen in _column_groups([columns, *rows], font):
        heading, *body = ([row[index] for index in chosen] for row in [columns, *rows])
        widths = _widths([heading, *body], font)
        lines = [_line(row, widths, font) for row in body]
        yield from _cut_to_pages("l" * len(chosen), _line(heading, widths, font), lines, font)


def _in_papers_shape(columns: Row, rows: list[Row], font: Font) -> Iterator[Block]:
    """A block of rows for each corpus, under two levels of headings."""
    heading = [columns[1], *(name.rpartition(" ")[2] for name in columns[2:])]
    grid = [heading, *(row[1:] for row in rows)]
    for chosen in _column_groups(grid, font, together=2):
        widths = _widths([[row[index] for index in chosen] for row in grid], font)
        names = papers_columns([columns[index + 1] for index in chosen])
        spans = "".join(rf" & \multicolumn{{2}}{{l}}{{{_escaped(name)}}}" for name in names)
        rules = "".join(rf"\cmidrule(lr){{{2 * n + 2}-{2 * n + 3}}}" for n in range(len(names)))
        second, _ = _line([heading[index] for index in chosen], widths, font)
        lines = []
        for corpus, block in groupby(rows, key=lambda row: row[0]):
            title = rf"\multicolumn{{{len(chosen)}}}{{l}}{{\textbf{{{_escaped(corpus)}}}}} \\"
            lines.append((title + "\n", 1))
            lines += [_line([row[index + 1] for index in chosen], widths, font) for row in block]
        headings = f"{spans} \\\\\n{rules}\n{second}"
        yield from _cut_to_pages("l" * len(chosen), (headings, 3), lines, font)


def _column_groups(grid: list[Row], font: Font, together: int = 1) -> Iterator[list[int]]:
    """Runs of columns that fit across the page, each led by the columns that name a row."""
    least = [width + 2 * PADDING for width in _least_widths(grid, font)]
    labels = list(range(count_labels(grid[1:]) if together == 1 else 1))
    chosen = list(labels)
    for start in range(len(labels), len(least), together):
        added = list(range(start, start + together))
        if chosen != labels and sum(least[index] for index in chosen + added) > PAGE_WIDTH:
            yield chosen
            chosen = list(labels)
        chosen += added
    yield chosen


def _least_widths(grid: list[Row], font: Font) -> list[float]:
    """Each column's longest word, but room enough that long text is no thin ribbon."""
    widths = []
    for cells in zip(*grid, strict=True):
        word = max(_width(word, font) for cell in cells for word in cell.split(" "))
        widths.append(max(word, min(50, max(_width(cell, font) for cell in cells[1:] or cells))))
    return widths


def _widths(grid: list[Row], font: Font) -> list[float]:
    """Each column's width. Room is taken from the column with most to spare until all fit."""
    least = _least_widths(grid, font)
    widths = [max(_width(cell, font) for cell in cells) for cells in zip(*grid, strict=True)]
    while sum(widths) + 2 * PADDING * len(widths) > PAGE_WIDTH:
        spare = [width - floor for width, floor in zip(widths, least, strict=True)]
        if max(spare) <= 0:
            break
        widths[spare.index(max(spare))] -= min(max(spare), 1)
    return widths


def _width(text: str, font: Font) -> float:
    """About how many points the text takes in Computer Modern, erring on the wide side."""

    def ems(letter: str) -> float:
        if letter in ".,:;[]il'-" or letter.isspace():
            return 0.31
        if letter in "()fjrst":
            return 0.39
        return 0.84 if letter.isupper() or letter in "mw%+<>≥≤&#@" else 0.52

    return font.em * sum(map(ems, text))


def _line(row: Row, widths: list[float], font: Font) -> Block:
    cells, height = [], 1
    for cell, width in zip(row, widths, strict=True):
        if _width(cell, font) <= width:
            cells.append(_escaped(cell))
            continue
        cells.append(rf"\parbox[t]{{{width:.1f}pt}}{{\raggedright {_escaped(cell)}\strut}}")
        height = max(height, _count_lines(cell, width, font))
    # After the last row's line break, a bracket or a star would be read as its option.
    guard = "{}" if cells[0].startswith(("[", "*")) else ""
    return guard + " & ".join(cells) + " \\\\\n", height


def _count_lines(text: str, width: float, font: Font) -> int:
    count, line = 1, ""
    for word in text.split(" "):
        if line and _width(f"{line} {word}", font) > width:
            count, line = count + 1, word
        else:
            line = f"{line} {word}".strip()
    return count


def _cut_to_pages(alignment: str, heading: Block, rows: list[Block], font: Font) -> Iterator[Block]:
    headings, heading_lines = heading
    opening = f"\\noindent\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{headings}\\midrule\n"
    closing = "\\bottomrule\n\\end{tabular}\n"
    body, used = "", heading_lines + 1
    for row, lines in rows:
        if body and (used + lines) * font.line > PAGE_HEIGHT:
            yield opening + body + closing, used
            body, used = "", heading_lines + 1
        body += row
        used += lines
    yield opening + body + closing, used


def _escaped(text: str) -> str:
    return "".join(ESCAPES.get(letter) or _greek(letter) for letter in text.replace("\n", " "))


def _greek(letter: str) -> str:
    """pdfLaTeX stops at a Greek letter in text."""
    name = unicodedata.name(letter, "").replace("LAMDA", "LAMBDA")
    if found := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name):
        return f"$\\{found[2].lower() if found[1] == 'SMALL' else found[2].capitalize()}$"
    return letter
