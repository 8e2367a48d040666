"""The articles in a saved RSS or Atom feed."""

import io
import re
from typing import Any

from eventlib.errors import InputError
from eventlib.news.read.exports.layout import article_record
from eventlib.news.read.files import File
from eventlib.news.read.markup import fragment_text
from eventlib.news.read.options import Options
from eventlib.news.records import Record

_MEDIA_PREFIX = re.compile(rb"""xmlns:([\w-]+)\s*=\s*["'][^"']*/mrss""")


def feed_articles(file: File, options: Options) -> list[Record]:
    import feedparser

    data, headers = file.read_bytes(), {}
    if file.stated_encoding:
        data = data.decode(file.stated_encoding, "replace").lstrip("\ufeff").encode()
        headers = {"content-type": "application/xml; charset=utf-8"}
    # Given anything but a stream, feedparser might take it for an address and fetch that.
    stream = io.BytesIO(_without_captions(data))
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


def _without_captions(feed: bytes) -> bytes:
    """feedparser would take a picture's title and description for those of its item."""
    prefixes = b"|".join(sorted({b"media", *_MEDIA_PREFIX.findall(feed)}))
    name = rb"((?:%s):(?:title|description|text))" % prefixes
    return re.sub(rb"(?s)<%s(?:\s[^<>]*)?(?<!/)>(?:(?!<\1).)*?</\1\s*>" % name, b"", feed)


def _article(item: Any, channel: Any) -> Record:
    """The text is the fullest that the item has, or else its headline."""
    bodies = [*item.get("content", ()), item.get("summary_detail")]
    title = _text(item.get("title_detail"))
    return article_record(
        max(map(_text, bodies), key=len).strip() or title,
        title=title,
        source=item.get("source", {}).get("title") or _text(channel.get("title_detail")),
        date=item.get("published") or dict(item).get("updated"),
        byline=item.get("author"),
        url=item.get("link"),
    )


def _text(field: Any) -> str:
    if field is None:
        return ""
    return fragment_text(field.value) if "html" in field.type else field.value
