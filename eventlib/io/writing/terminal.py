"""Results as plain text."""

import textwrap
from dataclasses import dataclass

from eventlib.errors import printable
from eventlib.io.records import Record
from eventlib.io.writing.story_view import Event, StoryView
from eventlib.io.writing.views import View, counted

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
        lines += ["", self._styled("Summary", _BOLD)] if view.extract else []
        for number, (sentence, cites) in enumerate(view.extract, 1):
            lines += self._item(f"{number}.", sentence, cites[0].label)
        for heading, in_view, folded in view.parts:
            lines += ["", self._styled(heading, _BOLD)]
            lines += [line for event in in_view for line in self._event(event)]
            if folded:
                more = f"and {counted(len(folded), 'more event')}, listed in a saved page or table"
                lines.append(_MARGIN + self._styled(more, _FAINT))
        return "\n".join(lines) + "\n"

    def remark(self, text: str) -> str:
        return self._styled(self._wrapped(text, margin=""), _FAINT) + "\n"

    def _event(self, event: Event) -> list[str]:
        date = event.date + f" ({event.dated_by})" * bool(event.date and event.dated_by)
        facts = [event.name, date or "undated", counted(event.sources, "source")]
        head = self._styled(self._wrapped(", ".join(filter(None, facts))), _COLOURS[0])
        sentence, cites = event.best
        return [f"{f'[{event.number}]':>5} {head}", *self._item("", sentence, cites[0].label)]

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


def extract_text(extract: Record) -> str:
    """The summary alone, a sentence a line."""
    documents = extract["documents"]
    sentences = (documents[index]["sentences"][position] for index, position in extract["extract"])
    return "".join(printable(sentence) + "\n" for sentence in sentences)
