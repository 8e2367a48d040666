"""Turn a text that a person ordered into an extract of other articles' sentences.

With ``align``, people chose the order of the extract and a rule chose its sentences. Where people
copied the sentences themselves, ``copied_from`` only traces them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer

from eventlib.documents import Article, Pick

SENTENCE_WORDS = range(6, 81)
MATCH_COSINE = 0.25
REPEAT_COSINE = 0.7
COPY_COSINE = 0.8
COPIED_SENTENCES = 3
COPY_OVERLAP = 0.7
FEWEST_SENTENCES = 5
LARGEST_SHARE = 0.75


def word_count(sentence: str) -> int:
    return len(sentence.split())


_words = lru_cache(20_000)(TfidfVectorizer(stop_words="english").build_analyzer())


def _vectors(sentences: Sequence[str]) -> csr_matrix:
    """TF-IDF at unit length. A story's sentences come again for each guide, so words are kept."""
    return TfidfVectorizer(analyzer=_words).fit_transform(sentences)


def cosines(sentences: Sequence[str]) -> np.ndarray:
    """The TF-IDF cosine of each pair of sentences."""
    vectors = _vectors(sentences)
    return (vectors @ vectors.T).toarray()


def align(guide: Sequence[str], documents: Sequence[Article]) -> list[Pick]:
    """For each sentence of ``guide`` in turn, the closest source sentence, if close enough.

    Very short and very long sentences are passed over. A match that repeats an earlier pick is
    dropped.
    """
    places = [
        (document, sentence)
        for document, article in enumerate(documents)
        for sentence in range(len(article.sentences))
    ]
    sources = [sentence for article in documents for sentence in article.sentences]
    cosine = cosines([*sources, *guide])[:, : len(sources)]
    allowed = np.array([word_count(sentence) in SENTENCE_WORDS for sentence in sources])
    taken: list[int] = []
    for closeness in cosine[len(sources) :] * allowed:
        if closeness.max(initial=0) >= MATCH_COSINE:
            best = int(closeness.argmax())
            if all(cosine[best, taken] < REPEAT_COSINE):
                taken.append(best)
    return [places[source] for source in taken]


def copied_from(sentence: str, documents: Sequence[Article]) -> list[Pick]:
    """The source sentences that share most words with a copy, if they share 70% of their words.

    There are several only if they tie, as when two articles print the same sentence.
    """
    words = _word_set(sentence)
    if not words:
        return []
    overlaps = {
        (document, number): len(words & source) / len(words | source)
        for document, article in enumerate(documents)
        for number, source in enumerate(map(_word_set, article.sentences))
    }
    needed = max([COPY_OVERLAP, *overlaps.values()])
    return [pick for pick, overlap in overlaps.items() if overlap >= needed]


@lru_cache(2_000)
def _word_set(sentence: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", sentence.casefold()))


def wire_copies(articles: Sequence[Article]) -> np.ndarray:
    """Whether the article of each column repeats several sentences of the article of each row."""
    owners = np.repeat(range(len(articles)), [len(article.sentences) for article in articles])
    belongs = np.eye(len(articles), dtype=int)[owners]
    same = cosines([text for article in articles for text in article.sentences]) >= COPY_COSINE
    return belongs.T @ (same @ belongs > 0) >= COPIED_SENTENCES


def is_multi_document(picks: Sequence[Pick], *, fewest_articles: int) -> bool:
    """Whether an extract is long enough, and mixed enough, for its order to be a problem."""
    counts = Counter(document for document, _ in picks)
    return (
        len(picks) >= FEWEST_SENTENCES
        and len(counts) >= fewest_articles
        and max(counts.values()) <= LARGEST_SHARE * len(picks)
    )
