"""How well articles are grouped into stories, and how the time grows with their number.

    python benchmarks/grouping.py DATA

DATA (or EVENTLIB_DATA) is a folder with two converted corpora, which the project does not fetch:

- incidents/gva.jsonl.gz: reports of US shootings, from SemEval-2018 Task 5 (Postma, Ilievski and
  Vossen; cltl/LongTailQATask @ 1306bad), with the Gun Violence Archive's `incident` and
  `incident_date`;
- timeline17/STORY_OUTLET/articles.jsonl.gz: ten archives of Timeline17 (Tran, Alrifai and Nguyen
  2013; Haruhi07/tls-rl @ f600cb9).

A line has `id`, `date` and `text`, and may have `title` and `source`. ECB+ and SPARK are fetched as
usual.
"""

import gzip
import json
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from report import Row, write_results
from sklearn.feature_extraction.text import TfidfVectorizer

from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.fetch import fetch_source
from eventlib.corpora.spark import read_propositions
from eventlib.documents import Article
from eventlib.metrics.pairs import pairwise_f1
from eventlib.metrics.significance import bootstrap
from eventlib.metrics.stories import count_story_pairs, is_development
from eventlib.news.stories.average_link import link_matrix
from eventlib.news.stories.grouping import Profile, group_stories, place_articles, profile
from eventlib.news.stories.repeated import repeated_text, without
from eventlib.news.stories.story_model import story_model
from eventlib.text.sentences import sentence_spans

DEVELOPMENT_ARCHIVES = ("bpoil", "IraqWar")
THRESHOLDS = np.arange(0.04, 0.42, 0.02)
UPDATES = 10
POLITICIANS = ("President Alma Verrick", "Senator Tomas Quillon", "Governor Ruth Oyelan")
Groups = list[list[int]]


class Item(NamedTuple):
    """An article, its true story, and the unit in which it is resampled."""

    article: Article
    profile: Profile
    story: str
    unit: str


def items_of(articles: list[Article], stories: list[str], units: list[str]) -> list[Item]:
    """As in ``story``, an outlet's repeated text is left out."""
    repeated = repeated_text(articles, story_model().usual)
    profiles = [profile(without(*pair)) for pair in zip(articles, repeated, strict=True)]
    return [Item(*parts) for parts in zip(articles, profiles, stories, units, strict=True)]


