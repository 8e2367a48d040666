"""Released: each saves and shows one table around Table 1."""

import pandas as pd

from eventlib._v01.exhibits import shown_as
from eventlib.study.effects import as_effects, select
from eventlib.study.results import Results
from eventlib.study.style import interval_plot

corpus_statistics = shown_as("naughton_corpora", "The corpora beside the paper's")
sizes = shown_as("naughton_automata", "States of the automata behind Table 1")
table1 = shown_as("naughton_table1", "Table 1: pairwise F1")
alternatives = shown_as("naughton_readings", "Table 1 under other readings")
estimated_k = shown_as("naughton_estimated_k", "Estimating k without gold labels")
outlets = shown_as("naughton_outlets", "Do outlets differ in structure?")
several_events = shown_as(
    "naughton_several_events", "Scoring that allows several events in a sentence"
)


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
