"""Display stories, incidents, extracts or labelled articles as they are. No model is run."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any, Unpack, cast

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.news.commands.earlier import (
    PLURAL,
    ResultInputs,
    corrected,
    edited_book,
    is_workbook,
)
from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.running import Destination, Run
from eventlib.news.edits.article_sheet import tell_of_idle_edits
from eventlib.news.edits.edited_sheets import EditedBook
from eventlib.news.edits.replacing import NO_BASIS, Basis
from eventlib.news.edits.typed_cells import label_of
from eventlib.news.messages import brief
from eventlib.news.read.files import File
from eventlib.news.read.inputs import Inputs, Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.records import Incident, Result, Story, event_names
from eventlib.news.write.publishing import Disclosure
from eventlib.news.write.views import Shown

_ONE = {"extract": "an extract", "story": "a story", "incident": "an incident"}


@shows_reading_options
def show(
    source: Source,
    *,
    output: Destination | None = None,
    full_text: bool = False,
    notes: bool = False,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """Display stories, incidents, extracts or labelled articles, or write them to ``output``.

    ``source`` is what another task made, perhaps corrected, or your own labels. Events keep the
    names that you gave them. docs/correcting.md says how to correct a workbook.

    A page holds only the sentences that it cites. ``full_text`` adds the articles' whole text, and
    ``notes`` your own columns.
    """
    inputs = ResultInputs(source, **reading)
    files = [path for path in inputs.files if isinstance(path, Path)]
    basis = Basis(file=files[0]) if len(files) == 1 else NO_BASIS
    start = partial(Run, disclosure=Disclosure(full_text, notes), basis=basis)
    for book in _our_workbooks(inputs):
        if book.kind == "article":
            tell_of_idle_edits(book)
        elif book.kind in ("story", "incident"):
            if len(files) > 1:
                what = PLURAL[book.kind]
                raise InputError(f"{book.name} is a workbook of {what}: show it on its own")
            run = start(inputs, "article", output, skip_bad)
            return run.write(corrected(book, inputs.options), cast(Shown, book.kind))
    kind = inputs.kind()
    run = start(inputs, kind, output, skip_bad)
    if kind == "article":
        return run.finish(lambda article: (_as_labelled(article), None))
    with closing(run.each(_of_one_kind())) as extracts:
        first = next(extracts)
        return run.write(chain([first], extracts), _kind(first))


def _our_workbooks(inputs: Inputs) -> Iterator[EditedBook]:
    stated, paths = inputs.options.input_format, [p for p in inputs.files if isinstance(p, Path)]
    is_piped = 0 in inputs.files
    for path in paths:
        is_xlsx = stated == "xlsx" if stated else is_workbook(path)
        if is_xlsx:
            name = inputs.name if is_piped and len(paths) == 1 else str(path)
            if book := edited_book(File(path, name, path.stem)):
                yield book


def _of_one_kind() -> Callable[[Result | Extract], tuple[Result | Extract, None]]:
    """A check of each record. The first decides what all must be."""
    kinds: list[Shown] = []

    def check(result: Result | Extract) -> tuple[Result | Extract, None]:
        kind = _kind(result)
        if kinds and kind != kinds[0]:
            raise InputError(
                f"{result.id!r} is {_ONE[kind]}, but the first record is {_ONE[kinds[0]]}"
            )
        kinds[:] = [kind]
        return result, None

    return check


def _kind(result: Result | Extract) -> Shown:
    if isinstance(result, Story):
        return "story"
    return "incident" if isinstance(result, Incident) else "extract"


def _labelled(article: Article) -> Article:
    if article.events is None:
        raise InputError(
            f"article {article.id!r} has no 'events' to show (in a table, an 'event' for each "
            "'sentence'); `story` and `cluster` find them"
        )
    return article


def _as_labelled(article: Article) -> Article:
    """``labels`` follow from the events. If they did not, the model's other answers are stale."""
    from eventlib.clustering.labels import label_string

    article = _with_own_numbers(_labelled(article))
    fields, labels = dict(article.fields), list(label_string(article.gold))
    if fields.get("labels", labels) != labels and "confidence" in fields:
        fields = {key: fields[key] for key in fields if key not in ("confidence", "grouped_by")}
    if not _are_chances(fields.get("confidence"), len(labels)):
        raise InputError(
            "'confidence' must have a number from 0 to 1 for each sentence, "
            f"not {brief(fields['confidence'])}"
        )
    return replace(article, fields=fields | {"labels": labels})


def _with_own_numbers(article: Article) -> Article:
    """Beside named events the reader renumbers the rest, so give them their numbers back."""
    fields = dict(article.fields)
    if names := event_names(fields):
        del fields["event_names"]
    labels = {event: label_of(names.get(str(event), event)) or event for event in article.gold}
    taken = {label for label in labels.values() if isinstance(label, int)}
    unused = (number for number in count(1) if number not in taken | labels.keys())
    numbers = {}
    for event, label in labels.items():
        if isinstance(label, int):
            numbers[event] = label
        elif event in taken:  # A numbered event has taken this named one's number.
            numbers[event] = next(unused)
        else:
            numbers[event] = event
    if named := {str(numbers[e]): name for e, name in labels.items() if isinstance(name, str)}:
        fields["event_names"] = named
    return replace(article, events=tuple(map(numbers.__getitem__, article.gold)), fields=fields)


def _are_chances(values: Any, size: int) -> bool:
    if not isinstance(values, list):
        return values is None
    return len(values) == size and all(isinstance(x, int | float) and 0 <= x <= 1 for x in values)
