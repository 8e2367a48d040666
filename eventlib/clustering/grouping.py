"""What every clustering method returns."""

from dataclasses import dataclass

from eventlib.clustering.labels import label_string


@dataclass(frozen=True)
class Grouping:
    """Each sentence's event, from 1 in order of first mention, or 0 for none.

    ``confidence``, from the learned method, is the chance that a sentence is rightly placed
    inside or outside the events.
    """

    events: tuple[int, ...]
    confidence: tuple[float, ...] | None = None

    @property
    def labels(self) -> str:
        return label_string(self.events)
