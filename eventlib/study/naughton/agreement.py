"""Agreement between two labellings of the same articles."""

from dataclasses import replace
from functools import partial

import pandas as pd

from eventlib.clustering.labels import LABELS, label_string
from eventlib.corpora.sample import sample_articles, second_labelling
from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.evaluation.agreement import agreement_counts, kappa_of_totals
from eventlib.evaluation.significance import bootstrap
from eventlib.io import read_articles
from eventlib.study.naughton import published

Labellings = list[tuple[Article, Article]]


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


def kappas(labellings: Labellings) -> pd.DataFrame:
    """Fleiss's kappa over all labels and for each, with intervals over articles."""
    counts = [
        agreement_counts([label_string(a.gold) for a in both], LABELS).sum(axis=0)
        for both in labellings
    ]
    ids, rows = [first.id for first, _ in labellings], []
    for name, label in [("all", None), *zip(LABELS, range(len(LABELS)), strict=True)]:
        kappa = bootstrap(counts, ids, partial(kappa_of_totals, label=label))
        rows.append((name, published.KAPPA[name], *kappa))
    return pd.DataFrame(rows, columns=["label", "published", "kappa", "low", "high"])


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
