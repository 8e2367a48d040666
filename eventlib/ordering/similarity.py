"""How alike two events or two sentences are: Eq. 3, 4 and 10 to 14.

All work on whole matrices, with S_i down the rows and S_j across the columns.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from eventlib.ordering.events import Event
from eventlib.ordering.lexicon import Lexicon
from eventlib.text.cosine import row_cosines

TIME_PENALTY = 0.8


class Overlaps(NamedTuple):
    """For each pair of sentences: mu_t and mu_e averaged over their pairs of events, and nu."""

    terms: np.ndarray
    participants: np.ndarray
    entities: np.ndarray


def shared_entities(events: Sequence[Event]) -> np.ndarray:
    """mu_e of Eq. 3 for each pair of events; 0 if neither has an entity."""
    entities = set().union(*(event.entities for event in events))
    column_of = {entity: column for column, entity in enumerate(entities)}
    holds = np.zeros((len(events), len(entities)))
    for row, event in enumerate(events):
        holds[row, [column_of[entity] for entity in event.entities]] = 1
    shared, sizes = holds @ holds.T, holds.sum(axis=1)
    return shared / np.maximum(sizes[:, None] + sizes - shared, 1)


def measure_overlaps(
    events: Sequence[Sequence[Event]], entity_vectors: np.ndarray, lexicon: Lexicon
) -> Overlaps:
    """``events`` and the rows of ``entity_vectors`` have one entry for each sentence."""
    pooled = [event for own in events for event in own]
    terms = [event.term for event in pooled]
    counts = np.array([len(own) for own in events], dtype=int)
    mean = np.repeat(np.diag(1 / np.maximum(counts, 1)), counts, axis=1)
    return Overlaps(
        mean @ lexicon.term_similarities(terms, terms) @ mean.T,
        mean @ shared_entities(pooled) @ mean.T,
        row_cosines(entity_vectors),
    )


def event_similarity(overlaps: Overlaps, alpha2: float) -> np.ndarray:
    """mu of Eq. 10. Between sentences of one event each it is Eq. 4, with alpha2 for alpha1."""
    return alpha2 * overlaps.terms + (1 - alpha2) * overlaps.participants


def sentence_similarity(events: np.ndarray, entities: np.ndarray, alpha3: float) -> np.ndarray:
    """Sim_mu+nu of Eq. 11, from mu and nu."""
    return alpha3 * events + (1 - alpha3) * entities


def associative_similarity(
    events: np.ndarray, entities: np.ndarray, continuity: np.ndarray | float, alpha4: float
) -> np.ndarray:
    """Sim_ASS of Eq. 12, from mu, nu and tc."""
    return alpha4 * events + (1 - alpha4) * entities * (1 + continuity)


def substitutive_similarity(
    similarity: np.ndarray, own: np.ndarray, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """Sim_SUB of Eq. 13. The arrays give the rows of ``similarity`` for S, LC(S) and RC(S)."""
    return similarity[own[:, None], left] + similarity[right[:, None], own]


def time_penalties(dates: Sequence[date | None]) -> np.ndarray:
    """tp: a step to an earlier article is discounted. An undated article never is."""
    days = np.array([day.toordinal() if day else np.nan for day in dates])
    return np.where(days[:, None] > days, TIME_PENALTY, 1.0)


def coherence(
    associative: np.ndarray, substitutive: np.ndarray, penalty: np.ndarray, alpha5: float
) -> np.ndarray:
    """What Eq. 14 maximises."""
    return (alpha5 * associative + (1 - alpha5) * substitutive) * penalty
