"""The articles on the Sentences sheet of a workbook of stories or incidents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from eventlib.errors import InputError
from eventlib.news.edits.edited_sheets import Sheet, SheetRow
from eventlib.news.edits.typed_cells import number_or_none
from eventlib.news.json_form import document_from
from eventlib.news.messages import brief
from eventlib.news.read.options import Options
from eventlib.news.read.publication_dates import DateReader, day_of
from eventlib.news.read.validation import parse_article
from eventlib.news.records import Document, Record, input_name, plain
from eventlib.news.workbook_record import Gone, KeptArticle, shown_text, text_digest
from eventlib.news.write.rows import sentence_cells, shared_cells

ARTICLE_COLUMNS = ("date", "source", "topic", "copy_of")
"""Those of an article's fields that the tasks go by."""
_OF_THE_WHOLE = {*ARTICLE_COLUMNS, "title", "headline", "new"}


@dataclass(eq=False)
class SheetArticle:
    """``rows`` has one for each sentence. ``kept`` is the record's account of the article."""

    article: Document
    rows: list[SheetRow]
    first_row: SheetRow
    kept: KeptArticle | None

    def places(self) -> dict[float, int]:
        """Each sentence's index, by its number under ``position``."""
        return {_position(row): index for index, row in enumerate(self.rows)}

    @property
    def is_recredited(self) -> bool:
        """Whether the user has changed its date, or what it is a copy of."""
        if self.kept is None:
            return False
        then = self.kept.fields
        date = then.get("date")
        is_redated = isinstance(date, Gone) or day_of(date) != self.article.date
        return is_redated or shown_text(then.get("copy_of")) != shown_text(self.article.copy_of)


def sheet_articles(
    sheet: Sheet, kept: Sequence[KeptArticle], options: Options, scope: str = ""
) -> list[SheetArticle]:
    """In the order in which they were written. Two may share a name if ``scope`` tells them apart.

    ``kept`` has what the workbook's record holds of the articles.
    """
    sheet.require("document", "position", "sentence")
    by_name, by_text = defaultdict(list), {each.text: each for each in kept}
    for each in kept:
        by_name[shown_text(each.name)].append(each)
    groups = _grouped_rows(sheet, scope)
    names = {name for name, _ in groups}
    dates, articles = DateReader(options, tuple), []
    for (name, its_scope), rows in groups.items():
        sentence_rows = _in_position(rows)
        sentences = [row.read("sentence", _sentence) for row in sentence_rows]
        fitting = [each for each in by_name[name] if each.scope == its_scope]
        account = next(iter(fitting or by_name[name]), None)
        if account is None and (same := by_text.get(text_digest(sentences))):
            account = None if shown_text(same.name) in names else same  # It has been renamed.
        record = _fields(rows, sentence_rows, account) | {"sentences": sentences}
        if account is None or shown_text(account.name) != name or "id" not in record:
            record["id"] = name
        try:
            article = parse_article(dates.rewrite(rows[0].place, record))
        except InputError as error:
            raise InputError(f"{rows[0].place}: {error}") from error
        articles.append(SheetArticle(document_from(article), sentence_rows, rows[0], account))
    order = {each: place for place, each in enumerate(kept)}
    return sorted(articles, key=lambda each: order[each.kept] if each.kept else len(order))


def _grouped_rows(sheet: Sheet, scope: str) -> dict[tuple[str, str], list[SheetRow]]:
    groups: dict[tuple[str, str], list[SheetRow]] = defaultdict(list)
    for row in sheet.rows:
        for name in filter(None, ("document", scope)):
            if not row.read(name, shown_text):
                row.refuse(name, f"every row needs a {name!r}")
        groups[row.text("document"), row.text(scope)].append(row)
    firsts: dict[str, list[SheetRow]] = {}
    for (name, _), rows in groups.items():
        others = firsts.setdefault(name, rows)
        if others is not rows and _positions(rows).isdisjoint(_positions(others)):
            stray = min(rows, others, key=len)[0]
            stray.refuse(scope, f"every row of article {name!r} needs the same {scope!r}")
    return groups


def _positions(rows: list[SheetRow]) -> set[str]:
    return {row.text("position") for row in rows}


