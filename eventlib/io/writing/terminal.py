"""Results as plain text."""

import re
import textwrap

from eventlib.io.records import Record
from eventlib.io.writing.views import View

_COLOURS = (34, 31, 32, 33, 35, 36)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARGIN = " " * 6


def readable(view: View, *, width: int = 100, colour: bool = False) -> str:
    def styled(text: str, code: int) -> str:
        return f"\033[{code}m{text}\033[0m" if colour else text

    def wrapped(text: str) -> str:
        lines = textwrap.wrap(
            printable(text), max(width - len(_MARGIN), 20), break_on_hyphens=False
        )
        return f"\n{_MARGIN}".join(lines)

    lines = [styled(printable(view.heading), 1), styled(printable(view.summary), 2)]
    for number, sentence, note in view.lines:
        if not view.is_article:
            lines.append(f"{number:>4}. {wrapped(sentence)}")
            lines += [_MARGIN + styled(wrapped(f"({note})"), 2)] if note else []
        elif number:
            mark = styled(f"[{number}]".rjust(5), _COLOURS[(number - 1) % len(_COLOURS)])
            lines.append(f"{mark} {wrapped(sentence)}")
        else:
            lines.append(styled(f"   -  {wrapped(sentence)}", 2))
    return "\n".join(lines) + "\n"


def extract_text(extract: Record) -> str:
    """The summary alone, a sentence a line."""
    documents = extract["documents"]
    sentences = (documents[index]["sentences"][position] for index, position in extract["extract"])
    return "".join(" ".join(sentence.split()) + "\n" for sentence in sentences)


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would take for a command."""
    return _CONTROL.sub("\ufffd", " ".join(text.split()))
