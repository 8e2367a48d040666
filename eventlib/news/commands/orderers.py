"""The ordering methods by name. Each loads what it needs only when it is asked for."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.ordering.baselines import by_position, chronologically
from eventlib.text.accents import composed_articles

if TYPE_CHECKING:
    from eventlib.news.learned.ordering.model import OrderingModel

ORDER_METHODS = ("learned", "two-layer", "chronological", "position")
MODEL_FILE = Path(__file__).parents[2] / "data" / "models" / "ordering.json"


def bundled_model() -> "OrderingModel":
    from eventlib.news.learned.ordering.model import OrderingModel

    return OrderingModel.from_json(MODEL_FILE.read_text(encoding="utf-8"))


def make_orderer(method: str, *, seed: int = 0) -> Callable[[Extract], list[Pick]]:
    """A function from an extract to its picks in order. Only "two-layer" draws on ``seed``."""
    order = _method(method, seed)
    return lambda extract: order(replace(extract, documents=composed_articles(extract.documents)))


def _method(method: str, seed: int) -> Callable[[Extract], list[Pick]]:
    if method == "learned":
        return bundled_model().order
    if method == "two-layer":
        from eventlib.news.commands.two_layer import make_two_layer_orderer

        return make_two_layer_orderer(seed=seed)
    if method == "chronological":
        return chronologically
    if method == "position":
        return by_position
    raise InputError(f"method {method!r} is not one of {', '.join(ORDER_METHODS)}")
