from functools import partial

import joblib
import numpy as np
import pytest

from eventlib.corpora import cache
from eventlib.corpora.cache import layer_cached, parse_cached
from eventlib.ordering import parsing
from eventlib.ordering.layers import cluster_layer
from eventlib.ordering.mixtures import gaussian_mixtures, k_means

SENTENCES = ["Two boats left  Málaga on Monday.", ""]
SOFT = partial(gaussian_mixtures, clusters=3, seed=0, covariance="spherical", variance_floor=0.05)


@pytest.mark.parametrize("events", [0, 1, 12])
def test_a_cached_layer_is_the_layer_itself(events, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIB_CACHE", str(tmp_path))
    vectors = np.random.default_rng(0).random((events, 9))
    clusterers = SOFT, partial(SOFT, seed=1), partial(k_means, clusters=3, seed=0)
    for stage in ("cold", "warm", "damaged"):
        for path in tmp_path.rglob("*.pkl") if stage == "damaged" else ():
            path.write_text("[1,")
        for clusterer in clusterers:
            kept, fresh = (f(vectors, clusterer, lsa=True) for f in (layer_cached, cluster_layer))
            np.testing.assert_array_equal(kept.memberships, fresh.memberships, strict=True)
            assert kept[1:] == fresh[1:]
    assert len(list(tmp_path.rglob("*.pkl"))) == 3


def test_two_processes_share_a_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIB_CACHE", str(tmp_path))
    vectors = np.random.default_rng(0).random((12, 9))
    fit = joblib.delayed(layer_cached)(vectors, SOFT, lsa=True)
    layers = joblib.Parallel(2, backend="multiprocessing")([fit] * 8)
    assert all(layer[1:] == cluster_layer(vectors, SOFT, lsa=True)[1:] for layer in layers)
    monkeypatch.setattr("eventlib.ordering.layers.cluster_layer", lambda *_, **__: None)
    assert layer_cached(vectors, SOFT, lsa=True)[1:] == layers[0][1:]


@pytest.fixture
def parsed(tmp_path, monkeypatch):
    """An empty cache, and the list of articles that really get parsed."""
    monkeypatch.setenv("EVENTLIB_CACHE", str(tmp_path / "cache"))
    calls, parse = [], parsing.parse_sentences
    monkeypatch.setattr(parsing, "parse_sentences", lambda text: calls.append(text) or parse(text))
    return calls


def test_an_article_is_parsed_once_until_text_or_parser_changes(parsed, monkeypatch):
    first = parse_cached(SENTENCES)
    assert [token.text for token in first[0].tokens[:4]] == ["Two", "boats", "left", "Málaga"]
    assert repr(parse_cached(SENTENCES)) == repr(first)
    assert len(parsed) == 1
    parse_cached(SENTENCES[:1])
    monkeypatch.setattr(cache, "_model_version", lambda: "a newer one")
    parse_cached(SENTENCES)
    assert len(parsed) == 3


def test_a_damaged_entry_is_replaced(parsed, tmp_path):
    first = parse_cached(SENTENCES)
    (entry,) = tmp_path.rglob("*.pkl")
    entry.write_bytes(entry.read_bytes()[:50])
    assert [parse_cached(SENTENCES) for _ in range(2)] == [first, first]
    assert len(parsed) == 2


def test_an_unwritable_cache_is_not_fatal(parsed, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert parse_cached(SENTENCES) == parse_cached(SENTENCES)
    assert len(parsed) == 2
