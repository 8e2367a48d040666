"""How far each of a story's articles is on the subject that most of them share."""

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.news.stories.vectors import unit_vectors

OWN_TERMS = 10
OFF_SUBJECT = 0.15
"""An article is on another subject if its closeness is under this."""
FEWEST_SOURCES = 4
"""Fewer do not show what the subject is."""


def closeness_to_subject(terms: csr_matrix, novelty: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """For each document, how much it uses the story's own terms, as a share of the upper quartile.

    Those are the few that the ``sources`` use most, and that are rare in news at large. ``terms``
    has a row for each document. One with no terms is given 1, as are all if the sources are few.
    """
    if len(sources) < FEWEST_SOURCES:
        return np.ones(terms.shape[0])
    vectors = unit_vectors(terms, novelty)
    # No term is the story's own on the word of one source.
    centre = vectors[sources].sum(axis=0).A1 - vectors[sources].max(axis=0).toarray()[0]
    centre *= novelty
    centre[centre < np.sort(centre)[-OWN_TERMS:][0]] = 0
    cosines = vectors @ centre
    usual = np.quantile(cosines[sources], 0.75)
    if usual < 1e-6:
        return np.ones(terms.shape[0])
    return np.where(np.diff(vectors.indptr), cosines / usual, 1).round(6)
