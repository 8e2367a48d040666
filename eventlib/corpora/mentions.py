"""Turn a corpus's event mentions into one event a sentence."""

from collections.abc import Hashable, Iterable


def sentence_events(
    n_sentences: int, mentions: Iterable[tuple[int, Hashable]]
) -> tuple[tuple[int, ...], tuple[tuple[int, ...], ...]]:
    """Each sentence's first event and its further ones, from (sentence, event) in text order.

    >>> sentence_events(3, [(0, "a"), (2, "b"), (2, "a"), (2, "b")])
    ((1, 0, 2), ((), (), (1,)))
    """
    numbers: dict[Hashable, int] = {}
    mentioned: list[list[int]] = [[] for _ in range(n_sentences)]
    for sentence, event in mentions:
        number = numbers.setdefault(event, len(numbers) + 1)
        if number not in mentioned[sentence]:
            mentioned[sentence].append(number)
    return (
        tuple(events[0] if events else 0 for events in mentioned),
        tuple(tuple(events[1:]) for events in mentioned),
    )
