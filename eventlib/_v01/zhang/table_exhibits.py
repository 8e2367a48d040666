"""What release 0.1.0's notebooks call in ``study.zhang.table_exhibits``."""

from typing import Any

import pandas as pd

from eventlib._v01.exhibits import shown_as
from eventlib.study.corpus_choice import SAMPLE
from eventlib.study.effects import select
from eventlib.study.results import Results
from eventlib.study.wording import compares, listing
from eventlib.study.zhang import showing


def provenance(results: Results) -> str:
    """Who made the reference orders: to be said wherever results are shown."""
    if results.corpus == SAMPLE:
        return "The sample is model-written and model-ordered, and is no evidence."
    if results.corpus in ("public", "spark", "ecbplus", "backgrounds"):
        return "In these extracts people chose the order and a rule chose the sentences."
    return f"The extracts and their orders are those of {results.settings['corpus']}."


def show_effects(results: Results, name: str, table: pd.DataFrame, **options: Any) -> None:
    """Draw effects in release 0.1.0's layout, with a panel for each corpus."""
    source = options.pop("source", provenance(results))
    options["caption"] = f"{options['caption']} {source}".strip()
    showing.show_effects(results, name, table, **{"panel": "corpus", **options})


show_table1 = shown_as("zhang_table1", "Table 1: Events and entities in extracts and sources")
show_density = shown_as("zhang_density", "Are extracts denser than their sources?")
show_table3 = shown_as("zhang_table3", "Table 3: Kendall's τ and average continuity by peer")
show_gaps = shown_as("zhang_gaps", "Peer I's paired difference from each peer")
show_contrasts = shown_as("zhang_contrasts", "The differences that the paper's claims rest on")
show_power = shown_as("zhang_power", "Cases needed to detect the paper's differences")


def headline(results: Results, table: pd.DataFrame, gaps: pd.DataFrame) -> tuple[str, str]:
    taus = select(gaps, comparison="position", metric="tau")
    finding = f"Zhang, Li and Lu's full model {compares(taus)} sorting by position in the source."
    return finding, f"Kendall's τ differs by {listing(taus)}. {provenance(results)}"
