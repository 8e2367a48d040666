"""Agreement between two labellings of the same articles."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from eventlib.clustering.labels import LABELS, label_string
from eventlib.corpora.sample import sample_articles, second_labelling
from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.metrics.agreement import agreement_counts
from eventlib.news.read import read_articles

Labellings = list[tuple[Article, Article]]
VOTES = [f"{kind}_{label}" for kind in ("votes", "disagreement") for label in LABELS]


def two_labellings(first_file: str = "", second_file: str = "") -> Labellings:
    """Each article as labelled in two files; with no files, the sample's two model labellings."""
    if not (first_file or second_file):
        second = second_labelling()
        return [(a, replace(a, events=second[a.id])) for a in sample_articles()]
    if not (first_file and second_file):
        raise InputError("give both first_file and second_file, or neither")
    one, other = ({a.id: a for a in read_articles(path)} for path in (first_file, second_file))
    if unmatched := sorted(one.keys() ^ other.keys()):
        raise InputError(f"article {unmatched[0]!r} is in only one of {first_file}, {second_file}")
    for name, article in one.items():
        if len(article.gold) != len(other[name].gold):
            raise InputError(
                f"article {name!r} has {len(article.gold)} sentences in {first_file} "
                f"but {len(other[name].gold)} in {second_file}"
            )
    return [(article, other[name]) for name, article in one.items()]


def votes(labelled: Mapping[str, Iterable[Sequence[Article]]]) -> pd.DataFrame:
    """Scores for kappa: a row for each article that was labelled more than once."""
    return pd.DataFrame(
        (corpus, "people", each[0].id, each[0].group)
        + (*agreement_counts([label_string(a.gold) for a in each], LABELS).sum(axis=0),)
        for corpus, articles in labelled.items()
        for each in articles
    ).set_axis(["corpus", "method", "case", "group", *VOTES], axis=1)


def disagreements(labellings: Labellings) -> pd.DataFrame:
    """Sentences whose labels differ, with each side's event number and label."""
    rows = []
    for first, second in labellings:
        labels = label_string(first.gold), label_string(second.gold)
        for index, sentence in enumerate(first.sentences):
            if labels[0][index] != labels[1][index]:
                one = f"{first.gold[index]} ({labels[0][index]})"
                other = f"{second.gold[index]} ({labels[1][index]})"
                rows.append((first.id, index + 1, sentence, one, other))
    return pd.DataFrame(rows, columns=["article", "sentence", "text", "first", "second"])
