"""How alike two events or two sentences are: Eq. 3, 4 and 10 to 14.

All but Eq. 3 work on whole matrices, with S_i down the rows and S_j across the columns.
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


def shared_entities(first: Event, second: Event) -> float:
    """mu_e of Eq. 3; 0 if neither event has an entity."""
    shared = len(first.entities & second.entities)
    return shared / (len(first.entities) + len(second.entities) - shared) if shared else 0.0


def measure_overlaps(
    events: Sequence[Sequence[Event]], entity_vectors: np.ndarray, lexicon: Lexicon
) -> Overlaps:
    """``events`` and the rows of ``entity_vectors`` have one entry for each sentence."""
    pooled = [event for own in events for event in own]
    shape = len(pooled), len(pooled)
    terms = [lexicon.term_similarity(a.term, b.term) for a in pooled for b in pooled]
    participants = [shared_entities(a, b) for a in pooled for b in pooled]
    counts = np.array([len(own) for own in events], dtype=int)
    mean = np.repeat(np.diag(1 / np.maximum(counts, 1)), counts, axis=1)
    return Overlaps(
        mean @ np.reshape(terms, shape) @ mean.T,
        mean @ np.reshape(participants, shape) @ mean.T,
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
