"""Clustering weighted by Eq. 1, beside the plain loop that the tests use as its oracle."""

import runpy
import sys
from functools import partial
from pathlib import Path

from report import interleaved, peak_megabytes, write_results

from eventlib import learn_automaton
from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.labels import LABELS, label_string
from eventlib.clustering.similarity import cosine_matrix
from eventlib.corpora.sample import sample_articles

SIZES = (26, 60, 260)
PLAIN_SIZE = 60


def main() -> None:
    plain_merges = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "plain_loop.py"))[
        "plain_merges"
    ]
    articles = sample_articles()
    strings = [label_string(article.gold) for article in articles]
    automaton = learn_automaton(strings, method="mdi", alpha=0, max_states=12, alphabet=LABELS)
    sentences = [sentence for article in articles for sentence in article.sentences]
    runs = {
        size: partial(agglomerate, cosine_matrix(sentences[:size]), automaton=automaton)
        for size in SIZES
    }
    plain = partial(plain_merges, cosine_matrix(sentences[:PLAIN_SIZE]), automaton)
    if plain() != runs[PLAIN_SIZE]().merges:
        sys.exit("the plain loop gave other merges")
    times = interleaved({**runs, "plain": plain})

    rows = [("automaton", automaton.n_states, "states")]
    for size, run in runs.items():
        rows += [
            (f"time, {size} sentences", times[size], "s"),
            (f"peak memory, {size} sentences", peak_megabytes(run), "MB"),
        ]
    gain = times["plain"] / times[PLAIN_SIZE]
    rows.append((f"speed over the plain loop, {PLAIN_SIZE} sentences", gain, "times"))
    write_results("weighted_clustering", rows)


if __name__ == "__main__":
    main()
