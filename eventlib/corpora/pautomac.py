"""Problems of the PAutomaC competition, for benchmarking the automaton learner."""

from pathlib import Path
from typing import NamedTuple


class Problem(NamedTuple):
    train: list[list[int]]
    test: list[list[int]]
    true_probabilities: list[float]


def read_problem(folder: Path, number: int) -> Problem:
    def rows(ending: str) -> list[list[str]]:
        path = folder / "data" / "PAutomaC-competition_sets" / f"{number}.pautomac{ending}"
        # The first line holds counts.
        return [line.split() for line in path.read_text("ascii").splitlines()[1:] if line.strip()]

    def strings(ending: str) -> list[list[int]]:
        return [[int(symbol) for symbol in row[1:]] for row in rows(ending)]

    solution = [float(row[0]) for row in rows("_solution.txt")]
    return Problem(strings(".train"), strings(".test"), solution)
