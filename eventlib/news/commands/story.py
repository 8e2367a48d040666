"""Find the stories in a user's articles, and tell each: a summary and a timeline."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count, zip_longest
from typing import TYPE_CHECKING, NamedTuple, Unpack

from eventlib.documents import Article, Extract, Pick
from eventlib.news.commands.earlier import sort_input
from eventlib.news.commands.limits import StoryInputs, check_article, check_size, check_story
from eventlib.news.commands.notices import notice_language, progress, with_notices
from eventlib.news.commands.orderers import make_orderer
from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.running import Destination, Run
from eventlib.news.commands.workers import map_entries
from eventlib.news.edits.adding import KnownArticles
from eventlib.news.edits.bookkeeping import highest_id, removed_texts, stamped
from eventlib.news.edits.story_updates import (
    before_update,
    is_complete,
    updated,
    with_news_of_update,
)
from eventlib.news.messages import brief
from eventlib.news.read.entries import Entry, without_faults
from eventlib.news.read.inputs import Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.records import Record, Story, set_aside
from eventlib.news.selection import USUAL_WORDS, Bound, Selection, checked_topic

if TYPE_CHECKING:
    from eventlib.news.stories.grouping import Profile

_STORIES_A_BATCH = 4
_GROUPED_BY = {
    "model": "story",
    "trained_on": "42 news stories, most of them on crime, disasters, sport and business (ECB+)",
    "one_event": "one thing that the articles tell, in the words of each",
}


class _Members(NamedTuple):
    """A story's articles, and in each the places of its outlet's repeated text."""

    articles: list[Article]
    repeated: list[set[int]]


class _Pending(NamedTuple):
    """A story that is still to be built. ``old`` is how it stood before an update."""

    name: str
    members: _Members
    old: Story | None


@shows_reading_options
def story(
    source: Source,
    words: int | None = None,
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
    reaches ``words``, by default 200. ``days`` is the number of key days, for each of which
    ``key_events`` names an event. ``since`` and ``until`` bound the timeline and the summary: each
    is a date, or a day, month or year such as "2024-03". The story with most articles comes first.
    docs/story.md has the record and the limits.

    To update stories, put them in a list with the new articles, as in ``[stories, *articles]`` or
    ``[Path("corrected.xlsx"), Path("new.jsonl")]``. docs/correcting.md says what is kept.
    """
    selection = Selection.checked(USUAL_WORDS if words is None else words, days, since, until)
    options = selection.record if words is None else selection.record | {"words": selection.words}
    topic = checked_topic(topic)
    given = sort_input(source, Story, reading)
    old = [before_update(each) for each in given.earlier]
    inputs = StoryInputs([] if given.articles is None else given.articles, **reading)
    inputs.topic, inputs.may_repeat_ids = topic, bool(old)
    run = Run(inputs, "article", output, skip_bad, jobs, scheduler, given.spared, writes="story")
    known = KnownArticles(
        (article for each in old for article in each.documents), removed_texts(old)
    )
    with closing(run.each(_profiled)) as profiled:
        new = () if given.articles is None else profiled
        grouped = _grouped(known.admitted(new) if old else new, old, topic)

    numbers = count(highest_id(old) + 1)
    names = [*(each.id for each in old), *(f"story-{next(numbers)}" for _ in grouped[len(old) :])]
    entries = (
        Entry(name, _Pending(name, members, before))
        for name, members, before in zip_longest(names, progress(grouped, "stories"), old)
    )
    build = partial(_built, options)
    outcomes = map_entries(
        build, entries, batch_size=_STORIES_A_BATCH, jobs=jobs, scheduler=scheduler
    )
    with closing(outcomes):
        stories = with_notices(without_faults(outcomes, inputs.name, None), selection)
        return run.write(with_news_of_update(stories, old, known) if old else stories)


@lru_cache(maxsize=1)
def _orderer() -> Callable[[Extract], list[Pick]]:
    return make_orderer("learned")


