"""The alphas and cluster counts that `make tune` chose for each peer."""

import json
from functools import cache
from pathlib import Path

from eventlib.errors import InputError
from eventlib.ordering.events import ACTION_VERBS, EVENT_TERMS
from eventlib.ordering.peers import Settings, as_peer

TUNED = Path(__file__).parents[1] / "data" / "tuned.json"


@cache
def read_tuned(event_terms: str = ACTION_VERBS) -> dict:
    """What the search on ECB+ chose, under one reading of event terms."""
    if event_terms not in EVENT_TERMS:
        known = " or ".join(map(repr, EVENT_TERMS))
        raise InputError(f"event_terms must be {known}, not {event_terms!r}")
    tuned = json.loads(TUNED.read_text(encoding="utf-8"))
    return tuned | tuned["readings"][event_terms]


def default_settings(peer: str = "I", event_terms: str = ACTION_VERBS) -> Settings:
    """A peer with the alphas and cluster counts that did best on all of ECB+."""
    return as_peer(peer, Settings(**read_tuned(event_terms)["defaults"].get(peer, {})))
