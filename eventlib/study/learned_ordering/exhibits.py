"""The learned orderer at work on one extract."""

import pandas as pd

from eventlib.documents import Extract
from eventlib.news.commands.orderers import bundled_model


def example_view(extract: Extract) -> pd.DataFrame:
    """The bundled model's order of an extract, beside each sentence's place in the reference."""
    order = bundled_model().order(extract)
    rows = [(extract.picks.index(pick) + 1, *pick, extract.sentence(pick)) for pick in order]
    return pd.DataFrame(rows, columns=["reference", "article", "sentence", "text"])
