import numpy as np
import pytest
from plain_loop import plain_merges
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from eventlib import learn_automaton
from eventlib.clustering.agglomerate import LINKAGES, agglomerate
from eventlib.clustering.labels import LABELS, label_string, renumber
from eventlib.clustering.similarity import cosine_matrix
from eventlib.corpora.sample import sample_articles

ARTICLES = sample_articles()
STRINGS = [label_string(article.events) for article in ARTICLES]


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(5))
def test_plain_clusterer_equals_scipy(linkage, seed):
    distances = np.random.default_rng(seed).random(14 * 13 // 2)
    history = agglomerate(1 - squareform(distances), linkage=linkage)
    tree = hierarchy.linkage(distances, linkage)
    assert 1 - np.array(history.similarities) == pytest.approx(tree[:, 2])
    for k in range(1, 15):
        assert history.cut(k) == renumber(hierarchy.fcluster(tree, k, "maxclust"))


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("states", [1, 3, 12])
@pytest.mark.parametrize("singleton_is_x", [False, True])
@pytest.mark.parametrize("events_only", [False, True])
def test_weighted_clusterer_equals_the_plain_loop(linkage, states, singleton_is_x, events_only):
    automaton = learn_automaton(STRINGS, method="mdi", alpha=0, max_states=states, alphabet=LABELS)
    for article in ARTICLES[states::14]:
        cosines = cosine_matrix(article.sentences[:15])
        members = [i for i, e in enumerate(article.events[:15]) if e] if events_only else None
        options = {"linkage": linkage, "members": members, "singleton_is_x": singleton_is_x}
        fast = agglomerate(cosines, automaton=automaton, **options)
        assert fast.merges == plain_merges(cosines, automaton, **options)


def test_automaton_decides_among_pairs_that_share_no_word():
    automaton = learn_automaton(["NNB"] * 50, alphabet=LABELS)
    assert agglomerate(np.eye(3), automaton=automaton).cut(2) == (1, 2, 1)
    assert agglomerate(np.eye(3)).cut(2) == (1, 1, 2)


def test_cuts_past_either_end():
    history = agglomerate(np.eye(4), members=[1, 3])
    assert history.cut(9) == (0, 1, 0, 2)
    assert history.cut(0) == (0, 1, 0, 1)
    assert agglomerate(cosine_matrix([])).cut(3) == ()
    assert agglomerate(cosine_matrix(["It is.", "So it is."])).cut(1) == (1, 1)
