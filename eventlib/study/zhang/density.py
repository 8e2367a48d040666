"""Table 1: how dense in events and entities extracts are, next to their sources."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from eventlib.study.zhang import published
from eventlib.study.zhang.cases import Case, corpus_reader
from eventlib.study.zhang.conditions import tidy

RAW, MATCHED = "against all source sentences", "length and position equal"
LONGEST_STRATUM = 50
PLACES = (1, 2, 3, 5, 10, 20)


def count_sentences(cases: Sequence[Case]) -> pd.DataFrame:
    """A row for each source sentence of each case.

    ``picked`` marks the extract, and ``first_use`` the first case of a corpus to draw on an
    article. ``candidates`` counts entities before the low-frequency ones are dropped.
    """
    rows, seen = [], set()
    for number, case in enumerate(cases):
        picks = set(case.extract.picks)
        for document, article in enumerate(case.extract.documents):
            key = published.family_of(case.corpus), article.sentences
            kept = case.orderer.articles[document]
            for place, marked in enumerate(corpus_reader(case.event_terms).mark(article.sentences)):
                rows.append(
                    (case.corpus, case.extract.group, number, place)
                    + ((document, place) in picks, key not in seen)
                    + (len(article.sentences[place].split()), len(marked.terms))
                    + (len(kept[place].mentions), len(marked.mentions))
                )
            seen.add(key)
    names = "corpus group case place picked first_use words events entities candidates"
    flags = {"picked": bool, "first_use": bool}  # which a table of no rows would lose
    return pd.DataFrame(rows, columns=names.split()).astype({"corpus": str, **flags})


def density_table(counts: pd.DataFrame) -> pd.DataFrame:
    """The paper's measures for each set, for a corpus's sets together and for its sources.

    Each topic has one vote, however many sentences it has.
    """
    rows = []
    for family, part in counts.groupby(counts.corpus.map(published.family_of), sort=False):
        picked = part[part.picked]
        texts = {published.length_of(name): each for name, each in picked.groupby("corpus")}
        texts |= {"all extracts": picked, "sources": part[part.first_use]}
        for text, sentences in texts.items():
            row = {"corpus": family, "text": text, "sentences": len(sentences)}
            row["largest_topic_share"] = sentences.group.value_counts(normalize=True).max()
            topics = sentences.assign(any=sentences.events > 0).groupby("group")
            means = topics.mean(numeric_only=True).mean()
            for name in "entities", "events", "candidates":
                row[f"{name}_per_sentence"] = means[name]
                row[f"{name}_per_word"] = means[name] / means.words
            if text:
                rows.append(row | {"sentences_with_events": means["any"]})
    theirs = published.TABLE1.set_index("text").add_prefix("published_")
    return pd.DataFrame(rows).join(theirs, on="text")


def excess(counts: pd.DataFrame) -> pd.DataFrame:
    """As scores: how many more events, and entities, each sentence of an extract has.

    First than the mean of its own sources. Then than the set's other sentences with the same
    number of words and a like position, if there are any.
    """
    own = counts[["events", "entities"]]
    length, place = counts.words.clip(upper=LONGEST_STRATUM), np.digitize(counts.place, PLACES)
    expected = {
        RAW: own.groupby(counts.case).transform("mean"),
        MATCHED: own.mask(counts.picked).groupby([counts.corpus, length, place]).transform("mean"),
    }
    gaps = {name: counts.assign(**(own - mean))[counts.picked] for name, mean in expected.items()}
    return tidy(gaps)
