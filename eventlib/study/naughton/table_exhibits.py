"""Released: each saves and shows one table around Table 1."""

from collections.abc import Callable

import pandas as pd

from eventlib.study.effects import as_effects, select
from eventlib.study.results import Results
from eventlib.study.style import interval_plot


def _shows(name: str, title: str) -> Callable[[Results, pd.DataFrame], None]:
    return lambda results, table: results.show_numbers(f"naughton_{name}", table, title)


corpus_statistics = _shows("corpora", "The corpora beside the paper's")
sizes = _shows("automata", "States of the automata behind Table 1")
table1 = _shows("table1", "Table 1: pairwise F1")
alternatives = _shows("readings", "Table 1 under other readings")
estimated_k = _shows("estimated_k", "Estimating k without gold labels")
outlets = _shows("outlets", "Do outlets differ in structure?")
several_events = _shows("several_events", "Scoring that allows several events in a sentence")


def segmentation(results: Results, table: pd.DataFrame, unbroken: dict[str, float]) -> None:
    shares = table.assign(unbroken=table["corpus"].map(unbroken))
    results.show_numbers("naughton_segmentation", shares, "The task as text segmentation")


def gains(results: Results, table: pd.DataFrame) -> None:
    part = as_effects(select(table, setting="all").dropna(subset="gain"), "gain")
    part = part.assign(cell=part["k"] + " k, " + part["linkage"])
    figure = interval_plot(
        part, row="cell", series="algorithm", xlabel="F1 gained", reference=0, marks=()
    )
    title = "What weighting by an automaton gains"
    results.show_figure("naughton_gains", figure, title=title, caption="", alt=title)


def controls(results: Results, table: pd.DataFrame) -> None:
    part = table.assign(cell=table["corpus"] + ", " + table["setting"])
    figure = interval_plot(part, row="algorithm", value="f1", panel="cell", series="k", xlabel="F1")
    title = "Does an automaton add anything over simple controls?"
    results.show_figure("naughton_controls", figure, title=title, caption="", alt=title, data=table)
