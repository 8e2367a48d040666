"""Merges, splits and removals, which work alike for events and for incidents.

One sheet lists the groups, and another their members: events and sentences, or incidents and
reports. Both have a column that says which group, and a user may change either or both.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from eventlib.news.edits.edited_sheets import SheetRow
from eventlib.news.edits.typed_cells import Label, typed_date, yes_or_no
from eventlib.news.records import Event, Incident, Record

Member = TypeVar("Member", bound=Hashable)
Part = TypeVar("Part", Event, Incident)


class Labels(NamedTuple):
    """A member's group as it was written, and as its row now has it. 0 is none."""

    was: Label
    now: Label


class Listed(NamedTuple, Generic[Part]):
    """A group's row, its labels, and the event or incident that it was written from, if any."""

    row: SheetRow | None
    was: Label
    now: Label
    written: Part | None = None


@dataclass
class Group(Generic[Member, Part]):
    """``listed`` has the rows of the groups that went into it, its own first."""

    label: Label
    members: list[Member] = field(default_factory=list)
    listed: list[Listed[Part]] = field(default_factory=list)

    @property
    def written(self) -> Part | None:
        """What its own row was written from."""
        return self.listed[0].written if self.listed else None

    @property
    def all_written(self) -> list[Part]:
        """What all its rows were written from, its own first."""
        return [each.written for each in self.listed if each.written]

    @property
    def earlier_edits(self) -> set[str]:
        return {name for each in self.all_written for name in each.edited}

    def changed(self, *names: str) -> list[SheetRow]:
        """The rows on which the user has changed any of these columns."""
        rows = (each.row for each in self.listed if each.row)
        return [row for row in rows if any(map(row.is_changed, names))]

    def typed(self, name: str) -> SheetRow | None:
        """The row whose change to a column counts, where merged rows disagree."""
        rows = self.changed(name)
        for row in rows[1:]:
            if row.text(name) != rows[0].text(name):
                row.pass_over(name, f"it is merged with row {rows[0].number}, whose value is kept")
        return rows[0] if rows else None

    def typed_flag(self, name: str) -> bool | None:
        """TRUE or FALSE where the user has changed it, and otherwise None."""
        row = self.typed(name)
        return row.read(name, yes_or_no) if row else None

    def vouched_date(self) -> Record:
        """A guessed date counts as typed once the user has made ``date_is_guess`` FALSE."""
        for row in self.changed("date_is_guess"):
            if row.read("date_is_guess", yes_or_no):
                row.pass_over("date_is_guess", "to show a doubt, give only the month or the year")
            elif row.written and row.text("date"):
                return {"date": row.read("date", typed_date), "date_from": None}
        return {}

    def notes(self) -> Record:
        """What is in the user's own columns. Notes on merged rows are joined."""
        columns: dict[str, list[Any]] = defaultdict(list)
        for each in self.listed:
            written = each.written.notes if each.written else {}
            for name, note in (each.row.notes() if each.row else written).items():
                if note not in columns[name]:
                    columns[name].append(note)
        return {
            name: notes[0] if len(notes) == 1 else "; ".join(map(str, notes))
            for name, notes in columns.items()
        }


def regrouped(
    members: Mapping[Member, Labels], listed: Sequence[Listed[Part]]
) -> tuple[list[Group[Member, Part]], list[Listed[Part]]]:
    """The groups as the user wants them, and the rows that are left without a member."""
    moves = _moves(members.values(), listed)
    with_row = {key(each.now) for each in listed}
    groups: dict[Label, Group[Member, Part]] = {}
    went_to: dict[Label, Counter[Label]] = defaultdict(Counter)
    for member, (was, now) in members.items():
        if key(now) == key(was):
            now = moves.get(key(was), now)
        elif key(now) not in with_row:  # Typed in as the group itself was given another label.
            now = moves.get(key(now)) or now
        if now:
            groups.setdefault(key(now), Group(now)).members.append(member)
            went_to[key(was)][key(now)] += 1
    unused = []
    for each in listed:
        home = _home(each, went_to[key(each.was)] if each.was else Counter(), groups)
        if home:
            home.listed.append(each)
        elif each.now:
            unused.append(each)
    for label, group in groups.items():
        group.listed.sort(key=lambda each: key(each.was) != label)
    return list(groups.values()), unused


def key(label: Label) -> Label:
    """The case of a name does not matter."""
    return label.casefold() if isinstance(label, str) else label


def _moves(members: Iterable[Labels], listed: Sequence[Listed[Part]]) -> dict[Label, Label]:
    """A new label on a group's row carries over to its members.

    It does not if the user gave that label to some of the members too, and to no other row: then
    the members' sheet already says what is meant, which may be a split.
    """
    retyped = {(key(was), key(now)) for was, now in members}
    uses = Counter(key(each.now) for each in listed)
    return {
        key(each.was): each.now
        for each in listed
        if each.was and key(each.now) != key(each.was)
        if not each.now or uses[key(each.now)] > 1 or (key(each.was), key(each.now)) not in retyped
    }


def _home(
    listed: Listed[Part], went_to: Counter[Label], groups: dict[Label, Group[Member, Part]]
) -> Group[Member, Part] | None:
    """A row stays with its label unless all its members have left, and then it follows most."""
    if not listed.now:
        return None
    if went_to and key(listed.now) not in went_to:
        return groups[went_to.most_common(1)[0][0]]
    return groups.get(key(listed.now))
