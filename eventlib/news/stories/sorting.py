"""Sort articles into stories: by their topics where those name stories, and else by their text."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventlib.documents import Article
from eventlib.news.records import Story
from eventlib.news.stories.content_order import content_key
from eventlib.news.stories.grouping import Profile, group_stories, place_articles, profile
from eventlib.news.stories.repeated import repeated_text, without
from eventlib.news.stories.sections import is_section


class Members(NamedTuple):
    """A story's articles in the order given, and the places of each one's repeated text."""

    articles: list[Article]
    repeated: list[set[int]]
    topic: str | None


class StorySorter:
    """Sorts ``new`` articles, each with its profile, among the ``old`` stories and into new ones.

    ``topic`` is the name that a user has given to all the new ones. Within this class an article is
    its place in the order of content, so that the order of the input breaks no tie.
    """

    def __init__(
        self,
        old: Sequence[Story],
        new: Sequence[tuple[Article, Profile]],
        topic: str | None,
        usual: Mapping[str, float],
    ) -> None:
        self._old, self._topic, self._usual = old, topic, usual
        given = [*(each for story in old for each in story.documents), *(each for each, _ in new)]
        first_new = len(given) - len(new)
        self._given_at = sorted(range(len(given)), key=lambda at: content_key(given[at]))
        self._articles = [given[at] for at in self._given_at]
        self._repeated = repeated_text(self._articles, usual)
        places = sorted(range(len(given)), key=self._given_at.__getitem__)
        self._new = sorted(places[first_new:])
        self._profiles = {
            at: bag
            for at, (_, bag) in zip(places[first_new:], new, strict=True)
            if not self._repeated[at]
        }
        old_places = iter(places)
        self._old_members = [[next(old_places) for _ in story.documents] for story in old]
        self.sections = [] if topic else self._sections()
        """The topics that name no story."""

    def stories(self) -> list[Members]:
        """The old stories with the articles that join them, and then the new, largest first."""
        old = [list(members) for members in self._old_members]
        by_topic, named, loose = self._old_topics(old), {}, []
        for at in self._new:
            topic = self._articles[at].topic
            if not topic or topic in self.sections:
                loose.append(at)
            elif topic in by_topic:
                by_topic[topic].append(at)
            else:
                by_topic[topic] = named[topic] = [at]
        placed = self._placed(loose, old) if loose else old
        new: list[tuple[list[int], str | None]] = [(each, None) for each in placed[len(old) :]]
        new += [(members, topic) for topic, members in named.items()]
        new.sort(key=lambda story: (-len(story[0]), min(story[0])))
        kept = [(members, story.topic) for members, story in zip(placed, self._old, strict=False)]
        return [self._members(*story) for story in (*kept, *new)]

    def _sections(self) -> list[str]:
        of_topic = defaultdict(list)
        for at, article in enumerate(self._articles):
            of_topic[article.topic].append(at)
        topics = filter(None, dict.fromkeys(self._articles[at].topic for at in self._new))
        return [
            topic
            for topic in topics
            if is_section(topic, list(map(self._profile, of_topic[topic])), self._usual)
        ]

    def _old_topics(self, old: list[list[int]]) -> dict[str, list[int]]:
        """The members of the old story that each topic belongs to."""
        by_topic: dict[str, list[int]] = {}
        for story, members in zip(self._old, old, strict=True):
            topics = (story.topic, *(document.topic for document in story.documents))
            for topic in filter(None, (*topics, self._topic if len(old) == 1 else None)):
                by_topic.setdefault(topic, members)
        return by_topic

    def _placed(self, loose: list[int], old: list[list[int]]) -> list[list[int]]:
        """The loose articles join the old stories, which come first, or form new ones."""
        places = sorted([*loose, *(at for members in old for at in members)])
        profiles = list(map(self._profile, places))
        dates = [self._articles[at].date for at in places]
        if old:
            index = {at: index for index, at in enumerate(places)}
            fixed = [[index[at] for at in members] for members in old]
            found = place_articles(profiles, dates, self._usual, fixed)
        else:
            found = group_stories(profiles, dates, self._usual)
        return [[places[index] for index in members] for members in found]

    def _profile(self, at: int) -> Profile:
        """It is of the article without its disclaimers, which make unrelated ones look alike."""
        if at not in self._profiles:
            self._profiles[at] = profile(without(self._articles[at], self._repeated[at]))
        return self._profiles[at]

    def _members(self, places: list[int], topic: str | None) -> Members:
        places = sorted(places, key=self._given_at.__getitem__)
        articles = [self._articles[at] for at in places]
        return Members(articles, [self._repeated[at] for at in places], topic)
