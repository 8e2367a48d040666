"""Events and sentences as vectors over event units: Eq. 5 and Figure 2."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from eventlib.ordering.events import Event, Sentence
from eventlib.ordering.lexicon import Entity, Lexicon

Item = TypeVar("Item")


class Units(NamedTuple):
    """The eu's of a document set: m event terms, n named entities and p frequent entities."""

    terms: list[str]
    names: list[Entity]
    nouns: list[Entity]


def event_units(sentences: Sequence[Sentence]) -> Units:
    entities = sorted({mention.entity for sentence in sentences for mention in sentence.mentions})
    return Units(
        sorted({term.verb for sentence in sentences for term in sentence.terms}),
        [entity for entity in entities if entity.named],
        [entity for entity in entities if not entity.named],
    )


def summed_weights(
    units: Sequence[Item], bags: Sequence[Collection[Item]], weights: Callable[[Item], ArrayLike]
) -> np.ndarray:
    """For each unit (row) and bag (column), the sum of the unit's weights to the bag's items."""
    column_of = {item: np.asarray(weights(item)) for item in set().union(*bags)}
    matrix = np.zeros((len(units), len(bags)))
    for index, bag in enumerate(bags):
        for item in bag:
            matrix[:, index] += column_of[item]
    return matrix


def event_matrix(units: Units, events: Sequence[Event], lexicon: Lexicon) -> np.ndarray:
    """Eq. 5, the eu-by-event matrix. An event with no entity of a kind has zeros for that kind."""
    blocks = [lexicon.term_similarities(units.terms, [event.term for event in events])]
    for named, rows in (True, units.names), (False, units.nouns):
        bags = [[entity for entity in event.entities if entity.named == named] for event in events]
        sizes = [max(len(bag), 1) for bag in bags]
        blocks.append(summed_weights(rows, bags, lexicon.weigher(rows)) / sizes)
    return np.vstack(blocks)


def entity_matrix(units: Units, sentences: Sequence[Sentence], lexicon: Lexicon) -> np.ndarray:
    """The entity vector of each sentence (column), weighted by Eq. 6 and 7."""
    bags = [{mention.entity for mention in sentence.mentions} for sentence in sentences]
    rows = units.names + units.nouns
    return summed_weights(rows, bags, lexicon.weigher(rows))
