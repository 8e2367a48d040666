"""Extracts made ready for ordering, and the peers under settings that never saw them."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from eventlib.corpora.cache import layer_cached, parse_cached
from eventlib.corpora.lexicons import load_lexicon
from eventlib.documents import Extract, Pick
from eventlib.errors import InputError
from eventlib.ordering.baselines import by_position
from eventlib.ordering.events import ACTION_VERBS
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.peers import Settings, as_peer
from eventlib.ordering.tuned import read_tuned

Method = Callable[["Case", int], list[Pick]]
Rereading = Callable[["Case"], Orderer]
TUNING_CORPUS = "ecbplus"
METRICS = ("tau", "ac")


class Case(NamedTuple):
    """An extract's orderer, with the name of its set and the reading of event terms."""

    corpus: str
    orderer: Orderer
    event_terms: str = ACTION_VERBS

    @property
    def extract(self) -> Extract:
        return self.orderer.extract

    @property
    def words(self) -> int:
        return sum(len(self.extract.sentence(pick).split()) for pick in self.extract.picks)

    @property
    def dates(self) -> set[datetime.date]:
        """The dates that its sentences bear."""
        documents = (self.extract.documents[document] for document, _ in self.extract.picks)
        return {document.date for document in documents if document.date}

    @property
    def is_dated(self) -> bool:
        """Whether its sentences bear two dates or more, so that the time penalty can act."""
        return len(self.dates) > 1

    def settings(self, peer: str = "I", tuned_for: str | None = None, **changes: Any) -> Settings:
        """On ECB+, the settings chosen without this topic's fold; elsewhere, the defaults."""
        tuned = read_tuned(self.event_terms)
        chosen = tuned["defaults"]
        fold = tuned["fold_of_topic"].get(self.extract.group)
        if fold is not None and self.corpus.startswith(TUNING_CORPUS):
            chosen = tuned["folds"][fold]
        if tuned_for is not None and tuned_for not in chosen:
            raise InputError(f"tuned_for must be one of {', '.join(chosen)}, not {tuned_for!r}")
        return _settings(peer, tuple(chosen.get(tuned_for or peer, {}).items()), **changes)


@cache
def _settings(peer: str, tuned: tuple[tuple[str, Any], ...], **changes: Any) -> Settings:
    return replace(as_peer(peer, Settings(**dict(tuned))), **changes)


@cache
def corpus_reader(event_terms: str = ACTION_VERBS) -> Reader:
    """A reader that keeps parses on disk. What it finds does not depend on verb similarity."""
    read_tuned(event_terms)  # refuses an unknown reading before anything is parsed
    return Reader(parse_cached, load_lexicon("identical"), event_terms)


def prepare_cases(
    sets: Mapping[str, Sequence[Extract]], *, verbs: str = "auto", event_terms: str = ACTION_VERBS
) -> list[Case]:
    """A case for each extract of each named set, parsed and ready for any peer to order.

    A case has its ``extract``, the name of its set as ``corpus``, its length in ``words``, and the
    ``dates`` that its sentences bear. ``verbs`` is the source of verb similarity: "verbocean",
    "wordnet", "identical", or "auto" for the first of those at hand. ``event_terms`` is "action
    verbs" or "every verb".
    """
    reader, lexicon = corpus_reader(event_terms), load_lexicon(verbs)
    cases = [
        Case(name, Orderer(extract, reader.read(extract), lexicon, layer_cached), event_terms)
        for name, extracts in sets.items()
        for extract in extracts
    ]
    if not cases:
        raise InputError(f"there is no extract to order in {', '.join(sets) or 'the corpus'}")
    return cases


def peer(
    name: str = "I",
    *,
    tuned_for: str | None = None,
    through: Rereading | None = None,
    reseed: int = 0,
    **changes: Any,
) -> Method:
    """One of the methods that Zhang, Li and Lu compare, for :func:`score_orderers`.

    ``name`` is its letter in their Table 2: "A" is random, "B" is by date, and "I" is the full
    model. It has its tuned settings, but for ``changes``, such as ``alpha5=0.5``. With
    ``tuned_for`` it takes the settings of another peer, or of a variant of I: "K-means", "one
    block", "both measures" or "one measure". ``through`` reads the case anew, and ``reseed`` is
    added to the seed.
    """

    def order(case: Case, seed: int) -> list[Pick]:
        orderer = through(case) if through else case.orderer
        return orderer.order(case.settings(name, tuned_for, **changes), seed=seed + reseed)

    return order


def position(case: Case, seed: int) -> list[Pick]:
    """The strong simple baseline: sort by the share of its article that precedes each sentence."""
    return by_position(case.extract)


def reread(verbs: str) -> Rereading:
    """A case's orderer with this source of verb similarity."""
    lexicon = load_lexicon(verbs)

    @cache
    def orderer(case: Case) -> Orderer:
        return Orderer(case.extract, case.orderer.articles, lexicon)

    return orderer


def subsample(cases: Sequence[Case], *, most: int, seed: int) -> list[Case]:
    """At most ``most`` cases of each set, drawn at random."""
    if most < 1:
        raise InputError(f"a subsample needs at least 1 case a set, not {most}")
    random = np.random.default_rng(seed)
    sets = [list(members) for _, members in groupby(cases, key=lambda case: case.corpus)]
    return [own[index] for own in sets for index in sorted(random.permutation(len(own))[:most])]
