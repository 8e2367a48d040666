"""One short article, taken through Eq. 1 a merge at a time."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from eventlib.automata import Automaton
from eventlib.clustering.agglomerate import COSINE_FLOOR, agglomerate
from eventlib.clustering.labels import label_string
from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.metrics.oracles import with_sentences


def opening_of(articles: Sequence[Article], article_id: str, length: int) -> Article:
    """An article's first ``length`` sentences."""
    for article in articles:
        if article.id == article_id:
            return with_sentences(article, list(range(len(article.sentences)))[:length])
    raise InputError(f"the sample has no article {article_id!r}")


def merge_steps(cosines: np.ndarray, automaton: Automaton) -> pd.DataFrame:
    """Every candidate of every average-link merge, the best first. Sentences count from 1."""
    history, rows = agglomerate(cosines, automaton=automaton), []
    for step, merge in enumerate(history.merges):
        events = np.array(history.cut(len(cosines) - step))
        for pair in combinations(range(1, events.max() + 1), 2):
            first, second = (np.flatnonzero(events == event) for event in pair)
            labels = label_string(np.where(events == pair[1], pair[0], events).tolist())
            cosine = cosines[np.ix_(first, second)].mean()
            probability = math.exp(automaton.log_prob(labels))
            clusters = " + ".join(",".join(map(str, c + 1)) for c in (first, second))
            log_sim = math.log(max(cosine, COSINE_FLOOR) * probability)
            merged = merge == (first[0], second[0])
            rows.append((step + 1, clusters, labels, cosine, probability, log_sim, merged))
    columns = ["step", "clusters", "labels", "cosine", "probability", "log_sim", "merged"]
    table = pd.DataFrame(rows, columns=columns)
    return table.sort_values(["step", "log_sim"], ascending=[True, False], kind="stable")
