"""The two-layer orderer of Zhang, Li and Lu (2010), for a user's extracts."""

from collections.abc import Callable

from eventlib.corpora.lexicons import load_lexicon
from eventlib.documents import Extract, Pick
from eventlib.errors import check_seed
from eventlib.ordering.events import ACTION_VERBS
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.parsing import parse_sentences
from eventlib.ordering.peers import Settings
from eventlib.ordering.tuned import default_settings


def make_two_layer_orderer(
    *,
    seed: int = 0,
    settings: Settings | None = None,
    verbs: str = "auto",
    event_terms: str = ACTION_VERBS,
) -> Callable[[Extract], list[Pick]]:
    """Peer I, the paper's full model, unless given ``settings``. It writes nothing to disk.

    ``verbs`` is "verbocean", "wordnet" or "identical"; "auto" takes VerbOcean if it has been
    fetched, and otherwise WordNet. ``event_terms`` is "action verbs" or "every verb".
    """
    check_seed(seed)
    settings = settings or default_settings("I", event_terms)
    reader = Reader(parse_sentences, load_lexicon(verbs), event_terms)

    def order(extract: Extract) -> list[Pick]:
        return Orderer(extract, reader.read(extract), reader.lexicon).order(settings, seed=seed)

    return order
