"""Which line breaks end a sentence, and which only wrap one."""

import re
from collections.abc import Iterator
from itertools import pairwise

_LINE = re.compile(r"\S(?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r|[\f\u2029]")
_FINISHED = re.compile(r"[.?!][\"'”’»)\]]{0,3}$")
_UNFINISHED = re.compile(r"(?:,|\b(?:a|an|the|of|and|or|to|by|with|from|said))$")
_BYLINE = re.compile(r"(?:By|BY) [A-Z][\w.'’-]*(?: (?:and|[A-Z][\w.,'’-]*)){1,8}$")
_OPENING = re.compile(r"[A-Z]{3}[^()]{0,40}\(\w+\) ?[-–—]|[•*] |(?:Photo|PHOTO|Caption|Image):")
_WIDEST_WRAP, _NARROWEST_WRAP = 132, 30


def line_cuts(text: str) -> Iterator[int]:
    """The starts of lines that begin afresh, as opposed to continuing a hard-wrapped line."""
    neighbours = []
    for upper, lower in pairwise(_LINE.finditer(text)):
        if _BLANK_LINE.search(text, upper.end(), lower.start()):
            yield lower.start()
        else:
            neighbours.append((upper[0], lower[0], lower.start()))
    width = _wrap_width([(line, following) for line, following, _ in neighbours])
    for line, following, start in neighbours:
        stands_apart = _is_byline(line, width) or _is_byline(following, width)
        continues = _runs_on(line, following) or width and _is_full(line, following, width)
        if stands_apart or _OPENING.match(following) or not continues:
            yield start


def _is_byline(line: str, width: int | None) -> bool:
    is_short = len(line) < 0.7 * (width or _WIDEST_WRAP)
    return is_short and not line.endswith(".") and bool(_BYLINE.match(line))


def _runs_on(line: str, following: str) -> bool:
    return following[0].islower() or bool(_UNFINISHED.search(line[-10:]))


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would have come near the margin, which may be ragged."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > 0.85 * width


def _wrap_width(neighbours: list[tuple[str, str]]) -> int | None:
    """The width to which the lines were wrapped, if they were."""
    unfinished = [pair for pair in neighbours if not _FINISHED.search(pair[0][-4:])]
    width = max((len(pair[0]) for pair in unfinished if _runs_on(*pair)), default=0)
    if not width:
        # Capitals give no sign of running on, but wrapping leaves most lines full and unfinished.
        width = max((len(line) for pair in neighbours for line in pair), default=0)
        if sum(_is_full(*pair, width) for pair in unfinished) <= max(1, len(neighbours) / 2):
            return None
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP else None
