"""sumy's LexRank, on our sentences and words, so that it needs none of NLTK's downloads."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer

from eventlib.news.stories.vectors import term_matrix, unit_vectors
from eventlib.text.terms import STOP_WORDS, words


class _Vectorised(LexRankSummarizer):
    """The same graph as sumy's, which compares the sentences pair by pair in Python."""

    def _create_matrix(self, _: Any, threshold: float, tfs: Any, idfs: Any) -> np.ndarray:
        bags = ({term: tf * idfs[term] for term, tf in bag.items() if idfs[term]} for bag in tfs)
        matrix, terms = term_matrix(bags)
        vectors = unit_vectors(matrix, np.ones(len(terms)))
        edges = (vectors @ vectors.T).toarray() > threshold
        return edges / edges.sum(axis=1, keepdims=True).clip(min=1)


def by_lexrank(sentences: list[str], *, vectorised: bool = True) -> list[int]:
    """The places of all the sentences, best first. ``vectorised`` changes only the speed."""
    kind = _Vectorised if vectorised else LexRankSummarizer
    summarizer, ranked = kind(Stemmer("english")), list[SimpleNamespace]()
    summarizer.stop_words = STOP_WORDS
    text = Paragraph([Sentence(each, SimpleNamespace(to_words=words)) for each in sentences])
    summarizer(ObjectDocumentModel([text]), ranked.__iadd__)  # A filter sees them best first.
    return [sentence.order for sentence in ranked]
