"""Released: each shows one table of :mod:`eventlib.study.naughton.structure`."""

import pandas as pd

from eventlib.study.effects import as_effects, select
from eventlib.study.naughton.figures import ranked_losses
from eventlib.study.results import Results
from eventlib.study.style import curve_plot


def figure2(results: Results, losses: pd.DataFrame, gaps: pd.DataFrame) -> None:
    figure = ranked_losses(select(losses, run=0).rename(columns={"algorithm": "automaton"}))
    title = "Figure 2: real label strings against random and shuffled ones"
    results.show_figure("naughton_figure2", figure, title=title, caption="", alt=title, data=gaps)


def alpha_sweep(results: Results, sweep: pd.DataFrame, *, max_states: int) -> None:
    figure = curve_plot(
        sweep, x="alpha", series="corpus", panel="measure", sharey=False, xscale="log"
    )
    title = f"MDI's alpha, with learning stopped at {max_states} states"
    results.show_figure("naughton_alpha", figure, title=title, caption="", alt=title, data=sweep)


def learning_curve(results: Results, curve: pd.DataFrame) -> None:
    drawn = as_effects(curve, "f1", "low", "high").assign(cell=curve["corpus"] + ", " + curve["k"])
    figure = curve_plot(drawn, x="share", series="learner", panel="cell", ylabel="mean F1")
    name, title = "naughton_learning_curve", "The learning curve"
    results.show_figure(name, figure, title=title, caption="", alt=title, data=curve)
