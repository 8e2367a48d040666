"""The articles on the Sentences sheet of a workbook of stories or incidents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.edits.edited_sheets import Row, Sheet
from eventlib.news.edits.typed_cells import number_or_none
from eventlib.news.messages import brief
from eventlib.news.read.options import Options
from eventlib.news.read.publication_dates import DateReader, day_of
from eventlib.news.read.validation import parse_article
from eventlib.news.records import Record, input_name, plain
from eventlib.news.workbook_record import shown_text, text_digest
from eventlib.news.write.rows import sentence_cells, shared_cells

ARTICLE_COLUMNS = ("date", "source", "topic", "copy_of")
"""Those of an article's fields that the tasks go by."""
_OF_THE_WHOLE = {*ARTICLE_COLUMNS, "title", "headline", "new"}


@dataclass(eq=False)
class SheetArticle:
    """``rows`` has one for each sentence. ``kept`` is the record's account of the article."""

    article: Article
    rows: list[Row]
    first_row: Row
    kept: Record | None

    def places(self) -> dict[float, int]:
        """Each sentence's index, by its number under ``position``."""
        return {_position(row): index for index, row in enumerate(self.rows)}

    @property
    def is_recredited(self) -> bool:
        """Whether the user has changed its date, or what it is a copy of."""
        if self.kept is None:
            return False
        then = self.kept["fields"]
        is_redated = day_of(then.get("date")) != self.article.date
        return is_redated or then.get("copy_of") != self.article.fields.get("copy_of")


def sheet_articles(
    sheet: Sheet, kept: Sequence[Record], options: Options, scope: str = ""
) -> list[SheetArticle]:
    """In the order in which they were written. Two may share a name if ``scope`` tells them apart.

    ``kept`` has the record's accounts of the articles, as :func:`sheets.kept_article` made them.
    """
    sheet.require("document", "position", "sentence")
    by_name, by_text = defaultdict(list), {each["text"]: each for each in kept}
    for each in kept:
        by_name[shown_text(each["name"])].append(each)
    groups = _grouped_rows(sheet, scope)
    names = {name for name, _ in groups}
    dates, articles = DateReader(options, tuple), []
    for (name, its_scope), rows in groups.items():
        sentence_rows = _in_position(rows)
        sentences = [row.read("sentence", _sentence) for row in sentence_rows]
        fitting = [each for each in by_name[name] if each.get("scope") == its_scope]
        account = next(iter(fitting or by_name[name]), None)
        if account is None and (same := by_text.get(text_digest(sentences))):
            account = None if shown_text(same["name"]) in names else same  # It has been renamed.
        record = _fields(rows, sentence_rows, account) | {"sentences": sentences}
        if account is None or shown_text(account["name"]) != name:
            record["id"] = name
        try:
            article = parse_article(dates.rewrite(rows[0].place, record))
        except InputError as error:
            raise InputError(f"{rows[0].place}: {error}") from error
        articles.append(SheetArticle(article, sentence_rows, rows[0], account))
    order = {id(each): place for place, each in enumerate(kept)}
    return sorted(articles, key=lambda each: order.get(id(each.kept), len(order)))


def _grouped_rows(sheet: Sheet, scope: str) -> dict[tuple[str, str], list[Row]]:
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in sheet.rows:
        for name in filter(None, ("document", scope)):
            if not row.read(name, shown_text):
                row.refuse(name, f"every row needs a {name!r}")
        groups[row.text("document"), row.text(scope)].append(row)
    firsts: dict[str, list[Row]] = {}
    for (name, _), rows in groups.items():
        others = firsts.setdefault(name, rows)
        if others is not rows and _positions(rows).isdisjoint(_positions(others)):
            stray = min(rows, others, key=len)[0]
            stray.refuse(scope, f"every row of article {name!r} needs the same {scope!r}")
    return groups


def _positions(rows: list[Row]) -> set[str]:
    return {row.text("position") for row in rows}


def _position(row: Row) -> float:
    if (position := row.read("position", number_or_none)) is None:
        row.refuse("position", "a sentence needs a 'position', such as 2.5 to follow the second")
    return position


def _in_position(rows: list[Row]) -> list[Row]:
    """A row with neither text nor number only stands for an article that has no sentences."""
    numbered: dict[float, Row] = {}
    for row in rows:
        is_sentence = row.text("sentence") or row.text("position")
        if is_sentence and numbered.setdefault(_position(row), row) is not row:
            row.refuse("position", f"the article has position {row.text('position')} twice")
    return [numbered[position] for position in sorted(numbered)]


def _sentence(cell: Any) -> str:
    return cell if isinstance(cell, str) else shown_text(cell)


def _fields(rows: list[Row], sentence_rows: list[Row], kept: Record | None) -> Record:
    """A column is a field of the article if all its rows agree, and else has a value a sentence."""
    sheet = rows[0].sheet
    fields: Record = dict(kept["fields"]) if kept else {}
    field_of, sentence_field_of = _fields_by_column(sheet, kept)
    for deleted in field_of.keys() - {*ARTICLE_COLUMNS, *sheet.others}:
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
    if kept and fields.get("date") != kept["fields"].get("date"):
        fields.pop("likely_date", None)
    if list(map(_position, sentence_rows)) != list(range(1, len(sentence_rows) + 1)):
        by_sentence.setdefault("position", [row["position"] for row in sentence_rows])
    return fields | ({"sentence_fields": by_sentence} if by_sentence else {})


def _fields_by_column(sheet: Sheet, kept: Record | None) -> tuple[dict[str, str], dict[str, str]]:
    """The field that each column was written from: the article's, and then its sentences'."""
    ours = sheet.columns.keys() - ARTICLE_COLUMNS

    def as_written(column: str) -> str:
        return input_name(column) if column in ours else column

    fields, by_sentence = (kept["fields"], kept["sentence_fields"]) if kept else ({}, [])
    of_article = {
        as_written(column): name for name in fields for column in shared_cells({name: fields[name]})
    }
    of_sentences = {
        as_written(column): name
        for name in by_sentence
        for column in sentence_cells({"sentences": [""], "sentence_fields": {name: [""]}}, 0)
    }
    return of_article, of_sentences


def _one_value(column: str, values: dict[str, Row], written: str) -> dict[str, Row]:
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
