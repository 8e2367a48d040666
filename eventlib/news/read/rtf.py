"""The text that an RTF document shows."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace

from eventlib.errors import InputError
from eventlib.news.read.files import File

_TOKEN = re.compile(r"(?:\\\*\s*)?\\([a-zA-Z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_NOTHING = "{}"  # Unlike an empty string, it ends the control word before it.
# Left alone, striprtf would join cells with bars, print links' addresses, and drop text boxes.
_REWRITTEN = {
    **dict.fromkeys(["cell", "nestcell", "shptxt"], r"\par "),
    **dict.fromkeys(["field", "shp", "shpinst"], _NOTHING),
    "page": "{\f}",
    "column": "{ }",
}


def rtf_text(file: File) -> tuple[str, bool]:
    """The paragraphs, with an empty line after each, and whether the document has a table."""
    from striprtf.striprtf import rtf_to_text, specialchars

    code_page = _code_page(file)
    code = replace(file, may_hold_nul=True, declared_encoding=code_page).read()
    try:
        text = rtf_to_text("".join(_shown_code(code, {"u", *specialchars})), code_page)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError(f"{file.name}: unreadable RTF ({error}); save it as .docx") from error
    return re.sub("[\0\xad]", "", text).replace("\n", "\n\n"), bool(re.search(r"\\cell\b", code))


def _code_page(file: File) -> str:
    """The encoding of text whose font names none. striprtf settles that before it has read this."""
    declared = re.search(rb"\\ansicpg(\d+)", file.opening())
    try:
        return codecs.lookup(f"cp{int(declared[1]) if declared else 1252}").name
    except LookupError:
        return "cp1252"


def _shown_code(code: str, printing: set[str]) -> Iterator[str]:
    """The code less its hidden and deleted text. ``printing`` words stand for characters."""
    groups: list[set[str]] = [set()]  # For each open group, which of \v and \deleted are in force.
    for token in _TOKEN.finditer(code):
        piece, word, argument = token[0], token[1], token[2]
        if piece == "{":
            groups.append(groups[-1])
        elif piece == "}":
            groups.pop()
            groups = groups or [set()]
        elif word == "plain":
            groups[-1] = set()
        elif word in ("v", "deleted"):
            groups[-1] = groups[-1] - {word} if argument == "0" else groups[-1] | {word}
        elif groups[-1] and (word is None or word in printing):
            piece = _NOTHING
        yield _REWRITTEN.get(word, piece)
