"""The names by which columns and fields are known, in any case and with any separators."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from eventlib.news.column_names import ROLE_OF, key, role_of
from eventlib.news.messages import brief
from eventlib.news.read.options import Options
from eventlib.news.read.prose import is_prose
from eventlib.news.read.publication_dates import day_of
from eventlib.news.records import Record

_OPTION_OF = {"text": "text", "sentence": "text", "id": "id", "document": "id", "date": "date"}
BODIES = {"sentence", "sentences", "documents", "text"}
_TITLES = {"title", "titles", "headline", "headlines", "heading"}
_NOT_ARTICLES = re.compile("note|comment|remark|caption|error|message|copyright")
_OF_OUR_RESULTS = {"story_id", "incident_id", "best_sentence", "date_from"}
SHARED = ("date", "source", "topic")


def find_columns(names: Iterable[Any], options: Options) -> dict[str, str]:
    """The name of each column that we know. Those that the user has named come first.

    >>> find_columns(["Article ID", "Notes", "BODY"], Options())
    {'text': 'BODY', 'document': 'Article ID'}
    """
    names = [str(name) for name in names if name is not None]
    named = {
        role: found
        for role, wanted in options.columns.items()
        if (found := _named(wanted, names)) is not None
    }
    # In a flattened reply, the date and the outlet have the same path as the text.
    path = path_to(named.get("text", ""))
    beside_text = {key(name.removeprefix(path)): name for name in names if name.startswith(path)}
    by_key = {k: name for k, name in beside_text.items() if ROLE_OF.get(k) in ("date", "source")}
    by_key |= {key(name): name for name in reversed(names)}
    if "date" in names:  # We write it beside a user's "Date".
        by_key["date"] = "date"
    by_key = {k: name for k, name in by_key.items() if name not in named.values()}
    columns: dict[str, str] = {}
    for known in filter(by_key.__contains__, ROLE_OF):
        columns.setdefault(ROLE_OF[known], by_key[known])
    if "text" in named:
        columns = {
            role: name for role, name in columns.items() if role not in BODIES - {"documents"}
        }
        if ROLE_OF.get(key(named["text"])) == "sentence":
            named["sentence"] = named.pop("text")
    columns |= named
    if "article" in by_key and "sentence" in columns and "document" not in columns:
        columns["document"] = by_key["article"]
        if columns.get("text") == columns["document"]:
            del columns["text"]
    return columns


def likely_text(sample: Sequence[Record]) -> str | None:
    """Where no name says so: the only column of sentences or, with none, that of headlines."""
    names = [*dict.fromkeys(name for row in sample for name in row)]
    if _OF_OUR_RESULTS.intersection(names):
        return None
    titles = [name for name in names if is_title(name) and _mostly(sample, name, _is_words)]
    texts = [
        name
        for name in names
        if name not in titles and not role_of(name) and not _NOT_ARTICLES.search(name.casefold())
        if _mostly(sample, name, is_prose)
    ]
    found = texts or titles
    return found[0] if len(found) == 1 else None


def _mostly(sample: Sequence[Record], name: str, test: Callable[[Any], bool]) -> bool:
    cells = [row[name] for row in sample if row.get(name) is not None]
    return 2 * sum(map(test, cells)) > len(cells)


def _is_words(cell: Any) -> bool:
    return isinstance(cell, str) and " " in cell


def is_title(name: str) -> bool:
    return key(name) in _TITLES


def taking_as_text(place: str, name: str, options: Options) -> Options:
    """The options under which a column that we have picked is the text. The user is told."""
    options.tell(place, f"read {name!r} as each article's text; --text-column changes that")
    return options.with_text_column(name)


def lacking(names: Sequence[Any], options: Options) -> list[str]:
    """The roles for which the user has named a column that is not there."""
    names = [str(name) for name in names]
    wanted = {} if options.may_lack_columns else options.columns
    return [role for role, name in wanted.items() if _named(name, names) is None]


def refusal(role: str, names: Iterable[Any], options: Options) -> str:
    seen = [brief(str(name)) for name in names if name is not None]
    listed = ", ".join(seen if len(seen) <= 40 else [*seen[:40], "..."])
    if not seen:
        return "there is nothing in it"
    if role in options.columns:
        return f"--{role}-column names {options.columns[role]!r}, but found only {listed}"
    if {"'story_id'", "'best_sentence'"} <= set(seen):
        return (
            "this table of events lacks the stories' articles; "
            "have `story` write .xlsx or .jsonl, and pass that"
        )
    return (
        f"found no 'text', 'sentence' or 'sentences' among {listed}; "
        "if one of these holds each article's text, name it with --text-column"
    )


def tell_choices(
    place: str, columns: dict[str, str], sample: list[Record], options: Options
) -> None:
    """Say what was read as what, wherever another column could have served."""
    cells = {
        name: [str(row.get(name) or "") for row in sample]
        for name in dict.fromkeys(name for row in sample for name in row)
    }
    guessed = [
        r for r, option in _OPTION_OF.items() if r in columns and option not in options.columns
    ]
    for name in [name for name in cells if name not in columns.values() and any(cells[name])]:
        for role in guessed:
            chosen = cells.get(columns[role], [])
            is_namesake = role_of(name) == role and cells[name] != chosen
            is_wordier = role == "text" and _words(cells[name]) > 2 * _words(chosen)
            if is_namesake or is_wordier:
                tell_choice(place, _OPTION_OF[role], columns[role], name, options)
        if "text" in columns and "date" not in columns and any(map(day_of, cells[name])):
            notice = f"read no dates; if {name!r} is the day of publication, pass --date-column"
            options.tell(place, f"{notice} {name!r}", topic="undated")


def _words(cells: list[str]) -> int:
    return sum(cell.count(" ") for cell in cells)


def tell_choice(place: str, option: str, chosen: str, other: str, options: Options) -> None:
    notice = f"read {chosen!r} as the {option}, not {other!r}; --{option}-column changes that"
    options.tell(place, notice, topic=f"{option} {chosen}")


def path_to(name: str) -> str:
    """
    >>> path_to("response.docs.body"), path_to("body")
    ('response.docs.', '')
    """
    return name[: name.rfind(".") + 1]


def _named(wanted: str, names: list[str]) -> str | None:
    """The column so named, or so spelled, or else the only one whose path ends so."""
    alike = [name for name in names if key(wanted) and key(name) == key(wanted)]
    nested = [name for name in names if name.endswith(f".{wanted}")]
    if wanted in names:
        return wanted
    return next(iter(alike or (nested if len(nested) == 1 else ())), None)
