"""How much ``story`` and ``incidents`` take at once. More is refused as soon as it is seen."""

from collections import deque
from collections.abc import Sequence

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.read.entries import Entries, Entry
from eventlib.news.read.inputs import Inputs
from eventlib.news.records import Kind

MAX_ARTICLES = 5_000
MAX_SENTENCES = 300_000
MAX_ARTICLE_SENTENCES = 20_000
"""A day's live blog with its readers' comments runs to a few thousand."""
MAX_INCIDENT_ARTICLES = 100_000


class CountedInputs(Inputs):
    """Checks the input's size before any article is split into sentences, the slow part."""

    def within_limits(self, entries: Entries) -> Entries:
        """Pass the entries on, and raise as soon as there are too many."""
        raise NotImplementedError

    def entries(self, kind: Kind, *, without: Sequence[str] = ()) -> Entries:
        waiting = deque(self.within_limits(super().entries(kind, without=without)))
        while waiting:
            yield waiting.popleft()  # Each is let go once it has been passed on.


class IncidentInputs(CountedInputs):
    def within_limits(self, entries: Entries) -> Entries:
        for number, entry in enumerate(entries, 1):
            if number > MAX_INCIDENT_ARTICLES:
                raise InputError(
                    f"{self.name}: there are more than {MAX_INCIDENT_ARTICLES:,} articles, which "
                    "is the limit for one table of incidents: divide them, such as by year"
                )
            yield entry


class StoryInputs(CountedInputs):
    """``topic``, if it is set, replaces every article's own, and so makes them one story."""

    topic: str | None = None

    def within_limits(self, entries: Entries) -> Entries:
        for number, entry in enumerate(entries, 1):
            if self.topic and isinstance(entry, Entry):
                entry.record["topic"] = self.topic
                _check_size(f"topic {brief(self.topic)}", number, 0)
            yield entry


def check_article(article: Article) -> None:
    if len(article.sentences) > MAX_ARTICLE_SENTENCES:
        raise InputError(
            f"article {article.id!r} has {len(article.sentences):,} sentences; "
            f"the limit is {MAX_ARTICLE_SENTENCES:,}: --split-on divides it, and --skip-bad "
            "leaves it out"
        )


def check_story(articles: Sequence[Article], topic: str | None) -> None:
    name = f"topic {brief(topic)}" if topic else f"the story of {brief(articles[0].id)}"
    _check_size(name, len(articles), sum(len(article.sentences) for article in articles))


def _check_size(name: str, articles: int, sentences: int) -> None:
    for size, limit, what in (
        (articles, MAX_ARTICLES, "articles"),
        (sentences, MAX_SENTENCES, "sentences"),
    ):
        if size > limit:
            raise InputError(
                f"{name} has more than {limit:,} {what}, which is the limit for one story: "
                "divide it by giving its articles several topics, such as one a year"
            )
