"""EventStoryLine: ECB+ articles in which people tied events to the days on which they happened."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from eventlib.corpora.ecbplus import body_lines, numbered_lines
from eventlib.documents import Article, Pick


@dataclass(frozen=True)
class DatedStory:
    """A story's articles, and the days of the events in each sentence that has one."""

    topic: str
    articles: tuple[Article, ...]
    days: dict[Pick, frozenset[datetime.date]]


def read_storyline(folder: Path) -> list[DatedStory]:
    """An event's day is the source of a CONTAINS link to it. Headlines and date lines are cut."""
    stories = []
    paths = sorted((folder / "annotated_data" / "v1.0").glob("*/*.xml.xml"))
    for topic, members in groupby(paths, key=lambda path: path.parent.name):
        articles, days = [], dict[Pick, frozenset[datetime.date]]()
        for document, path in enumerate(members):
            root = ElementTree.parse(path).getroot()
            lines = numbered_lines(root)
            body, gold = body_lines(lines), _days_by_line(root)
            stated = (_day(mark) for mark in root.iterfind("Markables/*[@DCT='TRUE']"))
            name, date = path.name.split(".")[0], next(filter(None, stated), None)
            articles.append(Article(name, tuple(body.values()), date=date, topic=topic))
            days |= {
                (document, sentence): frozenset(gold[line])
                for sentence, line in enumerate(body)
                if line in gold
            }
        stories.append(DatedStory(topic, tuple(articles), days))
    return stories


def _day(mark: Element) -> datetime.date | None:
    try:
        return datetime.datetime.strptime(mark.get("value", "")[:10], "%Y-%m-%d").date()
    except ValueError:
        return None


def _days_by_line(root: Element) -> dict[int, set[datetime.date]]:
    line_of = {token.get("t_id"): int(token.attrib["sentence"]) for token in root.iter("token")}
    marks = {mark.get("m_id"): mark for mark in root.iterfind("Markables/*")}
    days = defaultdict(set)
    for link in root.iterfind("Relations/TLINK[@relType='CONTAINS']"):
        source, target = link.find("source"), link.find("target")
        if source is None or target is None:
            continue
        time, event = marks[source.get("m_id")], marks[target.get("m_id")]
        if "ACTION" in event.tag and (day := _day(time)):
            for anchor in event.iter("token_anchor"):
                days[line_of[anchor.get("t_id")]].add(day)
    return days
