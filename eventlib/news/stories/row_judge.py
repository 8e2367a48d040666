"""The judge of a timeline's rows: a head for each of four questions. ``make models`` fits them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import numpy as np

from eventlib.news.learned.heads import Example, Head, each_of
from eventlib.news.stories.coverage import Coverage
from eventlib.news.stories.sentence_form import has_quotation, points_back, stands_alone, tense
from eventlib.news.stories.timeline import sentence_date
from eventlib.text.terms import STOP_WORDS

MODEL_FILE = Path(__file__).parents[2] / "data" / "models" / "rows.json"
QUESTIONS = ("prose", "alone", "news", "subject")
"""Is it prose and no caption? Does it stand alone? Is it this day's news? Is it on this story?"""
_KEPT = STOP_WORDS | {"said", "says", "told", "today", "yesterday", "tonight", "mr", "seen"}
_TOKEN = re.compile(r"\w+|[^\w\s]")
_MARKS = {"“": '"', "”": '"', "’": "'", "‘": "'", "`": "'"}
_BREAK = re.compile(r"[,;]| (?:that|who|which|as|after|when) ")
_NAME_AFTER_A_WORD = re.compile(r"\b[a-z]{4,}(?<!ed)(?<!ing)(?<!said)(?<!with)(?<!from) [A-Z]")
_OPENS_AGAIN = re.compile(r"[\w'\"] (?:The|An?|In|On|As|It|By|Mr|More|At) ")
_STAMP = re.compile(r".{0,25}?(?:\d ?[-–:|] |\d:\d\d)")
_FULL_DATE = re.compile(r"[A-Z][a-z]+\.? \d\d?,? \d{4}")
_TOKENISED = re.compile(r" (?=[,.;:?!%)]|'s\b|n't\b)|(?<=[($]) |\\(?=[/*])")


@dataclass(frozen=True)
class RowJudge:
    heads: dict[str, Head]

    def chances(self, examples: Sequence[Example]) -> np.ndarray:
        """For each example, the chance of a yes to each of the ``QUESTIONS``."""
        scores = [self.heads[question].scores(examples) for question in QUESTIONS]
        return each_of(np.hstack(scores)).round(4)

    def to_json(self) -> str:
        heads = {question: head.weights for question, head in self.heads.items()}
        return json.dumps(heads, separators=(",", ":")) + "\n"


@cache
def bundled_row_judge() -> RowJudge:
    stored = json.loads(MODEL_FILE.read_text(encoding="utf-8"))
    return RowJudge({question: Head(head) for question, head in stored.items()})


def row_example(coverage: Coverage, row: int, day: date) -> Example:
    """A sentence as the row of a day: its wording, its place and its dates."""
    features = _wording(_as_printed(coverage.texts[row]), coverage) | _setting(coverage, row, day)
    return {name: float(value) for name, value in features.items() if value}


def _as_printed(text: str) -> str:
    """Tokenised text, which most labels are on, is to be judged as any other."""
    text = text.replace("`` ", '"').replace(" ''", '"').replace("-LRB-", "(").replace("-RRB-", ")")
    return _TOKENISED.sub("", text)


def _wording(text: str, coverage: Coverage) -> dict[str, float]:
    tokens = [_MARKS.get(token, token) for token in _TOKEN.findall(text)] or [""]
    shapes = [_shape(token, coverage) for token in tokens]
    pairs = zip(["^", *shapes], [*shapes, "$"], strict=True)
    named = [token.lower() for token in tokens if token.isalpha() and token.lower() not in _KEPT]
    runs = [len(run.split()) for run in _BREAK.split(text)]
    return {
        **{f"pair {one} {other}": 0.5 for one, other in pairs},
        f"opens {' '.join(shapes[:2])}": 1,
        f"tense {tense(text)}": 1,
        f"words {min(len(text.split()) // 8, 7)}": 1,
        "points back": points_back(text),
        "is a piece": not stands_alone(text),
        "has a quotation": has_quotation(text),
        "capitals on common words": min(shapes[1:].count("Common"), 3),
        # A heading that has run into the text says the same twice, with no mark between.
        "words said twice": min(len(named) - len(set(named)), 6) / 2,
        "first run of words": min(runs[0], 40) / 15,
        "names straight after a word": min(len(_NAME_AFTER_A_WORD.findall(text)), 4) / 2,
        "opens again": bool(_OPENS_AGAIN.search(text)),
        "opens with a date or a time": bool(_STAMP.match(text)),
        "has a full date": bool(_FULL_DATE.search(text)),
    }


def _shape(token: str, coverage: Coverage) -> str:
    """Function words and marks stand for themselves, so no weight is on a story's own words."""
    lower = token.lower()
    if token[:1].isdigit():
        return "year" if len(token) == 4 else "number"
    if lower in _KEPT or not token.isalpha():
        return token
    if lower.endswith("day") and token.istitle():
        return "Weekday"
    if token.islower():
        return next((f"-{end}" for end in ("ed", "ing", "s") if token.endswith(end)), "word")
    if token.isupper():
        return "CAPITALS"
    return "Common" if lower in coverage.common_words else "Name"


def _setting(coverage: Coverage, row: int, day: date) -> dict[str, float]:
    article, published = coverage.article[row], coverage.published(row)
    named = sentence_date(coverage, row)
    is_named = bool(named and named.period and named.period.first == day)
    days = [each.period.first for each in coverage.dates[row] if each.period]
    delay = np.digitize((published - day).days, [0, 1, 2, 8]) if published else None
    depth = np.log1p(coverage.rank[row])
    return {
        "always": 3,
        f"names the day as {named.role if named and is_named else None}": 1,
        "names it ahead": bool(named and named.is_ahead),
        "only recalls another day": not is_named and any(each < day for each in days),
        f"published {delay}, named {is_named}": 1,
        f"depth, named {is_named}": depth,
        "opens its article": not coverage.rank[row],
        "is in a report": coverage.is_report[article],
        "closeness of its article": 2 * min(coverage.closeness[article], 1),
        "centrality": 2 * np.log(coverage.centrality[row].clip(0.1, 3)),
    }
