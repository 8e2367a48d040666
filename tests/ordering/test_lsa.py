"""LSA's projection, against scikit-learn's and against what it must preserve."""

import numpy as np
import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics.pairwise import cosine_similarity

from eventlib.ordering.layers import cluster_layer


def test_clusterer_gets_the_projection_weighted_by_the_singular_values():
    vectors = np.random.default_rng(0).random((12, 7)) * np.arange(1, 8)
    handed = {}

    def clusterer(views):
        handed.update({points.shape[1]: points @ points.T for points in views})
        return [np.ones((len(points), 1)) for points in views]

    cluster_layer(vectors, clusterer, lsa=True, every_h=True)
    assert list(handed) == [2, 3, 4, 5, 6, 7]
    assert handed.pop(7) == pytest.approx(cosine_similarity(vectors))
    for h, cosines in handed.items():
        projected = TruncatedSVD(h, algorithm="arpack", random_state=0).fit_transform(vectors)
        assert cosines == pytest.approx(cosine_similarity(projected))
