"""Naughton's four sentence labels (her section 3.1)."""

from collections.abc import Iterable

LABELS = "NCBX"


def label_string(events: Iterable[int]) -> str:
    """N for a new event, C for the previous sentence's, B for an earlier one, X for none.

    >>> label_string([1, 1, 0, 1, 2, 1])
    'NCXBNB'
    """
    labels, seen, previous = [], set(), 0
    for event in events:
        if not event:
            labels.append("X")
        elif event == previous:
            labels.append("C")
        else:
            labels.append("B" if event in seen else "N")
        seen.add(event)
        previous = event
    return "".join(labels)


def renumber(events: Iterable[int]) -> tuple[int, ...]:
    """Number events from 1 in order of first mention, leaving 0 alone.

    >>> renumber([7, 0, 3, 7])
    (1, 0, 2, 1)
    """
    numbers = {0: 0}
    return tuple([numbers.setdefault(event, len(numbers)) for event in events])
