"""Find the stories in a user's articles, and tell each: a summary and a timeline."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from eventlib.documents import Article, Extract, Pick
from eventlib.errors import InputError
from eventlib.io.reading.inputs import Reading, Source
from eventlib.io.reading.options import shows_reading_options
from eventlib.io.records import Entry, brief
from eventlib.stories.asked import USUAL_WORDS, Asked, Bound
from eventlib.tasks.orderers import make_orderer
from eventlib.tasks.results import Records, Written
from eventlib.tasks.running import Destination, Run, without_faults
from eventlib.tasks.story_limits import CountedInputs, check_article, check_size, check_story
from eventlib.tasks.story_notices import notice_language, progress, with_notices
from eventlib.tasks.workers import map_entries

if TYPE_CHECKING:
    from eventlib.stories.grouping import Profile
    from eventlib.stories.model import StoryModel

MODEL_FILE = Path(__file__).parents[1] / "data" / "models" / "story.json"
_STORIES_A_BATCH = 4
_GROUPED_BY = {
    "model": "story",
    "trained_on": "49 news stories on many subjects, which people aligned to summaries (SPARK)",
    "one_event": "one thing that the articles tell, in the words of each",
}


@shows_reading_options
def story(
    source: Source,
    words: int = USUAL_WORDS,
    *,
    days: int | None = None,
    since: Bound = None,
    until: Bound = None,
    topic: str | None = None,
    output: Destination | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """Group articles into stories, and give each a summary and a timeline of events.

    ``source`` is a file, a folder, a DataFrame or a list of texts. Articles with the same ``topic``
    are one story, and ``topic`` here makes them all one. A summary ends with the sentence that
    reaches ``words``. ``days`` is the number of key days, for each of which ``key_events`` names an
    event. ``since`` and ``until`` bound the timeline and the summary: each is a date, or a day,
    month or year such as "2024-03". The story with most articles comes first. docs/story.md has
    the record, the method and the limits.
    """
    asked = Asked.checked(words, days, since, until)
    if topic is not None and not (isinstance(topic, str) and topic.strip()):
        raise InputError(f"topic must be a name, not {brief(topic)}")
    inputs = CountedInputs(source, **reading)
    inputs.topic = topic and topic.strip()
    run = Run(inputs, "article", output, skip_bad, jobs, scheduler, writes="story")
    with closing(run.each(_profiled)) as profiled:
        stories = _grouped(profiled)
    entries = (
        Entry(f"story-{number}", (f"story-{number}", *its_articles))
        for number, its_articles in enumerate(progress(stories, "stories"), 1)
    )
    told = map_entries(
        partial(_told, asked), entries, batch_size=_STORIES_A_BATCH, jobs=jobs, scheduler=scheduler
    )
    with closing(told):
        return run.write(with_notices(without_faults(told, inputs, None), asked))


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
    check_article(article)
    from eventlib.stories.furniture import reporting_sentences
    from eventlib.stories.grouping import profile

    bag = {} if article.topic else profile(article)
    notice = None
    if not bag and not reporting_sentences(article.sentences):
        notice = (
            "some articles have no text, or no sentence of 4 to 120 words that reports anything"
        )
    return (article, bag), notice


def _grouped(
    profiled: Iterable[tuple[Article, "Profile"]],
) -> list[tuple[list[Article], list[set[int]]]]:
    """Each story's articles, and the places of their outlets' repeated text.

    The largest story comes first, and those of one size in the order of their first articles.
    """
    from eventlib.stories.grouping import group_stories, profile
    from eventlib.stories.repeated import repeated_text, without

    articles: list[Article] = []
    topics: dict[str, list[int]] = {}
    sentences: Counter[str] = Counter()
    profiles: dict[int, Profile] = {}
    for index, (article, bag) in enumerate(profiled):
        articles.append(article)
        if topic := article.topic:
            topics.setdefault(topic, []).append(index)
            sentences[topic] += len(article.sentences)
            check_size(f"topic {brief(topic)}", len(topics[topic]), sentences[topic])
        else:
            profiles[index] = bag
    notice_language(articles)
    usual = story_model().usual
    repeated = repeated_text(articles, usual)
    # A disclaimer would make unrelated articles look alike.
    for index in profiles:
        if repeated[index]:
            profiles[index] = profile(without(articles[index], repeated[index]))
    stories, loose = list(topics.values()), list(profiles)
    dates = [articles[index].date for index in loose]
    for members in group_stories(list(profiles.values()), dates, usual):
        stories.append([loose[member] for member in members])
        check_story([articles[index] for index in stories[-1]])
    stories.sort(key=lambda members: (-len(members), members[0]))
    return [
        ([articles[index] for index in members], [repeated[index] for index in members])
        for members in stories
    ]


def _told(asked: Asked, story: tuple[str, list[Article], list[set[int]]]) -> Extract:
    from eventlib.stories.telling import tell_story

    name, articles, repeated = story
    told = tell_story(
        name, articles, story_model(), _orderer(), asked, repeated=repeated, progress=progress
    )
    return replace(told, fields={**told.fields, "grouped_by": _GROUPED_BY})
