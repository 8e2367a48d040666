"""Keep on disk what several notebooks would each compute: extracts, parses and event layers.

An entry is named by its input and by a digest of the code that makes it, so none is ever stale.
Processes may share the cache, and one that is damaged or cannot be written only costs time.
"""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any, TypeVar

import joblib
import numpy as np

from eventlib.corpora.backgrounds import read_backgrounds
from eventlib.corpora.cstnews import read_cstnews
from eventlib.corpora.ecbplus import read_ecbplus
from eventlib.corpora.mediqa import read_mediqa
from eventlib.corpora.sources import SOURCES, cache_folder, content_digest, source_folder
from eventlib.corpora.spark import read_spark
from eventlib.documents import Extract
from eventlib.ordering import layers, parsing

Result = TypeVar("Result")

QUICK_TO_READ = {"spark": read_spark, "cstnews": read_cstnews}
ALIGNED_BY_RULE = {"ecbplus": read_ecbplus, "backgrounds": read_backgrounds, "mediqa": read_mediqa}


def public_extracts(name: str) -> dict[str, list[Extract]]:
    """A registered corpus's sets of extracts, by name."""
    folder = source_folder(name)
    if name in QUICK_TO_READ:
        return QUICK_TO_READ[name](folder)
    code = _code_digest(
        ("corpora/*.py", "text/*.py", "documents.py"), ("nltk", "pandas", "scikit-learn")
    )
    return _cached("extracts", code, SOURCES[name].digest, partial(ALIGNED_BY_RULE[name], folder))


def parse_cached(sentences: Sequence[str]) -> list[parsing.Parse]:
    """:func:`parse_sentences` for one article, which is parsed only once."""
    code = _code_digest(("ordering/parsing.py",), ("spacy",)) + _model_version()
    given = _digest(repr(list(sentences)).encode())
    return _cached("parses", code, given, partial(parsing.parse_sentences, sentences))


def layer_cached(vectors: np.ndarray, clusterer: partial, **options: bool) -> layers.Layer:
    """:func:`cluster_layer`, fitted only once to the same vectors with the same settings."""
    code = _code_digest(
        ("ordering/layers.py", "ordering/mixtures.py", "ordering/greedy.py", "text/cosine.py"),
        ("numpy", "scikit-learn"),
    )
    settings = clusterer.func.__name__, clusterer.keywords, options, vectors.shape
    given = _digest(repr(settings).encode() + vectors.tobytes())
    fit = partial(layers.cluster_layer, vectors, clusterer, **options)
    return _cached("layers", code, given, fit)


def _cached(kind: str, code: str, given: str, compute: Callable[[], Result]) -> Result:
    """What ``compute`` returns. joblib is handed digests, as it is slow to hash small arrays."""
    try:
        return _entries(cache_folder() / kind)(code, given, compute)
    except (OSError, ValueError):
        return compute()


@cache
def _entries(folder: Path) -> Callable[..., Any]:
    return joblib.Memory(folder, verbose=0).cache(_entry, ignore=["compute"])


def _entry(code: str, given: str, compute: Callable[[], Result]) -> Result:
    return compute()


@cache
def _code_digest(files: tuple[str, ...], packages: tuple[str, ...]) -> str:
    """A digest of these files of ours, with the versions of these packages."""
    return " ".join([content_digest(Path(__file__).parents[1], files), *map(version, packages)])


@cache
def _model_version() -> str:
    try:
        return version(parsing.MODEL)
    except PackageNotFoundError:
        return parsing.load_parser().meta["version"]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
