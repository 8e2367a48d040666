"""One story as a user has left it, which may have articles from several that were written."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

from eventlib.documents import Pick
from eventlib.news.edits.bookkeeping import edits_by_hand, restamped
from eventlib.news.edits.corrected_events import (
    GONE,
    EventGroup,
    Layout,
    corrected_events,
    event_numbers,
    merged_by_name,
)
from eventlib.news.edits.edited_sheets import SheetRow
from eventlib.news.edits.regrouping import Labels, Listed, regrouped
from eventlib.news.edits.sentences_sheet import SheetArticle
from eventlib.news.edits.typed_cells import Label, is_unknown, label_of, number_or_none
from eventlib.news.messages import brief, counted, log
from eventlib.news.records import Event, Story, time_order
from eventlib.news.workbook_record import Gone, KeptArticle, shown_text
from eventlib.news.write.key_rows import Offer
from eventlib.news.write.views import story_title, title_of

_NO_SENTENCES = "no sentence is in this event; put its number or name under 'event' on Sentences"
_TO_MOVE = "an event is where its articles are; change 'story_id' on their rows of Sentences"


@dataclass(eq=False)
class Origin:
    """A story as it was written, whose articles were the ``kept`` ones.

    ``rows`` has its events' rows by index, with None for one that is deleted, and ``articles`` are
    those that are still on the Sentences sheet. ``offers`` stand for its rows on Key days.
    """

    story: Story
    kept: list[KeptArticle]
    is_title_quoted: bool = False
    offers: list[Offer] = field(default_factory=list)
    rows: dict[int, SheetRow | None] = field(default_factory=dict)
    articles: list[SheetArticle] = field(default_factory=list)

    @property
    def id(self) -> str:
        return shown_text(self.story.id)


@dataclass
class Share:
    """The articles that a story takes from one origin. ``moved`` maps old picks to new ones.

    ``offset`` is added to their events' numbers, which keeps them apart from the story's own.
    """

    origin: Origin
    is_whole: bool
    moved: dict[Pick, Pick] = field(default_factory=dict)
    offset: int = 0

    @cached_property
    def numbers(self) -> set[int]:
        return {event.number for event in self.origin.story.events}

    def label(self, was: Label, typed: Label) -> Label:
        """A number typed for a moved article means an event of the story that it has joined."""
        is_own = typed == was or self.is_whole and typed in self.numbers
        return typed + self.offset if typed and is_own and isinstance(typed, int) else typed


class CorrectedStory:
    """``origins`` are the stories that its articles were in.

    ``added`` has the rows that the user has added to Events, for any story.
    """

    def __init__(
        self, name: str, articles: list[SheetArticle], origins: list[Origin], added: list[SheetRow]
    ) -> None:
        self.name = name
        self._added = [row for row in added if row.text("story_id") == name]
        here = set(articles)
        self._shares = [
            Share(origin, is_whole=here.issuperset(origin.articles))
            for origin in sorted(origins, key=lambda origin: origin.id != name)
        ]
        self._share_of = {each: share for share in self._shares for each in share.origin.articles}
        self._home = self._shares[0].origin.story if self._shares else Story(id="")
        own = set(self._shares[0].origin.articles if self._shares else ())
        self._articles = sorted(articles, key=lambda article: article not in own)
        self._rows = {
            (index, at): row
            for index, article in enumerate(self._articles)
            for at, row in enumerate(article.rows)
        }
        self._typed = {pick: row.read("event", label_of) for pick, row in self._rows.items()}
        self._highest = self._place_shares()
        self._once_in_events: set[Pick] = set()
        self._renumbered: dict[Label, int] = {}

    def story(self) -> Story:
        documents = tuple(each.article for each in self._articles)
        home = self._home
        story = replace(
            home,
            id=self.name,
            topic=self._topic(),
            documents=documents,
            fields={n: v for n, v in home.fields.items() if n not in ("id", "topic", "title")},
        )
        named = self._groups()
        groups = [group for group, _ in named]
        events = corrected_events(self._layout(story), named)
        summary = self._summary(groups, events)
        story = self._with_events(story, groups, events)
        story = self._with_what_is_left_out(story)
        story = replace(story, title=self._title(), summary=tuple(summary))
        story = story.with_edits(self._edits(story, groups))
        if self._has_lost_its_title(story):
            story = replace(story, title=_fresh_title(story), edited=story.edited - {"title"})
        return restamped(story)

    def share_of(self, origin: Origin) -> Share | None:
        return next((share for share in self._shares if share.origin is origin), None)

    def number_now(self, share: Share, number: int) -> int | None:
        """What has become of a written event in :meth:`story`."""
        return self._renumbered.get(number + share.offset)

    def _topic(self) -> str | None:
        """That of all its articles, if the user has retyped theirs."""
        topics = {each.article.topic for each in self._articles}
        written = {each.kept and each.kept.fields.get("topic") for each in self._articles}
        if len(topics) == 1 and topics != written:
            return topics.pop()
        return None if isinstance(self._home.topic, Gone) else self._home.topic

    def _has_lost_its_title(self, story: Story) -> bool:
        """Whether the title was deleted, or came from an article that no longer gives it."""
        if isinstance(self._home.title, Gone) and story.title == self._home.title:
            return True
        is_quoted = bool(self._shares) and self._shares[0].origin.is_title_quoted
        return is_quoted and "title" not in story.edited and not story.has_quoted_title

    def _with_events(self, story: Story, groups: list[EventGroup], events: list[Event]) -> Story:
        """Number the events, put them in time order if any has changed, and find the key ones."""
        numbers = event_numbers(groups, self._highest)
        events = [replace(event, number=n) for event, n in zip(events, numbers, strict=True)]
        for group, number in zip(groups, numbers, strict=True):
            self._renumbered |= {each.was: number for each in group.listed}
        key_numbers = set(compress(numbers, map(self._is_key, groups)))
        if len(self._shares) > 1 or any(event.edited for event in events):
            events.sort(key=time_order)
        if key_numbers or story.key_events is not None:
            places = (at for at, event in enumerate(events) if event.number in key_numbers)
            story = replace(story, key_events=tuple(places))
        if self._highest > max(numbers, default=0):
            story = replace(story, state=replace(story.state, highest_event=self._highest))
        return replace(story, events=tuple(events))

    def _with_what_is_left_out(self, story: Story) -> Story:
        """A day stays on the list while its sentence is in an event, and it is no key day."""
        moved = self._shares[0].moved if self._shares else {}
        in_events, ids = story.event_numbers, {document.id for document in story.documents}
        key_days = {story.events[at].date for at in story.key_events or ()}
        days = (
            day._replace(pick=moved[day.pick])
            for day in story.left_out_days
            if moved.get(day.pick) in in_events and day.date not in key_days
        )
        off_subject = tuple(each for each in story.off_subject if each in ids)
        return replace(story, left_out_days=tuple(days), off_subject=off_subject)

    def _place_shares(self) -> int:
        """Find where each written sentence now is, and make room for joining events' numbers."""
        index_of = {article: index for index, article in enumerate(self._articles)}
        highest = self._home.state.highest_event
        for share in self._shares:
            old_index = {kept: at for at, kept in enumerate(share.origin.kept)}
            for article in filter(index_of.__contains__, share.origin.articles):
                for position, at in article.places().items():
                    if article.kept and position.is_integer():
                        old = old_index[article.kept], int(position) - 1
                        share.moved[old] = index_of[article], at
            if share is not self._shares[0]:
                typed = (label for label in self._retyped() if isinstance(label, int))
                share.offset = max([highest, *typed])
                log.warning(
                    f"articles of {share.origin.id} have joined {self.name}, where their events "
                    f"stay apart: {share.offset} is added to their numbers"
                )
            highest = max([highest, *(share.offset + number for number in share.numbers)])
        return highest

    def _retyped(self) -> Iterator[Label]:
        """The labels that the user has typed for sentences or events, and that must stay free."""
        own = {index for index, _ in self._shares[0].moved.values()}
        yield from (label for (index, _), label in self._typed.items() if index in own)
        for share in self._shares:
            rows = (row for row in share.origin.rows.values() if row and row.is_changed("event"))
            yield from (row.read("event", label_of) for row in rows)
            for event in share.origin.story.events:
                picks = filter(None, map(share.moved.get, event.mentions))
                yield from (self._typed[p] for p in picks if self._typed[p] != event.number)

    def _groups(self) -> list[tuple[EventGroup, str]]:
        members = {pick: Labels(0, label) for pick, label in self._typed.items()}
        listed: list[Listed[Event]] = []
        for share in self._shares:
            for at, written in enumerate(share.origin.story.events):
                event, number = _moved_event(written, share.moved), written.number
                here = [pick for pick in event.mentions if pick != GONE]
                self._once_in_events.update(here)
                for pick in here:
                    now = share.label(number, self._label_of_sentence(pick, number))
                    members[pick] = Labels(number + share.offset, now)
                if here or share.is_whole or share.origin.id == self.name:
                    listed.append(self._listed(share, at, event, is_here=bool(here)))
        listed += [Listed(row, 0, row.label("event", label_of, 0)) for row in self._added]
        groups, unused = regrouped(members, listed)
        self._pass_over(unused)
        order = {id(each): place for place, each in enumerate(listed)}
        groups.sort(key=lambda group: order[id(group.listed[0])] if group.listed else len(order))
        if deleted := [each for each in listed if not each.row and not each.now]:
            log.warning(f"{self.name}: dropped {counted(len(deleted), 'event')} with no row left")
        return merged_by_name(groups)

    def _label_of_sentence(self, pick: Pick, was: int) -> Label:
        """An empty cell takes a sentence out of its event, but a doubt does not."""
        row = self._rows[pick]
        if row.text("event") and is_unknown(row["event"]):
            return row.label("event", label_of, was)
        return self._typed[pick]

    def _pass_over(self, unused: list[Listed[Event]]) -> None:
        """Name the edits on rows that are left with no sentence."""
        for each in unused:
            if each.row and not each.was:
                each.row.pass_over("event", _NO_SENTENCES)
            elif each.row and all(share.is_whole for share in self._shares):
                for name in filter(each.row.is_changed, ("event", "name", "date", "key_event")):
                    each.row.pass_over(name, _NO_SENTENCES)

    def _listed(self, share: Share, at: int, event: Event, *, is_here: bool) -> Listed[Event]:
        number = event.number
        row = share.origin.rows.get(at)
        if row:
            now = row.label("event", label_of, number)
            is_elsewhere = row.text("story_id") != self.name and share.is_whole
            if row.is_changed("story_id") and is_elsewhere and is_here:
                row.pass_over("story_id", _TO_MOVE)
        else:
            now = 0 if at in share.origin.rows else number
        return Listed(row, number + share.offset, share.label(number, now), event)

    def _layout(self, story: Story) -> Layout:
        places = {(row.text("document"), row.text("position")): p for p, row in self._rows.items()}
        recredited = {index for index, each in enumerate(self._articles) if each.is_recredited}
        return Layout(story, places, recredited)

    def _is_key(self, group: EventGroup) -> bool:
        """As the user has typed it, or else if any of the events that went into it was."""
        typed = group.typed_flag("key_event")
        return (
            any(each.was in self._key_numbers for each in group.listed) if typed is None else typed
        )

    @cached_property
    def _key_numbers(self) -> set[int]:
        return {
            number + share.offset
            for share in self._shares
            for number in share.origin.story.key_numbers
        }

    def _written_summary(self) -> list[Pick]:
        return [
            share.moved[pick]
            for share in self._shares
            for pick in share.origin.story.summary
            if pick in share.moved
        ]

    def _summary(self, groups: list[EventGroup], events: list[Event]) -> list[Pick]:
        """The numbered sentences, less and plus the events whose ``in_summary`` is changed."""
        orders = {
            pick: order
            for pick, row in self._rows.items()
            if (order := row.read("summary_order", number_or_none))
        }
        written = self._written_summary()
        summary = sorted(orders, key=orders.__getitem__)
        if "summary_order" not in self._articles[0].first_row.sheet.columns:
            summary = written
        elif len(set(orders.values())) < len(orders) and len(self._shares) > 1:
            # Merged stories each count from 1, so one summary follows the other.
            rank = {id(share): place for place, share in enumerate(self._shares)}
            shares = [self._share_of.get(article) for article in self._articles]
            summary.sort(key=lambda pick: rank.get(id(shares[pick[0]]), len(rank)))
        for group, event in zip(groups, events, strict=True):
            is_wanted = group.typed_flag("in_summary")
            if is_wanted is False:
                summary = [pick for pick in summary if pick not in event.mentions]
            elif is_wanted and set(summary).isdisjoint(event.mentions):
                summary.append(event.pick)
        in_events = {pick for event in events for pick in event.mentions}
        for pick in written:
            if pick in summary and pick in self._once_in_events and pick not in in_events:
                row = self._rows[pick]
                log.warning(
                    f"{row.place}: the sentence has left its event, but is still in the summary; "
                    f"to take it out, clear cell {row.cell('summary_order')}"
                )
        return summary

    def _title(self) -> str:
        """A title counts on any of the story's rows."""
        rows = [
            row
            for share in self._shares
            for row in share.origin.rows.values()
            if row and (share.is_whole or row.text("story_id") == self.name)
        ]
        typed: dict[str, SheetRow] = {}
        for row in (*rows, *self._added):
            if row.is_changed("story_title") and row.text("story_title"):
                typed.setdefault(row.read("story_title", shown_text), row)
            elif row.is_changed("story_title"):
                row.pass_over("story_title", "a story needs a title; type a new one")
        written = story_title(self._home)
        if len(typed) > 1:
            typed.pop(shown_text(written), None)
        if len(typed) > 1:
            one, other, *_ = typed
            cause = f"the story is titled both {brief(one)} and {brief(other)}; keep one title"
            typed[other].refuse("story_title", cause)
        if typed:
            return next(iter(typed))
        is_split_off = not self._shares or not (self._shares[0].is_whole or self._is_same_story)
        if is_split_off:
            return title_of(self._articles[0].article.fields) or self.name
        return written or self.name

    @property
    def _is_same_story(self) -> bool:
        return shown_text(self._home.id) == self.name

    def _edits(self, story: Story, groups: list[EventGroup]) -> set[str]:
        """The names of what is changed in the story as a whole."""
        edits = edits_by_hand(self._home)
        for share in self._shares:
            edits |= share.origin.story.edited - {"title"}
        written_articles = self._shares[0].origin.kept if self._shares else None
        changes = {
            "title": story.title != (story_title(self._home) or self.name),
            "summary": list(story.summary) != self._written_summary(),
            "key_events": any(group.changed("key_event") for group in groups),
            "documents": [article.kept for article in self._articles] != written_articles,
            "events": sum(len(group.listed) for group in groups) < len(self._home.events),
        }
        return edits | {name for name, is_changed in changes.items() if is_changed}


def _fresh_title(story: Story) -> str:
    """As for a new story, from the event that most sources tell."""
    from eventlib.news.stories.building import choose_title

    main = max(story.events, key=lambda event: event.sources, default=None)
    return choose_title(story.documents, [main.pick, *main.mentions] if main else [], story.topic)


def _moved_event(event: Event, moved: dict[Pick, Pick]) -> Event:
    """The event with its sentences where they now are."""
    return replace(
        event,
        mentions=tuple(sorted(moved.get(pick, GONE) for pick in event.mentions)),
        pick=moved.get(event.pick, GONE),
        follows=moved.get(event.follows) if event.follows else None,
        alternatives=tuple(moved[pick] for pick in event.alternatives if pick in moved),
    )
