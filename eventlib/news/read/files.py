"""A file's bytes and its lines of text, whether or not it is packed."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from eventlib.errors import InputError

MAX_LINE_CHARACTERS = 10_000_000
MAX_FILE_CHARACTERS = 200_000_000
MAX_UNPACKED_BYTES = 100_000_000
"""Past this, a file may grow only so many times. A .gz streams, so it is allowed more."""
_GZIP_GROWTH, _ZIP_GROWTH = 400, 50
_UNDECODED = re.compile("[\udc80-\udcff]")


def decoded(data: bytes, declared: str = "utf-8") -> str:
    """The text in UTF-8 if it can be, or else in the encoding declared, or else in Windows-1252."""
    if data.isascii():
        return data.decode()
    from bs4 import UnicodeDammit

    # Latin-1 takes any bytes, so that nothing is left to guesswork, which garbles short texts.
    encodings = ["utf-8", declared, "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def unpacked(path: Path) -> Path:
    """The path less any ".gz"."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


@dataclass(frozen=True)
class File:
    """``name`` is what messages call the file, and ``stem`` stands in for ids that it lacks."""

    path: Path
    name: str
    stem: str
    encoding: str | None = None
    may_hold_nul: bool = False
    declared_encoding: str = "utf-8"

    @cached_property
    def suffix(self) -> str:
        return unpacked(self.path).suffix.lower()

    def open(self) -> Any:
        return gzip.open(self.path) if self._is_gzip else self.path.open("rb")

    @cached_property
    def start(self) -> bytes:
        return self.opening(8)

    @cached_property
    def stated_encoding(self) -> str | None:
        """The encoding that the user gave, or that a byte-order mark shows."""
        from bs4.dammit import EncodingDetector

        return self.encoding or EncodingDetector.strip_byte_order_mark(self.start)[1]

    def opening(self, size: int = 16_384) -> bytes:
        """Empty if the file cannot be opened: it becomes a bad record when its turn comes."""
        if not os.access(self.path, os.R_OK):
            return b""
        with self.open() as file:
            return file.read(size)

    def read_bytes(self, limit: int = MAX_FILE_CHARACTERS) -> bytes:
        with self.open() as file:
            if file.seek(0, io.SEEK_END) > limit:
                raise InputError(f"{self.name}: longer than the limit of {limit:,} bytes")
            file.seek(0)
            return file.read()

    def lines(self, limit: int = MAX_LINE_CHARACTERS) -> Iterator[tuple[str, str | None]]:
        """Each line, ending in a bare line feed, with what is wrong with it, if anything is."""
        known = self.stated_encoding
        not_text = f"this is not {known} text: save it as UTF-8, or give --encoding its encoding"
        with io.TextIOWrapper(self.open(), known or "utf-8", "surrogateescape") as file:
            try:
                while line := file.readline(limit + 1):
                    if len(line) > limit:
                        yield "", f"the line is longer than the limit of {limit:,} characters"
                        while line and not line.endswith("\n"):
                            line = file.readline(limit)
                    elif "\0" in line and not self.may_hold_nul:
                        yield "", "the line holds a NUL byte; if this is text, save it as UTF-8"
                    elif line.isascii() or not _UNDECODED.search(line):
                        yield line.lstrip("\ufeff"), None
                    elif known:
                        yield line, not_text
                    else:
                        raw = line.encode("utf-8", "surrogateescape")
                        yield decoded(raw, self.declared_encoding), None
            except UnicodeError as error:
                raise InputError(f"{self.name}: {not_text}") from error

    def sound_lines(self, limit: int = MAX_LINE_CHARACTERS) -> Iterator[str]:
        for number, (line, complaint) in enumerate(self.lines(limit), 1):
            if complaint:
                raise InputError(f"{self.name}, line {number}: {complaint}")
            yield line

    def read(self, limit: int = MAX_FILE_CHARACTERS) -> str:
        text = io.StringIO()
        for line in self.sound_lines(limit):
            text.write(line)
            if text.tell() > limit:
                raise InputError(f"{self.name}: longer than the limit of {limit:,} characters")
        return text.getvalue()

    @contextmanager
    def package(self, what: str) -> Iterator[Any]:
        """An Office file, to give to a library. Whatever that then raises means damage."""
        try:
            with self.open() as file:
                with zipfile.ZipFile(file) as archive:
                    size = sum(part.file_size for part in archive.infolist())
                self._check_size(size, _ZIP_GROWTH)
                yield file
        except (InputError, ImportError, MemoryError):
            raise
        except Exception as error:
            raise InputError(f"{self.name}: not {what}, or a damaged one ({error})") from error

    @cached_property
    def _is_gzip(self) -> bool:
        """One quick pass finds damage or excess before any record is worked on."""
        with self.path.open("rb") as file:
            if file.read(2) != b"\x1f\x8b":
                return False
        try:
            with gzip.open(self.path) as packed:
                while packed.read(1 << 20):
                    self._check_size(packed.tell(), _GZIP_GROWTH)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name}: the gzip file is damaged ({error})") from error
        return True

    def _check_size(self, size: int, growth: int) -> None:
        if size > max(MAX_UNPACKED_BYTES, growth * self.path.stat().st_size):
            raise InputError(
                f"{self.name}: it unpacks to more than the limit, which is "
                f"{MAX_UNPACKED_BYTES / 1e6:g} MB or, if that is more, {growth} times its own size"
            )
