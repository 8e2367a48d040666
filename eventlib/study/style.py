"""One look for every figure. The colours are Okabe and Ito's, safe for colour-blind readers."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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
WIDTH = 7.5


def panels(
    titles: Sequence[str], *, height: float = 3.0, columns: int = 2, sharey: bool = True
) -> tuple[Figure, list[Axes]]:
    """A figure of the common width with one panel for each title, ``height`` inches a row."""
    mpl.rcParams.update(
        {
            "font.size": 10,
            "axes.titlesize": 11,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.prop_cycle": cycler(color=COLOURS),
            "legend.frameon": False,
            "legend.fontsize": 9,
            "image.cmap": "cividis",
            "pdf.fonttype": 42,
        }
    )
    columns = min(columns, len(titles))
    rows = -(-len(titles) // columns)
    figure = Figure(figsize=(WIDTH, height * rows), layout="constrained")
    grid = list(figure.subplots(rows, columns, sharey=sharey, squeeze=False).flat)
    for axes, title in zip(grid, titles, strict=False):
        axes.set_title(title)
    for unused in grid[len(titles) :]:
        unused.remove()
    return figure, grid[: len(titles)]


def legend_below(figure: Figure, *grid: Axes, columns: int = 4) -> None:
    """One legend for the whole figure, from the labelled marks of its axes."""
    marks = {n: m for axes in grid for m, n in zip(*axes.get_legend_handles_labels(), strict=True)}
    if marks:
        figure.legend(list(marks.values()), list(marks), loc="outside lower center", ncols=columns)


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
    rows, titles = list(table[row].unique()), list(table[panel].unique())
    names = list(table[series].unique()) if series else [""]
    height = 1.1 + len(rows) * (0.14 + 0.09 * len(names))
    figure, grid = panels(titles, height=height)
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
        axes.set_yticks(range(len(rows)), rows)
        axes.set(xlabel=xlabel, ylim=(len(rows) - 0.5, -0.5))
        axes.locator_params(axis="x", nbins=5)
        axes.grid(axis="x", color="#e5e5e5")
    legend_below(figure, *grid)
    return figure


def curve_plot(
    table: pd.DataFrame, *, x: str, series: str, panel: str, sharey: bool = True, **labels: str
) -> Figure:
    """A line with a band from ``low`` to ``high`` for each series. ``labels`` go to the axes."""
    titles, names = list(table[panel].unique()), list(table[series].unique())
    figure, grid = panels(titles, columns=3 if len(titles) == 3 else 2, height=2.9, sharey=sharey)
    for axes, title in zip(grid, titles, strict=True):
        for name, part in table[table[panel] == title].groupby(series, sort=False):
            look = _look(names.index(name))
            axes.plot(part[x], part["value"], label=name, **look)
            axes.fill_between(part[x], part["low"], part["high"], fc=look["color"], alpha=0.15)
        axes.set(**{"xlabel": x, **labels})
        axes.xaxis.set_major_formatter("{x:g}")
    legend_below(figure, *grid)
    return figure


def _look(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % 8], "marker": MARKERS[(index + index // 8) % 8], "ms": 4.5}
