"""Order the sentences of a user's extracts."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Unpack

from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.news.commands.orderers import ORDER_METHODS, make_orderer, two_layer_settings
from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.running import Destination, Run
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.ordering.peers import Settings

MAX_PICKS = 200
MAX_SOURCE_SENTENCES = 25_000
MAX_PARSED_SENTENCES = 5_000
_LONG_SPAN_DAYS = 14


@shows_reading_options
def order(
    source: Source,
    *,
    method: str = "learned",
    peer: str | None = None,
    alpha2: float | None = None,
    alpha3: float | None = None,
    alpha4: float | None = None,
    alpha5: float | None = None,
    seed: int = 0,
    output: Destination | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """Put the sentences of each extract in an order that reads well.

    ``source`` is a file, a folder, a DataFrame, a list of extracts, or a list of bare sentences.
    The method "two-layer" takes a ``peer``, from "A" to "I" (the default) in the Table 2 of Zhang,
    Li and Lu, and their weights ``alpha2`` to ``alpha5``, which default to the peer's tuned ones.
    With ``output`` the extracts stream to that file and none is kept in memory.
    docs/guide.md has the other options.
    """
    if method not in ORDER_METHODS:
        raise InputError(f"method {method!r} is not one of {', '.join(ORDER_METHODS)}")
    if seed < 0:
        raise InputError(f"seed must be 0 or more, not {seed}")
    alphas = {"alpha2": alpha2, "alpha3": alpha3, "alpha4": alpha4, "alpha5": alpha5}
    settings = two_layer_settings(method, peer, alphas)
    inputs = Inputs(source, **reading)
    run = Run(inputs, "extract", output, skip_bad, jobs, scheduler)
    return run.finish(partial(_ordered, method, seed, settings))


def _ordered(
    method: str, seed: int, settings: Settings | None, extract: Extract
) -> tuple[Extract, str | None]:
    in_sources = sum(len(document.sentences) for document in extract.documents)
    most = MAX_PARSED_SENTENCES if method == "two-layer" else MAX_SOURCE_SENTENCES
    for size, limit, what in (
        (len(extract.picks), MAX_PICKS, "sentences to order"),
        (in_sources, most, "sentences in its documents"),
    ):
        if size > limit:
            raise InputError(f"extract {extract.id!r} has {size:,} {what}; the limit is {limit:,}")
    if len(extract.picks) > 1:
        extract = replace(extract, picks=tuple(_orderer(method, seed, settings)(extract)))
    return extract, _notice(extract, method)


@lru_cache(maxsize=1)
def _orderer(method: str, seed: int, settings: Settings | None) -> Callable[[Extract], list[Pick]]:
    """An orderer holds models and does not pickle, so each process makes its own."""
    return make_orderer(method, seed=seed, settings=settings)


def _notice(extract: Extract, method: str) -> str | None:
    used = [extract.documents[document] for document, _ in extract.picks]
    if not used:
        return "some extracts are empty, since none of their sentences is chosen"
    if len(used) == 1:
        return None
    dates = [document.date for document in used if document.date]
    spans_weeks = bool(dates) and (max(dates) - min(dates)).days >= _LONG_SPAN_DAYS
    if spans_weeks and dates != sorted(dates):
        return (
            "some extracts draw on articles published weeks apart: "
            "to tell them in order of time, pass --method chronological"
        )
    if all(len(document.sentences) == 1 for document in used):
        is_blind = method == "position" or method == "chronological" and not dates
        result = "their order is arbitrary" if is_blind else "expect a weaker order"
        return (
            f"some sentences come without their source articles, so position cannot help: {result}"
            "; to summarise whole articles, use `story`"
        )
    if method == "chronological" and not all(document.date for document in used):
        return "some articles have no date, so their sentences come last"
    return None
