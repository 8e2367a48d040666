import random
from dataclasses import replace

import numpy as np
import pytest
from planted import FILLER, planted_articles

from eventlib import Article
from eventlib.news.commands.clusterers import load_cluster_model
from eventlib.news.learned.clustering import fit_model
from eventlib.news.learned.clustering.logistic import Logistic, fit_logistic
from eventlib.news.learned.clustering.priors import portable


def one_long_event(seed, length):
    """Its words are filler, so only a rule that joins everything finds the event."""
    generator = random.Random(seed)
    sentences = tuple(" ".join(generator.sample(FILLER, 6)) for _ in range(length))
    return Article(f"long {seed}", sentences, (1,) * length)


def test_one_article_cannot_choose_the_rule_for_ten():
    assert fit_model([*planted_articles(9, seed=0), one_long_event(0, 40)]).decoder.rule == "link"


def test_a_start_takes_labels_without_a_pair():
    articles = [replace(a, events=(1,) + (0,) * 9) for a in planted_articles(6, seed=0)]
    model = fit_model(articles, start=load_cluster_model("news"))
    assert model.group(articles[0].sentences).events[:3] == (1, 0, 0)


@pytest.mark.parametrize(("sign", "trust"), [(1, 1), (-1, 0.25)])
def test_a_starts_cues_count_as_far_as_they_predict_the_labels(sign, trust):
    same = np.arange(2000) % 2 == 0
    features = {"cues.past gap": sign * (same - 0.5), "overlap.cosine": np.zeros(len(same))}
    start = Logistic({"cues.past gap": 2.0, "overlap.cosine": 3.0}, 0.0)
    found = portable(start, features, same, np.ones(len(same)), doubt=0.5)
    assert found.weights == {"cues.past gap": 2 * trust, "overlap.cosine": 3.0}


def test_a_held_bias_goes_part_of_the_way():
    labels, start = np.arange(4000) % 4 == 0, Logistic({}, 1.0)
    found = fit_logistic({"x": np.ones(4000)}, labels, np.ones(4000), c=1, start=start, held=0.5)
    assert found.bias == pytest.approx((1 + np.log(1 / 3)) / 2, abs=0.01)
