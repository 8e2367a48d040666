import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from eventlib.news.learned.heads import each_of, fit_head, one_of, one_or_none

ROWS = np.random.default_rng(0).normal(size=(300, 3))
EXAMPLES = [dict(zip("abc", row, strict=True)) for row in ROWS]
NOISY = ROWS + np.random.default_rng(1).normal(size=ROWS.shape)


def test_separate_outputs_agree_with_scikit_learn():
    truth = NOISY[:, :1] > 0
    oracle = LogisticRegression(fit_intercept=False).fit(ROWS, truth[:, 0])
    chances = each_of(fit_head(EXAMPLES, 1.0 * truth).scores(EXAMPLES))
    assert chances[:, 0] == pytest.approx(oracle.predict_proba(ROWS)[:, 1], abs=0.03)


def test_exclusive_outputs_agree_with_scikit_learn():
    classes = NOISY.argmax(axis=1)
    oracle = LogisticRegression(fit_intercept=False).fit(ROWS, classes)
    head = fit_head(EXAMPLES, np.eye(3)[classes], is_exclusive=True)
    assert one_of(head.scores(EXAMPLES)) == pytest.approx(oracle.predict_proba(ROWS), abs=0.03)


def test_a_choice_learns_a_planted_feature_and_when_to_choose_none():
    options = [{"bias": 1.0, "planted": 1.0}, {"bias": 1.0}, {"bias": 1.0}, {"bias": 1.0}] * 30
    truth = np.array([[1.0], [0], [0], [0]] * 30)
    head = fit_head(options, truth, groups=np.repeat(range(60), 2))
    assert one_or_none(head.scores(options[:2]))[0, 0] > 0.8
    assert one_or_none(head.scores(options[2:4])).sum() < 0.2
