"""How large a story may be. One that is larger is refused as soon as that can be known."""

from collections import Counter
from collections.abc import Sequence

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.io.reading.inputs import Inputs
from eventlib.io.records import Entries, Entry, Kind, brief

MAX_ARTICLES = 5_000
MAX_SENTENCES = 300_000
MAX_ARTICLE_SENTENCES = 2_000


class CountedInputs(Inputs):
    """Counts each topic's articles before any is split into sentences, which is the slow part.

    ``topic``, if it is set, takes the place of every article's own.
    """

    topic: str | None = None

    def entries(self, kind: Kind, *, without: Sequence[str] = ()) -> Entries:
        entries = []
        counts: Counter[str] = Counter()
        for entry in super().entries(kind, without=without):
            entries.append(entry)
            if not isinstance(entry, Entry) or kind != "article":
                continue
            if self.topic:
                entry.record["topic"] = self.topic
            if topic := entry.record.get("topic"):
                counts[str(topic)] += 1
                check_size(f"topic {brief(topic)}", counts[str(topic)], 0)
        # Each is let go once it has been passed on.
        entries.reverse()
        while entries:
            yield entries.pop()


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
