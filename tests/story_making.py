"""Small stories for tests, told without the readers and the learned orderer."""

from datetime import date, timedelta

from eventlib.documents import Article
from eventlib.news.selection import Selection
from eventlib.news.stories.building import build_story, builder_of, describe_events
from eventlib.news.stories.coverage import index_coverage
from eventlib.news.stories.story_model import story_model

MONDAY = date(2024, 3, 4)


def report(day, *sentences, source=None):
    """An article published ``day`` days after Monday 4 March 2024, or on a date, or undated."""
    published = MONDAY + timedelta(day) if isinstance(day, int) else day
    return Article(f"{published} {sentences[0]}", sentences, date=published, source=source)


def told(articles, order=lambda extract: list(extract.picks), **asked):
    selection = Selection.checked(**asked)
    return build_story("story", articles, story_model(), order, selection, topic=articles[0].topic)


def key_events_of(articles, events):
    """The indexes of the key events among these, when nothing is asked for."""
    groups = [event.mentions for event in events]
    return builder_of(articles, groups, story_model()).timeline(events, Selection()).key_events


def summary(story):
    return [story.sentence(pick) for pick in story.summary]


def key_rows(story):
    events = (story.events[index] for index in story.key_events)
    return {event.date: story.sentence(event.pick) for event in events}


def described(articles, *groups):
    return describe_events(articles, groups, story_model())


def coverage_of(articles):
    return index_coverage(articles, story_model().usual)
