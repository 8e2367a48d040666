"""DUC 2002's model extracts, for those who hold NIST's files.

Written from a description of the format and tested on imitations: it has not met the real files.
"""

import datetime
import html
import re
import warnings
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from eventlib.documents import Article, Extract, Pick
from eventlib.errors import InputError

LENGTHS = (200, 400)
MISPRINTED_IDS = {"AP890729-0155": "AP880729-0155", "SJMN91-06048": "SJMN91-06165048"}

# For each source: where its date is written, if not in the document's id, and in what form.
_DATES = {
    "AP": (None, "%y%m%d"),
    "WSJ": (None, "%y%m%d"),
    "LA": (None, "%m%d%y"),
    "FT": ("DATE", "%y%m%d"),
    "SJMN": ("PUBDATE", "%y%m%d"),
    "FBIS": ("DATE1", "%d %B %Y"),
}
_DATE = re.compile(r"\d{6}|\d\d? [A-Za-z]+ \d{4}")
# One closing tag is misprinted as <s>.
_SENTENCE = re.compile(r"<s\s([^>]*)>(.*?)</?s>", re.DOTALL)
_LEAD = re.compile(r"<(LP|LEADPARA)>.*?</\1>", re.DOTALL)

Key = tuple[str, str]
"""A sentence as DUC names it: its docid and its num."""


def read_duc(folder: Path, *, seed: int) -> dict[str, list[Extract]]:
    """duc-200 and duc-400: for each topic, one of its extracts that lie wholly in article bodies.

    ``folder`` holds ``docs.with.sentence.breaks`` and ``extracts_abstracts``, at any depth.
    """
    sources = _files_by_topic(folder, "docs.with.sentence.breaks/*/*.S")
    models = _files_by_topic(folder, "extracts_abstracts/*/[24]00e")
    sets: dict[str, list[Extract]] = {f"duc-{length}": [] for length in LENGTHS}
    for topic, paths in models.items():
        documents, places = _read_topic(topic, sources.get(topic, []))
        for length in LENGTHS:
            found = [(path, _picks(path, places)) for path in paths if path.name == f"{length}e"]
            usable = [(path, picks) for path, picks in found if picks]
            if usable:
                random = np.random.default_rng([seed, zlib.crc32(topic.encode()), length])
                path, picks = usable[random.integers(len(usable))]
                name = f"duc-{length}-{path.parent.name}"
                sets[f"duc-{length}"].append(Extract(name, documents, picks, topic))
    return sets


def _files_by_topic(folder: Path, pattern: str) -> dict[str, list[Path]]:
    """A folder such as d118i or d118if belongs to topic d118."""
    files = defaultdict(list)
    for path in sorted(folder.rglob(pattern)):
        files[path.parent.name[:4]].append(path)
    if not files:
        raise InputError(f"{folder} holds no file like {pattern}")
    return files


def _read_topic(
    topic: str, paths: Sequence[Path]
) -> tuple[tuple[Article, ...], dict[Key, Pick | None]]:
    """The articles' bodies, and each tagged sentence's place in them, None if it is outside."""
    documents: list[Article] = []
    places: dict[Key, Pick | None] = {}
    for path in paths:
        markup = path.read_text(encoding="latin-1")
        text = " ".join(_fields("TEXT", _LEAD.sub("", markup)))
        body = {number: sentence for (_, number), sentence in _sentences(text, path)}
        places |= {(path.stem, number): None for (_, number), _ in _sentences(markup, path)}
        places |= {(path.stem, number): (len(documents), i) for i, number in enumerate(body)}
        date = _date(path, markup)
        documents.append(Article(path.stem, tuple(body.values()), date=date, topic=topic))
    return tuple(documents), places


def _picks(path: Path, places: dict[Key, Pick | None]) -> tuple[Pick, ...]:
    """An extract's sentences in its own order; none at all if any is outside a body."""
    keys = [key for key, _ in _sentences(path.read_text(encoding="latin-1"), path)]
    for document, number in keys:
        if (document, number) not in places:
            raise InputError(f"{path} names sentence {number} of {document}, which was not found")
    picks = tuple(pick for key in keys if (pick := places[key]))
    return picks if len(picks) == len(keys) else ()


def _sentences(markup: str, path: Path) -> Iterator[tuple[Key, str]]:
    for tag, content in _SENTENCE.findall(markup):
        attributes = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        if not {"docid", "num"} <= attributes.keys():
            raise InputError(f"{path} has a sentence without docid or num: <s {tag}>")
        document = "".join(attributes["docid"].split())  # two hold a line break
        yield (MISPRINTED_IDS.get(document, document), attributes["num"]), _plain(content)


def _fields(name: str, markup: str) -> list[str]:
    return re.findall(rf"<{name}>(.*?)</{name}>", markup, re.DOTALL)


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def _date(path: Path, markup: str) -> datetime.date | None:
    source = re.sub(r"[^A-Z].*", "", path.stem)
    field, form = _DATES.get(source, (None, ""))
    written = _DATE.search(_plain(" ".join(_fields(field, markup))) if field else path.stem)
    try:
        return datetime.datetime.strptime(written.group() if written else "?", form).date()
    except ValueError:
        warnings.warn(f"{path} has no readable date, and is taken as undated", stacklevel=2)
        return None
