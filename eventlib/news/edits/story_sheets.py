"""Put stories together again from their workbook, with whatever the user has changed there.

The Sentences sheet says which articles a story has, and which sentences an event has. The Events
sheet adds names, dates and flags, and Key days has the last word on the timeline. The workbook's
record says how it all was, and so what is edited.
"""

from eventlib.errors import InputError
from eventlib.news.edits.bookkeeping import (
    with_removals,
)
from eventlib.news.edits.corrected_events import FOLLOW_FROM_OTHERS
from eventlib.news.edits.corrected_story import CorrectedStory, Origin
from eventlib.news.edits.edited_sheets import EditedBook, Sheet
from eventlib.news.edits.key_days_sheet import with_key_days
from eventlib.news.edits.sentences_sheet import ARTICLE_COLUMNS, SheetArticle, sheet_articles
from eventlib.news.edits.unrecorded import RELEASED_COLUMNS, inferred_origins
from eventlib.news.json_form import story_from
from eventlib.news.messages import log
from eventlib.news.read.options import Options
from eventlib.news.records import Record, Story
from eventlib.news.workbook_record import KeptArticle, shown_text
from eventlib.news.write.key_rows import Offer
from eventlib.news.write.story_rows import EVENT_SHEET_COLUMNS, SENTENCE_COLUMNS

_ROW_KEYS = (
    ("story_id", "event", "document", "position", "best_sentence"),
    ("document", "position", "best_sentence"),
    ("story_id", "event_as_found"),
    ("document", "position"),
    ("story_id", "event"),
)


def corrected_stories(book: EditedBook, options: Options) -> list[Story]:
    header = () if book.record else RELEASED_COLUMNS
    events = book.sheet("Events", EVENT_SHEET_COLUMNS, header)
    ours = (*SENTENCE_COLUMNS, *ARTICLE_COLUMNS)
    sentences = book.needed_sheet("Sentences", ours, SENTENCE_COLUMNS)
    sentences.require("story_id", "event")
    if events:
        events.require("story_id", "event")
    else:
        log.warning(f"{book.name}: the sheet 'Events' is missing, so only Sentences is read")

    origins = [_origin(record, kept) for record, kept in book.kept()]
    kept = [article for origin in origins for article in origin.kept]
    articles = sheet_articles(sentences, kept, options, scope="story_id")
    if events and book.record:
        events.pair(book.written("Events"), _ROW_KEYS)
    elif events:
        origins = inferred_origins(events, articles)
    _hand_out(origins, events, articles)
    added = [row for row in events.rows if not row.written] if events else []

    origin_of = {article: origin for origin in origins for article in origin.articles}
    corrected = []
    for name, its_articles in _by_story(origins, articles).items():
        its_origins = dict.fromkeys(origin_of[each] for each in its_articles if each in origin_of)
        corrected.append(CorrectedStory(name, its_articles, list(its_origins), added))
    stories = with_key_days(book, origins, corrected)
    if events:
        _check_rows(events, origins, {story.id for story in stories})
    book.tell_what_is_passed_over()
    if not stories:
        raise InputError(f"{sentences.place}: there is no article left in it")
    return with_removals(
        stories,
        written=[origin.story for origin in origins],
        kept=[article for origin in origins for article in origin.kept],
        left=[each.article for each in articles],
    )


def _origin(record: Record, kept: list[KeptArticle]) -> Origin:
    is_title_quoted = record.pop("is_title_quoted", False)
    offers = [Offer(**offer) for offer in record.pop("key_rows", ())]
    return Origin(story_from(record), kept, is_title_quoted, offers)


def _hand_out(origins: list[Origin], events: Sheet | None, articles: list[SheetArticle]) -> None:
    """Give each story as it was written the articles and the rows that are left of it."""
    owner = {kept: origin for origin in origins for kept in origin.kept}
    for article in articles:
        if article.kept:
            owner[article.kept].articles.append(article)
    if events:
        for origin in origins:
            origin.rows = dict.fromkeys(range(len(origin.story.events)))
        for row in events.rows:
            if row.written:
                origins[row.written.entry].rows[row.written.at] = row


def _by_story(origins: list[Origin], articles: list[SheetArticle]) -> dict[str, list[SheetArticle]]:
    """A story may also be renamed or merged on Events alone, by changing all its rows there."""
    story_of = {article: article.first_row.text("story_id") for article in articles}
    for origin in origins:
        listed = {row.read("story_id", shown_text) for row in origin.rows.values() if row}
        if len(listed) == 1 and {story_of[each] for each in origin.articles} == {origin.id}:
            story_of |= dict.fromkeys(origin.articles, listed.pop() or origin.id)
    names = [*(origin.id for origin in origins), *story_of.values()]
    stories: dict[str, list[SheetArticle]] = {name: [] for name in names}
    for article, name in story_of.items():
        stories[name].append(article)
    return {name: its_articles for name, its_articles in stories.items() if its_articles}


def _check_rows(events: Sheet, origins: list[Origin], names: set[str]) -> None:
    events.pass_over_changes(FOLLOW_FROM_OTHERS)
    for row in events.rows:
        if not row.written and row.text("story_id") not in names:
            row.pass_over("story_id", "no article is in that story; give it some on Sentences")
    for origin in origins:
        if not origin.articles and any(origin.rows.values()):
            log.warning(f"{events.place}: story {origin.id!r} has no sentences, and is left out")
