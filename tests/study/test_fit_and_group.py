from planted import planted_articles

from eventlib.study.learned_clustering import experiments
from eventlib.study.runners import trials


def test_the_lighter_fit_groups_as_a_whole_model_does():
    (trial,) = trials({"planted": planted_articles(12, seed=0)}, seed=0, runs=1)
    (whole,) = experiments.train([trial], seed=0)
    assert experiments.fit_and_group(trial, seed=0).found == whole.found
