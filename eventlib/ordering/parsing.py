"""Tag, chunk and find the names in sentences with spaCy, and keep the result as plain records."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from eventlib.errors import MissingResourceError

MODEL = "en_core_web_sm"


class Token(NamedTuple):
    """``pos`` is the universal tag; ``head`` indexes the token that this one depends on."""

    text: str
    lemma: str
    pos: str
    dependency: str
    head: int


class Span(NamedTuple):
    """Tokens ``start`` up to but not including ``end``, with the index of their ``head``."""

    start: int
    end: int
    head: int
    label: str


class Parse(NamedTuple):
    """One sentence: its tokens, its named entities and its noun phrases."""

    tokens: tuple[Token, ...]
    names: tuple[Span, ...]
    chunks: tuple[Span, ...]


Parser = Callable[[Sequence[str]], list[Parse]]


@cache
def load_parser() -> Any:
    import spacy  # takes seconds, and cached parses do without it

    try:
        return spacy.load(MODEL)
    except OSError as error:
        raise MissingResourceError(
            f"spaCy's model {MODEL} is missing: run `eventlib fetch tools`"
        ) from error


def parse_sentences(sentences: Sequence[str]) -> list[Parse]:
    """One parse for each sentence. Runs of white space count as one space."""
    texts = (" ".join(sentence.split()) for sentence in sentences)
    return [
        Parse(
            tuple(Token(t.text, t.lemma_.lower(), t.pos_, t.dep_, t.head.i) for t in parsed),
            _spans(parsed.ents),
            _spans(parsed.noun_chunks),
        )
        for parsed in load_parser().pipe(texts, batch_size=64)
    ]


def _spans(spans: Any) -> tuple[Span, ...]:
    return tuple(Span(span.start, span.end, span.root.i, span.label_) for span in spans)
