"""The clustering methods by name, and the bundled models."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from numbers import Integral
from pathlib import Path

from eventlib.automata import Automaton
from eventlib.clustering.agglomerate import agglomerate
from eventlib.clustering.choose_k import EventRate
from eventlib.clustering.grouping import Grouping
from eventlib.clustering.learned import ClusterModel
from eventlib.clustering.learned.lexicon import Keywords
from eventlib.clustering.similarity import cosine_matrix
from eventlib.errors import InputError
from eventlib.stored import load_stored

MAX_SENTENCES = {"learned": 1500, "mdi": 500, "baseline": 1000}
CLUSTER_METHODS = tuple(MAX_SENTENCES)
MODEL_FOLDER = Path(__file__).parents[1] / "data" / "models"
CORPUS_OF_MODEL = {"violence": "gvc", "cyberattack": "casie"}


@cache
def _bundled_model(name: str) -> ClusterModel:
    return load_stored(MODEL_FOLDER / f"{name}.json", ClusterModel.from_json)


def load_cluster_model(name_or_path: str | Path) -> ClusterModel:
    """A bundled model, "violence" or "cyberattack", or a file that ``eventlib train`` wrote."""
    if name_or_path in CORPUS_OF_MODEL:
        return _bundled_model(str(name_or_path))
    if not Path(name_or_path).exists():
        names = ", ".join(CORPUS_OF_MODEL)
        raise InputError(f"model {str(name_or_path)!r} is neither a file nor one of {names}")
    return load_stored(name_or_path, ClusterModel.from_json)


def make_clusterer(
    method: str = "learned",
    *,
    model: str | Path | ClusterModel = "violence",
    k: int | None = None,
    about: str | None = None,
) -> Callable[[Sequence[str]], Grouping]:
    """A function from an article's sentences to their events. It can be sent to other processes."""
    if method not in CLUSTER_METHODS:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(CLUSTER_METHODS)}")
    if k is not None and not (isinstance(k, Integral) and k >= 1):
        raise InputError(f"k must be a whole number from 1, not {k!r}")
    if about is not None and method != "learned":
        raise InputError(f"about works with the learned method only, not with {method!r}")
    trained = model if isinstance(model, ClusterModel) else load_cluster_model(model)
    if method == "learned":
        return partial(
            trained.group, k=k, keywords=None if about is None else Keywords.parse(about)
        )
    automaton = trained.automaton if method == "mdi" else None
    return partial(_by_cosine, automaton=automaton, rate=trained.event_rate, k=k)


def _by_cosine(
    sentences: Sequence[str], *, automaton: Automaton | None, rate: EventRate, k: int | None
) -> Grouping:
    history = agglomerate(cosine_matrix(sentences), automaton=automaton)
    return Grouping(history.cut(k or rate.k(len(sentences))))
