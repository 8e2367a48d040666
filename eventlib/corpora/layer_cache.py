"""Keep event layers on disk, since several notebooks fit the same mixtures to the same extracts."""

import contextlib
import hashlib
import json
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import numpy as np

from eventlib.corpora.sources import cache_folder
from eventlib.ordering import greedy, layers, mixtures
from eventlib.text import cosine


def layer_cached(vectors: np.ndarray, clusterer: partial, **options: bool) -> layers.Layer:
    """:func:`cluster_layer`. A damaged or unwritable cache only costs time."""
    settings = _code_identity(), clusterer.func.__name__, clusterer.keywords, options, vectors.shape
    key = hashlib.sha256(repr(settings).encode() + vectors.tobytes()).hexdigest()
    path = cache_folder() / "layers" / f"{key}.json"
    with contextlib.suppress(OSError, ValueError, TypeError):
        shape, memberships, dimensions, utilities = json.loads(path.read_bytes())
        return layers.Layer(np.reshape(memberships, shape), dimensions, dict(utilities))
    layer = layers.cluster_layer(vectors, clusterer, **options)
    memberships, dimensions, utilities = layer
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        record = memberships.shape, memberships.tolist(), dimensions, list(utilities.items())
        path.write_text(json.dumps(record), encoding="utf-8")  # a torn file reads as damaged
    return layer


@cache
def _code_identity() -> tuple[str, ...]:
    modules = layers, mixtures, greedy, cosine
    code = b"".join(Path(str(module.__file__)).read_bytes() for module in modules)
    return hashlib.sha256(code).hexdigest(), np.__version__, version("scikit-learn")
