"""Work out how a workbook of stories was written, where it keeps no record of that.

Those of release 0.2.0 keep none. Two hidden columns give each event's first number and date, and
the other columns of Events say enough of the Sentences sheet to show most changes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from eventlib.documents import Pick
from eventlib.news.edits.corrected_events import GONE
from eventlib.news.edits.corrected_story import Origin
from eventlib.news.edits.edited_sheets import Sheet, SheetRow, WrittenRow
from eventlib.news.edits.sentences_sheet import SheetArticle
from eventlib.news.edits.typed_cells import Label, label_of, number_or_none, typed_date, yes_or_no
from eventlib.news.messages import log
from eventlib.news.read.stored_results import DATED_FROM
from eventlib.news.records import Event, Story, count_sources
from eventlib.news.workbook_record import KeptArticle, cell_digest
from eventlib.news.write.story_rows import EVENT_SHEET_COLUMNS

RELEASED_COLUMNS = EVENT_SHEET_COLUMNS[: EVENT_SHEET_COLUMNS.index("date_as_found") + 1]
_IN_SUMMARY = "the summary is the sentences that have a number under 'summary_order' on Sentences"


def inferred_origins(events: Sheet, articles: list[SheetArticle]) -> list[Origin]:
    """The stories as they were probably written. Rows and articles are pointed at them."""
    events.watched = {name: at for at, name in enumerate(EVENT_SHEET_COLUMNS)}
    rows_of = _rows_by_story(events, articles)
    for rows in rows_of.values():
        rows.sort(key=lambda row: (row.text("date_as_found") or "~", _first_number(row)))
    articles_of = _articles_by_story(rows_of, articles)
    return [
        _origin(entry, name, rows_of.get(name, []), its_articles)
        for entry, (name, its_articles) in enumerate(articles_of.items())
    ]


def _first_number(row: SheetRow) -> Label:
    return row.read(
        "event_as_found" if "event_as_found" in row.sheet.columns else "event", label_of
    )


def _rows_by_story(events: Sheet, articles: list[SheetArticle]) -> dict[str, list[SheetRow]]:
    """Where a story's events count from 1 twice, two were merged, and their titles part them."""
    by_id: dict[str, list[SheetRow]] = defaultdict(list)
    story_of = {
        each.first_row.text("document"): each.first_row.text("story_id") for each in articles
    }
    agreeing = {(row.text("document"), row.text("story_id")) for row in events.rows}
    seen = set()
    for row in sorted(events.rows, key=lambda row: row.text("event") != row.text("event_as_found")):
        identity = _first_number(row), row.text("document"), row.text("position")
        name = story_of.get(row.text("document"), "")
        if (row.text("document"), name) not in agreeing:  # Else this row alone was changed.
            name = row.text("story_id")
        if identity[0] and isinstance(identity[0], int) and identity not in seen:
            by_id[name].append(row)
        seen.add(identity)  # A copy of a row is one that the user has added.
    stories: dict[str, list[SheetRow]] = {}
    for name, rows in sorted(by_id.items(), key=lambda item: min(row.number for row in item[1])):
        parts: dict[str, list[SheetRow]] = defaultdict(list)
        is_merged = _repeated(rows) is not None and "event_as_found" in events.columns
        for row in sorted(rows, key=lambda row: row.number):
            parts[row.text("story_title") if is_merged else ""].append(row)
        for title, part in parts.items():
            own = story_of.get(part[0].text("document"), name) if is_merged else name
            own = f"“{title}”" if own == name and name in stories else own
            stories.setdefault(own, []).extend(part)
    for rows in stories.values():
        if "event_as_found" in events.columns and (repeated := _repeated(rows)):
            repeated.refuse(
                "story_id",
                "two merged stories cannot be told apart in this older workbook; give each its "
                "own 'story_title' for now",
            )
    return stories


def _repeated(rows: list[SheetRow]) -> SheetRow | None:
    firsts: dict[Label, SheetRow] = {}
    return next((r for r in rows if firsts.setdefault(_first_number(r), r) is not r), None)


def _articles_by_story(
    rows_of: dict[str, list[SheetRow]], articles: list[SheetArticle]
) -> dict[str, list[SheetArticle]]:
    """An article was in the story that shows one of its sentences, or else in the likeliest."""
    shown_in = {row.text("document"): name for name, rows in rows_of.items() for row in rows}
    candidates: dict[str, dict[str, None]] = defaultdict(dict)
    for each in articles:
        if name := shown_in.get(each.first_row.text("document")):
            candidates[each.first_row.text("story_id")][name] = None
    stories: dict[str, list[SheetArticle]] = {}
    for each in articles:
        now = each.first_row.text("story_id")
        fitting = list(candidates.get(now) or [now])
        if name := shown_in.get(each.first_row.text("document")):
            fitting = [name]
        if len(fitting) > 1:
            fitting = [max(fitting, key=lambda name: _shared_words(each, rows_of[name]))]
        stories.setdefault(fitting[0], []).append(each)
    return stories | {name: [] for name in rows_of if name not in stories}


def _shared_words(article: SheetArticle, rows: list[SheetRow]) -> int:
    best = {row.text("event_as_found"): set(row.text("best_sentence").split()) for row in rows}
    return sum(
        len(best.get(row.text("event"), set()).intersection(row.text("sentence").split()))
        for row in article.rows
    )


