"""Results as plain text."""

import textwrap
from dataclasses import dataclass

from eventlib.errors import printable
from eventlib.news.messages import counted
from eventlib.news.records import Record
from eventlib.news.write.citing import Marks
from eventlib.news.write.incident_view import IncidentView, TollView
from eventlib.news.write.story_view import EventView, StoryView
from eventlib.news.write.views import View

_COLOURS = (34, 31, 32, 33, 35, 36)
_BOLD, _FAINT = 1, 2
_MARGIN = " " * 6


@dataclass(frozen=True)
class Terminal:
    """The readable view."""

    width: int = 100
    colour: bool = False

    def article(self, view: View) -> str:
        lines = self._top(view)
        for line in view.lines:
            if line.event:
                colour = _COLOURS[(line.event - 1) % len(_COLOURS)]
                mark = self._styled(f"[{line.event}]".rjust(5), colour)
                name = f"({line.name}) " if line.name else ""
                lines.append(f"{mark} {self._wrapped(name + line.sentence)}")
            else:
                lines.append(self._styled(f"   -  {self._wrapped(line.sentence)}", _FAINT))
        return "\n".join(lines) + "\n"

    def extract(self, view: View) -> str:
        lines = self._top(view)
        for line in view.lines:
            lines += self._item(f"{line.number}.", line.sentence, line.note)
        return "\n".join(lines) + "\n"

    def story(self, view: StoryView) -> str:
        lines = self._top(view)
        if view.key_days:
            lines += self._heading("Key days")
            lines += [line for event in view.key_days for line in self._event(event)]
        if view.left_out_days:
            days = f"Heavily covered, but left out: {', '.join(view.left_out_days)}."
            lines.append(_MARGIN + self._styled(self._wrapped(days), _FAINT))
        if view.extract:
            lines += self._heading("Summary")
        for number, (sentence, cite, is_reworded) in enumerate(view.extract, 1):
            lines += self._item(f"{number}.", sentence, _after(cite.label, is_reworded))
        for part in view.parts:
            lines += self._heading(part.heading)
            lines += [line for event in part.in_view for line in self._event(event)]
            if part.folded:
                more = f"{part.folded_label}, listed in a saved table"
                lines.append(_MARGIN + self._styled(more, _FAINT))
        return "\n".join(lines) + "\n"

    def incident(self, view: IncidentView) -> str:
        guess = " (a guess)" if view.is_place_a_guess else ""
        heading = self._styled(printable(f"{view.id}: {view.heading}{guess}"), _BOLD)
        facts = [
            _toll("killed", view.killed),
            _toll("injured", view.injured),
            counted(view.sources, "source"),
            view.confidence,
            view.apart,
            *_marks(view.marks),
        ]
        lines = [heading, _MARGIN + self._wrapped(", ".join(filter(None, facts)))]
        lines += self._item("", view.sentence, "")
        if view.check:
            reasons = self._wrapped(f"Check: {'; '.join(view.check)}.")
            lines.append(_MARGIN + self._styled(reasons, _COLOURS[3]))
        return "\n".join(lines) + "\n"

    def remark(self, text: str) -> str:
        return self._styled(self._wrapped(text, margin=""), _FAINT) + "\n"

    def _heading(self, text: str) -> list[str]:
        return ["", self._styled(text, _BOLD)]

    def _event(self, event: EventView) -> list[str]:
        date, dated_by, _ = event.when
        if not event.number:
            head = ", ".join(filter(None, [date, "added by the editor", *_marks(event.marks)]))
            head = self._styled(self._wrapped(head), _COLOURS[0])
            return [_MARGIN + head, *self._item("", event.best.sentence, "")]
        facts = [
            event.name,
            f"{date} ({dated_by})" if dated_by else date,
            counted(event.sources, "source"),
            f"which differ ({'; '.join(event.differences)})" if event.differences else "",
            *_marks(event.marks),
        ]
        head = self._styled(self._wrapped(", ".join(filter(None, facts))), _COLOURS[0])
        sentence, cites = event.best
        told = event.reworded or f"{event.follows} {sentence}".lstrip()
        label = _after(cites[0].label, bool(event.reworded))
        return [f"{f'[{event.number}]':>5} {head}", *self._item("", told, label)]

    def _top(self, view: View | StoryView) -> list[str]:
        heading = self._styled(printable(view.heading), _BOLD)
        return [heading, self._styled(printable(view.summary), _FAINT)]

    def _item(self, mark: str, sentence: str, note: str) -> list[str]:
        notes = [_MARGIN + self._styled(self._wrapped(f"({note})"), _FAINT)] if note else []
        return [f"{mark:>5} {self._wrapped(sentence)}", *notes]

    def _styled(self, text: str, code: int) -> str:
        return f"\033[{code}m{text}\033[0m" if self.colour else text

    def _wrapped(self, text: str, margin: str = _MARGIN) -> str:
        width = max(self.width - len(margin), 20)
        return f"\n{margin}".join(textwrap.wrap(printable(text), width, break_on_hyphens=False))


def _after(label: str, is_reworded: bool) -> str:
    return f"reworded from {label}" if is_reworded else label


def _toll(harm: str, toll: TollView | None) -> str:
    if toll is None:
        return f"{harm} unknown"
    ends = " to ".join(end.text for end in toll.range)
    return f"{toll.best.text} {harm} ({ends})" if ends else f"{toll.best.text} {harm}"


def _marks(marks: Marks) -> list[str]:
    notes = [f"{name}: {note}" for name, note in marks.notes]
    return ["new" if marks.is_new else "", "edited" if marks.edits else "", *notes]


def extract_text(extract: Record) -> str:
    """The summary alone, a sentence a line."""
    documents = extract["documents"]
    sentences = (documents[index]["sentences"][position] for index, position in extract["extract"])
    return "".join(printable(sentence) + "\n" for sentence in sentences)
