"""What release 0.1.0's notebooks call in ``study.naughton.agreement``."""

from functools import partial

import pandas as pd

from eventlib.clustering.labels import LABELS
from eventlib.evaluation.agreement import kappa_of_totals
from eventlib.study.effects import Pooled, effects
from eventlib.study.naughton import published
from eventlib.study.naughton.agreement import VOTES, Labellings, votes


def kappas(labellings: Labellings) -> pd.DataFrame:
    """Released: Fleiss's kappa over all labels and for each, with intervals over articles."""
    each = zip(["all", *LABELS], [None, *range(len(LABELS))], strict=True)
    measures = [Pooled(name, VOTES, partial(kappa_of_totals, label=j)) for name, j in each]
    scores = votes({"": labellings})
    table = effects(scores.assign(group=scores["case"]), *measures, seed=0)
    table = table.assign(published=table["measure"].map(published.KAPPA))
    table = table.rename(columns={"measure": "label", "value": "kappa"})
    return table[["label", "published", "kappa", "low", "high"]]
