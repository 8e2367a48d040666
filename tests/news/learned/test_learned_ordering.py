import datetime
from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.metrics.orders import kendall_tau
from eventlib.news.commands.orderers import make_orderer
from eventlib.news.learned.ordering import features, search
from eventlib.news.learned.ordering.features import gather_evidence
from eventlib.news.learned.ordering.model import MODEL_FILE, OrderingModel
from eventlib.news.learned.ordering.search import best_order
from eventlib.news.learned.ordering.source_sentences import index_sources
from eventlib.news.learned.ordering.training import fit_orderer, without_sources
from eventlib.news.learned.ordering.word_cues import introduces_noun

order = make_orderer("learned")


def cost(items, penalty, bonus):
    paid = sum(penalty[pair] for pair in combinations(items, 2))
    return paid - sum(bonus[pair] for pair in pairwise(items))


def bare(*sentences):
    documents = tuple(Article(str(n), (sentence,)) for n, sentence in enumerate(sentences))
    return Extract("x", documents, tuple((n, 0) for n in range(len(sentences))))


@pytest.mark.parametrize("size", range(1, 8))
def test_the_search_agrees_with_trying_every_order(size):
    for penalty, bonus in np.random.default_rng(size).random((3, 2, size, size)):
        best = min(permutations(range(size)), key=lambda items: cost(items, penalty, bonus))
        assert best_order(penalty, bonus) == list(best)


def test_a_wider_beam_finds_nothing_better_at_the_largest_exact_size(monkeypatch):
    problems = np.random.default_rng(0).random((5, 2, search.EXACT_UP_TO, search.EXACT_UP_TO))
    found = [best_order(*problem) for problem in problems]
    monkeypatch.setattr(search, "EXACT_WIDTH", 10**6)
    assert [best_order(*problem) for problem in problems] == found


def test_the_beam_recovers_a_long_planted_order():
    rng = np.random.default_rng(0)
    ranks = rng.permutation(60)
    penalty = (ranks[:, None] > ranks) + 0.2 * rng.random((60, 60))
    assert best_order(penalty, np.zeros((60, 60))) == np.argsort(ranks).tolist()


def test_precedence_features_change_sign_with_the_pair():
    for name, values in gather_evidence(sample_extracts()[0]).precedence.items():
        assert np.allclose(values, -values.T), name


def test_votes_and_fitted_places_agree_with_their_definitions():
    extract = sample_extracts()[0]
    sources, found = index_sources(extract), gather_evidence(extract).precedence
    votes = sum(
        np.outer(sources.cosines[:, a], sources.cosines[:, b]) ** 2 * features.VOTE_DECAY ** (b - a)
        for a, b in combinations(range(len(sources.place)), 2)
        if sources.article[a] == sources.article[b]
    )
    expected = (votes - votes.T) / (votes + votes.T + features.SHRINKAGE)
    assert np.allclose(found["echoes: votes"], expected)

    place, vectors = np.log1p(sources.place), sources.vectors.toarray()
    ridge = Ridge(features.RIDGE_PENALTY, fit_intercept=False)
    fitted = ridge.fit(vectors, (place - place.mean()) / place.std()).predict(vectors)
    assert np.allclose(
        found["terms: fitted place"][0], fitted[sources.picked] - fitted[sources.picked[0]]
    )


def test_context_reads_the_sentences_around_a_pick_in_its_own_article():
    documents = Article("a", ("Storm hits.", "Roads shut.")), Article("b", ("Storm hits.",))
    evidence = gather_evidence(Extract("x", documents, ((0, 1), (1, 0))))
    storm, roads = evidence.picks.index((1, 0)), evidence.picks.index((0, 1))
    previous = evidence.adjacency["context: like the previous"]
    assert (previous[storm, roads], previous[roads, storm]) == pytest.approx((1, 0))
    assert not evidence.adjacency["context: like the following"].any()


def test_an_indefinite_noun_introduces_the_definite_one():
    found = introduces_noun(["The ferry sank.", "A crowded ferry left."])
    assert found.tolist() == [[0, 0], [1, 0]]


def test_other_articles_outvote_relative_position():
    rescue, inquiry = "Divers rescued trapped sailors.", "Ministers promised an inquiry."
    documents = (
        Article("a", ("Ferry sinks.", "Winds blew.", rescue, "Port shut.")),
        Article("b", ("Ferry lost.", inquiry, "Owners silent.", "Shares fell.")),
        *(Article(str(n), (f"Ferry {n} down.", rescue, "Crowds wept.", inquiry)) for n in range(3)),
    )
    assert order(Extract("x", documents, ((1, 1), (0, 2)))) == [(0, 2), (1, 1)]


@pytest.mark.parametrize("days", [(1, 30), (30, 1)])
def test_the_older_article_comes_first_when_nothing_else_decides(days):
    extract = bare("Snow fell.", "Rain came.")
    dated = tuple(
        replace(article, date=datetime.date(2020, 1, day))
        for article, day in zip(extract.documents, days, strict=True)
    )
    assert [days[document] for document, _ in order(replace(extract, documents=dated))] == [1, 30]


def test_bare_sentences_are_ordered_by_their_wording():
    extract = bare("But Okoro denied the charge.", "Police arrested Ada Okoro on Monday.")
    assert order(extract) == [(1, 0), (0, 0)]


@pytest.mark.parametrize("prepare", [lambda extract: extract, without_sources])
def test_neither_listing_nor_ids_matter(prepare):
    rng = np.random.default_rng(0)
    for extract in map(prepare, sample_extracts()):
        listing = rng.permutation(len(extract.documents)).tolist()
        relisted = Extract(
            "other",
            tuple(replace(extract.documents[old], id=str(new)) for new, old in enumerate(listing)),
            tuple((listing.index(d), s) for d, s in rng.permutation(extract.picks).tolist()),
        )
        assert [(listing[d], s) for d, s in order(relisted)] == order(extract)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "extract",
    [
        bare(),
        bare("One."),
        bare("Same.", "Same.", "Same."),
        bare("", "...", "It is."),
        bare("洪水", "Überschwemmung"),
        Extract("x", (Article("a", ()), *bare("One.", "Two.").documents), ((2, 0), (1, 0), (2, 0))),
        bare(*(f"Report {n} named ship {n % 7}." for n in range(200))),
    ],
)
def test_every_pick_comes_back_once(extract):
    assert sorted(order(extract)) == sorted(extract.picks)


def test_one_article_keeps_its_own_order():
    article = Article("a", ("But he left.", "Fine.", "Police held Ada Okoro on Monday."))
    assert order(Extract("x", (article,), ((0, 2), (0, 0)))) == [(0, 0), (0, 2)]


def test_training_learns_a_planted_rule_that_the_bundled_model_does_not_follow():
    planted = [
        replace(extract, picks=tuple(sorted(extract.picks, key=lambda pick: -pick[1])))
        for extract in sample_extracts()
    ]
    model = fit_orderer([extract for extract in planted if extract.topic != planted[0].topic] * 5)
    assert kendall_tau(planted[0].picks, model.order(planted[0])) > 0.6
    assert kendall_tau(planted[0].picks, order(planted[0])) < 0


def test_the_model_file_round_trips_and_another_version_is_refused():
    text = MODEL_FILE.read_text(encoding="utf-8")
    assert OrderingModel.from_json(text).to_json() == text
    with pytest.raises(InputError, match="99"):
        OrderingModel.from_json(text.replace('"version": 1', '"version": 99'))
