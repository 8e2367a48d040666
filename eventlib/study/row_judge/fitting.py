"""Fit the judge of a timeline's rows: ``python -m eventlib.study.row_judge.fitting``."""

import csv
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from eventlib.documents import Article
from eventlib.news.learned.heads import Example, fit_head
from eventlib.news.stories.coverage import index_coverage
from eventlib.news.stories.row_judge import MODEL_FILE, QUESTIONS, RowJudge, row_example
from eventlib.news.stories.story_model import story_model
from eventlib.study.row_judge.corpora import Archive, read_archives

LABELS = Path(__file__).parents[2] / "data" / "labels" / "rows" / "rows.csv"
PENALTY = 2.0


class Labelled(NamedTuple):
    story: str
    example: Example
    answers: tuple[int, ...]


def read_labels() -> list[dict[str, str]]:
    with LABELS.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def sentence_starts(article: Article) -> list[int]:
    """Offsets into the text or, where there is none, into the sentences with a space between."""
    if article.offsets:
        return [start for start, _ in article.offsets]
    return [0, *accumulate(len(sentence) + 1 for sentence in article.sentences[:-1])]


def labelled_rows(archives: Iterable[Archive]) -> list[Labelled]:
    """The labels on these archives, each with its sentence as the judge sees it."""
    labels = defaultdict(list)
    for label in read_labels():
        labels[label["archive"]].append(label)
    found = []
    for name, story, articles in archives:
        index_of = {article.id: index for index, article in enumerate(articles)}
        picks = []
        for label in labels[name]:
            index = index_of[label["article"]]
            starts = sentence_starts(articles[index])
            picks.append((index, bisect_right(starts, int(label["start"])) - 1))
        coverage = index_coverage(articles, story_model().usual, picks)
        for label, pick in zip(labels[name], picks, strict=True):
            example = row_example(coverage, coverage.row_of[pick], date.fromisoformat(label["day"]))
            found.append(Labelled(story, example, tuple(int(label[each]) for each in QUESTIONS)))
    return found


def fit_row_judge(rows: Sequence[Labelled]) -> RowJudge:
    examples, answers = [row.example for row in rows], np.array([row.answers for row in rows])
    heads = {
        question: fit_head(examples, truth[:, None], penalty=PENALTY)
        for question, truth in zip(QUESTIONS, answers.T, strict=True)
    }
    return RowJudge(heads)


def main() -> None:
    rows = labelled_rows(read_archives())
    if len(rows) < len(read_labels()):
        print(
            f"{MODEL_FILE.name} is left as it is: the data folder has the texts of only "
            f"{len(rows):,} of its labels. {LABELS.with_name('README.md')} names the corpora.",
            file=sys.stderr,
        )
        return
    MODEL_FILE.write_text(fit_row_judge(rows).to_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