def _origin(entry: int, name: str, rows: list[SheetRow], articles: list[SheetArticle]) -> Origin:
    kept = [
        KeptArticle.of(each.article, each.first_row.text("document"), name) for each in articles
    ]
    sentence_rows: dict[Pick, SheetRow] = {}
    for index, each in enumerate(articles):
        each.kept = kept[index]
        for position, at in each.places().items():
            if position.is_integer():
                sentence_rows[index, int(position) - 1] = each.rows[at]
    placed = {(r.text("document"), r.text("position")): p for p, r in sentence_rows.items()}
    picks = {row: placed.get((row.text("document"), row.text("position"))) for row in rows}
    mentions = _mentions(rows, picks, sentence_rows)
    orders = {p: r.read("summary_order", number_or_none) for p, r in sentence_rows.items()}
    topics = {each.article.topic for each in articles}
    story = Story(
        id=name,
        topic=topics.pop() if len(topics) == 1 else None,
        title=_commonest(row.text("story_title") for row in reversed(rows)) or name,
        documents=tuple(each.article for each in articles),
        summary=tuple(sorted(filter(orders.get, orders), key=lambda pick: orders[pick] or 0)),
        key_events=tuple(n for n, row in enumerate(rows) if row.read("key_event", yes_or_no))
        or None,
    )
    events = [_event(story, row, picks[row] or GONE, mentions.get(row, [])) for row in rows]
    for at, (row, event) in enumerate(zip(rows, events, strict=True)):
        row.written = WrittenRow(entry, at, _written_digests(story, event, row, sentence_rows))
    _tell_of_missing_rows(name, rows, sentence_rows.values())
    return Origin(replace(story, events=tuple(events)), kept)


def _written_digests(
    story: Story, event: Event, row: SheetRow, sentence_rows: dict[Pick, SheetRow]
) -> list[str]:
    """A cell is taken to be as it was written, unless the rest of the workbook says otherwise."""
    cells = {column: row[column] for column in EVENT_SHEET_COLUMNS} | {
        "story_id": story.id,
        "event": event.number,
        "name": None,
        "date": row["date_as_found"],
        "story_title": story.title,
    }
    if GONE not in event.mentions:
        shown = sentence_rows[event.pick]
        cells |= {"best_sentence": shown["sentence"], "source": shown["source"]}
        cells["sources"] = event.sources
        is_in_summary = not set(story.summary).isdisjoint(event.mentions)
        if row.text("in_summary") and row.read("in_summary", yes_or_no) != is_in_summary:
            row.pass_over("in_summary", _IN_SUMMARY)
    return [cell_digest(cells[column]) for column in EVENT_SHEET_COLUMNS]


def _mentions(
    rows: list[SheetRow], picks: dict[SheetRow, Pick | None], sentence_rows: dict[Pick, SheetRow]
) -> dict[SheetRow, list[Pick]]:
    """Each label's sentences go to the row of the event that most probably had them."""
    labels = {pick: row.read("event", label_of) for pick, row in sentence_rows.items()}
    in_use = set(labels.values())
    holding = {row: labels[pick] for row, pick in picks.items() if pick and labels[pick]}
    by_weight_of_evidence = (
        [(row, held) for row, held in holding.items() if held == _first_number(row)],
        [(row, held) for row, held in holding.items() if held == row.read("event", label_of)],
        [(row, _first_number(row)) for row in rows],
        [(row, held) for row, held in holding.items() if _first_number(row) not in in_use],
    )
    owners: dict[Label, SheetRow] = {}
    for claims in by_weight_of_evidence:
        busy = {row for label, row in owners.items() if label in in_use}
        for row, label in claims:
            if row not in busy:
                owners.setdefault(label, row)
    mentions = defaultdict(list)
    for pick, label in labels.items():
        if label in owners:
            mentions[owners[label]].append(pick)
    return mentions


def _event(story: Story, row: SheetRow, pick: Pick, mentions: list[Pick]) -> Event:
    is_intact = pick in mentions and row.text("mentions") in (str(len(mentions)), "")
    return Event(
        pick=pick,
        mentions=tuple(mentions if is_intact else [*mentions, GONE]),
        sources=count_sources(story.documents, mentions),
        date=row.read("date_as_found", typed_date),
        date_from=row.text("date_from") if row.text("date_from") in DATED_FROM else None,
        background=row.read("background", yes_or_no),
        number=int(_first_number(row)),
        edited=frozenset(filter(None, row.text("edited").split(", "))),
    )


def _tell_of_missing_rows(
    name: str, rows: list[SheetRow], sentence_rows: Iterable[SheetRow]
) -> None:
    """A gap in the numbers is a deleted row. A higher number is more likely to be a split."""
    listed = {number for number in map(_first_number, rows) if isinstance(number, int)}
    listed |= {number for row in rows if isinstance(number := label_of(row["event"]), int)}
    highest = max(listed, default=0)
    for row in sentence_rows:
        number = row.read("event", label_of)
        if isinstance(number, int) and 0 < number < highest and number not in listed:
            listed.add(number)
            log.warning(
                f"{row.place}: event {number} of {name} has no row on Events, but is kept; to drop "
                f"it, make 'event' 0 for its sentences, as in cell {row.cell('event')}"
            )


def _commonest(texts: Iterable[str]) -> str:
    return next((text for text, _ in Counter(filter(None, texts)).most_common(1)), "")
