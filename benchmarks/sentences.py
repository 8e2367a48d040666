"""Sentence boundaries on ECB+: our splitter beside spaCy's two, and beside our first release's."""

import subprocess
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

import numpy as np
import spacy
from report import FOLDER, write_results

from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.fetch import fetch_source
from eventlib.metrics.significance import bootstrap
from eventlib.text.sentences import sentence_spans

FIRST_RELEASE = "5f3d839"
Splitter = Callable[[str], Iterable[int]]


def starts_by(spans: Callable[[str], list[tuple[int, int]]]) -> Splitter:
    return lambda text: (start for start, _ in spans(text))


def rivals() -> dict[str, Splitter]:
    parser = spacy.load("en_core_web_sm", enable=["tok2vec", "parser"])
    unused = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
    senter = spacy.load("en_core_web_sm", exclude=unused)
    senter.enable_pipe("senter")
    found: dict[str, Splitter] = {
        "spaCy's parser": lambda text: (sentence.start_char for sentence in parser(text).sents),
        "spaCy's senter": lambda text: (sentence.start_char for sentence in senter(text).sents),
    }
    command = ["git", "show", f"{FIRST_RELEASE}:eventlib/text/sentences.py"]
    released = subprocess.run(command, cwd=FOLDER, capture_output=True)
    if released.returncode:
        print("The first release is left out, as git's history is not here.")
        return found
    exec(released.stdout, module := {})
    return found | {"the first release (Punkt)": starts_by(module["sentence_spans"])}


def counts(sentences: Sequence[str], split: Splitter) -> tuple[int, int, int]:
    """Right, false and missed boundaries. Which side a quotation mark falls on is not judged."""
    text = " ".join(sentences)
    letters_before = list(accumulate(map(str.isalnum, text), initial=0))
    true, found = (
        {letters_before[start] for start in starts} - {0, letters_before[-1]}
        for starts in (accumulate(len(sentence) + 1 for sentence in sentences[:-1]), split(text))
    )
    return len(true & found), len(found - true), len(true - found)


def f1(totals: np.ndarray) -> np.ndarray:
    return 200 * totals[:, 0] / (totals[:, 0] + totals[:, :3].sum(axis=1))


def main() -> None:
    # The odd topics were read while the rules were written.
    stories = read_stories(fetch_source("ecbplus"))
    articles = [article for story in stories for article in story if int(article.topic) % 2 == 0]
    topics = [article.topic for article in articles]
    scores = {
        name: np.array([counts(article.sentences, split) for article in articles])
        for name, split in {"eventlib": starts_by(sentence_spans), **rivals()}.items()
    }
    ours = scores["eventlib"]
    rows = [(f"boundaries in {len(articles)} articles", int(ours[:, [0, 2]].sum()), "")]
    for name, counted in scores.items():
        _, false, missed = counted.sum(axis=0)
        measure = f"F1, {name}: {false} false, {missed} missed"
        rows.append((measure, bootstrap(counted, topics, f1), "%"))
    for name in list(scores)[1:]:
        gain = bootstrap(np.hstack([ours, scores[name]]), topics, lambda t: f1(t) - f1(t[:, 3:]))
        rows.append((f"eventlib's gain over {name}", gain, "points"))
    write_results("sentences", rows)


if __name__ == "__main__":
    main()
