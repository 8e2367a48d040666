"""Fit the learned clusterer to labelled articles."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold
from threadpoolctl import threadpool_limits

from eventlib.automata import learn_automaton
from eventlib.clustering.choose_k import fit_event_rate
from eventlib.clustering.labels import LABELS, label_string
from eventlib.clustering.learned.decoder import Decoder
from eventlib.clustering.learned.features import pair_features, sentence_features
from eventlib.clustering.learned.fit_lexicon import fit_lexicon, training_pairs
from eventlib.clustering.learned.lexicon import Keywords, TriggerEvidence, TriggerLexicon
from eventlib.clustering.learned.logistic import Features, fit_logistic
from eventlib.clustering.learned.model import ClusterModel
from eventlib.clustering.learned.surface import Surface, read_surface
from eventlib.documents import Article
from eventlib.errors import InputError

FOLDS = 4


class LabelledReading(NamedTuple):
    surface: Surface
    evidence: TriggerEvidence
    events: Sequence[int]


def fit_model(articles: Sequence[Article], *, seed: int = 0) -> ClusterModel:
    """Fit on articles that have ``events``. Articles of one topic stay together in each fold."""
    # Threads would sum in another order, and so give slightly different weights.
    with threadpool_limits(1):
        return model_of(*fit_evidence(articles, seed=seed))


def model_of(lexicon: TriggerLexicon, examples: Sequence[LabelledReading]) -> ClusterModel:
    # Keyword lists of several lengths, such as a user might type, made of the main triggers.
    keyword_examples = []
    for index, example in enumerate(examples):
        keywords = Keywords(tuple((stem,) for stem in lexicon.triggers[: 2 + index % 4]))
        keyword_examples.append(example._replace(evidence=keywords.read(example.surface.tokens)))
    strings = [label_string(example.events) for example in examples]
    return ClusterModel(
        lexicon,
        fit_decoder(examples),
        fit_decoder(keyword_examples),
        learn_automaton(strings, method="mdi", alphabet=LABELS),
        fit_event_rate(strings),
        len(examples),
    )


def fit_evidence(
    articles: Sequence[Article], *, seed: int = 0
) -> tuple[TriggerLexicon, list[LabelledReading]]:
    """The lexicon of all articles, and each article's evidence from a lexicon that never saw it.

    The decoder then learns how far to trust a lexicon on new text, so its chances are calibrated.
    """
    articles = [article for article in articles if article.gold]
    if sum(any(article.gold) for article in articles) < FOLDS:
        raise InputError(f"training needs at least {FOLDS} articles with an event sentence")
    surfaces = [read_surface(article.sentences) for article in articles]
    groups = [article.group for article in articles]
    if len(set(groups)) < FOLDS:
        groups = list(map(str, range(len(articles))))

    def lexicon_of(kept: Sequence[int]) -> TriggerLexicon:
        return fit_lexicon([surfaces[i].tokens for i in kept], [articles[i].gold for i in kept])

    blind: dict[int, TriggerLexicon] = {}
    folds = GroupKFold(FOLDS, shuffle=True, random_state=seed)
    for kept, held_out in folds.split(groups, groups=groups):
        blind |= dict.fromkeys(held_out, lexicon_of(kept))
    return lexicon_of(range(len(articles))), [
        LabelledReading(surface, blind[index].read(surface.tokens), articles[index].gold)
        for index, surface in enumerate(surfaces)
    ]


def fit_decoder(examples: Sequence[LabelledReading], *, without: Collection[str] = ()) -> Decoder:
    """``without`` names groups of features to leave out, for the ablation."""

    def kept(features: Features) -> Features:
        return {name: v for name, v in features.items() if name.split(".")[0] not in without}

    of_sentences = [kept(sentence_features(surface, evidence)) for surface, evidence, _ in examples]
    is_event = np.concatenate([example.events for example in examples]) > 0
    sentence = fit_logistic(of_sentences, is_event, np.ones(len(is_event)), c=1)

    of_pairs, labels, weights = [], [], []
    for (surface, evidence, events), features in zip(examples, of_sentences, strict=True):
        earlier, later, same, weight = training_pairs(events)
        chance = sentence.probability(features)
        of_pairs.append(kept(pair_features(surface, evidence, chance, earlier, later)))
        labels.append(same)
        weights.append(weight)
    pair = fit_logistic(of_pairs, np.concatenate(labels), np.concatenate(weights), c=0.02)

    # With calibrated chances, F1 is highest when the threshold is half of that F1.
    decoder = Decoder(sentence, pair, threshold=0.2)
    gold = np.concatenate([_joined(example.events) for example in examples])
    found = np.concatenate([_joined(decoder.group(s, e).events) for s, e, _ in examples])
    half_f1 = float((gold & found).sum() / max(gold.sum() + found.sum(), 1))
    return replace(decoder, threshold=round(max(half_f1, 0.1), 3))


def _joined(events: Sequence[int]) -> np.ndarray:
    earlier, later = (np.array(events)[side] for side in np.triu_indices(len(events), 1))
    return (earlier == later) & (earlier > 0)
