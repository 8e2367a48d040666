"""The sets of articles whose sentences are labelled, each of which is read as one story."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.fetch import fetch_source
from eventlib.corpora.sources import data_folder
from eventlib.documents import Article
from eventlib.news.read.validation import parse_article

FEWEST_REPORTS = 6


class Archive(NamedTuple):
    """Archives of several outlets may tell one ``story``, and are then held out together."""

    name: str
    story: str
    articles: list[Article]


def read_timeline17(folder: Path) -> Iterator[Archive]:
    for path in sorted(folder.glob("*/articles.jsonl.gz")):
        yield _archive(path.parent.name, _lines(path))


def read_archives(timeline17: Path | None = None) -> Iterator[Archive]:
    """Timeline17 and the shootings are not fetched. They are read if the data folder has them."""
    yield from read_timeline17(timeline17 or data_folder() / "timeline17")
    for path in sorted(fetch_source("conflict").glob("dataset/t17/Syria*/articles.json")):
        originals = json.loads(path.read_bytes())
        records = [{"id": str(r["uid"]), "date": r["dct"], "text": r["text"]} for r in originals]
        yield _archive(path.parent.name, records)
    for articles in read_stories(fetch_source("ecbplus")):
        if any(article.date for article in articles):
            name = f"ecbplus-{articles[0].topic}"
            yield Archive(name, name, articles)
    shootings = defaultdict(list)
    for path in data_folder().glob("incidents/gva.jsonl.gz"):
        for record in _lines(path):
            shootings[record["incident"]].append(record)
    for incident, records in sorted(shootings.items()):
        if len(records) >= FEWEST_REPORTS:
            yield _archive(incident, records)


def _lines(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _archive(name: str, records: list[dict[str, Any]]) -> Archive:
    fields = ("id", "date", "source", "title", "text")
    given = [{field: each[field] for field in fields if field in each} for each in records]
    return Archive(name, name.partition("_")[0], [parse_article(record) for record in given])
