"""What the making of stories has learned: how usual words are, and two logistic regressions."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from eventlib.stored import stored_record

FORMAT, VERSION = "eventlib-story-model", 1
MODEL_FILE = Path(__file__).parents[2] / "data" / "models" / "story.json"
Features = dict[str, np.ndarray]


@dataclass(frozen=True)
class StoryModel:
    """``usual`` gives the share of news articles that hold each common term.

    ``linking`` weighs whether two sentences tell the same thing, and ``salience`` whether a further
    report would tell what a sentence does.
    """

    usual: dict[str, float]
    linking: dict[str, float]
    salience: dict[str, float]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "StoryModel":
        with stored_record(text, FORMAT, VERSION) as record:
            return cls(record["usual"], record["linking"], record["salience"])


@cache
def story_model() -> StoryModel:
    """The bundled model."""
    return StoryModel.from_json(MODEL_FILE.read_text(encoding="utf-8"))


def chance(weights: dict[str, float], features: Features) -> np.ndarray:
    odds = sum(weights[name] * values for name, values in features.items())
    return expit(weights["constant"] + odds).round(9)
