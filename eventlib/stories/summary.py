"""Weigh each sentence, and choose a summary that does not repeat itself."""

import re

import numpy as np
from scipy.sparse import csr_matrix

from eventlib.stories.coverage import Coverage
from eventlib.stories.model import Features
from eventlib.stories.vectors import rows_holding, unit_vectors, weighted

MOST_PICKS = 200
LENGTH_COST = 0.5
"""A sentence's worth is divided by its length to this power. Chosen on development topics."""
FRESHNESS = 1.0
REPEAT = 0.7
"""A sentence is a repeat once the summary holds this share of its terms, by weight."""

_QUOTATION = re.compile(r"[\"“”]|``|''|^['‘]")
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our)\b")
_LEANS_BACK = re.compile(
    r"\W*(?:He|She|It|They|His|Her|Its|Their|This|That|These|Those|But|And|However|Instead|So|Yet"
    r"|Another|Others|Both|Then|Still|Also|Meanwhile)\b"
)


def sentence_features(coverage: Coverage) -> Features:
    """Each sentence's place, its support in other sources, and its style."""
    present, rank = coverage.present, coverage.rank
    sources, source = np.unique(coverage.source, return_inverse=True)
    of_source = csr_matrix((np.ones(len(source)), (source, np.arange(len(source)))))
    early = of_source @ csr_matrix(present.multiply(1 / (1 + rank[:, None])))
    early.data = early.data.clip(max=1)
    shares = weighted(present, coverage.novelty)
    total = shares @ np.ones(present.shape[1]) + 1e-9
    others = max(len(sources) - 1, 1)
    in_own = np.asarray(shares.multiply(early[source]).sum(axis=1))[:, 0]
    early_anywhere = shares @ np.asarray(early.sum(axis=0))[0]
    sizes = np.bincount(coverage.article)[coverage.article]
    return {
        "opens its article": 1.0 * (rank == 0),
        "log place": np.log1p(rank),
        "log sentences in the story": np.full(len(rank), np.log(len(rank))),
        "relative place": rank / sizes,
        "terms in other sources": shares @ (rows_holding(early) - 1) / total / others,
        "terms early in other sources": (early_anywhere - in_own) / total / others,
        "terms early in its own": in_own / total,
        "article like the others": _typicality(early, coverage.novelty)[source],
        "log length": np.log1p(np.diff(present.indptr)),
        "quotation": _marked(coverage, _QUOTATION),
        "first person": _marked(coverage, _FIRST_PERSON),
        "leans on the sentence before": leans_back(coverage),
    }


def leans_back(coverage: Coverage) -> np.ndarray:
    return np.array([float(bool(_LEANS_BACK.match(text))) for text in coverage.texts])


def _marked(coverage: Coverage, pattern: re.Pattern[str]) -> np.ndarray:
    return np.array([float(bool(pattern.search(text))) for text in coverage.texts])


def _typicality(by_source: csr_matrix, weights: np.ndarray) -> np.ndarray:
    """Each source's mean cosine with the others, as a share of the highest."""
    vectors = unit_vectors(by_source, weights)
    alike = (vectors @ np.asarray(vectors.sum(axis=0))[0] - 1).clip(min=0) + 0.01
    return alike / alike.max()


def choose_summary(
    coverage: Coverage, candidates: list[int], worth: np.ndarray, words: int
) -> list[int]:
    """The worthiest candidate, then those that add most for their length, up to ``words``."""
    shares = weighted(coverage.present[candidates], np.sqrt(coverage.rarity * coverage.novelty))
    untold = np.ones(shares.shape[1])
    total = shares @ untold + 1e-9
    lengths = np.array([len(coverage.texts[row].split()) for row in candidates])
    chosen: list[int] = []
    while lengths[chosen].sum() < words and len(chosen) < min(MOST_PICKS, len(candidates)):
        fresh = shares @ untold / total
        gain = (
            worth * fresh**FRESHNESS / lengths**LENGTH_COST * (fresh > 1 - REPEAT)
            if chosen
            else worth
        )
        best = int(gain.round(9).argmax())
        if chosen and not gain[best]:
            break
        chosen.append(best)
        untold[shares[best].indices] = 0
    return [candidates[index] for index in chosen]
