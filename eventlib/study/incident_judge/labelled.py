"""The judge's labels, joined to their texts. data/labels/incidents/README.md has their format."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from eventlib.corpora.conflict import WAR_AND_OUTLET, read_conflict, read_conflict_events
from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.fetch import fetch_source
from eventlib.corpora.sources import data_folder
from eventlib.documents import Article
from eventlib.news.dates import Period, named_dates
from eventlib.news.dates.phrases import find_phrases
from eventlib.news.incidents.passages import TITLE_INDEX, Passage, passages_of, worth_judging
from eventlib.news.incidents.tolls import HARMS
from eventlib.news.read.validation import parse_article
from eventlib.news.records import separate_title
from eventlib.news.selection import days_of

FOLDER = Path(__file__).parents[2] / "data" / "labels" / "incidents"
PUBLIC = ("written", "conflict", "ecbplus", *WAR_AND_OUTLET)
"""The corpora whose texts come with the project, or are fetched by it."""
Row = dict[str, Any]


class Said(NamedTuple):
    """What a passage says of one incident, total or fiction. Only an incident has a number."""

    scope: str
    incident: int | None
    tolls: Mapping[str, int]


class Facts(NamedTuple):
    kind: str
    place: str | None
    period: Period | None


@dataclass(frozen=True, eq=False)
class Labelled:
    """``says`` has the labelled passages. ``source`` is the corpus or outlet to hold it out with.

    Unless ``has_every_toll``, only each incident's final tolls are labelled. Unless it
    ``has_scopes``, only its place and day are, and ``says`` is a guess at what tells of it.
    """

    source: str
    passages: list[Passage]
    says: dict[Passage, list[Said]]
    incidents: dict[int, Facts]
    has_every_toll: bool = True
    has_scopes: bool = True


def read_labelled(corpora: Sequence[str] | None = None) -> list[Labelled]:
    """The labelled articles of these corpora, or of all. The names are those of the label files."""
    files = (FOLDER / name for name in ("corpora.jsonl", "written.jsonl"))
    labels = [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
    wanted = [label for label in labels if corpora is None or label["corpus"] in corpora]
    articles = [_labelled(label) for label in wanted]
    if corpora is None or "conflict" in corpora:
        articles += _conflict()
    if corpora is None or "gva" in corpora:
        articles += _recorded_shootings({label["id"] for label in wanted})
    return articles


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def half_of(corpus: str, *, held_out: bool) -> list[Row]:
    """All the reports of an incident are in the same half, and only the other half is labelled.

    Held out are gva's incidents of January to June, iraq's that were first reported in an odd
    year, and muc's messages with an odd number.
    """
    rows = read_rows(data_folder() / "incidents" / f"{corpus}.jsonl.gz")
    if corpus == "gva":
        return [row for row in rows if (int(row["incident_date"][5:7]) <= 6) == held_out]
    if corpus == "muc":
        return [row for row in rows if int(row["id"][-1]) % 2 == held_out]
    latest_first = sorted(rows, key=lambda row: row["date"], reverse=True)
    first_year = {row["incident"]: int(row["date"][:4]) for row in latest_first}
    return [row for row in rows if first_year[row["incident"]] % 2 == held_out]


def as_article(row: Row) -> Article:
    """A corpus's record as a user would give it, with none of its gold."""
    given = ("id", "date", "title", "source", "text", "sentences")
    return parse_article({key: row[key] for key in given if row.get(key)})


def _labelled(label: Row) -> Labelled:
    corpus, sentences = label["corpus"], label["sentences"]
    if corpus == "written":
        article = as_article(label | {"sentences": [each["text"] for each in sentences]})
        indices: list[int | None] = list(range(len(sentences)))
    else:
        article = as_article(_texts(corpus)[label["id"]])
        index_at = {span: index for index, span in enumerate(_spans(article))}
        # A sentence that the splitter now cuts otherwise has no index, and is passed over.
        spans = (each["at"] for each in sentences)
        indices = [TITLE_INDEX if at == "title" else index_at.get(tuple(at)) for at in spans]
    passages = passages_of(article, separate_title(article))
    passage_at = {passage.index: passage for passage in passages}

    def text_of(sentence: int) -> str:
        index = indices[sentence]
        if index is None:
            return ""
        return separate_title(article) or "" if index == TITLE_INDEX else article.sentences[index]

    incidents = {}
    for number, facts in enumerate(label["incidents"], 1):
        place, day = (facts.get(name) for name in ("place", "day"))
        name = text_of(place[0])[place[1] : place[2]] if place else None
        period = _period(text_of(day[0]), day[1], day[2], article) if day else None
        incidents[number] = Facts(facts["kind"], name, period)
    says = {
        passage_at[index]: [_said(each, incidents) for each in sentence["says"]]
        for index, sentence in zip(indices, sentences, strict=True)
        if index is not None and index in passage_at
    }
    return Labelled(corpus.rpartition("_")[2], passages, says, incidents)


