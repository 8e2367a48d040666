"""The two layers, and the orderer from text to order."""

import datetime
import random
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy.cluster.vq import kmeans2
from scipy.stats import multivariate_normal
from sklearn.mixture import GaussianMixture

from eventlib.corpora import lexicons
from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.news.commands import two_layer
from eventlib.ordering import layers
from eventlib.ordering.mixtures import gaussian_mixtures, k_means
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.parsing import parse_sentences
from eventlib.ordering.peers import PEERS, Settings, as_peer
from eventlib.text.cosine import unit_rows


def soft(points, **options):
    return gaussian_mixtures([points], clusters=2, seed=0, covariance="spherical", **options)[0]


@pytest.fixture(scope="module")
def orderer_of():
    reader = Reader(parse_sentences, two_layer.load_lexicon("wordnet"))
    return lambda extract: Orderer(extract, reader.read(extract), reader.lexicon)


def all_orders(orderer):
    return {peer: orderer.order(two_layer.default_settings(peer)) for peer in PEERS}


def extract_of(articles, picks, days=None):
    dates = [datetime.date(2020, 5, day) for day in days] if days else [None] * len(articles)
    documents = (Article("a", tuple(s), date=d) for s, d in zip(articles, dates, strict=True))
    return Extract("e", tuple(documents), tuple(picks))


def test_a_point_between_two_clusters_belongs_to_both():
    points = np.array([[1.0, 0]] * 20 + [[0, 1]] * 20 + [[0.5, 0.5]])
    memberships = soft(points, variance_floor=0.1)
    assert memberships[-1] == pytest.approx([0.5, 0.5], abs=0.05)
    assert memberships[:-1].max(axis=1).min() > 0.99


def test_memberships_are_a_fixed_point_of_em():
    points = unit_rows(np.random.default_rng(0).random((30, 3)) ** 3)
    memberships = soft(points, variance_floor=0.05)
    joint = []
    for weights in memberships.T:
        mean = np.average(points, axis=0, weights=weights)
        variance = np.average((points - mean) ** 2, axis=0, weights=weights).mean() + 0.05
        joint.append(weights.mean() * multivariate_normal(mean, variance).pdf(points))
    assert np.ptp(memberships) > 0.5
    assert np.transpose(joint / np.sum(joint, axis=0)) == pytest.approx(memberships, abs=0.01)


def views_of(seed):
    """Forty items in four views, of which one has only three distinct points."""
    vectors = np.random.default_rng(seed).random((40, 30)) ** 4
    return [*(unit_rows(vectors[:, :h]) for h in (2, 9, 30)), np.eye(3)[np.arange(40) % 3]]


@pytest.mark.parametrize("seed", range(4))
def test_k_means_is_scipys_in_every_view(seed):
    views = views_of(seed)
    found = k_means(views, clusters=5, seed=seed)
    for points, members, count in zip(views, found, [5, 5, 5, 3], strict=True):
        generator = np.random.default_rng(seed)
        nudged = points * (1 + 1e-7 * generator.random((40, 1)))
        _, labels = kmeans2(nudged, count, minit="++", rng=generator)
        assert members.argmax(axis=1).tolist() == labels.tolist()


@pytest.mark.parametrize(("seed", "floor"), [(0, 0.05), (1, 0.05), (2, 1e-6)])
def test_the_spherical_mixture_is_scikit_learns_in_every_view(seed, floor):
    views = views_of(seed)
    starts = k_means(views, clusters=4, seed=0)
    fitted = gaussian_mixtures(
        views, clusters=4, seed=0, covariance="spherical", variance_floor=floor
    )
    for points, start, memberships in zip(views, starts, fitted, strict=True):
        members = start.T > 0
        mixture = GaussianMixture(
            len(members),
            covariance_type="spherical",
            tol=1e-6,
            reg_covar=floor,
            max_iter=300,
            weights_init=members.mean(axis=1),
            means_init=[points[own].mean(axis=0) for own in members],
            precisions_init=[1 / (points[own].var(axis=0).mean() + floor) for own in members],
        )
        assert memberships == pytest.approx(mixture.fit(points).predict_proba(points), abs=1e-8)


