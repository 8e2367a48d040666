"""Score `story`'s key days against editors' timelines, beside three baselines, and its judge.

    python benchmarks/timelines.py [FOLDER] [--sample ROWS.csv]

Each archive's rows are chosen by a judge that is fitted without the labels of that story. --sample
also draws ten key rows from each archive, at the default number of days, for someone to read.

The data is Timeline17 (Tran, Alrifai and Nguyen 2013), which states no licence and is not fetched.
Our figures are for ten of its archives, converted from the copy in the GitHub repository
Haruhi07/tls-rl at f600cb9. FOLDER holds a folder for each, with `articles.jsonl.gz` (`id`, `date`
and `text`) and `timeline.json`, which maps each of the editors' days to what they wrote for it.
The default is EVENTLIB_DATA/timeline17. If that has no archives, nothing is measured.
"""

import argparse
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from report import Row, write_results
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

from eventlib.documents import Article
from eventlib.metrics.significance import Estimate, bootstrap
from eventlib.metrics.stories import Timeline, day_f1, word_f1
from eventlib.news.clean_span import clean
from eventlib.news.dates import named_dates
from eventlib.news.records import Story
from eventlib.news.selection import Selection
from eventlib.news.stories.building import build_story
from eventlib.news.stories.row_judge import QUESTIONS, RowJudge
from eventlib.news.stories.story_model import story_model
from eventlib.study.row_judge.corpora import Archive, read_archives, read_timeline17
from eventlib.study.row_judge.fitting import Labelled, fit_row_judge, labelled_rows
from eventlib.text.terms import terms

OURS, STRONGEST = "story", "days named on most days"
MEASURES = {"day F1": day_f1, "word F1": word_f1}
SAMPLED = 10


def told(archive: Archive, selection: Selection, judge: RowJudge) -> Story:
    name, _, articles = archive
    return build_story(
        name, articles, story_model(), lambda it: list(it.picks), selection, topic=name, judge=judge
    )


def key_days(story: Story) -> Timeline:
    events = (story.events[index] for index in story.key_events or ())
    return {str(event.date): story.clean_sentence(event.pick) for event in events}


def baselines(articles: list[Article], gold: Timeline) -> dict[str, Timeline]:
    """Each ranks the days by a count. They use our clean sentences and our reader of dates."""
    openings: dict[str, list[str]] = defaultdict(list)
    naming: dict[str, list[str]] = defaultdict(list)
    named_on: dict[str, set[str]] = defaultdict(set)
    for article in articles:
        sentences = list(map(clean, article.sentences))
        openings[str(article.date)] += sentences[:1]
        for sentence in sentences:
            for named in named_dates(sentence, article.date):
                if named.period and named.period.is_day:
                    naming[str(named.period.first)].append(sentence)
                    named_on[str(named.period.first)].add(str(article.date))

    def top(counts: dict[str, int]) -> list[str]:
        within = Counter({day: counts[day] for day in counts if min(gold) <= day <= max(gold)})
        return [day for day, _ in within.most_common(len(gold))]

    by_articles = top({day: len(texts) for day, texts in openings.items()})
    by_mentions = top({day: len(texts) for day, texts in naming.items()})
    by_days = top({day: len(days) for day, days in named_on.items()})
    central = {day: most_central(naming[day] + openings[day]) for day in {*by_mentions, *by_days}}
    return {
        "days with most articles": {day: openings[day][0] for day in by_articles},
        "days most often named": {day: central[day] for day in by_mentions},
        STRONGEST: {day: central[day] for day in by_days},
    }


def most_central(sentences: list[str]) -> str:
    vectors = TfidfVectorizer(analyzer=terms).fit_transform(sentences)
    return sentences[int((vectors @ vectors.sum(axis=0).T).argmax())]


def scores_of(archive: Archive, folder: Path, judge: RowJudge) -> dict[tuple[str, str], float]:
    """Every method is asked for as many days as the editors chose, between their first and last."""
    gold = json.loads((folder / archive.name / "timeline.json").read_text(encoding="utf-8"))
    story = told(
        archive, Selection.checked(days=len(gold), since=min(gold), until=max(gold)), judge
    )
    timelines = {OURS: key_days(story), **baselines(archive.articles, gold)}
    scores = {
        (measure, method): score(timeline, gold)
        for measure, score in MEASURES.items()
        for method, timeline in timelines.items()
    }
    print(archive.name, *(f"{value:.3f}" for value in scores.values()), flush=True)
    return scores


def sampled_rows(archive: Archive, judge: RowJudge) -> Iterator[dict[str, object]]:
    story = told(archive, Selection(), judge)
    for place in sorted(Random(archive.name).sample(story.key_events or (), SAMPLED)):
        event = story.events[place]
        article, sentence = story.documents[event.pick[0]], event.pick[1]
        where = {"archive": archive.name, "day": event.date, "article": article.id}
        text = story.clean_sentence(event.pick)
        yield where | {"sentence": sentence, "published": article.date, "text": text}


def judges_scores(labelled: list[Labelled]) -> Iterator[Row]:
    """Each long story is held out in turn, and then the short stories of each corpus."""
    folds = np.array([row.story.partition("-")[0] for row in labelled])
    truth = np.array([row.answers for row in labelled])
    areas = defaultdict(list)
    for fold in np.unique(folds):
        others = [row for row, its in zip(labelled, folds, strict=True) if its != fold]
        own = [row.example for row, its in zip(labelled, folds, strict=True) if its == fold]
        chances, answers = fit_row_judge(others).chances(own), truth[folds == fold]
        for column, question in enumerate(QUESTIONS):
            areas[question].append(roc_auc_score(answers[:, column], chances[:, column]))
        is_sound = answers.all(axis=1)
        areas["all four"].append(roc_auc_score(is_sound, chances.prod(axis=1)))
        depths = [sum(v for name, v in each.items() if name.startswith("depth")) for each in own]
        areas["all four, by place in the article alone"].append(
            roc_auc_score(is_sound, np.negative(depths))
        )
    for question, values in areas.items():
        yield f"the judge's area under ROC: {question}", np.array(values), ""


def mean(by_archive: dict[str, float]) -> Estimate:
    counts = [(value, 1) for value in by_archive.values()]
    return bootstrap(counts, by_archive, lambda sums: sums[..., 0] / sums[..., 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--sample", type=Path)
    options = parser.parse_args()
    given = options.folder
    folder = given or Path(os.environ.get("EVENTLIB_DATA", "data"), "timeline17")
    archives = list(read_timeline17(folder))
    if not (archives or given):
        print(f"Key days are not scored: {folder} has no archives.")
        return
    if not archives:
        parser.error("no folder in it has an articles.jsonl.gz")
    labelled = labelled_rows(read_archives(folder))
    judges = {
        story: fit_row_judge([row for row in labelled if row.story != story])
        for story in {archive.story for archive in archives}
    }
    if options.sample:
        drawn = (row for each in archives for row in sampled_rows(each, judges[each.story]))
        pd.DataFrame(drawn).to_csv(options.sample, index=False)
    scores = {each.name: scores_of(each, folder, judges[each.story]) for each in archives}
    rows: list[Row] = []
    for measure, method in next(iter(scores.values())):
        values = {name: each[measure, method] for name, each in scores.items()}
        rows.append((f"{measure}: {method}", mean(values), ""))
    for measure in MEASURES:
        gains = {name: s[measure, OURS] - s[measure, STRONGEST] for name, s in scores.items()}
        rows.append((f"{measure}: gain over {STRONGEST}", mean(gains), ""))
    write_results("timelines", [*rows, *judges_scores(labelled)])


if __name__ == "__main__":
    main()
