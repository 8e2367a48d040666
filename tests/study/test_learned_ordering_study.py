from dataclasses import replace
from types import SimpleNamespace

from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Article, Extract
from eventlib.news.commands.orderers import make_orderer
from eventlib.study.ours import inversions, learned_orderer, ordering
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

    pairs = ordering.bundled_orderer().sourced
    monkeypatch.setattr(ordering, "OrderingModel", Spy)
    monkeypatch.setattr(ordering, "_fitted", ordering._fitted.__wrapped__)  # keeps no spy's fit
    monkeypatch.setattr(
        ordering,
        "fit_pairs",
        lambda seen: replace(pairs, precedence={case.extract.topic: 0 for case in seen}),
    )
    score_orderers(cases, {"learned": learned_orderer(cases, folds=3)}, seeds=[0])
    *folded, last = calls
    assert all(topic not in seen and len(seen) == 4 for topic, seen in folded)
    assert last == ("unseen", {extract.topic for extract in extracts})


def test_without_ecbplus_the_study_scores_what_users_get():
    cases = [case("mine", extract) for extract in sample_extracts()[:3]]
    ours, users = learned_orderer(cases, folds=5), make_orderer("learned")
    assert [ours(each, 0) for each in cases] == [users(each.extract) for each in cases]


def test_errors_are_counted_by_kind_of_pair():
    documents = Article("a", tuple("pqrs")), Article("b", tuple("tuvw"))
    picks = (0, 0), (0, 3), (0, 1), (1, 2)
    cases = [case("mine", Extract("x", documents, picks))]
    errors = inversions(cases, {"m": [[(0, 1), (0, 0), (1, 2), (0, 3)]]})
    assert {row.kind: (row.pairs, row.inverted) for row in errors.itertuples()} == {
        "with the opening sentence": (3, 1),
        "one article, reversed": (1, 1),
        "two articles, in order of position": (1, 0),
        "two articles, not in order of position": (1, 1),
    }
