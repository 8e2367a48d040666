"""Change one part of peer I at a time, with everything else held as tuned."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from eventlib.corpora.sources import is_present
from eventlib.corpora.wordnet import load_wordnet
from eventlib.ordering.events import Sentence
from eventlib.ordering.orderer import Orderer
from eventlib.study.zhang.cases import METRICS, Case, by_set, prepare, score_peer
from eventlib.study.zhang.effects import difference, mean_effects, stack
from eventlib.tasks.two_layer import VERB_SOURCES, load_lexicon

Variants = Mapping[str, Mapping[str, Any]]

SOFT_BELOW = 0.9
MIXTURES: Variants = {
    "ours": {},
    "ours, without LSA": {"event_lsa": False},
    "spherical, floor 1e-6": {"variance_floor": 1e-6},
    "full, floor 1e-6": {"event_layer": "full", "variance_floor": 1e-6},
}
SOFT, BLOCKS = "soft layer over K-means", "blocks over no clustering"
CLUSTERINGS: Variants = {SOFT: {"event_layer": "k-means"}, BLOCKS: {"sentence_clusters": 1}}
SUBSTITUTION = "substitutive similarity"
SCORE_PARTS: Variants = {
    "centering": {"topic_continuity": False},
    SUBSTITUTION: {"alpha5": 1.0},
    "associative similarity": {"alpha5": 0.0},
}
TIME_PENALTY: Variants = {"time penalty": {"time_penalty": False}}
SWEEPS = {
    "event_clusters": (3, 6, 10),
    "sentence_clusters": (2, 3, 5),
    **dict.fromkeys(("alpha2", "alpha3", "alpha4", "alpha5"), (0.1, 0.5, 0.9)),
}
# The mixture over all of a document set's events is too slow to refit for every h.
READINGS: Mapping[str, tuple[str, Mapping[str, Any]]] = {
    "I: every h tried in Eq. 8": ("I", {"every_h": True}),
    "I: full covariance, floor 1e-6": ("I", MIXTURES["full, floor 1e-6"]),
    "G: all the sources' events": ("G", {"event_scope": "documents"}),
}
INACTIVE_FILES = ("verb.cognition", "verb.communication", "verb.emotion", "verb.stative")


def dated(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if case.is_dated]


def gains(cases: Sequence[Case], variants: Variants, *, seed: int) -> pd.DataFrame:
    """For each set, peer I less each variant of it: what the part that the variant lacks adds."""
    full = score_peer(cases, seed=seed)
    return stack(
        mean_effects(difference(full, score_peer(cases, seed=seed, **changes)), name, seed=seed)
        for name, changes in variants.items()
    )


def _pooled(changed: pd.DataFrame, tuned: pd.DataFrame, name: str, seed: int) -> pd.DataFrame:
    return mean_effects(difference(changed, tuned).assign(corpus="pooled"), name, seed=seed)


def top_memberships(cases: Sequence[Case], *, seed: int) -> dict[str, np.ndarray]:
    """For each mixture, every event's highest membership."""
    return {
        name: np.concatenate(
            [
                case.orderer.event_layer(case.settings(**changes), seed).memberships.max(axis=1)
                for case in cases
            ]
        )
        for name, changes in MIXTURES.items()
    }


def softness(tops: Mapping[str, np.ndarray]) -> pd.DataFrame:
    rows = [
        (name, len(top), pd.Series(top).mean(), pd.Series(top < SOFT_BELOW).mean())
        for name, top in tops.items()
    ]
    return pd.DataFrame(rows, columns=["mixture", "events", "mean_top_membership", "share_soft"])


def sensitivity(cases: Sequence[Case], *, seed: int, runs: int) -> pd.DataFrame:
    """Peer I with one setting moved, or with one of ``runs`` other seeds, less peer I as tuned."""
    tuned = score_peer(cases, seed=seed)
    sweeps: dict[str, Sequence[Any]] = {"seed": range(seed + 1, seed + 1 + runs), **SWEEPS}
    return stack(
        _pooled(
            score_peer(cases, **{"seed": seed, factor: value}), tuned, f"{factor} = {value}", seed
        ).assign(factor=factor)
        for factor, values in sweeps.items()
        for value in values
    )


def ranges(moves: pd.DataFrame) -> pd.DataFrame:
    """For each factor of :func:`sensitivity`, the best mean less the worst, the tuned included."""
    grouped = moves.groupby(["factor", "metric"], sort=False).value
    spread = grouped.max().clip(lower=0) - grouped.min().clip(upper=0)
    return spread.unstack(sort=False)[list(METRICS)].reset_index()


def other_readings(cases: Sequence[Case], *, seed: int) -> pd.DataFrame:
    """Each other reading of the paper less ours."""
    return stack(
        _pooled(
            score_peer(cases, peer, seed=seed, **changes),
            score_peer(cases, peer, seed=seed),
            name,
            seed,
        )
        for name, (peer, changes) in READINGS.items()
    )


@cache
def _is_action(verb: str) -> bool:
    senses = load_wordnet().synsets(verb, "v")
    return not senses or senses[0].lexname() not in INACTIVE_FILES


def only_actions(sentence: Sentence) -> Sentence:
    """The sentence without terms whose first sense is one of saying, thinking, feeling or being."""
    return sentence._replace(terms=tuple(term for term in sentence.terms if _is_action(term.verb)))


def action_reading(cases: Sequence[Case], *, verbs: str, seed: int) -> pd.DataFrame:
    """Peer D with a narrower reading of "action verbs", less peer D with ours."""
    narrowed = []
    for case in cases:
        articles = [list(map(only_actions, article)) for article in case.orderer.articles]
        narrowed.append(Case(case.corpus, Orderer(case.extract, articles, load_lexicon(verbs))))
    narrow, ours = (score_peer(each, "D", seed=seed) for each in (narrowed, cases))
    return _pooled(narrow, ours, "D: action verbs only", seed)


def verb_sources(cases: Sequence[Case], peer: str, *, verbs: str, seed: int) -> pd.DataFrame:
    """Each source of verb similarity less each poorer one. ``cases`` were made with ``verbs``."""
    sets = {name: [case.extract for case in members] for name, members in by_set(cases).items()}
    names = [name for name in VERB_SOURCES if name != "verbocean" or is_present(name)]
    scores = {
        name: score_peer(cases if name == verbs else prepare(sets, verbs=name), peer, seed=seed)
        for name in names
    }
    return stack(
        _pooled(scores[first], scores[second], f"{peer}: {first} over {second}", seed)
        for index, first in enumerate(names)
        for second in names[index + 1 :]
    )
