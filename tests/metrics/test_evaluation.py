import random
from itertools import combinations

import numpy as np
import pytest
from nltk.metrics.agreement import AnnotationTask
from scipy import stats

from eventlib.corpora.sample import sample_articles
from eventlib.metrics.agreement import agreement_counts, kappa_of_totals
from eventlib.metrics.pairs import b_cubed, b_cubed_f1, count_pairs
from eventlib.metrics.significance import bootstrap, permutation_p
from eventlib.metrics.splits import split_articles


@pytest.mark.parametrize("seed", range(10))
def test_pair_counts_equal_a_count_of_every_pair(seed):
    gold, found = np.random.default_rng(seed).integers(0, 4, (2, 12)).tolist()
    kinds = [
        (gold[i] == gold[j] != 0, found[i] == found[j] != 0) for i, j in combinations(range(12), 2)
    ]
    expected = tuple(map(kinds.count, [(True, True), (True, False), (False, True)]))
    assert count_pairs(gold, found) == expected


def test_scores_worked_by_hand():
    gold, found = [1, 1, 1, 0, 2], [1, 1, 2, 1, 0]
    counts = count_pairs(gold, found)
    assert (counts.precision, counts.recall, counts.f1) == pytest.approx((1 / 3, 1 / 3, 1 / 3))
    # Precision: (2/3 + 2/3 + 1 + 0) / 4. Recall: (2/3 + 2/3 + 1/3 + 0) / 4.
    precision, recall = 7 / 12, 5 / 12
    assert b_cubed_f1(b_cubed(gold, found)) == pytest.approx(2 * precision * recall)


@pytest.mark.parametrize("raters", [2, 3, 5])
def test_kappa_equals_nltks(raters):
    generator = random.Random(raters)
    truth = generator.choices("NCBX", [2, 1, 1, 5], k=80)
    ratings = [
        [label if generator.random() < 0.7 else generator.choice("NCBX") for label in truth]
        for _ in range(raters)
    ]

    def nltk_kappa(read):
        rows = [(r, i, read(label)) for r, row in enumerate(ratings) for i, label in enumerate(row)]
        return AnnotationTask(rows).pi()  # NLTK's multi-pi is Fleiss's kappa

    totals = agreement_counts(ratings, "NCBX").sum(axis=0)
    assert kappa_of_totals(totals) == pytest.approx(nltk_kappa(str))
    for index, label in enumerate("NCBX"):
        assert kappa_of_totals(totals, index) == pytest.approx(nltk_kappa(label.__eq__))


def test_permutation_test_equals_scipys_exact_one():
    gaps = np.random.default_rng(0).normal(0.5, 1, 11)
    exact = stats.permutation_test([gaps], np.mean, permutation_type="samples").pvalue
    assert permutation_p(gaps, map(str, range(11))) == pytest.approx(exact, abs=0.01)
    assert permutation_p([0, 0, 0], "abc") == 1


def mean_interval(values, groups):
    counts = np.column_stack([values, np.ones(len(values))])
    return bootstrap(counts, groups, lambda totals: totals[:, 0] / totals[:, 1])


def test_copies_within_a_group_add_no_certainty():
    values, groups = np.random.default_rng(0).normal(size=200), list(map(str, range(200)))
    once = mean_interval(values, groups)
    assert once[1:] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval(), abs=0.02)
    assert mean_interval(np.tile(values, 5), groups * 5) == pytest.approx(once)


def test_one_group_gives_no_interval():
    value, low, high = mean_interval([1, 3], "aa")
    assert value == 2 and np.isnan([low, high]).all()


def test_splits_keep_a_topic_on_one_side():
    for run in range(5):
        training, test = split_articles(sample_articles(), seed=0, run=run)
        assert len(training) == len(test) == 15
        assert not {a.topic for a in training} & {a.topic for a in test}
