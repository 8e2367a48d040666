"""The lexicons by which the two-layer orderer compares verbs and entities."""

from functools import cache

from eventlib.corpora.sources import is_present
from eventlib.corpora.verbocean import read_verbocean
from eventlib.corpora.wordnet import load_wordnet
from eventlib.errors import InputError
from eventlib.ordering.lexicon import Lexicon, normalise_verbocean, wordnet_relations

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
