"""ECB+: about ten articles for each story. One is held out to give the order of an extract."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
from nltk.tokenize.treebank import TreebankWordDetokenizer

from eventlib.corpora.alignment import align, is_multi_document, wire_copies, word_count
from eventlib.documents import Article, Extract, Pick

# For each set, the words at which an extract stops growing and the fewest that it may have.
BUDGETS = {"ecbplus-200": (200, 0), "ecbplus-400": (400, 300)}
HEADER_LINES = 5
LONGEST_DATE_LINE = 14

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b(?:(?:{_MONTH} {_DAY}|{_DAY} {_MONTH}),? \d{{4}}|\d\d?/\d\d?/(?:\d\d){{1,2}})\b", re.I
)
_TIME = re.compile(r"\d:\d\d")
_SENTENCE_END = re.compile(r"[.?!][\s\"'”’)]*$")
# The "ecbplus" files also split inside words and numbers, which no Treebank rule undoes.
_SPLIT_INSIDE = re.compile(
    r"(?<=\w) (-) (?=\w)|(?<=\d) ([.:/]) (?=\d)|(?<=\d) (,) (?=\d{3}\b)"
    r"|(?<=\w) (’) (?=(?:s|t|d|m|re|ve|ll)\b)|(?<=\b[A-Za-z]) (\.) (?=[A-Za-z] \.)"
)
_LOOSE_MARK = re.compile(r"(?<=“) | (?=[.,”])")


def read_ecbplus(folder: Path) -> dict[str, list[Extract]]:
    """The two sets of extracts. A case's sources hold neither its guide nor any copy of it."""
    sets: dict[str, list[Extract]] = {name: [] for name in BUDGETS}
    for story in read_stories(folder):
        for guide, copies in zip(story, wire_copies(story), strict=True):
            documents = tuple(
                article
                for article, is_copy in zip(story, copies, strict=True)
                if article is not guide and not is_copy
            )
            aligned = align(guide.sentences, documents)
            for name, (budget, fewest_words) in BUDGETS.items():
                picks, words = _within_budget(aligned, documents, budget)
                if words >= fewest_words and is_multi_document(picks, fewest_articles=3):
                    sets[name].append(Extract(f"{name}-{guide.id}", documents, picks, guide.topic))
    return sets


def read_stories(folder: Path) -> list[list[Article]]:
    """The articles of each story. A topic has two stories: its "ecb" and its "ecbplus" files."""
    stories = defaultdict(list)
    for path in sorted((folder / "ECB+_LREC2014" / "ECB+").glob("*/*.xml")):
        has_header = path.stem.endswith("plus")
        lines = numbered_lines(ElementTree.parse(path).getroot())
        body, date = (body_lines(lines), stated_date(lines)) if has_header else (lines, None)
        if body:
            article = Article(path.stem, tuple(body.values()), date=date, topic=path.parent.name)
            stories[article.topic, has_header].append(article)
    return list(stories.values())


def numbered_lines(root: ElementTree.Element) -> dict[int, str]:
    """A file's sentences by their numbers, with the tokens joined again."""
    lines = {}
    for number, sentence in groupby(root.iter("token"), key=lambda token: token.attrib["sentence"]):
        text = " ".join(word for token in sentence for word in (token.text or "").split())
        joined = _SPLIT_INSIDE.sub(lambda match: match.group().strip(), text)
        if line := _LOOSE_MARK.sub("", TreebankWordDetokenizer().detokenize(joined.split())):
            lines[int(number)] = line
    return lines


def body_lines(lines: dict[int, str]) -> dict[int, str]:
    """What follows the address, headlines and date lines with which a file opens."""
    return {
        number: line
        for place, (number, line) in enumerate(lines.items())
        if place > HEADER_LINES or place and not _is_date_line(line) and _SENTENCE_END.search(line)
    }


def _is_date_line(line: str) -> bool:
    return word_count(line) <= LONGEST_DATE_LINE and bool(_DATE.search(line) or _TIME.search(line))


def stated_date(lines: dict[int, str]) -> datetime.date | None:
    header = list(lines.values())[1 : 1 + HEADER_LINES]
    found = _DATE.search(" ".join(filter(_is_date_line, header)))
    moment = pd.to_datetime(found.group() if found else "", format="mixed", errors="coerce")
    return None if pd.isna(moment) else moment.date()


def _within_budget(
    picks: Sequence[Pick], documents: Sequence[Article], budget: int
) -> tuple[tuple[Pick, ...], int]:
    """The first picks, up to the one that meets the budget, and their number of words."""
    taken, words = [], 0
    for document, sentence in picks:
        if words < budget:
            taken.append((document, sentence))
            words += word_count(documents[document].sentences[sentence])
    return tuple(taken), words
