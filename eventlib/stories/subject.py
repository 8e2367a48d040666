"""How near each sentence keeps to its story's subject. An archive found by search strays often."""

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.stories.coverage import Coverage

SUBJECT_TERMS = 12
OFF_SUBJECT = 0.7
"""What is left for a sentence that has none of the terms that mark the story."""
STRAY_ARTICLE = 0.2
"""The least that is left for one whose article uses those terms less than the usual article."""


def closeness_to_subject(coverage: Coverage) -> np.ndarray:
    """From 0 to 1 for each row, by its own words and by those of its article."""
    marks = coverage.present[:, subject_terms(coverage)].getnnz(axis=1) > 0
    sentences = np.bincount(coverage.article)
    share = np.bincount(coverage.article, marks) / sentences.clip(min=1)
    of_article = np.minimum(share / np.median(share[sentences > 0]).clip(min=1e-9), 1)
    own = np.minimum(coverage.centrality, 1) * np.where(marks, 1, OFF_SUBJECT)
    return own * of_article[coverage.article].clip(min=STRAY_ARTICLE)


def subject_terms(coverage: Coverage) -> np.ndarray:
    """The columns of the terms that most articles use, and news at large does not."""
    rows = np.arange(len(coverage.article))
    of_article = csr_matrix((np.ones(len(rows)), (coverage.article, rows)))
    uses = (of_article @ coverage.present).log1p()
    weights = np.asarray(uses.sum(axis=0))[0] * coverage.novelty
    return np.argsort(-weights.round(9), kind="stable")[:SUBJECT_TERMS]
