"""The articles in an export from a news database: Nexis, Factiva or ProQuest."""

from eventlib.news.read.exports.factiva import factiva_export
from eventlib.news.read.exports.layout import Export
from eventlib.news.read.exports.nexis import nexis_export
from eventlib.news.read.exports.proquest import proquest_export


def find_export(text: str) -> Export | None:
    """None if ``text`` is no export that we know."""
    return nexis_export(text) or factiva_export(text) or proquest_export(text)
