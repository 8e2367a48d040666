"""MEDIQA-MAS: extracts that medical experts chose and ordered from the answers to a question.

The text is English advice on health, not news, and has no dates. A question has one extract.
"""

import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from scipy.cluster.hierarchy import DisjointSet

from eventlib.corpora.alignment import copied_from, is_multi_document
from eventlib.documents import Article, Extract
from eventlib.text.sentences import sentence_spans

SET = "mediqa"


def read_mediqa(folder: Path) -> dict[str, list[Extract]]:
    """Each answer is an article. A sentence rewritten too far to be traced to one is left out.

    A question is a topic, but questions that share an answer are one topic, since their extracts
    share sentences. Those extracts still have different documents.
    """
    extracts = [
        extract
        for part in ("Validation", "Test")
        for extract in _extracts(folder / "Task2" / part)
        if is_multi_document(extract.picks, fewest_articles=2)
    ]
    return {SET: _with_topics(extracts)}


def _with_topics(extracts: Sequence[Extract]) -> list[Extract]:
    related = DisjointSet(extract.id for extract in extracts)
    first_user: dict[tuple[str, ...], str] = {}
    for extract in extracts:
        for answer in extract.documents:
            related.merge(extract.id, first_user.setdefault(answer.sentences, extract.id))
    return [replace(extract, topic=min(related.subset(extract.id))) for extract in extracts]


def _extracts(part: Path) -> Iterator[Extract]:
    (workbook,) = part.glob("*_Answers.xlsx")
    (summaries,) = part.glob("*_MultiExtractiveSummaries.txt")
    prefix = f"{SET}-{part.name.lower()}"
    answers = defaultdict(list)
    for question, name, answer in _rows(workbook)[1:]:
        answers[question].append(Article(f"{prefix}-{name}", _sentences(answer)))
    for line in summaries.read_text(encoding="utf-8").strip().split("\n"):
        question, _, summary = line.partition("||")
        documents = tuple(answers[question])
        sources = (copied_from(sentence, documents) for sentence in _sentences(summary))
        picks = tuple(dict.fromkeys(closest[0] for closest in sources if closest))
        yield Extract(f"{prefix}-{question}", documents, picks)


def _rows(workbook: Path) -> list[list[str]]:
    """The cells of the only sheet. One workbook is Strict Open XML, which openpyxl cannot read."""
    with zipfile.ZipFile(workbook) as archive:
        shared = ElementTree.fromstring(archive.read("xl/sharedStrings.xml"))
        sheet = ElementTree.fromstring(archive.read("xl/worksheets/sheet1.xml"))
    strings = ["".join(string.itertext()) for string in shared]

    def value(cell: ElementTree.Element) -> str:
        stored = cell.findtext("{*}v", "")
        return strings[int(stored)] if cell.get("t") == "s" else stored

    return [[value(cell) for cell in row] for row in sheet.iterfind(".//{*}row")]


def _sentences(text: str) -> tuple[str, ...]:
    return tuple(" ".join(text[start:end].split()) for start, end in sentence_spans(text))
