"""What release 0.1.0's notebooks call in ``study.zhang.density``."""

import pandas as pd

from eventlib._v01.zhang.effects import first_layout
from eventlib.study.effects import effects
from eventlib.study.zhang.conditions import by_corpus
from eventlib.study.zhang.density import excess
from eventlib.study.zhang.effects import stack, tidy


def density_effects(counts: pd.DataFrame, *, seed: int) -> pd.DataFrame:
    found = stack(effects(excess(counts), each, seed=seed) for each in ("events", "entities"))
    found["cases"] = found.corpus.map(counts.groupby("corpus").case.nunique())
    return first_layout(found, "corpus")


def event_spread(counts: pd.DataFrame, *, above: float, seed: int) -> pd.DataFrame:
    sources = counts[counts.first_use].assign(share=(counts.events > 0) - above)
    return first_layout(by_corpus(tidy({"sources": sources}), "share", seed=seed))
