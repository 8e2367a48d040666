"""Draw sentences with event terms in bold and entities underlined: Figures 1 and 4."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from eventlib.documents import Pick
from eventlib.ordering.events import Sentence
from eventlib.ordering.orderer import Orderer
from eventlib.study.style import BLUE, GREY, VERMILION, WIDTH

COLUMNS = 100
LINE_HEIGHT = 0.2
_MONOSPACE_ADVANCE = 0.602
_FONT = {"family": "DejaVu Sans Mono", "size": WIDTH * 72 / COLUMNS / _MONOSPACE_ADVANCE}


def _page() -> tuple[Figure, Axes]:
    """Axes whose units are characters across and lines down."""
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, COLUMNS))
    axes.set_axis_off()
    return figure, axes


def _close(figure: Figure, lines: float) -> Figure:
    figure.axes[0].set_ylim(lines, 0)
    figure.set_size_inches(WIDTH, lines * LINE_HEIGHT)
    return figure


def _write(axes: Axes, text: str, sentence: Sentence, left: int, line: float) -> float:
    """Write a sentence from ``line`` down, and return the next free line."""
    terms = {term.place for term in sentence.terms}
    underlined = {place for each in sentence.mentions for place in range(each.start, each.end)}
    column, cursor = left, 0
    for place, token in enumerate(sentence.tokens):
        start = text.index(token.text, cursor)
        if start > cursor:
            column += 1
            if column + len(re.split(r"\s", text[start:])[0]) >= COLUMNS:
                column, line = left, line + 1
        style = {"weight": "bold", "color": VERMILION} if place in terms else {}
        axes.text(column, line, token.text, _FONT | style, parse_math=False)
        if place in underlined:
            axes.hlines(line + 0.18, column, column + len(token.text), color=BLUE, linewidth=1)
        column, cursor = column + len(token.text), start + len(token.text)
    return line + 1


def segments_figure(text: str, sentence: Sentence) -> Figure:
    """Figure 1: a sentence, the entities of its segments, and the events that Eq. 1 makes."""
    figure, axes = _page()
    line = _write(axes, text, sentence, 1, 1.2) + 0.5
    events = sentence.events()
    for index, entities in enumerate(sentence.segments()):
        listed = ", ".join(entity.text for entity in entities) or "(no entity)"
        axes.text(1, line, f"segment {index}: {listed}", _FONT, color=BLUE)
        line += 1
        if index < len(events):
            joined = ", ".join(sorted(entity.text for entity in events[index].entities))
            event = f"event {index + 1}: [{events[index].term}, [{joined}]]"
            for part in textwrap.wrap(event, COLUMNS - 8):
                axes.text(6, line, part, _FONT, color=VERMILION, weight="bold")
                line += 1
    return _close(figure, line)


def orders_figure(orderer: Orderer, orders: Mapping[str, Sequence[Pick]]) -> Figure:
    """Figure 4: the extract in its reference order, with each sentence's place in other orders."""
    figure, axes = _page()
    columns = {"ref.": orderer.extract.picks, **orders}
    for index, name in enumerate(columns):
        axes.text(4 * index + 5, 1.2, name, _FONT, weight="bold", ha="right")
    line = 2.6
    for pick in orderer.extract.picks:
        for index, order in enumerate(columns.values()):
            axes.text(
                4 * index + 5, line, str(order.index(pick) + 1), _FONT, ha="right", color=GREY
            )
        text, sentence = orderer.extract.sentence(pick), orderer.articles[pick[0]][pick[1]]
        line = _write(axes, text, sentence, 4 * len(columns) + 3, line) + 0.4
    return _close(figure, line)
