"""What ``story`` and ``incidents`` say beside their output: what they could not read, or chose."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tqdm import tqdm

from eventlib.documents import Article
from eventlib.news.messages import brief, counted, first_few, log
from eventlib.news.records import Story
from eventlib.news.selection import Selection


def progress(items: Sequence[Any], step: str) -> Iterable[Any]:
    """A bar for a step that takes over a second, where standard error is a terminal."""
    return tqdm(items, desc=step, unit="", disable=None, delay=1, leave=False)


def notice_language(articles: Sequence[Article]) -> None:
    from eventlib.news.stories.language import looks_english

    others = [article.id for article in articles if not looks_english(article.sentences)]
    if others:
        log.warning(
            f"the text does not look like English in {len(others):,} of "
            f"{counted(len(articles), 'article')} ({_some(others)}): the rules for words and "
            "dates are for English, so the results there are not to be trusted"
        )


def with_notices(stories: Iterable[Story], selection: Selection) -> Iterator[Story]:
    """Pass the stories on, naming odd dates and saying what fell short of what was asked."""
    empty, short = [], []
    for story in stories:
        for article in story.documents:
            if likely := article.likely_date:
                log.warning(
                    f"article {brief(article.id)} is dated {article.date}, which looks odd "
                    f"among articles of about {likely}: it keeps its date, so check the year"
                )
        if story.off_subject:
            log.warning(
                f"{len(story.off_subject):,} of {counted(len(story.documents), 'article')} in "
                f"{story.id} seem to be on other subjects, and give no key day: "
                f"{_some(story.off_subject)}"
            )
        if selection.is_bounded and not story.events:
            empty.append(story.id)
        elif selection.days and len(story.key_events or ()) < selection.days:
            short.append(story.id)
        yield story
    if empty:
        log.warning(f"no event is dated within the range asked for in {_some(empty)}")
    if short:
        log.warning(f"fewer than {selection.days:,} days have an event in {_some(short)}")


def notice_sections(topics: Sequence[str]) -> None:
    if topics:
        log.warning(
            f"took {_some(topics)} under 'topic' for the name of a section, and grouped those "
            "articles by their text; --topic makes all the input one story"
        )


def notice_no_incident(ids: Sequence[str], among: int) -> None:
    if ids:
        log.warning(
            f"found no violence or accident in {len(ids):,} of {counted(among, 'article')}: "
            f"{_some(ids)}"
        )


def _some(ids: Sequence[str]) -> str:
    return first_few([brief(each) for each in ids])
