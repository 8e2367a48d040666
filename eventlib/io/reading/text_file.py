"""A file of text in any of the encodings that people save in, read a line at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from eventlib.errors import InputError
from eventlib.io.records import MAX_LINE_CHARACTERS

_SAMPLE_BYTES = 1 << 22
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class TextFile:
    """``name`` is what messages call the file."""

    path: Path
    name: str
    stated_encoding: str | None = None

    @cached_property
    def encoding(self) -> str:
        if self.stated_encoding:
            return self.stated_encoding
        from bs4 import UnicodeDammit

        with self.path.open("rb") as file:
            sample = bytearray(file.read(_SAMPLE_BYTES))
            while not sample[-2:].isascii() and (more := file.read(2)):
                sample += more  # A sample must not end inside a character.
        candidates = ["utf-8", "windows-1252", "latin-1"]
        return UnicodeDammit(bytes(sample), user_encodings=candidates).original_encoding or "utf-8"

    def lines(self) -> Iterator[str]:
        """Each line, ending in a bare line feed. One beyond the limit is cut short there."""
        with self.path.open(encoding=self.encoding, errors="surrogateescape") as file:
            try:
                while line := file.readline(MAX_LINE_CHARACTERS + 1):
                    yield line.lstrip("\ufeff")
                    while line and not line.endswith("\n"):
                        line = file.readline(MAX_LINE_CHARACTERS)
            except UnicodeError as error:
                raise InputError(f"{self.name}: {self._not_text}") from error

    def complaint(self, line: str) -> str | None:
        """What is wrong with a line, if anything is."""
        if len(line) > MAX_LINE_CHARACTERS:
            return f"the line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
        if "\0" in line:
            return "the line holds a NUL byte; if the file is UTF-16, pass --encoding utf-16-le"
        return self._not_text if _UNDECODED.search(line) else None

    def sound_lines(self) -> Iterator[str]:
        for number, line in enumerate(self.lines(), 1):
            if complaint := self.complaint(line):
                raise InputError(f"{self.name}, line {number}: {complaint}")
            yield line

    def read(self, limit: int) -> str:
        lines, size = [], 0
        for line in self.sound_lines():
            lines.append(line)
            if (size := size + len(line)) > limit:
                raise InputError(f"{self.name}: longer than the limit of {limit:,} characters")
        return "".join(lines)

    @property
    def _not_text(self) -> str:
        return (
            f"this is not {self.encoding} text: save the file as UTF-8, or name its encoding, "
            "as in --encoding windows-1252"
        )