def _profiled(article: Article) -> "tuple[tuple[Article, Profile], str | None]":
    check_article(article)
    article = set_aside(article, "new")
    from eventlib.news.stories.boilerplate import reporting_sentences
    from eventlib.news.stories.grouping import profile

    bag = {} if article.topic else profile(article)
    notice = None
    if not bag and not reporting_sentences(article.sentences):
        notice = (
            "some articles have no text, or no sentence of 4 to 120 words that reports anything"
        )
    return (article, bag), notice


def _grouped(
    profiled: Iterable[tuple[Article, "Profile"]], old: Sequence[Story], topic: str | None
) -> list[_Members]:
    """The old stories with any articles that join them, and then the new stories.

    The largest new story comes first, and those of one size in the order of their first articles.
    """
    from eventlib.news.stories.repeated import repeated_text
    from eventlib.news.stories.story_model import story_model

    articles: list[Article] = []
    stories: list[list[int]] = []
    topics: dict[str, list[int]] = {}
    sentences: Counter[str] = Counter()
    for each in old:
        stories.append(list(range(len(articles), len(articles) + len(each.documents))))
        articles += each.documents
        its_topics = (each.topic, *(document.topic for document in each.documents))
        for old_topic in filter(None, (*its_topics, topic if len(old) == 1 else None)):
            topics.setdefault(old_topic, stories[-1])
    first_new = len(articles)
    profiles: dict[int, Profile] = {}
    for index, (article, bag) in enumerate(profiled, first_new):
        articles.append(article)
        if name := article.topic:
            if name not in topics:
                stories.append(topics.setdefault(name, []))
            topics[name].append(index)
            sentences[name] += len(article.sentences)
            check_size(f"topic {brief(name)}", len(topics[name]), sentences[name])
        else:
            profiles[index] = bag
    notice_language(articles[first_new:])
    repeated = repeated_text(articles, story_model().usual)
    if profiles:
        stories = _placed(articles, repeated, profiles, stories[: len(old)]) + stories[len(old) :]
    new = sorted(stories[len(old) :], key=lambda members: (-len(members), members[0]))
    grouped = []
    for members in (*stories[: len(old)], *new):
        grouped.append(_Members([articles[at] for at in members], [repeated[at] for at in members]))
        check_story(grouped[-1].articles)
    return grouped


def _placed(
    articles: list[Article],
    repeated: Sequence[set[int]],
    loose: "dict[int, Profile]",
    old: list[list[int]],
) -> list[list[int]]:
    """Articles with no topic join the old stories, which come first, or form new ones."""
    from eventlib.news.stories.grouping import group_stories, place_articles, profile
    from eventlib.news.stories.repeated import without
    from eventlib.news.stories.story_model import story_model

    indexes = [*(index for members in old for index in members), *loose]
    profiles = [
        # A disclaimer would make unrelated articles look alike.
        profile(without(articles[at], repeated[at]))
        if repeated[at] or at not in loose
        else loose[at]
        for at in indexes
    ]
    dates, usual = [articles[at].date for at in indexes], story_model().usual
    if old:
        place = {index: at for at, index in enumerate(indexes)}
        fixed = [[place[index] for index in members] for members in old]
        found = place_articles(profiles, dates, usual, fixed)
    else:
        found = group_stories(profiles, dates, usual)
    return [sorted(indexes[member] for member in members) for members in found]


def _built(options: Record, pending: _Pending) -> Story:
    """``options`` has only those that the user gave."""
    from eventlib.news.stories.building import build_story
    from eventlib.news.stories.story_model import story_model

    name, (articles, repeated), old = pending
    if old:
        return _updated(old, articles[len(old.documents) :], repeated, options)
    selection = Selection.from_record(options)
    story = build_story(
        name, articles, story_model(), _orderer(), selection, repeated=repeated, progress=progress
    )
    return stamped(replace(story, grouped_by=_GROUPED_BY))


def _updated(old: Story, added: list[Article], repeated: list[set[int]], options: Record) -> Story:
    """An option that is not given again stays as it was."""
    from eventlib.news.stories.story_model import story_model
    from eventlib.news.stories.updating import add_articles

    selection = Selection.from_record(old.selection.record | options)
    if not added and selection == old.selection and is_complete(old):
        return old
    update = add_articles(
        old, added, story_model(), _orderer(), selection, repeated=repeated, progress=progress
    )
    return updated(old, update, selection)
