"""Clustering weighted by Eq. 1, beside the plain loop that the tests use as its oracle."""

import runpy
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

from report import write_results

from eventlib import learn_automaton
from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.labels import LABELS, label_string
from eventlib.clustering.similarity import cosine_matrix
from eventlib.corpora.sample import sample_articles


def main() -> None:
    plain_merges = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "plain_loop.py"))[
        "plain_merges"
    ]
    articles = sample_articles()
    strings = [label_string(article.gold) for article in articles]
    automaton = learn_automaton(strings, method="mdi", alpha=0, max_states=12, alphabet=LABELS)
    sentences = [sentence for article in articles for sentence in article.sentences]
    rows = [("automaton", automaton.n_states, "states")]
    seconds = {}
    for size in (26, 100, 260):
        run = partial(agglomerate, cosine_matrix(sentences[:size]), automaton=automaton)
        seconds[size] = min(timeit.repeat(run, number=1, repeat=3))
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        rows += [
            (f"time, {size} sentences", seconds[size], "s"),
            (f"peak memory, {size} sentences", peak, "MB"),
        ]

    cosines, start = cosine_matrix(sentences[:100]), timeit.default_timer()
    expected = plain_merges(cosines, automaton)
    ratio = (timeit.default_timer() - start) / seconds[100]
    same = expected == agglomerate(cosines, automaton=automaton).merges
    target = "at least 30, with the same merges", same and ratio >= 30
    rows.append(("speed over the plain loop, 100 sentences", ratio, "times", *target))
    write_results("weighted_clustering", rows)


if __name__ == "__main__":
    main()