def _position(row: SheetRow) -> float:
    if (position := row.read("position", number_or_none)) is None:
        row.refuse("position", "a sentence needs a 'position', such as 2.5 to follow the second")
    return position


def _in_position(rows: list[SheetRow]) -> list[SheetRow]:
    """A row with neither text nor number only stands for an article that has no sentences."""
    numbered: dict[float, SheetRow] = {}
    for row in rows:
        is_sentence = row.text("sentence") or row.text("position")
        if is_sentence and numbered.setdefault(_position(row), row) is not row:
            row.refuse("position", f"the article has position {row.text('position')} twice")
    return [numbered[position] for position in sorted(numbered)]


def _sentence(cell: Any) -> str:
    return cell if isinstance(cell, str) else shown_text(cell)


def _fields(
    rows: list[SheetRow], sentence_rows: list[SheetRow], kept: KeptArticle | None
) -> Record:
    """A column is a field of the article if all its rows agree, and else has a value a sentence."""
    sheet = rows[0].sheet
    fields: Record = dict(kept.fields) if kept else {}
    field_of, sentence_field_of = _fields_by_column(sheet, kept)
    for deleted in field_of.keys() - {"copy_of", *sheet.columns, *sheet.others}:
        del fields[field_of[deleted]]
    known = [name for name in ARTICLE_COLUMNS if name in sheet.columns]
    cells = {row: row.notes() | {name: row.read(name, plain) for name in known} for row in rows}
    by_sentence: Record = {}
    for column in (*known, *sheet.others):
        name = field_of.get(column) or sentence_field_of.get(column) or column
        written = shown_text(fields.get(name))
        values = {shown_text(cells[row].get(column)): row for row in reversed(rows)}
        if column.casefold() in _OF_THE_WHOLE and len(values) > 1:
            values = _one_value(column, values, written)
        if list(values) == [written]:
            continue
        fields.pop(name, None)
        # A column such as "text" would take the place of the article's own.
        may_be_a_field = column in field_of or name in shared_cells({name: ""})
        if len(values) > 1 or column in sentence_field_of or not may_be_a_field:
            by_sentence[name] = [cells[row].get(column) for row in sentence_rows]
        elif "" not in values:
            fields[name] = cells[next(iter(values.values()))][column]
    if kept and fields.get("date") != kept.fields.get("date"):
        fields.pop("likely_date", None)
    if list(map(_position, sentence_rows)) != list(range(1, len(sentence_rows) + 1)):
        by_sentence.setdefault("position", [row["position"] for row in sentence_rows])
    fields = {name: value for name, value in fields.items() if not isinstance(value, Gone)}
    return fields | ({"sentence_fields": by_sentence} if by_sentence else {})


def _fields_by_column(
    sheet: Sheet, kept: KeptArticle | None
) -> tuple[dict[str, str], dict[str, str]]:
    """The field that each column was written from: the article's, and then its sentences'."""
    ours = sheet.columns.keys() - ARTICLE_COLUMNS

    def as_written(column: str) -> str:
        return input_name(column) if column in ours else column

    fields, by_sentence = (kept.fields, kept.sentence_fields) if kept else ({}, [])
    of_article = {
        as_written(column): name for name in fields for column in shared_cells({name: fields[name]})
    }
    of_sentences = {
        as_written(column): name
        for name in by_sentence
        for column in sentence_cells({"sentences": [""], "sentence_fields": {name: [""]}}, 0)
    }
    return of_article, of_sentences


def _one_value(column: str, values: dict[str, SheetRow], written: str) -> dict[str, SheetRow]:
    """What is retyped on one of an article's rows holds for all of them."""
    filled = {text: row for text, row in values.items() if text}
    retyped = {text: row for text, row in filled.items() if text != written}
    if len(retyped) > 1 and column in ARTICLE_COLUMNS:
        one, other, *_ = retyped
        retyped[one].refuse(
            column,
            f"{column} {brief(one)} differs from {brief(other)} in the same article; give all its "
            "rows the same",
        )
    if written and not retyped:
        values[""].pass_over(column, "to clear it, clear it on all of the article's rows")
    return retyped or filled
