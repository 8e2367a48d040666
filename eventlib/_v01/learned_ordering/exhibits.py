"""What release 0.1.0's notebooks call in ``study.learned_ordering.exhibits``."""

import pandas as pd

from eventlib._v01.exhibits import shown_as
from eventlib.study.results import Results

show_scores = shown_as("learned_ordering", "The learned orderer and its rivals")
show_gains = shown_as("learned_ordering_gains", "What the learned orderer gains")
show_ablation = shown_as("learned_ordering_ablation", "The learned orderer with one part left out")
show_errors = shown_as("learned_ordering_errors", "Pairs that each method inverts")


def show_target(results: Results, target: pd.DataFrame, gain: pd.DataFrame) -> None:
    results.show_numbers("learned_ordering_target", target, "The learned orderer's margins")
