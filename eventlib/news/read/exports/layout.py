"""What the databases' layouts share."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eventlib.errors import InputError
from eventlib.news.read.prose import is_prose
from eventlib.news.records import Record

_LAST_STOP = re.compile(r"[.!?…][\"'”’)]*[^\S\n]*$", re.MULTILINE)


class Export(NamedTuple):
    """An article that could not be made out is an error, in its place among the others."""

    articles: list[Record | InputError]
    stated: int | None
    """How many articles the export says that it holds."""
    left_over: str = ""
    """What follows the last article, where the layout expects only a page's header."""

    def notices(self) -> Iterator[str]:
        found = len(self.articles)
        if self.stated not in (None, found):
            yield f"the export speaks of {self.stated:,} article(s), but {found:,} were found in it"
        if empty := sum(isinstance(each, dict) and not each["text"] for each in self.articles):
            yield f"the export lacks the text of {empty:,} of its {found:,} article(s)"
        if re.search(r"[a-z]\.\s*$", self.left_over, re.MULTILINE):
            yield "left out the text that follows the export's last article"


def whole_line(pattern: str) -> re.Pattern[str]:
    """Matches a line that holds nothing else. A space in ``pattern`` may be a no-break space."""
    pattern = pattern.replace(" ", "[ \xa0]")
    return re.compile(rf"^[^\S\n]*(?:{pattern})[^\S\n]*$", re.MULTILINE)


def filled_lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def has_prose(text: str) -> bool:
    """Whether a sentence stands among these lines, so that they are no mere list of fields."""
    return any(is_prose(block) and _LAST_STOP.search(block) for block in blocks_of(text))


def blocks_of(text: str) -> list[str]:
    """What stands between empty lines."""
    return [block for block in re.split(r"\n\s*\n", text) if block.strip()]


def article_record(text: str, **facts: str | None) -> Record:
    known = {name: " ".join(fact.split()) for name, fact in facts.items() if fact and fact.strip()}
    return {**known, "text": text.strip()}


def stated_total(counters: Iterable[tuple[str, str]]) -> int | None:
    """The total that lines such as "3 of 50" state. Joined exports each start counting afresh.

    >>> stated_total([("1", "2"), ("2", "2"), ("1", "1,200")])
    1202
    """
    total, last = 0, None
    for counter in counters:
        number, size = (int(figure.replace(",", "")) for figure in counter)
        if last is None or number <= last:
            total += size
        last = number
    return total or None
