"""How views name an article and a date, and mark what is new or edited."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from eventlib.documents import Article
from eventlib.news.records import Dated, Editable
from eventlib.news.write.publishing import Disclosure, public_address, public_name
from eventlib.news.write.views import title_of

# Not the calendar module's, which follow the locale.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_WEB_ADDRESS = re.compile(r"https?://(?:www\.)?(?P<host>[^\s/:?#@]+)(?:[/:?#]\S*)?", re.IGNORECASE)
_DATED_BY = {
    "text": "from the text",
    "story": "a guess, from the story",
    "article": "a guess, from the article",
    "published": "a guess, from publication",
}


class When(NamedTuple):
    """A date as it is shown, and where it comes from."""

    date: str
    dated_by: str
    is_guess: bool


class Marks(NamedTuple):
    """What the last update added, what a user changed, and a user's own notes."""

    is_new: bool
    edits: list[str]
    notes: list[tuple[str, str]]


def spelled(date: str) -> str:
    """
    >>> [spelled(date) for date in ("2013-07-02", "2013-07", "2004", "")]
    ['2 Jul 2013', 'Jul 2013', '2004', '']
    """
    year, month, day, *_ = *date.split("-"), "", ""
    if month and not 1 <= int(month) <= len(_MONTHS):
        return date
    return " ".join(filter(None, [day.lstrip("0"), month and _MONTHS[int(month) - 1], year]))


def when_of(dated: Dated) -> When:
    """A guess says so in the date itself, so that it stays one when it is copied.

    >>> when_of(Dated(date="2024-03-12", date_from="published")).date
    'About 12 Mar 2024'
    """
    if not dated.date:
        return When("Undated", "", False)
    date, is_guess = spelled(dated.date), dated.is_date_a_guess
    dated_by = _DATED_BY.get(dated.date_from or "", "")
    return When(f"About {date}" if is_guess else date, dated_by, is_guess)


def marks_of(part: Editable, disclosure: Disclosure) -> Marks:
    shown = part.notes.items() if disclosure.notes else ()
    notes = [(str(name), str(note)) for name, note in shown if note not in (None, "")]
    return Marks(part.is_new, sorted(part.edited), notes)


def shortened(title: str, width: int = 80) -> str:
    if len(title) <= width:
        return title
    short = textwrap.shorten(title, width, placeholder="…")
    return short if len(short) > width // 2 else title[: width - 1] + "…"


def address_of(document: Article) -> str:
    """Where the article is on the web, if the user said so."""
    addresses = (
        value for name, value in document.fields.items() if name.casefold() in ("url", "link")
    )
    public = (public_address(each.strip()) for each in addresses if isinstance(each, str))
    return next(filter(_WEB_ADDRESS.fullmatch, public), "")


def citations(documents: Sequence[Article]) -> list[str]:
    """Each article's outlet and day, numbered where those do not tell articles apart."""
    labels = [_citation(document, number) for number, document in enumerate(documents, 1)]
    uses, seen = Counter(labels), Counter[str]()
    numbered = []
    for label in labels:
        seen[label] += 1
        numbered.append(label if uses[label] == 1 else f"{label}, no. {seen[label]}")
    return numbered


def _citation(document: Article, number: int) -> str:
    unread = str(document.fields.get("date") or "undated")
    date = spelled(document.date.isoformat()) if document.date else unread
    return f"{_outlet(document, number)}, {date}"


def _outlet(document: Article, number: int) -> str:
    if document.source:
        return public_name(document.source)
    title = public_name(title_of(document.fields))
    if address := _WEB_ADDRESS.fullmatch(address_of(document)):
        return address["host"]
    return f"“{shortened(title, 40)}”" if title else f"article {number}, outlet not given"
