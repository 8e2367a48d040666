"""Clustering in bulk gives what clustering one by one gives."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest

from eventlib import Article, InputError
from eventlib.automata import ngram_automaton
from eventlib.clustering import in_bulk
from eventlib.clustering.agglomerate import LINKAGES, agglomerate
from eventlib.clustering.controls import equal_blocks, one_cluster
from eventlib.clustering.in_bulk import Job, Options, agglomerate_in_bulk, options_of
from eventlib.clustering.labels import LABELS, label_string
from eventlib.metrics.oracles import GOLD_STANDARDS, oracle_cuts, oracle_cuts_of_merges
from eventlib.study.runners import Trial, score_at_oracle_k


def random_job(generator, n, options):
    """Few distinct similarities, so that there are many ties."""
    upper = np.triu(generator.choice([0, 0, 0.2, 0.5], (n, n)), 1)
    members = np.flatnonzero(generator.random(n) < generator.choice([0.2, 0.7, 1])).tolist()
    return Job(upper + upper.T + np.eye(n), members, options)


def test_every_history_is_that_of_agglomerate(monkeypatch):
    generator = np.random.default_rng(0)
    automata = [None]
    for order in (1, 1, 2, 3):
        strings = [label_string(generator.integers(0, 4, 9).tolist()) for _ in range(8)]
        automata.append(ngram_automaton(strings, order=order, alphabet=LABELS))
    jobs = [
        random_job(generator, n, Options(linkage, automaton, floor))
        for n in (2, 5, 7, 9)
        for automaton in automata
        for linkage in LINKAGES * 2
        for floor in (1e-6, 0.3)
    ]
    expected = [agglomerate(j.similarity, members=j.members, **j.options._asdict()) for j in jobs]
    monkeypatch.setattr(in_bulk, "agglomerate", None)  # so that none may run alone
    assert dict(agglomerate_in_bulk(jobs)) == dict(enumerate(expected))


def test_a_bad_matrix_is_refused_in_bulk_too():
    jobs = [Job(np.full((3, 3), np.nan), range(3), Options())] * in_bulk.FEWEST
    with pytest.raises(InputError, match="finite"):
        list(agglomerate_in_bulk(jobs))


def test_only_agglomerate_with_plain_options_runs_in_bulk():
    assert options_of(agglomerate) == Options()
    assert options_of(partial(agglomerate, linkage="single")) == Options("single")
    assert options_of(partial(agglomerate, linkage=np.median)) is None
    assert options_of(partial(agglomerate, singleton_is_x=True)) is None
    assert options_of(partial(equal_blocks)) is None


@pytest.mark.parametrize("gold", GOLD_STANDARDS)
def test_cuts_of_merges_equal_a_count_of_every_pair(gold):
    generator = np.random.default_rng(1)
    for _ in range(20):
        events, extras = generator.integers(0, 4, (2, 8)).tolist()
        article = Article("a", ("",) * 8, tuple(events), extra_events=tuple(zip(extras)))
        sets = {
            "first event": [{event} - {0} for event in events],
            "several events": [set(both) - {0} for both in zip(events, extras, strict=True)],
            "X is a class": [{event} for event in events],
        }[gold]
        job = random_job(generator, 8, Options())
        history = agglomerate(job.similarity, members=job.members)
        cuts = oracle_cuts_of_merges(article, history.merges, gold=gold)
        assert cuts == oracle_cuts(article, history, gold=gold)
        for k, counts in cuts.values():
            found = history.cut(k)
            should = {(i, j) for i, j in combinations(range(8), 2) if sets[i] & sets[j]}
            did = {(i, j) for i, j in combinations(range(8), 2) if found[i] == found[j] != 0}
            assert counts == (len(should & did), len(should - did), len(did - should))


def test_a_method_is_run_before_it_is_trained_again():
    article = Article("a", ("w", "x", "y", "z"), (1, 1, 2, 2))
    learned = {}

    def methods(training):
        learned["method"] = equal_blocks if training else one_cluster
        return {"own": lambda links, members: learned["method"](links, members=members)}

    splits = [Trial("c", 0, [article], [article]), Trial("c", 1, [], [article])]
    assert score_at_oracle_k(splits, methods)["f1"].tolist() == [1, 1, 0.5, 0.5]
