"""The articles in a plain file, a Word or RTF document, a web page or a feed."""

import re
from collections.abc import Sequence

from eventlib.errors import InputError
from eventlib.news.read.entries import Entries, Entry, Fault
from eventlib.news.read.exports import find_export
from eventlib.news.read.feeds import feed_articles
from eventlib.news.read.files import File
from eventlib.news.read.markup import page_text
from eventlib.news.read.options import FEED_FORMATS, Options
from eventlib.news.read.rtf import rtf_text
from eventlib.news.read.web_pages import page_article, page_markup
from eventlib.news.read.word import word_text
from eventlib.news.records import Record

_TABLES = "read the cells of tables as paragraphs; if a row is an article, save the table as .xlsx"
_NO_ARTICLE = "found no article on the page; if it has one, paste its text in a .txt"
_PAGE_BREAK_IN_SENTENCE = re.compile(r"(?<=[\w,;])(?: ?\f ?(?=\w)|\s*\f\s*(?=[a-z]))")


def document_entries(file: File, form: str, options: Options) -> Entries:
    """One article, or each article of an export or a feed."""
    try:
        articles = _articles(file, form, options)
    except (InputError, OSError) as error:
        yield Fault(f"{file.name}: {error.strerror}" if isinstance(error, OSError) else str(error))
        return
    for number, article in enumerate(articles, 1):
        place, name = file.name, file.stem
        if len(articles) > 1:
            place, name = f"{place}, article {number}", f"{name}-{number}"
        if isinstance(article, InputError):
            yield Fault(f"{place}: {article}")
        else:
            yield Entry(place, {"id": name, **article})


def _articles(file: File, form: str, options: Options) -> Sequence[Record | InputError]:
    if form in FEED_FORMATS:
        return feed_articles(file, options)
    if form == "html":
        markup = page_markup(file)
        return _exported(page_text(markup), file, options) or [_page(markup, file, options)]
    if form == "txt":
        text = file.read()
        return _exported(text, file, options) or [{"text": text}]
    text, has_table = word_text(file) if form == "docx" else rtf_text(file)
    text = re.sub(r"\n[\n ]*\n", "\n\n", text).strip("\n")
    if articles := _exported(text, file, options):
        return articles
    if has_table:
        options.tell(file.name, _TABLES)
    return [{"text": _PAGE_BREAK_IN_SENTENCE.sub(" ", text)}]


def _exported(text: str, file: File, options: Options) -> list[Record | InputError]:
    if not (export := find_export(text.replace("\f", "\n"))):
        return []
    for notice in export.notices():
        options.tell(file.name, notice, topic=f"{file.name} {notice}")
    return export.articles


def _page(markup: str, file: File, options: Options) -> Record:
    article = page_article(markup)
    if not article["text"]:
        options.tell(file.name, _NO_ARTICLE, topic=file.name)
    return article
