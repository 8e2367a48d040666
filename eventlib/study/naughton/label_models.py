"""The automata that the study learns from training articles."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from eventlib.automata import Automaton, learn_automaton, ngram_automaton
from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.labels import LABELS, label_string
from eventlib.documents import Article
from eventlib.metrics.splits import split_articles
from eventlib.study.runners import Trial, score_at_oracle_k

ALPHAS = (0.3, 0.1, 0.03, 0.02, 0.01, 0.005, 0.003, 0.001)
MAX_STATES = 120


def label_strings(articles: Iterable[Article]) -> list[str]:
    """Each article's gold events as a string of N, C, B and X."""
    return [label_string(article.gold) for article in articles]


@lru_cache(maxsize=512)
def _learned(strings: tuple[str, ...], **options: Any) -> Automaton:
    return _one_copy(learn_automaton(strings, alphabet=LABELS, **options).to_json())


@lru_cache(maxsize=512)
def _one_copy(stored: str) -> Automaton:
    """Many alphas give the same automaton. As one object, it clusters each article only once."""
    return Automaton.from_json(stored)


def mdi(articles: Iterable[Article], alpha: float, max_states: int = MAX_STATES) -> Automaton:
    """Naughton's automaton, learned from these articles' labels. Her ``alpha`` is 0.1.

    A larger ``alpha`` merges more states. Learning stops at ``max_states``.
    """
    return _learned((*label_strings(articles),), method="mdi", alpha=alpha, max_states=max_states)


def alergia(articles: Iterable[Article], alpha: float, max_states: int = MAX_STATES) -> Automaton:
    """ALERGIA's automaton. A smaller ``alpha`` merges more states, as Naughton says of hers."""
    strings = (*label_strings(articles),)
    return _learned(strings, method="alergia", alpha=alpha, max_states=max_states)


def likelihood_ratio(articles: Iterable[Article]) -> Automaton:
    """The automaton that the library's default learner gives for these articles' labels."""
    return _learned((*label_strings(articles),))


def ngram(articles: Iterable[Article], order: int) -> Automaton:
    """A model of the labels that remembers the last ``order - 1`` of them."""
    return ngram_automaton(label_strings(articles), order=order, alphabet=LABELS)


def weighted_by(automaton: Automaton | None, **options: Any) -> partial:
    """Naughton's method, for :func:`score_at_oracle_k`: clustering under her Eq. 1.

    With no automaton it is her baseline, which goes by the cosine alone. ``options`` go to
    :func:`agglomerate`, as ``linkage="single"`` does.
    """
    return partial(agglomerate, automaton=automaton, **options)


def choose_alpha(training: Sequence[Article], *, seed: int, max_states: int = MAX_STATES) -> float:
    """The alpha with the best average-link F1 on a third of the training articles, learned from
    the rest. Ties go to the larger alpha."""
    return _chosen_alpha(tuple(training), seed, max_states)


@lru_cache(maxsize=128)
def _chosen_alpha(training: tuple[Article, ...], seed: int, max_states: int) -> float:
    def candidates(fitting: list[Article]) -> dict[float, partial]:
        # MDI divides a merge's cost by the number of strings, so fewer need a larger alpha.
        scale = len(training) / len(fitting)
        return {alpha: weighted_by(mdi(fitting, alpha * scale, max_states)) for alpha in ALPHAS}

    inner = Trial("", 0, *split_articles(training, seed=seed, share=2 / 3))
    f1 = score_at_oracle_k([inner], candidates).groupby("method")["f1"].mean()
    return max(ALPHAS, key=f1.get)
