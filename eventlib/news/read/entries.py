"""The stream that every reader gives: each record with its place, or else its fault."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from eventlib.errors import InputError
from eventlib.news.messages import log

T = TypeVar("T")
MAX_ARTICLE_CHARACTERS = 1_000_000


class WholeInputError(InputError):
    """Met in one record, but skipping records would not mend it."""


@dataclass(frozen=True)
class Fault:
    """A bad record. It travels with the good ones, so that faults are met in the input's order."""

    message: str
    can_skip: bool = True

    def apply(self, work: object = None) -> "Fault":
        return self

    then = apply


@dataclass(frozen=True)
class Entry:
    """An article or extract, and where it was found, such as "news.csv, line 7".

    ``make`` builds it only when it is wanted, so that workers share the splitting of sentences.
    """

    place: str
    record: Any
    make: Callable[[Any], Any] = lambda record: record

    def apply(self, work: Callable[[Any], T] = lambda item: item) -> T | Fault:
        try:
            return work(self.make(self.record))
        except InputError as error:
            return Fault(f"{self.place}: {error}", not isinstance(error, WholeInputError))

    def then(self, step: Callable[[Any], Any]) -> "Entry | Fault":
        return self.apply(lambda record: Entry(self.place, step(record)))


Entries = Iterator[Entry | Fault]


def without_faults(
    outcomes: Iterable[T | Fault], name: str, skipped: list[str] | None
) -> Iterator[T]:
    """Stop at the first fault or, given a list, note it there and go on."""
    is_empty = True
    for outcome in outcomes:
        if not isinstance(outcome, Fault):
            is_empty = False
            yield outcome
        elif skipped is None or not outcome.can_skip:
            raise InputError(outcome.message)
        else:
            skipped.append(outcome.message)
            log.warning(f"skipped {outcome.message}")
    if is_empty:
        wanted = "good record" if skipped else "record"
        raise InputError(f"{name}: there is no {wanted} to read")
