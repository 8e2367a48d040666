"""What ``train`` says of a new model: how good it is, and whether more labels would help."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from eventlib.documents import Article
from eventlib.errors import printable
from eventlib.metrics.pairs import count_pairs, pairwise_f1
from eventlib.metrics.significance import Estimate, bootstrap
from eventlib.metrics.splits import shuffled_groups
from eventlib.news.commands.clusterers import BUNDLED_MODELS, load_cluster_model
from eventlib.news.learned.clustering import ClusterModel
from eventlib.news.learned.clustering.decoder import EVERYTHING, LINK, ONE_EVENT
from eventlib.news.learned.clustering.fit import FOLDS, fit_evidence, folds_of, surface_of
from eventlib.news.learned.clustering.fit_decoder import fit_decoder

ENOUGH_TESTED = 200  # articles; further folds would cost minutes and narrow the intervals little
SMALL_GAIN = 0.02
OWN, HALF, ONE_GROUP = "your model", "with half of the labels", "one group for everything"
RULES = {
    LINK: "It joins the sentences that seem to report the same event.",
    ONE_EVENT: "It puts an article's event sentences in one event: on your labels that did "
    "better than telling events apart.",
    EVERYTHING: "It puts all of an article's sentences in one event: on your labels nothing that "
    "it learned did better.",
}
Method = Callable[[Article], Sequence[int]]


def training_report(
    model: ClusterModel, articles: Sequence[Article], *, seed: int, start: ClusterModel | None
) -> str:
    articles = [article for article in articles if article.gold]
    opening = f"Trained on {printable(model.description.trained_on)}. {RULES[model.decoder.rule]}"
    with threadpool_limits(1):
        tested, counts = cross_validate(articles, seed=seed, start=start)
    if not any(right + missed for right, missed, _ in counts[ONE_GROUP]):
        return _wrapped(f"{opening} No two sentences share an event, so there is no F1 to report.")

    groups = [article.group for article in tested]
    if len(set(groups)) < FOLDS:
        groups = list(map(str, range(len(tested))))
    f1 = {name: bootstrap(rows, groups, pairwise_f1, seed=seed) for name, rows in counts.items()}

    def gain_over(other: str) -> Estimate:
        both = np.hstack([counts[OWN], counts[other]])
        return bootstrap(
            both, groups, lambda t: pairwise_f1(t[:, :3]) - pairwise_f1(t[:, 3:]), seed=seed
        )

    heading = f"Pairwise F1 on {len(tested):,} of your articles, with 95% intervals:"
    rows = {f"{OWN}, cross-validated" if name == OWN else name: value for name, value in f1.items()}
    table = [f"  {name:<{max(map(len, rows))}}  {value}" for name, value in rows.items()]
    advice = "There are too few articles with an event to cross-validate. Label 20 or more."
    if OWN in f1:
        rival = max((name for name in f1 if name not in (OWN, HALF)), key=lambda n: f1[n].value)
        advice = f"Against the best of the others, {rival}, yours scores {gain_over(rival):+z.3f}. "
        advice += _more_labels(gain_over(HALF) if HALF in f1 else None)
    return "\n".join([_wrapped(opening), "", heading, *table, "", _wrapped(advice)])


def cross_validate(
    articles: Sequence[Article], *, seed: int, start: ClusterModel | None
) -> tuple[list[Article], dict[str, list[tuple[int, int, int]]]]:
    """The articles tested, and each method's pair counts on them. For each fold, everything is
    fitted and chosen again without it. A method that some fold is too small for is left out."""
    read = cache(surface_of)

    def fitted(training: Sequence[Article]) -> Method:
        lexicon, readings = fit_evidence(training, seed=seed, start=start, read=read)
        decoder = fit_decoder(readings, start=start.decoder if start else None)
        return lambda article: decoder.group(read(article), lexicon.read(read(article))).events

    def as_it_is(model: ClusterModel) -> Method:
        if model.vocabulary is None:
            return lambda article: model.group(article.sentences).events
        return lambda article: model.decode(read(article)).events

    splits = list(_splits(articles, seed))
    tested = [article for _, test in splits for article in test]
    counts: dict[str, list[tuple[int, int, int]]] = {}
    for name, choose in ((OWN, list), (HALF, lambda training: _half(training, seed))):
        parts = [(choose(training), test) for training, test in splits]
        if all(sum(any(a.gold) for a in training) >= FOLDS for training, _ in parts):
            methods = ((fitted(training), test) for training, test in parts)
            counts[name] = [count_pairs(a.gold, group(a)) for group, test in methods for a in test]

    ready = [*map(load_cluster_model, BUNDLED_MODELS), start]
    others = {f"--model {printable(m.description.name)}": as_it_is(m) for m in ready if m}
    others[ONE_GROUP] = lambda article: [1] * len(article.sentences)
    for name, group in others.items():
        counts[name] = [count_pairs(article.gold, group(article)) for article in tested]
    return tested, counts


def _splits(articles: Sequence[Article], seed: int) -> Iterator[tuple[list[Article], ...]]:
    folds = folds_of(articles, seed=seed)
    for fold in range(FOLDS):
        if (folds < fold).sum() < ENOUGH_TESTED:
            sides = folds != fold, folds == fold
            yield tuple([articles[i] for i in np.flatnonzero(side).tolist()] for side in sides)


def _half(articles: Sequence[Article], seed: int) -> list[Article]:
    """Half of the articles, in as few topics as can be, as if labelling had stopped there."""
    names = shuffled_groups((article.group for article in articles), seed=seed)
    place = {name: index for index, name in enumerate(names)}
    return sorted(articles, key=lambda article: place[article.group])[: (len(articles) + 1) // 2]


def _more_labels(gain: Estimate | None) -> str:
    if gain is None:
        return "There are too few articles to measure whether more labels help; they usually do."
    doubling = f"doubling them changed F1 by {gain:+z.3f}."
    if gain.low > 0:
        return f"More labels still help: {doubling}"
    if gain.high < SMALL_GAIN:
        return f"More labels of this kind no longer help much: {doubling}"
    return f"It is not clear whether more labels still help: {doubling}"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 80, break_on_hyphens=False)
