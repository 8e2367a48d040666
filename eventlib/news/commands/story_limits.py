"""How large a story may be. One that is larger is refused as soon as that can be known."""

from collections import Counter
from collections.abc import Sequence

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.commands.opening import CountedInputs
from eventlib.news.messages import brief
from eventlib.news.read.entries import Entries, Entry

MAX_ARTICLES = 5_000
MAX_SENTENCES = 300_000
MAX_ARTICLE_SENTENCES = 2_000


class StoryInputs(CountedInputs):
    """Counts each topic's articles. ``topic``, if it is set, replaces every article's own."""

    topic: str | None = None

    def within_limits(self, entries: Entries) -> Entries:
        counts: Counter[str] = Counter()
        for entry in entries:
            if isinstance(entry, Entry):
                if self.topic:
                    entry.record["topic"] = self.topic
                if topic := entry.record.get("topic"):
                    counts[str(topic)] += 1
                    check_size(f"topic {brief(topic)}", counts[str(topic)], 0)
            yield entry


def check_article(article: Article) -> None:
    if len(article.sentences) > MAX_ARTICLE_SENTENCES:
        raise InputError(
            f"article {article.id!r} has {len(article.sentences):,} sentences; "
            f"the limit is {MAX_ARTICLE_SENTENCES:,}"
        )


def check_story(articles: Sequence[Article]) -> None:
    first = articles[0]
    name = f"topic {brief(first.topic)}" if first.topic else f"the story of {brief(first.id)}"
    check_size(name, len(articles), sum(len(article.sentences) for article in articles))


def check_size(name: str, articles: int, sentences: int) -> None:
    for size, limit, what in (
        (articles, MAX_ARTICLES, "articles"),
        (sentences, MAX_SENTENCES, "sentences"),
    ):
        if size > limit:
            raise InputError(
                f"{name} has more than {limit:,} {what}, which is the limit for one story: "
                "divide it by giving its articles several topics, such as one a year"
            )