def read_lines(path: Path) -> Iterator[tuple[Article, dict[str, Any]]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            text, day = record["text"], date.fromisoformat(record["date"])
            sentences = tuple(text[start:end] for start, end in sentence_spans(text))
            known = {"date": day, "source": record.get("source")}
            title = {"title": record.get("title")}
            yield Article(record["id"], sentences, fields=title, **known), record


def shootings(folder: Path) -> Iterator[list[Item]]:
    """Those of July to December, for development, and then those of January to June."""
    reports = list(read_lines(folder / "incidents" / "gva.jsonl.gz"))
    for is_late in (True, False):
        half = [pair for pair in reports if (pair[1]["incident_date"][5:7] >= "07") == is_late]
        incidents = [record["incident"] for _, record in half]
        yield items_of([article for article, _ in half], incidents, incidents)


def look_alikes() -> Iterator[list[Item]]:
    """ECB+'s odd topics, for development, and then its even ones."""
    stories = read_stories(fetch_source("ecbplus"))
    for is_odd in (True, False):
        half = [story for story in stories if is_development(story[0].group) == is_odd]
        articles = [article for story in half for article in story]
        names = [story[0].id for story in half for _ in story]
        yield items_of(articles, names, [article.group for article in articles])


def archives(folder: Path) -> Iterator[list[Item]]:
    """The oil spill and the Iraq war, for development, and then the flu and Egypt's protests."""
    paths = sorted((folder / "timeline17").glob("*/articles.jsonl.gz"))
    for is_seen in (True, False):
        articles, stories = [], []
        for path in paths:
            story = path.parent.name.split("_")[0]
            if (story in DEVELOPMENT_ARCHIVES) == is_seen:
                found = [article for article, _ in read_lines(path)]
                articles += found
                stories += [story] * len(found)
        yield items_of(articles, stories, stories)


def matters() -> Iterator[list[Item]]:
    """Unrelated stories that share a few politicians: odd topics, for development, and then even.

    No corpus here has many. So three articles of each story of ECB+ and SPARK have their commonest
    name replaced by an invented politician's, and the stories are dated over two years.
    """
    stories = read_stories(fetch_source("ecbplus"))
    stories += [list(story.articles) for story in read_propositions(fetch_source("spark"))]
    for is_odd in (True, False):
        half = [story for story in stories if is_development(story[0].group) == is_odd]
        Random(0).shuffle(half)
        articles, names = [], []
        for number, story in enumerate(half):
            day = date(2020, 1, 1) + timedelta(number * 730 // len(half))
            articles += about(POLITICIANS[number % len(POLITICIANS)], story[:3], day)
            names += [story[0].id] * len(story[:3])
        yield items_of(articles, names, [article.group for article in articles])


def about(politician: str, story: list[Article], day: date) -> Iterator[Article]:
    """The articles, with the politician's title and full name once, and then the surname."""
    text = " ".join(sentence for article in story for sentence in article.sentences)
    names = Counter(re.findall(r"(?<=[a-z,] )(?!\w+day\b)[A-Z][a-z]{2,}\b", text))
    name = re.compile(rf"\b{names.most_common(1)[0][0]}\b")
    for article in story:
        surname = politician.split()[-1]
        renamed = name.sub(surname, "\n".join(article.sentences)).replace(surname, politician, 1)
        yield replace(
            article, sentences=tuple(renamed.split("\n")), date=day, text=None, offsets=None
        )


def grouped(items: Sequence[Item]) -> Groups:
    dates = [item.article.date for item in items]
    return group_stories([item.profile for item in items], dates, story_model().usual)


def counts(items: Sequence[Item], groups: Groups) -> tuple[np.ndarray, list[str]]:
    """Each true story's right, missed and wrong pairs, and its unit."""
    stories: dict[str, list[int]] = {}
    for index, item in enumerate(items):
        stories.setdefault(item.story, []).append(index)
    units = [items[members[0]].unit for members in stories.values()]
    return np.array(count_story_pairs(stories.values(), groups)), units


def f1(items: Sequence[Item], groups: Groups) -> float:
    return float(pairwise_f1(counts(items, groups)[0].sum(axis=0, keepdims=True))[0])


def plain_similarities(items: Sequence[Item]) -> dict[str, np.ndarray]:
    texts = [" ".join(item.article.sentences) for item in items]
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    cosines = (vectors @ vectors.T).toarray()
    days = np.array([day.toordinal() if (day := item.article.date) else np.nan for item in items])
    nearness = 1 / (1 + np.nan_to_num(abs(days[:, None] - days)) / 7)
    return {"TF-IDF": cosines, "TF-IDF with dates": cosines * (1 + nearness) / 2}


def baselines(development: list[Item], held_out: list[Item]) -> dict[str, Groups]:
    """Average link, with the threshold that is best on this corpus's own development part."""
    found, tested = {}, plain_similarities(held_out)
    for name, similarity in plain_similarities(development).items():
        scores = [f1(development, link_matrix(similarity, level)) for level in THRESHOLDS]
        found[name] = link_matrix(tested[name], THRESHOLDS[np.argmax(scores)])
    return found


def accuracy(name: str, development: list[Item], held_out: list[Item]) -> Iterator[Row]:
    ours, units = counts(held_out, grouped(held_out))

    def estimate(counted: np.ndarray, statistic: Callable[[np.ndarray], np.ndarray]) -> Any:
        if len(set(units)) < 10:  # too few to resample
            return float(statistic(counted.sum(axis=0, keepdims=True))[0])
        return bootstrap(counted, units, statistic)

    def gain(totals: np.ndarray) -> np.ndarray:
        return pairwise_f1(totals[:, :3]) - pairwise_f1(totals[:, 3:])

    yield f"{name}, development: eventlib", f1(development, grouped(development)), "F1"
    yield f"{name}, {len(held_out):,} held out: eventlib", estimate(ours, pairwise_f1), "F1"
    for method, groups in baselines(development, held_out).items():
        theirs, _ = counts(held_out, groups)
        yield f"{name}, held out: {method}", estimate(theirs, pairwise_f1), "F1"
        yield f"{name}, held out: gain over {method}", estimate(np.hstack([ours, theirs]), gain), ""


def wholeness(name: str, items: list[Item], stories: set[str]) -> Iterator[Row]:
    """How much of each long story is in its largest group, and how much of that group is its."""
    groups = [Counter(items[member].story for member in group) for group in grouped(items)]
    sizes = Counter(item.story for item in items)
    for story in sorted(stories):
        largest = max(groups, key=lambda group: group[story])
        strays = largest.total() - largest[story]
        measure = f"{name}: {story}'s {sizes[story]:,} articles in one story, with {strays} others"
        yield measure, 100 * largest[story] / sizes[story], "%"


def after_updates(items: list[Item]) -> float:
    """Pair F1 against one run, when each of the last days is added by itself."""
    items = sorted(items, key=lambda item: item.article.date or date.min)
    dates = [item.article.date or date.min for item in items]
    ends = [len(dates) - dates[::-1].index(day) for day in sorted(set(dates))[-UPDATES - 1 :]]
    profiles, groups = [item.profile for item in items], grouped(items[: ends[0]])
    for end in ends[1:]:
        groups = place_articles(profiles[:end], dates[:end], story_model().usual, groups)
    return float(pairwise_f1([np.sum(count_story_pairs(grouped(items), groups), axis=0)])[0])


def processor_seconds(items: Sequence[Item]) -> float:
    """Profiles and grouping together."""
    start = time.process_time()
    grouped([item._replace(profile=profile(item.article)) for item in items])
    return time.process_time() - start


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else os.environ.get("EVENTLIB_DATA", "data"))
    if not (folder / "timeline17").is_dir() or not (folder / "incidents").is_dir():
        print(f"Skipped, as {folder} lacks the corpora.\n\n{__doc__}")
        return
    corpora = {
        "shootings": list(shootings(folder)),
        "ECB+": list(look_alikes()),
        "archives": list(archives(folder)),
    }
    rows = [row for name, halves in corpora.items() for row in accuracy(name, *halves)]
    rows += accuracy("shared politicians", *matters())
    whole = {name: first + second for name, (first, second) in corpora.items()}
    for name in ("shootings", "ECB+"):
        rows.append((f"{name}, both parts at once", f1(whole[name], grouped(whole[name])), "F1"))
    everything = [item for items in whole.values() for item in items]
    long_stories = {item.story for item in whole["archives"]}
    rows += wholeness("ten archives mixed", whole["archives"], long_stories)
    rows += wholeness("all three corpora mixed", everything, long_stories)
    for name in ("shootings", "archives"):
        agreement = after_updates(corpora[name][1])
        rows.append((f"{name}, held out: {UPDATES} daily updates against one run", agreement, "F1"))
    few, many = processor_seconds(everything[::10]), processor_seconds(everything)
    rows.append((f"processor time for all {len(everything):,} articles", many, "s"))
    rows.append(("that over the time for a tenth of them", many / few, "×"))
    write_results("grouping", rows)


if __name__ == "__main__":
    main()
