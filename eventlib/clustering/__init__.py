"""Naughton's method: group one article's sentences by event, weighted by an automaton."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "choose_k": "fit_event_rate",
        "controls": "distance_penalised equal_blocks one_cluster segments",
        "labels": "LABELS label_string",
    },
)
