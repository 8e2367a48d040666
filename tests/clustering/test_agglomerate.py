import numpy as np
import pytest
from plain_loop import plain_merges
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from eventlib import InputError, learn_automaton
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


@pytest.mark.parametrize(
    ("name", "function"), [("average", np.mean), ("complete", np.min), ("single", np.max)]
)
@pytest.mark.parametrize("automaton", [None, learn_automaton(STRINGS, alphabet=LABELS)])
def test_function_as_linkage_equals_the_named_one(name, function, automaton):
    for article in ARTICLES[::10]:
        cosines = cosine_matrix(article.sentences)
        for members in None, np.flatnonzero(article.events).tolist():
            named, own = (
                agglomerate(cosines, linkage=linkage, automaton=automaton, members=members)
                for linkage in (name, function)
            )
            assert own.merges == named.merges
            assert own.similarities == pytest.approx(named.similarities)


def test_function_as_linkage_also_ranks_lone_sentences():
    similarity = np.array([[1, 0.1, 0.8], [0.1, 1, 0.3], [0.8, 0.3, 1]])
    history = agglomerate(similarity, linkage=lambda block: -block.sum())
    assert history.merges == ((0, 1), (0, 2))
    assert history.similarities == pytest.approx((-0.1, -1.1))
    assert similarity[0, 1] == 0.1


@pytest.mark.parametrize(
    ("similarity", "linkage", "cause"),
    [
        (np.eye(3), "ward", "'ward'"),
        (np.eye(3), np.sqrt, "sqrt must return one finite number"),
        (np.eye(3), lambda block: np.nan, "gave nan"),
        (np.ones((3, 5)), "average", "square"),
        (np.full((3, 3), np.nan), "average", "finite"),
    ],
)
def test_bad_linkage_or_similarity_is_named(similarity, linkage, cause):
    with pytest.raises(InputError, match=cause):
        agglomerate(similarity, linkage=linkage)
