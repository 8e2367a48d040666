"""The articles in a saved RSS or Atom feed."""

import io
from typing import Any

from eventlib.errors import InputError
from eventlib.news.read.exports.layout import article_record
from eventlib.news.read.files import File
from eventlib.news.read.markup import fragment_text
from eventlib.news.read.options import Options
from eventlib.news.records import Record


def feed_articles(file: File, options: Options) -> list[Record]:
    import feedparser

    headers = {"content-type": f"application/xml; charset={file.encoding}"} if file.encoding else {}
    # Given anything but a stream, feedparser might take it for an address and fetch that.
    stream = io.BytesIO(file.read_bytes())
    try:
        feed = feedparser.parse(
            stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except (ValueError, OverflowError) as error:
        raise InputError(f"{file.name}: the feed is too damaged to read ({error})") from error
    if not feed.get("version") and not feed.entries:
        raise InputError(f"{file.name}: not an RSS or Atom feed, and no other XML can be read")
    if feed.bozo and not isinstance(feed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe):
        options.tell(file.name, f"the feed is damaged, so text may be lost ({feed.bozo_exception})")
    return [_article(item, feed.feed) for item in feed.entries]


def _article(item: Any, channel: Any) -> Record:
    """The text is the fullest that the item has. The date stays as written, in its own zone."""
    bodies = [*item.get("content", ()), item.get("summary_detail")]
    return article_record(
        max(map(_text, bodies), key=len),
        title=_text(item.get("title_detail")),
        source=item.get("source", {}).get("title") or _text(channel.get("title_detail")),
        date=item.get("published") or dict(item).get("updated"),
        byline=item.get("author"),
        url=item.get("link"),
    )


def _text(field: Any) -> str:
    if field is None:
        return ""
    return fragment_text(field.value) if "html" in field.type else field.value
