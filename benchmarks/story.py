"""Time `story` against sumy's LexRank, and on one story of the largest size.

Uses ECB+ if it has been fetched, and otherwise the sample. To make a large input, each further copy
of the corpus has its names and rare words spelt differently. Seconds are the processor's.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import count, groupby, islice
from pathlib import Path

from report import interleaved, write_results

import eventlib
from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.sample import sample_articles
from eventlib.corpora.sources import is_present, source_folder
from eventlib.documents import Article
from eventlib.news.commands.limits import MAX_ARTICLES
from eventlib.news.records import Record
from eventlib.news.stories.story_model import story_model
from eventlib.study.ours import by_lexrank
from eventlib.text.terms import STOP_WORDS, stem

STORIES = 8
SENTENCES, ARTICLES_A_DAY = 50, 10
# Start-up is left out of the time, where it would flatter the ratio. macOS counts memory in bytes.
RUN = """
import resource, sys, time, eventlib
eventlib.story(["The mill closed on Monday."])
start = time.process_time()
eventlib.story(sys.argv[1], topic="one", output=sys.argv[2])
unit = 1 if sys.platform == "darwin" else 1024
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)
"""


def corpus() -> list[list[Article]]:
    if is_present("ecbplus"):
        return read_stories(source_folder("ecbplus"))
    return [list(story) for _, story in groupby(sample_articles(), lambda a: a.topic)]


def respelt(copy: int, word: re.Match[str]) -> str:
    lower = word[0].lower()
    is_usual = stem(lower) in story_model().usual and (word[0].islower() or lower.endswith("day"))
    mark = "".join(chr(ord("a") + int(digit)) for digit in str(copy))
    return word[0] if is_usual or lower in STOP_WORDS else f"{word[0][0]}{mark}{word[0][1:]}"


def records(stories: list[list[Article]]) -> Iterator[Record]:
    for copy in count():
        for article in (article for story in stories for article in story):
            text = "\n\n".join(article.sentences)
            if copy:
                text = re.sub("[A-Za-z]{3,}", partial(respelt, copy), text)
            yield {"id": f"{copy}-{article.id}", "text": text, "date": str(article.date or "")}


def one_story(stories: list[list[Article]]) -> Iterator[Record]:
    """The same sentences, dealt into articles of one length and one topic, so many a day."""
    sentences = (line for record in records(stories) for line in record["text"].split("\n\n"))
    for number in count():
        yield {
            "id": str(number),
            "topic": "one",
            "date": str(date(2020, 1, 1) + timedelta(number // ARTICLES_A_DAY)),
            "text": "\n\n".join(islice(sentences, SENTENCES)),
        }


def run(articles: list[Record]) -> tuple[float, float]:
    """Seconds and peak megabytes, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "articles.jsonl")
        source.write_text("".join(json.dumps(article) + "\n" for article in articles))
        command = [sys.executable, "-c", RUN, source, Path(folder, "stories.jsonl")]
        printed = subprocess.check_output(command, text=True)
        seconds, megabytes = map(float, printed.split())
    return seconds, megabytes


def growth(name: str, articles: list[Record]) -> Iterator[tuple[str, float, str]]:
    tenth = len(articles) // 10
    (few, _), (many, megabytes) = run(articles[:tenth]), run(articles)
    yield f"{name}, {tenth:,} articles", few, "s"
    yield f"{name}, {len(articles):,} articles", many, "s"
    yield f"{name}, the second time against the first", many / few, "times"
    yield f"{name}, peak memory at {len(articles):,} articles", megabytes, "MB"


def main() -> None:
    stories = corpus()
    chosen = stories[:: max(len(stories) // STORIES, 1)][:STORIES]
    chosen = [[replace(article, topic=None) for article in story] for story in chosen]
    sentences = [[text for article in story for text in article.sentences] for story in chosen]
    actions = {
        "story": lambda: [eventlib.story(story) for story in chosen],
        "LexRank": lambda: [by_lexrank(each, vectorised=False) for each in sentences],
    }
    interleaved(actions, repeats=1)
    times = interleaved(actions, repeats=3)
    write_results(
        "story",
        [
            ("a story's time as a share of LexRank's", times["story"] / times["LexRank"], ""),
            *growth("one story", list(islice(one_story(stories), MAX_ARTICLES))),
        ],
    )


if __name__ == "__main__":
    main()
