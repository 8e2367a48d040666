"""The figures of the Naughton replication that are no plain plot of effects."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from eventlib.study.effects import select
from eventlib.study.naughton import published
from eventlib.study.style import COLOURS, GREY, MARKERS, legend_below, panels
from eventlib.study.wording import named

IN_WORDS = {"all": "all sentences", "compact": "event sentences only"}


def ranked_losses(losses: pd.DataFrame) -> Figure:
    """The paper's Figure 2, with a panel for each corpus and automaton."""
    parts = list(named(losses).groupby(["corpus", "automaton"], sort=False))
    figure, grid = panels([""] * len(parts), height=1.9, sharey=False)
    for axes, ((corpus, automaton), part) in zip(grid, parts, strict=True):
        axes.set_title(f"{corpus}\n{automaton}")
        for kind, line in (("real", "-"), ("shuffled", "--"), ("random", ":")):
            ranked = np.sort(select(part, strings=kind)["loss"])
            axes.plot(ranked, np.arange(1, len(ranked) + 1), line, linewidth=2, label=kind)
    for axes in grid[::2]:
        axes.set_ylabel("rank")
    for axes in grid[-2:]:
        axes.set_xlabel("loss (nats)")
    legend_below(figure, *grid)
    return figure


def gain_by_ratio(gains: pd.DataFrame) -> Figure:
    """A colour for each corpus and a shape for each labelling, hollow if it is ``by_rule``."""
    figure, (axes,) = panels([""], height=5.2)
    shapes = dict(zip(gains["labelling"].unique(), cycle(MARKERS)))
    for colour, (corpus, part) in zip(cycle(COLOURS), named(gains).groupby("corpus", sort=False)):
        axes.vlines(part["ratio"], part["low"], part["high"], color=colour, label=corpus)
        for row in part.itertuples():
            face = "white" if row.by_rule else colour
            axes.plot(row.ratio, row.value, shapes[row.labelling], color=colour, mfc=face, ms=7)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.axvline(1, color=GREY, linewidth=0.8, linestyle="--")
    axes.axhline(published.MEAN_GAIN, color=GREY, linestyle=":", label="published gain")
    for name, by_rule in gains.groupby("labelling", sort=False)["by_rule"].first().items():
        face = "white" if by_rule else "black"
        axes.plot([], [], shapes[name], color="black", mfc=face, label=IN_WORDS.get(name, name))
    axes.set(xscale="log", ylabel="F1 gained over plain clustering")
    axes.set_xlabel("sentences that continue an event (C),\nfor each that goes back to one (B)")
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:g}")
    axes.xaxis.set_minor_formatter("")
    legend_below(figure, axes, columns=2)
    return figure
