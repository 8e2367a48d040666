"""People as a yardstick, on the corpora of which several labelled the same articles."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations

import pandas as pd

from eventlib.corpora.ceo import read_ceo_labellings
from eventlib.corpora.muc import read_muc_labellings
from eventlib.corpora.sources import source_folder
from eventlib.documents import Article
from eventlib.metrics.oracles import in_setting
from eventlib.study.corpus_choice import public_corpora
from eventlib.study.runners import event_scores

READERS = {"muc": read_muc_labellings, "ceo": read_ceo_labellings}


@cache
def labellings(corpus: str) -> dict[str, Sequence[Sequence[Article]]]:
    """For each corpus that has them, each such article as each person labelled it."""
    names = public_corpora(corpus, "agreement")
    return {name: READERS[name](source_folder(name)) for name in names}


def people_scores(corpus: str, settings: Iterable[str] = ("all",)) -> pd.DataFrame:
    """Scores of the method "people": each person's labels, with each other's as the gold."""
    rows = []
    for setting in settings:
        for name, articles in labellings(corpus).items():
            for gold, other in (pair for each in articles for pair in permutations(each, 2)):
                members = in_setting(gold, "all" if setting == "all" else "event")[1]
                events = [event if i in members else 0 for i, event in enumerate(other.gold)]
                cell = {"corpus": name, "setting": setting, "method": "people"}
                rows.append(cell | event_scores(gold, events))
    return pd.DataFrame(rows, columns=None if rows else ["corpus", "setting", "method"])


def with_people(table: pd.DataFrame, people: pd.DataFrame, column: str = "people") -> pd.DataFrame:
    """The table with each corpus's figure for people, for a plot's ``marks``."""
    return table.assign(**{column: table["corpus"].map(people.set_index("corpus")["value"])})