def test_lsa_recovers_planted_topics():
    topics = np.repeat(range(3), 8)
    vectors = (
        np.repeat(np.eye(3), 10, axis=1)[topics] + np.random.default_rng(0).random((24, 30)) / 2
    )
    layer = layers.cluster_layer(vectors, partial(k_means, clusters=3, seed=0), lsa=True)
    assert (layer.memberships @ layer.memberships.T == (topics[:, None] == topics)).all()
    assert layer.utilities[layer.dimensions] == max(layer.utilities.values())
    assert (min(layer.utilities), max(layer.utilities)) == (2, 24)


def test_duplicate_points_make_no_empty_cluster():
    points = np.array([[1.0, 0]] * 5 + [[0, 1]] * 5)
    assert k_means([points], clusters=4, seed=0)[0].sum(axis=0).tolist() == [5, 5]


def test_rounding_noise_does_not_decide_tied_clusters():
    clusterer = partial(k_means, clusters=3, seed=0)
    tied = (
        np.eye(8)[[0, 0, 1, 1, 2, 3, 4, 5, 6, 7]]
        * np.array([3, 3, 2, 2, 1, 1, 1, 1, 1, 1])[:, None]
    )
    expected = layers.cluster_layer(tied, clusterer, lsa=True)
    assert list(expected.utilities) == [2, 8]
    for seed in range(5):
        noise = np.random.default_rng(seed).normal(0, 1e-14, tied.shape)
        found = layers.cluster_layer(tied + noise, clusterer, lsa=False).memberships
        assert (found == layers.cluster_layer(tied, clusterer, lsa=False).memberships).all()


@pytest.mark.parametrize("index", [0, 3])
def test_no_peer_depends_on_listing_or_ids(orderer_of, index):
    extract = sample_extracts()[index]
    last = len(extract.documents) - 1
    relisted = Extract(
        "other",
        tuple(replace(article, id=article.id[::-1]) for article in extract.documents[::-1]),
        tuple(
            random.Random(0).sample([(last - d, s) for d, s in extract.picks], len(extract.picks))
        ),
    )
    orders = all_orders(orderer_of(extract))
    for peer, order in all_orders(orderer_of(relisted)).items():
        assert [(last - d, s) for d, s in order] == orders[peer]
        assert sorted(orders[peer]) == sorted(extract.picks)


@pytest.mark.parametrize(
    ("articles", "picks"),
    [
        ([], []),
        ([["A ferry sank."]], [(0, 0)]),
        ([["Yes.", "", "?"], ["No.", " "]], [(1, 1), (0, 0), (0, 2), (1, 0), (0, 1)]),
        ([["Paris.", "London."], ["Paris.", "Rome."]], [(1, 1), (0, 0), (0, 1), (1, 0)]),
        ([["A ferry sank."] * 3, ["A ferry sank."] * 2], [(1, 1), (0, 0), (0, 2), (1, 0)]),
        ([["A ferry sank.", "Divers searched it."]], [(0, 1), (0, 0), (0, 1), (0, 0)]),
    ],
    ids=["empty", "one", "nothing to find", "no events", "same sentences", "same picks"],
)
def test_degenerate_extracts(orderer_of, articles, picks):
    orders = all_orders(orderer_of(extract_of(articles, picks)))
    assert all(sorted(order) == sorted(picks) for order in orders.values())
    assert all_orders(orderer_of(extract_of(articles, picks[::-1]))) == orders


def test_substitution_follows_a_paraphrase_of_the_source_context(orderer_of):
    first = ["A ferry sank near Norway.", "Divers searched Tokyo.", "Ministers resigned in Spain."]
    second = ["Farmers protested in Peru.", "Divers searched Tokyo."]
    extract = extract_of([first, second], [(0, 0), (0, 2), (1, 1)], days=[1, 2])
    assert orderer_of(extract).order(Settings()) == [(0, 0), (1, 1), (0, 2)]
    assert orderer_of(extract).order(Settings(alpha5=1)) == [(0, 0), (0, 2), (1, 1)]


