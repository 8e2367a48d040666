"""Build the public sets of extracts once, since every notebook on ordering reads the same ones."""

import contextlib
import datetime
import hashlib
import json
from functools import cache
from importlib.metadata import version
from pathlib import Path

from eventlib.corpora.backgrounds import read_backgrounds
from eventlib.corpora.ecbplus import read_ecbplus
from eventlib.corpora.sources import SOURCES, cache_folder, content_digest, source_folder
from eventlib.corpora.spark import read_spark
from eventlib.documents import Article, Extract

Sets = dict[str, list[Extract]]

ALIGNED_BY_RULE = {"ecbplus": read_ecbplus, "backgrounds": read_backgrounds}


def public_extracts(name: str) -> Sets:
    """A registered corpus's sets by name. A damaged or unwritable cache only costs time."""
    folder = source_folder(name)
    if name not in ALIGNED_BY_RULE:
        return read_spark(folder)  # as quick to read as a cache
    key = hashlib.sha256(repr((SOURCES[name].digest, _code_identity())).encode()).hexdigest()
    path = cache_folder() / "extracts" / f"{name}-{key}.json"
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        return _from_json(path.read_text(encoding="utf-8"))
    sets = ALIGNED_BY_RULE[name](folder)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_to_json(sets), encoding="utf-8")
    return sets


@cache
def _code_identity() -> tuple[str, ...]:
    code = content_digest(Path(__file__).parents[1], ("corpora/*.py", "text/*.py"))
    return code, *map(version, ("nltk", "pandas", "scikit-learn"))


def _to_json(sets: Sets) -> str:
    """Extracts share their articles, so each is written once and named by its id."""
    articles = {
        article.id: (article.sentences, article.date and article.date.isoformat(), article.topic)
        for extracts in sets.values()
        for extract in extracts
        for article in extract.documents
    }
    rows = {
        name: [(x.id, [article.id for article in x.documents], x.picks, x.topic) for x in extracts]
        for name, extracts in sets.items()
    }
    return json.dumps({"articles": articles, "sets": rows})


def _from_json(text: str) -> Sets:
    stored, articles = json.loads(text), {}
    for id, (sentences, day, topic) in stored["articles"].items():
        date = datetime.date.fromisoformat(day) if day else None
        articles[id] = Article(id, tuple(sentences), date=date, topic=topic)
    return {
        name: [
            Extract(id, tuple(articles[each] for each in ids), tuple(map(tuple, picks)), topic)
            for id, ids, picks, topic in rows
        ]
        for name, rows in stored["sets"].items()
    }
