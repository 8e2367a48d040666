"""CASIE: cybersecurity news in which people marked event mentions and grouped them in hoppers."""

import datetime
import json
import re
from bisect import bisect_right
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from eventlib.corpora.mentions import sentence_events
from eventlib.documents import Article
from eventlib.text.sentences import sentence_spans

ATTACK_SUBTYPES = {"Databreach", "Phishing", "Ransom"}


def read_casie(folder: Path) -> list[Article]:
    """The articles that are mainly about attacks, each text once. One hopper is one event."""
    by_text: dict[str, Article] = {}
    for path in sorted(folder.glob("data/annotation/*.json")):
        record = json.loads(path.read_text(encoding="utf-8"))
        hoppers = [hopper["events"] for hopper in record.get("cyberevent", {}).get("hopper", [])]
        subtypes = Counter(mention["subtype"] for hopper in hoppers for mention in hopper)
        if subtypes and subtypes.most_common(1)[0][0] in ATTACK_SUBTYPES:
            by_text.setdefault(record["content"], _article(path.stem, record, hoppers))
    return list(by_text.values())


def _article(name: str, record: dict[str, Any], hoppers: list[list[dict[str, Any]]]) -> Article:
    # Blanking the stray tag, where deleting it would shift the offsets.
    text = record["content"].replace("</text>", " " * len("</text>"))
    spans = sentence_spans(text)
    starts = [start for start, _ in spans]
    offsets = sorted(
        (_snap(text, mention["nugget"]), number)
        for number, hopper in enumerate(hoppers)
        for mention in hopper
        if mention["type"] == "Attack"
    )
    events, extra_events = sentence_events(
        len(spans), ((max(bisect_right(starts, at) - 1, 0), hopper) for at, hopper in offsets)
    )
    date = re.fullmatch(r"(\d{4})_(\d\d)_(\d\d)", record["info"].get("date", ""))
    return Article(
        id=f"casie-{name}",
        sentences=tuple(text[start:end] for start, end in spans),
        events=events,
        extra_events=extra_events,
        date=datetime.date(*map(int, date.groups())) if date else None,
        source=(urlsplit(record["info"]["link"]).hostname or "").removeprefix("www.") or None,
    )


def _snap(text: str, nugget: dict[str, Any]) -> int:
    """Some offsets miss by a few characters: take the nearest place that holds the words."""
    stated = nugget["startOffset"]
    found = (match.start() for match in re.finditer(re.escape(nugget["text"]), text))
    return min(found, key=lambda start: abs(start - stated), default=stated)
