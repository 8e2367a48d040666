from dataclasses import replace
from types import SimpleNamespace

import pandas as pd
import pytest

from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.news.commands.orderers import make_orderer
from eventlib.study.learned_ordering import comparison, held_out
from eventlib.study.runners import score_orderers


def case(corpus, extract):
    return SimpleNamespace(corpus=corpus, extract=extract)


def test_no_extract_is_ordered_by_a_model_that_saw_its_topic(monkeypatch):
    extracts, calls = sample_extracts(), []
    cases = [case(f"ecbplus-{extract.id[-3:]}", extract) for extract in extracts]
    cases.append(case("spark-200", replace(extracts[0], topic="unseen")))

    class Spy:
        def __init__(self, sourced, bare):
            self.topics = set(sourced.precedence)

        def order(self, extract, evidence):
            calls.append((extract.topic, self.topics))
            return extract.picks

    pairs = held_out.bundled_model().sourced
    monkeypatch.setattr(held_out, "OrderingModel", Spy)
    monkeypatch.setattr(held_out, "_fitted", held_out._fitted.__wrapped__)  # keeps no spy's fit
    monkeypatch.setattr(
        held_out,
        "fit_pairs",
        lambda seen: replace(pairs, precedence={case.extract.topic: 0 for case in seen}),
    )
    score_orderers(cases, {"learned": held_out.learned(cases, folds=3)}, seeds=[0])
    *folded, last = calls
    assert all(topic not in seen and len(seen) == 4 for topic, seen in folded)
    assert last == ("unseen", {extract.topic for extract in extracts})


def test_without_ecbplus_the_study_scores_what_users_get():
    cases = [case("mine", extract) for extract in sample_extracts()[:3]]
    ours, users = held_out.learned(cases, folds=5), make_orderer("learned")
    assert [ours(each, 0) for each in cases] == [users(each.extract) for each in cases]


def test_a_corpus_with_nothing_to_order_is_named():
    with pytest.raises(InputError, match="mine"):
        held_out.gather_cases({"mine": [replace(sample_extracts()[0], picks=((0, 0),))]})


@pytest.mark.parametrize(
    ("taus", "ac", "met"),
    [
        ((0.09, 0.0), 0.3, [True, True, True, True]),
        ((0.07, 0.0), 0.15, [False, True, True, False]),
        ((0.2, -0.01), 0.1, [True, False, False, False]),
    ],
)
def test_the_target_weighs_sets_equally_and_judges_each_condition(taus, ac, met):
    cases = pd.DataFrame({"corpus": list("aaab"), "group": list("wxyz"), "tau": 0.0})
    scores = {
        "learned": cases.assign(tau=[taus[0]] * 3 + [taus[1]], ac=ac),
        "position": cases.assign(ac=0.1),
        "peer I": cases.assign(ac=0.2),
    }
    target = comparison.target_table(comparison.gains(scores, seed=0))
    assert target.met.tolist() == met
    assert target.value[0] == pytest.approx(sum(taus) / 2)


def test_errors_are_counted_by_kind_of_pair():
    documents = Article("a", tuple("pqrs")), Article("b", tuple("tuvw"))
    picks = (0, 0), (0, 3), (0, 1), (1, 2)
    cases = held_out.gather_cases({"mine": [Extract("x", documents, picks)]})
    errors = comparison.error_counts(cases, {"m": [[[(0, 1), (0, 0), (1, 2), (0, 3)]]]})
    assert {row.kind: (row.pairs, row.inverted) for row in errors.itertuples()} == {
        "with the opening sentence": (3, 1),
        "one article, reversed": (1, 1),
        "two articles, in order of position": (1, 0),
        "two articles, not in order of position": (1, 1),
    }
