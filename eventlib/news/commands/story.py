"""Find the stories in a user's articles, and tell each: a summary and a timeline."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count, zip_longest
from typing import TYPE_CHECKING, NamedTuple, Unpack

from eventlib.documents import Article, Extract, Pick
from eventlib.news.commands.earlier import sort_input
from eventlib.news.commands.limits import StoryInputs, check_article, check_story
from eventlib.news.commands.notices import notice_language, notice_sections, progress, with_notices
from eventlib.news.commands.orderers import make_orderer
from eventlib.news.commands.results import Records, Written
from eventlib.news.commands.running import Destination, Run
from eventlib.news.commands.workers import map_entries
from eventlib.news.edits.adding import KnownArticles
from eventlib.news.edits.bookkeeping import highest_id, removed_articles, stamped
from eventlib.news.edits.story_updates import (
    before_update,
    is_complete,
    updated,
    with_news_of_update,
)
from eventlib.news.read.entries import Entry, without_faults
from eventlib.news.read.inputs import Reading, Source
from eventlib.news.read.options import shows_reading_options
from eventlib.news.records import Record, Story, set_aside
from eventlib.news.selection import USUAL_WORDS, Bound, Selection, checked_topic
from eventlib.news.write.publishing import Disclosure

if TYPE_CHECKING:
    from eventlib.news.stories.grouping import Profile
    from eventlib.news.stories.sorting import Members

_STORIES_A_BATCH = 4
_GROUPED_BY = {
    "model": "story",
    "trained_on": "42 news stories, most of them on crime, disasters, sport and business (ECB+)",
    "one_event": "one thing that the articles tell, in the words of each",
}


class _Pending(NamedTuple):
    """A story that is still to be built. ``old`` is how it stood before an update."""

    name: str
    members: "Members"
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
    full_text: bool = False,
    notes: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    **reading: Unpack[Reading],
) -> Records | Written:
    """Group articles into stories, and give each a summary and a timeline of events.

    ``source`` is a file, a folder, a DataFrame or a list of texts. Articles with the same ``topic``
    are one story, unless that names a section such as "World", and ``topic`` here makes them all
    one. A summary ends with the sentence that
    reaches ``words``, by default 200. ``days`` is the number of key days, for each of which
    ``key_events`` names an event. ``since`` and ``until`` bound the timeline and the summary: each
    is a date, or a day, month or year such as "2024-03". The story with most articles comes first.
    docs/guide.md has the options, and docs/formats.md the record.

    A page holds only the sentences that it cites. ``full_text`` adds the articles' whole text, and
    ``notes`` your own columns.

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
    run = Run(
        inputs,
        "article",
        output,
        skip_bad,
        jobs,
        scheduler,
        given.spared,
        writes="story",
        disclosure=Disclosure(full_text, notes),
        basis=given.basis,
    )
    known = KnownArticles(
        (article for each in old for article in each.documents), removed_articles(old)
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

    bag = profile(article)
    notice = None
    if not bag and not reporting_sentences(article.sentences):
        notice = (
            "some articles have no text, or no sentence of 4 to 120 words that reports anything"
        )
    return (article, bag), notice


def _grouped(
    profiled: Iterable[tuple[Article, "Profile"]], old: Sequence[Story], topic: str | None
) -> "list[Members]":
    from eventlib.news.stories.sorting import StorySorter
    from eventlib.news.stories.story_model import story_model

    new = list(profiled)
    if topic:
        check_story([article for article, _ in new], topic)
    notice_language([article for article, _ in new])
    sorter = StorySorter(old, new, topic, story_model().usual)
    notice_sections(sorter.sections)
    stories = sorter.stories()
    for members in stories:
        check_story(members.articles, members.topic)
    return stories


def _built(options: Record, pending: _Pending) -> Story:
    """``options`` has only those that the user gave."""
    from eventlib.news.stories.building import build_story
    from eventlib.news.stories.story_model import story_model

    name, (articles, repeated, topic), old = pending
    if old:
        return _updated(old, articles[len(old.documents) :], repeated, options)
    selection = Selection.from_record(options)
    story = build_story(
        name,
        articles,
        story_model(),
        _orderer(),
        selection,
        topic=topic,
        repeated=repeated,
        progress=progress,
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
