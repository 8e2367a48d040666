"""ECB+: about ten articles for each story. One is held out to give the order of an extract."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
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
        lines = list(_lines(path))
        body, date = _split_header(lines) if has_header else (lines, None)
        if body:
            article = Article(path.stem, tuple(body), date=date, topic=path.parent.name)
            stories[article.topic, has_header].append(article)
    return list(stories.values())


def _lines(path: Path) -> Iterator[str]:
    tokens = ElementTree.parse(path).getroot().iter("token")
    for _, sentence in groupby(tokens, key=lambda token: token.get("sentence")):
        text = " ".join(word for token in sentence for word in (token.text or "").split())
        joined = _SPLIT_INSIDE.sub(lambda match: match.group().strip(), text)
        if line := _LOOSE_MARK.sub("", TreebankWordDetokenizer().detokenize(joined.split())):
            yield line


def _split_header(lines: Sequence[str]) -> tuple[list[str], datetime.date | None]:
    """The body and date of a file that opens with its address, headlines and date lines."""
    header, rest = lines[1 : 1 + HEADER_LINES], lines[1 + HEADER_LINES :]
    date_lines = [
        line
        for line in header
        if word_count(line) <= LONGEST_DATE_LINE and (_DATE.search(line) or _TIME.search(line))
    ]
    kept = [line for line in header if line not in date_lines and _SENTENCE_END.search(line)]
    found = _DATE.search(" ".join(date_lines))
    moment = pd.to_datetime(found.group() if found else "", format="mixed", errors="coerce")
    return [*kept, *rest], None if pd.isna(moment) else moment.date()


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
