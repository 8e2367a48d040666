"""One look for every figure. The colours are Okabe and Ito's, safe for colour-blind readers."""

import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from eventlib.study.wording import named

BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, YELLOW, GREY = COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
    "#F0E442",
    "#666666",
)
MARKERS = "osD^vPX*"
# A phone shows a figure about 343 pixels wide, which makes text of this size 10.5 pixels high.
WIDTH = 4.5
FONT_SIZE = 10
# How many letters fit across the figure.
LETTERS = 56


def panels(
    titles: Sequence[str], *, height: float = 3.0, columns: int = 2, sharey: bool = True
) -> tuple[Figure, list[Axes]]:
    """A figure of the common width with one panel for each title, ``height`` inches a row.

    It is narrow enough to be read on a phone, so keep to two ``columns`` and to its size of text.
    """
    mpl.rcParams.update(
        {
            "font.size": FONT_SIZE,
            "axes.titlesize": FONT_SIZE,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.prop_cycle": cycler(color=COLOURS),
            "legend.frameon": False,
            "legend.fontsize": FONT_SIZE,
            "legend.columnspacing": 1.0,
            "legend.handlelength": 1.4,
            "legend.handletextpad": 0.4,
            "image.cmap": "cividis",
            "pdf.fonttype": 42,
        }
    )
    columns = min(columns, len(titles))
    rows = -(-len(titles) // columns)
    figure = Figure(figsize=(WIDTH, height * rows), layout="constrained")
    grid = list(figure.subplots(rows, columns, sharey=sharey, squeeze=False).flat)
    for axes, title in zip(grid, titles, strict=False):
        axes.set_title(textwrap.fill(str(title), LETTERS * 2 // 3 // columns))
    for unused in grid[len(titles) :]:
        unused.remove()
    return figure, grid[: len(titles)]


def legend_below(figure: Figure, *grid: Axes, columns: int = 4) -> None:
    """One legend for the whole figure, from the labelled marks of its axes."""
    marks = {n: m for axes in grid for m, n in zip(*axes.get_legend_handles_labels(), strict=True)}
    if not marks:
        return
    names = [textwrap.fill(name, LETTERS - 6) for name in marks]
    fitting = LETTERS // (max(map(len, names)) + 5)
    ncols = max(1, min(columns, fitting))
    figure.legend(list(marks.values()), names, loc="outside lower center", ncols=ncols)


def interval_plot(
    table: pd.DataFrame,
    *,
    row: str,
    xlabel: str,
    value: str = "value",
    panel: str = "corpus",
    series: str | None = None,
    reference: float | None = None,
    marks: Sequence[str] = ("published",),
) -> Figure:
    """A dot with its ``low``-to-``high`` interval for each row of a table of effects, in order.

    Each column of ``marks`` that the table has is drawn beside the dots, in black.
    """
    table = named(table)
    rows, titles = list(table[row].unique()), list(table[panel].unique())
    names = list(table[series].unique()) if series else [""]
    ticks = [textwrap.fill(str(label), 22) for label in rows]
    lines = max(tick.count("\n") + 1 for tick in ticks)
    row_height = max(0.05 + 0.16 * lines, 0.1 + 0.08 * len(names))
    widest = max(len(line) for tick in ticks for line in tick.splitlines() or [""])
    columns = min(len(titles), 2 if widest <= 18 and len(titles) != 3 else 1)
    figure, grid = panels(titles, height=0.65 + len(rows) * row_height, columns=columns)
    figure.set_figheight(figure.get_figheight() + 0.7)  # for the axis's label and the legend
    for axes, title in zip(grid, titles, strict=True):
        for index, name in enumerate(names):
            part = table[(table[panel] == title) & (table[series] == name if series else True)]
            y = np.array([rows.index(label) for label in part[row]], dtype=float)
            y += (index - (len(names) - 1) / 2) * 0.7 / len(names)
            axes.hlines(y, part["low"], part["high"], color=_look(index)["color"])
            axes.plot(part[value], y, ls="", label=name, **_look(index))
        for mark, shape in zip([mark for mark in marks if mark in table], "*|", strict=False):
            known = table[table[panel] == title].dropna(subset=mark)
            if len(known):
                axes.plot(known[mark], known[row].map(rows.index), f"k{shape}", label=mark)
        if reference is not None:
            axes.axvline(reference, color=GREY, linewidth=0.8, linestyle="--")
        axes.set_yticks(range(len(rows)), ticks)
        axes.set(ylim=(len(rows) - 0.5, -0.5))
        axes.locator_params(axis="x", nbins=3 if columns > 1 else 4)
        axes.grid(axis="x", color="#e5e5e5")
    for axes in grid[-columns:]:
        axes.set_xlabel(textwrap.fill(xlabel, (LETTERS - widest - 6) // columns))
    legend_below(figure, *grid)
    return figure


def curve_plot(
    table: pd.DataFrame, *, x: str, series: str, panel: str, sharey: bool = True, **labels: str
) -> Figure:
    """A line with a band from ``low`` to ``high`` for each series. ``labels`` go to the axes."""
    table = named(table)
    titles, names = list(table[panel].unique()), list(table[series].unique())
    columns = 1 if len(titles) in (1, 3) else 2
    height = 3.2 if len(titles) == 1 else 2.3
    figure, grid = panels(titles, columns=columns, height=height, sharey=sharey)
    labels = {"xlabel": x, **labels}
    for name, letters in {"xlabel": 44 // columns, "ylabel": 24}.items():
        labels[name] = textwrap.fill(labels.get(name, ""), letters)
    for axes, title in zip(grid, titles, strict=True):
        for name, part in table[table[panel] == title].groupby(series, sort=False):
            look = _look(names.index(name))
            axes.plot(part[x], part["value"], label=name, **look)
            axes.fill_between(part[x], part["low"], part["high"], fc=look["color"], alpha=0.15)
        axes.set(**labels)
        if sharey and not axes.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            axes.set_ylabel("")
        axes.xaxis.set_major_formatter("{x:g}")
    legend_below(figure, *grid)
    return figure


def _look(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % 8], "marker": MARKERS[(index + index // 8) % 8], "ms": 4.5}
