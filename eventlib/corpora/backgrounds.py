"""Backgrounds: long stories told as dated updates, with a summary of the days before each.

The archive is read in memory and never unpacked, so no name in it can reach the file system.
"""

import csv
import datetime
import io
import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from eventlib.corpora.alignment import align, is_multi_document
from eventlib.documents import Article, Extract
from eventlib.text.sentences import sentence_spans

ARCHIVE = "data/events.tar.gz"
SET = "backgrounds"
STRIDE = 10  # neighbouring backgrounds nearly repeat each other


class Day(NamedTuple):
    """What happened on a day, and its writer's summary of all the days before."""

    update: Article
    background: str


def read_backgrounds(folder: Path) -> dict[str, list[Extract]]:
    """Every tenth background, as an extract of the updates before it. Each update is an article."""
    extracts = []
    for days in read_timelines(folder):
        for number in range(STRIDE, len(days), STRIDE):
            update, background = days[number]
            documents = tuple(day.update for day in days[:number] if day.update.sentences)
            picks = tuple(align(_sentences(background), documents))
            if is_multi_document(picks, fewest_articles=3):
                extracts.append(Extract(f"{SET}-{update.id}", documents, picks, update.topic))
    return {SET: extracts}


def read_timelines(folder: Path) -> list[list[Day]]:
    """Each writer's days on each story. The story is the topic of its updates."""
    timelines = {}
    with tarfile.open(folder / ARCHIVE, "r:gz") as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            is_timeline = member.isfile() and path.match("events/*/annotator*.tsv")
            if is_timeline and (file := archive.extractfile(member)):
                table = file.read().decode("utf-8")
                timelines[path] = list(_days(table, story=path.parent.name, writer=path.stem))
    return [timelines[path] for path in sorted(timelines)]


def _days(table: str, *, story: str, writer: str) -> Iterator[Day]:
    for number, row in enumerate(csv.DictReader(io.StringIO(table, newline=""), delimiter="\t")):
        date = datetime.date.fromisoformat(row["Date"].strip("[] "))
        name = f"{story}-{writer}-{number}"
        update = Article(name, _sentences(row["Update"]), date=date, topic=story)
        yield Day(update, row["Background"])


def _sentences(field: str) -> tuple[str, ...]:
    text = " ".join(field.replace("\\n", " ").split())  # some line breaks are spelt out
    return tuple(text[start:end] for start, end in sentence_spans(text))
