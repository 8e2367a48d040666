"""Hold results on disk, for a format whose top depends on the last of them."""

import json
import tempfile
from collections.abc import Iterator
from typing import Any, Self


class Spool:
    """A list of JSON values that takes no memory."""

    def __enter__(self) -> Self:
        self._file = tempfile.TemporaryFile("w+", encoding="ascii")
        self._length = 0
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def append(self, value: Any) -> None:
        print(json.dumps(value), file=self._file)
        self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return map(json.loads, self._file)
