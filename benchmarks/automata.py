"""The automaton learner on eight PAutomaC problems: perplexity, and speed beside AALpy's."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from aalpy.learning_algs import run_Alergia
from report import write_results
from scipy.special import logsumexp

from eventlib import learn_automaton
from eventlib.corpora.fetch import fetch_source
from eventlib.corpora.pautomac import read_problem
from eventlib.corpora.sources import PAUTOMAC_PROBLEMS


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def perplexity(true_probabilities: list[float], log_probs: np.ndarray) -> float:
    """The competition's score, with both distributions normalised over the test set."""
    weights = np.array(true_probabilities) / sum(true_probabilities)
    return float(np.exp(-weights @ (log_probs - logsumexp(log_probs))))


def main() -> None:
    folder = fetch_source("pautomac")
    rows, excesses, ours, theirs = [], [], 0.0, 0.0
    for number in PAUTOMAC_PROBLEMS:
        train, test, truth = read_problem(folder, number)
        automaton, seconds = timed(learn_automaton, train)
        ours += seconds
        # AALpy's Markov chains need a shared first symbol, and an explicit last one.
        framed = [["start", *map(str, string), "stop"] for string in train]
        theirs += timed(run_Alergia, framed, automaton_type="mc")[1]
        score = perplexity(truth, np.array([automaton.log_prob(string) for string in test]))
        excesses.append(100 * (score / perplexity(truth, np.log(truth)) - 1))
        name = f"problem {number} ({automaton.n_states} states), perplexity above the solution's"
        rows.append((name, excesses[-1], "%"))

    strings = automaton.sample(200_000, seed=0)
    small, large = (
        min(timed(learn_automaton, strings[:size])[1] for _ in range(3))
        for size in (20_000, 200_000)
    )
    mean, worst = float(np.mean(excesses)), max(excesses)
    rows += [
        ("mean excess", mean, "%", "at most 0.1", mean <= 0.1),
        ("worst excess", worst, "%", "at most 0.3", worst <= 0.3),
        ("learn_automaton, all eight", ours, "s"),
        ("AALpy's ALERGIA, all eight", theirs, "s"),
        ("speed over AALpy's", theirs / ours, "times", "at least 2", theirs / ours >= 2),
        ("20,000 strings", small, "s"),
        ("200,000 strings", large, "s"),
        ("time for ten times the strings", large / small, "times", "under 15", large / small < 15),
    ]
    write_results("automata", rows)


if __name__ == "__main__":
    main()
