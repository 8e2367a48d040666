"""Two logistic regressions on pairs of sentences, and the order that they imply."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit

from eventlib.documents import Extract, Pick
from eventlib.news.learned.ordering.features import Evidence, Features, gather_evidence
from eventlib.news.learned.ordering.search import best_order
from eventlib.stored import stored_record

Weights = dict[str, float]

FORMAT, VERSION = "eventlib-order-model", 1
MODEL_FILE = Path(__file__).parents[3] / "data" / "models" / "ordering.json"
HALF_WEIGHT_DAYS = 3
FORBIDDEN = 1e4  # a cost that no other evidence outweighs


@dataclass(frozen=True)
class PairModel:
    """Weights that turn evidence into the log odds of precedence and of adjacency.

    ``continuity`` is the worth of an expected adjacent pair against expected tau. ``chronology``
    is the log odds that a much older article comes first. Both are set, not fitted.
    """

    precedence: Weights
    adjacency: Weights
    continuity: float = 0.25
    chronology: float = 0.5

    def order(self, evidence: Evidence) -> list[Pick]:
        odds = weigh(self.precedence, evidence.precedence)
        follows = expit(weigh(self.adjacency, adjacency_features(evidence, odds)))
        odds += self.chronology * evidence.days / (abs(evidence.days) + HALF_WEIGHT_DAYS)
        # What expected tau loses when a pair is put in its less likely order.
        regret = np.maximum(1 - 2 * expit(odds), 0)
        if evidence.running:
            regret[_against_the_timeline(evidence)] = FORBIDDEN
        order = best_order(regret, self.continuity * len(odds) * follows)
        return [evidence.picks[index] for index in order]


@dataclass(frozen=True)
class OrderingModel:
    """One pair model for sentences that come with their articles, and one for bare sentences."""

    sourced: PairModel
    bare: PairModel

    def order(self, extract: Extract, evidence: Evidence | None = None) -> list[Pick]:
        """The picks in order. Those of a single article keep its author's order.

        Pass ``evidence`` if it has been gathered already.
        """
        if len({document for document, _ in extract.picks}) < 2:
            return sorted(extract.picks)
        evidence = evidence or gather_evidence(extract)
        return (self.bare if evidence.bare else self.sourced).order(evidence)

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}, indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "OrderingModel":
        with stored_record(text, FORMAT, VERSION) as record:
            return cls(PairModel(**record["sourced"]), PairModel(**record["bare"]))


def bundled_orderer() -> OrderingModel:
    """The model that ``eventlib order`` uses, which learned from ECB+."""
    return OrderingModel.from_json(MODEL_FILE.read_text(encoding="utf-8"))


def _against_the_timeline(evidence: Evidence) -> np.ndarray:
    """Whether the row's sentence is from a later day than the column's, or later in its article."""
    documents, places = np.transpose(evidence.picks)
    is_later_in_article = (documents[:, None] == documents) & (places[:, None] > places)
    return (evidence.days < 0) | is_later_in_article


def adjacency_features(evidence: Evidence, odds: np.ndarray) -> Features:
    """The evidence on adjacency, with what the log odds of precedence add to it."""
    rank = np.argsort(np.argsort(expit(odds).sum(axis=0).round(9), kind="stable"))
    ones = np.ones_like(odds)
    return evidence.adjacency | {
        "order: odds": odds,
        "order: certainty": abs(odds),
        "order: next in rank": 1.0 * (rank[None, :] - rank[:, None] == 1),
        "order: log size": np.log(len(odds)) * ones,
        "order: constant": ones,
    }


def weigh(weights: Weights, features: Features) -> np.ndarray:
    return np.sum([weights[name] * values for name, values in features.items()], axis=0)