def _said(label: Row, incidents: Mapping[int, Facts]) -> Said:
    tolls = {harm: label[harm] for harm in HARMS if harm in label}
    if label["of"] in incidents:
        return Said(incidents[label["of"]].kind, label["of"], tolls)
    return Said("total" if label["of"] == "total" else "nothing", None, tolls)


def _period(sentence: str, start: int, end: int, article: Article) -> Period | None:
    """The days that the labelled words of a sentence come to."""
    words = sentence[start:end].lower()
    phrases = [phrase.match[0] for phrase in find_phrases(sentence)]
    for phrase, named in zip(phrases, named_dates(sentence, article.date), strict=False):
        if words and (words in phrase or phrase in words):
            return named.period
    return None


def _spans(article: Article) -> Sequence[tuple[int, int]]:
    """ECB+ comes as sentences. Its offsets are into those, joined by line breaks."""
    ends = accumulate(len(sentence) + 1 for sentence in article.sentences)
    pairs = zip(ends, article.sentences, strict=True)
    return article.offsets or [(end - len(text) - 1, end - 1) for end, text in pairs]


@cache
def _texts(corpus: str) -> dict[str, Row]:
    if corpus == "ecbplus":
        articles = (each for story in read_stories(fetch_source(corpus)) for each in story)
        rows = [
            {"id": a.id, "date": a.date and a.date.isoformat(), "sentences": list(a.sentences)}
            for a in articles
        ]
    elif corpus in WAR_AND_OUTLET:
        path = fetch_source("conflict") / "dataset" / "t17" / corpus / "articles.json"
        rows = [a | {"id": a["uid"], "date": a["dct"]} for a in json.loads(path.read_bytes())]
        rows = [{key: row[key] for key in ("id", "date", "text")} for row in rows]
    elif "_" in corpus:
        rows = read_rows(data_folder() / "timeline17" / corpus / "articles.jsonl.gz")
    else:
        rows = read_rows(data_folder() / "incidents" / f"{corpus}.jsonl.gz")
    return {str(row["id"]): row for row in rows}


def _recorded_shootings(labelled: set[str]) -> Iterator[Labelled]:
    """The Gun Violence Archive's own place and day, for one report of each development incident."""
    rows = {row["incident"]: row for row in half_of("gva", held_out=False)}
    for row in rows.values():
        place = re.sub(r" \(county\)", " County", row["place"]).partition(" (")[0]
        if row["id"] not in labelled:
            article = as_article(row)
            passages = passages_of(article, separate_title(article))
            says = {each: [Said("news", 1, {})] for each in passages[:10] if each.may_state_toll}
            period = Period(*days_of(row["incident_date"]))
            is_news = article.date and (article.date - period.last).days <= 7
            facts = Facts("news" if is_news else "earlier", place, period)
            yield Labelled("gva", passages, says, {1: facts}, has_scopes=False)


def _conflict() -> Iterator[Labelled]:
    folder = fetch_source("conflict")
    events_of = read_conflict_events(folder)
    for article in read_conflict(folder):
        events, passages = events_of[article.id], passages_of(article, None)
        said, incidents = {}, {}
        for number, event in events.items():
            counts = {"killed": event.killed, "injured": event.injured}
            tolls = {harm: count for harm, count in counts.items() if count is not None}
            said[number] = Said(event.kind, None if event.kind == "total" else number, tolls)
            if event.kind != "total":
                period = Period(*days_of(event.date)) if event.date else None
                incidents[number] = Facts(event.kind, event.place, period)
        says = {}
        for passage in worth_judging(passages):
            others = article.extra_events[passage.index] if article.extra_events else ()
            numbers = filter(None, (article.gold[passage.index], *others))
            says[passage] = [said[number] for number in numbers]
        yield Labelled(str(article.source), passages, says, incidents, has_every_toll=False)
