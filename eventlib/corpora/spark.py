"""SPARK: human summaries of news articles, whose spans people aligned to the sources."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from eventlib.corpora.alignment import align, is_multi_document
from eventlib.documents import Article, Extract, Pick
from eventlib.text.sentences import sentence_spans

Row = dict[str, str]

# For each set, the column that names a unit of the summary and the column that holds its text.
UNITS = {
    "spark-200": ("scuSentCharIdx", "scuSentence"),
    "spark-400": ("cluster_idx", "summarySpanText"),
}


@dataclass(frozen=True)
class AlignedStory:
    """A story's articles, and the propositions of its summary that each sentence tells, if any."""

    topic: str
    articles: tuple[Article, ...]
    propositions: dict[Pick, set[str]]


def read_spark(folder: Path, *, by_rule: bool = False) -> dict[str, list[Extract]]:
    """One source sentence for each summary sentence (spark-200) or proposition (spark-400).

    With ``by_rule``, the TF-IDF rule that builds the ECB+ cases takes the place of the human
    alignments. Ids stay the same, but either way keeps only its own multi-document cases.
    """
    sets: dict[str, list[Extract]] = {name: [] for name in UNITS}
    for topic, documents, rows in _topics(folder):
        for name, (unit_column, text_column) in UNITS.items():
            units = _units(rows, unit_column)
            if by_rule:
                guide = [unit[0][text_column].replace("<SPAN_SEP>", " ") for unit in units]
                picks = align(guide, documents)
            else:
                picks = list(dict.fromkeys(_best_cover(unit, documents) for unit in units))
            if is_multi_document(picks, fewest_articles=2):
                sets[name].append(Extract(f"{name}-{topic}", documents, tuple(picks), topic))
    return sets


def read_propositions(folder: Path) -> list[AlignedStory]:
    """Each topic, with the propositions whose aligned spans each sentence overlaps."""
    stories = []
    for topic, documents, rows in _topics(folder):
        told = defaultdict(set)
        for row in rows:
            document = int(row["documentFile"].removesuffix(".txt"))
            characters = _characters(row["docSpanOffsets"])
            for sentence, span in enumerate(documents[document].offsets or ()):
                if not characters.isdisjoint(range(*span)):
                    told[document, sentence].add(row["cluster_idx"])
        stories.append(AlignedStory(topic, documents, dict(told)))
    return stories


def _topics(folder: Path) -> Iterator[tuple[str, tuple[Article, ...], list[Row]]]:
    sources = json.loads((folder / "derived_datasets/salience.json").read_text(encoding="utf-8"))
    rows_of_topic = defaultdict(list)
    with open(folder / "manual_alignments.csv", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rows_of_topic[row["topic"]].append(row)
    for topic, rows in sorted(rows_of_topic.items()):
        yield topic, tuple(_articles(topic, sources[topic]["documents"])), rows


def _articles(topic: str, texts: Sequence[str]) -> Iterator[Article]:
    for number, text in enumerate(texts):
        offsets = tuple(
            (line.start() + start, line.start() + end)
            for line in re.finditer(r"\S.*", text)
            for start, end in sentence_spans(line.group())
        )
        sentences = tuple(text[start:end] for start, end in offsets)
        yield Article(f"spark-{topic}-{number}", sentences, topic=topic, text=text, offsets=offsets)


def _characters(offsets: str) -> set[int]:
    """The characters within spans that are written "0, 120;124, 142"."""
    return {place for span in offsets.split(";") for place in range(*map(int, span.split(",")))}


def _units(rows: Sequence[Row], column: str) -> list[list[Row]]:
    """The alignments of each unit, in summary order."""
    units = defaultdict(list)
    for row in rows:
        units[row[column]].append(row)

    def place(unit: list[Row]) -> tuple[int, int]:
        characters = set().union(*(_characters(row["summarySpanOffsets"]) for row in unit))
        return min(characters), max(characters)

    return sorted(units.values(), key=place)


def _best_cover(unit: Sequence[Row], documents: Sequence[Article]) -> Pick:
    """The source sentence whose aligned spans cover most of a unit.

    A span that runs over several sentences counts for the one that holds most of it. Ties go to
    the alignment that the corpus lists first.
    """
    covered: dict[Pick, set[int]] = defaultdict(set)
    for row in unit:
        document = int(row["documentFile"].removesuffix(".txt"))
        characters = _characters(row["docSpanOffsets"])
        held = [characters.intersection(range(*span)) for span in documents[document].offsets or ()]
        sentence = held.index(max(held, key=len))
        covered[document, sentence] |= _characters(row["summarySpanOffsets"])
    return max(covered, key=lambda pick: len(covered[pick]))
