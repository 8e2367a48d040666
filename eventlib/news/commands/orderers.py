"""The ordering methods by name. Each loads what it needs only when it is asked for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.ordering.baselines import by_position, chronologically
from eventlib.ordering.peers import Settings
from eventlib.text.accents import composed_articles

ORDER_METHODS = ("learned", "two-layer", "chronological", "position")


def two_layer_settings(
    method: str, peer: str | None, alphas: Mapping[str, float | None]
) -> Settings | None:
    """The peer's tuned settings, with the alphas that are given. Other methods take neither."""
    given: dict[str, Any] = {name: value for name, value in alphas.items() if value is not None}
    if method != "two-layer":
        if peer is not None or given:
            option = next(iter(given), "peer")
            raise InputError(f"{option} works with the two-layer method only, not with {method!r}")
        return None
    from eventlib.ordering.tuned import default_settings

    tuned = default_settings("I" if peer is None else peer)
    for name in given:
        if name not in tuned.alphas_in_use:
            used = ", ".join(tuned.alphas_in_use) or "no alpha"
            raise InputError(f"{name} has no effect on peer {peer}, which uses {used}")
    return replace(tuned, **given)


def make_orderer(
    method: str, *, seed: int = 0, settings: Settings | None = None
) -> Callable[[Extract], list[Pick]]:
    """A function from an extract to its picks in order. Only "two-layer" takes the options."""
    order = _method(method, seed, settings)
    return lambda extract: order(replace(extract, documents=composed_articles(extract.documents)))


def _method(method: str, seed: int, settings: Settings | None) -> Callable[[Extract], list[Pick]]:
    if method == "learned":
        from eventlib.news.learned.ordering.model import bundled_orderer

        return bundled_orderer().order
    if method == "two-layer":
        from eventlib.news.commands.two_layer import make_two_layer_orderer

        return make_two_layer_orderer(seed=seed, settings=settings)
    if method == "chronological":
        return chronologically
    if method == "position":
        return by_position
    raise InputError(f"method {method!r} is not one of {', '.join(ORDER_METHODS)}")
