"""The figures of the Naughton replication that are no plain plot of effects."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from eventlib.study.effects import select
from eventlib.study.style import legend_below, panels
from eventlib.study.wording import named


def ranked_losses(losses: pd.DataFrame) -> Figure:
    parts = list(named(losses).groupby(["corpus", "automaton"], sort=False))
    figure, grid = panels([", ".join(key) for key, _ in parts], height=2.4, sharey=False)
    for axes, (_, part) in zip(grid, parts, strict=True):
        for kind, line in (("real", "-"), ("shuffled", "--"), ("random", ":")):
            ranked = np.sort(select(part, strings=kind)["loss"])
            axes.plot(ranked, np.arange(1, len(ranked) + 1), line, linewidth=2, label=kind)
        axes.set(xlabel="minus log probability (nats)", ylabel="rank")
    legend_below(figure, *grid)
    return figure
