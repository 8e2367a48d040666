"""Choose each peer's alphas and cluster counts on ECB+, and write eventlib/data/tuned.json.

Each reading of event terms gets the same search. Run it as

python -m eventlib.study.zhang.tune
"""

import itertools
import json
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from tqdm import tqdm

from eventlib.corpora.fetch import fetch_missing
from eventlib.errors import MissingResourceError
from eventlib.metrics.orders import kendall_tau
from eventlib.metrics.splits import assign_folds
from eventlib.ordering.events import EVENT_TERMS
from eventlib.ordering.greedy import first_best
from eventlib.ordering.peers import PEERS, Settings
from eventlib.ordering.tuned import TUNED
from eventlib.study.loading import load_extracts
from eventlib.study.zhang.cases import TUNING_CORPUS, Case, prepare_cases

FORMAT = 2
SEED = 0
FOLDS = 5
VERBS = "verbocean"
ALPHAS = (0.1, 0.3, 0.5, 0.7, 0.9)
ALPHA5 = (*ALPHAS, 0.95, 0.99, 1.0)  # the best values lie near the top
EVENT_CLUSTERS = (3, 6, 10)
SENTENCE_CLUSTERS = (2, 3, 5)
# What is tuned, as changes to the full model: the peers, and two variants that claims rest on.
MODELS = {peer: changes for peer, changes in PEERS.items() if "strategy" not in changes}
MODELS |= {"K-means": {"event_layer": "k-means"}, "one block": {"sentence_clusters": 1}}
# The full model again, chosen among the candidates whose alpha5 lies in these bounds.
ALPHA5_BOUNDS = {"both measures": (0.1, 0.9), "one measure": (1.0, 1.0)}

Candidate = dict[str, Any]


def draw_candidates(*, seed: int) -> list[Candidate]:
    """Every pair of cluster counts with every alpha5, and the other alphas drawn at random."""
    random = np.random.default_rng(seed)
    return [
        {name: float(random.choice(ALPHAS)) for name in ("alpha2", "alpha3", "alpha4")}
        | {"alpha5": alpha5, "event_clusters": events, "sentence_clusters": blocks}
        for events, blocks, alpha5 in itertools.product(EVENT_CLUSTERS, SENTENCE_CLUSTERS, ALPHA5)
    ]


def try_candidates(cases: Sequence[Case], candidates: Sequence[Candidate]) -> np.ndarray:
    """Kendall's tau by case, model and candidate. Every model tries the same candidates."""
    grid = [[Settings(**each | changes) for each in candidates] for changes in MODELS.values()]
    taus = [
        [[kendall_tau(x.extract.picks, x.orderer.order(s, seed=SEED)) for s in row] for row in grid]
        for x in tqdm(cases, desc="tuning", unit="extract", disable=None)
    ]
    return np.array(taus)


def choose(taus: np.ndarray, topics: Sequence[str], candidates: Sequence[Candidate]) -> dict:
    """The best candidate for each model: on all topics, and for each fold on the other folds."""
    fold_of = dict(sorted(assign_folds(topics, folds=FOLDS, seed=SEED).items()))
    fold_of_case = np.array([fold_of[topic] for topic in topics])

    def best(unseen: int | None) -> dict[str, Candidate]:
        means = dict(zip(MODELS, taus[fold_of_case != unseen].mean(axis=0), strict=True))
        alpha5 = np.array([candidate["alpha5"] for candidate in candidates])
        for name, (low, high) in ALPHA5_BOUNDS.items():
            means[name] = np.where((low <= alpha5) & (alpha5 <= high), means["I"], -np.inf)
        return {name: candidates[first_best(own)] for name, own in means.items()}

    folds = [best(fold) for fold in range(FOLDS)]
    return {"defaults": best(None), "fold_of_topic": fold_of, "folds": folds}


def main() -> None:
    try:
        if failures := fetch_missing((TUNING_CORPUS, VERBS)):
            sys.exit("\n".join(failures))
        sets = load_extracts(TUNING_CORPUS, seed=SEED)
        readings = {
            each: prepare_cases(sets, verbs=VERBS, event_terms=each) for each in EVENT_TERMS
        }
    except MissingResourceError as error:
        sys.exit(str(error))
    candidates = draw_candidates(seed=SEED)
    topics = [extract.group for extracts in sets.values() for extract in extracts]
    tuned: dict[str, Any] = {"format": FORMAT, "verbs": VERBS, "cases": len(topics)}
    tuned |= {"candidates": len(candidates), "fold_of_topic": {}, "readings": {}}
    for event_terms, cases in readings.items():
        chosen = choose(try_candidates(cases, candidates), topics, candidates)
        tuned["fold_of_topic"] = chosen.pop("fold_of_topic")
        tuned["readings"][event_terms] = chosen
    TUNED.write_text(json.dumps(tuned, indent=1) + "\n", encoding="utf-8")
    print(f"Wrote {TUNED}")


if __name__ == "__main__":
    main()
