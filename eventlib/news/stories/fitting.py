"""Fit a story model to stories with no labels, by letting one article stand for a summary."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from eventlib.documents import Article, Pick
from eventlib.news.stories.coverage import index_coverage
from eventlib.news.stories.salience import sentence_features
from eventlib.news.stories.sentence_links import link_sentences, pair_features
from eventlib.news.stories.story_model import Features, StoryModel
from eventlib.text.terms import terms

Aligned = tuple[Sequence[Article], Mapping[Pick, Set[str]]]
FEWEST_STORIES = 4
SOURCES, SUMMARY_SENTENCES = 4, 10
ECHO_COSINE = 0.25


def aligned_to_one(story: Sequence[Article], held_out: int) -> Aligned:
    """A few of a story's articles, and for each sentence those of one more that it echoes."""
    others = [article for index, article in enumerate(story) if index != held_out][:SOURCES]
    texts = {
        (document, place): text
        for document, article in enumerate(others)
        for place, text in enumerate(article.sentences)
    }
    summary = story[held_out].sentences[:SUMMARY_SENTENCES]
    vectors = TfidfVectorizer(analyzer=terms).fit_transform([*summary, *texts.values()])
    cosines = (vectors[len(summary) :] @ vectors[: len(summary)].T).toarray()
    echoes = ({str(place) for place in np.flatnonzero(row >= ECHO_COSINE)} for row in cosines)
    return others, dict(zip(texts, echoes, strict=True))


def fit_story_model(aligned: Sequence[Aligned], stories: Sequence[Sequence[Article]]) -> StoryModel:
    """The regressions learn from ``aligned``, and words are counted in ``stories``."""
    usual = _usual_terms(stories)
    pairs, sentences = [], []
    for articles, propositions in aligned:
        coverage = index_coverage(articles, usual)
        told = [propositions.get(pick, set()) for pick in coverage.picks]
        is_aligned = np.array([bool(labels) for labels in told])
        sentences.append((coverage, is_aligned))
        # Of two sentences that the summary does not use, nobody has said whether they agree.
        known = (coverage.source[:, None] < coverage.source) & (is_aligned[:, None] | is_aligned)
        features = pair_features(coverage, np.arange(len(told)))
        agree = np.array([bool(told[i] & told[j]) for i, j in np.argwhere(known)], dtype=bool)
        pairs.append(({name: values[known] for name, values in features.items()}, agree))
    linking = _regression(pairs)
    salience = _regression(
        [(sentence_features(each, link_sentences(each, linking)), used) for each, used in sentences]
    )
    return StoryModel(usual, linking, salience)


def _usual_terms(stories: Sequence[Sequence[Article]]) -> dict[str, float]:
    """Each story has one vote, and a term that few stories use is taken to be rare."""
    shares: dict[str, list[float]] = {}
    for articles in stories:
        counts = Counter(t for article in articles for t in set(terms(" ".join(article.sentences))))
        for term, count in counts.items():
            shares.setdefault(term, []).append(count / len(articles))
    return {
        term: round(sum(values) / len(stories), 3)
        for term, values in sorted(shares.items())
        if len(values) >= FEWEST_STORIES
    }


def _regression(cases: Sequence[tuple[Features, np.ndarray]]) -> dict[str, float]:
    rows = np.vstack([np.column_stack(list(features.values())) for features, _ in cases])
    fitted = LogisticRegression(C=3, solver="newton-cholesky", tol=1e-8)
    fitted.fit(rows, np.concatenate([answers for _, answers in cases]))
    weights = zip([*cases[0][0], "constant"], [*fitted.coef_[0], *fitted.intercept_], strict=True)
    return {name: round(float(weight), 3) for name, weight in weights}
