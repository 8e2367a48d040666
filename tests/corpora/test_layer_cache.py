from functools import partial

import numpy as np
import pytest

from eventlib.corpora.layer_cache import layer_cached
from eventlib.ordering.layers import cluster_layer
from eventlib.ordering.mixtures import gaussian_mixtures, k_means

SOFT = partial(gaussian_mixtures, clusters=3, seed=0, covariance="spherical", variance_floor=0.05)


@pytest.mark.parametrize("events", [0, 1, 12])
def test_a_cached_layer_is_the_layer_itself(events, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTLIB_CACHE", str(tmp_path))
    vectors = np.random.default_rng(0).random((events, 9))
    clusterers = SOFT, partial(SOFT, seed=1), partial(k_means, clusters=3, seed=0)
    for stage in ("cold", "warm", "damaged"):
        for path in tmp_path.glob("layers/*") if stage == "damaged" else ():
            path.write_text("[1,")
        for clusterer in clusterers:
            kept, fresh = (f(vectors, clusterer, lsa=True) for f in (layer_cached, cluster_layer))
            np.testing.assert_array_equal(kept.memberships, fresh.memberships, strict=True)
            assert kept[1:] == fresh[1:]
    assert len(list(tmp_path.glob("layers/*"))) == 3
