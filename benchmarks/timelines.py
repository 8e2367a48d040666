"""Score `story`'s key days against editors' timelines, beside three baselines.

    python benchmarks/timelines.py [FOLDER]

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
from pathlib import Path

import numpy as np
from report import Row, write_results
from sklearn.feature_extraction.text import TfidfVectorizer

import eventlib
from eventlib.metrics.significance import Estimate, bootstrap
from eventlib.metrics.stories import Timeline, day_f1, word_f1
from eventlib.news.dates import named_dates
from eventlib.news.records import Record
from eventlib.text.terms import terms

OURS, STRONGEST = "story", "days named on most days"
MEASURES = {"day F1": day_f1, "word F1": word_f1}


def key_days(story: Record) -> Timeline:
    events = (story["events"][index] for index in story["key_events"])
    return {
        event["date"]: story["documents"][event["pick"][0]]["sentences"][event["pick"][1]]
        for event in events
    }


def baselines(documents: list[Record], gold: Timeline) -> dict[str, Timeline]:
    """Each ranks the days by a count. They use our sentences and our reader of dates."""
    openings: dict[str, list[str]] = defaultdict(list)
    naming: dict[str, list[str]] = defaultdict(list)
    named_on: dict[str, set[str]] = defaultdict(set)
    for document in documents:
        openings[document["date"]] += document["sentences"][:1]
        published = np.datetime64(document["date"]).item()
        for sentence in document["sentences"]:
            for named in named_dates(sentence, published):
                if named.period and named.period.is_day:
                    naming[str(named.period.first)].append(sentence)
                    named_on[str(named.period.first)].add(document["date"])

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


def scores_of(archive: Path) -> dict[tuple[str, str], float]:
    """Every method is asked for as many days as the editors chose, between their first and last."""
    gold = json.loads((archive / "timeline.json").read_text(encoding="utf-8"))
    (story,) = eventlib.story(
        archive / "articles.jsonl.gz",
        topic=archive.name,
        days=len(gold),
        since=min(gold),
        until=max(gold),
    )
    timelines = {OURS: key_days(story), **baselines(story["documents"], gold)}
    scores = {
        (measure, method): score(timeline, gold)
        for measure, score in MEASURES.items()
        for method, timeline in timelines.items()
    }
    print(archive.name, *(f"{value:.3f}" for value in scores.values()), flush=True)
    return scores


def mean(by_archive: dict[str, float]) -> Estimate:
    counts = [(value, 1) for value in by_archive.values()]
    return bootstrap(counts, by_archive, lambda sums: sums[..., 0] / sums[..., 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    given = parser.parse_args().folder
    folder = given or Path(os.environ.get("EVENTLIB_DATA", "data"), "timeline17")
    archives = sorted(path.parent for path in folder.glob("*/timeline.json"))
    if not (archives or given):
        print(f"Key days are not scored: {folder} has no archives.")
        return
    if not archives:
        parser.error("no folder in it has a timeline.json")
    scores = {archive.name: scores_of(archive) for archive in archives}
    rows: list[Row] = []
    for measure, method in next(iter(scores.values())):
        values = {name: each[measure, method] for name, each in scores.items()}
        rows.append((f"{measure}: {method}", mean(values), ""))
    for measure in MEASURES:
        gains = {name: s[measure, OURS] - s[measure, STRONGEST] for name, s in scores.items()}
        rows.append((f"{measure}: gain over {STRONGEST}", mean(gains), ""))
    write_results("timelines", rows)


if __name__ == "__main__":
    main()
