"""An extract's sentences among all the sentences of its source articles."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer

from eventlib.documents import Extract, Pick
from eventlib.ordering.baselines import neutral_order
from eventlib.text.terms import terms


@dataclass(frozen=True)
class Sources:
    """The source sentences end to end, in an order that does not depend on how they were listed.

    ``articles`` slices them by article. ``article``, ``place``, ``relative`` (the place as a
    share of the article) and ``vectors`` (TF-IDF) have a row for each. ``picked`` gives the row
    of each of ``picks``, and ``cosines`` compares each pick with every source sentence.
    ``day`` numbers each article's date, and is NaN where it has none.
    """

    picks: list[Pick]
    picked: np.ndarray
    articles: list[slice]
    article: np.ndarray
    place: np.ndarray
    relative: np.ndarray
    vectors: csr_matrix
    cosines: np.ndarray
    day: np.ndarray


@lru_cache(20_000)
def _terms(sentence: str) -> list[str]:
    """Kept, as extracts share their sources. The empty term keeps a vocabulary from being empty."""
    return terms(sentence) or [""]


def index_sources(extract: Extract) -> Sources:
    texts = [document.sentences for document in extract.documents]
    documents = sorted((index for index, text in enumerate(texts) if text), key=texts.__getitem__)
    lengths = np.array([len(texts[document]) for document in documents])
    bounds = [0, *np.cumsum(lengths)]
    start_of = dict(zip(documents, bounds, strict=False))
    picks = neutral_order(extract)
    picked = np.array([start_of[document] + sentence for document, sentence in picks])
    article = np.repeat(range(len(documents)), lengths)
    place = np.concatenate([np.arange(length) for length in lengths])
    dates = [extract.documents[document].date for document in documents]
    vectors = TfidfVectorizer(analyzer=_terms, binary=True).fit_transform(
        sentence for document in documents for sentence in texts[document]
    )
    return Sources(
        picks=picks,
        picked=picked,
        articles=[slice(start, end) for start, end in pairwise(bounds)],
        article=article,
        place=place,
        relative=place / lengths[article],
        vectors=vectors,
        cosines=(vectors[picked] @ vectors.T).toarray(),
        day=np.array([date.toordinal() if date else np.nan for date in dates]),
    )
