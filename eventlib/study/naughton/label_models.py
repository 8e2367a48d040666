"""The automata that the study learns from training articles."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from eventlib.automata import Automaton, learn_automaton, ngram_automaton
from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.labels import LABELS, label_string
from eventlib.documents import Article
from eventlib.evaluation.splits import split_articles
from eventlib.study.naughton.scoring import Method, oracle_scores

ALPHAS = (0.3, 0.1, 0.03, 0.02, 0.01, 0.005, 0.003, 0.001)
MAX_STATES = 120


def label_strings(articles: Iterable[Article]) -> list[str]:
    return [label_string(article.gold) for article in articles]


def mdi(articles: Iterable[Article], alpha: float, max_states: int = MAX_STATES) -> Automaton:
    return learn_automaton(
        label_strings(articles), method="mdi", alpha=alpha, max_states=max_states, alphabet=LABELS
    )


def likelihood_ratio(articles: Iterable[Article]) -> Automaton:
    return learn_automaton(label_strings(articles), alphabet=LABELS)


def ngram(articles: Iterable[Article], order: int) -> Automaton:
    return ngram_automaton(label_strings(articles), order=order, alphabet=LABELS)


def weighted_by(automaton: Automaton | None, **options: Any) -> Method:
    return partial(agglomerate, automaton=automaton, **options)


def choose_alpha(training: Sequence[Article], *, seed: int, max_states: int = MAX_STATES) -> float:
    """The alpha with the best average-link F1 on a third of the training articles, learned from
    the rest. Ties go to the larger alpha."""
    fitting, validation = split_articles(training, seed=seed, share=2 / 3)

    def f1(alpha: float) -> float:
        # MDI divides a merge's cost by the number of strings, so fewer need a larger alpha.
        method = weighted_by(mdi(fitting, alpha * len(training) / len(fitting), max_states))
        return oracle_scores(validation, method)["f1"].mean()

    return max(ALPHAS, key=f1)
