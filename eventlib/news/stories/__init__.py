"""From many articles to what happened: stories, their events, dates and summaries."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {"average_link": "link_matrix", "grouping": "group_stories", "profiles": "profile"},
)
