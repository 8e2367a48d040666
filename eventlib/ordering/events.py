"""Find a sentence's event terms and entities, and join them into events: section 4.1, Eq. 1."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from eventlib.ordering.lexicon import Entity, Lexicon
from eventlib.ordering.parsing import Parse, Span, Token

ACTION_VERBS, EVERY_VERB = EVENT_TERMS = "action verbs", "every verb"
LIGHT_VERBS = frozenset({"be", "do", "get", "give", "have", "make", "put", "take"})
NUMBER_LABELS = frozenset({"CARDINAL", "ORDINAL", "PERCENT", "QUANTITY", "MONEY"})
SUBJECT, OBJECT, OTHER = range(3)
_ROLES = {"nsubj": SUBJECT, "nsubjpass": SUBJECT, "dobj": OBJECT, "dative": OBJECT}


class Term(NamedTuple):
    """An event term: its token's index and its root verb."""

    place: int
    verb: str


class Mention(NamedTuple):
    """An entity at tokens ``start`` up to ``end``, as subject, object or other."""

    start: int
    end: int
    entity: Entity
    role: int


class Event(NamedTuple):
    """Term(E) and Entity(E)."""

    term: str
    entities: frozenset[Entity]


class Sentence(NamedTuple):
    """A sentence's tokens, with its event terms and entity mentions from left to right."""

    tokens: tuple[Token, ...]
    terms: tuple[Term, ...]
    mentions: tuple[Mention, ...]

    def keeping(self, frequent: Collection[Entity]) -> "Sentence":
        """The sentence without its low-frequency common entities."""
        kept = (each for each in self.mentions if each.entity.named or each.entity in frequent)
        return Sentence(self.tokens, self.terms, tuple(kept))

    def segments(self) -> list[list[Entity]]:
        """Figure 1: the entities in each of the n + 1 segments that n event terms make."""
        segments: list[list[Entity]] = [[] for _ in range(len(self.terms) + 1)]
        for mention in self.mentions:
            segments[sum(term.place < mention.start for term in self.terms)].append(mention.entity)
        return segments

    def events(self) -> list[Event]:
        """Eq. 1: each term with the entities of the nearest segment that has any, on each side."""
        segments, events = self.segments(), []
        for index, term in enumerate(self.terms):
            left = next(filter(None, segments[index::-1]), [])
            right = next(filter(None, segments[index + 1 :]), [])
            events.append(Event(term.verb, frozenset(left + right)))
        return events


def mark_sentence(parse: Parse, lexicon: Lexicon, event_terms: str = ACTION_VERBS) -> Sentence:
    """The event terms and all candidate entities. No token is both, and names come first.

    ``event_terms`` is one of ``EVENT_TERMS``. Under "action verbs", a verb of saying, thinking,
    feeling or being is no event term. A noun for an act, such as "acquittal", is one either way.
    """
    tokens = parse.tokens
    in_name = {place for name in parse.names for place in range(name.start, name.end)}
    verbs = {
        place: verb
        for place, token in enumerate(tokens)
        if place not in in_name and (verb := _event_verb(token, lexicon, event_terms))
    }
    names = (_name(tokens, span) for span in parse.names if span.label not in NUMBER_LABELS)
    heads = {chunk.head for chunk in parse.chunks} - in_name - set(verbs)
    nouns = (
        Mention(head, head + 1, Entity(tokens[head].lemma, False), _role(tokens, head))
        for head in heads
        if tokens[head].pos in ("NOUN", "PROPN")
    )
    mentions = sorted([*filter(None, names), *nouns])
    return Sentence(tokens, tuple(map(Term._make, verbs.items())), tuple(mentions))


def frequent_entities(sentences: Iterable[Sentence]) -> set[Entity]:
    """The common entities whose count in a document set has a z-score above 1."""
    counts = Counter(
        mention.entity
        for sentence in sentences
        for mention in sentence.mentions
        if not mention.entity.named
    )
    if not counts:
        return set()
    values = np.sort(list(counts.values()))
    threshold = values.mean() + values.std()
    return {entity for entity, count in counts.items() if count > threshold}


def _event_verb(token: Token, lexicon: Lexicon, event_terms: str) -> str | None:
    verb = None
    if token.pos == "VERB" and token.dependency not in ("aux", "auxpass"):
        is_left_out = event_terms == ACTION_VERBS and not lexicon.is_action(token.lemma)
        verb = None if is_left_out else token.lemma
    elif token.pos == "NOUN":
        verb = lexicon.root_verb(token.lemma)
    return verb if verb and verb[0].isalpha() and verb not in LIGHT_VERBS else None


def _name(tokens: Sequence[Token], span: Span) -> Mention | None:
    """A name without its article, possessive ending and punctuation."""
    words = [
        token.text.lower()
        for token in tokens[span.start : span.end]
        if token.pos not in ("DET", "PART", "PUNCT")
    ]
    if not words:
        return None
    return Mention(span.start, span.end, Entity(" ".join(words), True), _role(tokens, span.head))


def _role(tokens: Sequence[Token], place: int) -> int:
    """A conjunct or an apposition has the role of the noun that it hangs on."""
    while tokens[place].dependency in ("conj", "appos"):
        place = tokens[place].head
    return _ROLES.get(tokens[place].dependency, OTHER)
