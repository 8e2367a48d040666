"""The two-layer orderer of Zhang, Li and Lu (2010), with its lexicons and tuned settings."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

from eventlib.corpora.sources import is_present
from eventlib.corpora.verbocean import read_verbocean
from eventlib.corpora.wordnet import load_wordnet
from eventlib.documents import Extract, Pick
from eventlib.errors import InputError, check_seed
from eventlib.ordering.events import ACTION_VERBS, EVENT_TERMS
from eventlib.ordering.lexicon import Lexicon, normalise_verbocean, wordnet_relations
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.parsing import parse_sentences
from eventlib.ordering.peers import Settings, as_peer

TUNED = Path(__file__).parents[1] / "data" / "tuned.json"
VERB_SOURCES = ("verbocean", "wordnet", "identical")


def verb_sources_here() -> list[str]:
    """The sources of verb similarity that this machine has, the richest first."""
    return [name for name in VERB_SOURCES if name != "verbocean" or is_present(name)]


def resolve_verbs(verbs: str) -> str:
    """The source of verb similarity that ``verbs`` stands for on this machine."""
    if verbs == "auto":
        return verb_sources_here()[0]
    if verbs not in VERB_SOURCES:
        raise InputError(f"verbs must be auto or one of {', '.join(VERB_SOURCES)}, not {verbs!r}")
    return verbs


def load_lexicon(verbs: str = "auto") -> Lexicon:
    return _load_lexicon(resolve_verbs(verbs))


@cache
def _load_lexicon(verbs: str) -> Lexicon:
    wordnet = load_wordnet()
    if verbs == "verbocean":
        return Lexicon(wordnet, normalise_verbocean(read_verbocean()))
    return Lexicon(wordnet, wordnet_relations(wordnet) if verbs == "wordnet" else {})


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


def make_two_layer_orderer(
    *, seed: int = 0, verbs: str = "auto", event_terms: str = ACTION_VERBS
) -> Callable[[Extract], list[Pick]]:
    """Peer I, the paper's full model. It keeps parses in memory and writes nothing to disk.

    ``verbs`` is "verbocean", "wordnet" or "identical"; "auto" takes VerbOcean if it has been
    fetched, and otherwise WordNet. ``event_terms`` is "action verbs" or "every verb".
    """
    check_seed(seed)
    settings = default_settings("I", event_terms)
    reader = Reader(parse_sentences, load_lexicon(verbs), event_terms)

    def order(extract: Extract) -> list[Pick]:
        return Orderer(extract, reader.read(extract), reader.lexicon).order(settings, seed=seed)

    return order
