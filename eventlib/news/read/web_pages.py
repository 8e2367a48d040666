"""The article on a saved web page, as trafilatura finds it."""

import warnings

from eventlib.news.read.markup import laid_out
from eventlib.news.records import Record

# Under this many characters trafilatura turns to a cruder reading, which takes in stray lines. Its
# own 250 is longer than a news brief, and a much lower figure lets it stop halfway through one.
_SHORTEST_ARTICLE = 120
# No date is better than a wrong one. The first of January 1970 is a common placeholder.
_DATE_SEARCH: Record = {"extensive_search": False, "original_date": True, "min_date": "1970-01-02"}


def page_article(markup: str) -> Record:
    """The page's ``text``, and its ``title``, ``date`` and ``source`` if it states them."""
    # Its downloader, which we never use, warns of a missing library for proxies.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        from trafilatura import bare_extraction
        from trafilatura.settings import Extractor

    settings = Extractor(comments=False, with_metadata=True, date_params=dict(_DATE_SEARCH))
    settings.min_extracted_size = _SHORTEST_ARTICLE
    page = bare_extraction(markup, options=settings)
    if page is None or isinstance(page, dict):
        return {"text": ""}
    facts = {"title": page.title, "date": page.date, "source": page.sitename}
    text = laid_out(page.body).removeprefix(f"{page.title}\n\n")
    return {**{name: fact for name, fact in facts.items() if fact}, "text": text}
