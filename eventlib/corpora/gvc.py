"""The Gun Violence Corpus: reports of shootings in which people marked sub-events."""

import csv
import datetime
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from eventlib.corpora.mentions import sentence_events
from eventlib.documents import Article

LINE_BREAK = "//n"


def read_gvc(folder: Path) -> list[Article]:
    """One event is one coreference chain (a firing, a hit, a death); the topic is the incident."""
    parts = (folder / "GVC-prep" / "output_data" / part for part in ("val", "test"))
    return [article for part in parts for article in _read_part(part)]


def _read_part(folder: Path) -> Iterator[Article]:
    tokens: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    with open(folder / "conll.csv", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["token"].strip() not in ("", LINE_BREAK):
                tokens[row["topic/subtopic_name/doc"]][int(row["sent_id"])].append(row["token"])

    mentions = defaultdict(list)
    for mention in json.loads((folder / "event_mentions.json").read_text(encoding="utf-8")):
        if mention["description"] != "0":
            place = mention["sent_id"], mention["tokens_number"][0]
            mentions[mention["conll_doc_key"]].append((*place, mention["coref_chain"]))

    for key, sentences in tokens.items():
        _, incident, name = key.split("/")
        date = datetime.date.fromisoformat(sentences.pop(0)[0])
        index_of = {number: index for index, number in enumerate(sentences)}
        events, extra_events = sentence_events(
            len(sentences),
            ((index_of[number], chain) for number, _, chain in sorted(mentions[key])),
        )
        yield Article(
            id=f"gvc-{name}",
            sentences=tuple(" ".join(sentence) for sentence in sentences.values()),
            events=events,
            extra_events=extra_events,
            date=date,
            topic=incident,
        )
