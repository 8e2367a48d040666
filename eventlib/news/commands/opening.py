"""The first steps of ``story`` and ``incidents``, which both hold all their articles at once."""

from collections import deque
from collections.abc import Sequence

from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.read.entries import Entries
from eventlib.news.read.inputs import Inputs
from eventlib.news.records import Kind


def checked_topic(topic: str | None) -> str | None:
    if topic is None:
        return None
    if not (isinstance(topic, str) and topic.strip()):
        raise InputError(f"topic must be a name, not {brief(topic)}")
    return topic.strip()


class CountedInputs(Inputs):
    """Checks the input's size before any article is split into sentences, the slow part."""

    def within_limits(self, entries: Entries) -> Entries:
        """Pass the entries on, and raise as soon as there are too many."""
        raise NotImplementedError

    def entries(self, kind: Kind, *, without: Sequence[str] = ()) -> Entries:
        waiting = deque(self.within_limits(super().entries(kind, without=without)))
        while waiting:
            yield waiting.popleft()  # Each is let go once it has been passed on.
