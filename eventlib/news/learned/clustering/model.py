"""A trained clustering model, and its file format."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from eventlib.automata import Automaton
from eventlib.clustering.choose_k import EventRate
from eventlib.clustering.grouping import Grouping
from eventlib.news.learned.clustering.decoder import LINK, RULES, Decoder
from eventlib.news.learned.clustering.lexicon import Keywords, TriggerLexicon
from eventlib.news.learned.clustering.logistic import Logistic
from eventlib.news.learned.clustering.surface import Surface, read_surface
from eventlib.news.learned.clustering.vocabulary import Vocabulary
from eventlib.stored import stored_record

FORMAT, VERSION = "eventlib-cluster-model", 2


class Description(NamedTuple):
    """Words to follow "the model", "trained on" and "one event is"."""

    name: str
    trained_on: str
    one_event: str

    @classmethod
    def of_own(cls, n_articles: int, start: str | None = None) -> "Description":
        trained_on = f"{n_articles:,} labelled articles"
        if start:
            trained_on += f", starting from the {start} model"
        return cls("custom", trained_on, "what the labels of those articles count as one")


@dataclass(frozen=True, repr=False)
class ClusterModel:
    """Everything learned from one set of labelled articles.

    ``keyword_decoder`` serves a user's keywords in place of ``lexicon``. ``automaton`` and
    ``event_rate`` let Naughton's method and her baseline run without gold labels. A model of
    format version 1 has no ``vocabulary``. ``report`` is what ``train`` found, and is not stored.
    """

    lexicon: TriggerLexicon
    decoder: Decoder
    keyword_decoder: Decoder
    automaton: Automaton
    event_rate: EventRate
    n_articles: int
    description: Description
    vocabulary: Vocabulary | None
    report: str = field(default="", compare=False)

    def group(
        self,
        sentences: Sequence[str],
        *,
        k: int | None = None,
        keywords: Keywords | None = None,
        published: date | None = None,
    ) -> Grouping:
        """``published``, the article's date, fixes such dates as "yesterday"."""
        if not sentences:
            return Grouping((), ())
        return self.decode(self.read(sentences, published), k=k, keywords=keywords)

    def read(self, sentences: Sequence[str], published: date | None = None) -> Surface:
        return read_surface(sentences, published, version_1=self.vocabulary is None)

    def decode(
        self, surface: Surface, *, k: int | None = None, keywords: Keywords | None = None
    ) -> Grouping:
        decoder = self.keyword_decoder if keywords else self.decoder
        return decoder.group(surface, (keywords or self.lexicon).read(surface), k=k)

    def __repr__(self) -> str:
        triggers = ", ".join(self.lexicon.triggers[:5])
        return f"<ClusterModel from {self.n_articles} articles; first triggers: {triggers}>"

    def to_json(self) -> str:
        record: dict[str, Any] = {"format": FORMAT, "version": 1, "n_articles": self.n_articles}
        if self.vocabulary:
            record |= {"version": VERSION, "description": self.description._asdict()}
            record["vocabulary"] = self.vocabulary._asdict()
        record |= {"event_rate": self.event_rate, "automaton": json.loads(self.automaton.to_json())}
        for name in ("decoder", "keyword_decoder"):
            record[name] = asdict(getattr(self, name))
            if not self.vocabulary:
                del record[name]["rule"]
        stored = {each.name: getattr(self.lexicon, each.name) for each in fields(self.lexicon)}
        record["lexicon"] = stored | {"affinity": self.lexicon.affinity.tolist()}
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
                *_what_it_knows(record),
            )
            # A wrong feature name or matrix shape shows here, and not in the middle of a run.
            for keywords in (None, Keywords.parse("trial")):
                model.group(["One trial.", "Another trial."], k=2, keywords=keywords)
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
    if (rule := stored.get("rule", LINK)) not in RULES:
        raise ValueError(f"{rule!r} is no rule for joining sentences")
    return Decoder(sentence, pair, _number(stored["threshold"]), rule)


def _what_it_knows(record: dict[str, Any]) -> tuple[Description, Vocabulary | None]:
    if record["version"] < 2:
        return Description.of_own(record["n_articles"]), None
    description, words = record["description"], record["vocabulary"]
    return (
        Description(*(str(description[part]) for part in Description._fields)),
        Vocabulary(_weights(words["shares"]), _number(words["least"])),
    )
