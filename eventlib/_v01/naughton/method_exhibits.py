"""What release 0.1.0's notebooks call in ``study.naughton.method_exhibits``."""

import pandas as pd

from eventlib.study.results import Results


def kappas(results: Results, table: pd.DataFrame, *, own_files: bool) -> None:
    who = "your two labellings" if own_files else "two model labellings of the model-written sample"
    results.show_numbers("naughton_kappa", table, f"Fleiss's kappa between {who}")


def disagreements(results: Results, table: pd.DataFrame, *, shown: int) -> None:
    examples, title = table.drop_duplicates("article").head(shown), "Figure 4: disagreements"
    results.show_table("naughton_figure4", examples, title=title, caption=f"{len(table)} in all.")
