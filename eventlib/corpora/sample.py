"""The bundled sample: fictional news, model-written and model-labelled.

It serves walk-throughs, tests and offline runs, and is never evidence for a verdict.
"""

import datetime
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eventlib.documents import Article, Extract

FOLDER = Path(__file__).parents[1] / "data" / "sample"


def _records(kind: str) -> Iterator[dict[str, Any]]:
    for path in sorted((FOLDER / kind).glob("*.jsonl")):
        yield from map(json.loads, path.read_text(encoding="utf-8").splitlines())


def sample_articles() -> list[Article]:
    """The bundled articles, which are model-written and model-labelled."""
    return [
        Article(
            id=record["id"],
            sentences=tuple(record["sentences"]),
            events=tuple(record["events"]),
            extra_events=tuple(map(tuple, record["extra_events"])),
            date=datetime.date.fromisoformat(record["date"]),
            source=record["source"],
            topic=record["topic"],
            fields={"provenance": record["provenance"]},
        )
        for record in _records("articles")
    ]


def sample_extracts() -> list[Extract]:
    """The bundled extracts of those articles, which a model chose and ordered."""
    articles = sample_articles()
    return [
        Extract(
            id=record["id"],
            documents=tuple(article for article in articles if article.topic == record["topic"]),
            picks=tuple(map(tuple, record["extract"])),
            topic=record["topic"],
            fields={"provenance": record["provenance"]},
        )
        for record in _records("extracts")
    ]


def second_labelling() -> dict[str, tuple[int, ...]]:
    """Each article's events as labelled by a second model run, which never saw the first's."""
    return {record["id"]: tuple(record["events"]) for record in _records("second_labelling")}
