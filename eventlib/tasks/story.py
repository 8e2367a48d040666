"""Find the stories in a user's articles, and tell each: a summary and a timeline."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from eventlib.documents import Article, Extract, Pick
from eventlib.errors import InputError
from eventlib.io.reading.inputs import Inputs, Reading, Source
from eventlib.io.reading.options import shows_reading_options
from eventlib.io.records import Entry, brief
from eventlib.tasks.orderers import make_orderer
from eventlib.tasks.results import Records, Written
from eventlib.tasks.running import Destination, Run, without_faults
from eventlib.tasks.workers import map_entries

if TYPE_CHECKING:
    from eventlib.stories.grouping import Profile
    from eventlib.stories.model import StoryModel

MODEL_FILE = Path(__file__).parents[1] / "data" / "models" / "story.json"
MAX_ARTICLES = 500
MAX_SENTENCES = 25_000
MAX_ARTICLE_SENTENCES = 2_000
MAX_WORDS = 2_000
_STORIES_A_BATCH = 4
_GROUPED_BY = {
    "model": "story",
    "trained_on": "49 news stories on many subjects, which people aligned to summaries (SPARK)",
    "one_event": "one thing that the articles tell, in the words of each",
}


@shows_reading_options
def story(
    source: Source,
    words: int = 200,
    *,
    output: Destination | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """Group articles into stories, and give each a summary and a timeline of events.

    ``source`` is a file, a folder, a DataFrame or a list of texts. Articles with the same ``topic``
    are one story. A summary ends with the sentence that reaches ``words``. The story with most
    articles comes first. docs/story.md has the record, the method and the limits.
    """
    if isinstance(words, bool) or not hasattr(words, "__index__") or not 1 <= words <= MAX_WORDS:
        raise InputError(f"words must be a whole number from 1 to {MAX_WORDS:,}, not {words!r}")
    inputs = Inputs(source, **reading)
    run = Run(inputs, "article", output, skip_bad, jobs, scheduler, writes="story")
    with closing(run.each(_profiled)) as profiled:
        stories = _grouped(profiled)
    entries = (
        Entry(f"story-{number}", (f"story-{number}", articles))
        for number, articles in enumerate(stories, 1)
    )
    told = map_entries(
        partial(_told, words), entries, batch_size=_STORIES_A_BATCH, jobs=jobs, scheduler=scheduler
    )
    with closing(told):
        return run.write(without_faults(told, inputs, None))


def describe_events(
    articles: Sequence[Article], groups: Sequence[Sequence[Pick]]
) -> list[dict[str, Any]]:
    """The records of events whose sentences a user has chosen, in the order given."""
    from eventlib.stories import telling

    return telling.describe_events(articles, groups, story_model())


@lru_cache(maxsize=1)
def story_model() -> "StoryModel":
    from eventlib.stories.model import StoryModel

    return StoryModel.from_json(MODEL_FILE.read_text(encoding="utf-8"))


@lru_cache(maxsize=1)
def _orderer() -> Callable[[Extract], list[Pick]]:
    return make_orderer("learned")


def _profiled(article: Article) -> "tuple[tuple[Article, Profile], str | None]":
    if len(article.sentences) > MAX_ARTICLE_SENTENCES:
        raise InputError(
            f"article {article.id!r} has {len(article.sentences):,} sentences; "
            f"the limit is {MAX_ARTICLE_SENTENCES:,}"
        )
    from eventlib.stories.furniture import reporting_sentences
    from eventlib.stories.grouping import profile

    bag = {} if article.topic else profile(article)
    notice = None
    if not bag and not reporting_sentences(article.sentences):
        notice = (
            "some articles have no text, or no sentence of 4 to 120 words that reports anything"
        )
    return (article, bag), notice


def _grouped(profiled: Iterable[tuple[Article, "Profile"]]) -> list[list[Article]]:
    """The stories, largest first, and otherwise in the order of their first articles."""
    articles: list[Article] = []
    topics: dict[str, list[int]] = {}
    profiles: dict[int, Profile] = {}
    for index, (article, bag) in enumerate(profiled):
        articles.append(article)
        if article.topic:
            topics.setdefault(article.topic, []).append(index)
            _check_size(articles, topics[article.topic])
        else:
            profiles[index] = bag
    stories = list(topics.values())
    for members in _found(articles, profiles):
        _check_size(articles, members)
        stories.append(members)
    stories.sort(key=lambda members: (-len(members), members[0]))
    return [[articles[index] for index in members] for members in stories]


def _found(articles: list[Article], profiles: "dict[int, Profile]") -> Iterator[list[int]]:
    from eventlib.stories.grouping import group_stories

    indexes = list(profiles)
    dates = [articles[index].date for index in indexes]
    for members in group_stories(list(profiles.values()), dates, story_model().usual):
        yield [indexes[member] for member in members]


def _check_size(articles: list[Article], members: list[int]) -> None:
    first = articles[members[0]]
    name = f"topic {brief(first.topic)}" if first.topic else f"the story of {brief(first.id)}"
    for size, limit, what in (
        (len(members), MAX_ARTICLES, "articles"),
        (sum(len(articles[index].sentences) for index in members), MAX_SENTENCES, "sentences"),
    ):
        if size > limit:
            raise InputError(
                f"{name} has more than {limit:,} {what}, which is the limit for one story: "
                "divide it by giving its articles several topics, such as one a week"
            )


def _told(words: int, named: tuple[str, list[Article]]) -> Extract:
    from eventlib.stories.telling import tell_story

    told = tell_story(*named, story_model(), _orderer(), words)
    return replace(told, fields={**told.fields, "grouped_by": _GROUPED_BY})