def test_the_walk_can_start_from_any_sentence(orderer_of):
    orderer = orderer_of(sample_extracts()[0])
    own = orderer.order(Settings())
    assert orderer.order(Settings(), lead=own[0]) == own
    for lead in orderer.picks:
        order = orderer.order(Settings(), lead=lead)
        assert (order[0], sorted(order)) == (lead, sorted(own))


@pytest.mark.parametrize(
    ("event_terms", "expected"),
    [("action verbs", ["kill"]), ("every verb", ["say", "believe", "kill"])],
)
def test_saying_and_thinking_are_events_only_if_every_verb_is(event_terms, expected):
    reader = Reader(parse_sentences, two_layer.load_lexicon("identical"), event_terms)
    (sentence,) = reader.mark(("Police said they believe that the storm killed a farmer.",))
    assert [term.verb for term in sentence.terms] == expected


def test_each_switch_changes_only_its_part(orderer_of):
    orderer = orderer_of(sample_extracts()[0])

    def scores(peer, **changes):
        _, score = orderer.scores(as_peer(peer, Settings(**changes)))
        return np.array([score(None, anchor) for anchor in range(len(orderer.picks))])

    full = scores("G")
    assert set((full[full > 0] / scores("F")[full > 0]).round(9)) == {0.8, 1.0}
    assert (full >= scores("E")).all() and (full > scores("E")).any()
    assert (scores("C") == scores("G", alpha3=0, alpha4=0)).all()
    assert (scores("D") == scores("G", alpha3=1, alpha4=1)).all()
    for peer, reduced in {"G": [False, False], "H": [True, False], "I": [True, True]}.items():
        settings = as_peer(peer, Settings())
        both = orderer.event_layer(settings, 0), orderer.sentence_layer(settings, 0)
        assert [layer.dimensions is not None for layer in both] == reduced


def test_shared_layers_do_not_leak_between_settings(orderer_of):
    extract = sample_extracts()[0]
    shared = orderer_of(extract)
    changes = {
        "event_clusters": 3,
        "sentence_clusters": 2,
        "events": False,
        "event_lsa": False,
        "sentence_lsa": False,
        "event_layer": "full",
        "event_scope": "documents",
        "variance_floor": 0.01,
        "every_h": True,
    }
    shared.order(Settings())
    for name, value in changes.items():
        settings = Settings(**{name: value})
        reused, fresh = (each.sentence_layer(settings, 0) for each in (shared, orderer_of(extract)))
        assert reused.utilities == fresh.utilities
        assert (reused.memberships == fresh.memberships).all()


def test_the_library_orderer_is_peer_i_and_writes_nothing(orderer_of, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIB_CACHE", str(tmp_path))
    extract = sample_extracts()[0]
    order = two_layer.make_two_layer_orderer(seed=3, verbs="wordnet")(extract)
    assert order == orderer_of(extract).order(two_layer.default_settings("I"), seed=3)
    assert not list(tmp_path.iterdir())


def test_wordnet_stands_in_when_verbocean_is_absent(tmp_path, monkeypatch):
    lexicon = two_layer.load_lexicon("wordnet")
    assert lexicon.term_similarity("buy", "purchase") >= 0.5
    assert lexicon.term_similarity("sleep", "snore") == 0.5
    assert lexicon.term_similarity("buy", "snore") == 0
    monkeypatch.setenv("EVENTLIB_DATA", str(tmp_path))
    assert lexicons.resolve_verbs("auto") == "wordnet"
    (tmp_path / "verbocean").mkdir()
    assert lexicons.resolve_verbs("auto") == "verbocean"


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda: Settings(alpha3=1.5), "alpha3.*1.5"),
        (lambda: Settings(event_clusters=0), "event_clusters"),
        (lambda: Settings(event_layer="fuzzy"), "fuzzy"),
        (lambda: as_peer("Z", Settings()), "'Z'"),
        (lambda: two_layer.make_two_layer_orderer(verbs="framenet"), "framenet"),
        (lambda: two_layer.make_two_layer_orderer(event_terms="nouns"), "every verb.*nouns"),
        (lambda: two_layer.make_two_layer_orderer(seed=-1), "-1"),
    ],
)
def test_bad_options_are_named(mistake, named):
    with pytest.raises(InputError, match=named):
        mistake()
