"""How far two articles on one story agree on the order of what they both tell."""

from itertools import combinations

import pandas as pd

from eventlib.corpora.alignment import FEWEST_SENTENCES, align, wire_copies
from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.sources import source_folder
from eventlib.metrics.orders import kendall_tau


def article_agreement() -> pd.DataFrame:
    """Scores: Kendall's tau for each two articles of an ECB+ story that share enough sentences.

    Sentences are matched by the rule that built the extracts. Wire copies are left out.
    """
    rows = []
    for story in read_stories(source_folder("ecbplus")):
        copies = wire_copies(story)
        for (i, guide), (j, other) in combinations(enumerate(story), 2):
            shared = [] if copies[i, j] or copies[j, i] else align(guide.sentences, [other])
            if len(shared) >= FEWEST_SENTENCES:
                tau = kendall_tau(shared, sorted(shared))
                rows.append({"case": f"{guide.id} {other.id}", "group": guide.group, "tau": tau})
    return pd.DataFrame(rows).assign(corpus="ecbplus", method="another article")
