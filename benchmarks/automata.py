"""The automaton learner on eight PAutomaC problems: perplexity, and speed beside AALpy's."""

from functools import partial

import numpy as np
from aalpy.learning_algs import run_Alergia
from report import interleaved, write_results
from scipy.special import logsumexp

from eventlib import learn_automaton
from eventlib.corpora.fetch import fetch_source
from eventlib.corpora.pautomac import read_problem
from eventlib.corpora.sources import PAUTOMAC_PROBLEMS

REPEATS = 3


def perplexity(true_probabilities: list[float], log_probs: np.ndarray) -> float:
    """The competition's score, with both distributions normalised over the test set."""
    weights = np.array(true_probabilities) / sum(true_probabilities)
    return float(np.exp(-weights @ (log_probs - logsumexp(log_probs))))


def main() -> None:
    folder = fetch_source("pautomac")
    rows, excesses, ours, theirs = [], [], np.zeros(REPEATS), np.zeros(REPEATS)
    for number in PAUTOMAC_PROBLEMS:
        train, test, truth = read_problem(folder, number)
        automaton = learn_automaton(train)
        score = perplexity(truth, np.array([automaton.log_prob(string) for string in test]))
        excesses.append(100 * (score / perplexity(truth, np.log(truth)) - 1))
        name = f"problem {number} ({automaton.n_states} states), perplexity above the solution's"
        rows.append((name, excesses[-1], "%"))
        # AALpy's Markov chains need a shared first symbol, and an explicit last one.
        framed = [["start", *map(str, string), "stop"] for string in train]
        learners = {
            "ours": partial(learn_automaton, train),
            "theirs": partial(run_Alergia, framed, automaton_type="mc"),
        }
        times = interleaved(learners, REPEATS)
        ours += times["ours"]
        theirs += times["theirs"]

    strings = automaton.sample(200_000, seed=0)
    sizes = {size: partial(learn_automaton, strings[:size]) for size in (20_000, 200_000)}
    small, large = interleaved(sizes, REPEATS).values()
    rows += [
        ("mean excess", np.mean(excesses), "%"),
        ("worst excess", max(excesses), "%"),
        ("learn_automaton, all eight", ours, "s"),
        ("AALpy's ALERGIA, all eight", theirs, "s"),
        ("speed over AALpy's", theirs / ours, "times"),
        ("20,000 strings", small, "s"),
        ("200,000 strings", large, "s"),
        ("time for ten times the strings", large / small, "times"),
    ]
    write_results("automata", rows)


if __name__ == "__main__":
    main()
