"""Controls that take the order out of an article, or plant one in it, and change nothing else.

They move sentences, and the labels follow. Shuffling the labels themselves would make strings that
no article can have, such as a C after an X, and any automaton would then seem to know of order.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from eventlib.automata import Automaton
from eventlib.clustering.labels import LABELS, label_string
from eventlib.documents import Article
from eventlib.metrics.oracles import with_sentences
from eventlib.study.runners import Trial


def shuffled(article: Article, generator: np.random.Generator) -> Article:
    """The article with its sentences in a random order."""
    return with_sentences(article, generator.permutation(len(article.sentences)).tolist())


def event_by_event(article: Article) -> Article:
    """An oracle: the article with each event's sentences together, after those of no event."""
    places = sorted(range(len(article.sentences)), key=article.gold.__getitem__)
    return with_sentences(article, places)


def score_strings(
    splits: Iterable[Trial],
    automata: Callable[..., Mapping[Any, Automaton]],
    *,
    seed: int,
    controls: bool = True,
) -> pd.DataFrame:
    """The ``loss``, minus the log probability, under each of ``automata(training)``.

    It is given for each test article's "real" label string. The ``controls`` are the string of the
    article "shuffled", and a uniformly "random" one of the same length.
    """
    rows = []
    for corpus, run, training, test in splits:
        generator, fitted = np.random.default_rng([seed, run]), automata(training)
        for article in test:
            strings = {"real": label_string(article.gold)}
            if controls:
                strings["shuffled"] = label_string(shuffled(article, generator).gold)
                strings["random"] = "".join(generator.choice(list(LABELS), len(article.gold)))
            rows += [
                {"corpus": corpus, "run": run, "case": article.id, "group": article.group}
                | {"automaton": name, "states": automaton.n_states}
                | {"strings": kind, "loss": -automaton.log_prob(string)}
                for name, automaton in fitted.items()
                for kind, string in strings.items()
            ]
    return pd.DataFrame(rows)
