"""Draw sentences with event terms in bold and entities underlined: Figures 1 and 4."""

import re
import textwrap
from collections.abc import Sequence

from matplotlib.figure import Figure

from eventlib.ordering.events import Sentence
from eventlib.study.style import BLUE, VERMILION, WIDTH

COLUMNS, LINE_HEIGHT, MONOSPACE_ADVANCE = 54, 0.19, 0.602
FONT = {"family": "DejaVu Sans Mono", "size": WIDTH * 72 / COLUMNS / MONOSPACE_ADVANCE}
BOLD = FONT | {"weight": "bold", "color": VERMILION}
INDENT: dict = {"subsequent_indent": " " * 6}


def marked_figure(
    rows: Sequence[tuple[str, str, Sentence]], *, header: str = "", notes: Sequence[str] = ()
) -> Figure:
    """Each row is a margin note, a text and its analysis. Axes count characters and lines."""
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1), frame_on=False, xticks=[], yticks=[])
    axes.text(1, 1.2, header, FONT, weight="bold")
    line = 2.6 if header else 1.2
    for margin, text, sentence in rows:
        axes.text(1, line, margin, FONT)
        terms = {term.place for term in sentence.terms}
        underlined = {place for each in sentence.mentions for place in range(each.start, each.end)}
        column, cursor = 1 + len(margin), 0
        for place, token in enumerate(sentence.tokens):
            if (start := text.index(token.text, cursor)) > cursor:
                column += 1
                if column + len(re.split(r"\s", text[start:])[0]) >= COLUMNS:
                    column, line = 1 + len(margin), line + 1
            axes.text(column, line, token.text, BOLD if place in terms else FONT, parse_math=False)
            if place in underlined:
                axes.hlines(line + 0.18, column, column + len(token.text), color=BLUE, linewidth=1)
            column, cursor = column + len(token.text), start + len(token.text)
        line += 1.4
    for part in (part for note in notes for part in textwrap.wrap(note, COLUMNS - 2, **INDENT)):
        axes.text(1, line, part, FONT, parse_math=False)
        line += 1
    axes.set(xlim=(0, COLUMNS), ylim=(line, 0))
    figure.set_size_inches(WIDTH, line * LINE_HEIGHT)
    return figure
