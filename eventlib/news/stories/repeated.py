"""Find the text that outlets repeat from article to article: disclaimers, promotions, notes.

Wire text is repeated too, and must stay. It differs in being about the articles' subject, and in
being carried by several outlets at about one time.

A sentence is standing text if one outlet puts it in three articles that have different dates, or
little else in common. So is a shared sentence that reports nothing, is off its articles' subject
and has different neighbours in each. A repeated sentence about a day in the past year stays in the
first article that has it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from eventlib.documents import Article
from eventlib.news.dates import named_dates
from eventlib.news.stories.boilerplate import FEWEST_WORDS
from eventlib.news.stories.sentence_form import has_quotation, tense
from eventlib.text.accents import composed
from eventlib.text.terms import terms

FEWEST_ARTICLES = 3
"""So many articles make a habit. Two of one outlet's do, if the text is off their subject."""
NEWS_DAYS = 7
"""For this long, text in articles of no named outlet may be one wire story."""
OPENING_SENTENCES = 2
NEIGHBOUR_TERMS = 4
USUAL_TERM = 0.2
"""A term that this share of all news holds says nothing of a subject."""


def repeated_text(articles: Sequence[Article], usual: Mapping[str, float]) -> list[set[int]]:
    """For each article, the places of its sentences that are an outlet's standing text."""
    keys = [[_key(text) for text in article.sentences] for article in articles]
    holders: dict[str, list[int]] = defaultdict(list)
    for document, its_keys in enumerate(keys):
        for key in dict.fromkeys(filter(None, its_keys)):
            holders[key].append(document)
    blocks: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for key, documents in holders.items():
        if len(documents) >= FEWEST_ARTICLES or _are_one_outlets(articles, documents):
            blocks[tuple(documents)].append(key)
    shared = {key for block in blocks.values() for key in block}
    pages = {
        document: _Page(articles[document], keys[document], shared, usual)
        for document in {document for documents in blocks for document in documents}
    }
    found: list[set[str]] = [set() for _ in articles]
    for group, block in blocks.items():
        its_pages = {document: pages[document] for document in group}
        texts = [pages[group[0]].text_of[key] for key in block]
        if _is_tacked_on(block, its_pages.values()) and _is_off_the_subject(
            texts, its_pages.values()
        ):
            for document in group:
                found[document].update(block)
            continue
        for habit in _habits(its_pages):
            for key, text in zip(block, texts, strict=True):
                first_kept = 1 if _was_news(text, articles[habit[0]]) else 0
                for document in habit[first_kept:]:
                    found[document].add(key)
    return [
        {place for place, key in enumerate(its_keys) if key in unwanted}
        for its_keys, unwanted in zip(keys, found, strict=True)
    ]


def without(article: Article, places: set[int]) -> Article:
    """A copy to read, with those sentences blank and the others in their places."""
    if not places:
        return article
    kept = ("" if place in places else text for place, text in enumerate(article.sentences))
    return replace(article, sentences=tuple(kept))


class _Page:
    """An article, seen as its own sentences and those that it shares."""

    def __init__(
        self, article: Article, keys: list[str], shared: set[str], usual: Mapping[str, float]
    ) -> None:
        self.article = article
        self.text_of = dict(zip(keys, article.sentences, strict=True))
        own = [text for key, text in self.text_of.items() if key and key not in shared]
        self.has_own_text = bool(own)
        self.is_mostly_own = 2 * len(own) >= sum(map(bool, self.text_of))
        opening = terms(" ".join(own[:OPENING_SENTENCES]))
        self.subject = {term for term in opening if usual.get(term, 0) < USUAL_TERM}


def _key(sentence: str) -> str:
    """The same for sentences that differ only in case and spacing. Empty for a very short one."""
    parts = composed(sentence).casefold().split()
    return " ".join(parts) if len(parts) >= FEWEST_WORDS else ""


def _are_one_outlets(articles: Sequence[Article], documents: list[int]) -> bool:
    sources = {articles[document].source for document in documents}
    return len(documents) > 1 and len(sources) == 1 and None not in sources


def _is_tacked_on(block: list[str], pages: Collection[_Page]) -> bool:
    """Whether it stands beside other words in each article. Wire text keeps its neighbours."""
    neighbours = set()
    for page in pages:
        keys = [key for key in page.text_of if key]
        place = keys.index(block[0])
        others = (key for key in (*reversed(keys[:place]), *keys[place:]) if key not in block)
        neighbours.add(frozenset(terms(next(others, ""))[:NEIGHBOUR_TERMS]))
    return len(neighbours) >= min(len(pages), FEWEST_ARTICLES)


def _is_off_the_subject(texts: list[str], pages: Collection[_Page]) -> bool:
    """Whether sentences that go together report nothing, and ignore what their articles are on."""
    reports = sum(
        has_quotation(text) or tense(text) in ("past", "perfect", "state") for text in texts
    )
    pages = [page for page in pages if page.has_own_text]
    if 2 * reports > len(texts) or len(pages) < 2:
        return False
    counts = Counter(term for page in pages for term in page.subject)
    subject = {term for term, count in counts.items() if count >= max(len(pages) / 3, 2)}
    if not subject:
        # Either they are on different subjects, or each is a wire story with a line of its own.
        return not reports or all(page.is_mostly_own for page in pages)
    return subject.isdisjoint(terms(" ".join(texts)))


def _habits(pages: dict[int, _Page]) -> list[list[int]]:
    """For each outlet that puts the text in several different articles, those, earliest first."""
    by_outlet: dict[str | None, list[int]] = defaultdict(list)
    for document, page in pages.items():
        by_outlet[page.article.source].append(document)
    habits = []
    for outlet, documents in by_outlet.items():
        distinct = [pages[document] for document in documents if pages[document].has_own_text]
        days = {page.article.date for page in distinct if page.article.date}
        is_lasting = len(days) >= FEWEST_ARTICLES
        if outlet is None:
            is_habit = is_lasting and (max(days) - min(days)).days > NEWS_DAYS
        else:
            is_habit = is_lasting or sum(page.is_mostly_own for page in distinct) >= FEWEST_ARTICLES
        if is_habit:
            habits.append(sorted(documents, key=lambda each: pages[each].article.date or date.max))
    return habits


def _was_news(text: str, first: Article) -> bool:
    """Whether it told of a day of the past year when first published. Later articles recall it."""
    return any(
        first.date
        and named.period
        and named.period.is_day
        and (named.month or tense(text) == "past")
        and 0 <= (first.date - named.period.first).days <= 365
        for named in named_dates(text, first.date)
    )
