"""An article's fields as scrapers, APIs and spreadsheets leave them, put into the usual form."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from eventlib.news.column_names import key
from eventlib.news.messages import brief
from eventlib.news.read.cells import list_in
from eventlib.news.read.columns import is_title
from eventlib.news.read.entries import Entry, Fault
from eventlib.news.read.options import Options
from eventlib.news.read.prose import is_prose
from eventlib.news.read.workbook import SHEET_ERROR
from eventlib.news.records import Record, input_name, is_extract

_SUMMARIES = ("description", "summary", "abstract", "excerpt", "snippet", "lead", "teaser")
_LONGEST_PLACEHOLDER = 100
_PUBLICATION_PREFIXES = ("", "date", "pub", "publish", "published", "publication")


class FieldMender:
    """Mends one input's articles. ``reread`` goes through the input afresh, if that is needed."""

    def __init__(self, options: Options, reread: Callable[[], Iterable[Entry | Fault]]) -> None:
        self._options, self._reread = options, reread

    def mend(self, place: str, record: Record) -> Record:
        if is_extract(record):
            return record
        record = self._with_date_from_parts(place, self._without_sheet_errors(place, record))
        if record.get("sentences") is not None:
            return record
        return self._without_placeholder(place, self._with_paragraphs_joined(place, record))

    def _without_sheet_errors(self, place: str, record: Record) -> Record:
        """A failed look-up is no name, and would make one outlet or story of all that have it."""
        for name, value in record.items():
            is_error = isinstance(value, str) and SHEET_ERROR.fullmatch(value)
            if is_error and (name in ("source", "topic") or is_title(name)):
                notice = f"read the spreadsheet error {value} under {name!r} as an empty cell"
                self._options.tell(place, notice)
                record = record | {name: None}
        return record

    def _with_date_from_parts(self, place: str, record: Record) -> Record:
        if record.get("date") is not None or self._options.date_column:
            return record
        name_of = {key(name): name for name, value in record.items() if value is not None}
        for prefix in _PUBLICATION_PREFIXES:
            names = [name_of.get(prefix + part, "") for part in ("year", "month", "day")]
            if all(names):
                self._options.tell(place, f"read the date from {', '.join(map(repr, names))}")
                parts = (str(record[name]).removesuffix(".0").zfill(2) for name in names)
                return record | {"date": "-".join(parts)}
        return record

    def _with_paragraphs_joined(self, place: str, record: Record) -> Record:
        """A list that was saved in a cell, as JSON or as Python prints it."""
        items = list_in(record.get("text"))
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            return record
        self._options.tell(place, "took a list in place of the text for one article's paragraphs")
        return record | {"text": "\n\n".join(items)}

    def _without_placeholder(self, place: str, record: Record) -> Record:
        """A summary stands in for a text that is missing, or only says "for subscribers"."""
        text = record.get("text") or ""
        if self._options.text_column or not _is_short(text):
            return record
        summaries = [name for name in record if key(name) in _SUMMARIES and is_prose(record[name])]
        fullest = max(summaries, key=lambda name: len(record[name]), default=None)
        if fullest is None or is_prose(text) and self._short_texts[text] < 2:
            return record
        notice = f"read {fullest!r} where the text is empty or a placeholder, such as {brief(text)}"
        self._options.tell(place, notice, topic="placeholder")
        kept = {input_name("text", record): text} if text else {}
        return record | kept | {"text": record[fullest]}

    @cached_property
    def _short_texts(self) -> Counter[str]:
        texts = (entry.record.get("text") for entry in self._reread() if isinstance(entry, Entry))
        return Counter(filter(_is_short, texts))


def _is_short(text: object) -> bool:
    return isinstance(text, str) and len(text) <= _LONGEST_PLACEHOLDER
