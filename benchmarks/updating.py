"""Compare ten updates of `story` with one run over everything.

    python benchmarks/updating.py [ARCHIVE...]

An archive is one of Timeline17's, as `timelines.py` describes them. By default, the two smallest in
EVENTLIB_DATA/timeline17 are taken, if they are there.
No topic is given, so the articles must also find their stories.
"""

import gzip
import json
import logging
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from math import comb
from pathlib import Path

import numpy as np
from report import write_results

import eventlib
from eventlib.news.records import Record

UPDATES = 10
SMALLEST = ("H1N1_guardian", "H1N1_reuters")
Batches = list[list[Record]]


def last_days(articles: list[Record]) -> Batches:
    """Everything before the last ten days of publication, and then each of those days."""
    days = [list(its) for _, its in groupby(articles, lambda article: article["date"])]
    return [[article for day in days[:-UPDATES] for article in day], *days[-UPDATES:]]


def equal_parts(articles: list[Record]) -> Batches:
    """The harder case, in which nine articles in ten arrive in an update."""
    return [list(part) for part in np.array_split(np.array(articles), UPDATES + 1)]


def told(batches: Batches, options: Record) -> list[Record]:
    stories: list[Record] = []
    for batch in batches:
        stories = list(eventlib.story([*stories, *batch], **options))
    return stories


def story_of_articles(stories: list[Record]) -> dict[Hashable, Hashable]:
    return {each["id"]: story["id"] for story in stories for each in story["documents"]}


def event_of_sentences(stories: list[Record]) -> dict[Hashable, tuple[str, int, str | None]]:
    return {
        (story["documents"][index]["id"], at): (story["id"], place, event["date"])
        for story in stories
        for place, event in enumerate(story["events"])
        for index, at in event["mentions"]
    }


def pair_f1(one: Mapping[Hashable, Hashable], other: Mapping[Hashable, Hashable]) -> float:
    def pairs(labels: Iterable[Hashable]) -> int:
        return sum(comb(size, 2) for size in Counter(labels).values())

    shared = pairs((one[item], other[item]) for item in one.keys() & other.keys())
    return 2 * shared / (pairs(one.values()) + pairs(other.values()))


def key_days(stories: list[Record]) -> set[str]:
    largest = max(stories, key=lambda story: len(story["documents"]))
    return {largest["events"][place]["date"] for place in largest["key_events"]}


def set_f1(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


def agreement(stories: list[Record], whole: list[Record]) -> dict[str, float]:
    events, whole_events = event_of_sentences(stories), event_of_sentences(whole)
    both = events.keys() & whole_events.keys()
    return {
        "stories, pair F1": pair_f1(story_of_articles(stories), story_of_articles(whole)),
        "events, pair F1": pair_f1(events, whole_events),
        "sentences with the same date": sum(events[s][2] == whole_events[s][2] for s in both)
        / len(both),
        "key days, F1": set_f1(key_days(stories), key_days(whole)),
    }


def measures(folder: Path) -> dict[str, float]:
    with gzip.open(folder / "articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        articles = sorted(map(json.loads, lines), key=lambda article: article["date"])
    editors = set(json.loads((folder / "timeline.json").read_text(encoding="utf-8")))
    options = {"days": len(editors)}
    whole = told([articles], options)
    found = {"one run: key days against the editors', F1": set_f1(key_days(whole), editors)}
    for name, batches in (
        ("the last ten days", last_days(articles)),
        ("ten equal batches", equal_parts(articles)),
    ):
        stories = told(batches, options)
        found |= {f"{name}: {what}": value for what, value in agreement(stories, whole).items()}
        found[f"{name}: key days against the editors', F1"] = set_f1(key_days(stories), editors)
    apart = [
        story | {"id": f"{number}-{story['id']}"}
        for number, batch in enumerate(equal_parts(articles))
        for story in told([batch], options)
    ]
    events = event_of_sentences(apart), event_of_sentences(whole)
    return found | {"each batch told alone: events, pair F1": pair_f1(*events)}


def main(named: Sequence[str]) -> None:
    data = Path(os.environ.get("EVENTLIB_DATA", "data"), "timeline17")
    if not named and not data.is_dir():
        print(f"updating: skipped, since {data} is not there")
        return
    folders = [Path(name) for name in named] or [data / name for name in SMALLEST]
    logging.getLogger("eventlib").setLevel(logging.ERROR)
    values = defaultdict(list)
    for folder in folders:
        for measure, value in measures(folder).items():
            values[measure].append(value)
    write_results("updating", [(name, np.array(each), "") for name, each in values.items()])


if __name__ == "__main__":
    main(sys.argv[1:])
