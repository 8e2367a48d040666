"""A trained clustering model, and its file format."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from eventlib.automata import Automaton
from eventlib.clustering.choose_k import EventRate
from eventlib.clustering.grouping import Grouping
from eventlib.clustering.learned.decoder import Decoder
from eventlib.clustering.learned.lexicon import Keywords, TriggerLexicon
from eventlib.clustering.learned.logistic import Logistic
from eventlib.clustering.learned.surface import read_surface
from eventlib.stored import stored_record

FORMAT, VERSION = "eventlib-cluster-model", 1


@dataclass(frozen=True, repr=False)
class ClusterModel:
    """Everything learned from one set of labelled articles.

    ``keyword_decoder`` serves a user's keywords in place of ``lexicon``. ``automaton`` and
    ``event_rate`` let Naughton's method and her baseline run without gold labels.
    """

    lexicon: TriggerLexicon
    decoder: Decoder
    keyword_decoder: Decoder
    automaton: Automaton
    event_rate: EventRate
    n_articles: int

    def group(
        self, sentences: Sequence[str], *, k: int | None = None, keywords: Keywords | None = None
    ) -> Grouping:
        if not sentences:
            return Grouping((), ())
        surface = read_surface(sentences)
        decoder = self.keyword_decoder if keywords else self.decoder
        return decoder.group(surface, (keywords or self.lexicon).read(surface.tokens), k=k)

    def __repr__(self) -> str:
        triggers = ", ".join(self.lexicon.triggers[:5])
        return f"<ClusterModel from {self.n_articles} articles; first triggers: {triggers}>"

    def to_json(self) -> str:
        record = {
            "format": FORMAT,
            "version": VERSION,
            "n_articles": self.n_articles,
            "event_rate": self.event_rate,
            "automaton": json.loads(self.automaton.to_json()),
            "decoder": asdict(self.decoder),
            "keyword_decoder": asdict(self.keyword_decoder),
            "lexicon": vars(self.lexicon) | {"affinity": self.lexicon.affinity.tolist()},
        }
        return json.dumps(record, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> "ClusterModel":
        with stored_record(text, FORMAT, VERSION) as record:
            stored = record["lexicon"]
            model = cls(
                TriggerLexicon(
                    _weights(stored["ngram_weights"]),
                    _number(stored["ngram_bias"]),
                    _weights(stored["context_weights"]),
                    _number(stored["context_bias"]),
                    list(stored["triggers"]),
                    np.array([list(map(_number, row)) for row in stored["affinity"]]),
                ),
                _decoder(record["decoder"]),
                _decoder(record["keyword_decoder"]),
                Automaton.from_json(json.dumps(record["automaton"])),
                EventRate(*map(_number, record["event_rate"])),
                record["n_articles"],
            )
            # A wrong feature name or matrix shape shows here, and not in the middle of a run.
            for keywords in (None, Keywords.parse("trial")):
                model.group(["One trial.", "Another trial."], keywords=keywords)
            return model


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{value} is no weight")
    return value


def _weights(stored: dict[str, Any]) -> dict[str, float]:
    return {name: _number(weight) for name, weight in stored.items()}


def _decoder(stored: dict[str, Any]) -> Decoder:
    sentence, pair = (
        Logistic(_weights(weights), _number(bias))
        for weights, bias in (stored["sentence"], stored["pair"])
    )
    return Decoder(sentence, pair, _number(stored["threshold"]))
