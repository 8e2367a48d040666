"""The orderer's settings, and Table 2's peers as changes to them."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

from eventlib.errors import InputError

_ALPHAS = ("alpha2", "alpha3", "alpha4", "alpha5")
_CHOICES = {
    "strategy": ("coherence", "random", "chronological"),
    "event_layer": ("spherical", "full", "k-means"),
    "event_scope": ("extract", "documents"),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Peer I unless changed. The paper gives none of the first six, which are to be tuned.

    ``alpha2`` weighs event terms against event entities (Eq. 10), ``alpha3`` and ``alpha4`` events
    against entities (Eq. 11 and 12), and ``alpha5`` associative against substitutive similarity
    (Eq. 14). ``event_layer`` is the mixture's covariance, or K-means in its place, and
    ``event_scope`` says whose events it clusters. One sentence cluster means no clustering.
    """

    alpha2: float = 0.5
    alpha3: float = 0.5
    alpha4: float = 0.5
    alpha5: float = 0.5
    event_clusters: int = 6
    sentence_clusters: int = 3

    strategy: str = "coherence"
    entities: bool = True
    events: bool = True
    topic_continuity: bool = True
    time_penalty: bool = True
    event_lsa: bool = True
    sentence_lsa: bool = True

    event_layer: str = "spherical"
    event_scope: str = "extract"
    variance_floor: float = 0.05
    every_h: bool = False

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        for name in _ALPHAS:
            value = getattr(self, name)
            if not (isinstance(value, Real) and 0 <= float(value) <= 1):
                raise InputError(f"{name} must be from 0 to 1, not {value!r}")
        for name in "event_clusters", "sentence_clusters", "variance_floor":
            if (value := getattr(self, name)) <= 0:
                raise InputError(f"{name} must be above 0, not {value!r}")

    @property
    def alphas_in_use(self) -> tuple[str, ...]:
        """The alphas that weigh parts which are switched on."""
        if self.strategy != "coherence":
            return ()
        if not self.events:
            return ("alpha5",)
        return _ALPHAS if self.entities else ("alpha2", "alpha5")


_NO_LSA = {"event_lsa": False, "sentence_lsa": False}
PEERS: dict[str, dict[str, Any]] = {
    "A": {"strategy": "random"},
    "B": {"strategy": "chronological"},
    "C": {**_NO_LSA, "events": False},
    "D": {**_NO_LSA, "entities": False, "topic_continuity": False},
    "E": {**_NO_LSA, "topic_continuity": False},
    "F": {**_NO_LSA, "time_penalty": False},
    "G": _NO_LSA,
    "H": {"sentence_lsa": False},
    "I": {},
}


def as_peer(peer: str, settings: Settings) -> Settings:
    """``settings`` with the parts switched off that a peer goes without."""
    if peer not in PEERS:
        raise InputError(f"peer must be one of {', '.join(PEERS)}, not {peer!r}")
    return replace(settings, **PEERS[peer])
