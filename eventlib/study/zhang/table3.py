"""Table 3: the peers' scores with their tests against peer I, and the power of those tests."""

import numpy as np
import pandas as pd

from eventlib.metrics.power import cases_needed, deviation, t_test
from eventlib.metrics.significance import bootstrap, holm
from eventlib.study.effects import effects_of
from eventlib.study.zhang import published
from eventlib.study.zhang.cases import METRICS
from eventlib.study.zhang.conditions import by_method


def with_tests(scores: pd.DataFrame, *, seed: int, equal_topics: bool = False) -> pd.DataFrame:
    """Each method's means, beside the paper's. ``p`` is the paper's t-test against peer I, over
    cases. ``p_holm`` flips whole topics instead, with Holm's correction over a corpus's tests."""
    tests = effects_of(
        scores, *METRICS, seed=seed, equal_topics=equal_topics, against="I", test=True
    )
    tests["p_holm"] = tests.groupby(tests.corpus.map(published.family_of)).p.transform(holm)
    keys, cases = ["corpus", "method", "measure"], by_method(scores)
    tests["p"] = [
        t_test((cases["I"][measure] - cases[name][measure])[cases["I"].corpus == corpus])
        for corpus, name, measure in tests[keys].to_numpy()
    ]
    means = effects_of(scores, *METRICS, seed=seed, equal_topics=equal_topics)
    theirs = map(
        published.score, means.method, means.corpus.map(published.length_of), means.measure
    )
    return means.assign(published=list(theirs)).merge(tests[[*keys, "p", "p_holm"]], how="left")


def power_table(of_one_seed: pd.DataFrame, *, seed: int) -> pd.DataFrame:
    """The cases needed to find each published gap, if paired differences spread as ours do.

    A set of neither published length is set against the 200-word figures.
    """
    scores, rows = by_method(of_one_seed), []
    for name in "BCDEFGH":
        for corpus, part in scores[name].groupby("corpus", sort=False):
            length = published.length_of(corpus) or "200"
            for metric in METRICS:
                gap = published.score("I", length, metric) - published.score(name, length, metric)
                moments = np.vander(
                    (scores["I"][metric] - part[metric]).dropna(), 3, increasing=True
                )
                spread = bootstrap(moments, part.group, deviation, seed=seed)
                marked = "*" in (published.printed(name, length, metric) or "")
                rows.append(
                    (corpus, name, metric, gap, marked, published.CASES[length], spread.value)
                    + tuple(cases_needed(gap, spread))
                )
    names = "corpus peer metric published_gap published_significant published_cases deviation"
    return pd.DataFrame(rows, columns=[*names.split(), "cases_needed", "low", "high"])
