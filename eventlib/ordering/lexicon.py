"""How alike two words are: Eq. 2, 6 and 7 of Zhang, Li and Lu (2010)."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np

VerbRelations = Mapping[str, Mapping[tuple[str, str], float]]
"""For each relation, the score of each pair of verbs, on any positive scale."""

EPSILON = 0.01
ANTONYMY = "opposite-of"
WORDNET_SCORE = 0.5
INACTIVE_FILES = ("verb.cognition", "verb.communication", "verb.emotion", "verb.stative")
EVENT_FILES = ("noun.act", "noun.event")
REMEMBERED_WORDS = 50_000


class Entity(NamedTuple):
    """A named entity's words, or a common noun's lemma, in lower case."""

    text: str
    named: bool


def combine_relations(scores: Iterable[float]) -> float:
    """Eq. 2: one minus the product of (1 - VO_i), where epsilon replaces a factor of zero.

    >>> combine_relations([0.5, 0.5]), combine_relations([1.0, 0.0])
    (0.75, 0.99)
    """
    return 1 - math.prod(EPSILON if score == 1 else 1 - score for score in scores)


def normalise_verbocean(relations: VerbRelations) -> VerbRelations:
    """VO_i of Eq. 2: every relation but antonymy, each divided by its highest score."""
    highest = {name: max(pairs.values()) for name, pairs in relations.items() if name != ANTONYMY}
    return {
        name: {pair: score / top for pair, score in relations[name].items()}
        for name, top in highest.items()
    }


def wordnet_relations(wordnet: Any) -> VerbRelations:
    """Four WordNet relations to stand for VerbOcean's. Having no scores, all get a middling one."""
    relations: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)
    for sense in wordnet.all_synsets("v"):
        linked = {
            "synonym": [sense],
            "troponym": sense.hypernyms(),
            "entails": sense.entailments(),
            "causes": sense.causes(),
        }
        for name, others in linked.items():
            relations[name].update(
                ((first, second), WORDNET_SCORE)
                for first in sense.lemma_names()
                for other in others
                for second in other.lemma_names()
            )
    return relations


class Lexicon:
    """Word knowledge from NLTK's WordNet reader and from verb relations scored from 0 to 1."""

    def __init__(self, wordnet: Any, verb_relations: VerbRelations) -> None:
        self._wordnet = wordnet
        scores: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        for name, pairs in verb_relations.items():
            for (first, second), score in pairs.items():
                for pair in (first, second), (second, first):  # some are listed one way only
                    scores[pair][name] = max(score, scores[pair].get(name, 0))
        self._related: dict[str, dict[str, float]] = {}
        for (first, second), each in scores.items():
            self._related.setdefault(first, {})[second] = combine_relations(each.values())
        remember = lru_cache(REMEMBERED_WORDS)
        self.root_verb = remember(self._root_verb)
        self.is_action = remember(self._is_action)
        self.entity_weight = remember(self._entity_weight)
        self._senses = remember(self._find_senses)
        self._broader = remember(self._find_broader)

    def term_similarity(self, first: str, second: str) -> float:
        """mu_t of Eq. 2, for two root verbs."""
        return 1.0 if first == second else self._related.get(first, {}).get(second, 0.0)

    def term_similarities(self, rows: Sequence[str], columns: Sequence[str]) -> np.ndarray:
        """:meth:`term_similarity` as a matrix. Few pairs are related, so only those are visited."""
        distinct = {verb: row for row, verb in enumerate(dict.fromkeys(rows))}
        matrix = np.zeros((len(distinct), len(columns)))
        for column, verb in enumerate(columns):
            related = self._related.get(verb, {})
            for other in distinct.keys() & related.keys():
                matrix[distinct[other], column] = related[other]
            if verb in distinct:
                matrix[distinct[verb], column] = 1.0
        return matrix[[distinct[verb] for verb in rows]]

    def _entity_weight(self, first: Entity, second: Entity) -> float:
        """v_n of Eq. 6 for two names, v_h of Eq. 7 for two common nouns, and otherwise 0."""
        if first.named != second.named:
            return 0.0
        one, other = first.text, second.text
        if not first.named:
            if one == other:
                return 1.0
            return 0.0 if self._senses(one).isdisjoint(self._senses(other)) else 0.5
        if one == other:
            return 2.0
        return float(self._is_within(one, other) or self._is_within(other, one))

    def weigher(self, units: Sequence[Entity]) -> Callable[[Entity], np.ndarray]:
        """A function that gives :meth:`entity_weight` between an entity and each of ``units``.

        Nearly all weights are 0, so it tries only the units that share a word or a sense.
        """
        having, within = defaultdict(list), defaultdict(list)
        for row, (text, named) in enumerate(units):
            for key in (*text.split(" "), *self._senses(text)):
                having[key].append(row)
            for sense in self._broader(text) if named else ():
                within[sense].append(row)

        def weights(entity: Entity) -> np.ndarray:
            senses, column = self._senses(entity.text), np.zeros(len(units))
            broader = self._broader(entity.text) if entity.named else ()
            keys = *entity.text.split(" "), *senses, *broader
            rows = {row for key in keys for row in having.get(key, ())}
            for row in rows.union(*(within.get(sense, ()) for sense in senses)):
                column[row] = self.entity_weight(units[row], entity)
            return column

        return weights

    def _is_within(self, name: str, other: str) -> bool:
        """Whether a name's words are among another's, or it names a kind or a part of it."""
        return f" {name} " in f" {other} " or not self._broader(name).isdisjoint(
            self._senses(other)
        )

    def _root_verb(self, noun: str) -> str | None:
        """The verb behind a noun whose first sense is an act or an event, if there is one."""
        senses = self._synsets(noun)
        if not senses or senses[0].lexname() not in EVENT_FILES:
            return None
        verbs = {
            form.name().lower()
            for lemma in senses[0].lemmas()
            if lemma.name().lower() == noun
            for form in lemma.derivationally_related_forms()
            if form.synset().pos() == "v"
        }
        return min(verbs, key=lambda verb: (-len(commonprefix([verb, noun])), verb), default=None)

    def _is_action(self, verb: str) -> bool:
        """False if the verb's first sense is one of saying, thinking, feeling or being."""
        senses = self._wordnet.synsets(verb, "v")
        return not senses or senses[0].lexname() not in INACTIVE_FILES

    def _synsets(self, text: str) -> list[Any]:
        # Unlike synsets(), lemmas() does not guess at inflections, which turns "us" into "u".
        return [lemma.synset() for lemma in self._wordnet.lemmas(text.replace(" ", "_"), "n")]

    def _find_senses(self, text: str) -> frozenset[str]:
        return frozenset(sense.name() for sense in self._synsets(text))

    def _find_broader(self, text: str) -> frozenset[str]:
        """Everything that a name is a kind of, or a part of, at any remove."""
        found = set()
        for step in _hypernyms, _holonyms:
            level, reached = set(self._synsets(text)), set[Any]()
            while level := {above for sense in level for above in step(sense)} - reached:
                reached |= level
            found |= reached
        return frozenset(sense.name() for sense in found)


def _hypernyms(sense: Any) -> list[Any]:
    return sense.hypernyms() + sense.instance_hypernyms()


def _holonyms(sense: Any) -> list[Any]:
    return sense.part_holonyms() + sense.member_holonyms()
