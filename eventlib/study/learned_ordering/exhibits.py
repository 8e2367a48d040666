"""The exhibits of release 0.1.0's notebook 10."""

import pandas as pd

from eventlib.documents import Extract
from eventlib.study.results import Results, shown_as
from eventlib.tasks.orderers import bundled_model

show_scores = shown_as("learned_ordering", "The learned orderer and its rivals")
show_gains = shown_as("learned_ordering_gains", "What the learned orderer gains")
show_ablation = shown_as("learned_ordering_ablation", "The learned orderer with one part left out")
show_errors = shown_as("learned_ordering_errors", "Pairs that each method inverts")


def example_view(extract: Extract) -> pd.DataFrame:
    """The bundled model's order of an extract, beside each sentence's place in the reference."""
    order = bundled_model().order(extract)
    rows = [(extract.picks.index(pick) + 1, *pick, extract.sentence(pick)) for pick in order]
    return pd.DataFrame(rows, columns=["reference", "article", "sentence", "text"])


def show_target(results: Results, target: pd.DataFrame, gain: pd.DataFrame) -> None:
    results.show_numbers("learned_ordering_target", target, "The learned orderer's margins")
