"""The exhibits that the released notebook 9 shows. Today's draws its own."""

import pandas as pd

from eventlib.study.results import Results


def comparison(results: Results, table: pd.DataFrame) -> None:
    results.show_numbers("learned_clustering", table, "Grouping with no gold labels")


def untouched_half(results: Results, table: pd.DataFrame) -> None:
    results.show_numbers("learned_clustering_first_split", table, "The first split alone")


def ablation(results: Results, table: pd.DataFrame) -> None:
    part = table[table["method"].str.startswith("without")]
    results.show_numbers("learned_clustering_ablation", part, "Without each group of features")


def transfer(results: Results, table: pd.DataFrame) -> None:
    part = table[table["method"].str.contains(" model")]
    results.show_numbers("learned_clustering_transfer", part, "Another corpus's model")


def errors(results: Results, table: pd.DataFrame) -> None:
    results.show_numbers("learned_clustering_errors", table, "Kinds of error in grouping")


def calibration(results: Results, table: pd.DataFrame) -> None:
    results.show_numbers("learned_clustering_calibration", table, "Is the confidence calibrated?")
