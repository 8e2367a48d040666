"""Keep parses on disk, one JSON file an article, so that a corpus is parsed once."""

import contextlib
import hashlib
import json
from collections.abc import Sequence
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from eventlib.corpora.sources import cache_folder
from eventlib.ordering import parsing
from eventlib.ordering.parsing import Parse, Span, Token

FORMAT = 1


def parse_cached(sentences: Sequence[str]) -> list[Parse]:
    """:func:`parse_sentences` for one article. A damaged or unwritable cache only costs time."""
    key = json.dumps([FORMAT, _parser_identity(), list(sentences)])
    path = cache_folder() / "parses" / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return _read(path)
    parses = parsing.parse_sentences(sentences)
    with contextlib.suppress(OSError):
        _write(path, parses)
    return parses


@cache
def _parser_identity() -> tuple[str, str, str]:
    try:
        model_version = version(parsing.MODEL)
    except PackageNotFoundError:
        model_version = parsing.load_parser().meta["version"]
    code = hashlib.sha256(Path(parsing.__file__).read_bytes()).hexdigest()
    return version("spacy"), model_version, code


def _read(path: Path) -> list[Parse]:
    return [
        Parse(
            tuple(map(Token._make, tokens)),
            tuple(map(Span._make, names)),
            tuple(map(Span._make, chunks)),
        )
        for tokens, names, chunks in json.loads(path.read_bytes())["parses"]
    ]


def _write(path: Path, parses: list[Parse]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A torn file reads as a damaged one, so thousands of writes need not wait for the disk.
    path.write_text(json.dumps({"format": FORMAT, "parses": parses}), encoding="utf-8")
